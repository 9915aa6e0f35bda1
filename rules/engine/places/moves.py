"""Moving on foot, in every ruleset: as an action of its own, and on the way into melee."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from rules.engine.orders import Action, AnyAction, AnyOrder, AnyPlan, Destination, Plan
from rules.engine.places import fog
from rules.engine.places.movement import RUNNING, Pace
from rules.engine.places.routes import Walker
from rules.engine.places.space import TOUCHING
from rules.engine.play import AnyPlay
from rules.engine.report import PUBLIC, Viewer
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant, Piece
from rules.engine.teller import Teller
from rules.space.drawing import opened_along
from rules.space.paths import Route
from rules.space.squares import Square, centre
from rules.text import limits
from rules.text.names import listed
from rules.text.refusal import Refusal

_ROUNDING = 1e-6  # Metres by which floating-point arithmetic may overshoot.


@dataclass(slots=True)
class Trip:
    """A move with its price worked out."""

    who: AnyCombatant
    route: Route | None  # None with no map.
    metres: float
    running: bool
    cost: int
    breaches: list[str]


def metres_left(scene: AnyScene, who: AnyCombatant, *, running: bool = False, keeping: int = 0) -> float:
    """Return how many metres a combatant can still move this round, if they save `keeping` units of their actions.

    It is 0 for one whom the rules hold in place, and otherwise a whole round's move if there is no turn order. Where
    moving costs no actions, it is one stride less what they have moved, and `keeping` is ignored.
    """
    if scene.rules.movement.held(scene, who):
        return 0
    pace = scene.rules.movement.pace(scene, who)
    stride = pace.stride(running=running)
    if not scene.fight:
        return stride * pace.strides
    if not pace.cost:
        return max(0, stride - who.moved)
    return stride * max(0, (scene.rules.allowance.left(scene, who) - keeping) // pace.cost)


def squares_in_reach(
    scene: AnyScene, who: AnyCombatant, viewer: Viewer, *, running: bool = False
) -> dict[Square, float]:
    """Return the squares that a combatant can still move to, nearest first, with the metres that each takes.

    It is empty for one who cannot act, or is not on foot on the map.
    """
    if not (scene.encounter.map and who.at and scene.is_able(who)):
        return {}
    return Walker(scene, who, viewer).reach(metres_left(scene, who, running=running))


def _trip_for(scene: AnyScene, order: AnyOrder, metres: float, route: Route | None = None, *, keeping: int = 0) -> Trip:
    """Work out the cost and the breaches of the actor's moving so many metres, and whether they run.

    They walk, unless they can run and are told to, or a walk would not get them there this round with `keeping` units
    of their actions saved. It moves nobody.
    """
    who = order.actor
    movement = scene.rules.movement
    pace = movement.pace(scene, who)
    hurried = scene.fight is not None and metres > metres_left(scene, who, keeping=keeping) + _ROUNDING
    running = pace.run > pace.walk and (hurried or RUNNING in order.situation)
    breaches = list(movement.breaches(scene, who, running=running))
    if scene.fight and not pace.cost:
        left = metres_left(scene, who, running=True)
        if metres > left + _ROUNDING:
            breaches.append(
                f"That is {_shown(scene, metres)}, and {who.name} can move {_shown(scene, left)} more this round."
            )
    return Trip(who, route, metres, running, pace.price(metres, running=running), breaches)


def _make_move(play: AnyPlay, trip: Trip) -> float:
    """Make a trip's move, unannounced, and return the metres covered. It does not spend the trip's cost.

    On a map it opens the doors and lifts the fog on the way. In a fight it adds to how far the mover has gone.
    """
    who = trip.who
    route = trip.route
    metres = trip.metres
    board = play.encounter.map
    if route and board:
        fog.explore(play, who, route)
        board.grid = opened_along(board.grid, route.squares) if board.grid else None
        who.at = centre(route.end)
        if play.is_watched:
            who.trail = list(map(centre, route.corners()))
        metres = route.cost * board.scale
    if play.fight:
        who.moved = round(who.moved + metres, 3)
        who.ran = who.ran or trip.running
    return metres


def _plan_move(scene: AnyScene, order: AnyOrder) -> AnyPlan:
    """Plan a move on foot: on the map, by ranges with no map, or as a bare stride if it has no destination.

    On the map, a target with no typed range serves as the destination. Refuses one whom the rules hold in place, who
    names themselves, or who names a destination from aboard a vehicle.
    """
    who = order.actor
    to = order.destination
    _require_free(scene, who)
    pace = scene.rules.movement.pace(scene, who)
    other = order.targets[0].piece if order.targets else None
    if to is None and order.targets and order.range is None and scene.space.are_placed(who, other or who):
        if other:
            to = Destination("toward", piece=other)
        elif square := order.targets[0].square:
            to = Destination("square", square)
    if to is None:
        return _plan_step(scene, order, pace)
    if who.vehicle is not None:
        raise Refusal(f"{who.name} is aboard a vehicle. Drive with /vehicle-turn, or get out with /vehicle leave.")
    if to.piece is who:
        raise Refusal(f"{who.name} is there already. Name a square or somebody else.")
    running = RUNNING in order.situation
    stride = pace.stride(running=running) if pace.cost else metres_left(scene, who, running=running)
    if scene.space.are_placed(who, to.piece or who):
        return _plan_on_map(scene, order, to, to.metres if to.metres is not None else stride or pace.walk)
    return _plan_by_ranges(scene, order, to, to.metres or stride or pace.walk)


def _require_free(scene: AnyScene, who: AnyCombatant) -> None:
    """Refuse a move by a combatant whom the rules hold in place, giving the reason."""
    if reason := scene.rules.movement.held(scene, who):
        raise scene.refusal(
            f"{who.name} is {reason} and cannot move.", "A referee can put them elsewhere with /map place."
        )


def _plan_on_map(scene: AnyScene, order: AnyOrder, to: Destination, metres: float) -> AnyPlan:
    """Plan a move on the map to a destination, going at most `metres` if that has no fixed end.

    A move to cover with no typed distance may use all that is left of the round's move. A player's move stops early if
    somebody in the fog comes into sight. Refuses a move that gets nowhere.
    """
    who = order.actor
    walker = Walker(scene, order.actor, order.by)
    if to.manner == "cover" and to.metres is None:
        metres = max(metres, metres_left(scene, who, running=RUNNING in order.situation))
    route = walker.route(to, metres)
    if not route.cost:
        if to.piece:
            raise Refusal(f"{who.name} can get no nearer to {to.piece.name}.")
        raise Refusal(f"{who.name} is at {scene.space.where(who)} already.")
    is_short = to.square is not None and to.square != route.end
    planned = _plan_route(scene, order, route, "Nobody had seen farther that way." if is_short else "")

    def halt(play: AnyPlay) -> AnyPlan | None:
        """Return a shorter plan if somebody in the fog comes into sight on the way, or else None."""
        walked = fog.cut_short(play, who, route)
        if not walked:
            return None
        return _plan_route(play, order, walked, "Somebody comes into sight, so the move stops there.")

    planned.halt = halt
    return planned


def _plan_route(scene: AnyScene, order: AnyOrder, route: Route, why_it_ends: str) -> AnyPlan:
    """Plan a move along exactly this route. `why_it_ends`, unless empty, is added to the report as a note."""
    who = order.actor
    board = scene.encounter.map
    assert board is not None
    trip = _trip_for(scene, order, route.cost * board.scale, route)

    def resolve(play: AnyPlay) -> None:
        """Move the actor along the route, opening doors and lifting fog, and report it."""
        grid = board.grid
        verb = _verb(play, trip)
        covered = _make_move(play, trip)
        if play.is_watched:
            _tell_place(play, who, verb, f"{_shown(scene, covered)} to {play.space.where(who)}")
            if board.grid is not grid and play.space.trail(PUBLIC, who):
                play.about(who).note("A door on the way is opened.")
            if why_it_ends:
                play.about(who).note(why_it_ends)
        play.rules.movement.moved(play, who, running=trip.running)

    return Plan(order, resolve, trip.cost, trip.breaches, route=route)


def _plan_by_ranges(scene: AnyScene, order: AnyOrder, to: Destination, stride: float) -> AnyPlan:
    """Plan a move with no map: up to `stride` metres toward a piece, or away from all foes.

    It changes the mover's range to that piece's whole side, or only to the piece if it is a friend. Refuses in a game
    without ranges, a move to a square, and one that gets no nearer.
    """
    who = order.actor
    space = scene.space
    target = to.piece
    if not space.keeps_ranges or (target is None and to.manner != "away"):
        raise _needs_a_map(scene, who)
    others: list[Piece]
    if target is None:
        others = [each for each in scene.pieces if each.side != who.side]
    elif target.side == who.side:
        others = [target]
    else:
        others = [each for each in scene.pieces if each.side == target.side]
    metres = min(stride, space.between(who, target) - TOUCHING) if target else stride
    if target and metres <= 0:
        raise Refusal(f"{who.name} can get no nearer to {target.name}.")
    trip = _trip_for(scene, order, metres)

    def resolve(play: AnyPlay) -> None:
        """Change the actor's ranges by the move, and report the new ones."""
        change = -metres if target else metres
        verb = _verb(play, trip)
        ranges = [(each, play.space.between(who, each)) for each in others]
        for each, was in ranges:
            nearest = min(was, TOUCHING)
            now = min(max(nearest, was + change), limits.FIGURE)
            play.space.set_range(who, each, round(now, 3))
        _make_move(play, trip)
        whither = f"toward {target.name}" if target else "away"
        play.about(who, target).headline(f"{who.name} {verb} {_shown(scene, metres)} {whither}")
        seen = (each for each in others if not each.hidden)
        if shown := [f"{_shown(scene, play.space.between(who, each))} from {each.name}" for each in seen]:
            play.about(who).note(f"Now {listed(shown, most=6)}.")
        play.rules.movement.moved(play, who, running=trip.running)

    return Plan(order, resolve, trip.cost, trip.breaches)


