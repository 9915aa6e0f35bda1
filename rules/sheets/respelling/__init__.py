"""Parts as people type them, put into the forms that fields read: `59 hp` is `hp 59`.

Each rule takes a part and gives the parts that it stands for, or None if it is not of that shape. What a rule gives is
respelt again, so one rule need only take one step. The rules are in a file for each kind of phrase.
"""

from collections.abc import Callable

from rules.sheets.parts import Part
from rules.sheets.respelling import attacks, figures, headings, number_first, runs, sentences, supplies
from rules.sheets.respelling.shapes import LONGEST_PART, Context, Respelt
from rules.text.names import fold

__all__ = ["Context", "respell"]

# In the order in which they are tried.
_RULES: tuple[Callable[[str, Context], Respelt], ...] = (
    headings.trim,
    headings.drop_heading,
    sentences.respell_sentence,
    number_first.write_number_in_digits,
    supplies.write_out_thousands,
    supplies.respell_purse,
    supplies.respell_shots,
    figures.pass_over_fractions,
    figures.pass_over_modifier,
    figures.set_number_apart,
    supplies.respell_maximum,
    supplies.respell_current,
    figures.divide_level_and_class,
    figures.divide_class_and_level,
    figures.divide_hit_dice,
    runs.divide_at_joints,
    runs.divide_after_upp,
    runs.divide_after_figure,
    runs.divide_after_gear,
    runs.divide_after_dice,
    number_first.put_label_before_dice,
    number_first.put_label_first,
    figures.respell_skill_level,
    figures.respell_armour_points,
    figures.unwrap_number,
    figures.take_off_brackets,
    attacks.bracket_counted_attack,
    attacks.put_gear_in_the_singular,
    attacks.refuse_a_figure_in_a_name,
)


def respell(text: str, context: Context) -> Respelt:
    """Return the parts that the text stands for, by the first rule that fits it; None if it is to be read as it is.

    Text is never respelt if it is gear's name, a UPP, a list such as `Notes (...)`, too long, or read by one of the
    game's labelled fields. Nor is `-name` for something held, in an edit. A rule may refuse text that is unclear, or
    add to the context's remarks.
    """
    lexicon = context.lexicon
    if len(text) > LONGEST_PART or fold(Part.of(text).name) in headings.OWN_HEADINGS:
        return None
    if context.edit and text.startswith("-") and lexicon.holds(text[1:]):
        return None  # `-10' pole` takes off the item of that name.
    passed_over_before = len(context.remarks.passed_over)
    for rule in _RULES:
        parts = rule(text, context)
        if parts and lexicon.is_taken_as_it_stands(text):
            del context.remarks.passed_over[passed_over_before:]
            return None
        if parts:
            return parts
    return None
