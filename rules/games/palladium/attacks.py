"""Plans an attack and rolls its strike, as far as offering each hit to its defender to answer."""

from dataclasses import dataclass

from rules.engine import Check, Modifier, Outcome, Teller, Threat, Thrown, Tone, blasts, named, waiting
from rules.sheets import require_in_hand
from rules.text import Refusal, listed
from rules.text.units import show_as_typed
from . import body, checks, defence, initiative, wounds
from .catalogue import LOCATIONS, TO_HIT, Location, Weapon
from .defence import DEFENCE, TAKE_IT, UNAWARE
from .sheet import Carried, Fighter, Order, Plan, Play, Scene, Target

POINT_BLANK = "point blank"


@dataclass(slots=True)
class Strike:
    """An attack that has been planned, with everything worked out but the dice."""

    name: str  # The weapon's, as it is typed: a second of its kind is `Pistol 2`.
    carried: Carried
    check: Check
    metres: float | None  # None in melee.
    called: Location | None  # The location aimed at, in a called shot.
    burst: bool
    rounds: int  # Shots or explosives used up.
    bullets: int  # How many damage rolls a hit has: more than 1 only for a burst.


def attack(scene: Scene, order: Order) -> Plan:
    """Plan a blow, a shot, a burst or a throw, which costs one attack.

    Refuse a weapon that is dropped or empty, and an attacker with both arms useless. Also refuse a shot or a throw at a
    target out of range or in full cover, and targets or words that do not suit the weapon.
    """
    who = order.actor
    words = order.situation
    name = scene.weapon_for(order)
    carried = who.sheet.weapon(name, scene.catalogue)
    weapon = carried.weapon
    burst = "burst" in words
    called = next((location for location in LOCATIONS if location in words), None) if words else None
    fired = scene.catalogue.figures.burst_rounds if burst else 1
    rounds = 0 if weapon.is_melee else fired
    _check_manner(order, weapon, called)
    _check_ready(scene, who, carried, rounds)
    metres = None if weapon.is_melee else scene.space.range_to(order, order.targets[0].piece)
    label = f"Strike ({called} on {scene.catalogue.figures.called_shot}+)" if called else "Strike"
    modifiers = _modifiers(scene, order, weapon, metres)
    check = Check(label, "1d20", int(scene.option(TO_HIT)), modifiers, always=(20,), never=(1,))
    bullets = scene.catalogue.tables.burst_bullets if burst else 1
    strike = Strike(name, carried, check, metres, called, burst, rounds, bullets)

    def harm() -> float:
        """Return the average damage to the first target after armour, if the attack lands."""
        bonus = who.sheet.damage if weapon.is_melee else 0
        places = [called] if called else scene.catalogue.tables.locations
        return strike.bullets * wounds.mean_harm(scene, order.targets[0].combatant, weapon, bonus, places)

    blast = (weapon.radius or 0) * scene.catalogue.tables.blast.half_radii
    threat = Threat(name, strike.check.prospect, harm, weapon.is_melee, blast, opposed=False)
    return Plan(order, lambda play: _strike(play, order, strike), cost=1, threat=threat)


def _check_manner(order: Order, weapon: Weapon, called: Location | None) -> None:
    """Refuse targets, a burst or a called shot that the weapon does not allow, or that do not go together."""
    first = order.targets[0]
    if weapon.kind != "explosive" and (len(order.targets) > 1 or not first.combatant or first.metres is not None):
        raise Refusal(f"{weapon.name} takes one target, by name. Only explosives take several, a spot or a distance.")
    if "burst" in order.situation and not weapon.burst:
        raise Refusal(f"{weapon.name} cannot fire a burst. Leave that word out.")
    if called and weapon.kind == "explosive":
        raise Refusal(f"An explosive cannot make a called shot. Leave “{called}” out.")
    if called and (word := order.situation.last_of(("burst", "wild"))):
        raise Refusal(f"A called shot cannot go with “{word}”. Choose one.")


