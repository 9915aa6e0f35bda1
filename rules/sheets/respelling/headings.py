"""Respelling the words that lead a part and are no figure: `and a Rifle`, `Skills: Pilot-2`, `Equipment: Rope`."""

import re

from rules.sheets.lexicon import Lexicon
from rules.sheets.parts import split_parts
from rules.sheets.respelling.shapes import Context, Respelt
from rules.sheets.words import everyday
from rules.text.names import fold

OWN_HEADINGS = ("notes", "note", "items", "item")  # Their brackets hold any text, so it is never respelt.

_LEADING_WORDS = re.compile(
    r"(?i)^(?:[•*] ?|(?:and|with|an?|wearing|carrying|carries|armed with|oops|actually|now|new skill) )"
)
_LOAD = re.compile(r"(?i)carrying (?P<weight>[0-9.]+ ?(?:kg|lbs?))\.?")
_POINTS_OF_ARMOUR = re.compile(r"(?i)^(armou?r:? [0-9]+)[ -]?(?:points?|pts?)$")
_NOTE_WITH_NO_COLON = re.compile(r"(?i)^(notes?)(?: ?[-=] | (?=[^\W\d_]))")  # The start of `note - shy` or `note shy`.
_HEADINGS = (
    r"other skills|other figures|chances|counters|specialities|profile|(?:new )?skills?|stats|scores"
    r"|characteristics|attributes|figures|bonuses|weapons?|attacks?|armou?r|worn|careers?|spells|cantrips"
)
# `Skills: Pilot-2`, `Profile: 777A86`.
_HEADED = re.compile(rf"(?i)(?:{_HEADINGS}): ?(?P<parts>[^\W\d_].*|[+-][0-9]+ (?:to|on) .*|[0-9][0-9A-Z]{{5}})")
# `Skills (Pilot-2, Medic-1)`.
_HEADED_LIST = re.compile(r"(?i)(?:skills|stats|scores|weapons) ?[(\[](?P<parts>.*)[)\]]")
_GEAR_AFTER_ITS_KIND = re.compile(r"(?i)(?:armou?r|weapon) (?P<name>[^\W\d_].*)")  # `armour Cloth`.
# `Equipment: Rope`, `Gear (Rope, Torch)`.
_BELONGINGS = re.compile(r"(?i)(?:gear|equipment|inventory|carried)(?:: ?(?P<one>.+)| ?[(\[](?P<many>.*)[)\]])")


def trim(text: str, context: Context) -> Respelt:
    """Drop a leading `and a` or the like, and a last full stop: `and a Rifle.` is `Rifle`. None if nothing goes.

    Before a bare weight the word is its label, so `carrying 12 kg` is `Load 12 kg`. `armour 3 points` is `armour 3`.
    """
    if load := _LOAD.fullmatch(text):
        return [f"Load {load['weight']}"]
    trimmed = _LEADING_WORDS.sub("", text).removesuffix(".").strip()
    trimmed = _POINTS_OF_ARMOUR.sub(r"\1", trimmed)
    return [trimmed] if trimmed and trimmed != text else None


def drop_heading(text: str, context: Context) -> Respelt:
    """Take parts out from under a heading that only groups them: `Skills: Pilot-2`, `Skills (Pilot-2)`, `armour Cloth`.

    A heading that the sheet reads gets brackets for its colon: `Resist (fire)`. Under a heading such as `Equipment`,
    whatever is no gear becomes an item.
    """
    lexicon = context.lexicon
    heading, _, rest = _NOTE_WITH_NO_COLON.sub(r"\1:", text).partition(":")
    bracketed = f"{heading} ({rest.strip()})"
    if rest and (fold(heading) in OWN_HEADINGS or lexicon.is_taken_as_it_stands(bracketed)):
        return [bracketed]
    if match := _HEADED.fullmatch(text) or _HEADED_LIST.fullmatch(text):
        return split_parts(match["parts"])
    if (match := _GEAR_AFTER_ITS_KIND.fullmatch(text)) and lexicon.gear(match["name"]):
        return [match["name"]]
    if match := _BELONGINGS.fullmatch(text):
        things = [thing.removeprefix("+ ") for thing in split_parts(match["one"] or match["many"])]
        return [thing if _is_no_plain_item(thing, lexicon) else f"Items ({thing})" for thing in things]
    return None


def _is_no_plain_item(text: str, lexicon: Lexicon) -> bool:
    """Whether one of a list of belongings is gear, a weapon or `Items (...)`, and so must be read as it stands."""
    return lexicon.is_gear_or_items(text) or (lexicon.names_arms(text) and not everyday().is_thing(text))
