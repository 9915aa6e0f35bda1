"""Foundry's active effects, such as a ring's. Foundry adds them to an actor's figures, and the importer does not."""

from typing import Any

from rules.files.characters.records import Record, list_at, text_at, value_at
from rules.text.names import listed


def doubts_of_effects(actor: Record) -> list[str]:
    """Return one doubt that names the effects which change an actor's figures, or an empty list if none does.

    They are the actor's own effects, and those that its items pass on to their bearer.
    """
    effects = list(list_at(actor, "effects"))
    for item in list_at(actor, "items"):
        # An item's other effects are for its targets, and not for its bearer.
        effects += [effect for effect in list_at(item, "effects") if value_at(effect, "transfer")]
    names = [text_at(effect, "name") or text_at(effect, "label") for effect in effects if _changes_figures(effect)]
    if not names:
        return []
    return [f"The figures lack Foundry's effects: {listed(list(dict.fromkeys(names)), most=5)}."]


def _changes_figures(effect: Any) -> bool:
    """Whether an effect is switched on and has any change or condition. Foundry 14 moved the changes under `system`."""
    changes = list_at(effect, "changes") or list_at(effect, "system", "changes") or list_at(effect, "statuses")
    return bool(changes) and not value_at(effect, "disabled")
