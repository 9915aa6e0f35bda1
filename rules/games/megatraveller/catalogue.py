"""The encounter's options, and the shape of `data/megatraveller`: weapons, armour, figures and rulings."""

from typing import Annotated, Literal, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from rules.engine import Gear, Model, Option, catalogue
from rules.sheets import Armament
from rules.sheets.upp import HIGHEST_SCORE
from rules.text import DAY, exact

RETARGET = Option("retarget", "The penalty for changing hands between shots (our ruling)", -1, "number", bounds=(-8, 8))
TEACH_GUNS = Option("teach-guns", "Five minutes can teach a gun, as they can a crossbow", False)
TECH_LEVEL = Option("tech-level", "The world's; above 8, windows are resin", 12, "number", bounds=(0, HIGHEST_SCORE))

WeaponClass = Literal["pistol", "rifle", "blunt", "edged"]
BandName = Literal["Point-blank", "Close", "Short", "Medium", "Long", "Very Long", "Distant"]
KINDS: tuple[WeaponClass, ...] = get_args(WeaponClass)
BANDS: tuple[BandName, ...] = get_args(BandName)

PUNCH, KICK, CLUB, STAFF, BAT = "Punch", "Kick", "Club", "Staff", "Bat"
LIMBS = (PUNCH, KICK)
MAKESHIFTS = (*LIMBS, CLUB, STAFF, BAT)  # Weapons that need not be carried: a rifle's butt is a Staff.

Rating = Annotated[int, Field(ge=0, le=999)]


def _any_case(names: tuple[str, ...]) -> BeforeValidator:
    """Return a validator that accepts any of these names in any letter case."""

    def spell(typed: object) -> object:
        """Return the name that a value spells, or the value unchanged if it spells none."""
        name = exact(typed, names) if isinstance(typed, str) else None
        return name or typed

    return BeforeValidator(spell)


class Weapon(Armament):
    """A weapon's figures. Its `pen` is set against armour, and its `damage` is in hits."""

    kind: Annotated[WeaponClass, _any_case(KINDS)]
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
        """Whether the weapon is a pistol or a rifle."""
        return self.kind in ("pistol", "rifle")

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        """Reject a weapon with a figure that its kind does not take, or a gun that holds no shot.

        Also reject a Punch or a Kick that is not blunt, and an Auto figure other than 0, 2 or 3.
        """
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
    """The penetration, block and damage of a limb or a makeshift weapon. Every sheet stores five of these."""

    pen: Rating
    block: Rating
    damage: Rating

    @classmethod
    def of(cls, weapon: Weapon) -> Self:
        """Copy a weapon's penetration, block and damage."""
        return cls(pen=weapon.pen, block=weapon.block, damage=weapon.damage)


class Armour(Gear):
    """A suit's armour value, and any higher one against blows or lasers, or for the hands."""

    av: Rating
    melee_av: Rating = 0  # Each of these counts where it is higher than `av`.
    laser_av: Rating = 0
    hand_av: Rating = 0
    sealed: bool = False


TaskLevel = Literal["simple", "routine", "difficult", "formidable", "impossible"]
LEVELS: tuple[TaskLevel, ...] = get_args(TaskLevel)

Few = Annotated[int, Field(ge=0, le=20)]
Some = Annotated[int, Field(ge=1, le=20)]
Seconds = Annotated[int, Field(ge=1, le=DAY)]


class TaskFigures(Model):
    """The dice of a task, the goal for each level of difficulty, and the limits of its DMs."""

    dice: str
    time_dice: str
    goals: dict[TaskLevel, int]
    score_divisor: int
    dm_limit: int
    exceptional: int
    fumble: int
    cautious_time: int
    interrupt: TaskLevel


class ShootingFigures(Model):
    """The shifts of difficulty for a shot, and the rounds that a burst spends."""

    shifts: dict[str, int]
    steady_rifle: TaskLevel
    called_shot: TaskLevel
    auto_rounds: dict[int, int]
    evasion: int
    poor_training: int


