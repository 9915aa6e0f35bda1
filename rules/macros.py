"""Saved rolls: what one may be called, and what `stab +2` comes to."""

import re
from collections.abc import Mapping

from rules.dice import DiceError, parse
from rules.dice.tree import Chain, write
from rules.text import limits
from rules.text.names import fold, listed, nearest, quoted, tidy
from rules.text.refusal import Refusal

_NAME = re.compile(r"[^\W\d_](?:[\w ']|-(?=[^\W\d]))*")
_REPEATS = re.compile(r"([0-9]{1,3}) ?# ?")
_NAME_END = re.compile(r"(?![\w']|-[^\W\d]{2})")
_PRODUCT = re.compile(r" ?(?:[*×/÷]|x ?[0-9(])", re.IGNORECASE)


def is_dice(text: str) -> bool:
    try:
        parse(text)
    except DiceError:
        return False
    return True


def macro_name(typed: str) -> str:
    name = tidy(typed)
    if is_dice(name):
        raise Refusal(f"{quoted(name)} reads as dice, so it cannot be a macro's name. Try a word, such as stab.")
    if len(name) > limits.NAME or not _NAME.fullmatch(name):
        raise Refusal(
            f"A macro's name begins with a letter, and has at most {limits.NAME} letters, digits and spaces: stab 2."
        )
    return name


def expand(typed: str, macros: Mapping[str, str]) -> str:
    """The roll that a macro and whatever follows it come to. Other text is left for the dice to judge."""
    text = tidy(typed)
    repeats = _REPEATS.match(text)
    text = text[repeats.end() :] if repeats else text
    for end in range(min(len(text), limits.NAME), 0, -1):
        start = fold(text[:end])
        if _NAME_END.match(text, end) and (name := next((each for each in macros if fold(each) == start), None)):
            return _adjusted(name, macros[name], text[end:], repeats[1] if repeats else None)
    if text[:1].isalpha() and not is_dice(typed) and (near := nearest(text, macros, cutoff=70)):
        raise Refusal(f"{quoted(text)} is neither dice nor one of your macros. Did you mean {listed(near, 'or')}?")
    return typed


def _adjusted(name: str, dice: str, rest: str, repeats: str | None) -> str:
    """Arithmetic goes before the macro's own test and label, so that neither swallows it."""
    saved = parse(dice)
    expression = write(saved.expression)
    if isinstance(saved.expression, Chain) and _PRODUCT.match(rest):
        expression = f"({expression})"
    times = int(repeats or saved.repeats)
    roll = parse(f"{'' if times == 1 else f'{times}#'}{expression} {rest.strip()}")
    label = ", ".join(filter(None, [saved.label or name, roll.label]))
    return f"{roll._replace(check=roll.check or saved.check)} # {label}"
