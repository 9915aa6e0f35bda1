"""The shortest ways on foot, in eight directions. Lengths are in squares."""

import math
from array import array
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from heapq import heappop, heappush
from itertools import islice

from rules.space.layout import AROUND, STRAIGHT, Layout, layout_of
from rules.space.model import COVER, DOOR, FLOOR, LOCKED_DOOR, ROUGH, WALL, Grid
from rules.space.squares import Square
from rules.text import limits

Squares = frozenset[Square]
_Exits = tuple[tuple[int, int, float], ...]  # By dx and dy, at a cost.
_Entrances = tuple[tuple[int, float], ...]  # From the square whose number is so much more, at a cost.
_Reached = dict[Square, tuple[float, Square]]  # The cost of getting there, and the square before.
# What a diagonal step costs, by the option `diagonals`. But for `exact`, a way's cost is then rounded down: so two
# alternating steps cost 3, and of two ways that are equally long the straighter is taken.
_DIAGONALS = {"exact": math.sqrt(2), "equal": 1.001, "alternating": 1.5}
_SLOW = 2  # Times the cost, for entering rough ground or low cover.
_MOST_SQUARES = 2 * limits.MAP_SIDE**2  # Where a search on ground with no edges gives up.
_QUICK_SEARCH = 250  # Squares, after which a search on a grid turns to the costs that all share.
_BARE = FLOOR * 3


@dataclass(frozen=True, slots=True)
class Route:
    """A way on foot, square by square."""

    squares: tuple[Square, ...]  # From the start to the end.
    costs: tuple[float, ...]  # The cost of getting as far as each square.

    @property
    def end(self) -> Square:
        """The route's last square."""
        return self.squares[-1]

    @property
    def cost(self) -> float:
        """The length of the whole route in squares, with rough ground and low cover counted double."""
        return self.costs[-1]

    def first(self, count: int) -> "Route":
        """Return the route's first `count` squares as a route."""
        return Route(self.squares[:count], self.costs[:count])

    def cut(self, limit: float, taken: Squares) -> "Route":
        """Return the longest start of the route that costs at most `limit` and does not end on a taken square.

        If there is no such start, it is the first square alone.
        """
        fitting = (n for n, square in enumerate(self.squares) if self.costs[n] <= limit + 1e-9 and square not in taken)
        return self.first(max(fitting, default=0) + 1)

    def corners(self) -> list[Square]:
        """Return the route's two ends, and the squares where it turns."""
        line = self.squares
        turns = []
        for before, here, after in zip(line, line[1:], line[2:], strict=False):
            straight_on = (2 * here[0] - before[0], 2 * here[1] - before[1])
            if after != straight_on:
                turns.append(here)
        return [line[0], *turns, line[-1]]


@lru_cache(maxsize=32)
def paths_on(layout: Layout, diagonals: str = "exact") -> "Paths":
    """Return the cached pathfinder for a layout and a way of counting diagonals."""
    return Paths(layout, diagonals)


def squares_apart(across: float, down: float, diagonals: str) -> float:
    """Return the distance in squares between two points that are so far apart along each axis.

    `diagonals` says how a diagonal counts: `exact` as its true length, `equal` as 1, and `alternating` as 1 and then 2.
    """
    longer, shorter = max(abs(across), abs(down)), min(abs(across), abs(down))
    if diagonals == "exact":
        return math.hypot(across, down)
    return longer if diagonals == "equal" else longer + shorter // 2


