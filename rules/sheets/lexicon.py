"""What a word means in one game's stat lines: the label of a figure, a skill, a piece of gear, or nothing known."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from rules.sheets import free, items
from rules.sheets.advice import PUT_A_COMMA, Doubt, RefusalWithTips
from rules.sheets.amounts import is_money
from rules.sheets.fields import Field, OneOf, Skills
from rules.sheets.gear import COUNTED, Shelf
from rules.sheets.mistakes import looks_like_a_weapon, near_miss, slip_of
from rules.sheets.parts import DICE, Part, figure
from rules.sheets.pools import DerivedPool, Level, Pool, Shots
from rules.sheets.upp import Upp
from rules.sheets.words import everyday, phrases_in, plain_label, singulars
from rules.text.names import exact, fold, quoted
from rules.text.refusal import Refusal

# What opens `9mm Autopistol`, `.45 Revolver` or `12 gauge Shotgun`.
CALIBRE = re.compile(r"(?i)^(?:[0-9.]{1,5} ?mm|\.[0-9]{2,3}|[0-9]{1,2}[ -]gauge)(?= )")
_ARMOUR = re.compile(r"(?i) armou?r$")
_COUNT = re.compile(r"^[0-9]+ ?[x×]? | [x×] ?[0-9]+$")  # In `3 Grenades` or `Grenade x3`.
_SHORTEST_ABBREVIATION = 4  # Letters.
_NEAR = 85  # Out of 100: how much like a known name a likely misspelling is.


class Lexicon:
    """Says what a word means for one sheet, whose own gear counts as known, and one catalogue."""

    def __init__(self, fields: Sequence[Field], sheet: Any, catalogue: Any) -> None:
        self.catalogue = catalogue
        self._fields = fields
        self._sheet = sheet
        self._shelves = [each for each in fields if isinstance(each, Shelf)]

    @property
    def main_figure(self) -> str:
        """The label of the sheet's first pool, or HP if it has none, for use in an example."""
        pools = (field.label for field in self._fields if isinstance(field, Pool | DerivedPool))
        return next(filter(self.level, pools), "HP")

    def is_declared(self, label: str) -> bool:
        """Whether the game has a figure of that name, such as HP. Its skills do not count."""
        return exact(plain_label(label), self._labels) is not None

    def level(self, label: str) -> Level | None:
        """What is left of the sheet's pool of that name, and its maximum; None if it has no such pool."""
        for field in self._fields:
            if isinstance(field, Pool | DerivedPool) and exact(plain_label(label), field.labels_known()):
                return field.level(self._sheet, self.catalogue)
        return None

    def supply(self, label: str) -> Level | None:
        """Return what is left of the sheet's counter or pool of this name, and its maximum; None if it has none."""
        kind, name = free.find(self._sheet, label) or (None, "")
        if kind != "counters":
            return self.level(label)
        return Level(self._sheet.counters[name].left, self._sheet.counters[name].full)

    @property
    def counts_shots(self) -> bool:
        """Whether the game reads `Pistol Shots 2/7`."""
        return any(isinstance(field, Shots) for field in self._fields)

    @property
    def reads_armour(self) -> bool:
        """Whether the game's sheets hold gear other than weapons."""
        return any(not shelf.holds_weapons for shelf in self._shelves)

    def is_known(self, name: str) -> bool:
        """Whether a name is that of a known figure, skill or piece of gear, or of anything that the sheet holds."""
        return bool(self.is_figure(name) or self.is_skill(name) or self.holds(name) or self.gear(name))

    def is_nearly_known(self, name: str) -> bool:
        """Whether a name is, or likely misspells, one that the game has for a figure, a skill, a state or gear."""
        return bool(slip_of(name, self._names) or near_miss(name, self._names, _NEAR))

    def label_near(self, word: str) -> str | None:
        """Return the label of the game's that a word is, misspells or is the start of, or None."""
        labels = [label for field in self._fields for label in field.labels_known()]
        return slip_of(word, labels) or self._label_in_full(word)

    def names_arms(self, text: str) -> bool:
        """Whether any words in the text name known gear or an everyday weapon, or armour if the game reads armour."""
        words = everyday()
        for phrase in phrases_in(text):
            is_weapon = any(words.is_weapon(spelling) for spelling in singulars(phrase))
            if is_weapon or self.gear_called(phrase) or (words.is_worn(phrase) and self.reads_armour):
                return True
        return False

    def other_class_than(self, calling: str) -> str | None:
        """Return a class in the sheet's notes that is not in `calling`, if the sheet has a level; else None."""
        if not getattr(self._sheet, "level", None):
            return None
        classes = everyday().classes - everyday().descriptions  # Elf may be a people, and no class.
        noted = [word for note in self._sheet.notes if everyday().is_description(note) for word in note.split()]
        return next((word for word in noted if fold(word) in classes and fold(word) not in fold(calling)), None)

    def options_open(self) -> list[str]:
        """List the options, such as races, of each choice that has no label and that the sheet has not yet made."""
        options: list[str] = []
        for field in self._fields:
            if isinstance(field, OneOf) and not field.labels and not field.write(self._sheet, self.catalogue):
                options += field.options
        return options

    def is_counted(self, name: str) -> bool:
        """Whether the name is that of something counted: a held item, counter or pool, or gear that piles up."""
        if found := self.gear(name):
            shelf, gear = found
            return shelf.piles(gear)
        return bool(items.held(self._sheet, name) or self.supply(name))

    def is_running_total(self, label: str) -> bool:
        """Whether the label is that of something gained and spent: money, an item, a pool, or XP."""
        return is_money(label) or plain_label(label) in ("xp", "exp", "experience") or self.is_counted(label)

    def is_figure(self, label: str) -> bool:
        """Whether the label is one of this game's figures, or one that many games have."""
        return everyday().is_figure(label) or self.is_declared(label)

    def is_listed_skill(self, label: str) -> bool:
        """Whether the game lists a skill of that name."""
        return exact(label, self._skills) is not None

    def is_skill(self, label: str) -> bool:
        """Whether the label is one of this game's skills, or one that many games have."""
        return plain_label(label) in everyday().skills or self.is_listed_skill(label)

    def is_warlike(self, name: str) -> bool:
        """Whether the name sounds like a weapon's."""
        words = set(fold(name).split())
        return bool(words & (everyday().ranged | everyday().melee)) or looks_like_a_weapon(name, self.catalogue)

    def gear(self, name: str) -> tuple[Shelf, Any] | None:
        """Return the shelf and the gear that is held or listed under this name or its alias, or None."""
        aliases = self.catalogue.aliases
        meant = aliases.get(exact(name, aliases), "")  # It may have figures in brackets.
        for spelling in (name, Part.of(meant).name):
            for shelf in self._shelves:
                held = shelf.held(self._sheet)
                if found := exact(spelling, held):
                    return shelf, shelf.gear_in(held[found])
                if listed := shelf.find_listed(spelling, self.catalogue):
                    return shelf, listed
        return None

    def gear_called(self, name: str) -> str | None:
        """Return the name, or its singular, if that is the name of held or listed gear; else None."""
        return next((spelling for spelling in singulars(name) if self.gear(spelling)), None)

    def listed_name(self, text: str) -> str | None:
        """Respell gear, with any count, under its name in the catalogue; None if there is no other name to try.

        `Grenade x3` is `Frag Grenade x3`, `9mm Autopistol` is `Autopistol`, and `Cloth armour` is `Cloth`.
        """
        counted = COUNTED.fullmatch(text)
        name = counted["name"] if counted else text
        trimmed = _ARMOUR.sub("", CALIBRE.sub("", name)).strip()
        singular = trimmed.removesuffix("s") if counted else trimmed
        aliases = self.catalogue.aliases
        listed = [*getattr(self.catalogue, "weapons", ()), *getattr(self.catalogue, "armour", ())]
        for spelling in dict.fromkeys((name, trimmed, singular)):
            meant = aliases.get(exact(spelling, aliases))
            if meant is None and spelling != name:
                meant = exact(spelling, listed)
            if meant:
                return f"{meant} x{counted['count']}" if counted else str(meant)
        return None

    def is_gear_or_items(self, text: str) -> bool:
        """Whether a part, with any count, is known gear, anything with dice in its brackets, or `Items (...)`."""
        part = Part.of(text)
        name = _COUNT.sub("", part.name)
        return bool(fold(name) == "items" or self.gear_called(name) or re.search(DICE, part.inside))

    def written_skill(self, label: str) -> str | None:
        """Return the sheet's skill of this name with its level, as in `Medic-2`, or None. Free parts do not count."""
        for field in self._fields:
            if field.rank and (name := exact(label, field.entries(self._sheet, self.catalogue))):
                written = field.write(self._sheet, self.catalogue)
                return next((part for part in written if part.startswith(name)), name)
        return None

    def holds(self, name: str) -> bool:
        """Whether the sheet has a skill, a free part or an item of that name."""
        return bool(exact(name, self.skills_held()) or free.find(self._sheet, name) or items.held(self._sheet, name))

    def sums_held(self) -> list[str]:
        """The names of the kinds of money that the sheet has."""
        return [item.name for item in self._sheet.items if is_money(item.name)]

    def skills_held(self) -> list[str]:
        """List the names of the skills that the sheet has in the game's own fields. Free parts do not count."""
        fields = (field for field in self._fields if isinstance(field, Skills))
        return [name for field in fields for name in field.entries(self._sheet, self.catalogue)]

    def is_taken_as_it_stands(self, text: str, *, edit: bool = False) -> bool:
        """Whether the text is gear's name or a UPP, or one of the game's labelled fields reads it without refusing.

        The fields try it on a copy, so the sheet is unchanged.
        """
        if self.gear(text) or self.is_upp(text):
            return True
        trial = self._sheet.model_copy(deep=True)
        labelled = (field for field in self._fields if not (field.rank or isinstance(field, Shelf)))
        try:
            return any(field.read(Part.of(text, edit=edit), trial, self.catalogue) for field in labelled)
        except (Refusal, ValueError):
            return False

    def is_upp(self, text: str) -> bool:
        """Whether the game reads the text as a UPP of everyday scores. `7778AC` is one, and no armour class."""
        has_upp = any(isinstance(field, Upp) for field in self._fields)
        return has_upp and bool(re.fullmatch(r"(?i)[0-9][0-9A-F]{5}", text))

    def refuse_a_slip(self, text: str, name: str) -> None:
        """Refuse the part `text`, with a suggestion, if its `name` is one of the game's, or nearly so.

        Call it before a part is kept as a free part or an item, which no rule would read. The name of an everyday
        figure or skill is never taken for a misspelling.
        """
        known = {label: label for field in self._fields for label in field.labels_known()}
        known |= {gear: gear for shelf in self._shelves for gear in shelf.listed(self.catalogue)}
        known |= self._offered(self._fields)
        if everyday().is_figure(name) or plain_label(name) in everyday().skills:
            meant = exact(name, known)
        else:
            meant = slip_of(name, known) or self._label_in_full(name)
        if meant is None:
            return
        suggestion = _with_typed_number(known[meant], text)
        refusal = f"I do not understand {quoted(text)}. Did you mean {suggestion}?"
        has_words_after_a_number = re.search(r"[0-9] [^\W\d_]", text)
        if has_words_after_a_number:
            if exact(name, known):  # The name is right, so a suggestion would mislead.
                refusal = f"I do not understand what follows {meant} in {quoted(text)}."
            raise RefusalWithTips(Doubt(refusal, (PUT_A_COMMA,)))
        raise Refusal(refusal)

    def _label_in_full(self, name: str) -> str | None:
        """Return the one-word label of the game's that a name is the start of, as `stam` is of Stamina; else None.

        A name shorter than `_SHORTEST_ABBREVIATION` finds none.
        """
        if len(name) < _SHORTEST_ABBREVIATION:
            return None
        labels = (label for field in self._fields for label in field.labels_known() if " " not in label)
        return next((label for label in labels if fold(label).startswith(fold(name))), None)

    @cached_property
    def _names(self) -> list[str]:
        """Every name that the game has for a figure, a skill, a state or gear, without figures."""
        names = list(self.catalogue.aliases)
        for field in self._fields:
            names += field.labels_known()
            for offer in field.offer(self.catalogue):
                number = figure(offer)
                names.append(number.label if number else Part.of(offer).name)
        return names

    @cached_property
    def _labels(self) -> set[str]:
        """Every label that the game's fields know, in plain spelling."""
        return {plain_label(label) for field in self._fields for label in field.labels_known()}

    @cached_property
    def _skills(self) -> dict[str, str]:
        """The game's skills, each label with its example part, and each alias with itself."""
        aliases = {alias: alias for field in self._fields if isinstance(field, Skills) for alias in field.aliases}
        return aliases | self._offered(field for field in self._fields if field.rank)

    def _offered(self, fields: Iterable[Field]) -> dict[str, str]:
        """Map each label that these fields suggest with a number to that suggestion: `{"Medic": "Medic-1"}`."""
        offers = (offer for field in fields if not isinstance(field, Shelf) for offer in field.offer(self.catalogue))
        return {number.label: offer for offer in offers if (number := figure(offer))}


def _with_typed_number(example: str, text: str) -> str:
    """Put the number of a typed part in an example: `Medic-1` for `Medik 3` is `Medic-3`.

    The example comes back as it is if it has no number, or the typed one is of another form.
    """
    number = figure(text)
    if not number or number.of is not None or number.percent != example.endswith("%"):
        return example
    return re.sub(r"[0-9]+(?=%?$)", str(abs(number.value)), example)
