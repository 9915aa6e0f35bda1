"""Dividing a part that was refused whole, because it is several parts typed with no commas between them."""

import re

from rules.sheets.amounts import is_money
from rules.sheets.lexicon import Lexicon
from rules.sheets.parts import DICE
from rules.sheets.words import everyday, plain_label
from rules.text.names import exact, fold

COMMA_ADVICE = "Put a comma between any two parts."

_LONGEST = 300  # Characters.
_LONGEST_NAME = 3  # Words in the name of listed gear.
_ENDS_A_PART = re.compile(rf"[^\W\d_].*(?:[ +/-][0-9]+(?:%|'|\*+| ?ft| ?m|/day)?|[)\]]|[ +]{DICE}(?: [a-z]+)?)")
_ENDS_IN_A_DC = re.compile(r"(?i)(?<!spell )(?<!spell save )\bDC ?[0-9]+$")  # The score that follows is the save's.
_COUNTED = re.compile(r"[0-9]+ ?([^\W\d_]+)(?:$| (?![+-]?[0-9]))")
_TWO_SUMS = re.compile(r"[0-9]+ ?([^\W\d_]+) [0-9]+ ?([^\W\d_]+)")  # `30 gp 5 sp`.
_SPEED = re.compile(r"(?i)(?:fly|swim|climb|burrow|walk|move):? [0-9]+ ?(?:ft|m|')")
_SIGN_AND_SUM = re.compile(r"[$£€¥][0-9]")
_REST_OF_AN_ATTACK = re.compile(rf"(?i)(?:to )?hit {DICE}")
_WORDS_AFTER_DICE = re.compile(rf" {DICE} [\w$£€¥]")
_ENDS_IN_DICE = re.compile(rf"[ +]{DICE}$")
_SMALL_COUNTER = re.compile(r"[^\W\d_][^0-9(]{0,40} [0-9]/[0-9]\b")
_LABEL = re.compile(r"([^\W\d_](?:[^\W\d_]|[ .']){0,40}?)[ :=]*[+-]?[0-9]")
_SEVERAL_PARTS = re.compile(r".[0-9%)] [^\W\d_]+(?: [^\W\d_]+|[ :=]*[+-]?[0-9])")


def divide_run(text: str, lexicon: Lexicon) -> list[str] | None:
    """The text in two, divided at the first place where one part ends and a known one begins; None if nowhere."""
    words = text.split(" ") if len(text) <= _LONGEST else []
    for place in range(1, len(words)):
        head = " ".join(words[:place])
        rest = " ".join(words[place:])
        if head.count("(") != head.count(")") or _ENDS_IN_A_DC.search(head) or _REST_OF_AN_ATTACK.match(rest):
            continue
        counted = _COUNTED.fullmatch(head)
        is_whole = _ENDS_A_PART.fullmatch(head) or (counted and lexicon.is_figure(counted[1]))
        if is_whole and (_opens_with_figure(rest, lexicon) or _opens_with_gear(rest, lexicon)):
            return [head, rest]
        if _SPEED.fullmatch(head) and everyday().is_melee(words[place]):
            return [head, rest]
        if _ENDS_IN_DICE.search(head) and _opens_with_things_or_an_attack(rest):
            return [head, rest]
        if lexicon.gear(head) and (_opens_with_figure(rest, lexicon) or _is_other_gear(head, rest, lexicon)):
            # In `Vest SDC 50` the figure is the vest's own, and must not go to its wearer.
            return None if _opens_with_pool(rest, lexicon) else [head, rest]
    return None


def seems_a_run(text: str) -> bool:
    """Whether more words and figures follow a figure, outside any brackets."""
    return bool(_SEVERAL_PARTS.search(re.sub(r"\([^()]*\)", "()", text).lstrip("0123456789")))


def may_lack_a_comma(text: str) -> bool:
    """Whether more follows a figure or dice, outside any brackets."""
    return seems_a_run(text) or bool(_WORDS_AFTER_DICE.search(re.sub(r"\([^()]*\)", "()", text)))


def _opens_with_figure(text: str, lexicon: Lexicon) -> bool:
    """Whether text starts with money, a tally, or a known figure or skill.

    Level, armour and what is rolled in play do not count.
    """
    sums = _TWO_SUMS.match(text)
    if _SIGN_AND_SUM.match(text) or (sums and all(map(is_money, sums.groups()))):
        return True
    if counted := _COUNTED.match(text):
        return everyday().is_tally(counted[1]) or is_money(counted[1])
    match = _LABEL.match(text)
    if not match or plain_label(match[1]) in (*everyday().rolled_in_play, "level", "armour"):
        return False  # These may belong to the weapon, skill or suit before them.
    return lexicon.is_figure(match[1]) or lexicon.is_skill(match[1]) or is_money(match[1])


def _opens_with_things_or_an_attack(text: str) -> bool:
    """Whether text starts a new part, and so does not belong to the attack before it.

    Examples are `40 arrows`, `rope`, `Init +1`, `Surge 1/1` and `Knife 30% 1d4`.
    """
    if everyday().is_thing(text) and fold(text.split()[0]) not in everyday().harms:
        return True
    if re.match(r"(?i)init(?:iative)?[ :=]*[+-]?[0-9]", text):
        return True
    if counted := _COUNTED.match(text):
        return everyday().is_thing(counted[1])
    if _SMALL_COUNTER.match(text):
        return plain_label(text.split()[0]) not in (*everyday().harms, "range")
    match = _LABEL.match(text)
    return bool(match and (everyday().is_melee(match[1]) or everyday().is_ranged(match[1])))


def _opens_with_pool(text: str, lexicon: Lexicon) -> bool:
    """Whether text starts with the label of one of the sheet's pools, or with AC or MDC."""
    match = _LABEL.match(text)
    return bool(match and (lexicon.level(match[1]) or plain_label(match[1]) in ("ac", "mdc")))


def _opens_with_gear(text: str, lexicon: Lexicon) -> bool:
    """Whether the first word or few words of text name known gear."""
    words = text.split(" ")
    return any(lexicon.gear(" ".join(words[:count])) for count in range(1, _LONGEST_NAME + 1))


def _is_other_gear(head: str, rest: str, lexicon: Lexicon) -> bool:
    """Whether `head` and `rest` name gear of two different kinds, as in `Rifle Cloth`, or `rest` is an everyday name.

    Two weapons do not count, since their names together may be the name of a third.
    """
    first, second = lexicon.gear(head), lexicon.gear(re.sub(r"(?i) armou?r$", "", rest)) or lexicon.gear(rest)
    if second is None and exact(rest, lexicon.catalogue.aliases):
        return True  # An everyday name for gear that the catalogue lacks, such as Flak Jacket.
    return bool(first and second and first[0] is not second[0])
