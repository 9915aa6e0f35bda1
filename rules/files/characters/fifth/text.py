"""Stat blocks as text, in the layout of 2014 or of 2024: Markdown, or copied from a page or a PDF."""

import re
from itertools import pairwise

from rules.files.characters.drafts import Drafts, require_short
from rules.files.characters.fifth.block import (
    AVERAGE_SCORE,
    MODES_OF_MOVEMENT,
    SCORES,
    Block,
    Feature,
    Section,
    draft_of,
)
from rules.files.characters.fifth.jottings import sort_out
from rules.files.characters.labels import our_label, text_under
from rules.files.characters.markup import filled_above, plain_lines
from rules.text.names import fold, quoted

_LABELS = {
    "Armou?r Class|AC": "AC",
    "Hit Points|HP": "HP",
    "Initiative|Init": "Init",
    "Speed": "Speed",
    "Saving Throws|Saves": "Saves",
    "Skills": "Skills",
    "(?:Damage )?Vulnerabilit(?:ies|y)|Vulnerable(?![^:])": "Vulnerable",
    "(?:Damage )?Resistances?|Resist(?:s|ant)?(?![^:])": "Resist",
    "Condition Immunit(?:ies|y)": "Condition immunities",
    "(?:Damage )?Immunit(?:ies|y)|Immune(?![^:])": "Immune",
    "Gear": "Gear",
    "Senses": "Senses",
    "Languages": "Languages",
    "Challenge(?: Rating)?|CR": "CR",
    "Proficiency Bonus|Habitat|Environment|Treasure|Source": "Other",
}
_ANY_LABEL = "|".join(_LABELS)
# A label begins a line, in any letter case; or follows another's figure, as in `AC 13 Initiative +3`.
_LABEL = re.compile(rf"(?:^(?i:({_ANY_LABEL}))|(?<=[0-9).] )({_ANY_LABEL}))\b[:.]?\s?", re.MULTILINE)
_SECTIONS: dict[str, Section] = {
    "traits": "trait",
    "special traits": "trait",
    "actions": "action",
    "bonus actions": "bonus",
    "reactions": "reaction",
    "legendary actions": "legendary",
    "mythic actions": "legendary",
    "lair actions": "legendary",
}
_ARMOUR_LINE = re.compile(r"(?:armou?r class|ac)\b[:.]? ?(?:[0-9]|$)", re.IGNORECASE)
_SIZE_LINE = re.compile(r"(?:tiny|small|medium|large|huge|gargantuan)\b.*,|(?:tiny|small|medium|large|huge) [a-z]+$")
_ROLL = r"(?:Melee|Ranged)\b[\w ]* Attack|\w+ Saving Throw ?:|[+-][0-9]{1,2} to hit"
_TELLING = re.compile(rf"^(?:actions:?$|challenge:? [0-9])|hit points:? [0-9]+ \(|{_ROLL}|\bcha\b", re.I | re.MULTILINE)
_OF_A_MONSTER = re.compile(rf"(?im)^(?:actions:?$|(?:challenge|cr):? [0-9])|{_ROLL.rpartition('|')[0]}")
_OF_A_PLAYER = re.compile(
    r"(?im)^(?:equipment|inventory|class|race):"
    r"|\b(?:barbarian|bard|cleric|druid|fighter|monk|paladin|ranger|rogue|sorcerer|warlock|wizard) [0-9]{1,2}$"
)
_TITLE = re.compile(r"([A-Z][\w'/+-]*(?:,? [\w'/+-]+){0,6}(?: ?\([^()]{1,90}\))?) ?[.:](?: (.+)|$)")
_NO_TITLE = re.compile(rf"(?i:hit\b|miss\b|at will|cantrips|trigger|response|legendary action uses)|{_ROLL}")
# A title that is sure though the line above has no full stop: it has a limit, or figures follow it.
_JOTTED = re.compile(
    r"(?i)[^.:]*\((?:recharge|[0-9]/)|[^.:]*(?::.*(?:\bdc ?[0-9]|[0-9]d[0-9])|\. dc ?[0-9]|: [+-][0-9])"
)
_UNMARKED_TITLE = re.compile(r"^(?!.*Attack)([A-Z][a-z]{2,20}(?: [A-Z][a-z]{1,20}){0,2})(?= [+-][0-9]{1,2} to hit)")
_RESULT = re.compile(r"\b(?:Failure|Success)\b")
_SMALL_WORDS = {"of", "the", "and", "or", "in", "to", "from", "with", "a", "an", "on", "by", "for", "into", "at"}
_SCORE = "|".join(rf"{name[0]} ?{name[1:]}" for name in SCORES)
_MODIFIER = r"\(? ?[+-]?[0-9]{1,2} ?\)|[+-][0-9]{1,2}"
_SCORE_ROW = re.compile(
    rf"\bSTR\s+DEX\s+CON\s+INT\s+WIS\s+CHA((?:\s*[0-9]{{1,2}}(?![0-9])(?:\s*(?:{_MODIFIER}))?){{6}})", re.IGNORECASE
)
_ONE_SCORE = re.compile(
    rf"\b({_SCORE}):?\s+([0-9]{{1,2}})\b(?:\s*(?:{_MODIFIER}))?(?:\s+([+-][0-9]{{1,2}})\b)?,?", re.IGNORECASE
)
_SIX_MODIFIERS = re.compile(r"[,;]?\s+".join(rf"{name}:? ?([+-][0-9]{{1,2}}|0)" for name in SCORES), re.IGNORECASE)
_ONLY_A_FIGURE = re.compile(r"[+-]?[0-9/]{1,4}(?: ?ft\.?)?")
_RATED_NAME = re.compile(r"(.+?),? \(?CR ([0-9/]{1,4})\)?")
_OF_SPEED = re.compile(rf"(?i)[0-9(]|ft\b|{'|'.join(MODES_OF_MOVEMENT)}")  # How a wrapped line of speeds goes on.
_MOST_LINES_ABOVE = 13  # How far above its armour class a block's name may stand.
_TABLE_HEAD = re.compile(r"(?im)^(?:(?:ability|score|mod|save|field|value)\b ?)+$")