def _needs_a_map(scene: AnyScene, who: AnyCombatant) -> Refusal:
    """Return, without raising it, the refusal of a move that a combatant could make only on a map."""
    space = scene.space
    lacks = "has no place on the map" if space.map else "is on no map"
    way = "Name somebody to close with, or “away”." if space.keeps_ranges else f"{scene.rules.title} keeps no ranges."
    command = "/map place" if space.map else "/map new"
    return scene.refusal(f"{who.name} {lacks}. {way}", f"A referee can use {command}.")


def _plan_step(scene: AnyScene, order: AnyOrder, pace: Pace) -> AnyPlan:
    """Plan `/act move` with no destination: it pays for one stride and reports it, but moves nobody on a map.

    With a target and a range, it reports that range, which the caller keeps. Refuses a range with no target, the actor
    as their own target, and an actor on the map, unless the target is off it.
    """
    who = order.actor
    other = order.targets[0].piece if order.targets else None
    if other is who or (other is None and order.range is not None):
        raise Refusal("A range is to somebody else. To change one, give both the target and the range.")
    if scene.space.are_placed(who, other or who):
        raise Refusal(f"{who.name} is on the map, so say where to with /move.")
    running = RUNNING in order.situation

    def resolve(play: AnyPlay) -> None:
        """Report the stride, and the range to any target."""
        whither = ""
        if other and order.range is not None:
            whither = f"to {scene.show_distance(order.range)} from {other.name}"
        play.about(who, other).headline(" ".join(filter(None, (who.name, pace.verb or "moves", pace.manner, whither))))
        if other and not whither and play.space.keeps_ranges:
            play.about(who, other).note(
                f"Range to {other.name}: {_shown(scene, play.space.between(who, other))}. /move closes it."
            )
        play.rules.movement.moved(play, who, running=running)

    return Plan(order, resolve, pace.cost, scene.rules.movement.breaches(scene, who, running=running))


