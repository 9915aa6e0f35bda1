"""From a paste or a file to characters, with an account of everything that did not go onto their sheets."""

import itertools
import json
import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import Any

from rules.dice import plain
from rules.engine.lookup import check_name
from rules.engine.ruleset import AnyRuleset
from rules.engine.throws import average
from rules.files.characters import library
from rules.files.characters.batch import Batch, Imported
from rules.files.characters.drafts import Draft, Drafts
from rules.files.characters.formats import read_json, read_text, ruleset_of_json, ruleset_of_text
from rules.files.characters.glossary import Glossary
from rules.files.characters.library import Character
from rules.files.characters.parts import BonusPart, ChancePart, FigurePart, LevelPart, Verbatim
from rules.files.characters.writing import StatLine, stat_line_of
from rules.files.decoding import unfenced
from rules.files.workbooks import Tabs
from rules.requests.spans import fill_in_times
from rules.sheets.advice import Doubt, Tip
from rules.sheets.applying import RollTotal
from rules.sheets.free import add_notes, split_notes
from rules.sheets.items import Items
from rules.sheets.parts import Part
from rules.sheets.remarks import idle_remark
from rules.sheets.statline import Reading
from rules.text import limits, units
from rules.text.names import fold, quoted
from rules.text.refusal import Refusal

_COMMENT = re.compile(r"^//.*$", re.MULTILINE)
_JSON_START = re.compile(r'\s*+(?:\{(?!\{)|\[\s*+(?:[{\]"]|\[(?!\w)))')
_COUNT = re.compile(r" x[0-9]+$")
_FILLED = re.compile(r"\S")
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_UPP_LABEL = "The UPP"
_ROOM_FOR_NUMBER = 5  # Characters that are kept free at the end of a name which is numbered.
_STRAY_LINE = Tip("stray lines", "If it belongs to the sheet before, take it out.")
_RUN_TOGETHER = Tip("sheets run together", "If these are two sheets, put a blank line between.")
_SPLIT_SHEET = Tip("a sheet in two", "If this belongs to the sheet before, join them.")
_MOST_MISSES = 10_000  # Parts that the game refuses. Each costs a search for what was meant.


def read_characters(text: str, rules: AnyRuleset | None, catalogue: Any, roll: RollTotal | None = None) -> Batch:
    """Read every character in a paste or a file as a sheet of `rules`. Sheets that share a name are numbered.

    A score given in dice is rolled with `roll`, or else is their average. Refuse a text with no character. Refuse if
    `rules` is None, unless the text is our own export, which names its own rulesets.
    """
    text = _COMMENT.sub("", unfenced(text))
    if not text.strip():
        raise Refusal("That is empty, so there is nothing to import.")
    document = _parse_json(text) if _JSON_START.match(text) else None
    if isinstance(document, dict) and str(document.get("format")).startswith("snapfire"):
        return _with_distinct_names(Batch([Imported(each) for each in _our_characters(document)], []))
    glossary = _glossary(rules, catalogue)
    drafts = read_text(text, glossary) if document is None else read_json(document, glossary)
    return _batch(drafts, glossary, roll)


def read_tabs(tabs: Tabs, rules: AnyRuleset | None, catalogue: Any, roll: RollTotal | None = None) -> Batch:
    """Read the characters on all of a workbook's tabs. A single tab is read as `read_characters` reads a text.

    Of several tabs, one that is refused or holds no character is listed as skipped. Refuse if none holds any.
    """
    if len(tabs) == 1:
        [text] = tabs.values()
        return read_characters(text, rules, catalogue, roll)
    glossary = _glossary(rules, catalogue)
    drafts = Drafts()
    for title, text in tabs.items():
        try:
            tab = read_text(text, glossary)
        except Refusal as refusal:
            drafts.skipped.append(f"The tab {quoted(title)}: {refusal}")
            continue
        for draft in tab.found:
            drafts.keep(replace(draft, place=f"{quoted(title)}, {draft.place.lower()}"))
        if tab.found:
            drafts.skipped += [f"{quoted(title)}, {each}" for each in tab.skipped]
        else:
            drafts.skipped.append(f"The tab {quoted(title)}")
    return _batch(drafts, glossary, roll)