def _check_ready(scene: Scene, who: Fighter, carried: Carried, rounds: int) -> None:
    """Refuse an attack with both arms useless, or with a weapon that is dropped or has too few rounds."""
    if body.Body.of(scene, who).has_no_arms:
        raise Refusal(f"{who.name} cannot attack with both arms useless. They need first aid or rest.")
    require_in_hand(who.name, carried.name, carried)
    if carried.left >= rounds:
        return
    if carried.weapon.kind == "explosive":
        raise Refusal(f"{who.name} has no {carried.name} left. Name another weapon.")
    if carried.left:
        raise Refusal(f"A burst takes {rounds} rounds, and {carried.name} has only {carried.left}. Use /reload.")
    raise Refusal(f"{who.name}'s {carried.name} has no shots left. Use /reload, or name another weapon.")


def _modifiers(scene: Scene, order: Order, weapon: Weapon, metres: float | None) -> list[Modifier]:
    """List the modifiers to an attack's d20. `metres` is the range, or None in melee.

    Melee has the Strike bonus and being prone. A shot or a throw has the weapon proficiency, range, movement and cover,
    and is refused out of range or through full cover. Both have situation words, wounds, effects and any typed
    modifier. A useless right arm counts as `off hand`.
    """
    who = order.actor
    words = scene.space.own(order)
    if metres is None:
        own = [Modifier("Strike", who.sheet.strike), checks.stance(scene, who, words)]
    else:
        movement = scene.group_dm(words, "movement")
        own = [_proficiency(scene, who, weapon), _range(scene, weapon, metres), movement, _cover(scene, order)]
    off_hand = "off hand" in words or "right arm" in body.Body.of(scene, who).useless
    return named(
        *own,
        *(scene.word_dm(word) for word in ("burst", "wild") if word in order.situation),
        scene.word_dm("off hand") if off_hand else None,
        *checks.combat_modifiers(scene, who, words),
        *order.dms,
    )


def _proficiency(scene: Scene, who: Fighter, weapon: Weapon) -> Modifier | None:
    """Return a combatant's WP bonus with a gun, or the penalty for lacking it. None for any other weapon."""
    if weapon.wp is None:
        return None
    if weapon.wp in who.sheet.wps:
        return Modifier(f"WP {weapon.wp}", who.sheet.wps[weapon.wp])
    return Modifier(f"no WP {weapon.wp}", scene.catalogue.figures.no_wp)


def band_limits(scene: Scene, weapon: Weapon | None) -> dict[str, float]:
    """Map the name of each of a weapon's range bands to its far edge, in metres.

    Point blank is always there, and is the only band if there is no weapon or it has no range.
    """
    tables = scene.catalogue.tables
    limits = {POINT_BLANK: tables.point_blank.metres}
    if weapon and weapon.range:
        limits |= {band.name: round(band.reach * weapon.range, 3) for band in tables.range_bands}
    return limits


def _range(scene: Scene, weapon: Weapon, metres: float) -> Modifier:
    """Return the modifier of the range band that a distance falls in. Refuses one beyond the weapon's last."""
    tables = scene.catalogue.tables
    if metres <= tables.point_blank.metres:
        return Modifier(POINT_BLANK, tables.point_blank.dm)
    limits = band_limits(scene, weapon)
    for band in tables.range_bands:
        if metres <= limits[band.name]:
            return Modifier(f"{band.name} range", band.dm)
    reach = show_as_typed(max(limits.values()))
    raise Refusal(f"{scene.show_distance(metres)} is out of range: {weapon.name} reaches {reach}. Give a nearer range.")


def _cover(scene: Scene, order: Order) -> Modifier | None:
    """Return the modifier for the target's cover, or None without cover. Refuse a shot through full cover."""
    target = order.targets[0]
    cover = scene.word_of(scene.space.around(order, target) if target.piece else order.situation, "cover")
    if cover == "full cover":
        raise Refusal(f"There is no shot at {target.name} through full cover. Name another target.")
    return scene.word_dm(cover) if cover else None


# Rolling and telling.


