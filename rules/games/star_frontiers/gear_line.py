"""What is left in gear."""

from .sheet import Carried, Worn

POWER = "Power"


def show_left(held: Carried | Worn) -> str:
    """`Laser Pistol 17/20`, `Skeinsuit 40/50`, `Power 48/50`."""
    if isinstance(held, Carried):
        return f"{held.name} {held.left}/{held.weapon.ammo}"
    return f"{POWER if held.armour.worn == 'pack' else held.name} {held.left}/{held.armour.points}"
