"""An attack, from the roll to what it does to the last target."""

from dataclasses import replace
from functools import partial

from rules.dice import plain
from rules.engine import PUBLIC, TO_THE_LETTER, Modifier, Outcome, Teller, Threat, Thrown, blasts, named, total_of
from rules.space.squares import Point
from rules.text import MINUTE, counted, listed, show_span
from . import checks, shooting, vehicles, wounds
from .catalogue import is_basic
from .initiative import ALL_ATTACKS, aim_breaches, rate_of, shot_breaches
from .sheet import Fighter, Order, Plan, Play, Scene, ScoreName, Target, supply_of


def attack(scene: Scene, order: Order) -> Plan:
    """Plan one shot, burst, throw or blow. An aimed one takes all the round's attacks."""
    shot = shooting.prepare(scene, order)
    weapon = shot.weapon
    attacks = rate_of(scene, weapon) if shot.burst else 1
    harm = partial(_mean_harm, scene, order.actor, shot)
    blast, rate = scene.catalogue.figures.grenades.reach if weapon.grenade else 0, rate_of(scene, weapon) // attacks
    threat = Threat(
        shot.name,
        lambda: shooting.attack_check(scene, order, shot).prospect(),
        harm,
        weapon.melee,
        blast,
        rate,
        opposed=False,
    )
    breaches = shot_breaches(scene, order, shot.name, weapon, attacks) if scene.fight else []
    cost = attacks
    if shooting.is_aimed(scene, order, shot):
        cost, threat.rate = ALL_ATTACKS, 1
        breaches += aim_breaches(scene, order)
    return Plan(order, partial(_fire, order, shot, attacks), cost, breaches, threat)


def _mean_harm(scene: Scene, who: Fighter, shot: shooting.ReadyAttack) -> float:
    """Return what a hit does to the first target on average, after their defences."""
    damage, victim = shooting.usual_damage(scene, who, shot), shot.marks[0].target.combatant
    if victim is None:
        return 0 if shot.damage is None else damage
    return damage * wounds.share_passed(scene, victim, shot.weapon.type, melee=shot.weapon.melee)


def _fire(order: Order, shot: shooting.ReadyAttack, attacks: int, play: Play) -> None:
    """Roll and report an attack, deal its hit or scatter its grenade, and spend its ammunition.

    A melee weapon spends its power only on a hit. The attack ends the actor's aim.
    """
    who, weapon, first = order.actor, shot.weapon, shot.marks[0]
    outcome = shooting.attack_check(play, order, shot).roll(play.dice)
    aimed = shooting.is_aimed(play, order, shot)
    who.last_weapon, who.sheet.aim = shot.name, None
    if play.fight:
        who.sheet.round.aimed |= aimed
        who.sheet.round.shots[shot.name] = who.sheet.round.shots.get(shot.name, 0) + attacks
    if weapon.melee and first.target.piece:
        play.space.set_range(who, first.target.piece, first.metres)

    say = _announce(play, order, outcome, [mark.target for mark in shot.marks])
    if idle := shooting.idle_words(play, order, shot):
        say.tell("flag", f"No effect on this attack: {listed(idle)}.")
    at = blasts.aimed_at(play, order, first.target) if weapon.grenade else None
    if outcome.success:
        _land(play, order, shot, outcome.natural, say, at)
    elif weapon.grenade and (at := _scatter(play, order, shot, say, at)):
        _land(play, replace(order, targets=[]), shot, outcome.natural, say, at)
    if shot.source and (outcome.success or not weapon.melee):
        shot.source.use(shot.cost)
        play.figures_of(who).note(f"{supply_of(shot.source, shot.name)} left")


def _scatter(play: Play, order: Order, shot: shooting.ReadyAttack, say: Teller, at: Point | None) -> Point | None:
    """Roll where a missed grenade lands, and return that point.

    With no map it rolls the damage for the referee, and returns None.
    """
    metres, bearing = play.catalogue.tables.combat.scatter[shot.marks[0].band], play.dice.roll(vehicles.BEARING)
    say.roll("Bearing", bearing)
    if at:
        return blasts.scatter(play, say, at, metres, bearing.total)
    say.note(f"It lands {metres} m away, on a bearing of {bearing.total}°. The referee says whom it catches.")
    if shot.damage is not None:
        _roll_damage(play, order.actor, shot, play.dice.roll(shot.damage), say)
    return None


