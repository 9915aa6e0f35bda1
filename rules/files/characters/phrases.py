"""Recognising one phrase of a sheet in free text, such as `Dexterity: 9 (+1)`, `GunCbt-2` or `DAMAGE: 3d10 pincer`.

Each recogniser knows one shape, and returns its typed parts or None. A phrase that none knows is never made a figure.
"""

import re
from collections.abc import Callable

from rules.files.characters.drafts import Draft
from rules.files.characters.gear_phrases import GEAR_RECOGNISERS, unknown_thing
from rules.files.characters.glossary import Glossary
from rules.files.characters.parts import (
    Aside,
    BonusPart,
    ChancePart,
    FigurePart,
    LevelPart,
    Listing,
    Note,
    ReadPart,
    Verbatim,
)
from rules.files.characters.percentile import read_counter
from rules.files.characters.words import (
    CHARACTERISTICS,
    FOREIGN_SCORES,
    KEPT_FIGURES,
    NOTES,
    NOTHING,
    NUMBERS,
    Heading,
    plain,
)
from rules.sheets.parts import Part as Bracketed
from rules.sheets.parts import figure, split_parts, split_run
from rules.text.names import fold, quoted, tidy

LONGEST_PHRASE = 400

Recogniser = Callable[[str, Heading, Glossary], list[ReadPart] | None]

_NAME = r"[^\W\d_][^\d(:]*"
_DICE = r"[0-9]{1,2}[dD][0-9]{0,3}(?: ?[x×*] ?[0-9]{1,3})?(?: ?[+-] ?[0-9]{1,3})?"
_VALUE = rf"{_DICE}|[+-]?[0-9]{{1,6}}(?: ?/ ?[0-9]{{1,6}})?(?: ?(?:m|ft|feet)\b\.?)?"
_LABEL = re.compile(r"[^:0-9(]*?(?= ?(?:$|:|[+-]?[0-9(]))")
_SCORE = re.compile(rf"({_NAME}?) ?[:=]? ?(?<!-)({_VALUE}|(?<=[ :=])[A-F])(?: ?\((.+)\))?")
_MODIFIER = re.compile(r"(?:dm ?)?[+-]?[0-9]|[+-][0-9]{2}", re.IGNORECASE)
_PAIR = re.compile(r"([^\W\d_]+)/([^\W\d_]+):? ([+-]?[0-9]{1,6}) ?/ ?([+-]?[0-9]{1,6})")
_NUMBER_FIRST = re.compile(rf"([+-]?[0-9]{{1,6}}|{'|'.join(NUMBERS)}) (?:to |on )?({_NAME})", re.IGNORECASE)
_SKILL = re.compile(
    rf"(?:skill: ?)?(?P<name>{_NAME}?) ?(?:\((?P<speciality>[^()\d]+)\))? ?"
    r"(?P<joint>[-:=]? ?(?:\b(?:lvl?|level)\.? ?)?)"
    r"\(?(?P<number>[+-]?[0-9]{1,3}) ?(?P<percent>%?)\)?",
    re.IGNORECASE,
)
_SAVE = re.compile(r"saving throw: ?([a-z]{3}) ?:? ?([+-]?[0-9]{1,2})", re.IGNORECASE)
_ACTION = re.compile(r"\(.*(?:[0-9]d[0-9]|\bmanual\b)")
_HIGHEST_LEVEL = 9  # In a game of chances, a larger number is a percentage.
_UNTRAINED = -3  # As sheets of Traveller list a skill that one lacks.


def add_phrases(draft: Draft, text: str, heading: Heading, glossary: Glossary) -> None:
    """Split a list at its commas, and add each phrase to the draft as `add_phrase` does."""
    for phrase in split_parts(text):
        add_phrase(draft, phrase, heading, glossary)


def add_phrase(draft: Draft, text: str, heading: Heading, glossary: Glossary) -> None:
    """Recognise one phrase, and add its parts to the draft. Refuse a draft that has far too many parts already.

    An unknown phrase under a heading of gear is taken for gear, unless it begins with a sign. Any other is left as
    typed for the game's own reader. An overlong phrase is cut short, and counts as unknown.
    """
    draft.require_few_parts()
    text = tidy(text)
    if len(text) > LONGEST_PHRASE:
        text = text[:LONGEST_PHRASE] + "…"
    if not text:
        return
    parts = recognise(text, heading, glossary)
    if parts is None:
        is_a_thing = heading in ("item", "weapon", "armour") and text[0] not in "+-"
        parts = [unknown_thing(text, heading, glossary) if is_a_thing else Verbatim(text)]
    for part in parts:
        part.source = part.source or text
    draft.parts += parts


