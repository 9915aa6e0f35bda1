"""Whom an action reaches: its range, its reach, and the victims that its area finds."""

from dataclasses import dataclass, field

from rules.engine import Health, blasts
from rules.engine.options import DIAGONALS
from rules.engine.places.areas import Area, caught_in
from rules.engine.places.moves import metres_left
from rules.space.squares import Point
from rules.text import Refusal, counted, units
from .attack_model import Attack, Landing
from .payloads import dice_to_split, split_damage
from .sheet import Fighter, Order, Play, Scene, Target

NEAR = 1.5  # Metres: the reach of a melee attack that gives none, and what counts as beside somebody.
THROWN = "thrown"


@dataclass(slots=True)
class Targeting:
    """The targets of one use of an action, once their range and number have been checked."""

    named: list[Fighter]
    melee: bool = False  # It needs its first target within `reach`.
    reach: float = NEAR  # Metres.
    area: Area | None = None  # If set, the map decides who is caught.
    shares: dict[int, str] = field(default_factory=dict)  # By id, each target's part of a damage that is split.


def distance_to(scene: Scene, order: Order, target: Target) -> float | None:
    """Return the metres from the actor to a target, or None if neither the map nor a typed range says."""
    space = scene.space
    if order.range is None and not (space.place(order.actor) and space.spot(target)):
        return None
    return space.range_to(order, target.piece)


def aim(scene: Scene, order: Order, action: Attack) -> Targeting:
    """Check an order's targets against an action, and return whom or what area it is aimed at.

    Refuse targets that are too many, out of range or of the wrong kind. With no target, a harmless action falls on its
    user, and a harmful one needs an area around them. A `split` action's dice are shared out among its targets. A
    `manual` action with no area is not checked for range or number. Walking up to a melee target is not checked here.
    """
    if action.shape:
        return _aim_an_area(scene, order, action)
    if any(target.combatant is None or target.metres is not None for target in order.targets):
        cause = f"{action.name} has no area, so it takes only a combatant's name: no spot or distance."
        advice = scene.catalogue.facts_of(action.name).by_hand
        raise Refusal(f"{cause} {advice}" if advice else cause)
    who = order.actor
    named = order.combatants
    names_nobody_else = [each.id for each in named] in ([], [who.id])
    if "self" in action.switches and not names_nobody_else:
        raise Refusal(f"{action.name} works only on {who.name}. Leave the target out, or name them.")
    if not named and action.harms:
        raise Refusal(f"Name a target for {action.name}, with the option target.")
    if "manual" in action.switches or names_nobody_else:
        return Targeting(named or [who])
    shares = {}
    if "split" in action.switches:
        ways = [each.id for each in order.combatants_as_typed]
        _refuse_too_many(action, len(ways))
        shares = split_damage(action.damage, ways)
    else:
        _refuse_too_many(action, len(named))
    reach = action.metres(action.reach) if action.reach else NEAR
    if not is_melee(scene, order, action, order.targets[0]):
        for target in order.targets:
            _require_in_range(scene, order, action, target, action.long_range or action.range)
        return Targeting(named, shares=shares)
    if order.range is not None and order.range > reach:
        advice = f" To throw it, add the situation {THROWN}." if action.range else ""
        raise Refusal(f"{named[0].name} is out of reach: {action.name} reaches {scene.show_distance(reach)}.{advice}")
    return Targeting(named, melee=named[0] is not who, reach=reach, shares=shares)


def is_melee(scene: Scene, order: Order, action: Attack, target: Target) -> bool:
    """Whether this use of an action is in melee, and not a shot, a throw or an area.

    An action with no range and no area always is. One with both a reach and a range is thrown if the order says so, or
    if the map puts the target within a throw but too far to walk up to. A typed range never makes it a throw.
    """
    if action.shape or not (action.range and action.reach):
        return not (action.range or action.shape)
    if THROWN in order.situation:
        return False
    distance = distance_to(scene, order, target)
    if distance is None or order.range is not None:
        return True
    is_beyond_a_throw = distance > action.metres(action.long_range or action.range)
    return is_beyond_a_throw or distance <= action.metres(action.reach) + metres_left(scene, order.actor)


def _refuse_too_many(action: Attack, count: int) -> None:
    """Refuse `count` targets if the action takes fewer, and say how it could take more where it can."""
    is_split = "split" in action.switches
    most = dice_to_split(action.damage) if is_split else action.targets or action.attacks or 1
    if count <= most:
        return
    limit = f"{action.name} takes {'one target' if most == 1 else counted(most, 'target')}."
    grows = "upcast targets" in action.switches or (is_split and action.upcast)
    if grows and action.uses:
        raise Refusal(f"{limit} A higher slot takes more: give its level in the situation, after the word slot.")
    if is_split or action.landing is Landing.ROLL:
        raise Refusal(limit)
    raise Refusal(f"{limit} If it should take more, say so with /sheet: {action.name} (targets {count}).")


