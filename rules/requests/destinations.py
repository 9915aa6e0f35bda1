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

AWAY = "away"
COVER = "cover"
TOWARD = "toward"
HEADINGS_BY_INITIALS = dict(zip(("n", "ne", "e", "se", "s", "sw", "w", "nw"), HEADINGS.values(), strict=True))
_ON_SCREEN = {"up": 0, "right": 90, "down": 180, "left": 270}
_LENGTH = r"(?P<length>[0-9.]+ ?(?:m|metres?|meters?|km|ft|feet|foot|')?)(?P<squares> ?(?:squares?|sq))?"
_LENGTH_FIRST = re.compile(rf"{_LENGTH} (?P<way>.+)")
_LENGTH_LAST = re.compile(rf"(?P<way>[a-z -]+) {_LENGTH}")
_FORMS = "A move also goes to a square, or “6 m north”, “toward” a name, “cover” or “away”."
_TOWARD = re.compile(r"towards? (.+)")


def read_destination(play: AnyPlay, who: AnyCombatant, typed: str) -> Destination:
    """Read where a move goes: `D7`, `6 m north`, `cover`, `away`, `toward Pirate`, or a name, which means beside them.

    `cover`, `away` and `toward` may have a distance before them. Refuses anything else.
    """
    if not exact(typed, (piece.name for piece in play.visible(play.caller))):
        if square := square_named(typed):
            return Destination("square", square)
        way, metres = _split_length(play, fold(typed))
        if found := _read_way(play, who, way, metres):
            return found
    try:
        return Destination("beside", piece=_nearest(play, who, typed))
    except Refusal as refusal:
        raise Refusal(f"{refusal} {_FORMS}" if play.space.place(who) else str(refusal)) from None


def _split_length(play: AnyPlay, text: str) -> tuple[str, float | None]:
    """Split `6 m north`, `north 6 m` or `4 squares north` into the direction's text and the metres.

    Text with no distance comes back whole, with None. Refuses a distance past the limit.
    """
    if _TOWARD.match(text):
        return text, None  # A name may end in a number: `toward Pirate 2`.
    found = _LENGTH_FIRST.fullmatch(text) or _LENGTH_LAST.fullmatch(text)
    if not found:
        return text, None
    if found["squares"] and play.space.map:
        squares = units.metres(found["length"])
        if squares is not None:
            return found["way"], squares * play.space.map.scale
    length = play.read_distance(found["length"], in_squares=True)
    return (text, None) if length is None else (found["way"], length)


def _read_way(play: AnyPlay, who: AnyCombatant, text: str, metres: float | None) -> Destination | None:
    """Read `away`, `cover`, `toward` a name, or a compass direction, as a destination at most `metres` off.

    Returns None for any other text. Refuses a direction with no distance.
    """
    if text in (AWAY, COVER):
        return Destination("away" if text == AWAY else "cover", metres=metres)
    if toward := _TOWARD.fullmatch(text):
        return Destination("toward", piece=_nearest(play, who, toward[1]), metres=metres)
    directions = HEADINGS if metres is None else HEADINGS | HEADINGS_BY_INITIALS | _ON_SCREEN
    heading = directions.get(re.sub(r"[ -]", "", text))
    if heading is None:
        return None
    if metres is None:
        raise Refusal(f"Say how far, as in “6 m {text}”.")
    board = play.encounter.map
    place = play.space.place(who)
    end = square_of(ahead(place, heading, board.squares_in(metres))) if board and place else None
    return Destination("square", end, metres=metres)


def _nearest(play: AnyPlay, who: AnyCombatant, typed: str) -> Piece:
    """Find the piece named. If the text names several, take the one nearest to `who` whose place the caller knows.

    If the caller knows the place of none but `who`, it is the first named. Refuses an unknown name.
    """
    found = lookup.find_pieces(play, typed)
    known = [piece for piece in found if piece is not who and play.space.shows(play.caller, piece)]
    return min(known, key=lambda piece: play.space.between(who, piece), default=found[0])
