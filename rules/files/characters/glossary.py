"""The words that one game knows, gathered from what it declares. Readers of free text look their words up here."""

import re
from collections.abc import Iterable
from typing import Any

from rules.engine.catalogue import Imports
from rules.engine.ruleset import AnyRuleset
from rules.files.characters.words import (
    BACKGROUND,
    BONUS_SKILLS,
    CHANCE_SKILLS,
    CHARACTERISTICS,
    FIGURES,
    GEAR_ADJECTIVES,
    SAME_SKILLS,
    SHORT_WORDS,
    plain,
)
from rules.sheets.mistakes import near_miss
from rules.sheets.parts import figure
from rules.sheets.upp import read_upp

_WORD_BREAK = re.compile(r"\.? |(?<=[a-z])(?=[A-Z])")
_UNIT = re.compile(r" (?:m|ft)$")
_ADJECTIVE = re.compile(rf"^(?:{'|'.join(GEAR_ADJECTIVES)}) ", re.IGNORECASE)
# A calibre, and the last word of `Cloth armor`. A game's own reader passes over these.
_TRIMMINGS = re.compile(r"^(?:[0-9.]{1,5} ?mm|\.[0-9]{2,3}|[0-9]{1,2}[ -]gauge) | armou?r$", re.IGNORECASE)


