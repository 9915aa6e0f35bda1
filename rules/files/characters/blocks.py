"""Characters in running text: stat lines, and the blocks that books, generators and forums use."""

import re
from collections.abc import Iterator
from itertools import pairwise

from rules.files.characters.drafts import Draft, Drafts
from rules.files.characters.fifth.multiattack import read_routines
from rules.files.characters.glossary import Glossary
from rules.files.characters.labelled import read_labelled
from rules.files.characters.lines import SourceLine, take_apart, undecorated
from rules.files.characters.parts import ActionPart, Aside, FigurePart, ItemPart, Multiattack, Note, ReadPart, Verbatim
from rules.files.characters.phrases import LONGEST_PHRASE, add_phrase, add_phrases, is_part, recognise
from rules.files.characters.words import BACKGROUND, FOREIGN_SCORES, LISTS, NUMBERS, Heading, plain
from rules.sheets.parts import Part, figure, split_parts, split_run
from rules.sheets.respelling.regrouping import join_attacks
from rules.text import limits
from rules.text.names import quoted
from rules.text.refusal import Refusal

LONGEST_LINE = 6_000
MOST_LINES = 50 * limits.SHEETS_IN_FILE
_HEADING = re.compile(r"([^\W\d_](?:[^\W\d_]|[ .]){0,30}?) ?:|([^\W\d_]+)(?:,? |$)")
_LATER_HEADING = re.compile(rf"(?<=[.,;0-9)]) (?=(?:{'|'.join([*LISTS, *BACKGROUND])}):)", re.IGNORECASE)
_NAMED = re.compile(
    r"(?:character )?name ?[:=,;] ?|(?:character|pc|npc) [0-9]{1,3} ?[:.-] ?(?=[^\d,]+$)"
    r"|(?:animal|creature|monster|npc): ?(?=[^\d,]+$)",
    re.IGNORECASE,
)
_AFTER_LEVEL = re.compile(r"(?<=[^\d ]-[0-9]) (?=[^\W\d_]{2}(?![^(]*\)[^-]))(?=[^\d]{1,60}-[0-9])")
_AFTER_NUMBER = re.compile(r"(?<= [0-9]) (?=[A-Z][^\d]{1,60}[0-9])")
_ANY_AFTER_LEVEL = re.compile(r"(?<=[^\d ]-[0-9]) (?=[^\W\d_])")
_PROSE = re.compile(r"(?:[^\d ]+ ){5,}[^\d ]+[.!?]")
_BEARING = re.compile(r"\b(?:carr(?:y|ies|ying)|wear(?:s|ing)?|wield(?:s|ing)?|armed|uses|has an?)\b", re.IGNORECASE)
_DAMAGE = re.compile(r"(?:damage|dmg|dm):? [0-9]{1,2}d[0-9]", re.IGNORECASE)
_TWO_NAMES = re.compile(r"[^\d,;:(]+, ([^\d,;:(]+)")
_LABELLED_NUMBER = re.compile(r"[^:,]+: ?[+-]?[0-9][0-9dD/%+ -]*|[^:,0-9]+ [0-9]{1,2}[dD][0-9]{1,3}(?:\+[0-9]+)?")
_COUNTED_NAME = re.compile(r"(.+?) \(?(?:[x×] ?[0-9]{1,3}|[0-9]{1,3} ?[x×])\)?")
_REPEATED = re.compile(rf"(?i)(?P<count>[2-9]|{'|'.join(NUMBERS)}) attacks: (?P<name>[a-z ]{{1,40}}?) [(+-]")
_MULTIATTACK = re.compile(r"multiattack[:.] (.+)", re.IGNORECASE)
_CELL = re.compile(r"[^ ,;(]+(?: ?\([^()]*\))?")


