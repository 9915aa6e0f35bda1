"""Respelling an attack so that all its figures are in its brackets: `Longsword +5 (1d8+3)`, `Bow +4 1d6 80/320`."""

import re

from rules.sheets.advice import PUT_A_COMMA, Doubt, RefusalWithTips
from rules.sheets.lexicon import Lexicon
from rules.sheets.parts import DICE, Part, split_parts
from rules.sheets.respelling.shapes import HIT, THING, WORDS, Context, Respelt
from rules.sheets.words import everyday, plain_label
from rules.text.names import quoted

NAME_THEN_DICE = re.compile(rf"(?i){THING} (?P<inside>{DICE}(?:\+{DICE})?(?: .*)?)")  # `Club 1d6`.

_WITH_A_HIT = (
    re.compile(rf"(?i){THING} {HIT} ?[(\[](?P<inside>.*)[)\]]"),  # `Axe +5 (1d8)`.
    re.compile(rf"(?i){THING} ?[(\[](?P<inside>.*)[)\]] {HIT}"),  # `Axe (1d8) +5`.
    re.compile(  # `Axe +5 1d8`.
        rf"(?i){THING}(?: |(?<=[a-z])(?=\+)){HIT}(?: ?/ ?| for | dmg:? | damage:? | )(?P<inside>{DICE}.*)"
    ),
    re.compile(rf"(?i){THING} ?\({HIT}\) (?P<inside>{DICE}.*)"),  # `Axe (+5) 1d8`.
)
_HIT_IN_BRACKETS = re.compile(r"(?i)(?:to hit ?)?[+-] ?[0-9]+(?: to hit)?|[0-9]+ ?%")  # `+5`, `+5 to hit`, `55%`.
# `Fire Breath DC 13 dex 4d6`.
_SAVE_THEN_DICE = re.compile(rf"(?i){THING} (?P<save>DC ?[0-9]{{1,2}} [a-z]+)(?: save)? (?P<inside>{DICE}.*)")
# `Bow (+4, 1d6) 80/320 ft`.
_BRACKETS_THEN_RANGE = re.compile(
    r"(?i)(?P<attack>.+)\) (?:range )?(?P<range>(?:[0-9]+/[0-9]+|(?:[2-9]|[0-9]{2,3})[0-9]) ?(?:ft|m))"
)
# `Breath 4d6 fire (recharge 5-6)`.
_DICE_THEN_BRACKETS = re.compile(
    rf"(?i)(?P<name>{WORDS}) (?P<dice>{DICE}(?: [a-z]+)?) \((?P<inside>(?:recharge|range|reach|DC) .*)\)"
)
# The space after the dice of `1d6 reach 10`.
_BEFORE_REACH_OR_RANGE = re.compile(r"(?i)(?<=[^, ]) (?=(?:range|reach):? [0-9])")
# With no label, a distance of 20 or more is a range. A shorter one may be a reach.
_BARE_RANGE = re.compile(
    r"(?i)(?<!range)(?<!reach),? \(?(?P<range>[0-9]+/[0-9]{2,}(?: ?(?:ft|m))?|(?:[2-9]|[0-9]{2,3})[0-9] ?(?:ft|m))\)?$"
)
_COUNT = re.compile(r"(?i) [x×] ?[0-9]{1,4}(?= [+(-]|$)")  # The ` x2` of `Dagger x2 +4 (1d4)`.
# A bonus, a percentage or dice. `plus` is a bonus where a magic weapon has it: `+1 Sword`, `Sword +1 of Ice`.
_FIGURE_IN_A_NAME = re.compile(
    rf"(?:^| )(?:(?P<plus>(?<=^)\+[0-9]|\+[0-9](?=$| of ))|[+-][0-9]+|[0-9]+ ?%|(?=[0-9]){DICE})(?= |$)"
    r"|(?<=[a-z])\+[0-9]+ "  # `stealth+7 dagger`.
)
# A word and its number, with more after them: the `AC 15 ` of `AC 15 Scimitar`.
_LABEL_IN_A_NAME = re.compile(r"(?i)(THAC0|[^\W\d_]+) ?[:=]? ?[0-9]+(?:[+-][0-9]+)?\** ")
_DISTANCE_IN_A_NAME = re.compile(r"(?i)[a-z] [0-9]+ ?(?:ft\.?|feet|m|') ")  # `fly 80ft bite`, but not `10 ft pike`.
_USES_IN_A_NAME = re.compile(r" [0-9]+/\w+ ")  # `rage 3/day greataxe`.


def bracket_counted_attack(text: str, context: Context) -> Respelt:
    """Put an attack's figures in its brackets, and any count after them: `Dagger x2 +4 (1d4)`."""
    attack = bracket_attack(_COUNT.sub("", text, count=1), context.lexicon)
    if attack is None:
        return None
    count = _COUNT.search(text)
    return [attack + count[0]] if count else [attack]


