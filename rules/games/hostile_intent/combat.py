"""What the shared commands need to know of the fighting."""

from collections.abc import Mapping

from rules.engine import ruleset
from rules.engine.checks import Prospect
from rules.engine.words import Situation
from rules.games.hostile_intent import arms, attacks, blows, checks, profile, zero_g
from rules.games.hostile_intent.catalogue import Catalogue
from rules.games.hostile_intent.gear import BANDS
from rules.games.hostile_intent.sheet import Fighter, Mounted, Order, Play, Scene, Sheet, Target, VehicleSheet
from rules.text.refusal import Refusal

_NO_ACTION = ("check", "delay", "fall")  # These use none of the round, so they cost no aim.


class Combat(ruleset.Combat[Sheet, VehicleSheet, Catalogue]):
    def weapons(self, scene: Scene, who: Fighter) -> dict[str, str]:
        return {
            name: "destroyed"
            if isinstance(each, Mounted) and each.destroyed
            else profile.describe(each, scene.catalogue)
            for name, each in arms.at_hand(scene, who).items()
        }

    def skills(self, scene: Scene, who: Fighter) -> list[str]:
        return checks.suggestions(scene, who)

    def size_up(self, play: Play, order: Order) -> Prospect:
        return attacks.size_up(play, order)

    def check_damage(self, scene: Scene, target: Target, situation: Situation) -> None:
        blows.check_row(scene, situation)

    def damage(self, play: Play, target: Target, amount: int, situation: Situation) -> None:
        blows.referee_damage(play, target, amount, situation)

    def bands(self, scene: Scene, who: Fighter | None, weapon: str | None) -> Mapping[str, float]:
        figures = scene.catalogue.figures.shooting
        metres = figures.edges | figures.typical
        return {band: metres[band] for band in BANDS}

    def before_action(self, play: Play, order: Order) -> None:
        if order.action.name in _NO_ACTION:
            return
        if order.action.name != "right self" and zero_g.is_disoriented(order.actor):
            raise Refusal(f"{order.actor.name} is disoriented, and must first succeed at /act right self.")
        if order.action.name not in ("aim", "attack"):
            order.actor.sheet.tempo.aim = None
