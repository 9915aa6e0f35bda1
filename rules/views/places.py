"""Where a piece is and how far off others are, in words, as far as the viewer may know."""

from rules.engine.places.chases import chases_seen, standing
from rules.engine.report import Viewer
from rules.engine.scene import AnyScene
from rules.engine.state import Combatant, Piece

_MOST_RANGES = 12


def knows_range(scene: AnyScene, viewer: Viewer, one: Piece, other: Piece) -> bool:
    """Whether there is a range between two different pieces, and the viewer may know where both are."""
    space = scene.space
    measured = space.keeps_ranges or space.are_placed(one, other)
    return measured and one is not other and space.shows(viewer, one) and space.shows(viewer, other)


def range_and_cover(scene: AnyScene, viewer: Viewer, one: Piece, other: Piece) -> list[str]:
    """List the range and any cover from the shooter `one` to the target `other`: `6 m`, `half cover`.

    It is only `out of sight` if the viewer may not know where the target is, or sees that the shooter has no line to
    it. It is empty if there is no range that the viewer may know.
    """
    space = scene.space
    if not space.shows(viewer, other) or (space.shows(viewer, one) and not space.in_sight(one, other)):
        return ["out of sight"]
    if not knows_range(scene, viewer, one, other):
        return []
    cover = space.cover_word(space.square(one), space.square(other))
    distance = scene.show_distance(space.between(one, other))
    return [distance, cover] if cover else [distance]


def place_row(scene: AnyScene, viewer: Viewer, piece: Piece) -> str:
    """Write the row of `/status` that says where a piece is, in what smoke, and how far it has moved.

    It is `Out of sight` if the viewer may not know its place, and empty if there is nothing to say.
    """
    space = scene.space
    if not space.shows(viewer, piece):
        return "Out of sight"
    at = ""
    if space.place(piece):
        at = f"At {space.where(piece)}"
    elif space.map:
        at = "Not on the map"
    moved = f"Moved {scene.show_distance(round(piece.moved, 1))} this round" if piece.moved else ""
    smoke = dict.fromkeys(f"In {cloud.word}" for cloud in space.clouds_between(piece, piece))
    return " · ".join(filter(None, (at, *smoke, moved)))


def ranges_to_foes(scene: AnyScene, viewer: Viewer, piece: Piece) -> dict[str, str]:
    """Map the name of each foe in sight of a piece to its range and cover, the nearest first.

    Foes who no longer stand, or whose range the viewer may not know, are left out. Past twelve, the rest are counted in
    one last entry, such as `3 more`.
    """
    space = scene.space

    def is_listed(other: Piece) -> bool:
        """Whether `other` is a standing foe in sight of the piece, at a range that the viewer may know."""
        if other.side == piece.side or (isinstance(other, Combatant) and not scene.stands(other)):
            return False
        return knows_range(scene, viewer, piece, other) and space.in_sight(piece, other)

    foes = sorted(filter(is_listed, scene.pieces), key=lambda other: space.between(piece, other))
    ranges = {other.name: ", ".join(range_and_cover(scene, viewer, piece, other)) for other in foes[:_MOST_RANGES]}
    if len(foes) > _MOST_RANGES:
        ranges[f"{len(foes) - _MOST_RANGES} more"] = "farther off"
    return ranges


def chases(scene: AnyScene, viewer: Viewer) -> list[str]:
    """Write a row of the tracker for each chase that the viewer sees: `Chaser is 50 m behind Getaway, gaining`."""
    return [standing(scene, pursuer, quarry) for pursuer, quarry in chases_seen(scene, viewer)]
