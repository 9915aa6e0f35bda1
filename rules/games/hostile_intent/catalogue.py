"""The shape of `data/hostile_intent`: gear as a rule book prints it. `figures.py` has the rest."""

import re
from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator, Field, field_validator, model_validator

from rules.engine import Gear, Model, catalogue, read_folder
from rules.sheets import Armament
from rules.text import exact, fold
from .figures import BandName, Category, DiceText, Figures, Recoil, Tables

WeaponSkill = Literal["Melee", "Gun Combat", "Heavy Weapons", "Athletics", "Explosives", "Gunner"]
Bodywork = Literal["open", "closed", "sealed"]
Locomotion = Literal["ground", "water", "flyer", "fixed wing", "submersible"]
BANDS: tuple[BandName, ...] = get_args(BandName)
_RECOILS = get_args(Recoil)

_RAPID_MAGAZINE: int = read_folder("hostile_intent")["figures"]["shooting"]["rapid_magazine"]
_HIGH_RECOIL = 2  # The lowest of the books' recoil ratings that counts as high.
_CATEGORY_BY_BAND = {"Personal": "melee", "Close": "pistol", "Short": "pistol", "Medium": "assault"}
_CATEGORY_BY_NAME = {
    "rocket": "rocket",
    "launcher": "launcher",
    "grenade": "thrown",
    "shotgun": "shotgun",
    "pistol|revolver": "pistol",
    "assault|carbine|submachine|smg": "assault",
    "rifle": "rifle",
}


def _spelled(choices: Any) -> BeforeValidator:
    """Return a validator that accepts a `Literal`'s choices in any case, in the plural, or with `weapon` after them."""
    spellings = get_args(choices)

    def spell(value: Any) -> Any:
        """Return the choice that a value stands for, or the value unchanged if it stands for none."""
        if value in spellings or not isinstance(value, str):
            return value
        singular = re.sub(r" weapons?$|s$", "", fold(value))
        return exact(value, spellings) or exact(singular, spellings) or value

    return BeforeValidator(spell)


SpecialityName = Annotated[str, Field(max_length=60, pattern=r"^[^,;()\[\]]*$")]


