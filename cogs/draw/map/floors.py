"""The pattern of each kind of floor, drawn on one square. All are faint, so that tokens and marks stand out."""

from random import Random

from cogs.draw.map.sketch import Sketch

_SHADE, _GLINT = "#00000020", "#ffffff38"


def bare(sketch: Sketch, rng: Random) -> None:
    """Leave the floor with no pattern."""


def plating(sketch: Sketch, rng: Random) -> None:
    """Paint a floor tile as a riveted plate, now and then with a grille."""
    sketch.box((0, 0, 1, 0.09), _GLINT)
    sketch.box((0, 0.09, 0.09, 1), _GLINT)
    for x in (0.19, 0.85):
        for y in (0.19, 0.85):
            sketch.disc((x, y), 0.035, "#00000030")
    if rng.random() < 0.2:
        for y in (0.38, 0.52, 0.66):
            sketch.line([(0.33, y), (0.71, y)], _SHADE, 0.05)


def concrete(sketch: Sketch, rng: Random) -> None:
    """Paint a floor tile as a speckled slab, now and then cracked."""
    _speckle(sketch, rng, 7)
    if rng.random() < 0.2:
        _crack(sketch, rng)


def paving(sketch: Sketch, rng: Random) -> None:
    """Paint a floor tile as three courses of staggered stones."""
    for course in range(3):
        top = course / 3
        shift = 0.25 if course % 2 else 0
        for left in (-0.5 + shift, shift, 0.5 + shift):
            sketch.box((left + 0.04, top + 0.04, left + 0.5, top + 1 / 3), rng.choice(["#ffffff28", "#ffffff40"]), 0.05)


def boards(sketch: Sketch, rng: Random) -> None:
    """Paint a floor tile as three planks, with a joint here and there."""
    for plank in range(3):
        top, bottom = plank / 3, (plank + 1) / 3
        if plank == 1:
            sketch.box((0, top, 1, bottom), "#ffffff20")
        sketch.line([(0, top), (1, top)], "#5a32101f", 0.035)
        if rng.random() < 0.35:
            joint = rng.uniform(0.25, 0.75)
            sketch.line([(joint, top), (joint, bottom)], "#5a321030", 0.035)


def grass(sketch: Sketch, rng: Random) -> None:
    """Paint a few tufts of grass on a floor tile, and now and then a flower."""
    for _ in range(rng.randint(1, 3)):
        x, y = rng.uniform(0.18, 0.82), rng.uniform(0.28, 0.88)
        for lean in (-0.07, 0, 0.07):
            sketch.line([(x + lean / 2, y), (x + lean * 1.3, y - 0.12)], "#2c601838", 0.03)
    if rng.random() < 0.25:
        sketch.disc((rng.uniform(0.2, 0.8), rng.uniform(0.2, 0.8)), 0.04, "#fbf7d8")


def rock(sketch: Sketch, rng: Random) -> None:
    """Paint grit on a floor tile, and half the time a crack."""
    _speckle(sketch, rng, 5)
    if rng.random() < 0.5:
        _crack(sketch, rng)


def flagstones(sketch: Sketch, rng: Random) -> None:
    """Paint a floor tile as one worn stone, or two or three smaller ones."""
    across, down = rng.uniform(0.4, 0.65), rng.uniform(0.4, 0.65)
    stones = rng.choice(
        [
            [(0.0, 0.0, 1.0, 1.0)],
            [(0.0, 0.0, 1.0, down), (0.0, down, 1.0, 1.0)],
            [(0.0, 0.0, across, 1.0), (across, 0.0, 1.0, down), (across, down, 1.0, 1.0)],
        ]
    )
    for left, top, right, bottom in stones:
        sketch.box((left + 0.06, top + 0.06, right - 0.01, bottom - 0.01), rng.choice(["#ffffff30", "#ffffff48"]), 0.08)


def _speckle(sketch: Sketch, rng: Random, specks: int) -> None:
    """Scatter this many small dark specks over a floor tile."""
    for _ in range(specks):
        sketch.disc((rng.uniform(0.12, 0.92), rng.uniform(0.12, 0.92)), rng.uniform(0.015, 0.035), _SHADE)


def _crack(sketch: Sketch, rng: Random) -> None:
    """Draw a jagged crack across a floor tile."""
    level = rng.uniform(0.3, 0.7)
    sketch.line([(x, level + rng.uniform(-0.16, 0.16)) for x in (0.2, 0.4, 0.6, 0.82)], _SHADE, 0.03)
