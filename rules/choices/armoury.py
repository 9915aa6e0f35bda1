"""What each weapon is worth against each foe, at any distance. It is most of the work of choosing, so it is kept."""

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rules.choices.choice import Choice, choice_of
from rules.choices.outlook import REFEREE, Outlook
from rules.choices.weights import WEIGHTS
from rules.engine.orders import AnyTarget, Order, Target
from rules.engine.places.space import TOUCHING
from rules.engine.plans import try_plan
from rules.engine.ruleset import PLAINLY
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant
from rules.engine.words import Situation

_MOST_KEPT = 20_000


class Way(NamedTuple):
    """A way to attack somebody: a weapon and a manner of using it, with the figures of its `Choice`."""

    weapon: str
    manner: Situation
    at_vehicle: bool  # At the vehicle that shelters them.
    melee: bool
    reach: float  # Metres from which a blow needs no move, if that is more than arm's length.
    blast: float
    may_catch_others: bool
    cost: int
    chance: float
    worth: float


def manners_of(scene: AnyScene, who: AnyCombatant, weapon: str) -> list[Situation]:
    """The ways of using a weapon that are worth trying, such as with an aim. The plain one is always among them."""
    return [PLAINLY, *(manner for manner in scene.rules.combat.manners(scene, who, weapon) if manner)]


def works(scene: AnyScene, who: AnyCombatant, weapon: str, foe: AnyCombatant) -> bool:
    """Whether the weapon can be used at all. It cannot if it is empty, dropped or broken."""
    targets: list[AnyTarget] = [Target(foe)]
    if vehicle := scene.vehicle_of(foe):
        targets.append(Target(vehicle=vehicle))
    attack = scene.rules.attack
    return any(try_plan(scene, Order(attack, who, REFEREE, [each], weapon=weapon, range=TOUCHING)) for each in targets)


class Armoury:
    """Everybody's weapons, weighed in one scene, which must not change. Give it the scene as the viewer knows it.

    `alike` gives, by id, a combatant whose answers serve for another too.
    """

    def __init__(self, scene: AnyScene, alike: Mapping[int, AnyCombatant] | None = None) -> None:
        self._scene, self._outlook = scene, Outlook(scene, REFEREE)
        self._by_id = alike or {who.id: who for who in scene.combatants}
        self._ways: dict[tuple[int, int, int, str | None], list[Way]] = {}
        self._blows: dict[tuple[int, int], list[Way]] = {}
        self._unready: dict[int, list[str]] = {}

    def ways(self, who: AnyCombatant, foe: AnyCombatant, metres: float, cover: str | None = None) -> list[Way]:
        """Every way that does harm, the best first: shots as if from so far, and blows at arm's length."""
        who, foe = self._by_id[who.id], self._by_id[foe.id]
        key = (who.id, foe.id, max(1, math.ceil(metres)), cover)
        if (found := self._ways.get(key)) is None:
            if len(self._ways) >= _MOST_KEPT:
                self._ways.clear()
            blows = self.blows(who, foe)
            found = self._ways[key] = _best_first([*self._shots(who, foe, key[2], cover), *blows])
        return found

    def blows(self, who: AnyCombatant, foe: AnyCombatant) -> list[Way]:
        """The ways that do harm in melee, the best first."""
        who, foe = self._by_id[who.id], self._by_id[foe.id]
        if (found := self._blows.get((who.id, foe.id))) is None:
            weapons = self._scene.rules.combat.weapons(self._scene, who)
            found = [way for weapon in weapons for way in self._weigh(who, weapon, Target(foe), TOUCHING, melee=True)]
            found = self._blows[who.id, foe.id] = _best_first(found)
        return found

    def guns(self, who: AnyCombatant, foe: AnyCombatant) -> list[Way]:
        """The ways that do harm to one target from afar, as they are at a handy distance."""
        return [way for way in self.ways(who, foe, WEIGHTS.gun_range) if not (way.melee or way.blast)]

    def unready(self, who: AnyCombatant, foe: AnyCombatant) -> list[str]:
        """Their weapons that cannot be used until they are reloaded or picked up."""
        scene, who, foe = self._scene, self._by_id[who.id], self._by_id[foe.id]
        if who.id not in self._unready:
            combat = scene.rules.combat
            kept = (weapon for weapon in combat.weapons(scene, who) if not combat.is_used_up(scene, who, weapon))
            idle = (weapon for weapon in kept if not works(scene, who, weapon, foe))
            self._unready[who.id] = [weapon for weapon in idle if any(readying(self._outlook, who, weapon))]
        return self._unready[who.id]

    def _shots(self, who: AnyCombatant, foe: AnyCombatant, metres: int, cover: str | None) -> list[Way]:
        """At the foe; or if they cannot be shot at, at the vehicle that shelters them."""
        scene = self._scene
        weapons = scene.rules.combat.weapons(scene, who)

        def at(target: AnyTarget) -> list[Way]:
            return [way for weapon in weapons for way in self._weigh(who, weapon, target, metres, cover, melee=False)]

        found, vehicle = at(Target(foe)), scene.vehicle_of(foe)
        if found or not vehicle or vehicle.hidden or vehicle.id == who.vehicle:
            return found
        return at(Target(vehicle=vehicle)) if scene.rules.attack.takes_any_target else []

    def _weigh(
        self, who: AnyCombatant, weapon: str, target: AnyTarget, metres: float, cover: str | None = None, *, melee: bool
    ) -> Iterator[Way]:
        """The weapon in each manner, if it is of the kind that `melee` asks for."""
        scene = self._scene
        for manner in manners_of(scene, who, weapon):
            words = manner | Situation({cover: None}) if cover else manner
            order = Order(scene.rules.attack, who, REFEREE, [target], words, weapon=weapon, range=metres)
            if not ((choice := choice_of(self._outlook, order)) and (threat := choice.plan.threat)):
                continue
            if threat.melee != melee:
                return
            yield Way(
                weapon=weapon,
                manner=manner,
                at_vehicle=target.vehicle is not None,
                melee=melee,
                reach=choice.plan.reach or 0,
                blast=threat.blast,
                may_catch_others=threat.may_catch_others,
                cost=choice.plan.cost,
                chance=choice.chance,
                worth=choice.worth,
            )


def _best_first(ways: list[Way]) -> list[Way]:
    return sorted((way for way in ways if way.worth > 0), key=lambda way: -way.worth)


def readying(outlook: Outlook, who: AnyCombatant, weapon: str) -> Iterator[Choice]:
    """The actions that the rules accept to make a weapon work, such as reloading it or picking it up."""
    for action in outlook.scene.rules.actions:
        if action.enables_attack:
            order = Order(action, who, outlook.viewer, weapon=weapon if action.takes_weapon else None)
            if choice := choice_of(outlook, order):
                yield choice
