"""Sorting a draft's entries into parts for the ruleset, items that are only carried, and background."""

import re

from rules.files.characters.drafts import Draft, Entry
from rules.files.characters.spelling import Speller
from rules.files.characters.words import NOTHING
from rules.sheets.parts import Part, figure, split_run
from rules.text.names import fold, quoted

_LABEL = re.compile(r"[^:0-9(]*?(?= ?(?:$|:|[+-]?[0-9]))")
_STATS = re.compile(r"(?<![a-z])[0-9]{1,2}d[0-9]*\b|: ?[0-9]", re.IGNORECASE)  # Dice, or `Current STA: 30`.
_UNTRAINED = -3  # As sheets of Traveller list a skill that one lacks.


def sort_out(draft: Draft, speller: Speller) -> tuple[list[Entry], list[str]]:
    """The entries for the ruleset, and the items. The rest goes onto the draft's lists."""
    entries, items = [], []
    for whole in draft.entries:
        run = [Entry(text, whole.kind) for text in split_run(whole.text)]
        for entry in run if any(_is_unused(each, speller) for each in run) else [whole]:
            if _is_unused(entry, speller):
                draft.unused.append(entry.text)
            elif entry.kind == "armour" and speller.gives_score(entry.text) and not speller.takes_any_label:
                draft.doubts.append(f"I left out {quoted(entry.text)}, which seems to be the armour's.")
            elif _is_item(entry, speller):
                items.append(entry.text)
                if entry.kind in ("weapon", "armour") or _STATS.search(entry.text) or speller.is_like_gear(entry.text):
                    draft.doubts.append(f"I have no figures for {quoted(entry.text)}, so it is only an item.")
            else:
                entries.append(entry)
    return entries, items


def _is_unused(entry: Entry, speller: Speller) -> bool:
    label, number = _LABEL.match(entry.text), figure(entry.text)
    if number and number.value == _UNTRAINED and not speller.is_score(number.label):
        return speller.understands(f"{number.label}-1") and not speller.understands(entry.text)
    is_note = entry.text[0] == "(" and entry.text[-1] == ")" and not re.search("[0-9]", entry.text)
    return (
        is_note
        or fold(entry.text) in NOTHING
        or bool(label and entry.kind == "any" and speller.is_background(label[0]))
    )


def _is_item(entry: Entry, speller: Speller) -> bool:
    if entry.kind == "carried" or speller.is_baggage(entry):
        return True
    if entry.kind in ("any", "skill") or entry.text[0] in "+-":
        return False
    if not speller.can_read(entry):
        # Of a weapon with figures, or a skill, the ruleset can say what is wrong.
        number = figure(entry.text)
        return not (number and number.mark == "-") and (entry.kind == "item" or not Part.of(entry.text).bracketed)
    # Where any skill may be named, `Rope 50` would pass for one.
    number = figure(entry.text)
    is_count = number is not None and not (number.mark or number.percent or number.of)
    return (
        entry.kind == "item"
        and is_count
        and speller.spell(entry).text == entry.text
        and not speller.names_a_figure(entry)
    )
