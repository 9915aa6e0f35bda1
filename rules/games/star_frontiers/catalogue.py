"""The Basic and the Expanded game, the other options, and the shape of `data/star_frontiers`."""

from dataclasses import replace
from itertools import pairwise
from typing import Annotated

from pydantic import AfterValidator, Field

from rules.engine import catalogue, options
from rules.engine.options import Option
from rules.engine.scene import AnyScene
from rules.stored import Model
from rules.text.refusal import Refusal
from .gear import BANDS, Armour, Bands, Damage, Performance, VehicleModel, Weapon

_EDITIONS = "The Expanded game, or the Basic one without skills, suits or screens"
EDITION = Option("edition", _EDITIONS, "expanded", "choice", ("expanded", "basic"), between_fights=True)
PHASES = Option("phases", "Expanded: the side that loses initiative moves first and attacks last", True)
OPTIONS = (EDITION, PHASES, replace(options.TURNS, default="sides"))


def is_basic(scene: AnyScene) -> bool:
    return scene.option(EDITION) == "basic"


def require_expanded(scene: AnyScene, what: str, instead: str) -> None:
    if is_basic(scene):
        raise Refusal(f"The Basic game has no {what}. {instead}, or have the referee set the option edition.")


class Pace(Model):
    walk: int
    run: int
    ambidextrous: bool = False


class CharacterFigures(Model):
    average: int
    rs_per_im: int
    usual_race: str
    usual_weapon: str
    usual_pack: str
    bare_hands: str
    kits: dict[str, list[str]]
    races: dict[str, Pace]


class AttackFigures(Model):
    skill_level: int
    heavy: int
    always_hits: int
    always_misses: int
    bands: list[int]
    wounded: int
    dodge: int
    parry: int
    burst: int
    burst_targets: int
    str_per_damage: int
    knockout: int
    blunt_knockout: int
    rounds_out: str


class GrenadeFigures(Model):
    reach: int
    tangled_minutes: int


class Surgery(Model):
    chance: int
    heals: int | None = None  # None for everything.


class MedicalFigures(Model):
    lowest_revival: int
    first_aid: int
    first_aid_lowest: int
    first_aid_seconds: int
    staydose_seconds: int
    staydose_hours: int
    basic_staydose_hours: int
    freeze_seconds: int
    freeze_hours: int
    surgery: dict[str, Surgery]
    rest_heals: int
    hospital_heals: int
    credits_a_point: int
    credits_a_day: int


class VehicleFigures(Model):
    usual_model: str
    at_moving: int
    from_moving: int
    from_fast: int
    fast: int
    skid_speeds: tuple[int, int]
    speed_per_crash_die: int
    fire: str


class Figures(Model):
    """The article's and the game's."""

    characters: CharacterFigures
    attacks: AttackFigures
    grenades: GrenadeFigures
    medicine: MedicalFigures
    vehicles: VehicleFigures


class Mishap(Model):
    """A row of a vehicle table. It holds from `least` up to the next row; a roll below the first does nothing."""

    least: int = Field(ge=0, le=10_000)
    slows: int = Field(default=0, ge=0, le=2000)
    weakens: Performance | None = None
    by: int = Field(default=0, ge=0, le=2000)
    jams: bool = False
    spins: bool = False
    crashes: bool = False
    burns: bool = False


def _in_order(rows: list[Mishap]) -> list[Mishap]:
    if any(row.least >= following.least for row, following in pairwise(rows)):
        raise ValueError("the rows must rise by their least roll")
    return rows


Mishaps = Annotated[list[Mishap], Field(min_length=1, max_length=50), AfterValidator(_in_order)]


class CombatRulings(Model):
    melee_reach: int = Field(ge=1, le=100)
    usual_bands: Bands = Field(min_length=1)
    basic_stun_minutes: int = Field(ge=1, le=10_000)
    scatter: list[Annotated[int, Field(ge=0, le=10_000)]] = Field(min_length=len(BANDS), max_length=len(BANDS))
    fire_damage: Damage
    fire_rounds: int = Field(ge=0, le=20)


class MedicalRulings(Model):
    unpreserved_seconds: int = Field(ge=0, le=1_000_000)
    hours_between_tries: int = Field(ge=0, le=1000)


class DrivingRulings(Model):
    sharpest_turn: int = Field(ge=1, le=360)
    damage_per_die: int = Field(ge=1, le=1000)


class Tables(Model):
    """Our own, which a server may replace."""

    combat: CombatRulings
    medicine: MedicalRulings
    driving: DrivingRulings
    lost_control: Mishaps
    vehicle_hits: Mishaps


class Catalogue(catalogue.Catalogue):
    weapons: dict[str, Weapon]
    armour: dict[str, Armour]
    vehicles: dict[str, VehicleModel]
    figures: Figures
    tables: Tables
