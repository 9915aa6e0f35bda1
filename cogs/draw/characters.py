"""The preview of an import, and the library's list and cards."""

from collections.abc import Callable, Container, Iterator, Mapping
from typing import Any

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

_ROW = 450


def paste_box(rules: str) -> ui.Modal:
    modal = ui.Modal(title="Import characters", custom_id=Press("character-paste", detail=rules).custom_id)
    box: ui.TextInput[Any] = ui.TextInput(custom_id="text", style=TextStyle.paragraph, max_length=4000)
    hint = "Stat lines, sheets, or rows under a header. For more than 4,000 characters, send a file."
    return modal.add_item(ui.Label(text="Characters", description=hint, component=box))


def preview(batch: Batch, catalogues: Mapping[str, Any], saved: Container[tuple[str, str]]) -> Message:
    """`saved` holds the ruleset and folded name of each character that the user has already."""
    pending = write_file(each.character for each in batch.sheets)
    if len(pending) > PENDING_BYTES:
        raise Refusal("Those sheets are too large to save at once. Split the file into parts.")
    replacing = [each for each in batch.sheets if (each.character.rules, fold(each.character.name)) in saved]
    doubtful = sum(bool(each.unread) for each in batch.sheets)
    titles = listed([registry.ruleset(key).title for key in catalogues])
    head = [f"### {counted(len(batch.sheets), 'character')} for {titles}", "-# Nothing is kept until you press Save."]
    if doubtful:
        head.append(f"❓ {counted(doubtful, 'sheet')} with parts that I did not understand.")
    if replacing:
        head.append(f"Save replaces your {escaped(listed([each.character.name for each in replacing], most=4))}.")
    described = [(each, _figures(each.character, catalogues[each.character.rules])) for each in batch.sheets]
    buttons = [Press("character-save").button("Save", ButtonStyle.success), Press("character-cancel").button("Cancel")]
    message = Message("\n".join([*head, *_rows(described, batch.skipped, marked=True)]), [buttons])
    if size(message.content) > CONTENT:
        foot = "-# Shortened. preview.txt has every sheet."
        rows = _rows(sorted(described, key=lambda pair: not pair[0].unread), batch.skipped, marked=True)
        shown = fitting((clipped(row, _ROW) for row in rows), CONTENT - size("\n".join([*head, foot])))
        message.content = "\n".join([*head, *shown, foot])
        message.files.append(File("preview.txt", "\n".join(_rows(described, batch.skipped, marked=False)).encode()))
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


def _rows(described: list[tuple[Imported, str]], skipped: list[str], *, marked: bool) -> Iterator[str]:
    text: Callable[[str], str] = escaped if marked else str
    small = "-# " if marked else ""
    for each, figures in described:
        name = text(each.character.name)
        yield ""
        yield f"{bold(name) if marked else name}: {text(figures)}"
        yield from (f"❓ {text(cause)}" for cause in each.unread)
        if each.unused:
            yield f"{small}Not used: {text(', '.join(each.unused))}"
    yield from (f"{small}Not a character: {text(line)}" for line in skipped)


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
