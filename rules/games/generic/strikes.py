"""One roll to hit: against the target's AC, or under the attack's percentage."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from rules.dice import plain
from rules.engine import TARGET_NUMBER, Modifier, Outcome, Situation, group_of
from rules.engine.conditions import AGAINST, ATTACK, FAR_AGAINST, FLANKING, MELEE, NEAR_AGAINST, WITH_ADVANTAGE
from rules.engine.waiting import Hit
from . import aiming, dodging, outcomes
from .attack_model import Attack
from .conditions import amount_of, armour_class, conditions_of
from .influences import Influences
from .options import CHECKS, CRITICALS, PERCENTILE
from .payloads import MOST_TERMS, Term, terms_of, with_bonus, write_terms
from .rolls import Degree, GameCheck, degree_of, roll_over, roll_under
from .sheet import Fighter, Order, Play, Scene, Target

# Situation words.
LONG_RANGE = "long range"
BESIDE_A_FOE = "beside a foe"
BESIDE_AN_ALLY = "beside an ally"
CRITICAL = "critical"
UNSEEN = "unseen"

ADDED_DAMAGE: Literal["added damage"] = "added damage"  # In `sheet.taken`, once Sneak Attack or the like is used.
_D20 = 20


def roll_to_hit(scene: Scene, order: Order, action: Attack, target: Fighter) -> GameCheck:
    """Build, without rolling it, an attack's roll to hit, with the advantages, cover and conditions that bear on it.

    An action with a percentage, or any in a d100 game, rolls under its chance and ignores AC. Any other must reach the
    target's AC. On a d20, a natural 20 always hits and a 1 always misses.
    """
    who = order.actor
    aimed = Target(target)
    melee = aiming.is_melee(scene, order, action, aimed)
    influences = Influences.of(scene, who, _kinds(scene, order, target, melee=melee), order.situation)
    side = NEAR_AGAINST if _is_near(scene, order, action, target) else FAR_AGAINST
    influences.add_conditions(scene, target, (AGAINST, side), "target ")
    words = order.situation
    if UNSEEN in words:
        influences.advantage.append(UNSEEN)
    if not melee:
        words = scene.space.around(order, aimed).only(*group_of(scene.catalogue.words, "cover")) | words
        influences.disadvantage += _hindrances(scene, order, action, aimed)
    influences.add_typed(order)
    dice = PERCENTILE if action.chance is not None else str(scene.option(CHECKS))
    system = scene.catalogue.figures.systems[dice]
    modifiers = [Modifier(action.name, (action.chance or 0) + (action.to_hit or 0))]
    if cover := scene.group_dm(words, "cover"):
        modifiers.append(Modifier(cover.name, int(cover.value * system.point)))
    if dice == PERCENTILE:
        return roll_under(scene, action.name, modifiers, influences)
    roll = roll_over(scene, action.name, modifiers, _goal(scene, target, words, system.defence), influences)
    if dice == f"1d{_D20}":
        roll.always = (_D20,)
        roll.never = (1,)
    return roll


def _goal(scene: Scene, target: Fighter, words: Situation, usual: int) -> int:
    """Return the number that an attack must reach: a typed one, else the target's AC as conditions change it.

    `usual` stands in for an AC that the sheet lacks.
    """
    ac = usual if target.sheet.ac is None else target.sheet.ac
    return words.number(TARGET_NUMBER, armour_class(scene, target, ac))


def _kinds(scene: Scene, order: Order, target: Fighter, *, melee: bool) -> list[str]:
    """List the kinds of roll that an attack is, for conditions to match: attack, melee, flanking.

    Flanking means that an ally is beside the target, by the map or by a typed word. It is looked for only if the
    attacker has a condition that cares.
    """
    who = order.actor
    kinds = [ATTACK, MELEE] if melee else [ATTACK]
    conditions = conditions_of(scene, who).values()
    if any(FLANKING in (*each.advantage, *each.dm_on, *each.adds_damage) for each in conditions):
        allies = (each for each in scene.space.engaged_with(target, who) if each.side == who.side)
        if BESIDE_AN_ALLY in order.situation or any(allies):
            kinds.append(FLANKING)
    return kinds


def added_damage(scene: Scene, order: Order, action: Attack, target: Fighter, roll: GameCheck) -> dict[str, str]:
    """Map each of the attacker's conditions that adds damage to this hit to its dice: `{"sneak attack": "3d6"}`.

    An action that does no damage gets none. Once-a-turn conditions are left out if any has added damage since the
    attacker's turn last began. An ally beside the target does not count for a roll at disadvantage.
    """
    who = order.actor
    adding = {name: each for name, each in conditions_of(scene, who).items() if each.adds_damage}
    if not adding or action.damage == "0":
        return {}
    kinds = set(_kinds(scene, order, target, melee=aiming.is_melee(scene, order, action, Target(target))))
    if roll.boon > 0:
        kinds.add(WITH_ADVANTAGE)
    elif roll.boon < 0:
        kinds.discard(FLANKING)
    has_added = ADDED_DAMAGE in (who.sheet.taken or ())
    added = {}
    for name, condition in adding.items():
        if kinds.isdisjoint(condition.adds_damage) or (condition.once_a_turn and has_added):
            continue
        if amount := amount_of(scene, who, name):
            added[name] = amount
    return added


def with_added(action: Attack, added: Mapping[str, str]) -> Attack:
    """Return an action with the dice or points in `added` on its damage, as the same type as its first term.

    The action itself is not changed. Dice that would make more than `MOST_TERMS` terms are dropped.
    """
    if not added:
        return action
    amounts = [plain(amount) for amount in added.values()]
    flat = sum(amount.plus for amount in amounts if not amount.count)
    terms = terms_of(with_bonus(action.damage, flat))
    more = [Term(amount, terms[0].type) for amount in amounts if amount.count and terms]
    return action.model_copy(update={"damage": write_terms([*terms, *more][:MOST_TERMS])})


def _add_damage(play: Play, order: Order, use: outcomes.Use, target: Fighter, roll: GameCheck) -> outcomes.Use:
    """Return the use with the damage that the attacker's conditions add to a hit, and report each addition.

    In a fight, a once-a-turn condition is marked as used until the attacker's next turn.
    """
    who = order.actor
    added = added_damage(play, order, use.action, target, roll)
    for name, dice in added.items():
        play.about(who, target).note(f"{name.capitalize()} adds {dice}.")
        if play.catalogue.conditions[name].once_a_turn and play.fight:
            who.sheet.taken = [*(who.sheet.taken or ()), ADDED_DAMAGE]
    return replace(use, action=with_added(use.action, added)) if added else use


def _is_near(scene: Scene, order: Order, action: Attack, target: Fighter) -> bool:
    """Whether the attack is made from beside the target: within 1.5 m, or a blow that will close to that.

    A blow with a longer reach does not close. With no distance known, every melee attack is near and no shot is.
    """
    distance = aiming.distance_to(scene, order, Target(target))
    if distance is not None and distance <= aiming.NEAR:
        return True
    has_long_reach = distance is not None and action.metres(action.reach or 0) > aiming.NEAR
    return aiming.is_melee(scene, order, action, Target(target)) and not has_long_reach


def _hindrances(scene: Scene, order: Order, action: Attack, target: Target) -> list[str]:
    """List the reasons for disadvantage on a shot: long range, and a foe at hand in a game that has the word for it."""
    distance = aiming.distance_to(scene, order, target)
    found = []
    if LONG_RANGE in order.situation or (action.range and (distance or 0) > action.metres(action.range)):
        found.append(LONG_RANGE)
    if BESIDE_A_FOE in scene.catalogue.words and _has_a_foe_at_hand(scene, order):
        found.append(BESIDE_A_FOE)
    return found


def _has_a_foe_at_hand(scene: Scene, order: Order) -> bool:
    """Whether a foe is beside the attacker. A typed word or range says so before the map does."""
    if BESIDE_A_FOE in order.situation:
        return True
    if order.range is not None:
        return order.range <= aiming.NEAR
    return bool(scene.space.engaged_with(order.actor, order.actor))


def strike(play: Play, order: Order, use: outcomes.Use, target: Fighter) -> None:
    """Roll one attack on a target and report it, ending the one-use conditions that affect the roll.

    A hit deals its damage and conditions, with any extra such as Sneak Attack's. In a game with dodges, a melee hit is
    offered to the target to dodge first.
    """
    who = order.actor
    action = use.action
    roll = roll_to_hit(play, order, action, target)
    outcome = roll.roll(play.dice)
    say = play.about(who, target)
    critical = outcome.success and _is_critical(play, order, action, target, outcome)
    can_be_dodged = play.rules.defence is not None and aiming.is_melee(play, order, action, Target(target))
    verb = "strikes at" if can_be_dodged and dodging.chance_to_dodge(play, target) else "hits"
    say.result(outcome.success, f"{who.name} {verb} {target.name}", f"{who.name} misses {target.name}", "hit")
    if say.heard:
        _tell_the_roll(play, who, target, outcome, _verdict(play, outcome, critical=critical))
        if reasons := roll.influences.reasons:
            say.note(reasons)
    if outcome.success:
        use = _add_damage(play, order, use, target, roll)
    roll.influences.use_up(play)
    if outcome.success and can_be_dodged:
        degree = degree_of(outcome) or Degree.SUCCESS
        blow = dodging.WaitingBlow(action=use.action, degree=degree, critical=critical)
        dodging.DEFENCE.offer(play, Hit(who, target, blow), f"{action.name}: {degree}")
    elif outcome.success:
        outcomes.hit(play, use, target, critical=critical)


def _is_critical(scene: Scene, order: Order, action: Attack, target: Fighter, outcome: Outcome) -> bool:
    """Whether a hit is critical: by its dice, by a typed word, or from beside a helpless target."""
    if outcome.natural in outcome.check.always or degree_of(outcome) is Degree.CRITICAL or CRITICAL in order.situation:
        return True
    is_helpless = any(condition.critical for condition in conditions_of(scene, target).values())
    return is_helpless and _is_near(scene, order, action, target)


def _verdict(scene: Scene, outcome: Outcome, *, critical: bool) -> str:
    """Word the result of a roll to hit: `miss`, or `critical hit, a natural 20`."""
    words = ["miss"]
    if outcome.success:
        words = ["critical hit" if critical and scene.option(CRITICALS) != "plain" else "hit"]
    if outcome.natural in outcome.check.always or outcome.natural in outcome.check.never:
        words.append(f"a natural {outcome.natural}")
    if (degree := degree_of(outcome)) in (Degree.FUMBLE, Degree.HARD, Degree.EXTREME):
        words.append(str(degree))
    return ", ".join(words)


def _tell_the_roll(play: Play, who: Fighter, target: Fighter, outcome: Outcome, verdict: str) -> None:
    """Report a roll to hit.

    Players see only the total of a roll against a concealed target, since the number to beat is that target's AC. A
    roll under the attacker's own chance is shown whole.
    """
    if outcome.check.under:
        play.about(who, target).check(outcome, verdict)
    else:
        play.figures_of(target, who).check(outcome, verdict)
        play.instead_of_figures(target, who).total(outcome, verdict)
