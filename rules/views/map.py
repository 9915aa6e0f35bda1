"""The map as one viewer may know it. The picture and its words are made from this alone, so they can leak nothing."""

from dataclasses import dataclass

from rules.engine import lookup
from rules.engine.places.chases import chases_seen, standing
from rules.engine.places.fog import is_foggy
from rules.engine.places.labels import token_labels, with_tokens
from rules.engine.places.moves import squares_in_reach
from rules.engine.report import Viewer
from rules.engine.scene import AnyScene
from rules.engine.state import FOES, PARTY, AnyCombatant, AnyVehicle, Vehicle
from rules.space.drawing import known_part
from rules.space.model import Grid, Look, Map
from rules.space.squares import Point, Square, centre, compass, square_named, square_of
from rules.text import units
from rules.text.names import fold, listed, quoted
from rules.text.refusal import Refusal
from rules.views.marks import Mark, blast_mark, smoke_marks

WHOLE = "all"


@dataclass(frozen=True, slots=True)
class Token:
    """A combatant or a vehicle on the map."""

    name: str
    label: str  # Initials, after any number: `Ma`, `2G`.
    side: str
    team: int  # 0 for the party, 1 for the foes, and further numbers for other sides.
    at: Point
    where: str
    health: str = "unhurt"  # `unhurt`, `injured` or `down`.
    # The share of its health left, 0 to 1, if it is hurt and the viewer may read its figures.
    share_left: float | None = None
    on_turn: bool = False
    hidden: bool = False  # Whether it is hidden from the players, though not from this viewer.
    heading: int | None = None  # Only a vehicle has one.
    speed: str = ""  # Of a vehicle: `60 kph`, or `stopped`.
    trail: tuple[Point, ...] = ()
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class ChaseView:
    """A chase as the picture shows it: the two vehicles, and how it stands."""

    pursuer: Token
    quarry: Token
    gap: str  # `40 m`.
    standing: str  # `Chaser is 40 m behind Getaway, gaining`.


@dataclass(frozen=True, slots=True)
class MapView:
    """All that a picture or a list of the map may show to one viewer."""

    title: str
    scale: float
    grid: Grid | None  # The ground, with bare floor in place of whatever is dark.
    dark: frozenset[Square]
    background: str | None
    tokens: tuple[Token, ...]
    unplaced: tuple[str, ...]
    reach: frozenset[Square]  # The squares that the one whose turn it is can reach.
    blast: Mark | None
    focus: Point | None  # What a cropped picture must show.
    whole: bool = False  # Whether to show the whole map, with no cropping.
    clouds: tuple[Mark, ...] = ()
    shot: tuple[Point, Point] | None = None  # The latest: where from, and where to.
    chases: tuple[ChaseView, ...] = ()
    on_the_road: bool = False  # It is a chase over open ground, where the squares mean nothing.
    look: Look = "plain"
    in_feet: bool = False

    def show_distance(self, metres: float) -> str:
        """A distance in the table's units."""
        return units.show_feet(metres) if self.in_feet else units.show_metres(metres)

    def positions(self) -> int:
        """Return a hash of the ground, the marks and the tokens' states, which changes when an earlier picture would
        mislead.
        """
        tokens = tuple((token.name, token.at, token.heading, token.health, token.on_turn) for token in self.tokens)
        return hash((self.grid, self.scale, self.background, self.dark, self.blast, self.clouds, tokens))


def map_view(scene: AnyScene, viewer: Viewer, around: str | None = None) -> MapView:
    """Build the map as the viewer may know it. Refuses if the encounter has none.

    `around` is a name or a square to centre a cropped picture on, or `all` for no cropping. It is refused if it is off
    the map, or names no piece that the viewer sees there.
    """
    if not (ground := scene.encounter.map):
        raise Refusal("This encounter has no map. A referee makes one with /map new.")
    space = scene.space
    grid = ground.grid
    dark = frozenset[Square]()
    if grid and is_foggy(scene) and not viewer.referee:
        seen = ground.seen_squares()
        dark = frozenset(grid.squares()) - seen
        grid = known_part(grid, seen)
    shown = [piece for piece in scene.pieces if space.place(piece) and space.shows(viewer, piece)]
    tokens = _tokens(scene, viewer)
    whole = around is not None and fold(around) == WHOLE
    pairs = list(chases_seen(scene, viewer))
    is_racing = any(pursuer.speed or quarry.speed for pursuer, quarry in pairs)
    return MapView(
        title="" if dark else ground.name,  # A stock map's name would give its rooms away.
        scale=ground.scale,
        in_feet=scene.in_feet,
        grid=grid,
        dark=dark,
        background=ground.background,
        tokens=tuple(tokens.values()),
        unplaced=tuple(piece.name for piece in scene.visible(viewer) if space.place(piece) is None),
        reach=_reach(scene, viewer, shown) - dark,
        blast=blast_mark(scene, ground, dark),
        focus=_asked_for(scene, viewer, ground, around)
        if around and not whole
        else _natural_focus(scene, viewer, shown),
        whole=whole,
        look=ground.look,
        clouds=smoke_marks(scene, ground, dark),
        shot=_shot(scene, ground, dark),
        chases=tuple(_chase(scene, tokens, pursuer, quarry) for pursuer, quarry in pairs),
        on_the_road=grid is None and is_racing and around is None,
    )


