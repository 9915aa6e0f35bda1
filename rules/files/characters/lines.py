"""Taking one line of a pasted sheet apart."""

import re
from dataclasses import dataclass, field

from rules.files.characters.glossary import Glossary
from rules.files.characters.words import CHARACTERISTICS, FOREIGN_SCORES, NUMBERS
from rules.sheets.parts import Part, split_parts
from rules.sheets.upp import write_upp
from rules.text.names import tidy

_DECORATION = re.compile(r"^(?:[#>]+ |[-*+•] |[0-9]{1,3}[.)] )+|\*\*|__|`")
_RULED = re.compile(r"[-=_*~|:+ ]*|```\w*")
_GAP = re.compile(r"(?<![ \t:])(?:[ ]?\t|[ ]{3})[ \t]*+(?![0-9(\[+-]|[A-F]\b)|[|·]|(?<=\w)  (?=\w{1,20}:)")
_BRACKET = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_BACKGROUND = re.compile(
    r"\b(?:age:? ?[0-9]{1,3}|psi:? ?[0-9]{1,2}|speed:? ?[0-9]{1,3} ?m)\b"
    r"|(?:^[^\W\d_][^\d,;(]{0,40})?\([0-9]{1,2} terms?\)|(?:^[a-z]{1,20},? )?\b[0-9]{1,2} terms?\b"
    r"|\([0-9]{1,2}(?:st|nd|rd|th)[ -]level[a-z ]{0,40}\)"
    r"|\((?:\w{1,20},? )?(?:fe)?male(?:,? \w{1,20})?\)|\b[0-9]{1,2}(?:st|nd|rd|th)[ -]level\b[^,;.()]{0,40}",
    re.IGNORECASE,
)
_SUM = r"([0-9]{1,9}(?:[,.][0-9]{3})*)"
_MONEY = re.compile(
    r"(?!(?-i:CR):? ?[0-9]{1,2}\b(?!,[0-9]))"  # That is a monster's challenge rating.
    rf"\b(?:(?:cash|credits|money):? ?)?(?:([km])?cr\.?|credits:?|cash:?|money:) ?{_SUM}\b(?![/.][0-9])"
    rf"|(?<![^ ,;:])(?<![A-Z]{{2}} ){_SUM} ?(?:cr|credits)\b(?! ?[0-9])",
    re.IGNORECASE,
)
_PASSAGE = re.compile(
    r"(?:([0-9]) ?x? )?\b((?:low|mid|middle|high) (?:passages?|psg))\b(?: ?\(?x ?([0-9]{1,2})\)?)?", re.IGNORECASE
)
_SENTENCE_END = re.compile(r"(?<=[0-9%)])\. (?=\S)|(?<=\w\w)\. (?=(?:HP|AC):? [0-9])")
_IN_WORDS = re.compile(rf"(?P<label>[^\W\d_][a-z ]{{1,30}}): (?P<number>{'|'.join(NUMBERS)})(?=[,;.]|$)", re.IGNORECASE)
_BONUS_TO = re.compile(r"([+-][0-9]{1,2}) (?:to|on) ([a-z]+(?:(?:,? and |, |/)[a-z]+\b(?! ?[:+0-9-]))+)", re.IGNORECASE)
_NUMBER_FIRST = re.compile(r"^([0-9]{1,4}) (hp|hit points)$", re.IGNORECASE)
_SURNAME_FIRST = re.compile(r"^([^\W\d_][^\d ,;:]*), (?=[^\d,;:(]+ (?:UPP:? ?)?[0-9A-F]{6}\b)")
_MEASURE = re.compile(r"[0-9]+(?:lbs?|kgs?|cms?)", re.IGNORECASE)
_SCORE = re.compile(
    rf"(?<![\w/-])({'|'.join([*CHARACTERISTICS, *FOREIGN_SCORES])})(?: ?[:=] ?| |(?=[0-9]))"
    r"(?:[0-9]{1,4}(?:/[0-9]{1,4})?|(?-i:[A-F]))(?: ?\((?:dm ?)?[+-]?[0-9]\))?(?![^ ,;])",
    re.IGNORECASE,
)
_UPP = re.compile(r"[\[(]?(?<!\w)(UPP:? ?)?([0-9A-Z]{6})(?:-([0-9A-Z]))?(?![\w-])[\])]?", re.IGNORECASE)
_END_OF_FIRST_PART = re.compile(r"[,;](?! ?[\[(]?(?:UPP|\w{6}\b))")  # A comma before a UPP does not end it.
_SIX_SCORES = re.compile(r"(?<![\w/-])(?<![0-9] )(?:[12]?[0-9][ /-]){5}[12]?[0-9](?![\w/-]| [0-9])")
_LABEL_AND_CELL = re.compile(r"([^\W\d_][\w ]{0,20}) ?[,;] ?(?=[0-9][^,;]*[,; ]*$)")


