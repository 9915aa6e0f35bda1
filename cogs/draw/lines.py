"""One renderer for every ruleset's report lines, as Markdown or as plain text."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from cogs.draw.prose import emphasised
from cogs.draw.text import bold, escaped
from rules.engine.report import Line, Modifier, Sum, Tone
from rules.requests.prose import NARRATOR

ICONS: dict[Tone, str] = {
    "plain": "",
    "hit": "💥 ",
    "miss": "💨 ",
    "success": "✅ ",
    "failure": "❌ ",
    "care": "🩹 ",
    "guard": "🛡️ ",
    "time": "⏱️ ",
    "undo": "↩️ ",
}
# The marks by which a line is known to be the bot's. Prose goes without them.
_OURS = re.compile(f"[🎲💬📜⚠⏰➜🩸▫{''.join(icon[:1] for icon in ICONS.values())}]\ufe0f? ?")


class _Pen(NamedTuple):
    """How to write plain words and strong ones: as Markdown, or as they are."""

    text: Callable[[str], str]
    strong: Callable[[str], str]


_MARKDOWN = _Pen(escaped, bold)
_TEXT = _Pen(str, str)
# What begins each other kind of line, in Markdown.
_PREFIXES = {"roll": "> ", "moot": "> ", "note": "> ", "harm": "> ➜ ", "reason": "-# ", "flag": "-# "}


def markdown(line: Line) -> str:
    """Write one report line as Discord Markdown, with its icon and any arithmetic.

    The text is escaped. Speech keeps its emphasis, but loses any icons that would pass it off as the bot's words.
    """
    if line.kind == "speech":
        # Every paragraph has the mark and the name, so that none can pass for the bot's words or for another's.
        words = emphasised(_OURS.sub("", line.text).strip())
        return f"💬 {bold(escaped(line.speaker) + ':')} {words}" if line.speaker else f"📜 {words}"
    if line.kind == "dice":
        working = escaped(line.text.removesuffix(line.result))
        return f"> 🎲 {working}{bold(escaped(line.result))}" if line.result else f"> 🎲 {working}"
    body = _body(line, _MARKDOWN)
    if line.kind == "headline":
        return ICONS[line.tone] + bold(body)
    return _PREFIXES[line.kind] + body


def as_text(lines: Iterable[Line]) -> str:
    """Write report lines as plain text for a file, with all but headlines and speech indented."""
    rows = []
    for line in lines:
        indent = "" if line.kind in ("headline", "speech") else "  "
        rows.append(indent + _body(line, _TEXT))
    return "\n".join(rows)


def _body(line: Line, pen: _Pen) -> str:
    """Write a report line's text, after its speaker if it is speech, and before its working if it has a sum."""
    speaker = f"{line.speaker or NARRATOR}: " if line.kind == "speech" else ""
    return pen.text(speaker + line.text) + (f": {_working(line.sum, pen)}" if line.sum else "")


def _working(working: Sum, pen: _Pen) -> str:
    """Write a roll's arithmetic: `2d6 (3, 4) +2 Gun Combat −2 snap fire = 7 vs 8+ · miss`.

    A roll under a goal reads `... vs 45 or under`, and a pool `... = 2 successes, at 6+`, each with its modifiers after
    that.
    """
    total = working.total
    goal = working.goal
    dice = _dice(working, pen)
    modifiers = " ".join(_modifier(modifier, pen) for modifier in working.modifiers)
    if working.builds == "goal":
        shown = f"{dice} vs {pen.strong(_signed(goal or 0))} or under"
        if modifiers:
            shown += f" ({modifiers.removeprefix('+')})"
    elif working.builds == "pool":
        noun = "success" if total == 1 else "successes"
        count = "" if total is None else f" = {pen.strong(str(total))} {noun}"
        shown = f"{dice}{count}, at {goal}+"
        if modifiers:
            shown += f" · dice: {modifiers.removeprefix('+')}"
    else:
        shown = " ".join(filter(None, [dice, modifiers]))
        if total is not None:
            shown += f" = {pen.strong(_signed(total))}"
        if goal is not None:
            shown += f" vs {_signed(goal)}+"
    if working.verdict:
        shown += f" · {pen.text(working.verdict)}"
    return shown


def _dice(working: Sum, pen: _Pen) -> str:
    """Write a roll's dice with any faces: `2d6 (3, 4)`. In a pool, the faces that are successes are strong."""
    if not working.faces:
        return pen.text(working.dice)
    threshold = working.goal if working.builds == "pool" else None
    faces = (pen.strong(str(face)) if threshold and face >= threshold else str(face) for face in working.faces)
    return f"{pen.text(working.dice)} ({', '.join(faces)})"


def _modifier(modifier: Modifier, pen: _Pen) -> str:
    """Write a modifier as its signed value and its name, such as `+2 aim`."""
    # A no-break space keeps a figure with its name when a phone wraps the line.
    return f"{'+' if modifier.value >= 0 else ''}{_signed(modifier.value)}\u00a0{pen.text(modifier.name)}"


def _signed(number: int) -> str:
    """Write a number with a true minus sign if it is negative. A positive one gets no sign."""
    return str(number).replace("-", "−")
