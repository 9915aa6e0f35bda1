"""Characters in running text: stat lines, and the blocks that books, generators and forums use."""

import re
from collections.abc import Iterator
from itertools import pairwise

from rules.files.characters.drafts import LONGEST_PART, Draft, Drafts, Entry, Kind
from rules.files.characters.lines import Line, take_apart, undecorated
from rules.files.characters.spelling import Speller
from rules.files.characters.words import BACKGROUND, FOREIGN_SCORES, LISTS, plain
from rules.sheets.parts import Part, figure, split_parts, split_run
from rules.text import limits
from rules.text.refusal import Refusal

_LONGEST_LINE = 6_000
_MOST_LINES = 50 * limits.SHEETS_IN_FILE
_HEADING = re.compile(r"([^\W\d_](?:[^\W\d_]|[ .]){0,30}?) ?:|([^\W\d_]+)(?:,? |$)")
_LATER_HEADING = re.compile(rf"(?<=[.,;0-9)]) (?=(?:{'|'.join([*LISTS, *BACKGROUND])}):)", re.IGNORECASE)
_NAMED = re.compile(r"(?:character )?name ?[:=,;] ?", re.IGNORECASE)
_AFTER_LEVEL = re.compile(r"(?<=[^\d ]-[0-9]) (?=[^\W\d_]{2}(?![^(]*\)[^-]))(?=[^\d]{1,60}-[0-9])")
_AFTER_NUMBER = re.compile(r"(?<= [0-9]) (?=[A-Z][^\d]{1,60}[0-9])")
_ANY_AFTER_LEVEL = re.compile(r"(?<=[^\d ]-[0-9]) (?=[^\W\d_])")
_PROSE = re.compile(r"(?:[^\d ]+ ){5,}[^\d ]+[.!?]")
_TWO_NAMES = re.compile(r"[^\d,;:(]+, ([^\d,;:(]+)")
_CELL = re.compile(r"[^ ,;(]+(?: ?\([^()]*\))?")


def read_blocks(text: str, speller: Speller) -> Drafts:
    drafts, lines = Drafts(), list(_lines(text, speller))
    block: _Block | None = None
    following = {line.number: after for line, after in pairwise(each for each in lines if each.scores or each.rest)}
    for line in lines:
        name = _name_in(line, speller)
        if name and (block is None or block.ends_at(line, following.get(line.number))):
            if block:
                block.close(drafts)
            block = _Block(_before_scores(name, speller), line, speller)
        elif block:
            block.extend(line, line.rest)
        else:
            drafts.skip(f"Line {line.number}", line.text)
    if block:
        block.close(drafts)
    return drafts


def _lines(text: str, speller: Speller) -> Iterator[Line]:
    rows = [(number, raw) for number, raw in enumerate(text.split("\n"), 1) if raw.strip()]
    if len(rows) > _MOST_LINES:
        raise Refusal(f"That has more than {_MOST_LINES:,} lines. A file holds {limits.SHEETS_IN_FILE} sheets at most.")
    previous, labels = 0, list[str]()
    for number, raw in rows:
        if len(raw) > _LONGEST_LINE:
            raise Refusal(f"Line {number} has more than {_LONGEST_LINE:,} characters. Give each sheet its own lines.")
        if not (row := undecorated(raw)):
            continue
        cells = _CELL.findall(row)
        if len(cells) > 1 and ":" not in row and all(_is_label(cell, speller) for cell in cells):
            if labels:
                yield Line(previous, " ".join(labels), False, rest=f"({' '.join(labels)})")
            labels = cells
        else:
            gap = number > previous + 1
            yield _under(labels, number, row, speller) if labels else take_apart(number, row, speller, after_gap=gap)
            labels = []
        previous = number


def _is_label(cell: str, speller: Speller) -> bool:
    return speller.is_score(cell) or speller.is_background(cell) or plain(cell) in FOREIGN_SCORES


