"""A Short Action moves 7.5 m, or twice that at a run. In roundtime a move is free, at a quarter of the rate."""

from rules.engine.places import movement
from rules.engine.state import NoVehicle
from . import roundtime
from .catalogue import Catalogue
from .sheet import Fighter, Scene, Sheet


class Movement(movement.Movement[Sheet, NoVehicle, Catalogue]):
    def pace(self, scene: Scene, who: Fighter) -> movement.Pace:
        pace = super().pace(scene, who)
        if not roundtime.why_busy(scene, who):
            return pace
        share = pace.strides / 4
        return movement.Pace(pace.walk * share, pace.run * share, manner="at a quarter rate")
