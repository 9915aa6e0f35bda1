"""Everything that a combatant can be told to do, and what the shared commands ask of the game."""

from collections.abc import Callable
from dataclasses import replace

from rules.engine import Action, Allowance, NoVehicle, Situation, kinds, ruleset
from rules.engine.places.movement import Movement, Pace
from rules.sheets import looks_like_a_weapon
from . import attacks, checks, initiative, wounds
from .sheet import Catalogue, Fighter, Play, Scene, Sheet, Target
from .statline import ATTACK

ACTIONS: tuple[Action[Sheet, NoVehicle, Catalogue], ...] = (
    Action("attack", "Roll to hit, and then damage", attacks.attack, "attack", "one", takes_weapon=True, reveals=True),
    kinds.check("Roll any skill", checks.check, while_helpless=True),
    Action("delay", "Act later in this round", initiative.delay, "delay", any_time=True),
)


class Combat(ruleset.Combat[Sheet, NoVehicle, Catalogue]):
    def weapons(self, scene: Scene, who: Fighter) -> dict[str, str]:
        return {name: ", ".join(ATTACK.write(each, None)) for name, each in who.sheet.arms(scene.catalogue).items()}

    def skills(self, scene: Scene, who: Fighter) -> list[str]:
        return checks.skills(who)

    def idle_skills(self, scene: Scene, who: Fighter) -> list[str]:
        skills, arms = [*who.sheet.skills, *who.sheet.chances], who.sheet.arms(scene.catalogue)
        return [name for name in skills if name in arms or looks_like_a_weapon(name, scene.catalogue)]

    def damage(self, play: Play, target: Target, amount: int, situation: Situation) -> None:
        assert target.combatant is not None, "there are no vehicles"
        wounds.hurt(play, target.combatant, amount)

    def pool_setter(self, scene: Scene, who: Fighter, label: str) -> Callable[[Play, str, int], None]:
        return wounds.pool_setter(who, label)


class Actions(Allowance[Sheet, NoVehicle, Catalogue]):
    def each_round(self, who: Fighter) -> int:
        return who.sheet.actions or 1


class Speeds(Movement[Sheet, NoVehicle, Catalogue]):
    def pace(self, scene: Scene, who: Fighter) -> Pace:
        usual = super().pace(scene, who)
        times = (who.sheet.speed or usual.walk) / usual.walk
        return replace(usual, walk=usual.walk * times, run=usual.run * times)
