"""A player's prose as Markdown that keeps its emphasis and nothing else, and the box to write it in."""

import re
from typing import Any

from discord import TextStyle, ui

from cogs.draw.message import Press
from cogs.draw.text import clipped, escaped
from rules.text import limits

# Only a pair that closes within the paragraph, since a lone mark would reach into the lines below.
_EMPHASIS = re.compile(r"(?<![\w*~])(\*{1,3}|_{1,2}|~~)(?![\s*_~])(.+?)(?<![\s*_~])\1(?![\w*~])")
# Where to break `:boom:`, `<@7>` and `/attack`, which would be drawn as an emoji and as mentions.
_CODES = re.compile(r"(?<=:)(?=\w+:)|(?<=<)(?=@)|(?<=/)(?<![^\s(]/)(?=[a-z])")


def emphasised(text: str) -> str:
    """Escape a player's text, but keep its paired marks for italics, bold, underline and strikethrough."""
    parts = []
    done = 0
    for found in _EMPHASIS.finditer(text):
        parts += [_plain(text[done : found.start()]), found[1], emphasised(found[2]), found[1]]
        done = found.end()
    return "".join(parts) + _plain(text[done:])


def _plain(text: str) -> str:
    """Escape a user's prose, and break Discord's codes in it with a zero-width space, so that it shows as typed."""
    return escaped(_CODES.sub("\u200b", text))


def prose_box(press: Press, speaker: str) -> ui.Modal:
    """Make the box in which a longer `/say` is written."""
    modal = ui.Modal(title=clipped(speaker, 45), custom_id=press.custom_id)
    box: ui.TextInput[Any] = ui.TextInput(custom_id="text", style=TextStyle.paragraph, max_length=limits.PROSE)
    hint = "Dice in square brackets are rolled: I kick the hatch [2d6+1 8+]"
    return modal.add_item(ui.Label(text="What do you say or do?", description=hint, component=box))
