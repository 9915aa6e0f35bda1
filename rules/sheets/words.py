"""The everyday words of `data/sheets`, which say what kind of part a name is likely to be in any game."""

import re
from functools import cache, cached_property

from rules.engine.catalogue import read_folder
from rules.stored import Model
from rules.text.names import fold

# A name of at most three words, perhaps after a length: `silk rope`, `50ft rope`.
_NAME_OF_A_THING = re.compile(r"(?:[0-9]+ ?(?:ft|feet|m|') )?(?:[^\W\d_][^0-9:( ]+ ){0,2}[^0-9:( ]+")
# Each ending of a plural, as a pattern, with the singular's ending.
_PLURAL_ENDINGS = (("s", ""), ("(?<=[hsx])es", ""), ("ves", "fe"), ("ies", "y"))


class Words(Model):
    """Lists of everyday words by kind, all in small letters. The file in `data/sheets` explains each list."""

    tallies: frozenset[str]
    figures: frozenset[str]
    scores: frozenset[str]
    skills: frozenset[str]
    money: frozenset[str]
    currencies: dict[str, frozenset[str]]
    purses: frozenset[str]
    things: frozenset[str]
    classes: frozenset[str]
    life: frozenset[str]
    harms: frozenset[str]
    descriptions: frozenset[str]
    numbers: dict[str, int]
    fillers: frozenset[str]
    verbs: frozenset[str]
    ranged: frozenset[str]
    sharp: frozenset[str]
    blunt: frozenset[str]
    other_melee: frozenset[str]
    worn: frozenset[str]
    qualities: frozenset[str]
    rolled_in_play: frozenset[str]

    @cached_property
    def melee(self) -> frozenset[str]:
        """The words in the names of weapons that strike in melee."""
        return self.sharp | self.blunt | self.other_melee

    def coin_of(self, name: str) -> str:
        """Return a currency's short name, such as `cr` for `Credits`, or any other name in small letters."""
        return next((coin for coin, names in self.currencies.items() if fold(name) in names), fold(name))

    def is_tally(self, label: str) -> bool:
        """Whether the label is that of a figure which is only counted up or down, such as XP."""
        return plain_label(label) in self.tallies

    def is_melee(self, name: str) -> bool:
        """Whether the name ends in a word such as bite or sword."""
        return fold(name).rpartition(" ")[2] in self.melee

    def kind_of_melee(self, word: str) -> str | None:
        """Return `sharp` for a word such as sword, `blunt` for one such as club, and None for any other."""
        if fold(word) in self.sharp:
            return "sharp"
        return "blunt" if fold(word) in self.blunt else None

    def is_ranged(self, name: str) -> bool:
        """Whether the name ends in a word such as bow or pistol."""
        return fold(name).rpartition(" ")[2] in self.ranged

    def is_weapon(self, name: str) -> bool:
        """Whether the name ends in an everyday word for a weapon of any kind."""
        return self.is_melee(name) or self.is_ranged(name)

    def is_worn(self, name: str) -> bool:
        """Whether the name ends in a word such as armour or helmet."""
        return plain_label(name).rpartition(" ")[2] in self.worn

    def is_thing(self, name: str) -> bool:
        """Whether the name ends in an everyday word for something carried, as `50ft rope` and `silk ropes` do."""
        if not _NAME_OF_A_THING.fullmatch(name):
            return False
        last_word = fold(name).rpartition(" ")[2]
        return not self.things.isdisjoint(singulars(last_word))

    def is_description(self, text: str) -> bool:
        """Whether every word of the text names a people, class, career or alignment: `half-elf ranger`."""
        return set(re.split("[ /-]", fold(text))) <= self.descriptions | self.classes

    def is_figure(self, label: str) -> bool:
        """Whether the label is that of a figure, score or tally which many games have."""
        return any(plain_label(label) in names for names in (self.tallies, self.figures, self.scores))


def singulars(name: str) -> list[str]:
    """List the name itself, and then each singular that it may be the plural of, real word or not.

    `Arrows` gives `Arrows` and `Arrow`. `Knives` gives `Knives`, `Knive` and `Knife`.
    """
    guesses = [re.sub(f"(?i){plural}$", single, name) for plural, single in _PLURAL_ENDINGS]
    return list(dict.fromkeys([name, *guesses]))


def phrases_in(text: str) -> list[str]:
    """List each word of a text, and each two and three words that stand together, leaving out digits and signs."""
    words = re.findall(r"[^\W\d_]+", text)
    return [" ".join(words[start : start + size]) for size in (1, 2, 3) for start in range(len(words) - size + 1)]


def plain_label(label: str) -> str:
    """Return a label as labels are compared: in small letters, with no dots, and with `armor` as `armour`."""
    return fold(label).replace(".", "").replace("armor", "armour")


@cache
def everyday() -> Words:
    """Return the shipped lists of everyday words."""
    raw = read_folder("sheets")
    lists = {kind: map(plain_label, names) for kind, names in raw.items() if isinstance(names, list)}
    return Words.model_validate(raw | lists)
