"""Reloading, for every game that counts ammunition. A game says only what it costs."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.engine.orders import AnyOrder, AnyPlan, Plan
from rules.engine.play import AnyPlay
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant
from rules.sheets.carried import Carried, require_in_hand
from rules.text.refusal import Refusal


def weapon_to_reload(scene: AnyScene, order: AnyOrder, at_hand: Mapping[str, Carried[Any]]) -> str:
    """Return the name, among `at_hand`, of the weapon that `/reload` means.

    With no weapon named it is the one in hand if that needs it, and otherwise the first that does. Refuse one that is
    full, dropped, used up as grenades are, or takes no ammunition.
    """
    name = scene.weapon_for(order)
    if not order.weapon and not _needs_reloading(at_hand[name]):
        name = next((other for other, entry in at_hand.items() if _needs_reloading(entry)), name)
    entry = at_hand[name]
    if entry.weapon.is_consumable:
        raise Refusal(f"{name} cannot be reloaded. Add more with /sheet, as in “{name} x2”.")
    if entry.weapon.capacity is None:
        raise Refusal(f"{name} needs no reloading. Name another weapon.")
    if not entry.fired:
        raise Refusal(f"{order.actor.name}'s {name} is fully loaded. To reload another, name it in the option weapon.")
    require_in_hand(order.actor.name, name, entry)
    return name


def _needs_reloading(entry: Carried[Any]) -> bool:
    """Whether a weapon has fired any shots and can be reloaded, which a grenade or the like cannot."""
    return entry.fired > 0 and not entry.weapon.is_consumable


def plan_reload(order: AnyOrder, name: str, entry: Carried[Any], cost: int, breaches: Sequence[str] = ()) -> AnyPlan:
    """Plan a reload that is done at once, at this cost: it fills the weapon and makes it the one in hand."""
    who = order.actor

    def resolve(play: AnyPlay) -> None:
        who.last_weapon = name
        play.about(who).headline(f"{who.name} reloads the {name}")
        refill(play, who, name, entry)

    return Plan(order, resolve, cost, breaches)


def refill(play: AnyPlay, who: AnyCombatant, name: str, entry: Carried[Any]) -> None:
    """Fill the weapon, and tell those who may see its bearer's figures."""
    entry.fired = 0
    play.figures_of(who).note(f"{name} {entry.supply}.")
