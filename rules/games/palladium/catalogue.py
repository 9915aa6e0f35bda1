"""The encounter's options, and the shape of `data/palladium`: gear, the article's figures and our own tables."""

from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, Field, model_validator

from rules.engine import Gear, Model, Option, catalogue, modest_dice, read_folder
from rules.sheets import Armament
from rules.text import limits

FIGURES = read_folder("palladium")["figures"]

TO_HIT = Option("to-hit", "The least strike total that hits", FIGURES["to_hit"], "number", bounds=(1, 20))
SMOTHERING = Option("smother", "What lying on a grenade does to the hero", "death", "choice", ("death", "maim"))


Limb = Literal["left arm", "right arm", "left leg", "right leg"]
BodyPart = Literal["body", Limb]  # What has pools of its own. The head shares the body's.
Location = Literal["head", BodyPart]
Proficiency = Literal["Pistol", "SMG", "Shotgun", "Rifle", "Heavy"]
WeaponKind = Literal["blunt", "sharp", "gun", "explosive"]
Consequence = Literal["attack", "all attacks", "prone", "out", "shock", "drops", "useless", "half speed"]

LIMBS: tuple[Limb, ...] = get_args(Limb)
PARTS: tuple[BodyPart, ...] = get_args(BodyPart)
LOCATIONS: tuple[Location, ...] = get_args(Location)
PROFICIENCIES: tuple[Proficiency, ...] = get_args(Proficiency)

MOST_POINTS = 9999
BonusFigure = Annotated[int, Field(ge=-99, le=99)]
Percent = Annotated[int, Field(ge=0, le=100)]
Metres = Annotated[float, Field(ge=0.1, le=limits.FIGURE), AfterValidator(lambda metres: round(metres, 3))]
ModestDice = Annotated[str, modest_dice(count=40, times=1000)]

# The figures that each kind of weapon must have. No other kind may have them.
_NEEDS = {"gun": ("wp", "range", "shots"), "explosive": ("range", "radius")}


class Weapon(Armament):
    """A weapon's figures. A gun has a WP, a range and shots; an explosive has a range and a radius."""

    kind: WeaponKind
    damage: ModestDice
    wp: Proficiency | None = None
    range: Metres | None = None
    shots: int | None = Field(default=None, ge=1, le=9999)
    burst: bool = False
    radius: Metres | None = None

    @property
    def is_melee(self) -> bool:
        """Whether the weapon is blunt or sharp."""
        return self.kind in ("blunt", "sharp")

    @property
    def piles(self) -> bool:
        """Whether several are carried as one counted pile, as explosives are."""
        return self.kind == "explosive"

    @property
    def capacity(self) -> int | None:
        """The shots in a full load: 1 for an explosive, and None if shots are not counted."""
        return 1 if self.piles else self.shots

    @property
    def has_shots(self) -> bool:
        """Whether the weapon holds a counted load of shots, as only a gun does."""
        return self.shots is not None

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        """Raise ValueError if the weapon lacks a figure that its kind needs, or has one that its kind does not take."""
        needed = _NEEDS.get(self.kind, ())
        given = [field for field in ("wp", "range", "shots", "radius") if getattr(self, field) is not None]
        if lacking := [field for field in needed if field not in given]:
            raise ValueError(f"a weapon of the kind {self.kind} needs its {' and '.join(lacking)}")
        if needless := [field for field in given if field not in needed]:
            raise ValueError(f"a weapon of the kind {self.kind} has no {needless[0]}")
        if self.burst and self.kind != "gun":
            raise ValueError("only a gun fires bursts")
        return self


class Armour(Gear):
    """A piece of armour: the points that it stops of each hit, and the locations that it covers."""

    points: int = Field(default=0, ge=0, le=MOST_POINTS)
    covers: list[Location] = Field(default_factory=list, max_length=len(LOCATIONS))
    night_vision: bool = False

    @model_validator(mode="after")
    def _covers_something(self) -> Self:
        """Raise ValueError for armour that has points but covers no location."""
        if self.points and not self.covers:
            raise ValueError("armour needs the locations that it covers")
        return self


class PercentRow(Model):
    """A row of a table that is looked up by a percentage. It holds up to and including `up_to`."""

    up_to: Percent


def _complete(rows: list[PercentRow]) -> list[PercentRow]:
    """Return a table's rows, or raise ValueError unless their limits rise and end at 100."""
    tops = [row.up_to for row in rows]
    if not tops or tops != sorted(set(tops)) or tops[-1] != 100:
        raise ValueError("up_to must rise from row to row, and end at 100")
    return rows


