"""The Basic and the Expanded game, the other options, and the shape of `data/star_frontiers`."""

from dataclasses import replace
from itertools import pairwise
from typing import Annotated, ClassVar, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from rules.dice import plain
from rules.engine import Gear, Model, Option, catalogue, modest_dice, options
from rules.engine.scene import AnyScene
from rules.sheets import Armament
from rules.text import Refusal

_EDITIONS = "The Expanded game, or the Basic one without skills, suits or screens"
EDITION = Option("edition", _EDITIONS, "expanded", "choice", ("expanded", "basic"), between_fights=True)
PHASES = Option("phases", "Expanded: the side that loses initiative moves first and attacks last", True)
OPTIONS = (EDITION, PHASES, replace(options.TURNS, default="sides"))


def is_basic(scene: AnyScene) -> bool:
    """Whether the table plays the Basic game, and not the Expanded one."""
    return scene.option(EDITION) == "basic"


def require_expanded(scene: AnyScene, what: str, instead: str) -> None:
    """Refuse `what`, which only the Expanded game has, if the Basic one is played. `instead` is advice for the user."""
    if is_basic(scene):
        raise Refusal(f"The Basic game has no {what}. {instead}, or have the referee set the option edition.")


# Weapons, what is worn, and models of vehicle: one flat row each.


WeaponSkill = Literal["beam", "projectile", "gyrojet", "thrown", "melee", "martial arts"]
DamageType = Literal["impact", "laser", "electric", "sonic", "needle", "burn", "gas"]
ArmourSlot = Literal["suit", "screen", "pack", "mask"]
Performance = Literal["acceleration", "braking", "top_speed", "turn_speed"]

BANDS = ("point blank", "short", "medium", "long", "extreme")
MOST_DICE = 100


def _rising(bands: list[int]) -> list[int]:
    """Return a weapon's range bands, or raise ValueError unless each reaches further than the one before.

    A 0 stands for a band that the weapon lacks, and is allowed anywhere but last.
    """
    if bands and (not bands[-1] or any(near and near >= far for near, far in pairwise(bands))):
        raise ValueError("each band must reach further than the one before, as in 5/20/50/100/200")
    return bands


DamageDice = Annotated[str, modest_dice(MOST_DICE)]
Bands = Annotated[list[Annotated[int, Field(ge=0, le=100_000)]], Field(max_length=len(BANDS)), AfterValidator(_rising)]
"""The upper limits in metres, from point blank outwards; 0 where a weapon starts further out."""


class Weapon(Armament):
    """A weapon's figures: its damage, skill, ammunition, rate, range bands and ways of firing."""

    capacity_field: ClassVar[str] = "ammo"

    damage: DamageDice | None = None  # The damage of one shot or blow; with `top_setting`, of each SEU.
    skill: WeaponSkill = "projectile"
    type: DamageType = "impact"
    ammo: int | None = Field(default=None, ge=1, le=10_000)  # Rounds, SEU or grenades. None if it never runs out.
    use: int = Field(default=1, ge=1, le=1000)  # What a shot spends, which is also the lowest setting.
    top_setting: int | None = Field(default=None, ge=1, le=MOST_DICE)
    pack: bool = False  # It draws on the power pack.
    rate: int = Field(default=1, ge=1, le=10)
    bands: Bands = Field(default_factory=list)
    # The damage at each range band, in place of `damage`.
    band_damage: list[DamageDice] = Field(default_factory=list, max_length=len(BANDS))
    burst: DamageDice | None = None  # A weapon with no other damage always fires one.
    burst_use: int = Field(default=10, ge=1, le=1000)
    stun: bool = False  # A weapon with no damage always stuns.
    stun_damage: DamageDice | None = None
    grenade: Literal["blast", "fire", "doze", "tangle"] | None = None
    modifier: int = Field(default=0, ge=-100, le=100)
    heavy: bool = False
    blunt: bool = False

    @model_validator(mode="after")
    def _can_be_used(self) -> Self:
        """Raise ValueError for a weapon that does nothing, or whose figures do not go together."""
        if not (self.damage or self.band_damage or self.burst or self.stun or self.grenade in ("doze", "tangle")):
            raise ValueError("a weapon that is not in the catalogue needs its damage, such as 2d10")
        if self.band_damage and len(self.band_damage) != len(self.bands):
            raise ValueError("band damage needs one entry for each band")
        if self.melee and (self.bands or self.burst or self.grenade):
            raise ValueError("a melee weapon has no bands, burst or grenade")
        if self.grenade and (self.burst or self.stun):
            raise ValueError("a grenade has no burst or stun")
        if self.pack and self.ammo:
            raise ValueError("a weapon has its own ammo or draws on the pack, not both")
        if self.top_setting and not (self.damage and self.use <= self.top_setting):
            raise ValueError("settings need a damage for each SEU, and a top setting of at least the use")
        if self.top_setting and self.damage and plain(self.damage).count * self.top_setting > MOST_DICE:
            raise ValueError(f"the top setting may roll {MOST_DICE} dice at most")
        return self

    @property
    def melee(self) -> bool:
        """Whether the weapon is used with the melee or the martial arts skill."""
        return self.skill in ("melee", "martial arts")

    @property
    def unarmed(self) -> bool:
        """Whether the weapon is used with the martial arts skill."""
        return self.skill == "martial arts"

    @property
    def powered(self) -> bool:
        """Whether the weapon spends anything: its own ammunition, or a pack's power."""
        return self.pack or self.ammo is not None

    @property
    def piles(self) -> bool:
        """Whether several are carried as one counted pile, as grenades are."""
        return self.grenade is not None

    def show_supply(self, left: int, full: int) -> str:
        """Write the ammunition left out of a full load: `8/20`."""
        return f"{left}/{full}"


