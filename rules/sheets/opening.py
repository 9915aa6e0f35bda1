"""The first part of a stat line: a name, and any figures that follow it with no comma.

A name never swallows a figure. Where the figure is plain to see, the part is divided; where it is not, it is refused.
"""

import re
from collections.abc import Callable

from rules.sheets.amounts import Typed, is_money
from rules.sheets.lexicon import Lexicon
from rules.sheets.name_doubts import holds_a_figure
from rules.sheets.parts import DICE, Part
from rules.sheets.words import everyday
from rules.text import limits
from rules.text.names import exact, fold, quoted
from rules.text.refusal import Refusal

Split = tuple[str, list[str]]  # A name, and the parts that came with it.

_MOST_WORDS = 20  # A figure is looked for no further on, since a name is shorter.
_LONGEST = 200  # Characters of a name that are searched for known words. A longer name is refused elsewhere.
_LABEL = r"(?P<label>[^\W\d_](?:[^\W\d_]|[ '/.-]){0,40}?(?: ?\([^()0-9]+\))?)"
_LABEL_FIRST = re.compile(rf"{_LABEL} ?[:=]? ?(?P<mark>[+-]?) ?\(?[0-9]+ ?(?P<percent>%?)")
_NUMBER_FIRST = re.compile(rf"(?:{DICE}|[+]?[0-9]+(?:/[0-9]+)?%?) ?(?:to )?(?P<words>[^\W\d_][^0-9(]*)(?P<more>.*)")
_MARKED = re.compile(
    r" [0-9]+ [0-9]+ |(?<![^ (\[])(?:[+-][0-9]|[0-9]+ ?%|[0-9]+/[0-9]|[0-9]{1,3}[dD][0-9]+\b)|\([0-9]+\)"
)
_SEVERAL = re.compile(
    r"(?i)(?P<count>[0-9]{1,3})(?: ?[x×] .+| [^\W\d_]+(?: [^\W\d_]+)?s)"
    r"|.+(?: \(?[x×] ?|s \()(?P<times>[0-9]{1,3})\)?"
)
_LIKE_A_UPP = re.compile(r"(?=(?:[A-Za-z]*[0-9]){4})[0-9A-Ha-h]{5,7}(?:-[0-9A-F])?")
_MORE_AFTER_BRACKETS = re.compile(r"(?P<head>[^()]+\([^()]+\))[ :-]+(?P<rest>\w.*)")
_UNLABELLED_RUN = re.compile(r" [0-9][0-9/]* [0-9][0-9/]* [0-9]")
_IN_QUOTES = re.compile(r'"([^"]+)"')


def split_opening(first: str, lexicon: Lexicon, own_split: Callable[[str], Split]) -> Split:
    """The name and the parts in a line's first part. `own_split` is the game's own way, as for a UPP.

    Refuse a name that is a figure, or holds one.
    """
    if quoted_name := _IN_QUOTES.fullmatch(first):
        return quoted_name[1], []
    if exact(first, getattr(lexicon.catalogue, "stock", ())):
        return first, []
    name, parts = _split_brackets(first, lexicon, own_split) or _split_words(first, lexicon, own_split)
    name = re.sub(r"(?i)^name: ?", "", name)
    if parts:
        name = re.sub(r"(?i)(?: ?[:=/-]|(?<=[a-z]{3})\.| with|(?:^| )UPP)+$", "", name)
    if parts and not name:
        raise Refusal(f"A stat line begins with the name, and {quoted(first)} is a figure.{_escape(first)}")
    _refuse_figures_in(name, lexicon, own_split)
    return name, parts


def _split_brackets(first: str, lexicon: Lexicon, own_split: Callable[[str], Split]) -> Split | None:
    """Split a name from figures in its brackets: `Orc (15 hp, AC 13)`, `Mara (798A87)`.

    More parts may follow the brackets. Returns None for `Orc (chief)`, whose brackets are a part of the name.
    """
    more = _MORE_AFTER_BRACKETS.fullmatch(first)
    part = Part.of(more["head"] if more else first)
    if re.search("[0-9]", part.name) and _split_words(part.name, lexicon, own_split)[1]:
        return None
    if not any(_opens_with_figure(item, lexicon) or own_split(f"Name {item}")[1] for item in part.bracketed):
        return None
    parts = [*part.bracketed, more["rest"]] if more else part.bracketed
    return part.name, parts


