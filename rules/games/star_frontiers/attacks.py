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
    """Plan one shot, burst, throw or blow, with one roll to hit.

    A burst takes all of its weapon's attacks for the round, and an aimed shot takes the place of all others. Refuses
    what the weapon cannot do, such as reach a target out of range, and aiming in the Basic game.
    """
    shot = shooting.prepare(scene, order)
    weapon = shot.weapon
    attacks = rate_of(scene, weapon) if shot.burst else 1
    cost = attacks
    times_a_round = rate_of(scene, weapon) // attacks
    breaches = shot_breaches(scene, order, shot.name, weapon, attacks) if scene.fight else []
    if shooting.is_aimed(scene, order, shot):
        cost = ALL_ATTACKS
        times_a_round = 1
        breaches += aim_breaches(scene, order)
    threat = Threat(
        shot.name,
        lambda: shooting.attack_check(scene, order, shot).prospect(),
        partial(_mean_harm, scene, order.actor, shot),
        weapon.melee,
        scene.catalogue.figures.grenades.reach if weapon.grenade else 0,
        times_a_round,
        opposed=False,
    )
    return Plan(order, partial(_resolve, order, shot, attacks), cost, breaches, threat)


def _mean_harm(scene: Scene, who: Fighter, shot: shooting.ReadyAttack) -> float:
    """Return what a hit does to the first target on average, after their defences."""
    damage = shooting.usual_damage(scene, who, shot)
    victim = shot.marks[0].target.combatant
    if victim is None:
        return 0 if shot.damage is None else damage
    return damage * wounds.share_passed(scene, victim, shot.weapon.type, melee=shot.weapon.melee)


def _resolve(order: Order, shot: shooting.ReadyAttack, attacks: int, play: Play) -> None:
    """Roll and report an attack, deal its hit or scatter its grenade, and spend its ammunition.

    On a map, a scattered grenade hits those where it lands. The attack counts as so many `attacks` this round, ends the
    actor's aim, and makes the weapon the one in hand. A blow also closes the range, and spends its weapon's power only
    on a hit.
    """
    who = order.actor
    weapon = shot.weapon
    first = shot.marks[0]
    outcome = shooting.attack_check(play, order, shot).roll(play.dice)
    aimed = shooting.is_aimed(play, order, shot)
    who.last_weapon = shot.name
    who.sheet.aim = None
    if play.fight:
        who.sheet.round.aimed |= aimed
        who.sheet.round.shots[shot.name] = who.sheet.round.shots.get(shot.name, 0) + attacks
    if weapon.melee and first.target.piece:
        play.space.set_range(who, first.target.piece, first.metres)

    say = _tell_roll_to_hit(play, order, outcome, [mark.target for mark in shot.marks])
    if say.heard and (idle := shooting.idle_words(play, order, shot)):
        say.tell("flag", f"No effect on this attack: {listed(idle)}.")
    at = blasts.aimed_at(play, order, first.target) if weapon.grenade else None
    if outcome.success:
        _deal_hit(play, order, shot, outcome.natural, say, at)
    elif weapon.grenade:
        landing = _scatter(play, order, shot, say, at)
        if landing:
            _deal_hit(play, replace(order, targets=[]), shot, outcome.natural, say, landing)
    if shot.source and (outcome.success or not weapon.melee):
        shot.source.use(shot.cost)
        if play.is_watched:
            play.figures_of(who).note(f"{supply_of(shot.source, shot.name)} left")


def _scatter(play: Play, order: Order, shot: shooting.ReadyAttack, say: Teller, at: Point | None) -> Point | None:
    """Roll and report where a grenade lands that was aimed at the point `at` and missed, and return the new point.

    With no map `at` is None. The damage is then rolled for the referee to deal, and None is returned.
    """
    metres = play.catalogue.tables.combat.scatter[shot.marks[0].band]
    bearing = play.dice.roll(vehicles.BEARING)
    say.roll("Bearing", bearing)
    if at:
        return blasts.scatter(play, say, at, metres, bearing.total)
    say.note(f"It lands {metres} m away, on a bearing of {bearing.total}°. The referee says whom it catches.")
    if shot.damage is not None:
        _tell_damage(play, order.actor, shot, play.dice.roll(shot.damage), say)
    return None


