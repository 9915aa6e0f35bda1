"""Charts as PNG bytes.

They are drawn small with large type, for phones, and on a ground of their own, so the reader's theme does not matter.
"""

import io
import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, pairwise

from cogs.draw.font import font
from rules.odds.exact import Distribution, decimal, distribution, percent
from rules.odds.summary import Summary, summarise

WIDTH = 800
MARGIN = 28
MAX_COLUMNS = 60
MAX_BARS = 24
TITLE, TEXT, SMALL = 36, 27, 23  # Sizes of type, in pixels.

GROUND = "#20242c"
GRID = "#3a404c"
INK = "#f4f5f7"
FAINT = "#b9c0cc"
# Amber and blue differ in lightness too, so they can be told apart without colour vision.
BLUE, AMBER = "#5b8fd6", "#ffc145"

_TAIL = 0.0005  # of all rolls, left off each end of a wide chart


@dataclass(frozen=True, slots=True)
class Bar:
    """One bar of a chart: a chance from 0 to 1, give or take `margin`."""

    label: str
    chance: float
    margin: float = 0.0
    highlight: bool = False


@dataclass(frozen=True, slots=True)
class Column:
    """The totals from `start` up to the next column's, and the part of their chance that passes the test."""

    start: int
    chance: float
    passing: float


def charted_roll(text: str, with_chart: bool) -> tuple[Summary, bytes | None]:
    """Work out a roll's odds, and return their summary with a chart if one is wanted.

    It is one task for a worker, so that a distribution of many totals never travels back.
    """
    odds = distribution(text)
    return summarise(odds), distribution_chart(odds) if with_chart else None


def distribution_chart(odds: Distribution) -> bytes:
    """Draw a PNG with a column for each total, or for each run of totals if there are many.

    Passing totals are amber.
    """
    bins, run = columns(odds)
    canvas = _ChartCanvas(540, odds.notation)
    summary = f"Mean {decimal(odds.mean)}"
    canvas.text(WIDTH - MARGIN, 100, summary, TEXT, FAINT, "rm")
    if odds.chance is not None:
        canvas.text(MARGIN, 100, f"Success {percent(odds.chance)}", TEXT, AMBER, "lm")
    left, right, top, bottom = 116, WIDTH - MARGIN, 150, 456
    tallest = max(column.chance for column in bins)
    scale = (bottom - top) / tallest
    step = _round_up(tallest / 5)
    for line in range(int(tallest / step) + 1):
        y = bottom - line * step * scale
        canvas.box(left, y - 1, right, y, GRID)
        canvas.text(left - 10, y, f"{line * step * 100:.3g}%", SMALL, FAINT, "rm")
    width = (right - left) / len(bins)
    gap = max(1, width * 0.07)
    for place, column in enumerate(bins):
        x = left + place * width
        for chance, colour in ((column.chance, BLUE), (column.passing, AMBER)):
            if chance:
                canvas.box(x + gap, bottom - chance * scale, x + width - gap, bottom, colour)
    _label_columns(canvas, bins, left + (width / 2 if run == 1 else 0), width, bottom + 24)
    canvas.text(WIDTH - MARGIN, 516, _footnote(odds, bins, run), SMALL, FAINT, "rm")
    return canvas.png()


def bar_chart(title: str, bars: Sequence[Bar]) -> bytes:
    """Draw a PNG with a bar for each chance and a whisker for its margin. Bars past MAX_BARS are only counted."""
    shown = bars[:MAX_BARS]
    top = 88
    row = 76
    hidden = len(bars) - len(shown)
    canvas = _ChartCanvas(top + row * len(shown) + (52 if hidden else 12), title)
    length = WIDTH - 2 * MARGIN

    def x(chance: float) -> float:
        return MARGIN + length * min(1, max(0, chance))

    for place, bar in enumerate(shown):
        y = top + place * row
        figure = percent(bar.chance) + (f" ± {bar.margin * 100:.1f}" if bar.margin else "")
        canvas.text(MARGIN, y + 16, bar.label, TEXT, INK, "lm", room=length - canvas.width(figure, TEXT) - 20)
        canvas.text(WIDTH - MARGIN, y + 16, figure, TEXT, INK, "rm")
        canvas.box(x(0), y + 38, x(1), y + 58, GRID)
        if bar.chance > 0:
            canvas.box(x(0), y + 38, x(bar.chance), y + 58, AMBER if bar.highlight else BLUE)
        if bar.margin:
            low, high = x(bar.chance - bar.margin), x(bar.chance + bar.margin)
            canvas.box(low, y + 47, high, y + 49, INK)
            for end in (low, high):
                canvas.box(end - 1, y + 34, end + 1, y + 62, INK)
    if hidden:
        canvas.text(MARGIN, top + row * len(shown) + 18, f"and {hidden} more", SMALL, FAINT, "lm")
    return canvas.png()


