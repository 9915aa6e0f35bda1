"""Saved rolls: what one may be called, and what `stab +2` comes to."""

import re
from collections.abc import Mapping

from rules.dice import DiceError, Roll, parse
from rules.dice.scanner import DICE_AHEAD
from rules.dice.tree import Chain, Tagged, write
from rules.picks import is_pick
from rules.text import limits
from rules.text.names import fold, is_blank, listed, nearest, quoted, tidy
from rules.text.refusal import Refusal

_NAME = re.compile(r"[^\W\d_](?:[\w ']|-(?=[^\W\d]))*")
_REPEATS = re.compile(r"([0-9]{1,3}) ?# ?")
_NAME_END = re.compile(r"(?![\w']|-[^\W\d]{2})")
_PRODUCT = re.compile(r" ?(?:[*×/÷]|x ?[0-9(])", re.IGNORECASE)
_LABEL_MARK = re.compile(r"(?:(?:^|;) ?[0-9]+ ?#|[^#])*")  # All before it: the # of "3#stab" begins no label.
_BEFORE_TERM = re.compile(r"[-+*/×÷−–({,] ?$")
_DICE = re.compile(DICE_AHEAD, re.IGNORECASE)


def is_dice(text: str) -> bool:
    """Whether the text parses as a roll."""
    try:
        parse(text)
    except DiceError:
        return False
    return True


def macro_name(typed: str) -> str:
    """Return the typed text as a macro's name, with plain spacing and its case kept, or refuse it.

    A name begins with a letter, has only letters, digits and spaces, is not too long, and does not read as dice.
    """
    name = tidy(typed)
    if is_dice(name):
        raise Refusal(f"{quoted(name)} reads as dice, so it cannot be a macro's name. Try a word, such as stab.")
    if len(name) > limits.NAME or is_blank(name) or not _NAME.fullmatch(name):
        raise Refusal(
            f"A macro's name begins with a letter, and has at most {limits.NAME} letters, digits and spaces: stab 2."
        )
    return name


def may_name_macro(typed: str) -> bool:
    """Whether a typed roll could hold a macro's name: it has a semicolon or repeats, or does not parse as dice.

    Most cannot, and so need no look at the user's macros.
    """
    return ";" in typed or bool(_REPEATS.match(tidy(typed))) or not is_dice(typed)


def expand(typed: str, macros: Mapping[str, str]) -> str:
    """Return a typed roll with each macro's name replaced by what it stands for.

    `macros` maps names to saved rolls. Other text is left for the dice parser to judge. Refuses a word that looks like
    a mistyped macro, and a macro in a place where it cannot stand.
    """
    if pick_list := _pick_list_in(tidy(typed), macros):
        return pick_list
    parts = _parts(tidy(typed), macros)
    expanded = [_expanded(part, macros) for part in parts]
    if expanded == parts:
        return typed
    if len(parts) == 1:
        return expanded[0]
    rolls: list[Roll] = []
    for roll in map(parse, expanded):
        rolls += [roll, *roll.more]
    return spelled(rolls)


def spelled(rolls: list[Roll]) -> str:
    """Write parsed rolls as one text, with semicolons between them, that reads back as the same rolls.

    A # would swallow the later rolls, so an earlier label that needs one is left out.
    """
    *earlier, last = rolls
    texts = []
    for roll in earlier:
        text = f"{roll} {roll.label}".strip()
        bare = "#" not in roll.label and is_dice(text) and parse(text).label == roll.label
        texts.append(text if bare else str(roll))
    texts.append(f"{last} # {last.label}" if last.label else str(last))
    return "; ".join(texts)


def _pick_list_in(text: str, macros: Mapping[str, str]) -> str | None:
    """Return the text if it is a list to pick from, or the saved list that it names, or else None.

    Typed repeats, as in `3#loot`, replace the saved list's own. A macro called `pick lock` is still a macro.
    """
    repeats = _REPEATS.match(text)
    bare = text[repeats.end() :] if repeats else text
    if not (found := _macro_at(bare, macros)):
        return text if is_pick(text) else None
    if is_pick(text) and "," in bare.partition("#")[0]:
        return text
    name, rest = found
    if not is_pick(macros[name]) or rest.strip():
        return None
    if repeats:
        own_repeats = _REPEATS.match(macros[name])
        return repeats[0] + macros[name].removeprefix(own_repeats[0] if own_repeats else "")
    return macros[name]


