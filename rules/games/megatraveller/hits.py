"""One roll to hit and the hits that follow, which shots and blows have in common. Damage is never rolled."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.engine import AIMED, Check, Modifier, Outcome, Prospect, Situation
from rules.text import Refusal, counted
from . import checks, skills, wounds
from .catalogue import PUNCH, Armour, Band, DamageFigures, Weapon
from .sheet import Fighter, Order, Play, Scene, Target

CALLED_SHOT, EXECUTION = "called shot", "execution"
PASSIVE = ("surrendered", wounds.UNAWARE)


@dataclass(slots=True)
class Blow:
    """One roll to hit one target, with what decides its damage."""

    target: Fighter
    check: Check
    weapon: Weapon  # What it strikes as: a butt stroke is a Staff.
    skill: skills.Skill | None
    pen: int  # The weapon's penetration at this range.
    melee: bool = False
    execution: bool = False


class ReadyAttack(NamedTuple):
    """An attack that has been worked out, and so can no longer be refused."""

    blow: Blow  # The first roll to hit; `further` has any others.
    prospect: Callable[[], Prospect]  # Works out the chance of hitting the first target.
    make: Callable[[Play], list[Fighter]]  # Rolls and reports the attack, and returns the victim of each hit.
    further: Sequence[Blow] = ()  # The other rolls at the first target, in a burst or with a second gun.
    in_the_line: Sequence[Fighter] = ()  # Those whom it may hit on its way.


class Posture(NamedTuple):
    """The state that a target is in for one attack: whether it can resist, and how fast it moves."""

    words: Situation  # Its effects, and the attack's own situation words.
    fallen: bool  # It is unconscious or dead.
    immobile: bool  # It is fallen, stunned, bound or held still.
    passive: bool  # It neither blocks nor knocks a gun aside, being immobile, surrendered or unaware.
    speed: int  # 1 for a walk and 2 for a run, and double that if it is evading.


class Protection(NamedTuple):
    """A target's best armour value, and that of their best sealed armour."""

    av: int = 0
    sealed_av: int = 0


class HitDamage(NamedTuple):
    """What a hit does: the hits taken, and the working in words."""

    hits: int
    penetrates: bool
    working: str


def posture_of(scene: Scene, target: Fighter, order: Order) -> Posture:
    """Return the state that a target is in for this attack: whether they can resist it, and how fast they move.

    The fallen and the immobile cannot resist, and nor can those who are surprised or have surrendered. Evading doubles
    the speed, from a set minimum, unless the target is immobile.
    """
    words = scene.space.around(order, Target(target))
    fallen = scene.health(target).fallen
    immobile = fallen or words.last_of(wounds.IMMOBILE) is not None
    yielding = target.left == "surrendered" or words.last_of(PASSIVE) is not None
    passive = immobile or yielding or scene.is_surprised(target)
    speed = words.number("target moving", 0 if immobile else scene.lasting(target).number("moving"))
    if wounds.EVADING in words and not immobile:
        least = scene.catalogue.tables.shooting.least_evading_speed
        speed = max(speed, least) * scene.catalogue.figures.shooting.evasion
    return Posture(words, fallen, immobile, passive, speed)


def cost(scene: Scene, order: Order) -> int:
    """Return an attack's cost in Short Actions: 1, or a cautious one's cost, and 1 more for the word `aimed`."""
    actions = scene.catalogue.tables.shooting.cautious_actions if checks.is_cautious(order) else 1
    return actions + 1 if AIMED in order.situation else actions


def own_speed(scene: Scene, order: Order) -> int:
    """Return the attacker's speed, from the word `moving`; 0 if they are not moving."""
    return scene.space.own(order).number("moving")


