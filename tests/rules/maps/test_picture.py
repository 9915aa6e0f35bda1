"""What the picture shows, and above all what it does not."""

import io
import math
from itertools import combinations
from random import Random
from typing import get_args

import pytest
from PIL import Image, ImageColor

from cogs.draw.map.crowd import BUBBLE, bubbles
from cogs.draw.map.frame import MARGIN, READABLE, frame_for
from cogs.draw.map.ground import Ground
from cogs.draw.map.key import entries_for
from cogs.draw.map.picture import map_picture
from cogs.draw.map.tokens import TEAMS
from cogs.draw.map.words import alt_text, who_is_where
from rules.engine.places.labels import labels_for
from rules.engine.report import PUBLIC
from rules.files.maps.art import shrunk
from rules.requests.maps import NewMap, PlacePieces
from rules.space.drawing import with_terrain
from rules.space.edges import segments_of
from rules.space.layout import AROUND
from rules.space.model import TERRAIN, Blast, Door, Grid, Look, Map
from rules.space.rows import bare_grid
from rules.space.squares import centre, name_of, square_named
from rules.views.map import map_view
from tests.rules.table import ANN, REFEREE, Table

WIDTH, HEIGHT = 16, 10


def table_on(board, **places):
    table = Table("hostile-intent", seed=1)
    table.join("Mara 798A87")
    table.add("Pirate 777777")
    table.do(NewMap(map=board))
    for name, at in places.items():
        table.do(PlacePieces(name=name, at=at))
    return table


def told(scene, viewer, art=None):
    view = map_view(scene, viewer)
    return map_picture(view, art), alt_text(view), who_is_where(view, 2000), view.positions()


def foggy_fight(rng):
    """Random rooms, with Mara in the west, and the east behind a wall."""
    rows = ["".join(rng.choices(".#+o~", (30, 4, 1, 2, 2), k=WIDTH)) for _ in range(HEIGHT)]
    squares = [(rng.randrange(4), 2), (rng.randrange(8), 5), (rng.randrange(8), 7), (rng.randrange(11, WIDTH), 4)]
    grid = with_terrain(Grid(rows=rows, walls=[(10, 0, 10, HEIGHT)]), squares, ".")
    table = table_on(Map(grid=grid), Mara=name_of(squares[0]), Pirate=name_of(squares[1]))
    table.add("Pilot 777777", hidden=True, side="smugglers", at=name_of(squares[2]))
    table.option("fog", "on")
    table.add("Lurker 777777", at=name_of(squares[3]))
    table.initiative(rolled="6 1" if not table["Pirate"].hidden else "6")
    return table


def change_what_is_unseen(scene, rng):
    board = scene.encounter.map
    dark = {square for square in board.grid.squares() if not board.has_seen(square)}
    grid = board.grid
    # A wall or a shut door beside seen floor would have been seen too.
    deep = {(x, y) for x, y in dark if not any(board.has_seen((x + dx, y + dy)) for dx, dy in AROUND)}
    for mark in TERRAIN:
        grid = with_terrain(grid, rng.sample(sorted(deep if mark in "#+*" else dark), 8), mark)
    edges = rng.sample([((x, y), (x, y + 1)) for x, y in sorted(dark) if (x, y + 1) in dark], 6)
    doors = [Door(segments=segments_of(edges[:1]))]
    board.grid = Grid(rows=grid.rows, walls=grid.walls + segments_of(edges[1:]), doors=doors)
    board.blast = Blast(at=centre(rng.choice(sorted(dark))), radius=0, clock=scene.clock)
    for piece in scene.combatants:
        if piece.hidden:
            piece.trail = [piece.at, centre((rng.randrange(WIDTH), rng.randrange(HEIGHT)))]
            piece.at, piece.name = piece.trail[-1], rng.choice(["Marvin", "Pirate 2", "Mara Jade"])
            piece.side = rng.choice(["party", "foes", "aliens"])
    rng.shuffle(hidden := [who for who in scene.combatants if who.hidden])
    scene.encounter.combatants = hidden[1:] + [who for who in scene.combatants if not who.hidden]
    return dark


def painted(squares):
    source = Image.new("RGB", (WIDTH * 40, HEIGHT * 40), "#468")
    for x, y in squares:
        source.paste("#f00", (x * 40, y * 40, x * 40 + 40, y * 40 + 40))
    return shrunk(source, (WIDTH, HEIGHT), (WIDTH, HEIGHT))


@pytest.mark.parametrize("seed", range(12))
def test_what_a_player_cannot_see_changes_no_pixel_and_no_word(seed):
    rng = Random(seed)
    table = foggy_fight(rng)
    before, after = table.scene, table.copy()
    dark = change_what_is_unseen(after, rng)
    plain_art, other_art = (painted(()), painted(dark)) if seed % 4 == 0 else (None, None)
    for viewer in (before.viewer(ANN), PUBLIC):
        assert told(before, viewer, plain_art) == told(after, viewer, other_art)
    referee = before.viewer(REFEREE)
    assert told(before, referee, plain_art)[0] != told(after, referee, other_art)[0]


def test_a_foes_reach_is_shown_only_to_the_referee():
    table = table_on(Map(grid=bare_grid(12, 8)), Mara="A1", Pirate="H5")
    table.initiative(rolled="1 6")
    reaches = [map_view(table.scene, table.scene.viewer(user)).reach for user in (ANN, REFEREE)]
    assert (reaches[0], (7, 2) in reaches[1]) == (frozenset(), True)