def _saved_roll(name: str, macros: Mapping[str, str]) -> Roll:
    """Parse the named macro. Refuses one that is a list to pick from."""
    if is_pick(macros[name]):
        raise Refusal(
            f"{quoted(name)} is a list to pick from, so it stands alone: {name}, or 3#{name} for three picks."
        )
    return parse(macros[name])


def _parts(text: str, macros: Mapping[str, str]) -> list[str]:
    """Split a text into its rolls, at each semicolon that has dice or a macro after it and is not inside a # label."""
    unmarked = _LABEL_MARK.match(text)
    semicolons_before_label = unmarked[0].count(";") if unmarked else 0
    first, *others = text.split(";", semicolons_before_label)
    parts = [first]
    for other in others:
        if _DICE.match(other) or _macro_at(_REPEATS.sub("", other.strip(), 1), macros):
            parts.append(other.strip())
        else:
            parts[-1] += f";{other}"
    return parts


def _macro_at(text: str, macros: Mapping[str, str]) -> tuple[str, str] | None:
    """Return the longest macro's name that the text begins with, and the rest of the text; None if there is none.

    Case is ignored, and the name is returned as it was saved. It does not count if it ends in the middle of a word.
    """
    names = {fold(name): name for name in macros}
    for end in range(min(len(text), limits.NAME), 0, -1):
        if _NAME_END.match(text, end) and (name := names.get(fold(text[:end]))):
            return name, text[end:]
    return None


def _expanded(part: str, macros: Mapping[str, str]) -> str:
    """Expand the macros in one roll. Refuses a word that looks like a mistyped macro."""
    repeats = _REPEATS.match(part)
    text = part[repeats.end() :] if repeats else part
    if found := _macro_at(text, macros):
        name, rest = found
        return _adjusted(name, rest, repeats[1] if repeats else None, macros)
    expanded = _with_terms(part, macros)
    if text[:1].isalpha() and not _DICE.match(text) and (near := nearest(text, macros, cutoff=70)):
        raise Refusal(f"{quoted(text)} is neither dice nor one of your macros. Did you mean {listed(near, 'or')}?")
    return expanded


def _with_terms(text: str, macros: Mapping[str, str]) -> str:
    """Return the text with the macros that are terms of a roll, as in `d20+str`, expanded.

    A name counts only where the dice want a term, so the words of a label are never replaced. Refuses a term whose
    macro holds a test, several rolls or a list to pick from.
    """
    while True:  # Each turn lengthens the text, and the dice refuse one that is too long.
        try:
            parse(text)
        except DiceError as error:
            position = error.position or 0
            before, rest = text[:position], text[position:]
        else:
            return text
        # In "d20+str-dex" the hyphen is a minus, unless it is part of a macro's name.
        found = _macro_at(rest, macros) or _macro_at(rest.replace("-", " -", 1), macros)
        if not (found and _BEFORE_TERM.search(before)):
            return text
        name, rest = found
        saved = _saved_roll(name, macros)
        if saved.check or saved.repeats > 1 or saved.more:
            raise Refusal(f"{quoted(name)} holds a test or several rolls, so it can only come first: {name} +2.")
        text = before + write(Tagged(saved.expression, name)) + rest


def _adjusted(name: str, rest: str, repeats: str | None, macros: Mapping[str, str]) -> str:
    """Expand a macro that begins a roll, with the `rest` that was typed after it: `stab +2`.

    The arithmetic goes before the macro's own test and label, so that neither swallows it. A typed test or `repeats`
    replaces the macro's. The label is the macro's own, or else its name, followed by any typed one. Refuses a list to
    pick from, and `repeats` for a macro of several rolls.
    """
    saved = _saved_roll(name, macros)
    if saved.more and repeats:
        raise Refusal(f"{quoted(name)} holds several rolls, so it cannot be repeated. Press Again instead.")
    expression = write(saved.expression)
    if isinstance(saved.expression, Chain) and _PRODUCT.match(rest):
        expression = f"({expression})"
    times = int(repeats or saved.repeats)
    prefix = "" if times == 1 else f"{times}#"
    roll = parse(_with_terms(f"{prefix}{expression} {rest.strip()}", macros))
    label = ", ".join(filter(None, [saved.label or name, roll.label]))
    return spelled([roll._replace(check=roll.check or saved.check, label=label), *saved.more, *roll.more])
