"""Working out a strike: what is allowed, and what the d20 needs. Nothing here rolls a die or spends a shot."""

from dataclasses import dataclass

from rules.engine.checks import Check
from rules.engine.report import Modifier, named
from rules.engine.word_dms import group_dm, word_dm, word_of
from rules.games.palladium.body import Body
from rules.games.palladium.catalogue import LOCATIONS, Location, Weapon
from rules.games.palladium.modifiers import combat_modifiers, stance
from rules.games.palladium.options import TO_HIT
from rules.games.palladium.sheet import Carried, Fighter, Order, Scene
from rules.text.names import counted
from rules.text.refusal import Refusal
from rules.text.units import show_metres

POINT_BLANK = "point blank"


@dataclass(frozen=True, slots=True)
class Strike:
    carried: Carried
    check: Check
    metres: float | None  # None in melee.
    called: Location | None
    burst: bool
    rounds: int  # Shots or explosives used up.


def plan_strike(scene: Scene, order: Order) -> Strike:
    who, words = order.actor, order.situation
    carried = who.sheet.weapon(scene.weapon_for(order), scene.catalogue)
    weapon, burst = carried.weapon, "burst" in words
    called = next((location for location in LOCATIONS if location in words), None)
    rounds = 0 if weapon.is_melee else scene.catalogue.figures.burst_rounds if burst else 1
    _check_targets(order, weapon)
    _check_manner(order, weapon, called)
    _check_ready(scene, who, carried, rounds)
    metres = None if weapon.is_melee else scene.space.range_to(order, order.targets[0].piece)
    label = f"Strike ({called} on {scene.catalogue.figures.called_shot}+)" if called else "Strike"
    modifiers = _modifiers(scene, order, weapon, metres)
    check = Check(label, "1d20", int(scene.option(TO_HIT)), modifiers, always=(20,), never=(1,))
    return Strike(carried, check, metres, called, burst, rounds)


def _check_targets(order: Order, weapon: Weapon) -> None:
    first = order.targets[0]
    if weapon.kind != "explosive" and (len(order.targets) > 1 or not first.combatant or first.metres is not None):
        raise Refusal(
            f"{weapon.name} takes one target, by name. Only an explosive takes several, a spot or a distance."
        )


def _check_manner(order: Order, weapon: Weapon, called: Location | None) -> None:
    if "burst" in order.situation and not weapon.burst:
        raise Refusal(f"{weapon.name} cannot fire a burst. Leave that word out.")
    if called and weapon.kind == "explosive":
        raise Refusal(f"An explosive cannot make a called shot. Leave “{called}” out.")
    if called and (word := order.situation.last_of(("burst", "wild"))):
        raise Refusal(f"A called shot cannot go with “{word}”. Choose one.")


def _check_ready(scene: Scene, who: Fighter, carried: Carried, rounds: int) -> None:
    if Body.of(scene, who).has_no_arms:
        raise Refusal(f"{who.name} cannot attack with both arms useless. They need first aid or rest.")
    require_in_hand(who, carried)
    if carried.left >= rounds:
        return
    if carried.weapon.kind == "explosive":
        raise Refusal(f"{who.name} has no {carried.name} left. Name another weapon.")
    if carried.left:
        raise Refusal(
            f"A burst takes {rounds} rounds, and {carried.name} has {counted(carried.left, 'shot')}. /reload."
        )
    raise Refusal(f"{who.name}'s {carried.name} has no shots left. Use /reload, or name another weapon.")


def require_in_hand(who: Fighter, carried: Carried) -> None:
    if carried.dropped:
        raise Refusal(f"{who.name} has dropped the {carried.name}. Use /act pick up, or name another weapon.")


def _modifiers(scene: Scene, order: Order, weapon: Weapon, metres: float | None) -> list[Modifier]:
    who = order.actor
    words = scene.lasting(who) | order.situation
    if metres is None:
        own = [Modifier("Strike", who.sheet.strike), stance(scene, who, words)]
    else:
        movement = group_dm(scene, words, "movement")
        own = [_proficiency(scene, who, weapon), _range(scene, weapon, metres), movement, _cover(scene, order)]
    off_hand = "off hand" in words or "right arm" in Body.of(scene, who).useless
    return named(
        *own,
        *(word_dm(scene, word) for word in ("burst", "wild") if word in order.situation),
        word_dm(scene, "off hand") if off_hand else None,
        *combat_modifiers(scene, who, words),
        *order.dms,
    )


def _proficiency(scene: Scene, who: Fighter, weapon: Weapon) -> Modifier | None:
    if weapon.wp is None:
        return None
    if weapon.wp in who.sheet.wps:
        return Modifier(f"WP {weapon.wp}", who.sheet.wps[weapon.wp])
    return Modifier(f"no WP {weapon.wp}", scene.catalogue.figures.no_wp)


def band_limits(scene: Scene, weapon: Weapon | None) -> dict[str, float]:
    """The far edge of each band."""
    tables, limits = scene.catalogue.tables, {POINT_BLANK: scene.catalogue.tables.point_blank.metres}
    if weapon and weapon.range:
        limits |= {band.name: round(band.reach * weapon.range, 3) for band in tables.range_bands}
    return limits


def _range(scene: Scene, weapon: Weapon, metres: float) -> Modifier:
    tables, limits = scene.catalogue.tables, band_limits(scene, weapon)
    if metres <= tables.point_blank.metres:
        return Modifier(POINT_BLANK, tables.point_blank.dm)
    for band in tables.range_bands:
        if metres <= limits[band.name]:
            return Modifier(f"{band.name} range", band.dm)
    reach = show_metres(max(limits.values()))
    raise Refusal(f"{show_metres(metres)} is out of range: {weapon.name} reaches {reach}. Give a nearer range.")


def _cover(scene: Scene, order: Order) -> Modifier | None:
    """Cover that lasts is the target's, not the attacker's."""
    target = order.targets[0]
    cover = word_of(scene, scene.space.around(order, target) if target.piece else order.situation, "cover")
    if cover == "full cover":
        raise Refusal(f"There is no shot at {target.name} through full cover. Name another target.")
    return word_dm(scene, cover) if cover else None
