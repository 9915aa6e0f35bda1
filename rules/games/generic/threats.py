"""The harm or healing to expect from an action, for the odds, the menus and the autopilot.

Nothing here rolls dice or changes anything.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from rules.engine import Prospect, Threat, average, effects
from rules.engine.conditions import Condition, read_condition
from rules.engine.orders import Remedy
from rules.lazy import cached_property
from . import aiming, dodging, harm, outcomes, strikes
from .attack_model import Attack, Landing
from .brackets import SLAIN
from .conditions import is_at_zero, is_immune
from .options import CHECKS, PERCENTILE
from .payloads import inflictions_of, split_payload
from .rolls import GameCheck
from .sheet import Fighter, Order, Scene, Target

# What a condition is worth, in points of damage. These are ours, and serve only to choose among actions.
_NO_ACTIONS = 10  # One that stops its bearer from acting.
_HINDRANCE = 2  # Any other that does no harm.
_TURNS_OF_HARM = 2  # One that harms each turn is counted for this many turns.


@dataclass
class ActionOutlook:
    """How one action would fare against one target."""

    scene: Scene
    order: Order
    action: Attack
    target: Fighter

    @cached_property
    def prospect(self) -> Prospect:
        """The roll that decides whether the action lands, and the chance that it does.

        That is the roll to hit, allowing for any dodge, or the target's save and the chance that it fails. An action
        that needs neither has no roll, and a chance of 1.
        """
        scene = self.scene
        action = self.action
        target = self.target
        if action.landing is Landing.AUTO:
            return Prospect([], Fraction(1))
        if action.landing is Landing.SAVE:
            save = outcomes.save_against(scene, action, target, words=self.order.situation)
            return Prospect([(f"{target.name}'s {save.label}", save.working())], 1 - save.chance())
        roll = self._roll_to_hit
        if scene.rules.defence and aiming.is_melee(scene, self.order, action, Target(target)):
            return Prospect([(roll.label, roll.working())], dodging.chance_to_land(scene, roll, target))
        return roll.prospect()

    @cached_property
    def _roll_to_hit(self) -> GameCheck:
        """Build, without rolling it, the check that this action needs to hit the target."""
        return strikes.roll_to_hit(self.scene, self.order, self.action, self.target)

    @cached_property
    def on_a_hit(self) -> float:
        """The harm to expect if the action lands, in points of damage, with a worth for its conditions."""
        action = self.action
        if action.landing is Landing.ROLL:
            added = strikes.added_damage(self.scene, self.order, action, self.target, self._roll_to_hit)
            action = strikes.with_added(action, added)
        worth = self._worth(action.damage, action.inflicts)
        if action.rider:
            damage, conditions = split_payload(action.rider)
            saving = float(outcomes.save_against(self.scene, action, self.target).chance())
            worth += (1 - saving) * self._worth(damage, conditions) + saving * self._after_a_save(damage)
        return worth

    @cached_property
    def on_a_miss(self) -> float:
        """The harm to expect if the action does not land: half its damage where a save halves it, and otherwise 0."""
        return self._after_a_save(self.action.damage) if self.action.landing is Landing.SAVE else 0

    def _after_a_save(self, damage: str) -> float:
        """Return the harm expected despite a successful save: half if the action says so, else 0."""
        return self._worth(damage, None) / 2 if "half" in self.action.switches else 0

    def _worth(self, damage: str, conditions: str | None) -> float:
        """Return what this damage and these conditions are worth against the target, in points of damage."""
        worth = harm.mean_damage(self.scene, self.target, damage, magical=self.action.is_magical)
        if conditions:
            worth += sum(self._worth_of(each.name) for each in inflictions_of(conditions))
        return worth

    def _worth_of(self, text: str) -> float:
        """Return what one condition is worth, in points of damage. `dead` and `down` are worth the hit points left.

        It is 0 if the game lacks the condition, or the target has it or is immune.
        """
        known = self.scene.catalogue.conditions
        target = self.target
        if text in SLAIN:
            return target.sheet.hp.left if target.sheet.hp else _NO_ACTIONS
        name, amount = read_condition(text, known) or (text, None)
        if name not in known or is_immune(target, name) or effects.find(target, name):
            return 0
        return _worth_of_condition(known[name], amount)


def _worth_of_condition(condition: Condition, amount: str | None) -> float:
    """Return a condition's worth in points of damage, for choosing among actions.

    One that harms each turn is worth a few turns of `amount`, or of its usual dice. One that stops all actions has a
    fixed worth, and any other a smaller one.
    """
    if condition.no_actions:
        return _NO_ACTIONS
    if condition.each_turn == "harm":
        return _TURNS_OF_HARM * average(amount or condition.amount or "0")
    return _HINDRANCE


def threat_of(scene: Scene, order: Order, action: Attack, aimed: aiming.Targeting) -> Threat:
    """Build the `Threat` of one use of an action: its chance, its harm and whom else it catches, each on demand."""

    def victims() -> list[Fighter]:
        """List everybody whom the action would fall on."""
        return aiming.victims(scene, order, action, aimed)

    outlooks: list[ActionOutlook] = []

    def outlook() -> ActionOutlook:
        """Return the outlook against the first target named, else the first one caught, else the user."""
        if not outlooks:
            candidates = aimed.named or victims() or [order.actor]
            target = candidates[0]
            share = action.model_copy(update={"damage": aimed.shares[target.id]}) if aimed.shares else action
            outlooks.append(ActionOutlook(scene, order, share, target))
        return outlooks[0]

    threat = Threat(
        action.name,
        lambda: outlook().prospect,
        lambda: outlook().on_a_hit,
        melee=aimed.melee,
        harm_on_a_miss=lambda: outlook().on_a_miss,
        opposed=_is_opposed(scene, action, melee=aimed.melee),
        scarce=bool(action.uses or action.charges) or aiming.THROWN in order.situation,
    )
    if not action.shape and len(aimed.named) < 2:
        return threat
    return replace(threat, catches=lambda: [who for who in victims() if who is not outlook().target])


def _is_opposed(scene: Scene, action: Attack, *, melee: bool) -> bool:
    """Whether the action's chance to land depends on the target's sheet: an AC, a save or a dodge."""
    if action.landing is not Landing.ROLL:
        return action.landing is Landing.SAVE
    rolls_under = action.chance is not None or scene.option(CHECKS) == PERCENTILE
    return not rolls_under or (melee and scene.rules.defence is not None)


def threat_of_several(scene: Scene, order: Order, name: str, actions: Sequence[Attack], *, melee: bool) -> Threat:
    """Build the `Threat` of several attacks, all on the order's first target.

    Its chance is that at least one hits, and its harm is their average total when one does.
    """
    by_name = {action.name: ActionOutlook(scene, order, action, order.combatants[0]) for action in actions}
    outlooks = [by_name[action.name] for action in actions]

    def prospect() -> Prospect:
        """Return each different attack's roll, and the chance that at least one of the attacks hits."""
        all_miss = Fraction(1)
        for outlook in outlooks:
            all_miss *= 1 - outlook.prospect.chance
        return Prospect([roll for outlook in by_name.values() for roll in outlook.prospect.rolls], 1 - all_miss)

    def harm_if_any_hits() -> float:
        """Return the average harm of all the attacks together, given that at least one hits."""
        expected = sum(float(outlook.prospect.chance) * outlook.on_a_hit for outlook in outlooks)
        return expected / float(prospect().chance) if expected else 0

    scarce = aiming.THROWN in order.situation or any(action.uses or action.charges for action in actions)
    opposed = any(_is_opposed(scene, action, melee=melee) for action in actions)
    return Threat(name, prospect, harm_if_any_hits, melee=melee, opposed=opposed, scarce=scarce)


def remedy_of(action: Attack, patient: Fighter) -> Remedy | None:
    """Return the healing to expect from an action on a patient, and how badly they need it.

    Returns None if the action restores no hit points.
    """
    heal = action.heal
    sheet = patient.sheet
    if heal is None:
        return None
    lost = sheet.hp.full - sheet.hp.left if sheet.hp else sheet.damage
    need = lost / max(1, sheet.hp.full) if sheet.hp else 0
    return Remedy(points=lambda: min(average(heal), lost), saves=is_at_zero(patient), need=need)