class Band(Model):
    """A band of range: its far edge in metres, and the difficulty there for each kind of weapon."""

    name: BandName
    metres: float
    levels: dict[str, TaskLevel]
    past_short: int = 0  # How many bands it lies beyond Short, for the fall in penetration.
    speed_divisor: int = 1  # What a target's speed is divided by at this range.


class MeleeFigures(Model):
    """The difficulty of a blow, and the figures of hurting a hand or a gun with one."""

    level: TaskLevel
    spare_the_hand: TaskLevel
    mishap_dice: str
    last_glass_tech_level: int


class DamageFigures(Model):
    """What a hit does by its margin, for high, low and no penetration; and the figures of an execution."""

    margins: list[int]
    high: list[float]
    low: list[float]
    zero: list[int]
    high_times_av: int
    sealed_divisor: int
    execution_times: int
    execution_least: int


class TrainingFigures(Model):
    """Who has the skill for a crossbow or a gun untaught, and what a lesson takes."""

    crossbow_education: int
    crossbow_tech_level: int
    gun_tech_level: int
    lesson: TaskLevel
    lesson_seconds: int


class Figures(Model):
    """The figures of the article and of the game, which a server cannot replace."""

    average_score: int
    average_tech_level: int
    round_seconds: int
    short_actions: int
    short_action_seconds: int
    builds: list[tuple[int, int, int]]  # From this sum of STR, DEX and END: the full Hits, and the full Life.
    tasks: TaskFigures
    shooting: ShootingFigures
    bands: list[Band]
    melee: MeleeFigures
    damage: DamageFigures
    training: TrainingFigures

    def band(self, name: BandName) -> Band:
        """Return the figures of the range band of this name."""
        return next(band for band in self.bands if band.name == name)


class SkillLists(Model):
    """The game's skills: those that rules read, the rest, the weapons that narrow ones cover, and other names."""

    ruled: list[str]
    others: list[str]
    weapons: dict[str, list[str]]
    aliases: dict[str, str]

    @property
    def usual(self) -> list[str]:
        """Every listed skill: those that a rule uses, then the others."""
        return [*self.ruled, *self.others]


class TaskRulings(Model):
    """The usual difficulty of a check and of Determination, the shortest task, and the wait to retry Determination."""

    check: TaskLevel
    least_increments: Some
    determination: TaskLevel
    discouraged_seconds: Seconds


class ShootingRulings(Model):
    """Our figures for aiming, caution, evading, called shots, two guns and reloading."""

    aim_dm: Some
    most_aims: Some
    cautious_actions: int = Field(ge=1, le=2)
    least_evading_speed: Few
    called_shot_divisor: Some
    akimbo_first_up_to: int = Field(ge=0, le=6)
    reload_increment: Some
    crossbow_increment: Some


class BrawlingRulings(Model):
    """Our figures for shoves, breaking and repairing a gun, and Bruises and Cuts."""

    stunning_margin: Few
    breaks_from: Few
    repair: TaskLevel
    repair_seconds: Seconds
    points_per_hit: Some
    glancing_bruises: Few


class HealingRulings(Model):
    """Our figures for rest, medical care and first aid."""

    fade_seconds: Seconds
    hits_a_day: Few
    care_skill: Few
    care_times: Some
    first_aid: TaskLevel
    first_aid_increment: Some
    first_aid_hits: Few
    exceptional_hits: Few


class Tables(Model):
    """The figures of our house rulings, which a server may replace."""

    tasks: TaskRulings
    shooting: ShootingRulings
    brawling: BrawlingRulings
    healing: HealingRulings


class Catalogue(catalogue.Catalogue):
    """All of `data/megatraveller`."""

    weapons: dict[str, Weapon]
    armour: dict[str, Armour]
    figures: Figures
    skills: SkillLists
    tables: Tables
