"""Respelling a part whose number comes first: `59 hp`, `+2 to dodge`, `three grenades`, `65% sword 1d8`."""

import re

from rules.sheets.amounts import is_money
from rules.sheets.lexicon import Lexicon
from rules.sheets.parts import DICE, Part
from rules.sheets.respelling.attacks import NAME_THEN_DICE, bracket_attack
from rules.sheets.respelling.shapes import AMOUNT, WORDS, Context, Respelt
from rules.sheets.words import everyday
from rules.text.names import fold, quoted
from rules.text.refusal import Refusal

# `59 hp`, `+2 to dodge`, `3x Grenade`.
_NUMBER_FIRST = re.compile(rf"(?i)(?P<amount>{AMOUNT})(?: ?[x×](?= ))? ?(?:to |on )?(?P<label>[^\W\d_].{{0,120}})")
_DICE_FIRST = re.compile(rf"(?P<dice>[+-]?{DICE}) (?P<label>{WORDS})")  # `-1d4 Sanity`.
# Words after a number, each with the label of the figure that they give.
_IMPLIED_LABELS = {"years old": "Age", "years": "Age", "yrs": "Age", "tall": "Height"}


def write_number_in_digits(text: str, context: Context) -> Respelt:
    """Put digits for the number in `two daggers` or `thirty hp`, but not in `Two Weapon Fighting`."""
    word, _, rest = text.partition(" ")
    number = everyday().numbers.get(fold(word))
    if not (number and rest):
        return None
    thing = re.split(r" [(+]", rest)[0]  # Without an attack's figures.
    is_counted = context.lexicon.is_figure(rest) or is_money(rest) or context.lexicon.gear_called(thing)
    is_plural = re.fullmatch(r"\w+s", rest)
    return [f"{number} {rest}"] if is_counted or is_plural else None


def put_label_before_dice(text: str, context: Context) -> Respelt:
    """Turn round `1d8 dmg`, and in a change `-1d4 Sanity`, so that the label comes first."""
    match = _DICE_FIRST.fullmatch(text)
    if not match:
        return None
    is_change = context.edit and match["dice"][0] in "+-"
    return [f"{match['label']} {match['dice']}"] if is_change or fold(match["label"]) == "dmg" else None


def put_label_first(text: str, context: Context) -> Respelt:
    """Turn round a figure, a skill, gear or an attack whose number comes first: `59 hp`, `3 Frag Grenades`.

    Money and counted items are read as they stand. Refuse a number that could mean two things.
    """
    match = _NUMBER_FIRST.fullmatch(text)
    if not match or is_money(match["label"]):
        return None
    lexicon = context.lexicon
    amount = re.sub(r"^([+-]) ", r"\1", match["amount"])
    label = match["label"]
    if parts := _as_figures(amount, label, lexicon) or _as_counted_gear(text, amount, label, lexicon):
        return parts
    is_marked = amount[0] in "+-" or amount[-1] == "%" or "/" in amount
    has_brackets = bool(Part.of(label).bracketed)
    if is_marked and re.search(rf"\b{DICE}", label) and not has_brackets:
        return _as_attack(amount, label, lexicon)
    if context.edit and (parts := _as_change_to_things(text, amount, label, lexicon)):
        return parts
    is_figure = (is_marked or lexicon.is_skill(label)) and not re.search(" [+-]?[0-9]", label)
    return [f"{label} {amount}"] if is_figure and not has_brackets and " " in text else None


def _as_figures(amount: str, label: str, lexicon: Lexicon) -> Respelt:
    """Write the amount after the known figure that the label names, or after each of `parry and dodge`; else None.

    A few words imply their figure: `34 years old` is `Age 34`.
    """
    if implied := _IMPLIED_LABELS.get(fold(label)):
        return [f"{implied} {amount}"]
    labels = [label] if lexicon.is_declared(label) else re.split(r" (?:and |& )?|/", label)
    if len(labels) > 1 and all(map(lexicon.is_declared, labels)) and "/" not in amount:
        return [f"{each} {amount}" for each in labels]
    if lexicon.is_figure(label) or lexicon.is_declared(label.partition("/")[0]):
        return [f"{label} {amount}"]
    if fold(label) in ("attack", "attacks") and amount.isdigit():
        return [f"Attacks {amount}"]
    return None


def _as_counted_gear(text: str, amount: str, label: str, lexicon: Lexicon) -> Respelt:
    """Write a count after its gear: `3 Frag Grenades` is `Frag Grenade x3`, and `2 claws (1d4)` is `claws (1d4) x2`.

    Before the singular of a weapon of one's own, the number is a calibre (`12 gauge shotgun (4d6)`), or is refused.
    """
    if not amount.isdigit():
        return None
    part = Part.of(label)
    if name := lexicon.gear_called(part.name):
        brackets = label.removeprefix(part.name)
        return [f"{name}{brackets} x{amount}"]
    if not re.search(DICE, part.inside) or text[len(amount)] not in " x×":
        return None
    if amount == "1" or part.name.endswith("s") or re.match(r"[0-9]+ ?[x×] ", text):
        return [f"{label} x{amount}"]
    if re.match(r"(?i)(?:gauge|bore|mm) ", label):
        return [f"{amount}-{label}"]
    raise Refusal(f"Say what the {amount} in {quoted(text)} is. For that many, write {label} x{amount}.")


def _as_attack(amount: str, attack: str, lexicon: Lexicon) -> Respelt:
    """Respell `65% sword 1d8`, whose number is its chance, and `+1 sword +7 1d8+5`, whose number is in its name.

    The number never moves behind the dice, where it would add to them.
    """
    if amount.endswith("%") and (match := NAME_THEN_DICE.fullmatch(attack)):
        return [f"{match['name']} {amount} {match['inside']}"]
    if amount[0] in "+-" and (bracketed := bracket_attack(attack, lexicon)):
        return [f"{amount} {bracketed}"]
    return None


def _as_change_to_things(text: str, amount: str, label: str, lexicon: Lexicon) -> Respelt:
    """Respell `-1 grenades` as a change to gear, held or not, and `+2 potions` as one to a new item.

    For what is not gear, returns None if the amount is no signed whole number, if it is a bonus such as `+2 to roll`,
    or if the sheet has a skill, free part or item of that name. Refuses a name that may be a thing or a figure.
    """
    if amount[0] in "+-" and (name := lexicon.gear_called(label)):
        return [f"{name} {amount}"]
    is_bonus = re.search(r"(?i)\b(?:to|on|vs|save)\b", text) or lexicon.is_skill(label)
    if not re.fullmatch(r"[+-][0-9]+", amount) or is_bonus or lexicon.holds(label):
        return None
    if lexicon.is_declared(f"{label}s"):
        raise Refusal(f"{quoted(text)} is unclear. For more or fewer, give the new number: {label}s 5.")
    is_plural = label.partition(" of ")[0].endswith("s")
    if not (is_plural or everyday().is_thing(label)):
        raise Refusal(f"Write Items ({label} {amount}) for a thing, or {label} {amount} for a figure.")
    return [f"Items ({label} {amount})"]