def ruleset_for(text: str) -> str | None:
    """Return the key of the ruleset that a published stat block, as text or JSON, is written for.

    None for any other text. Broken JSON is refused.
    """
    text = _COMMENT.sub("", unfenced(text))
    return ruleset_of_json(_parse_json(text)) if _JSON_START.match(text) else ruleset_of_text(text)


def _glossary(rules: AnyRuleset | None, catalogue: Any) -> Glossary:
    """Build the glossary of a ruleset, or refuse if no ruleset was given."""
    if rules is None:
        raise Refusal(
            "No encounter is open here, so say which ruleset these are for: /character import has the option rules."
        )
    return Glossary(rules, catalogue)


def _batch(drafts: Drafts, glossary: Glossary, roll: RollTotal | None) -> Batch:
    """Turn drafts into the game's sheets, numbering those that share a name.

    Refuse if there are none, or if far too much is not understood.
    """
    if not drafts.found:
        first = f" I could make nothing of {drafts.skipped[0]}." if drafts.skipped else ""
        raise Refusal(
            f"I found no {glossary.rules.title} character in that.{first} A sheet needs a name and some figures, "
            f"as in {glossary.catalogue.guide.stat_lines[0]}; a table needs a column called Name."
        )
    sheets = []
    misses = 0
    for draft in drafts.found:
        sheets.append(_sheet_of(draft, glossary, roll))
        misses += len(sheets[-1].unread)
        if misses > _MOST_MISSES:
            raise Refusal(f"Too much of that means nothing in {glossary.rules.title}. Check the rules, or split it.")
    return _with_distinct_names(Batch(sheets, drafts.skipped))


def _our_characters(document: dict[str, Any]) -> list[Character]:
    """Read the characters of one of our own exports. Refuse one that is damaged, holds none, or is of an encounter."""
    if not library.is_ours(document):
        raise Refusal("That export holds no saved characters. /encounter import reads an encounter.")
    if not (characters := library.read_file(document)):
        raise Refusal("That export holds no characters.")
    return characters


def _parse_json(text: str) -> Any:
    """Parse JSON, or refuse with the place of its fault.

    Documents that follow one another, as in Foundry's compendium files, come as a list.
    """
    decoder = json.JSONDecoder(strict=False)
    documents = []
    place = 0
    try:
        while start := _FILLED.search(text, place):
            document, place = decoder.raw_decode(text, start.start())
            documents.append(document)
        if _SURROGATE.search(text):  # Half an emoji could be neither stored nor sent.
            documents = json.loads(json.dumps(documents, ensure_ascii=False).encode("utf-8", "replace"))
    except json.JSONDecodeError as error:
        cause = f"line {error.lineno}, column {error.colno}: {error.msg}"
        raise Refusal(f"That JSON is broken at {cause}. Export it again, and send it as a file.") from None
    except (RecursionError, ValueError):
        raise Refusal("That JSON is nested too deeply, or has an endless number in it.") from None
    return documents[0] if len(documents) == 1 else documents


