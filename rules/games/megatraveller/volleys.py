"""Who is shot at, and how often: single shots, the line of fire, bursts, and two guns at once."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from rules.engine.checks import Outcome, Prospect
from rules.engine.report import Modifier
from rules.engine.word_dms import word_dms
from rules.games.megatraveller import arms, blows, damage, shooting, tasks
from rules.games.megatraveller.arms import Arm
from rules.games.megatraveller.blows import Blow
from rules.games.megatraveller.options import RETARGET
from rules.games.megatraveller.sheet import Fighter, Hand, Order, Play
from rules.text.refusal import Refusal

OFF_HAND = "off hand"


@dataclass
class Attack(ABC):
    """An attack that has been worked out, and so can no longer be refused."""

    play: Play
    order: Order
    arm: Arm

    @abstractmethod
    def prospect(self) -> Prospect: ...

    @abstractmethod
    def make(self) -> Iterator[Fighter]:
        """Roll it and tell it. Gives the victim of each hit."""

    def strike(self, blow: Blow) -> Outcome:
        outcome = blows.roll_to_hit(self.play, self.order, blow)
        if outcome.success:
            damage.land(self.play, self.order, blow, outcome.margin)
        return outcome

    def fire(self, arm: Arm, rounds: int = 1) -> None:
        arm.carried.fired += rounds
        self.play.figures_of(self.order.actor).note(arm.shots_text)


def hand_of(order: Order) -> Hand:
    return "off" if OFF_HAND in order.situation else "main"


def _any_hit(volley: list[Blow]) -> Prospect:
    prospects, all_miss = [blow.check.prospect() for blow in volley], Fraction(1)
    for prospect in prospects:
        all_miss *= 1 - prospect.chance
    return Prospect([roll for prospect in prospects for roll in prospect.rolls], 1 - all_miss)


class Shot(Attack):
    """One round, or a thrown weapon. If it misses, it may find somebody else in the line of fire."""

    def __init__(self, play: Play, order: Order, arm: Arm) -> None:
        super().__init__(play, order, arm)
        if arm.weapon.is_gun:
            arms.require_loaded(order.actor, arm, self.rounds)
        target, *others = order.combatants
        dms = [shooting.aim_dm(play, order.actor, target), *self._hand_dms()]
        self.blow = shooting.shot(play, order, arm, target, "To hit", dms)
        self.line = [self._stray(who) for who in others if who is not order.actor]

    @property
    def rounds(self) -> int:
        return 1

    def _hand_dms(self) -> list[Modifier]:
        hand, last = hand_of(self.order), self.order.actor.sheet.hand
        changed = self.arm.weapon.kind == "pistol" and last not in (None, hand)
        retarget = Modifier("change of hand", -abs(int(self.play.option(RETARGET))) if changed else 0)
        return [*(word_dms(self.play, OFF_HAND) if hand == "off" else []), retarget]

    def _stray(self, who: Fighter) -> Blow:
        check = replace(self.blow.check, label=f"{who.name}, in the line of fire")
        return replace(self.blow, target=who, check=check, execution=False)

    def prospect(self) -> Prospect:
        return self.blow.check.prospect()

    def make(self) -> Iterator[Fighter]:
        play, order, arm = self.play, self.order, self.arm
        manner = " on auto" if self.rounds > 1 else "" if arm.weapon.is_gun else " thrown"
        shooting.tell_range(play, order, arm, self.blow.target, manner)
        advice = shooting.advice(play, order, arm, self.blow)
        yield from self._roll()
        for note in advice:
            play.about(order.actor, self.blow.target).note(note)
        if arm.weapon.is_gun:
            self.fire(arm, self.rounds)
        else:
            arm.carried.dropped = True
            play.about(order.actor).note(f"The {arm.name} is dropped until /act pick up.")

    def _roll(self) -> Iterator[Fighter]:
        first = self.strike(self.blow)
        if first.success:
            yield self.blow.target
            return
        for stray in self.line:
            if stray.target.side == self.order.actor.side and not tasks.is_exceptional(self.play, first):
                self.play.about(self.order.actor, stray.target).note(f"It passes {stray.target.name}, a friend.")
            elif self.strike(stray).success:
                yield stray.target
                return


class Burst(Shot):
    """Everybody in the line of fire is rolled against, friend or foe, hit or miss."""

    @property
    def rounds(self) -> int:
        return self.play.catalogue.figures.shooting.auto_rounds[self.arm.weapon.auto]

    def _further(self) -> list[Blow]:
        again = replace(self.blow, check=replace(self.blow.check, label="Further roll"))
        return [again] * (self.arm.weapon.auto - len(self.line))

    def prospect(self) -> Prospect:
        return _any_hit([self.blow, *self._further()])

    def _roll(self) -> Iterator[Fighter]:
        return (blow.target for blow in [self.blow, *self.line, *self._further()] if self.strike(blow).success)


class Akimbo(Attack):
    """Two pistols in one Short Action. Nobody can watch two targets, unless both were covered beforehand."""

    def __init__(self, play: Play, order: Order, arm: Arm) -> None:
        super().__init__(play, order, arm)
        actor, targets = order.actor, order.combatants
        if len(targets) > 2 or any(target is actor for target in targets):
            raise Refusal("Akimbo is at one other target or two, with no line of fire. Name fewer.")
        if (other := arms.other_pistol(actor, arm)) is None:
            raise Refusal(f"Akimbo takes two pistols, and {actor.name} holds one. /sheet can add another.")
        self.guns = (arm, other)
        for gun in self.guns:
            arms.require_loaded(actor, gun)
        first, second = targets[0], targets[-1]
        self.split = first is not second
        self.at_random = self.split and "covered" not in order.situation
        main = [shooting.aim_dm(play, actor, first), *word_dms(play, "akimbo")]
        off = [
            *([shooting.aim_dm(play, actor, second)] if self.split else []),
            *word_dms(play, "akimbo", OFF_HAND),
        ]
        self.hands = [
            shooting.shot(play, order, arm, first, f"Main hand at {first.name}" if self.split else "Main hand", main),
            shooting.shot(play, order, other, second, f"Off hand at {second.name}" if self.split else "Off hand", off),
        ]

    def prospect(self) -> Prospect:
        prospect = _any_hit(self.hands[:1] if self.split else self.hands)
        share = Fraction(self.play.catalogue.tables.shooting.akimbo_first_up_to, 6) if self.at_random else 1
        return replace(prospect, chance=prospect.chance * share)

    def make(self) -> Iterator[Fighter]:
        play, order = self.play, self.order
        for gun, blow in zip(self.guns, self.hands, strict=True):
            shooting.tell_range(play, order, gun, blow.target)
        if "covered" in order.situation:
            play.about(order.actor).tell("flag", "Whether the targets were covered is the referee's call.")
        for blow in [self._pick_one()] if self.at_random else self.hands:
            if self.strike(blow).success:
                yield blow.target
        for gun in self.guns:
            self.fire(gun)

    def _pick_one(self) -> Blow:
        thrown = self.play.dice.roll("1d6")
        main = thrown.total <= self.play.catalogue.tables.shooting.akimbo_first_up_to
        verdict = "the main hand; the off hand misses" if main else "the off hand; the main hand misses"
        self.play.about(self.order.actor).roll("Which gun is watched", thrown, verdict=verdict)
        return self.hands[0 if main else 1]