class Paths:
    """Finds routes on one layout, by the cached methods `to`, `beside` and `within`.

    Get one from `paths_on`. In each question, `barred` squares cannot be entered, as a foe's cannot.
    """

    def __init__(self, layout: Layout, diagonals: str = "exact") -> None:
        """Prepare to find routes. `diagonals` says how a diagonal step is costed: `exact`, `equal` or `alternating`."""
        self.layout = layout
        self._diagonal = _DIAGONALS[diagonals]
        self._in_whole_squares = diagonals != "exact"
        self._diagonals = diagonals
        self._every_way = tuple((dx, dy, self._diagonal if dx and dy else 1.0) for dx, dy in AROUND)
        self._exits: dict[Square, _Exits] = {}
        self.to = lru_cache(maxsize=64)(self._to)
        self.beside = lru_cache(maxsize=256)(self._beside)
        self.within = lru_cache(maxsize=16)(self._within)

    def _to(self, start: Square, end: Square, barred: Squares) -> Route | None:
        """Find the shortest route from one square to another that enters no `barred` square, or return None."""
        return self._shortest(start, end, {end} - barred, barred, 0)

    def _beside(self, start: Square, other: Square, barred: Squares, taken: Squares) -> Route | None:
        """Find the shortest route to a square from which `other` can be touched, and which is `start` or not `taken`.

        It enters no `barred` square, and is None if there is no such route.
        """
        x, y = other
        touching = {other, *((x + dx, y + dy) for dx, dy in AROUND if self.layout.is_clear(x + dx, y + dy, -dx, -dy))}
        free = {square for square in touching if square == start or square not in taken}
        ends = {square for square in free if self.layout.terrain(square) not in (WALL, LOCKED_DOOR)}
        return self._shortest(start, other, ends, barred, self._diagonal)

    def _within(self, start: Square, limit: float, barred: Squares) -> dict[Square, float]:
        """Map each square that can be reached at a cost of at most `limit` to that cost, nearest first.

        `start` is included, and no `barred` square is entered. The result is shared: do not change it.
        """
        reached: _Reached = {}
        if self._in_whole_squares and limit < math.inf:
            limit = self._counted(limit) + 0.5
        found = self._search(start, barred, lambda _: 0, reached, limit)
        return {square: self._counted(reached[square][0]) for square in found}

    def _counted(self, cost: float) -> float:
        """Round a cost down, if diagonals are counted in whole squares."""
        return math.floor(cost + 1e-6) if self._in_whole_squares else cost

    def _shortest(self, start: Square, goal: Square, ends: set[Square], barred: Squares, slack: float) -> Route | None:
        """Find the shortest way to any of the ends, which are all within `slack` of the goal.

        It enters no `barred` square. Returns None if there is no way, or none is found within the limit of a search.
        """

        def as_the_crow_flies(square: Square) -> float:
            """Return the least that the way on from a square could cost, if nothing were in it."""
            longer, shorter = abs(goal[0] - square[0]), abs(goal[1] - square[1])
            if longer < shorter:  # Quicker than `max` and `min`, and a search comes here for every square.
                longer, shorter = shorter, longer
            return max(0, longer + (self._diagonal - 1) * shorter - slack)

        if not ends:
            return None
        grid = self.layout.grid
        if not (grid and grid.holds(start)):
            return self._found(start, ends, barred, as_the_crow_flies, _MOST_SQUARES)
        if route := self._found(start, ends, barred, as_the_crow_flies, _QUICK_SEARCH):
            return route
        # The way is long or winding, or there is none. Others will want to get there too, so they share the work.
        to_go = _costs_to(grid, self._diagonals, frozenset(filter(grid.holds, ends)))
        width = grid.width

        def past_the_walls(square: Square) -> float:
            """Return what the way on from a square costs round the walls, if nobody stands in it."""
            return to_go[square[1] * width + square[0]]

        if past_the_walls(start) == math.inf:
            return None
        return self._found(start, ends, barred, past_the_walls, _MOST_SQUARES)

    def _found(
        self, start: Square, ends: set[Square], barred: Squares, at_least: Callable[[Square], float], most: int
    ) -> Route | None:
        """Search for the route to any of the ends. Returns None if it finds none within `most` squares searched.

        `at_least` gives a floor on the cost that is still to go from a square.
        """
        reached: _Reached = {}
        searched = islice(self._search(start, barred, at_least, reached, math.inf), most)
        if (end := next((square for square in searched if square in ends), None)) is None:
            return None
        squares = [end]
        while squares[-1] != start:
            squares.append(reached[squares[-1]][1])
        squares.reverse()
        costs = [self._counted(reached[square][0]) for square in squares]
        return Route(tuple(squares), tuple(costs))

    @cached_property
    def entrances(self) -> list[_Entrances]:
        """For each square of the grid, numbered row by row, the steps that lead into it.

        Each is what to add to its number to get the square that the step comes from, and the step's cost.
        """
        grid = self.layout.grid
        assert grid is not None
        width = grid.width
        found: list[list[tuple[int, float]]] = [[] for _ in range(width * grid.height)]
        for number, square in enumerate(grid.squares()):
            for dx, dy, cost in self.exits(square):
                onward = dy * width + dx
                found[number + onward].append((-onward, cost))
        alike: dict[_Entrances, _Entrances] = {}
        return [alike.setdefault(steps, steps) for steps in map(tuple, found)]

    def _search(
        self, start: Square, barred: Squares, at_least: Callable[[Square], float], reached: _Reached, limit: float
    ) -> Iterator[Square]:
        """Yield each square that costs at most `limit`, as an A* search finds the shortest way to it.

        It fills `reached` with each square's cost and the square before. `at_least` is a floor on what is still to go.
        It enters no `barred` square, and stops after `_MOST_SQUARES`.
        """
        reached[start] = (0, start)
        queue = [(0.0, 0.0, start)]
        done: set[Square] = set()
        while queue and len(done) < _MOST_SQUARES:
            x, y = square = heappop(queue)[2]
            if square in done:
                continue
            done.add(square)
            yield square
            so_far = reached[square][0]
            for dx, dy, step in self.exits(square):
                onto = (x + dx, y + dy)
                cost = so_far + step
                known = reached.get(onto)
                if (known is None or cost < known[0] - 1e-9) and cost <= limit + 1e-9 and onto not in barred:
                    reached[onto] = (cost, square)
                    heappush(queue, (round(cost + at_least(onto), 6), -cost, onto))

    def exits(self, square: Square) -> _Exits:
        """Return the steps that can be taken from a square, each as dx, dy and its cost.

        Nobody walks off a grid, though somebody may walk on to it.
        """
        if (known := self._exits.get(square)) is not None:
            return known
        grid = self.layout.grid
        if grid and grid.holds(square):
            exits = self._every_way if self._is_in_the_open(square) else self._work_out_exits(square)
            self._exits[square] = exits
            return exits
        return self._work_out_exits(square)

    def _is_in_the_open(self, square: Square) -> bool:
        """Whether a square has plain floor on every side, as most squares of a large map do."""
        grid = self.layout.grid
        x, y = square
        if grid is None or x == 0 or not 0 < y < grid.height - 1 or square in self._near_thin:
            return False
        return (
            grid.rows[y - 1][x - 1 : x + 2] == grid.rows[y][x - 1 : x + 2] == grid.rows[y + 1][x - 1 : x + 2] == _BARE
        )

    @cached_property
    def _near_thin(self) -> Squares:
        """The squares whose steps a thin wall, door or window may bar."""
        beside = {step[:2] for step in (*self.layout.thin, *self.layout.windows)}
        return frozenset(beside | {(x + dx, y + dy) for x, y in beside for dx, dy in STRAIGHT})

    def _work_out_exits(self, square: Square) -> _Exits:
        """List the steps that can be taken from a square, each as dx, dy and its cost, without the cache."""
        layout = self.layout
        grid = self.layout.grid
        on_grid = grid is not None and grid.holds(square)
        found = []
        for dx, dy in AROUND:
            onto = (square[0] + dx, square[1] + dy)
            if grid and on_grid and not grid.holds(onto):
                continue
            terrain = layout.terrain(onto)
            if terrain not in (WALL, LOCKED_DOOR) and self._can_step(*square, dx, dy):
                step = self._diagonal if dx and dy else 1.0
                found.append((dx, dy, step * (_SLOW if terrain in (ROUGH, COVER) else 1)))
        return _shared(tuple(found))

    def _can_step(self, x: int, y: int, dx: int, dy: int) -> bool:
        """Whether a step crosses no window, thin wall or locked thin door, and cuts no corner.

        A shut door is opened on the way. The caller checks the terrain of the square entered.
        """
        if self.layout.meets_window(x, y, dx, dy):
            return False
        if dx and dy:
            return all(self.layout.ways_round(x, y, dx, dy))
        return self.layout.thin.get((x, y, dx, dy), DOOR) == DOOR


@lru_cache(maxsize=128)
def _costs_to(grid: Grid, diagonals: str, ends: Squares) -> "array[float]":
    """Return the cost from every square, row by row, to the nearest of the ends, if nobody stands in the way.

    It is infinite where there is no way.
    """
    entrances = paths_on(layout_of(grid), diagonals).entrances
    costs = [math.inf] * len(entrances)
    queue = sorted((0.0, y * grid.width + x) for x, y in ends)
    for _, number in queue:
        costs[number] = 0.0
    while queue:
        so_far, number = heappop(queue)
        if so_far > costs[number]:
            continue
        for back, step in entrances[number]:
            if (cost := so_far + step) < costs[number + back] - 1e-9:
                costs[number + back] = cost
                heappush(queue, (cost, number + back))
    return array("d", costs)


@lru_cache(maxsize=1024)
def _shared(exits: _Exits) -> _Exits:
    """Return one shared copy of a set of exits, since most squares have the same as many others."""
    return exits
