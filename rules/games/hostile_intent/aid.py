"""Aiding another: the helper's Effect gives a DM, which waits on the ally until their next check."""

from rules.engine import Modifier, effects, named
from rules.engine.discretion import is_unaware
from rules.text import Refusal
from .sheet import Fighter, Order, Play

AIDED = "aided"


def check_ally(order: Order) -> None:
    """Refuse an order to aid its own actor, and a player's order to aid somebody on another side.

    Only a referee may do the latter, since a poor roll hinders whoever is aided.
    """
    ally = order.ally
    if ally is order.actor:
        raise Refusal(f"{ally.name} cannot aid {ally.name}. Name the ally in the option aid.")
    if ally and ally.side != order.actor.side and not order.by.referee:
        raise Refusal(f"{ally.name} is not on {order.actor.name}'s side. A referee can roll such aid.")


def give(play: Play, order: Order, dm: int) -> None:
    """Put the effect `aided`, worth `dm`, on the order's ally in place of any earlier aid, and report it.

    With no ally named, only report what the aid is worth.
    """
    ally = order.ally
    if ally is None:
        play.about(order.actor).note(f"The task that this aids takes dm {dm:+}. The option aid hands it over for you.")
        return
    earlier = ", in place of the earlier aid" if effects.find(ally, AIDED) else ""
    effects.put(ally, AIDED, dm)
    play.about(order.actor, ally).note(f"{ally.name}'s next check takes {dm:+}{earlier}.")


def use(who: Fighter, rival: Fighter | None = None) -> list[Modifier]:
    """Remove the aid that waits for a combatant, and return it as modifiers. Call it only while resolving.

    In a contest with a hidden `rival`, one in the open gets the modifier and keeps the aid too.
    """
    aid = effects.find(who, AIDED)
    if not is_unaware(who, rival):
        effects.lift(who, AIDED)
    return named(Modifier(AIDED, aid.value or 0) if aid else None)
