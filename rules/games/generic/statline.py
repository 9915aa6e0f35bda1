"""The stat line: `Thorin, HP 31, AC 18, Init +1, Stealth +4, Spot 55%, Slots 3/3, Axe (+5, 1d12+3)`."""

from rules.sheets import Brackets, SheetReader, Shelf
from rules.sheets.fields import Bonus, Distance, Fields, Flag, Score, Skills
from rules.sheets.pools import Pool
from .sheet import Attack, Catalogue, Sheet

ATTACK = Brackets(
    Attack, bonus="to_hit", percent="chance", dice="damage", always=["damage"], words={"melee": {"range": None}}
)

FIELDS: Fields = {
    "Figures": [
        Pool("HP", "hp", also=["Hit Points"], optional=True),
        Score("AC", "ac", also=["Defence", "Defense", "Armour Class"], example=10, optional=True),
        Bonus("Init", "init", also=["Initiative"]),
        Distance("Speed", "speed"),
        Score("Actions", "actions", example=2, optional=True),
    ],
    "Skills": [Skills("skills", "{} {:+}")],
    "Attacks": [Shelf("attacks", ATTACK, kind="weapons", marks=["to_hit", "chance", "damage"])],
}


class Sheets(SheetReader[Sheet, Catalogue]):
    model, fields = Sheet, FIELDS
    reads_free = ("chances", "counters")
    vitals = (
        Score("Temp", "temp", also=["Temp HP", "THP"], example=5, optional=True, ignores="+"),
        Score("Damage", "damage", example=None, optional=True),
        Flag("down", "down"),
    )