class Armour(Gear):
    """A suit, a screen, a mask, or the pack that powers screens and heavy weapons."""

    worn: ArmourSlot
    halves: list[DamageType] = Field(default_factory=list, max_length=7)
    absorbs: list[DamageType] = Field(default_factory=list, max_length=7)  # All of it, stuns included.
    stops: list[DamageType] = Field(default_factory=list, max_length=7)  # Outright, and at no cost.
    points: int = Field(default=0, ge=0, le=1000)  # The damage that ruins a suit, or the SEU in a pack.
    cost: int = Field(default=2, ge=1, le=100)  # The SEU that a screen spends on each hit.
    # The damage that a screen absorbs for each SEU, if it pays by the damage in place of `cost`.
    points_per_seu: int | None = Field(default=None, ge=1, le=100)

    @model_validator(mode="after")
    def _can_be_used(self) -> Self:
        """Raise ValueError unless suits and packs alone have points, and only suits and screens halve or absorb."""
        if (self.worn in ("suit", "pack")) != bool(self.points):
            raise ValueError("a suit or a pack needs its points, and a screen or a mask has none")
        if self.worn in ("pack", "mask") and (self.halves or self.absorbs):
            raise ValueError("only a suit or a screen halves or absorbs")
        return self


class VehicleModel(Gear):
    """A vehicle's figures. Its speeds are in metres a round."""

    acceleration: int = Field(ge=1, le=2000)
    braking: int = Field(ge=1, le=2000)
    top_speed: int = Field(ge=1, le=2000)
    turn_speed: int = Field(ge=0, le=2000)
    seats: int = Field(ge=1, le=200)
    pivots: bool = False  # It can turn at a standstill.
    skids: bool = True
    hit_modifier: int = Field(default=0, ge=-20, le=20)  # Added to the roll for what a hit does.
    crash_modifier: int = Field(default=0, ge=-10, le=10)  # Added to each die of a crash.


# The game's figures, and our tables.


class Race(Model):
    """A race's metres in a round, and whether it can use either hand."""

    walk: int
    run: int
    ambidextrous: bool = False


class CharacterFigures(Model):
    """The average score, the usual race and gear, the kits of weapons, and each race's figures."""

    average: int
    rs_per_im: int
    usual_race: str
    usual_pack: str
    bare_hands: str
    kits: dict[str, list[str]]
    races: dict[str, Race]


class AttackFigures(Model):
    """The percentages that go on a roll to hit, and the figures of bursts and knockouts."""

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
    """One kind of surgery: its base chance, and the STA that it heals."""

    chance: int
    heals: int | None = None  # The most that it heals; None if it heals everything.


class MedicalFigures(Model):
    """The limits of revival, and what each treatment heals, lasts and costs."""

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
    """The modifiers for shots at and from vehicles, and the figures of skids, crashes and fires."""

    usual_model: str
    at_moving: int
    from_moving: int
    from_fast: int
    fast: int
    skid_speeds: tuple[int, int]
    speed_per_crash_die: int
    fire: str


class Figures(Model):
    """The figures of the article and of the game, which a server cannot replace."""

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
    """Return the rows unchanged, or raise ValueError unless their least rolls rise."""
    if any(row.least >= following.least for row, following in pairwise(rows)):
        raise ValueError("the rows must rise by their least roll")
    return rows


Mishaps = Annotated[list[Mishap], Field(min_length=1, max_length=50), AfterValidator(_in_order)]


class CombatRulings(Model):
    """Our figures for reach, usual range bands, stuns in the Basic game, missed grenades and fire."""

    melee_reach: int = Field(ge=1, le=100)
    usual_bands: Bands = Field(min_length=1)
    basic_stun_minutes: int = Field(ge=1, le=10_000)
    scatter: list[Annotated[int, Field(ge=0, le=10_000)]] = Field(min_length=len(BANDS), max_length=len(BANDS))
    fire_damage: DamageDice
    fire_rounds: int = Field(ge=0, le=20)


class MedicalRulings(Model):
    """How long an unpreserved body can be revived, and the wait before a treatment can be repeated."""

    unpreserved_seconds: int = Field(ge=0, le=1_000_000)
    hours_between_tries: int = Field(ge=0, le=1000)


class DrivingRulings(Model):
    """The sharpest turn in degrees, and the points of `/damage` to a vehicle that count as one die."""

    sharpest_turn: int = Field(ge=1, le=360)
    damage_per_die: int = Field(ge=1, le=1000)


class SkillRulings(Model):
    """The chance of a `/check` on a skill, in percent."""

    base: int = Field(ge=0, le=100)
    per_level: int = Field(ge=0, le=100)


class Tables(Model):
    """The figures of our house rulings, which a server may replace."""

    combat: CombatRulings
    medicine: MedicalRulings
    driving: DrivingRulings
    skills: SkillRulings
    lost_control: Mishaps
    vehicle_hits: Mishaps


class Catalogue(catalogue.Catalogue):
    """All of `data/star_frontiers`."""

    weapons: dict[str, Weapon]
    armour: dict[str, Armour]
    vehicles: dict[str, VehicleModel]
    figures: Figures
    tables: Tables
