"""Parts that would pass for a figure of a new name, though they were meant for one that is known."""

import re

from rules.sheets import free, items
from rules.sheets.advice import PUT_A_COMMA, Doubt, RefusalWithTips
from rules.sheets.amounts import is_money
from rules.sheets.lexicon import Lexicon
from rules.sheets.mistakes import slip_of
from rules.sheets.model import Carrier
from rules.sheets.parts import DICE
from rules.sheets.words import everyday, plain_label
from rules.text.names import exact, fold, quoted
from rules.text.refusal import Refusal

_SHORTEST = 3  # Letters in an abbreviation.
# `Stress -1`, `Luck 45%`, `took 5 damage`.
_ONE_NUMBER = re.compile(r"(?P<label>[^\W\d_][^(]{0,60}?)[ :=]+(?P<sign>[+-]?) ?[0-9]{1,12}(?:%| [a-z ]{1,20})?")
_SIGNED_DICE = re.compile(rf"(?P<label>[^\W\d_][^(]{{0,60}}?) (?P<sign>[+-]){DICE}")  # `SAN -1d6`.


def refuse_a_padded_name(text: str, sheet: Carrier, lexicon: Lexicon) -> None:
    """Refuse a known label with filler words added, as in `AC up 1` or `Arrows left 3`."""
    match = _ONE_NUMBER.fullmatch(text)
    if match is None:
        return
    words = match["label"].split()
    kept = [word for word in words if fold(word) not in everyday().fillers]
    label = " ".join(kept)
    if len(kept) == len(words) or _is_known(match["label"], sheet, lexicon):
        return
    is_known = _is_known(label, sheet, lexicon) or everyday().is_tally(label) or exact(label, lexicon.skills_held())
    if is_known and not exact(match["label"], lexicon.skills_held()):
        raise Refusal(
            f"I do not understand {quoted(text)}. Write {label} and a number; in a change, a sign adds to it."
        )


def refuse_a_change_to_nothing(text: str, sheet: Carrier, lexicon: Lexicon) -> None:
    """Refuse a change whose label the sheet lacks, if it is unlikely to be meant as a new figure.

    That is a near miss of something held (`Stres -1`, `SAN -1d6`), a signed change to an everyday figure or thing, or
    a sentence such as `took 5 damage`.
    """
    match = _ONE_NUMBER.fullmatch(text) or _SIGNED_DICE.fullmatch(text)
    if match is None:
        return
    label = match["label"]
    if _is_known(label, sheet, lexicon) or lexicon.is_listed_skill(label) or exact(label, lexicon.skills_held()):
        return
    names = [*free.names(sheet), *lexicon.skills_held(), *(item.name for item in sheet.items)]
    meant = _shortened_or_in_full(label, names) if match["sign"] else None
    if not (meant or everyday().is_figure(label) or lexicon.is_skill(label)):
        meant = slip_of(label, names)
    if meant:
        raise Refusal(f"The sheet has no {quoted(label)}. Did you mean {meant}?")
    if match.re is _SIGNED_DICE:
        return  # `DB +1d4` may well be a new figure.
    if match["sign"] == "-" and everyday().is_thing(label):
        raise Refusal(f"The sheet has no {quoted(label)} to take from.")
    is_everyday_figure = plain_label(label) in everyday().figures - everyday().life  # A game may read Health as its HP.
    if match["sign"] and is_everyday_figure:
        raise Refusal(f"{quoted(text)} has nothing to add to. Give {label} whole, with no sign.")
    if not lexicon.is_skill(label):
        refuse_a_sentence(text, lexicon)


def refuse_a_false_unit(text: str, typed: free.FreePart, lexicon: Lexicon, *, edit: bool) -> None:
    """Refuse a free figure whose unit, such as kg, is really a figure or gear: `Shield +2 AC`, `Handgun 1 Revolver`.

    `typed` is `text` as a free part. In an edit, also refuse a unit that is a filler word, or that the sheet counts, as
    in `broke 3 arrows`.
    """
    number, _, unit = str(typed.value).partition(" ")
    if edit and unit and lexicon.is_counted(unit) and not lexicon.holds(typed.name):
        amount = number.lstrip("+-")
        advice = f"Write {unit} -{amount} for fewer, {unit} +{amount} for more, or {unit} {amount} for that many."
        raise Refusal(f"{quoted(text)} is unclear. {advice}")
    if edit and fold(unit) in everyday().fillers:
        raise Refusal(f"I do not understand {quoted(text)}. Write {typed.name} {number}.")
    if unit and lexicon.is_declared(unit) and lexicon.names_arms(typed.name):
        raise Refusal(f"I do not understand {quoted(text)}. A weapon's figures go in brackets after its name.")
    if unit and lexicon.is_declared(unit):
        raise Refusal(f"I do not understand {quoted(text)}. For the figure, write {unit} {number} by itself.")
    # In `vibroknife 12 XP` and `carbine mesh 750 Cr`, the number has a label of its own.
    follows_gear = is_money(unit) and any(map(lexicon.gear, typed.name.split()))
    if unit and (lexicon.names_arms(unit) or everyday().is_thing(unit) or everyday().is_tally(unit) or follows_gear):
        raise RefusalWithTips(Doubt(f"I do not understand {quoted(text)}.", (PUT_A_COMMA,)))


def refuse_a_sentence(text: str, lexicon: Lexicon) -> None:
    """Refuse, with advice, a sentence such as `took 5 damage`, which would pass for the name of a new figure.

    One that starts with buying, selling or giving is always refused. Any other passes if it has dice in it.
    """
    verb = fold(text).split()[0]
    if verb in ("buy", "bought", "sell", "sold"):
        raise Refusal(
            f"Leave out the word {quoted(verb)}. Rope adds a thing, Rope +2 adds to a count, and -Rope takes it off. "
            "With money, that makes two changes: Rope, Cr -20."
        )
    is_harm = re.fullmatch(r"(?i)[0-9]+ (?:\w+ )?(?:damage|dmg|harm|healing)", text)
    if verb in ("give", "gave"):
        raise Refusal(f"{quoted(text)} is unclear. To add a thing, write its name. To hand it on, use /give.")
    if verb in ("heal", "heals", "healed", "regain", "recover", "restore") and not re.search(DICE, text):
        raise Refusal(f"{quoted(text)} names no figure. To heal, write {lexicon.main_figure} and a signed number: +5.")
    if (is_harm or verb in everyday().verbs) and not re.search(DICE, text):
        raise Refusal(
            f"{quoted(text)} names no figure. Write the figure, a space and a signed number, as in "
            f"{lexicon.main_figure} -5. /damage deals harm by the rules."
        )


def _shortened_or_in_full(label: str, names: list[str]) -> str | None:
    """Return the first of `names` that the label is short for, spells out, or is one word of; else None.

    `dex` finds Dexterity, `Sanity` finds SAN, and `Hidden` finds Spot Hidden.
    """
    typed = fold(label)
    for name in names:
        shorter, longer = sorted((typed, fold(name)), key=len)
        is_abbreviation = len(shorter) >= _SHORTEST and longer.startswith(shorter) and " " not in longer
        if is_abbreviation or typed in fold(name).split():
            return name
    return None


def _is_known(label: str, sheet: Carrier, lexicon: Lexicon) -> bool:
    """Whether the label is that of a figure of the game's, of gear, or of a free part or an item that is held."""
    is_held = free.find(sheet, label) or items.held(sheet, label)
    return bool(is_held or lexicon.is_declared(label) or lexicon.gear(label))