class Penalty(Model):
    """What a wound takes off rolls."""

    combat: BonusFigure = 0  # The modifier to rolls to strike, parry and dodge.
    skills: BonusFigure = 0
    initiative: BonusFigure = 0


class PenaltyRow(PercentRow, Penalty):
    """The penalty for having lost up to a percentage of a body part's HP."""


class BleedingRow(PercentRow):
    """How many melees pass between points lost to bleeding, by the share of HP lost."""

    melees: int


class HeadWound(PercentRow):
    """A row of the head table: what the wound does at once, and its penalty and hours."""

    name: str
    out_minutes: ModestDice | None = None
    out_hours: ModestDice | None = None
    bleeds_fast: bool = False
    coma: bool = False
    penalty: Penalty
    hours: int
    hours_at_half: int = 0


class Healing(Model):
    """The points that a day of rest gives back, at home and in hospital."""

    hp: int
    sdc: int
    hospital_hp: int
    hospital_hp_from_day: int
    hospital_sdc: int


class Figures(Model):
    """The figures of the article, which a server cannot replace."""

    melee_seconds: int
    to_hit: int
    called_shot: int
    no_wp: int
    burst_rounds: int
    bruising_per: int  # A bullet on armour bruises by 1 for each so many points of its damage.
    arm_percent: int  # An arm's pools, as a percentage of the Body's.
    leg_percent: int
    shock_at_percent: int  # Losing this much of the Body's HP calls for a shock roll.
    shock_minutes: ModestDice
    first_aid_down_to_percent: int  # Below this much of the Body's HP, it takes a Paramedic or a Doctor.
    coma_care_in_hospital: int
    penalties: list[PenaltyRow]
    bleeding: list[BleedingRow]
    healing: Healing
    head_wounds: list[HeadWound]
    verdicts: dict[Consequence, str]  # How each result of an injury table is worded.


class Attributes(Model):
    """The figures that every sheet has."""

    hp: int = Field(ge=1, le=MOST_POINTS)
    sdc: int = Field(ge=0, le=MOST_POINTS)
    pe: int = Field(ge=1, le=99)
    me: int = Field(ge=1, le=99)
    attacks: int = Field(ge=1, le=20)


class PointBlank(Model):
    """The range within which a shot is at point blank, and its modifier."""

    metres: Metres
    dm: BonusFigure


class RangeBand(Model):
    """A band of range, whose far edge is `reach` times a weapon's own range."""

    name: str = Field(min_length=1, max_length=20)
    reach: float = Field(gt=0, le=100)
    dm: BonusFigure


class BlastFigures(Model):
    """How near an explosion does double damage, how many radii out it does half, and how far a miss scatters."""

    double_metres: Metres
    half_radii: float = Field(ge=1, le=100)
    scatter: Annotated[str, modest_dice()] = "1d6"  # Metres off, for a miss.


class ComaCare(Model):
    """The chance that each kind of carer has to end a coma, and the rolls that it takes."""

    untrained: Percent
    paramedic: Percent
    doctor: Percent
    clinic: Percent
    rolls: int = Field(ge=1, le=10)
    needed: int = Field(ge=1, le=10)
    every_hours: int = Field(ge=0, le=99)


class InjuryRow(PercentRow):
    """A row of an injury table, with all that it does to the victim."""

    effects: list[Consequence] = Field(max_length=8)


InjuryTable = Annotated[list[InjuryRow], AfterValidator(_complete)]
_OUTWARDS = AfterValidator(lambda bands: sorted(bands, key=lambda band: band.reach))


class Tables(Model):
    """The figures of our house rulings, which a server may replace."""

    average: Attributes
    melee_metres: Metres
    point_blank: PointBlank
    range_bands: Annotated[list[RangeBand], Field(min_length=1, max_length=10), _OUTWARDS]
    locations: list[Location] = Field(min_length=10, max_length=10)  # By the face of a d10.
    burst_bullets: int = Field(ge=1, le=3)
    blast: BlastFigures
    head_injury_at_half: Penalty
    fast_bleeding_melees: int = Field(ge=1, le=99)
    untrained_first_aid: Percent
    coma_care: ComaCare
    knocked_out_minutes: ModestDice
    not_wounded: InjuryTable
    head_not_wounded: InjuryTable
    body_wounded: InjuryTable
    arm_wounded: InjuryTable
    leg_wounded: InjuryTable
    # The number that a d20 must reach, by what the save is against.
    saves: dict[str, Annotated[int, Field(ge=1, le=99)]] = Field(max_length=20)


class Catalogue(catalogue.Catalogue):
    """All of `data/palladium`."""

    weapons: dict[str, Weapon]
    armour: dict[str, Armour]
    figures: Figures
    tables: Tables
