"""What stands on the floor: low cover, rough ground and trees. Each is drawn on one clear square."""

from random import Random

from cogs.draw.map.sketch import Sketch, around

_SHADOW = "#00000048"


def crate(sketch: Sketch, rng: Random) -> None:
    """Paint a wooden crate, seen from above."""
    sketch.box((0.18, 0.22, 0.94, 0.96), _SHADOW, 0.06)
    sketch.box((0.12, 0.12, 0.88, 0.88), "#5c3f1c", 0.05)
    sketch.box((0.16, 0.16, 0.84, 0.84), "#d2a45f", 0.03)
    sketch.box((0.27, 0.27, 0.73, 0.73), "#9c6f33")
    sketch.line([(0.25, 0.25), (0.75, 0.75)], "#d2a45f", 0.1)
    sketch.line([(0.25, 0.75), (0.75, 0.25)], "#d2a45f", 0.1)


def cargo_case(sketch: Sketch, rng: Random) -> None:
    """Paint a strapped green cargo case, seen from above. It is always the same: `rng` is not used."""
    sketch.box((0.16, 0.26, 0.96, 0.94), _SHADOW, 0.1)
    sketch.box((0.1, 0.16, 0.9, 0.86), "#39432f", 0.1)
    sketch.box((0.14, 0.2, 0.86, 0.7), "#95a56c", 0.07)
    sketch.box((0.14, 0.68, 0.86, 0.82), "#66744a", 0.04)
    for strap in (0.28, 0.64):
        sketch.box((strap, 0.2, strap + 0.08, 0.82), "#4b573a")


def table(sketch: Sketch, rng: Random) -> None:
    """Paint a round table with a plate on it, seen from above."""
    sketch.disc((0.55, 0.58), 0.4, _SHADOW)
    sketch.disc((0.5, 0.5), 0.41, "#4a2b14")
    sketch.disc((0.5, 0.5), 0.36, "#9a6236")
    sketch.disc(around((0.5, 0.5), rng.uniform(0, 360), 0.17), 0.075, "#f1e6cc")


def barrel(sketch: Sketch, rng: Random) -> None:
    """Paint a hooped barrel, seen from above."""
    sketch.disc((0.55, 0.58), 0.38, _SHADOW)
    sketch.disc((0.5, 0.5), 0.39, "#3b2a19")
    sketch.disc((0.5, 0.5), 0.34, "#8c8f96")
    sketch.disc((0.5, 0.5), 0.29, "#b4813f")
    for x in (0.4, 0.6):
        sketch.line([(x, 0.23), (x, 0.77)], "#7a5326", 0.035)


def boulder(sketch: Sketch, rng: Random) -> None:
    """Paint a grey boulder with a random outline."""
    outline = [(bearing + rng.uniform(-12, 12), rng.uniform(0.9, 1.05)) for bearing in range(0, 360, 51)]
    layers = (((0.55, 0.59), 0.42, _SHADOW), ((0.5, 0.51), 0.44, "#45474b"), ((0.5, 0.51), 0.38, "#84878c"))
    for middle, radius, colour in (*layers, ((0.46, 0.44), 0.26, "#b0b3b6")):
        sketch.polygon([around(middle, bearing, radius * far) for bearing, far in outline], colour)


def rubble(sketch: Sketch, rng: Random) -> None:
    """Paint a square strewn with stones."""
    sketch.box((0, 0, 1, 1), "#4a3a2030")
    for x, y in ((0.24, 0.24), (0.7, 0.2), (0.5, 0.5), (0.2, 0.72), (0.8, 0.6), (0.56, 0.84)):
        middle = x + rng.uniform(-0.05, 0.05), y + rng.uniform(-0.05, 0.05)
        radius = rng.uniform(0.08, 0.13)
        turn = rng.randrange(90)
        for grown, colour in ((1.25, "#625a4e"), (0.8, "#aaa293")):
            sketch.polygon([around(middle, turn + bearing, radius * grown) for bearing in (0, 80, 170, 260)], colour)


def undergrowth(sketch: Sketch, rng: Random) -> None:
    """Paint a square with tufts of grass."""
    sketch.box((0, 0, 1, 1), "#3d6b2248")
    for x, y in ((0.27, 0.45), (0.73, 0.55), (0.42, 0.92)):
        root = (x + rng.uniform(-0.04, 0.04), y + rng.uniform(-0.04, 0.04))
        for bearing in (-55, -25, 0, 25, 55):
            sketch.line([root, around(root, bearing, rng.uniform(0.2, 0.3))], "#4d7a30", 0.045)


def tree(sketch: Sketch, rng: Random) -> None:
    """Paint the crown of a tree, seen from above."""
    turn = rng.randrange(60)
    layers = (
        ((0.53, 0.55), 0.27, 0.2, _SHADOW),
        ((0.5, 0.5), 0.29, 0.21, "#173a22"),
        ((0.49, 0.48), 0.26, 0.18, "#2b6236"),
        ((0.44, 0.41), 0.14, 0.12, "#43834a"),
    )
    for middle, spread, radius, colour in layers:
        sketch.disc(middle, spread, colour)
        for bearing in range(turn, turn + 360, 52):
            sketch.disc(around(middle, bearing, spread), radius, colour)
