import io

import pytest
from PIL import Image, ImageColor

from cogs.draw import charts
from cogs.draw.charts import Bar, bar_chart, columns, distribution_chart
from rules.odds.exact import distribution


def opened(png):
    image = Image.open(io.BytesIO(png))
    assert (image.format, image.mode, image.width) == ("PNG", "RGB", charts.WIDTH)  # opaque, so any theme will do
    return image


def area(image, colour):
    return {found: pixels for pixels, found in image.getcolors(1 << 16)}.get(ImageColor.getrgb(colour), 0)


@pytest.mark.parametrize("text", ["2d6 8+", "d%<=45", "30d100 1600+", "3d6! 12+", "2DD 80+"])
def test_the_amber_share_is_the_chance_of_success(text):
    odds = distribution(text)
    plot = opened(distribution_chart(odds)).crop((0, 130, charts.WIDTH, 480))
    amber, blue = area(plot, charts.AMBER), area(plot, charts.BLUE)
    assert amber / (amber + blue) == pytest.approx(odds.chance, abs=0.02)


@pytest.mark.parametrize(
    "text", ["7", "0", "-d6", "4dF", "d66", "d61", "d120", "d121", "d9999", "d6*d6*999999999-d4", "d2!"]
)
def test_any_shape_is_drawn_with_nearly_all_its_chance(text):
    odds = distribution(text)
    bins, _ = columns(odds)
    assert len(bins) <= charts.MAX_COLUMNS + 1
    assert sum(column.chance for column in bins) == pytest.approx(1, abs=0.0011)
    assert area(opened(distribution_chart(odds)), charts.BLUE) > 1000


def test_totals_in_tens_get_a_column_each():
    bins, run = columns(distribution("2DD"))
    assert ([column.start for column in bins], run) == (list(range(20, 121, 10)), 1)


def test_bars_are_as_long_as_their_chances():
    image = opened(bar_chart("Fight", [Bar("Crew", 0.75, highlight=True), Bar("Raiders", 0.25), Bar("Nobody", 0)]))
    assert area(image, charts.AMBER) / area(image, charts.BLUE) == pytest.approx(3, abs=0.05)


def test_a_whisker_spans_the_margin():
    image = opened(bar_chart("", [Bar("", 0.5, 0.1)]))
    inked = [x for x in range(image.width) if image.getpixel((x, 136)) == ImageColor.getrgb(charts.INK)]
    assert len(inked) == pytest.approx(0.2 * (charts.WIDTH - 2 * charts.MARGIN), abs=5)


def test_long_lists_and_odd_names_stay_inside_the_picture():
    image = opened(bar_chart("T" * 500, [Bar("Жора 🎲\n" + "W" * 200, 1, 0.5)] * 200))
    assert image.height < 2000
    assert area(image.crop((charts.WIDTH - 20, 0, charts.WIDTH, image.height)), charts.GROUND) == 20 * image.height


def test_greek_cyrillic_and_accented_letters_are_each_drawn():
    titles = ["Zoe", "Zoë", "Łu", "Ωμ", "Жо", "≤×", "中文"]
    assert len({bar_chart(title, []) for title in titles}) == len(titles)
