"""Plans and resolves the use of one of a sheet's actions, by `/attack`, `/heal` or `/act`."""

from dataclasses import replace
from functools import partial

from rules.engine import Health, Situation, Teller, Tone, effects, group_of
from rules.engine.conditions import given_by
from rules.space.squares import square_of
from rules.text import Refusal, listed
from . import aiming, costs, derived, dying, harm, outcomes, routines, saves, strikes, threats, wounds
from .attack_model import Attack, Landing
from .sheet import Fighter, Order, Plan, Play, Scene

# Situation words.
MAGICAL = "magical"
KNOCK_OUT = "knock out"


def attack(scene: Scene, order: Order) -> Plan:
    """Plan `/attack`, with the action that is named, else the one last used, else the sheet's first."""
    return plan_named(scene, order, scene.weapon_for(order))


def plan_named(scene: Scene, order: Order, name: str) -> Plan:
    """Plan the use of the actor's action or multiattack of this name, with its cost. The name must be exact.

    An action cast from a higher slot gets what that adds, and one that makes several attacks is planned as a
    multiattack is. A spell that is `ongoing` leaves concentration as it is. Refusals are those of `_plan_once`
    and `costs.price`.
    """
    who = order.actor
    arms = who.sheet.arms(scene.catalogue)
    if name not in arms:
        actions = [_as_used(scene, order, arms[each]) for each in routines.by_name(who.sheet)[name]]
        price = costs.price(scene, order, Attack(name=name))
        return _priced(scene, routines.plan(scene, order, name, actions, _plan_once), price, name)
    price = costs.price(scene, order, arms[name])
    action = derived.upcast(_as_used(scene, order, arms[name]), price.levels_higher)
    if costs.ONGOING in order.situation:
        action = action.model_copy(update={"switches": _without_concentration(action)})
    if action.attacks and action.harms:
        # Concentration begins once, with the first attack.
        first = action.model_copy(update={"attacks": None})
        later = first.model_copy(update={"switches": _without_concentration(action)})
        actions = [first, *[later] * (action.attacks - 1)]
        return _priced(scene, routines.plan(scene, order, name, actions, _plan_once), price, name)
    return _priced(scene, _plan_once(scene, order, action), price, name)


def _without_concentration(action: Attack) -> list[str]:
    """List an action's switches, leaving out `concentration`."""
    return [name for name in action.switches if name != "concentration"]


def _as_used(scene: Scene, order: Order, action: Attack) -> Attack:
    """Return an action with its figures filled in from the actor's sheet, and magical if the order says so."""
    action = derived.filled(action, order.actor.sheet, scene.catalogue)
    if MAGICAL in order.situation and not action.is_magical:
        return action.model_copy(update={"switches": [*action.switches, MAGICAL]})
    return action


def _priced(scene: Scene, planned: Plan, price: costs.Price, name: str) -> Plan:
    """Change a plan so that it pays an action's price when it resolves, and return it.

    The plan also gets a breach for whatever cannot be paid, or if running to the target would use up the action. An
    attack becomes the actor's default weapon, under `name`, unless it is limited or is not taken with the turn's
    action, so that no slot is spent unasked.
    """
    who = price.who
    resolve = planned.resolve
    level = planned.order.situation.number(costs.SLOT)  # The closure must not hold the plan, which would be a cycle.
    is_free = not (costs.is_limited(price.action) or price.any_time or price.takes)
    becomes_default = is_free and planned.threat is not None

    def resolve_and_pay(play: Play) -> None:
        """Resolve the plan and then pay its price. A freely usable attack also becomes the actor's default.

        The casting of a spell that repeats gets a note on how to use it again.
        """
        if becomes_default:
            who.last_weapon = name
        resolve(play)
        price.pay(play)
        if price.counter and play.catalogue.facts_of(name).repeats:
            words = costs.ONGOING
            if level:
                words += f", {costs.SLOT} {level}"
            play.figures_of(who).note(f"While it lasts, the situation “{words}” uses it again with no slot.")

    breaches = [*price.breaches, *planned.breaches]
    must_run = planned.order.closing == "run" and costs.must_pay_to_run(scene, who)
    if must_run and 0 < scene.rules.allowance.left(scene, who) <= price.actions:
        breaches.append(f"{who.name} must run to get there, and running takes the action.")
    planned.resolve = resolve_and_pay
    planned.breaches = breaches
    planned.cost = price.actions
    planned.any_time = price.any_time
    return planned


