"""What the map adds to any ruleset's plan: an attack needs sight, and melee or treatment needs them to be near."""

from dataclasses import replace
from functools import partial

from rules.engine.orders import AnyOrder, AnyPlan
from rules.engine.places import moves
from rules.engine.places.driving import plan_drive
from rules.engine.places.routes import require_shown
from rules.engine.places.space import TOUCHING
from rules.engine.scene import AnyScene
from rules.engine.state import Piece, Vehicle


def plan_in_place(scene: AnyScene, order: AnyOrder) -> AnyPlan:
    """Make the action's own plan, and add what follows from where everybody is: sight, reach, and closing in.

    Refuses a target that is in the fog, or that the actor cannot see or get to. It adds a breach for one that is only
    too far, or across a moving vehicle. A typed range skips closing in, and a referee's skips the check of sight too. A
    round of driving goes to `plan_drive` instead.
    """
    if order.action.command == "vehicle-turn":
        return plan_drive(scene, order)
    first = order.targets[0].piece if order.targets else None
    if scene.encounter.map:
        _require_targets_shown(scene, order)  # Before the game's own refusal gives a range away.
    planned = order.action.plan(scene, order)
    needs = _needs(planned)
    if needs == "touch" and first and keeps_apart(scene, order.actor, first):
        planned.breaches = [*planned.breaches, f"{order.actor.name} cannot reach the target across a moving vehicle."]
    if needs == "touch" and first and order.range is None:
        if scene.space.are_placed(order.actor, first):
            return _with_approach(scene, planned)
        planned.breaches = [*planned.breaches, *moves.too_far_to_close(scene, order.actor, first)]
    elif needs and not (order.by.referee and order.range is not None):
        _require_sight(scene, order)
    elif order.action.command == "heal" and first and scene.fight and not order.action.needs_no_actor:
        planned.breaches = [*planned.breaches, *_too_far_to_treat(scene, order.actor, first)]
    return planned


def _require_targets_shown(scene: AnyScene, order: AnyOrder) -> None:
    """Refuse an order at a piece that stands in the fog, as far as whoever gave it knows."""
    for target in order.targets:
        if target.piece:
            require_shown(scene, order.by, target.piece)


def keeps_apart(scene: AnyScene, one: Piece, other: Piece) -> bool:
    """Whether either rides in a moving vehicle that the other is not aboard, so that neither can touch the other."""
    if not scene.vehicles:
        return False
    first = scene.space.carrier(one)
    second = scene.space.carrier(other)
    return first is not second and any(isinstance(each, Vehicle) and each.speed for each in (first, second))


def _needs(planned: AnyPlan) -> str | None:
    """Return `touch` if the actor must touch the target, `sight` if they must see it, or None if neither."""
    if planned.reach is not None:
        return "touch"
    if planned.threat:
        return "touch" if planned.threat.melee else "sight"
    return planned.order.action.needs


def _too_far_to_treat(scene: AnyScene, medic: Piece, patient: Piece) -> list[str]:
    """List the breach of treating a patient who is not next to the medic. It is empty if either is off the map."""
    if not scene.space.are_placed(medic, patient) or scene.space.between(medic, patient) <= TOUCHING:
        return []
    return [f"{medic.name} is not next to the patient."]


def _with_approach(scene: AnyScene, planned: AnyPlan) -> AnyPlan:
    """Return a plan that needs touch, with the move that brings its target within reach added, if one is needed.

    The move's cost, route and breaches join the plan's. Refuses if the actor cannot get there.
    """
    order = planned.order
    assert order.targets[0].piece is not None
    trip = moves.approach(scene, order, order.targets[0].piece, keeping=planned.cost, reach=planned.reach or TOUCHING)
    if trip is None:
        return planned
    if scene.fight:
        planned = order.action.plan(scene, replace(order, closing="run" if trip.running else "walk"))
    planned.resolve = partial(moves.close_in, trip, planned.resolve)
    planned.route = trip.route
    planned.cost = planned.cost + trip.cost
    planned.breaches = [*trip.breaches, *planned.breaches]
    return planned


def _require_sight(scene: AnyScene, order: AnyOrder) -> None:
    """Refuse if a wall or a shut door is between the actor and a target. Anybody off the map passes.

    If the order names a square, only that square is checked. A target typed with a distance, as in `Pirate 2 at 4`, is
    never checked.
    """
    space = scene.space
    if (here := space.square(order.actor)) is None:
        return
    squares = [target for target in order.targets if target.square]
    for target in squares[:1] or order.targets:
        if target.metres is None and (there := space.spot(target)) and not space.layout.sees(here, there):
            raise scene.refusal(
                f"{order.actor.name} cannot see {target.name}: a wall or a shut door is in the way. Move first.",
                "A referee can type a range instead.",
            )
