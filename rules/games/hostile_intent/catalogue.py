"""The shape of `data/hostile_intent`: the game's figures, our tables, and the gear."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from rules.engine import catalogue
from rules.stored import Model
from .gear import Armour, Band, Category, Dice, Recoil, VehicleModel, Weapon

Physical = Literal["STR", "DEX", "END"]
Characteristic = Literal["STR", "DEX", "END", "INT", "EDU", "SOC"]
Location = Literal["leg", "arm", "torso", "head"]
System = Literal[
    "hull",
    "structure",
    "armour",
    "drive",
    "power plant",
    "weapon",
    "comms",
    "sensors",
    "computer",
    "cargo",
    "passengers",
    "cockpit",
]


def _each_once(order: list[Physical]) -> list[Physical]:
    if sorted(order) != ["DEX", "END", "STR"]:
        raise ValueError("name STR, DEX and END once each")
    return order


OrderOfLoss = Annotated[list[Physical], AfterValidator(_each_once)]
Dm = Annotated[int, Field(ge=-20, le=20)]
Small = Annotated[int, Field(ge=0, le=100)]
Positive = Annotated[int, Field(ge=1, le=1000)]
HitRows = Annotated[list[Annotated[list[System], Field(min_length=1, max_length=4)]], Field(min_length=6, max_length=6)]


class Step(Model):
    up_to: int | None = None
    value: int


def look_up(steps: Sequence[Step], key: int) -> int:
    return next(step.value for step in steps if step.up_to is None or key <= step.up_to)


class TaskFigures(Model):
    dice: Dice
    goal: int
    timing: Dice
    unskilled: int
    dm_at_zero: int
    powered_armour: dict[str, int]
    aid: list[Step]


class RoundFigures(Model):
    lowest_count: int
    highest_count: int
    minor_actions: int
    significant_action: int
    careers: dict[str, int]


class MeleeFigures(Model):
    least_defence: int
    reach_dm: int
    two_handed_heft: int
    throwable: list[str]


class RecoilDms(Model):
    braced: int
    free: int


class ShootingFigures(Model):
    edges: dict[Band, float]
    typical: dict[Band, float]
    base_band: dict[Category, Band]
    last_band: dict[Category, Band]
    most_aim: int
    moving_step: int
    prone_at_personal: int
    prone_past_close: int
    vehicle_dm: int
    rapid_magazine: int
    rapid_dm: int
    shotgun_dm: int
    least_strength: dict[str, int]
    stray_shot: int
    smoke_radius: int
    recoil_dm: dict[Recoil, RecoilDms]


class WoundFigures(Model):
    sure_effect: int
    half_die: int
    metres_a_die: int
    longest_fall: int
    waking_interval: int
    first_stun: int
    further_stun: int


class MedicineFigures(Model):
    order: OrderOfLoss
    resting: int
    care: int
    self_dm: int
    points_a_maximum: int
    surgery_window: int
    increments: dict[str, int]


class Turns(Model):
    free: int
    tight: int


class Explosion(Model):
    near: Dice
    near_metres: int
    far: Dice
    far_metres: int


class VehicleFigures(Model):
    acceleration: list[Step]
    safe_turns: Turns
    fast_turns: Turns
    kph_a_die: int
    belted_share: int
    damage_a_hit: int
    drive_speed: list[int]
    drive_dm: list[int]
    power_plant_speed: list[int]
    power_plant_hull_hits: Dice
    weapon_dm: int
    explosion: Explosion


class Figures(Model):
    """The article's and the base game's."""

    tasks: TaskFigures
    round: RoundFigures
    melee: MeleeFigures
    shooting: ShootingFigures
    wounds: WoundFigures
    medicine: MedicineFigures
    vehicles: VehicleFigures
    skill_names: dict[str, str]
    speciality_words: dict[str, str]


class RangeTable(Model):
    band_dm: Dm
    bands_past: Small
    snap_fire_dm: Dm
    snap_fire_bands_past: Small


class StanceTable(Model):
    standing: Dm
    crouched: Dm
    prone: Dm


class DefenceTable(Model):
    untrained: Dm


class LocationTable(Model):
    by_timing: list[Location] = Field(min_length=6, max_length=6)
    leg: OrderOfLoss
    arm: OrderOfLoss
    torso: OrderOfLoss
    head: OrderOfLoss

    def order(self, location: Location) -> list[Physical]:
        return {"leg": self.leg, "arm": self.arm, "torso": self.torso, "head": self.head}[location]


class WoundTable(Model):
    least_maximum: Positive
    least_resting: Small
    least_end: Positive
    hits_an_end: Positive
    first_aid_hours: Small


class ExplosiveTable(Model):
    scatter: Small
    charge_increment: Positive


class MishapTable(Model):
    skid: Positive
    skid_speed: Small
    spin: Positive
    collision: Positive
    spin_degrees: Dice


class VehicleHitTable(Model):
    external: HitRows
    internal: HitRows
    armour_hits: Positive


class Tables(Model):
    """Our house rulings."""

    range: RangeTable
    stance: StanceTable
    defence: DefenceTable
    locations: LocationTable
    wounds: WoundTable
    explosives: ExplosiveTable
    mishaps: MishapTable
    vehicle_hits: VehicleHitTable
    skills: dict[str, Characteristic] = Field(max_length=300)


class Catalogue(catalogue.Catalogue):
    figures: Figures
    tables: Tables
    weapons: dict[str, Weapon]
    armour: dict[str, Armour]
    vehicles: dict[str, VehicleModel]
