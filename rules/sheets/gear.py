"""The shelves of a sheet: each holds one kind of gear, takes it up by name or by its figures, and puts it down."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from itertools import groupby
from typing import Any

from rules.sheets.brackets import Brackets, Row
from rules.sheets.carried import Carried, by_name
from rules.sheets.fields import Field
from rules.sheets.items import add
from rules.sheets.items import held as held_item
from rules.sheets.parts import Part
from rules.sheets.places import fetch, store
from rules.text.names import exact, fold, listed, quoted
from rules.text.refusal import Refusal

COUNTED = re.compile(r"(?P<name>.+?) [x×] ?(?P<count>[0-9]{1,4})", re.IGNORECASE)  # `Grenade x3`.
_MOST_COPIES = 100  # More than any sheet has room for.


@dataclass
class Shelf(Field):
    """One list of gear on a sheet, such as its armour, with one entry of each name.

    An entry is the gear itself. Weapons that have a state, such as shots left, go on a `Rack`.
    """

    at: str
    brackets: Brackets
    _: KW_ONLY
    kind: str = ""  # The catalogue's field with such gear by name, if that is not called as `at` is.
    marks: Sequence[str] = ()  # Gear of one's own is of this kind if its brackets give one of these fields.

    takes_any_name = True

    @property
    def holds_weapons(self) -> bool:
        return (self.kind or self.at) == "weapons"

    @property
    def keeps_spares(self) -> bool:
        """Whether a second of the same weapon is kept as an item, since weapons here have no state of their own."""
        return self.holds_weapons

    def held(self, sheet: Any) -> dict[str, Any]:
        """Map the name of each piece of gear on this shelf of the sheet to its entry."""
        return {self.gear_in(entry).name: entry for entry in fetch(sheet, self.at)}

    def gear_in(self, entry: Any) -> Any:
        """Return the gear that an entry holds. On a plain shelf that is the entry itself."""
        return entry

    def listed(self, catalogue: Any) -> Mapping[str, Any]:
        """Return the catalogue's gear of this shelf's kind, by name."""
        return getattr(catalogue, self.kind or self.at, {})

    def find(self, part: Part, sheet: Any, catalogue: Any) -> Any:
        """The gear that the part names: what is held, else the catalogue's, else None."""
        held = self.held(sheet)
        if name := exact(part.name, held):
            return self.gear_in(held[name])
        return self.find_listed(part.name, catalogue)

    def find_listed(self, typed: str, catalogue: Any) -> Any:
        """Return the catalogue's gear of a typed name, or None."""
        gear = self.listed(catalogue)
        return gear[name] if (name := exact(typed, gear)) else None

    def is_marked(self, items: Sequence[str]) -> bool:
        """Whether any of these bracketed items gives one of `marks`, and so shows that gear belongs on this shelf."""
        return self.brackets.gives_any(items, self.marks)

    def make(self, part: Part, base: Any, catalogue: Any) -> Any:
        """Return new gear: `base` amended by the figures in the part's brackets, or with no base those figures alone.

        Brackets that give one of the `defining` figures take only the name from the base. Refuse an unknown figure.
        """
        typed_name = "".join(filter(str.isprintable, part.name)).strip()
        row: Row = base.model_dump() if base else {"name": typed_name}
        if self.brackets.gives_any(part.bracketed, self.brackets.defining):
            row = {"name": row["name"]}
        typed = self.brackets.read(part.bracketed, row)
        return self.brackets.model.model_validate(row | typed)

    def put(self, gear: Any, part: Part, sheet: Any) -> None:
        """Put gear on the sheet, in place of any of its name. `part` is what was typed, for a game's own shelf."""
        self.place(gear, sheet)

    def take_up(self, part: Part, base: Any, sheet: Any, catalogue: Any) -> None:
        """Make the gear that a part describes and put it on the sheet: one piece, a pile, or several of one weapon.

        `base` is the held or listed gear that the part's brackets amend, or None. Refuse a count of gear that is not
        counted, or a count of 0 of a weapon that does not pile.
        """
        single = replace(part, count=None)
        gear = self.make(single, base, catalogue)
        if self.piles(gear):
            self.put(self.make(part, base, catalogue), part, sheet)
        elif not self.holds_weapons and part.count not in (None, 1):
            raise Refusal(f"{quoted(part.name)} is not counted. Write it once, and any spare as Items ({part.name}).")
        elif part.count == 0:
            raise Refusal(f"To take {quoted(part.name)} off the sheet, write -{part.name}.")
        elif self.holds_weapons:
            self.put_weapons(gear, part, sheet, catalogue)
        else:
            self.put(gear, single, sheet)

    def put_weapons(self, gear: Any, part: Part, sheet: Any, catalogue: Any) -> None:
        """Put one of a weapon on the shelf, and keep any more that the part counts as items: they would do nothing.

        On a new sheet, a weapon of a held name is one more spare if it is the same, and otherwise is numbered: `Sword
        2`. In an edit it replaces the held one, and a count is how many there are in all. Refuses what the sheet has no
        room for.
        """
        namesake = self.held(sheet).get(gear.name)
        spares = (part.count or 1) - 1
        if namesake and not part.edit:
            if part.bracketed:  # The brackets describe another weapon, so they must not amend the held one.
                gear = self.make(part, self.find_listed(part.name, catalogue), catalogue)
            if gear == namesake:
                spares += 1
            else:
                gear = gear.model_copy(update={"name": self._numbered(gear.name, sheet)})
        if part.edit and part.count and (spare := held_item(sheet, gear.name)):
            spares -= int(spare.amount)
        if spares:
            add(sheet, gear.name, spares)
        self.put(gear, replace(part, count=None), sheet)

    def _numbered(self, name: str, sheet: Any) -> str:
        """Return the name with the lowest number, from 2 up, that no gear on this shelf has: `Sword 2`."""
        held = self.held(sheet)
        number = 2
        while f"{name} {number}" in held:
            number += 1
        return f"{name} {number}"

    def place(self, entry: Any, sheet: Any, *, last: bool = False) -> None:
        """Put an entry on the shelf, replacing the first one of its name in that one's position, or else at the end.

        With `last` it still replaces that one, but goes to the end.
        """
        entries = fetch(sheet, self.at)
        name = fold(self.gear_in(entry).name)
        names = [fold(self.gear_in(each).name) for each in entries]
        position = len(entries)
        if name in names:
            position = names.index(name)
            del entries[position]
        entries.insert(len(entries) if last else position, entry)

    def receive(self, entry: Any, sheet: Any) -> None:
        """Add an entry from another sheet as it is, or join it to a pile of its name.

        Refuse it if the shelf is full, or holds one of that name that it cannot join.
        """
        name = self.gear_in(entry).name
        held = self.held(sheet)
        if not (namesake := exact(name, held)):
            store(sheet, self.at, [*fetch(sheet, self.at), entry], name)
        elif not self.pile(held[namesake], entry):
            raise Refusal(f"They have {quoted(name)} already, and a sheet holds one of each name.")

    def receive_or_keep_spare(self, weapon: Any, sheet: Any) -> None:
        """Add a weapon from another sheet to a shelf that keeps spares. Refuse it if there is no room.

        One just like a held one becomes an item, and a different one of a held name is numbered: `Sword 2`.
        """
        held = self.held(sheet)
        namesake = exact(weapon.name, held)
        if namesake is None:
            self.receive(weapon, sheet)
        elif held[namesake] == weapon:
            add(sheet, namesake)
        else:
            self.receive(weapon.model_copy(update={"name": self._numbered(namesake, sheet)}), sheet)

    def refitted(self, entry: Any, giver: Any, catalogue: Any, *, from_referee: bool) -> Any:
        """Return what an entry becomes in another's hands, or None if it passes as it is, which here it always does.

        A game whose weapons may have their bearer's modifiers written into them overrides this. `giver` is the giver's
        sheet, and `from_referee` means that the giver is one of the referee's combatants.
        """
        return None

    def piles(self, gear: Any) -> bool:
        """Whether several of such gear are one entry with a number, as `Grenade x3` is."""
        return False

    def pile(self, entry: Any, more: Any) -> bool:
        """Add the entry `more` to the pile `entry`, and return whether it did. A plain shelf has no piles: False."""
        return False

    def count(self, entry: Any) -> int:
        """Count the things in an entry: 1 here, and those left of a pile on a shelf whose gear piles."""
        return 1

    def restock(self, entry: Any, left: int, full: int) -> None:
        """Set the size of a pile, and how much of it is left. This raises, until a subclass overrides it."""
        raise NotImplementedError

    def drop(self, name: str, sheet: Any, catalogue: Any) -> bool:
        """Remove the held gear of this name, and return whether there was any."""
        held = self.held(sheet)
        if found := exact(name, held):
            self.remove(held[found], sheet)
        return found is not None

    def remove(self, entry: Any, sheet: Any) -> None:
        """Take this very entry off the sheet, and no other that is equal to it."""
        entries = fetch(sheet, self.at)
        entries[:] = [each for each in entries if each is not entry]

    def write(self, sheet: Any, catalogue: Any) -> list[str]:
        """Write each thing on this shelf as a part."""
        return [self.write_entry(entry, catalogue) for entry in fetch(sheet, self.at)]

    def entries(self, sheet: Any, catalogue: Any) -> dict[str, str]:
        """Map each held thing's name to the figures written after it, or to its count if it piles."""
        entries = {}
        for name, entry in self.held(sheet).items():
            gear = self.gear_in(entry)
            if self.piles(gear):
                entries[name] = f"x{self.count(entry)}"
            else:
                entries[name] = self.write_entry(entry, catalogue).removeprefix(gear.name).strip()
        return entries

    def write_entry(self, entry: Any, catalogue: Any) -> str:
        """Write an entry's name, with whatever figures set it apart from the catalogue's."""
        gear = self.gear_in(entry)
        base = self.listed(catalogue).get(gear.name)
        if self.brackets.defining and gear != base:
            base = None
        items = self.brackets.write(gear, base)
        if self.holds_weapons and len(items) == 1 and items[0].isdigit():  # `Knife (3)` could be three knives.
            items = [f"damage {items[0]}"]
        return f"{gear.name} ({', '.join(items)})" if items else str(gear.name)

    def offer(self, catalogue: Any) -> Iterable[str]:
        """Suggest the catalogue's gear of this kind."""
        return self.listed(catalogue)


