import io
from random import Random

import pytest
from PIL import Image

from rules.files.maps.reading import read_map_file
from rules.files.maps.stock import stock_maps
from rules.space.layout import layout_of
from rules.space.model import FLOOR, Door
from rules.space.paths import paths_on
from rules.space.squares import read_squares
from rules.text import limits
from tests.rules.maps.files import BLUE, RED, picture, universal
from tests.rules.table import refused


def art_of(found):
    return Image.open(io.BytesIO(found.background))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["#~~.\n+o.'\n", "```\r\n#~~. \r\n+o.’\r\n```\r\n"])
def test_rows_read_the_same_however_they_were_saved(text, encoding):
    assert read_map_file(text.encode(encoding), None).grid.rows == ("#~~.", "+o.'")


def test_a_cropped_export_keeps_the_walls_and_doors_inside_it():
    walls = [[(42.1, 0), (41.9, 99)], [(0, 0), (9, 0)], [(41, 21), (41, 21)], []]
    doors = [((42, 21), (42, 22), True), ((3, 3), (3, 4), True), ((43, 21), (44, 21), False)]
    grid = read_map_file(universal(origin=(40, 20), walls=walls, doors=doors), None).grid
    assert grid.walls == ((2, 0, 2, 1), (2, 2, 2, 3))
    assert grid.doors == (Door(segments=[(2, 1, 2, 2)]), Door(segments=[(3, 1, 4, 1)], state="'"))
    assert not layout_of(grid).sees((0, 1), (3, 1))


def test_furniture_is_low_cover():
    table, stool = [(0, 0), (2, 0), (2, 1), (0, 1)], [(3.1, 2.1), (3.3, 2.3)]
    assert read_map_file(universal(furniture=[table, stool]), None).grid.rows == ("oo..", "....", "...o")


def test_a_picture_of_a_fractional_size_stays_in_line_with_the_grid():
    found = read_map_file(universal(size=(4.5, 3), image=picture(450, 300, "WEBP")), None)
    art = art_of(found)
    assert (found.grid.width, art.size) == (5, (5 * 72, 3 * 72))
    assert art.getpixel((int(2.1 * 72), 50)) == pytest.approx(RED, abs=12)
    assert art.getpixel((int(2.4 * 72), 50)) == pytest.approx(BLUE, abs=12)
    assert "has no walls" in found.notes[0]


@pytest.mark.parametrize(("kind", "mode"), [("PNG", "P"), ("PNG", "RGBA"), ("JPEG", "CMYK"), ("GIF", "P")])
def test_a_picture_with_a_size_is_a_background(kind, mode):
    found = read_map_file(picture(kind=kind, mode=mode), "100x75")
    assert (found.grid.width, found.grid.height, art_of(found).size) == (100, 75, (2400, 1800))
    assert art_of(found).resize((2, 1), Image.Resampling.BOX).getpixel((0, 0)) == pytest.approx(RED, abs=12)
    assert len(found.notes) == 1


def test_a_size_that_stretches_the_picture_is_pointed_out():
    assert "20x15 would keep its shape" in read_map_file(picture(), "20x8").notes[0]


def test_past_the_cap_on_pixels_an_export_keeps_its_walls_and_a_picture_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "PICTURE_PIXELS", 100_000)
    found = read_map_file(universal(walls=[[(2, 0), (2, 3)]], image=picture()), None)
    assert (found.grid.walls, found.background) == (((2, 0, 2, 3),), None)
    assert "more than 0.1 million pixels" in found.notes[-1]
    with refused("more than 0.1 million pixels"):
        read_map_file(picture(), "4x3")


@pytest.mark.parametrize("image", ["not base64", "é", "AAAA"])
def test_an_export_with_a_damaged_picture_keeps_its_walls(image):
    data = universal(walls=[[(2, 0), (2, 3)]]).replace(b'"image": ""', f'"image": "{image}"'.encode())
    found = read_map_file(data, None)
    assert (len(found.grid.walls), found.background) == (1, None)
    assert "damaged" in found.notes[-1]


REFUSED = {
    "needs the option size": (picture(), None),
    "damaged or cut short": (picture()[:200], "4x3"),
    "is no map": (b"PK\3\4\0\0" + Random(1).randbytes(900), None),
    "is no map.": (b"", None),
    "is no map. Send": (b"%PDF-1.7 ...", None),
    "“D” at A1 means nothing": (b"Dear all,", None),
    "at resolution: Field required": (b'{"name": "Mara"}', None),
    "Invalid JSON": (universal()[:60], None),
    "at line_of_sight.0.0.x": (universal(walls=[[(float("nan"), 0)]]), None),
    "this one is 101 by 3": (universal(size=(100.5, 3)), None),
    "this one is 0 by 3": (universal(size=(0, 3)), None),
    "is 4 by 3, not “5x5”": (universal(), "5x5"),
    "at most 5,000 straight walls and 500 doors": (
        universal(size=(30, 30), doors=[((x, y), (x, y + 1), True) for x in range(1, 30) for y in range(20)]),
        None,
    ),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_is_no_map_is_refused_with_the_cause(cause):
    with refused(cause):
        read_map_file(*REFUSED[cause])


@pytest.mark.parametrize("name", stock_maps())
def test_on_a_stock_map_each_side_has_room_and_a_way_to_the_other(name):
    board = stock_maps()[name].at_scale(1.5)
    party, foes = (
        [each for each in read_squares(start) if board.grid.terrain(each) == FLOOR] for start in board.starts
    )
    assert min(len(party), len(foes)) >= 6
    assert board.grid.width <= 20  # Comfortable on a phone.
    assert set(party + foes) <= set(paths_on(layout_of(board.grid)).within(party[0], 200, frozenset()))
