"""Where things are. Every question of distance, sight and cover is asked here, through `scene.space`.

Two pieces that both have a place use the map. Otherwise their pair's range holds.
"""

import math
from functools import lru_cache
from typing import TYPE_CHECKING

from rules.engine.options import DIAGONALS, FOG, Value
from rules.engine.orders import AnyOrder, AnyTarget
from rules.engine.report import PUBLIC, Viewer
from rules.engine.state import AnyCombatant, Combatant, Piece, Vehicle
from rules.engine.words import NO_WORDS, Situation, group_of, read_word
from rules.space.layout import Cover, Layout, lies_between
from rules.space.model import Cloud, Map
from rules.space.paths import squares_apart
from rules.space.squares import (
    Point,
    Square,
    centre,
    compass,
    has_name,
    heading_to,
    name_of,
    nearest_on_line,
    square_of,
    steps_apart,
)

if TYPE_CHECKING:
    from rules.engine.scene import AnyScene

TOUCHING = 1.0  # Metres between neighbours, or between two who ride together.


class Space:
    """Answers a scene's questions of place, distance, sight and cover, with a map or without one."""

    __slots__ = ("_scene",)

    def __init__(self, scene: "AnyScene") -> None:
        self._scene = scene

    # Places.

    @property
    def map(self) -> Map | None:
        """The encounter's map, or None if it has none."""
        return self._scene.encounter.map

    @property
    def layout(self) -> Layout:
        """The map's walls and ground, which answer questions of sight and cover."""
        return self._scene.layout

    def carrier(self, piece: Piece) -> Piece:
        """Return the vehicle that a piece rides in, or else the piece itself."""
        if not (self._scene.encounter.vehicles and isinstance(piece, Combatant)):
            return piece
        return self._scene.vehicle_of(piece) or piece

    def place(self, piece: Piece | None) -> Point | None:
        """Return a piece's point on the map, which for a rider is the vehicle's. It is None if it has no place."""
        encounter = self._scene.encounter
        if piece is None or encounter.map is None:
            return None
        return self.carrier(piece).at if encounter.vehicles else piece.at

    def square(self, piece: Piece | None) -> Square | None:
        """Return the map square of a piece, or of the vehicle that carries it. None if it has no place."""
        return square_of(place) if (place := self.place(piece)) else None

    def altitude(self, piece: Piece) -> int:
        """Return the altitude of a vehicle, or of the one that a combatant rides in. It is 0 on foot."""
        carrier = self.carrier(piece)
        return carrier.altitude if isinstance(carrier, Vehicle) else 0

    def spot(self, target: AnyTarget) -> Square | None:
        """Return the square that a target names, or else the one that it stands on. None if it has neither."""
        return target.square or self.square(target.piece)

    def are_placed(self, *pieces: Piece | None) -> bool:
        """Whether there is a map, and all these pieces are on it."""
        return self._scene.encounter.map is not None and all(map(self.place, pieces))

    def where(self, piece: Piece) -> str:
        """Name a piece's square, such as `D7`, or return "" if it has no place."""
        return self.name(square) if (square := self.square(piece)) else ""

    def name(self, square: Square) -> str:
        """Name a square: `D7`, or beyond the names and the edges, `120 m north of A1`."""
        assert self.map is not None
        is_named = self.map.grid.holds(square) if self.map.grid else has_name(square)
        if is_named:
            return name_of(square)
        distance = self._scene.show_distance(round(math.hypot(*square) * self.map.scale))
        return f"{distance} {compass(heading_to((0, 0), square))} of A1"

    def standing(self, viewer: Viewer = PUBLIC) -> list[tuple[AnyCombatant, Square]]:
        """List the combatants on foot on the map, not fallen, whom the viewer knows of, each with their square."""
        scene = self._scene
        return [
            (who, square_of(who.at))
            for who in scene.combatants
            if who.at and who.vehicle is None and scene.sees(viewer, who) and not scene.health(who).fallen
        ]

    # Ranges.

    @property
    def keeps_ranges(self) -> bool:
        """Whether the ruleset keeps distances between pieces when there is no map."""
        return self._scene.rules.default_range is not None

    def between(self, one: Piece, other: Piece | None) -> float:
        """Return the metres between two pieces: by the map, else their pair's range, else the encounter's.

        With None for `other` it is the encounter's. Two who ride together are touching, unless given a range.
        """
        encounter = self._scene.encounter
        if encounter.map and not encounter.vehicles and other and one.at and other.at:
            return self.apart(one.at, other.at)  # The usual case on a map, which a forecast asks about most of all.
        if other is None:
            return self._usual_range()
        first = one
        second = other
        height = 0
        if encounter.vehicles:
            first, second = self.carrier(one), self.carrier(other)
            height = self.altitude(first) - self.altitude(second)
        if encounter.map and first.at and second.at:
            return self.apart(first.at, second.at, height)
        if first is second:
            return encounter.ranges.get(pair_key(one, other), TOUCHING)
        if ranges := encounter.ranges:
            metres = ranges.get(pair_key(first, second))
            if metres is None and encounter.vehicles:
                metres = ranges.get(pair_key(one, other))  # A rider's own stands in until the vehicle is given one.
            if metres is not None:
                return metres
        return self._usual_range()

    def _usual_range(self) -> float:
        """Return the metres between pieces with no range of their own: the encounter's, or the game's default, or 0."""
        metres = self._scene.encounter.range
        if metres is None:
            return self._scene.rules.default_range or 0
        return metres

    def apart(self, one: Point, other: Point, height: float = 0) -> float:
        """Return the metres between two points of the map, to a tenth, allowing for `height` and diagonals.

        Neighbouring squares count as touching, or only the same one where squares are large enough to share.
        """
        board = self._scene.encounter.map
        assert board is not None
        return _metres_apart(one, other, height, board.scale, board.crowds, self._scene.option(DIAGONALS))

    def range_to(self, order: AnyOrder, target: Piece | None) -> float:
        """Return the metres from an order's actor to a target: the typed range if any, else the distance between them.

        With no target, it is to the square that the order names, or else the encounter's usual range.
        """
        if order.range is not None:
            return order.range
        if target is None and (place := self.place(order.actor)):
            for each in order.targets:
                if each.square:
                    return self.apart(place, centre(each.square), self.altitude(order.actor))
        return self.between(order.actor, target)

    def set_range(self, one: Piece, other: Piece, metres: float) -> None:
        """Remember the range between two pieces. It does nothing if both are on the map.

        A rider's range to anybody outside is kept as their vehicle's.
        """
        if self.are_placed(one, other):
            return
        first, second = self.carrier(one), self.carrier(other)
        key = pair_key(one, other) if first is second else pair_key(first, second)
        self._scene.encounter.ranges[key] = metres

    # Sight and cover.

    def in_sight(self, one: Piece, other: Piece) -> bool:
        """Whether no wall or shut door is between two pieces. It does not ask who is hidden.

        It is True if either is off the map.
        """
        here, there = self.square(one), self.square(other)
        return not (here and there) or self.layout.sees(here, there)

    def cover_word(self, shooter: Square | None, target: Square | None) -> str | None:
        """Return the game's situation word for the cover that the map gives a target's square against a shooter's.

        It is None if nothing shelters it, if either square is None, or if the game has no such word.
        """
        cover = self.layout.cover(shooter, target) if shooter and target else None
        if not cover:
            return None
        words = self._scene.catalogue.map
        word = words.low_cover if cover is Cover.LOW else words.corner_cover
        return word or None

    @property
    def clouds(self) -> list[Cloud]:
        """The clouds of smoke that have not yet lifted."""
        return [cloud for cloud in self.map.clouds if cloud.ends > self._scene.clock] if self.map else []

    def is_in(self, cloud: Cloud, point: Point) -> bool:
        """Whether a point is within a cloud's radius, with no wall between it and the cloud's middle."""
        assert self.map is not None
        near = round(math.dist(cloud.at, point) * self.map.scale, 1) <= cloud.radius
        return near and self.layout.sees(square_of(cloud.at), square_of(point))

    def clouds_between(self, one: Piece, other: Piece) -> list[Cloud]:
        """List the clouds that the line between two pieces touches.

        With the same piece twice, those that it stands in.
        """
        if not (self.map and self.map.clouds):
            return []
        here, there = self.place(one), self.place(other)
        if not (here and there):
            return []
        return [
            cloud
            for cloud in self.clouds
            if any(self.is_in(cloud, point) for point in (here, there, nearest_on_line(cloud.at, here, there)))
        ]

    def in_line(self, shooter: Piece, target: Piece) -> list[AnyCombatant]:
        """List those who stand on the line between two pieces, nearest the shooter first, the hidden included.

        It is empty if either is off the map.
        """
        here, there = self.square(shooter), self.square(target)
        if not (here and there):
            return []
        found = [who for who, square in self.standing(Viewer(referee=True)) if lies_between(square, here, there)]
        return sorted(found, key=lambda who: self.between(shooter, who))

    def engaged_with(self, target: Piece, shooter: Piece) -> list[AnyCombatant]:
        """List the target's able foes who stand next to it on the map, other than the shooter and the hidden.

        One with a wall between them does not count. It is empty if the target is a vehicle, rides in one or is off the
        map.
        """
        scene = self._scene
        if not (self.map and isinstance(target, Combatant) and target.at):
            return []
        near = (who for who in scene.combatants if who.at and who.side != target.side and who is not shooter)
        touching = (who for who in near if who.at and self.apart(who.at, target.at) <= TOUCHING)
        return [who for who in touching if not who.hidden and scene.is_able(who) and self.in_sight(who, target)]

    # The words that hold for an attack. What lasts on a piece wins over the map, and what is typed wins over both.

    def around(self, order: AnyOrder, target: AnyTarget) -> Situation:
        """Return the situation words that hold at an attack's target, such as its cover and how it has moved.

        They come from the scene's effects, the map, the target's effects and the order, and the later win. The map adds
        words only if the attacker and the target are both on it.
        """
        scene = self._scene
        piece = target.piece
        if piece is None or not self.are_placed(order.actor, piece):
            return scene.lasting(piece) | order.situation
        words = scene.catalogue.map
        found = [self._cover_to_add(order.actor, piece), self._gait(piece, words.target_gaits)]
        found += [cloud.word for cloud in self.clouds_between(order.actor, piece)]
        if words.target_metres and (metres := int(self.carrier(piece).moved)):
            found.append(f"{words.target_metres} {metres}")
        if words.into_melee and self.engaged_with(piece, order.actor):
            found.append(words.into_melee)
        own = Situation((effect.name, effect.value) for effect in piece.effects) if piece.effects else NO_WORDS
        return scene.lasting() | self._situation(found) | own | order.situation

    def _cover_to_add(self, shooter: Piece, target: Piece) -> str | None:
        """Return the map's word for a target's cover, or the whole scene's if that is better.

        It is None if the map gives no cover. A game lists its covers from the worst up.
        """
        scene = self._scene
        mapped = self.cover_word(self.square(shooter), self.square(target))
        everywhere = scene.word_of(scene.lasting(), "cover") if mapped else None
        if not (mapped and everywhere):
            return mapped
        return max(mapped, everywhere, key=group_of(scene.catalogue.words, "cover").index)

    def own(self, order: AnyOrder) -> Situation:
        """Return the situation words that hold for the attacker, such as how they have moved.

        They come from the map, the lasting effects and the order, and the later win. The map adds a word for walking or
        running, and only if the attacker is on it.
        """
        scene = self._scene
        gaits = self._scene.catalogue.map.own_gaits
        lasting = scene.lasting(order.actor) | order.situation
        if not self.place(order.actor):
            return lasting
        return self._situation([self._gait(order.actor, gaits, closing=order.closing)]) | lasting

    def _gait(self, piece: Piece, words: tuple[str, str], *, closing: str | None = None) -> str | None:
        """Return the first of `words` if a combatant has walked this round, the second if they have run, or else None.

        `closing` is `walk` or `run` if they are about to move into melee, which counts as done. A vehicle gives None.
        """
        if not isinstance(piece, Combatant):
            return None
        walked, ran = words
        if piece.ran or closing == "run":
            return ran
        return walked if piece.moved or closing else None

    def _situation(self, texts: list[str | None]) -> Situation:
        """Read the texts as the catalogue's situation words, passing over any that is blank or no word."""
        if not any(texts):
            return NO_WORDS
        vocabulary = self._scene.catalogue.words
        return Situation(filter(None, (read_word(text, vocabulary) for text in texts if text)))

    # What a viewer may know.

    def is_dark(self, viewer: Viewer, square: Square) -> bool:
        """Whether fog hides a square from the viewer. It is always False for a referee, and with no map or no fog."""
        return bool(not viewer.referee and self.map and self._scene.option(FOG) and not self.map.has_seen(square))

    def shows(self, viewer: Viewer, piece: Piece) -> bool:
        """Whether the viewer may know where a piece is. A referee always may.

        Others must know of the piece. It must then be theirs, be on a square clear of fog, or have no place on the map.
        """
        if viewer.referee:
            return True
        if not self._scene.sees(viewer, piece):
            return False
        square = self.square(piece)
        return square is None or self._scene.controls(viewer, piece) or not self.is_dark(viewer, square)

    def trail(self, viewer: Viewer, piece: Piece) -> list[Point]:
        """List the points of a piece's last move. It is empty if there was none, or fog hides any from the viewer."""
        if not (piece.trail and self.shows(viewer, piece)):
            return []
        if any(self.is_dark(viewer, square_of(point)) for point in piece.trail):
            return []
        return piece.trail


@lru_cache(maxsize=16_384)
def _metres_apart(one: Point, other: Point, height: float, scale: float, crowds: bool, diagonals: Value) -> float:
    """Return the metres between two points, to a tenth, allowing for height and the rule for diagonals.

    Neighbouring squares count as touching, which is 1 m. With `crowds`, only the same square does.
    """
    touching = steps_apart(square_of(one), square_of(other)) <= (0 if crowds else 1)
    squares = squares_apart(one[0] - other[0], one[1] - other[1], str(diagonals))
    return round(math.hypot(TOUCHING if touching else squares * scale, height), 1)


def pair_key(one: Piece, other: Piece) -> str:
    """Return the key of two pieces in `Encounter.ranges`: their ids, the lower first, as in `3-7`."""
    first, second = one.id, other.id
    return f"{first}-{second}" if first < second else f"{second}-{first}"
