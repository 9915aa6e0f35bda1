"""Damage arriving at a combatant or a vehicle, from an attack, a fall or the referee."""

from dataclasses import dataclass

from rules.dice import Plain
from rules.text import Refusal
from . import vehicles, wounds
from .figures import Location
from .sheet import Order, Plan, Play, Scene, Target


@dataclass(slots=True)
class Blow:
    """How some damage arrives: what it does to armour, where it strikes, and whether it only stuns."""

    penetration: wounds.Penetration | None  # None where armour does not count.
    row: int | None = None  # The row of a vehicle's hit table that it strikes.
    location: Location = "torso"
    stun: bool = False


def deal(play: Play, target: Target, amount: int, blow: Blow, *, sure: bool = False) -> None:
    """Deal `amount` of damage to a combatant or a vehicle, less its armour, and report all that follows.

    Armour is ignored if the blow has no `penetration`, and a laser wears an ablative suit down. With `sure`, a
    combatant takes at least 1. A stunning blow may knock a combatant out but wounds nobody, and does nothing to a
    vehicle. A target that is only a spot takes nothing.
    """
    if victim := target.combatant:
        armour = wounds.strike_armour(play, victim, blow.penetration) if blow.penetration else 0
        net = max(0, amount - armour)
        if sure and not net:
            net = 1
            play.figures_of(victim).note("So good a hit does at least 1.")
        if blow.stun:
            wounds.stun(play, victim, amount, net)
        else:
            wounds.wound(play, victim, amount, net, blow.location)
    elif vehicle := target.vehicle:
        if blow.stun:
            play.about(vehicle).note(f"Stun damage does nothing to {vehicle.name}.")
        else:
            vehicles.strike(play, vehicle, amount, blow.penetration, blow.row)


def fall(scene: Scene, order: Order) -> Plan:
    """Plan a fall from the order's height, for the target or else the actor. Armour stops none of its damage.

    Refuse a height that is missing or out of bounds, or a victim whom the user does not control.
    """
    victim = order.combatants[0] if order.targets else order.actor
    height = order.height
    figures = scene.catalogue.figures.wounds
    if not scene.controls(order.by, victim):
        raise Refusal(f"{victim.name} is not yours to command. Ask its player or the referee.")
    if height is None:
        raise Refusal("Give the height of the fall in the option range, such as 6 m.")
    if not figures.metres_a_die <= height <= figures.longest_fall:
        raise Refusal(f"A fall that hurts is {figures.metres_a_die} to {figures.longest_fall} m. Or use /damage.")

    def resolve(play: Play) -> None:
        """Roll the fall's damage, deal it to the victim's torso, and report it."""
        thrown = play.dice.roll(Plain(int(height // figures.metres_a_die), 6))
        say = play.about(victim)
        say.headline(f"{victim.name} falls {scene.show_distance(height)}", "hit")
        say.roll("Damage", thrown)
        wounds.wound(play, victim, thrown.total, thrown.total)

    return Plan(order, resolve)
