"""One tactic for every ruleset. It reads plans, picks one, and never tries an action to see what happens."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rules.engine.leaving import FLEE, SURRENDER
from rules.engine.orders import AnyAction, AnyPlan, Order, Target
from rules.engine.plans import try_plan
from rules.engine.ruleset import Health
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant
from rules.tactics import attacks, footwork
from rules.tactics.attacks import Option, in_contact, viewer_for
from rules.tactics.figures import BEHAVIOURS, WEIGHTS, Behaviour

_MOST_STEPS = 30  # In one turn. It binds only where a sheet's own figures allow more.


class Step(NamedTuple):
    plan: AnyPlan
    reason: str  # A few words. They name nobody, and tell no figure.


def steps(scene: AnyScene, who: AnyCombatant) -> Iterator[Step]:
    """Their turn, an action at a time. Resolve each before asking for the next."""
    for _ in range(_MOST_STEPS):
        if not scene.is_able(who) or (step := _Choice(scene, who).best()) is None:
            return
        yield step


def behaviour_of(who: AnyCombatant) -> Behaviour:
    """One who has nothing to shoot with charges anyway, so the default follows from the gear."""
    return BEHAVIOURS["flee"] if who.nerve == "broken" else BEHAVIOURS.get(who.behaviour or "", BEHAVIOURS["shoot"])


def known_foes(scene: AnyScene, who: AnyCombatant) -> list[AnyCombatant]:
    """Those of other sides who are still in the fight, and not hidden."""
    others = (each for each in scene.combatants if each.side != who.side and not each.hidden and scene.stands(each))
    if who.controller is None or not scene.encounter.map:
        return list(others)
    return [each for each in others if scene.space.shows(viewer_for(who), each)]


class _Choice:
    """One combatant's next action, as things stand."""

    def __init__(self, scene: AnyScene, who: AnyCombatant) -> None:
        self.scene, self.who, self.behaviour = scene, who, behaviour_of(who)

    def best(self) -> Step | None:
        scene, who = self.scene, self.who
        if self.behaviour.flees:
            return self._flee()
        mobile = self.behaviour.moves and footwork.can_move(scene, who)
        if not (scene.rules.allowance.left(scene, who) or (mobile and not who.moved)):
            return None
        foes = sorted(known_foes(scene, who), key=self._rank)
        if step := self._first_aid(foes, mobile=mobile):
            return step
        return self._fight(foes, mobile=mobile) if foes else None

    def _rank(self, foe: AnyCombatant) -> tuple[float, ...]:
        """Those at hand, then those in sight, then the most urgent for their distance."""
        scene, who = self.scene, self.who
        metres = scene.space.between(who, foe)
        near = attacks.urgency(scene, who, foe) / (10 + metres)
        # Among equals it varies with the initiative, so that the first to join does not draw all the fire.
        lot = (foe.id + (who.initiative or 0)) % len(scene.combatants)
        return not scene.space.in_sight(who, foe), not in_contact(scene, who, foe), -near, lot

    # Fighting.

    def _fight(self, foes: list[AnyCombatant], *, mobile: bool) -> Step | None:
        scene, who = self.scene, self.who
        foe, found = foes[0], []
        for foe in foes[: WEIGHTS.foes_weighed]:
            if found := attacks.options(scene, who, foe):
                break
        foe = foe if found else foes[0]
        blows = [option for option in found if option.threat.melee]
        shots = [option for option in found if not option.threat.melee]
        if self.behaviour.prefers_melee and blows and (step := self._charge(foe, blows, mobile=mobile)):
            return step
        if not shots and (step := self._get_a_shot(foe, mobile=mobile)):
            return step
        if shots and mobile and not who.moved and (step := self._take_position(foe, found[0], shots[0])):
            return step
        if step := self._attack(foes, found if in_contact(scene, who, foe) else shots):
            return step
        return None if shots or self._has_gun(who, foe) else self._charge(foe, blows, mobile=mobile)

    def _attack(self, foes: list[AnyCombatant], found: list[Option]) -> Step | None:
        """The best that the turn allows, at the foe for whom it counts most."""
        scene, who = self.scene, self.who
        best = next((option for option in found if not option.plan.breaches), None)
        if best is None or best.worth < found[0].worth * WEIGHTS.stopgap:
            return None
        order, rivals = best.plan.order, [best]
        for foe in foes[: WEIGHTS.foes_weighed] if order.combatants and not best.threat.melee else ():
            if foe is not order.combatants[0]:
                rival = attacks.weigh(scene, replace(order, targets=[Target(foe)]))
                rivals += [rival] if rival and not rival.plan.breaches else []
        if rivals[1:]:
            best = max(rivals, key=lambda each: each.worth * attacks.urgency(scene, who, each.plan.order.combatants[0]))
        return Step(best.plan, self._reason(best, foes))

    def _reason(self, attack: Option, foes: list[AnyCombatant]) -> str:
        scene, who, target = self.scene, self.who, attack.plan.order.targets[0].combatant
        if target is None:
            return "The vehicle shelters them"
        if attack.threat.blast:
            return "No friend is near the blast"
        if attack.threat.melee and (scene.space.keeps_ranges or scene.space.place(who)):
            return "Charges in" if attack.plan.route else "At arm's length"
        if scene.health(target) is Health.INJURED:
            return "Finishing the wounded"
        if who.last_target == target.id:
            return "Keeps to the same target"
        return "The best target" if foes[1:] else "The only foe"

    def _charge(self, foe: AnyCombatant, blows: list[Option], *, mobile: bool) -> Step | None:
        """On a map a blow's plan includes the walk up. With none, closing is paid for as a move."""
        scene, who = self.scene, self.who
        contact = in_contact(scene, who, foe)
        if (contact or (mobile and scene.space.are_placed(who, foe))) and (step := self._attack([foe], blows)):
            return step
        return self._move(footwork.close_with(scene, who, foe), "Closing in") if mobile and not contact else None

    def _get_a_shot(self, foe: AnyCombatant, *, mobile: bool) -> Step | None:
        """They have no shot: a weapon needs seeing to, or the foe is too far off or out of sight."""
        scene, who = self.scene, self.who
        if self._has_gun(who, foe):
            if not mobile or in_contact(scene, who, foe):
                return None
            if scene.space.in_sight(who, foe):
                return self._move(footwork.close_with(scene, who, foe), "Getting into range")
            return self._move(footwork.find_a_shot(scene, who, foe), "Looking for a shot")
        idle = [each for each in scene.rules.combat.weapons(scene, who) if not attacks.works(scene, who, each, foe)]
        for weapon in idle:
            for action in (action for action in scene.rules.actions if action.enables_attack):
                planned = self._allowed(action, weapon=weapon)
                # A task that takes its own time, and so has no cost, is too slow with a foe at hand.
                if planned and (planned.cost or not in_contact(scene, who, foe)):
                    return Step(planned, "Nothing else is ready")
        return None

    def _has_gun(self, who: AnyCombatant, foe: AnyCombatant) -> bool:
        """Something that is ready, and does harm from afar to one target."""
        threats = (
            attacks.works(self.scene, who, each, foe) for each in self.scene.rules.combat.weapons(self.scene, who)
        )
        return any(threat and not threat.melee and not threat.blast and threat.harm() > 0 for threat in threats)

    def _take_position(self, foe: AnyCombatant, best: Option, shot: Option) -> Step | None:
        """One move a round before shooting: out of a blade's reach, to a better range, or into cover."""
        scene, who = self.scene, self.who
        if in_contact(scene, who, foe):
            backs = best is shot and footwork.is_free(scene, who) and not self._has_gun(foe, who)
            return self._move(footwork.step_back(scene, who, foe), "Keeping its distance") if backs else None
        if shot.chance < WEIGHTS.poor_chance:
            nearer = attacks.at_range(scene, shot.plan.order, scene.space.between(who, foe) / 2)
            if nearer and nearer.worth >= shot.worth * WEIGHTS.better_nearer:
                return self._move(footwork.advance(scene, who, foe), "Closing for a better shot")
        planned = footwork.take_cover(scene, who, foe)
        return self._move(planned, "Taking cover") if planned and self._has_gun(foe, who) else None

    # The rest.

    def _first_aid(self, foes: list[AnyCombatant], *, mobile: bool) -> Step | None:
        """A medic sees to a friend who is down, unless a foe is at their own throat."""
        scene, who = self.scene, self.who
        if not scene.rules.combat.is_medic(scene, who):
            return None
        ranged = scene.space.keeps_ranges or scene.space.place(who)
        if ranged and any(in_contact(scene, who, foe) for foe in foes[:1]):
            return None
        for friend in scene.in_the_open:
            if friend.side != who.side or friend.left or scene.health(friend) is not Health.DOWN:
                continue
            aid = next(iter(scene.rules.actions_of("heal").values()))
            planned = try_plan(scene, Order(aid, who, viewer_for(who), [Target(friend)]))
            if planned and not planned.breaches:
                return Step(planned, "A friend is down")
            if planned and mobile and scene.space.are_placed(who, friend) and not in_contact(scene, who, friend):
                return self._move(footwork.close_with(scene, who, friend), "Going to a friend who is down")
        return None

    def _flee(self) -> Step | None:
        """They run for a turn and are gone, unless walls keep them in sight. The cornered give up."""
        scene, who, space = self.scene, self.who, self.scene.space
        reason = "Its nerve is gone" if who.nerve == "broken" else "Running away"
        watchers = [foe for foe in known_foes(scene, who) if space.in_sight(who, foe)]
        grid, square = space.layout.grid, space.square(who)
        penned = grid and who.at and square and 0 < square[0] < grid.width - 1 and 0 < square[1] < grid.height - 1
        if penned and watchers:
            if not footwork.can_move(scene, who) or who.moved:
                return None
            if step := self._move(footwork.run_away(scene, who), reason):
                return step
        ranged = space.keeps_ranges or square
        cornered = (penned and watchers) or (ranged and any(in_contact(scene, who, foe) for foe in watchers))
        planned = self._allowed(SURRENDER if cornered else FLEE)
        return Step(planned, "Cornered" if cornered else reason) if planned else None

    def _move(self, planned: AnyPlan | None, reason: str) -> Step | None:
        """One who is on the ground gets up first."""
        if planned is None:
            return None
        rising = (self._allowed(action) for action in self.scene.rules.actions if action.gets_up)
        return Step(next(filter(None, rising), planned), reason)

    def _allowed(self, action: AnyAction, weapon: str | None = None) -> AnyPlan | None:
        weapon = weapon if action.takes_weapon else None
        planned = try_plan(self.scene, Order(action, self.who, viewer_for(self.who), weapon=weapon))
        return planned if planned and not planned.breaches else None
