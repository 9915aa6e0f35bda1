"""The shape of `data/expanse`."""

from enum import StrEnum

from pydantic import Field

from rules.engine import Model, catalogue

UNARMED = "Unarmed"


class Stat(StrEnum):
    """One of the six stats. Each point of a stat is a die in a pool."""

    POWER = "Power"
    CONTROL = "Control"
    SMARTS = "Smarts"
    PERCEPTION = "Perception"
    CHARISMA = "Charisma"
    INTEGRITY = "Integrity"


class Weapon(catalogue.Gear):
    """A gun or a melee weapon. Its damage is added to the net successes of a hit."""

    damage: int = Field(ge=0, le=100)
    bonus: int = Field(default=0, ge=-20, le=20)  # Dice added to the attack's pool.
    melee: bool = False


class Armour(catalogue.Gear):
    """A suit of armour, and the points that it takes off each hit."""

    armour: int = Field(ge=0, le=100)


class Figures(Model):
    """The figures of the article, which a server cannot replace."""

    threshold: int  # The least face of a d10 that is a success.
    average_stat: int
    specialities: dict[str, Stat]  # Each with the stat that `/check` rolls it with.
    assists: dict[str, list[str]]  # The specialities that help in each kind of combat.


class Reserves(Model):
    """What is added to Power to give Health, and to Integrity to give Resolve."""

    health_over_power: int = Field(ge=1, le=100)
    resolve_over_integrity: int = Field(ge=1, le=100)


class Recovery(Model):
    """What first aid, oratory and rest give back."""

    health_per_success: int = Field(ge=0, le=100)
    resolve_per_success: int = Field(ge=0, le=100)
    hours_between_first_aid: int = Field(ge=0, le=8760)
    hours_of_rest: int = Field(ge=0, le=8760)
    health_per_day: int = Field(ge=0, le=100)


class Tables(Model):
    """The figures of our house rulings, which a server may replace."""

    reserves: Reserves
    recovery: Recovery


class Catalogue(catalogue.Catalogue):
    """All of `data/expanse`."""

    weapons: dict[str, Weapon]
    armour: dict[str, Armour]
    tables: Tables
    figures: Figures