def _plan_once(scene: Scene, order: Order, action: Attack) -> Plan:
    """Plan one use of an action whose figures are filled in, leaving its cost to the caller.

    The plan says what harm or healing to expect, and what concentration it would end. A hidden actor's roll to hit
    counts as `unseen`, in a game with that word. Refuses targets that `aiming.aim` refuses, situation words that would
    do nothing, and healing whose first target is dead.
    """
    if order.actor.hidden and action.landing is Landing.ROLL and strikes.UNSEEN in scene.catalogue.words:
        # They come out of hiding before the roll is made, so the plan remembers it.
        order = replace(order, situation=order.situation | Situation({strikes.UNSEEN: None}))
    aimed = aiming.aim(scene, order, action)
    _refuse_useless_words(scene, order, action)
    planned = Plan(order, partial(_resolve, order, action, aimed))
    planned.reach = aimed.reach if aimed.melee else None
    if "concentration" in action.switches and (kept_up := effects.find(order.actor, wounds.CONCENTRATING)):
        planned.gives_up = kept_up.holds
    if action.harms:
        planned.threat = threats.threat_of(scene, order, action, aimed)
        return planned
    if not (action.shape or "self" in action.switches):
        planned.recipients = action.targets or 1
    if action.heals and aimed.named:
        wounds.require_alive(scene, aimed.named[0])
        planned.remedy = threats.remedy_of(action, aimed.named[0])
    return planned


def _refuse_useless_words(scene: Scene, order: Order, action: Attack) -> None:
    """Refuse situation words and modifiers for a roll to hit, if the action has no such roll.

    Words for cover, magic and the cost are allowed, and one attack of several is never refused.
    """
    if action.landing is Landing.ROLL or order.action.name == routines.STEP:
        return
    of_the_cost = (costs.SLOT, costs.RITUAL, costs.ONGOING, costs.REACTION, costs.BONUS_ACTION)
    useful = (*of_the_cost, MAGICAL, *group_of(scene.catalogue.words, "cover"))
    idle = [word for word in order.situation if word not in useful]
    if order.dm or order.dm_dice:
        idle.append("dm")
    if idle:
        advice = "For a target's save, put it on them with /effect add." if action.save else "Leave that out."
        raise Refusal(f"{action.name} has no roll to hit, so {listed(idle)} would do nothing. {advice}")


def _resolve(order: Order, action: Attack, aimed: aiming.Targeting, play: Play) -> None:
    """Carry out one use of an action on all its victims, and report it. Its cost is left to the caller.

    This rolls to hit, or rolls the saves, or heals and gives conditions, or makes the dying stable. An action that is
    `manual`, or has nothing to do, gets a note that the table decides. It also marks any area on the map, and starts
    any concentration, which ends the user's earlier one.
    """
    who = order.actor
    victims = aiming.victims(play, order, action, aimed)
    if action.landing is Landing.ROLL and action.harms:
        use = outcomes.begin(play, who, action)
        use.spares = KNOCK_OUT in order.situation
        aiming.mark_the_map(play, action, aimed, victims)
        for victim in victims:
            strikes.strike(play, order, use, victim)
    else:
        say = play.about(who)
        headline = _headline(order, action, victims)
        tone: Tone = "care" if action.heals else "plain"
        use = outcomes.begin(play, who, action)
        aiming.mark_the_map(play, action, aimed, victims)
        facts = play.catalogue.facts_of(action.name)
        is_idle = not (action.harms or action.heals or action.inflicts)
        if is_idle and facts.stabilises:
            _stabilise(play, who, victims)
        elif is_idle or "manual" in action.switches:
            say.note("The bot does not run it, so the table decides what it does.")
            if facts.by_hand:
                say.note(facts.by_hand)
            if condition := given_by(action.name, play.catalogue.conditions):
                say.note(f"For those whom it affects, use /effect add with the name {condition}.")
        elif action.harms:
            # The tone is public, so what happens to the hidden does not count.
            seen = {victim.id for victim in victims if not victim.hidden}
            if aimed.shares:
                affected = _harm_by_shares(play, use, aimed)
            else:
                affected = _harm_without_a_roll(play, order, use, aimed, victims)
            tone = "hit" if affected & seen else "miss"
        else:
            _help(play, say, use, victims)
        say.lead(headline, tone)
    outcomes.finish(play, use)


