"""Guns and thrown weapons: single shots, the line of fire, bursts, and two guns at once."""

from collections.abc import Sequence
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
# The situation words that also count against those in the line of fire. The others describe only the first target.
_OF_THE_FIRER = ("moving", "braced", "cautious", "dark")


def shoot(scene: Scene, order: Order, arm: Arm) -> ReadyAttack:
    """Work out, without rolling, one shot, a burst or a throw. Refuse a gun that cannot fire, or a target out of range.

    Any targets after the first stand in the line of fire. If none is named, the map says who does, except for a called
    shot or an execution.
    """
    actor = order.actor
    weapon = arm.weapon
    burst = "auto" in order.situation
    rounds = scene.catalogue.figures.shooting.auto_rounds[weapon.auto] if burst else 1
    if weapon.is_gun:
        _require_loaded(scene, actor, arm, rounds)
    target, *named_in_line = order.combatants
    dms = [_aim_dm(scene, order, target), *_hand_dms(scene, order, arm)]
    blow = _build_shot(scene, order, arm, target, "To hit", dms)
    careful = order.situation.last_of((hits.CALLED_SHOT, hits.EXECUTION))
    found_in_line = [] if named_in_line or careful else scene.space.in_line(actor, target)
    line = [_shot_in_the_line(scene, order, arm, who) for who in named_in_line or found_in_line if who is not actor]
    further = []
    if burst:
        # The hidden use up none of a burst's rolls, since a missing roll would give them away.
        seen_in_line = len(line) - sum(who.hidden for who in found_in_line)
        spare_rolls = weapon.auto - seen_in_line
        further = [replace(blow, check=replace(blow.check, label="Further roll")) for _ in range(spare_rolls)]

    def make(play: Play) -> list[Fighter]:
        """Roll and report the attack, spend its ammunition, and return the victim of each hit."""
        if burst:
            _tell_range(play, order, arm, target, " on auto")
        else:
            _tell_range(play, order, arm, target, "" if weapon.is_gun else " thrown")
        advice = _advice(play, order, arm, blow) if play.is_watched else []
        if burst:
            victims = _strike_each(play, order, [blow, *line, *further])
        else:
            victims = _strike_first(play, order, blow, line)
        for note in advice:
            play.about(actor, target).note(note)
        _expend(play, actor, arm, rounds)
        return victims

    at_risk = [shot.target for shot in line]
    return ReadyAttack(blow, lambda: _prospect_of_any_hit([blow, *further]), make, further, at_risk)


def _shot_in_the_line(scene: Scene, order: Order, arm: Arm, who: Fighter) -> Blow:
    """Build, without rolling, the shot against somebody who stands in the line of fire.

    It takes no aim, and they count as no further off than the target.
    """
    words = Situation({word: order.situation.number(word) for word in order.situation if word in _OF_THE_FIRER})
    metres = min(scene.space.range_to(order, each) for each in (who, order.combatants[0]))
    astray = replace(order, situation=words, range=metres)
    return _build_shot(scene, astray, arm, who, f"{who.name}, in the line of fire", _hand_dms(scene, order, arm))


def _strike_each(play: Play, order: Order, volley: list[Blow]) -> list[Fighter]:
    """Roll and report each shot of a volley, deal the damage of those that hit, and return the victim of each hit."""
    victims = []
    for blow in volley:
        if hits.strike(play, order, blow).success:
            victims.append(blow.target)
    return victims


def _strike_first(play: Play, order: Order, blow: Blow, line: list[Blow]) -> list[Fighter]:
    """Roll a single shot at its target, and if it misses, at each in the `line` of fire until it hits one.

    Deal and report the damage, and return a list of the one victim, or an empty one. Friends are passed by unless the
    miss was exceptional.
    """
    first = hits.strike(play, order, blow)
    if first.success:
        return [blow.target]
    for stray in line:
        if stray.target.side == order.actor.side and not checks.is_exceptional(play, first):
            play.about(order.actor, stray.target).note(f"It passes {stray.target.name}, a friend.")
        elif hits.strike(play, order, stray).success:
            return [stray.target]
    return []


def _prospect_of_any_hit(volley: list[Blow], share: Fraction = Fraction(1)) -> Prospect:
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
        if play.is_watched:
            play.figures_of(who).note(arm.shots_text)
    else:
        arm.carried.dropped = True
        play.about(who).note(f"The {arm.name} is dropped until /act pick up.")


