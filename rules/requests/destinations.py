"""Reading where `/move` is to go."""

import re

from rules.engine import lookup
from rules.engine.orders import Destination
from rules.engine.play import AnyPlay
from rules.engine.state import AnyCombatant, Piece
from rules.space.squares import HEADINGS, ahead, square_named, square_of
from rules.text import units
from rules.text.names import exact, fold
from rules.text.refusal import Refusal

AWAY, COVER, TOWARD = "away", "cover", "toward"
_BY_INITIALS = dict(zip(("n", "ne", "e", "se", "s", "sw", "w", "nw"), HEADINGS.values(), strict=True))
_SO_FAR = re.compile(r"([0-9.]+ ?(?:m|metres?|meters?|km|ft|feet|foot|')?) (.+)")
_TOWARD = re.compile(r"towards? (.+)")


def read_destination(play: AnyPlay, who: AnyCombatant, typed: str) -> Destination:
    """A name, `D7`, `6 m north`, `cover`, `away` or `toward Pirate`. The last three may have a distance before them."""
    if not exact(typed, (piece.name for piece in play.visible(play.caller))):
        if square := square_named(typed):
            return Destination("square", square)
        so_far = _SO_FAR.fullmatch(text := fold(typed))
        metres = units.metres(so_far[1]) if so_far else None
        if found := _read_way(play, who, so_far[2] if so_far and metres is not None else text, metres):
            return found
    return Destination("beside", piece=_nearest(play, who, typed))


def _read_way(play: AnyPlay, who: AnyCombatant, text: str, metres: float | None) -> Destination | None:
    if text in (AWAY, COVER):
        return Destination("away" if text == AWAY else "cover", metres=metres)
    if toward := _TOWARD.fullmatch(text):
        return Destination("toward", piece=_nearest(play, who, toward[1]), metres=metres)
    heading = (HEADINGS | (_BY_INITIALS if metres is not None else {})).get(re.sub(r"[ -]", "", text))
    if heading is None:
        return None
    if metres is None:
        raise Refusal(f"Say how far, as in “6 m {text}”.")
    board, place = play.encounter.map, play.space.place(who)
    return Destination(
        "square", square_of(ahead(place, heading, board.squares_in(metres))) if board and place else None
    )


def _nearest(play: AnyPlay, who: AnyCombatant, typed: str) -> Piece:
    """Of a side or a list, the nearest whose place is known."""
    found = lookup.find_pieces(play, typed)
    known = [piece for piece in found if piece is not who and play.space.shows(play.caller, piece)]
    return min(known, key=lambda piece: play.space.between(who, piece), default=found[0])
