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
_CANDIDATES = 5  # The most names that are suggested.
_COMPARED = 100  # Characters of a typed text that are compared with names.
_QUOTED = 60  # The most characters of it that a refusal repeats.
_PLAUSIBLE = 70  # Per cent alike.


def tidy(text: str) -> str:
    """Return the text as a plain keyboard would type it.

    It has straight quotes, plain hyphens and single spaces, and is on one line.
    """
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
    """Return the one of `names` that the text spells in full, whatever its case, quotes, spaces and hyphens.

    Where several match, the strictest match wins: letter for letter, then ignoring case alone. It is None if none
    matches, or several match equally.
    """
    names = tuple(names)
    return typed if typed in names else _spelt_otherwise(typed, names)


@lru_cache(maxsize=512)  # An edit of many combatants asks the same for each.
def _spelt_otherwise(typed: str, names: tuple[str, ...]) -> str | None:
    """Return the one name that differs from the typed text only in case, or failing that as `_squash` allows.

    It is None if none does, or several do equally.
    """
    for form in (fold, _squash):
        wanted = form(typed)
        if found := [name for name in names if form(name) == wanted]:
            return found[0] if len(found) == 1 else None
    return None


def free_name(name: str, taken: Container[str]) -> str:
    """Return the name if it is not taken, or else with the first free number after it: `Pirate 2`.

    `taken` holds names as `fold` gives them. A number that the name ends with already is replaced, and a long name is
    cut short to make room.
    """
    if fold(name) not in taken:
        return name
    stem = re.sub(r" [0-9]+$", "", name)[: limits.NAME - 4]
    numbered = (f"{stem} {number}" for number in itertools.count(2 if fold(stem) in taken else 1))
    return next(each for each in numbered if fold(each) not in taken)


def containing(typed: str, names: Iterable[str]) -> list[str]:
    """List the names that hold the typed text, in any case. Numbers match whole: `Pirate 1` is not in `Pirate 10`."""
    part = fold(typed)
    before = r"(?<!\d)" if part[:1].isdigit() else ""
    after = r"(?!\d)" if part[-1:].isdigit() else ""
    pattern = re.compile(before + re.escape(part) + after)
    return [name for name in names if pattern.search(fold(name))]


def only_with_word(typed: str, names: Iterable[str]) -> str | None:
    """Return the one name that holds the typed word or words whole: `Dr. Éowyn Façade` for `façade`.

    It is None if none or several do.
    """
    pattern = re.compile(rf"(?<![\w'-]){re.escape(fold(typed))}(?![\w'-])")
    found = [name for name in names if pattern.search(fold(name))]
    return found[0] if len(found) == 1 and fold(typed) else None


def nearest(typed: str, names: Iterable[str], cutoff: int = 0) -> list[str]:
    """Return up to five names most like the typed text, best first, that score at least `cutoff` out of 100."""
    found = process.extract(
        typed[:_COMPARED],
        list(dict.fromkeys(names)),
        scorer=fuzz.WRatio,
        processor=fold,
        limit=_CANDIDATES,
        score_cutoff=cutoff,
    )
    return [name for name, _, _ in found]


def alike(typed: str, names: Iterable[str]) -> list[str]:
    """Return up to five names worth suggesting for a mistyped one, best first.

    They are spelt much like the text, begin with it, or share a whole word with it. Digits and punctuation are ignored.
    Text with no word of three letters or more gets none.
    """
    wanted = _letters(typed[:_COMPARED])
    words = {word for word in wanted.split() if len(word) > 2}
    if not words:
        return []
    scores = {}
    for name in names:
        letters = _letters(name)
        score = fuzz.ratio(wanted, letters)
        is_related = letters.startswith(wanted) or not words.isdisjoint(letters.split())
        if is_related or score >= _PLAUSIBLE:
            scores[name] = max(score, _PLAUSIBLE)
    return sorted(scores, key=lambda name: -scores[name])[:_CANDIDATES]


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
    if len(text) > _QUOTED:
        text = text[: _QUOTED - 1] + "…"
    return f"“{text}”"


def listed(names: Sequence[str], joint: str = "and", most: int = 12) -> str:
    """Join names as in `Mara, Doc and Kit`. A list longer than `most` ends with a count of the rest."""
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} others"]
    return f"{', '.join(names[:-1])} {joint} {names[-1]}" if len(names) > 1 else "".join(names)


def counted(number: int, noun: str) -> str:
    """Write a number with its noun, singular or plural: `1 hit`, `2 hits`."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
