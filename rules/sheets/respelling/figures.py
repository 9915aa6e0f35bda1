"""Respelling figures as rulebooks print them: `Level 3 Fighter`, `HP 15 (2d8+6)`, `Fighting 45% (22/9)`."""

import re

from rules.sheets.parts import DICE, Part
from rules.sheets.respelling.shapes import AMOUNT, WORDS, Context, Respelt
from rules.sheets.words import everyday
from rules.text.names import fold, quoted
from rules.text.refusal import Refusal

_SCORE_AND_MODIFIER = re.compile(rf"(?P<score>(?P<label>{WORDS}):? [0-9]+) ?/ ?(?P<modifier>\+[0-9]+)")
_WHAT_IS_LEFT = re.compile(r"(?i)(?:current(?:ly)?|now)(?: at)? (?P<after>[0-9]+)|(?P<before>[0-9]+) (?:left|now)")
_LONGEST_CALLING = 3  # Words. Any more may be other parts, so they are not made a note unread.
_FRACTIONS = re.compile(r"(?P<whole>[0-9]{1,3}) ?%? ?\((?P<half>[0-9]{1,3})/(?P<fifth>[0-9]{1,2})\)")  # `45% (22/9)`.
# `Barbarian HP 35`.
_WORDS_THEN_FIGURE = re.compile(rf"(?P<words>{WORDS}) (?P<rest>(?P<label>[^\W\d_]+)[ :=]*[0-9].*)")
# `Level 3 Fighter`, `3rd level wizard`.
_LEVEL_THEN_CLASS = re.compile(
    r"(?i)(?:(?:level|lvl) ?(?P<level>[0-9]{1,2})|(?P<ordinal>[0-9]{1,2})(?:st|nd|rd|th)[ -]level)"
    r" (?P<who>[^\W\d_][^0-9(]*)"
)
# `Human Fighter 2`.
_CLASS_THEN_LEVEL = re.compile(rf"(?i)(?P<who>{WORDS}) (?:(?:level|lvl) ?)?(?P<level>[0-9]{{1,2}})")
# `HD 3+1 (14hp) AC 5`, in three groups.
_HIT_DICE_AND_POINTS = re.compile(r"(?i)((?:HD|Hit Dice):? [0-9][0-9d+/*-]*) ?\(([0-9]+ ?hp|hp ?[0-9]+)\) ?(.*)")
# `Beam level 2`, `Beam (lvl 2)`.
_SKILL_WITH_LEVEL = re.compile(rf"(?i)(?P<label>{WORDS}):? \(?(?:level|lvl|lv)\.? ?(?P<level>[0-9]{{1,2}})\)?")
# `HP 15` or `15 hp`.
_LABEL_AND_AMOUNT = re.compile(rf"(?i)(?P<before>{WORDS}) ?[:=]? ?{AMOUNT}|{AMOUNT} ?(?P<after>{WORDS})")


def pass_over_fractions(text: str, context: Context) -> Respelt:
    """Take off the half and the fifth that are printed after a skill, as in `Fighting 45% (22/9)`.

    They are added to `passed_over`. Other numbers in those brackets do not fit this rule.
    """
    match = _FRACTIONS.search(text)
    if not match:
        return None
    whole = int(match["whole"])
    if int(match["half"]) != whole // 2 or int(match["fifth"]) != whole // 5:
        return None
    context.remarks.passed_over.append(f"({match['half']}/{match['fifth']}) after {whole}%")
    return [f"{text[: match.start()]}{whole}%{text[match.end() :]}"]


def pass_over_modifier(text: str, context: Context) -> Respelt:
    """Take the modifier off a known figure that is printed with one, `STR 10/+1`, and add it to `passed_over`."""
    match = _SCORE_AND_MODIFIER.fullmatch(text)
    if not match or not context.lexicon.is_declared(match["label"]):
        return None
    context.remarks.passed_over.append(f"{match['modifier']} after {match['score']}")
    return [match["score"]]


def set_number_apart(text: str, context: Context) -> Respelt:
    """Put a space between an everyday figure's label and the number that touches it: `san60` is `san 60`."""
    match = re.fullmatch(r"(?P<label>[^\W\d_]{2,})(?P<number>[0-9]+(?:/[0-9]+)?)", text)
    return [f"{match['label']} {match['number']}"] if match and everyday().is_figure(match["label"]) else None


def divide_level_and_class(text: str, context: Context) -> Respelt:
    """Divide `Level 3 Fighter` or `3rd level wizard` into a level and a note, and `Barbarian HP 35` after the class."""
    run = _WORDS_THEN_FIGURE.fullmatch(text)
    if run and everyday().is_description(run["words"]) and context.lexicon.is_declared(run["label"]):
        return [run["words"], run["rest"]]
    if match := _LEVEL_THEN_CLASS.fullmatch(text):
        who = match["who"]
        is_only_a_calling = not context.lexicon.names_arms(who) and len(who.split()) <= _LONGEST_CALLING
        return [f"Level {match['level'] or match['ordinal']}", f"Notes ({who})" if is_only_a_calling else who]
    return None


def divide_class_and_level(text: str, context: Context) -> Respelt:
    """Divide `Human Fighter 2` into a level and a note, in a game whose rules read a level.

    Refuse it if the sheet has a level and another class, since the number may not be the total.
    """
    match = _CLASS_THEN_LEVEL.fullmatch(text)
    if not match or not context.lexicon.is_declared("Level") or context.lexicon.holds(match["who"]):
        return None
    who = match["who"]
    is_class = everyday().is_description(who) and fold(who).split()[-1] in everyday().classes
    if not is_class:
        return None
    if other := context.lexicon.other_class_than(who):
        raise Refusal(f"The sheet has {other} too. Give the total level, and the classes in Notes (...).")
    return [f"Level {match['level']}", f"Notes ({who})"]


