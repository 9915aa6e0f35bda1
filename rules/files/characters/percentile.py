"""Stat blocks of d100 games: a row of scores such as `STR 55 CON 65 SIZ 70`, then `Brawl 45% (22/9), damage 1D3`."""

import re
from itertools import pairwise

from rules.files.characters.drafts import Draft, Drafts, require_short
from rules.files.characters.labels import our_label
from rules.files.characters.markup import filled_above, plain_lines
from rules.files.characters.parts import ActionPart, ChancePart, CounterPart, FigurePart, Payload
from rules.text.names import fold, quoted

_SCORES = ("STR", "CON", "SIZ", "DEX", "APP", "INT", "POW", "EDU", "CHA")
_LABELS = {
    "hp|hit points": "HP",
    "san|sanity": "Sanity",
    "mp|magic points": "MP",
    "wp|willpower": "WP",
    "luck": "Luck",
    "db|damage bonus": "DB",
    "build": "Build",
    "move|mov": "MOV",
    "armou?r": "Armour",
    "attacks per round": "Actions",
} | {name.lower(): name for name in _SCORES}
_DICE = r"[0-9]{0,2}d[0-9]{1,3}"
_FIGURE = re.compile(
    rf"(?<![\w(])(?:average )?({'|'.join(_LABELS)})\b ?:? ?"
    rf"([+-]?{_DICE}|[+-]?[0-9]{{1,3}}(?:/[0-9]{{1,3}})?(?![0-9]| ?%|d[0-9])|none|n/a|-+(?![0-9]))"
    r"(?:[ -]points?\b[^\n]*)?",
    re.IGNORECASE,
)
_TERM = rf"(?:{_DICE}|[0-9]{{1,2}}\b(?!%)|(?:half |1/2 ?)?(?:db|damage bonus)\b)"
_CHANCE = re.compile(
    r"(?P<name>[^\s,;:%][^\n,;:%]{0,60}?)[:,]? (?P<percent>[0-9]{1,3}) ?%(?: ?\([^()]*/[^()]*\))?"
    rf"(?:[,:]? ?\(?(?:damage:? ?)?(?=[0-9]*d[0-9]|(?<=damage )[0-9d])(?P<damage>{_TERM}(?: ?[+-] ?{_TERM})*)"
    r"(?P<more>[^\n%]*$|(?:/[0-9d+]+)*))?",
    re.IGNORECASE | re.MULTILINE,
)
_HEADING = re.compile(r"(?im)^ *(?:combat|skills|attacks|weapons|languages)\b:? ?|\b(?:skills|weapons?|languages): ?")
_WRAPPED_SKILL = re.compile(r"(%, (?![^\n%,]*[0-9][dD][0-9])[^\n%,]+)\n(?=[^\n%,]*[0-9]%)")
_MANOEUVRE = re.compile(
    rf"(?i)[a-z][^%\n0-9]{{1,60}}\),? damage {_DICE}(?: ?\+ ?{_TERM})*"
)  # It has no chance of its own.
_RANGE = re.compile(r"(?:base )?range:? ([0-9]{1,4}) ?(yards?|yds?|m\b|metres|meters|feet|ft)")
_FIRST_SCORE = re.compile(r"\bSTR:? ?(?:[0-9]|-)")
_SCORE_ROW = re.compile(r"[0-9)-] POW:? ?[0-9]|\bPOW:? ?[0-9]+ [A-Z]{3}\b")
_TABLE_HEAD = re.compile(r"(?i)char(?:\.|acteristics?)? +(?:averages?|rolls?)\b")
_COUNTERS = ("Sanity", "MP", "WP", "Luck")
_MOST_SANITY = 99
_MOST_OLD_SCORE = 25  # Older editions roll scores on 3d6, and not as percentages.
_MOST_LINES_ABOVE = 7  # How far above its scores a block's name may stand.
_FEET_IN_YARD = 3


def read_percentile(text: str) -> Drafts | None:
    """Read every d100 stat block in a text, or return None if it has none.

    The text must have POW in a row of scores with no commas. What precedes the first block, and a block with no name,
    are listed as skipped. Refuses the text if a block is far too long.
    """
    lines = plain_lines(text) if "POW" in text else []
    if not _SCORE_ROW.search(" ".join(lines)):
        return None
    scores = [place for place, line in enumerate(lines) if _FIRST_SCORE.search(line)]
    starts = [_name_line(lines, place) for place in scores]
    if not starts:
        return None
    drafts = Drafts()
    drafts.skip_opening(lines[: starts[0]])
    for start, end in pairwise([*dict.fromkeys(starts), len(lines)]):
        require_short(lines[start:end], f"Line {start + 1}")
        block = "\n".join(filter(None, lines[start:end]))
        before_scores = _FIRST_SCORE.split(block)[0]
        title = before_scores.partition("\n")[0]
        if title.strip():
            drafts.keep(_read_block(title, block[len(title) :], f"Line {start + 1}"))
        else:
            drafts.skip(f"Line {start + 1}", f"a block with no name above {lines[start]}")
    return drafts