# Two guns.


def akimbo(scene: Scene, order: Order, arm: Arm) -> ReadyAttack:
    """Work out, without rolling, two pistols fired in one Short Action: `arm`, and the actor's other pistol.

    At two targets only one gun, picked at random, can hit, unless the situation says `covered`. Refuse more than two
    targets, or an actor without two loaded pistols.
    """
    actor = order.actor
    targets = order.combatants
    if len(targets) > 2 or any(target is actor for target in targets):
        raise Refusal("Akimbo is at one other target or two, with no line of fire. Name fewer.")
    other = weapons.other_pistol(actor, arm)
    if other is None:
        raise Refusal(f"Akimbo takes two pistols, and {actor.name} holds one. /sheet can add another.")
    guns = (arm, other)
    for gun in guns:
        _require_loaded(scene, actor, gun)
    first, second = targets[0], targets[-1]
    split = first is not second
    covered = "covered" in order.situation
    main_dms = [_aim_dm(scene, order, first), *scene.word_dms("akimbo")]
    off_dms = [_aim_dm(scene, order, second)] if split else []
    off_dms += scene.word_dms("akimbo", OFF_HAND)
    main = _build_shot(scene, order, arm, first, f"Main hand at {first.name}" if split else "Main hand", main_dms)
    off = _build_shot(scene, order, other, second, f"Off hand at {second.name}" if split else "Off hand", off_dms)
    at_random = split and not covered
    chance_of_main = Fraction(scene.catalogue.tables.shooting.akimbo_first_up_to, 6) if at_random else Fraction(1)

    def make(play: Play) -> list[Fighter]:
        """Roll and report the attack, spend a shot from each gun, and return the victim of each hit."""
        _tell_range(play, order, arm, first)
        _tell_range(play, order, other, second)
        if covered:
            play.about(actor).tell("flag", "Whether the targets were covered is the referee's call.")
        volley = [_roll_watched_gun(play, actor, main, off)] if at_random else [main, off]
        victims = _strike_each(play, order, volley)
        for gun in guns:
            _expend(play, actor, gun)
        return victims

    further = [] if split else [off]
    return ReadyAttack(main, lambda: _prospect_of_any_hit([main, *further], chance_of_main), make, further)


def _roll_watched_gun(play: Play, who: Fighter, main: Blow, off: Blow) -> Blow:
    """Roll and report which of two guns the firer watches, and return that hand's shot. The other misses."""
    thrown = play.dice.roll("1d6")
    is_main = thrown.total <= play.catalogue.tables.shooting.akimbo_first_up_to
    verdict = "the main hand; the off hand misses" if is_main else "the off hand; the main hand misses"
    play.about(who).roll("Which gun is watched", thrown, verdict=verdict)
    return main if is_main else off


def hand_of(order: Order) -> Hand:
    """Return the hand that an order uses: the main one, unless it says off-hand."""
    return "off" if OFF_HAND in order.situation else "main"


def _hand_dms(scene: Scene, order: Order, arm: Arm) -> list[Modifier]:
    """List the DMs for firing with the off hand and, for a pistol, for using the other hand from last time."""
    hand = hand_of(order)
    dms = list(scene.word_dms(OFF_HAND)) if hand == "off" else []
    if arm.weapon.kind == "pistol" and order.actor.sheet.hand not in (None, hand):
        dms.append(Modifier("change of hand", -abs(int(scene.option(RETARGET)))))
    return dms


# The task to hit.


