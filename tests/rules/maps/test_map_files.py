import io
from random import Random

import pytest
from PIL import Image

from rules.files.maps.reading import read_map_file
from rules.files.maps.stock import stock_maps
from rules.requests.maps import Draw, NewMap
from rules.space.drawing import known_part
from rules.space.edges import edges_of
from rules.space.layout import layout_of
from rules.space.model import FLOOR, Door, Map
from rules.space.paths import paths_on
from rules.space.squares import name_of, read_squares
from rules.text import limits
from tests.rules.maps.files import BLUE, RED, picture, universal
from tests.rules.table import Table, refused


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
    assert (grid.doors, grid.windows) == ((Door(segments=[(2, 1, 2, 2)]),), ((3, 1, 4, 1),))
    assert not layout_of(grid).sees((0, 1), (3, 1))


@pytest.mark.parametrize(
    ("walls", "door"),
    [
        ([[(4, 0), (4, 2.6)], [(4, 3.4), (4, 6)]], [(4, 2.6), (4, 3.4)]),
        ([[(0, 3), (3.9, 3)], [(4.2, 3), (8, 3)]], [(4.2, 3), (3.9, 3)]),
        ([[(7, 0), (4.3, 2.7)], [(3.7, 3.3), (1, 6)]], [(4.3, 2.7), (3.7, 3.3)]),
    ],
)
def test_a_door_that_passes_no_centre_is_still_a_door(walls, door):
    grid = read_map_file(universal(size=(8, 6), walls=walls, doors=[(*door, True)]), None).grid
    assert len(grid.doors) == 1
    assert paths_on(layout_of(grid)).to((1, 2), (6, 4), frozenset())


def table_on(data):
    found, table = read_map_file(data, None), Table("generic")
    table.do(NewMap(map=Map(grid=found.grid), notes=found.notes))
    table.add("Wren", at="B3")
    return table


def reaches(table, square):
    return bool(paths_on(table.scene.layout).to((1, 2), square, frozenset()))


def test_a_window_is_seen_through_and_not_crossed_until_it_is_drawn_as_a_door():
    data = universal((8, 6), walls=[[(4, 0), (4, 2.11)], [(4, 2.89), (4, 6)]], doors=[((4, 2.11), (4, 2.89), False)])
    built, advice = read_map_file(data, None).notes
    assert "2 walls, 0 doors and 1 window" in built
    assert advice.endswith("/map draw what:door squares:D3-E3")
    table = table_on(data)
    layout = table.scene.layout
    assert (layout.sees((1, 2), (6, 2)), (6, 2) in layout.seen_from((1, 2))) == (True, True)
    assert (reaches(table, (6, 4)), layout.stopped_at((1, 2), (6, 2))) == (False, (3, 2))
    assert known_part(layout.grid, {(3, 2)}).windows == layout.grid.windows
    assert known_part(layout.grid, {(0, 0)}).windows == ()
    table.do(Draw(what="door", squares="D3-E3"))
    assert (reaches(table, (6, 4)), table.scene.layout.grid.windows) == (True, ())


@pytest.mark.parametrize("wall", [[(7, 0), (1, 6)], [(4, 0), (4, 6)], [(5.5, 0), (2.5, 6)]])
def test_a_door_drawn_on_either_side_of_any_thin_wall_opens_it(wall):
    data = universal((8, 6), walls=[wall])
    grid = read_map_file(data, None).grid
    for square in {square for edge in edges_of(grid.walls) for square in edge} - {(1, 2)}:
        table = table_on(data)
        assert not reaches(table, (7, 5))
        table.do(Draw(what="door", squares=name_of(square)))
        assert (reaches(table, (7, 5)), len(table.scene.layout.grid.doors)) == (True, 1)
        with refused("has door there already"):
            table.do(Draw(what="door", squares=name_of(square)))


def test_a_door_drawn_in_a_corridor_stands_across_it():
    table = table_on(universal((8, 6), walls=[[(0, 2), (8, 2)], [(0, 3), (8, 3)]]))
    table.do(Draw(what="door", squares="E3"))
    assert (table.scene.layout.terrain((4, 2)), reaches(table, (7, 2)), reaches(table, (4, 0))) == ("+", True, False)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_phone_photo_is_measured_upright(kind):
    turned, out = Image.Exif(), io.BytesIO()
    turned[0x0112] = 6
    Image.open(io.BytesIO(picture())).save(out, kind, exif=turned)
    found = read_map_file(out.getvalue(), "6x8")
    assert not any("stretched" in note for note in found.notes)
    assert art_of(found).getpixel((400, 20)) == pytest.approx(RED, abs=12)
    assert "8x11 would keep its shape" in read_map_file(out.getvalue(), "8x6").notes[0]


def test_sixteen_bits_of_grey_keep_their_shade():
    out = io.BytesIO()
    Image.new("I;16", (40, 30), 100 * 257).save(out, "PNG")
    assert art_of(read_map_file(out.getvalue(), "4x3")).getpixel((9, 9)) == pytest.approx((100, 100, 100), abs=2)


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
    "at resolution: it is missing": (b'{"name": "Mara"}', None),
    "is not JSON": (universal()[:60], None),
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
