"""The first part of a stat line: a name, and any figures that follow it with no comma.

A name never swallows a figure. Where the figure is plain to see, the part is divided; where it is not, it is refused.
"""

import re
from collections.abc import Callable

from rules.sheets.amounts import Typed, is_money
from rules.sheets.lexicon import Lexicon
from rules.sheets.name_doubts import holds_a_figure, refuse_a_misspelt_label
from rules.sheets.parts import DICE, Part
from rules.sheets.words import everyday, singulars
from rules.text import limits
from rules.text.names import exact, fold, quoted
from rules.text.refusal import Refusal

Split = tuple[str, list[str]]  # A name, and the parts that came with it.
OwnSplit = Callable[[str], Split]  # A game's own way to split a name from what follows it, as from a UPP.

_MOST_WORDS = 20  # A figure is looked for no further on, since a name is shorter.
_LONGEST = 200  # Characters of a name that are searched for known words. A longer name is refused elsewhere.
_LABEL = r"(?P<label>[^\W\d_](?:[^\W\d_]|[ '/.-]){0,40}?(?: ?\([^()0-9]+\))?)"  # `HP`, `Pilot (Small Craft)`.
# The start of `HP 7`, `Medic-2` or `Spot 55%`.
_LABEL_FIRST = re.compile(rf"{_LABEL} ?[:=]? ?(?P<mark>[+-]?) ?\(?[0-9]+ ?(?P<percent>%?)")
# `7 HP 15 AC`, `+2 to dodge`.
_NUMBER_FIRST = re.compile(rf"(?:{DICE}|[+]?[0-9]+(?:/[0-9]+)?%?) ?(?:to )?(?P<words>[^\W\d_][^0-9(]*)(?P<more>.*)")
# Numbers that no name has: `+2`, `45%`, `3/7`, `2d6`, `(15)`, or two in a row.
_MARKED = re.compile(
    r" [0-9]+ [0-9]+ |(?<![^ (\[])(?:[+-][0-9]|[0-9]+ ?%|[0-9]+/[0-9]|[0-9]{1,3}[dD][0-9]+\b)|\([0-9]+\)"
)
# `3 Goblins`, `3x Goblin`, `Goblin x3`, `Goblins (3)`.
_SEVERAL = re.compile(
    r"(?i)(?P<count>[0-9]{1,3})(?: ?[x×] .+| [^\W\d_]+(?: [^\W\d_]+)?s)"
    r"|.+(?: \(?[x×] ?|s \()(?P<times>[0-9]{1,3})\)?"
)
# A UPP, perhaps mistyped: five to seven signs, of which at least four are digits, as in `798A87` or `7777A`.
_LIKE_A_UPP = re.compile(r"(?=(?:[A-Za-z]*[0-9]){4})[0-9A-Ha-h]{5,7}(?:-[0-9A-F])?")
_MORE_AFTER_BRACKETS = re.compile(r"(?P<head>[^()\[]+[(\[][^()\]]+[)\]])[ :-]+(?P<rest>\w.*)")  # `Orc (15 hp) AC 13`.
_UNLABELLED_RUN = re.compile(r" [0-9][0-9/]* [0-9][0-9/]* [0-9]| (?:[0-9]+/){3}[0-9]")  # `Dov 45 50 60`.
_IN_QUOTES = re.compile(r'"(?P<name>[^"]+)"')
# What joins a name to its figures, and is no part of it: `Orc:`, `Orc -`, `Guard with`, `Mara UPP`.
_JOINT = re.compile(r"(?i)(?: ?[:=/-]|(?<=[a-z]{3})\.|(?<=\))\.| with|(?:^| )UPP)+$")
_NUMBERED_NAME = re.compile(r"[A-Z][a-z]+ [0-9]{1,2}")  # `Guard 2`, `Will 3`.
_UPP_DIGITS = 6
_LONGEST_COIN = 3  # Letters, as in `MCr`. A longer word for money, such as Gold, may well be in a name.


