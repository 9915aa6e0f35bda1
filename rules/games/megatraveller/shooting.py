"""Guns and thrown weapons: single shots, the line of fire, bursts, and two guns at once."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from math import prod

from rules.engine import AIMED, Aim, Modifier, Prospect, Situation
from rules.sheets import reloading
from rules.text import Refusal
from . import checks, hits, roundtime, skills, weapons
from .catalogue import BANDS, RETARGET, Band, TaskLevel, Weapon
from .hits import Blow, ReadyAttack
from .sheet import Fighter, Hand, Job, Order, Plan, Play, Scene
from .weapons import Arm

OFF_HAND = "off hand"
_OF_THE_FIRER = ("moving", "braced", "cautious", "dark")  # Other typed words tell of the first target alone.


def shoot(scene: Scene, order: Order, arm: Arm) -> ReadyAttack:
    """Work out one shot, a burst or a throw. Further targets are in the line of fire, or the map says who is."""
    actor, weapon, burst = order.actor, arm.weapon, "auto" in order.situation
    rounds = scene.catalogue.figures.shooting.auto_rounds[weapon.auto] if burst else 1
    if weapon.is_gun:
        _require_loaded(scene, actor, arm, rounds)
    target, *others = order.combatants
    blow = _shot(scene, order, arm, target, "To hit", [_aim_dm(scene, order, target), *_hand_dms(scene, order, arm)])
    careful = order.situation.last_of((hits.CALLED_SHOT, hits.EXECUTION))
    found = [] if others or careful else scene.space.in_line(actor, target)
    line = [_stray(scene, order, arm, who) for who in others or found if who is not actor]
    spare = weapon.auto - len(line) + sum(who.hidden for who in found) if burst else 0
    further = [replace(blow, check=replace(blow.check, label="Further roll")) for _ in range(spare)]

    def make(play: Play) -> Iterator[Fighter]:
        singly = "" if weapon.is_gun else " thrown"
        _tell_range(play, order, arm, target, " on auto" if burst else singly)
        advice = _advice(play, order, arm, blow)
        if burst:
            yield from _strike_each(play, order, [blow, *line, *further])
        else:
            yield from _strike_first(play, order, blow, line)
        for note in advice:
            play.about(actor, target).note(note)
        _expend(play, actor, arm, rounds)

    return ReadyAttack(blow, lambda: _any_hit([blow, *further]), make, further, [stray.target for stray in line])


def _stray(scene: Scene, order: Order, arm: Arm, who: Fighter) -> Blow:
    """The roll against somebody in the line of fire.

    It takes no aim, and they count as no further off than the target.
    """
    words = Situation({word: order.situation.number(word) for word in order.situation if word in _OF_THE_FIRER})
    metres = min(scene.space.range_to(order, each) for each in (who, order.combatants[0]))
    astray = replace(order, situation=words, range=metres)
    return _shot(scene, astray, arm, who, f"{who.name}, in the line of fire", _hand_dms(scene, order, arm))


def _strike_each(play: Play, order: Order, volley: list[Blow]) -> Iterator[Fighter]:
    """Roll each blow of a volley and deal its damage, yielding the victim of each hit."""
    return (blow.target for blow in volley if hits.strike(play, order, blow).success)


def _strike_first(play: Play, order: Order, blow: Blow, line: list[Blow]) -> Iterator[Fighter]:
    """Roll a single shot. If it misses, roll against those in the line of fire until it hits one.

    Yield the victim, if any. Friends are passed by unless the miss was exceptional.
    """
    first = hits.strike(play, order, blow)
    if first.success:
        yield blow.target
        return
    for stray in line:
        if stray.target.side == order.actor.side and not checks.is_exceptional(play, first):
            play.about(order.actor, stray.target).note(f"It passes {stray.target.name}, a friend.")
        elif hits.strike(play, order, stray).success:
            yield stray.target
            return


def _any_hit(volley: list[Blow], share: Fraction = Fraction(1)) -> Prospect:
    """Return a volley's rolls with the chance that at least one hits, multiplied by `share`."""
    prospects = [blow.check.prospect() for blow in volley]
    all_miss = prod(1 - prospect.chance for prospect in prospects)
    return Prospect([roll for prospect in prospects for roll in prospect.rolls], share * (1 - all_miss))


