"""Damage arriving at a combatant or a vehicle, from an attack, a fall or the referee."""

from dataclasses import dataclass
from typing import cast

from rules.dice import Plain
from rules.engine import lookup
from rules.engine.word_dms import word_of
from rules.engine.words import Situation
from rules.games.hostile_intent import protection, vehicle_damage, wounds
from rules.games.hostile_intent.catalogue import Location
from rules.games.hostile_intent.gear import Weapon
from rules.games.hostile_intent.protection import Bite
from rules.games.hostile_intent.sheet import Order, Play, Scene, Target
from rules.text import units
from rules.text.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Blow:
    bite: Bite | None  # None where armour does not count.
    row: int | None = None  # Of a vehicle's hit table.
    location: Location = "torso"
    stun: bool = False

    @classmethod
    def of(cls, weapon: Weapon, row: int, location: Location = "torso", *, stun: bool) -> "Blow":
        return cls(Bite.of(weapon), row, location, stun)


def land(play: Play, target: Target, amount: int, blow: Blow, *, sure: bool = False) -> None:
    """Take off the armour, and deal the rest. A `sure` blow does at least 1."""
    if victim := target.combatant:
        armour = protection.personal_armour(play, victim, blow.bite) if blow.bite else 0
        net = max(amount - armour, int(sure))
        if net > max(0, amount - armour):
            play.figures_of(victim).note("So good a hit does at least 1.")
        if blow.stun:
            wounds.stun(play, victim, amount, net)
        else:
            wounds.wound(play, victim, amount, net, blow.location)
    elif (vehicle := target.vehicle) and blow.stun:
        play.about(vehicle).note(f"Stun damage does nothing to {vehicle.name}.")
    elif vehicle:
        vehicle_damage.strike(play, vehicle, amount, blow.bite, blow.row)


def check_row(scene: Scene, situation: Situation) -> None:
    rows = len(scene.catalogue.tables.vehicle_hits.external)
    if not 1 <= situation.number("row", 1) <= rows:
        raise Refusal(f"The row is from 1 to {rows}, like the timing die.")


def referee_damage(play: Play, target: Target, amount: int, situation: Situation) -> None:
    place, row = word_of(play, situation, "location"), situation.number("row") or None
    location = "torso" if place in (None, "row") else cast(Location, place)
    bite = Bite(area="area" in situation) if word_of(play, situation, "protection") else None
    land(play, target, amount, Blow(bite, row, location, "stun" in situation))


def fall(play: Play, order: Order) -> None:
    victim, figures = order.combatants[0] if order.targets else order.actor, play.catalogue.figures.wounds
    lookup.require_control(play, victim)
    if order.range is None:
        raise Refusal("Give the height of the fall in the option range, such as 6 m.")
    if not figures.metres_a_die <= order.range <= figures.longest_fall:
        raise Refusal(f"A fall that hurts is {figures.metres_a_die} to {figures.longest_fall} m. Or use /damage.")
    thrown = play.dice.roll(Plain(int(order.range // figures.metres_a_die), 6))
    say = play.about(victim)
    say.headline(f"{victim.name} falls {units.show_metres(order.range)}", "hit")
    say.roll("Damage", thrown)
    wounds.wound(play, victim, thrown.total, thrown.total)
    order.range = None  # A height is no range to remember.
