"""The shape of the game's figures, and of the tables of our house rulings."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from rules.engine import Model, modest_dice
from rules.sheets.upp import Characteristic

Physical = Literal["STR", "DEX", "END"]
Location = Literal["leg", "arm", "torso", "head"]
Machinery = Literal["drive", "power plant", "weapon", "comms", "sensors", "computer"]
VehicleSystem = Literal["hull", "structure", "armour", Machinery, "cargo", "passengers", "cockpit"]
BandName = Literal["Personal", "Close", "Short", "Medium", "Long", "Very Long", "Distant"]
Category = Literal["melee", "thrown", "shotgun", "pistol", "assault", "rifle", "launcher", "rocket", "charge"]
Recoil = Literal["none", "normal", "high"]
DiceText = Annotated[str, BeforeValidator(lambda dice: str(dice) if isinstance(dice, int) else dice), modest_dice()]


def _each_once(order: list[Physical]) -> list[Physical]:
    """Return the order unchanged, or raise ValueError unless it names STR, DEX and END once each."""
    if sorted(order) != ["DEX", "END", "STR"]:
        raise ValueError("name STR, DEX and END once each")
    return order


OrderOfLoss = Annotated[list[Physical], AfterValidator(_each_once)]
DmFigure = Annotated[int, Field(ge=-20, le=20)]
Small = Annotated[int, Field(ge=0, le=100)]
Positive = Annotated[int, Field(ge=1, le=1000)]
HitRows = Annotated[
    list[Annotated[list[VehicleSystem], Field(min_length=1, max_length=4)]], Field(min_length=6, max_length=6)
]


class ValueRow(Model):
    """A row of a table, which gives its value to every figure up to its limit."""

    up_to: int | None = None
    value: int


class TaskFigures(Model):
    """The dice, goal and standard modifiers of a task."""

    dice: DiceText
    goal: int
    timing: DiceText
    unskilled: int
    dm_at_zero: int
    powered_armour: dict[str, int]
    aid: list[ValueRow]


class RoundFigures(Model):
    """The bounds of initiative, the cost of actions, and each career's bonus to initiative."""

    lowest_count: int
    highest_count: int
    minor_actions: int
    significant_action: int
    careers: dict[str, int]


class MeleeFigures(Model):
    """The weakest dodge or parry, the penalty for using reach, and which weapons take two hands or can be thrown."""

    least_defence: int
    reach_dm: int
    two_handed_heft: int
    throwable: list[str]


class ShootingFigures(Model):
    """The range bands in metres, and the modifiers of ranged attacks."""

    edges: dict[BandName, float]
    typical: dict[BandName, float]
    base_band: dict[Category, BandName]
    last_band: dict[Category, BandName]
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
    recoil_dm: dict[Recoil, dict[str, int]]  # Braced and unbraced.


class WoundFigures(Model):
    """The figures of sure hits, falls, waking and stun."""

    sure_effect: int
    half_die: int
    metres_a_die: int
    longest_fall: int
    waking_interval: int
    first_stun: int
    further_stun: int


class MedicineFigures(Model):
    """The figures of rest, medical care and surgery."""

    order: OrderOfLoss
    resting: int
    care: int
    self_dm: int
    points_a_maximum: int
    surgery_window: int
    increments: dict[str, int]


class Turns(Model):
    """The degrees that a vehicle turns freely, and with a control roll."""

    free: int
    tight: int


class ExplosionDamage(Model):
    """The damage of an exploding vehicle, near it and farther off."""

    near: DiceText
    near_metres: int
    far: DiceText
    far_metres: int


class VehicleFigures(Model):
    """The figures of driving, collisions and damage to a vehicle's systems."""

    acceleration: list[ValueRow]
    safe_turns: Turns
    fast_turns: Turns
    kph_a_die: int
    belted_share: int
    damage_a_hit: int
    drive_speed: list[int]
    drive_dm: list[int]
    power_plant_speed: list[int]
    power_plant_hull_hits: DiceText
    weapon_dm: int
    explosion: ExplosionDamage


class Figures(Model):
    """The figures of the article and of the base game, which a server cannot replace."""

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
    """The penalty for each band past a weapon's own, and how many bands it reaches, aimed and in snap fire."""

    band_dm: DmFigure
    bands_past: Small
    snap_fire_dm: DmFigure
    snap_fire_bands_past: Small


class StanceTable(Model):
    """Each stance's height in melee. A blow takes the difference between the two."""

    standing: DmFigure
    crouched: DmFigure
    prone: DmFigure


class DefenceTable(Model):
    untrained: DmFigure


class LocationTable(Model):
    """The hit location for each face of the timing die, and the order in which each drains the characteristics."""

    by_timing: list[Location] = Field(min_length=6, max_length=6)
    leg: OrderOfLoss
    arm: OrderOfLoss
    torso: OrderOfLoss
    head: OrderOfLoss

    def order(self, location: Location) -> list[Physical]:
        """Return the order in which a hit on this location takes from STR, DEX and END."""
        return {"leg": self.leg, "arm": self.arm, "torso": self.torso, "head": self.head}[location]


class WoundTable(Model):
    """The lowest that a maximum, a day's rest and END against stun may be, and how often first aid heals."""

    least_maximum: Positive
    least_resting: Small
    least_end: Positive
    hits_an_end: Positive
    first_aid_hours: Small


class ExplosiveTable(Model):
    """The metres by which a miss lands off, and the seconds that each pip of the timing die takes to place a charge."""

    scatter: Small
    charge_increment: Positive


class MishapTable(Model):
    """By how much a control roll must fail for a skid, a spin or a collision, and what those do."""

    skid: Positive
    skid_speed: Small
    spin: Positive
    collision: Positive
    spin_degrees: DiceText


class VehicleHitTable(Model):
    """The systems that a vehicle's hits fall on, by the timing die, outside and inside its hull."""

    external: HitRows
    internal: HitRows
    armour_hits: Positive


class Tables(Model):
    """The figures of our house rulings, which a server may replace."""

    range: RangeTable
    stance: StanceTable
    defence: DefenceTable
    locations: LocationTable
    wounds: WoundTable
    explosives: ExplosiveTable
    mishaps: MishapTable
    vehicle_hits: VehicleHitTable
    skills: dict[str, Characteristic] = Field(max_length=300)
