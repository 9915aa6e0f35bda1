"""Respelling what is gained and spent: money, shots, and a pool's maximum or what is left of it."""

import re

from rules.sheets.amounts import Typed, is_money
from rules.sheets.parts import figure
from rules.sheets.respelling.shapes import THING, WORDS, Context, Respelt
from rules.sheets.words import everyday
from rules.text.names import fold, listed
from rules.text.refusal import Refusal

# `Max HP 20` or `HP max 20`.
MAXIMUM = re.compile(
    rf"(?i)(?:max(?:imum)?\.? ?(?P<after>{WORDS})|(?P<before>{WORDS}) max):? (?P<full>[+-]?[0-9]{{1,6}})"
)
_PURSE = re.compile(r"(?P<purse>[^\W\d_]+):? (?P<sum>.+)")  # `Cash: $50`.
_THOUSANDS = re.compile(r"(?i)(?P<thousands>[0-9]{1,6}(?:\.[0-9]{1,3})?)k\b")  # `1.5k`.
_LEFT = r"[+-]?[0-9]{1,6}(?:/[0-9]{1,6})?"
# `Revolver 4 shots`, `Autopistol ammo 3`.
_SHOTS_LEFT = re.compile(rf"(?i){THING} (?:(?P<before>{_LEFT}) (?:shots?|rounds?|seu)|ammo:? (?P<after>{_LEFT}))")
_CURRENT = re.compile(r"(?i)current (?P<figure>.+)")


def write_out_thousands(text: str, context: Context) -> Respelt:
    """Write out the thousands of money or a tally: `2k credits` is `2000 credits`, and `XP 1.5k` is `XP 1500`."""
    match = _THOUSANDS.search(text)
    label = _THOUSANDS.sub("", text).strip(" :=+-")
    if not match or not (is_money(label) or everyday().is_tally(label) or fold(label) in everyday().purses):
        return None
    amount = round(float(match["thousands"]) * 1000)
    return [_THOUSANDS.sub(str(amount), text)]


def respell_purse(text: str, context: Context) -> Respelt:
    """Respell `Cash: $50` as `$50`, unless the sheet holds something called `Cash`.

    In a change, `cash -10` is about the one kind of money that the sheet has, and is refused if it has several. With
    none, or on a new sheet, a bare number is an item called `cash`.
    """
    match = _PURSE.fullmatch(text)
    if not match or fold(match["purse"]) not in everyday().purses or context.lexicon.holds(match["purse"]):
        return None
    amount = match["sum"]
    if is_money(Typed(amount).name):
        return [amount]
    if not re.fullmatch(r"[+-]?[0-9.]+", amount):
        return None
    sums = context.lexicon.sums_held() if context.edit else []
    if len(sums) > 1:
        choices = [f"{name} {amount}" for name in sums]
        raise Refusal(f"Say which money: {listed(choices, 'or')}.")
    name = sums[0] if sums else match["purse"]
    return [f"Items ({name} {amount})"]


def respell_shots(text: str, context: Context) -> Respelt:
    """Respell `Revolver 4 shots`, `Autopistol ammo 3` or `Laser Pistol -5 SEU` as what is left in that known weapon.

    On a new sheet the weapon comes first, as a part of its own. In a game that does not read `Shots`, only the form
    with SEU fits, and becomes `Laser Pistol -5`.
    """
    match = _SHOTS_LEFT.fullmatch(text)
    if not match or not context.lexicon.gear(match["name"]):
        return None
    name = match["name"]
    amount = match["before"] or match["after"]
    if not context.lexicon.counts_shots:
        return [f"{name} {amount}"] if fold(text).endswith("seu") else None
    shots = f"{name} Shots {amount}"
    return [shots] if context.edit else [name, shots]


def respell_maximum(text: str, context: Context) -> Respelt:
    """Respell `Max HP 20`: as `HP 20` on a new sheet, and in a change as both figures, such as `HP 12/20`.

    A signed number adds to the maximum. What is left rises as much as the maximum does, unless none is left, and is
    cut to a lower one. A remark says so if it rises in somebody hurt.
    Refuse a change to the maximum of what is no pool or counter.
    """
    lexicon = context.lexicon
    match = MAXIMUM.fullmatch(text)
    if not match:
        return None
    label = match["after"] or match["before"]
    if not (lexicon.is_figure(label) or lexicon.holds(label)):
        return None
    if not context.edit:
        return [f"{label} {match['full']}"]
    level = lexicon.supply(label)
    if level is None:
        raise Refusal(f"To change a maximum, give what is left and then the full figure: {label} 12/20.")
    full = int(match["full"])
    if match["full"][0] in "+-":
        full += level.full
    gained = max(0, full - level.full) if level.left > 0 else 0
    if gained and level.left < level.full:
        context.remarks.add(f"What is left rises with the maximum. To keep it, write {label} {level.left}/{full}.")
    return [f"{label} {min(level.left + gained, full)}/{full}"]


def respell_current(text: str, context: Context) -> Respelt:
    """Drop the first word of `Current HP 12`, and add the pool's maximum, as in `HP 12/20`, so that it stays.

    No maximum is added to a signed number or a pair, if the sheet has no such pool, or on a new sheet to a number above
    the maximum.
    """
    match = _CURRENT.fullmatch(text)
    number = figure(match["figure"]) if match else None
    if not (match and number):
        return None
    is_lone_number = number.of is None and not number.mark
    level = context.lexicon.level(number.label)
    if is_lone_number and level and (context.edit or number.value <= level.full):
        return [f"{number.label} {number.value}/{level.full}"]
    return [match["figure"]]