@dataclass(slots=True)
class SourceLine:
    """One line of a pasted sheet, with its scores, background and money separated from the rest."""

    number: int
    text: str  # The whole of it, without decoration.
    after_gap: bool  # A blank or ruled line comes before it.
    lead: str = ""  # What stands before a UPP or a characteristic, which may be a name.
    scores: list[str] = field(default_factory=list)
    background: list[str] = field(default_factory=list)
    carried: list[str] = field(default_factory=list)  # Money and tickets.
    rest: str = ""  # The line without its scores, background, money and tickets.


def undecorated(raw: str) -> str:
    """Strip a line of Markdown, bullets and a list's number, and put commas for tabs, bars and wide gaps.

    A ruled line becomes empty.
    """
    if _RULED.fullmatch(raw.strip()):
        return ""
    return tidy(_GAP.sub(", ", _DECORATION.sub("", raw.strip().replace("\u00a0", " ")).strip("| \t")))


def take_apart(number: int, text: str, glossary: Glossary, *, after_gap: bool) -> SourceLine:
    """Build a `SourceLine` from a line's text, with its money, background, UPP and characteristics set apart.

    Prose is first rewritten as a list. What stands before the scores is the line's `lead`, unless a comma, colon or
    semicolon divides it. All that was not set apart, the lead included, is its `rest`. `after_gap` says that a blank or
    ruled line comes before this one.
    """
    line = SourceLine(number, text, after_gap)
    if (pair := _LABEL_AND_CELL.match(text)) and glossary.is_score(pair[1]):
        text = f"{pair[1]} {text[pair.end() :]}"
    text = _take_carried(line, _as_list(text, glossary))
    asides = [match for match in _outside_brackets(_BACKGROUND, text) if not glossary.is_score(match[0].split()[0])]
    line.background = [match[0] for match in asides]
    text = _without(text, asides, " ").strip()
    text = _take_upp(line, _SIX_SCORES.sub(_as_upp, text, count=1), glossary)
    scores = [match for match in _outside_brackets(_SCORE, text) if _stands_alone(match)]
    if scores and not line.scores:
        lead = text[: scores[0].start()].rstrip(", ")
        if not re.search("[,;:]", lead):
            line.lead = lead
    line.scores += [match[0] for match in scores]
    line.rest = tidy(_without(text, scores, ",")).lstrip(",; ")
    return line


def _as_list(text: str, glossary: Glossary) -> str:
    """Rewrite a line of prose as parts with commas between. A line that needs no change is returned as it is.

    `Holm (P.E. 15. 31 Hit Points, +2 to parry and dodge)` gives `Holm, P.E. 15, 31 Hit Points, +2 to parry, +2 to
    dodge`.
    """

    def each_bonus(bonus: re.Match[str]) -> str:
        """Repeat a bonus before each of the scores that it is given to."""
        labels = re.split(r",? and |, |/", bonus[2])
        return ", ".join(f"{bonus[1]} to {label}" if glossary.is_score(label) else label for label in labels)

    def in_digits(count: re.Match[str]) -> str:
        """Write a score's number in digits, as for `Attacks: Four`."""
        is_score = glossary.is_score(count["label"])
        return f"{count['label']}: {NUMBERS[count['number'].casefold()]}" if is_score else count[0]

    original = text
    text = _IN_WORDS.sub(in_digits, text)
    text = _SURNAME_FIRST.sub(r"\1 ", text)
    text = _SENTENCE_END.sub(", ", text)
    text = _BONUS_TO.sub(each_bonus, text)
    first, *others = split_parts(text.removesuffix(".")) or [""]
    part = Part.of(first)
    scores = sum(glossary.gives_score(_NUMBER_FIRST.sub(r"\2 \1", each)) for each in part.bracketed)
    is_sentence = not others or f"{first}. " in original
    is_sheet = scores > 1 and is_sentence and not glossary.gear(part.name)
    return ", ".join([part.name, *part.bracketed, *others]) if is_sheet else text


