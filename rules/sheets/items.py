"""What a character carries that no rule reads: `Items (Medkit, Cr 500, Keycard x2)`."""

import re
from collections.abc import Iterable
from typing import Any, Literal

import pydantic

from rules.sheets.fields import Field
from rules.sheets.parts import Part, split_parts
from rules.sheets.places import store
from rules.stored import Model
from rules.text import limits
from rules.text.names import exact, fold, is_blank, quoted
from rules.text.refusal import Refusal

Form = Literal["count", "name first", "name last"]  # `Keycard x2`; and the sums `Cr 500` and `30 gp`.

_AMOUNT = r"(?P<sign>[+-]?)(?P<amount>[0-9]{1,15})"
_WORD, _COIN = r"(?P<name>[^\W\d_]+)", r"(?P<name>[km]?cr|[cegps]p|[$£€¥])"
# A sum's name is one word, and only a coin's may touch its number. So `Medkit Mk 2` and `C4` are names.
_PATTERNS: dict[str, Form] = {
    rf"(?P<name>.+?) [x×] ?{_AMOUNT}": "count",
    rf"{_AMOUNT} ?[x×] (?P<name>.+)": "count",
    rf"{_COIN}\.? ?{_AMOUNT}": "name first",
    rf"{_WORD}:? {_AMOUNT}": "name first",
    rf"{_AMOUNT} ?{_COIN}": "name last",
    rf"{_AMOUNT} {_WORD}": "name last",
    rf"(?P<name>.+?) (?=[+-]){_AMOUNT}": "count",
}
_THOUSANDS = re.compile(r"(?<=[0-9]),(?=[0-9]{3}(?![0-9]))")


class Item(Model):
    name: str = pydantic.Field(min_length=1, max_length=limits.ITEM_NAME)
    amount: int = pydantic.Field(default=1, ge=1, le=limits.ITEM_AMOUNT)
    form: Form = "count"

    def __str__(self) -> str:
        if self.form == "count":
            plain = self.amount == 1 and Typed(self.name).amount is None and not self.name.startswith("-")
            return self.name if plain else f"{self.name} x{self.amount}"
        gap = " " if self.name.isalpha() else ""
        return f"{self.name}{gap}{self.amount}" if self.form == "name first" else f"{self.amount}{gap}{self.name}"


class Carrier(Model):
    """The base of every game's sheet for a combatant."""

    items: list[Item] = pydantic.Field(default_factory=list, max_length=limits.ITEMS)


class Typed:
    """An item as somebody typed it. It may have no amount, or a signed one: `Cr -50`."""

    def __init__(self, text: str) -> None:
        matches = ((re.fullmatch(pattern, text, re.IGNORECASE), form) for pattern, form in _PATTERNS.items())
        match, form = next((found for found in matches if found[0]), (None, "count"))
        self.form: Form = form
        self.name = match["name"] if match else text
        self.amount = int(match["sign"] + match["amount"]) if match else None
        self.signed = bool(match and match["sign"])


def split_things(text: str) -> list[str]:
    """A list of gear and items. The comma of `Cr 1,500` divides nothing."""
    return split_parts(_THOUSANDS.sub("", text))


def held(sheet: Carrier, name: str) -> Item | None:
    items = {item.name: item for item in sheet.items}
    return items.get(exact(name, items) or "")


def add(sheet: Carrier, name: str, amount: int = 1, form: Form = "count") -> None:
    """Add to the item of that name, or take from it if the amount is negative. A refusal changes nothing."""
    item = held(sheet, name)
    total = amount + (item.amount if item else 0)
    if total < 0:
        raise Refusal(f"The sheet has only {item}." if item else f"The sheet has no {quoted(name)} to take from.")
    if total > limits.ITEM_AMOUNT:
        raise Refusal(f"A sheet holds at most {limits.ITEM_AMOUNT:,} of {quoted(name)}.")
    if item and total:
        item.amount = total
    elif item:
        sheet.items.remove(item)
    elif total:
        store(sheet, "items", [*sheet.items, Item(name=_checked(name), amount=total, form=form)], quoted(name))


def _checked(name: str) -> str:
    if is_blank(name := "".join(filter(str.isprintable, name)).strip()):
        raise Refusal("An item's name is blank. Give it a letter, digit or sign that shows.")
    if len(name) > limits.ITEM_NAME:
        raise Refusal(f"An item's name has at most {limits.ITEM_NAME} characters; {quoted(name)} has {len(name)}.")
    return name


class Items(Field):
    """In an edit a name alone adds one, an amount sets it, and a signed amount changes it. The other items stay."""

    def read(self, part: Part, sheet: Any, catalogue: Any) -> bool:
        if fold(part.name) in ("items", "item") and part.name != part.text:
            texts = split_things(part.text[len(part.name) :].strip()[1:-1])
        elif part.edit and self._is_sum_held(Typed(part.text), sheet):
            texts = [part.text]
        else:
            return False
        trial = Carrier(items=sheet.items).model_copy(deep=True)
        for text in texts:
            self._read_one(text, trial, edit=part.edit)
        sheet.items = trial.items
        return True

    def _is_sum_held(self, typed: Typed, sheet: Carrier) -> bool:
        """`Cr -50` needs no brackets. `Computer +1` does, since it may be a skill."""
        item = held(sheet, typed.name)
        return item is not None and item.form != "count" and typed.amount is not None

    def _read_one(self, text: str, sheet: Carrier, *, edit: bool) -> None:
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
        """`-Medkit` is all of them, `-Cr 50` is that much, and `-Items` is everything."""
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
        return [f"Items ({', '.join(map(str, sheet.items))})"] if sheet.items else []

    def offer(self, catalogue: Any) -> Iterable[str]:
        return ("Items (Rope)",)
