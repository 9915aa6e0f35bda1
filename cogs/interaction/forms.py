"""Discord's forms: opening one, reading it, and bringing a refused one back with what was typed."""

from typing import Any
from zlib import crc32

import discord
from cachetools import TTLCache
from discord import ButtonStyle, ui

from bot.client import Snapfire
from cogs.draw.message import File, Message, Press
from cogs.draw.text import escaped
from cogs.interaction.reply import Interaction, payload, reply_to
from rules.text.refusal import Refusal

_KEPT_SECONDS = 3600
_SHORT = 100  # Characters. Longer text is also handed back as a file, which outlives a restart.


class _Forms:
    """The forms that are open, and those that were refused, by their user and a checksum of their id."""

    def __init__(self, bot: Snapfire) -> None:
        """Start with no forms. `bot` is unused: `Snapfire.service` passes it to every service."""
        self.open: TTLCache[tuple[int, int], ui.Modal] = TTLCache(2_000, _KEPT_SECONDS)
        self.refused: TTLCache[tuple[int, int], ui.Modal] = TTLCache(2_000, _KEPT_SECONDS)


async def show_form(interaction: Interaction, form: ui.Modal) -> None:
    """Open the form, and keep it in case what is submitted is refused.

    If this user's last try at it was refused, it is first filled in with what they typed then.
    """
    forms = interaction.client.service(_Forms)
    key = _key(interaction, form.custom_id)
    if refused := forms.refused.get(key):
        _fill(form, _defaults(refused))
    forms.open[key] = form
    await reply_to(interaction).modal(form)


async def reopen_form(interaction: Interaction, press: Press) -> None:
    """Answer the button Correct it by showing the refused form again. Refuses if the form is no longer kept."""
    if not (form := interaction.client.service(_Forms).refused.get((interaction.user.id, press.number))):
        raise Refusal("That form is gone: one is kept for an hour, or until I restart. Open it anew.")
    await show_form(interaction, form)


def forget_form(interaction: Interaction) -> None:
    """Drop the kept copies of the submitted form, so that it next opens empty."""
    forms = interaction.client.service(_Forms)
    key = _key(interaction, payload(interaction)["custom_id"])
    forms.open.pop(key, None)
    forms.refused.pop(key, None)


def keep_refused_form(interaction: Interaction) -> Press | None:
    """Keep the submitted form, filled in with what was typed, and return the `Press` for a button that reopens it.

    Returns None, and keeps nothing, if the form was opened over an hour ago or before a restart.
    """
    forms = interaction.client.service(_Forms)
    key = _key(interaction, payload(interaction)["custom_id"])
    if not (form := forms.open.get(key)):
        return None
    _fill(form, form_values(interaction))
    forms.refused[key] = form
    _, checksum = key
    return Press("form", number=checksum)


def refusal_of_form(interaction: Interaction, cause: str) -> Message:
    """Draw the refusal of a submitted form, and keep the form for a button that reopens it, filled in.

    Discord cannot answer a form with a form. What was typed is attached if it is long, or if the form is too old to
    reopen.
    """
    message = Message(f"⚠️ {escaped(cause)}")
    press = keep_refused_form(interaction)
    if press:
        message.rows = [[press.button("Correct it", ButtonStyle.primary)]]
    typed = "\n".join(value for value in form_values(interaction).values() if isinstance(value, str) and value)
    if len(typed) > _SHORT or (typed and not press):
        message.files = [File("typed.txt", typed.encode(errors="replace"))]
    return message


def form_values(interaction: Interaction) -> dict[str, Any]:
    """Return what each part of a submitted form holds, by its id: text, a tick, or a list of picks or of files' ids."""
    parts = (row.get("component", {}) for row in payload(interaction).get("components", []))
    return {part["custom_id"]: part.get("values", part.get("value")) for part in parts if "custom_id" in part}


def form_file(interaction: Interaction) -> discord.Attachment | None:
    """The file that was uploaded with a form, if any."""
    for data in payload(interaction).get("resolved", {}).get("attachments", {}).values():
        # discord.py builds a form's attachments only for a modal that it tracks, and ours are routed by id.
        return discord.Attachment(data=data, state=interaction.client._connection)
    return None


def _key(interaction: Interaction, custom_id: str) -> tuple[int, int]:
    """Return the key under which a user's entries in a form are kept: the user's id, and a checksum of `custom_id`."""
    return interaction.user.id, crc32(custom_id.encode())


def _defaults(form: ui.Modal) -> dict[str, Any]:
    """Return what each of the form's lists, text boxes and checkboxes shows when it opens, by its id."""
    values: dict[str, Any] = {}
    for part in form.walk_children():
        if isinstance(part, ui.Select):
            values[part.custom_id] = [option.value for option in part.options if option.default]
        elif isinstance(part, ui.TextInput | ui.Checkbox):
            values[part.custom_id] = part.default
    return values


def _fill(form: ui.Modal, values: dict[str, Any]) -> None:
    """Fill in the form's lists, text boxes and checkboxes from `values`, by id. Those with no value are cleared."""
    for part in form.walk_children():
        if isinstance(part, ui.Select):
            for option in part.options:
                option.default = option.value in (values.get(part.custom_id) or [])
        elif isinstance(part, ui.TextInput):
            part.default = values.get(part.custom_id) or None
        elif isinstance(part, ui.Checkbox):
            part.default = bool(values.get(part.custom_id))
