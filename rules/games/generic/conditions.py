"""The conditions that a combatant is in, whether from effects, traits or being at 0 HP."""

from functools import lru_cache

from rules.engine import effects
from rules.engine.bounds import tidy_dice
from rules.engine.conditions import Condition
from rules.text import fold
from .derived import modifier
from .sheet import Fighter, Scene


def is_at_zero(who: Fighter) -> bool:
    """Whether a combatant has hit points on their sheet, and none left."""
    return who.sheet.hp is not None and who.sheet.hp.left <= 0


def conditions_of(scene: Scene, who: Fighter) -> dict[str, Condition]:
    """Return the game's conditions that a combatant is in, by name, whether from effects, traits or being at 0 HP.

    An effect that is only a label is not among them. A condition that needs its bearer to be free, such as `dodging`,
    is left out while another stops them from acting or moving.
    """
    if not (who.effects or who.sheet.traits or is_at_zero(who)):
        return {}
    known = scene.catalogue.conditions
    names = [effect.name for effect in who.effects]
    names += (_name_and_amount(trait)[0] for trait in who.sheet.traits or ())
    fallen = scene.catalogue.figures.fallen
    if fallen and is_at_zero(who):
        names.append(fallen)
    held = {name: known[name] for name in names if name in known}
    if len(held) > 1 and any(each.no_actions or not each.speed for each in held.values()):
        return {name: each for name, each in held.items() if not each.needs_freedom}
    return held


def armour_class(scene: Scene, who: Fighter, own: int) -> int:
    """Return a combatant's AC as their conditions change it. `own` is their AC with none."""
    conditions = conditions_of(scene, who).values()
    base = own
    for condition in conditions:
        if condition.least_ac is not None:
            base = max(base, condition.least_ac + modifier(who.sheet, scene.catalogue, condition.least_ac_adds))
    return base + sum(condition.ac for condition in conditions)


def amount_of(scene: Scene, who: Fighter, name: str) -> str | None:
    """Return the amount of one of the game's conditions on a combatant, such as the `1d6` of `burning 1d6`.

    It is their effect's, or if they have no such effect their trait's. Failing that it is the condition's usual amount,
    or None. Whether they are in the condition is not checked.
    """
    effect = effects.find(who, name)
    if effect:
        own_amount = effect.amount
    else:
        trait_amounts = dict(map(_name_and_amount, who.sheet.traits or ()))
        own_amount = trait_amounts.get(name)
    return own_amount or scene.catalogue.conditions[name].amount


@lru_cache(maxsize=1024)
def _name_and_amount(trait: str) -> tuple[str, str | None]:
    """Split a trait such as `Sneak Attack 2d6` into its folded name and its dice. The dice are None if it has none."""
    name, _, last = fold(trait).rpartition(" ")
    try:
        return name, tidy_dice(last)
    except ValueError:
        return fold(trait), None


def is_immune(who: Fighter, condition: str) -> bool:
    """Whether a combatant's sheet makes them immune to a condition. `Immune (exhaustion)` covers `exhaustion 2`."""
    return any(condition == name or condition.startswith(f"{name} ") for name in who.sheet.immune or ())
