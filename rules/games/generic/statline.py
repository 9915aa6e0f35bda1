"""The stat line: `Thorin, HP 31, AC 18, Init +1, Stealth +4, Spot 55%, Slots 3/3, Axe (+5, 1d12+3)`."""

import re
from typing import Any

from rules.games.generic.sheet import Attack, Catalogue, Sheet
from rules.sheets.brackets import Brackets, Row
from rules.sheets.fields import Bonus, Distance, Fields, Flag, Score, Skills
from rules.sheets.gear import Shelf
from rules.sheets.pools import Counters, Pool
from rules.sheets.statline import SheetReader


class AttackBrackets(Brackets):
    """A percentage needs no label: `Knife (55%, 1d4)`."""

    def read_item(self, item: str, so_far: Row) -> Row | None:
        percent = re.fullmatch(r"([0-9]{1,6}) ?%", item)
        return {"chance": int(percent[1])} if percent else super().read_item(item, so_far)

    def write_item(self, name: str, gear: Any, base: Any) -> str:
        return (
            f"{gear.chance}%" if name == "chance" and gear.chance is not None else super().write_item(name, gear, base)
        )


ATTACK = AttackBrackets(Attack, bonus="to_hit", always=["damage"], dice="damage", words={"melee": {"range": None}})

FIELDS: Fields = {
    "Figures": [
        Pool("HP", "hp", also=["Hit Points"], optional=True),
        Score("AC", "ac", also=["Defence", "Defense", "Armour Class"], example=10, optional=True),
        Bonus("Init", "init", also=["Initiative"]),
        Distance("Speed", "speed"),
        Score("Actions", "actions", example=2, optional=True),
    ],
    "Counters": [Counters("counters")],
    "Skills": [Skills("skills", "{} {:+}"), Skills("chances", "{} {}%")],
    "Attacks": [
        Shelf("attacks", ATTACK, kind="weapons", marks=["to_hit", "chance", "damage"], example="Axe (+5, 1d12+3)")
    ],
}


class Sheets(SheetReader[Sheet, Catalogue]):
    model, fields = Sheet, FIELDS
    vitals = (
        Score("Temp", "temp", also=["Temp HP", "THP"], example=5, optional=True, ignores="+"),
        Score("Damage", "damage", example=None, optional=True),
        Flag("down", "down"),
    )