def _strike(play: Play, order: Order, strike: Strike) -> None:
    """Roll and report an attack, spend its rounds, and offer each hit to its defender.

    The weapon becomes the attacker's default. A melee attack closes the range to its target, unless a range was typed.
    An explosive goes off even on a miss.
    """
    who = order.actor
    weapon = strike.carried.weapon
    who.last_weapon = strike.name
    strike.carried.use(strike.rounds)
    if weapon.is_melee and order.range is None:
        play.space.set_range(who, order.combatants[0], play.catalogue.tables.melee_metres)

    # A blast is seen by all, whoever is hidden in it.
    seen = any(not target.piece or not target.piece.hidden for target in order.targets)
    say = play.about(who) if seen else play.about(who, *order.combatants)
    outcome = strike.check.roll(play.dice)
    lines = play.report.lines
    start = len(lines)
    targets = _caught(play, say, order, weapon, outcome) if weapon.radius is not None else order.targets
    goes_off = outcome.success or weapon.radius is not None
    hits, damage = _roll_hits(play, order, strike, outcome, targets) if goes_off else ([], [])
    results = [_offer(play, order, hit) for hit in hits]
    # The headline depends on the answers but comes before them, so their lines are set aside until it is written.
    aftermath = lines[start:]
    del lines[start:]

    if not say.heard:
        return
    say.headline(*_headline(order, weapon, outcome, results))
    _tell_the_roll(play, say, strike, outcome)
    if damage and weapon.kind == "explosive":
        _tell_blast(play, say, damage[0], hits, results)
    lines += aftermath
    _flag_useless_words(play, order, weapon, say)
    if strike.rounds:
        _tell_rounds_left(play, who, strike)
    initiative.tell_attacks_left(play, who)


def _tell_the_roll(play: Play, say: Teller, strike: Strike, outcome: Outcome) -> None:
    """Report an attack's weapon and range, and then its d20."""
    burst = " burst" if strike.burst else ""
    where = ", in melee" if strike.metres is None else f" at {play.show_distance(strike.metres)}"
    say.note(f"{strike.carried.weapon.name}{burst}{where}.")
    verdict = "hit" if outcome.success else "miss"
    if outcome.natural in (1, 20):
        verdict += f", a natural {outcome.natural}"
    say.check(outcome, verdict)


def _tell_rounds_left(play: Play, who: Fighter, strike: Strike) -> None:
    """Report how many shots or explosives an attacker has left, to those who may read their figures."""
    carried = strike.carried
    if carried.weapon.shots:
        play.figures_of(who).note(f"{strike.name} {carried.supply}.")
    else:
        play.figures_of(who).note(f"{carried.weapon.name}: {carried.left or 'none'} left.")


def _caught(play: Play, say: Teller, order: Order, weapon: Weapon, outcome: Outcome) -> list[Target]:
    """Set off an explosive, marking the blast on any map, and list whom it catches.

    On a map those are whoever is near where it lands and, on a hit, any named who are not on the map. With no map they
    are those named. A miss rolls and reports its scatter, and with no map it catches nobody.
    """
    blast = play.catalogue.tables.blast
    radius = weapon.radius or 0
    at = blasts.aimed_at(play, order, order.targets[0])
    off_the_map = blasts.off_the_map(play, order.targets) if outcome.success else []
    if not outcome.success:
        off = play.dice.roll(blast.scatter)
        say.roll("Metres off", off)
        if at is None:
            say.note("The referee deals any harm with /damage.")
            return []
        at = blasts.scatter(play, say, at, max(0, off.total))
    if at is None:
        return order.targets
    return [*blasts.go_off(play, at, radius, reach=radius * blast.half_radii), *off_the_map]


def _roll_hits(
    play: Play, order: Order, strike: Strike, outcome: Outcome, targets: list[Target]
) -> tuple[list[defence.Hit], list[Thrown]]:
    """Roll a location for each victim, and then the damage that serves them all.

    Return the hits, not yet dealt, and the damage rolls. A called shot that makes its number rolls no location.
    """
    who = order.actor
    weapon = strike.carried.weapon
    natural_20 = outcome.natural == 20
    victims = _victims(play, targets, weapon, natural_20)
    called = strike.called if natural_20 or outcome.total >= play.catalogue.figures.called_shot else None
    faces = [0 if called else play.dice.face(10) for _ in victims]
    damage = [play.dice.roll(weapon.damage) for _ in range(strike.bullets)]
    blast = play.encounter.next_serial() if weapon.kind == "explosive" else None
    hits = []
    for (victim, force), face in zip(victims, faces, strict=True):
        blow = defence.Blow(
            weapon=weapon.name,
            kind=weapon.kind,
            strike=outcome.total,
            natural_20=natural_20,
            location=called or play.catalogue.tables.locations[face - 1],
            location_roll=face or None,
            dice=weapon.damage,
            faces=[thrown.faces for thrown in damage],
            bonus=who.sheet.damage if weapon.is_melee else 0,
            force=force,
            blast=blast,
        )
        hits.append(waiting.Hit(who, victim, blow))
    return hits, damage