def read_stat_blocks(text: str) -> Drafts | None:
    """Read every fifth-edition stat block in a text. Lines above the first, and nameless blocks, are skipped.

    None if the text holds no such block, or seems to be a player's sheet. Refuses too many blocks, and one that is far
    too long.
    """
    lines = plain_lines(text)
    armour = [place for place, line in enumerate(lines) if _ARMOUR_LINE.match(line)]
    whole = "\n".join(lines) if armour else ""
    if not (re.search(r"(?i)\b(?:hit points|hp)\b", whole) and _TELLING.search(whole)):
        return None
    if _OF_A_PLAYER.search(whole) and not _OF_A_MONSTER.search(whole):
        return None  # It has the same figures, but is read as running text.
    starts = sorted({_name_line(lines, place) for place in armour})
    drafts = Drafts()
    drafts.skip_opening(lines[: starts[0]])
    for start, end in pairwise([*starts, len(lines)]):
        if _LABEL.match(lines[start]) or (_SIZE_LINE.match(fold(lines[start])) and "," in lines[start]):
            drafts.skip(f"Line {start + 1}", f"a block with no name above {lines[start]}")
        else:
            drafts.keep(draft_of(_read_block(lines[start:end], f"Line {start + 1}")))
    return drafts


def _name_line(lines: list[str], armour: int) -> int:
    """Return the index of a block's name: the line above its size and type, or with none, above its first figure.

    `armour` is the index of its armour class, which is returned if no name is found.
    """
    above = filled_above(lines, armour, _MOST_LINES_ABOVE)
    for place, higher in pairwise(above):
        if _SIZE_LINE.match(fold(lines[place])) and not lines[higher].endswith("."):
            return higher
    names = (place for place in above if not _LABEL.match(lines[place]) and not _TABLE_HEAD.match(lines[place]))
    return next(names, armour)


