"""Numbering those who come to light, so that a name such as Bandit 4 does not count the three who are still hidden."""

import re
from collections.abc import Sequence

from rules.engine.play import AnyPlay
from rules.engine.state import Piece
from rules.text.names import fold

_NUMBERED = re.compile(r"(.+) ([0-9]{1,3})")


def renumber(play: AnyPlay, shown: Sequence[Piece]) -> None:
    """Give pieces that are about to be named in public the lowest numbers, by trading names with hidden namesakes.

    The referees are told of each trade, and the reply becomes private if the command named a shown piece that trades.
    Players' pieces keep their names, and so do those whose numbers form no series.
    """
    ids = {piece.id for piece in shown}
    for series in _series_of(play, shown):
        unplayed = [piece for piece in series if play.owner(piece) is None]
        hidden = sorted((piece for piece in unplayed if piece.hidden and piece.id not in ids), key=_number)
        highest_first = sorted((piece for piece in unplayed if piece.id in ids), key=_number, reverse=True)
        for piece, namesake in zip(highest_first, hidden, strict=False):
            if _number(piece) > _number(namesake):
                _trade_names(play, piece, namesake)


def _series_of(play: AnyPlay, shown: Sequence[Piece]) -> list[list[Piece]]:
    """List the groups of these pieces and their namesakes that are numbered as a series.

    Agent 12 and Agent 47 are no series, and are left out.
    """
    if not shown:
        return []
    groups: dict[tuple[str, type], list[Piece]] = {(_stem(piece), type(piece)): [] for piece in shown}
    for piece in play.pieces:
        key = (_stem(piece), type(piece))
        if key in groups:
            groups[key].append(piece)
    return [group for group in groups.values() if _is_in_a_row(set(map(_number, group)))]


def _is_in_a_row(numbers: set[int]) -> bool:
    """Whether the numbers look like a series: either 1 is among them, or some two of them are consecutive."""
    return 1 in numbers or any(number + 1 in numbers for number in numbers)


def _trade_names(play: AnyPlay, shown: Piece, hidden: Piece) -> None:
    """Swap the names of a shown piece and a hidden one, and tell the referees.

    If the command named the shown one, its reply becomes private.
    """
    shown.name, hidden.name = hidden.name, shown.name
    play.to_referees().note(f"{hidden.name} and {shown.name} have traded names, so that players cannot count them.")
    # Anybody can inspect the options behind a public reply, and these hold the old name.
    play.report.private |= any(piece is shown for piece in play.named)


def _stem(piece: Piece) -> str:
    """Return the piece's name in lower case, without its closing number: `pirate` for Pirate 3."""
    match = _NUMBERED.fullmatch(piece.name)
    return fold(match[1] if match else piece.name)


def _number(piece: Piece) -> int:
    """Return the number that ends a piece's name, or 1 if there is none."""
    match = _NUMBERED.fullmatch(piece.name)
    return int(match[2]) if match else 1
