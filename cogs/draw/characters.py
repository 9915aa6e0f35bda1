"""The preview of an import, and the library's list and cards."""

import math
from collections.abc import Container, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, Literal, NamedTuple

from discord import ButtonStyle, TextStyle, ui

from cogs.draw.forms import file_part
from cogs.draw.message import File, Message, Press, page_of
from cogs.draw.text import CONTENT, bold, clipped, escaped, pages, size
from rules.engine.ruleset import Health
from rules.files.characters.batch import Batch, Imported
from rules.files.characters.library import Character, alone, write_file
from rules.games import registry
from rules.text.names import counted, fold, listed, quoted
from rules.text.refusal import Refusal
from rules.views.sheet import sheet_card, stat_line

PENDING = "characters.json"
"""The preview carries what Save will store, so the button needs no memory of it."""
PENDING_BYTES = 8_000_000

# What a phone of 390 px shows above the files and the buttons, in characters and in lines.
_SCREEN_WIDTH = 38
_SCREEN_HEIGHT = 20
_SHORTENED = "-# Shortened. preview.txt has all of it."


def paste_box(rules: str) -> ui.Modal:
    """Make the form into which characters for this ruleset are pasted, or a file of them is uploaded."""
    modal = ui.Modal(title="Import characters", custom_id=Press("character-paste", detail=rules).custom_id)
    box: ui.TextInput[Any] = ui.TextInput(custom_id="text", style=TextStyle.paragraph, max_length=4000, required=False)
    hint = "Stat lines, sheets, or rows under a header. For more than 4,000 characters, send a file."
    modal.add_item(ui.Label(text="Characters", description=hint, component=box))
    return modal.add_item(file_part("Or a file", "Text, CSV, xlsx, ods or JSON"))


def preview(batch: Batch, catalogues: Mapping[str, Any], saved: Container[tuple[str, str]]) -> Message:
    """Draw what an import would save, with Save and Cancel buttons and the sheets attached. Refuses if too large.

    What does not fit on a phone's screen is shortened, with doubtful sheets first, and attached in full. `saved` holds
    the ruleset and folded name of each character that the user has already, for a warning that Save replaces them.
    """
    pending = write_file(each.character for each in batch.sheets)
    if len(pending) > PENDING_BYTES:
        raise Refusal("Those sheets are too large to save at once. Split the file into parts.")
    replacing = [each for each in batch.sheets if (each.character.rules, fold(each.character.name)) in saved]
    doubtful = sum(bool(each.unread) for each in batch.sheets)
    titles = listed([registry.ruleset(key).title for key in catalogues])
    head = [f"### {counted(len(batch.sheets), 'character')} for {titles}", "-# Nothing is kept until you press Save."]
    if doubtful:
        head.append(f"❓ {counted(doubtful, 'sheet')} with something to check.")
    if replacing:
        head.append(f"Save replaces your {escaped(listed([each.character.name for each in replacing], most=4))}.")
    described = [(each, _figures(each.character, catalogues[each.character.rules])) for each in batch.sheets]
    buttons = [Press("character-save").button("Save", ButtonStyle.success), Press("character-cancel").button("Cancel")]
    rows = list(_rows(described, batch.skipped))
    message = Message("\n".join([*head, *map(_marked, rows)]), [buttons])
    if _height(message.content.split("\n")) > _SCREEN_HEIGHT:
        doubts_first = sorted(described, key=lambda pair: not pair[0].unread)
        room = _SCREEN_HEIGHT - _height([*head, _SHORTENED])
        message.content = "\n".join([*head, *_shortened(_rows(doubts_first, batch.skipped), room), _SHORTENED])
        message.files.append(File("preview.txt", "\n".join(map(_plain, rows)).encode()))
    message.files.append(File(PENDING, pending, "What Save will keep"))
    return message


def _figures(character: Character, catalogue: Any) -> str:
    """Write a character's stat line, followed by their vitals if they are hurt. Refuses an incomplete sheet."""
    scene = alone(character, catalogue)
    [who] = scene.combatants
    try:
        vitals = " · ".join(scene.vitals_of(who))
        line = stat_line(scene, who)
        return line if scene.health(who) is Health.UNHURT else f"{line}. Now: {vitals}"
    except (LookupError, ArithmeticError):  # An export that was edited can lack a score that its model allows for.
        raise Refusal(f"The sheet of {quoted(character.name)} is incomplete. Export it again.") from None