def _require_loaded(scene: Scene, who: Fighter, arm: Arm, rounds: int = 1) -> None:
    """Refuse a gun that is broken, or that has fewer shots than these rounds."""
    shots = roundtime.shots_in(scene, who, arm)
    if arm.carried.broken:
        raise Refusal(f"{who.name}'s {arm.name} is broken and cannot fire. After the fight, use /act repair.")
    if not shots:
        raise Refusal(f"{who.name}'s {arm.name} has no shots left. Use /reload, or name another weapon.")
    if shots < rounds:
        raise Refusal(f"A burst takes {rounds} shots, and the {arm.name} has {shots}. Use /reload.")


def _expend(play: Play, who: Fighter, arm: Arm, rounds: int = 1) -> None:
    """Spend a gun's rounds, or mark a thrown weapon as dropped, and report it."""
    if arm.weapon.is_gun:
        arm.carried.use(rounds)
        play.figures_of(who).note(arm.shots_text)
    else:
        arm.carried.dropped = True
        play.about(who).note(f"The {arm.name} is dropped until /act pick up.")


# Two guns.


def akimbo(scene: Scene, order: Order, arm: Arm) -> ReadyAttack:
    """Work out two pistols fired in one Short Action.

    Nobody can watch two targets, unless both were covered beforehand. Refuse more than two targets, or an actor without
    two loaded pistols.
    """
    actor, targets = order.actor, order.combatants
    if len(targets) > 2 or any(target is actor for target in targets):
        raise Refusal("Akimbo is at one other target or two, with no line of fire. Name fewer.")
    if (other := weapons.other_pistol(actor, arm)) is None:
        raise Refusal(f"Akimbo takes two pistols, and {actor.name} holds one. /sheet can add another.")
    guns, first, second = (arm, other), targets[0], targets[-1]
    for gun in guns:
        _require_loaded(scene, actor, gun)
    split, covered = first is not second, "covered" in order.situation
    main = [_aim_dm(scene, order, first), *scene.word_dms("akimbo")]
    off = [*([_aim_dm(scene, order, second)] if split else []), *scene.word_dms("akimbo", OFF_HAND)]
    hands = [
        _shot(scene, order, arm, first, f"Main hand at {first.name}" if split else "Main hand", main),
        _shot(scene, order, other, second, f"Off hand at {second.name}" if split else "Off hand", off),
    ]
    at_random = split and not covered
    share = Fraction(scene.catalogue.tables.shooting.akimbo_first_up_to if at_random else 6, 6)

    def make(play: Play) -> Iterator[Fighter]:
        for gun, blow in zip(guns, hands, strict=True):
            _tell_range(play, order, gun, blow.target)
        if covered:
            play.about(actor).tell("flag", "Whether the targets were covered is the referee's call.")
        yield from _strike_each(play, order, [_watched(play, actor, hands)] if at_random else hands)
        for gun in guns:
            _expend(play, actor, gun)

    further = [] if split else hands[1:]
    return ReadyAttack(hands[0], lambda: _any_hit([hands[0], *further], share), make, further)


def _watched(play: Play, who: Fighter, hands: list[Blow]) -> Blow:
    """Roll which of two guns the firer watches, and return its shot. The other misses."""
    thrown = play.dice.roll("1d6")
    main = thrown.total <= play.catalogue.tables.shooting.akimbo_first_up_to
    verdict = "the main hand; the off hand misses" if main else "the off hand; the main hand misses"
    play.about(who).roll("Which gun is watched", thrown, verdict=verdict)
    return hands[0 if main else 1]


def hand_of(order: Order) -> Hand:
    """Return the hand that an order uses: the main one, unless it says off-hand."""
    return "off" if OFF_HAND in order.situation else "main"


def _hand_dms(scene: Scene, order: Order, arm: Arm) -> list[Modifier]:
    """List the DMs for firing with the off hand, and for changing hands since the last pistol shot."""
    hand = hand_of(order)
    changed = arm.weapon.kind == "pistol" and order.actor.sheet.hand not in (None, hand)
    retarget = Modifier("change of hand", -abs(int(scene.option(RETARGET))) if changed else 0)
    return [*(scene.word_dms(OFF_HAND) if hand == "off" else []), retarget]