class Rack(Shelf):
    """A shelf of weapons that have a state, such as shots left. Each entry is a `Carried`, and names may repeat."""

    @property
    def keeps_spares(self) -> bool:
        """False: a second weapon is an entry of its own, with its own shots."""
        return False

    def held(self, sheet: Any) -> dict[str, Any]:
        """Map a distinct name to each weapon's entry. A second of one name is `Revolver 2`."""
        return by_name(fetch(sheet, self.at))

    def gear_in(self, entry: Carried[Any]) -> Any:
        """Return the weapon that a carried entry holds."""
        return entry.weapon

    def new_entry(self, gear: Any) -> Carried[Any]:
        """A fully loaded entry that holds a copy of the weapon."""
        return Carried[self.brackets.model](weapon=gear.model_copy(deep=True))  # type: ignore[name-defined]

    def put(self, gear: Any, part: Part, sheet: Any) -> None:
        """Put a fully loaded copy of the weapon on the sheet, replacing the first of the same name, if any."""
        self.place(self.new_entry(gear), sheet)

    def put_weapons(self, gear: Any, part: Part, sheet: Any, catalogue: Any) -> None:
        """Put a weapon on the sheet, or as many of it as the part counts, each as an entry of its own.

        On a new sheet, one that is listed again is another. In an edit with no count, it replaces the held one of its
        name. A count is how many there are in all: extra ones are removed, and those kept are replaced only if the part
        has brackets.
        """
        single = replace(part, name=gear.name, count=None)
        copies = [entry for entry in fetch(sheet, self.at) if entry.name == gear.name]
        if not part.edit:
            if copies and part.bracketed:  # The brackets describe another weapon, so they must not amend the held one.
                gear = self.make(single, self.find_listed(part.name, catalogue), catalogue)
            self._add_copies(part.count or 1, gear, single, sheet)
        elif part.count is not None:
            if part.bracketed:
                for entry in copies[: part.count]:
                    self._replace_entry(entry, gear, single, sheet)
            self._add_copies(part.count - len(copies), gear, single, sheet)
            for entry in copies[part.count :]:
                self.remove(entry, sheet)
        elif numbered := self._numbered_entry(part.name, sheet):
            self._replace_entry(numbered, gear, single, sheet)
        else:
            self.put(gear, part, sheet)

    def _numbered_entry(self, typed: str, sheet: Any) -> Any:
        """Return the entry that a name ending in a digit means, such as `Revolver 2`; None for any other name."""
        held = self.held(sheet)
        name = exact(typed, held) if typed.strip()[-1].isdigit() else None
        return held[name] if name else None

    def _add_copies(self, count: int, gear: Any, part: Part, sheet: Any) -> None:
        """Add this many new entries of a weapon, beside any of its name. Refuse more than the sheet has room for."""
        for _ in range(min(count, _MOST_COPIES)):
            made = self._put_on_a_copy([], gear, part, sheet)
            store(sheet, self.at, [*fetch(sheet, self.at), *made], gear.name)

    def _replace_entry(self, entry: Carried[Any], gear: Any, part: Part, sheet: Any) -> None:
        """Replace this one entry with the weapon, leaving others of its name as they are."""
        made = self._put_on_a_copy([entry], gear, part, sheet)
        entries = fetch(sheet, self.at)
        entries[:] = [made[0] if each is entry else each for each in entries]

    def _put_on_a_copy(self, entries: list[Carried[Any]], gear: Any, part: Part, sheet: Any) -> list[Carried[Any]]:
        """Put a weapon on a copy of the sheet whose rack has only `entries`, and return the last entry, in a list.

        So a game's own `put` makes the entry, but cannot replace another weapon of that name.
        """
        copy = sheet.model_copy(update={self.at: entries})
        self.put(gear.model_copy(deep=True), part, copy)
        return list(fetch(copy, self.at)[-1:])

    def drop(self, name: str, sheet: Any, catalogue: Any) -> bool:
        """Take off the weapon of this name, and return whether there was one.

        Of several that are alike, shots and all, `-Revolver` takes the last, so that the others keep their names.
        """
        held = self.held(sheet)
        if found := exact(name, held):
            alike = [each for each, entry in held.items() if entry == held[found]]
            name = alike[-1] if found == held[found].name else found
        return super().drop(name, sheet, catalogue)

    def receive(self, entry: Carried[Any], sheet: Any) -> None:
        """Add a weapon from another sheet as it is. A second gun is a new entry, and grenades join their pile.

        Refuse it if the rack is full, or has a pile of that name with other figures.
        """
        if entry.weapon.piles:
            super().receive(entry, sheet)
        else:
            store(sheet, self.at, [*fetch(sheet, self.at), entry], entry.name)

    def write(self, sheet: Any, catalogue: Any) -> list[str]:
        """Write each weapon. Several of one, one after another, are written once with their count.

        A pile of grenades or the like is written with the number left, which may be `x0`, unless that is 1.
        """
        written = []
        for entry in fetch(sheet, self.at):
            is_a_pile = entry.weapon.is_consumable and (entry.fired or entry.weapon.piles)
            written.append(self._write_rest(entry, catalogue) if is_a_pile else self.write_entry(entry, catalogue))
        runs = ((text, len(list(run))) for text, run in groupby(written))
        return [text if size == 1 else f"{text} x{size}" for text, size in runs]

    def _write_rest(self, pile: Carried[Any], catalogue: Any) -> str:
        """Write a pile's weapon and the number left, as in `Frag Grenade x2`, with no word of its size when full."""
        size = pile.weapon.capacity_field
        usual = getattr(self.listed(catalogue).get(pile.name), size, None)
        single = pile.model_copy(update={"weapon": pile.weapon.model_copy(update={size: usual})})
        text = super().write_entry(single, catalogue)
        return text if pile.left == 1 and usual in (None, 1) else f"{text} x{pile.left}"

    def piles(self, gear: Any) -> bool:
        """Whether several of this weapon are carried as one counted pile, as grenades are."""
        return bool(gear.piles)

    def pile(self, entry: Carried[Any], more: Carried[Any]) -> bool:
        """Add what is left of `more` to `entry`, if they are the same weapon and it piles. Return whether it did."""
        size = {entry.weapon.capacity_field}  # The one figure in which two piles of one weapon may differ.
        is_same_weapon = entry.weapon.model_dump(exclude=size) == more.weapon.model_dump(exclude=size)
        if not (entry.weapon.piles and is_same_weapon):
            return False
        left = entry.left + more.left
        self.restock(entry, left, max(entry.full, left))
        return True

    def count(self, entry: Carried[Any]) -> int:
        """Count the things in an entry: those left of a pile, or else 1."""
        return entry.left if entry.weapon.piles else 1

    def restock(self, entry: Carried[Any], left: int, full: int) -> None:
        """Set the capacity of a carried weapon, or the size of a pile, to `full`, with `left` of it unspent.

        Refuses a `full` that is out of bounds.
        """
        store(entry.weapon, entry.weapon.capacity_field, full, entry.name)
        entry.fired = full - left


