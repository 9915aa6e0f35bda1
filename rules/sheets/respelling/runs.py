"""Dividing a run: several parts that were typed with no commas between them, as in `AC 15 Scimitar +4 (1d6+2)`."""

import re

from rules.sheets.amounts import is_money
from rules.sheets.lexicon import Lexicon
from rules.sheets.parts import DICE, figure
from rules.sheets.respelling.shapes import AMOUNT, LONGEST_GEAR_NAME, LONGEST_PART, WORDS, Context, Respelt
from rules.sheets.words import everyday, plain_label
from rules.text.names import exact, fold

# What stands for a comma after a figure, outside brackets: `HP 12 - AC 15`, `HP 12. AC 15`.
_JOINT = re.compile(r"(?<=[0-9)%])(?: - | / | \* |\. |/(?=[A-Z]{3} [0-9]))(?=[^\W\d_][^()]*(?:\(|$))")
_SUM_THEN_WORDS = re.compile(r"(?P<head>[0-9]+ ?(?P<coin>[^\W\d_]+)) (?P<rest>[^0-9]+)")  # `300 credits rifle`.
_WORDS_THEN_A_STOP = re.compile(r"(?P<head>[^0-9(:]*[a-z]{4})[.:] (?P<rest>.+)")  # `glaciologist: Hit Points 11`.
_DASH_BETWEEN_WORDS = re.compile(r"(?P<head>[^0-9(:]+) [-*•] (?P<rest>[^\W\d_][^(]*[0-9].*)")  # `Laser Rifle - HP 7`.
_WORDS_STROKE_NUMBER = re.compile(rf"({WORDS}) / ([0-9].*)")  # `cutlass / 300cr`.
# `AC 15 Axe +4 (1d6)`.
_LABEL_FIRST_RUN = re.compile(
    rf"(?i)(?P<head>(?P<label>{WORDS}) ?[:=]? ?{AMOUNT}(?: ?\([^()]*\))?)\.? (?P<rest>[^\W\d_].*)"
)
# `7 HP 15 AC`.
_NUMBER_FIRST_RUN = re.compile(
    rf"(?i)(?P<head>{AMOUNT} ?(?:to |on )?(?P<label>{WORDS})) (?P<rest>[0-9+].*|[^\W\d_].*[0-9].*)"
)
_SKILL_THEN_WEAPON = re.compile(rf"(?i){WORDS} [0-9]+ (?!dmg|damage|for|to ){WORDS} [0-9].*")  # `Dodge 25 club 1d8`.
# `HP 7 notes: shy`.
_BEFORE_A_HEADING = re.compile(r"(?i)([^:(]*[0-9][^:(]*) ((?:notes?|gear|equipment|inventory|items?|skills?):.+)")
_WITH_SPARES = re.compile(r"(?i)(?:with|w/|and|\+) (?P<spares>[0-9]+ [^\W\d_]+)")  # After a gun: `with 3 clips`.
_AND_MORE = re.compile(r"(?i)(?:and|&) (?:an? )?(?P<more>.+)")  # `and a Knife`.
# A name that ends in a number, a bracket or dice: `Medic-2`, `Axe (1d8)`, `Axe 1d8 fire`.
_ENDS_A_PART = re.compile(rf"[^\W\d_].*(?:[ +/-][0-9]+(?:%|'|\*+| ?ft| ?m|/day)?|[)\]]|[ +]{DICE}(?: [a-z]+)?)")
_ENDS_IN_A_DC = re.compile(r"(?i)(?<!spell )(?<!spell save )\bDC ?[0-9]+$")  # The score that follows is the save's.
_ENDS_IN_A_LOOSE_BONUS = re.compile(r"d[0-9]+[+-][0-9]+ [+-][0-9]+$")  # `1d6+3 +1`, before `longsword`.
# The start of `40 arrows`, but not of `2 HP 7`, whose word has a number of its own.
_COUNTED = re.compile(r"[0-9]+ ?(?P<word>[^\W\d_]+)(?:$| (?![+-]?[0-9]))")
_TWO_SUMS = re.compile(r"[0-9]+ ?([^\W\d_]+) [0-9]+ ?([^\W\d_]+)")  # `30 gp 5 sp`.
_SPEED = re.compile(r"(?i)(?:fly|swim|climb|burrow|walk|move):? [0-9]+ ?(?:ft|m|')")  # `fly 80 ft`.
_SIGN_AND_SUM = re.compile(r"[$£€¥][0-9]")  # `$50`.
_REST_OF_AN_ATTACK = re.compile(rf"(?i)(?:to )?hit {DICE}")  # `to hit 1d8`.
_WORDS_AFTER_DICE = re.compile(rf" {DICE} (?!(?i:m\.?d\b))[\w$£€¥]")  # `MD` is a kind of damage.
_ENDS_IN_DICE = re.compile(rf"[ +]{DICE}$")
_SMALL_COUNTER = re.compile(r"[^\W\d_][^0-9(]{0,40} [0-9]/[0-9]\b")  # `Second Wind 1/1`.
# The words before a first number: `Hit Points` in `Hit Points: 7`.
_LABEL = re.compile(r"(?P<label>[^\W\d_](?:[^\W\d_]|[ .']){0,40}?)[ :=]*[+-]?[0-9]")
# A figure, and then two words or another figure: `HP 7 long sword`, `HP 7 AC 15`.
_SEVERAL_PARTS = re.compile(r".[0-9%)] [^\W\d_]+(?: [^\W\d_]+|[ :=]*[+-]?[0-9])")