def _announce(play: Play, order: Order, outcome: Outcome, targets: list[Target]) -> Teller:
    """Report an attack's headline and its roll, without a concealed chance.

    Returns the teller for the lines that follow.
    """
    shown = [target for target in targets if not (target.piece and target.piece.hidden)] or targets
    who, pieces = order.actor, [target.piece for target in shown]
    say, names = play.about(who, *pieces), listed([target.name for target in shown])
    say.result(outcome.success, f"{who.name} hits {names}", f"{who.name} misses {names}", "hit")
    if not say.heard:
        return say
    verdict = "hit" if outcome.success else "miss"
    automatic = outcome.success != (outcome.margin >= 0)
    play.figures_of(who, *pieces).check(outcome, f"automatic {verdict}" if automatic else verdict)
    # A foe's chance tells whether half their STA is gone, so players get the die and the other modifiers.
    onlookers, (_ability, *modifiers) = play.instead_of_figures(who, *pieces), outcome.check.modifiers
    onlookers.roll(outcome.check.label, Thrown(plain(outcome.check.dice), outcome.faces), verdict=verdict)
    if seen := [f"{name} {value:+}" for name, value in modifiers if name != shooting.WOUNDED]:
        onlookers.note(f"Modifiers: {', '.join(seen)}.")
    return say


