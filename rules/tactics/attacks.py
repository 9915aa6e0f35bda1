"""What each attack is worth, read from its plan. Nothing here rolls a die or changes anything."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.engine.orders import AnyOrder, AnyPlan, AnyTarget, Order, Target, Threat
from rules.engine.plans import try_plan
from rules.engine.report import Viewer
from rules.engine.ruleset import Health
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant
from rules.tactics.figures import WEIGHTS

REFEREE = Viewer(referee=True)


@dataclass(frozen=True, slots=True)
class Option:
    """An attack that the rules would accept, though perhaps not at this moment: its plan may hold a breach."""

    plan: AnyPlan
    threat: Threat
    chance: float
    worth: float  # The harm to expect from what is left of the turn, if it all went on this attack.


def viewer_for(who: AnyCombatant) -> Viewer:
    """A player's combatant knows no more of the map than the player does."""
    return REFEREE if who.controller is None else Viewer(who.controller)


def in_contact(scene: AnyScene, who: AnyCombatant, foe: AnyCombatant) -> bool:
    """Whether a blow would need no move. Where no ranges are kept, it never does."""
    space = scene.space
    if space.are_placed(who, foe):
        return space.between(who, foe) <= 1 and space.in_sight(who, foe)
    return not space.keeps_ranges or space.between(who, foe) <= WEIGHTS.arms_length


def urgency(scene: AnyScene, who: AnyCombatant, foe: AnyCombatant) -> float:
    """How many times over an attack on this foe counts. It goes by what anybody can see."""
    if not scene.is_able(foe):
        return WEIGHTS.helpless
    shared = any(each.last_target == foe.id and each.side == who.side for each in scene.combatants)
    return (WEIGHTS.wounded if scene.health(foe) is Health.INJURED else 1) * (WEIGHTS.shared if shared else 1)


def options(scene: AnyScene, who: AnyCombatant, foe: AnyCombatant) -> list[Option]:
    """With each weapon, in each manner; the best first. Failing any at the foe, at the vehicle that shelters them."""
    found = list(_options(scene, who, Target(foe)))
    if foe.vehicle not in (None, who.vehicle) and scene.rules.attack.takes_any_target:
        vehicle = scene.vehicle_of(foe)
        if vehicle and not vehicle.hidden and not any(not option.threat.melee for option in found):
            found += _options(scene, who, Target(vehicle=vehicle))
    return sorted(found, key=lambda option: -option.worth)


def _options(scene: AnyScene, who: AnyCombatant, target: AnyTarget) -> Iterator[Option]:
    combat, viewer = scene.rules.combat, viewer_for(who)
    for weapon in combat.weapons(scene, who):
        for manner in combat.manners(scene, who, weapon):
            if option := weigh(scene, Order(scene.rules.attack, who, viewer, [target], manner, weapon=weapon)):
                yield option


def weigh(scene: AnyScene, order: AnyOrder) -> Option | None:
    """None if it would be refused, would do no harm, or might catch a friend."""
    planned = try_plan(scene, order)
    if planned is None or (threat := planned.threat) is None:
        return None
    harm = threat.harm() * (_caught(scene, order, threat.blast) if threat.blast else 1)
    if harm <= 0 or not (chance := float(threat.prospect().chance)):
        return None
    times = threat.rate or max(1, scene.rules.allowance.left(scene, order.actor) // max(1, planned.cost))
    return Option(planned, threat, chance, chance * harm * times)


def at_range(scene: AnyScene, order: AnyOrder, metres: float) -> Option | None:
    """The same attack as if from so far, with nothing in the way."""
    return weigh(scene, replace(order, by=REFEREE, range=metres))


def works(scene: AnyScene, who: AnyCombatant, weapon: str, foe: AnyCombatant) -> Threat | None:
    """What the weapon would do at arm's length; None if it is empty, dropped or broken."""
    planned = try_plan(scene, Order(scene.rules.attack, who, REFEREE, [Target(foe)], weapon=weapon, range=1))
    return planned.threat if planned else None


def _caught(scene: AnyScene, order: AnyOrder, radius: float) -> int:
    """How many foes a blast would catch; none, if it might catch the thrower, a friend or a prisoner."""
    who, centre, space = order.actor, order.targets[0].piece, scene.space
    assert centre is not None
    caught = 1
    for other in scene.in_the_open:
        if other is centre or other.left == "fled" or scene.health(other) is Health.DEAD:
            continue
        placed, spared = space.are_placed(other, centre), other.side == who.side or other.left
        if not (placed or spared) or not space.in_sight(other, centre):
            continue
        if spared and space.between(other, centre) <= radius + WEIGHTS.blast_margin:
            return 0
        caught += not spared and scene.stands(other) and space.between(other, centre) <= radius
    return caught
