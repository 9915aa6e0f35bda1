"""Reading a Spellcasting trait: the caster's figures, slots and spells."""

import re

from rules.files.characters.fifth.actions import ABILITIES
from rules.files.characters.labels import text_under
from rules.files.characters.parts import CounterPart, FigurePart, ReadPart, Spell
from rules.sheets.parts import split_parts

_ABILITY = "|".join(ABILITIES)
_CASTING = re.compile(rf"ability is ({_ABILITY})|using ({_ABILITY}) as")
_GROUP = re.compile(
    r"(?:cantrips(?: \(at will\))?|(?P<at_will>at will)|(?P<daily>[0-9]{1,2}) ?/ ?day(?: each)?"
    r"|(?P<level>[1-9])(?:st|nd|rd|th)(?:[ -]level)?(?: \((?P<slots>[0-9])[^()]*slots?\))?) ?:"
)
_SMALL_WORDS = ("of", "and", "from", "with", "to", "the", "without", "via")


def read_spellcasting(text: str) -> list[ReadPart]:
    """Read a Spellcasting trait as parts: the caster's figures, counters of slots, and spells.

    The list is empty if the trait lists no spells.
    """
    text = text.casefold()
    groups = list(_GROUP.finditer(text))
    if not groups:
        return []
    parts = _caster(text[: groups[0].start()])
    for group, spells in text_under(groups):
        cost = ""
        if group["slots"]:
            parts.append(CounterPart(f"Slots {group['level']}", int(group["slots"]), int(group["slots"])))
        elif group["daily"]:
            cost = f"{group['daily']}/day"
        elif group["at_will"]:
            cost = "at will"
        first_line = spells.strip().partition("\n")[0]
        for entry in split_parts(first_line):
            name, _, remark = entry.partition("(")  # `Fireball (level 5 version)`, `Invisibility (self only)`.
            if name := _titled(name):
                parts.append(Spell(name, cost, in_part=bool(remark)))
    return parts


def _caster(text: str) -> list[ReadPart]:
    """Read the level, casting score, spell DC and spell attack from the opening of a Spellcasting trait."""
    parts: list[ReadPart] = []
    if level := re.search(r"([0-9]{1,2})(?:st|nd|rd|th)[ -]level (?:spell)?caster", text):
        parts.append(FigurePart("Level", level[1]))
    if ability := _CASTING.search(text):
        parts.append(FigurePart("Casting", ABILITIES[ability[1] or ability[2]]))
    if difficulty := re.search(r"save dc ([0-9]{1,2})", text):
        parts.append(FigurePart("Spell DC", difficulty[1]))
    if to_hit := re.search(r"([+-][0-9]{1,2}) to hit", text):
        parts.append(FigurePart("Spell attack", to_hit[1]))
    return parts


def _titled(name: str) -> str:
    """Capitalise a spell's name, but for its small words, and trim stray marks from its ends."""
    return " ".join(word if word in _SMALL_WORDS else word.capitalize() for word in name.strip(" .-*").split())