class Weapon(Armament):
    """A weapon's figures, as a rule book prints them."""

    category: Annotated[Category, _spelled(Category)]
    damage: DiceText = "0"
    stun: DiceText | None = None  # A weapon with `damage` as well adds half of that to its stun.
    magazine: int | None = Field(None, ge=1, le=10_000)  # A gun with neither this nor `shots` never runs dry.
    auto: int = Field(0, ge=0, le=20)
    recoil: Annotated[Recoil, _spelled(Recoil)] = "normal"
    heft: int = Field(0, ge=-6, le=10)
    ap: int = Field(0, ge=0, le=1000)
    reload: int = Field(1, ge=1, le=3)  # The minor actions that a reload takes.
    blast: DiceText | None = None  # A radius in metres, as `frag` is.
    frag: DiceText | None = None
    smoke: DiceText | None = None  # How many rounds its smoke lasts.
    reach: bool = False
    blunt: bool = False
    area: bool = False
    laser: bool = False
    # Left out, each of these follows from the figures above.
    band: Annotated[BandName, _spelled(BandName)] | None = None
    shots: int | None = Field(None, ge=1, le=10_000)
    to_hit: int | None = Field(None, ge=-20, le=20)
    rapid: bool | None = None
    soft_target: bool | None = None
    skill: Annotated[WeaponSkill, _spelled(WeaponSkill)] | None = None
    speciality: SpecialityName | None = None

    @model_validator(mode="before")
    @classmethod
    def _guess_the_category(cls, row: Any) -> Any:
        """Give a row that names no category the one that its other figures imply."""
        if isinstance(row, dict) and not row.get("category"):
            return row | {"category": _category_of(row)}
        return row

    @field_validator("recoil", mode="before")
    @classmethod
    def _class_the_recoil(cls, rating: Any) -> Any:
        """Turn a recoil as the books print it, a number or a dash, into `normal`, `high` or `none`.

        Any other value is returned unchanged, for the field's own validation.
        """
        if rating in _RECOILS:
            return rating
        text = fold(str(rating))
        if re.fullmatch(r"[+-]?[0-9]{1,3}", text):
            return "high" if int(text) >= _HIGH_RECOIL else "normal"
        return "none" if text == "-" else rating

    @model_validator(mode="after")
    def _check_the_effects(self) -> "Weapon":
        """Reject a weapon that is both blast and frag, or that has no damage, no stun and no smoke."""
        if self.blast and self.frag:
            raise ValueError("an explosive is either blast or frag")
        if self.damage == "0" and not (self.stun or self.smoke):
            raise ValueError("a weapon needs damage, such as 2D+1")
        return self

    @property
    def is_gun(self) -> bool:
        """Whether the weapon is anything but a melee weapon, a thrown one or a charge."""
        return self.category not in ("melee", "thrown", "charge")

    @property
    def explodes(self) -> bool:
        """Whether the weapon is a charge, or has a blast, fragments or smoke."""
        return bool(self.blast or self.frag or self.smoke) or self.category == "charge"

    @property
    def is_auto(self) -> bool:
        """Whether the weapon is a gun with an Auto rating above 1."""
        return self.is_gun and self.auto > 1

    @property
    def is_rapid(self) -> bool:
        """Whether the weapon is a gun without autofire that fires two rounds an attack.

        Its `rapid` field decides, or if that is unset, a large magazine makes it one.
        """
        if self.is_auto or not self.is_gun:
            return False
        if self.rapid is not None:
            return self.rapid
        return (self.magazine or 0) >= _RAPID_MAGAZINE

    @property
    def capacity(self) -> int | None:
        """How many attacks the weapon holds when full: its `shots`, else its magazine over the rounds of one attack.

        A thrown weapon or a charge holds 1 by default. It is None for a melee weapon, or a gun with neither figure.
        """
        if self.category == "melee":
            return None
        if self.shots or not self.is_gun:
            return self.shots or 1
        if self.magazine is None:
            return None
        if self.is_auto:
            return max(1, self.magazine // self.auto)
        return max(1, self.magazine // 2) if self.is_rapid else self.magazine

    @property
    def piles(self) -> bool:
        """Whether several of the weapon are carried as one pile, as are all thrown weapons and charges."""
        return self.category in ("thrown", "charge")

    @property
    def is_consumable(self) -> bool:
        """Whether using the weapon destroys it, as with a grenade or a charge."""
        return self.explodes and self.piles


def _category_of(row: dict[str, Any]) -> str:
    """Infer a weapon's category from its melee figures, its name, its band or its other figures, in that order."""
    if row.get("reach") or row.get("blunt") or row.get("heft"):
        return "melee"
    name = fold(str(row.get("name", "")))
    for pattern, category in _CATEGORY_BY_NAME.items():
        if re.search(pattern, name):
            return category
    if band := exact(str(row.get("band")), BANDS):
        return _CATEGORY_BY_BAND.get(band, "rifle")
    if any(row.get(figure) for figure in ("blast", "frag", "smoke")):
        return "thrown"
    return "pistol" if any(row.get(figure) for figure in ("magazine", "shots", "auto", "laser")) else "melee"


class Armour(Gear):
    """A suit of armour's figures."""

    armour: int = Field(0, ge=0, le=1000)
    lasers: int | None = Field(None, ge=0, le=1000)  # The rating against lasers, in place of `armour`.
    ablative: bool = False  # Each laser hit lowers `lasers`.
    sealed: bool = False


class Chassis(Model):
    """A vehicle's own figures."""

    movement: Annotated[Locomotion, _spelled(Locomotion)] = "ground"
    agility: int = Field(0, ge=-10, le=10)
    top_speed: int = Field(100, ge=0, le=5000)
    crew: int = Field(1, ge=1, le=100)
    passengers: int = Field(0, ge=0, le=1000)
    body: Annotated[Bodywork, _spelled(Bodywork)] = "closed"
    military: bool = False
    armour: int = Field(0, ge=0, le=1000)
    hull: int = Field(1, ge=0, le=1000)
    structure: int = Field(1, ge=1, le=1000)
    comms: bool = True
    sensors: bool = False
    computer: bool = False
    cargo: bool = True
    speciality: SpecialityName | None = None

    @property
    def flies(self) -> bool:
        """Whether the vehicle is a flyer or has fixed wings."""
        return self.movement in ("flyer", "fixed wing")


class VehicleModel(Chassis, Gear):
    """A model of vehicle in the catalogue, with its weapons."""

    weapons: list[str] = Field(default_factory=list, max_length=26)  # Each as in a stat line.


class Catalogue(catalogue.Catalogue):
    """All of `data/hostile_intent`."""

    figures: Figures
    tables: Tables
    weapons: dict[str, Weapon]
    armour: dict[str, Armour]
    vehicles: dict[str, VehicleModel]
