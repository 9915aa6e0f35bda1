"""Penetration against armour, and the hits that follow. Damage is never rolled."""

from bisect import bisect_right
from typing import NamedTuple

from rules.games.megatraveller import skills, tasks, wounds
from rules.games.megatraveller.blows import CALLED_SHOT, Blow
from rules.games.megatraveller.catalogue import DamageFigures
from rules.games.megatraveller.gear import PUNCH, Armour
from rules.games.megatraveller.sheet import Order, Play
from rules.text.names import counted


class Protection(NamedTuple):
    av: int = 0
    sealed_av: int = 0


class Injury(NamedTuple):
    hits: int
    penetrates: bool
    working: str


def land(play: Play, order: Order, blow: Blow, margin: int) -> None:
    figures, victim = play.catalogue.figures.damage, blow.target
    found = CALLED_SHOT in order.situation and _finds_weak_spot(play, order, blow)
    divisor = play.catalogue.tables.shooting.called_shot_divisor if found else 1
    injury = _injury(figures, blow, margin, _protection(victim.sheet.armour, blow, divisor))
    play.figures_of(victim, order.actor).note(injury.working)
    bruises = play.catalogue.tables.brawling.glancing_bruises
    if blow.weapon.name == PUNCH and injury.penetrates and not injury.hits and bruises:
        if not wounds.take_points(play, victim, bruises, lethal=False):
            play.instead_of_figures(victim).tell("harm", f"{victim.name} is {play.health(victim).word}")
        return
    unarmoured = _injury(figures, blow, margin, Protection()).hits
    wounds.take_hits(play, victim, injury.hits, lethal=blow.weapon.kind != "blunt", unarmoured=unarmoured)


def _finds_weak_spot(play: Play, order: Order, blow: Blow) -> bool:
    actor, level = order.actor, play.catalogue.figures.shooting.called_shot
    dms = [skills.determination_dm(actor.sheet, play.catalogue)]
    check = tasks.task(play, actor, "Weak spot", level, dms, blow.skill)
    return tasks.attempt(play, play.about(actor, blow.target), check).success


def _protection(worn: list[Armour], blow: Blow, divisor: int) -> Protection:
    """The best that is worn. Sealed armour has no weak spot."""

    def rating(armour: Armour) -> int:
        av = max(armour.av, armour.melee_av if blow.melee else 0, armour.laser_av if blow.weapon.laser else 0)
        return av if armour.sealed else av // divisor

    sealed = [armour for armour in worn if armour.sealed]
    return Protection(max(map(rating, worn), default=0), max(map(rating, sealed), default=0))


def _injury(figures: DamageFigures, blow: Blow, margin: int, protection: Protection) -> Injury:
    av, column = protection.av, bisect_right(figures.margins, margin) - 1
    vital = blow.execution and not av
    pen = blow.pen * (figures.execution_times if blow.execution and av else 1)
    damage = blow.weapon.damage * (figures.execution_times if vital else 1)
    against = f"Pen {pen}{' (doubled)' if pen > blow.pen else ''} against AV {av}"
    if pen * figures.sealed_divisor < protection.sealed_av:
        return Injury(0, False, f"{against}: sealed armour stops it all.")
    if pen < av:
        flat = figures.zero[column]
        return Injury(flat, False, f"{against} is Zero penetration: {counted(flat, 'hit')} for the margin alone.")
    high = pen >= max(1, av * figures.high_times_av)
    times = (figures.high if high else figures.low)[column]
    hits = int(damage * times)
    working = f"{against} is {'High' if high else 'Low'}: damage {damage}{' (doubled)' if vital else ''} × {times:g}"
    if vital and hits < figures.execution_least:
        return Injury(figures.execution_least, True, f"{working}, raised to {figures.execution_least}.")
    return Injury(hits, True, f"{working}.")
