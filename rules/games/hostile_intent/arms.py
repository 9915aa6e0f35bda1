"""What a combatant can fight with: what they carry, their hands, and the weapons of the vehicle that they crew."""

from rules.engine.state import DRIVER, GUNNER
from rules.games.hostile_intent.sheet import Carried, Fighter, Order, Play, Scene

UNARMED = "Unarmed"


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


def chosen(scene: Scene, order: Order) -> Carried:
    """The weapon named, else the default."""
    return _choice(scene, order)[1]


def take_up(play: Play, order: Order) -> Carried:
    """As `chosen`, and it becomes the last used."""
    order.actor.last_weapon, weapon = _choice(play, order)
    return weapon


def _choice(scene: Scene, order: Order) -> tuple[str, Carried]:
    who, own = order.actor, {weapon.name: weapon for weapon in order.actor.sheet.weapons}
    # Nearly always it is one that they carry, and the rest need not be made.
    if (name := order.weapon or who.last_weapon) and name in own:
        return name, own[name]
    weapons = at_hand(scene, who)
    name = order.weapon or scene.default_weapon(who, weapons)
    return name, weapons[name]
