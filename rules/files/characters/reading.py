"""From a paste or a file to characters, with an account of everything that did not go onto their sheets."""

import json
import re
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from rules.engine.lookup import check_name
from rules.engine.ruleset import AnyRuleset
from rules.files.characters import library
from rules.files.characters.actors import read_actors
from rules.files.characters.belongings import sort_out
from rules.files.characters.blocks import read_blocks
from rules.files.characters.columns import read_table
from rules.files.characters.drafts import Draft, Drafts
from rules.files.characters.forms import read_form
from rules.files.characters.library import Character
from rules.files.characters.spelling import Speller
from rules.files.characters.words import CHARACTERISTICS, FOREIGN_SCORES
from rules.files.decoding import unfenced
from rules.files.workbooks import Tabs
from rules.sheets.items import Items
from rules.sheets.parts import Part, figure
from rules.text import limits
from rules.text.names import fold, quoted
from rules.text.refusal import Refusal

_LARGE_BONUS = 10  # With no sign, `Sanity 45` and `Gold 30` are unlikely to be bonuses.
_COMMENT = re.compile(r"^//.*$", re.MULTILINE)
_JSON = re.compile(r'\s*+(?:\{|\[\s*+[\[{\]"])')
_FIRST_WORD = re.compile(r"[ :=0-9]")
_FILLED = re.compile(r"\S")
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


@dataclass(slots=True)
class Imported:
    character: Character
    unread: list[str] = field(default_factory=list)  # Each part that was not understood, and why.
    unused: list[str] = field(default_factory=list)


class Batch(NamedTuple):
    sheets: list[Imported]
    skipped: list[str]  # What belongs to no character.


def read_characters(text: str, rules: AnyRuleset | None, catalogue: Any) -> Batch:
    """Our own export names its rulesets; everything else is read by `rules`."""
    text = _COMMENT.sub("", unfenced(text))
    if not text.strip():
        raise Refusal("That is empty, so there is nothing to import.")
    document = _json(text) if _JSON.match(text) else None
    if isinstance(document, dict) and str(document.get("format")).startswith("snapfire"):
        return _with_distinct_names(Batch([Imported(each) for each in _our_characters(document)], []))
    speller = _speller(rules, catalogue)
    return _batch(_drafts(text, speller) if document is None else read_actors(document, speller), speller)


def read_tabs(tabs: Tabs, rules: AnyRuleset | None, catalogue: Any) -> Batch:
    """A workbook's tabs, of which some may hold no characters."""
    if len(tabs) == 1:
        [text] = tabs.values()
        return read_characters(text, rules, catalogue)
    speller, drafts = _speller(rules, catalogue), Drafts()
    for title, text in tabs.items():
        try:
            tab = _drafts(text, speller)
        except Refusal as refusal:
            drafts.skipped.append(f"The tab {quoted(title)}: {refusal}")
            continue
        for draft in tab.found:
            drafts.keep(replace(draft, place=f"{quoted(title)}, {draft.place.lower()}"))
        drafts.skipped += (
            [f"{quoted(title)}, {each}" for each in tab.skipped] if tab.found else [f"The tab {quoted(title)}"]
        )
    return _batch(drafts, speller)


def _speller(rules: AnyRuleset | None, catalogue: Any) -> Speller:
    if rules is None:
        raise Refusal("No encounter is open here, so say which ruleset these are for, with the option rules.")
    return Speller(rules, catalogue)


def _drafts(text: str, speller: Speller) -> Drafts:
    return read_form(text, speller) or read_table(text, speller) or read_blocks(text, speller)


def _batch(drafts: Drafts, speller: Speller) -> Batch:
    if not drafts.found:
        first = f" I could make nothing of {drafts.skipped[0]}." if drafts.skipped else ""
        raise Refusal(
            f"I found no {speller.rules.title} character in that.{first} A sheet needs a name and some figures, "
            f"as in {speller.catalogue.guide.stat_lines[0]}; a table needs a column called Name."
        )
    return _with_distinct_names(Batch([_read(draft, speller) for draft in drafts.found], drafts.skipped))


def _our_characters(document: dict[str, Any]) -> list[Character]:
    if not library.is_ours(document):
        raise Refusal("That export holds no saved characters. /encounter import reads an encounter.")
    if not (characters := library.read_file(document)):
        raise Refusal("That export holds no characters.")
    return characters


