"""A combatant as it is stored, and the shape of `data/generic`. Every figure is optional."""

from typing import Annotated

from pydantic import Field

from rules.engine import Combatant, Model, NoVehicle, catalogue, modest_dice, orders, play, scene
from rules.sheets import Carrier
from rules.sheets.model import MOST, Counter

Level = Annotated[int, Field(ge=-999, le=999)]


class Attack(catalogue.Gear):
    to_hit: Level = 0
    chance: int | None = Field(default=None, ge=0, le=999)  # A percentage, to be rolled under.
    damage: Annotated[str, modest_dice()] = "0"
    range: float | None = Field(default=None, gt=0, le=100_000)  # None for melee.


class Sheet(Carrier):
    hp: Counter | None = None
    temp: int = Field(default=0, ge=0, le=MOST)
    damage: int = Field(default=0, ge=0, le=MOST)  # The tally of one who has no HP.
    ac: Level | None = None
    init: Level = 0
    speed: float | None = Field(default=None, gt=0, le=10_000)
    actions: int | None = Field(default=None, ge=1, le=20)  # In a round, if more than the usual one.
    skills: dict[str, Level] = Field(default_factory=dict, max_length=40)
    attacks: list[Attack] = Field(default_factory=list, max_length=20)
    down: bool = False  # By the table's word. At 0 HP they are down anyway.

    def arms(self, catalogue: "Catalogue") -> dict[str, Attack]:
        return {attack.name: attack for attack in self.attacks or [catalogue.figures.unarmed]}


class System(Model):
    """One way of rolling checks and attacks."""

    defence: int  # Of one who has no AC.
    point: float  # What one point of a word's modifier is worth with these dice.


class Figures(Model):
    unarmed: Attack
    systems: dict[str, System]  # By dice.


class Catalogue(catalogue.Catalogue):
    weapons: dict[str, Attack] = Field(default_factory=dict)  # Only a server's own.
    figures: Figures


Fighter = Combatant[Sheet]
Scene = scene.Scene[Sheet, NoVehicle, Catalogue]
Play = play.Play[Sheet, NoVehicle, Catalogue]
Order = orders.Order[Sheet, NoVehicle]
Plan = orders.Plan[Sheet, NoVehicle, Catalogue]
Target = orders.Target[Sheet, NoVehicle]