def _stabilise(play: Play, who: Fighter, patients: list[Fighter]) -> None:
    """Make each dying patient of `who` stable, with no roll, and report it. A note names each who is not dying."""
    for patient in patients:
        say = play.about(who, patient)
        if wounds.is_dying(play, patient):
            dying.make_stable(patient)
            say.note(f"{patient.name} is stable.")
        else:
            say.note(f"{patient.name} is not dying, so it does nothing.")


def _headline(order: Order, action: Attack, victims: list[Fighter]) -> str:
    """Write `Mara uses Fireball on Goblin`, naming no hidden victim, nor the user if they are the only one."""
    who = order.actor
    names = [each.name for each in victims if not each.hidden]
    if names in ([], [who.name]):
        return f"{who.name} uses {action.name}"
    return f"{who.name} uses {action.name} on {listed(names, most=5)}"


def _harm_by_shares(play: Play, use: outcomes.Use, aimed: aiming.Targeting) -> set[int]:
    """Resolve an action whose damage is split: each target in turn has their share rolled, and gets its conditions.

    Returns the ids of those who got a condition, or damage that they are not immune to.
    """
    action = use.action
    affected = set()
    for victim in aimed.named:
        say = play.about(use.user, victim)
        blow = harm.roll_damage(play, say, aimed.shares[victim.id], magical=action.is_magical)
        if blow.points:
            if not harm.is_immune_to(play, victim, blow):
                affected.add(victim.id)
            wounds.take(play, victim, blow)
        if outcomes.inflict(play, use, victim, action.inflicts):
            affected.add(victim.id)
    return affected


def _harm_without_a_roll(
    play: Play, order: Order, use: outcomes.Use, aimed: aiming.Targeting, victims: list[Fighter]
) -> set[int]:
    """Resolve a harmful action that has no roll to hit: roll its damage once, then each save, then harm each victim.

    Returns the ids of those who got a condition, or damage that they are not immune to. An action with a rider (a
    second effect that a save prevents) is instead resolved as a hit on each victim, and all their ids are returned.
    """
    action = use.action
    if action.rider:
        for victim in victims:
            outcomes.hit(play, use, victim)
        return {victim.id for victim in victims}
    blow = harm.roll_damage(play, play.about(order.actor), action.damage, magical=action.is_magical)
    origin = square_of(aimed.area.origin) if aimed.area else play.space.square(use.user)
    saved = set()
    for victim in victims:
        if not action.save or not outcomes.can_suffer(play, victim, action.damage, action.inflicts):
            continue
        save = outcomes.save_against(play, action, victim, origin, order.situation)
        if saves.makes_save(play, victim, save):
            saved.add(victim.id)
    affected = set()
    for victim in victims:
        suffered = outcomes.after_save(action, blow, saved=victim.id in saved)
        if suffered.points:
            if not harm.is_immune_to(play, victim, suffered):
                affected.add(victim.id)
            wounds.take(play, victim, suffered)
        elif blow.points:
            play.about(victim).note(f"{victim.name} takes no damage.")
        if victim.id not in saved and outcomes.inflict(play, use, victim, action.inflicts, by_save=True):
            affected.add(victim.id)
    return affected


def _help(play: Play, say: Teller, use: outcomes.Use, patients: list[Fighter]) -> None:
    """Resolve an action that harms nobody: give the patients its healing, temporary hit points and conditions.

    Its dice are rolled once for all, and the dead get nothing.
    """
    action = use.action
    living = [who for who in patients if play.health(who) is not Health.DEAD]
    for label, dice, give in (("Healing", action.heal, wounds.heal), ("Temp", action.temp, wounds.give_temp)):
        if dice:
            thrown = play.dice.roll(dice)
            say.roll(label, thrown)
            for patient in living:
                give(play, patient, max(0, thrown.total))
    for patient in living:
        outcomes.inflict(play, use, patient, action.inflicts)
