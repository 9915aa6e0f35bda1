"""The menu Move: toward somebody, away, to cover, by the compass, to a square, or a door."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.choices.choice import Choice
from rules.choices.chooser import Chooser, with_words
from rules.engine.orders import Destination, Order, Target
from rules.engine.places.doors import DOOR_ACTION, doors_in_reach
from rules.engine.places.movement import RUNNING
from rules.engine.places.moves import MOVE, metres_left, squares_in_reach
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant, AnyPiece
from rules.menus.menu import Menu, Offer
from rules.requests.chosen import Chosen
from rules.requests.destinations import AWAY, COVER, TOWARD
from rules.space.model import DOOR
from rules.space.squares import Square, has_name, name_of
from rules.views.places import range_and_cover

_LISTED = 25  # So many columns or rows are listed, the nearest first.
_TRIED = 8  # So many foes, and so many friends, can be moved toward. Each takes a search for a path.
_DOORS = 2  # So many doors within reach get a button.
_COMPASS = {"North": (0, -1), "East": (1, 0), "South": (0, 1), "West": (-1, 0)}


class _MoveButton(NamedTuple):
    """A move that is open, with the key and the label of its button."""

    key: str
    label: str
    move: Choice


def _move(chooser: Chooser, to: Destination, *, running: bool = False) -> Choice | None:
    """Return the choice of moving to a destination, or None if that is not open."""
    words = [RUNNING] if running else []
    return chooser.open(with_words(chooser.order(MOVE, destination=to), words))


def is_open(chooser: Chooser) -> bool:
    """Whether the combatant has any move to make."""
    foe = chooser.hostiles[0] if chooser.hostiles else None
    return any(_ways(chooser, foe)) or bool(_reach(chooser))


def fill(menu: Menu, chooser: Chooser, actors: list[AnyCombatant]) -> None:
    """Fill the menu Move with lists of whom or which square to move to, and a button for each open move.

    They are the moves of the chooser's combatant, and the other `actors` move as that one does. Only a lone actor may
    pick a square, or, with no foe about, a compass direction. Notes give the distances.
    """
    scene = chooser.scene
    who = chooser.who
    others = [each for each in (*chooser.hostiles[:_TRIED], *chooser.friends[:_TRIED]) if each is not who]
    near = {each.name: each for each in others if _move(chooser, Destination("toward", piece=each))}
    hints = {name: " · ".join(range_and_cover(scene, chooser.viewer, who, each)) for name, each in near.items()}
    piece = near[menu.choose(TOWARD, hints)] if near else None
    ways = list(_ways(chooser, piece))
    if not chooser.hostiles and len(actors) == 1:
        # Exploring: through a door first, then on by the compass.
        ways = sorted([*_by_compass(chooser), *ways], key=lambda way: not _opens_a_door(chooser, way.move))
    square = _choose_square(menu, chooser) if len(actors) == 1 else None
    if square and (move := _move(chooser, Destination("square", square))):
        ways.insert(0, _MoveButton("square", f"To {name_of(square)}", move))
    for key, label, move in ways:
        menu.offers[key] = Offer(label, Chosen.of(scene, move.order, actors))
        if move.plan.route and scene.encounter.map:
            metres = _shown(chooser.scene, move.plan.route.cost * scene.encounter.map.scale)
            end = "" if key == "square" else f", to {scene.space.name(move.plan.route.end)}"
            menu.notes.append(f"{label}: {metres}{end}")
        elif key == TOWARD and piece:
            menu.notes.append(f"{piece.name} is {hints[piece.name]} away")
    left = f"{_shown(chooser.scene, metres_left(scene, who))} left" if scene.fight else ""
    names = ", ".join(each.name for each in actors)
    menu.title = " · ".join(filter(None, [names, scene.space.where(who), left]))
    if ways:
        menu.small_print += ways[0].move.plan.breaches


def _opens_a_door(chooser: Chooser, move: Choice) -> bool:
    """Whether a choice is the door action, at a door that is now shut."""
    here = chooser.scene.space.square(chooser.who)
    if move.order.action is not DOOR_ACTION or here is None:
        return False
    shut = [doorway.square for doorway in doors_in_reach(chooser.scene, here) if doorway.state == DOOR]
    return move.order.targets[0].square in shut


def _ways(chooser: Chooser, piece: AnyPiece | None) -> Iterator[_MoveButton]:
    """Yield the open moves that need no square to be picked: toward `piece`, to cover, away, and working a door."""
    scene = chooser.scene
    who = chooser.who
    if piece:
        yield from _ways_toward(chooser, piece)
    if move := _move(chooser, Destination("cover")):
        yield _MoveButton(COVER, "To cover", move)
    if chooser.hostiles and (move := _move(chooser, Destination("away"))):
        yield _MoveButton(AWAY, "Away", move)
    here = scene.space.square(who)
    doorways = doors_in_reach(scene, here)[:_DOORS] if here else []
    for doorway in doorways:
        if move := chooser.open(Order(DOOR_ACTION, who, chooser.viewer, [Target(square=doorway.square)])):
            name = name_of(doorway.square)
            verb = "Open" if doorway.state == DOOR else "Shut"
            yield _MoveButton(f"{verb} {name}", f"{verb} the door at {name}", move)


def _ways_toward(chooser: Chooser, piece: AnyPiece) -> Iterator[_MoveButton]:
    """Yield the walk toward a piece if that is open, and then the run too if a walk would fall short."""
    scene = chooser.scene
    who = chooser.who
    toward = Destination("toward", piece=piece)
    walk = _move(chooser, toward)
    if walk is None:
        return
    yield _MoveButton(TOWARD, f"Toward {piece.name}", walk)
    pace = scene.rules.movement.pace(scene, who)
    is_far = pace.run > pace.walk and scene.space.between(who, piece) > pace.walk + 1
    if is_far and (run := _move(chooser, toward, running=True)):
        verb = "Run to" if piece.side == who.side else "Run at"
        yield _MoveButton(RUNNING, f"{verb} {piece.name}", run)


def _by_compass(chooser: Chooser) -> Iterator[_MoveButton]:
    """Yield a full walk to each of north, east, south and west that gains ground, the one that gains most first."""
    scene = chooser.scene
    here = scene.space.square(chooser.who)
    if here is None:
        return
    here_x, here_y = here
    walk = scene.rules.movement.pace(scene, chooser.who).walk
    squares = [square for square, metres in _reach(chooser).items() if metres <= walk]
    ends: dict[str, Square] = {}
    gained: dict[str, int] = {}
    for name, (east, south) in _COMPASS.items():
        for x, y in squares:
            gain = (x - here_x) * east + (y - here_y) * south
            if gain > gained.get(name, 0):
                gained[name] = gain
                ends[name] = (x, y)
    for name in sorted(ends, key=lambda name: -gained[name]):
        if move := _move(chooser, Destination("square", ends[name])):
            yield _MoveButton(name, name, move)


def _reach(chooser: Chooser) -> dict[Square, float]:
    """Map each square with a name, such as C4, that the combatant can move to now to its distance in metres.

    It includes the squares that need a run, if the rules allow one. It is empty if the combatant cannot move.
    """
    scene = chooser.scene
    who = chooser.who
    running = not scene.rules.movement.breaches(scene, who, running=True)
    squares = squares_in_reach(scene, who, chooser.viewer, running=running)
    reach = {square: metres for square, metres in squares.items() if has_name(square)}
    if not reach:
        return {}
    nearest = next(iter(reach))
    return reach if _move(chooser, Destination("square", nearest)) else {}


def _choose_square(menu: Menu, chooser: Chooser) -> Square | None:
    """Add the lists for picking a square in reach, and return the square, or None until a column is picked.

    There is a list of columns and then one of that column's squares, since one list is too short for them all. The
    second starts with its nearest square picked. Nothing is added if no square is in reach.
    """
    if not (reach := _reach(chooser)):
        return None
    nearest = list(dict.fromkeys(x for x, _ in reach))[:_LISTED]
    columns = {f"Column {name_of((x, 0)).removesuffix('1')}": x for x in sorted(nearest)}
    if not (picked := menu.choose_some("column", dict.fromkeys(columns, ""))):
        return None
    column = columns[picked[0]]
    squares = [(x, y) for x, y in reach if x == column][:_LISTED]
    rows = {name_of(square): square for square in sorted(squares)}
    distances = {name: _shown(chooser.scene, reach[at]) for name, at in rows.items()}
    return rows[menu.choose("square", distances, name_of(squares[0]))]


def _shown(scene: AnyScene, metres: float) -> str:
    """Write a distance in the encounter's unit, after rounding it to a tenth of a metre."""
    return scene.show_distance(round(metres, 1))
