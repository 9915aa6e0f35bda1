"""One combatant's weapons, weighed against one foe at any distance. It is most of the work of choosing, so it is kept.

A matchup is worked out on a scene of its own, which is built from its key and holds nobody else. So the answers
depend on the key alone, and serve everybody who is alike, in any request or run.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from rules.choices.choice import Choice, choice_of
from rules.choices.outlook import REFEREE, Outlook
from rules.engine.orders import AnyTarget, Order, Target
from rules.engine.places.space import TOUCHING
from rules.engine.plans import try_plan
from rules.engine.ruleset import PLAINLY
from rules.engine.scene import AnyScene, Scene
from rules.engine.state import AnyCombatant
from rules.engine.words import Situation
from rules.lazy import cached_property

# The ids of the two in a matchup's scene.
_ATTACKER = 1
_DEFENDER = 2
_VEHICLE_OF = {_ATTACKER: 3, _DEFENDER: 4}
_OUT_OF_REACH = 6  # Metres. A melee weapon that can be used from so far is also thrown.
_DISTANCES_KEPT = 200  # In one matchup.


@dataclass(frozen=True, slots=True)
class Way:
    """A way to attack somebody: a weapon and a manner of using it, with the figures of its `Choice`."""

    weapon: str
    manner: Situation
    at_vehicle: bool  # Whether the attack is aimed at the vehicle that shelters the foe.
    melee: bool
    reach: float  # Metres from which a blow needs no move, if that is more than arm's length.
    blast: float
    may_catch_others: bool
    cost: int
    chance: float
    worth: float  # What a whole turn of attacking in this way is worth.


class Dossier(NamedTuple):
    """All of a combatant that bears on an attack, as JSON."""

    figures: str
    vehicle: str | None

    @classmethod
    def of(cls, scene: AnyScene, who: AnyCombatant) -> "Dossier":
        """Capture as JSON all of a combatant and their vehicle that bears on an attack, to serve as a cache key.

        It leaves out who and where they are, their aim, and what they have spent.
        """
        figures = who.model_dump_json(include={"sheet", "effects", "seat"}, exclude={"sheet": {"spent", "aim"}})
        vehicle = scene.vehicle_of(who)
        kept = {"sheet", "effects", "hidden", "speed", "altitude"}
        return cls(figures, vehicle.model_dump_json(include=kept) if vehicle else None)


class Conditions:
    """What bears on every attack in a scene: its rules, its catalogue, its options and its effects."""

    def __init__(self, scene: AnyScene) -> None:
        self.rules = scene.rules
        self.catalogue = scene.catalogue
        self.shared = scene.encounter.model_dump_json(include={"options", "effects"})
        self._key = (id(self.rules), id(self.catalogue), self.shared)  # Both are kept alive, so no id is used again.

    def __hash__(self) -> int:
        """Hash the ruleset, the catalogue, the options and the encounter's effects, so that it can key a cache."""
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        """Compare by the same ruleset and catalogue objects, and equal options and encounter effects."""
        return isinstance(other, Conditions) and self._key == other._key


@lru_cache(maxsize=256)
def matchup_of(conditions: Conditions, attacker: Dossier, defender: Dossier, ride_together: bool) -> "Matchup":
    """Build the matchup of two combatants, on a scene that holds only them.

    It is cached, and shared between threads.
    """
    combatants = []
    vehicles = []
    for identity, dossier in ((_ATTACKER, attacker), (_DEFENDER, defender)):
        side = str(identity)
        who = json.loads(dossier.figures) | {"id": identity, "name": side, "side": side}
        if dossier.vehicle:
            who["vehicle"] = _VEHICLE_OF[_ATTACKER if ride_together else identity]
            labels = {"id": _VEHICLE_OF[identity], "name": f"{side}'s", "side": side}
            vehicles.append(json.loads(dossier.vehicle) | labels)
        combatants.append(who)
    rules = conditions.rules
    parts = {"rules": rules.key, "name": "", "referees": [], "combatants": combatants, "vehicles": vehicles}
    encounter = rules.encounter_model.model_validate(json.loads(conditions.shared) | parts)
    return Matchup(Scene(encounter, rules, conditions.catalogue))


def manners_of(scene: AnyScene, who: AnyCombatant, weapon: str) -> list[Situation]:
    """List the sets of situation words worth trying with a weapon, such as an aim or a burst. The first is empty."""
    return [PLAINLY, *(manner for manner in scene.rules.combat.manners(scene, who, weapon) if manner)]


def works(scene: AnyScene, who: AnyCombatant, weapon: str, foe: AnyCombatant) -> bool:
    """Whether the rules accept an attack with a combatant's weapon on a foe, or their vehicle, at touching distance.

    They do not if the weapon is empty, dropped or broken. An attack that only bends a rule counts as accepted.
    """
    targets: list[AnyTarget] = [Target(foe)]
    if vehicle := scene.vehicle_of(foe):
        targets.append(Target(vehicle=vehicle))
    attack = scene.rules.attack
    return any(try_plan(scene, Order(attack, who, REFEREE, [each], weapon=weapon, range=TOUCHING)) for each in targets)


