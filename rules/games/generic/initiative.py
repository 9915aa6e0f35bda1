"""The order of a fight, with the dice and the direction that the table chose."""

from dataclasses import replace

from rules.engine import Modifier, NoVehicle, Option, Slot, TurnOrder, named, turns
from rules.text import Refusal
from .sheet import Catalogue, Fighter, Order, Plan, Scene, Sheet

INITIATIVE = Option(
    "initiative", "The dice of initiative; 0 goes by Init alone", "1d20", "dice", ("1d20", "2d6", "1d10", "0")
)
FIRST = Option(
    "first", "Whether the high or the low initiative goes first", "high", "choice", ("high", "low"), between_fights=True
)


class Initiative(TurnOrder[Sheet, NoVehicle, Catalogue]):
    def dice_for(self, scene: Scene) -> str:
        return str(scene.option(INITIATIVE))

    def bonus(self, scene: Scene, who: Fighter) -> list[Modifier]:
        return named(Modifier("Init", who.sheet.init))

    def ties(self, scene: Scene, members: list[Fighter]) -> tuple[int, ...]:
        return (max(who.sheet.init * _direction(scene) for who in members),)

    def slots(self, scene: Scene) -> list[Slot[Sheet]]:
        return [replace(slot, count=slot.count * _direction(scene)) for slot in super().slots(scene)]

    def takes_turn(self, scene: Scene, who: Fighter, phase: str) -> bool:
        """A player's combatant who is down keeps the turn, since many games give the dying something to roll."""
        return (scene.is_able(who) or who.controller is not None) and not scene.is_surprised(who)


def _direction(scene: Scene) -> int:
    """The shared order always counts down."""
    return 1 if scene.option(FIRST) == "high" else -1


def delay(scene: Scene, order: Order) -> Plan:
    who, direction, (_, turn) = order.actor, _direction(scene), turns.own_turn(scene, order.actor)
    if order.to is not None and order.to * direction >= turn.count:
        raise Refusal(f"The count is at {turn.count * direction}. Delay to a number that comes after it.")
    count = turns.lower_count(scene, who, None) * direction if order.to is None else order.to
    return turns.plan_delay(order, count, f"{count} for this round")
