"""Moving gear and items from one sheet to another."""

from collections.abc import Iterable
from typing import Any

from rules.sheets import items
from rules.sheets.amounts import Typed, is_money
from rules.sheets.model import Carrier, Item
from rules.sheets.statline import SheetReader
from rules.text.names import containing, exact, pick


def things(reader: SheetReader[Any, Any], sheet: Any) -> list[str]:
    """List all on a sheet that could change hands, as it would be typed to move the whole: `Rifle`, `Cr 500`."""
    return [*reader.portable(sheet), *map(str, items_on(sheet))]


def names(reader: SheetReader[Any, Any], sheet: Any) -> list[str]:
    """List the names of a sheet's gear and items, with no amounts."""
    return [*reader.gear(sheet), *(item.name for item in items_on(sheet))]


def meant(text: str, held: Iterable[str], catalogue: Any) -> tuple[str, float | None]:
    """Return which of the `held` names typed text such as `Torch x2` means, and its amount, or None for no amount.

    An alias, another name for the same money, or a part of a name will do. Refuse text that fits no name, or several.
    """
    held = list(held)
    typed = Typed(text)
    for name, amount in ((text, None), (typed.name, typed.amount)):
        alias = catalogue.aliases.get(exact(name, catalogue.aliases), name)
        if found := exact(name, held) or exact(alias, held):
            return found, amount
    same_money = [name for name in held if items.kind_of(name) == items.kind_of(typed.name)]
    if same_money and is_money(typed.name):
        return same_money[0], typed.amount
    if typed.amount is None or containing(text, held):
        return pick(text, held, "piece of gear or item"), None
    return pick(typed.name, held, "piece of gear or item"), typed.amount


def move_item(name: str, amount: float, giver: Any, taker: Any) -> str:
    """Move some of an item that the giver has enough of, and return what moved as it is written: `Cr 50`.

    Refuse, changing nothing, what the taker cannot hold.
    """
    item = items.held(giver, name)
    assert item is not None
    items.add(taker, item.name, amount, item.form)
    items.add(giver, item.name, -amount)
    return str(item.model_copy(update={"amount": amount}))


def items_on(sheet: Any) -> list[Item]:
    """Return the sheet's own list of items, or an empty one for a sheet that cannot carry any."""
    return sheet.items if isinstance(sheet, Carrier) else []
