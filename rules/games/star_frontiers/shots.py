"""What an attack fires, at whom, how far and at what cost. Whatever cannot be done is refused here."""

from dataclasses import dataclass, replace

from rules.dice import Plain, plain
from rules.games.star_frontiers.editions import require_expanded
from rules.games.star_frontiers.gear import Weapon
from rules.games.star_frontiers.gear_line import show_left
from rules.games.star_frontiers.sheet import Carried, Order, Play, Scene, Target, Worn
from rules.text.refusal import Refusal
from rules.text.units import show_metres


@dataclass(frozen=True, slots=True)
class Mark:
    """A target that the roll must reach."""

    target: Target
    metres: float
    band: int  # An index into `BANDS`; 0 in melee.


@dataclass(frozen=True, slots=True)
class Shot:
    """One shot, burst, throw or blow."""

    weapon: Weapon
    marks: list[Mark]  # Every target of a burst; otherwise the first alone.
    damage: Plain | None
    burst: bool
    stun: bool
    cost: int
    source: Carried | Worn | None  # What pays the cost.


def prepare(play: Play, order: Order) -> Shot:
    held = order.actor.sheet.arsenal(play.catalogue)[play.weapon_for(order)]
    weapon = held.weapon
    burst, stun = _is_burst(play, order, weapon), _is_stun(order, weapon)
    if burst and stun:
        raise Refusal("A burst cannot stun. Fire at one target, or leave out “stun”.")
    _check_targets(play, order, weapon)
    marks = [_mark(play, order, weapon, target) for target in (order.targets if burst else order.targets[:1])]
    setting = _setting(play, order, weapon)
    cost = weapon.burst_use if burst else setting
    if burst:
        assert weapon.burst is not None
        dice = plain(weapon.burst)
        damage: Plain | None = replace(dice, count=dice.count + len(marks) - 1)
    elif stun:
        damage = plain(weapon.stun_damage) if weapon.stun_damage else None
    else:
        damage = _single_damage(weapon, marks[0].band, setting)
    return Shot(weapon, marks, damage, burst, stun, cost, _source(order, held, cost))


def bands_of(scene: Scene, weapon: Weapon) -> list[int]:
    return weapon.bands or scene.catalogue.tables.combat.usual_bands


def nearest_band(bands: list[int]) -> int:
    return next(band for band, limit in enumerate(bands) if limit)


def _is_burst(scene: Scene, order: Order, weapon: Weapon) -> bool:
    several = len(order.targets) > 1 and not weapon.grenade
    if not (several or "burst" in order.situation):
        return bool(weapon.burst) and not (weapon.damage or weapon.band_damage)
    if not weapon.burst:
        advice = "Name one target; only bursts and grenades take several" if several else "Leave that word out"
        raise Refusal(f"{weapon.name} fires no burst. {advice}.")
    require_expanded(scene, "burst", "Fire at one target without that word")
    most = scene.catalogue.figures.attacks.burst_targets
    if len(order.targets) > most:
        raise Refusal(f"A burst takes {most} targets at most. Name fewer.")
    return True


def _is_stun(order: Order, weapon: Weapon) -> bool:
    if "stun" in order.situation and not weapon.stun:
        raise Refusal(f"{weapon.name} has no stun. Leave that word out.")
    return "stun" in order.situation or (weapon.stun and not (weapon.damage or weapon.band_damage or weapon.burst))


def _check_targets(play: Play, order: Order, weapon: Weapon) -> None:
    if weapon.grenade:
        return
    if any(target.piece is None or target.metres is not None for target in order.targets):
        raise Refusal(f"Only a grenade takes the ground, or a distance from its blast. Name whom {weapon.name} is for.")
    if any(target.piece is order.actor for target in order.targets):
        raise Refusal(f"{order.actor.name} is among the targets. Name only others.")


def _mark(play: Play, order: Order, weapon: Weapon, target: Target) -> Mark:
    metres = play.space.range_to(order, target.piece)
    if weapon.melee:
        reach = play.catalogue.tables.combat.melee_reach
        if order.range is not None and order.range > reach:
            raise Refusal(f"{weapon.name} reaches {reach} m. Leave the range out, and {order.actor.name} closes in.")
        return Mark(target, min(metres, reach), 0)
    bands = bands_of(play, weapon)
    if metres > bands[-1]:
        raise Refusal(
            f"{weapon.name} reaches {bands[-1]} m, and {target.name} is out of range at {show_metres(metres)}. "
            "Give a nearer range, or use another weapon."
        )
    return Mark(target, metres, next(band for band, limit in enumerate(bands) if limit and metres <= limit))


def _setting(scene: Scene, order: Order, weapon: Weapon) -> int:
    """What a single shot spends."""
    if "setting" not in order.situation:
        return weapon.use
    require_expanded(scene, "power settings", "Fire without one")
    if weapon.top_setting is None:
        raise Refusal(f"{weapon.name} has no power setting. Leave that word out.")
    setting = order.situation.number("setting")
    if not weapon.use <= setting <= weapon.top_setting:
        raise Refusal(f"{weapon.name} has settings from {weapon.use} to {weapon.top_setting}, not {setting}.")
    return setting


def _single_damage(weapon: Weapon, band: int, setting: int) -> Plain | None:
    text = weapon.band_damage[band] if weapon.band_damage else weapon.damage
    if text is None:
        return None
    dice = plain(text)
    powered_up = weapon.top_setting and not weapon.band_damage
    return replace(dice, count=dice.count * setting, plus=dice.plus * setting) if powered_up else dice


def _source(order: Order, held: Carried, cost: int) -> Carried | Worn | None:
    weapon = held.weapon
    if not weapon.powered:
        return None
    source = order.actor.sheet.wearing("pack") if weapon.pack else held
    if source is None:
        raise Refusal(f"{weapon.name} needs a power pack. Add a Power Beltpack or a Power Backpack with /sheet.")
    if source.left < cost:
        advice = "Use another weapon" if weapon.pack or weapon.grenade else "Use /reload, or another weapon"
        raise Refusal(f"Not enough is left: {show_left(source)}, and this attack takes {cost}. {advice}.")
    return source