def put_gear_in_the_singular(text: str, context: Context) -> Respelt:
    """Respell counted gear with brackets under its known name: `grenades x3 (8d10)` is `grenade (8d10) x3`."""
    count = _COUNT.search(text)
    part = Part.of(_COUNT.sub("", text, count=1))
    name = context.lexicon.gear_called(part.name) if count and part.bracketed else None
    return [f"{name} ({part.inside}){count[0]}"] if count and name and name != part.name else None


def bracket_attack(text: str, lexicon: Lexicon) -> str | None:
    """Put all of an attack's figures in its brackets: `Longsword +5 (1d8+3)` is `Longsword (+5, 1d8+3)`.

    Return None for text that is no attack, or that has no figure outside its brackets.
    """
    if attack := _bracket_hit(text, lexicon):
        return attack
    if (match := _BRACKETS_THEN_RANGE.fullmatch(text)) and re.search(DICE, match["attack"]):
        return f"{match['attack']}, range {match['range']})"
    if match := _DICE_THEN_BRACKETS.fullmatch(text):
        return f"{match['name']} ({match['dice']}, {match['inside']})"
    if match := _SAVE_THEN_DICE.fullmatch(text):
        return f"{match['name']} ({match['save']}, {match['inside']})"
    return _bracket_lone_dice(text, lexicon)


def _bracket_hit(text: str, lexicon: Lexicon) -> str | None:
    """Move an attack's bonus or chance to hit into its brackets, with any dice. None if it has none to move.

    It is also None if the brackets have a bonus already, as in `Sword +1 (+6, 1d8+4)`, or if there are no dice and the
    name is not like a weapon's.
    """
    for pattern in _WITH_A_HIT:
        match = pattern.fullmatch(text)
        if not match or not re.search("[0-9]", match["inside"]):
            continue
        inside = match["inside"]
        if not (re.search(DICE, inside) or lexicon.is_warlike(match["name"])):
            continue
        # With a bonus in the brackets too, the one outside is a part of the name: `Sword +1 (+6, 1d8+4)`.
        if not any(_HIT_IN_BRACKETS.fullmatch(item) for item in split_parts(inside)):
            return f"{match['name']} ({match['hit']}, {_label_range(inside)})"
    return None


def _bracket_lone_dice(text: str, lexicon: Lexicon) -> str | None:
    """Respell `Club 1d6` as `Club (1d6)`. None unless the name is a weapon's, or sounds like one.

    It is None for an everyday skill's name, and for a rating such as `Melee d8`.
    """
    match = NAME_THEN_DICE.fullmatch(text)
    if not match or plain_label(match["name"]) in everyday().skills:
        return None
    name = match["name"]
    is_weapon = lexicon.gear(name) or everyday().is_weapon(name)
    # A lone die after a name that only sounds warlike is a rating: `Melee d8`.
    may_be_a_rating = match["inside"][0] in "dD"
    if is_weapon or (lexicon.is_warlike(name) and not may_be_a_rating):
        return f"{name} ({_label_range(match['inside'])})"
    return None


def _label_range(figures: str) -> str:
    """Set apart and label a range that follows dice: `1d6+2 80/320` becomes `1d6+2, range 80/320`.

    Figures that have commas already come back as they are.
    """
    if "," in figures or not re.match(DICE, figures):
        return figures
    labelled = _BARE_RANGE.sub(r", range \g<range>", figures)
    return _BEFORE_REACH_OR_RANGE.sub(", ", labelled)


def refuse_a_figure_in_a_name(text: str, context: Context) -> None:
    """Refuse gear of one's own whose name seems to hold a figure, which the name would otherwise swallow.

    Only text with a number in its brackets is checked. The `+1` of `Sword +1 (+6, 1d8+4)` passes.
    """
    lexicon = context.lexicon
    part = Part.of(_COUNT.sub("", text))
    name = part.name
    if not re.search("[0-9]", part.inside) or lexicon.gear(name):
        return
    number = _FIGURE_IN_A_NAME.search(name)
    has_own_bonus = any(_HIT_IN_BRACKETS.fullmatch(item) for item in part.bracketed)
    has_stray_number = number and not (number["plus"] and has_own_bonus)  # `Sword +1 (+6, 1d8+4)` is a magic sword.
    labels = _LABEL_IN_A_NAME.findall(name)
    has_known_label = any(
        lexicon.is_figure(each) or lexicon.is_skill(each) or lexicon.is_warlike(each) for each in labels
    )
    has_measure = _DISTANCE_IN_A_NAME.search(name) or _USES_IN_A_NAME.search(name)
    if has_stray_number or has_known_label or len(labels) > 1 or has_measure:
        cause = f"In {quoted(text)}, the name seems to hold a figure. A weapon's figures go in its brackets."
        raise RefusalWithTips(Doubt(cause, (PUT_A_COMMA,)))
