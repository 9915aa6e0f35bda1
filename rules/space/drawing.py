"""Changing a grid. Each function returns a new one."""

from collections.abc import Collection, Iterable
from itertools import pairwise

from rules.space.edges import Edge, edge_between, edges_of, segments_of
from rules.space.model import DOOR, FLOOR, LOCKED_DOOR, OPEN_DOOR, WALL, Door, Grid, Segment
from rules.space.squares import Square

DOORS = (DOOR, OPEN_DOOR, LOCKED_DOOR)


def drawn(grid: Grid, squares: Collection[Square], mark: str) -> Grid:
    """Return the grid with one kind of terrain drawn on these squares.

    Floor also clears the thin walls, windows and doors between them. A door changes the state of a thin door beside its
    square, or is cut into a thin wall or window there; failing those, it fills the square.
    """
    chosen = set(squares)
    if mark in DOORS:
        return _with_door(grid, chosen, mark)
    grid = with_terrain(grid, chosen, mark)
    if mark != FLOOR:
        return grid
    between = {edge for edge in edges_of((*grid.walls, *grid.windows)) if chosen.issuperset(edge)}
    return _rebuilt(grid, between, (door for door in grid.doors if not sides_of(door) <= chosen))


def _with_door(grid: Grid, chosen: set[Square], state: str) -> Grid:
    """Return the grid with a door in this state drawn on each chosen square.

    Beside a thin door it changes that one, and beside a window or a thin wall it is cut into that. Elsewhere it fills
    the square.
    """
    touched = [door for door in grid.doors if chosen & sides_of(door)]
    grid = with_doors(grid, touched, state)
    chosen = chosen - {square for door in touched for square in sides_of(door)}
    doorways = _doorways(grid, chosen)
    cut = {edge for doorway in doorways for edge in doorway}
    new = (Door.model_validate({"segments": segments_of(doorway), "state": state}) for doorway in doorways)
    grid = _rebuilt(grid, cut, (*grid.doors, *new))
    served = {square for edge in cut for square in edge if grid.terrain(square) != WALL}
    return with_terrain(grid, chosen - served, state)


def _doorways(grid: Grid, chosen: set[Square]) -> list[set[Edge]]:
    """List, for each thin door to be cut, the edges that it takes up.

    They are the thin walls and windows between the chosen squares, and then those that bound any chosen square that is
    left.
    """
    walls = set(edges_of(grid.walls))
    windows = set(edges_of(grid.windows))
    between = {edge for edge in walls | windows if chosen.issuperset(edge)}
    doorways = [set(edges_of([segment])) for segment in segments_of(between)]
    served = {square for edge in between for square in edge}
    for square in sorted(chosen - served):
        own_windows = windows.intersection(_sides(square))
        if doorway := own_windows or _walls_to_open(grid, square, walls):
            doorways.append(doorway)
    return doorways


def _walls_to_open(grid: Grid, square: Square, walls: set[Edge]) -> set[Edge]:
    """Return the thin walls of a square that a door drawn on it should be cut into.

    A corridor's two sides are left out, since there the door is meant to stand across the way.
    """
    north, south, west, east = _sides(square)

    def is_closed(edge: Edge) -> bool:
        """Whether an edge of the square has a thin wall on it, or a solid one beyond it."""
        return edge in walls or any(side != square and grid.terrain(side) == WALL for side in edge)

    facing = (pair for pair in ((north, south), (west, east)) if not all(map(is_closed, pair)))
    return {edge for pair in facing for edge in pair if edge in walls}


def _sides(square: Square) -> list[Edge]:
    """Return a square's edges: north, south, west and east."""
    x, y = square
    return [edge_between(square, other) for other in ((x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y))]


def _rebuilt(grid: Grid, cleared: set[Edge], doors: Iterable[Door]) -> Grid:
    """Return the grid with `doors` in place of all its thin doors, and with no wall or window on the cleared edges."""

    def kept(segments: tuple[Segment, ...]) -> tuple[Segment, ...]:
        """Return these segments without the cleared edges."""
        return segments_of(set(edges_of(segments)) - cleared) if cleared else segments

    return Grid(rows=grid.rows, walls=kept(grid.walls), windows=kept(grid.windows), doors=tuple(doors))


def with_terrain(grid: Grid, squares: Iterable[Square], mark: str) -> Grid:
    """Return the grid with these squares set to one kind of terrain."""
    rows = [list(row) for row in grid.rows]
    for x, y in squares:
        rows[y][x] = mark
    return grid.model_copy(update={"rows": tuple(map("".join, rows))})


def with_doors(grid: Grid, doors: Collection[Door], state: str) -> Grid:
    """Return the grid with these thin doors set to a state: shut, open or locked."""
    changed = (door.model_copy(update={"state": state}) if door in doors else door for door in grid.doors)
    return grid.model_copy(update={"doors": tuple(changed)})


def opened_along(grid: Grid, squares: Collection[Square]) -> Grid:
    """Return the grid with every shut door on these squares, or crossed between one and the next, opened.

    Locked doors stay locked. If there is none to open, it is the very same grid.
    """
    crossed: set[Edge] = {edge_between(*pair) for pair in pairwise(squares)}
    thin = [door for door in grid.doors if door.state == DOOR and not crossed.isdisjoint(edges_of(door.segments))]
    thick = [square for square in squares if grid.terrain(square) == DOOR]
    if not (thin or thick):
        return grid
    return with_terrain(with_doors(grid, thin, OPEN_DOOR), thick, OPEN_DOOR)


def known_part(grid: Grid, seen: Collection[Square]) -> Grid:
    """Return the grid as it is known from the squares that have been seen.

    Every other square becomes floor, and the thin walls, windows and doors that touch no seen square are dropped.
    """

    def known(edges: Iterable[Edge]) -> list[Edge]:
        """List the edges that have a seen square on either side."""
        return [edge for edge in edges if edge[0] in seen or edge[1] in seen]

    doors = ((segments_of(known(edges_of(door.segments))), door.state) for door in grid.doors)
    return Grid(
        rows=with_terrain(grid, (square for square in grid.squares() if square not in seen), FLOOR).rows,
        walls=segments_of(known(edges_of(grid.walls))),
        windows=segments_of(known(edges_of(grid.windows))),
        doors=tuple(Door(segments=segments, state=state) for segments, state in doors if segments),
    )


def sides_of(door: Door) -> set[Square]:
    """Return the squares on both sides of a thin door."""
    return {square for edge in edges_of(door.segments) for square in edge}
