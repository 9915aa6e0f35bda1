"""The menu Move: toward somebody, away, to cover, by the compass, to a square, or a door."""

from collections.abc import Iterator

from rules.engine.orders import AnyPlan, Destination, Order, Target
from rules.engine.places.doors import DOOR_ACTION, doors_in_reach
from rules.engine.places.movement import RUNNING
from rules.engine.places.moves import MOVE, metres_left, squares_in_reach
from rules.menus.chooser import AnyPiece, Chooser, request_for, with_words
from rules.menus.menu import Menu, Offer
from rules.requests.acting import Act
from rules.requests.destinations import AWAY, COVER, TOWARD
from rules.space.model import DOOR
from rules.space.squares import Square, has_name, name_of
from rules.text.units import show_metres
from rules.views.places import range_and_cover

_LISTED = 25  # Columns or rows, the nearest.
_TRIED = 8  # Pieces to move toward, since each takes a search for a path.
_COMPASS = {"North": (0, -1), "East": (1, 0), "South": (0, 1), "West": (-1, 0)}


def plan_for(chooser: Chooser, to: Destination, *, running: bool = False) -> AnyPlan | None:
    return chooser.plan(with_words(chooser.order(MOVE, destination=to), [RUNNING] * running))


def move_request(chooser: Chooser, planned: AnyPlan, **more: str) -> Act:
    if (to := planned.order.destination) is None:
        return request_for(chooser.scene, planned.order, **more)
    where = name_of(to.square) if to.square else f"{TOWARD} {to.piece.name}" if to.piece else to.manner
    return request_for(chooser.scene, planned.order, destination=where, **more)


def is_open(chooser: Chooser) -> bool:
    return any(_ways(chooser, chooser.foes[0] if chooser.foes else None)) or bool(_reach(chooser))


def fill(menu: Menu, chooser: Chooser) -> None:
    scene, who, actors = chooser.scene, chooser.who, menu.choices["who"].picked
    others = [each for each in (*chooser.foes[:_TRIED], *chooser.friends[:_TRIED]) if each is not who]
    near = {each.name: each for each in others if plan_for(chooser, Destination("toward", piece=each))}
    hints = {name: " · ".join(range_and_cover(scene, chooser.viewer, who, each)) for name, each in near.items()}
    piece = near[menu.choose(TOWARD, hints)] if near else None
    ways = list(_ways(chooser, piece))
    if not chooser.foes and len(actors) == 1:
        # Exploring: through a door first, then on by the compass.
        ways = sorted([*_by_compass(chooser), *ways], key=lambda way: not way[0].startswith("Open"))
    square = _choose_square(menu, chooser) if len(actors) == 1 else None
    if square and (planned := plan_for(chooser, Destination("square", square))):
        ways.insert(0, ("square", f"To {name_of(square)}", planned))
    for key, label, planned in ways:
        menu.offers[key] = Offer(label, move_request(chooser, planned, who=", ".join(actors)))
        if planned.route and scene.encounter.map:
            metres = _shown(planned.route.cost * scene.encounter.map.scale)
            menu.notes.append(f"{label}: {metres}" + f", to {scene.space.name(planned.route.end)}" * (key != "square"))
        elif key == TOWARD and piece:
            menu.notes.append(f"{piece.name} is {hints[piece.name]} away")
    left = f"{_shown(metres_left(scene, who))} left" if scene.fight else ""
    menu.title = " · ".join(filter(None, [", ".join(actors), scene.space.where(who), left]))
    menu.small_print += ways[0][2].breaches if ways else []


def _ways(chooser: Chooser, piece: AnyPiece | None) -> Iterator[tuple[str, str, AnyPlan]]:
    """Each with its key and label."""
    scene, who = chooser.scene, chooser.who
    pace = scene.rules.movement.pace(scene, who)
    if piece and (planned := plan_for(chooser, toward := Destination("toward", piece=piece))):
        yield TOWARD, f"Toward {piece.name}", planned
        far = pace.run > pace.walk and scene.space.between(who, piece) > pace.walk + 1
        if far and (planned := plan_for(chooser, toward, running=True)):
            yield RUNNING, f"Run at {piece.name}" if piece.side != who.side else f"Run to {piece.name}", planned
    if planned := plan_for(chooser, Destination("cover")):
        yield COVER, "To cover", planned
    if chooser.foes and (planned := plan_for(chooser, Destination("away"))):
        yield AWAY, "Away", planned
    for doorway in doors_in_reach(scene, here)[:2] if (here := scene.space.square(who)) else []:
        if planned := chooser.plan(Order(DOOR_ACTION, who, chooser.viewer, [Target(square=doorway.square)])):
            name, verb = name_of(doorway.square), "Open" if doorway.state == DOOR else "Shut"
            yield f"{verb} {name}", f"{verb} the door at {name}", planned


def _by_compass(chooser: Chooser) -> Iterator[tuple[str, str, AnyPlan]]:
    """With no foe to go by: as far as a walk takes them in each direction, the farthest first."""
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
        if planned := plan_for(chooser, Destination("square", square)):
            yield name, name, planned


def _reach(chooser: Chooser) -> dict[Square, float]:
    scene, who = chooser.scene, chooser.who
    running = not scene.rules.movement.breaches(scene, who, running=True)
    reach = {
        at: far for at, far in squares_in_reach(scene, who, chooser.viewer, running=running).items() if has_name(at)
    }
    return reach if reach and plan_for(chooser, Destination("square", next(iter(reach)))) else {}


def _choose_square(menu: Menu, chooser: Chooser) -> Square | None:
    """A column and then a row, since a list is too short for all the squares in reach."""
    if not (reach := _reach(chooser)):
        return None
    nearest = sorted(list(dict.fromkeys(x for x, _ in reach))[:_LISTED])
    columns = {f"Column {name_of((x, 0)).removesuffix('1')}": x for x in nearest}
    if not (picked := menu.choose_some("column", dict.fromkeys(columns, ""))):
        return None
    squares = [square for square in reach if square[0] == columns[picked[0]]][:_LISTED]
    rows = {name_of(square): square for square in sorted(squares)}
    return rows[menu.choose("square", {name: _shown(reach[at]) for name, at in rows.items()}, name_of(squares[0]))]


def _shown(metres: float) -> str:
    return show_metres(round(metres, 1))
