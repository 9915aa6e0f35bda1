"""Keeping what no field of the game reads, as a free part, an item or a note, unless it seems to be a mistake."""

import re

from rules.sheets import free
from rules.sheets.amounts import Typed
from rules.sheets.lexicon import Lexicon
from rules.sheets.model import Carrier
from rules.sheets.parts import DICE, figure
from rules.sheets.remarks import Remarks
from rules.sheets.slips import refuse_a_false_unit, refuse_a_sentence
from rules.sheets.words import everyday
from rules.text.names import fold, quoted
from rules.text.refusal import Refusal

# `20 Arrows`, `2x Medkit`.
_COUNT_FIRST = re.compile(r"(?P<count>[0-9]{1,9}) ?(?:[x×] )?(?P<name>(?<= )[^\W\d_].{0,79})")
_COUNT_LAST = re.compile(r"(?P<name>[^\W\d_].{0,79}?) [x×] ?(?P<count>[0-9]{1,9})")  # `Medkit x2`.
_TIMES_SIGN = re.compile(r"(?i)[0-9] ?[x×] | [x×] ?[0-9]")
_MEASURE = re.compile(r"(?i)(?:ft|feet|m|metres?|meters?|kg|lbs?|days?|weeks?)\b")  # `50 ft rope` is one rope.
_THING_OF = re.compile(r"(?i)(?P<thing>[^\W\d_]+) of (?P<what>[^\W\d_]+(?: [^\W\d_]+)?)")  # `Potion of Healing`.
_LABELLED_WORDS = re.compile(r"(?P<label>[^\W\d_][^:(0-9]{0,30}): (?P<words>[^\W\d_].*)")  # `Class: Fighter`.


def keep_as_free_part(text: str, sheet: Carrier, lexicon: Lexicon, *, edit: bool) -> bool:
    """Put text such as `Rage 5%` or `Age 34` on the sheet as a new free part. False if it has no such form.

    A word such as `of` is no name. Refuse a likely misspelling, a unit that is really a figure or gear, and a name held
    in another form. In an edit, also refuse a sentence, even one of no such form, and a change to what the sheet lacks.
    """
    if edit:
        refuse_a_sentence(text, lexicon)
    typed = None if _COUNT_LAST.fullmatch(text) else free.free_part(text)
    if typed is None:
        return False
    if typed.name in (*everyday().fillers, "of", "and", "or"):
        return False
    lexicon.refuse_a_slip(text, typed.name)
    refuse_a_false_unit(text, typed, lexicon, edit=edit)
    if held := lexicon.written_skill(typed.name):
        raise Refusal(f"The sheet has {held}, so {quoted(text)} is unclear. Use the same form; a bonus of 0 is +0.")
    number = figure(text)
    if edit and typed.kind == "levels" and number and number.signed:  # The minus would be lost.
        raise Refusal(f"The sheet has no {quoted(typed.name)} to take from. /sheet shows what it has.")
    free.put_new(sheet, typed, edit=edit)
    return True


def as_item_or_note(text: str, sheet: Carrier, lexicon: Lexicon, remarks: Remarks, *, edit: bool) -> list[str]:
    """List the plain parts that text may stand for, best first: `rope` is `Items (rope)`, and `elf` is `Notes (elf)`.

    `Race: Vrusk` is `Vrusk`, or failing that a note. In an edit, `3 Luck` is `Luck 3` if that free part is held. The
    list is empty for text of no such form, and for a counted weapon. Refuse a likely misspelling, and add a remark
    where a number could have been meant otherwise or only goes in a note.
    """
    if everyday().is_description(text):
        return [f"Notes ({text})"]
    if counted := _COUNT_FIRST.fullmatch(text) or _COUNT_LAST.fullmatch(text):
        name = counted["name"]
        count = counted["count"]
        if not _is_countable(text, name, count, lexicon, edit=edit):
            return []
        if edit and free.find(sheet, name):
            return [f"{name} {count}"]
        return [_as_counted_item(text, name, count, remarks)]
    if everyday().is_thing(text) or _is_a_thing_of(text, lexicon):
        return [f"Items ({text})"]
    if match := _LABELLED_WORDS.fullmatch(text):
        lexicon.refuse_a_slip(text, match["label"])
        note = f"Notes ({text})"
        if not re.search("[0-9]", match["words"]):
            return [match["words"], note]
        remarks.kept.append(text)
        return [note]
    return []


def _is_a_thing_of(text: str, lexicon: Lexicon) -> bool:
    """Whether text is an everyday thing, `of`, and one or two words that sound like no weapon: `Potion of Healing`."""
    match = _THING_OF.fullmatch(text)
    return match is not None and everyday().is_thing(match["thing"]) and not lexicon.is_warlike(match["what"])


def _is_countable(text: str, name: str, count: str, lexicon: Lexicon, *, edit: bool) -> bool:
    """Whether `20 Arrows` or `Medkit x2` can be an item. A weapon cannot, nor a name with dice or a number in it.

    Refuse a likely misspelling, a name that starts with a figure's label, and a change such as `3 more XP`.
    """
    words = name.split()
    if re.search(rf"{DICE}| [+-]?[0-9]+\b", name) or lexicon.is_warlike(words[-1].removesuffix("s")):
        return False
    if not everyday().is_thing(name):
        lexicon.refuse_a_slip(text, name)
        if len(words) > 1 and lexicon.is_figure(words[0]) and not name.endswith("s"):
            raise Refusal(f"I do not understand {quoted(text)}. Write {words[0]} {count}, or Items ({name} x{count}).")
    if edit and fold(words[0]) in ("more", "less", "fewer", "extra"):
        raise Refusal(f"I do not understand {quoted(text)}. Write the name, a space and +{count} or -{count}.")
    return True


def _as_counted_item(text: str, name: str, count: str, remarks: Remarks) -> str:
    """Write a name with a number as `Items (...)`. Add a remark if the number may be no count, or the name no thing."""
    is_thing = everyday().is_thing(name.split()[-1]) or everyday().is_thing(name.partition(" of ")[0])
    if _MEASURE.match(name):
        if not is_thing:  # `10 ft wingspan` is nothing to carry.
            remarks.add(f"{quoted(text)} is kept as an item. For a figure, put its name before the number.")
        return f"Items ({text})"
    is_one_word = Typed(text).amount is not None
    is_singular = not any(word.endswith("s") for word in name.split())
    if is_singular and count != "1" and not is_one_word and not _TIMES_SIGN.search(text):
        remarks.add(f"{quoted(text)} is read as {count} of them. For one, write Items ({text}).")
    elif not is_thing:
        remarks.kept.append(text)
    return f"Items ({text})" if is_one_word else f"Items ({name} x{count})"
