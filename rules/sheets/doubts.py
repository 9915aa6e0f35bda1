"""Places where typed words could have been meant in two ways. The reader chooses one, and a remark says which.

Each `on_` function returns its remark, or None if there is no doubt.
"""

import re
from typing import Any

from rules.sheets.amounts import Typed, is_money
from rules.sheets.free import free_part
from rules.sheets.lexicon import Lexicon
from rules.sheets.parts import DICE, Figure, Part, figure
from rules.sheets.pools import Level
from rules.sheets.words import everyday, plain_label
from rules.text import limits
from rules.text.names import exact, fold, quoted

# The words on each side of a number: `Medic 2 daggers`.
_BETWEEN_WORDS = re.compile(r"([^\W\d_]+) [0-9]+ (?=([^\W\d_]+))")
_COUNT_LAST = re.compile(r" [x×] ?[0-9]+$")  # The end of `claws (1d4) x2`.
_NUMBER_IN_A_NAME = re.compile(r"(?:^| )[0-9]\S*")  # The last word of `inspiration 3` or `rage 3/day`.
# The `shield` of `axe (+5, 1d8 shield)`.
_WORDS_AFTER_DICE = re.compile(rf"[ (]{DICE} (?P<words>[^\W\d_][^0-9,)+]*?)(?:[,)]| \+)")
_COUNT_FIRST = re.compile(r"^[0-9.]+ ?(?:[x×]|ft|feet|m|')? ")  # The start of `3 torches` or `50 ft rope`.
_SHORTEST_NAME = 3  # Letters. A shorter name is the start of too many others.
_DOTTED_THOUSANDS = re.compile(r"(?<![0-9.])[1-9][0-9]{0,2}\.[0-9]{3}(?![0-9])")
_USUAL_WORDS = 3  # In a name.
_BONUS = re.compile(r"\(?(?P<bonus>[+-][0-9]+)")  # How a written bonus, or an attack's brackets, begin.


def on_division(typed: str, parts: list[str]) -> str | None:
    """Say how text with no commas was divided, if a number in it could have gone with the word on its other side.

    That is so where the other word is left with no number: the 20 of `Gun Combat 20 arrows`, or the 2 of
    `Medic 2 daggers`. In `STR 9 DEX 7`, every word has one.
    """
    with_no_number = {word for part in parts if not re.search(r"(?i)[0-9]|^notes \(", part) for word in _words(part)}
    beside_a_number = {fold(word) for pair in _BETWEEN_WORDS.findall(typed) for word in pair}
    if len(parts) < 2 or with_no_number.isdisjoint(beside_a_number):
        return None
    return f"Read as separate parts: {', '.join(parts)}. If that is wrong, add commas."


def on_long_name(text: str, lexicon: Lexicon, *, is_in_a_run: bool) -> str | None:
    """Point out an unknown name of several words that may be two parts, as `shield sword (1d8)` may.

    In a run with no commas any such name may, unless it is like `heavy club` or `potion of healing`. Elsewhere, only a
    very long one may, or one that holds a known name. Ask before the part is on the sheet, which makes its name known.
    """
    name = _name_in(text)
    words = name.split()
    if len(words) < 2 or len(name) > limits.ITEM_NAME or text.startswith("-") or re.search(rf" {DICE}$", text):
        return None
    if lexicon.is_known(name) or lexicon.listed_name(name) or is_money(name):
        return None
    is_qualified = all(fold(word) in everyday().qualities for word in words[:-1])
    is_phrase = "of" in words[1:2]  # `potion of healing`.
    if is_qualified or is_phrase:
        return None
    if not (is_in_a_run or len(words) > _USUAL_WORDS or _may_be_two_parts(words, lexicon)):
        return None
    return f"{quoted(name)} is read as one name. If it is two parts, put a comma between them."


