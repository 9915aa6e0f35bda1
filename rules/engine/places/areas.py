"""The shapes that a spell or a breath covers on the map, and who stands in them. Walls stop them, as they do blasts."""

import math
from dataclasses import dataclass

from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant
from rules.space.model import Shape
from rules.space.paths import squares_apart
from rules.space.squares import Point, square_of

_SLACK = 0.05  # Metres. Distances are judged to a tenth.


@dataclass(frozen=True, slots=True)
class Area:
    """A shape laid on the map. A radius or a cube lies around its origin; a cone or a line runs from it to `toward`."""

    shape: Shape
    size: float  # Metres: the radius, the length, or the side.
    origin: Point
    toward: Point
    diagonals: str = "exact"  # How the distance from the origin is counted.

    def holds(self, point: Point, scale: float) -> bool:
        """Whether the point is inside the area, ignoring walls. `scale` is the metres across a square.

        A cone or a line does not hold its own origin.
        """
        columns = point[0] - self.origin[0]
        rows = point[1] - self.origin[1]
        distance = squares_apart(columns, rows, self.diagonals) * scale
        across = columns * scale
        down = rows * scale
        if self.shape == "radius":
            return distance <= self.size + _SLACK
        if self.shape == "cube":
            return max(abs(across), abs(down)) <= self.size / 2 + _SLACK
        angle = math.atan2(self.toward[1] - self.origin[1], self.toward[0] - self.origin[0])
        along = across * math.cos(angle) + down * math.sin(angle)
        aside = abs(down * math.cos(angle) - across * math.sin(angle))
        # A cone is as wide as it is long, and a line is one square wide.
        half_width = along / 2 if self.shape == "cone" else scale / 2
        return along > 0 and distance <= self.size + _SLACK and aside <= half_width + _SLACK


def caught_in(scene: AnyScene, area: Area) -> list[AnyCombatant]:
    """List the combatants who are inside the area with no wall between them and its origin, the hidden included."""
    space = scene.space
    assert space.map is not None
    scale = space.map.scale
    layout = space.layout
    origin = square_of(area.origin)
    caught = []
    for who in scene.combatants:
        place = space.place(who)
        if place and area.holds(place, scale) and layout.sees(origin, square_of(place)):
            caught.append(who)
    return caught
