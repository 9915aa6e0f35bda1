"""Harm: the masks, screens and suits that it meets, and then lost STA, burns, and passing beyond revival."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.engine import TO_THE_LETTER, Health, ruleset
from rules.sheets import by_name
from rules.text import show_span
from .catalogue import Armour, ArmourSlot, Catalogue, DamageType, is_basic
from .initiative import damage_waits_for
from .sheet import MOST, Fighter, Play, Scene, Sheet, VehicleSheet, Worn, divide_up

_WEARING_DOWN = 0.1  # When weapons are compared, the worth of a hit that only wears a suit or a screen down.


class Incoming(NamedTuple):
    """The harm of a hit that has got past the defences met so far."""

    damage: int
    stun: bool = False


def deal_damage(play: Play, who: Fighter, damage: int, kind: DamageType | None) -> None:
    """Deal and report harm that is no attack's: the referee's, a crash or a fire. It ends the victim's aim if it hurts.

    Defences count if it has a type, and those that absorb it are drained.
    """
    net = pass_defences(play, who, Incoming(damage), kind).damage
    wound(play, who, net, kind)
    play.harmed(who, damage, net)


def wound(play: Play, who: Fighter, damage: int, kind: DamageType | None) -> None:
    """Take damage that has got past every defence off a combatant's STA. Nothing is reported.

    It ends their aim, burns beyond the STA left incapacitate, and STA that falls too low puts them beyond revival.
    """
    if not damage:
        return
    sheet = who.sheet
    sheet.damage = min(sheet.damage + damage, MOST)
    sheet.aim = None
    if kind == "burn":
        sheet.burns += damage
        if sheet.burns > sheet.stamina:
            sheet.incapacitated = True
    settle(sheet, play.catalogue)


def heal(sheet: Sheet, points: int, catalogue: Catalogue) -> int:
    """Give a sheet back up to `points` of STA, which may revive it and lessen its burns. Return the points healed.

    Healing fully ends a stay in hospital, unless the sheet is still incapacitated.
    """
    healed = min(points, sheet.damage)
    sheet.damage -= healed
    settle(sheet, catalogue)
    return healed


def settle(sheet: Sheet, catalogue: Catalogue) -> None:
    """Bring a sheet's burns, revival, rest and hospital stay into line with its STA.

    STA that has fallen too low puts it beyond revival, and STA above 0 ends that and any preservation. With no damage
    and no incapacity, it leaves hospital.
    """
    sheet.burns = min(sheet.burns, sheet.damage)
    if not sheet.down:
        sheet.down_for = 0
        sheet.preserved = None
        sheet.beyond_revival = False
    elif sheet.beyond_revival or sheet.stamina < catalogue.figures.medicine.lowest_revival:
        put_beyond_revival(sheet)
    if not sheet.damage and not sheet.incapacitated:
        sheet.rested = 0
        sheet.in_hospital = False


def put_beyond_revival(sheet: Sheet) -> None:
    """Put a character beyond revival, which ends any preservation, hospital stay, burning, stun and tangling."""
    sheet.beyond_revival = True
    sheet.preserved = None
    sheet.in_hospital = False
    sheet.burning = sheet.unconscious = sheet.tangled = 0


def time_left(sheet: Sheet, catalogue: Catalogue) -> int | None:
    """Return the seconds in which a character can still be revived.

    It is None for one who is above STA 0, in hospital, or beyond revival already.
    """
    if not sheet.down or sheet.beyond_revival or sheet.in_hospital:
        return None
    if sheet.preserved is not None:
        return sheet.preserved
    return max(0, catalogue.tables.medicine.unpreserved_seconds - sheet.down_for)


# Defences, in the order that a hit meets them.


def pass_defences(
    play: Play, who: Fighter, coming: Incoming, kind: DamageType | None, *, melee: bool = False
) -> Incoming:
    """Take harm through a combatant's mask, screen and suit in turn, and return what gets past them all.

    Each defence that acts is reported, and spends its points or its pack's power. Harm of no `kind` meets none, and in
    the Basic game only a mask counts.
    """
    for worn, payer, met_as in _defences(play, who, kind, melee=melee):
        if coming.damage or coming.stun:
            coming = _pass_one_defence(play, who, worn, payer, coming, met_as)
    return coming


def share_passed(scene: Scene, who: Fighter, kind: DamageType | None, *, melee: bool) -> float:
    """Estimate the share of a hit that a combatant's defences let through, for weighing one weapon against another.

    A defence that absorbs the whole hit still counts as letting some through, since the hit wears it down.
    """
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
    """Yield a combatant's working mask, screen and suit, each with what pays for it and the type that it meets.

    Damage of no type meets nothing, and the Basic game has only the mask. Under `to-the-letter`, what halves impact
    meets needles and every blow as impact.
    """
    if kind is None:
        return
    places: tuple[ArmourSlot, ...] = ("mask",) if is_basic(scene) else ("mask", "screen", "suit")
    solid = (melee or kind == "needle") and scene.option(TO_THE_LETTER)
    for place in places:
        worn = who.sheet.wearing(place)
        if worn is None:
            continue
        payer = who.sheet.wearing("pack") if place == "screen" else worn
        as_impact = solid and "impact" in worn.armour.halves and kind not in worn.armour.absorbs
        if payer is not None and _works(worn.armour, payer.left):
            yield worn, payer, "impact" if as_impact else kind


def _pass_one_defence(
    play: Play, who: Fighter, worn: Worn, payer: Worn, coming: Incoming, kind: DamageType
) -> Incoming:
    """Take harm through one defence, report it, and return what gets past.

    What the defence absorbs uses up points of `payer`, which is either the `worn` defence itself or what powers it.
    """
    armour = worn.armour
    say = play.figures_of(who)
    if kind in armour.stops:
        say.note(f"{who.name}'s {armour.name} stops it.")
        return Incoming(0)
    whole = kind in armour.absorbs
    if not whole and not (kind in armour.halves and coming.damage):
        return coming
    wanted = coming.damage if whole else divide_up(coming.damage, 2)
    taken, cost = _absorbed_and_cost(armour, payer.left, wanted)
    payer.left -= cost
    left = f"{payer.left}/{armour.points}" if payer is worn else payer.supply
    after = ", and is ruined." if payer is worn and not payer.left else f": {left} left"
    say.note(f"{who.name}'s {armour.name} absorbs {taken or 'it'}{after}")
    return Incoming(coming.damage - taken, coming.stun and not whole)


def _works(armour: Armour, left: int) -> bool:
    """Whether a defence has enough points or power left to work. A mask always does."""
    if armour.worn == "screen" and armour.points_per_seu is None:
        return left >= armour.cost
    return armour.worn == "mask" or left > 0


def _absorbed_and_cost(armour: Armour, left: int, wanted: int) -> tuple[int, int]:
    """Return how much of the `wanted` damage a defence absorbs with so many points or SEU `left`, and its cost."""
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
        sheet = who.sheet
        if _why_helpless(scene, sheet):
            return Health.DEAD if _is_dead(scene, sheet) else Health.DOWN
        return Health.of(hurt=sheet.damage)

    def share_left(self, scene: Scene, who: Fighter) -> float | None:
        """Return the STA left as a share of the full score, which is negative when the STA is."""
        return 1 - who.sheet.damage / max(1, who.sheet.scores["STA"])

    def unable(self, scene: Scene, who: Fighter) -> str | None:
        """Say why a combatant cannot act, or return None. After a Basic tie, the fallen still act this round."""
        hindrance = _why_helpless(scene, who.sheet)
        return None if hindrance is None or damage_waits_for(scene, who) else hindrance

    def states(self, scene: Scene, who: Fighter) -> list[str]:
        """List how hurt the combatant is, then such states as unconscious, incapacitated, burnt and in hospital."""
        sheet = who.sheet
        dead = _is_dead(scene, sheet)
        if sheet.preserved is not None:
            states = ["preserved"]
        elif dead:
            states = ["dead"]
        else:
            states = ["injured" if sheet.damage else "unhurt"]
        others = {
            "beyond revival": sheet.beyond_revival,
            "unconscious": not dead and (sheet.down or sheet.unconscious),
            "incapacitated": sheet.incapacitated and not sheet.beyond_revival,
            f"Burns {sheet.burns}": sheet.burns,
            "in hospital": sheet.in_hospital,
        }
        return states + [state for state, holds in others.items() if holds]

    def details(self, scene: Scene, who: Fighter) -> list[str]:
        """List ammunition, armour's points, any bill, the time left to revive or to wake, and the pace."""
        sheet = who.sheet
        day = scene.rules.time.day
        rows = [f"{name} {each.supply}" for name, each in by_name(sheet.weapons).items() if each.full]
        rows += [each.supply for each in sheet.worn if each.armour.points]
        if sheet.bill:
            rows.append(f"Bill {sheet.bill} Cr")
        left = time_left(sheet, scene.catalogue)
        if left is not None:
            rows.append(f"Can be revived for {show_span(left, day)}")
        elif sheet.unconscious and not sheet.down:
            rows.append(f"Wakes in {show_span(sheet.unconscious, day)}")
        if sheet.race or sheet.attack is None:
            pace = sheet.race_figures(scene.catalogue)
            rows.append(f"Walk {pace.walk} m · Run {pace.run} m")
        return rows

    def marks(self, scene: Scene, who: Fighter) -> list[str]:
        """List the tracker's notes on a combatant: surprised, dodging, parrying, aiming, tangled and burning."""
        sheet = who.sheet
        able = scene.is_able(who)
        holding = {
            "surprised": scene.is_surprised(who),
            "dodging": sheet.stance == "dodging" and able,
            "parrying": sheet.stance == "parrying" and able,
            "aiming": sheet.aim is not None and able,
            "tangled": sheet.tangled,
            "burning": sheet.burning,
        }
        return [mark for mark, holds in holding.items() if holds]


def _is_dead(scene: Scene, sheet: Sheet) -> bool:
    """Whether a sheet is beyond revival, or in the Expanded game is at STA 0 or less."""
    return sheet.beyond_revival or (sheet.down and not is_basic(scene))


def _why_helpless(scene: Scene, sheet: Sheet) -> str | None:
    """Return `dead`, `unconscious`, `incapacitated` or `tangled` for a sheet that cannot act, and otherwise None."""
    if sheet.beyond_revival or sheet.down or sheet.unconscious:
        return "dead" if _is_dead(scene, sheet) else "unconscious"
    if sheet.incapacitated:
        return "incapacitated"
    return "tangled" if sheet.tangled else None
