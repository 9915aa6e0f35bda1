"""Armour: how much of it a blow meets."""

from dataclasses import dataclass

from rules.games.hostile_intent import profile
from rules.games.hostile_intent.gear import Weapon
from rules.games.hostile_intent.sheet import Craft, Fighter, Play, Suit


@dataclass(frozen=True, slots=True)
class Bite:
    """How a blow deals with armour."""

    ap: int = 0
    soft_target: bool = False
    area: bool = False
    laser: bool = False

    @classmethod
    def of(cls, weapon: Weapon) -> "Bite":
        return cls(weapon.ap, profile.is_soft_target(weapon), weapon.area, weapon.laser)


def personal_armour(play: Play, victim: Fighter, bite: Bite) -> int:
    """The best that is worn. It is reported, and ablative armour burns away."""
    worn = [suit for suit in victim.sheet.armour if not suit.carried]
    suits = [suit for suit in worn if suit.sealed or not bite.area]
    if not suits:
        if worn:
            play.figures_of(victim).note(f"{victim.name}'s armour is not sealed, and stops nothing.")
        return 0
    suit = max(suits, key=lambda suit: _rating(suit, bite))
    armour = _meet(play, victim, "" if suit.name == "Armour" else suit.name, _rating(suit, bite), bite)
    if bite.laser and suit.ablative and suit.lasers:
        suit.lasers -= 1
        play.figures_of(victim).note(f"{suit.name} burns down to {suit.lasers} against lasers.")
    return armour


def vehicle_armour(play: Play, vehicle: Craft, bite: Bite) -> int:
    if bite.area and vehicle.sheet.body == "open":
        play.figures_of(vehicle).note(f"{vehicle.name} is open, so its armour stops nothing.")
        return 0
    return _meet(play, vehicle, "", vehicle.sheet.armour_left, bite)


def _rating(suit: Suit, bite: Bite) -> int:
    return suit.lasers if bite.laser and suit.lasers is not None else suit.armour


def _meet(play: Play, victim: Fighter | Craft, suit: str, rating: int, bite: Bite) -> int:
    armour = max(0, rating - bite.ap) * (2 if bite.soft_target else 1)
    steps = [f"{suit} {rating}".strip(), f"less AP {bite.ap}" * bool(bite.ap), "doubled" * bite.soft_target]
    working = ", ".join(filter(None, steps)) if armour != rating else suit
    if rating:
        play.figures_of(victim).note(f"{victim.name}'s armour stops {armour}" + (f" ({working})." if working else "."))
    return armour
