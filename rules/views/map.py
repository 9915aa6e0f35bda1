"""The map as one viewer may know it. The picture and its words are made from this alone, so they can leak nothing."""

from collections import Counter
from dataclasses import dataclass

from rules.engine import lookup
from rules.engine.places.fog import is_foggy
from rules.engine.places.moves import squares_in_reach
from rules.engine.report import Viewer
from rules.engine.scene import AnyScene
from rules.engine.state import FOES, PARTY, AnyCombatant, AnyVehicle, Vehicle
from rules.space.drawing import only
from rules.space.model import Grid, Look, Map
from rules.space.squares import Point, Square, centre, compass, square_named, square_of
from rules.text import units
from rules.text.names import fold, listed, quoted
from rules.text.refusal import Refusal

WHOLE = "all"


@dataclass(frozen=True, slots=True)
class Token:
    name: str
    label: str  # Initials or a number, of at most three characters.
    side: str
    team: int  # 0 for the party, 1 for the foes, and further numbers for other sides.
    at: Point
    where: str
    health: str = "unhurt"  # Or `injured`, or `down`.
    on_turn: bool = False
    hidden: bool = False  # From the players, though not from this viewer.
    heading: int | None = None  # Only a vehicle has one.
    trail: tuple[Point, ...] = ()
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class MapView:
    title: str
    scale: float
    grid: Grid | None  # With bare floor where it is dark.
    dark: frozenset[Square]
    background: str | None
    tokens: tuple[Token, ...]
    unplaced: tuple[str, ...]
    reach: frozenset[Square]  # Of the one whose turn it is.
    blast: tuple[Point, float] | None  # Its centre, and its radius in squares.
    focus: Point | None  # What a cropped picture must show.
    whole: bool = False  # Not to be cropped.
    clouds: tuple[tuple[Point, float], ...] = ()  # As for the blast.
    look: Look = "plain"
    in_feet: bool = False

    def show_distance(self, metres: float) -> str:
        """A distance in the table's units."""
        return units.show_feet(metres) if self.in_feet else units.show_metres(metres)

    def positions(self) -> int:
        """A number that changes when something has moved or fallen, or the ground has changed."""
        tokens = tuple((token.name, token.at, token.heading, token.health == "down") for token in self.tokens)
        return hash((self.grid, self.scale, self.background, self.dark, self.blast, self.clouds, tokens))


def map_view(scene: AnyScene, viewer: Viewer, around: str | None = None) -> MapView:
    if not (ground := scene.encounter.map):
        raise Refusal("This encounter has no map. A referee makes one with /map new.")
    space, grid = scene.space, ground.grid
    dark = frozenset[Square]()
    if grid and is_foggy(scene) and not viewer.referee:
        seen = ground.seen_squares()
        grid, dark = only(grid, seen), frozenset(grid.squares()) - seen
    shown = [piece for piece in scene.pieces if space.place(piece) and space.shows(viewer, piece)]
    # A rider has no token of their own, unless the viewer cannot see what they ride in.
    vehicles = {piece.id for piece in shown if isinstance(piece, Vehicle)}
    drawn = [piece for piece in shown if isinstance(piece, Vehicle) or piece.vehicle not in vehicles]
    teams = list(dict.fromkeys([PARTY, FOES, *(piece.side for piece in drawn)]))
    labels = labels_for([piece.name for piece in drawn])
    tokens = tuple(
        _token(scene, viewer, piece, label, teams.index(piece.side)) for piece, label in zip(drawn, labels, strict=True)
    )
    whole = around is not None and fold(around) == WHOLE
    return MapView(
        title="" if dark else ground.name,  # A stock map's name would give its rooms away.
        scale=ground.scale,
        in_feet=scene.in_feet,
        grid=grid,
        dark=dark,
        background=ground.background,
        tokens=tokens,
        unplaced=tuple(piece.name for piece in scene.visible(viewer) if space.place(piece) is None),
        reach=_reach(scene, viewer, shown) - dark,
        blast=_blast(scene, ground, dark),
        focus=_asked_for(scene, viewer, ground, around) if around and not whole else _action(scene, viewer, shown),
        whole=whole,
        look=ground.look,
        clouds=tuple(
            (each.at, ground.squares_in(each.radius)) for each in space.clouds if square_of(each.at) not in dark
        ),
    )


