"""The party's shared pile of money and things, as anybody may see it."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from rules.engine.report import Viewer
from rules.engine.scene import AnyScene
from rules.sheets import handing
from rules.sheets.amounts import rounded
from rules.sheets.items import kind_of
from rules.sheets.model import Item
from rules.text.names import exact, fold, listed
from rules.views.status import Card

STASH = "stash"
WORLD = "world"


def means(scene: AnyScene, viewer: Viewer, typed: str | None, word: str) -> bool:
    """Whether the typed text is the keyword `word`, such as `stash` or `world`, with or without `the`.

    It is False if the text is the name of a piece that the viewer sees.
    """
    if typed is None or fold(typed).removeprefix("the ") != word:
        return False
    return not exact(typed, (piece.name for piece in scene.visible(viewer)))


def totals(sheets: Iterable[Any]) -> list[Item]:
    """List the money and items on several sheets, with those of one kind added up. Gear is left out."""
    found: dict[str, Item] = {}
    for sheet in sheets:
        for item in handing.items_on(sheet):
            if earlier := found.get(kind_of(item.name)):
                earlier.amount = rounded(earlier.amount + item.amount)
            else:
                found[kind_of(item.name)] = item.model_copy()
    return list(found.values())


def contents(scene: AnyScene, sheets: list[Any]) -> list[str]:
    """All that some sheets hold, each as it would be typed: the money and items, and then the gear."""
    gear = [name for sheet in sheets for name in scene.rules.sheets.gear(sheet)]
    return [*map(str, totals(sheets)), *gear]


def described(scene: AnyScene, sheets: list[Any]) -> list[str]:
    """List all that some sheets hold, as text for reading: money and items added up, and equal gear as
    `Revolver x3`.
    """
    reader = scene.rules.sheets
    gear = Counter[str]()
    for names in map(reader.gear, sheets):
        for name in names:
            first, _, number = name.rpartition(" ")  # The second of two revolvers is called `Revolver 2`.
            gear[first if number.isdigit() and first in names else name] += 1
    counted_gear = [name if times == 1 else f"{name} x{times}" for name, times in gear.items()]
    return [*map(str, totals(sheets)), *counted_gear]


def stash_card(scene: AnyScene) -> Card:
    """Make the card that `/status stash` shows: all that the stash holds, or that it is empty."""
    held = ", ".join(described(scene, scene.encounter.stash))
    return Card("The party's stash", [held or "It is empty. /give puts things in it, with to:stash."])


def balance(sums: list[Item], sheets: list[Any]) -> str:
    """Write how much of each kind of money in `sums` the sheets hold together, as in `Cr 3000 and no gp`."""
    held = {kind_of(item.name): item for item in totals(sheets)}
    return listed([str(held.get(kind_of(item.name), f"no {item.name}")) for item in sums])