class Glossary:
    """A game's labels, skills, gear and other words, and the kinds of part that it takes."""

    def __init__(self, rules: AnyRuleset, catalogue: Any) -> None:
        """Index a game's labels, skills, gear and spells, learning its words from its example parts."""
        self.rules = rules
        self.catalogue = catalogue
        self.imports: Imports = catalogue.imports
        self.headings = {plain(heading) for heading in rules.sheets.fields}
        self.signed: set[str] = set()  # The labels whose figure is a bonus.
        self._labels: dict[str, str] = {}
        self._skills = _by_key(BONUS_SKILLS) if self.imports.skill == "bonus" else {}
        self._words: dict[str, str] = {}
        for example in rules.sheets.vocabulary(catalogue):
            self._learn(example)
        self.is_percentile = self.imports.skill == "chance" and "pow" in self._labels
        if self.is_percentile:
            self._skills = _by_key(CHANCE_SKILLS) | self._skills
        self._other_labels: dict[str, str] = {}  # Other people's words for the game's labels.
        for name, words in FIGURES.items():
            if _key(name) in self._labels:
                self._other_labels |= {_key(word): name for word in words}
        self._other_labels |= {_key(word): name for word, name in CHARACTERISTICS.items()}
        self._weapons = _by_key(getattr(catalogue, "weapons", ()))
        self._armour = _by_key(getattr(catalogue, "armour", ()))
        self._spells = _by_key(getattr(catalogue, "spells", ()))
        for everyday, meant in catalogue.aliases.items():
            shelf = self._armour if _key(meant) in self._armour else self._weapons
            shelf.setdefault(_key(everyday), everyday)

    def _learn(self, example: str) -> None:
        """Index one of the game's example parts as a skill (`Recon-1`), a score (`STR 7`) or a plain word (`Vrusk`).

        The label of a score that is written with a plus is also added to `signed`.
        """
        number = figure(_UNIT.sub("", example))
        if number is None:
            self._words[_key(example)] = example
        elif number.mark == "-" or number.percent or _key(number.label) in self._skills:
            self._skills[_key(number.label)] = number.label
        else:
            self._labels |= _by_key([number.label, *number.label.split("/")])
            if number.mark == "+":
                self.signed.add(number.label)

    def takes(self, kind: str) -> bool:
        """Whether the game declares that its sheets hold this kind of part, such as `action`, `armour` or `upp`."""
        return kind in self.imports.takes

    def score(self, label: str) -> str | None:
        """Return the game's label for a figure that is no skill, such as `HP` for `Hit Points`; None if it has none."""
        return self._labels.get(_key(label)) or self._other_labels.get(_key(label))

    def is_score(self, label: str) -> bool:
        """Whether a label names one of this game's scores."""
        return self.score(label) is not None

    def gives_score(self, phrase: str) -> bool:
        """Whether a phrase is a score with its value, such as `STR 7` or `HP 2d6`. A skill, `Recon 1`, is not."""
        match = re.fullmatch(r"([^\W\d_][^\d(]*?)[ :=]*[+-]?[0-9][0-9dD/+ -]*", phrase)
        return match is not None and self.is_score(match[1])

    def skill(self, label: str) -> str | None:
        """Return the game's name for a skill that may be shortened (`GunCbt`) or another edition's (`Investigation`).

        A shortened name of a listed weapon gives that weapon's name, since Classic Traveller has a skill for each.
        Otherwise it is None if the game has no such skill.
        """
        spelt_out = _key(" ".join(SHORT_WORDS.get(word.casefold(), word) for word in _WORD_BREAK.split(label)))
        synonyms = next((names for names in SAME_SKILLS if spelt_out in map(_key, names)), [])
        keys = [_key(label), spelt_out, *map(_key, synonyms), spelt_out.removesuffix("weapons")]
        for key in keys:
            if key in self._skills:
                return self._skills[key]
        # Classic Traveller has a skill for each weapon.
        return self._weapons.get(spelt_out) if spelt_out != _key(label) else None

    def word(self, phrase: str) -> str | None:
        """The game's spelling of a part that has no number, such as a race or a career. None if it is unknown."""
        return self._words.get(_key(phrase))

    def spell(self, name: str) -> str | None:
        """Return the catalogue's spelling of a spell's name, or None if the catalogue has no such spell."""
        return self._spells.get(_key(name))

    def is_weapon(self, name: str) -> bool:
        """Whether a name is a listed weapon's, or an everyday word for one."""
        return _key(name) in self._weapons

    def is_armour(self, name: str) -> bool:
        """Whether a name is a listed armour's, or an everyday word for one."""
        return _key(name) in self._armour

    def gear(self, name: str) -> str | None:
        """Return the game's name for a weapon or armour, or None if it has none.

        If the whole name is unknown, it is tried without describing words: `Combat Knife` gives `Knife`.
        """
        for each in (name, _TRIMMINGS.sub("", name), _ADJECTIVE.sub("", name)):
            if found := self._weapons.get(_key(each)) or self._armour.get(_key(each)):
                return found
        return None

    def is_like_gear(self, name: str) -> bool:
        """Whether the name may be a misspelling of listed gear."""
        return near_miss(name, [*self._weapons.values(), *self._armour.values()]) is not None

    def is_background(self, label: str) -> bool:
        """Whether the label is of something that no rule of this game reads, such as a homeworld."""
        return plain(label) in BACKGROUND and not self.is_score(label)

    def is_choice(self, label: str, value: str) -> bool:
        """Whether `Race: Vrusk` names a race or a career that the game knows."""
        return plain(label) in ("race", "species", "career") and self.word(value) is not None

    def upp_parts(self, digits: str) -> list[str]:
        """Turn a UPP, the characteristics of Traveller as digits (`8A7965`), into parts of the game's stat line.

        The list is empty if the text is no UPP, or the game has none.
        """
        if not (self.takes("upp") and read_upp(digits)):
            return []
        _, parts = self.rules.sheets.split_name(f"Somebody {digits}", self.catalogue)
        return parts


def _key(name: str) -> str:
    """Normalise a name for looking it up, so that case, stops, spaces, hyphens and `armor` make no difference."""
    return re.sub(r"[ _-]", "", plain(name)).replace("armor", "armour")


def _by_key(names: Iterable[str]) -> dict[str, str]:
    """Index names by their lookup key. Of two with one key, the later is kept."""
    return {_key(name): name for name in names}
