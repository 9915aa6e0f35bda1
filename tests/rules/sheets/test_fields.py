"""The shared fields, on a sheet that belongs to no game."""

import re
from pathlib import Path
from types import SimpleNamespace
from typing import Annotated

import pytest
from pydantic import Field

from rules.engine.bounds import modest_dice
from rules.engine.catalogue import Gear
from rules.sheets.brackets import Brackets
from rules.sheets.fields import Bonus, Countdown, Flag, Score, Skills
from rules.sheets.gear import Shelf
from rules.sheets.model import Carrier, Counter
from rules.sheets.parts import split_parts
from rules.sheets.pools import Pool
from rules.sheets.statline import SheetReader
from tests.rules.table import refused


class Attack(Gear):
    to_hit: int = 0
    damage: Annotated[str, modest_dice()] = "1d4"


class Sheet(Carrier):
    hp: Counter | None = None
    ac: int | None = Field(default=None, ge=0, le=40)
    init: int = 0
    skills: dict[str, int] = Field(default_factory=dict, max_length=2)
    attacks: list[Attack] = Field(default_factory=list, max_length=2)
    asleep: bool = False
    burning: int = 0


FIELDS = {
    "Figures": [
        Pool("HP", "hp", also=["Hit Points"], optional=True),
        Score("AC", "ac", also=["Defence"], optional=True),
        Bonus("Init", "init"),
    ],
    "Skills": [Skills("skills", "{} {:+}")],
    "Attacks": [Shelf("attacks", Brackets(Attack, bonus="to_hit", dice="damage"), marks=["to_hit", "damage"])],
}


class Sheets(SheetReader):
    model, fields = Sheet, FIELDS
    vitals = (Flag("asleep", "asleep"), Countdown("burning", "burning", lambda catalogue: 3))


SHEETS, CATALOGUE = Sheets(), SimpleNamespace(words={}, conditions={}, aliases={})
THORIN = "HP 31, AC 18, Init +1, Stealth +4, Axe (+5, 1d12+3), Spot 55%, Sanity 60/60"


def read(parts):
    return SHEETS.read(f"Thorin, {parts}", CATALOGUE).whole().sheet


def changed(change, parts=THORIN):
    sheet = read(parts)
    SHEETS.change(sheet, split_parts(change), CATALOGUE)
    return sheet


def written(sheet):
    return ", ".join(part for parts in SHEETS.write(sheet, CATALOGUE).values() for part in parts)


def test_a_line_is_written_back_unhurt_however_it_was_typed():
    typed = "axe (1d12+3, +5); Spot: 55%, hit points 20/31 Defence=18 Init +1, Stealth+4, Sanity 55/60"
    assert written(read(typed)) == THORIN.replace("Axe", "axe").replace("60/60", "55/60")
    assert SHEETS.pools(read(typed), CATALOGUE) == "HP 20/31"


@pytest.mark.parametrize(
    ("change", "left", "full"),
    [("HP -7", 24, 31), ("HP -7, HP +2", 26, 31), ("HP +50", 31, 31), ("HP -50", 0, 31), ("HP -0", 31, 31),
     ("HP 12", 12, 31), ("HP 5/40", 5, 40)],
)  # fmt: skip
def test_a_signed_number_changes_a_pool_and_any_other_sets_it(change, left, full):
    assert changed(change).hp == Counter(left=left, full=full)


def test_a_signed_number_changes_a_counter_that_is_there_and_is_otherwise_a_skill():
    sheet = changed("sanity -5, Luck -1")
    assert (sheet.counters, sheet.skills) == ({"Sanity": Counter(left=55, full=60)}, {"Stealth": 4, "Luck": -1})


def test_everything_can_be_taken_off():
    assert changed("asleep, burning").burning == 3
    assert changed("asleep, burning, -HP, -AC, -Init, -Sanity, -stealth, -Spot 55%, -Axe, -asleep, -burning") == Sheet()


@pytest.mark.parametrize(
    ("part", "cause"),
    [
        ("HP +5", "a new sheet needs the plain number"),
        ("HP 9/5", "cannot be 9 out of 5"),
        ("AC 41", "AC is at most 40, not 41"),
        ("AC +2", "plain number"),
        ("Axe (+5, 900d6)", "at most 100 dice"),
        ("Axe (+5, shiny)", "shiny"),
        ("Axe (+5) x2", "not counted"),
        ("Init 17", "needs its sign"),
        ("-Axe", "has no"),
    ],
)
def test_a_refused_part_names_its_cause_and_leaves_the_sheet_alone(part, cause):
    reading = SHEETS.read(f"Thorin, {part}", CATALOGUE)
    assert reading.sheet == Sheet()
    with refused(cause):
        reading.whole()


def test_the_models_limit_on_skills_is_told():
    with refused("no room for Swim: the limit for skills is 2"):
        changed("Climb +1, Swim +1")


def test_the_example_in_the_manual_works():
    page = (Path(__file__).parents[3] / "docs" / "sheets.md").read_text(encoding="utf-8")
    scope = {"__name__": __name__}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], scope)
    sheets = scope["Sheets"]()
    sheet = sheets.read("Thorin, HP 31, AC 18, Stealth +4, Axe (+5, 1d12+3)", CATALOGUE).whole().sheet
    sheets.change(sheet, ["HP -7"], CATALOGUE)
    assert sheets.pools(sheet, CATALOGUE) == "HP 24/31"
    assert sheets.write(sheet, CATALOGUE)["Attacks"] == ["Axe (+5, 1d12+3)"]
