"""What the shared commands need to know of the fighting."""

from rules.engine import ruleset
from rules.engine.checks import Prospect
from rules.engine.state import NoVehicle
from rules.engine.words import Situation
from rules.games.expanse import checks, gear_line, initiative, physical, wounds
from rules.games.expanse.catalogue import Catalogue
from rules.games.expanse.conditions import AIMING, lose
from rules.games.expanse.sheet import Fighter, Order, Play, Scene, Sheet, Target


class Combat(ruleset.Combat[Sheet, NoVehicle, Catalogue]):
    def weapons(self, scene: Scene, who: Fighter) -> dict[str, str]:
        return {name: gear_line.describe(weapon) for name, weapon in who.sheet.arms().items()}

    def skills(self, scene: Scene, who: Fighter) -> list[str]:
        return list(checks.skills(scene, who))

    def size_up(self, play: Play, order: Order) -> Prospect:
        return physical.contest_with(play, order, physical.weapon_in_hand(play, order)).prospect()

    def damage(self, play: Play, target: Target, amount: int, situation: Situation) -> None:
        assert target.combatant is not None
        harm = wounds.shake if "resolve" in situation else wounds.hurt
        harm(play, target.combatant, amount)

    def before_action(self, play: Play, order: Order) -> None:
        if order.action.any_time:
            return
        initiative.spend_action(play, order)
        if not order.action.takes_weapon and order.action.name != "aim":
            lose(play, order.actor, AIMING)