def read_blocks(text: str, glossary: Glossary) -> Drafts:
    """Read text in which each sheet begins with a name, and goes on until the next name.

    Lines before the first name, and blocks with nothing of a character in them, are recorded as skipped. Refuses a text
    with too many lines, or with one that is too long.
    """
    drafts = Drafts()
    lines = list(_lines(text, glossary))
    block: _Gatherer | None = None
    telling = [line for line in lines if line.scores or line.rest]  # Not those with only background or money.
    following = {line.number: after for line, after in pairwise(telling)}
    for line in lines:
        if block and block.take_whole(line):
            continue
        name = _name_in(line, glossary)
        if name and (block is None or block.ends_at(line, following.get(line.number))):
            if block:
                block.close(drafts)
            block = _Gatherer(_before_scores(name, glossary), line, glossary)
        elif block:
            block.extend(line, line.rest)
        else:
            drafts.skip(f"Line {line.number}", line.text)
    if block:
        block.close(drafts)
    return drafts


def _lines(text: str, glossary: Glossary) -> Iterator[SourceLine]:
    """Yield each filled line of a text, taken apart.

    A row of labels is joined to the row of values under it. Refuses a text with too many lines, or with one that is too
    long.
    """
    rows = [(number, raw) for number, raw in enumerate(text.split("\n"), 1) if raw.strip()]
    if len(rows) > MOST_LINES:
        raise Refusal(f"That has more than {MOST_LINES:,} lines. A file holds {limits.SHEETS_IN_FILE} sheets at most.")
    previous = 0  # The number of the last line that held anything.
    labels: list[str] = []  # A row of labels that waits for its values.
    for number, raw in rows:
        if len(raw) > LONGEST_LINE:
            raise Refusal(f"Line {number} has more than {LONGEST_LINE:,} characters. Give each sheet its own lines.")
        if not (row := undecorated(raw)):
            continue
        cells = _CELL.findall(row)
        if len(cells) > 1 and ":" not in row and all(_is_label(cell, glossary) for cell in cells):
            if labels:
                yield _with_no_values(previous, labels)
            labels = cells
        elif labels:
            yield _paired_with_labels(labels, number, row, glossary)
            labels = []
        else:
            yield take_apart(number, row, glossary, after_gap=number > previous + 1)
        previous = number
    if labels:
        yield _with_no_values(previous, labels)


def _with_no_values(number: int, labels: list[str]) -> SourceLine:
    """Build the line for a row of labels that has no values under it. The labels go into `rest`, in brackets."""
    text = " ".join(labels)
    return SourceLine(number, text, after_gap=False, rest=f"({text})")


def _is_label(cell: str, glossary: Glossary) -> bool:
    """Whether a cell names a score, of this game or another, or a piece of background."""
    return glossary.is_score(cell) or glossary.is_background(cell) or plain(cell) in FOREIGN_SCORES


def _paired_with_labels(labels: list[str], number: int, row: str, glossary: Glossary) -> SourceLine:
    """Return the `SourceLine` for a row of values that stands under a row of labels, such as `STR DEX END`.

    `number` is the row's line number. Each pair, such as `STR 7`, goes in the line's `background` if the glossary says
    that its label is one, and otherwise in `scores`. If the counts differ, nothing is paired, and `rest` holds both
    rows: `(STR DEX END: 7 9)`.
    """
    line = SourceLine(number, row, after_gap=False)
    cells = _CELL.findall(row)
    if len(labels) != len(cells):
        line.rest = f"({' '.join(labels)}: {' '.join(cells)})"
        return line
    for label, cell in zip(labels, cells, strict=True):
        if glossary.is_background(label):
            line.background.append(f"{label} {cell}")
        else:
            line.scores.append(f"{label} {cell}")
    return line