def divide_at_joints(text: str, context: Context) -> Respelt:
    """Divide a part at dashes, strokes or stops that stand for commas (`HP 12 - AC 15`), or before `notes:`."""
    parts = _JOINT.split(text)
    if len(parts) > 1:
        return parts
    for pattern in (_WORDS_STROKE_NUMBER, _BEFORE_A_HEADING):
        if match := pattern.fullmatch(text):
            return list(match.groups())
    match = _WORDS_THEN_A_STOP.fullmatch(text)
    if match and _opens_with_declared_figure(match["rest"], context.lexicon):
        return [match["head"], match["rest"]]
    match = _DASH_BETWEEN_WORDS.fullmatch(text)
    if not match or context.lexicon.is_skill(match["head"]):
        return None  # After a skill, the dash may lead to its speciality: `Pilot - Small Craft 2`.
    head = match["head"]
    rest = match["rest"]
    has_more_words = " " in head or rest.count(" ") > 1  # Three words alone may be one part.
    return [head, rest] if has_more_words else None


def divide_after_upp(text: str, context: Context) -> Respelt:
    """Divide a run in two after the UPP that opens it, whose digits would pass for a count: `996543 medkit`."""
    first, _, rest = text.partition(" ")
    is_a_sum = any(is_money(word) or everyday().is_tally(word) for word in rest.split()[:1])  # `100000 credits`.
    return [first, rest] if rest and context.lexicon.is_upp(first) and not is_a_sum else None


def divide_after_figure(text: str, context: Context) -> Respelt:
    """Divide a run in two after the known figure, skill or sum that opens it: `AC 15 Axe +4 (1d6)`, `7 HP 15 AC`."""
    lexicon = context.lexicon
    paid = _SUM_THEN_WORDS.fullmatch(text)
    if paid and is_money(paid["coin"]) and lexicon.gear(paid["rest"]):
        return [paid["head"], paid["rest"]]
    match = _LABEL_FIRST_RUN.fullmatch(text) or _NUMBER_FIRST_RUN.fullmatch(text)
    if not match:
        return None
    head = match["head"]
    rest = match["rest"]
    label = match["label"].rstrip("-")
    if lexicon.is_skill(label) and head[-1].isdigit() and _SKILL_THEN_WEAPON.fullmatch(text):
        return [head, rest]
    is_skill = lexicon.is_listed_skill(label) and not lexicon.gear(label)
    if not (is_skill or lexicon.is_figure(label) or is_money(label)):
        return None
    # A word or two after a figure may be its unit, as in `Weight 80 kg` and `Ki 3/3 short`.
    rest_is_a_part = re.search("[0-9]", rest) or lexicon.gear(rest) or is_skill
    return [head, rest] if rest_is_a_part else None


def divide_after_gear(text: str, context: Context) -> Respelt:
    """Divide a run in two after the known gear that opens it: `Rifle and Cloth`, `Cloth Medic-2`.

    Return None unless the rest is plainly a part of its own: more gear, spares, a listed skill, a tally or money.
    """
    lexicon = context.lexicon
    whole = figure(text)
    if whole and (lexicon.is_skill(whole.label) or lexicon.gear(whole.label)):
        return None
    words = text.split(" ")
    for place in range(min(len(words) - 1, LONGEST_GEAR_NAME), 0, -1):
        name = " ".join(words[:place])
        rest = _part_after_gear(" ".join(words[place:]), lexicon)
        if rest and lexicon.gear(name):
            return [name, rest]
    return None


def _part_after_gear(text: str, lexicon: Lexicon) -> str | None:
    """Return text that follows gear's name, less any `and` or `with`, if it is plainly a part of its own; else None."""
    if spares := _WITH_SPARES.fullmatch(text):
        return spares["spares"]
    joined = _AND_MORE.fullmatch(text)
    if joined and lexicon.is_gear_or_items(joined["more"]):
        return joined["more"]
    number = figure(text)
    label = number.label if number else ""
    return text if lexicon.is_listed_skill(label) or everyday().is_tally(label) or is_money(label) else None


def divide_after_dice(text: str, context: Context) -> Respelt:
    """Divide `Rapier +6 1d8+4 Stealth +8` before the skill, which would otherwise pass for a type of damage.

    Any other known part after the dice divides it too. Text with a bracket does not fit this rule.
    """
    if "(" in text or not re.search(DICE, text):
        return None
    rest = text
    while parts := divide_run(rest, context.lexicon):
        head, rest = parts
        if re.search(rf"[ +]{DICE}(?: [a-z]+)?$", head):
            return [text.removesuffix(rest).strip(), rest]
    return None