def approach(scene: AnyScene, order: AnyOrder, target: Piece, keeping: int, reach: float = TOUCHING) -> Trip | None:
    """Work out the move on the map that brings a melee target within `reach` metres. It moves nobody.

    It returns None if the target is within reach and in sight already. `keeping` is the attack's own cost, which the
    move must leave. Refuses if the attacker is held in place or aboard a vehicle, or cannot get there, or if the target
    is in the air.
    """
    who = order.actor
    space = scene.space
    if space.between(who, target) <= max(reach, TOUCHING) and space.in_sight(who, target):
        return None
    _require_free(scene, who)
    if who.vehicle is not None:
        raise Refusal(f"{who.name} is aboard a vehicle, and cannot reach {target.name} from it.")
    walker = Walker(scene, who, order.by)
    is_long = reach > walker.map.scale
    # A long weapon needs no free square next to the target.
    route = walker.route(Destination("toward", piece=target), math.inf) if is_long else walker.beside(target)
    if not route.cost or space.altitude(target):
        raise Refusal(f"{target.name} is out of {who.name}'s reach. Name another weapon.")
    if is_long:
        route = _cut_at_reach(walker, route, target, reach)
    return _trip_for(scene, order, route.cost * walker.map.scale, route, keeping=keeping)


def _cut_at_reach(walker: Walker, route: Route, target: Piece, reach: float) -> Route:
    """Return the route as far as its first free square from which a weapon of this reach can hit the target.

    Refuses if it has no such square.
    """
    space = walker.scene.space
    place = space.place(target)
    there = space.square(target)
    assert place is not None
    assert there is not None
    for count, square in enumerate(route.squares[1:], 2):
        if (
            square not in walker.taken
            and space.apart(centre(square), place) <= reach
            and space.layout.sees(square, there)
        ):
            return route.first(count)
    raise Refusal(f"{walker.who.name} has no way to a free square within reach of {target.name}.")