def _json(text: str) -> Any:
    """One document, or a list of those that follow one another, as in Foundry's compendium files."""
    decoder, documents, place = json.JSONDecoder(strict=False), [], 0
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


def _read(draft: Draft, speller: Speller) -> Imported:
    entries, items = sort_out(draft, speller)
    spellings = [speller.spell(entry) for entry in entries]
    parts = [each.text for each in spellings]
    try:
        name = check_name(draft.name.replace(",", " "))
        reading = speller.rules.sheets.read_parts(name, parts, speller.catalogue)
    except Refusal as refusal:
        raise Refusal(f"{draft.place}: {refusal}") from None
    speller.count_misses(len(reading.unread))
    unread = [
        cause if quoted(part)[1:-1] in cause else f"{quoted(part)}: {cause}" for part, cause in reading.unread.items()
    ]
    unread += [f"Left out of {quoted(each.text)}: {quoted(each.lost)}." for each in spellings if each.lost]
    for item in items:
        try:
            Items().read(Part.of(f"Items ({item})"), reading.sheet, speller.catalogue)
        except Refusal as refusal:
            unread.append(f"{quoted(item)}: {refusal}")
    if ":" in name:
        unread.append(f"I took {quoted(name)} for a name. If it belongs to the sheet before, take it out.")
    character = Character(speller.rules.key, name, reading.sheet.model_dump_json())
    guesses = [_guess(part, speller) for part in dict.fromkeys(parts) if part not in reading.unread]
    return Imported(character, [*unread, *draft.doubts, *filter(None, guesses), *_doubts(parts, speller)], draft.unused)


def _guess(part: str, speller: Speller) -> str | None:
    """What the ruleset made of a part that could have meant something else."""
    if speller.is_guessed_melee(part):
        return f"Nothing gives the range of {quoted(Part.of(part).name)}, so I took it for melee."
    if not (number := figure(part)) or number.mark or number.percent or number.of:
        return None
    label = fold(number.label)
    if label == "speed" and speller.is_own_score(label):
        return f"{quoted(part)} has no unit, so I took it for metres. For feet, write {number.value} ft."
    is_large = number.value >= _LARGE_BONUS and not speller.is_own_score(label)
    if speller.takes_any_label and (is_large or label in FOREIGN_SCORES or label in CHARACTERISTICS):
        return f"I took {quoted(part)} for a bonus of +{number.value}. If it is a score, give its modifier instead."
    return None


def _doubts(parts: list[str], speller: Speller) -> list[str]:
    """Scores that are missing, as when a UPP is mistyped; or figures given twice, as when two sheets run together."""
    labels, skills = [], []
    for each in filter(None, map(figure, dict.fromkeys(parts))):
        if each.of is not None:
            continue
        if speller.is_score(each.label) and (each.mark != "-" or speller.is_own_score(each.label)):
            labels.append(CHARACTERISTICS.get(fold(each.label), each.label.replace(".", "")))
        else:
            skills.append(each.label.title())
    upps = [part for part in parts if speller.upp_parts(part)]
    labels += ["The UPP"] * len(upps) + (["STR"] if upps and {"STR", "DEX", "END"} <= set(labels) else [])
    if not labels and not any(speller.is_score(_FIRST_WORD.split(part)[0]) for part in parts):
        return ["I found no characteristics, so they are average. If this is part of the sheet before, join the two."]
    return [
        f"{label} is given {count} times, and the last counts. If these are two sheets, put a blank line between."
        for label, count in Counter(labels + skills).items()
        if count > 1
    ]


def _with_distinct_names(batch: Batch) -> Batch:
    """A second Thug becomes Thug 2, so that neither is lost."""
    taken = {(each.character.rules, fold(each.character.name)) for each in batch.sheets}
    seen = set()
    for each in batch.sheets:
        rules, name, _ = each.character
        if (rules, fold(name)) in seen:
            names = (f"{name[: limits.NAME - 5]} {number}" for number in range(2, len(taken) + 3))
            free = next(new for new in names if (rules, fold(new)) not in taken)
            taken.add((rules, fold(free)))
            each.character = each.character._replace(name=free)
            each.unread.append(f"An earlier sheet is called {quoted(name)} too, so this one is numbered.")
        seen.add((rules, fold(name)))
    return batch
