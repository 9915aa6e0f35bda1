"""An attack, from the strike to the defender's answer."""

from rules.engine.checks import Outcome
from rules.engine.orders import Threat
from rules.engine.report import Tone
from rules.engine.teller import Teller
from rules.engine.throws import Thrown, average
from rules.engine.waiting import Hit
from rules.engine.word_dms import word_of
from rules.games.palladium import economy
from rules.games.palladium.blows import Blow, Force
from rules.games.palladium.catalogue import Location, Weapon
from rules.games.palladium.defence import DEFENCE, TAKE_IT, UNAWARE
from rules.games.palladium.gear_line import supply
from rules.games.palladium.modifiers import PRONE
from rules.games.palladium.sheet import Fighter, Order, Plan, Play, Scene, Sheet, Target
from rules.games.palladium.strikes import Strike, plan_strike
from rules.text.names import listed
from rules.text.units import show_metres


def attack(scene: Scene, order: Order) -> Plan:
    strike = plan_strike(scene, order)
    weapon = strike.carried.weapon

    def harm() -> float:
        bullets = scene.catalogue.tables.burst_bullets if strike.burst else 1
        return max(0, average(weapon.damage) * bullets + (order.actor.sheet.damage if weapon.is_melee else 0))

    threat = Threat(weapon.name, strike.check.prospect, harm, melee=weapon.is_melee)
    return Plan(order, lambda play: _strike(play, order, strike), cost=1, threat=threat)


def _strike(play: Play, order: Order, strike: Strike) -> None:
    who = order.actor
    weapon, lines = strike.carried.weapon, play.report.lines
    who.last_weapon = weapon.name
    strike.carried.left -= strike.rounds
    if weapon.is_melee and order.range is None:
        play.space.set_range(who, order.combatants[0], play.catalogue.tables.melee_metres)

    outcome, start = strike.check.roll(play.dice), len(lines)
    hits, damage = _roll_hits(play, order, strike, outcome) if outcome.success else ([], [])
    results = [_offer(play, order, hit) for hit in hits]
    # The headline depends on the answers, but is told before them.
    aftermath, lines[start:] = lines[start:], []

    say = _audience(play, order)
    say.headline(*_headline(order, weapon, outcome, results))
    say.note(_manner(strike))
    say.check(outcome, _verdict(outcome))
    if damage and weapon.kind == "explosive":
        _tell_blast(play, say, damage[0], hits, results)
    lines += aftermath
    _flag_idle_words(play, order, weapon, say)
    if strike.rounds:
        left = supply(strike.carried) if weapon.shots else f"{weapon.name}: {strike.carried.left or 'none'} left"
        play.figures_of(who).note(f"{left}.")
    economy.tell_attacks_left(play, who)


def _roll_hits(
    play: Play, order: Order, strike: Strike, outcome: Outcome
) -> tuple[list[Hit[Sheet, Blow]], list[Thrown]]:
    """A location for each victim, then the damage that serves them all."""
    who, weapon, natural_20 = order.actor, strike.carried.weapon, outcome.natural == 20
    victims = _victims(play, order, weapon, natural_20)
    on_call = natural_20 or outcome.total >= play.catalogue.figures.called_shot
    places = [_locate(play, strike.called if on_call else None) for _ in victims]
    bullets = play.catalogue.tables.burst_bullets if strike.burst else 1
    damage = [play.dice.roll(weapon.damage) for _ in range(bullets)]
    blast = play.encounter.next_serial() if weapon.kind == "explosive" else None
    hits = []
    for (victim, force), (location, location_roll) in zip(victims, places, strict=True):
        blow = Blow(
            weapon=weapon.name,
            kind=weapon.kind,
            strike=outcome.total,
            natural_20=natural_20,
            location=location,
            location_roll=location_roll,
            dice=weapon.damage,
            faces=[thrown.faces for thrown in damage],
            bonus=who.sheet.damage if weapon.is_melee else 0,
            force=force,
            blast=blast,
        )
        hits.append(Hit(who, victim, blow))
    return hits, damage