def recognise(text: str, heading: Heading, glossary: Glossary) -> list[ReadPart] | None:
    """Return the parts of the first recogniser that knows the phrase. None if none does, or the phrase is too long."""
    if not 0 < len(text) <= LONGEST_PHRASE:
        return None
    for recogniser in _RECOGNISERS:
        if parts := recogniser(text, heading, glossary):
            return parts
    return None


def is_part(text: str, glossary: Glossary, heading: Heading = "any") -> bool:
    """Whether a phrase is recognised as something for a sheet, such as a score, a skill or gear.

    A name, prose, and background that stays off the sheet are not.
    """
    return any(not isinstance(part, Aside) for part in recognise(text, heading, glossary) or ())


def _background(text: str, heading: Heading, glossary: Glossary) -> list[ReadPart] | None:
    """Recognise background, or return None: `None`, a remark in brackets, `Age 34` or `Notes: hates cats`.

    A figure such as an age is kept, and so is a note. The rest becomes an `Aside`, which stays off the sheet. Labelled
    background counts only under the heading `any`, and a remark only if it has no digit.
    """
    is_remark = text[0] == "(" and text[-1] == ")" and not re.search("[0-9]", text)
    if is_remark or fold(text) in NOTHING:
        return [Aside(text)]
    label = _LABEL.match(text)
    if not label or heading != "any" or not glossary.is_background(label[0]):
        return None
    value = text[label.end() :].strip(" :")
    if plain(label[0]) in KEPT_FIGURES and re.fullmatch(r"[0-9]{1,9}(?: ?(?:m|ft))?|1/[248]", value):
        name = label[0].upper() if plain(label[0]) in ("xp", "cr", "psi") else label[0].title()
        return [FigurePart(name, value)]
    if plain(label[0]) in NOTES and value:
        return [Verbatim(text) if value[0] == "(" else Note(value)]
    return None if _ACTION.match(value) else [Aside(text)]


def _run(text: str, heading: Heading, glossary: Glossary) -> list[ReadPart] | None:
    """Recognise several figures with no commas between them, such as `HP 25 SDC 30 Age 40`, or return None.

    At least one must be a score of the game's. A piece that is not recognised is left as typed.
    """
    run = split_run(text)
    if len(run) < 2 or not any(map(glossary.gives_score, run)):
        return None
    return [part for phrase in run for part in recognise(phrase, heading, glossary) or [Verbatim(phrase)]]


def _score(text: str, heading: Heading, glossary: Glossary) -> list[ReadPart] | None:
    """Recognise a score and its value, such as `Dexterity: 9 (+1)`, `DEX A` or `STAMINA: 2d10+4`, or return None.

    A letter is read as hexadecimal, and well-known scores of other games count too. Brackets are dropped, with a doubt
    unless they hold a modifier. In a list of armour, any score but AC or Armour is left out with a doubt.
    """
    match = _SCORE.fullmatch(text)
    if not match or match[1].endswith("-"):
        return None
    typed, value, remark = match.groups()
    label = glossary.score(typed)
    if label is None and plain(typed) in FOREIGN_SCORES:
        label = typed.strip().upper()[:3]
    is_damage = plain(typed) in ("damage", "attack", "attacks") and re.search("[dD]", value)
    is_skill = heading == "skill" and plain(typed) not in map(plain, [label or "", *FOREIGN_SCORES])
    if not label or is_damage or is_skill or (value.isalpha() and plain(typed) not in CHARACTERISTICS):
        return None
    if heading == "armour" and label not in ("AC", "Armour"):
        return [Aside("", doubt=f"I left out {quoted(text)}, which seems to be the armour's.")]
    score = FigurePart(label, str(int(value, 16)) if value.isalpha() else value)
    if remark and not _MODIFIER.fullmatch(remark):
        score.doubt = f"Left out of {quoted(text)}: {quoted(remark)}."
    return [score]


def _counter_of_percentile(text: str, heading: Heading, glossary: Glossary) -> list[ReadPart] | None:
    """Recognise `SAN 48` or `Luck 45` as a counter, in a d100 game that has POW."""
    counter = read_counter(text) if glossary.is_percentile else None
    return [counter] if counter else None