def _read_block(lines: list[str], place: str) -> Block:
    """Read one stat block's lines, of which the first is its name. Refuse a block that is far too long.

    Features that are jotted down are rewritten as print would have them, with a doubt for each guess. A challenge
    rating that closes the name is taken out of it, and serves if the block gives no other.
    """
    require_short(lines, place)
    block = Block(lines[0], place)
    lines = [_UNMARKED_TITLE.sub(r"\1:", line) for line in lines]
    armour = next(number for number, line in enumerate(lines) if _ARMOUR_LINE.match(line))
    body = next((number for number in range(armour, len(lines)) if _begins_body(lines[number])), len(lines))
    top = "\n".join(filter(None, lines[1:body]))
    features = []
    for line in lines[body:]:
        if _belongs_to_top(line, top):
            top += f"\n{line}"
        else:
            features.append(line)
    _read_top(block, top)
    _read_features(block, features)
    sort_out(block)
    if rated := _RATED_NAME.fullmatch(block.name):
        block.name = rated[1]
        block.lines.setdefault("CR", rated[2])
    return block


def _belongs_to_top(line: str, top: str) -> bool:
    """Whether a line among the features gives scores, or a figure such as `Speed: 30`, which the `top` lacks so far."""
    if len(_ONE_SCORE.findall(line)) > 2 or _SIX_MODIFIERS.match(line):
        return not (_ONE_SCORE.search(top) or _SCORE_ROW.search(top))
    label = _LABEL.match(line)
    if label is None or not (":" in label[0] or _ONLY_A_FIGURE.fullmatch(line, label.end())):
        return False
    given = {our_label(each[1] or each[2], _LABELS) for each in _LABEL.finditer(top)}
    return our_label(label[1], _LABELS) not in given


def _begins_body(line: str) -> bool:
    """Whether a line begins a block's traits and actions: it is a section's heading, or a feature's title."""
    if fold(line).rstrip(":") in _SECTIONS:
        return True
    title = _TITLE.match(line)
    is_figure = _LABEL.match(line) or _ONE_SCORE.match(line)
    return bool(title and title[2] and not is_figure)


def _read_top(block: Block, top: str) -> None:
    """Fill in a block's labelled lines, six scores and saves from the text above its traits.

    What precedes the first label is its type. Scores that cannot be matched to their names are left out with a doubt.
    """
    top = _TABLE_HEAD.sub("", top)
    if row := _SCORE_ROW.search(top):
        block.scores = dict(zip(SCORES, map(int, re.sub(_MODIFIER, " ", row[1]).split()), strict=False))
    top = _SCORE_ROW.sub("\n", top)
    saves = []
    for name, score, save in _ONE_SCORE.findall(top):
        name = name.replace(" ", "").upper()
        block.scores[name] = int(score)
        if save:
            saves.append(f"{name} {save}")
    top = _ONE_SCORE.sub("\n", top)
    if not block.scores:
        top = _take_modifiers(block, top)
    if re.search(r"\bSTR\s+DEX\b", top):
        block.doubts.append("I could not match the six scores to their names, so I left them out.")
    labels = list(_LABEL.finditer(top))
    block.lines = {"Type": " ".join(top[: labels[0].start()].split()), "Saves": ", ".join(saves)}
    for label, text in text_under(labels):
        key = our_label(label[1] or label[2], _LABELS)
        if key == "Other":
            text = label[0] + text  # It is shown as unused, where it needs its own label.
        _keep_line(block, key, text.strip())


def _take_modifiers(block: Block, top: str) -> str:
    """Give a block scores for six modifiers, `STR +4, DEX -1, ...`, with a doubt, and return its top without them.

    Six that follow the label of saves are left alone.
    """
    modifiers = _SIX_MODIFIERS.search(top)
    if modifiers is None or re.search(r"(?i)(?:saves|throws):? ?$", top[: modifiers.start()]):
        return top
    block.scores = {name: AVERAGE_SCORE + 2 * int(each) for name, each in zip(SCORES, modifiers.groups(), strict=True)}
    block.doubts.append("The block gives modifiers and no scores, so I took the even score for each.")
    return top.replace(modifiers[0], "\n")