def divide_run(text: str, lexicon: Lexicon) -> Respelt:
    """Divide text in two at the first place where one part ends and a known one begins; None if there is no such place.

    This is the last resort for a part that was refused whole. Gear followed by a pool, as in `Vest SDC 50`, is not
    divided, and nor is text that is too long to be a part.
    """
    words = text.split(" ") if len(text) <= LONGEST_PART else []
    for place in range(1, len(words)):
        head = " ".join(words[:place])
        rest = " ".join(words[place:])
        if _is_unfinished(head) or _REST_OF_AN_ATTACK.match(rest):
            continue
        counted = _COUNTED.fullmatch(head)
        is_whole = _ENDS_A_PART.fullmatch(head) or (counted and lexicon.is_figure(counted["word"]))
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


def _is_unfinished(text: str) -> bool:
    """Whether text ends in an open bracket, in a DC with no save, or in a bonus that may be the next weapon's."""
    has_open_bracket = text.count("(") != text.count(")")
    return bool(has_open_bracket or _ENDS_IN_A_DC.search(text) or _ENDS_IN_A_LOOSE_BONUS.search(text))


def seems_a_run(text: str) -> bool:
    """Whether text seems to be several parts: outside any brackets, two words or another figure follow a figure."""
    return bool(_SEVERAL_PARTS.search(re.sub(r"\([^()]*\)", "()", text).lstrip(".0123456789")))


def may_lack_a_comma(text: str) -> bool:
    """Whether text may be several parts: it `seems_a_run`, or outside any brackets even one word follows dice."""
    return seems_a_run(text) or bool(_WORDS_AFTER_DICE.search(re.sub(r"\([^()]*\)", "()", text)))


def _opens_with_figure(text: str, lexicon: Lexicon) -> bool:
    """Whether text starts with money, a tally, or a known figure or skill.

    Level, armour and words such as `damage` do not count, since they may belong to what stands before them.
    """
    sums = _TWO_SUMS.match(text)
    if _SIGN_AND_SUM.match(text) or (sums and all(map(is_money, sums.groups()))):
        return True
    if counted := _COUNTED.match(text):
        return everyday().is_tally(counted["word"]) or is_money(counted["word"])
    match = _LABEL.match(text)
    if not match or plain_label(match["label"]) in (*everyday().rolled_in_play, "level", "armour"):
        return False  # These may belong to the weapon, skill or suit before them.
    return lexicon.is_figure(match["label"]) or lexicon.is_skill(match["label"]) or is_money(match["label"])


def _opens_with_things_or_an_attack(text: str) -> bool:
    """Whether text starts a new part, and so does not belong to the attack before it.

    Examples are `40 arrows`, `rope`, `Init +1`, `Surge 1/1` and `Knife 30% 1d4`.
    """
    if everyday().is_thing(text) and fold(text.split()[0]) not in everyday().harms:
        return True
    if re.match(r"(?i)init(?:iative)?[ :=]*[+-]?[0-9]", text):
        return True
    if counted := _COUNTED.match(text):
        return everyday().is_thing(counted["word"])
    if _SMALL_COUNTER.match(text):
        return plain_label(text.split()[0]) not in (*everyday().harms, "range")
    match = _LABEL.match(text)
    return bool(match and everyday().is_weapon(match["label"]))


def _opens_with_declared_figure(text: str, lexicon: Lexicon) -> bool:
    """Whether text starts with the label of one of the game's own figures, and a number."""
    match = _LABEL.match(text)
    return bool(match and lexicon.is_declared(match[1]))


def _opens_with_pool(text: str, lexicon: Lexicon) -> bool:
    """Whether text starts with the label of one of the sheet's pools, or with AC or MDC."""
    match = _LABEL.match(text)
    return bool(match and (lexicon.level(match["label"]) or plain_label(match["label"]) in ("ac", "mdc")))


def _opens_with_gear(text: str, lexicon: Lexicon) -> bool:
    """Whether the first word or few words of text name known gear."""
    words = text.split(" ")
    return any(lexicon.gear(" ".join(words[:count])) for count in range(1, LONGEST_GEAR_NAME + 1))


def _is_other_gear(head: str, rest: str, lexicon: Lexicon) -> bool:
    """Whether `head` and `rest` name gear of two different kinds, as in `Rifle Cloth`.

    Two weapons do not count, since their names together may be the name of a third. It is also True if `rest` is one of
    the catalogue's aliases that leads to no known gear.
    """
    first = lexicon.gear(head)
    second = lexicon.gear(re.sub(r"(?i) armou?r$", "", rest)) or lexicon.gear(rest)
    if second is None and exact(rest, lexicon.catalogue.aliases):
        return True  # An everyday name for gear that the catalogue lacks, such as Flak Jacket.
    if not (first and second):
        return False
    first_shelf, _ = first
    second_shelf, _ = second
    return first_shelf is not second_shelf