def readying(outlook: Outlook, who: AnyCombatant, weapon: str) -> Iterator[Choice]:
    """Yield a choice for each action that readies a weapon, such as a reload or picking up, that the rules accept.

    A choice may bend a rule, and the weapon may work already.
    """
    for action in outlook.scene.rules.actions:
        if action.enables_attack:
            order = Order(action, who, outlook.viewer, weapon=weapon if action.takes_weapon else None)
            if choice := choice_of(outlook, order):
                yield choice


class Matchup:
    """What the first combatant of a scene of two can do to the second. Get one from `matchup_of`."""

    def __init__(self, scene: AnyScene) -> None:
        """Take a scene of exactly two combatants: the attacker, then the foe."""
        self._scene = scene
        self._outlook = Outlook(scene, REFEREE)
        self._who, self._foe = scene.combatants
        self._weapons = list(scene.rules.combat.weapons(scene, self._who))
        self._ways: dict[tuple[int, str | None], list[Way]] = {}

    def ways(self, metres: int, cover: str | None) -> list[Way]:
        """List every way of attacking that does harm, the best first. The answer is cached.

        Shots are weighed at `metres` and against any `cover`, and blows at arm's length.
        """
        found = self._ways.get((metres, cover))
        if found is None:
            if len(self._ways) >= _DISTANCES_KEPT:
                self._ways.clear()
            found = _best_first([*self._shots(metres, cover), *self.blows])
            self._ways[metres, cover] = found
        return found

    @cached_property
    def blows(self) -> list[Way]:
        """The ways that do harm in melee, the best first."""
        return _best_first(self._in_melee)

    @cached_property
    def unready(self) -> list[str]:
        """The weapons that cannot be used until they are reloaded or picked up."""
        scene = self._scene
        who = self._who
        kept = (weapon for weapon in self._weapons if not scene.rules.combat.is_used_up(scene, who, weapon))
        mendable = (weapon for weapon in kept if any(readying(self._outlook, who, weapon)))
        return [weapon for weapon in mendable if not works(scene, who, weapon, self._foe)]

    @cached_property
    def _in_melee(self) -> list[Way]:
        """The ways of striking the foe hand to hand with each weapon, weighed at touching distance."""
        target: AnyTarget = Target(self._foe)
        return [way for weapon in self._weapons for way in self._weigh(weapon, target, TOUCHING, None, melee=True)]

    @cached_property
    def _ranged_weapons(self) -> list[str]:
        """The weapons that strike no blows, and those that may be thrown as well."""
        striking = {way.weapon for way in self._in_melee}
        target: AnyTarget = Target(self._foe)
        thrown = {each for each in striking if any(self._weigh(each, target, _OUT_OF_REACH, None, melee=False))}
        return [weapon for weapon in self._weapons if weapon in thrown or weapon not in striking]

    def _shots(self, metres: int, cover: str | None) -> list[Way]:
        """List the ways to shoot the foe from so far; or if there is none, to shoot the vehicle that shelters them.

        A vehicle that is hidden, or that the attacker rides in too, is not shot at.
        """
        scene = self._scene
        # A game that keeps no ranges has none but on a map, where nobody is at 0 m.
        distance = max(metres, TOUCHING) if metres or scene.space.keeps_ranges else None

        def at(target: AnyTarget) -> list[Way]:
            """List the ways to shoot this target with each ranged weapon."""
            weighed = (self._weigh(weapon, target, distance, cover, melee=False) for weapon in self._ranged_weapons)
            return [way for ways in weighed for way in ways]

        found = at(Target(self._foe))
        vehicle = scene.vehicle_of(self._foe)
        if found or not vehicle or vehicle.hidden or vehicle.id == self._who.vehicle:
            return found
        return at(Target(vehicle=vehicle)) if scene.rules.attack.takes_any_target else []

    def _weigh(
        self, weapon: str, target: AnyTarget, metres: float | None, cover: str | None, *, melee: bool
    ) -> Iterator[Way]:
        """Yield a `Way`, with its chance and worth, for each manner of using a weapon that the rules accept.

        It yields only blows if `melee`, and only shots if not.
        """
        scene = self._scene
        for manner in manners_of(scene, self._who, weapon):
            words = manner | Situation({cover: None}) if cover else manner
            order = Order(scene.rules.attack, self._who, REFEREE, [target], words, weapon=weapon, range=metres)
            choice = choice_of(self._outlook, order)
            if choice is None or choice.plan.threat is None:
                continue
            threat = choice.plan.threat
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
    """Sort ways by their worth, the best first, leaving out those that do no harm."""
    return sorted((way for way in ways if way.worth > 0), key=lambda way: -way.worth)
