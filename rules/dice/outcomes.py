"""What the dice showed, as data."""

from typing import NamedTuple

from rules.dice.tree import Dice


class Die(NamedTuple):
    """One die of a group. The dice that it explodes into belong to it, and are kept or dropped with it."""

    face: int  # the last face that it showed
    earlier: tuple[tuple[int, bool], ...] = ()  # each face before that: True if it exploded, False if rerolled

    @property
    def faces(self) -> list[int]:
        """The faces that count."""
        return [*(face for face, exploded in self.earlier if exploded), self.face]


class Pool(NamedTuple):
    """A group of dice, thrown."""

    group: Dice
    dice: tuple[Die, ...]
    dropped: frozenset[int]  # places in `dice`

    @property
    def kept_faces(self) -> list[int]:
        return [face for place, die in enumerate(self.dice) if place not in self.dropped for face in die.faces]


class Outcome(NamedTuple):
    """One repeat of a roll, with its pools from left to right."""

    total: int
    pools: tuple[Pool, ...]

    @property
    def botch(self) -> bool:
        """Successes were counted, no die made one, and a die shows 1."""
        counted = [
            (face, pool.group.score(face)) for pool in self.pools if pool.group.target for face in pool.kept_faces
        ]
        return bool(counted) and all(score < 1 for _, score in counted) and any(face == 1 for face, _ in counted)