def _sheet_of(draft: Draft, glossary: Glossary, roll: RollTotal | None) -> Imported:
    """Turn one draft into a sheet of the game's, with an account of its doubts and of what was not used.

    Dice in its scores and times are rolled with `roll`, or else averaged. A bad name is refused, and a refusal names
    the draft's place in the file.
    """
    line = stat_line_of(draft, glossary)
    try:
        name = check_name(draft.name.replace(",", " "))
        times = _roll_times(line, glossary, roll)
        reading = _read_line(name, line, glossary, roll)
    except Refusal as refusal:
        raise Refusal(f"{draft.place}: {refusal}") from None
    doubts = [_in_own_words(part, doubt, line) for part, doubt in reading.unread.items()]
    doubts += map(Doubt, _add_belongings(reading, line, glossary))
    if ":" in name:
        doubts.append(Doubt(f"I took {quoted(name)} for a name.", (_STRAY_LINE,)))
    doubts += map(Doubt, _remarks_on_typed_words(reading, line, glossary))
    doubts += map(Doubt, line.doubts)
    doubts += _doubts_of_scores(draft, glossary)
    character = Character(glossary.rules.key, name, reading.sheet.model_dump_json())
    idle = glossary.rules.sheets.idle(reading.sheet, glossary.catalogue)
    return Imported(character, list(dict.fromkeys(doubts)), line.unused, idle, times + reading.rolled)


def _roll_times(line: StatLine, glossary: Glossary, roll: RollTotal | None) -> list[str]:
    """Roll, in place, the dice in a line's times, such as `stunned 1d6 min`. Return each roll as `1d6 min = 4`.

    With no `roll` they get their average. A part that the game reads with its dice, such as a note, is left alone. So
    is one that it cannot read even with a number, or whose dice are refused, which the game then reports.
    """

    def is_read(part: str) -> bool:
        """Whether the game understands this part."""
        return not glossary.rules.sheets.read_parts("", [part], glossary.catalogue).unread

    def roll_time(dice: str, unit: str) -> int:
        """Roll one time's dice, add the roll to `shown`, and return the total."""
        total = roll(plain(dice)) if roll else int(average(plain(dice)))
        shown.append(f"{dice} {unit} = {max(total, 1)}")
        return total

    shown: list[str] = []
    for place, part in enumerate(line.parts):
        if not units.DICE_IN_A_SPAN.search(part) or is_read(part):
            continue
        with suppress(Refusal):
            if is_read(fill_in_times(part, lambda dice, unit: 1)):
                line.parts[place] = fill_in_times(part, roll_time)
    return shown


def _read_line(name: str, line: StatLine, glossary: Glossary, roll: RollTotal | None) -> Reading[Any]:
    """Have the game read a stat line's parts, and return its reading.

    If the game refuses the brackets after an item of its catalogue, the item comes with the catalogue's figures
    instead, and a doubt is added to `line`.
    """
    reading = glossary.rules.sheets.read_parts(name, line.parts, glossary.catalogue, roll)
    without_brackets = {}
    for text, doubt in reading.unread.items():
        uncounted = _COUNT.sub("", text)
        part = Part.of(uncounted)
        if part.bracketed and glossary.gear(part.name):
            without_brackets[text] = part.name + text.removeprefix(uncounted)
            line.doubts.append(f"{_in_own_words(text, doubt, line)} {part.name} has its listed figures.")
    if not without_brackets:
        return reading
    parts = [without_brackets.get(text, text) for text in line.parts]
    return glossary.rules.sheets.read_parts(name, parts, glossary.catalogue, roll)


def _remarks_on_typed_words(reading: Reading[Any], line: StatLine, glossary: Glossary) -> list[str]:
    """List the game's remarks on the parts that it read as the user typed them, such as a number passed over.

    Remarks on parts that we spelt ourselves are left out, since their grouping is not in doubt.
    """
    if not (line.as_typed and (reading.remarks or reading.kept)):
        return []
    alone = glossary.rules.sheets.read_parts(reading.name, line.as_typed, glossary.catalogue)
    kept = [part for part in reading.kept if part in alone.kept]
    remarks = [remark for remark in reading.remarks if remark in alone.remarks]
    return [idle_remark(kept), *remarks] if kept else remarks


