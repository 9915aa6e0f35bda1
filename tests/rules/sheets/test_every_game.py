"""What the one grammar gives every game: signed changes, everyday names, handing gear over, and no slow pattern."""

import re

import pytest

from rules.games.registry import KEYS, ruleset
from rules.sheets import handing
from rules.sheets.parts import split_parts
from tests.rules.table import Table, refused


def read(key, parts):
    rules = ruleset(key)
    return rules.sheets.read(f"Kit, {parts}", rules.catalogue).whole().sheet


def give(key, name, giver, taker):
    rules = ruleset(key)
    name, count = handing.meant(name, rules.sheets.gear(giver), rules.catalogue)
    rules.sheets.give(name, giver, taker, rules.catalogue, count)
    return name


@pytest.mark.parametrize(
    ("key", "before", "change", "after"),
    [
        ("expanse", "Health 20/31", "Health +5, Resolve -9", "Health 25/31, Resolve 0/5"),
        ("expanse", "Size 12", "Size -2", "Size 10/12"),
        ("hostile-intent", "END 3/7, Revolver", "END +9 STR -2, Shots -1", "STR 5/7, Revolver, Shots 5/6"),
        ("megatraveller", "Revolver", "Hits -1, Revolver Shots -2", "Hits 2/3 Life 5/5, Revolver, Shots 4/6"),
        ("palladium", "HP 20", "HP -25, Left Arm HP -2 SDC -3", "HP -5/20, Left Arm HP 8/10 SDC 17/20"),
        ("star-frontiers", "STA 9/45, Skeinsuit", "STA +6, Skeinsuit -5", "STA 15/45, Skeinsuit 45/50"),
        ("star-frontiers", "Doze Grenade", "Doze Grenade +2", "Doze Grenade 3"),
    ],
)
def test_a_signed_number_changes_a_pool(key, before, change, after):
    rules, sheet = ruleset(key), read(key, before)
    rules.sheets.change(sheet, split_parts(change), rules.catalogue)
    assert sheet == read(key, after)


@pytest.mark.parametrize("key", KEYS)
def test_every_alias_is_read_as_the_gear_that_it_names(key):
    rules = ruleset(key)
    for alias, name in rules.catalogue.aliases.items():
        sheet = read(key, alias.lower())
        assert rules.sheets.gear(sheet) == [name.partition(" (")[0]]
        rules.sheets.change(sheet, [f"-{alias}"], rules.catalogue)
        assert rules.sheets.gear(sheet) == []


@pytest.mark.parametrize("key", ["hostile-intent", "megatraveller", "palladium", "star-frontiers"])
def test_everyday_names_are_known(key):
    names = "Knife, Club, SMG, Axe, Staff, Machete, Mace, Flak Jacket, Stunstick, Shield, 9mm Autopistol"
    assert all(ruleset(key).sheets.gear(read(key, name)) for name in names.split(", "))


@pytest.mark.parametrize("key", ["hostile-intent", "megatraveller"])
def test_a_calibre_and_the_word_armour_are_passed_over(key):
    assert read(key, "9mm Autopistol, .45 Revolver, Cloth armor") == read(key, "Autopistol, Revolver, Cloth")


@pytest.mark.parametrize(
    ("part", "suggested"),
    [
        ("SAW", ""),
        ("Move slow", ""),
        ("Revolvr", "Revolver?"),
        ("Gauss", "Gauss Pistol or Gauss Rifle?"),
    ],
)
def test_a_suggestion_is_plausible(part, suggested):
    rules = ruleset("hostile-intent")
    doubt = rules.sheets.read(f"Al, {part}", rules.catalogue).unread[part]
    assert doubt.cause.partition("Did you mean ")[2] == suggested


@pytest.mark.parametrize(
    ("key", "idle", "useful"),
    [
        ("hostile-intent", "Slug Thrower-2", "SMG-2, Club-1, Gunner-1"),
        ("hostile-intent", "Axe-1", "Knife-1"),
        ("megatraveller", "Mace-1", "Knife-1, Machete-2, Gunnery-1"),
        ("palladium", "Handgun 40%", "Climbing 40%"),
        ("expanse", "Shotgun-2 (Control)", "Rifle-1, Personal Weapons-1, Repair-1 (Smarts)"),
        ("generic", "Rifle +2", "Stealth +2, Axe (+2, 1d8)"),
    ],
)
def test_a_skill_that_only_looks_like_a_weapons_is_pointed_out(key, idle, useful):
    remark = re.compile("counts for no weapon|No weapon counts")
    assert remark.search(Table(key).join(f"Kit, {idle}").text)
    assert not remark.search(Table(key).join(f"Kit, {useful}").text)