class _PreviewRow(NamedTuple):
    """One line of a preview."""

    kind: Literal["sheet", "doubt", "aside"]
    text: str
    name: str = ""  # The name of the sheet, if the line is about one.


def _rows(described: list[tuple[Imported, str]], skipped: list[str]) -> Iterator[_PreviewRow]:
    """Yield the rows of an import's preview: each sheet with its doubts and asides, then the skipped lines.

    General advice on any one topic is given only with the first doubt that has it.
    """
    advised: set[str] = set()
    for each, figures in described:
        yield _PreviewRow("sheet", figures, each.character.name)
        for doubt in each.unread:
            yield _PreviewRow("doubt", str(doubt.without_topics(advised)))
            advised.update(tip.topic for tip in doubt.tips)
        for heading, parts in (("Rolled", each.rolled), ("No rule reads", each.idle), ("Not used", each.unused)):
            if parts:
                yield _PreviewRow("aside", f"{heading}: {', '.join(parts)}")
    yield from (_PreviewRow("aside", f"Not a character: {line}") for line in skipped)


def _marked(row: _PreviewRow) -> str:
    """Write a row of an import's preview in Markdown, with the user's text escaped."""
    if row.kind == "sheet":
        return f"{bold(escaped(row.name))}: {escaped(row.text)}"
    return f"❓ {escaped(row.text)}" if row.kind == "doubt" else f"-# {escaped(row.text)}"


def _plain(row: _PreviewRow) -> str:
    """Write a row of an import's preview as plain text, with a blank line before each sheet."""
    if row.kind == "sheet":
        return f"\n{row.name}: {row.text}"
    return f"❓ {row.text}" if row.kind == "doubt" else row.text


def _height(rows: Iterable[str]) -> int:
    """Estimate how many lines the rows take on a phone's screen."""
    return sum(math.ceil(len(row) / _SCREEN_WIDTH) for row in rows)


def _shortened(rows: Iterator[_PreviewRow], room: int) -> list[str]:
    """Write as many of a preview's first rows as fit in `room` lines of a phone, in Markdown, each cut short.

    If there are several sheets, the asides are left out.
    """
    first = list(islice(rows, _SCREEN_HEIGHT))
    tallest = {"sheet": 2, "doubt": 4, "aside": 2}
    if sum(row.kind == "sheet" for row in first) > 1:
        first = [row for row in first if row.kind != "aside"]
    else:
        doubts = _height(row.text for row in first if row.kind == "doubt")
        tallest["sheet"] = max(room // 3, room - doubts - 1)
    shown: list[str] = []
    for row in first:
        text = clipped(_marked(row), tallest[row.kind] * _SCREEN_WIDTH)
        if _height([*shown, text]) > room:
            break
        shown.append(text)
    return shown


def library_page(index: list[tuple[str, str]], page: int) -> Message:
    """Draw one page, counted from 0, of a user's saved characters, or advice on adding some if there are none.

    `index` holds each one's ruleset and name.
    """
    if not index:
        return Message("You have no saved characters here. Add some with /character import or /character save.")
    rows = [f"{bold(escaped(name))} · {registry.ruleset(rules).title}" for rules, name in index]
    heading = f"### Your {counted(len(index), 'character')}"
    return page_of(Press("character-page", 0, page), heading, pages(rows, CONTENT // 2))


def character_card(character: Character, catalogue: Any) -> Message:
    """Draw a saved character's sheet, with a file of it if it is too long for a message."""
    scene = alone(character, catalogue)
    rows = sheet_card(scene, scene.combatants[0]).rows
    content = "\n".join([f"{bold(escaped(character.name))} · {scene.rules.title}", *map(escaped, rows)])
    message = Message(content)
    if size(content) > CONTENT:
        message.files.append(File("sheet.txt", "\n".join(rows).encode()))
    return message
