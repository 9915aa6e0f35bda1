"""The menu Move: toward somebody, away, to cover, by the compass, to a square, or a door."""

from collections.abc import Iterator

from rules.choices.choice import Choice
from rules.choices.chooser import Chooser, with_words
from rules.choices.targets import AnyPiece
from rules.engine.orders import Destination, Order, Target
from rules.engine.places.doors import DOOR_ACTION, doors_in_reach
from rules.engine.places.movement import RUNNING
from rules.engine.places.moves import MOVE, metres_left, squares_in_reach
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant
from rules.menus.menu import Menu, Offer
from rules.requests.chosen import Chosen
from rules.requests.destinations import AWAY, COVER, TOWARD
from rules.space.model import DOOR
from rules.space.squares import Square, has_name, name_of
from rules.views.places import range_and_cover

_LISTED = 25  # Columns or rows, the nearest.
_TRIED = 8  # Pieces to move toward, since each takes a search for a path.
_COMPASS = {"North": (0, -1), "East": (1, 0), "South": (0, 1), "West": (-1, 0)}


def _move(chooser: Chooser, to: Destination, *, running: bool = False) -> Choice | None:
    """Return the choice of moving to a destination, or None if that is not open."""
    return chooser.open(with_words(chooser.order(MOVE, destination=to), [RUNNING] if running else []))


def is_open(chooser: Chooser) -> bool:
    """Whether the combatant has any move to make."""
    return any(_ways(chooser, chooser.hostiles[0] if chooser.hostiles else None)) or bool(_reach(chooser))


def fill(menu: Menu, chooser: Chooser, actors: list[AnyCombatant]) -> None:
    """Fill the menu with the moves of the first of the actors. The rest move as that one does."""
    scene, who = chooser.scene, chooser.who
    others = [each for each in (*chooser.hostiles[:_TRIED], *chooser.friends[:_TRIED]) if each is not who]
    near = {each.name: each for each in others if _move(chooser, Destination("toward", piece=each))}
    hints = {name: " · ".join(range_and_cover(scene, chooser.viewer, who, each)) for name, each in near.items()}
    piece = near[menu.choose(TOWARD, hints)] if near else None
    ways = list(_ways(chooser, piece))
    if not chooser.hostiles and len(actors) == 1:
        # Exploring: through a door first, then on by the compass.
        ways = sorted([*_by_compass(chooser), *ways], key=lambda way: not _opens_a_door(chooser, way[2]))
    square = _choose_square(menu, chooser) if len(actors) == 1 else None
    if square and (move := _move(chooser, Destination("square", square))):
        ways.insert(0, ("square", f"To {name_of(square)}", move))
    for key, label, move in ways:
        menu.offers[key] = Offer(label, Chosen.of(scene, move.order, actors))
        if move.plan.route and scene.encounter.map:
            metres = _shown(chooser.scene, move.plan.route.cost * scene.encounter.map.scale)
            end = "" if key == "square" else f", to {scene.space.name(move.plan.route.end)}"
            menu.notes.append(f"{label}: {metres}{end}")
        elif key == TOWARD and piece:
            menu.notes.append(f"{piece.name} is {hints[piece.name]} away")
    left = f"{_shown(chooser.scene, metres_left(scene, who))} left" if scene.fight else ""
    menu.title = " · ".join(filter(None, [", ".join(each.name for each in actors), scene.space.where(who), left]))
    if ways:
        _, _, likeliest = ways[0]
        menu.small_print += likeliest.plan.breaches


def _opens_a_door(chooser: Chooser, move: Choice) -> bool:
    """Whether a choice is the door action, at a door that is now shut."""
    here = chooser.scene.space.square(chooser.who)
    if move.order.action is not DOOR_ACTION or here is None:
        return False
    shut = [doorway.square for doorway in doors_in_reach(chooser.scene, here) if doorway.state == DOOR]
    return move.order.targets[0].square in shut


def _ways(chooser: Chooser, piece: AnyPiece | None) -> Iterator[tuple[str, str, Choice]]:
    """Yield the open moves that need no square to be picked, doors among them, each after its key and label."""
    scene, who = chooser.scene, chooser.who
    pace = scene.rules.movement.pace(scene, who)
    if piece and (move := _move(chooser, toward := Destination("toward", piece=piece))):
        yield TOWARD, f"Toward {piece.name}", move
        far = pace.run > pace.walk and scene.space.between(who, piece) > pace.walk + 1
        if far and (move := _move(chooser, toward, running=True)):
            yield RUNNING, f"Run at {piece.name}" if piece.side != who.side else f"Run to {piece.name}", move
    if move := _move(chooser, Destination("cover")):
        yield COVER, "To cover", move
    if chooser.hostiles and (move := _move(chooser, Destination("away"))):
        yield AWAY, "Away", move
    here = scene.space.square(who)
    doorways = doors_in_reach(scene, here)[:2] if here else []
    for doorway in doorways:
        if move := chooser.open(Order(DOOR_ACTION, who, chooser.viewer, [Target(square=doorway.square)])):
            name, verb = name_of(doorway.square), "Open" if doorway.state == DOOR else "Shut"
            yield f"{verb} {name}", f"{verb} the door at {name}", move


def _by_compass(chooser: Chooser) -> Iterator[tuple[str, str, Choice]]:
    """Yield a full walk to the north, east, south and west, the farthest first, each after its key and label."""
    scene, who = chooser.scene, chooser.who
    if not (here := scene.space.square(who)):
        return
    walk = scene.rules.movement.pace(scene, who).walk
    offsets = {at: (at[0] - here[0], at[1] - here[1]) for at, far in _reach(chooser).items() if far <= walk}
    farthest = {}
    for name, (east, south) in _COMPASS.items():
        gains = {at: x * east + y * south for at, (x, y) in offsets.items()}
        if gains and gains[best := max(gains, key=gains.__getitem__)] > 0:
            farthest[name] = gains[best], best
    for name, (_, square) in sorted(farthest.items(), key=lambda each: -each[1][0]):
        if move := _move(chooser, Destination("square", square)):
            yield name, name, move


def _reach(chooser: Chooser) -> dict[Square, float]:
    """Map each named square that the combatant can move to now to its distance in metres."""
    scene, who = chooser.scene, chooser.who
    running = not scene.rules.movement.breaches(scene, who, running=True)
    reach = {
        at: far for at, far in squares_in_reach(scene, who, chooser.viewer, running=running).items() if has_name(at)
    }
    return reach if reach and _move(chooser, Destination("square", next(iter(reach)))) else {}


def _choose_square(menu: Menu, chooser: Chooser) -> Square | None:
    """Add the lists for picking a square, and return the one picked, if any.

    They are a column and then a row, since one list is too short for all the squares in reach.
    """
    if not (reach := _reach(chooser)):
        return None
    nearest = sorted(list(dict.fromkeys(x for x, _ in reach))[:_LISTED])
    columns = {f"Column {name_of((x, 0)).removesuffix('1')}": x for x in nearest}
    if not (picked := menu.choose_some("column", dict.fromkeys(columns, ""))):
        return None
    squares = [square for square in reach if square[0] == columns[picked[0]]][:_LISTED]
    rows = {name_of(square): square for square in sorted(squares)}
    distances = {name: _shown(chooser.scene, reach[at]) for name, at in rows.items()}
    return rows[menu.choose("square", distances, name_of(squares[0]))]


def _shown(scene: AnyScene, metres: float) -> str:
    """Write a distance in the encounter's unit, after rounding it to a tenth of a metre."""
    return scene.show_distance(round(metres, 1))
