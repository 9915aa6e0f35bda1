"""Masks, screens and suits, in the order that a hit meets them."""

from typing import NamedTuple

from rules.games.star_frontiers.editions import is_basic
from rules.games.star_frontiers.gear import Armour, DamageType, Place
from rules.games.star_frontiers.gear_line import show_left
from rules.games.star_frontiers.sheet import Fighter, Play, Worn, divide_up


class Passed(NamedTuple):
    """What gets through."""

    damage: int
    stun: bool


def meet(play: Play, who: Fighter, damage: int, kind: DamageType | None, *, stuns: bool = False) -> Passed:
    """Damage of no type meets nothing."""
    passed = Passed(damage, stuns)
    places: tuple[Place, ...] = ("mask",) if is_basic(play) else ("mask", "screen", "suit")
    for worn in filter(None, map(who.sheet.wearing, places)):
        if kind and (passed.damage or passed.stun):
            passed = _meet_one(play, who, worn, passed, kind)
    return passed


def _meet_one(play: Play, who: Fighter, worn: Worn, coming: Passed, kind: DamageType) -> Passed:
    armour, say = worn.armour, play.figures_of(who)
    store = who.sheet.wearing("pack") if armour.worn == "screen" else worn
    if store is None or not _works(armour, store.left):
        return coming
    if kind in armour.stops:
        say.note(f"{who.name}'s {armour.name} stops it.")
        return Passed(0, stun=False)
    whole = kind in armour.absorbs
    if not whole and not (kind in armour.halves and coming.damage):
        return coming
    taken, cost = _pay(armour, store.left, coming.damage if whole else divide_up(coming.damage, 2))
    store.left -= cost
    left = f"{store.left}/{armour.points}" if store is worn else show_left(store)
    after = ", and is ruined." if store is worn and not store.left else f": {left} left"
    say.note(f"{who.name}'s {armour.name} absorbs {taken or 'it'}{after}")
    return Passed(coming.damage - taken, coming.stun and not whole)


def _works(armour: Armour, left: int) -> bool:
    if armour.worn == "screen" and armour.points_per_seu is None:
        return left >= armour.cost
    return armour.worn == "mask" or left > 0


def _pay(armour: Armour, left: int, wanted: int) -> tuple[int, int]:
    """The damage that it takes, and the points or SEU that this costs."""
    if armour.worn == "suit":
        return min(wanted, left), min(wanted, left)
    if armour.points_per_seu is None:
        return wanted, armour.cost
    taken = min(wanted, left * armour.points_per_seu)
    return taken, divide_up(taken, armour.points_per_seu)