def split_opening(first: str, lexicon: Lexicon, own_split: OwnSplit) -> Split:
    """Split a stat line's first part into the name and any parts that follow it: `Orc HP 15`, `Orc (15 hp)`.

    A name in quotes, or a stock name, is never split. Quotes and a leading `Name:` are dropped. Refuse a name that is
    or holds a figure, gives a count, or ends in a misspelt label or UPP.
    """
    if quoted_name := _IN_QUOTES.fullmatch(first):
        return quoted_name["name"], []
    if exact(first, getattr(lexicon.catalogue, "stock", ())):
        return first, []
    name, parts = _split_brackets(first, lexicon, own_split) or _split_words(first, lexicon, own_split)
    name = re.sub(r"(?i)^name: ?", "", name)
    if parts:
        name = _JOINT.sub("", name)
    if parts and not name:
        raise Refusal(f"A stat line begins with the name, and {quoted(first)} is a figure.{_advise_quotes(first)}")
    _refuse_figures_in(name, lexicon, own_split)
    if parts and not _is_own_part(parts[0], own_split):  # A UPP may follow any name.
        refuse_a_misspelt_label(name, parts, lexicon)
    return name, parts


def _split_brackets(first: str, lexicon: Lexicon, own_split: OwnSplit) -> Split | None:
    """Split a name from figures in its brackets: `Orc (15 hp, AC 13)`, `Mara (798A87)`.

    More parts may follow the brackets. Returns None for `Orc (chief)`, whose brackets are a part of the name, and if a
    figure comes before the brackets.
    """
    more = _MORE_AFTER_BRACKETS.fullmatch(first)
    part = Part.of(more["head"] if more else first)
    if re.search("[0-9]", part.name) and _split_words(part.name, lexicon, own_split)[1]:
        return None
    if not any(_opens_with_figure(item, lexicon) or _is_own_part(item, own_split) for item in part.bracketed):
        return None
    parts = [*part.bracketed, more["rest"]] if more else part.bracketed
    return part.name, parts


def _split_words(first: str, lexicon: Lexicon, own_split: OwnSplit) -> Split:
    """Split a line's first part into the name and the parts after it, at the first word that opens a figure.

    Gear after `with` divides it too, and a UPP becomes a note in a game that has none. With no such word, all of it is
    the name.
    """
    words = first.split(" ")
    for place, word in enumerate(words[:_MOST_WORDS]):
        name = " ".join(words[:place])
        tail = " ".join(words[place:])
        after_word = " ".join(words[place + 1 :])
        if _is_a_level(name, tail, lexicon):
            continue
        follows_a_joint = fold(name).endswith((" with", ":", " -"))
        if follows_a_joint and lexicon.gear(re.sub(r"(?i)^an? ", "", tail)):
            return name, [tail]
        is_like_a_upp = _LIKE_A_UPP.fullmatch(word)
        is_upp = is_like_a_upp and _is_own_part(word, own_split)  # `7778AC` is no AC.
        is_numbered_name = not name and _NUMBERED_NAME.fullmatch(tail)
        if not (is_upp or is_numbered_name) and _opens_with_figure(tail, lexicon):
            return name, [tail]
        shorter_name, own_parts = own_split(f"{name} {word}".strip())
        if own_parts:
            return shorter_name, _with_rest(own_parts, after_word.lstrip(":- "))
        if name and is_like_a_upp and len(word) == _UPP_DIGITS and not _has_upp(own_split):
            return name, _with_rest([f"Notes (UPP {word})"], after_word)
    return first, []


def _with_rest(parts: list[str], rest: str) -> list[str]:
    """Return the parts, followed by `rest` unless that is empty."""
    return [*parts, rest] if rest else parts


def _is_own_part(text: str, own_split: OwnSplit) -> bool:
    """Whether the game would split this text from a name before it, as it may a UPP."""
    _, parts = own_split(f"Name {text}")
    return bool(parts)


def _is_a_level(name: str, tail: str, lexicon: Lexicon) -> bool:
    """Whether the number that opens `tail` is the level of a class that ends `name`: `Cleric` and `2 AC 4 HP 9`."""
    follows_a_class = fold(name).rpartition(" ")[2] in everyday().classes
    return follows_a_class and bool(re.match(r"[0-9] \w+ [0-9]", tail)) and not _has_no_spare_number(tail, lexicon)


def _has_upp(own_split: OwnSplit) -> bool:
    """Whether the game reads a UPP after a name."""
    return _is_own_part("777777", own_split)


def _opens_with_figure(text: str, lexicon: Lexicon) -> bool:
    """Whether the text starts with a known figure, a sum of money, or a skill with a sign or a percentage."""
    if match := _LABEL_FIRST.match(text):
        return _is_label_then_number(match, lexicon)
    if match := _NUMBER_FIRST.fullmatch(text):
        return _is_number_then_label(match, lexicon)
    typed = Typed(text)
    return typed.amount is not None and is_money(typed.name)


