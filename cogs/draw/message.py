"""A message ready to send, and the ids of its buttons and menus."""

import io
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

import discord
from discord import ButtonStyle, ComponentType, ui

from cogs.draw.text import CONTENT, clipped

Control = Mapping[str, Any]  # A button or a list, as Discord takes it.
ROWS = 5  # In a message, and buttons in a row.
_PHONE = 42  # The width of a row at 390 px, in letters.
_PADDING = 5  # What a button adds to the width of its label, in letters.


class Press(NamedTuple):
    """What a button or menu says when it is used. It is all in the id, so it works after any restart."""

    verb: str
    encounter: int = 0
    number: int = 0  # What it was drawn for: a turn, a revision, a waiting attack or a page.
    detail: str = ""

    @property
    def custom_id(self) -> str:
        """The press as the id that a Discord component carries: `sf:verb:encounter:number:detail`."""
        return f"sf:{self.verb}:{self.encounter}:{self.number}:{self.detail}"

    @classmethod
    def read(cls, custom_id: str) -> Self | None:
        """Parse the id of a button or menu, or return None if it is not one of ours."""
        match custom_id.split(":", 4):
            case ["sf", verb, encounter, number, detail] if _is_id(encounter) and _is_id(number):
                return cls(verb, int(encounter), int(number), detail)
        return None

    def button(self, label: str, style: ButtonStyle = ButtonStyle.secondary, *, disabled: bool = False) -> Control:
        """Make a button that sends this press."""
        look = {"label": clipped(label, 80), "style": style.value, "disabled": disabled}
        return {"type": ComponentType.button.value, "custom_id": self.custom_id, **look}


def _is_id(text: str) -> bool:
    """Whether the text is only digits, of a number that fits the database's 64-bit columns."""
    return text.isdecimal() and int(text) < 2**63


class File(NamedTuple):
    """An attachment. Its `description` is the alt text of a picture."""

    name: str
    data: bytes
    description: str | None = None


@dataclass(slots=True)
class Message:
    """A message that is ready to send: its text, rows of controls, files, and the users that it may ping."""

    content: str
    rows: list[list[Control]] = field(default_factory=list)
    files: list[File] = field(default_factory=list)
    pings: list[int] = field(default_factory=list)
    before: list[str] = field(default_factory=list)  # Text that did not fit, to be sent ahead in messages of its own.

    def parts(self, nonce: str) -> list[tuple["Message", str]]:
        """List each message to send with a nonce of its own: the texts in `before`, and then this one with `nonce`."""
        ahead = [(Message(text), f"{nonce}.{number}") for number, text in enumerate(self.before)]
        return [*ahead, (self, nonce)]

    def arguments(self) -> dict[str, Any]:
        """Return the keyword arguments for any of discord.py's ways to send the message, with no previews of links.

        The content is cut to Discord's limit, and the texts in `before` are not included.
        """
        found = self.edits()
        found["suppress_embeds"] = True
        if files := found.pop("attachments"):
            found["files"] = files
        if found["view"] is None:
            del found["view"]
        return found

    def edits(self) -> dict[str, Any]:
        """Return the keyword arguments for any of discord.py's ways to edit a message into this one.

        The content is cut to Discord's limit, and the old controls and files are replaced. The arguments repeat who may
        be pinged, at most 100 users, since an edit reads mentions anew.
        """
        users = [discord.Object(user) for user in self.pings[:100]]
        return {
            "content": clipped(self.content, CONTENT),
            "view": _BareControls(self.rows) if any(self.rows) else None,
            "attachments": [discord.File(io.BytesIO(data), name, description=text) for name, data, text in self.files],
            "allowed_mentions": discord.AllowedMentions(everyone=False, roles=False, users=users, replied_user=False),
        }


class _BareControls(ui.View):
    """Controls with no callbacks, since presses are routed by id."""

    def __init__(self, rows: list[list[Control]]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        # discord.py does not keep a stopped view, so it cannot leak or time out.
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        """Return the rows of controls as Discord's action-row payloads, leaving out empty rows."""
        return [{"type": ComponentType.action_row.value, "components": row} for row in self._rows if row]


def in_rows(buttons: list[Control]) -> list[list[Control]]:
    """Split buttons into rows of five."""
    return [buttons[start : start + ROWS] for start in range(0, len(buttons), ROWS)]


def packed(rows: list[list[Control]], room: int = ROWS) -> list[list[Control]]:
    """Rearrange rows of buttons for a phone: a row that is too wide is broken, and one that fits joins the row above.

    If that takes more than `room` rows, the given rows are only split into fives, and those past `room` are dropped.
    """
    lines: list[list[Control]] = []
    for row in filter(None, rows):
        parts = [row] if _fits(row) else [[button] for button in row]
        for part in parts:
            if lines and _fits(lines[-1] + part):
                lines[-1] = lines[-1] + part
            else:
                lines.append(part)
    if len(lines) > room:
        lines = [line for row in rows for line in in_rows(row)]
    return lines[:room]


def _fits(row: list[Control]) -> bool:
    """Whether a row of buttons is within Discord's limit, and its labels fit across a phone."""
    return len(row) <= ROWS and sum(len(button["label"]) + _PADDING for button in row) <= _PHONE


def page_of(press: Press, heading: str, pages: list[str]) -> Message:
    """Draw the heading over the page that `press.number` asks for, counted from 0, or the last if it is past the end.

    With several pages, it has a page number and buttons to turn it.
    """
    number = min(press.number, len(pages) - 1)
    content = "\n".join(filter(None, [heading, pages[number]]))
    if len(pages) == 1:
        return Message(content)
    turns = [("Previous", number - 1), ("Next page", number + 1)]
    buttons = [press._replace(number=page).button(label) for label, page in turns if 0 <= page < len(pages)]
    return Message(f"{content}\n-# Page {number + 1} of {len(pages)}", [buttons])
