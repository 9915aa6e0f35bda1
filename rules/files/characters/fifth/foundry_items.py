"""A Foundry dnd5e actor's items, which are their spells, features and classes as well as their things."""

from collections.abc import Mapping
from typing import Any

from rules.files.characters.fifth.block import Block, Feature, Section
from rules.files.characters.fifth.foundry_actions import read_item_action
from rules.files.characters.fifth.foundry_rolls import Bonuses
from rules.files.characters.fifth.foundry_text import description_of
from rules.files.characters.parts import ItemPart, Listing, Spell
from rules.files.characters.records import Record, list_at, number_at, record_at, system_of, text_at
from rules.text.names import quoted

_ACTIVATIONS: dict[str, Section] = {
    "action": "action",
    "bonus": "bonus",
    "reaction": "reaction",
    "legendary": "legendary",
}
_THINGS = ("equipment", "consumable", "tool", "loot", "container", "backpack")
_READ_ELSEWHERE = ("spellcasting", "innate spellcasting", "legendary actions")  # The actor's own figures hold these.
_DEFAULT_RECHARGE = 6


def add_items(block: Block, items: list[Any], bonuses: Bonuses) -> None:
    """Add each of an actor's items to the block, as a spell, a thing carried, a trait or an action.

    Feats whose figures are read from the actor itself are passed over.
    """
    item_names = {text_at(item, "_id"): text_at(item, "name") for item in items}
    for item in items:
        kind = text_at(item, "type")
        name = text_at(item, "name").replace(",", "")
        system = system_of(item)
        if kind == "spell":
            block.parts.append(Spell(name, _spell_cost(system)))
        elif kind in _THINGS:
            count = number_at(system, "quantity")
            block.parts.append(ItemPart(f"{name} x{1 if count is None else count}"))
        elif kind not in ("weapon", "feat"):
            block.parts.append(Listing("Traits", [name]))
        elif name.casefold() not in _READ_ELSEWHERE:
            _add_feature(block, item, name, bonuses, item_names)


def _spell_cost(system: Record) -> str:
    """Return `3/day` or `at will` for a spell that is cast without a slot, and an empty text for any other."""
    mode = text_at(system, "preparation", "mode") or text_at(system, "method")
    if mode not in ("innate", "atwill"):
        return ""
    uses = number_at(system, "uses", "max")
    return f"{uses}/day" if uses else "at will"


def _add_feature(block: Block, item: Any, name: str, bonuses: Bonuses, item_names: Mapping[str, str]) -> None:
    """Add a weapon or a feat to the block's features, titled as in print: `Wing Attack (Costs 2 Actions)`.

    A feat that takes no action of any sort is a trait.
    """
    system = system_of(item)
    first_activity = next(iter(record_at(system, "activities").values()), system)
    activation = record_at(first_activity, "activation")
    section = _ACTIVATIONS.get(text_at(activation, "type"), "trait")
    if (text_at(item, "type") == "weapon" and section == "trait") or name.casefold() == "multiattack":
        section = "action"
    title = name + _limit(block, name, system, bonuses)
    actions_spent = number_at(activation, "cost") or number_at(activation, "value")
    if section == "legendary" and actions_spent:
        title += f" (Costs {actions_spent} Actions)"
    description = description_of(system, bonuses, item_names)
    action = None if section == "trait" else read_item_action(title, description, system, bonuses)
    block.features.append(Feature(section, title, description, action))


def _limit(block: Block, name: str, system: Record, bonuses: Bonuses) -> str:
    """Write an item's limit as a printed block has it after the name: ` (Recharge 5)` or ` (3/Day)`.

    Uses that a short rest restores are ` (1/Short Rest)`, and all others count as daily. The text is empty if there is
    no limit. One that is guessed, or cannot be worked out, adds a doubt to the block.
    """
    recovery = next(iter(list_at(system, "uses", "recovery")), None)
    period = text_at(recovery, "period") or text_at(system, "uses", "per")
    recharge = number_at(recovery, "formula") if period == "recharge" else number_at(system, "recharge", "value")
    if period == "recharge" and not recharge:
        recharge = _DEFAULT_RECHARGE
        block.doubts.append(f"The export does not say on what roll {quoted(name)} recharges, so I took {recharge}.")
    if recharge:
        return f" (Recharge {recharge})"
    formula = text_at(system, "uses", "max")
    uses = bonuses.total(formula)
    if uses is None:
        block.doubts.append(f"I cannot work out the uses of {quoted(name)} from {quoted(formula)}, so it has no limit.")
    if not uses:
        return ""
    return f" ({uses}/Short Rest)" if period == "sr" else f" ({uses}/Day)"
