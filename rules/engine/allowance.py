"""How much a combatant may do before their time is up. With no turn order nothing is counted."""

from typing import TYPE_CHECKING, Generic

from rules.engine.catalogue import C
from rules.engine.state import Combatant, S, V
from rules.text.names import counted

if TYPE_CHECKING:
    from rules.engine.play import Play
    from rules.engine.scene import Scene


class Allowance(Generic[S, V, C]):
    """A ruleset's count of what a combatant may do in a round: by default, one action.

    A plan's cost is in the ruleset's smallest `unit`.
    """

    unit = "action"
    whole_action: int = 1  # The cost of doing something in place of an attack.

    def left(self, scene: "Scene[S, V, C]", who: Combatant[S]) -> int:
        """Return how many actions, in the game's `unit`, a combatant has left this round.

        Outside a fight they have them all. By default a round has one.
        """
        return max(0, 1 - who.sheet.spent) if scene.fight else 1

    def refresh(self, play: "Play[S, V, C]", who: Combatant[S]) -> None:
        """Start a combatant's new round, before any initiative is rolled for it: by default, clear what they spent."""
        who.sheet.spent = 0

    def busy_with(self, who: Combatant[S]) -> str | None:
        """Name a task that takes up a combatant's actions over several turns, such as `reloading the Rifle`.

        It is None if they have none, as by default. Anybody may read it.
        """
        return None

    def price(self, scene: "Scene[S, V, C]", cost: int) -> str:
        """Write a cost in the game's words: `2 actions`."""
        return counted(cost, self.unit)

    def overspent(self, scene: "Scene[S, V, C]", who: Combatant[S], cost: int) -> str | None:
        """Return a sentence that says a combatant has too few actions left for this cost, or None if they have enough.

        Outside a fight, or for a cost of 0, it is always None.
        """
        if not (cost and scene.fight):
            return None
        left = self.left(scene, who)
        if cost <= left:
            return None
        remainder = f"only {counted(left, self.unit)}" if left else f"no {self.unit}"
        return f"That takes {self.price(scene, cost)}, and {who.name} has {remainder} left."