def divide_hit_dice(text: str, context: Context) -> Respelt:
    """Divide `HD 3+1 (14hp)` into the hit dice, the hit points, and whatever follows them."""
    match = _HIT_DICE_AND_POINTS.fullmatch(text)
    return [piece for piece in match.groups() if piece] if match else None


def respell_skill_level(text: str, context: Context) -> Respelt:
    """Respell `Beam level 2` as `Beam-2`, if the name is a known skill's or is on the sheet."""
    match = _SKILL_WITH_LEVEL.fullmatch(text)
    if not match or not (context.lexicon.is_skill(match["label"]) or context.lexicon.holds(match["label"])):
        return None
    return [f"{match['label']}-{match['level']}"]


def respell_armour_points(text: str, context: Context) -> Respelt:
    """Respell `armour 3` or `cloth armour 8` as gear with those points, in a game whose armour is gear."""
    lexicon = context.lexicon
    match = re.fullmatch(rf"(?i)(?:(?P<name>{WORDS}) )?armou?r[ :=]+\+?(?P<points>[0-9]{{1,3}})", text)
    if not match or not lexicon.reads_armour or lexicon.is_listed_skill(text.rpartition(" ")[0]):
        return None
    if context.edit and "+" in text:
        return None  # In a change, that would add to the points.
    if match["name"] is None:
        return [f"Armour (armour {match['points']})"]
    shelf, _ = lexicon.gear(match["name"]) or (None, None)
    return [f"{match['name']} (armour {match['points']})"] if shelf and not shelf.holds_weapons else None


def unwrap_number(text: str, context: Context) -> Respelt:
    """Take a lone number out of its brackets: `HP (15)` is `HP 15`, and `Frag Grenade (3)` is `Frag Grenade x3`.

    After a plural it counts an item, and `lantern (30 ft)` is an item as typed. Known armour keeps its brackets. Refuse
    a number that could be a count or a figure, as in `Knife (3)`.
    """
    lexicon = context.lexicon
    part = Part.of(text)
    name = part.name
    number = part.inside
    if not re.fullmatch(AMOUNT, number) or name[-1].isdigit():
        return None
    gear_name = lexicon.gear_called(name)
    shelf, gear = lexicon.gear(gear_name or name) or (None, None)
    if shelf is None and (lexicon.is_figure(name) or lexicon.is_skill(name)):
        return [f"{name} {number}"]
    if shelf is None and everyday().is_thing(name) and number.endswith(("ft", "ft.", "m", "'")):
        return [f"Items ({text})"]  # `lantern (30 ft)`.
    if not number.isdigit() or not int(number) or (shelf and not shelf.holds_weapons):
        return None
    if shelf and shelf.piles(gear):
        return [f"{gear_name} x{number}"]
    if shelf is None and not lexicon.is_warlike(name) and name.endswith("s"):
        return [f"Items ({name} x{number})"]
    if everyday().is_worn(name):
        raise Refusal(f"Say what the number in {quoted(text)} is, as in {name} (armour {number}).")
    raise Refusal(
        f"Say what the number in {quoted(text)} is: {name} x{number} for that many, "
        f"or a figure with its name, as in {name} (damage {number})."
    )


def take_off_brackets(text: str, context: Context) -> Respelt:
    """Take off the brackets that a book prints beside a figure: `HP 15 (2d8+6)`, `STR 18 (+4)`, `AC 15 (chain)`.

    A number or dice in them is added to `passed_over`, `currently 9` is what is left, and other words become a note.
    Attacks, gear and the rest that fills a counter keep their brackets.
    """
    part = Part.of(text)
    match = _LABEL_AND_AMOUNT.fullmatch(part.name)
    if not (part.bracketed and match):
        return None
    label = match["before"] or match["after"]
    if not _is_figure_with_an_aside(label, part, context):
        return None
    if re.fullmatch(rf"(?i)(?:DM ?)?{AMOUNT}", part.inside):
        context.remarks.passed_over.append(f"({part.inside}) after {part.name}")
        return [part.name]
    if left := _WHAT_IS_LEFT.fullmatch(part.inside):
        return [part.name, f"current {label} {left['before'] or left['after']}"]
    if re.search("[0-9]", part.inside):
        context.remarks.kept.append(f"({part.inside}) after {part.name}")
    return [part.name, f"Notes ({label}: {part.inside})"]


def _is_figure_with_an_aside(label: str, part: Part, context: Context) -> bool:
    """Whether a part's brackets only comment on the figure before them, and are no attack's, gear's or counter's."""
    lexicon = context.lexicon
    ends_in_a_bonus = re.search(r"[+-] ?[0-9]+$", part.name)
    if ends_in_a_bonus and re.match(DICE, part.inside) and not lexicon.level(label):
        return False  # `Atk +3 (1d6)` is an attack.
    if re.fullmatch(r"(?i)(?:short|long)(?: rest)?", part.inside):
        return False
    holds_one_number = re.fullmatch(AMOUNT, part.inside) and not re.search(DICE, part.inside)
    may_be_armour = part.inside[0] == "+" and not lexicon.is_skill(label.rstrip("-"))
    is_gear = lexicon.gear(label) or lexicon.is_warlike(label) or may_be_armour
    return bool(lexicon.is_figure(label) or (holds_one_number and not is_gear))