def _build_shot(
    scene: Scene, order: Order, arm: Arm, target: Fighter, label: str, hand_dms: Sequence[Modifier] = ()
) -> Blow:
    """Build, without rolling, one shot or throw at a target: its difficulty, its DMs, and its penetration there.

    `hand_dms` are further DMs, such as for aim or the off hand. Refuse a target who is out of range.
    """
    sheet = order.actor.sheet
    catalogue = scene.catalogue
    weapon = arm.weapon
    band = _band_to(scene, order, arm, target)
    posture = hits.posture_of(scene, target, order)
    band_used = _difficulty_band(scene, band, posture)
    # A throw uses STR in place of a skill.
    skill = skills.with_weapon(sheet, catalogue, weapon) if weapon.is_gun else None
    strength = [] if weapon.is_gun else [skills.score_dm(sheet, catalogue, "STR")]
    dms = [*strength, skills.score_dm(sheet, catalogue, "DEX"), *hand_dms]
    dms += hits.shared_dms(scene, order, posture, band)
    shifts = [*_target_shifts(scene, weapon, posture, band_used), *hits.shared_shifts(scene, order)]
    check = checks.task(scene, order.actor, label, _level(scene, order, weapon, band_used), dms, skill, shifts)
    halvings = band.past_short // weapon.attenuation if weapon.attenuation else 0
    execution = hits.is_execution(order, weapon, posture, band)
    return Blow(target, check, weapon, skill, weapon.pen // 2**halvings, execution=execution)


def _band_to(scene: Scene, order: Order, arm: Arm, target: Fighter) -> Band:
    """Return the range band that a target is in, or refuse one beyond the weapon's last."""
    metres = scene.space.range_to(order, target)
    weapon = arm.weapon
    within = scene.catalogue.figures.bands[: BANDS.index(weapon.last_band) + 1]
    row = _row(weapon)
    reach = [band for band in within if row in band.levels]
    farthest = reach[-1]
    if metres > farthest.metres:
        raise Refusal(
            f"At {scene.show_distance(metres)}, {target.name} is out of range: "
            f"the {arm.name} reaches to {farthest.name}, "
            f"{scene.show_distance(farthest.metres)}. Give a shorter range, or name another weapon."
        )
    return next(band for band in reach if metres <= band.metres)


def _row(weapon: Weapon) -> str:
    """Name a weapon's row in the table of difficulties: `pistol`, `rifle` or `thrown`."""
    return weapon.kind if weapon.is_gun else "thrown"


def _difficulty_band(scene: Scene, band: Band, posture: hits.Posture) -> Band:
    """Return the band whose difficulty applies to a shot in `band`, which is that band except at Point-blank.

    Point-blank is hard because the target knocks the weapon aside, so it counts as Close against a passive one.
    """
    return scene.catalogue.figures.band("Close") if band.name == "Point-blank" and posture.passive else band


def _level(scene: Scene, order: Order, weapon: Weapon, band_used: Band) -> TaskLevel:
    """Return a shot's level of difficulty in this band. A steadied rifle has its own at Medium.

    Any other shot takes its weapon's row of the band. A rifle is steadied by a gyro, or by the word `braced`.
    """
    steady = weapon.gyro or "braced" in scene.lasting(order.actor) | order.situation
    if weapon.kind == "rifle" and band_used.name == "Medium" and steady:
        return scene.catalogue.figures.shooting.steady_rifle
    return band_used.levels[_row(weapon)]


def _target_shifts(scene: Scene, weapon: Weapon, posture: hits.Posture, band_used: Band) -> list[Modifier]:
    """List the shifts of level for a target's cover, darkness and size, and for being immobile at Close."""
    levels = scene.catalogue.figures.shooting.shifts
    size = posture.words.last_of(("tiny", "large"))
    shifts = [Modifier(word, levels[word]) for word in ("cover", "dark", size) if word and word in posture.words]
    if weapon.is_gun and band_used.name == "Close" and posture.immobile:
        shifts.append(Modifier("immobile", checks.EASIER))
    return shifts


def _aims_at(scene: Scene, who: Fighter, target: Fighter, more: int = 0) -> int:
    """Count the Aim actions that a combatant would have on the target after taking `more` of them.

    An aim at somebody else counts as none, but an aim with no target counts for anybody. More aims stop at the game's
    limit.
    """
    aim = who.sheet.aim
    held = aim.actions if aim and aim.target in (target.id, None) else 0
    return min(held + more, scene.catalogue.tables.shooting.most_aims) if more else held


def _aim_dm(scene: Scene, order: Order, target: Fighter) -> Modifier:
    """Return the DM for the actor's aim at this target.

    The word `aimed` adds one aim if this is the order's first target, and makes the DM 0 for any other.
    """
    times = _aims_at(scene, order.actor, target)
    if AIMED in order.situation:
        times = _aims_at(scene, order.actor, target, 1) if target is order.combatants[0] else 0
    return Modifier("aim", times * scene.catalogue.tables.shooting.aim_dm)


def _tell_range(play: Play, order: Order, arm: Arm, target: Fighter, manner: str = "") -> None:
    """Report a shot's weapon, distance and band: `Rifle on auto at 6 m (Short).`

    If another band sets the difficulty, it is added: `(Point-blank, taken as Close)`. `manner`, such as ` on auto`,
    follows the weapon's name and brings its own leading space.
    """
    say = play.about(order.actor, target)
    if not say.heard:
        return
    band = _band_to(play, order, arm, target)
    band_used = _difficulty_band(play, band, hits.posture_of(play, target, order))
    distance = play.show_distance(play.space.range_to(order, target))
    taken = "" if band_used is band else f", taken as {band_used.name}"
    say.note(f"{arm.name}{manner} at {distance} ({band.name}{taken}).")


def _advice(scene: Scene, order: Order, arm: Arm, blow: Blow) -> list[str]:
    """Return notes of advice for somebody who fires a rifle at an active foe at Point-blank; otherwise none."""
    if arm.weapon.kind != "rifle":
        return []
    band = _band_to(scene, order, arm, blow.target)
    if band.name != "Point-blank" or hits.posture_of(scene, blow.target, order).passive:
        return []
    notes = ["A rifle is clumsy this near. Try the situation butt stroke, or /act shove."]
    if blow.skill and blow.skill.dm.value <= scene.catalogue.figures.shooting.poor_training:
        notes.append("With so little training, firing anyway is in character: the referee may reward it.")
    return notes


# Aiming and reloading.


def aim(scene: Scene, order: Order) -> Plan:
    """Plan a Short Action of aiming at the target named, or else the last one attacked.

    Refuse if there is neither, or if that target is the actor or is unseen by whoever gives the order.
    """
    actor = order.actor
    rulings = scene.catalogue.tables.shooting
    target = order.combatants[0] if order.targets else scene.combatant(actor.last_target)
    if target is None or target is actor or not scene.sees(order.by, target):
        raise Refusal(f"Say whom {actor.name} aims at, with the option target.")

    def resolve(play: Play) -> None:
        """Add one aim at the target, and report the next shot's bonus."""
        times = _aims_at(play, actor, target, 1)
        actor.sheet.aim = Aim(target=target.id, actions=times)
        say = play.about(actor, target)
        best = ", and can get no better" if times == rulings.most_aims else ""
        say.headline(f"{actor.name} aims at {target.name}", "guard")
        say.note(f"The next shot is at {times * rulings.aim_dm:+}{best}.")

    return Plan(order, resolve, cost=1)


def reload(scene: Scene, order: Order) -> Plan:
    """Plan a reload: a timed task whose seconds are rolled, and which fills the gun once they are paid for.

    Starting it makes the gun the actor's weapon in hand. A paused reload is resumed instead, and one that was broken
    off first takes a roll for Determination.
    """
    actor = order.actor
    arm = _gun_to_load(scene, order)
    rulings = scene.catalogue.tables.shooting
    job = Job(kind="reload", weapon=arm.name)

    def begin(play: Play) -> None:
        """Make the gun the weapon in hand, roll the time that reloading takes, and start paying for it."""
        say = play.about(actor)
        actor.last_weapon = arm.name
        skill = skills.with_weapon(actor.sheet, play.catalogue, arm.weapon)
        dms = [skill.dm, skills.score_dm(actor.sheet, play.catalogue, "DEX")]
        increment = rulings.crossbow_increment if arm.weapon.crossbow else rulings.reload_increment
        seconds = checks.roll_time(play, order, dms, increment)
        roundtime.start(play, actor, job, seconds)
        verb = "starts to reload" if actor.sheet.job else "reloads"
        say.lead(f"{actor.name} {verb} the {arm.name}", "time")

    return roundtime.plan_timed(order, job, begin)


def _gun_to_load(scene: Scene, order: Order) -> Arm:
    """Return the gun that `/reload` means, or refuse if none needs it.

    A gun whose reloading is about to be finished counts as full.
    """
    arms = weapons.with_limbs(order.actor.sheet)
    at_hand = {name: arm.carried for name, arm in arms.items()}
    job = roundtime.about_to_finish(scene, order.actor)
    if job and job.weapon in at_hand:
        at_hand[job.weapon] = at_hand[job.weapon].model_copy(update={"fired": 0})
    return arms[reloading.weapon_to_reload(scene, order, at_hand)]
