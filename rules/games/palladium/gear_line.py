"""A weapon as `/status` and the suggestions show it."""

from rules.text import units
from .sheet import Carried


def supply(carried: Carried) -> str:
    """`Pistol Shots 14/15`, `Grenade x2`."""
    shots = carried.weapon.shots
    return f"{carried.name} Shots {carried.left}/{shots}" if shots else f"{carried.name} x{carried.left}"


def describe(carried: Carried) -> str:
    """`4d6, 600 m, 47/50 shots, burst`."""
    weapon = carried.weapon
    items = [
        f"{weapon.damage} {weapon.kind}" if weapon.is_melee else weapon.damage,
        weapon.range and units.show_metres(weapon.range),
        weapon.shots and f"{carried.left}/{weapon.shots} shots",
        weapon.radius and f"radius {units.show_metres(weapon.radius)}, {carried.left} left",
        weapon.burst and "burst",
        carried.dropped and "dropped",
    ]
    return ", ".join(str(item) for item in items if item)
