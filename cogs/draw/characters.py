"""The preview of an import, and the library's list and cards."""

import re
from collections.abc import Container, Iterator, Mapping
from itertools import islice
from typing import Any, Literal, NamedTuple

from discord import ButtonStyle, TextStyle, ui

from cogs.draw.message import File, Message, Press, page_of
from cogs.draw.text import CONTENT, bold, clipped, escaped, fitting, pages, size
from rules.engine.ruleset import Health
from rules.files.characters.library import Character, alone, write_file
from rules.files.characters.reading import Batch, Imported
from rules.games import registry
from rules.text.names import counted, fold, listed, quoted
from rules.text.refusal import Refusal
from rules.views.sheet import sheet_card, stat_line

PENDING = "characters.json"
"""The preview carries what Save will store, so the button needs no memory of it."""
PENDING_BYTES = 8_000_000

# A phone shows about 25 lines of 40 characters above the buttons.
_SCREEN = 1_000
_SCREEN_ROWS = 16
_SHORTENED = "-# Shortened. preview.txt has all of it."
_SENTENCE_END = re.compile(r"(?<=[.?]) (?=[A-Z/])(?![^“]*”)")


def paste_box(rules: str) -> ui.Modal:
    """The box into which characters for this ruleset are pasted."""
    modal = ui.Modal(title="Import characters", custom_id=Press("character-paste", detail=rules).custom_id)
    box: ui.TextInput[Any] = ui.TextInput(custom_id="text", style=TextStyle.paragraph, max_length=4000)
    hint = "Stat lines, sheets, or rows under a header. For more than 4,000 characters, send a file."
    return modal.add_item(ui.Label(text="Characters", description=hint, component=box))


def preview(batch: Batch, catalogues: Mapping[str, Any], saved: Container[tuple[str, str]]) -> Message:
    """Show what Save would keep, on one screen of a phone.

    `saved` holds the ruleset and folded name of each character that the user has already.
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
    if size(message.content) > _SCREEN or len(head) + len(rows) > _SCREEN_ROWS:
        doubts_first = sorted(described, key=lambda pair: not pair[0].unread)
        message.content = "\n".join([*head, *_shortened(_rows(doubts_first, batch.skipped), head), _SHORTENED])
        message.files.append(File("preview.txt", "\n".join(map(_plain, rows)).encode()))
    message.files.append(File(PENDING, pending, "What Save will keep"))
    return message


def _figures(character: Character, catalogue: Any) -> str:
    scene = alone(character, catalogue)
    [who] = scene.combatants
    try:
        wounds = f". Now: {' · '.join(scene.vitals_of(who))}"
        return stat_line(scene, who) + ("" if scene.health(who) is Health.UNHURT else wounds)
    except (LookupError, ArithmeticError):  # An export that was edited can lack a score that its model allows for.
        raise Refusal(f"The sheet of {quoted(character.name)} is incomplete. Export it again.") from None


class _Row(NamedTuple):
    """One line of a preview."""

    kind: Literal["sheet", "doubt", "aside"]
    text: str
    name: str = ""  # Of a sheet.


def _rows(described: list[tuple[Imported, str]], skipped: list[str]) -> Iterator[_Row]:
    advised: set[str] = set()
    for each, figures in described:
        yield _Row("sheet", figures, each.character.name)
        yield from (_Row("doubt", _without_repeated_advice(doubt, advised)) for doubt in each.unread)
        for heading, parts in (("Rolled", each.rolled), ("No rule reads", each.idle), ("Not used", each.unused)):
            if parts:
                yield _Row("aside", f"{heading}: {', '.join(parts)}")
    yield from (_Row("aside", f"Not a character: {line}") for line in skipped)


def _without_repeated_advice(doubt: str, advised: set[str]) -> str:
    """The doubt without any advice that an earlier one gave. `advised` gathers the advice so far."""
    cause, *advice = _SENTENCE_END.split(doubt)
    # A question, or a sentence that quotes the user, is about this doubt alone.
    fresh = [each for each in advice if each not in advised or each.endswith("?") or "“" in each]
    advised.update(advice)
    return " ".join([cause, *fresh])


def _marked(row: _Row) -> str:
    if row.kind == "sheet":
        return f"{bold(escaped(row.name))}: {escaped(row.text)}"
    return f"❓ {escaped(row.text)}" if row.kind == "doubt" else f"-# {escaped(row.text)}"


def _plain(row: _Row) -> str:
    if row.kind == "sheet":
        return f"\n{row.name}: {row.text}"
    return f"❓ {row.text}" if row.kind == "doubt" else row.text


def _shortened(rows: Iterator[_Row], head: list[str]) -> list[str]:
    """The first rows, each cut short, to fill what the head leaves of a screen."""
    first = list(islice(rows, _SCREEN_ROWS - len(head)))
    is_alone = sum(row.kind == "sheet" for row in first) == 1
    longest = {"sheet": _SCREEN // 2 if is_alone else _SCREEN // 6, "doubt": _SCREEN // 5, "aside": _SCREEN // 10}
    cut = (clipped(_marked(row), longest[row.kind]) for row in first)
    return fitting(cut, _SCREEN - size("\n".join([*head, _SHORTENED])))


def library_page(index: list[tuple[str, str]], page: int) -> Message:
    if not index:
        return Message("You have no saved characters here. Add some with /character import or /character save.")
    rows = [f"{bold(escaped(name))} · {registry.ruleset(rules).title}" for rules, name in index]
    heading = f"### Your {counted(len(index), 'character')}"
    return page_of(Press("character-page", 0, page), heading, pages(rows, CONTENT // 2))


def character_card(character: Character, catalogue: Any) -> Message:
    scene = alone(character, catalogue)
    rows = sheet_card(scene, scene.combatants[0]).rows
    content = "\n".join([f"{bold(escaped(character.name))} · {scene.rules.title}", *map(escaped, rows)])
    return Message(content, files=[File("sheet.txt", "\n".join(rows).encode())] if size(content) > CONTENT else [])
