"""A move is free. Running costs an aim and a dug-in position, and the pinned cannot run."""

from rules.engine.places import movement
from rules.engine.state import NoVehicle
from .catalogue import Catalogue
from .conditions import AIMING, DUG_IN, PINNED, lose
from .sheet import Fighter, Play, Scene, Sheet


class Movement(movement.Movement[Sheet, NoVehicle, Catalogue]):
    def breaches(self, scene: Scene, who: Fighter, *, running: bool) -> list[str]:
        return [f"{who.name} is pinned and cannot run."] if running and PINNED in scene.lasting(who) else []

    def moved(self, play: Play, who: Fighter, *, running: bool) -> None:
        if running:
            lose(play, who, AIMING)
            lose(play, who, DUG_IN)
