"""Discord's Markdown, and keeping users' text out of it."""

import re
import textwrap
from collections.abc import Iterable
from functools import lru_cache

from rules.dice import Style

CONTENT = 2000  # Characters in a message.

_MARKS = re.compile(r"[\\*_~`|\[<]|^[#>+-]|^\d+(?=\.)", re.MULTILINE)


@lru_cache(maxsize=1024)
def escaped(text: str) -> str:
    """Escape text so that it formats nothing, links nothing and mentions nobody."""
    # The number of a list's item is disarmed by escaping the full stop after it.
    text = _MARKS.sub(lambda mark: f"{mark[0]}\\" if mark[0].isdigit() else f"\\{mark[0]}", text)
    return text.replace("@everyone", "@\u200beveryone").replace("@here", "@\u200bhere").replace("://", ":\u200b//")


def bold(text: str) -> str:
    """Wrap the text in Markdown's marks for bold, without escaping it."""
    return f"**{text}**"


def mentions(users: Iterable[int]) -> str:
    """Write a Discord mention of each user, with spaces between."""
    return " ".join(f"<@{user}>" for user in users)


def size(text: str) -> int:
    """Return the length of text by Discord's strictest count, in which an emoji is two characters."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def clipped(text: str, limit: int) -> str:
    """Cut text to at most `limit` characters by Discord's count, ending it with `…` if it was cut."""
    if size(text) <= limit:
        return text
    units = text.encode("utf-16-le", "surrogatepass")  # Two bytes for each character that Discord counts.
    kept = units[: 2 * (limit - 1)].decode("utf-16-le", "ignore")
    return kept.rstrip("\\") + "…"  # A backslash at the end would have lost the mark that it escaped.


def shortened(text: str, limit: int) -> str:
    """Put the text on one line of at most `limit` characters, cutting it between words and ending it with ` …`.

    Only a first word that is too long by itself is cut inside.
    """
    cut = textwrap.shorten(text, limit, placeholder=" …", break_on_hyphens=False)
    return clipped(text, limit) if cut == "…" else cut


def fitting(rows: Iterable[str], limit: int) -> list[str]:
    """Return as many of the first rows as fit in `limit` characters, a line each."""
    kept = []
    for row in rows:
        limit -= size(row) + 1
        if limit < 0:
            break
        kept.append(row)
    return kept


def pages(rows: Iterable[str], limit: int) -> list[str]:
    """Join the rows into pages of at most `limit` characters, cutting a longer row short. There is always one page."""
    done: list[list[str]] = [[]]
    room = limit
    for row in (clipped(row, limit - 1) for row in rows):
        if size(row) + 1 > room:
            done.append([])
            room = limit
        done[-1].append(row)
        room -= size(row) + 1
    return ["\n".join(page) for page in done]


DICE_STYLE = Style(strike=lambda text: f"~~{text}~~", bold=bold, text=escaped)
