"""What is stored of a character and of a vehicle. Spans of time are counted on the sheet, so it suits any clock."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from rules.engine import Combatant, Model, Vehicle, orders, play, scene
from rules.sheets import Carrier, by_name, carried
from .catalogue import Armour, ArmourSlot, Catalogue, Performance, Race, VehicleModel, Weapon

ScoreName = Literal["STR", "STA", "DEX", "RS", "INT", "LOG", "PER", "LDR"]
KnownSkill = Literal["beam", "projectile", "gyrojet", "thrown", "melee", "martial arts", "medical"]
StanceName = Literal["dodging", "parrying"]

SCORES: tuple[ScoreName, ...] = get_args(ScoreName)
SKILLS: tuple[KnownSkill, ...] = get_args(KnownSkill)
# The game's skills that only `/check` reads. They are kept among a sheet's free parts.
OTHER_SKILLS = ("Computer", "Demolitions", "Environmental", "Psycho-Social", "Robotics", "Technician")
_IN_FULL = ("Strength", "Stamina", "Dexterity", "Reaction Speed", "Intuition", "Logic", "Personality", "Leadership")
SCORE_NAMES: dict[str, ScoreName] = dict(zip((*SCORES, *_IN_FULL), SCORES * 2, strict=True))
MOST = 999_999  # Damage and bills stop here, so that they can still be typed back.
POWER = "Power"  # What is left in a pack goes by this name.

Count = Annotated[int, Field(ge=0, le=MOST)]
Seconds = Annotated[int, Field(ge=0)]


Carried = carried.Carried[Weapon]


class Worn(Model):
    """A suit, screen, mask or pack on a sheet, with what is left in it."""

    armour: Armour
    left: Count = 0  # A suit's points, or a pack's SEU.

    @property
    def name(self) -> str:
        return self.armour.name

    @property
    def supply(self) -> str:
        """What is left in it, with its name: `Skeinsuit 40/50`, `Power 48/50`."""
        return f"{POWER if self.armour.worn == 'pack' else self.name} {self.left}/{self.armour.points}"

    def use(self, points: int) -> None:
        """Take points out of it, stopping at empty."""
        self.left = max(0, self.left - points)


def supply_of(source: Carried | Worn, name: str) -> str:
    """What is left in a weapon or a pack, with its name: `Laser Pistol 17/20`, `Power 48/50`."""
    return source.supply if isinstance(source, Worn) else f"{name} {source.supply}"


class Round(Model):
    """What somebody has done in this round of a turn order."""

    ready: bool = False  # They could act when initiative was rolled.
    shots: dict[str, int] = Field(default_factory=dict)  # The attacks made with each weapon.
    avoided: bool = False  # They have had their one roll to avoid a grenade.
    drove: bool = False
    reloaded: bool = False  # They have reloaded, so they may not run.
    aimed: bool = False  # They have taken a carefully aimed shot, so they may not move.


class Sheet(Carrier):
    """A character or a creature in Star Frontiers: scores, skills, gear, wounds and states."""

    scores: dict[ScoreName, Annotated[int, Field(ge=0, le=1000)]] = Field(min_length=len(SCORES))
    race: Literal["Human", "Dralasite", "Vrusk", "Yazirian"] | None = None
    skills: dict[KnownSkill, Annotated[int, Field(ge=1, le=6)]] = Field(default_factory=dict)
    attack: int | None = Field(default=None, ge=0, le=1000)  # A creature's, in place of score and skill.
    im: int | None = Field(default=None, ge=0, le=100)  # A creature's, in place of the one from RS.
    weapons: list[Carried] = Field(default_factory=list, max_length=24)
    worn: list[Worn] = Field(default_factory=list, max_length=4)

    damage: Count = 0
    burns: Count = 0
    incapacitated: bool = False
    unconscious: Seconds = 0  # The time until they wake.
    tangled: Seconds = 0  # The time until they come free.
    burning: int = Field(default=0, ge=0, le=20)  # The rounds for which they go on burning.
    down_for: Seconds = 0  # Time since STA fell to 0.
    preserved: Seconds | None = None  # The time for which the body will keep; None if it is not preserved.
    beyond_revival: bool = False
    treated: dict[str, Seconds] = Field(default_factory=dict)  # The wait until each treatment may be tried again.
    rested: Seconds = 0  # Towards the next day's healing.
    in_hospital: bool = False
    bill: Count = 0

    stance: StanceName | None = None
    round: Round = Field(default_factory=Round)

    @model_validator(mode="after")
    def _check_stamina(self) -> Self:
        """Raise ValueError if the STA score is below 1."""
        if self.scores["STA"] < 1:
            raise ValueError("the score STA is at least 1")
        return self

    @property
    def stamina(self) -> int:
        """The STA that is left, which may be below 0."""
        return self.scores["STA"] - self.damage

    @property
    def down(self) -> bool:
        """Whether STA is gone, which is death in the Expanded game and unconsciousness in the Basic."""
        return self.damage >= self.scores["STA"]

    def wearing(self, place: ArmourSlot) -> Worn | None:
        """Return the suit, screen, pack or mask that is worn in this place, or None."""
        return next((each for each in self.worn if each.armour.worn == place), None)

    def arsenal(self, catalogue: Catalogue) -> dict[str, Carried]:
        """Map each weapon that the sheet can attack with, by name: those carried, and then bare hands."""
        hands = catalogue.figures.characters.bare_hands
        arsenal = by_name(self.weapons)
        return arsenal if hands in arsenal else arsenal | {hands: Carried(weapon=catalogue.weapons[hands])}

    def weapon(self, name: str, catalogue: Catalogue) -> Carried:
        """Return the carried weapon or the bare hands of this name. Raise KeyError if there is none."""
        return by_name(self.weapons).get(name) or self.arsenal(catalogue)[name]

    def initiative_modifier(self, catalogue: Catalogue) -> int:
        """Return the IM: a creature's own, or else the one that follows from RS."""
        return self.im if self.im is not None else divide_up(self.scores["RS"], catalogue.figures.characters.rs_per_im)

    def race_figures(self, catalogue: Catalogue) -> Race:
        """Return the walk, the run and the handedness of the sheet's race, or of the usual race if it has none."""
        characters = catalogue.figures.characters
        return characters.races[self.race or characters.usual_race]


class VehicleSheet(Model):
    """A vehicle in Star Frontiers: its model, and the damage that it has taken."""

    model: VehicleModel
    lost: dict[Performance, Count] = Field(default_factory=dict)
    jammed: bool = False
    burning: bool = False
    wrecked: bool = False

    def best(self, figure: Performance) -> int:
        """Return a figure such as the top speed as it was built."""
        best: int = getattr(self.model, figure)
        return best

    def now(self, figure: Performance) -> int:
        """Return a figure such as the top speed as damage has left it."""
        return max(0, self.best(figure) - self.lost.get(figure, 0))


def divide_up(number: int, by: int) -> int:
    """Divide, rounding up."""
    return -(-number // by)


Fighter = Combatant[Sheet]
Craft = Vehicle[VehicleSheet]
Scene = scene.Scene[Sheet, VehicleSheet, Catalogue]
Play = play.Play[Sheet, VehicleSheet, Catalogue]
Order = orders.Order[Sheet, VehicleSheet]
Plan = orders.Plan[Sheet, VehicleSheet, Catalogue]
Target = orders.Target[Sheet, VehicleSheet]