def _tokens(scene: AnyScene, viewer: Viewer) -> dict[int, Token]:
    """Build a token for each piece that has one on the viewer's map, by the piece's id."""
    pieces = with_tokens(scene, viewer)
    labels = token_labels(scene, viewer)
    teams = list(dict.fromkeys([PARTY, FOES, *(piece.side for piece in pieces)]))
    return {piece.id: _token(scene, viewer, piece, labels[piece.id], teams.index(piece.side)) for piece in pieces}


def _chase(scene: AnyScene, tokens: dict[int, Token], pursuer: AnyVehicle, quarry: AnyVehicle) -> ChaseView:
    """Describe one chase for the map: both tokens, the gap between them, and how the chase stands."""
    gap = scene.show_distance(round(scene.space.between(pursuer, quarry)))
    return ChaseView(tokens[pursuer.id], tokens[quarry.id], gap, standing(scene, pursuer, quarry))


def _token(scene: AnyScene, viewer: Viewer, piece: AnyCombatant | AnyVehicle, label: str, team: int) -> Token:
    """Build a placed piece's token: its place, health, trail and notes, and a vehicle's motion and crew.

    It holds only what the viewer may know.
    """
    space = scene.space
    health = scene.health(piece).word
    at = space.place(piece)
    assert at is not None
    notes = [] if health == "unhurt" else [scene.word_for(piece)]
    speed = ""
    share_left = None
    if isinstance(piece, Vehicle):
        assert scene.rules.vehicles is not None
        crew = [who for who in scene.aboard(piece) if scene.sees(viewer, who)]
        heading = piece.heading
        speed = f"{piece.speed} {scene.rules.vehicles.speed_unit}" if piece.speed else "stopped"
        notes.append(f"{speed} {compass(heading)}" if piece.speed else speed)
        if piece.altitude:
            notes.append(f"{piece.altitude} m up")
        if crew:
            notes.append(f"carrying {listed([who.name for who in crew], most=4)}")
    else:
        crew = [piece]
        heading = None
        share_left = _share_left(scene, viewer, piece) if health == "injured" else None
    notes += dict.fromkeys(f"in {cloud.word}" for cloud in space.clouds_between(piece, piece))
    if piece.hidden:
        notes.append("hidden")
    return Token(
        name=piece.name,
        label=label,
        side=piece.side,
        team=team,
        at=at,
        where=space.where(piece),
        health=health,
        share_left=share_left,
        speed=speed,
        on_turn=any(map(scene.is_turn_of, crew)),
        hidden=piece.hidden,
        heading=heading,
        trail=tuple(space.trail(viewer, piece)),
        notes=tuple(notes),
    )


def _share_left(scene: AnyScene, viewer: Viewer, who: AnyCombatant) -> float | None:
    """Return the share of a combatant's health that is left, from 0 to 1.

    It is None if the viewer may not read their figures, or the game keeps no such share.
    """
    share = scene.rules.vitals.share_left(scene, who) if scene.reads_figures(viewer, who) else None
    return None if share is None else min(max(share, 0), 1)


def _reach(scene: AnyScene, viewer: Viewer, shown: list[AnyCombatant | AnyVehicle]) -> frozenset[Square]:
    """Return the squares that the combatant whose turn it is can reach.

    Empty unless that combatant is among `shown` and the viewer may read its figures, since it would tell of wounds.
    """
    who = scene.combatant(scene.turn.actor) if scene.turn else None
    if who is None or who not in shown or not scene.reads_figures(viewer, who):
        return frozenset()
    return frozenset(squares_in_reach(scene, who, viewer))


def _shot(scene: AnyScene, ground: Map, dark: frozenset[Square]) -> tuple[Point, Point] | None:
    """Return where the latest shot came from and went to, for the rest of its round and the next.

    Returns None after that, or if either end is in the dark.
    """
    shot = ground.shot
    if shot is None or scene.clock - shot.clock > scene.rules.time.round_length:
        return None
    if square_of(shot.start) in dark or square_of(shot.end) in dark:
        return None
    return shot.start, shot.end


def _natural_focus(scene: AnyScene, viewer: Viewer, shown: list[AnyCombatant | AnyVehicle]) -> Point | None:
    """Choose the point to centre on: the viewer's own combatant, else the one whose turn it is, else any player's.

    Failing those it is any piece shown, and None if there is none.
    """

    def rank(who: AnyCombatant) -> tuple[bool, bool, bool]:
        """Return a sort key that is greatest for the viewer's own combatant, then one whose turn it is, then any
        player's.
        """
        own = not viewer.referee and scene.controls(viewer, who)
        return own, scene.is_turn_of(who), who.controller is not None

    people = [piece for piece in shown if not isinstance(piece, Vehicle)]
    if people:
        return scene.space.place(max(people, key=rank))
    return scene.space.place(shown[0]) if shown else None


def _asked_for(scene: AnyScene, viewer: Viewer, ground: Map, around: str) -> Point:
    """Return the point of the square or piece that `around` names, or refuse."""
    square = square_named(around)
    if square and not any(fold(piece.name) == fold(around) for piece in scene.visible(viewer)):
        if ground.grid and not ground.grid.holds(square):
            raise Refusal(f"{quoted(around)} is off the map, which is {ground.grid.width} by {ground.grid.height}.")
        return centre(square)
    piece = lookup.find_piece(scene, viewer, around)
    if (at := scene.space.place(piece)) is None or not scene.space.shows(viewer, piece):
        raise Refusal(f"{piece.name} is not on the map, as far as you can see.")
    return at
