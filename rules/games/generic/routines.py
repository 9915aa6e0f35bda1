"""Several attacks in one action: a multiattack, or a spell's rays. They move on to the next foe when one falls."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from rules.engine import Health, Situation
from rules.engine.places.contact import plan_in_place
from rules.text import Refusal, counted, listed
from . import aiming, costs, threats
from .attack_model import Attack
from .sheet import Fighter, Order, Plan, Play, Scene, Sheet, Target
from .strikes import UNSEEN
from .traits import MULTIATTACK

STEP = "one of several attacks"  # The name of the engine's action under which each is planned.
_FOES_TRIED = 4  # How many of the nearest foes are tried, once the target has fallen.

PlanOnce = Callable[[Scene, Order, Attack], Plan]


def by_name(sheet: Sheet) -> dict[str, list[str]]:
    """Map the name of each of a sheet's multiattacks to its attacks. The second is called `Multiattack 2`.

    Attacks that the sheet no longer has are left out, and so is a multiattack that is then empty. A sheet with no
    attacks at all keeps its lists whole.
    """
    held = {action.name for action in sheet.attacks}  # An attack may have been given away since it was listed.
    named: dict[str, list[str]] = {}
    for routine in sheet.routines or ():
        usable = [name for name in routine if name in held or not held]
        if usable:
            label = f"{MULTIATTACK} {len(named) + 1}" if named else MULTIATTACK
            named[label] = usable
    return named


def plan(scene: Scene, order: Order, name: str, actions: Sequence[Attack], plan_once: PlanOnce) -> Plan:
    """Plan several attacks as one action. The actor closes in for the one of shortest reach.

    Refuse an order with no target, a spot, more targets than attacks, only dead targets, or a first target whom some
    attack cannot be aimed at.
    """
    if not order.targets:
        raise Refusal(f"Name a target for {name}, with the option target.")
    if len(order.combatants) < len(order.targets):
        raise Refusal(f"{name} takes only a combatant's name: no spot.")
    if len(order.combatants_as_typed) > len(actions):
        raise Refusal(f"{name} has {counted(len(actions), 'attack')}, so it takes no more targets than that.")
    if all(scene.health(target) is Health.DEAD for target in order.combatants):
        raise Refusal(f"{order.combatants[0].name} is down for good. Name a foe who still stands.")
    at_first = replace(order, targets=order.targets[:1])
    distinct = {action.name: action for action in actions}.values()
    aims = [aiming.aim(scene, at_first, action) for action in distinct]
    reach = min((aimed.reach for aimed in aims if aimed.melee), default=None)
    threat = threats.threat_of_several(scene, at_first, name, actions, melee=reach is not None)
    # One who attacks from hiding is unseen for the first attack only.
    is_unseen = order.actor.hidden and UNSEEN in scene.catalogue.words
    opening = order.situation | Situation({UNSEEN: None}) if is_unseen else order.situation
    resolve = partial(_resolve, order, name, actions, plan_once, opening)
    return Plan(order, resolve, threat=threat, reach=reach)


def _resolve(
    order: Order, name: str, actions: Sequence[Attack], plan_once: PlanOnce, opening: Situation, play: Play
) -> None:
    """Make each attack of a routine in turn, going round the named targets and on to other foes when they fall.

    An attack with a limit of its own is paid for; one that is spent, or has no foe in reach, is skipped and reported.
    It all stops if the actor can no longer act. The last foe attacked is remembered as the actor's target. `opening` is
    the situation of the first attack alone.
    """
    who = order.actor
    named = order.combatants_as_typed
    down_already = {each.id for each in named if not play.stands(each)}
    say = play.about(who)
    passed_over = []
    for place, action in enumerate(actions):
        if play.rules.vitals.unable(play, who):
            return
        # An attack of a multiattack may have a limit of its own. A spell's rays have been paid for together.
        price = costs.price(play, _plainly(order), action) if action.name != name else None
        if price and costs.is_limited(action) and price.breaches:
            passed_over.append(action.name)
            continue
        first = place % len(named)  # Each attack starts from the next of the named targets.
        targets = _targets(play, order, named[first:] + named[:first], down_already)
        own = order if place else replace(order, situation=opening)
        step = _plan_on_any(play, own, action, targets, plan_once)
        if step is None:
            passed_over.append(action.name)
            continue
        step.resolve(play)
        who.last_target = step.order.combatants[0].id
        if price and costs.is_limited(action):
            price.pay(play)
    if len(passed_over) == len(actions):
        say.lead(f"{who.name} makes no attack", "miss")
    if passed_over:
        say.note(f"Not made: {listed(list(dict.fromkeys(passed_over)))}. No foe is left in reach, or it is spent.")


def _plainly(order: Order) -> Order:
    """Return an order with only its action, its actor and its caller: no targets, words or modifiers."""
    return Order(order.action, order.actor, order.by)


def _targets(play: Play, order: Order, named: list[Fighter], down_already: set[int]) -> Iterator[Fighter]:
    """Yield the targets to try for one attack: those named, then the nearest few of the first one's side.

    One who was named is skipped if dead, or felled during this routine. The others must stand, and be shown to whoever
    gave the order. No others are tried after a typed range, or if the first is on the actor's side.
    """
    who = order.actor
    for target in named:
        if play.stands(target) or (target.id in down_already and play.health(target) is not Health.DEAD):
            yield target
    side = named[0].side
    if side == who.side or order.range is not None:
        return
    others = (each for each in play.in_the_open if each.side == side and play.stands(each))
    in_sight = [each for each in others if play.space.shows(order.by, each) and all(each is not one for one in named)]
    yield from sorted(in_sight, key=lambda each: play.space.between(who, each))[:_FOES_TRIED]


def _plan_on_any(
    play: Play, order: Order, action: Attack, targets: Iterator[Fighter], plan_once: PlanOnce
) -> Plan | None:
    """Plan one attack of a routine, with any walk that it needs, on the first target whom the rules allow.

    Returns None if every target would mean a refusal or a breach.
    """
    step = replace(order.action, name=STEP, plan=lambda scene, each: plan_once(scene, each, action))
    for target in targets:
        try:
            planned = plan_in_place(play, replace(order, action=step, targets=[Target(target)], closing=None))
        except Refusal:
            continue
        if not planned.breaches:
            return planned
    return None
