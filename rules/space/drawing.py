"""Changing a grid. Each function returns a new one."""

from collections.abc import Collection, Iterable
from itertools import pairwise

from rules.space.edges import Edge, edge_between, edges_of, segments_of
from rules.space.model import DOOR, FLOOR, LOCKED_DOOR, OPEN_DOOR, Door, Grid
from rules.space.squares import Square

DOORS = (DOOR, OPEN_DOOR, LOCKED_DOOR)


def drawn(grid: Grid, squares: Collection[Square], mark: str) -> Grid:
    """Floor also clears thin walls between the squares. A door beside a thin door changes that one."""
    chosen = set(squares)
    if mark in DOORS:
        touched = [door for door in grid.doors if chosen & sides_of(door)]
        grid = with_doors(grid, touched, mark)
        chosen -= {square for door in touched for square in sides_of(door)}
    grid = with_terrain(grid, chosen, mark)
    if mark != FLOOR:
        return grid
    walls = segments_of(edge for edge in edges_of(grid.walls) if not chosen.issuperset(edge))
    return Grid(rows=grid.rows, walls=walls, doors=tuple(door for door in grid.doors if not sides_of(door) <= chosen))


def with_terrain(grid: Grid, squares: Iterable[Square], mark: str) -> Grid:
    rows = [list(row) for row in grid.rows]
    for x, y in squares:
        rows[y][x] = mark
    return grid.model_copy(update={"rows": tuple(map("".join, rows))})


def with_doors(grid: Grid, doors: Collection[Door], state: str) -> Grid:
    changed = (door.model_copy(update={"state": state}) if door in doors else door for door in grid.doors)
    return grid.model_copy(update={"doors": tuple(changed)})


def opened_along(grid: Grid, squares: Collection[Square]) -> Grid:
    """With every shut door on a route open. If there is none, it is the same grid."""
    crossed: set[Edge] = {edge_between(*pair) for pair in pairwise(squares)}
    thin = [door for door in grid.doors if door.state == DOOR and not crossed.isdisjoint(edges_of(door.segments))]
    thick = [square for square in squares if grid.terrain(square) == DOOR]
    return with_terrain(with_doors(grid, thin, OPEN_DOOR), thick, OPEN_DOOR) if thin or thick else grid


def only(grid: Grid, seen: Collection[Square]) -> Grid:
    """What is known of a grid from the squares that have been seen. The rest is floor."""

    def known(edges: Iterable[Edge]) -> list[Edge]:
        return [edge for edge in edges if edge[0] in seen or edge[1] in seen]

    doors = ((segments_of(known(edges_of(door.segments))), door.state) for door in grid.doors)
    return Grid(
        rows=with_terrain(grid, (square for square in grid.squares() if square not in seen), FLOOR).rows,
        walls=segments_of(known(edges_of(grid.walls))),
        doors=tuple(Door(segments=segments, state=state) for segments, state in doors if segments),
    )


def sides_of(door: Door) -> set[Square]:
    return {square for edge in edges_of(door.segments) for square in edge}