def _split_words(first: str, lexicon: Lexicon, own_split: Callable[[str], Split]) -> Split:
    """Split a line's first part into the name and the parts after it, at the first word that opens a figure.

    Gear after `with` divides it too, and a UPP becomes a note in a game that has none. With no such word, all of it is
    the name.
    """
    words = first.split(" ")
    for place in range(min(len(words), _MOST_WORDS)):
        name = " ".join(words[:place])
        tail = " ".join(words[place:])
        if _is_a_level(name, tail, lexicon):
            continue
        follows_a_joint = fold(name).endswith((" with", ":", " -"))
        if follows_a_joint and lexicon.gear(re.sub(r"(?i)^an? ", "", tail)):
            return name, [tail]
        is_upp = _LIKE_A_UPP.fullmatch(words[place]) and own_split(f"Name {words[place]}")[1]  # `7778AC` is no AC.
        if (
            not is_upp
            and _opens_with_figure(tail, lexicon)
            and (name or not re.fullmatch(r"[A-Z][a-z]+ [0-9]{1,2}", tail))
        ):
            return name, [tail]
        shorter, own = own_split(f"{name} {words[place]}".strip())
        if own:
            return shorter, [*own, *filter(None, [" ".join(words[place + 1 :]).lstrip(":- ")])]
        if (
            name
            and len(words[place]) == len("777777")
            and _LIKE_A_UPP.fullmatch(words[place])
            and not _has_upp(own_split)
        ):
            return name, [f"Notes (UPP {words[place]})", *filter(None, [" ".join(words[place + 1 :])])]
    return first, []


def _is_a_level(name: str, tail: str, lexicon: Lexicon) -> bool:
    """Whether the tail's first number goes with a class before it, as in `Cleric 2 AC 4 HP 9 mace`."""
    follows_a_class = fold(name).rpartition(" ")[2] in everyday().classes
    return follows_a_class and bool(re.match(r"[0-9] \w+ [0-9]", tail)) and not _ends_in_a_label(tail, lexicon)


def _has_upp(own_split: Callable[[str], Split]) -> bool:
    """Whether the game reads a UPP after a name."""
    return bool(own_split("Name 777777")[1])


def _opens_with_figure(text: str, lexicon: Lexicon) -> bool:
    """Whether the text starts with a figure that the game or everyday use knows."""
    if match := _LABEL_FIRST.match(text):
        label = match["label"]
        if lexicon.is_figure(label) or (is_money(label) and len(label) <= len("MCr")):
            return not text[len(label)].isdigit() or label.isupper() or label.islower()
        return bool(match["mark"] or match["percent"]) and lexicon.is_skill(Part.of(label).name)
    if match := _NUMBER_FIRST.fullmatch(text):
        words = match["words"].split()
        labels = [" ".join(words[:count]) for count in (1, 2)]
        # In `Goblin 2 HP 7` the 2 is a part of the name. In `Goblin 7 HP 15 AC` it is not.
        more = _without_last_gear(match["more"], lexicon)
        takes_next = lexicon.is_figure(match["words"].strip()) and re.fullmatch(r"[0-9/]+(?: .*[0-9)])?", more)
        touches_its_label = re.match(r"[0-9]+[^\W\d_]", text)  # `Goblin 7hp 2 armour`.
        if touches_its_label or _ends_in_a_label(text, lexicon):
            takes_next = None
        return not takes_next and any(lexicon.is_figure(label) or is_money(label) for label in labels)
    return Typed(text).amount is not None and is_money(Typed(text).name)


def _without_last_gear(text: str, lexicon: Lexicon) -> str:
    """Take the gear off the end of `9 mace`, where a singular shows that the number is no count of it."""
    match = re.fullmatch(r"((?:.* )?(?!1 )[0-9]+) ([^0-9]*[^0-9s])", text)
    return match[1] if match and lexicon.gear(match[2]) else text


def _ends_in_a_label(text: str, lexicon: Lexicon) -> bool:
    """Whether a run of numbers and labels stops at a label, as `2 Power 4 Control Pilot 1` does.

    Each number then belongs to the label after it.
    """
    words = text.split()
    while len(words) > 1 and words[0].isdigit() and lexicon.is_figure(words[1]):
        label_words = 2 if lexicon.is_figure(" ".join(words[1:3])) else 1  # `Hit Points`.
        words = words[1 + label_words :]
    return not words or (words[0].isalpha() and not lexicon.is_figure(words[0]))


def _escape(name: str) -> str:
    """Write the advice to put a name in quotes, after a space; or nothing if it is too long to be a name."""
    if len(name) > limits.NAME:
        return ""
    return f' If it is all a name, put it in quotes: "{name}".'


def _refuse_figures_in(name: str, lexicon: Lexicon, own_split: Callable[[str], Split]) -> None:
    """Refuse a name that seems to hold a figure, a count such as `3 Goblins`, or a mistyped UPP."""
    escape = _escape(name)
    first, _, rest = name.partition(" ")
    several = _SEVERAL.fullmatch(f"{everyday().numbers.get(fold(first), first)} {rest}")
    if several or (first.isdigit() and exact(rest, lexicon.catalogue.stock)):
        count = several["count"] or several["times"] if several else first
        raise Refusal(
            f"For {count} of a kind, give /encounter add the name of one, and {count} in its option count.{escape}"
        )
    last = name.rpartition(" ")[2]
    if _LIKE_A_UPP.fullmatch(last) and " " in name and _has_upp(own_split):
        raise Refusal(f"{quoted(last)} is no UPP, which has six digits or capitals, as in 798A87.{escape}")
    if _UNLABELLED_RUN.search(name):
        raise Refusal(f"{quoted(name)} has figures with no names. Put each after its name, with commas between.")
    if _MARKED.search(name) or holds_a_figure(name[:_LONGEST], lexicon):
        raise Refusal(f"{quoted(name)} seems to hold a figure. Put a comma after the name.{escape}")