def shared_dms(scene: Scene, order: Order, posture: Posture, band: Band) -> list[Modifier]:
    """The DMs that shots and blows alike take: a called shot, either side's speed, and the typed `dm`."""
    called_shot = scene.word_dms(CALLED_SHOT) if CALLED_SHOT in order.situation else []
    their_speed = "target evading" if wounds.EVADING in posture.words else "target moving"
    return [
        *called_shot,
        Modifier("moving", -own_speed(scene, order)),
        Modifier(their_speed, -(posture.speed // band.speed_divisor)),
        *order.dms,
    ]


def shared_shifts(scene: Scene, order: Order) -> list[Modifier]:
    """The shifts of level that shots and blows alike take: for moving, and for caution."""
    return [Modifier("moving", checks.HARDER if own_speed(scene, order) else 0), *checks.caution(order)]


def is_execution(order: Order, weapon: Weapon, posture: Posture, band: Band) -> bool:
    """Whether the order asks for an execution.

    Refuse one with a blunt weapon, beyond Point-blank, or on a target who is not immobile.
    """
    if EXECUTION not in order.situation:
        return False
    if weapon.kind == "blunt":
        raise Refusal("An execution takes a lethal weapon, and that attack is blunt. Name a gun or a blade.")
    if band.name != "Point-blank":
        raise Refusal(f"An execution is made at Point-blank, not {band.name}. Give the range point-blank.")
    if not posture.immobile:
        raise Refusal("An execution needs a target who is unconscious, stunned, bound or immobile. Add that word.")
    return True


def mean_hits(scene: Scene, attack: ReadyAttack) -> float:
    """Return the hits that an attack's first target takes on average, given that any of its rolls hits."""
    total = sum(_expected_hits(scene, blow) for blow in (attack.blow, *attack.further))
    return total / float(attack.prospect().chance) if total else 0


def _expected_hits(scene: Scene, blow: Blow) -> float:
    """Return the hits that one roll does to its target on average, misses included."""
    figures = scene.catalogue.figures.damage
    protection = _protection(blow.target.sheet.armour, blow, 1)
    on_a_hit = blow.check.mean_on_success(lambda margin: _injury(figures, blow, margin, protection).hits)
    return float(blow.check.prospect().chance) * on_a_hit


def roll_to_hit(play: Play, order: Order, blow: Blow) -> Outcome:
    """Roll a blow and report the roll, without dealing any damage."""
    outcome = blow.check.roll(play.dice)
    verdict = f"hit, margin {outcome.margin}" if outcome.success else checks.verdict(play, outcome, failure="miss")
    play.about(order.actor, blow.target).check(outcome, verdict)
    return outcome


def strike(play: Play, order: Order, blow: Blow) -> Outcome:
    """Roll and report a blow, deal its damage if it hits, and return the roll's outcome."""
    outcome = roll_to_hit(play, order, blow)
    if outcome.success:
        _deal_damage(play, order, blow, outcome.margin)
    return outcome


def _deal_damage(play: Play, order: Order, blow: Blow, margin: int) -> None:
    """Deal a blow that has hit by this margin, against the victim's armour, and report the working.

    Any hit that gets through breaks off the victim's timed task, and a blunt weapon's hits are non-lethal. A called
    shot first rolls for a weak spot. A Punch that penetrates but does no hits leaves Bruises.
    """
    figures = play.catalogue.figures.damage
    victim = blow.target
    found = CALLED_SHOT in order.situation and _finds_weak_spot(play, order, blow)
    divisor = play.catalogue.tables.shooting.called_shot_divisor if found else 1
    injury = _injury(figures, blow, margin, _protection(victim.sheet.armour, blow, divisor))
    play.figures_of(victim, order.actor).note(injury.working)
    bruises = play.catalogue.tables.brawling.glancing_bruises
    if blow.weapon.name == PUNCH and injury.penetrates and not injury.hits and bruises:
        hits_made = wounds.take_points(play, victim, bruises, lethal=False)
        if not hits_made:
            play.instead_of_figures(victim).tell("harm", f"{victim.name} is {play.health(victim).word}")
        return
    unarmoured = _injury(figures, blow, margin, Protection()).hits
    wounds.take_hits(play, victim, injury.hits, lethal=blow.weapon.kind != "blunt", unarmoured=unarmoured)


def _finds_weak_spot(play: Play, order: Order, blow: Blow) -> bool:
    """Roll and report whether a called shot finds a weak spot in the armour."""
    actor = order.actor
    level = play.catalogue.figures.shooting.called_shot
    dms = [skills.determination_dm(actor.sheet, play.catalogue)]
    check = checks.task(play, actor, "Weak spot", level, dms, blow.skill)
    return checks.attempt(play, play.about(actor, blow.target), check).success


def _protection(worn: list[Armour], blow: Blow, divisor: int) -> Protection:
    """Return the best armour value against a blow, and the best among sealed armour.

    A weak spot divides each value by `divisor`, unless the armour is sealed.
    """

    def rating(armour: Armour) -> int:
        """Return the highest of a suit's values that counts against this blow."""
        av = max(armour.av, armour.melee_av if blow.melee else 0, armour.laser_av if blow.weapon.laser else 0)
        return av if armour.sealed else av // divisor

    sealed = [armour for armour in worn if armour.sealed]
    return Protection(max(map(rating, worn), default=0), max(map(rating, sealed), default=0))


def _injury(figures: DamageFigures, blow: Blow, margin: int, protection: Protection) -> HitDamage:
    """Work out the hits that a blow does, from its margin and its penetration against this armour. Nothing is dealt.

    A good enough margin does a few hits even without penetrating, unless sealed armour stops it all. An execution
    doubles the penetration if there is armour. If there is none it doubles the damage, and does at least a set number
    of hits.
    """
    av = protection.av
    column = bisect_right(figures.margins, margin) - 1
    pen = blow.pen * (figures.execution_times if blow.execution and av else 1)
    pen_text = f"{pen} (doubled)" if pen > blow.pen else str(pen)
    against = f"Penetration {pen_text} against armour {av}"
    if pen * figures.sealed_divisor < protection.sealed_av:
        return HitDamage(0, False, f"{against}: sealed armour stops it all.")
    if pen < av:
        flat = figures.zero[column]
        anyway = f", but so good a roll does {counted(flat, 'hit')}" if flat else ""
        return HitDamage(flat, False, f"{against} does not get through{anyway}.")

    strikes_vitals = blow.execution and not av
    damage = blow.weapon.damage * (figures.execution_times if strikes_vitals else 1)
    damage_text = f"{damage} (doubled)" if strikes_vitals else str(damage)
    high = pen >= max(1, av * figures.high_times_av)
    times = figures.high[column] if high else figures.low[column]
    hits = int(damage * times)
    depth = "goes clean through" if high else "just gets through"
    working = f"{against} {depth}: damage {damage_text} × {times:g}"
    if strikes_vitals and hits < figures.execution_least:
        return HitDamage(figures.execution_least, True, f"{working}, raised to {figures.execution_least}.")
    return HitDamage(hits, True, f"{working}.")
