"""What harm meets and what it does: masks, screens and suits, then STA, burns, and passing beyond revival."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.engine import TO_THE_LETTER, Health, ruleset
from rules.sheets import by_name
from rules.text import show_span
from .catalogue import Armour, ArmourSlot, Catalogue, DamageType, is_basic
from .initiative import damage_waits_for
from .sheet import MOST, Fighter, Play, Scene, Sheet, VehicleSheet, Worn, divide_up

_WEARING_DOWN = 0.1  # Ours: what a hit is worth that only uses up a suit's points or a screen's power.


class Passed(NamedTuple):
    """The harm of a hit that has got past the defences met so far."""

    damage: int
    stun: bool = False


def hurt(play: Play, who: Fighter, damage: int, kind: DamageType | None) -> None:
    """Deal and report harm that is no attack's: the referee's, a crash or a fire. Defences count if it has a type."""
    net = meet(play, who, Passed(damage), kind).damage
    wound(play, who, net, kind)
    play.harmed(who, damage, net)


def wound(play: Play, who: Fighter, damage: int, kind: DamageType | None) -> None:
    """Take damage that has got past every defence off a combatant's STA.

    It ends their aim, and burns beyond the STA left incapacitate. Nothing is reported.
    """
    if not damage:
        return
    sheet = who.sheet
    sheet.damage, sheet.aim = min(sheet.damage + damage, MOST), None
    if kind == "burn":
        sheet.burns += damage
        sheet.incapacitated |= sheet.burns > sheet.stamina
    settle(sheet, play.catalogue)


def heal(sheet: Sheet, points: int, catalogue: Catalogue) -> int:
    """Give STA back, and return how many of the points were needed."""
    healed = min(points, sheet.damage)
    sheet.damage -= healed
    settle(sheet, catalogue)
    return healed


def settle(sheet: Sheet, catalogue: Catalogue) -> None:
    """Bring a sheet's burns, revival, rest and hospital stay into line with its STA.

    A sheet whose STA has fallen too low is put beyond revival.
    """
    sheet.burns = min(sheet.burns, sheet.damage)
    if not sheet.down:
        sheet.down_for, sheet.preserved, sheet.beyond_revival = 0, None, False
    elif sheet.beyond_revival or sheet.stamina < catalogue.figures.medicine.lowest_revival:
        give_up(sheet)
    if not sheet.damage and not sheet.incapacitated:
        sheet.rested, sheet.in_hospital = 0, False


def give_up(sheet: Sheet) -> None:
    """Put a character beyond revival, which ends every state that was running."""
    sheet.beyond_revival, sheet.preserved, sheet.in_hospital = True, None, False
    sheet.burning = sheet.unconscious = sheet.tangled = 0


def time_left(sheet: Sheet, catalogue: Catalogue) -> int | None:
    """The seconds in which a character can still be revived; None if no deadline is running."""
    if not sheet.down or sheet.beyond_revival or sheet.in_hospital:
        return None
    if sheet.preserved is not None:
        return sheet.preserved
    return max(0, catalogue.tables.medicine.unpreserved_seconds - sheet.down_for)


# Defences, in the order that a hit meets them.


def meet(play: Play, who: Fighter, coming: Passed, kind: DamageType | None, *, melee: bool = False) -> Passed:
    """Take harm through each of a combatant's defences in turn, wearing them down, and return what gets
    past them all.
    """
    for worn, store, met_as in _defences(play, who, kind, melee=melee):
        if coming.damage or coming.stun:
            coming = _meet_one(play, who, worn, store, coming, met_as)
    return coming


def share_passed(scene: Scene, who: Fighter, kind: DamageType | None, *, melee: bool) -> float:
    """The share of a hit that their defences let through, for weighing one weapon against another."""
    share = 1.0
    for worn, _, met_as in _defences(scene, who, kind, melee=melee):
        if met_as in worn.armour.stops:
            return 0
        if met_as in worn.armour.absorbs:
            share *= _WEARING_DOWN
        elif met_as in worn.armour.halves:
            share /= 2
    return share


def _defences(
    scene: Scene, who: Fighter, kind: DamageType | None, *, melee: bool
) -> Iterator[tuple[Worn, Worn, DamageType]]:
    """Each defence that works, with what pays for it and the type of damage that it meets.

    Damage of no type meets nothing. To the letter, what halves impact halves needles and energy blades too.
    """
    if kind is None:
        return
    places: tuple[ArmourSlot, ...] = ("mask",) if is_basic(scene) else ("mask", "screen", "suit")
    solid = (melee or kind == "needle") and scene.option(TO_THE_LETTER)
    for worn in filter(None, map(who.sheet.wearing, places)):
        store = who.sheet.wearing("pack") if worn.armour.worn == "screen" else worn
        as_impact = solid and "impact" in worn.armour.halves and kind not in worn.armour.absorbs
        if store is not None and _works(worn.armour, store.left):
            yield worn, store, "impact" if as_impact else kind


def _meet_one(play: Play, who: Fighter, worn: Worn, store: Worn, coming: Passed, kind: DamageType) -> Passed:
    """Take harm through one defence, charge `store` for it, and report it. Returns what gets past."""
    armour, say = worn.armour, play.figures_of(who)
    if kind in armour.stops:
        say.note(f"{who.name}'s {armour.name} stops it.")
        return Passed(0)
    whole = kind in armour.absorbs
    if not whole and not (kind in armour.halves and coming.damage):
        return coming
    taken, cost = _pay(armour, store.left, coming.damage if whole else divide_up(coming.damage, 2))
    store.left -= cost
    left = f"{store.left}/{armour.points}" if store is worn else store.supply
    after = ", and is ruined." if store is worn and not store.left else f": {left} left"
    say.note(f"{who.name}'s {armour.name} absorbs {taken or 'it'}{after}")
    return Passed(coming.damage - taken, coming.stun and not whole)


def _works(armour: Armour, left: int) -> bool:
    """Whether a defence has enough points or power left to work. A mask always does."""
    if armour.worn == "screen" and armour.points_per_seu is None:
        return left >= armour.cost
    return armour.worn == "mask" or left > 0


def _pay(armour: Armour, left: int, wanted: int) -> tuple[int, int]:
    """The damage that a defence takes, and the points or SEU that this costs it."""
    if armour.worn == "suit":
        return min(wanted, left), min(wanted, left)
    if armour.points_per_seu is None:
        return wanted, armour.cost
    taken = min(wanted, left * armour.points_per_seu)
    return taken, divide_up(taken, armour.points_per_seu)


# How a character is doing, in figures and words.


class Vitals(ruleset.Vitals[Sheet, VehicleSheet, Catalogue]):
    """How a combatant is doing in Star Frontiers, for the tracker and `/status`."""

    in_plain_sight = ("stance",)

    def health(self, scene: Scene, who: Fighter) -> Health:
        """Rate a combatant as dead, down if anything stops them acting, injured with any damage, or else unhurt."""
        return Health.of(dead=_is_dead(scene, who.sheet), down=_hindrance(scene, who.sheet), hurt=who.sheet.damage)

    def share_left(self, scene: Scene, who: Fighter) -> float | None:
        """Return the STA left as a share of the full score."""
        return 1 - who.sheet.damage / max(1, who.sheet.scores["STA"])

    def unable(self, scene: Scene, who: Fighter) -> str | None:
        """Say why a combatant cannot act, or return None. After a Basic tie, the fallen still act this round."""
        hindrance = _hindrance(scene, who.sheet)
        return None if hindrance is None or damage_waits_for(scene, who) else hindrance

    def states(self, scene: Scene, who: Fighter) -> list[str]:
        """List how hurt the combatant is, then such states as unconscious, incapacitated, burnt and in hospital."""
        sheet, dead = who.sheet, _is_dead(scene, who.sheet)
        harm = "injured" if sheet.damage else "unhurt"
        main = "dead" if dead else harm
        holding = {
            "preserved" if sheet.preserved is not None else main: True,
            "beyond revival": sheet.beyond_revival,
            "unconscious": not dead and (sheet.down or sheet.unconscious),
            "incapacitated": sheet.incapacitated and not sheet.beyond_revival,
            f"Burns {sheet.burns}": sheet.burns,
            "in hospital": sheet.in_hospital,
        }
        return [state for state, holds in holding.items() if holds]

    def details(self, scene: Scene, who: Fighter) -> list[str]:
        """List ammunition, armour's points, any bill, the time left to revive or to wake, and the pace."""
        sheet, day = who.sheet, scene.rules.time.day
        rows = [f"{name} {each.supply}" for name, each in by_name(sheet.weapons).items() if each.full]
        rows += [each.supply for each in sheet.worn if each.armour.points]
        if sheet.bill:
            rows.append(f"Bill {sheet.bill} Cr")
        if (left := time_left(sheet, scene.catalogue)) is not None:
            rows.append(f"Can be revived for {show_span(left, day)}")
        elif sheet.unconscious and not sheet.down:
            rows.append(f"Wakes in {show_span(sheet.unconscious, day)}")
        if sheet.race or sheet.attack is None:
            pace = sheet.pace(scene.catalogue)
            rows.append(f"Walk {pace.walk} m · Run {pace.run} m")
        return rows

    def marks(self, scene: Scene, who: Fighter) -> list[str]:
        """List whichever hold of surprise, a stance, an aim, being tangled and burning."""
        sheet, able = who.sheet, scene.is_able(who)
        holding = {
            "surprised": scene.is_surprised(who),
            sheet.stance or "": sheet.stance and able,
            "aiming": sheet.aim is not None and able,
            "tangled": sheet.tangled,
            "burning": sheet.burning,
        }
        return [mark for mark, holds in holding.items() if holds]


def _is_dead(scene: Scene, sheet: Sheet) -> bool:
    """Whether a sheet is beyond revival, or is down outside the basic game."""
    return sheet.beyond_revival or (sheet.down and not is_basic(scene))


def _hindrance(scene: Scene, sheet: Sheet) -> str | None:
    """Return `dead`, `unconscious`, `incapacitated` or `tangled` for a sheet that cannot act, and otherwise None."""
    if _is_dead(scene, sheet):
        return "dead"
    if sheet.down or sheet.unconscious:
        return "unconscious"
    if sheet.incapacitated:
        return "incapacitated"
    return "tangled" if sheet.tangled else None