@dataclass
class GearFlag(Field):
    """A field for a state of one piece of gear: `Rifle broken`, `-Rifle broken`, and `-broken` for all."""

    name: str  # The word that is typed, which is also the name of the entry's field.
    shelf: Shelf

    def read(self, part: Part, sheet: Any, catalogue: Any) -> bool:
        """Set the flag on the gear named in a part such as `Rifle dropped`; False for any other part.

        Refuse if it is not clear which gear is meant.
        """
        typed, _, word = part.text.rpartition(" ")
        if fold(word) != self.name:
            return False
        held = self.shelf.held(sheet)
        meant = which_gear(typed, list(held), self.name)
        setattr(held[meant], self.name, True)
        return True

    def drop(self, name: str, sheet: Any, catalogue: Any) -> bool:
        """Clear the flag on the gear named, or on all gear if none is. False if `name` does not end in the flag.

        Refuse the name of gear that is not held.
        """
        typed, _, word = name.rpartition(" ")
        if fold(word) != self.name:
            return False
        held = self.shelf.held(sheet)
        meant = [which_gear(typed, list(held), self.name)] if typed else list(held)
        for each in meant:
            setattr(held[each], self.name, False)
        return True

    def offer(self, catalogue: Any) -> Iterable[str]:
        """Suggest setting the flag, and clearing it."""
        return (self.name, f"-{self.name}")


