"""Weapons and armour."""

from typing import Annotated, Literal, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from rules.engine.catalogue import Gear
from rules.stored import Model
from rules.text.names import exact

Kind = Literal["pistol", "rifle", "blunt", "edged"]
BandName = Literal["Point-blank", "Close", "Short", "Medium", "Long", "Very Long", "Distant"]
KINDS: tuple[Kind, ...] = get_args(Kind)
BANDS: tuple[BandName, ...] = get_args(BandName)

PUNCH, KICK, CLUB, STAFF, BAT = "Punch", "Kick", "Club", "Staff", "Bat"
LIMBS = (PUNCH, KICK)
MAKESHIFTS = (*LIMBS, CLUB, STAFF, BAT)  # Struck with, though not carried: a rifle's butt is a Staff.

Rating = Annotated[int, Field(ge=0, le=999)]


def _any_case(names: tuple[str, ...]) -> BeforeValidator:
    return BeforeValidator(lambda typed: (isinstance(typed, str) and exact(typed, names)) or typed)


class Weapon(Gear):
    kind: Annotated[Kind, _any_case(KINDS)]
    pen: Rating
    attenuation: int = Field(default=0, ge=0, le=9)  # Pen halves every so many bands past Short; at 0, never.
    damage: Rating
    block: Rating = 0
    shots: Rating = 0
    last_band: Annotated[BandName, _any_case(BANDS)] = "Distant"
    auto: int = 0
    gyro: bool = False
    laser: bool = False
    crossbow: bool = False
    thrown: bool = False
    two_handed: bool = False  # A Club, when held in one hand.
    price: int | None = Field(default=None, ge=0, le=999_999)

    @property
    def is_gun(self) -> bool:
        return self.kind in ("pistol", "rifle")

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        if self.is_gun and not self.shots:
            raise ValueError("a gun holds at least 1 shot")
        if self.is_gun and (self.thrown or self.two_handed or self.block):
            raise ValueError("block, thrown and two-handed are for blunt and edged weapons")
        if not self.is_gun and (self.shots or self.auto or self.gyro or self.crossbow):
            raise ValueError("shots, auto, gyro and crossbow are for pistols and rifles")
        if self.kind != "blunt" and self.name in LIMBS:
            raise ValueError(f"a {self.name} is blunt")
        if self.auto not in (0, 2, 3):
            raise ValueError("auto is 2 or 3, or 0 for none")
        return self


class Heft(Model):
    """The figures of a limb or a makeshift weapon. Every sheet holds five, so they are kept small."""

    pen: Rating
    block: Rating
    damage: Rating

    @classmethod
    def of(cls, weapon: Weapon) -> Self:
        return cls(pen=weapon.pen, block=weapon.block, damage=weapon.damage)


class Armour(Gear):
    av: Rating
    melee_av: Rating = 0  # Each of these counts where it is higher than `av`.
    laser_av: Rating = 0
    hand_av: Rating = 0
    sealed: bool = False

    @property
    def on_hands(self) -> int:
        return max(self.hand_av, self.av if self.sealed else 0)