def _under(labels: list[str], number: int, row: str, speller: Speller) -> Line:
    """A row of values under a row of labels, such as `STR DEX END` or `SPECIES GENDER AGE`."""
    line, cells = Line(number, row, False), _CELL.findall(row)
    if len(labels) != len(cells):
        return Line(number, row, False, rest=f"({' '.join(labels)}: {' '.join(cells)})")
    for label, cell in zip(labels, cells, strict=True):
        (line.background if speller.is_background(label) else line.scores).append(f"{label} {cell}")
    return line


def _name_in(line: Line, speller: Speller) -> str | None:
    """What the line begins with, if that could be a name."""
    if line.scores and not line.lead and _CELL.findall(line.text)[:1] != _CELL.findall(line.rest)[:1]:
        return None
    first, *others = _parts(line.rest, speller) or [""]
    if named := _NAMED.match(line.rest):
        return next(iter(_parts(line.rest[named.end() :], speller)), None)
    if line.lead and line.scores and not _heading(first, speller):
        return first
    if not first or len(first) > 2 * limits.NAME or _heading(line.rest, speller) or first[0] in "(-":
        return None
    # `Jack, STR 9` begins with a name, though `Jack, Cutlass` begins with armour.
    is_part = speller.can_read(Entry(_split_run(first, "any")[0]))
    return first if not is_part or (not figure(first) and (line.scores or _scored(others, speller))) else None


def _before_scores(name: str, speller: Speller) -> str:
    """`Orc: HP 15`, `Orc - HP 15` and `Orc HP 15` are all called Orc."""
    for gap in re.finditer(r"(?: -|:)? (?=.*[0-9])", name[: 2 * limits.NAME]):
        if speller.gives_score(speller.spell(Entry(split_run(name[gap.end() :])[0])).text):
            return name[: gap.start()]
    return name.rstrip(":- ")


def _parts(text: str, speller: Speller) -> list[str]:
    """`Okonkwo, Lise` is one part."""
    name = _TWO_NAMES.fullmatch(text)
    is_name = name and name[1].istitle() and not (speller.understands(name[1]) or speller.is_background(name[1]))
    return [text] if is_name else split_parts(text)


def _scored(parts: list[str], speller: Speller) -> bool:
    return any(map(speller.gives_score, parts))


def _heading(text: str, speller: Speller) -> tuple[Kind | None, str] | None:
    """The kind of list that a heading begins (None for background), and what follows it."""
    if not (match := _HEADING.match(text)):
        return None
    word, rest = plain(match[1] or match[2]), text[match.end() :].strip()
    if speller.is_score(word) and rest.lstrip("+-")[:1].isdigit():
        return None
    if word in LISTS and (match[1] or not rest or match[2].isupper() or word in ("skills", "equipment")):
        return LISTS[word], rest
    if speller.is_background(word) and (match[1] or not rest or (match[2].isupper() and not rest.isupper())):
        return ("any", rest) if speller.is_choice(word, rest.rstrip(",;")) else (None, text)
    return ("any", rest) if match[1] and word in speller.headings else None


def _split_run(part: str, kind: Kind) -> list[str]:
    """Generators write skills with only spaces between them."""
    pieces = _AFTER_LEVEL.split(part)
    return [each for piece in pieces for each in _AFTER_NUMBER.split(piece)] if kind == "skill" else pieces