def _name_in(line: SourceLine, glossary: Glossary) -> str | None:
    """Return what a line begins with if that could be a character's name, and otherwise None.

    After a label such as `Name:` it is the part that follows. It may still end in scores, as `Guard HP 25` does.
    """
    if line.scores and not line.lead and _CELL.findall(line.text)[:1] != _CELL.findall(line.rest)[:1]:
        return None  # The line begins with a score.
    first, *others = _parts(line.rest, glossary) or [""]
    if named := _NAMED.match(line.rest):
        return next(iter(_parts(line.rest[named.end() :], glossary)), None)
    if line.lead and line.scores and not _heading(first, glossary):
        return first
    if not first or len(first) > 2 * limits.NAME or _heading(line.rest, glossary) or first[0] in "(-":
        return None
    if _LABELLED_NUMBER.fullmatch(first) and not glossary.gives_score(first.partition(":")[2].strip()):
        return None  # `Horror Factor: 12`.
    # `Jack, STR 9` begins with a name, though `Jack, Cutlass` begins with armour.
    if not is_part(_split_run(first, "any")[0], glossary):
        return first
    if _before_scores(first, glossary) != first and not _any_gives_score(split_run(first)[:1], glossary):
        return first  # `Guard HP 25`.
    has_scores = line.scores or _any_gives_score(others, glossary)
    return first if has_scores and not re.search("[0-9]", first) else None


def _before_scores(name: str, glossary: Glossary) -> str:
    """Cut any scores off the end of a name: `Orc: HP 15`, `Orc - HP 15` and `Orc HP 15` all give `Orc`."""
    for gap in re.finditer(r"(?: -|:)? (?=.*[0-9])", name[: 2 * limits.NAME]):
        if _any_gives_score(split_run(name[gap.end() :])[:1], glossary):
            return name[: gap.start()]
    before_colon, _, after_colon = name.partition(": ")
    if before_colon and (figure(after_colon) or glossary.is_background(after_colon.partition(" ")[0])):
        return before_colon  # `Pirate: RW 45`, `Ripper: Move Fast`.
    return name.rstrip(":- ")


def _parts(text: str, glossary: Glossary) -> list[str]:
    """Split a line at its commas, unless the whole line is a name with its surname first, such as `Okonkwo, Lise`."""
    name = _TWO_NAMES.fullmatch(text)
    is_name = name and name[1].istitle() and not (is_part(name[1], glossary) or glossary.is_background(name[1]))
    return [text] if is_name else split_parts(text)


def _any_gives_score(parts: list[str], glossary: Glossary) -> bool:
    """Whether any of the phrases gives a score, in whatever wording."""
    found = (each for part in parts for each in recognise(part, "any", glossary) or ())
    return any(isinstance(each, FigurePart) and glossary.is_score(each.label) for each in found)


def _heading(text: str, glossary: Glossary) -> tuple[Heading | None, str] | None:
    """Split a text that begins with a heading, such as `Skills:`, into the kind of list and what follows.

    None if it begins with no heading. For a heading of background, the kind is None and the text comes back whole,
    unless it names a race or a career that the game knows: `Race: Vrusk` gives `any` and `Vrusk`.
    """
    if plain(text) in LISTS:
        return LISTS[plain(text)], ""
    if not (match := _HEADING.match(text)):
        return None
    before_colon, first_word = match.groups()  # Only one of them is matched.
    word = plain(before_colon or first_word)
    rest = text[match.end() :].strip()
    if glossary.is_score(word) and rest.lstrip("+-")[:1].isdigit():
        return None
    if word in LISTS and (before_colon or not rest or first_word.isupper() or word in ("skills", "equipment")):
        return LISTS[word], rest
    if glossary.is_background(word) and (before_colon or not rest or (first_word.isupper() and not rest.isupper())):
        return ("any", rest) if glossary.is_choice(word, rest.rstrip(",;")) else (None, text)
    return ("any", rest) if before_colon and word in glossary.headings else None


def _split_run(part: str, kind: Heading) -> list[str]:
    """Split skills that have only spaces between them, as generators write them: `Recon-2 Medic-1`.

    If `kind` says that the text is a list of skills, `Recon 2 Medic 1` is split too.
    """
    pieces = _AFTER_LEVEL.split(part)
    return [each for piece in pieces for each in _AFTER_NUMBER.split(piece)] if kind == "skill" else pieces


