"""What the sheet of a combatant stores in every ruleset, beside the figures that its rules read."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine.state import BaseSheet
from rules.sheets.amounts import Form, Typed, show_amount
from rules.sheets.words import everyday, singulars
from rules.stored import Model
from rules.text import limits
from rules.text.names import fold

MOST = 999_999  # The largest figure that can be typed back.
FREE_PARTS = 60  # Of each kind, on one sheet.
NOTE = 500  # Characters in one note.

RestKind = Literal["short", "long"]
Rating = Annotated[int, Field(ge=-999, le=999)]


class Counter(Model):
    """Something that runs down and fills up, such as hit points or spell slots."""

    left: int = Field(ge=-MOST, le=MOST)
    full: int = Field(ge=0, le=MOST)
    rest: RestKind | None = None  # The rest that fills it, in a game that has such rests.

    def __str__(self) -> str:
        """Write what is left out of the maximum, and any rest that refills it."""
        level = f"{self.left}/{self.full}"
        return f"{level} {self.rest}" if self.rest else level


class Item(Model):
    """A thing that is carried and that no rule reads, or a sum of money."""

    name: str = Field(min_length=1, max_length=limits.ITEM_NAME)
    amount: int | float = Field(default=1, gt=0, le=limits.ITEM_AMOUNT)  # Only a sum has a fraction.
    form: Form = "count"

    def __str__(self) -> str:
        """Write the item as it is stored, but with a singular name after an amount of 1."""
        if self.form == "name last" and self.amount == 1 and (singular := _singular(self.name)):
            return f"1 {singular}"
        return self.as_stored()

    def as_stored(self) -> str:
        """Write the item and its amount in the form that it was typed in: `Rope`, `Torch x2`, `Cr 500`, `30 gp`.

        The name is the stored one, which may be a plural though only one is left.
        """
        amount = show_amount(self.amount)
        if self.form == "count":
            # A name such as `Room 101` would be read back as a sum, so it keeps its count.
            is_plain = self.amount == 1 and Typed(self.name).amount is None and not self.name.startswith("-")
            return self.name if is_plain else f"{self.name} x{amount}"
        is_a_sign = not self.name[0].isalpha()
        has_cents = self.amount != int(self.amount) and self.amount == round(self.amount, 2)
        if is_a_sign and has_cents:
            amount = f"{self.amount:.2f}"  # `$12.50`.
        gap = "" if is_a_sign else " "
        return f"{self.name}{gap}{amount}" if self.form == "name first" else f"{amount}{gap}{self.name}"


def _singular(plural: str) -> str | None:
    """Return `Torch` for `Torches`, or None unless the word is the plural of an everyday thing or of a currency."""
    words = everyday()
    for spelling in singulars(plural)[1:]:
        if fold(spelling) in words.things or words.coin_of(spelling) != fold(spelling):
            return spelling
    return None


class Carrier(BaseSheet):
    """The base of every game's sheet for a combatant: the free parts, which any sheet may hold under any name."""

    items: list[Item] = Field(default_factory=list, max_length=limits.ITEMS)
    levels: dict[str, Rating] = Field(default_factory=dict, max_length=FREE_PARTS)  # `Technician-1`.
    chances: dict[str, Rating] = Field(default_factory=dict, max_length=FREE_PARTS)  # `Battle Rage 5%`.
    counters: dict[str, Counter] = Field(default_factory=dict, max_length=FREE_PARTS)  # `PPE 40/120`.
    # Each as it is written after its name: `34`, `+2`, `1.8 m` or `d8`.
    figures: dict[str, str] = Field(default_factory=dict, max_length=FREE_PARTS)
    notes: list[Annotated[str, Field(max_length=NOTE)]] = Field(default_factory=list, max_length=FREE_PARTS)
