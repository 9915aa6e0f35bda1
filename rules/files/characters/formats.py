"""The formats that the importer knows, in the order in which their readers are asked."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from rules.files.characters.actors import read_traveller_actor
from rules.files.characters.blocks import LONGEST_LINE, MOST_LINES, read_blocks
from rules.files.characters.columns import read_table
from rules.files.characters.drafts import Draft, Drafts
from rules.files.characters.fifth.block import Block, draft_of
from rules.files.characters.fifth.foundry import read_foundry_actor
from rules.files.characters.fifth.monsters import read_database_monster, read_tracker_monster
from rules.files.characters.fifth.text import read_stat_blocks
from rules.files.characters.forms import read_form
from rules.files.characters.glossary import Glossary
from rules.files.characters.objects import add_object, records_in
from rules.files.characters.old_school import read_old_school
from rules.files.characters.pathbuilder import read_pathbuilder
from rules.files.characters.percentile import read_percentile
from rules.files.characters.records import Record, system_of, text_at
from rules.sheets.parts import split_parts
from rules.text.refusal import Refusal

_NAME_CELL = re.compile(r'^[|" ]*name[*" ]*[,;\t|]', re.IGNORECASE | re.MULTILINE)


class TextFormat(NamedTuple):
    """A published layout. Its reader returns None for text in any other."""

    title: str
    ruleset: str  # The one that it is written for.
    read: Callable[[str], Drafts | None]


class JsonFormat(NamedTuple):
    """Another program's JSON. Its reader takes one record and its place, and returns None for any other's."""

    title: str
    ruleset: str
    read: Callable[[Record, str], Draft | Block | None]


TEXT_FORMATS = (
    TextFormat("a percentile stat block", "percentile", read_percentile),
    TextFormat("an old-school stat block", "osr", read_old_school),
    TextFormat("a fifth-edition stat block", "5e", read_stat_blocks),
)
JSON_FORMATS = (
    JsonFormat("an actor of Foundry's dnd5e", "5e", read_foundry_actor),
    JsonFormat("a monster of 5e-database or Open5e", "5e", read_database_monster),
    JsonFormat("a stat block of Improved Initiative", "5e", read_tracker_monster),
    JsonFormat("a character of Pathbuilder", "generic", read_pathbuilder),
)


def read_text(text: str, glossary: Glossary) -> Drafts:
    """Read text as published stat blocks, a form, a table, or else sheets in running text, whichever first fits.

    A text whose first line gives two scores or more is never taken for a form or a table. Refuses a published block if
    the game's sheets cannot hold actions, a table with no names, and a text past the limits.
    """
    if published := _published_text(text):
        known, drafts = published
        _require_actions(known, glossary)
        return drafts
    # Among the many commas of stat lines, some row may look like a header.
    first_line = text.lstrip().partition("\n")[0][:LONGEST_LINE]
    scores_in_first_line = sum(map(glossary.gives_score, split_parts(first_line)))
    if scores_in_first_line > 1:
        return read_blocks(text, glossary)
    return read_form(text, glossary) or read_table(text, glossary) or read_blocks(text, glossary)


def read_json(document: Any, glossary: Glossary) -> Drafts:
    """Read each record of a JSON document with the reader that recognises it, or else as a plain object with a name.

    A record that is no character is recorded as skipped, and so is a Foundry actor of an unknown system. Refuses too
    many characters, and a published format if the game cannot hold its actions.
    """
    drafts = Drafts()
    for number, record in enumerate(records_in(document), 1):
        place = f"Entry {number}"
        if published := _published_record(record, place):
            known, draft = published
            _require_actions(known, glossary)
            drafts.keep(draft)
        elif not (system_of(record) and "type" in record):
            add_object(drafts, place, record, glossary)
        elif actor := read_traveller_actor(record, place, glossary):
            drafts.keep(actor)
        else:
            drafts.skip(place, f"{text_at(record, 'name')} ({text_at(record, 'type')})")
    return drafts


def ruleset_of_text(text: str) -> str | None:
    """Return the key of the ruleset, such as `5e`, that a published stat block is for. None for any other text."""
    published = _published_text(text)
    if published is None:
        return None
    known, _ = published
    return known.ruleset


def ruleset_of_json(document: Any) -> str | None:
    """Return the key of the ruleset that a document's first record is for. None unless it is in `JSON_FORMATS`."""
    records = records_in(document)
    published = _published_record(records[0], "") if records else None
    if published is None:
        return None
    known, _ = published
    return known.ruleset


def _published_text(text: str) -> tuple[TextFormat, Drafts] | None:
    """Read a text with the first published layout that recognises it, and return both; None if none does.

    A text with a cell headed Name, or with too many or too long lines, is not tried.
    """
    lines = text.split("\n")
    is_too_large = len(lines) > MOST_LINES or max(map(len, lines)) > LONGEST_LINE  # `read_blocks` refuses it.
    if is_too_large or _NAME_CELL.search(text):
        return None
    for known in TEXT_FORMATS:
        if drafts := known.read(text):
            return known, drafts
    return None


def _published_record(record: Any, place: str) -> tuple[JsonFormat, Draft] | None:
    """Read a record with the first known program's reader that recognises it, and return both; None if none does."""
    if not isinstance(record, dict):
        return None
    for known in JSON_FORMATS:
        found = known.read(record, place)
        if isinstance(found, Block):
            return known, draft_of(found)
        if found:
            return known, found
    return None


def _require_actions(known: TextFormat | JsonFormat, glossary: Glossary) -> None:
    """Refuse a published format for a ruleset whose sheets cannot hold its attacks and spells."""
    if not glossary.takes("action"):
        raise Refusal(
            f"That is {known.title}, and {glossary.rules.title} has no place for its figures. "
            f"Give /character import the option rules: {known.ruleset}."
        )