def which_gear(typed: str | None, names: Sequence[str], word: str) -> str:
    """Return the one of `names` that was typed or, if none was typed, the only one. Refuse otherwise.

    `word` is what was said of the weapon, such as `dropped`, and is used only in a refusal.
    """
    if typed and (name := exact(typed, names)):
        return name
    if not typed and len(names) == 1:
        return names[0]
    if not names:
        raise Refusal(f"“{word}” goes with a weapon, and the sheet has none that it fits. List the weapon first.")
    raise Refusal(f"Say which weapon: {listed([f'{name} {word}' for name in names], 'or')}.")


@dataclass
class Models(Field):
    """A field for the name of a model in the catalogue, which gives a vehicle all its figures."""

    build: Callable[[Any, Any, Any], None]  # Takes the catalogue's vehicle, the sheet and the catalogue.
    never: Sequence[str] = ()  # Words that mean something else when typed just so.

    def read(self, part: Part, sheet: Any, catalogue: Any) -> bool:
        """Build the sheet from the listed vehicle that a part names, and return whether it named one."""
        name = None if part.text in self.never else exact(part.text, catalogue.vehicles)
        if not name:
            return False
        self.build(catalogue.vehicles[name], sheet, catalogue)
        return True

    def offer(self, catalogue: Any) -> Iterable[str]:
        """Suggest the catalogue's vehicles."""
        return list(catalogue.vehicles)


def ways_to_read(part: Part) -> Iterable[Part]:
    """Yield each way to divide a part into a name, brackets and a count, as a copy of the part.

    A name may itself end in brackets or in `x2`, so the first has the whole text as its name.
    """
    yield replace(part, name=part.text, bracketed=[])
    if part.bracketed:
        yield part
    if counted := COUNTED.fullmatch(part.text):
        count = int(counted["count"])
        yield replace(part, name=counted["name"], bracketed=[], count=count)
        yield replace(Part.of(counted["name"], edit=part.edit), count=count)  # `Knife (1d4) x2`.
    elif counted := COUNTED.fullmatch(part.name):  # `Knife x2 (1d4)`.
        yield replace(part, name=counted["name"], count=int(counted["count"]))
