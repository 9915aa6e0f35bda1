"""Situation words: a ruleset's vocabulary for cover, light, stance and the like."""

import re
from collections.abc import Iterable, Iterator, Mapping

from pydantic import Field

from rules.stored import Model
from rules.text import limits
from rules.text.names import exact, listed, pick, tidy
from rules.text.refusal import Refusal

AIMED = "aimed"
TARGET_NUMBER = "target number"  # Typed as `10+`.
_NUMBERED = re.compile(r"(.*?\D) ?([0-9]{1,9}) ?(?:m|s|kph)?")


class Word(Model):
    """One situation word of a ruleset, as its data declares it."""

    hint: str  # What it means, short enough for a suggestion. The `dm` is shown beside it.
    on: list[str]  # What takes it: names of actions, `damage` or `rest`. Empty for a word that only lasts.
    dm: int | None = None
    number: bool = False  # It takes one: `moving 20`.
    bounds: tuple[int, int] | None = None  # The lowest and the highest that its number may be.
    lasting: bool = False  # It also works as an effect.
    ends_with_fight: bool = False  # As an effect on somebody, it is a stance, a pace or cover.
    group: str | None = None  # Words of one group exclude each other.
    aliases: list[str] = Field(default_factory=list)
    ours: bool = False  # Its `dm` is a house ruling, which a server may replace.


class Situation:
    """A set of situation words, such as `half cover` or `moving 20`, in the order given, each with any number."""

    __slots__ = ("_words",)

    def __init__(self, words: Mapping[str, int | None] | Iterable[tuple[str, int | None]] = ()) -> None:
        """Hold these words, each with its number or None, as in `{"half cover": None, "moving": 20}`."""
        self._words = dict(words)

    def __contains__(self, word: str) -> bool:
        return word in self._words

    def __iter__(self) -> Iterator[str]:
        """Yield the words in the order given, without their numbers."""
        return iter(self._words)

    def __bool__(self) -> bool:
        return bool(self._words)

    def __or__(self, other: "Situation") -> "Situation":
        """Return a situation with the words of both. Those on the right come later, and their numbers win."""
        if not self._words:
            return other
        if not other._words:
            return self
        kept = {word: number for word, number in self._words.items() if word not in other._words}
        return Situation(kept | other._words)

    def number(self, word: str, default: int = 0) -> int:
        """Return the number that was given with a word, or the default."""
        number = self._words.get(word)
        return default if number is None else number

    def as_dict(self) -> dict[str, int | None]:
        """Return a new dict of each word with its number, or with None if it has none."""
        return dict(self._words)

    def only(self, *words: str) -> "Situation":
        """Return a situation with only those of these words that hold."""
        return Situation((word, number) for word, number in self._words.items() if word in words)

    def last_of(self, words: Iterable[str]) -> str | None:
        """Return the latest of these words that holds, or None if none does."""
        if not self._words:
            return None
        wanted = set(words)
        for word in reversed(self._words):
            if word in wanted:
                return word
        return None

    def last_in_group(self, vocabulary: Mapping[str, Word], group: str) -> str | None:
        """Return the latest word of this group that holds, or None if none does."""
        for word in reversed(self._words):
            if word in vocabulary and vocabulary[word].group == group:
                return word
        return None


NO_WORDS = Situation()


def words_for(vocabulary: Mapping[str, Word], use: str) -> dict[str, Word]:
    """Return, by name, the situation words that are allowed for a `use`: an action's name, `damage` or `rest`."""
    return {name: word for name, word in vocabulary.items() if use in word.on}


def group_of(vocabulary: Mapping[str, Word], group: str) -> list[str]:
    """List the words of a group, in the order that the ruleset declares them."""
    return [name for name, word in vocabulary.items() if word.group == group]


def read_situation(typed: str | None, vocabulary: Mapping[str, Word], use: str) -> Situation:
    """Read typed words such as `half cover, moving 20` for a `use`: an action's name, `damage` or `rest`.

    A word may be abbreviated, and no text gives no words. Refuses a word that is unknown or would do nothing for that
    use, a bad number, and two words of one group.
    """
    if not typed:
        return Situation()
    allowed = words_for(vocabulary, use)
    words: dict[str, int | None] = {}
    for text in filter(None, map(tidy, re.split(r"[,;]", typed))):
        name, number = read_word(text, vocabulary) or _read_part_of_word(text, allowed, use)
        if name not in allowed:
            uses = list(vocabulary[name].on)
            if vocabulary[name].lasting:
                uses.append("/effect add")
            raise Refusal(f"“{name}” does nothing for {use}. It goes with {listed(uses)}.")
        group = allowed[name].group
        for other in words:
            if group and other != name and allowed[other].group == group:
                raise Refusal(f"“{other}” and “{name}” cannot both hold. Choose one.")
        words[name] = number
    return Situation(words)


def read_word(text: str, vocabulary: Mapping[str, Word]) -> tuple[str, int | None] | None:
    """Read a word or alias that is typed in full, and return its name and its number or None.

    Returns None if the text is no word. `8+` is read as a target number. Refuses a number that is missing, unwanted or
    out of bounds.
    """
    if text in vocabulary and not vocabulary[text].number:
        return text, None
    if text in vocabulary and not text[-1].isdigit():
        return _checked(text, None, vocabulary)
    label, number = _split_number(text)
    if label in vocabulary:
        return _checked(label, number, vocabulary)
    spellings = _spellings(vocabulary)
    spelling = exact(label, spellings)
    return None if spelling is None else _checked(spellings[spelling], number, vocabulary)


def _read_part_of_word(text: str, allowed: Mapping[str, Word], use: str) -> tuple[str, int | None]:
    """Read a situation word that may be abbreviated. Return its full name and its number or None, or refuse."""
    if not allowed:
        raise Refusal(f"There are no situation words for {use}. Leave the situation out.")
    label, number = _split_number(text)
    return _checked(pick(label, allowed, f"situation for {use}"), number, allowed)


def _spellings(vocabulary: Mapping[str, Word]) -> dict[str, str]:
    """Map each situation word's name, and each of its aliases, to the name."""
    return {spelling: name for name, word in vocabulary.items() for spelling in (name, *word.aliases)}


def _split_number(text: str) -> tuple[str, int | None]:
    """Split a typed word from its closing number, which is None if it has none. `8+` is read as a target number."""
    if goal := re.fullmatch(r"([0-9]{1,9}) ?\+", text):
        return TARGET_NUMBER, int(goal[1])
    match = _NUMBERED.fullmatch(text)
    if not match or match[1].rstrip().endswith(("-", ".")):
        return text, None
    return match[1].strip(), int(match[2])


def _checked(name: str, number: int | None, vocabulary: Mapping[str, Word]) -> tuple[str, int | None]:
    """Return a situation word's name and number unchanged.

    Refuses a number that is missing, unwanted or out of bounds.
    """
    if vocabulary[name].number and number is None:
        meaning = vocabulary[name].hint.removesuffix(".")
        advice = f" {meaning}." if meaning else ""
        raise Refusal(f"“{name}” needs a number, as in “{name} 2”.{advice}")
    if not vocabulary[name].number and number is not None:
        raise Refusal(f"“{name}” takes no number. For any further modifier, /attack, /check and /act have dm.")
    if number is not None and (bounds := vocabulary[name].bounds):
        lowest, highest = bounds
        if not lowest <= number <= highest:
            raise Refusal(f"The number after “{name}” is from {lowest} to {highest}.")
    if number is not None and number > limits.FIGURE:
        raise Refusal(f"The number after “{name}” is at most {limits.FIGURE:,}.")
    return name, number
