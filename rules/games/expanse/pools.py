"""Pools of d10s, and contests between them. A pool is built before it is rolled, so that the odds can use it."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import comb
from operator import mul

from rules.engine import Dice, Modifier, Prospect, Sum, Teller, named, total_of
from rules.text import Refusal
from .sheet import Fighter, Order, Scene

SIDES = 10
LARGEST_POOL = 100


@dataclass(slots=True)
class DicePool:
    """A pool of d10s that is yet to be rolled. Each die that reaches the threshold is a success."""

    label: str
    sources: list[Modifier]  # The stat, then whatever adds or takes dice.
    threshold: int

    @property
    def size(self) -> int:
        """The number of dice: the sum of the sources, but at least 1 and at most 100."""
        return min(max(total_of(self.sources), 1), LARGEST_POOL)

    def working(self) -> Sum:
        """Return the pool's arithmetic for a report, with any correction that keeps its size within bounds."""
        limit = "to keep one die" if self.size == 1 else f"to stay within {LARGEST_POOL} dice"
        sources = [*self.sources, *named(Modifier(limit, self.size - total_of(self.sources)))]
        return Sum(f"{self.size}d{SIDES}", [], sources, None, self.threshold, "pool")

    def roll(self, dice: Dice) -> "Rolled":
        """Roll the pool's dice, and return the pool with the faces that came up."""
        return Rolled(self, [dice.face(SIDES) for _ in range(self.size)])

    def ways(self) -> list[int]:
        """List how many ways the dice can fall to give each number of successes, from 0 up."""
        bad = self.threshold - 1  # The faces of one die that fail.
        good = SIDES - bad
        size = self.size
        return [comb(size, count) * good**count * bad ** (size - count) for count in range(size + 1)]


@dataclass(slots=True)
class Rolled:
    """A pool with the faces that it rolled."""

    pool: DicePool
    faces: list[int]

    @property
    def successes(self) -> int:
        """The number of dice that reach the pool's threshold."""
        threshold = self.pool.threshold
        return len([face for face in self.faces if face >= threshold])

    @property
    def botch(self) -> bool:
        """Whether the roll has no success, and a 1."""
        return not self.successes and 1 in self.faces

    def tell(self, say: Teller) -> None:
        """Report the roll, with its dice and its successes."""
        working = self.pool.working()
        working.faces = self.faces
        working.total = self.successes
        working.verdict = "botch" if self.botch else ""
        say.tell("roll", self.pool.label, working)


@dataclass(slots=True)
class Contest:
    """The actor's pool against an opponent's, which is always rolled."""

    own: DicePool
    opposed: DicePool

    def roll(self, dice: Dice) -> "Clash":
        """Roll both pools, the actor's own first."""
        return Clash(self.own.roll(dice), self.opposed.roll(dice))

    def mean_on_success(self, value_of: Callable[[int], float]) -> float:
        """Return the average of `value_of(net)` over the rolls that the actor wins, where `net` is their lead."""
        own = self.own.ways()
        opposed = self.opposed.ways()
        # The ways to win by each net: the actor has exactly that many more successes than the opponent.
        wins = {net: sum(map(mul, own[net:], opposed)) for net in range(1, len(own))}
        total = sum(wins.values())
        return sum(value_of(net) * (ways / total) for net, ways in wins.items())

    def prospect(self) -> Prospect:
        """Return both pools, and the exact chance that the actor's gets more successes."""
        own = self.own.ways()
        opposed = self.opposed.ways()
        wins = sum(ways * sum(opposed[:successes]) for successes, ways in enumerate(own))
        rolls = [(pool.label, pool.working()) for pool in (self.own, self.opposed)]
        return Prospect(rolls, Fraction(wins, sum(own) * sum(opposed)))


@dataclass(slots=True)
class Clash:
    """A contest that has been rolled."""

    own: Rolled
    opposed: Rolled

    @property
    def lead(self) -> int:
        """The actor's successes less the opponent's."""
        return self.own.successes - self.opposed.successes

    @property
    def net(self) -> int:
        """The actor's successes less the opponent's, but at least 0. An attack with a net of 1 or more hits."""
        return max(0, self.lead)

    def tell(self, say: Teller) -> None:
        """Report both rolls, the actor's own first."""
        self.own.tell(say)
        self.opposed.tell(say)

    def tell_score(self, say: Teller) -> None:
        """Report both rolls, and then the net or that the defence holds. Do nothing if nobody will read the report."""
        if not say.heard:
            return
        self.tell(say)
        defended = "the defence holds" if self.lead else "a tie defends"
        outcome = f"net {self.net}" if self.net else defended
        say.note(f"{self.own.successes} against {self.opposed.successes}: {outcome}.")


def own_pool(scene: Scene, order: Order, label: str, sources: list[Modifier]) -> DicePool:
    """Build the actor's pool of dice from `sources`, their effects and the typed dm, at any typed threshold.

    Refuses a threshold or a dm that is out of bounds.
    """
    usual = scene.catalogue.figures.threshold
    threshold = order.situation.number("threshold", usual)
    if not usual <= threshold <= SIDES:
        raise Refusal(f"A threshold is from {usual} to {SIDES}. To make a roll easier, add dice with dm.")
    if abs(order.dm) > LARGEST_POOL:
        raise Refusal(f"A dm is a number of dice here, and a pool holds {LARGEST_POOL} at most.")
    return DicePool(label, [*sources, *scene.effect_dms(order.actor), *order.dms], threshold)


def opposing_pool(scene: Scene, who: Fighter, label: str, sources: list[Modifier]) -> DicePool:
    """Build an opponent's pool, with their effects, at the usual threshold."""
    return DicePool(f"{who.name}'s {label}", [*sources, *scene.effect_dms(who)], scene.catalogue.figures.threshold)


def opponent_of(order: Order) -> Fighter:
    """Return the order's first target, or refuse if that is the actor."""
    opponent = order.combatants[0]
    if opponent is order.actor:
        raise Refusal(f"{opponent.name} cannot roll against {opponent.name}. Name another, or say who acts.")
    return opponent
