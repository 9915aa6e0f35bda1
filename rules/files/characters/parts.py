"""The typed parts that every reader yields. A game declares which kinds it takes, and `writing` spells them for it."""

from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple


@dataclass(slots=True)
class ReadPart:
    """One thing that a reader has recognised on a sheet."""

    kind: ClassVar[str]  # What a game calls it in its `[imports]`.
    source: str = field(default="", kw_only=True)  # The user's own words, for a doubt to quote.
    doubt: str = field(default="", kw_only=True)  # What the reader had to guess or leave out.


@dataclass(slots=True)
class FigurePart(ReadPart):
    """A labelled figure: `STR 18`, `HP 4/7`, `Init +2`, `Speed 30 ft`, `STA 2d10+4`."""

    kind = "figure"
    label: str
    value: str


@dataclass(slots=True)
class LevelPart(ReadPart):
    """A skill with a level, as in Traveller: `Melee (blade)-2`."""

    kind = "level"
    name: str
    level: int
    speciality: str = ""


@dataclass(slots=True)
class BonusPart(ReadPart):
    """A skill that adds to a roll: `Stealth +4`."""

    kind = "bonus"
    name: str
    bonus: int


@dataclass(slots=True)
class ChancePart(ReadPart):
    """A skill that is rolled under: `Spot 55%`."""

    kind = "chance"
    name: str
    percent: int


@dataclass(slots=True)
class CounterPart(ReadPart):
    """Something that is spent: `Slots 1 4/4`. `rest` names the rest that fills it."""

    kind = "counter"
    name: str
    left: int
    full: int
    rest: str = ""


@dataclass(slots=True)
class Listing(ReadPart):
    """Words under a heading of the sheet: `Resist (cold, fire)`, `Saves (DEX +4)`, `Traits (Pack Tactics)`."""

    kind = "listing"
    heading: str
    words: list[str]


@dataclass(slots=True)
class WeaponPart(ReadPart):
    """A weapon of a game that has a catalogue of them. One with no damage is the catalogue's."""

    kind = "weapon"
    name: str
    damage: str = ""
    sorts: list[str] = field(default_factory=list)  # Such as `melee`, `sharp`. The first that the game has counts.
    figures: list[str] = field(default_factory=list)  # Such as `AP 2`, `stun`.
    count: int = 1


@dataclass(slots=True)
class ArmourPart(ReadPart):
    """Armour that stops damage. Its name may be empty."""

    kind = "armour"
    name: str
    rating: int


@dataclass(slots=True)
class ItemPart(ReadPart):
    """Something that is only carried, such as money or a rope."""

    kind = "item"
    text: str


@dataclass(slots=True)
class Note(ReadPart):
    """Words that the sheet keeps, and no rule reads."""

    kind = "note"
    text: str


@dataclass(slots=True)
class Aside(ReadPart):
    """Words that are understood and left off the sheet, such as a height or an untrained skill."""

    kind = "aside"
    text: str


@dataclass(slots=True)
class Verbatim(ReadPart):
    """Words that may be a part of the game's own stat line. The game reads them as typed, or says why it cannot."""

    kind = "verbatim"
    text: str


class Save(NamedTuple):
    """A saving throw. With no difficulty, the sheet's or the target's own number decides."""

    name: str
    difficulty: int | None = None


@dataclass(slots=True)
class Payload:
    """What an action does to a target that it lands on."""

    damage: list[str] = field(default_factory=list)  # Dice, each with its type: `2d6+3 piercing`.
    conditions: list[str] = field(default_factory=list)
    duration: str = ""  # How long the conditions last: `1 min`.
    save_ends: bool = False
    half: bool = False  # A successful save halves the damage.

    def __bool__(self) -> bool:
        """Whether there is any damage or condition."""
        return bool(self.damage or self.conditions)


@dataclass(slots=True)
class ActionPart(ReadPart):
    """An attack, breath or spell of a game that describes each in full."""

    kind = "action"
    name: str
    to_hit: int | None = None
    percent: int | None = None
    save: Save | None = None
    outcome: Payload = field(default_factory=Payload)
    rider_save: Save | None = None  # Made by a target that was hit.
    rider: Payload = field(default_factory=Payload)
    healing: str = ""
    where: list[str] = field(default_factory=list)  # `reach 10 ft`, `cone 30 ft`, `targets 3`.
    costs: list[str] = field(default_factory=list)  # `recharge 5`, `3/day`, `bonus`, `magical`.
    in_part: bool = False  # Its text says more than these fields hold.

    @property
    def runs(self) -> bool:
        """Whether the bot can resolve the action, which needs damage, a condition or healing.

        Damage or a condition that follows a failed save after a hit counts too.
        """
        return bool(self.outcome or self.rider or self.healing)


@dataclass(slots=True)
class Spell(ReadPart):
    """A spell by name, whose figures are in the game's catalogue."""

    kind = "spell"
    name: str
    cost: str = ""  # `3/day` or `at will`, where it does not use a slot.
    in_part: bool = False  # The sheet limits or strengthens it in words.


Routine = dict[str, int]
"""How many times each attack is made, by its name."""


@dataclass(slots=True)
class Multiattack(ReadPart):
    """Several attacks in one action. There may be a choice of routines."""

    kind = "multiattack"
    routines: list[Routine]
    in_part: bool = False  # Its text says more than the routines hold.
