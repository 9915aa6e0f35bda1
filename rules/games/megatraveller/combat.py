"""What the shared commands need to know of MegaTraveller's fighting."""

from collections.abc import Mapping

from rules.engine import ruleset
from rules.engine.checks import Prospect
from rules.engine.state import NoVehicle
from rules.engine.words import Situation
from rules.games.megatraveller import arms, attacks, checks, roundtime, wounds
from rules.games.megatraveller.catalogue import Catalogue
from rules.games.megatraveller.sheet import Fighter, Order, Play, Scene, Sheet, Target

# These are nothing that the character spends time on, so roundtime and an aim are left as they are.
_TIMELESS = ("check", "delay", "abort", "pause", "firing squad")
_KEEP_THE_AIM = ("aim", "attack", "interrupt")


class Combat(ruleset.Combat[Sheet, NoVehicle, Catalogue]):
    def weapons(self, scene: Scene, who: Fighter) -> dict[str, str]:
        return arms.hints(who)

    def skills(self, scene: Scene, who: Fighter) -> list[str]:
        return checks.checkable(scene, who)

    def bands(self, scene: Scene, who: Fighter | None, weapon: str | None) -> Mapping[str, float]:
        return {band.name: band.metres for band in scene.catalogue.figures.bands}

    def size_up(self, play: Play, order: Order) -> Prospect:
        return attacks.work_out(play, order).prospect()

    def damage(self, play: Play, target: Target, amount: int, situation: Situation) -> None:
        assert target.combatant is not None  # There are no vehicles.
        wounds.take_hits(play, target.combatant, amount, lethal="non-lethal" not in situation)

    def before_action(self, play: Play, order: Order) -> None:
        actor, action = order.actor, order.action.name
        if action in _TIMELESS:
            return
        if not play.fight or play.is_turn_of(actor):
            roundtime.pay(play, actor)
        if action != "move":
            roundtime.require_free(actor)
        if action not in _KEEP_THE_AIM:
            actor.sheet.aim = None