def columns(odds: Distribution) -> tuple[list[Column], int]:
    """Group a distribution's totals into the chart's columns, and return them with the span of totals in each.

    The span is 1 if each possible total has a column to itself, even if the totals come in tens. A wide or exploding
    roll has its rarest totals left off.
    """
    outcomes = odds.outcomes
    # Totals that only come in tens (2DD) get a column each, with no empty ones between.
    stride = math.gcd(*(later - earlier for (earlier, _), (later, _) in pairwise(outcomes))) or 1
    if odds.cutoffs or (odds.highest - odds.lowest) // stride >= MAX_COLUMNS:
        outcomes = _without_tails(outcomes)
    low, _ = outcomes[0]
    high, _ = outcomes[-1]
    totals = (high - low) // stride + 1
    run = max(1, round(_round_up(totals / MAX_COLUMNS)))  # Totals to a column.
    size = run * stride
    # Runs begin on a round number, unless that would leave the first and last of a flat chart short (1d100).
    start = low if low == odds.lowest else low - low // stride % run * stride
    number = (high - start) // size + 1
    chances = [0.0] * number
    passing = [0.0] * number
    for total, chance in outcomes:
        place = (total - start) // size
        chances[place] += chance
        if odds.check and odds.check.margin(total) >= 0:
            passing[place] += chance
    bins = [Column(start + place * size, chances[place], passing[place]) for place in range(number)]
    return bins, size if run > 1 else 1


def _without_tails(outcomes: tuple[tuple[int, float], ...]) -> tuple[tuple[int, float], ...]:
    """Drop the rarest totals, worth `_TAIL` at each end, from outcomes that are each a total and its chance."""
    kept = []
    so_far = 0.0
    for total, chance in outcomes:
        so_far += chance
        if so_far > _TAIL and so_far - chance < 1 - _TAIL:
            kept.append((total, chance))
    return tuple(kept)


def _label_columns(canvas: "_ChartCanvas", bins: list[Column], first: float, width: float, y: float) -> None:
    """Draw the chart's x-axis labels: a tick and the column's lowest total, at round intervals that do not overlap.

    In pixels, `first` is the x of the first column's tick, `width` is a column's width, and `y` is the middle of the
    labels. A label that would run off the picture is left out.
    """
    room = max(canvas.width(str(column.start), SMALL) for column in (bins[0], bins[-1])) + 14
    every = max(1, round(_round_up(room / width)))
    size = bins[1].start - bins[0].start if len(bins) > 1 else 1
    for place, column in enumerate(bins):
        x = first + place * width
        if column.start // size % every == 0 and room / 2 < x < WIDTH - room / 2:
            canvas.box(x - 1, y - 23, x, y - 17, FAINT)
            canvas.text(x, y, str(column.start), SMALL, INK, "mm")


def _footnote(odds: Distribution, bins: list[Column], run: int) -> str:
    """Say whether the chart's columns group several totals, and whether the rarest are left out. Empty if neither."""
    notes = [f"columns {run:,} wide"] if run > 1 else []
    if bins[0].start > odds.lowest or bins[-1].start + run <= odds.highest:
        notes.append("rarest totals not drawn")
    return "; ".join(notes).capitalize()


def _round_up(value: float) -> float:
    """Round a positive value up to 1, 2 or 5 times a power of ten, such as 0.02, 0.5 or 10."""
    steps = (digit * 10.0**power for power in count(math.floor(math.log10(value))) for digit in (1, 2, 5))
    return next(step for step in steps if step >= value)


class _ChartCanvas:
    """A chart's picture of the usual width, with its title drawn already."""

    def __init__(self, height: int, title: str) -> None:
        from PIL import Image, ImageDraw  # on first use, so that the bot starts without it

        self.image = Image.new("RGB", (WIDTH, height), GROUND)
        self.draw = ImageDraw.Draw(self.image)
        self.text(MARGIN, 46, title, TITLE, INK, "lm")

    def width(self, text: str, size: int) -> float:
        """Measure the text in pixels, at this font size."""
        return font(size).getlength(text)

    def text(
        self, x: float, y: float, text: str, size: int, colour: str, anchor: str, room: float = WIDTH - 2 * MARGIN
    ) -> None:
        """Draw the text on one line, cut short with an ellipsis if it is wider than `room` pixels.

        `anchor` is Pillow's code for the part of the text that lies at `x` and `y`, such as `lm` for left middle.
        """
        text = " ".join(text.split())[:120]  # more never fits
        while len(text) > 1 and self.width(text, size) > room:
            text = text[:-2] + "…"
        self.draw.text((round(x), round(y)), text, colour, font(size), anchor)

    def box(self, left: float, top: float, right: float, bottom: float, colour: str) -> None:
        """Draw a filled rectangle."""
        self.draw.rectangle((round(left), round(top), round(right), round(bottom)), colour)

    def png(self) -> bytes:
        """Encode the picture as a PNG."""
        out = io.BytesIO()
        self.image.save(out, "PNG", compress_level=3)
        return out.getvalue()
