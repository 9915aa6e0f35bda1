"""A combatant's sheet as it is stored. Times are spans in seconds, so a sheet means the same under any clock."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from rules.engine import Combatant, Model, NoVehicle, orders, play, scene
from rules.sheets import Carrier, by_name, carried
from rules.text import limits
from .catalogue import Armour, Attributes, BodyPart, BonusFigure, Catalogue, Limb, Proficiency, Weapon

StandingOrder = Literal["ask", "parry", "dodge", "take it"]
STANDING_ORDERS: tuple[StandingOrder, ...] = get_args(StandingOrder)
UNARMED = ("Punch", "Kick")
FIRST_AID = "First Aid"
PARAMEDIC = "Paramedic"
DOCTOR = "Doctor"
# Each name for a medical skill, with the one spelling that is stored and that the rules look for.
MEDICAL = {FIRST_AID: FIRST_AID, PARAMEDIC: PARAMEDIC, DOCTOR: DOCTOR, "Medical Doctor": DOCTOR}

USUAL_SPD = 10
MOST_LOST = 99_999
Count = Annotated[int, Field(ge=0)]
Attribute = Annotated[int | None, Field(ge=1, le=999)]
SkillName = Annotated[str, Field(min_length=1, max_length=limits.NAME)]


Carried = carried.Carried[Weapon]


class Loss(Model):
    """The points that one part of the body has lost."""

    hp: int = Field(default=0, ge=0, le=MOST_LOST)
    sdc: int = Field(default=0, ge=0, le=MOST_LOST)


class Bleeding(Model):
    """Blood loss that is under way, and that costs HP as time passes."""

    seconds: Count = 0  # Time since the bleeding began, or last cost a point.
    fast: bool = False  # Whether a head wound makes it fast, whatever the HP lost.


class HeadInjury(Model):
    """A result on the head table, and how long it has run."""

    roll: int = Field(ge=1, le=100)
    seconds: Count = 0  # How long its penalties have run.
    patched: bool = False


class Unconscious(Model):
    """The state of one who is knocked out, but not in a coma."""

    wakes_in: int | None = Field(default=None, ge=1)  # Seconds. With None, only the referee ends it.


class Coma(Model):
    """The state of one who is in a coma, and who dies unless tended in time."""

    seconds: Count = 0  # Time since the coma began, or was last tended.
    tended: bool = False


class Sheet(Attributes, Carrier):
    """A character in Palladium: attributes, bonuses, skills, gear, and the wounds of each part of the body."""

    # No rule reads these five, but a sheet that is typed or imported keeps them.
    iq: Attribute = None
    ma: Attribute = None
    ps: Attribute = None
    pp: Attribute = None
    pb: Attribute = None
    spd: int = Field(default=USUAL_SPD, ge=1, le=999)
    initiative: BonusFigure = 0
    strike: BonusFigure = 0
    damage: BonusFigure = 0
    parry: BonusFigure = 0
    dodge: BonusFigure = 0
    # Bounded so that a whole sheet fits one stat line.
    wps: dict[Proficiency, BonusFigure] = Field(default_factory=dict)
    skills: dict[SkillName, Annotated[int, Field(ge=0, le=999)]] = Field(default_factory=dict, max_length=50)
    weapons: list[Carried] = Field(default_factory=list, max_length=20)
    armour: list[Armour] = Field(default_factory=list, max_length=10)
    standing_order: StandingOrder | None = None

    attacks_borrowed: Count = 0  # Attacks of the next melee round that are already spent.

    lost: dict[BodyPart, Loss] = Field(default_factory=dict)
    disabled: list[Limb] = Field(default_factory=list)  # Useless until first aid, whatever their HP.
    limping: bool = False
    bleeding: Bleeding | None = None
    head_injury: HeadInjury | None = None
    unconscious: Unconscious | None = None
    coma: Coma | None = None
    dead: bool = False

    rested: Count = 0  # Seconds towards the next day of healing.
    hospital_days: Count = 0

    @property
    def attacks_left(self) -> int:
        """The number of attacks not yet spent in this melee round."""
        return max(0, self.attacks - self.spent)

    @property
    def is_conscious(self) -> bool:
        """Whether the character is awake: not dead, not in a coma and not knocked out."""
        return not (self.dead or self.coma or self.unconscious)

    def arsenal(self, catalogue: Catalogue) -> dict[str, Carried]:
        """Return every weapon that the character can attack with, by name: those carried, and then Punch and Kick."""
        held = by_name(self.weapons)
        return held | {name: Carried(weapon=catalogue.weapons[name]) for name in UNARMED if name not in held}

    def weapon(self, name: str, catalogue: Catalogue) -> Carried:
        """Return the carried weapon, Punch or Kick of this name. Raise KeyError if there is none."""
        return by_name(self.weapons).get(name) or self.arsenal(catalogue)[name]


Fighter = Combatant[Sheet]
Scene = scene.Scene[Sheet, NoVehicle, Catalogue]
Play = play.Play[Sheet, NoVehicle, Catalogue]
Order = orders.Order[Sheet, NoVehicle]
Plan = orders.Plan[Sheet, NoVehicle, Catalogue]
Target = orders.Target[Sheet, NoVehicle]
