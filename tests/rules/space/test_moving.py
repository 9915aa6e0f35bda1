"""Places and moves, in each ruleset's own terms."""

import pytest

from rules.engine.orders import Destination, Order
from rules.engine.places.moves import MOVE, squares_in_reach
from rules.engine.plans import try_plan
from rules.engine.report import Viewer
from rules.games.registry import KEYS
from rules.requests.maps import Draw, NewMap, RemoveMap
from rules.requests.ranges import SetRange
from rules.requests.vehicles import Leave
from rules.space.model import Door, Grid, Map
from rules.space.squares import read_squares
from tests.rules.table import ANN, REFEREE, Table, refused

HI, MT, SF, PALLADIUM, EXPANSE = "hostile-intent", "megatraveller", "star-frontiers", "palladium", "expanse"
ROOMS = ".....#.../.....+.../...o.#.../.....#.../.....#..."


def on_map(key=HI, rows=None, sheet="Mara", at="A1", foe="Z1", fight=False):
    table = Table(key, seed=1)
    table.map(rows, None if rows else "60x5")
    table.join(sheet, at=at)
    table.add("Pirate", at=foe)
    if fight:
        table.initiative()
        while not table.scene.is_turn_of(table["Mara"]) or table.scene.turn.phase == "attack":
            table.next()
        table.option("strict", "on")
    return table


@pytest.mark.parametrize(
    ("key", "farthest", "too_far"),
    [(HI, "M1", "N1"), (MT, "U1", "V1"), (SF, "P1", "Q1"), (PALLADIUM, "I1", "J1"), (EXPANSE, "N1", "O1")],
)
def test_each_ruleset_moves_its_own_distance_in_a_turn(key, farthest, too_far):
    table = on_map(key, fight=True)
    reach = squares_in_reach(table.scene, table["Mara"], Viewer(ANN), running=True)
    assert [square in reach for square in read_squares(f"{farthest} {too_far}")] == [True, False]
    with refused("strict is on"):
        table.move("Mara", too_far)
    table.move("Mara", farthest)
    with refused("strict is on"):
        table.move("Mara", "2 m south")
    table.option("strict", "off")
    assert "flag" in [line.kind for line in table.move("Mara", "2 m south").report.lines]


def test_crouching_halves_a_move_and_a_new_round_gives_a_new_one():
    table = on_map(fight=True)
    table.effect("Mara", "crouched")
    with refused("4 minor actions"):
        table.move("Mara", "H1")
    table.move("Mara", "G1")
    assert "Moved 9 m" in table.places("Mara")
    table.next()
    table.next()
    assert "Moved" not in table.places("Mara")


def test_spd_and_roundtime_set_the_pace():
    table = on_map(PALLADIUM, sheet="Mara, Spd 24, Attacks 4", fight=True)
    assert "Mara runs 30 m to U1" in table.move("Mara", "U1").public
    table = on_map(MT, sheet="Mara 777777", fight=True)
    table.act("Mara", "task", situation="seconds 60")
    assert "at a quarter rate 3 m to C1" in table.move("Mara", "C1").public
    with refused("4.5 m more"):
        table.move("Mara", "G1")


@pytest.mark.parametrize(
    ("to", "ends"),
    [
        *(("c2", "C2"), ("Pirate", "G3"), ("toward Pirate", "E3"), ("3 m toward Pirate", "C3"), ("cover", "C3")),
        *(("3 m north", "A1"), ("10 ft e", "C3"), ("south 3 m", "A5"), ("4 squares east", "E3"), ("3 m up", "A1")),
    ],
)
def test_a_destination_is_a_square_a_name_a_bearing_or_cover(to, ends):
    table = on_map(rows="......../......../...o..../......../........", at="A3", foe="H3")
    if "Pirate" in to:
        table.do(Draw(what="floor", squares="D3"))
    table.move("Mara", to)
    assert table.where("Mara") == ends


