"""How much a combatant may do before their time is up. With no turn order nothing is counted."""

from typing import TYPE_CHECKING, Generic

from rules.engine.catalogue import C
from rules.engine.state import Combatant, S, V
from rules.text.names import counted

if TYPE_CHECKING:
    from rules.engine.play import Play
    from rules.engine.scene import Scene


class Allowance(Generic[S, V, C]):
    """One action a round, unless a ruleset counts otherwise. A plan's cost is in the ruleset's smallest `unit`."""

    unit = "action"

    def each_round(self, who: Combatant[S]) -> int:
        return 1

    def whole_action(self, scene: "Scene[S, V, C]") -> int:
        """What it costs to do something in place of an attack."""
        return 1

    def left(self, scene: "Scene[S, V, C]", who: Combatant[S]) -> int:
        return max(0, self.each_round(who) - (who.sheet.spent if scene.fight else 0))

    def refresh(self, play: "Play[S, V, C]", who: Combatant[S]) -> None:
        """Give a combatant their actions for a new round."""
        who.sheet.spent = 0

    def busy_with(self, who: Combatant[S]) -> str | None:
        """The task that takes up their actions over several turns, such as `reloading the Rifle`. Anybody sees it."""
        return None

    def price(self, scene: "Scene[S, V, C]", cost: int) -> str:
        """A cost in the game's words."""
        return counted(cost, self.unit)

    def overspent(self, scene: "Scene[S, V, C]", who: Combatant[S], cost: int) -> str | None:
        """The breach, if they cannot afford this."""
        if not (cost and scene.fight) or cost <= (left := self.left(scene, who)):
            return None
        remainder = f"only {counted(left, self.unit)}" if left else f"no {self.unit}"
        return f"That takes {self.price(scene, cost)}, and {who.name} has {remainder} left."
