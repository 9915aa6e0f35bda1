"""Spd gives the metres of a melee, which its attacks share."""

from rules.engine.places import movement
from rules.engine.state import NoVehicle
from . import initiative
from .body import PRONE, Body
from .catalogue import Catalogue
from .sheet import Fighter, Play, Scene, Sheet


class Movement(movement.Movement[Sheet, NoVehicle, Catalogue]):
    def pace(self, scene: Scene, who: Fighter) -> movement.Pace:
        figures, body, attacks = scene.catalogue.map, Body.of(scene, who), max(1, who.sheet.attacks)
        crawls = PRONE in scene.lasting(who) or body.has_useless_leg
        share = who.sheet.spd / attacks * (figures.slowed[PRONE] if crawls else 1) / (2 if body.at_half_speed else 1)
        return movement.Pace(
            figures.walk * share,
            (figures.run or figures.walk) * share,
            figures.cost,
            attacks,
            "crawls" if crawls else "moves",
            "at half speed" if body.at_half_speed else "",
        )

    def moved(self, play: Play, who: Fighter, *, running: bool) -> None:
        initiative.tell_attacks_left(play, who)
