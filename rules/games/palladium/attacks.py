"""An attack: what is allowed and what the d20 needs, and then the strike, up to the defender's answer."""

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
    """An attack worked out up to the dice."""

    name: str  # The weapon's, as it is typed: a second of its kind is `Pistol 2`.
    carried: Carried
    check: Check
    metres: float | None  # None in melee.
    called: Location | None
    burst: bool
    rounds: int  # Shots or explosives used up.
    bullets: int  # Those of them that land on a hit.


def attack(scene: Scene, order: Order) -> Plan:
    """Plan a blow, a shot, a burst or a throw, for one attack."""
    who, words = order.actor, order.situation
    name = scene.weapon_for(order)
    carried = who.sheet.weapon(name, scene.catalogue)
    weapon, burst = carried.weapon, "burst" in words
    called = next((location for location in LOCATIONS if location in words), None)
    fired = scene.catalogue.figures.burst_rounds if burst else 1
    rounds = 0 if weapon.is_melee else fired
    _check_manner(order, weapon, called)
    _check_ready(scene, who, carried, rounds)
    metres = None if weapon.is_melee else scene.space.range_to(order, order.targets[0].piece)
    label = f"Strike ({called} on {scene.catalogue.figures.called_shot}+)" if called else "Strike"
    modifiers = _modifiers(scene, order, weapon, metres)
    check = Check(label, "1d20", int(scene.option(TO_HIT)), modifiers, always=(20,), never=(1,))
    strike = Strike(
        name, carried, check, metres, called, burst, rounds, scene.catalogue.tables.burst_bullets if burst else 1
    )

    def harm() -> float:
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
    """List a strike's modifiers: Strike in melee, or WP, range, movement and cover; then words, wounds and effects."""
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
    """The far edge of each of a weapon's range bands, in metres.

    Point blank is always among them, and stands alone for no weapon or one with no range.
    """
    tables, limits = scene.catalogue.tables, {POINT_BLANK: scene.catalogue.tables.point_blank.metres}
    if weapon and weapon.range:
        limits |= {band.name: round(band.reach * weapon.range, 3) for band in tables.range_bands}
    return limits


def _range(scene: Scene, weapon: Weapon, metres: float) -> Modifier:
    """Return the modifier of the range band that a distance falls in. Refuses one beyond the weapon's last."""
    tables, limits = scene.catalogue.tables, band_limits(scene, weapon)
    if metres <= tables.point_blank.metres:
        return Modifier(POINT_BLANK, tables.point_blank.dm)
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
    """Roll and report an attack, spend its rounds, and put each hit to its defender."""
    who = order.actor
    weapon, lines = strike.carried.weapon, play.report.lines
    who.last_weapon = strike.name
    strike.carried.use(strike.rounds)
    if weapon.is_melee and order.range is None:
        play.space.set_range(who, order.combatants[0], play.catalogue.tables.melee_metres)

    # A blast is seen by all, whoever is hidden in it.
    seen = any(not target.piece or not target.piece.hidden for target in order.targets)
    say = play.about(who, *([] if seen else order.combatants))
    outcome, start = strike.check.roll(play.dice), len(lines)
    targets = _caught(play, say, order, weapon, outcome) if weapon.radius is not None else order.targets
    goes_off = outcome.success or weapon.radius is not None
    hits, damage = _roll_hits(play, order, strike, outcome, targets) if goes_off else ([], [])
    results = [_offer(play, order, hit) for hit in hits]
    # The headline depends on the answers, but is told before them.
    aftermath, lines[start:] = lines[start:], []

    if not say.heard:
        return
    say.headline(*_headline(order, weapon, outcome, results))
    where = ", in melee" if strike.metres is None else f" at {play.show_distance(strike.metres)}"
    say.note(f"{weapon.name}{' burst' if strike.burst else ''}{where}.")
    natural = f", a natural {outcome.natural}" if outcome.natural in (1, 20) else ""
    say.check(outcome, ("hit" if outcome.success else "miss") + natural)
    if damage and weapon.kind == "explosive":
        _tell_blast(play, say, damage[0], hits, results)
    lines += aftermath
    _flag_idle_words(play, order, weapon, say)
    if strike.rounds:
        if weapon.shots:
            left = f"{strike.name} {strike.carried.supply}"
        else:
            left = f"{weapon.name}: {strike.carried.left or 'none'} left"
        play.figures_of(who).note(f"{left}.")
    initiative.tell_attacks_left(play, who)


