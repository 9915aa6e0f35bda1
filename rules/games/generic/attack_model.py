"""An action on a sheet or in the catalogue: a weapon, a spell, a breath, or a name alone. `brackets.py` reads one."""

from enum import StrEnum
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from rules.engine import Gear, modest_dice
from rules.sheets.model import RestKind
from rules.space.model import Shape
from rules.text import limits, units
from .payloads import tidy_damage, tidy_inflictions, tidy_payload

# An action's `ability` may be one of these in place of a score.
SPELL = "spell"  # The caster's score.
FINESSE = "finesse"  # The better of the game's finesse scores.

SignedFigure = Annotated[int, Field(ge=-999, le=999)]
Length = Annotated[float, Field(gt=0, le=100_000)]
Name = Annotated[str, Field(min_length=1, max_length=limits.NAME)]
Switch = Literal[
    "auto",  # It lands with no roll.
    "half",  # A save halves the damage.
    "save ends",  # The target repeats the save, to end the conditions.
    "add modifier",  # A spell adds the caster's modifier to its dice. A weapon always adds its score's.
    "cantrip",  # Its dice grow with the caster's level.
    "cantrip attacks",  # Its attacks grow in number with the caster's level, as beams do.
    "upcast targets",  # It takes one more target for each level of a higher slot.
    "upcast attacks",  # It makes one more attack for each level of a higher slot.
    "split",  # Its damage dice are dealt out among its targets, as darts are.
    "self",
    "foes only",
    "ignores cover",  # Cover does not help its save.
    "bonus",
    "reaction",
    "legendary",
    "concentration",
    "magical",
    "manual",  # The bot only spends what it costs.
]


class Landing(StrEnum):
    """How it is decided whether an action lands."""

    ROLL = "roll"
    SAVE = "save"
    AUTO = "auto"


class Attack(Gear):
    """One of a sheet's actions: how it lands, what it does, how far it reaches and what it costs.

    The fields are flat, so that one fits a row of a spreadsheet. What is None does not apply.
    """

    # How it lands.
    to_hit: SignedFigure | None = None  # None takes it from the sheet.
    chance: int | None = Field(default=None, ge=0, le=999)  # A percentage, to be rolled under.
    save: Name | None = None  # The save that the target rolls. With a rider, it is against the rider alone.
    dc: SignedFigure | None = None
    ability: Name | None = None  # The score that gives the figures which are left out; or `finesse`, or `spell`.
    plus: SignedFigure | None = None  # A magic weapon's bonus, which goes on the roll to hit and on the damage.
    # What it does.
    damage: Annotated[str, AfterValidator(tidy_damage)] = "0"
    heal: Annotated[str, modest_dice()] | None = None
    temp: Annotated[str, modest_dice()] | None = None
    inflicts: Annotated[str, AfterValidator(tidy_inflictions)] | None = None
    rider: Annotated[str, AfterValidator(tidy_payload)] | None = None  # What a hit also does, unless the target saves.
    escape: SignedFigure | None = None  # The DC to get free of a grip that it gives.
    upcast: Annotated[str, modest_dice(count=10)] | None = None  # More dice for each level of a higher slot.
    # Where. With no range and no shape it is melee; with a reach and a range it may also be thrown.
    reach: Length | None = None
    range: Length | None = None
    long_range: Length | None = None
    shape: Shape | None = None
    area: Length | None = None  # The size of that shape.
    unit: Literal["m", "ft"] | None = None  # The unit of `reach`, `range`, `long_range` and `area`. None is metres.
    targets: int | None = Field(default=None, ge=1, le=limits.COMBATANTS)
    attacks: int | None = Field(default=None, ge=1, le=10)  # Rolls to hit, as of several rays.
    # What it costs.
    uses: Name | None = None  # The counter or item that the action spends.
    spends: int | None = Field(default=None, ge=1, le=999)  # How much of `uses` it spends, if more than 1.
    recharge: int | None = Field(default=None, ge=2, le=6)  # The least face of a d6 that brings it back.
    charges: int | None = Field(default=None, ge=1, le=99)  # Uses between rests.
    rest: RestKind | None = None  # The rest that brings those back. None is a long one.
    switches: list[Switch] = Field(default_factory=list, max_length=20)

    @model_validator(mode="after")
    def _check_fields_agree(self) -> Self:
        """Reject fields that make no sense together, such as a DC with no save, or a shape with no size."""
        if self.save is None:
            if self.dc is not None or self.rider:
                raise ValueError("a DC needs its save, as in DC 15 DEX")
            if "half" in self.switches or "save ends" in self.switches:
                raise ValueError("half and save ends go with a save, as in DC 15 DEX, half")
        elif not self.rider and (self.to_hit is not None or self.chance is not None):
            raise ValueError("an attack's save says what it prevents, as in DC 11 STR or prone")
        if (self.shape is None) != (self.area is None):
            raise ValueError("an area is a shape and a size, as in radius 20 ft")
        if "split" in self.switches and (self.save or self.shape or "auto" not in self.switches):
            raise ValueError("split goes with auto, and with no save or area, as in auto, 3d4+3, split")
        if self.long_range and (not self.range or self.long_range < self.range):
            raise ValueError("the long range comes after the shorter one, as in range 80/320 ft")
        return self

    @property
    def landing(self) -> Landing:
        """How the action lands: by a roll to hit, by the target's failed save, or automatically.

        A save comes first, unless it is only against a second effect after a hit. Otherwise an action that is not
        `auto` rolls to hit if it has a bonus, a chance, damage, or a weapon's score and no healing.
        """
        if self.save and not self.rider:
            return Landing.SAVE
        is_a_weapon = self.ability not in (None, SPELL) and not (self.heal or self.temp)
        rolls = self.to_hit is not None or self.chance is not None or self.damage != "0" or is_a_weapon
        return Landing.ROLL if rolls and "auto" not in self.switches else Landing.AUTO

    @property
    def harms(self) -> bool:
        """Whether the action is an attack: it rolls to hit, forces a save or deals damage. `/attack` uses these.

        A `manual` action never is.
        """
        return (self.damage != "0" or self.landing is not Landing.AUTO) and "manual" not in self.switches

    @property
    def heals(self) -> bool:
        """Whether the action gives hit points, real or temporary, and harms nobody. `/heal` uses these."""
        return bool(self.heal or self.temp) and not self.harms

    @property
    def is_magical(self) -> bool:
        """Whether the action is marked magical, uses the caster's score, or has a magic weapon's plus."""
        return "magical" in self.switches or self.ability == SPELL or bool(self.plus)

    @property
    def is_off_turn(self) -> bool:
        """Whether the action is a reaction or a legendary action."""
        return "reaction" in self.switches or "legendary" in self.switches

    def metres(self, length: float) -> float:
        """Convert a length from the action's own unit to metres."""
        return round(length * units.FOOT, 3) if self.unit == "ft" else length
