"""What a character carries that no rule reads: `Items (Medkit, Cr 500, Keycard x2)`."""

import re
from collections.abc import Iterable
from typing import Any

from rules.sheets.amounts import Form, Typed, is_money, rounded, show_amount
from rules.sheets.fields import Field
from rules.sheets.model import Carrier, Item
from rules.sheets.parts import Part, split_parts
from rules.sheets.places import store
from rules.sheets.words import everyday, singulars
from rules.text import limits
from rules.text.names import exact, fold, is_blank, quoted
from rules.text.refusal import Refusal

_HEADINGS = ("items", "item")
_THOUSANDS = re.compile(r"(?<=[0-9]),(?=[0-9]{3}(?![0-9]))")  # The comma of `1,500`.
# In capitals and before a number, these are more often a challenge rating, spell points and the like than coins.
_POINTS = ("CR", "CP", "EP", "PP", "SP")
_MOST_POINTS = 99


def split_things(text: str) -> list[str]:
    """Split a typed list of gear and items at its commas and semicolons, and drop the comma of `Cr 1,500`."""
    return split_parts(_THOUSANDS.sub("", text))


def kind_of(name: str) -> str:
    """Reduce an item's name to a key that its other names share: `Credits` is `Cr`, and `Arrows` is `Arrow`."""
    return everyday().coin_of(name).removesuffix("s")


def held(sheet: Carrier, name: str) -> Item | None:
    """Return the sheet's item of that name, in the singular or the plural, or None. `Credits` also finds `Cr`."""
    items = {item.name: item for item in sheet.items}
    for spelling in singulars(name):
        if found := exact(spelling, items):
            return items[found]
    for item in sheet.items:
        head, joint, tail = item.name.partition(" of ")  # `potions of healing`.
        if exact(name, [f"{singular}{joint}{tail}" for singular in singulars(head)]):
            return item
    coin = everyday().coin_of(name)
    return next((item for item in sheet.items if everyday().coin_of(item.name) == coin), None)


def add(sheet: Carrier, name: str, amount: float = 1, form: Form = "count") -> None:
    """Add to the item of that name, or take from it if the amount is negative. A new one is made, and one at 0 goes.

    Refuse, changing nothing, a total below 0 or above the limit, a fraction of what is counted whole, and a new item
    that has a blank or overlong name or finds no room. `form` is how a new item is written.
    """
    item = held(sheet, name)
    total = rounded(amount + (item.amount if item else 0))
    if total < 0:
        raise Refusal(f"The sheet has only {item}." if item else f"The sheet has no {quoted(name)} to take from.")
    if total > limits.ITEM_AMOUNT:
        raise Refusal(f"A sheet holds at most {limits.ITEM_AMOUNT:,} of {quoted(name)}.")
    stored_form = item.form if item else form
    if stored_form == "count" and not isinstance(total, int):
        raise Refusal(f"{quoted(name)} is counted in whole numbers.")
    if item and total:
        item.amount = total
    elif item:
        sheet.items.remove(item)
    elif total:
        new = Item(name=_clean_name(name), amount=total, form=form)
        store(sheet, "items", [*sheet.items, new], quoted(name))


def _clean_name(name: str) -> str:
    """Return an item's name without unprintable characters. Refuse one that is blank or too long."""
    name = "".join(filter(str.isprintable, name)).strip()
    if is_blank(name):
        raise Refusal("An item's name is blank. Give it a letter, digit or sign that shows.")
    if len(name) > limits.ITEM_NAME:
        raise Refusal(f"An item's name has at most {limits.ITEM_NAME} characters; {quoted(name)} has {len(name)}.")
    return name


class Items(Field):
    """The list of items. Money, and a sum that the sheet holds already, need no `Items (...)` around them.

    In an edit a name alone adds one, an amount sets it, and a signed amount changes it. The other items stay.
    """

    takes_any_name = True

    def read(self, part: Part, sheet: Any, catalogue: Any) -> bool:
        """Add or change the items of `Items (Rope, Torch x2)`, or a sum of money; False for any other part.

        If one item is refused, none is changed.
        """
        if fold(part.name) in _HEADINGS and part.name != part.text:
            texts = split_things(part.inside)
        elif self._is_sum(Typed(part.text), sheet):
            texts = [part.text]
        else:
            return False
        trial = Carrier(items=sheet.items).model_copy(deep=True)
        for text in texts:
            self._read_one(text, trial, edit=part.edit)
        sheet.items = trial.items
        return True

    def _is_sum(self, typed: Typed, sheet: Carrier) -> bool:
        """Whether a typed part is a sum, which needs no `Items (...)` around it: money, or an amount of a held sum.

        A counted item is not, since `Computer +1` may be a skill. Nor is a free figure or counter, or points such as
        `CR 5`.
        """
        if typed.amount is None:
            return False
        if item := held(sheet, typed.name):
            return item.form != "count"
        if exact(typed.name, [*sheet.figures, *sheet.counters]):
            return False
        is_points = typed.name in _POINTS and typed.form == "name first" and typed.amount <= _MOST_POINTS
        return is_money(typed.name) and not is_points

    def _read_one(self, text: str, sheet: Carrier, *, edit: bool) -> None:
        """Add one typed item, such as `Torch x2`, to the sheet.

        In an edit, an amount with no sign replaces the one held, a signed one changes it, and a bare name adds one.
        There `-Rope` removes the item, or is refused if there is none.
        """
        typed = Typed(text)
        if edit and text.startswith("-") and not typed.signed:
            if not self.drop(text.lstrip("- "), sheet, None):
                raise Refusal(f"The sheet has no item {quoted(text.lstrip('- '))} to take off.")
            return
        amount = 1 if typed.amount is None else typed.amount
        if edit and typed.amount is not None and not typed.signed and (item := held(sheet, typed.name)):
            amount -= item.amount
        add(sheet, typed.name, amount, typed.form)

    def drop(self, name: str, sheet: Any, catalogue: Any) -> bool:
        """Take items off: `-Medkit` is all of them, `-Cr 50` is that much, and `-Items` is everything.

        False if `name`, which comes without the `-`, is none of these. Refuses more than the sheet has, or a fraction
        of what is counted whole.
        """
        typed = Typed(name)
        if item := held(sheet, name):
            sheet.items.remove(item)
        elif typed.amount is not None and held(sheet, typed.name):
            add(sheet, typed.name, -abs(typed.amount))
        elif fold(name) == "items":
            sheet.items = []
        else:
            return False
        return True

    def write(self, sheet: Any, catalogue: Any) -> list[str]:
        """Write all items as one part, `Items (...)`, or nothing if there are none."""
        return [f"Items ({', '.join(map(str, sheet.items))})"] if sheet.items else []

    def entries(self, sheet: Any, catalogue: Any) -> dict[str, str]:
        """Map each item's name to its amount."""
        return {item.name: show_amount(item.amount) for item in sheet.items}

    def offer(self, catalogue: Any) -> Iterable[str]:
        """Suggest one example of an item."""
        return ("Items (Rope)",)