def _may_be_two_parts(words: list[str], lexicon: Lexicon) -> bool:
    """Whether a name has a label of the game's among its words, or starts or ends with what could be a whole part."""
    if any(lexicon.is_declared(word) or everyday().is_tally(word) for word in words):
        return True
    for count in range(1, len(words)):
        opening = " ".join(words[:count])
        ending = " ".join(words[count:])
        if opening.endswith(":") or lexicon.gear_called(opening) or everyday().is_thing(opening) or is_money(opening):
            return True
        if fold(opening) in ("attacks", "immune", "resist", "vulnerable", "wp"):
            return True
        if everyday().is_figure(ending) or lexicon.is_listed_skill(ending) or re.search("[0-9]{3}", ending):
            return True
        for piece in (opening, ending):
            if lexicon.is_declared(piece) or everyday().is_description(piece) or exact(piece, lexicon.options_open()):
                return True
    return False


def _name_in(text: str) -> str:
    """Return the name that a part gives to gear, a skill, a free part or one item, without its figures."""
    part = Part.of(text)
    if fold(part.name) == "items" and len(part.bracketed) == 1:
        return _COUNT_FIRST.sub("", Typed(part.inside).name)
    without_amount = Typed(_COUNT_FIRST.sub("", text)).name
    name = Part.of(without_amount).name
    typed = free_part(name) or free_part(text)
    return Part.of(typed.name).name if typed else name


def on_gear_name(part: Part, lexicon: Lexicon) -> str | None:
    """Point out a number that stays in the name of a new weapon of one's own, as in `inspiration 3 (d6)`."""
    weapon = Part.of(_COUNT_LAST.sub("", part.text))
    number = _NUMBER_IN_A_NAME.search(weapon.name)
    is_long = len(weapon.name.split()) > _USUAL_WORDS  # `10 ft pike` is a fair name, but not `6 ft tall lance`.
    if number is None or (number.start() == 0 and not is_long):
        return None
    if not re.search("[0-9]", weapon.inside) or lexicon.gear(weapon.name):
        return None
    return f"{quoted(weapon.name)} is read as the name of an attack, with the {number[0].strip()} in it."


def on_skill_as_attack(part: Part) -> str | None:
    """Point out an attack that is named like an everyday skill, as `Lore +3 dmg 1d6` gives, unless it is a brawl."""
    name = plain_label(part.name)
    if name not in everyday().skills or name in ("brawl", "fighting", "shooting") or not re.search(DICE, part.inside):
        return None
    return f"{quoted(part.name)} is read as an attack. If it is a skill, put a comma before the dice."


def on_dotted_number(part: Part) -> str | None:
    """Point out a number such as `2.500`, which is read as a fraction though some countries write thousands so.

    Notes are only text, and raise no doubt.
    """
    match = _DOTTED_THOUSANDS.search(part.text)
    if match is None or fold(part.name) in ("notes", "note"):
        return None
    return f"{match[0]} is read as a fraction. For thousands, write {match[0].replace('.', '')}."


def on_other_name(typed: str, listed_as: Part) -> str | None:
    """Say which listed gear an everyday name was read as, if the two are unlike, as `machete` and `Sword` are.

    An abbreviation of up to three letters, such as `SMG`, raises no doubt.
    """
    letters = "".join(_words(listed_as.name))
    words = [word.removesuffix("s") for word in _words(typed) if len(word) > _SHORTEST_NAME]
    if not words or any(word in letters for word in words):
        return None
    return f"{quoted(typed)} is read as {listed_as.name}."


def on_skill(part: Part, sheet: Any, lexicon: Lexicon, *, is_new: bool) -> str | None:
    """Point out a skill that may have been meant as armour (`combat armour-12`), or as a percentage (`Occult +3`).

    The second is a doubt only for a skill that a change has just added, `is_new`, to a sheet that has percentages.
    """
    number = part.figure
    if number is None or lexicon.is_listed_skill(number.label):
        return None
    if everyday().is_worn(number.label) and lexicon.reads_armour:
        return f"{quoted(part.text)} is read as a skill. For the armour, write its name alone."
    if is_new and number.signed and sheet.chances:
        return f"The sheet had no {number.label} to add to, so it is a new bonus. A percentage is {number.label} 40%."
    return None


