"""An attack, from the roll to the wound."""

from rules.engine.checks import Outcome, Prospect
from rules.engine.report import Modifier, named, total_of
from rules.games.hostile_intent import arms, economy, explosives, melee, profile, tasks, zero_g
from rules.games.hostile_intent.attack_plan import Plan, Shot, plan_attack
from rules.games.hostile_intent.blows import Blow, land
from rules.games.hostile_intent.sheet import Order, Play
from rules.text.names import listed


def size_up(play: Play, order: Order) -> Prospect:
    return plan_attack(play, order).shots[0].check.prospect()


def attack(play: Play, order: Order) -> None:
    attacker = order.actor
    plan = plan_attack(play, order)
    economy.spend_significant(play, attacker)
    arms.take_up(play, order)
    attacker.sheet.tempo.aim = None
    for shot in plan.shots:
        _resolve(play, order, plan, shot)
    if plan.weapon.category == "melee":
        _close_in(play, order, plan)
    elif profile.capacity(plan.weapon, play.catalogue) is not None:
        plan.weapon.fired += len(plan.shots)
        play.figures_of(attacker).note(f"{plan.weapon.name}: {profile.show_shots(plan.weapon, play.catalogue)}.")
    zero_g.ride_recoil(play, order, plan.weapon)


def _close_in(play: Play, order: Order, plan: Plan) -> None:
    if (piece := plan.shots[0].target.piece) and order.range is None:
        play.space.set_range(order.actor, piece, melee.distance(play, order))
    if idle := melee.idle_words(play, order):
        play.about(order.actor).tell("flag", f"No effect in melee: {listed(idle)}. For a modifier of your own, use dm.")


def _resolve(play: Play, order: Order, plan: Plan, shot: Shot) -> None:
    attacker, target, payload = order.actor, shot.target, plan.payload
    outcome, timing = shot.check.roll(play.dice), tasks.roll_timing(play)
    say = play.about(attacker, target.piece)
    verb = "hits" if outcome.success else "misses"
    whom = target.name if target.piece else "the spot"
    say.headline(f"{attacker.name} {verb} {whom}", "hit" if outcome.success else "miss")
    tasks.tell_task(say, outcome, "hit", "miss")
    aimed_at_a_body = outcome.success and target.combatant and not (payload.explodes or payload.area or _stuns(plan))
    location = play.catalogue.tables.locations.by_timing[timing.total - 1] if aimed_at_a_body else None
    say.roll(
        "Timing", timing, verdict=location or (f"row {timing.total}" if outcome.success and target.vehicle else "")
    )
    if not outcome.success:
        if payload.explodes:
            explosives.tell_scatter(play, say, payload, outcome)
        return
    blow = Blow.of(payload, timing.total, location or "torso", stun=_stuns(plan))
    sure = outcome.margin >= play.catalogue.figures.wounds.sure_effect
    if payload.explodes:
        burst = explosives.Burst(attacker, payload, blow, target, plan.bystanders)
        explosives.explode(play, burst, on_target=_effect(plan, outcome), sure=sure)
        return
    thrown, effect = play.dice.roll(profile.damage_dice(payload, play.catalogue)), _effect(plan, outcome)
    amount = max(0, thrown.total + total_of(effect))
    amount = amount // 2 if plan.pulled else amount
    say.roll("Stun damage" if blow.stun else "Damage", thrown, effect, f"halved to {amount}" if plan.pulled else "")
    land(play, target, amount, blow, sure=sure)


def _stuns(plan: Plan) -> bool:
    return plan.pulled or plan.payload.stun is not None


def _effect(plan: Plan, outcome: Outcome) -> list[Modifier]:
    thrown_grenade = plan.weapon.category == "thrown" and plan.payload.explodes
    return [] if thrown_grenade else named(Modifier("Effect", outcome.margin))
