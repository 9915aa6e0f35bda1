"""What each attack is worth, read from its plan. Nothing here rolls a die or changes anything."""

import math
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from rules.engine.orders import AnyPlan, AnyTarget, Order, Target
from rules.engine.places.space import TOUCHING
from rules.engine.plans import try_plan
from rules.engine.ruleset import Health
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant
from rules.engine.words import Situation
from rules.tactics.figures import WEIGHTS
from rules.tactics.foes import REFEREE, viewer_for


class Way(NamedTuple):
    """A way to attack somebody."""

    weapon: str
    manner: Situation
    at_vehicle: bool  # At the vehicle that shelters them.
    melee: bool
    blast: float
    chance: float
    worth: float  # The harm to expect from what is left of the turn, if it all went on this attack.


class Armoury:
    """Everybody's weapons, weighed in one scene. It remembers its answers, so that scene must not change."""

    def __init__(self, scene: AnyScene) -> None:
        self._scene, self._by_id = scene, {who.id: who for who in scene.combatants}
        self._ways, self._idle = lru_cache(maxsize=20_000)(self._weigh_all), cache(self._find_idle)

    def ways(self, who: AnyCombatant, foe: AnyCombatant, metres: float, cover: str | None = None) -> list[Way]:
        """With each weapon, in each manner, the best first: blows at arm's length, and shots as if from so far."""
        return [way for way in self._ways(who.id, foe.id, max(1, math.ceil(metres)), cover) if way.worth]

    def guns(self, who: AnyCombatant, foe: AnyCombatant) -> list[Way]:
        """What does harm from afar to one target, if it is near enough."""
        return [way for way in self._ways(who.id, foe.id, 1, None) if not (way.melee or way.blast)]

    def idle(self, who: AnyCombatant, foe: AnyCombatant) -> list[str]:
        """The weapons that cannot be used at all."""
        return self._idle(who.id, foe.id)

    def _find_idle(self, attacker: int, defender: int) -> list[str]:
        scene, who, foe = self._scene, self._by_id[attacker], self._by_id[defender]
        return [weapon for weapon in scene.rules.combat.weapons(scene, who) if not works(scene, who, weapon, foe)]

    def _weigh_all(self, attacker: int, defender: int, metres: int, cover: str | None) -> list[Way]:
        scene, who, foe = self._scene, self._by_id[attacker], self._by_id[defender]
        found = list(self._weigh(who, Target(foe), metres, cover))
        vehicle = scene.vehicle_of(foe) if foe.vehicle != who.vehicle and scene.rules.attack.takes_any_target else None
        if vehicle and not vehicle.hidden and all(way.melee for way in found):
            found += self._weigh(who, Target(vehicle=vehicle), metres, cover)
        if metres > TOUCHING or cover:
            found = [way for way in found if not way.melee]
            found += [way for way in self.ways(who, foe, TOUCHING) if way.melee]
        if who.vehicle not in (None, foe.vehicle):  # Nobody leans out of a vehicle to strike a blow.
            found = [way for way in found if not way.melee]
        return sorted(found, key=lambda way: -way.worth)

    def _weigh(self, who: AnyCombatant, target: AnyTarget, metres: int, cover: str | None) -> Iterator[Way]:
        scene, rules = self._scene, self._scene.rules
        for weapon in rules.combat.weapons(scene, who):
            for manner in rules.combat.manners(scene, who, weapon):
                words = manner | Situation({cover: None}) if cover else manner
                planned = try_plan(
                    scene, Order(rules.attack, who, REFEREE, [target], words, weapon=weapon, range=metres)
                )
                if planned and (threat := planned.threat) and (harm := threat.harm()) > 0:
                    chance = float(threat.prospect().chance)
                    times = threat.rate or max(1, rules.allowance.left(scene, who) // max(1, planned.cost))
                    at_vehicle = target.vehicle is not None
                    yield Way(weapon, manner, at_vehicle, threat.melee, threat.blast, chance, chance * harm * times)


def works(scene: AnyScene, who: AnyCombatant, weapon: str, foe: AnyCombatant) -> bool:
    """False if it is empty, dropped or broken."""
    targets = [Target(foe), *([Target(vehicle=scene.vehicle_of(foe))] if foe.vehicle else [])]
    attack = scene.rules.attack
    return any(try_plan(scene, Order(attack, who, REFEREE, [each], weapon=weapon, range=TOUCHING)) for each in targets)


def plan_attack(scene: AnyScene, who: AnyCombatant, way: Way, foe: AnyCombatant) -> AnyPlan | None:
    """As things stand, breaches and all. None if it would be refused, or might catch a friend."""
    if way.blast and not caught(scene, who, foe, way.blast):
        return None
    target: AnyTarget = Target(vehicle=scene.vehicle_of(foe)) if way.at_vehicle else Target(foe)
    planned = try_plan(scene, Order(scene.rules.attack, who, viewer_for(who), [target], way.manner, weapon=way.weapon))
    swept = planned.threat.risks() if planned and planned.threat else []
    return None if any(_is_spared(who, each) for each in swept) else planned


def caught(scene: AnyScene, who: AnyCombatant, foe: AnyCombatant, radius: float) -> int:
    """How many foes a blast on this one would catch; none, if it might catch the thrower, a friend or a prisoner."""
    space, count = scene.space, 1
    for other in scene.combatants:
        if other is foe or other.left == "fled" or space.between(other, foe) > radius + WEIGHTS.blast_margin:
            continue
        if not space.in_sight(other, foe) or scene.health(other) is Health.DEAD:
            continue
        if _is_spared(who, other):
            return 0
        if space.are_placed(other, foe) and space.shows(viewer_for(who), other) and not other.hidden:
            count += space.between(other, foe) <= radius and scene.stands(other)
    return count


def _is_spared(who: AnyCombatant, other: AnyCombatant) -> bool:
    return other is who or (not other.hidden and (other.side == who.side or other.left is not None))
