"""Each race has its own walk and run, for the step of the round in which its side moves."""

from rules.engine.places import movement
from .catalogue import Catalogue
from .initiative import move_breaches
from .sheet import Fighter, Play, Scene, Sheet, VehicleSheet


class Movement(movement.Movement[Sheet, VehicleSheet, Catalogue]):
    def pace(self, scene: Scene, who: Fighter) -> movement.Pace:
        race = who.sheet.pace(scene.catalogue)
        return movement.Pace(race.walk, race.run)

    def breaches(self, scene: Scene, who: Fighter, *, running: bool) -> list[str]:
        return move_breaches(scene, who)

    def moved(self, play: Play, who: Fighter, *, running: bool) -> None:
        who.sheet.aiming &= not running
