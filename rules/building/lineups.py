"""The ways to field a troop, in ladders on which each rung is a little stronger than the one below."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.building.troops import Troop

_LED_FROM = 3  # So many foes have a leader before they have better members.


class Lineup(NamedTuple):
    """The foes who come besides the troop's core, as places in its lists of members and leaders."""

    ranks: tuple[int, ...] = ()  # A place in the troop's members for each, the lowest first.
    leader: int | None = None  # A place in its leaders.


class Ladder(NamedTuple):
    """Lineups in order of strength, the weakest first."""

    rungs: list[Lineup]
    first: int = 0  # The rung to try first.


class Ladders:
    """The ladders for one troop. With a `count`, every lineup has that many foes."""

    def __init__(self, troop: Troop, usual: int, most: int, count: int | None) -> None:
        """Build the main ladder of line-ups, weakest first: more foes up to `usual`, better ones, then more.

        It stops at `most` foes. With a `count`, their number is fixed, and only their quality rises.
        """
        self._troop = troop
        self._most = most
        self._is_fixed = count is not None
        smallest = Lineup() if troop.core else Lineup((0,))
        growing = [smallest, *self._additions(smallest, 0, count or usual)]
        if count:
            growing = growing[-1:]
        rungs = [*growing, *self._upgrades(growing[-1], may_promote=True)]
        if not count:
            rungs += self._additions(rungs[-1], len(troop.members) - 1, most)
        self.main = Ladder(rungs, first=len(growing) - 1)  # The usual number of the weakest are tried first.

    def names(self, lineup: Lineup) -> list[str]:
        """List the name of each foe of a lineup, with the weakest first and any leader last.

        A name may come several times.
        """
        troop = self._troop
        order = list(dict.fromkeys([*troop.members, *troop.core]))
        names = sorted([*troop.core, *(troop.members[rank] for rank in lineup.ranks)], key=order.index)
        return names if lineup.leader is None else [*names, troop.leaders[lineup.leader]]

    def detours(self, too_weak: Lineup, too_strong: Lineup) -> Iterator[Ladder]:
        """Yield other series of lineups, each weakest first, that may fall in strength between these two.

        They are `too_strong` with fewer foes, `too_weak` with better or more foes, and the smaller ones with better
        foes. If the number of foes is fixed, only `too_weak` with better foes is offered. A series may be empty.
        """
        fewer = [] if self._is_fixed else self._reductions(too_strong)
        yield Ladder(fewer, first=len(fewer) - 1)
        yield Ladder(list(self._upgrades(too_weak, may_promote=False)))
        if not self._is_fixed:
            yield Ladder(list(self._additions(too_weak, 0, self._most)))
        for lineup in reversed(fewer[-2:]):
            yield Ladder(list(self._upgrades(lineup, may_promote=False)))

    def size(self, lineup: Lineup) -> int:
        """Count the foes of a lineup, with the troop's core and any leader."""
        return len(self._troop.core) + len(lineup.ranks) + (lineup.leader is not None)

    def _reductions(self, lineup: Lineup) -> list[Lineup]:
        """List the lineups that are left when this one's weakest members are dropped one by one, the smallest first.

        The troop's core and any leader are never dropped, and a lineup of nobody is left out.
        """
        smaller = [lineup._replace(ranks=lineup.ranks[dropped:]) for dropped in range(len(lineup.ranks), 0, -1)]
        return [each for each in smaller if self.size(each)]

    def _additions(self, lineup: Lineup, rank: int, size: int) -> Iterator[Lineup]:
        """Yield ever larger lineups, each with one more member of this rank, up to a size."""
        while self.size(lineup) < size:
            lineup = lineup._replace(ranks=tuple(sorted((*lineup.ranks, rank))))
            yield lineup

    def _upgrades(self, lineup: Lineup, *, may_promote: bool) -> Iterator[Lineup]:
        """Yield ever stronger lineups, each with one foe replaced by a better, until none can be.

        Only with `may_promote` is a leader brought in or bettered.
        """
        while True:
            can_promote = may_promote and self._next_leader(lineup) < len(self._troop.leaders)
            can_raise = bool(lineup.ranks) and lineup.ranks[0] < len(self._troop.members) - 1
            if can_promote and (not can_raise or self._is_leader_due(lineup)):
                ranks = lineup.ranks[1:] if lineup.leader is None else lineup.ranks
                lineup = Lineup(ranks, self._next_leader(lineup))
            elif can_raise:
                weakest, *others = lineup.ranks
                lineup = lineup._replace(ranks=tuple(sorted((weakest + 1, *others))))
            else:
                return
            yield lineup

    def _next_leader(self, lineup: Lineup) -> int:
        """Return the index, among the troop's leaders, of the next that is better than the lineup's own.

        It passes over any that is no better than a member who has come, and is past the end of the list if there is
        none.
        """
        troop = self._troop
        outranked = troop.members[: max(lineup.ranks, default=-1) + 1]
        first = 0 if lineup.leader is None else lineup.leader + 1
        better = (place for place in range(first, len(troop.leaders)) if troop.leaders[place] not in outranked)
        return next(better, len(troop.leaders))

    def _is_leader_due(self, lineup: Lineup) -> bool:
        """Whether the lineup's next upgrade should be a better leader, and not a better member.

        That is so if it has three foes or more, and its weakest member is as far up the list of members as the next
        leader is up the list of leaders.
        """
        troop = self._troop
        climbed = lineup.ranks[0] / len(troop.members)
        return self.size(lineup) >= _LED_FROM and climbed >= self._next_leader(lineup) / len(troop.leaders)
