"""The picture agrees with the rules: blasts, areas and smoke mark whom they caught, and a label finds its token."""

import io
from dataclasses import replace
from random import Random

import pytest
from PIL import Image

from cogs.draw.map.frame import MARGIN, Frame, frame_for
from cogs.draw.map.marks import draw_areas
from cogs.draw.map.picture import map_picture
from rules.engine.report import PUBLIC
from rules.requests.maps import NewMap
from rules.space.drawing import with_terrain
from rules.space.model import Grid, Map
from rules.space.squares import centre, square_named, square_of
from rules.views.map import map_view
from rules.views.marks import Mark
from tests.rules.table import ANN, REFEREE, Table, refused

WIDTH, HEIGHT = 11, 7
START, AIM = (0, 3), (4, 3)


def crowded(key, attacker, victim, seed):
    """Random walls, with Mara in the west, a clear line to E4, and somebody on every other square of floor."""
    rng = Random(seed)
    rows = ["".join(rng.choices(".#+", (14, 2, 1), k=WIDTH)) for _ in range(HEIGHT)]
    grid = with_terrain(Grid(rows=rows, walls=[(6, 0, 6, 3)]), [(x, 3) for x in range(5)], ".")
    free = [square for square in grid.squares() if grid.terrain(square) == "." and square != START]
    table = Table(key, seed=seed)
    table.do(NewMap(map=Map(grid=grid)))
    table.join(attacker, at="A4")
    table.add(victim, count=len(free))
    for who, square in zip(table.scene.combatants[1:], free, strict=True):
        who.at = centre(square)
    return table, {who.id: square_of(who.at) for who in table.scene.combatants}


def harm_by_square(told, squares):
    return {squares[harm.victim]: harm.raw for harm in told.report.harm}


def view_of(table, user=REFEREE):
    return map_view(table.scene, table.scene.viewer(user))


@pytest.mark.parametrize("seed", range(4))
def test_a_frags_mark_is_the_squares_that_it_harmed_in_full_and_by_half(seed):
    table, squares = crowded("hostile-intent", "Mara 777777, Athletics-0, Frag Grenade", "Guard FFF777", seed)
    told = table.attack("Mara", "E4", "6 6 3  2 2 2 2 2", weapon="Frag Grenade")
    harmed, mark = harm_by_square(told, squares), view_of(table).blast
    assert mark.full == {square for square, harm in harmed.items() if harm == max(harmed.values())}
    assert mark.half == set(harmed) - mark.full != set()


@pytest.mark.parametrize("at_somebody", [True, False])
def test_a_blast_that_halves_all_but_its_target_is_marked_so(at_somebody):
    table, squares = crowded("hostile-intent", "Mara 777777, Athletics-0, Stun Grenade", "Guard FFF777", 1)
    target = next(who.name for who in table.scene.combatants if squares[who.id] == AIM) if at_somebody else "E4"
    told = table.attack("Mara", target, "6 6 3", weapon="Stun Grenade")
    halved = {squares[who.id] for who in table.scene.combatants if f"{who.name}, at" in told.text}
    mark = view_of(table).blast
    assert (mark.full, mark.half) == ({AIM} if at_somebody else set(), halved)


@pytest.mark.parametrize(
    ("key", "attacker", "victim", "rolled", "options"),
    [
        ("palladium", "Mara, Bomb (explosive, 1d4, range 20, radius 3)", "Guard", "19", {"situation": "unaware"}),
        ("star-frontiers", "Mara, Frag Grenade", "Guard", "1", {}),
    ],
)
def test_other_games_mark_all_whom_a_grenade_reaches(key, attacker, victim, rolled, options):
    table, squares = crowded(key, attacker, victim, 2)
    told = table.attack("Mara", "E4", rolled, weapon="Bomb" if key == "palladium" else "Frag Grenade", **options)
    named = {squares[who.id] for who in table.scene.combatants[1:] if f"{who.name} " in told.text.replace(":", " ")}
    mark = view_of(table).blast
    assert (mark.full | mark.half) - {START} == named != set()


@pytest.mark.parametrize("diagonals", ["exact", "equal"])
@pytest.mark.parametrize(
    "area", ["radius 15 ft, range 60 ft", "radius 20 ft", "cone 40 ft", "line 50 ft", "cube 15 ft"]
)
def test_an_areas_mark_is_the_squares_of_its_victims(area, diagonals):
    table, squares = crowded("5e", f"Mara, HP 9, Zap (auto, 1, {area})", "Orc, HP 9", len(area))
    table.option("diagonals", diagonals)
    told = table.attack("Mara", "D4" if area.startswith("cube") else "E4", weapon="Zap")
    mark = view_of(table).blast
    assert mark.full == set(harm_by_square(told, squares)) != set()
    assert not mark.half


def test_smoke_is_marked_on_the_squares_of_those_who_are_in_it():
    table, squares = crowded("hostile-intent", "Mara 777777, Athletics-0, Smoke Grenade", "Guard 777777", 3)
    told = table.attack("Mara", "E4", "6 6 3 1", weapon="Smoke Grenade")
    inside = {squares[who.id] for who in table.scene.combatants if f"{who.name} is in thick smoke" in told.text}
    assert view_of(table).clouds[0].full == inside != set()