# The task to hit.


def _shot(scene: Scene, order: Order, arm: Arm, target: Fighter, label: str, hand_dms: Sequence[Modifier] = ()) -> Blow:
    """Build the roll for one shot or throw at a target, with its difficulty, DMs, and penetration at that range."""
    sheet, catalogue, weapon = order.actor.sheet, scene.catalogue, arm.weapon
    band, posture = _band_to(scene, order, arm, target), hits.posture_of(scene, target, order)
    column = _column(scene, band, posture)
    skill = skills.with_weapon(sheet, catalogue, weapon) if weapon.is_gun else None
    strength = [] if weapon.is_gun else [skills.score_dm(sheet, catalogue, "STR")]
    dms = [*strength, skills.score_dm(sheet, catalogue, "DEX"), *hand_dms]
    dms += hits.shared_dms(scene, order, posture, band)
    shifts = [*_target_shifts(scene, weapon, posture, column), *hits.shared_shifts(scene, order)]
    check = checks.task(scene, order.actor, label, _level(scene, order, weapon, column), dms, skill, shifts)
    halvings = band.past_short // weapon.attenuation if weapon.attenuation else 0
    execution = hits.is_execution(order, weapon, posture, band)
    return Blow(target, check, weapon, skill, weapon.pen // 2**halvings, execution=execution)


def _band_to(scene: Scene, order: Order, arm: Arm, target: Fighter) -> Band:
    """Return the range band that a target is in, or refuse one beyond the weapon's last."""
    metres, weapon = scene.space.range_to(order, target), arm.weapon
    within = scene.catalogue.figures.bands[: BANDS.index(weapon.last_band) + 1]
    row = _row(weapon)
    reach = [band for band in within if row in band.levels]
    if metres > reach[-1].metres:
        raise Refusal(
            f"At {scene.show_distance(metres)}, {target.name} is out of range: "
            f"the {arm.name} reaches to {reach[-1].name}, "
            f"{scene.show_distance(reach[-1].metres)}. Give a shorter range, or name another weapon."
        )
    return next(band for band in reach if metres <= band.metres)


def _row(weapon: Weapon) -> str:
    """Name a weapon's row in the table of difficulties: `pistol`, `rifle` or `thrown`."""
    return weapon.kind if weapon.is_gun else "thrown"


def _column(scene: Scene, band: Band, posture: hits.Posture) -> Band:
    """The band whose difficulty applies.

    Point-blank is hard because the target knocks the weapon aside, so it counts as Close against one who does not.
    """
    return scene.catalogue.figures.band("Close") if band.name == "Point-blank" and posture.passive else band


def _level(scene: Scene, order: Order, weapon: Weapon, column: Band) -> TaskLevel:
    """Return a shot's level of difficulty in this band. A steadied rifle has its own at Medium.

    Any other shot takes its weapon's row of the band. A rifle is steadied by a gyro, or by the word `braced`.
    """
    steady = weapon.gyro or "braced" in scene.lasting(order.actor) | order.situation
    if weapon.kind == "rifle" and column.name == "Medium" and steady:
        return scene.catalogue.figures.shooting.steady_rifle
    return column.levels[_row(weapon)]


def _target_shifts(scene: Scene, weapon: Weapon, posture: hits.Posture, column: Band) -> list[Modifier]:
    """List the shifts of level for a target's cover, darkness and size, and for being immobile at Close."""
    shifts, words = scene.catalogue.figures.shooting.shifts, posture.words
    held = [word for word in ("cover", "dark", words.last_of(("tiny", "large"))) if word and word in words]
    sitting = weapon.is_gun and column.name == "Close" and posture.immobile
    return [*(Modifier(word, shifts[word]) for word in held), Modifier("immobile", checks.EASIER if sitting else 0)]


def _aims_at(scene: Scene, who: Fighter, target: Fighter, more: int = 0) -> int:
    """How many aims a combatant has on the target, after so many more.

    An aim at somebody else counts as none, and more aims stop at the game's limit.
    """
    aim = who.sheet.aim
    held = aim.actions if aim and aim.target in (target.id, None) else 0
    return min(held + more, scene.catalogue.tables.shooting.most_aims) if more else held


def _aim_dm(scene: Scene, order: Order, target: Fighter) -> Modifier:
    """The DM for aiming at this target. The word `aimed` adds an aim, and turns it to the first target."""
    times = _aims_at(scene, order.actor, target)
    if AIMED in order.situation:
        times = _aims_at(scene, order.actor, target, 1) if target is order.combatants[0] else 0
    return Modifier("aim", times * scene.catalogue.tables.shooting.aim_dm)


def _tell_range(play: Play, order: Order, arm: Arm, target: Fighter, manner: str = "") -> None:
    """Report the weapon, the distance and the range band of a shot."""
    if not (say := play.about(order.actor, target)).heard:
        return
    band, posture = _band_to(play, order, arm, target), hits.posture_of(play, target, order)
    column, metres = _column(play, band, posture), play.show_distance(play.space.range_to(order, target))
    taken = "" if column is band else f", taken as {column.name}"
    say.note(f"{arm.name}{manner} at {metres} ({band.name}{taken}).")


def _advice(scene: Scene, order: Order, arm: Arm, blow: Blow) -> list[str]:
    """Return notes of advice for somebody who fires a rifle at an active foe at Point-blank; otherwise none."""
    if arm.weapon.kind != "rifle" or (band := _band_to(scene, order, arm, blow.target)).name != "Point-blank":
        return []
    if _column(scene, band, hits.posture_of(scene, blow.target, order)) is not band:
        return []
    notes = ["A rifle is clumsy this near. Try the situation butt stroke, or /act shove."]
    if blow.skill and blow.skill.dm.value <= scene.catalogue.figures.shooting.poor_training:
        notes.append("With so little training, firing anyway is in character: the referee may reward it.")
    return notes


# Aiming and reloading.


def aim(scene: Scene, order: Order) -> Plan:
    """Plan a Short Action of aiming, at the target named or else the last one."""
    actor, rulings = order.actor, scene.catalogue.tables.shooting
    target = order.combatants[0] if order.targets else scene.combatant(actor.last_target)
    if target is None or target is actor or not scene.sees(order.by, target):
        raise Refusal(f"Say whom {actor.name} aims at, with the option target.")

    def resolve(play: Play) -> None:
        times = _aims_at(play, actor, target, 1)
        actor.sheet.aim = Aim(target=target.id, actions=times)
        say, best = play.about(actor, target), ", and can get no better" if times == rulings.most_aims else ""
        say.headline(f"{actor.name} aims at {target.name}", "guard")
        say.note(f"The next shot is at {times * rulings.aim_dm:+}{best}.")

    return Plan(order, resolve, cost=1)


def reload(scene: Scene, order: Order) -> Plan:
    """Plan a reload, which is a timed task."""
    actor, arm, rulings = order.actor, _gun_to_load(scene, order), scene.catalogue.tables.shooting
    job = Job(kind="reload", weapon=arm.name)

    def begin(play: Play) -> None:
        say, actor.last_weapon = play.about(actor), arm.name
        skill = skills.with_weapon(actor.sheet, play.catalogue, arm.weapon)
        dms = [skill.dm, skills.score_dm(actor.sheet, play.catalogue, "DEX")]
        increment = rulings.crossbow_increment if arm.weapon.crossbow else rulings.reload_increment
        seconds = checks.roll_time(play, order, dms, increment)
        roundtime.start(play, actor, job, seconds)
        verb = "starts to reload" if actor.sheet.job else "reloads"
        say.lead(f"{actor.name} {verb} the {arm.name}", "time")

    return roundtime.timed(order, job, begin)


def _gun_to_load(scene: Scene, order: Order) -> Arm:
    """The gun that `/reload` means. One whose reloading the next payment finishes counts as full."""
    arms = weapons.with_limbs(order.actor.sheet)
    at_hand = {name: arm.carried for name, arm in arms.items()}
    job = roundtime.finishing(scene, order.actor)
    if job and job.weapon in at_hand:
        at_hand[job.weapon] = at_hand[job.weapon].model_copy(update={"fired": 0})
    return arms[reloading.weapon_to_reload(scene, order, at_hand)]
