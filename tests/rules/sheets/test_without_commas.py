"""A line with no commas is divided rightly, or the reply says what was doubtful."""

import pytest

from tests.rules.sheets.test_as_people_type import read
from tests.rules.sheets.test_changes import change
from tests.rules.table import Table, refused


@pytest.mark.parametrize(
    ("key", "typed", "plainly"),
    [
        ("generic", "Old Tom 14hp 2 armor club d6 init +1", "Old Tom, HP 14, Armour 2, club (1d6), Init +1"),
        ("5e", "Ka, two daggers +5 1d4+3 thieves tools", "Ka, Dagger (+5, 1d4+3) x2, Items (thieves tools)"),
        ("5e", "Th lvl 5 dwarf fighter AC 18", "Th, Level 5, Notes (dwarf fighter), AC 18"),
        ("5e", "Vex, longbow +7 to hit 1d8+4 20 arrows", "Vex, Longbow (+7, 1d8+4), 20 arrows"),
        ("osr", "Odo, THAC0 19 mace 1d6 30 gp 5 sp, 10' pole", "Odo, THAC0 19, Mace, Items (30 gp, 5 sp, 10' pole)"),
        ("percentile", "Al 12 HP Brawl 50 Dodge 25 club 1D8", "Al, HP 12, Brawl 50, Dodge 25, club (1d8)"),
        ("expanse", "Alex 2 power 4 control 3 smarts piloting 4", "Alex, Power 2, Control 4, Smarts 3, piloting 4"),
        ("5e", "Yo hp 178 fly 80ft bite +10 2d10+6", "Yo, HP 178, fly 80ft, bite (+10, 2d10+6)"),
        ("generic", "Gob 2 AC 15 Hit Points 7", "Gob 2, AC 15, HP 7"),
        ("hostile-intent", "Pi 777777 gun 1 shotgun 4d6 jack", "Pi 777777, gun 1, Shotgun, Jack"),
        ("osr", "Odo Cleric 2 AC 4 HP 9 mace", "Odo Cleric 2, AC 4, HP 9, Mace"),
        ("osr", "Gob 2 HP 9 mace", "Gob 2, HP 9, Mace"),
        ("osr", "Gob 7 HP 2 daggers", "Gob, HP 7, Dagger x2"),
        ("generic", "Bo HP:20,DMG:1d8", "Bo, HP 20, Attack (1d8)"),
        ("percentile", "Al, Library Use 70% $120", "Al, Library Use 70%, $120"),
    ],
)
def test_a_run_gives_what_the_plain_line_does(key, typed, plainly):
    assert read(key, typed) == read(key, plainly)


@pytest.mark.parametrize(
    ("key", "line", "remark"),
    [
        ("palladium", "Pe dwarf hp 9", "“dwarf” is a part of the name"),
        ("palladium", "Bron 6'2\" 210 lbs HP 19", "210 lbs” is a part of the name"),
        ("osr", "Odo Cleric 2 AC 4 HP 9", "“Cleric 2” is a part of the name"),
        ("osr", "Elric Elf 1, hp 5", "“Elf 1” is a part of the name"),
        ("megatraveller", "Finn ex-scout 7A7895", "“ex-scout” is a part of the name"),
        ("star-frontiers", "Blob (Dralasite) STA 65", "Dralasite is only a part of the name"),
    ],
)
def test_a_doubtful_end_of_a_name_is_pointed_out(key, line, remark):
    assert remark in Table(key).add(line).text


@pytest.mark.parametrize("line", ["Pe Dwarf, hp 9", "Orc wizard hp 9", "Guard 2, hp 9"])
def test_a_plain_name_gets_no_remark(line):
    assert "part of the name" not in Table("generic").add(line).text


@pytest.mark.parametrize(
    ("key", "line", "cause"),
    [
        ("hostile-intent", "Pi 777777 laser carbine 4d6 armour 10", "Put a comma"),
        ("star-frontiers", "Mox, gyrojet pistol 2d10 10 rounds", "“2d10 10 rounds”.*Put a comma"),
        ("star-frontiers", "Qu, bite 65% 4d10", "a chance to hit is its bearer's"),
        ("hostile-intent", "four thugs 876544", "For 4 of a kind"),
        ("generic", "Wolves (3) hp 7", "For 3 of a kind"),
        ("generic", "Turret 25hp range 100 feet gun 2d6", "the name seems to hold a figure"),
        ("osr", "Du, AC 3 dented mail", "what follows AC"),
        ("5e", "Nim str -1 hp 17", r"not -1\.$"),
        ("5e", "Wo, pack tactics", r"Traits \(pack tactics\)"),
        ("5e", "Ly, slots 4/2", "Slots 1 4/4, Slots 2 2/2"),
    ],
)
def test_a_refusal_names_the_cause(key, line, cause):
    with refused(cause):
        read(key, line)


@pytest.mark.parametrize(
    ("key", "sheet", "typed", "told"),
    [
        ("percentile", "SAN 70", "san -2d1", "SAN 70 → 68\nRolled san 2d1 = 2."),
        ("osr", "10' pole", "drop 10' pole", "10' pole 1 → none"),
        ("5e", "rages 3", "rages 2 left", "rages 3 → 2"),
        ("hostile-intent", "777777", "end 3 left", "END 7/7 → 3/7"),
        ("5e", "AC 12", "ac 16 now", "AC 12 → 16"),
        ("5e", "Level 5", "level up", "Level 5 → 6"),
        ("expanse", "armor 2", "armor none", "Armour removed"),
    ],
)
def test_a_change_does_what_was_meant(key, sheet, typed, told):
    assert change(key, sheet, typed) == told