def test_away_gains_the_most_ground_that_one_stride_can():
    table = on_map(at="K3", foe="L3")
    table.move("Mara", "away")
    assert table.scene.space.between(table["Mara"], table["Pirate"]) == 7.5


@pytest.mark.parametrize(
    ("to", "cause"),
    [
        ("J1", "J1 is off the map, which runs from A1 to I5"),
        ("9 m west", "off the map"),
        ("F3", "F3 is a wall"),
        ("E3", "Pirate stands at E3"),
        ("H2", "no way to H2"),
        ("A1", "at A1 already"),
        ("north", "how far"),
        ("Nobody", "no combatant .* also goes to a square"),
    ],
)
def test_a_bad_destination_is_refused_with_its_place_and_cause(to, cause):
    table = on_map(rows=ROOMS.replace("+", "*"), foe="E3")
    with refused(cause):
        table.move("Mara", to)


def test_a_foe_bars_a_corridor_until_he_falls_and_a_friend_does_not():
    table = on_map(rows=".....", foe="C1")
    table.add("Kit", at="B1", side="party")
    with refused("no way"):
        table.move("Mara", "E1")
    table.damage("Pirate", 30)
    table.move("Mara", "E1")


@pytest.mark.parametrize("thin", [False, True])
def test_a_door_opens_on_the_way_and_shuts_by_hand(thin):
    table = Table(HI, seed=1)
    grid = Grid(rows=(".....",), doors=(Door(segments=((2, 0, 2, 1),)),)) if thin else Grid(rows=("..+..",))
    table.do(NewMap(map=Map(grid=grid)))
    table.join("Mara", at="A1")
    table.add("Pirate", at="E1")
    assert table.places("Mara") == "At A1"
    assert "door on the way is opened" in table.move("Mara", "D1").public
    assert "shuts the door" in table.act("Mara", "door").public
    assert table.scene.encounter.map.grid == grid
    table.do(Draw(what="locked door", squares="C1"))
    with refused("locked"):
        table.act("Mara", "door", target="C1")


def test_several_spread_over_a_block_or_round_a_square_and_large_squares_are_shared():
    table = on_map(rows=ROOMS, foe="E3")
    table.add("Guard", count=3, at="F1-G3")
    assert [table.where(f"Guard {n}") for n in (1, 2, 3)] == ["G1", "G2", "G3"]
    table.place("Guard 1-3", "I5")
    assert {table.where(f"Guard {n}") for n in (1, 2, 3)} == {"I5", "I4", "H5"}
    with refused("2 free squares, too few for 3"):
        table.place("Guard 1-3", "A1-A3")
    with refused("Mara is at A1"):
        table.do(Draw(what="wall", squares="A1-A2"))
    table.map(size="3x3", scale="30 ft")
    table.place("Mara, Pirate", "B2")
    assert table.places("Mara").startswith("At B2 | Pirate 1 m")


def test_a_player_places_their_own_and_only_before_a_fight():
    table = on_map()
    table.place("Mara", "B2", ANN)
    with refused("not yours"):
        table.place("Pirate", "C2", ANN)
    table.initiative()
    with refused("only a referee"):
        table.place("Mara", "C2", ANN)


def test_each_side_arrives_on_its_starting_squares():
    table = Table(HI)
    table.join("Mara")
    table.do(NewMap(map=Map(grid=Grid(rows=("......",)), starts=("A1-B1", "F1"))))
    table.add("Pirate", count=2)
    assert [table.where(name) for name in ("Mara", "Pirate 1", "Pirate 2")] == ["A1", "F1", "E1"]


def test_removing_the_map_keeps_the_ranges():
    table = on_map(foe="E4")
    with refused("both on the map"):
        table.do(SetRange(distance="3", who="Mara", target="Pirate"))
    table.do(RemoveMap())
    assert table.places("Mara") == "Pirate 7.5 m"