def _tell_blast(play: Play, say: Teller, damage: Thrown, hits: list[defence.Hit], results: list[bool | None]) -> None:
    """Report a blast's one damage roll, without giving it away to victims who have yet to answer.

    `results` has True, False or None for each hit that landed, was stopped or waits. While some wait, players see the
    roll only if it hurt somebody whose figures they can read. If all wait, nothing is reported yet.
    """
    if None not in results:
        say.roll("Damage", damage)
    elif any(result is not None for result in results):
        tellers = [play.figures_of(hit.defender) for hit, landed in zip(hits, results, strict=True) if landed]
        public = [teller for teller in tellers if teller.players]
        audience = public[0] if public else play.to_referees()
        audience.roll("Damage", damage)


def _victims(
    play: Play, targets: list[Target], weapon: Weapon, natural_20: bool
) -> list[tuple[Fighter, defence.Force]]:
    """List each combatant whom a hit falls on, with its force: `double`, `full` or `half` damage.

    A natural 20 doubles a blow or a shot. A blast's force goes by distance; it skips the dead, and reports those who
    are beyond it.
    """
    if weapon.radius is None:
        return [(each.combatant, "double" if natural_20 else "full") for each in targets if each.combatant]
    victims = []
    for target in targets:
        if (who := target.combatant) is None or who.sheet.dead:
            continue
        if force := _force(play, weapon.radius, target):
            victims.append((who, force))
        else:
            play.about(who).note(f"{who.name} is beyond the blast.")
    return victims


def _force(play: Play, radius: float, target: Target) -> defence.Force | None:
    """Say whether a blast does a target double, full or half damage at their distance; None if they are beyond it."""
    blast = play.catalogue.tables.blast
    metres = target.metres or 0
    if metres <= blast.double_metres:
        return "double"
    if metres <= radius:
        return "full"
    return "half" if metres <= radius * blast.half_radii else None


def _offer(play: Play, order: Order, hit: defence.Hit) -> bool | None:
    """Put a hit to its defender. Return True if it lands, False if it is stopped, and None if it waits for an answer.

    A hit that lands deals its damage at once. With the word `unaware` it always lands, with no defence.
    """
    victim = hit.defender
    blow = hit.blow
    if UNAWARE in order.situation:
        play.about(victim).note(f"{victim.name} is unaware, and has no defence.")
        return DEFENCE.resolve(play, hit, TAKE_IT, None)
    natural = ", a natural 20" if blow.natural_20 else ""
    return DEFENCE.offer(play, hit, f"{blow.weapon}, strike {blow.strike}{natural}")


def _headline(order: Order, weapon: Weapon, outcome: Outcome, results: list[bool | None]) -> tuple[str, Tone]:
    """Return an attack's headline, such as `Reyes hits Thug`, and its tone.

    `results` has True, False or None for each hit that landed, was stopped or waits for an answer.
    """
    who = order.actor.name
    target = order.targets[0].name
    if weapon.kind == "explosive":
        if outcome.success:
            return f"{who}'s {weapon.name} lands on target", "hit"
        return f"{who}'s {weapon.name} misses", "miss"
    if not outcome.success:
        return f"{who} misses {target}", "miss"
    if results == [None]:
        return f"{who} hits {target}, who must answer", "hit"
    if results == [True]:
        return f"{who} hits {target}", "hit"
    return f"{target} stops {who}'s attack", "guard"


def _flag_useless_words(play: Play, order: Order, weapon: Weapon, say: Teller) -> None:
    """Flag typed words that do nothing for this attack: movement and cover in melee, and prone for a shot."""
    if weapon.is_melee:
        idle = [word for group in ("movement", "cover") if (word := play.word_of(order.situation, group))]
    else:
        idle = [body.PRONE] if body.PRONE in order.situation else []
    if idle:
        say.tell("flag", f"No effect {'in melee' if weapon.is_melee else 'on a ranged strike'}: {listed(idle)}.")
