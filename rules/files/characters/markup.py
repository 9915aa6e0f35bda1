"""Plain text from Markdown or HTML, for readers that go by the words alone."""

import html
import re

from rules.text.names import tidy

_BREAK = re.compile(r"</(?:p|div|li|tr|h[1-6])>|<br ?/?>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]{0,300}>|<!--[^<>]{0,1000}-->")
# What Homebrewery and Obsidian add to Markdown: frames, a label's two colons, and callouts.
_EXTENSIONS = re.compile(r"^\{\{\S*$|^\}\}$|::|\[![a-z]+\]-?")
_LINK = re.compile(r"!?\[([^\[\]]{0,200})\]\([^()]{0,300}\)|\[\[(?:[^\[\]|]{0,200}\|)?([^\[\]]{0,200})\]\]")
_LINE_START = re.compile(r"^(?:[#>]+ ?|[-+•▶] )+")
_RULED = re.compile(r"[-=:+ ]*")


def plain_lines(text: str) -> list[str]:
    """Split Markdown or HTML into lines without tags, link addresses, emphasis, bullets or a table's bars.

    Blank lines are kept, and a ruled line becomes blank.
    """
    text = _BREAK.sub("\n", text)
    text = _TAG.sub(lambda tag: " " if tag[0].startswith(("</t", "<td")) else "", text)  # A space parts two cells.
    return [_plain_line(line) for line in html.unescape(text).split("\n")]


def filled_above(lines: list[str], index: int, most: int) -> list[int]:
    """List the indexes of the lines that are not empty among the `most` above line `index`, nearest first."""
    return [above for above in reversed(range(max(0, index - most), index)) if lines[above]]


def plain_text(text: str) -> str:
    """Strip a text of its Markdown and HTML, and drop its blank lines."""
    return "\n".join(filter(None, plain_lines(text)))


def _plain_line(line: str) -> str:
    """Strip a line of its Markdown, keeping the text of links. A ruled line becomes empty."""
    line = _LINK.sub(lambda link: link[1] or link[2] or "", _EXTENSIONS.sub("", line.strip()))
    line = tidy(re.sub(r"[*_`\\]", "", line).replace("|", " ")).replace("⁄", "/")
    line = _LINE_START.sub("", line)
    return "" if _RULED.fullmatch(line) else line