def test_an_everyday_name_is_a_skill_with_its_weapon():
    assert read("hostile-intent", "SMG-2").skills == {"Gun Combat (submachinegun)": 2}


def test_an_alias_takes_a_count_and_hides_no_skill_or_own_gear():
    assert read("hostile-intent", "Grenade x3") == read("hostile-intent", "Frag Grenade x3")
    assert not read("megatraveller", "Pistol-1").weapons
    assert read("hostile-intent", "Pistol (3D, short)").weapons[0].name == "Pistol"


@pytest.mark.parametrize(
    ("key", "name", "parts"),
    [
        ("expanse", "Railgun", "Railgun (damage 3)"),
        ("hostile-intent", "Revolver", "Revolver, Shots 3/6"),
        ("hostile-intent", "Mesh", "Mesh (armour 4, carried)"),
        ("megatraveller", "Revolver", "Revolver, Shots 3/6, broken"),
        ("palladium", "Pistol", "Pistol, Shots 7/15"),
        ("star-frontiers", "Laser Pistol", "Laser Pistol 9/20"),
        ("star-frontiers", "Skeinsuit", "Skeinsuit 12/50"),
    ],
)
def test_gear_moves_with_its_state(key, name, parts):
    giver, taker = read(key, parts), read(key, "unhurt")
    assert give(key, name[:-1].lower(), giver, taker) == name
    assert (giver, taker) == (read(key, "unhurt"), read(key, parts))


@pytest.mark.parametrize(
    ("key", "name", "given", "held", "together"),
    [
        ("hostile-intent", "Frag Grenade", "Frag Grenade x2", "Frag Grenade", "Frag Grenade x3"),
        ("palladium", "Grenade", "Grenade x2", "Grenade", "Grenade x3"),
        ("star-frontiers", "Doze Grenade", "Doze Grenade 2", "Doze Grenade", "Doze Grenade 3"),
        ("palladium", "Pistol", "Pistol, Shots 1/15", "Pistol", "Pistol x2, Pistol 2 Shots 1/15"),
        ("megatraveller", "Rifle", "Rifle, Shots 3/20", "Rifle", "Rifle, Rifle, Rifle 2 Shots 3/20"),
    ],
)
def test_more_of_the_same_adds_up(key, name, given, held, together):
    taker = read(key, held)
    give(key, name, read(key, given), taker)
    assert taker == read(key, together)


@pytest.mark.parametrize(
    ("key", "name", "given", "held", "cause"),
    [
        ("hostile-intent", "Frag Grenade", "Frag Grenade (9D)", "Frag Grenade", "already"),
        ("star-frontiers", "Skeinsuit", "Skeinsuit", "Albedo Suit", "nobody wears two"),
        ("megatraveller", "Rifle", "Rifle", ", ".join(["Dagger"] * 20), "no room"),
        ("expanse", "Laser", "Rifle", "Rifle", "no piece of gear"),
    ],
)
def test_a_refused_gift_changes_neither_sheet(key, name, given, held, cause):
    giver, taker = read(key, given), read(key, held)
    with refused(cause):
        give(key, name, giver, taker)
    assert (giver, taker) == (read(key, given), read(key, held))


def test_palladium_keeps_the_attributes_that_no_rule_reads():
    rules = ruleset("palladium")
    figures = rules.sheets.write(read("palladium", "I.Q. 11, MA 9 PS 14, PP: 12, PB 10, Spd 22"), rules.catalogue)
    assert figures["Figures"][5:] == ["IQ 11", "MA 9", "PS 14", "PP 12", "PB 10", "Spd 22"]


@pytest.mark.parametrize("key", KEYS)
def test_a_long_part_is_read_in_one_pass(key):
    """A pattern that is not linear would all but hang on these."""
    rules = ruleset(key)
    for reader in (rules.sheets, *([rules.vehicles.sheets] if rules.vehicles else [])):
        for text in ("⅒" * 20_000, "1-" * 20_000, f"Zap (2d6, {'1 ' * 20_000}x)", f"Left Arm HP {'1/' * 20_000}"):
            assert reader.read(f"Bob, {text}!", rules.catalogue).unread
