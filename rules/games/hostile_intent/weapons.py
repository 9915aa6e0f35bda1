"""Weapons: which are at hand, and what the rules make of their printed figures."""

from dataclasses import replace

from rules.dice import Plain, plain
from rules.engine import DRIVER, GUNNER, Modifier, named
from .catalogue import BANDS, Band, Catalogue, Weapon
from .sheet import Carried, Fighter, Mounted, Order, Scene

UNARMED = "Unarmed"
_SKILLS = {"melee": "Melee", "thrown": "Athletics", "charge": "Explosives"}
_HEAVY = ("launcher", "rocket")


def at_hand(scene: Scene, who: Fighter) -> dict[str, Carried]:
    """By the name that is typed, the default first."""
    own = {weapon.name: weapon for weapon in who.sheet.weapons if weapon.category != "charge"}
    if UNARMED not in own:
        own[UNARMED] = Carried.model_validate(scene.catalogue.weapons[UNARMED], from_attributes=True)
    own |= {weapon.name: weapon for weapon in who.sheet.weapons}
    vehicle = scene.vehicle_of(who) if who.seat in (DRIVER, GUNNER) else None
    if vehicle is None:
        return own
    mounts = sorted(vehicle.sheet.weapons, key=lambda mount: mount.destroyed)
    mounted: dict[str, Carried] = {f"Mounted {each.name}" if each.name in own else each.name: each for each in mounts}
    return mounted | own if who.seat == GUNNER else own | mounted


def chosen(scene: Scene, order: Order) -> tuple[str, Carried]:
    """The weapon named, else the default, with the name that is typed for it."""
    who, own = order.actor, {weapon.name: weapon for weapon in order.actor.sheet.weapons}
    # Nearly always it is one that they carry, and the rest need not be made.
    if (name := order.weapon or who.last_weapon) and name in own and not is_used_up(own[name], scene.catalogue):
        return name, own[name]
    weapons = at_hand(scene, who)
    name = order.weapon or scene.default_weapon(who, weapons)
    return name, weapons[name]


def band_at(metres: float, catalogue: Catalogue) -> Band:
    edges = catalogue.figures.shooting.edges
    if metres < edges["Personal"]:
        return "Personal"
    return next((band for band in BANDS[1:-1] if metres <= edges[band]), "Distant")


def base_band(weapon: Weapon, catalogue: Catalogue) -> Band:
    return weapon.band or catalogue.figures.shooting.base_band[weapon.category]


def last_band(weapon: Weapon, bands_past: int, catalogue: Catalogue) -> Band:
    base = BANDS.index(base_band(weapon, catalogue))
    end = BANDS.index(catalogue.figures.shooting.last_band.get(weapon.category, "Distant"))
    return BANDS[max(base, min(base + bands_past, end))]


def is_auto(weapon: Weapon) -> bool:
    return weapon.is_gun and weapon.auto > 1


def is_rapid(weapon: Weapon, catalogue: Catalogue) -> bool:
    if is_auto(weapon) or not weapon.is_gun:
        return False
    return (weapon.magazine or 0) >= catalogue.figures.shooting.rapid_magazine if weapon.rapid is None else weapon.rapid


def capacity(weapon: Weapon, catalogue: Catalogue) -> int | None:
    """How many attacks it holds; None if it never runs out."""
    if weapon.category == "melee":
        return None
    if weapon.shots or not weapon.is_gun:
        return weapon.shots or 1
    if weapon.magazine is None:
        return None
    return max(1, weapon.magazine // (weapon.auto if is_auto(weapon) else 2 if is_rapid(weapon, catalogue) else 1))


def shots_left(weapon: Carried, catalogue: Catalogue) -> int | None:
    full = capacity(weapon, catalogue)
    return None if full is None else max(0, full - weapon.fired)


def is_used_up(weapon: Carried, catalogue: Catalogue) -> bool:
    return bool(weapon.fired and weapon.explodes and not weapon.is_gun and not shots_left(weapon, catalogue))


def show_shots(weapon: Carried, catalogue: Catalogue) -> str:
    full = capacity(weapon, catalogue)
    return "" if full is None else f"Shots {shots_left(weapon, catalogue)}/{full}"


def to_hit(weapon: Weapon, catalogue: Catalogue, *, spread: bool = False) -> list[Modifier]:
    figures = catalogue.figures.shooting
    pellets = Modifier("shotgun", figures.shotgun_dm) if weapon.category == "shotgun" else None
    if spread:
        return named(pellets, Modifier("spread", catalogue.words["spread"].dm or 0))
    if weapon.to_hit is not None:
        return named(Modifier("weapon", weapon.to_hit))
    if is_auto(weapon):
        return named(pellets, Modifier("autofire", weapon.auto))
    return named(pellets, Modifier("rapid fire", figures.rapid_dm) if is_rapid(weapon, catalogue) else None)


def damage_dice(weapon: Weapon, catalogue: Catalogue) -> Plain:
    """Split damage becomes the stun dice and half the others."""
    others = plain(weapon.damage)
    if weapon.stun is None:
        return others
    stun = plain(weapon.stun)
    dice, half = divmod(others.count, 2)
    plus = stun.plus + half * catalogue.figures.wounds.half_die + int(others.plus / 2)
    return replace(stun, count=stun.count + dice, plus=plus)


def is_thrown_away(weapon: Carried) -> bool:
    """A dagger or spear that has been thrown, and not picked up."""
    return weapon.category == "melee" and weapon.fired > 0


def skill_of(weapon: Weapon) -> str:
    return weapon.skill or _SKILLS.get(weapon.category, "Heavy Weapons" if weapon.category in _HEAVY else "Gun Combat")


def speciality_of(weapon: Weapon) -> str | None:
    """The words that a speciality may use to cover this weapon. None where any will do, as for a beast's bite."""
    if weapon.speciality:
        return f"{weapon.speciality} {weapon.name}"
    if weapon.category in ("melee", "charge"):
        return None
    if weapon.category == "thrown":
        return f"co-ordination {weapon.name}"
    if weapon.category in _HEAVY:
        return f"launcher man portable {weapon.name}"
    if skill_of(weapon) != "Gun Combat":
        return None
    grip = "pistol" if weapon.category == "pistol" else f"rifle {weapon.category}"
    return f"{'energy' if weapon.laser else 'slug'} {grip} {weapon.name}"


def describe(weapon: Carried, catalogue: Catalogue) -> str:
    """`2d6, Short, +1, 6/7 shots`."""
    if isinstance(weapon, Mounted) and weapon.destroyed:
        return "destroyed"
    dice = f"{damage_dice(weapon, catalogue)}{' stun' if weapon.stun else ''}"
    bonus = sum(modifier.value for modifier in to_hit(weapon, catalogue))
    melee, left = weapon.category == "melee", shots_left(weapon, catalogue)
    facts = [
        "thick smoke" if dice == "0" else dice,
        weapon.category if melee or weapon.category == "charge" else base_band(weapon, catalogue),
        f"{bonus:+}" if bonus else "",
        f"AP {weapon.ap}" if weapon.ap else "",
        f"blast {weapon.blast} m" if weapon.blast else f"frag {weapon.frag} m" if weapon.frag else "",
        *(trait for trait in ("area", "reach", "blunt") if getattr(weapon, trait)),
        "two-handed" if melee and (weapon.reach or weapon.heft >= catalogue.figures.melee.two_handed_heft) else "",
        "thrown away" if is_thrown_away(weapon) else "",
        "" if left is None else f"{left}/{capacity(weapon, catalogue)} shots",
    ]
    return ", ".join(filter(None, facts))