def _is_label_then_number(match: re.Match[str], lexicon: Lexicon) -> bool:
    """Whether a match of `_LABEL_FIRST` is a known figure, a sum of money, or a skill with a sign or a percentage.

    A label in mixed case that touches its number is not: `HP7` is a figure, and `Dex7` a name.
    """
    label = match["label"]
    if lexicon.is_figure(label) or (is_money(label) and len(label) <= _LONGEST_COIN):
        touches_its_number = match.string[len(label)].isdigit()
        return not touches_its_number or label.isupper() or label.islower()  # `HP7` is a figure, and `Dex7` a name.
    return bool(match["mark"] or match["percent"]) and lexicon.is_skill(Part.of(label).name)


def _is_number_then_label(match: re.Match[str], lexicon: Lexicon) -> bool:
    """Whether the number that opens a match of `_NUMBER_FIRST` belongs to a known figure or coin after it.

    After `Goblin`, the 7 of `7 HP 15 AC` does. The 2 of `2 HP 7` does not, since HP has the next number.
    """
    text = match.string
    has_next_number = lexicon.is_figure(match["words"].strip()) and re.match(r"[0-9/]+(?: |$)", match["more"])
    touches_its_label = re.match(r"[0-9]+[^\W\d_]", text)  # `7hp 2 armour`.
    if has_next_number and not (touches_its_label or _has_no_spare_number(text, lexicon)):
        return False
    words = match["words"].split()
    labels = [" ".join(words[:count]) for count in (1, 2)]
    return any(lexicon.is_figure(label) or is_money(label) for label in labels)


def _has_no_spare_number(text: str, lexicon: Lexicon) -> bool:
    """Whether each number of a run can belong to the label after it, with none left over at the end.

    That is so in `7 HP 15 AC`, `7 HP 15 AC Pilot 1` and `7 HP 20 gp`. In `2 AC 16 HP 11 spear`, the 11 is left over.
    """
    words = text.split()
    while len(words) > 1 and words[0].lstrip("+").isdigit() and lexicon.is_figure(words[1]):
        label_words = 2 if lexicon.is_figure(" ".join(words[1:3])) else 1  # `Hit Points`.
        words = words[1 + label_words :]
    if not words:
        return True
    if words[0].isdigit() and len(words) > 1:
        return is_money(words[1]) or singulars(words[1]) != [words[1]]  # A sum, or a count of things.
    return words[0].isalpha() and not lexicon.is_figure(words[0])


def _advise_quotes(name: str) -> str:
    """Write the advice to put a name in quotes, after a space; or nothing if it is too long to be a name."""
    if len(name) > limits.NAME:
        return ""
    return f' If it is all a name, put it in quotes: "{name}".'


def _count_in(name: str, lexicon: Lexicon) -> str | None:
    """Return the digits of the count in a name such as `3 Goblins`, `three Goblins` or `Goblin x3`; else None."""
    first, _, rest = name.partition(" ")
    in_digits = everyday().numbers.get(fold(first), first)
    if several := _SEVERAL.fullmatch(f"{in_digits} {rest}"):
        return several["count"] or several["times"]
    return first if first.isdigit() and exact(rest, lexicon.catalogue.stock) else None


def _refuse_figures_in(name: str, lexicon: Lexicon, own_split: OwnSplit) -> None:
    """Refuse a name that seems to hold a figure, a count such as `3 Goblins`, or a mistyped UPP."""
    advice = _advise_quotes(name)
    if not _MARKED.search(name.rpartition(" ")[0]) and (count := _count_in(name, lexicon)):
        raise Refusal(
            f"For {count} of a kind, give /encounter add the name of one, and {count} in its option count.{advice}"
        )
    last = name.rpartition(" ")[2]
    if _LIKE_A_UPP.fullmatch(last) and " " in name and _has_upp(own_split):
        raise Refusal(f"{quoted(last)} is no UPP, which has six digits or capitals, as in 798A87.{advice}")
    if _UNLABELLED_RUN.search(name):
        raise Refusal(f"{quoted(name)} has figures with no names. Put each after its name, with commas between.")
    if _MARKED.search(name) or holds_a_figure(name[:_LONGEST], lexicon):
        raise Refusal(f"{quoted(name)} seems to hold a figure. Put a comma after the name.{advice}")
