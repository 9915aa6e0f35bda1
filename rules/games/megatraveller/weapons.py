"""The weapons that a character has to hand."""

from typing import NamedTuple

from rules.sheets import by_name
from .catalogue import LIMBS, Weapon
from .sheet import Carried, Fighter, Order, Scene, Sheet


class Arm(NamedTuple):
    """A weapon under the name that its bearer calls it by: `Revolver 2`."""

    name: str
    carried: Carried

    @property
    def weapon(self) -> Weapon:
        return self.carried.weapon

    @property
    def shots_text(self) -> str:
        """The weapon's name, followed by the shots that it has left."""
        return f"{self.name} {self.carried.supply}"


def carried(sheet: Sheet) -> dict[str, Arm]:
    """A character's weapons, by the name that is typed for each."""
    return {name: Arm(name, entry) for name, entry in by_name(sheet.weapons).items()}


def with_limbs(sheet: Sheet) -> dict[str, Arm]:
    """A character's weapons, followed by Punch and Kick."""
    return carried(sheet) | {name: _limb(sheet, name) for name in LIMBS}


def _limb(sheet: Sheet, name: str) -> Arm:
    """Make a weapon of a limb or other makeshift, with this sheet's figures for it."""
    return Arm(name, Carried(weapon=sheet.makeshift(name)))


def chosen(scene: Scene, order: Order) -> Arm:
    """Return the weapon or limb that an order uses: the one named, else the last used, else the first carried.

    It never refuses. A name must have been checked already: one that the actor does not carry raises KeyError.
    """
    sheet = order.actor.sheet
    name = scene.weapon_for(order)
    return _limb(sheet, name) if name in LIMBS else Arm(name, by_name(sheet.weapons)[name])


def other_pistol(who: Fighter, held: Arm) -> Arm | None:
    """Return a combatant's first pistol other than `held` that is not dropped, or None."""
    pistols = (arm for arm in carried(who.sheet).values() if arm.weapon.kind == "pistol")
    return next((arm for arm in pistols if arm.name != held.name and not arm.carried.dropped), None)


def pen_text(weapon: Weapon) -> str:
    """Write a weapon's penetration, with any attenuation after a slash: `3/2`."""
    return f"{weapon.pen}/{weapon.attenuation}" if weapon.attenuation else str(weapon.pen)


def hint(arm: Arm) -> str:
    """A weapon's hint in a menu: `Pen 1, damage 3, 6/6 shots`."""
    weapon = arm.weapon
    facts = [f"Pen {pen_text(weapon)}", f"damage {weapon.damage}"]
    if weapon.auto:
        facts.append(f"Auto {weapon.auto}")
    facts.append(f"{arm.carried.left}/{weapon.shots} shots" if weapon.is_gun else f"Block {weapon.block}")
    return ", ".join([*facts, *mishaps(arm)])


def mishaps(arm: Arm) -> list[str]:
    """List whichever of the words `dropped` and `broken` are true of a weapon."""
    words = []
    if arm.carried.dropped:
        words.append("dropped")
    if arm.carried.broken:
        words.append("broken")
    return words