def _in_own_words(part: str, doubt: Doubt, line: StatLine) -> Doubt:
    """Return a copy of the game's doubt about a part of the line, which quotes the words of the user's file.

    Those words replace our spelling of the part in the doubt's cause. If the cause does not quote the part, they are
    put in front of it.
    """
    source = quoted(line.sources.get(part, part))
    cause = doubt.cause.replace(quoted(part), source)
    without_quotes = source[1:-1]
    if without_quotes not in cause:
        cause = f"{source}: {cause}"
    return replace(doubt, cause=cause)


def _add_belongings(reading: Reading[Any], line: StatLine, glossary: Glossary) -> list[str]:
    """Add the line's items and notes to the reading's sheet, and return a doubt for each that is refused.

    Each is added by itself, so that one that is refused costs no other.
    """
    refusals = []
    for item in line.items:
        try:
            Items().read(Part.of(f"Items ({item})"), reading.sheet, glossary.catalogue)
        except Refusal as refusal:
            refusals.append(f"{quoted(item)}: {refusal}")
    for note in line.notes:
        try:
            add_notes(reading.sheet, split_notes(note))
        except Refusal as refusal:
            refusals.append(f"{quoted(note)}: {refusal}")
    return refusals


def _doubts_of_scores(draft: Draft, glossary: Glossary) -> list[Doubt]:
    """List a doubt for each score or skill that a draft gives with different values, and one if it gives no scores.

    The first happens when two sheets run together, and the second when a UPP is mistyped. A UPP beside separate STR,
    DEX and END counts as giving STR twice.
    """
    counts = Counter(label for label, _ in sorted(_values_given(draft, glossary), key=str))
    scores = {part.label for part in draft.parts if isinstance(part, FigurePart)}
    has_upp = _UPP_LABEL in counts
    if has_upp and scores >= {"STR", "DEX", "END"}:
        counts["STR"] += 1
    doubts = [
        Doubt(f"{label} is given {count} times, and the last counts.", (_RUN_TOGETHER,))
        for label, count in counts.items()
        if count > 1
    ]
    first_words = (re.split("[ :=0-9]", part.text)[0] for part in draft.parts if isinstance(part, Verbatim))
    if not has_upp and not any(map(glossary.is_score, [*scores, *first_words])):
        doubts.append(Doubt("I found no characteristics, so they are average.", (_SPLIT_SHEET,)))
    return doubts


def _values_given(draft: Draft, glossary: Glossary) -> set[tuple[str, object]]:
    """Gather each distinct pair of a label and a value among a draft's figures, skills and UPPs."""
    given: set[tuple[str, object]] = set()
    for part in draft.parts:
        if isinstance(part, FigurePart):
            given.add((part.label, part.value))
        elif isinstance(part, LevelPart):
            given.add((f"{part.name} {part.speciality}".strip().title(), part.level))
        elif isinstance(part, BonusPart):
            given.add((part.name, part.bonus))
        elif isinstance(part, ChancePart):
            given.add((part.name, part.percent))
        elif isinstance(part, Verbatim) and glossary.upp_parts(part.text.removeprefix("UPP").lstrip(": ")):
            given.add((_UPP_LABEL, part.text))
    return given


def _with_distinct_names(batch: Batch) -> Batch:
    """Number, in place, the sheets of one game that share a name, and return the batch.

    A second Thug becomes Thug 2, with a doubt that says so.
    """
    taken = {(each.character.rules, fold(each.character.name)) for each in batch.sheets}
    seen = set()
    for each in batch.sheets:
        rules, name, _ = each.character
        if (rules, fold(name)) in seen:
            stem = name[: limits.NAME - _ROOM_FOR_NUMBER]
            names = (f"{stem} {number}" for number in itertools.count(2))
            free = next(new for new in names if (rules, fold(new)) not in taken)
            taken.add((rules, fold(free)))
            each.character = each.character._replace(name=free)
            each.unread.append(Doubt(f"An earlier sheet is called {quoted(name)} too, so this one is numbered."))
        seen.add((rules, fold(name)))
    return batch
