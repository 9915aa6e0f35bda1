"""Keeping from the players an action that concerns somebody hidden, unless it changes something that they can see."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.engine.orders import AnyOrder
from rules.engine.play import AnyPlay
from rules.engine.state import AnyCombatant


def concerns_the_hidden(order: AnyOrder) -> bool:
    """Whether an order is a contest with somebody hidden on either side, aids the hidden, or targets only them."""
    if order.ally and order.ally.hidden:
        return True
    if order.against:
        return order.actor.hidden or order.against.hidden
    for target in order.targets:
        if not (target.piece and target.piece.hidden):
            return False
    return bool(order.targets)


def is_unaware(who: AnyCombatant, rival: AnyCombatant | None) -> bool:
    """Whether a combatant in the open has a hidden rival in a contest.

    Such a contest must use up none of the combatant's effects, since the tracker would show the loss.
    """
    return rival is not None and rival.hidden and not who.hidden


@contextmanager
def unless_seen(play: AnyPlay, actor: AnyCombatant) -> Iterator[None]:
    """Withhold from the players every line that the block adds to the report, unless it changes what is `_in_view`.

    Referees read what they would have read anyway, and so does a player who gave the command.
    """
    first_line = len(play.report.lines)
    before = _in_view(play, actor)
    yield
    if _in_view(play, actor) != before:
        return
    for line in play.report.lines[first_line:]:
        if line.players and not play.caller.referee:
            line.owner = play.caller.user
        line.players = False


def _in_view(play: AnyPlay, actor: AnyCombatant) -> list[object]:
    """Return a snapshot of the scene's effects, the other pieces in the open, and an open actor's place and health.

    The actor's own supplies, spent actions and effects are left out.
    """
    seen: list[object] = [effect.model_dump() for effect in play.encounter.effects]
    seen += [piece.model_dump() for piece in play.pieces if not piece.hidden and piece is not actor]
    if not actor.hidden:
        wounds = sum(harm.net for harm in play.report.harm if harm.victim == actor.id)
        seen += [actor.at, play.health(actor), wounds]
    return seen
