"""Finding a thing by the name that somebody typed, on a phone and in a hurry."""

import itertools
import re
import unicodedata
from collections.abc import Container, Iterable, Sequence
from functools import lru_cache

from rapidfuzz import fuzz, process

from rules.text import limits
from rules.text.refusal import Refusal

_KEYBOARD = str.maketrans(
    dict.fromkeys("‘’‚‛′`´ʼ", "'")
    | dict.fromkeys("“”„‟″«»", '"')
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("\u200b\u2060\ufeff\u00ad", "")
)
FILLERS = "\u115f\u1160\u3164\uffa0\u2800"  # Hangul's and Braille's blanks, which Unicode counts as letters or signs.
_UNSEEN = ("Mn", "Me", "Zs", "Zl", "Zp", "Cc", "Cf")
_CANDIDATES = 5
_PLAUSIBLE = 70  # Per cent alike.


def tidy(text: str) -> str:
    """The text as a plain keyboard would have typed it, on one line."""
    return " ".join(unicodedata.normalize("NFKC", text.translate(_KEYBOARD)).split())


def is_blank(text: str) -> bool:
    """Whether the text shows nothing, or only accents with no letter under them."""
    return all(letter in FILLERS or unicodedata.category(letter) in _UNSEEN for letter in text)


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Return the text in the form in which names are compared: tidied, and in lower case."""
    return tidy(text).casefold()


@lru_cache(maxsize=4096)
def _squash(text: str) -> str:
    """Fold a name for loose matching: drop spaces, `_`, `/` and `-` unless between digits, and read armor as armour."""
    # `Auto Pistol` is `Autopistol`, but `Pirate 1-2` is not `Pirate 12`.
    return re.sub(r"(?<!\d)[ _/-]+|[ _/-]+(?!\d)", "", fold(text)).replace("armor", "armour")


def exact(typed: str, names: Iterable[str]) -> str | None:
    """Return the one name that was typed in full, whatever its case, quotes, spaces and hyphens, or None."""
    names = tuple(names)
    return typed if typed in names else _spelt_otherwise(typed, names)


@lru_cache(maxsize=512)  # An edit of many combatants asks the same for each.
def _spelt_otherwise(typed: str, names: tuple[str, ...]) -> str | None:
    """Return the one name that differs from the typed text only in case or spacing. None if none or several do."""
    for form in (fold, _squash):
        wanted = form(typed)
        if found := [name for name in names if form(name) == wanted]:
            return found[0] if len(found) == 1 else None
    return None


def free_name(name: str, taken: Container[str]) -> str:
    """Return the name if it is not taken, or else with the first free number after it. `taken` holds folded names.

    A number that it ends with already is replaced.
    """
    if fold(name) not in taken:
        return name
    stem = re.sub(r" [0-9]+$", "", name)[: limits.NAME - 4]
    numbered = (f"{stem} {number}" for number in itertools.count(2 if fold(stem) in taken else 1))
    return next(each for each in numbered if fold(each) not in taken)


def containing(typed: str, names: Iterable[str]) -> list[str]:
    """The names that hold the typed text. Numbers match whole: `Pirate 1` is not in `Pirate 10`."""
    part = fold(typed)
    before = r"(?<!\d)" if part[:1].isdigit() else ""
    after = r"(?!\d)" if part[-1:].isdigit() else ""
    pattern = re.compile(before + re.escape(part) + after)
    return [name for name in names if pattern.search(fold(name))]


def only_with_word(typed: str, names: Iterable[str]) -> str | None:
    """The one name that holds the typed word or words whole: `Façade` for `Dr. Éowyn Façade`. None if none or
    several do.
    """
    pattern = re.compile(rf"(?<![\w'-]){re.escape(fold(typed))}(?![\w'-])")
    found = [name for name in names if pattern.search(fold(name))]
    return found[0] if len(found) == 1 and fold(typed) else None


def nearest(typed: str, names: Iterable[str], cutoff: int = 0) -> list[str]:
    """Return the few names most like the typed text, best first, that score at least `cutoff` out of 100."""
    found = process.extract(
        typed[:100],
        list(dict.fromkeys(names)),
        scorer=fuzz.WRatio,
        processor=fold,
        limit=_CANDIDATES,
        score_cutoff=cutoff,
    )
    return [name for name, _, _ in found]


def alike(typed: str, names: Iterable[str]) -> list[str]:
    """Return the names worth suggesting for a mistyped one, best first.

    They are spelt much like it, begin with it, or share a whole word with it.
    """
    mine = _letters(typed[:100])
    words = {word for word in mine.split() if len(word) > 2}
    scores = {}
    for name in names:
        theirs = _letters(name)
        related = words.intersection(theirs.split()) or (words and theirs.startswith(mine))
        scores[name] = max(fuzz.ratio(mine, theirs) if words else 0, _PLAUSIBLE if related else 0)
    return sorted((name for name in scores if scores[name] >= _PLAUSIBLE), key=lambda name: -scores[name])[:_CANDIDATES]


@lru_cache(maxsize=1024)
def _letters(name: str) -> str:
    """Keep only the words of letters in a name, folded, without its digits and punctuation."""
    return " ".join(re.findall(r"[^\W\d_]+", fold(name)))


def pick(typed: str, names: Iterable[str], kind: str) -> str:
    """Return the name that was typed in full, or else the only one that holds the text.

    Otherwise it refuses, with suggestions. `kind` is what the refusal calls the thing: `weapon`.
    """
    names = list(dict.fromkeys(names))
    if (name := exact(typed, names)) is not None:
        return name
    found = containing(typed, names) if fold(typed) else []
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(f"{quoted(typed)} could be {listed(found, 'or', most=_CANDIDATES)}. Type more of the name.")
    if not names:
        raise Refusal(f"There is no {kind} called {quoted(typed)}, and none to choose from.")
    near = alike(typed, names)
    advice = f"Did you mean {listed(near, 'or')}?" if near else f"Choose from {listed(names, 'or', most=8)}."
    raise Refusal(f"There is no {kind} called {quoted(typed)}. {advice}")


def quoted(typed: str) -> str:
    """Put somebody's input in quotation marks, cut short enough to repeat in a refusal."""
    text = " ".join(typed.split())
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"


def listed(names: Sequence[str], joint: str = "and", most: int = 12) -> str:
    """Join names as in `Mara, Doc and Kit`. A list longer than `most` ends with a count of the rest."""
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} others"]
    return f"{', '.join(names[:-1])} {joint} {names[-1]}" if len(names) > 1 else "".join(names)


def counted(number: int, noun: str) -> str:
    """Write a number with its noun, singular or plural: `1 hit`, `2 hits`."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
