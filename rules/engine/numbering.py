"""Numbering those who come to light, so that a name such as Bandit 4 does not count the three who are still hidden."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rules.engine.state import Piece
from rules.text.names import fold

if TYPE_CHECKING:
    from rules.engine.play import AnyPlay

_NUMBERED = re.compile(r"(.+) ([0-9]{1,3})")


def renumber(play: "AnyPlay", shown: Sequence[Piece]) -> None:
    """Give pieces that are about to be named in public the lowest numbers, by trading names with hidden namesakes."""
    ids = {piece.id for piece in shown}
    for piece in sorted(shown, key=_number):
        if play.owner(piece) is not None:
            continue
        secret = [each for each in _series(play, piece) if each.hidden and play.owner(each) is None]
        lowest = min((each for each in secret if each.id not in ids), key=_number, default=None)
        if lowest and _number(lowest) < _number(piece):
            _trade_names(play, piece, lowest)


def _series(play: "AnyPlay", piece: Piece) -> list[Piece]:
    """The piece's namesakes, if they are numbered in a row. Agent 12 and Agent 47 are names, not a count."""
    namesakes: list[Piece] = [each for each in play.pieces if _stem(each) == _stem(piece) and type(each) is type(piece)]
    numbers = set(map(_number, namesakes))
    return namesakes if 1 in numbers or any(number + 1 in numbers for number in numbers) else []


def _trade_names(play: "AnyPlay", shown: Piece, hidden: Piece) -> None:
    shown.name, hidden.name = hidden.name, shown.name
    play.to_referees().note(f"{hidden.name} and {shown.name} have traded names, so that players cannot count them.")
    # Anybody can inspect the options behind a public reply, and these hold the old name.
    play.report.private |= any(piece is shown for piece in play.named)


def _stem(piece: Piece) -> str:
    match = _NUMBERED.fullmatch(piece.name)
    return fold(match[1] if match else piece.name)


def _number(piece: Piece) -> int:
    """A name with no number is the first of its kind."""
    match = _NUMBERED.fullmatch(piece.name)
    return int(match[2]) if match else 1