def _pair(text: str, heading: Heading, glossary: Glossary) -> list[ReadPart] | None:
    """Recognise two scores written together: `IM/RS: 3/30`."""
    match = _PAIR.fullmatch(text)
    if match and (first := glossary.score(match[1])) and (second := glossary.score(match[2])):
        return [FigurePart(first, match[3]), FigurePart(second, match[4])]
    return None


def _number_first(text: str, heading: Heading, glossary: Glossary) -> list[ReadPart] | None:
    """Recognise a score after its number: `31 Hit Points`, `+2 to parry` or `Five attacks per melee`.

    Returns None for anything else, and always in a list of items.
    """
    match = _NUMBER_FIRST.fullmatch(text)
    if match and heading != "item" and (label := glossary.score(match[2])):
        return [FigurePart(label, str(NUMBERS.get(fold(match[1]), match[1])))]
    return None


def _skill(text: str, heading: Heading, glossary: Glossary) -> list[ReadPart] | None:
    """Recognise a skill or a save with its number, such as `Melee (blade) 1` or `First Aid (55%)`, or return None.

    A name that the game does not list needs a heading of skills, a dash as in `Pilot-1`, or a percentage. A skill
    becomes a chance, a bonus or a level, as the game has them, or is left as typed if it fits none. A level of -3 is
    untrained, and is set aside.
    """
    if save := _SAVE.fullmatch(text):
        return [Listing("Saves", [f"{save[1].upper()} {int(save[2]):+}"])]
    match = _SKILL.fullmatch(text)
    if not match:
        return None
    listed = glossary.skill(match["name"])
    name = listed or match["name"].strip()
    speciality = match["speciality"] or ""
    full_name = f"{name} ({speciality})" if speciality else name
    number = int(match["number"])
    has_dash = match["joint"].startswith("-")
    if has_dash and text[match.start("joint") - 1] == " " and match["joint"] == "-":  # `Recon -1` has a minus.
        number = -number
        has_dash = False
    is_gear = heading != "skill" and not has_dash and glossary.gear(match["name"])
    if is_gear or not (listed or heading == "skill" or has_dash or match["percent"]):
        return None
    if match["percent"] and match["number"][0] in "+-":
        return None
    if match["percent"] or (glossary.imports.skill == "chance" and number > _HIGHEST_LEVEL):
        return [ChancePart(full_name, number)]
    if glossary.imports.skill == "bonus" and not has_dash:
        return [BonusPart(full_name, number)]
    if number == _UNTRAINED:
        return [Aside(text)]
    if number < 0 or glossary.imports.skill != "level":
        return [Verbatim(text)]
    return [LevelPart(name, number, speciality)]


def _known_word(text: str, heading: Heading, glossary: Glossary) -> list[ReadPart] | None:
    """Recognise a word that the game knows with no number: a race, a career, `W.P. Rifle`, or a spell."""
    word = glossary.word(text)
    return [Verbatim(word)] if word else None


def _own_notation(text: str, heading: Heading, glossary: Glossary) -> list[ReadPart] | None:
    """Recognise a part in our stat lines' notation, such as `Stealth +4`, `Slots 1 3/3` or `Hold-out (2D-1)`.

    It is passed on as typed, for the game to read. Among items, a name with figures counts only if it has dice.
    """
    bracketed = Bracketed.of(text)
    if fold(bracketed.name) in ("items", "traits", "multiattack"):
        return [Verbatim(text)]
    if heading == "item":
        has_dice = any(re.match(_DICE, each) for each in bracketed.bracketed)
        return [Verbatim(text)] if has_dice else None
    number = figure(text)
    is_marked = number is not None and bool(number.mark or number.percent or number.of)
    has_figures = any(re.search("[0-9]|^manual$", each) for each in bracketed.bracketed)
    is_counter = re.search("[a-z] [0-9]+ [0-9]+/[0-9]", text)
    return [Verbatim(text)] if is_marked or has_figures or is_counter else None


_RECOGNISERS: list[Recogniser] = [
    _background,
    _pair,
    _run,
    _counter_of_percentile,
    _score,
    _number_first,
    _skill,
    *GEAR_RECOGNISERS,
    _known_word,
    _own_notation,
]
