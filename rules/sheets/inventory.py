"""All the shelves of a sheet together: finding the one that a part belongs on, and handing gear over."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules.sheets.fields import Field
from rules.sheets.gear import Shelf, ways_to_read
from rules.sheets.items import add
from rules.sheets.items import held as held_item
from rules.sheets.parts import Part
from rules.sheets.places import fetch
from rules.text.names import exact, fold, listed, quoted
from rules.text.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Passing:
    """The circumstances in which a piece of gear passes from one sheet to another."""

    or_as_item: bool = False  # What the taker has no place for becomes a plain item, and is not refused.
    as_spare: bool = False  # A weapon that the taker has already is kept as a spare, on a shelf that keeps spares.
    spare_first: bool = False  # A giver who has a spare of the weapon gives that, and keeps the one in hand.
    from_referee: bool = False  # The giver is one of the referee's combatants, whose figures are not the weapon's.


@dataclass
class Inventory(Field):
    """The field for all of a sheet's gear. It finds the shelf that a part belongs on."""

    shelves: Sequence[Shelf]

    takes_any_name = True

    def read(self, part: Part, sheet: Any, catalogue: Any) -> bool:
        """Put the gear that a part names on the shelf that fits it best, or change a pile's count.

        Return False if no shelf holds or lists it, and its brackets mark no shelf's kind. Refuse figures or a count
        that the chosen shelf cannot take.
        """
        if self._change_pile(part, sheet, catalogue):
            return True
        for reading in ways_to_read(part):
            known = self._shelves_that_know(reading, sheet, catalogue)
            if known:
                break
        choices = list(known)
        # Gear of one's own may have the name of another kind, as a Shield is both armour and a weapon.
        # A number alone does not say so: `Albedo Suit (100)` is no weapon.
        if not (known and all(item.isdigit() for item in reading.bracketed)):
            choices += [(shelf, None) for shelf in self.shelves if shelf.is_marked(reading.bracketed)]
        if not choices:
            return False
        # The shelf that understands most of the brackets takes the part, or says what is wrong with the rest.
        shelf, base = min(choices, key=lambda choice: _count_unknown_items(choice[0], reading))
        if known and base is None and shelf.brackets.defining:
            _, namesake = known[0]
            reading = replace(reading, name=namesake.name)  # It takes the spelling of the known name.
        shelf.take_up(reading, base, sheet, catalogue)
        return True

    def _shelves_that_know(self, part: Part, sheet: Any, catalogue: Any) -> list[tuple[Shelf, Any]]:
        """List each shelf that holds or lists gear of the part's name, with that gear."""
        found = ((shelf, shelf.find(part, sheet, catalogue)) for shelf in self.shelves)
        return [(shelf, gear) for shelf, gear in found if gear]

    def _change_pile(self, part: Part, sheet: Any, catalogue: Any) -> bool:
        """In an edit, change the size of a pile by `Grenade +2` or `Grenade -1`. Returns False for any other part.

        Adding to listed gear that is not held starts a pile. Refuse to take more than there are.
        """
        number = part.figure
        if not (part.edit and number and number.is_change and not number.percent):
            return False
        alias = exact(number.label, catalogue.aliases)
        named = Part.of(catalogue.aliases.get(alias, number.label), edit=True)
        for shelf in self.shelves:
            held = shelf.held(sheet)
            name = exact(number.label, held) or exact(named.name, held)
            gear = shelf.gear_in(held[name]) if name else shelf.find_listed(named.name, catalogue)
            if gear is None or not shelf.piles(gear):
                continue
            now = shelf.count(held[name]) if name else 0
            left = now + number.value
            if left < 0:
                raise Refusal(f"The sheet has only {now} of {quoted(gear.name)}.")
            if name:
                shelf.restock(held[name], left, max(held[name].full, left))
            else:
                shelf.take_up(replace(named, count=number.value), gear, sheet, catalogue)
            return True
        return False

    def why_unchanged(self, part: Part, sheet: Any, catalogue: Any) -> str:
        """Say why a part changed nothing; for a weapon already held, how to ask for two."""
        weapons = (name for shelf in self.shelves if shelf.holds_weapons for name in shelf.held(sheet))
        if name := exact(part.text, weapons):
            return f"the sheet has it already. For two, write {name} x2"
        return super().why_unchanged(part, sheet, catalogue)

    def drop(self, name: str, sheet: Any, catalogue: Any) -> bool:
        """Remove the named gear from the first shelf that holds it, and return whether any did.

        If nothing has the whole name, it is tried without its brackets.
        """
        names = (name, Part.of(name).name)
        return any(shelf.drop(each, sheet, catalogue) for each in names for shelf in self.shelves)

    def names(self, sheet: Any) -> list[str]:
        """List the names of all gear held, on every shelf."""
        return [name for shelf in self.shelves for name in shelf.held(sheet)]

    def put_first(self, names: Sequence[str], sheet: Any) -> None:
        """Move these weapons to the front, where they are the default."""
        for shelf in self.shelves:
            if shelf.holds_weapons:
                held = shelf.held(sheet)
                chosen = [entry for name, entry in held.items() if name in names]
                others = [entry for name, entry in held.items() if name not in names]
                fetch(sheet, shelf.at)[:] = [*chosen, *others]

    def advice(self, catalogue: Any) -> str:
        """Write the sentence that shows how gear of one's own is typed in this game; empty if it has no examples."""
        kinds = [shelf.kind or shelf.at for shelf in self.shelves]
        examples = [example for kind, example in catalogue.guide.own_gear.items() if kind in kinds]
        return f"Gear of your own says what it is, as in {listed(examples, 'or')}." if examples else ""

    def move(self, name: str, count: int | None, giver: Any, taker: Any, catalogue: Any, passing: Passing) -> bool:
        """Move a piece of gear, or `count` of a pile, from one sheet to another. With no count, the whole pile moves.

        Return whether its figures were changed on the way, so as to follow its new bearer. Refuse more than the giver
        has, and what the taker has no place for, unless `passing` allows that.
        """
        shelf = next(shelf for shelf in self.shelves if name in shelf.held(giver))
        entry = shelf.held(giver)[name]
        stack = shelf.count(entry)
        if count is None:
            count = stack
        if count > stack:
            raise Refusal(f"The sheet has only {stack} of {quoted(name)} to give.")
        refitted = shelf.refitted(entry, giver, catalogue, from_referee=passing.from_referee)
        moving = (refitted or entry).model_copy(deep=True)
        if count < stack:
            shelf.restock(moving, count, count)
        try:
            if passing.as_spare and shelf.keeps_spares:
                shelf.receive_or_keep_spare(moving, taker)
            else:
                shelf.receive(moving, taker)
        except Refusal:
            if not passing.or_as_item:
                raise
            add(taker, name, count)
        spare = held_item(giver, name) if passing.spare_first and shelf.keeps_spares else None
        if count < stack:
            shelf.restock(entry, stack - count, stack - count)
        elif spare and spare.form == "count":
            add(giver, name, -1)
        else:
            shelf.remove(entry, giver)
        return refitted is not None


def _count_unknown_items(shelf: Shelf, part: Part) -> int:
    """Count the part's bracketed items that a shelf does not understand."""
    return sum(shelf.brackets.read_item(fold(item), {}) is None for item in part.bracketed)