class _Block:
    """The lines of one character, as they come."""

    def __init__(self, name: str, line: Line, speller: Speller) -> None:
        self._speller = speller
        self._draft = Draft(name, f"Line {line.number}")
        self._kind: Kind | None = "any"
        self._open = ""  # The last part so far, which the next line may go on with.
        self._scored = self._comma = self._one_line = False
        self._headed = False  # The last line was a heading alone, so its list is still to come.
        rest = line.rest.partition(name)[2].removeprefix(" -").lstrip(",;: ")
        self.extend(line, rest)
        self._one_line = bool(rest) or "," in line.text[len(name) : len(name) + 1]

    def ends_at(self, line: Line, following: Line | None) -> bool:
        """Whether a line that could begin with a name does."""
        if (line.lead and line.scores) or _NAMED.match(line.rest):
            return True
        if self._comma and not line.after_gap:
            return False
        others = _parts(line.rest, self._speller)[1:]
        if others and (self._one_line or line.scores or _scored(others, self._speller)):
            return True
        if not others and following and not following.lead and self._has_scores(following):
            return self._scored or line.after_gap
        return line.after_gap and not self._headed and not line.text.endswith((".", ":"))

    def extend(self, line: Line, rest: str) -> None:
        self._one_line &= self._comma
        self._comma = line.text.endswith((",", ";"))
        self._scored |= self._has_scores(line)
        self._draft.unused += line.background
        for score in line.scores:
            self._draft.add(score)
        if (line.after_gap and not self._headed) or (self._kind in (None, "armour") and self._has_scores(line)):
            self._turn_to("any")
        if self._kind in ("any", "skill") and not self._one_line and self._lists_gear(line):
            self._turn_to("item")
        self._headed = line.text.endswith(":")
        for stretch in filter(None, _LATER_HEADING.split(rest)):
            heading = _heading(stretch, self._speller)
            if heading:
                self._turn_to(heading[0])
            self._take(heading[1] if heading else stretch)
        if self._comma:
            self._turn_to(self._kind)
        for text in line.carried:
            self._draft.add(text, "carried")

    def close(self, drafts: Drafts) -> None:
        self._turn_to(None)
        draft, speller = self._draft, self._speller
        if any(entry.kind != "carried" and speller.can_read(entry) for entry in draft.entries):
            drafts.keep(draft)
        else:
            drafts.skip(draft.place, ", ".join([draft.name, *(entry.text for entry in draft.entries)]))

    def _has_scores(self, line: Line) -> bool:
        return bool(line.scores) or _scored(split_parts(line.rest), self._speller)

    def _lists_gear(self, line: Line) -> bool:
        """A line of its own with gear in it and no figures is a list of equipment, though it has no heading."""
        parts = split_parts(line.rest.removesuffix("."))
        if self._draft.place == f"Line {line.number}" or len(parts) < 2 or line.scores or any(map(figure, parts)):
            return False
        # `Thug, Rifle` may be the next sheet, and is then left in doubt.
        is_list = line.text.endswith(".") or self._speller.understands(parts[0])
        return is_list and any(self._speller.is_gear(Part.of(part).name) for part in parts)

    def _take(self, text: str) -> None:
        if _PROSE.fullmatch(text) and not any(map(self._speller.understands, split_parts(text[:-1]))):
            self._draft.unused.append(text)
            return
        if self._kind is None:
            # As in `Level: 3, HP 20`.
            scores = list(filter(self._speller.gives_score, split_parts(text)))
            self._draft.add_list(", ".join(scores))
            self._draft.unused.append(", ".join(part for part in split_parts(text) if part not in scores))
            if not text.endswith(":") and ":" in text:
                self._kind = "any"
            return
        joined = f"{self._open}{' ' if self._wraps_into(text) else ','}{text}"
        *whole, self._open = split_parts(joined) or [""]
        for part in whole:
            self._add(part)
        if len(self._open) > LONGEST_PART:  # A bracket was never closed.
            self._turn_to(self._kind)

    def _wraps_into(self, text: str) -> bool:
        """Whether the line's end fell inside a part."""
        last, speller = self._open, self._speller
        if not last or not text:
            return False
        if last.count("(") > last.count(")") or last.endswith("-") or text[0] == "(":
            return True
        if last[-1].isdigit() or last[-1] in "%.":
            return False
        joined = Entry(f"{last} {next(iter(split_parts(text)), '')}", self._kind or "any")
        if self._kind == "skill" or (text[0].isdigit() and not speller.understands(last)):
            return speller.can_read(joined)
        return not last.endswith(")") and speller.is_gear(Part.of(joined.text).name)

    def _turn_to(self, kind: Kind | None) -> None:
        self._add(self._open)
        self._kind, self._open = kind, ""

    def _add(self, part: str) -> None:
        kind = self._kind or "any"
        for piece in _split_run(part.removesuffix("."), kind):
            # As in `Recon-2 Autopistol`.
            loose = _ANY_AFTER_LEVEL.split(piece)
            is_run = len(loose) > 1 and all(self._speller.can_read(Entry(each, kind)) for each in loose)
            for each in loose if is_run else [piece]:
                self._draft.add(each, kind)
