"""Joining, names, edits, options and absences."""

import pytest

from rules.engine.lookup import find_piece
from rules.requests.absence import ComeBack, GoAway
from rules.requests.acting import Act
from rules.requests.maps import PlacePieces
from rules.requests.roster import Add, Join, Remove
from tests.rules.table import ANN, BO, REFEREE, Table, refused


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("Mara 777777", "already a Mara"),
        ("party", "is a side"),
        ("Everyone", "meaning of its own"),
        ("ground", "meaning of its own"),
        ("x" * 51, "50 characters"),
        ("Kit 777777, Autopistle", "Autopistol"),
        (", ,", "empty"),
        ("\u200d", "empty"),
    ],
)
def test_bad_sheets_are_refused(skirmish, sheet, cause):
    with refused(cause):
        skirmish.join(sheet, by=BO)


@pytest.mark.parametrize(
    ("asked", "user", "cause"),
    [
        (PlacePieces(name="Pirate", at="F1"), REFEREE, "F1 is a wall"),
        (Add(sheet="Thug", at="A3"), REFEREE, "Mara stands at A3"),
        (Join(sheet="Kit", at="there"), BO, "not a square"),
        (Act(command="attack", target="Z9"), ANN, "off the map"),
    ],
)
def test_a_square_that_will_not_do_is_refused(asked, user, cause):
    table = Table("hostile-intent")
    table.map(rows=".....#.../.....+.../...o.#...")
    table.join("Mara 777777, Gun Combat-0, Revolver, Frag Grenade", at="A3")
    table.add("Pirate", at="E3")
    with refused(cause):
        table.do(asked, user)


def test_names_are_found_as_a_phone_types_them(skirmish):
    def found(typed):
        return find_piece(skirmish.scene, skirmish.scene.viewer(ANN), typed).name

    skirmish.join("Nyx O’Haran 777777", by=BO)
    skirmish.add("Goon", count=10)
    assert found("nyx o'haran").startswith("Nyx")
    assert found("oon 1") == "Goon 1"
    with refused("could be Goon 1, Goon 2"):
        found("goon")
    with refused("Did you mean Pirate"):
        found("Pirat3")


def test_a_player_may_take_a_hidden_name_and_learns_nothing(skirmish):
    skirmish.add("Sniper 777777, Gun Combat-2, Rifle", hidden=True, side="lurkers")
    seen = skirmish.join("Sniper", by=BO).seen_by(skirmish.scene.viewer(BO))
    assert "Sniper joins" in seen
    assert "hidden" not in seen
    assert "hidden" in skirmish.status("Sniper 2")


def test_edit_overrides_figures_and_identity(skirmish):
    skirmish.edit("Pirate", "END 3/7, name Vik, side rivals")
    assert skirmish["Vik"].side == "rivals"
    assert skirmish.status("Vik").startswith("STR 7/7 DEX 7/7 END 3/7")
    with refused("already a Doc"):
        skirmish.edit("Vik", "name Doc")
    with refused("Flooble"):
        skirmish.edit("Vik", "END 1/7, Flooble")


def test_options_are_typed(skirmish):
    with refused("on or off"):
        skirmish.option("strict", "maybe")
    with refused("length of time"):
        skirmish.option("remind", "soon")
    assert "acts off turn" in skirmish.command("dodge", by=BO).public
    skirmish.option("strict", "yes")
    with refused("off turn.*strict"):
        skirmish.command("dodge")
    skirmish.option("typed-dice", "off")
    with refused("typed-dice"):
        skirmish.attack("Mara", "Pirate", "6 6", by=ANN)
    skirmish.option("open-stats", "on")
    assert "STR 7/7" in skirmish.status("Pirate", by=ANN)


def test_typed_dice_are_checked_and_owned_up_to(skirmish):
    def shot(rolled):
        return skirmish.do(Act(command="attack", target="Pirate", rolled=rolled), ANN, spare_dice=True).public

    with refused("1 to 6, not 7"):
        shot("7 1")
    with refused("not the face"):
        shot("six")
    assert "the bot rolled the rest" in shot("6")
    assert "left over and ignored: 5 4" in shot("1 1 1 5 4")


def test_a_proxy_cannot_remove_what_is_lent(skirmish):
    skirmish.do(GoAway(now=0, proxy=BO, proxy_name="Bo"), ANN)
    with refused("only lent"):
        skirmish.do(Remove(name="Mara"), BO)
    assert "Mara" in skirmish.do(Remove(name="Mara"), ANN).public


def test_the_tactic_takes_over_while_the_proxy_is_away_too(skirmish):
    lending = GoAway(now=0, proxy=BO, proxy_name="Bo")
    skirmish.do(lending, ANN)
    skirmish.do(GoAway(now=0), BO)
    assert skirmish.on_turn != ["Mara"]
    with refused("Bo is away too"):
        skirmish.do(lending, ANN)


@pytest.mark.parametrize(
    ("asked", "user", "cause"),
    [
        (GoAway(now=0, proxy=ANN), ANN, "for yourself"),
        (GoAway(now=0, until="Tuesday"), ANN, "not a length of time"),
        (GoAway(now=0), REFEREE, "no combatant of your own.*autopilot"),
        (ComeBack(), ANN, "not away"),
    ],
)
def test_an_absence_is_refused_with_its_cause(skirmish, asked, user, cause):
    with refused(cause):
        skirmish.do(asked, user)