class _Gatherer:
    """Gathers the lines of one character into a draft, keeping track of which list they are in."""

    def __init__(self, name: str, line: SourceLine, glossary: Glossary) -> None:
        """Start the block of the character with this name, and read whatever follows the name on its line.

        A count that comes with the name is taken out of it, and listed as unused.
        """
        self._glossary = glossary
        self._draft = Draft(name, f"Line {line.number}")
        self._kind: Heading | None = "any"  # The list that the lines are in. None is background.
        self._held_back = ""  # The last part so far, which the next line may go on with.
        self._scores_seen = False
        self._after_comma = False  # The last line ended with a comma or a semicolon.
        self._one_line = False  # The sheet so far is one stat line, which may have wrapped at its commas.
        self._after_heading = False  # The last line was a heading alone, so its list is still to come.
        self._multiattack = ""  # Its words, which are read once the attacks are known.
        if counted := _COUNTED_NAME.fullmatch(name):
            self._draft.name = counted[1]
            self._draft.unused.append(f"the number in {quoted(name)}")
        rest = line.rest.partition(name)[2].removeprefix(" -").lstrip(",;: ")
        self.extend(line, rest)
        self._one_line = bool(rest) or line.text.startswith(",", len(name))

    def take_whole(self, line: SourceLine) -> bool:
        """Take in a line that is one attack, a multiattack, or a list of saves or defences, and return True.

        Any part that was held back from the line before is added first. For any other line it changes nothing, and
        returns False. Only a block's first multiattack is taken, and only in a game whose sheets hold actions.
        """
        multiattack = _MULTIATTACK.fullmatch(line.text[:LONGEST_PHRASE])
        if multiattack and self._glossary.takes("action") and not self._multiattack:
            self._begin_list("any")
            self._multiattack = multiattack[1]
            return True
        part = read_labelled(line.text, self._glossary)
        if part is None:
            return False
        self._begin_list(self._kind or "any")
        self._draft.parts.append(part)
        return True

    def ends_at(self, line: SourceLine, following: SourceLine | None) -> bool:
        """Whether this character's block ends at `line`, which may begin with another's name.

        `following` is the next line that has more than background. Scores there suggest that `line` is a name.
        """
        if (line.lead and line.scores) or _NAMED.match(line.rest):
            return True
        goes_on = self._after_comma and not line.after_gap
        is_first_in_list = self._after_heading and ":" in line.text and not self._scores_seen
        if goes_on or is_first_in_list:
            return False
        first, *others = _parts(line.rest, self._glossary) or [""]
        if not line.after_gap and self._is_labelled(first):
            return False
        if others and (self._one_line or line.scores or _any_gives_score(others, self._glossary)):
            return True
        if not others and following and not following.lead and self._has_scores(following):
            return self._scores_seen or line.after_gap
        return line.after_gap and not self._after_heading and not line.text.endswith((".", ":"))

    def _is_labelled(self, part: str) -> bool:
        """Whether a part is a label and its value, and so no name: `Damage: Bite does 2D6`, or `MDC: 80 (armour)`.

        `Orc: 15 hp` is a name and a score.
        """
        label, colon, value = part.partition(": ")
        if value[:1].isdigit():
            return not _any_gives_score([value], self._glossary)
        return bool(colon) and (self._glossary.is_score(label) or plain(label) in ("saves", "saving throws", "special"))

    def extend(self, line: SourceLine, rest: str) -> None:
        """Add a line's background, scores, parts and money to the character. A heading in it begins a new list.

        `rest` is what is left of the line without its scores, background and any name. Scores after an unknown label,
        under a heading, are left out with a doubt.
        """
        if self._after_heading and self._is_other_scores(line.text):
            self._draft.doubts.append(f"I left out {quoted(line.text)}, since I do not know its label.")
            return
        self._one_line &= self._after_comma
        self._after_comma = line.text.endswith((",", ";"))
        self._scores_seen |= self._has_scores(line)
        for aside in line.background:
            self._add_background(aside)
        for score in line.scores:
            add_phrase(self._draft, score, "any", self._glossary)
        if (line.after_gap and not self._after_heading) or (self._kind in (None, "armour") and self._has_scores(line)):
            self._begin_list("any")
        if self._kind in ("any", "skill") and not self._one_line and self._lists_gear(line):
            self._begin_list("item")
        self._after_heading = line.text.endswith(":") or plain(line.text) in LISTS
        for stretch in filter(None, _LATER_HEADING.split(rest)):
            if heading := _heading(stretch, self._glossary):
                kind, after_heading = heading
                self._begin_list(kind)
                self._add_stretch(after_heading)
            else:
                self._add_stretch(stretch)
        if self._after_comma:
            self._begin_list(self._kind)
        self._draft.parts += map(ItemPart, line.carried)

    def close(self, drafts: Drafts) -> None:
        """Add the block to `drafts` as a character, or record it as skipped if it has only items and background.

        Refuses a block with far too many parts, and one that makes too many characters.
        """
        self._begin_list(None)
        draft = self._draft
        draft.require_few_parts()
        if self._multiattack:
            draft.parts.append(self._read_multiattack())
        if any(map(self._is_telling, draft.parts)):
            drafts.keep(draft)
        else:
            drafts.skip(draft.place, ", ".join([draft.name, *(part.source for part in draft.parts if part.source)]))

    def _read_multiattack(self) -> ReadPart:
        """Build the multiattack from its words. If they name no attack read so far, the game is left to read them."""
        words = self._multiattack
        attacks = [part for part in self._draft.parts if isinstance(part, ActionPart)]
        source = f"Multiattack: {words}"
        if routines := read_routines(f"makes {words}", attacks):
            return Multiattack(routines, source=source)
        return Verbatim(f"Multiattack ({words.removesuffix('.')})", source=source)

    def _is_telling(self, part: object) -> bool:
        """Whether a part shows that the block is a character, as a score or a skill does and an item does not."""
        if isinstance(part, Verbatim):
            return is_part(part.text, self._glossary) or bool(self._glossary.upp_parts(part.text))
        if isinstance(part, FigurePart):
            return not self._glossary.is_background(part.label)
        return not isinstance(part, Aside | ItemPart)

    def _is_other_scores(self, text: str) -> bool:
        """Whether a line gives scores after an unknown label and a colon, as `As rolled: STR 40, DEX 55` does."""
        label, _, scores = text.partition(": ")
        is_known = _heading(text, self._glossary) or re.search("[0-9]", label) or self._glossary.is_score(label)
        return not is_known and _any_gives_score(split_parts(scores)[:1], self._glossary)

    def _add_background(self, text: str) -> None:
        """Keep a figure such as `Age 34` on the sheet, and list any other background as not used."""
        parts = recognise(text, "any", self._glossary) or []
        if parts and all(isinstance(part, FigurePart | Note) for part in parts):
            add_phrase(self._draft, text, "any", self._glossary)
        elif text:
            self._draft.unused.append(text)

    def _has_scores(self, line: SourceLine) -> bool:
        """Whether a line gives scores, as a run of figures or among its parts."""
        return bool(line.scores) or _any_gives_score(split_parts(line.rest), self._glossary)

    def _lists_gear(self, line: SourceLine) -> bool:
        """Whether a line is a list of equipment with no heading: it has gear in it, and no figures."""
        parts = split_parts(line.rest.removesuffix("."))
        if self._draft.place == f"Line {line.number}" or len(parts) < 2 or line.scores or any(map(figure, parts)):
            return False
        # `Thug, Rifle` may be the next sheet, and is then left in doubt.
        is_list = line.text.endswith(".") or is_part(parts[0], self._glossary)
        return is_list and any(self._glossary.gear(Part.of(part).name) for part in parts)

    def _add_stretch(self, text: str) -> None:
        """Add a stretch of text to the open list, holding back its last part, which the next line may continue.

        A sentence of prose is listed as unused. Under a heading of background, all but the scores is background.
        """
        if _PROSE.fullmatch(text) and not any(is_part(each, self._glossary) for each in split_parts(text[:-1])):
            self._add_prose(text)
            return
        if self._kind is None:
            # As in `Level: 3, HP 20`.
            scores = [part for part in split_parts(text) if self._is_figure(part)]
            add_phrases(self._draft, ", ".join(scores), "any", self._glossary)
            self._add_background(", ".join(part for part in split_parts(text) if part not in scores))
            if not text.endswith(":") and ":" in text:
                self._kind = "any"
            return
        joint = " " if self._wraps_into(text) else ","
        joined = self._held_back + joint + text
        *whole, self._held_back = join_attacks(split_parts(joined)) or [""]
        for part in whole:
            self._add_part(part)
        if len(self._held_back) > LONGEST_PHRASE:  # A bracket was never closed.
            self._begin_list(self._kind)

    def _is_figure(self, part: str) -> bool:
        """Whether a part among background is a score, a pair such as `IM/RS 7/65`, or a creature's `DM 1d10 claws`."""
        first_label = part.partition("/")[0]
        is_pair = self._glossary.is_score(first_label) and _any_gives_score([part], self._glossary)
        return self._glossary.gives_score(part) or is_pair or bool(_DAMAGE.match(part))

    def _add_prose(self, sentence: str) -> None:
        """List a sentence as unused; or add a doubt, if it says that the character carries or wears listed gear."""
        words = re.findall(r"[\w-]+", sentence)
        names = [*words, *map(" ".join, pairwise(words))]
        if _BEARING.search(sentence) and any(map(self._glossary.gear, names)):
            self._draft.doubts.append(f"I took no gear from {quoted(sentence.rstrip('.'))}. List it with commas.")
        else:
            self._draft.unused.append(sentence)

    def _wraps_into(self, text: str) -> bool:
        """Whether this text continues the last part of the line before, which was wrapped in the middle."""
        last = self._held_back
        glossary = self._glossary
        if not last or not text:
            return False
        if last.count("(") > last.count(")") or last.endswith("-") or text[0] == "(":
            return True
        if last[-1].isdigit() or last[-1] in "%.":
            return False
        joined = f"{last} {next(iter(split_parts(text)), '')}"
        if self._kind == "skill" or (text[0].isdigit() and not is_part(last, glossary)):
            return is_part(joined, glossary, self._kind or "any")
        return not last.endswith(")") and glossary.gear(Part.of(joined).name) is not None

    def _begin_list(self, kind: Heading | None) -> None:
        """Add the part that was held back to the draft, and read what follows as a list of this kind.

        None is for background, such as a history.
        """
        self._add_part(self._held_back)
        self._kind = kind
        self._held_back = ""

    def _add_part(self, part: str) -> None:
        """Add one part to the draft, split further where it is several skills with no commas.

        `Two attacks: sword +6, 1d8` is the attack and a multiattack of it.
        """
        if self._glossary.takes("action") and (repeated := _REPEATED.match(part)):
            count = NUMBERS.get(plain(repeated["count"]), repeated["count"])
            self._draft.parts.append(Verbatim(f"Multiattack ({repeated['name']} x{count})", source=part))
            part = part[repeated.start("name") :]
        kind = self._kind or "any"
        for piece in _split_run(part.removesuffix("."), kind):
            # As in `Recon-2 Autopistol`.
            loose = _ANY_AFTER_LEVEL.split(piece)
            is_run = len(loose) > 1 and all(is_part(each, self._glossary, kind) for each in loose)
            for each in loose if is_run else [piece]:
                add_phrase(self._draft, each, kind, self._glossary)
