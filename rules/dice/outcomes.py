"""What the dice showed, as data."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from rules.dice.tree import DiceGroup

Earlier = tuple[int, bool]  # a face that a die showed before its last: True if it exploded, False if it was rerolled


class ThrownGroup(NamedTuple):
    """A group of dice, thrown. The dice that one explodes into belong to it, and are kept or dropped with it."""

    group: DiceGroup
    faces: list[int]  # the last face of each die
    earlier: Mapping[int, list[Earlier]]  # by place in `faces`
    dropped: Collection[int]  # places in `faces`

    def counted(self, place: int) -> list[int]:
        """List the faces that count for the die at this index: any that exploded, and then its last.

        A compounding die has only their sum.
        """
        faces = [face for face, exploded in self.earlier.get(place, ()) if exploded] + [self.faces[place]]
        return [sum(faces)] if self.group.compound else faces

    @property
    def kept_faces(self) -> list[int]:
        """The faces that count towards the total: those of dice that were not dropped, after any min or max.

        An exploding die gives each face that it showed, and a compounding die gives only their sum.
        """
        kept = [place for place in range(len(self.faces)) if place not in self.dropped]
        return [self.group.bounded(face) for place in kept for face in self.counted(place)]


class RollOutcome(NamedTuple):
    """One repeat of a roll, with its pools from left to right."""

    total: int
    pools: list[ThrownGroup]

    @property
    def botch(self) -> bool:
        """Whether the roll counts successes, and its kept dice show a 1 and no success.

        A success that a failure cancels still prevents a botch.
        """
        shows_one = False
        for pool in self.pools:
            if pool.group.target:
                if any(face in pool.group.target for face in pool.kept_faces):
                    return False
                shows_one |= 1 in pool.kept_faces
        return shows_one