def _land(play: Play, order: Order, shot: shooting.ReadyAttack, roll: int, say: Teller, at: Point | None) -> None:
    """Roll a hit's damage and deal it to each target. `roll` is the natural roll to hit, which may knock the first out.

    `at` is where a grenade goes off on the map. It catches all in reach, but leaves riders who were not named to their
    vehicle's table.
    """
    damage, targets, reach = 0, order.targets, play.catalogue.figures.grenades.reach
    if at:
        chosen = [target.piece for target in targets]
        found = blasts.go_off(play, at, reach)
        targets = [each for each in found if not (each.combatant and each.combatant.vehicle) or each.piece in chosen]
        targets += blasts.off_the_map(play, order.targets)
    if shot.damage is not None and (at or order.combatants or not any(target.vehicle for target in targets)):
        damage = _roll_damage(play, order.actor, shot, play.dice.roll(shot.damage), say)
    for target in targets:
        if (target.metres or 0) > reach:
            play.about(target.piece).note(f"{target.name} is outside the blast.")
        elif target.combatant:
            knockout = target is targets[0] and shooting.knocks_out(play, order.actor, shot.weapon, roll)
            way_out = blasts.way_out(play, target.combatant, at, reach) if at else None
            walled_in = bool(at and target.combatant.at and not way_out)
            cornered = walled_in or "cornered" in play.space.around(order, target)
            _strike(play, target.combatant, shot, damage, way_out, knockout=knockout, cornered=cornered)
        elif target.vehicle and shot.damage is not None:
            vehicles.hit_vehicle(play, target.vehicle, shot.damage.count // len(shot.marks))
        elif target.vehicle:
            play.about(target.vehicle).note(f"It does nothing to {target.name}.")


def _roll_damage(play: Play, who: Fighter, shot: shooting.ReadyAttack, thrown: Thrown, say: Teller) -> int:
    """Report the damage roll, and give what each target takes of it before avoidance and defences."""
    bonus = shooting.muscle(play, who, shot.weapon)
    share = max(0, thrown.total + total_of(bonus)) // len(shot.marks)
    if thrown.faces:
        say.roll("Damage", thrown, bonus, f"{share} each" if len(shot.marks) > 1 else "")
    else:
        parts = [f"{value} for {name}" for name, value in named(Modifier("the weapon", thrown.total), *bonus)]
        say.note(f"Damage: {' + '.join(parts) or 0}" + (f" = {share}" if len(parts) > 1 else ""))
    return share


# One combatant who is hit: avoidance, then screen and suit, then STA, then being put out.


def _strike(
    play: Play,
    who: Fighter,
    shot: shooting.ReadyAttack,
    damage: int,
    way_out: Point | None,
    *,
    knockout: bool,
    cornered: bool,
) -> None:
    """Apply a hit to one combatant: their avoidance roll, their screen and suit, the damage, and any stun
    or knockout.
    """
    weapon = shot.weapon
    who.sheet.aim = None
    avoided = weapon.grenade in ("blast", "fire", "tangle") and _leaps_clear(play, who, cornered=cornered)
    if avoided and shot.damage is not None:
        damage //= 2
        dives = f" and moves {play.catalogue.figures.grenades.reach} m" if weapon.grenade == "blast" else ""
        if dives and way_out:
            blasts.throw_to(who, way_out)
            dives = f" and leaps to {play.space.where(who)}" if play.space.shows(PUBLIC, who) else dives
        play.about(who).note(f"{who.name} avoids half the damage{dives}.")

    stuns = shot.stun or weapon.grenade == "doze"
    passed = wounds.meet(play, who, wounds.Passed(damage, stuns), weapon.type, melee=weapon.melee)
    knocked_out = knockout and (passed.damage or passed.stun or play.option(TO_THE_LETTER))
    stunned = passed.stun and not knocked_out and not who.sheet.down and not _avoids(play, who, "STA", "resists")
    if shot.damage is not None:
        wounds.wound(play, who, passed.damage, weapon.type)
    if (knocked_out or stunned) and not who.sheet.down:
        _put_out(play, who, "knocked out" if knocked_out else "out cold")
    elif stuns and not who.sheet.down:
        play.about(who).note(f"{who.name} {'is no worse for it' if who.sheet.unconscious else 'stays awake'}.")
    if shot.damage is not None:
        play.harmed(who, damage, passed.damage)
    _cling(play, who, weapon.grenade, avoided=avoided)


def _cling(play: Play, who: Fighter, grenade: str | None, *, avoided: bool) -> None:
    """Leave on the victim what a grenade leaves: a Tangler's threads, or an Incendiary's fire.

    An `avoided` grenade leaves neither, and nor does any other kind.
    """
    sheet, say, rounds = who.sheet, play.about(who), play.catalogue.tables.combat.fire_rounds
    if grenade == "tangle" and avoided:
        say.note(f"{who.name} escapes the threads.")
    elif grenade == "tangle":
        sheet.tangled = play.catalogue.figures.grenades.tangled_minutes * MINUTE
        say.tell("harm", f"{who.name} is tangled for {show_span(sheet.tangled)}")
    elif grenade == "fire" and rounds and not (avoided or sheet.beyond_revival):
        sheet.burning = rounds
        say.tell("harm", f"{who.name} is burning for {counted(rounds, 'round')}")


def _leaps_clear(play: Play, who: Fighter, *, cornered: bool) -> bool:
    """Roll whether a victim leaps clear of a grenade, on RS.

    There is one try a round, for those who can act and have somewhere to go. The Basic game allows none. Return False
    if there is no try.
    """
    if is_basic(play) or not play.is_able(who):
        return False
    if cornered or who.sheet.round.avoided:
        why = "is cornered" if cornered else "has tried to avoid a grenade this round already"
        play.about(who).note(f"{who.name} {why}, and gets no avoidance roll.")
        return False
    who.sheet.round.avoided = play.fight is not None
    return _avoids(play, who, "RS", "avoids")


def _avoids(play: Play, who: Fighter, score: ScoreName, verb: str) -> bool:
    """Roll and report an avoidance roll on a score. In the Basic game, which has none, it always fails.

    Return whether it succeeded.
    """
    if is_basic(play):
        return False
    outcome = checks.roll_score(play, who, score, f"{who.name} {verb}")
    play.figures_of(who).check(outcome)
    return outcome.success


def _put_out(play: Play, who: Fighter, how: str) -> None:
    """Make a combatant unconscious, for rolled rounds or in the Basic game a fixed time, and report it."""
    if is_basic(play):
        seconds = play.catalogue.tables.combat.basic_stun_minutes * MINUTE
        span = show_span(seconds)
    else:
        rounds = play.dice.roll(play.catalogue.figures.attacks.rounds_out)
        play.figures_of(who).roll("Rounds out", rounds)
        seconds, span = rounds.total * play.rules.time.round_length, counted(rounds.total, "round")
    who.sheet.unconscious = max(who.sheet.unconscious, seconds)
    play.figures_of(who).tell("harm", f"{who.name} is {how} for {span}")
    play.instead_of_figures(who).tell("harm", f"{who.name} is {how}")
