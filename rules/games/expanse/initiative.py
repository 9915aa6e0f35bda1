"""The order of a fight, and the one action of a round."""

from rules.engine import Allowance, Modifier, NoVehicle, TurnOrder, total_of, turns
from .catalogue import Catalogue, Stat
from .sheet import INITIATIVE, Fighter, Order, Plan, Play, Scene, Sheet


class Initiative(TurnOrder[Sheet, NoVehicle, Catalogue]):
    """The turn order: a d10, plus the better of Control and Smarts, plus the speciality Initiative."""

    dice = "1d10"

    def bonus(self, scene: Scene, who: Fighter) -> list[Modifier]:
        """List the modifiers to initiative: the better of Control and Smarts, and any speciality Initiative."""
        stat = max(Stat.CONTROL, Stat.SMARTS, key=who.sheet.stats.__getitem__)
        return [who.sheet.stat(stat), *who.sheet.best(INITIATIVE)]

    def ties(self, scene: Scene, members: list[Fighter]) -> tuple[int, ...]:
        """Break a tie by the highest initiative bonus among the members."""
        return (max(total_of(self.bonus(scene, who)) for who in members),)

    def takes_turn(self, scene: Scene, who: Fighter, phase: str) -> bool:
        """Whether a combatant gets a turn: they can act, and are not surprised."""
        return scene.is_able(who) and not scene.is_surprised(who)

    def fight_ended(self, play: Play) -> None:
        """Clear the aim of every combatant who is not hidden."""
        for who in play.in_the_open:
            who.sheet.aim = None


class OneAction(Allowance[Sheet, NoVehicle, Catalogue]):
    """The allowance of one action a round. Acting outside one's turn uses it up too."""

    def left(self, scene: Scene, who: Fighter) -> int:
        """Return 1, or 0 if the combatant has acted or is surprised."""
        return 0 if who.sheet.spent or scene.is_surprised(who) else 1


def delay(scene: Scene, order: Order) -> Plan:
    """Plan putting the actor's turn off to a lower Initiative, which they keep for the rest of the fight.

    With no count typed, they go after everybody else. It costs no action. Refuses a count that is not lower, or an
    actor whose turn it is not.
    """
    actor = order.actor
    count = turns.lower_count(scene, actor, order.to)

    def resolve(play: Play) -> None:
        """Lower the actor's Initiative, report it, and put their turn off to that count."""
        actor.initiative = count
        play.about(actor).headline(f"{actor.name} delays to Initiative {count}", "time")
        play.about(actor).note("It holds for the rest of the fight.")
        turns.delay(play, actor, count)

    return Plan(order, resolve)