def _tell_roll_to_hit(play: Play, order: Order, outcome: Outcome, targets: list[Target]) -> Teller:
    """Report an attack's headline and its roll, and return the teller for the lines that follow.

    Hidden targets are not named unless all are hidden. Those who may not see the figures of everybody concerned get the
    die and the modifiers, but not the chance, the attacker's score or the modifier for wounds.
    """
    shown = [target for target in targets if not (target.piece and target.piece.hidden)] or targets
    who = order.actor
    pieces = [target.piece for target in shown]
    names = listed([target.in_headline for target in shown])
    say = play.about(who, *pieces)
    say.result(outcome.success, f"{who.name} hits {names}", f"{who.name} misses {names}", "hit")
    if not say.heard:
        return say
    verdict = "hit" if outcome.success else "miss"
    automatic = outcome.success != (outcome.margin >= 0)
    play.figures_of(who, *pieces).check(outcome, f"automatic {verdict}" if automatic else verdict)
    # The first modifier is the attacker's own score, and the one for wounds would tell that half their STA is gone.
    _, *modifiers = outcome.check.modifiers
    onlookers = play.instead_of_figures(who, *pieces)
    onlookers.roll(outcome.check.label, Thrown(plain(outcome.check.dice), outcome.faces), verdict=verdict)
    if seen := [f"{name} {value:+}" for name, value in modifiers if name != shooting.WOUNDED]:
        onlookers.note(f"Modifiers: {', '.join(seen)}.")
    return say


