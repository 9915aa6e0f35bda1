"""One tactic for every ruleset. It reads plans, picks one, and never tries an action to see what happens."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from rules.engine.leaving import FLEE, SURRENDER
from rules.engine.orders import AnyAction, AnyOrder, AnyPlan, Order, Target
from rules.engine.places.space import TOUCHING
from rules.engine.plans import proper_plan, try_plan
from rules.engine.ruleset import Health
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant, AnyVehicle
from rules.tactics import attacks, driving, footwork
from rules.tactics.attacks import Armoury, Way
from rules.tactics.figures import BEHAVIOURS, WEIGHTS
from rules.tactics.foes import Foe, known_foes, viewer_for

_MOST_STEPS = 30  # In one turn. It binds only where a sheet's own figures allow more.

Attack = tuple[Way, AnyPlan]


class Step(NamedTuple):
    plan: AnyPlan
    reason: str  # A few words. They name nobody, and tell no figure.


def steps(scene: AnyScene, who: AnyCombatant, weighed: Armoury | None = None) -> Iterator[Step]:
    """Their turn, an action at a time. Resolve each before asking for the next.

    Most of the work is in weighing weapons, so a forecast gives those that it has `weighed` already.
    """
    for _ in range(_MOST_STEPS):
        if not scene.is_able(who) or (step := _Choice(scene, who, weighed).best()) is None:
            return
        yield step


class _Choice:
    """One combatant's next action, as things stand."""

    def __init__(self, scene: AnyScene, who: AnyCombatant, weighed: Armoury | None) -> None:
        self.scene, self.who, self._weighed = scene, who, weighed
        # One who has nothing to shoot with charges anyway, so the default follows from the gear.
        self.behaviour = BEHAVIOURS.get("flee" if who.nerve == "broken" else who.behaviour or "", BEHAVIOURS["shoot"])
        self.keeps_distance = bool(scene.space.keeps_ranges or scene.space.place(who))

    def best(self) -> Step | None:
        scene, who = self.scene, self.who
        if self.behaviour.flees:
            return self._flee()
        if not scene.rules.allowance.left(scene, who):
            return None
        vehicle = None if scene.turn and who.id in scene.turn.acted else driving.driven_by(scene, who)
        return (vehicle and self._drive(vehicle)) or self._first_aid() or (self._fight() if self.foes else None)

    @cached_property
    def foes(self) -> list[Foe]:
        return known_foes(self.scene, self.who)

    @cached_property
    def mobile(self) -> bool:
        return self.behaviour.moves and footwork.can_move(self.scene, self.who)

    @cached_property
    def armoury(self) -> Armoury:
        """A weapon that was empty when it was weighed may have been loaded since."""
        weighed = self._weighed
        return weighed if weighed and not weighed.idle(self.who, self.foes[0].who) else Armoury(self.scene)

    # Fighting.

    def _fight(self) -> Step | None:
        nearest = self.foes[0]
        if self.behaviour.prefers_melee and (step := self._charge(nearest)):
            return step
        choices = self._choices()
        for place, (foe, ways) in enumerate(choices):
            # With an empty gun, a blow waits until reloading has been thought of.
            found = self._attacks(foe, ways)
            if (first := next(found, None)) and (first[0] is ways[0] or not first[0].melee):
                return self._take_position(foe, first[0]) or self._attack(foe, chain([first], found))
            if not place and (step := self._ready_a_weapon(foe)):
                return None if step.plan.breaches else step
            if first:
                return self._attack(foe, chain([first], found))
        if not choices and (step := self._ready_a_weapon(nearest)):
            return None if step.plan.breaches else step
        return next(filter(None, map(self._approach, self.foes[: WEIGHTS.foes_weighed])), None)

    def _choices(self) -> list[tuple[Foe, list[Way]]]:
        """The foes who can be attacked from here, each with the ways to do it. What counts most comes first."""
        who, found = self.who, []
        for foe in self.foes[: WEIGHTS.foes_weighed]:
            ways = self.armoury.ways(who, foe.who, foe.metres, foe.cover) if foe.in_sight else []
            ways = [way for way in ways if foe.in_contact or not way.melee]
            if who.at and any(way.blast for way in ways):
                ways = sorted((self._with_blast(way, foe) for way in ways), key=lambda way: -way.worth)
            if ways:
                found.append((ways[0].worth * foe.urgency, foe, ways))
        return [(foe, ways) for _, foe, ways in sorted(found, key=lambda each: -each[0])]

    def _with_blast(self, way: Way, foe: Foe) -> Way:
        times = attacks.caught(self.scene, self.who, foe.who, way.blast) if way.blast else 1
        return way._replace(worth=way.worth * times)

    def _attacks(self, foe: Foe, ways: list[Way]) -> Iterator[Attack]:
        """Those that the rules accept, though perhaps not at this moment. Each is planned only when asked for."""
        least = 0.0
        for way in ways:
            if way.worth >= least and (planned := attacks.plan_attack(self.scene, self.who, way, foe.who)):
                least = least or way.worth * WEIGHTS.stopgap
                yield way, planned

    def _attack(self, foe: Foe, found: Iterator[Attack]) -> Step | None:
        """The best that the turn allows."""
        steps = (Step(planned, self._reason(foe, way, planned)) for way, planned in found if not planned.breaches)
        return next(steps, None)

    def _reason(self, foe: Foe, way: Way, planned: AnyPlan) -> str:
        if self.scene.health(self.who).fallen:
            return "In the instant before falling"
        if way.at_vehicle:
            return "The vehicle shelters them"
        if way.blast:
            return "No friend is near the blast"
        if way.melee and self.keeps_distance:
            return "Charges in" if planned.route else "At arm's length"
        if not self.foes[1:]:
            return "The only foe"
        if foe.wounded:
            return "Finishing the wounded"
        return "Keeps to the same target" if self.who.last_target == foe.who.id else "The best target"

    def _charge(self, foe: Foe) -> Step | None:
        """On a map a blow's plan includes the walk up. With none, closing is paid for as a move."""
        scene, who = self.scene, self.who
        blows = [way for way in self.armoury.ways(who, foe.who, TOUCHING) if way.melee]
        in_reach = foe.in_contact or (self.mobile and scene.space.are_placed(who, foe.who))
        if in_reach and (step := self._attack(foe, self._attacks(foe, blows))):
            return step
        if foe.in_contact or not (self.mobile and (blows or self._rise())):
            return None
        return self._move(footwork.close_with(scene, who, foe.who), "Closing in")

    def _ready_a_weapon(self, foe: Foe) -> Step | None:
        """Such as by reloading. The plan has a breach if that must wait for another turn."""
        scene, who = self.scene, self.who
        known = [way.weapon for way in self.armoury.ways(who, foe.who, TOUCHING)]
        for weapon in dict.fromkeys([*known, *self.armoury.idle(who, foe.who)]):
            for action in (action for action in scene.rules.actions if action.enables_attack):
                planned = try_plan(scene, self._order(action, weapon))
                # A task that takes its own time, and so has no cost, is too slow with a foe at hand.
                in_time = planned and (planned.cost or not (foe.in_contact and self.keeps_distance))
                if planned and in_time and not attacks.works(scene, who, weapon, foe.who):
                    return Step(planned, "Nothing else is ready")
        return None

    def _approach(self, foe: Foe) -> Step | None:
        """They have no attack from here: the foe is out of sight or too far off, or there is nothing to shoot with."""
        scene, who = self.scene, self.who
        if foe.in_contact:
            return self._rise()
        if not self.mobile:
            return None
        if not any(attacks.works(scene, who, gun.weapon, foe.who) for gun in self.armoury.guns(who, foe.who)):
            return self._charge(foe)
        if not foe.in_sight:
            return self._move(footwork.find_a_shot(scene, who, foe.who), "Looking for a shot")
        gap, ways = foe.metres * WEIGHTS.nearer, self.armoury.ways
        while gap > TOUCHING and all(way.melee or way.blast for way in ways(who, foe.who, gap, foe.cover)):
            gap *= WEIGHTS.nearer
        return self._move(footwork.close_with(scene, who, foe.who, gap), "Getting into range")

    def _take_position(self, foe: Foe, way: Way) -> Step | None:
        """One move a round before shooting: out of a blade's reach, to a better range, or into cover."""
        scene, who, armoury = self.scene, self.who, self.armoury
        if way.melee or who.moved:
            return None
        if foe.in_contact:
            backs = self.mobile and footwork.is_free(scene, who) and not armoury.guns(foe.who, who)
            return self._move(footwork.step_back(scene, who, foe.who), "Backing out of reach") if backs else None
        if way.chance < WEIGHTS.poor_chance and self.mobile:
            ways = armoury.ways(who, foe.who, foe.metres / 2, foe.cover)
            nearer = (each.worth for each in ways if each.weapon == way.weapon)
            if max(nearer, default=0) >= way.worth * WEIGHTS.better_nearer:
                return self._move(footwork.advance(scene, who, foe.who), "Closing for a better shot")
        # Where a move spends the turn, cover is worth it only before the shooting starts.
        opening = who.last_target is None or (scene.fight and scene.fight.round == 1)
        if not (who.at and (opening or footwork.is_free(scene, who)) and self.mobile):
            return None
        gunners = [each.who for each in self.foes[: WEIGHTS.foes_weighed] if each.in_sight]
        gunners = [each for each in gunners if armoury.guns(each, who)]
        if not gunners or any(footwork.is_covered(scene, who, each) for each in gunners):
            return None
        threat = foe.who if any(each is foe.who for each in gunners) else gunners[0]
        return self._move(footwork.take_cover(scene, who, threat), "Taking cover")

    # The rest.

    def _drive(self, vehicle: AnyVehicle) -> Step | None:
        """A crew that has a shot at a foe who is not getting away stops to take it. One that has no guns rams."""
        scene, who = self.scene, self.who
        foes = (foe for foe in self.foes if foe.who.vehicle != vehicle.id and scene.space.place(foe.who))
        if (foe := next(foes, None)) is None or not self.behaviour.moves:
            return _step(driving.brake(scene, who, vehicle), "Stopping")
        crew = [each for each in scene.aboard(vehicle) if each.side == who.side and scene.is_able(each)]
        if self.behaviour.prefers_melee or not any(self.armoury.guns(each, foe.who) for each in crew):
            # A ram needs a run-up, and leaves the two touching.
            if not foe.in_contact and (planned := driving.ram(scene, who, foe.who)):
                return Step(planned, "The vehicle is the weapon")
        elif foe.in_sight and not driving.is_drawing_away(scene, vehicle, foe.who):
            ways = (way for each in crew for way in self.armoury.ways(each, foe.who, foe.metres))
            if any(not way.melee and way.chance >= WEIGHTS.poor_chance for way in ways):
                return _step(driving.brake(scene, who, vehicle), "Stopping to shoot")
        return _step(driving.pursue(scene, who, vehicle, foe.who), "Giving chase")

    def _first_aid(self) -> Step | None:
        """A medic sees to a friend who is down, unless a foe is at their throat or the rest would be outnumbered."""
        scene, who = self.scene, self.who
        if not scene.rules.combat.is_medic(scene, who):
            return None
        friends = [each for each in scene.members(who.side) if not (each is who or each.hidden or each.left)]
        patients = [each for each in friends if scene.health(each) is Health.DOWN]
        if not patients:
            return None
        threatened = self.keeps_distance and any(foe.in_contact for foe in self.foes)
        if threatened or sum(map(scene.is_able, friends)) < len(self.foes):
            return None
        aid = next(iter(scene.rules.actions_of("heal").values()))
        for patient in patients:
            planned = try_plan(scene, Order(aid, who, viewer_for(who), [Target(patient)]))
            if planned and not planned.breaches:
                return Step(planned, "A friend is down")
            can_go = planned and self.mobile and scene.space.are_placed(who, patient)
            if can_go and (move := footwork.close_with(scene, who, patient)):
                return self._move(move, "Going to a friend who is down")
        return None

    def _flee(self) -> Step | None:
        """They run for a turn and are gone, unless walls keep them in sight. The cornered give up."""
        scene, who, space = self.scene, self.who, self.scene.space
        reason = "Morale has broken" if who.nerve == "broken" else "Running away"
        if (vehicle := driving.driven_by(scene, who)) and (planned := driving.drive_off(scene, who, vehicle)):
            return Step(planned, reason)
        watchers = [foe for foe in self.foes if foe.in_sight]
        grid, square = space.layout.grid, space.square(who)
        penned = grid and who.at and square and 0 < square[0] < grid.width - 1 and 0 < square[1] < grid.height - 1
        if penned and watchers:
            if not footwork.can_move(scene, who) or who.moved:
                return None
            if step := self._move(footwork.run_away(scene, who), reason):
                return step
        cornered = (penned and watchers) or (self.keeps_distance and any(foe.in_contact for foe in watchers))
        planned = proper_plan(scene, self._order(SURRENDER if cornered else FLEE))
        return _step(planned, "Cornered" if cornered else reason)

    def _move(self, planned: AnyPlan | None, reason: str) -> Step | None:
        return (self._rise() or Step(planned, reason)) if planned else None

    def _rise(self) -> Step | None:
        plans = (proper_plan(self.scene, self._order(action)) for action in self.scene.rules.actions if action.gets_up)
        return _step(next(filter(None, plans), None), "Getting up")

    def _order(self, action: AnyAction, weapon: str | None = None) -> AnyOrder:
        return Order(action, self.who, viewer_for(self.who), weapon=weapon if action.takes_weapon else None)


def _step(planned: AnyPlan | None, reason: str) -> Step | None:
    return Step(planned, reason) if planned else None
