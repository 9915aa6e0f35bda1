"""A combatant's sheet in the generic games, as it is stored. Every figure is optional."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine import Combatant, Model, NoVehicle, modest_dice, orders, play, scene
from rules.engine.bounds import signed_dice
from rules.sheets import Carrier
from rules.sheets.model import FREE_PARTS, MOST, Counter
from .attack_model import Attack, Name, SignedFigure
from .catalogue import Catalogue

MOST_ACTIONS = 60
MOST_ROUTINES = 4  # A routine is one way to multiattack: a list of the attacks made.
MOST_STRIKES = 12  # Attacks in one routine.

NameList = Annotated[list[Name], Field(max_length=30)]
Routine = Annotated[list[Name], Field(min_length=1, max_length=MOST_STRIKES)]


class Dying(Model):
    """The death saves of a combatant at 0 HP, and whether they have ended in being stable or dead."""

    successes: int = Field(default=0, ge=0, le=99)
    failures: int = Field(default=0, ge=0, le=99)
    fate: Literal["stable", "dead"] | None = None
    owes_a_save: bool = False  # Their turn has begun, and they have not rolled yet.


class Sheet(Carrier):
    """A combatant's figures and wounds in the generic games.

    What is None was not given. Unlike an empty list, it takes no room in a stored encounter.
    """

    hp: Counter | None = None
    temp: int = Field(default=0, ge=0, le=MOST)
    damage: int = Field(default=0, ge=0, le=MOST)  # The damage taken so far, on a sheet that has no HP.
    ac: SignedFigure | None = None  # Always ascending, however it was typed.
    armour: int | None = Field(default=None, ge=0, le=999)  # Taken off each blow.
    init: SignedFigure | None = None
    init_dice: Annotated[str, signed_dice()] | None = None
    init_manner: Literal["advantage", "disadvantage", "fixed"] | None = None
    speed: float | None = Field(default=None, ge=0, le=10_000)  # The walking speed, in metres.
    speed_unit: Literal["ft"] | None = None  # Set if the speed was typed in feet, and so is shown in feet.
    actions: int | None = Field(default=None, ge=1, le=20)  # Actions in a round, if more than the usual one.
    level: int | None = Field(default=None, ge=0, le=99)
    hit_dice: Annotated[str, modest_dice(times=1)] | None = None
    proficiency: SignedFigure | None = None
    attack_bonus: SignedFigure | None = None
    morale: int | None = Field(default=None, ge=0, le=99)
    casting: Name | None = None
    spell_dc: SignedFigure | None = None
    spell_attack: SignedFigure | None = None
    scores: dict[Name, Annotated[int, Field(ge=0, le=999)]] = Field(default_factory=dict, max_length=FREE_PARTS)
    skills: dict[str, SignedFigure] = Field(default_factory=dict, max_length=FREE_PARTS)
    saves: Annotated[dict[Name, SignedFigure], Field(max_length=20)] | None = None  # The bonus to each save.
    # The number that each save must reach.
    save_goals: Annotated[dict[Name, SignedFigure], Field(max_length=20)] | None = None
    resist: NameList | None = None
    immune: NameList | None = None
    vulnerable: NameList | None = None
    traits: NameList | None = None  # A trait that names a condition acts as that condition, permanently.
    attacks: list[Attack] = Field(default_factory=list, max_length=MOST_ACTIONS)
    routines: Annotated[list[Routine], Field(max_length=MOST_ROUTINES)] | None = None  # The ways to multiattack.
    standing_order: Literal["ask", "dodge", "take it"] | None = None

    # What changes in play.
    down: bool = False  # Whether the table has declared them down. At 0 HP they are down anyway.
    dying: Dying | None = None
    # The uses spent of each action that has a limit.
    used: Annotated[dict[Name, SignedFigure], Field(max_length=MOST_ACTIONS)] | None = None
    hit_dice_spent: int | None = Field(default=None, ge=0, le=100)
    # Which of these once-a-turn things they have used since their last turn began.
    taken: list[Literal["bonus action", "reaction", "run", "added damage"]] | None = None

    def arms(self, catalogue: Catalogue) -> dict[str, Attack]:
        """Return every action of the sheet by name, with those of the potions that it carries.

        If none of the sheet's own actions does harm, the game's unarmed attack is added.
        """
        arms = {attack.name: attack for attack in self.attacks}
        for item in self.items:
            if draught := catalogue.draughts.get(item.name.casefold()):
                arms.setdefault(draught.name, draught)
        if not any(attack.harms for attack in self.attacks):
            arms.setdefault(catalogue.figures.unarmed.name, catalogue.figures.unarmed)
        return arms


Fighter = Combatant[Sheet]
Scene = scene.Scene[Sheet, NoVehicle, Catalogue]
Play = play.Play[Sheet, NoVehicle, Catalogue]
Order = orders.Order[Sheet, NoVehicle]
Plan = orders.Plan[Sheet, NoVehicle, Catalogue]
Target = orders.Target[Sheet, NoVehicle]