@pytest.fixture
def rooms():
    table = Table("hostile-intent", seed=1)
    table.map(rows="........#.../........+.../........#...")
    table.join("Mara 777777, Athletics-0, Gun Combat-0, Revolver, Frag Grenade", at="A2")
    table.add("Guard FFF777, Revolver", count=2, at="F1-F3")
    return table


def test_the_pixels_change_on_the_marked_squares_alone(rooms):
    rooms.attack("Mara", "H2", "6 6 3 1 1 1 1 1", weapon="Frag Grenade")
    view = view_of(rooms)
    rooms.scene.encounter.map.blast = None
    marked, bare = (Image.open(io.BytesIO(map_picture(each)[1])).convert("RGB") for each in (view, view_of(rooms)))
    changed = set()
    for square in view.grid.squares():
        _, _, right, bottom = frame_for(view).box(square)
        corner = (MARGIN + right - 8, MARGIN + bottom - 8)  # Clear of the outline, the arrow and any token.
        if marked.getpixel(corner) != pytest.approx(bare.getpixel(corner), abs=12):
            changed.add(square)
    stood_on = {square_of(token.at) for token in view.tokens}
    assert changed - stood_on == (view.blast.full | view.blast.half) - stood_on


def test_a_door_that_opens_later_leaves_the_mark_alone(rooms):
    rooms.attack("Mara", "H2", "6 6 3 1 1 1 1 1", weapon="Frag Grenade")
    before = view_of(rooms).blast
    rooms.move("Mara", "L2")
    assert view_of(rooms).blast == before
    assert square_named("J2") not in before.full | before.half


def test_the_last_shot_is_drawn_unless_its_target_is_hidden(rooms):
    rooms.attack("Mara", "Guard 1", weapon="Revolver")
    shot = (rooms["Mara"].at, rooms["Guard 1"].at)
    assert map_view(rooms.scene, PUBLIC).shot == shot
    rooms.add("Lurker 777777", hidden=True, at="C3")
    rooms.attack("Guard 2", "Lurker")
    assert map_view(rooms.scene, PUBLIC).shot == shot


def test_typing_a_label_finds_its_token(rooms):
    assert [token.label for token in view_of(rooms).tokens] == ["Ma", "1G", "2G"]
    assert "Guard 2" in rooms.attack("Mara", "2g", weapon="Revolver").public
    rooms.attack("Ma", "2G", "6 6 3 1 1 1 1 1", weapon="Frag Grenade")
    assert view_of(rooms).blast.middle == rooms["2G"].at


def test_one_who_aims_at_a_square_like_a_label_is_told_the_difference(rooms):
    assert "G2 is a square. For Guard 2, type 2G" in rooms.attack("Mara", "G2", weapon="Frag Grenade").text


def test_a_hidden_tokens_label_finds_nobody_for_a_player_and_changes_no_other(rooms):
    rooms.add("Grunt 1 777777", hidden=True, at="C3")
    rooms.scene.encounter.combatants.reverse()
    labels = {token.name: token.label for token in view_of(rooms).tokens}
    assert (labels["Guard 1"], labels["Grunt 1"]) == ("1G", "1Gu")
    with refused("no combatant or vehicle called"):
        rooms.command("attack", "Mara", by=ANN, target="1Gu")


@pytest.mark.parametrize(
    ("key", "sheet", "amount", "share"),
    [
        ("hostile-intent", "777777", 3, 18 / 21),
        ("5e", "HP 20", 5, 0.75),
        ("star-frontiers", "STA 40", 10, 0.75),
        ("megatraveller", "Hits 3/3, Life 5/5", 2, 0.75),
        ("palladium", "HP 20, SDC 20", 10, 0.75),
        ("expanse", "Health 5", 1, 0.8),
    ],
)
def test_a_health_bar_is_only_for_those_who_may_read_the_figures(key, sheet, amount, share):
    table = Table(key, seed=1)
    table.map(size="4x4")
    table.join(f"Mara, {sheet}", at="A1")
    table.add(f"Guard, {sheet}", at="C3")
    table.damage("Mara, Guard", amount, **({"situation": "body"} if key == "palladium" else {}))
    assert [token.share_left for token in view_of(table).tokens] == pytest.approx([share, share])
    assert [token.share_left for token in view_of(table, ANN).tokens] == [pytest.approx(share), None]


def test_from_afar_smoke_is_grey_and_a_blast_is_orange(rooms):
    mark = Mark(full=frozenset({(0, 0)}))
    frame = Frame(0, 0, 40, 40, step=2)

    def colour(**marks):
        image = Image.new("RGB", (100, 100), "white")
        draw_areas(image, replace(view_of(rooms), **marks), frame)
        return image.getpixel((1, 1))

    red, _, blue = colour(blast=mark)
    assert red - blue > 100
    smoke = colour(clouds=(mark,))
    assert max(smoke) - min(smoke) < 20
    assert max(smoke) < 200
