"""What a player may do to combatants who are not theirs, in the rulesets that have the option `players-apply`."""

from rules.engine import lookup
from rules.engine.options import PLAYERS_APPLY
from rules.engine.play import AnyPlay
from rules.engine.state import AnyCombatant, Piece
from rules.text.refusal import Refusal


def players_apply(play: AnyPlay) -> bool:
    """Whether the caller has a combatant here, and the option `players-apply` lets them deal damage and add effects."""
    return PLAYERS_APPLY.name in play.rules.options and bool(play.option(PLAYERS_APPLY) and play.own(play.caller))


def require_friend_or_struck(play: AnyPlay, piece: Piece, spell: str | None = None) -> None:
    """Refuse a piece that the caller does not control.

    Under `players-apply`, one on the caller's side, or the one whom they last attacked, is allowed too. So is any that
    no player owns, if `spell` names a spell on the sheet of one of the caller's combatants.
    """
    if play.controls(play.caller, piece) or not players_apply(play):
        lookup.require_control(play, piece)
    elif spell and play.owner(piece) is None and _can_cast(play, spell):
        return
    elif not any(piece.side == who.side or piece.id == who.last_target for who in play.own(play.caller)):
        raise Refusal(f"{piece.name} is neither on your side nor the last one whom you attacked. Ask the referee.")


def _can_cast(play: AnyPlay, spell: str) -> bool:
    """Whether one of the caller's own combatants has an action of exactly this name on their sheet."""
    listers = [action.from_sheet for action in play.rules.actions if action.from_sheet]
    return any(spell in names_of(play, who) for who in play.own(play.caller) for names_of in listers)


def claim_the_blow(play: AnyPlay, victims: list[Piece]) -> None:
    """Record the first victim of a player's `/damage` as their combatant's last target. No action is spent.

    Nothing is recorded if that victim is the combatant themself. Refuses if any victim is another player's.
    """
    for victim in victims:
        if play.owner(victim) is not None and not play.controls(play.caller, victim):
            raise Refusal(f"{victim.name} is another player's. Use /attack, or ask them or the referee.")
    for who in lookup.likely_actors(play, play.caller)[:1]:
        if who is not victims[0]:
            who.last_target = victims[0].id


def find_friends(play: AnyPlay, typed: str) -> list[AnyCombatant]:
    """Find the combatants named, and refuse any who is neither the caller's own nor on their side."""
    found = lookup.find_combatants(play, typed)
    sides = {who.side for who in play.own(play.caller)}
    for who in found:
        if who.side not in sides:
            lookup.require_control(play, who)
    return found