def _keep_line(block: Block, key: str, text: str) -> None:
    """Store one labelled line of a block's top. A repeat replaces the first with a doubt, but `Other` is added to.

    A list may wrap onto further lines. Further lines after HP, AC, Init or CR are left out with a doubt, and so
    are those after Speed that give no speed.
    """
    if key in ("HP", "AC", "Init", "CR"):
        text, *others = text.split("\n")
        block.doubts += [f"I did not understand {quoted(line)}." for line in others if line.strip() and line[0] != "("]
    if key == "Speed":
        text, *others = text.split("\n")
        for line in filter(None, map(str.strip, others)):
            if _OF_SPEED.match(line):
                text += f" {line}"
            elif re.search(r"\w", line):
                block.doubts.append(f"I did not understand {quoted(line)}.")
    if key == "Other":
        text = f"{block.lines.get(key, '')} {text}"
    elif block.lines.get(key):
        block.doubts.append(f"{key} is given twice, and I took {quoted(text)}.")
    block.lines[key] = " ".join(text.split())


def _read_features(block: Block, lines: list[str]) -> None:
    """Add the traits and actions in a block's body to it, by their titles and section headings.

    It also reads the number of legendary actions, adds doubts for stray lines, and stops at a heading such as
    Description.
    """
    section: Section = "trait"
    current: Feature | None = None
    for before, line in pairwise(["", *lines]):
        heading = fold(line).rstrip(":")
        title = _title(line, before, current)
        if heading in ("description", "regional effects", "environment"):
            block.lines["Other"] = f"{block.lines.get('Other', '')} {line}…".strip()
            return
        if heading in _SECTIONS:
            section = _SECTIONS[heading]
            current = None
        elif title:
            current = Feature(section, title[1], title[2] or "")
            block.features.append(current)
        elif re.search(r"\b(?:HP|AC) [0-9]+,|, (?:HP|AC) [0-9]", line) and not before:
            block.doubts.append(f"{quoted(line)} seems to be another sheet. Import it by itself.")
        elif current and line:
            current = current._replace(text=_joined(current.text, line, after_gap=not before))
            block.features[-1] = current
        elif uses := re.search(r"can take ([0-9]) legendary actions|legendary action uses: ([0-9])", heading):
            block.legendary_uses = int(uses[1] or uses[2])
        elif line and section != "legendary":
            block.doubts.append(f"I did not understand {quoted(line)}.")


def _title(line: str, before: str, current: Feature | None) -> re.Match[str] | None:
    """Match a line that begins a new trait or action, with its title in group 1 and its text in group 2.

    None if the line has no title, or only goes on with the `current` feature. `before` is the line above it.
    """
    title = _TITLE.match(line)
    if not title or _NO_TITLE.match(line) or _RESULT.search(title[1]):
        return None
    if current and fold(current.title).startswith("breath weapons") and title[1].endswith(" Breath"):
        return None
    if re.match(_ROLL, title[2] or "") and not title[1].endswith((" damage", " effect", " condition")):
        return title
    words = title[1].partition("(")[0].split()
    has_capitals = all(not word[0].islower() or word in _SMALL_WORDS for word in words)
    follows_jotting = current is not None and before.startswith((f"{current.title}: ", f"{current.title}. +"))
    is_wrapped_roll = title[1].endswith(("Throw", "Roll"))
    if has_capitals and not is_wrapped_roll and (follows_jotting or _JOTTED.match(line)):
        return title
    follows_list = current is not None and "spellcasting" in fold(current.title) and ":" in current.text
    is_fresh = not before or before.endswith((".", "!", ")")) or current is None or follows_list
    is_short = len(words) <= 3 and title[2] and (not before or "(" in title[1])
    return title if is_fresh and (has_capitals or is_short) else None


def _joined(text: str, line: str, *, after_gap: bool) -> str:
    """Append a line to a feature's text, undoing a page's wrapping and hyphens.

    A new paragraph, or a new level of spells, keeps its own line.
    """
    if re.search("[a-z]-$", text) and line[0].islower():
        return text[:-1] + line
    is_new = after_gap or re.match(
        r"(?i)[0-9](?:st|nd|rd|th)(?: level| \(|:)|[0-9]/day|at will|cantrips|\w+ breath\.", line
    )
    return f"{text}\n{line}".strip() if is_new else f"{text} {line}".strip()