def labels_for(names: list[str]) -> list[str]:
    """`Mara` is Ma, `Pirate 2` is P2 and `Yazirian Raider` is YR. Those that would be alike are told apart."""
    labels = [_initials(name) for name in names]
    counts, taken = Counter(labels), set(labels)
    for place, (name, label) in enumerate(zip(names, labels, strict=True)):
        if counts[label] > 1:
            letters = [letter for letter in name.lower() if letter.isalpha()]
            number = label[1:] if label[1:].isdecimal() else ""
            others = [label[0] + letter + number for letter in letters[1:]] + [*map(str, range(1, len(names) + 1))]
            labels[place] = next(other for other in others if other not in taken and len(other) <= 3)
            taken.add(labels[place])
    return labels


def _initials(name: str) -> str:
    words = "".join(letter if letter.isalnum() else " " * (letter != "'") for letter in name).split() or ["?"]
    first, last = words[0], words[-1]
    if last.isdecimal():
        return last[-3:] if len(words) == 1 else (first[0].upper() + last)[-3:]
    return (first[0] + last[0]).upper()[:3] if len(words) > 1 else first[:2].capitalize()


def _token(scene: AnyScene, viewer: Viewer, piece: AnyCombatant | AnyVehicle, label: str, team: int) -> Token:
    space, health = scene.space, scene.health(piece).word
    at = space.place(piece)
    assert at is not None
    notes = [] if health == "unhurt" else [scene.word_for(piece)]
    if isinstance(piece, Vehicle):
        assert scene.rules.vehicles is not None
        crew, heading = [who for who in scene.aboard(piece) if scene.sees(viewer, who)], piece.heading
        notes += [f"{piece.speed} {scene.rules.vehicles.speed_unit} {compass(heading)}" if piece.speed else "stopped"]
        notes += [f"{piece.altitude} m up"] if piece.altitude else []
        notes += [f"carrying {listed([who.name for who in crew], most=4)}"] if crew else []
    else:
        crew, heading = [piece], None
    notes += dict.fromkeys(f"in {cloud.word}" for cloud in space.clouds_between(piece, piece))
    return Token(
        name=piece.name,
        label=label,
        side=piece.side,
        team=team,
        at=at,
        where=space.where(piece),
        health=health,
        on_turn=any(map(scene.is_turn_of, crew)),
        hidden=piece.hidden,
        heading=heading,
        trail=tuple(space.trail(viewer, piece)),
        notes=(*notes, *(["hidden"] if piece.hidden else [])),
    )


def _reach(scene: AnyScene, viewer: Viewer, shown: list[AnyCombatant | AnyVehicle]) -> frozenset[Square]:
    """How far a foe can go would tell of its wounds, so that is only for those who may read its figures."""
    who = scene.combatant(scene.turn.actor) if scene.turn else None
    if who is None or who not in shown or not scene.reads_figures(viewer, who):
        return frozenset()
    return frozenset(squares_in_reach(scene, who, viewer))


def _blast(scene: AnyScene, ground: Map, dark: frozenset[Square]) -> tuple[Point, float] | None:
    """The latest, for the rest of its round and the next."""
    blast = ground.blast
    if not blast or square_of(blast.at) in dark or scene.clock - blast.clock > scene.rules.time.round_length:
        return None
    return blast.at, ground.squares_in(blast.radius)


def _action(scene: AnyScene, viewer: Viewer, shown: list[AnyCombatant | AnyVehicle]) -> Point | None:
    """A player's own combatant, else the one whose turn it is, else any player's."""

    def rank(who: AnyCombatant) -> tuple[bool, bool, bool]:
        own = not viewer.referee and scene.controls(viewer, who)
        return own, scene.is_turn_of(who), who.controller is not None

    people = [piece for piece in shown if not isinstance(piece, Vehicle)]
    return scene.space.place(max(people, key=rank) if people else shown[0]) if shown else None


def _asked_for(scene: AnyScene, viewer: Viewer, ground: Map, around: str) -> Point:
    square = square_named(around)
    if square and not any(fold(piece.name) == fold(around) for piece in scene.visible(viewer)):
        if ground.grid and not ground.grid.holds(square):
            raise Refusal(f"{quoted(around)} is off the map, which is {ground.grid.width} by {ground.grid.height}.")
        return centre(square)
    piece = lookup.find_piece(scene, viewer, around)
    if (at := scene.space.place(piece)) is None or not scene.space.shows(viewer, piece):
        raise Refusal(f"{piece.name} is not on the map, as far as you can see.")
    return at
