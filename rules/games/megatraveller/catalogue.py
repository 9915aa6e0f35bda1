"""The shape of `data/megatraveller`."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from rules.engine import catalogue
from rules.games.megatraveller.gear import Armour, BandName, Weapon
from rules.stored import Model
from rules.text.units import DAY

Level = Literal["simple", "routine", "difficult", "formidable", "impossible"]
LEVELS: tuple[Level, ...] = get_args(Level)

Few = Annotated[int, Field(ge=0, le=20)]
Some = Annotated[int, Field(ge=1, le=20)]
Seconds = Annotated[int, Field(ge=1, le=DAY)]


class TaskFigures(Model):
    dice: str
    time_dice: str
    goals: dict[Level, int]
    score_divisor: int
    dm_limit: int
    exceptional: int
    fumble: int
    cautious_time: int
    interrupt: Level


class ShootingFigures(Model):
    shifts: dict[str, int]
    steady_rifle: Level
    called_shot: Level
    auto_rounds: dict[int, int]
    evasion: int
    poor_training: int


class Band(Model):
    name: BandName
    metres: float
    levels: dict[str, Level]
    past_short: int = 0
    speed_divisor: int = 1


class MeleeFigures(Model):
    level: Level
    spare_the_hand: Level
    mishap_dice: str
    last_glass_tech_level: int


class DamageFigures(Model):
    margins: list[int]
    high: list[float]
    low: list[float]
    zero: list[int]
    high_times_av: int
    sealed_divisor: int
    execution_times: int
    execution_least: int


class TrainingFigures(Model):
    crossbow_education: int
    crossbow_tech_level: int
    gun_tech_level: int
    lesson: Level
    lesson_seconds: int


class Figures(Model):
    average_score: int
    average_tech_level: int
    round_seconds: int
    short_actions: int
    short_action_seconds: int
    builds: list[tuple[int, int, int]]
    tasks: TaskFigures
    shooting: ShootingFigures
    bands: list[Band]
    melee: MeleeFigures
    damage: DamageFigures
    training: TrainingFigures

    def band(self, name: BandName) -> Band:
        return next(band for band in self.bands if band.name == name)


class Skills(Model):
    ruled: list[str]
    others: list[str]
    aliases: dict[str, str]


class TaskRulings(Model):
    check: Level
    least_increments: Some
    determination: Level
    discouraged_seconds: Seconds


class ShootingRulings(Model):
    aim_dm: Some
    most_aims: Some
    cautious_actions: int = Field(ge=1, le=2)
    least_evading_speed: Few
    called_shot_divisor: Some
    akimbo_first_up_to: int = Field(ge=0, le=6)
    reload_increment: Some
    crossbow_increment: Some


class BrawlingRulings(Model):
    stunning_margin: Few
    breaks_from: Few
    repair: Level
    repair_seconds: Seconds
    points_per_hit: Some
    glancing_bruises: Few


class HealingRulings(Model):
    fade_seconds: Seconds
    hits_a_day: Few
    care_skill: Few
    care_times: Some
    first_aid: Level
    first_aid_increment: Some
    first_aid_hits: Few
    exceptional_hits: Few


class Tables(Model):
    tasks: TaskRulings
    shooting: ShootingRulings
    brawling: BrawlingRulings
    healing: HealingRulings


class Catalogue(catalogue.Catalogue):
    weapons: dict[str, Weapon]
    armour: dict[str, Armour]
    figures: Figures
    skills: Skills
    tables: Tables