def test_a_token_is_drawn_on_its_square_in_its_sides_colour():
    view = map_view(table_on(Map(grid=bare_grid(12, 8)), Mara="C2", Pirate="K7").scene, PUBLIC)
    image, frame = Image.open(io.BytesIO(map_picture(view)[1])).convert("RGB"), frame_for(view)
    for point, colour in (((2.5, 1.8), TEAMS[0]), ((10.5, 6.8), TEAMS[1])):
        x, y = frame.pixel(point)
        assert image.getpixel((x + MARGIN, y + MARGIN)) == pytest.approx(ImageColor.getrgb(colour), abs=8)


def test_a_large_map_is_cropped_to_the_action_or_to_what_is_asked_for():
    scene = table_on(Map(grid=bare_grid(100, 100)), Mara="BX70", Pirate="B2").scene
    frames = {
        around: frame_for(map_view(scene, scene.viewer(ANN), around)) for around in (None, "pirate", "AA9", "all")
    }
    assert [frames[None].holds(who.at) for who in scene.combatants] == [True, False]
    assert [frames["pirate"].holds(who.at) for who in scene.combatants] == [False, True]
    assert frames["AA9"].holds((26.5, 8.5))
    assert max(frames[None].columns, frames[None].rows) <= READABLE < frames["all"].columns == 100


def test_in_fog_the_picture_leaves_out_the_far_dark_unless_it_is_asked_for():
    table = table_on(Map(grid=Grid(rows=["." * 20] * 12, walls=[(5, 0, 5, 12)])), Mara="B2")
    table.option("fog", "on")
    frames = [frame_for(map_view(table.scene, PUBLIC, around)) for around in (None, "T2")]
    assert [(frame.left, frame.columns) for frame in frames] == [(0, 12), (0, 20)]


@pytest.mark.parametrize("far", [(2.5, 0.5), (90.5, -40.5), (-1e7, 1e7)])
@pytest.mark.parametrize("grid", [None, bare_grid(1, 1), bare_grid(100, 1)])
def test_any_distance_is_drawn_and_an_open_map_takes_in_everybody(grid, far):
    table = table_on(Map(grid=grid), Mara="A1")
    table["Pirate"].at, table["Pirate"].trail = far, [(0.5, 0.5), far]
    table.scene.encounter.map.blast = Blast(at=far, radius=1e6)
    view = map_view(table.scene, PUBLIC)
    assert max(Image.open(io.BytesIO(map_picture(view)[1])).size) < 900
    assert grid or all(frame_for(view).holds(token.at) for token in view.tokens)


def test_tokens_off_the_edge_each_have_a_place_of_their_own_or_are_counted():
    table = table_on(Map(grid=bare_grid(100, 100)), Mara="B2", Pirate="CA80")
    table.add("Guard 777777", count=20, at="CB81")
    view = map_view(table.scene, table.scene.viewer(ANN))
    found = bubbles(view, frame_for(view))
    assert sorted(len(bubble.tokens) for bubble in found) == [1] * 8 + [13]
    assert min(math.dist(one.at, other.at) for one, other in combinations(found, 2)) >= BUBBLE


def test_the_key_explains_what_is_drawn_and_no_more():
    def words(table):
        view = map_view(table.scene, PUBLIC)
        frame = frame_for(view)
        return [entry.word for entry in entries_for(view, frame, Ground(view, frame, None))][1:]

    assert words(table_on(Map(grid=bare_grid(6, 3)), Mara="A1")) == ["party"]
    grid = Grid(rows=["...o+.", "..~'#.", "....*."], windows=[(0, 1, 1, 1)])
    table = table_on(Map(grid=grid), Mara="A1", Pirate="A3")
    table.move("Mara", "C1")
    table.damage("Pirate", 1)
    table.option("fog", "on")
    ground = ["wall", "door", "open door", "locked", "window", "cover", "rough", "unseen"]
    assert words(table) == ["party", "foes", "hurt", "moved", *ground]


def test_each_look_is_its_own_and_light_enough_to_send():
    pictures = set()
    for look in get_args(Look):
        rng = Random(1)
        rows = ["".join(rng.choices(".#+'o~", (9, 4, 1, 1, 3, 4), k=24)) for _ in range(18)]
        grid = with_terrain(Grid(rows=rows), [(0, 0)], ".")
        pictures.add(map_picture(map_view(table_on(Map(grid=grid, look=look), Mara="A1").scene, PUBLIC))[1])
    assert len(pictures) == len(get_args(Look))
    assert max(map(len, pictures)) <= 80_000


def test_labels_are_short_and_all_differ():
    assert labels_for(["Mara", "Pirate 12", "Yazirian Raider", "Жора", "🎲"]) == ["Ma", "12P", "YR", "Жо", "?"]
    assert labels_for(["Mara", "Max", "Pirate 1", "Pilot 1"]) == ["Ma", "Mx", "1P", "1Pl"]
    assert labels_for(["Orc 1", "Imp 2"]) == ["1Or", "2Im"]
    assert labels_for(["Alan", "Al", "Ann Lee"]) == ["Aa", "Al", "An"]
    crowd = labels_for([f"{name} {number}" for name in ("Pirate", "Pilot") for number in range(1, 101)])
    assert (len(set(crowd)), max(map(len, crowd))) == (200, 5)


def test_no_label_is_the_name_of_a_square():
    labels = labels_for(["Guard 2", "Grunt 2", "R2", "R2D2", "K-9", "B 52", "7", "Unit 7 B", "A1", "a1 1"])
    assert [label for label in labels if square_named(label)] == []