def _tell_blast(
    play: Play, say: Teller, damage: Thrown, hits: list[Hit[Sheet, Blow]], results: list[bool | None]
) -> None:
    """One roll serves all. While any victim waits, players get it only if another's wounds give it away."""
    if None not in results:
        say.roll("Damage", damage)
    elif any(result is not None for result in results):
        hurt = (play.figures_of(hit.defender) for hit, landed in zip(hits, results, strict=True) if landed)
        next((teller for teller in hurt if teller.players), play.to_referees()).roll("Damage", damage)


def _victims(play: Play, order: Order, weapon: Weapon, natural_20: bool) -> list[tuple[Fighter, Force]]:
    if weapon.radius is None:
        return [(order.combatants[0], "double" if natural_20 else "full")]
    victims = []
    for target in order.targets:
        if target.combatant and (force := _force(play, weapon.radius, target)):
            victims.append((target.combatant, force))
        elif target.combatant:
            play.about(target.combatant).note(f"{target.name} is beyond the blast.")
    return victims


def _force(play: Play, radius: float, target: Target) -> Force | None:
    blast, metres = play.catalogue.tables.blast, target.metres or 0
    if metres <= blast.double_metres:
        return "double"
    return "full" if metres <= radius else "half" if metres <= radius * blast.half_radii else None


def _locate(play: Play, called: Location | None) -> tuple[Location, int | None]:
    if called:
        return called, None
    face = play.dice.face(10)
    return play.catalogue.tables.locations[face - 1], face


def _offer(play: Play, order: Order, hit: Hit[Sheet, Blow]) -> bool | None:
    victim, blow = hit.defender, hit.blow
    if UNAWARE in order.situation:
        play.about(victim).note(f"{victim.name} is unaware, and has no defence.")
        return DEFENCE.resolve(play, hit, TAKE_IT, None)
    return DEFENCE.offer(play, hit, f"{blow.weapon}, strike {blow.strike}{', a natural 20' if blow.natural_20 else ''}")


def _audience(play: Play, order: Order) -> Teller:
    """A blast is seen by all, whoever is hidden in it."""
    seen = any(not target.piece or not target.piece.hidden for target in order.targets)
    return play.about(order.actor, *([] if seen else order.combatants))


def _headline(order: Order, weapon: Weapon, outcome: Outcome, results: list[bool | None]) -> tuple[str, Tone]:
    who, target = order.actor.name, order.targets[0].name
    if weapon.kind == "explosive":
        verb = "lands on target" if outcome.success else "misses"
        return f"{who}'s {weapon.name} {verb}", "hit" if outcome.success else "miss"
    if not outcome.success:
        return f"{who} misses {target}", "miss"
    if results == [None]:
        return f"{who} hits {target}, who must answer", "hit"
    return (f"{who} hits {target}", "hit") if results == [True] else (f"{target} stops {who}'s attack", "guard")


def _manner(strike: Strike) -> str:
    name = strike.carried.name + (" burst" if strike.burst else "")
    return f"{name}, in melee." if strike.metres is None else f"{name} at {show_metres(strike.metres)}."


def _verdict(outcome: Outcome) -> str:
    natural = f", a natural {outcome.natural}" if outcome.natural in (1, 20) else ""
    return ("hit" if outcome.success else "miss") + natural


def _flag_idle_words(play: Play, order: Order, weapon: Weapon, say: Teller) -> None:
    if weapon.is_melee:
        idle = [word for group in ("movement", "cover") if (word := word_of(play, order.situation, group))]
    else:
        idle = [PRONE] if PRONE in order.situation else []
    if idle:
        say.tell("flag", f"No effect {'in melee' if weapon.is_melee else 'on a ranged strike'}: {listed(idle)}.")