def close_in(trip: Trip, strike: "Callable[[AnyPlay], None]", play: AnyPlay) -> None:
    """Make a melee attacker's move and then their `strike`. The move is told last, since the attack is the headline.

    The move opens the doors and lifts the fog on its way, counts towards how far they have gone this round, and runs
    the game's `moved` hook. If its way leads through the fog, only the caller is told of it.
    """
    verb = _verb(play, trip)
    covered = _make_move(play, trip)
    note = f"{trip.who.name} first {verb} {_shown(play, covered)} to {play.space.where(trip.who)}."
    play.rules.movement.moved(play, trip.who, running=trip.running)
    strike(play)
    say = play.about(trip.who) if play.space.trail(PUBLIC, trip.who) else play.to_caller()
    say.note(note)


def too_far_to_close(scene: AnyScene, who: AnyCombatant, target: Piece) -> list[str]:
    """List the breach of a melee attack with no map on a target who is more than a round's move away.

    The list is empty if they are near enough, outside a fight, and in a game that keeps no ranges.
    """
    if not (scene.fight and scene.space.keeps_ranges):
        return []
    pace = scene.rules.movement.pace(scene, who)
    metres = scene.space.between(who, target)
    if metres - TOUCHING <= pace.run * pace.strides:
        return []
    covers = _shown(scene, pace.run * pace.strides)
    return [f"{who.name} closes from {_shown(scene, metres)}, but covers {covers} in a round."]


def _verb(scene: AnyScene, trip: Trip) -> str:
    """Return the words that tell of a move: the pace's own verb, or else `runs` or `moves`, and its manner."""
    pace = scene.rules.movement.pace(scene, trip.who)
    usual = "runs" if trip.running else "moves"
    return f"{pace.verb or usual} {pace.manner}".strip()


def _tell_place(play: AnyPlay, who: AnyCombatant, verb: str, whither: str) -> None:
    """Add the headline of a move on the map, from the mover's name, a verb and `whither`, such as `6 m to D7`.

    If the way leads through the fog, players read only where it ends or `out of sight`, and the reply becomes private.
    """
    if who.hidden or play.space.trail(PUBLIC, who):
        play.about(who).headline(f"{who.name} {verb} {whither}")
        return
    play.to_caller().headline(f"{who.name} {verb} {whither}")
    seen = f"to {play.space.where(who)}" if play.space.shows(PUBLIC, who) else "out of sight"
    Teller(play.report.lines, referees=False).headline(f"{who.name} moves {seen}")
    play.report.private = True


def _shown(scene: AnyScene, metres: float) -> str:
    """Write a distance in the encounter's units, first rounded to a tenth of a metre."""
    return scene.show_distance(round(metres, 1))


MOVE: AnyAction = Action(
    "move",
    "Move; a target and a range set the new distance",
    _plan_move,
    targets="optional",
    takes_any_target=True,
    takes_range=True,
)