def _take_carried(line: SourceLine, text: str) -> str:
    """Move money and passage tickets from a text to `line.carried`, and return the rest of the text.

    They are respelled as `Cr 1200` or `High Passage x2`. Any within brackets stay in the text.
    """
    sums = _outside_brackets(_MONEY, text)
    for match in sums:
        multiple, after_sign, before_sign = match.groups("")  # `KCr 12`, or `12 credits`.
        amount = re.sub("[,.]", "", after_sign or before_sign)
        line.carried.append(f"{multiple.upper()}Cr {amount}")
    text = _without(text, sums, " ")
    tickets = _outside_brackets(_PASSAGE, text)
    for match in tickets:
        count_before, passage, count_after = match.groups()
        line.carried.append(f"{passage} x{count_before or count_after or 1}")
    return _without(text, tickets, " ")


def _as_upp(scores: re.Match[str]) -> str:
    """Rewrite matched scores, parted by spaces, slashes or dashes, as a UPP."""
    return write_upp(map(int, re.split("[ /-]", scores[0])))


def _take_upp(line: SourceLine, text: str, glossary: Glossary) -> str:
    """Move a UPP from a text to `line.scores`, and return the rest of the text; all of it if there is no UPP.

    What precedes the UPP also becomes `line.lead`, and a digit after its dash is background, as PSI. Only the text's
    first part is searched. Of several UPPs there the last counts, since `DECADE` may be a name. An unlabelled one does
    not count if it looks like a measure, or is all letters and begins the text.
    """
    commas = _outside_brackets(_END_OF_FIRST_PART, text)
    end = commas[0].start() if commas else len(text)
    for match in reversed(list(_UPP.finditer(text, 0, end))):
        label, digits, psi = match.groups()
        lead = text[: match.start()].strip(" ,;:-")
        is_word = digits.isalpha() and not (lead or label)
        is_measure = not label and (_MEASURE.fullmatch(digits) or (":" in text and glossary.is_background(lead)))
        if is_word or is_measure or re.search("[,;]", lead):
            continue
        if parts := glossary.upp_parts(digits):
            line.lead = lead
            line.scores = list(parts)
            if psi:
                line.background.append(f"PSI {psi}")
            return f"{lead}, {text[match.end() :]}"
    return text


def _stands_alone(score: re.Match[str]) -> bool:
    """Whether a match is a characteristic and not the end of a name: `Vik END 3` is one, and `Dead End 3` is not."""
    before = score.string[max(0, score.start() - 2) : score.start()].strip()
    return score[1].isupper() or score[1] == "Hits" or not before.isalpha() or before in "ABCDEF"


def _outside_brackets(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    """List a pattern's matches that do not begin inside brackets."""
    masked = _BRACKET.sub(lambda bracket: "(" + "\0" * (len(bracket[0]) - 1), text)
    return [match for match in pattern.finditer(text) if masked[match.start()] != "\0"]


def _without(text: str, matches: list[re.Match[str]], filler: str) -> str:
    """Return the text with `filler` in place of each match."""
    starts = [0, *(match.end() for match in matches)]
    ends = [*(match.start() for match in matches), len(text)]
    return filler.join(text[start:end] for start, end in zip(starts, ends, strict=True))
