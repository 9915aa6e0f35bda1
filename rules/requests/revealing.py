"""The referee brings the hidden into the open."""

from rules.engine import lookup
from rules.engine.hiding import reveal
from rules.engine.numbering import renumber
from rules.engine.play import AnyPlay
from rules.engine.report import PUBLIC
from rules.engine.state import AnyCombatant, Combatant, Piece
from rules.requests.base import Request
from rules.requests.offstage import roll_in
from rules.text.names import listed, quoted
from rules.text.refusal import Refusal


class Reveal(Request):
    """`/encounter reveal`: bring hidden pieces into the open, with any vehicles that they ride in.

    In a fight they take their places in the order.
    """

    referee_only = True

    name: str

    def run(self, play: AnyPlay) -> None:
        """Reveal the named hidden pieces and their vehicles, renumbering them and rolling them into any fight.

        The table is told. One who has spent an action this round loses their turn in it. A revealed vehicle's riders
        stay hidden unless they are named. Refuses if none is hidden.
        """
        named = lookup.find_pieces(play, self.name)
        if not any(piece.hidden for piece in named):
            raise Refusal(f"Nobody is hidden among {quoted(self.name)}. /status marks those who are.")
        hidden = [piece for piece in named if piece.hidden]
        ids = {piece.id for piece in hidden} | {play.space.carrier(piece).id for piece in hidden}
        pieces = [piece for piece in play.pieces if piece.id in ids and piece.hidden]
        for piece in pieces:
            reveal(play, piece)
        renumber(play, pieces)
        play.about().headline(f"Revealed: {listed([_placed(play, piece) for piece in pieces])}")
        if play.fight:
            _take_places_in_order(play, [piece for piece in pieces if isinstance(piece, Combatant)])


def _placed(play: AnyPlay, piece: Piece) -> str:
    """Return a piece's name, with its square if the players may know it, as in `Pirate at D7`."""
    where = play.space.where(piece) if play.space.shows(PUBLIC, piece) else ""
    return f"{piece.name} at {where}" if where else piece.name


def _take_places_in_order(play: AnyPlay, revealed: list[AnyCombatant]) -> None:
    """Tell the initiative that the revealed rolled while hidden, and roll for any who have none.

    Where sides take turns, nobody has a place of their own to tell.
    """
    counts = [f"{who.name} ({who.initiative})" for who in revealed if who.initiative is not None]
    if counts and not play.by_sides:
        play.about().note(f"Initiative: {listed(counts)}.")
    roll_in(play, [who for who in revealed if who.initiative is None])