def _caught(play: Play, say: Teller, order: Order, weapon: Weapon, outcome: Outcome) -> list[Target]:
    """List whom an explosive catches: those named, or those whom the map finds where it lands.

    A miss rolls and reports its scatter, and with no map it catches nobody.
    """
    blast, radius = play.catalogue.tables.blast, weapon.radius or 0
    at, named_too = blasts.aimed_at(play, order, order.targets[0]), blasts.off_the_map(play, order.targets)
    if not outcome.success:
        off, named_too = play.dice.roll(blast.scatter), []
        say.roll("Metres off", off)
        if at is None:
            say.note("The referee deals any harm with /damage.")
            return []
        at = blasts.scatter(play, say, at, max(0, off.total))
    return [*blasts.go_off(play, at, radius, reach=radius * blast.half_radii), *named_too] if at else order.targets


def _roll_hits(
    play: Play, order: Order, strike: Strike, outcome: Outcome, targets: list[Target]
) -> tuple[list[defence.Hit], list[Thrown]]:
    """Roll a location for each victim, and then the damage that serves them all.

    Return the hits, not yet dealt, and the damage rolls. A called shot that makes its number rolls no location.
    """
    who, weapon, natural_20 = order.actor, strike.carried.weapon, outcome.natural == 20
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
    """Report a blast's one damage roll.

    While any victim waits, players get it only if another's wounds give it away. If every victim waits, nothing is
    reported yet.
    """
    if None not in results:
        say.roll("Damage", damage)
    elif any(result is not None for result in results):
        hurt = (play.figures_of(hit.defender) for hit, landed in zip(hits, results, strict=True) if landed)
        next((teller for teller in hurt if teller.players), play.to_referees()).roll("Damage", damage)


def _victims(
    play: Play, targets: list[Target], weapon: Weapon, natural_20: bool
) -> list[tuple[Fighter, defence.Force]]:
    """List those whom an attack can still harm, each with its force, and report any who are beyond a blast.

    A blast passes over the dead, so that a volley of grenades costs no more than the harm that it can do.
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
    blast, metres = play.catalogue.tables.blast, target.metres or 0
    if metres <= blast.double_metres:
        return "double"
    if metres <= radius:
        return "full"
    return "half" if metres <= radius * blast.half_radii else None


def _offer(play: Play, order: Order, hit: defence.Hit) -> bool | None:
    """Put a hit to its defender.

    Returns True if it lands, False if it is stopped, and None if it waits for an answer. With the word `unaware` it
    lands at once, with no defence.
    """
    victim, blow = hit.defender, hit.blow
    if UNAWARE in order.situation:
        play.about(victim).note(f"{victim.name} is unaware, and has no defence.")
        return DEFENCE.resolve(play, hit, TAKE_IT, None)
    return DEFENCE.offer(play, hit, f"{blow.weapon}, strike {blow.strike}{', a natural 20' if blow.natural_20 else ''}")


def _headline(order: Order, weapon: Weapon, outcome: Outcome, results: list[bool | None]) -> tuple[str, Tone]:
    """Return an attack's headline and its tone, from its roll and what became of its hits."""
    who, target = order.actor.name, order.targets[0].name
    if weapon.kind == "explosive":
        verb = "lands on target" if outcome.success else "misses"
        return f"{who}'s {weapon.name} {verb}", "hit" if outcome.success else "miss"
    if not outcome.success:
        return f"{who} misses {target}", "miss"
    if results == [None]:
        return f"{who} hits {target}, who must answer", "hit"
    return (f"{who} hits {target}", "hit") if results == [True] else (f"{target} stops {who}'s attack", "guard")


def _flag_idle_words(play: Play, order: Order, weapon: Weapon, say: Teller) -> None:
    """Flag typed words that do nothing for this attack: movement and cover in melee, and prone for a shot."""
    if weapon.is_melee:
        idle = [word for group in ("movement", "cover") if (word := play.word_of(order.situation, group))]
    else:
        idle = [body.PRONE] if body.PRONE in order.situation else []
    if idle:
        say.tell("flag", f"No effect {'in melee' if weapon.is_melee else 'on a ranged strike'}: {listed(idle)}.")