def on_type_of_damage(typed: str, part: Part) -> str | None:
    """Point out words that became an attack's type of damage only because no comma or bracket ended its dice.

    In `axe +5 1d8 shield`, the last word may be a part of its own. Everyday types, such as `fire`, raise no doubt.
    """
    match = _WORDS_AFTER_DICE.search(part.text)
    if not match:
        return None
    words = match["words"]
    was_typed_in_brackets = part.text in typed or f"{words})" in typed
    if was_typed_in_brackets or set(_words(words)) <= everyday().harms:
        return None
    return f"{quoted(words)} is read as the type of {part.name}'s damage. If it is a part, put a comma before it."


def on_pool(number: Figure, before: Level, lexicon: Lexicon) -> str | None:
    """Return a remark if one number has lowered a pool's maximum or what is left, and may have meant the other.

    What is left is in doubt only if the pool was full, and the number was plain (`HP 50`) or the pool is also a score
    (`END -2`). Ask after the part is applied; `before` is the pool's old level.
    """
    label = number.label
    after = lexicon.level(label)
    if after is None or number.of is not None:
        return None
    if after.full < before.full:
        return f"That lowers the maximum. To set only what is left, write {label} {number.value}/{before.full}."
    is_a_score = plain_label(label) in everyday().scores - {"hp"}
    if before.left == before.full > after.left > 0 and (is_a_score or not number.signed):
        return (
            f"That changes what is left of {label}. To lower the maximum too, write {label} {after.left}/{after.left}."
        )
    return None


def on_stock_score(part: Part) -> str | None:
    """Return a remark if `DEX +2` has added to a stock character's score, since it may have been the modifier."""
    number = part.figure
    if not (number and number.is_change) or plain_label(number.label) not in everyday().scores:
        return None
    return f"{quoted(part.text)} is added to the stock figure. To set it, leave out the sign."


def on_new_penalty(text: str, lexicon: Lexicon) -> str | None:
    """Return a remark that `Supplies -2` is kept as a new modifier, since there is no such thing to take from.

    None if the text is no negative change, if the sheet or the game knows the name, or if it is about shots or a save.
    """
    number = figure(text)
    if not (number and number.is_change and number.value < 0) or re.search("(?i)shots|save| [a-z]+ ", text):
        return None
    if lexicon.is_known(number.label) or lexicon.is_taken_as_it_stands(text, edit=True):
        return None
    return f"The sheet had no {number.label} to take from, so this is kept as a new modifier."


def on_replaced_bonus(part: Part, before: str | None, after: str | None) -> str | None:
    """Return a remark if a signed number has replaced a bonus other than 0, since on any other figure it would add.

    Otherwise None. `before` and `after` are the entry that the part changed, as it is written: `+3`, or an attack's
    `(+3, 1d8)`.
    """
    number = part.figure
    old = _BONUS.match(before or "")
    new = _BONUS.match(after or "")
    if not (number and number.is_change and old and new):
        return None
    old_bonus = int(old["bonus"])
    if old_bonus == 0 or int(new["bonus"]) != number.value:
        return None
    unit = "%" if number.percent else ""
    total = f"{old_bonus + number.value:+}{unit}"
    return f"A bonus is set as typed. To add to it, write the total: {number.label} {total}."


def are_alike(first: str, second: str) -> bool:
    """Whether two names may mean one thing: one starts as the other, or has all its words and more.

    Examples are `Spot` and `Spot Hidden`, `SAN` and `Sanity`, and `sword` and `long sword`. A name of under three
    letters is like no other.
    """
    shorter, longer = sorted((fold(first), fold(second)), key=len)
    if len(shorter) < _SHORTEST_NAME:
        return False
    return longer.startswith(shorter) or set(_words(shorter)) < set(_words(longer))


def _words(text: str) -> list[str]:
    """List the words of a text in small letters, without digits or signs."""
    return re.findall(r"[^\W\d_]+", fold(text))