@pytest.mark.parametrize("key", KEYS)
def test_a_moves_plan_is_there_for_the_asking(key):
    table = on_map(key, fight=True)

    def plan_move(*to, **piece):
        order = Order(MOVE, table["Mara"], Viewer(REFEREE, referee=True), destination=Destination(*to, **piece))
        return try_plan(table.scene, order)

    toward = plan_move("toward", piece=table["Pirate"])
    assert (toward.route.end[0] > 0, toward.breaches) == (True, [])
    assert plan_move("beside", piece=table["Pirate"]).breaches
    assert plan_move("cover") is None


# With no map.


def test_one_move_changes_the_ranges_to_a_whole_side():
    table = Table(HI, range="20")
    table.join("Mara")
    table.add("Pirate", count=2)
    table.add("Dog", side="beasts")
    table.move("Mara", "Pirate 1")
    assert table.places("Mara") == "Pirate 1 14 m · Pirate 2 14 m · Dog 20 m"
    table.move("Mara", "away")
    assert table.places("Mara") == "Pirate 1 20 m · Pirate 2 20 m · Dog 26 m"


def test_expanse_has_ranges_only_on_a_map():
    table = Table(EXPANSE)
    table.join("Mara")
    table.add("Pirate")
    assert table.places("Mara") == ""
    with refused("keeps no ranges"):
        table.move("Mara", "Pirate")
    assert on_map(EXPANSE, foe="E1").places("Mara") == "At A1 | Pirate 6 m"


@pytest.mark.parametrize(("metres", "flagged"), [("19", False), ("400", True)])
def test_closing_to_melee_from_beyond_a_rounds_move_is_flagged(metres, flagged):
    table = Table(HI, range=metres, seed=1)
    table.join("Mara 777777, Cutlass")
    table.add("Pirate")
    table.initiative("6 1")
    assert ("closes from 400 m, but covers 18 m" in table.attack("Mara", "Pirate").public) == flagged


def test_closing_on_a_hidden_target_tells_the_table_nothing():
    table = Table(HI, range="60", seed=1)
    table.join("Mara 777777, Cutlass")
    table.add("Pirate")
    table.add("Lurker", hidden=True)
    table.initiative("6 1 1")
    told = table.attack("Mara", "Lurker")
    assert "closes from 60 m" in told.text
    assert "60 m" not in told.public


def test_a_rider_is_where_the_vehicle_is():
    table = Table(HI, range="100")
    table.join("Mara")
    table.add("Pirate")
    assert "Car arrives" in table.vehicle("Ground Car", name="Car", driver="Pirate").public
    table.do(SetRange(distance="20", who="Car", target="Mara"))
    assert table.places("Mara") == "Pirate 20 m · Car 20 m"
    table.do(Leave(who="Pirate"))
    table.do(SetRange(distance="50", who="Mara", target="Car"))
    assert table.places("Mara") == "Pirate 20 m · Car 50 m"
    table.board("Pirate", "Car")
    table.map(size="open")
    table.place("Pirate", "K1")
    table.do(Leave(who="Pirate"))
    assert (table.where("Car"), table.scene.space.between(table["Car"], table["Pirate"])) == ("K1", 1)


def test_the_action_move_goes_a_stride_toward_its_target():
    table = on_map()
    table.act("Mara", "move", target="Pirate")
    assert table.where("Mara") == "E1"


def test_a_numbered_name_is_no_distance():
    table = on_map()
    table.add("Thug", count=2, at="T1")
    table.move("Mara", "toward Thug 2")
    assert table.where("Mara") == "E1"


def test_a_door_is_not_shut_on_somebody():
    table = on_map(rows=".'.", foe="B1")
    with refused("Pirate stands in the doorway at B1"):
        table.act("Mara", "door")


def test_with_no_map_a_move_gives_the_ranges_of_all_but_the_hidden():
    table = Table(HI, range="20")
    table.join("Mara")
    table.add("Pirate", count=2)
    table.add("Lurker", hidden=True)
    assert table.move("Mara", "Pirate 1", by=ANN).public.endswith("Now 14 m from Pirate 1 and 14 m from Pirate 2.")
