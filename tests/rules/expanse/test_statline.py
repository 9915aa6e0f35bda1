import pytest

from rules.games.expanse import RULESET
from rules.views.sheet import stat_line
from tests.rules.table import refused

SHEETS, CATALOGUE = RULESET.sheets, RULESET.catalogue


def read(parts):
    return SHEETS.read(f"Kit, {parts}", CATALOGUE).whole().sheet


def test_the_catalogue():
    weapons = {name: (each.damage, each.bonus, each.melee) for name, each in CATALOGUE.weapons.items()}
    assert weapons == {
        **dict.fromkeys(("Unarmed", "Rifle Butt"), (0, 0, True)),
        **dict.fromkeys(("Bayonet", "Blade"), (1, 0, True)),
        "Pistol": (1, 0, False),
        **dict.fromkeys(("Rifle", "Laser"), (2, 0, False)),
        "Machine Gun": (2, 1, False),
        **dict.fromkeys(("Heavy Weapon", "Dragoon Rifle"), (4, 0, False)),
    }
    armour = {name: each.armour for name, each in CATALOGUE.armour.items()}
    assert armour == {"Combat Armour": 1, "Heavy Armour": 2, "Assault Suit": 4}


def test_a_bare_name_has_twos_and_a_rifle_and_everybody_has_unarmed():
    bare = SHEETS.read("Kit", CATALOGUE).sheet
    assert set(bare.stats.values()) == {2}
    assert list(bare.arms()) == ["Rifle", "Unarmed"]
    assert list(read("Power 3").arms()) == ["Unarmed"]
    assert list(read("Unarmed, Laser").arms()) == ["Unarmed", "Laser"]


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("rifle +2", "Rifle-2"),
        ("RIFLE–2", "Rifle-2"),
        ("hand-to-hand 2; combat armor", "Hand to Hand-2, Combat Armour"),
        ("Power: 3 Control: 4", "Power 3, Control 4"),
        ("Health 7/8, Power 5", "Power 5, Health 7"),
        ("Railgun-2, Railgun (damage 3)", "Railgun (damage 3), Railgun-2 (Control)"),
        ("Rifle, rifle", "Rifle x2"),
    ],
)
def test_spelling_and_order_do_not_matter(typed, plain):
    assert read(typed) == read(plain)


def test_a_speciality_is_not_the_gun():
    assert not read("Rifle-2").weapons
    assert not read("Rifle").specialities


@pytest.mark.parametrize(
    "parts",
    [
        "Railgun (damage 3, bonus -1), Claws (damage 2, melee), Plate (armour 3), Repair-2 (Smarts)",
        "Machine Gun (bonus 0), Blade (gun), Rifle (damage 5), Combat Armour (armour 2)",
        "M16 (damage 2), M16-2, Mk 2 (damage 1), Mk 2-1",
        "Size 12, Technology-1 (Charisma), Power 0",
    ],
)
def test_own_gear_and_specialities_are_written_back(parts):
    sheet = read(parts)
    assert read(", ".join(part for parts in SHEETS.write(sheet, CATALOGUE).values() for part in parts)) == sheet


@pytest.mark.parametrize(
    ("part", "cause"),
    [
        ("Powr 3", "Did you mean Power 3"),
        ("Medecine-2 (Smarts)", "Did you mean Medicine-2"),
        ("Rifel", "Did you mean Rifle"),
        ("Repair-2 (Wits)", "takes its stat"),
        ("Blade-2", "Write Hand to Hand-2"),
        ("Power 21", "at most 20"),
        ("Power 3/4", "one number"),
        ("Power 50%", "one number"),
        ("Rifle -2", "at least 0"),
        ("Size 0", "from 1 to"),
        ("Size 13/12", "what is left"),
        ("Health 0/0", "from 1 to 999"),
        ("Resolve 6/5", "6 out of 5"),
        ("Size 5, Health 3", "only a Size"),
        ("Size 5, broken", "no Resolve"),
        ("Zap (bonus 1)", "says what it is"),
        ("Zap (damage 999)", "at most 100"),
        ("Zap (damage 2d6)", "damage is a whole number"),
        ("Jammed 2", "/effect add"),
        ("-pinned", "/effect remove"),
        ("-Laser", "has no"),
    ],
)
def test_a_bad_part_is_refused_with_its_cause(part, cause):
    with refused(cause):
        read(part)


def test_a_referee_sets_and_clears_vitals(table):
    for change, status in [
        ("Health 2/5 Resolve 1/5", "Health 2/5 Resolve 1/5 · injured"),
        ("down, broken", "Health 0/5 Resolve 0/5 · down | broken"),
        ("-down, -broken", "Health 1/5 Resolve 1/5 · injured"),
        ("Power 0", "Health 0/3 Resolve 1/5 · down"),
        ("unhurt, broken", "Health 3/3 Resolve 0/5 · unhurt | broken"),
        ("Size 4/6", "Size 4/6 · injured"),
        ("-Size", "Health 3/3 Resolve 5/5 · unhurt"),
    ]:
        table.edit("Kit", change)
        assert table.status("Kit") == status


def test_a_dash_takes_off_the_gun_before_its_speciality(table):
    table.edit("Kit", "Rifle-2, Medicine-1, Empathy-1")
    table.edit("Kit", "-Rifle, -Medicine-1, -empathy")
    assert stat_line(table.scene, table["Kit"]).endswith("Integrity 2, Rifle-2, Blade")


@pytest.mark.parametrize(
    ("change", "shown"),
    [
        ("Health 9/12 Resolve 7/7, injured", "Health 9/12 Resolve 7/7 · injured"),
        ("Health 7 Resolve 6, Power 5, Integrity 3", "Health 7/8 Resolve 6/6 · injured"),
        ("injured", "Health 4/5 Resolve 5/5 · injured"),
    ],
)
def test_an_edit_shows_what_was_typed(table, change, shown):
    table.edit("Kit", change)
    assert table.status("Kit") == shown


def test_only_a_maximum_that_differs_ignores_its_stat(table):
    table.edit("Kit", "Health 12/12 Resolve 5/5")
    table.edit("Kit", "Power 3, Integrity 3")
    assert table.status("Kit") == "Health 12/12 Resolve 6/6 · unhurt"
    table.add("Twin, " + stat_line(table.scene, table["Kit"]))
    assert table["Twin"].sheet == table["Kit"].sheet


def test_a_count_of_initiative_does_not_pass_for_the_speciality():
    sheet = read("Rifle")
    with refused("/initiative set"):
        SHEETS.change(sheet, ["Initiative 13"], CATALOGUE)
    SHEETS.change(sheet, ["Initiative +3"], CATALOGUE)
    assert sheet.specialities["Initiative"].dice == 3


def test_a_change_to_the_catalogue_leaves_unarmed_as_it_was(table):
    table.scene.catalogue = CATALOGUE.model_copy(deep=True)
    table.scene.catalogue.weapons["Unarmed"].damage = 3
    table.attack("Kit", "Foe", "6 2  2 2", weapon="Unarmed")
    assert table.status("Foe").startswith("Health 4/5")
