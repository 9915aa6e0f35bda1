"""Keeping the names of combatants, vehicles and sides apart."""

from collections.abc import Iterable
from itertools import count as counting

from rules.engine import presence
from rules.engine.lookup import check_name
from rules.engine.play import AnyPlay
from rules.engine.state import FOES, PARTY, Piece
from rules.text import limits
from rules.text.names import exact, fold, quoted
from rules.text.refusal import Refusal

_ROOM_FOR_A_NUMBER = len(" 999")


def side_named(play: AnyPlay, typed: str) -> str:
    """Return the existing side that the text names, however it is spelled, or else the text as a new side's name.

    Refuses a piece's name.
    """
    side = check_name(typed, "side")
    if exact(side, (piece.name for piece in play.pieces)):
        raise Refusal(f"{quoted(side)} is somebody's name, so it cannot be a side's.")
    return exact(side, {PARTY, FOES, *(piece.side for piece in play.pieces)}) or side


def claim_name(play: AnyPlay, typed: str, side: str, renamed: Piece | None = None) -> str:
    """Return a typed name tidied, or refuse it if a side, a departed traveller or a piece other than `renamed` has it.

    A namesake who is hidden from the caller is renamed to make way, since a refusal would betray it.
    """
    name = _not_a_side(play, check_name(typed), side)
    marks = presence.departed(play, play.caller)
    if namesake := exact(name, marks):
        raise presence.gone(marks[namesake])
    for piece in play.pieces:
        if piece is not renamed and fold(piece.name) == fold(name):
            if play.sees(play.caller, piece):
                raise Refusal(f"There is already a {piece.name} here. Choose another name.")
            old = piece.name
            piece.name = with_number(play, piece.name)
            play.to_referees().note(f"The hidden {old} is now {piece.name}, since a player took that name.")
    return name


def new_names(play: AnyPlay, typed: str, count: int, side: str) -> list[str]:
    """Return `count` free names for the referee's newcomers, from one typed name. Refuses the name of a side.

    Several are numbered, as in `Pirate 1`. So is a single one, if `Pirate` or `Pirate 1` is taken.
    """
    name = _not_a_side(play, check_name(typed), side)
    taken = {fold(piece.name) for piece in play.pieces} | {fold(mark.name) for mark in play.encounter.departures}
    if count == 1 and fold(name) not in taken and f"{fold(name)} 1" not in taken:
        return [name]
    return [check_name(each) for each in numbered(play, name, count)]


def numbered(play: AnyPlay, stem: str, count: int) -> list[str]:
    """Return the first `count` names like `Pirate 3` that no piece, side or departed traveller has."""
    in_use = [each for piece in play.pieces for each in (piece.name, piece.side)]
    in_use += [mark.name for mark in play.encounter.departures]
    return free_numbers(stem, in_use, count)


def with_number(play: AnyPlay, name: str) -> str:
    """Return the name with the first free number after it, such as `Pirate 2`. A long name is cut to make room."""
    stem = name[: limits.NAME - _ROOM_FOR_A_NUMBER]
    return numbered(play, stem, 1)[0]


def free_numbers(stem: str, in_use: Iterable[str], count: int) -> list[str]:
    """Return the first `count` names like `Pirate 3` that are not in use. They start at 2 if the stem is in use."""
    taken = set(map(fold, in_use))
    names = (f"{stem} {number}" for number in counting(2 if fold(stem) in taken else 1))
    free = (name for name in names if fold(name) not in taken)
    return [next(free) for _ in range(count)]


def _not_a_side(play: AnyPlay, name: str, side: str) -> str:
    """Return the name, or refuse it if it is `party`, `foes`, `side`, or the side of a piece that the caller sees."""
    if fold(name) in map(fold, {PARTY, FOES, side, *(piece.side for piece in play.visible(play.caller))}):
        raise Refusal(f"{quoted(name)} is a side, so it cannot be a name. Choose another.")
    return name
