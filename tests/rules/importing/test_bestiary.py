"""The SRD's monsters and spells, as `data/5e` has them."""

import tomllib
from fractions import Fraction
from importlib.resources import files

import pytest

from rules.games import registry

RULES = registry.ruleset("5e")
MONSTERS = tomllib.loads((files("data") / "5e" / "monsters.toml").read_text(encoding="utf-8"))["stock"]


@pytest.fixture(scope="module")
def sheets():
    return {
        name: RULES.sheets.read(f"{name}, {line}", RULES.catalogue).whole().sheet for name, line in MONSTERS.items()
    }


def test_every_monster_reads_whole_with_its_hit_points_scores_and_challenge(sheets):
    assert len(sheets) == 334
    assert [
        name for name, each in sheets.items() if not (each.hp and len(each.scores) == 6 and "CR" in each.figures)
    ] == []


def test_the_owlbear_attacks_with_its_beak_and_claws(sheets):
    owlbear = sheets["Owlbear"]
    assert (owlbear.hp.full, owlbear.ac, owlbear.routines) == (59, 13, [["Beak", "Claws"]])
    assert [(each.to_hit, each.damage) for each in owlbear.attacks] == [(7, "1d10+5 piercing"), (7, "2d8+5 slashing")]


def test_what_does_not_run_stays_by_name(sheets):
    [teleport] = [each for each in sheets["Blink Dog"].attacks if each.name == "Teleport"]
    assert (list(teleport.switches), teleport.recharge) == (["manual"], 4)
    assert "Counterspell" in [each.name for each in sheets["Mage"].attacks if "manual" in each.switches]


def test_each_kind_of_foe_goes_up_by_challenge(sheets):
    assert len(RULES.catalogue.kinds) > 10
    for kind in RULES.catalogue.kinds.values():
        for names in (kind.members, kind.leaders):
            ratings = [Fraction(sheets[name].figures["CR"]) for name in names]
            assert ratings == sorted(ratings), names


def test_every_spell_does_something_or_is_left_to_the_table():
    for name in RULES.catalogue.spells:
        [spell] = RULES.sheets.read(f"Ann, {name} (spell)", RULES.catalogue).whole().sheet.attacks
        assert spell.is_magical, name
        stabilises = RULES.catalogue.facts_of(name).stabilises
        assert bool(spell.harms or spell.heals or spell.inflicts or stabilises) != ("manual" in spell.switches), name
