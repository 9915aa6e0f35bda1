"""Scattering crates, tables, trees and rubble over a canvas."""

from random import Random

from rules.space.generators.canvas import Canvas, block
from rules.space.generators.kinds import Furnishing
from rules.space.model import FLOOR
from rules.space.squares import Square

_TRIES = 12  # Squares that are tried for each thing.
_TRIES_FOR_ONLY_ONE = 200

_Pattern = dict[Square, str]


def furnish(canvas: Canvas, furnishings: list[Furnishing], rng: Random) -> None:
    """Place each furnishing in turn on the floor of its zone, as many times as it asks for and there is room."""
    floor = [square for square, mark in canvas.marks.items() if mark == FLOOR]
    zones = {
        None: floor,
        "rooms": [square for square in floor if square in canvas.rooms],
        "hall": [square for square in floor if square not in canvas.rooms],
    }
    for furnishing in furnishings:
        if zone := zones[furnishing.zone]:
            _scatter(canvas, furnishing, zone, rng)


def _scatter(canvas: Canvas, furnishing: Furnishing, zone: list[Square], rng: Random) -> None:
    """Put a furnishing on free floor at random places in a zone, never beside a door.

    The number wanted follows from the zone's size, and is at least one. Fewer are placed if the tries run out.
    """
    wanted = max(1, round(furnishing.per_hundred * len(zone) / 100))
    tries = wanted * _TRIES if furnishing.per_hundred else _TRIES_FOR_ONLY_ONE
    shapes = [(shape, _footprint(shape, clear=furnishing.clear)) for shape in _shapes(furnishing)]
    across, down = furnishing.lattice
    for _ in range(tries):
        x, y = rng.choice(zone)
        x, y = x - x % across, y - y % down
        shape, footprint = rng.choice(shapes)
        if any(canvas.marks.get((x + dx, y + dy)) != FLOOR for dx, dy in footprint):
            continue
        marks = {(x + dx, y + dy): mark for (dx, dy), mark in shape.items()}
        if furnishing.clear or not any(map(canvas.is_by_door, marks)):
            canvas.marks.update(marks)
            wanted -= 1
        if not wanted:
            return


def _shapes(furnishing: Furnishing) -> list[_Pattern]:
    """List the ways that a furnishing may lie, each as its marks by square.

    The first is as written. If it may turn, the second is at a right angle.
    """
    rows = furnishing.shape.split("/")
    upright = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != FLOOR}
    turned = {(y, x): mark for (x, y), mark in upright.items()}
    return [upright, turned] if furnishing.turns else [upright]


def _footprint(shape: _Pattern, *, clear: bool) -> list[Square]:
    """List the squares that must be bare floor for a shape to go down: its own, and if `clear` all around them."""
    if not clear:
        return list(shape)
    return list(dict.fromkeys(near for x, y in shape for near in block(x - 1, y - 1, x + 1, y + 1)))