def _deal_hit(play: Play, order: Order, shot: shooting.ReadyAttack, roll: int, say: Teller, at: Point | None) -> None:
    """Roll a hit's damage, deal it to each target, and report it. A vehicle rolls on its table of hits instead.

    `roll` is the natural roll to hit, which may knock the first target out. `at` is where a grenade goes off on a map,
    catching all within its reach; otherwise it is None.
    """
    reach = play.catalogue.figures.grenades.reach
    targets = _caught_on_the_map(play, order, at) if at else order.targets
    only_vehicles = not at and not order.combatants and any(target.vehicle for target in targets)
    damage = 0
    if shot.damage is not None and not only_vehicles:
        damage = _tell_damage(play, order.actor, shot, play.dice.roll(shot.damage), say)
    for target in targets:
        if (target.metres or 0) > reach:
            play.about(target.piece).note(f"{target.name} is outside the blast.")
        elif target.combatant:
            knockout = target is targets[0] and shooting.knocks_out(play, order.actor, shot.weapon, roll)
            way_out = blasts.way_out(play, target.combatant, at, reach) if at else None
            walled_in = bool(at and target.combatant.at and not way_out)
            cornered = walled_in or "cornered" in play.space.around(order, target)
            _hit_combatant(play, target.combatant, shot, damage, way_out, knockout=knockout, cornered=cornered)
        elif target.vehicle and shot.damage is not None:
            vehicles.hit_vehicle(play, target.vehicle, shot.damage.count // len(shot.marks))
        elif target.vehicle:
            play.about(target.vehicle).note(f"It does nothing to {target.name}.")


def _caught_on_the_map(play: Play, order: Order, at: Point) -> list[Target]:
    """Mark a grenade's blast at a point on the map, and list those whom it reaches and any targets who are off the map.

    Riders are left out unless the order names them, since their vehicle's table of hits decides what befalls them.
    """
    named_pieces = [target.piece for target in order.targets]
    caught = []
    for target in blasts.go_off(play, at, play.catalogue.figures.grenades.reach):
        is_rider = target.combatant and target.combatant.vehicle
        if not is_rider or target.piece in named_pieces:
            caught.append(target)
    return [*caught, *blasts.off_the_map(play, order.targets)]


def _tell_damage(play: Play, who: Fighter, shot: shooting.ReadyAttack, thrown: Thrown, say: Teller) -> int:
    """Report the damage dice in `thrown`, with any bonus for a blow, and return each target's share before defences."""
    bonus = shooting.blow_bonus(play, who, shot.weapon)
    share = max(0, thrown.total + total_of(bonus)) // len(shot.marks)
    if thrown.faces:
        say.roll("Damage", thrown, bonus, f"{share} each" if len(shot.marks) > 1 else "")
    else:
        parts = [f"{value} for {name}" for name, value in named(Modifier("the weapon", thrown.total), *bonus)]
        working = " + ".join(parts) or "0"
        say.note(f"Damage: {working} = {share}" if len(parts) > 1 else f"Damage: {working}")
    return share


# One combatant who is hit: avoidance, then screen and suit, then STA, then unconsciousness.


def _hit_combatant(
    play: Play,
    who: Fighter,
    shot: shooting.ReadyAttack,
    damage: int,
    way_out: Point | None,
    *,
    knockout: bool,
    cornered: bool,
) -> None:
    """Apply and report a hit on one combatant: their roll to avoid a grenade, their defences, and the damage.

    The hit ends their aim, drains the defences that absorb it, and may stun, tangle or ignite them. With `knockout`,
    the roll to hit knocks them out. One who avoids a blast takes half and is moved to `way_out`, a point on the map;
    the `cornered` get no such roll.
    """
    weapon = shot.weapon
    who.sheet.aim = None
    avoided = weapon.grenade in ("blast", "fire", "tangle") and _leaps_clear(play, who, cornered=cornered)
    if avoided and shot.damage is not None:
        damage //= 2
        leap = _leap(play, who, way_out) if weapon.grenade == "blast" else ""
        play.about(who).note(f"{who.name} avoids half the damage{leap}.")

    stuns = shot.stun or weapon.grenade == "doze"
    passed = wounds.pass_defences(play, who, wounds.Incoming(damage, stuns), weapon.type, melee=weapon.melee)
    knocked_out = knockout and (passed.damage or passed.stun or play.option(TO_THE_LETTER))
    stunned = passed.stun and not knocked_out and not who.sheet.down and not _avoids(play, who, "STA", "resists")
    if shot.damage is not None:
        wounds.wound(play, who, passed.damage, weapon.type)
    if (knocked_out or stunned) and not who.sheet.down:
        _make_unconscious(play, who, "knocked out" if knocked_out else "out cold")
    elif stuns and not who.sheet.down:
        result = "is no worse for it" if who.sheet.unconscious else "stays awake"
        play.about(who).note(f"{who.name} {result}.")
    if shot.damage is not None:
        play.harmed(who, damage, passed.damage)
    _tangle_or_ignite(play, who, weapon.grenade, avoided=avoided)


def _leap(play: Play, who: Fighter, way_out: Point | None) -> str:
    """Move one who avoids a blast to `way_out`, if there is one, and return words for it: ` and leaps to C4`.

    With no `way_out`, or if the players cannot see the leaper on the map, the words give only a distance.
    """
    if way_out:
        blasts.throw_to(who, way_out)
        if play.space.shows(PUBLIC, who):
            return f" and leaps to {play.space.where(who)}"
    return f" and moves {play.catalogue.figures.grenades.reach} m"


def _tangle_or_ignite(play: Play, who: Fighter, grenade: str | None, *, avoided: bool) -> None:
    """Tangle the victim of a `tangle` grenade, or set that of a `fire` grenade burning, and report it.

    An `avoided` grenade does neither, and nor does any other weapon.
    """
    sheet = who.sheet
    say = play.about(who)
    rounds = play.catalogue.tables.combat.fire_rounds
    if grenade == "tangle" and avoided:
        say.note(f"{who.name} escapes the threads.")
    elif grenade == "tangle":
        sheet.tangled = play.catalogue.figures.grenades.tangled_minutes * MINUTE
        say.tell("harm", f"{who.name} is tangled for {show_span(sheet.tangled)}")
    elif grenade == "fire" and rounds and not (avoided or sheet.beyond_revival):
        sheet.burning = rounds
        say.tell("harm", f"{who.name} is burning for {counted(rounds, 'round')}")


def _leaps_clear(play: Play, who: Fighter, *, cornered: bool) -> bool:
    """Roll RS for a victim to leap clear of a grenade, report it, and return whether they do. Nobody is moved here.

    It uses up their one try of the round. There is no roll, and the answer is False, in the Basic game and for those
    who cannot act, are cornered or have tried already.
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


def _make_unconscious(play: Play, who: Fighter, how: str) -> None:
    """Make a combatant unconscious, for rolled rounds or in the Basic game a fixed time, and report it.

    `how` is the words for the report, such as `knocked out`. One who is out for longer already stays so.
    """
    if is_basic(play):
        seconds = play.catalogue.tables.combat.basic_stun_minutes * MINUTE
        span = show_span(seconds)
    else:
        rounds = play.dice.roll(play.catalogue.figures.attacks.rounds_out)
        play.figures_of(who).roll("Rounds out", rounds)
        seconds = rounds.total * play.rules.time.round_length
        span = counted(rounds.total, "round")
    who.sheet.unconscious = max(who.sheet.unconscious, seconds)
    play.figures_of(who).tell("harm", f"{who.name} is {how} for {span}")
    play.instead_of_figures(who).tell("harm", f"{who.name} is {how}")