def _name_line(lines: list[str], scores: int) -> int:
    """Return the index of the line with a block's name, given the index of its line of `scores`.

    The name is on the scores' own line if anything stands before STR there, or if the lines just above are empty.
    Otherwise it is on the nearest line above that does not end in `.`, `%` or `)`, or failing that on the nearest of
    all. A table's heading is passed over.
    """
    above = [place for place in filled_above(lines, scores, _MOST_LINES_ABOVE) if not _TABLE_HEAD.match(lines[place])]
    if not above or not _FIRST_SCORE.match(lines[scores]):
        return scores
    return next((place for place in above if not lines[place].endswith((".", "%", ")"))), above[0])


def _read_block(title: str, body: str, place: str) -> Draft:
    """Build a draft from a d100 block: its scores, skills and attacks, with a doubt for whatever is unclear.

    The name is the `title` up to its first comma. Whatever else is not read is listed as unused.
    """
    name, _, about = title.partition(",")
    draft = Draft(name.strip(" :"), place)
    figures = _add_figures(draft, body)
    rest = _FIGURE.sub("\n", body)
    rest = _WRAPPED_SKILL.sub(r"\1 ", rest)
    rest = _HEADING.sub("\n", rest)
    rest = _MANOEUVRE.sub("\\g<0>\n", rest)
    for match in _CHANCE.finditer(rest):
        if match["damage"]:
            draft.parts.append(_attack(match, figures.get("DB", "")))
        else:
            draft.parts.append(ChancePart(match["name"].strip(" ."), int(match["percent"]), source=match[0]))
    others = (line.strip(" ,;.") for line in [about, *_CHANCE.sub("", rest).split("\n")])
    for line in filter(None, others):
        if re.search(rf"(?i)damage:? {_DICE}", line):
            draft.doubts.append(f"{quoted(line)} has no chance to hit, so I left it out.")
        else:
            draft.unused.append(line)
    scores = [int(figures[name]) for name in _SCORES if figures.get(name, "").isdecimal()]
    if scores and max(scores) <= _MOST_OLD_SCORE:
        draft.doubts.append("These scores seem to run from 3 to 18. To roll them as chances, multiply each by 5.")
    if "HP" not in figures:
        draft.doubts.append("I found no HP.")
    return draft


def _add_figures(draft: Draft, body: str) -> dict[str, str]:
    """Add a block's labelled figures to the draft, and return their values by label: `{"DB": "+1d4"}`.

    A label that comes a second time is left out with a doubt. A value with no digit is left out without one.
    """
    figures = {}
    for match in _FIGURE.finditer(body):
        label = our_label(match[1], _LABELS)
        if label in figures:
            draft.doubts.append(f"{label} is given twice, and I left out {quoted(match[0])}.")
        elif re.search("[0-9]", match[2]):
            figures[label] = match[2].lower()
            draft.parts.append(_figure(label, figures[label], match[0]))
    return figures


def read_counter(text: str) -> FigurePart | CounterPart | None:
    """Read a phrase such as `SAN 48` or `Luck 45/99` as its counter. None if it gives no Sanity, MP, WP or Luck."""
    match = _FIGURE.fullmatch(text)
    if match is None or (label := our_label(match[1], _LABELS)) not in _COUNTERS:
        return None
    return _figure(label, match[2].lower(), text)


def _figure(label: str, value: str, source: str) -> FigurePart | CounterPart:
    """Build the part for a labelled value: a counter for a number of Sanity, MP, WP or Luck, and otherwise a figure.

    With no maximum given, that of Sanity and Luck is 99, and the others are full. A maximum below the value is raised
    to it.
    """
    left, _, full = value.partition("/")
    if label in _COUNTERS and left.isdecimal():
        most = _MOST_SANITY if label in ("Sanity", "Luck") else int(left)
        return CounterPart(label, int(left), max(int(left), int(full or most)), source=source)
    return FigurePart(label, value, source=source)


def _attack(match: re.Match[str], damage_bonus: str) -> ActionPart:
    """Build an attack from a match of `_CHANCE`: its name, chance, damage and range.

    The character's `damage_bonus`, such as `+1d4`, is added only where the attack names it. Half a bonus is left out,
    and like any other unread words marks the attack `in_part`.
    """
    name = " ".join(re.sub(r"[()]", " ", match["name"]).split())
    action = ActionPart(name, percent=int(match["percent"]), source=match[0])
    damage = fold(match["damage"]).replace("damage bonus", "db").replace(" ", "")
    if halved := re.search(r"[+-](?:half|1/2)db", damage):
        damage = damage.replace(halved[0], "")
    signed = damage_bonus if damage_bonus[:1] in ("+", "-", "") else f"+{damage_bonus}"
    damage = re.sub(r"\+?db", "" if signed in ("+0", "-0") else signed, damage).removeprefix("+")
    action.outcome = Payload([damage] if damage else [])
    more = fold(match["more"] or "")
    if distance := _RANGE.search(more):
        length, unit = distance.groups()
        if unit.startswith("y"):
            length = str(int(length) * _FEET_IN_YARD)
        action.where.append(f"range {length} m" if unit.startswith("m") else f"range {length} ft")
    action.in_part = bool(halved or _RANGE.sub("", more).strip(" ,.;()"))
    return action