def _require_in_range(scene: Scene, order: Order, action: Attack, target: Target, length: float | None) -> None:
    """Refuse a target who is known to be farther off than `length`, which is in the action's own unit.

    With no `length`, nobody is refused.
    """
    distance = distance_to(scene, order, target)
    if length and distance is not None and distance > action.metres(length):
        shown = f"{length:g} ft" if action.unit == "ft" else units.show_metres(length)
        raise Refusal(f"{target.name} is out of range: {action.name} reaches {shown}.")


def _aim_an_area(scene: Scene, order: Order, action: Attack) -> Targeting:
    """Work out where an action's area lies on the map, or with no map whom it is said to catch.

    It is aimed at the first square named, or else the first target. With no target, a radius that has no range lies
    round its user. Refuses an aim that is out of range or does not say enough, or an area from the user that falls
    short of the target.
    """
    assert action.shape is not None
    assert action.area is not None
    size = action.metres(action.area)
    here = scene.space.place(order.actor)
    named = [target.combatant for target in order.targets if target.combatant and (target.metres or 0) <= size]
    lies_around_user = action.shape == "radius" and not action.range
    if not order.targets:
        if lies_around_user and here:
            return Targeting(named, area=_from_the_user(scene, action, here, here))
        raise Refusal(f"Name those whom {action.name} catches in the option target; on a map, one of them or a square.")
    first = next((target for target in order.targets if target.square), order.targets[0])
    _require_in_range(scene, order, action, first, action.range or action.area)
    point = blasts.aimed_at(scene, order, first)
    if point and action.range and action.shape in ("radius", "cube"):
        return Targeting(named, area=Area(action.shape, size, point, point))
    if point and here:
        area = _from_the_user(scene, action, here, point)
        if named and order.range is None and not (first.square or _is_inside(scene, area, named[0])):
            raise Refusal(f"{named[0].name} is just outside {action.name}. Move nearer, or name a square.")
        return Targeting(named, area=area)
    if not named:
        raise Refusal(f"{order.actor.name} is on no map, so name those whom {action.name} catches.")
    return Targeting(named)


def _from_the_user(scene: Scene, action: Attack, here: Point, point: Point) -> Area:
    """Return the area of an action that starts at its user and points at `point`.

    A cube has one face at the user's square. Any shape but a radius is refused if `point` is the user's own.
    """
    assert action.shape is not None
    assert action.area is not None
    assert scene.space.map is not None
    size = action.metres(action.area)
    if here == point and action.shape != "radius":
        raise Refusal(f"{action.name} needs a direction. Name another square, or somebody who stands in one.")
    if action.shape == "cube":
        # Shift the cube's centre towards the point, by half of its side and half of the user's square.
        across = point[0] - here[0]
        down = point[1] - here[1]
        steps = (scene.space.map.squares_in(size / 2) + 0.5) / max(abs(across), abs(down))
        here = (here[0] + across * steps, here[1] + down * steps)
    return Area(action.shape, size, here, point, str(scene.option(DIAGONALS)))


def _is_inside(scene: Scene, area: Area, who: Fighter) -> bool:
    """Whether a combatant stands in an area. Always True for one who has no place on a map."""
    place = scene.space.place(who)
    board = scene.space.map
    if not (place and board):
        return True
    return area.holds(place, board.scale)


def victims(scene: Scene, order: Order, action: Attack, aimed: Targeting) -> list[Fighter]:
    """List everybody whom an action falls on. With no area on a map, that is just those who were named.

    Otherwise it is those in the area, with the named first; one who is named and has no place on the map counts as in
    it. The area leaves out the dead, and the user of a harmful action that has no range. Healing finds only the user's
    side, `foes only` only other sides, and `targets` caps the list.
    """
    if aimed.area is None:
        return aimed.named
    who = order.actor
    inside = {each.id: each for each in caught_in(scene, aimed.area) if scene.health(each) is not Health.DEAD}
    if action.harms and not action.range:
        inside.pop(who.id, None)
    if "foes only" in action.switches:
        inside = {key: each for key, each in inside.items() if each.side != who.side}
    elif action.heals:
        inside = {key: each for key, each in inside.items() if each.side == who.side}
    named = {each.id: each for each in aimed.named if each.id in inside or not scene.space.place(each)}
    return list((named | inside).values())[: action.targets]


def mark_the_map(play: Play, action: Attack, aimed: Targeting, caught: list[Fighter]) -> None:
    """Mark an action's area on the map unless it only heals, and say who was named but is not caught.

    The mark replaces the last one, and lifts the fog from the squares of those `caught` who are not hidden. Do nothing
    if there is no area on a map.
    """
    if aimed.area is None:
        return
    if action.harms or not action.heals:
        spares_user = bool(action.harms and not action.range and aimed.area.shape == "radius")
        blasts.mark_area(play, aimed.area, caught, spares_origin=spares_user)
    caught_ids = {who.id for who in caught}
    for who in aimed.named:
        if who.id not in caught_ids:
            play.about(who).note(f"{who.name} is not caught.")
