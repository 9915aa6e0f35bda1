"""Old-school stat lines and blocks: `AC 8 [11], HD 1 (4hp), Att 1 x bite (1d3), THAC0 19 [0], MV 120' (40'), ML 6`."""

import re
from itertools import pairwise

from rules.files.characters.drafts import Draft, Drafts, require_short
from rules.files.characters.labels import our_label, text_under
from rules.files.characters.markup import filled_above, plain_lines
from rules.files.characters.parts import ActionPart, FigurePart, Listing, Multiattack, Payload, Routine
from rules.text.names import fold, quoted

_LABELS = {
    "armou?r class|ac": "AC",
    "hit dice|hd": "HD",
    "hit points|hp": "HP",
    r"no\. of attacks|# ?at(?:t|k|tacks)?|attacks?|atk|att?": "attacks",
    "damage(?:/attack)?|dam|dmg|d": "damage",
    "thac[0o]": "THAC0",
    "movement|move|mv": "Speed",
    "saving throws?|save as|saves?|sv": "Saves",
    "morale|ml": "ML",
    r"alignment|al|xp|cl/xp|no\. appearing|number appearing|na|treasure(?: type)?|tt|special|sa|sd": "other",
}
_LABEL = re.compile(rf"(?:^|(?<=[,;:(] )|(?<=\()|(?<=[0-9\])'] ))({'|'.join(_LABELS)})(?::? |:)", re.IGNORECASE)
_ARMOUR = re.compile(r"\b(?:AC|(?i:armou?r class)):? -?[0-9]")
_DICE = re.compile(
    r"\b(?P<count>[0-9]{0,2})d(?P<sides>[0-9]{1,3})(?: ?(?P<sign>[+-]) ?(?P<bonus>[0-9]{1,2})\b)?"
    r"|\b(?P<least>[0-9]{1,2})-(?P<most>[0-9]{1,3})\b|^[0-9]{1,2}\b"
)
_ATTACK = re.compile(r"(?:(?P<count>[0-9]{1,2}) ?(?:[x×] ?)?(?=\D|$))?(?P<words>[^()]*?) ?(?:\((?P<damage>.*)\))?")
_MOVE = re.compile(r"(?:(fly|swim|climb|burrow)\w* )?([0-9]{1,3}) ?(?:'|ft\.?)?(?: ?\(([0-9]{1,3}) ?(?:'|ft\.?)?\))?")
_SAVES = {"D": "Death", "W": "Wands", "P": "Paralysis", "B": "Breath", "S": "Spells"}
_UNARMOURED = 19  # Descending and ascending armour class add up to this, as do THAC0 and the attack bonus.
_DIE_SIZES = (2, 3, 4, 6, 8, 10, 12, 20)
_MOST_LINES_ABOVE = 8  # How far above its figures a monster's name may stand.
_LONGEST_NAME = 60
_LONGEST_FIGURES = 6_000  # Characters.


def read_old_school(text: str) -> Drafts | None:
    """Read every old-school monster in a text, and list its other lines as skipped. None if it has no monster.

    A monster needs a name, an AC, an attack with a number, and either HD or both HP and saves. Refuses the text if the
    figures that follow an AC are far too long.
    """
    if not re.search(r"(?i)\b(?:HD|hit dice|atk|att|thac0)\b", text):
        return None
    lines = plain_lines(text)
    starts = [place for place, line in enumerate(lines) if _ARMOUR.search(line)]
    drafts = Drafts()
    used: set[int] = set()  # The indexes of the lines that belong to a monster.
    for start, end in pairwise([*starts, len(lines)]):
        stop = _end_of_figures(lines, start, end)
        require_short(lines[start:stop], f"Line {start + 1}", _LONGEST_FIGURES)
        lead, fields = _split_at_labels(lines[start:stop])
        has_life = "HD" in fields or fields.keys() >= {"HP", "Saves"}
        if not (has_life and re.search("[0-9]", fields.get("attacks", "") + fields.get("damage", ""))):
            continue
        above = start if lead else _name_line(lines, start, used)
        if above is not None:
            used.update([above, *range(start, stop)])
            drafts.keep(_read_monster(lead or lines[above], f"Line {above + 1}", fields))
    for place, line in enumerate(lines):
        if line and place not in used:
            drafts.skip(f"Line {place + 1}", line)
    return drafts if drafts.found else None


def _end_of_figures(lines: list[str], start: int, end: int) -> int:
    """Return the index of the line after a monster's figures, which begin at `start` and stop before `end`.

    They go on while a line begins with a label, or is the wrapped end of the line before.
    """
    stop = start + 1
    for place in range(start + 1, end):
        line = lines[place]
        if not line:
            continue
        starts_midway = not line[0].isalpha() or line[0].islower()
        wraps = place == stop and (starts_midway or lines[place - 1].endswith((",", ";", "/")))
        if not (wraps or _LABEL.match(line)):
            break
        stop = place + 1
    return stop


def _split_at_labels(lines: list[str]) -> tuple[str, dict[str, str]]:
    """Split a monster's lines into what stands before the first label, and the text under each label.

    Labels are keyed in our spelling, such as `HD` and `attacks`. Those of no use, and repeats, are gathered under
    `other`.
    """
    text = ""
    for line in filter(None, lines):
        text = f"{text.rstrip(',;')}; {line}" if text and _LABEL.match(line) else f"{text} {line}"
    text = re.sub(r"(?<=[^,;:(]) (?=AC:? -?[0-9])", ", ", text.strip(), count=1)
    first = _ARMOUR.search(text)
    labels = [each for each in _LABEL.finditer(text) if _is_outside_brackets(text, each, first)]
    fields: dict[str, str] = {}
    for label, under in text_under(labels):
        key = our_label(label[1], _LABELS)
        if key == "other" or key in fields:
            fields["other"] = f"{fields.get('other', '')} {label[0]}{under}".strip()
        else:
            fields[key] = under.strip(" ,;.")
    lead = text[: labels[0].start()].strip(" ,;:(-.") if labels else ""
    return lead, fields


def _is_outside_brackets(text: str, label: re.Match[str], first: re.Match[str] | None) -> bool:
    """Whether a label stands outside brackets, unlike the `save` of `bite (1d4, save or die)`. `hp` always does.

    Brackets are counted from `first`, the match of the armour class, so that one round the whole line does not count.
    """
    before = text[first.start() if first else 0 : label.start()]
    return before.count("(") <= before.count(")") or fold(label[1]) == "hp"


def _name_line(lines: list[str], start: int, used: set[int]) -> int | None:
    """Return the index of a monster's name: the nearest short line above its figures that is no sentence, or None.

    The search goes up eight lines at most, and stops at a line that another monster has `used`.
    """
    for place in filled_above(lines, start, _MOST_LINES_ABOVE):
        if place in used:
            break
        if len(lines[place]) <= _LONGEST_NAME and not lines[place].endswith("."):
            return place
    return None


def _read_monster(name: str, place: str, fields: dict[str, str]) -> Draft:
    """Build a draft from a monster's name and the text under each of its labels.

    A count in the name, as in `3 Orcs`, is taken off. It is listed as unused, and so are alignment, treasure and the
    like.
    """
    counted = re.fullmatch(r"(?:[0-9]+ )?(?P<name>.+?)(?: ?(?:[x×] ?[0-9]+|\([0-9d+-]+\)))?", name.rstrip(":"))
    draft = Draft(counted["name"] if counted else name, place)
    if draft.name != name.rstrip(":"):
        draft.unused.append(f"the number in {quoted(name)}")
    _read_hit_dice(draft, fields)
    is_descending = _read_armour_class(draft, fields)
    for label in ("THAC0", "ML"):
        if number := re.match("[0-9]{1,2}", fields.get(label, "")):
            draft.parts.append(FigurePart(label, number[0], source=f"{label} {fields[label]}"))
        elif re.search(r"\w", fields.get(label, "")):
            draft.doubts.append(f"I could not read {label} from {quoted(fields[label])}.")
    _read_movement(draft, fields.get("Speed", ""), by_the_turn=is_descending)
    _read_saves(draft, fields.get("Saves", ""))
    _read_attacks(draft, fields)
    if "other" in fields:
        draft.unused.append(fields["other"].strip(" ,;."))
    return draft


def _read_hit_dice(draft: Draft, fields: dict[str, str]) -> None:
    """Add a monster's hit dice and hit points to the draft, with a doubt if they are unclear."""
    text = fields.get("HD", "")
    if dice := re.match(r"[0-9]{1,2}d[0-9]{1,2}(?:[+-][0-9]+)?|1/2|[0-9]{1,2}(?: ?[+-] ?[0-9]{1,2})?", text):
        draft.parts.append(FigurePart("HD", dice[0].replace(" ", ""), source=f"HD {text}"))
    beside_dice = re.search(r"([0-9]{1,4}) ?(?:hp|hit points?)", fold(text))
    points = beside_dice or re.match("([0-9]{1,4})", fields.get("HP", ""))
    if points:
        draft.parts.append(FigurePart("HP", points[1]))
    if not (dice or points) or re.search(r"[0-9]\** (?:to|or) [0-9]", text):
        draft.doubts.append(f"I could not tell the hit dice from {quoted(text)}. Check HD and HP.")
    if re.match("[0-9]+ ?[,/] ?[0-9]", fields.get("HP", "")):
        draft.doubts.append(f"Of the hit points {quoted(fields['HP'])}, I took the first.")


def _read_armour_class(draft: Draft, fields: dict[str, str]) -> bool:
    """Add a monster's armour class to the draft, and return whether it is descending. With none, return False.

    It is descending if a second number follows in square brackets, if it is below 10, or if it is 10 beside a THAC0. It
    is then written with its ascending equal, as `7 [12]`. Any further figure is left out with a doubt.
    """
    match = re.match(r"(-?[0-9]{1,2})(?: ?\[([0-9]{1,2})\])?", fields.get("AC", ""))
    if match is None:
        return False
    if re.search("[0-9]", rest := fields["AC"][match.end() :].strip()):
        draft.doubts.append(f"Left out of {quoted('AC ' + fields['AC'])}: {quoted(rest)}.")
    number = int(match[1])
    is_descending = bool(match[2]) or number < 10 or (number == 10 and "THAC0" in fields)
    value = f"{number} [{match[2] or _UNARMOURED - number}]" if is_descending else str(number)
    draft.parts.append(FigurePart("AC", value, source=f"AC {fields['AC']}"))
    return is_descending


def _read_movement(draft: Draft, text: str, *, by_the_turn: bool) -> None:
    """Add a monster's speeds to the draft, in feet a round. One with no unit is left out with a doubt.

    `120' (40')` gives 40. `by_the_turn` is for editions that give feet in a turn: there a lone multiple of 30 from 60
    up is divided by three, with a doubt.
    """
    speeds: dict[str, int] = {}
    for stretch in re.split(r" ?[/,] ?| (?=(?:fly|swim|climb|burrow)\w* [0-9])", fold(text)):
        if not (match := _MOVE.search(stretch)):
            continue
        mode = re.search("fly|swim|climb|burrow", stretch)
        feet = int(match[2])
        if match[3] and int(match[3]) * 3 == feet:
            feet = int(match[3])
        elif "'" not in stretch and "ft" not in stretch:
            draft.doubts.append(f"The movement {quoted(stretch)} has no unit, so I left it out.")
            continue
        elif by_the_turn and feet >= 60 and feet % 30 == 0:
            feet //= 3
            draft.doubts.append(f"I took {quoted(stretch)} for feet in a turn, which is {feet} ft in a round.")
        speeds.setdefault(mode[0].title() if mode else "Speed", feet)
    draft.parts += [FigurePart(label, f"{feet} ft", source=text) for label, feet in speeds.items()]


def _read_saves(draft: Draft, text: str) -> None:
    """Add a monster's saves to the draft: five numbers, one number for all, or else a trait such as `Saves as F2`."""
    numbers = re.findall(r"\b[A-Z] ?([0-9]{1,2})\b", text.partition("(")[0])
    if len(numbers) == len(_SAVES):
        saves = [f"{name} {number}+" for name, number in zip(_SAVES.values(), numbers, strict=True)]
        draft.parts.append(Listing("Saves", saves, source=text))
    elif re.fullmatch("[0-9]{1,2}", text):
        draft.parts.append(Listing("Saves", [f"{name} {text}+" for name in _SAVES.values()], source=text))
    elif text:
        draft.parts.append(Listing("Traits", [f"Saves as {text.replace(',', '')}"], source=text))


def _read_attacks(draft: Draft, fields: dict[str, str]) -> None:
    """Add a monster's attacks to the draft, and a multiattack if it strikes more than once in a turn.

    They are written `2 x claw (1d3), 1 x bite (1d6) or 1 x sting (1d8)`, or `2 claws/1 bite` with the damage listed
    apart. The bonus to hit comes from THAC0. Listed damage that goes with no attack gets a doubt.
    """
    text = fold(fields.get("attacks", "1")).replace("[", "").replace("]", "")
    listed_apart = re.split(r" ?/ ?|, (?=[0-9])", fold(fields.get("damage", "")))
    if text.isdecimal():
        text = "/".join(["1 attack"] * len(listed_apart)) if len(listed_apart) > 1 else f"{text} attack"
    thac0 = re.match("[0-9]{1,2}", fields.get("THAC0", ""))
    to_hit = _UNARMOURED - int(thac0[0]) if thac0 else None
    actions: dict[str, ActionPart] = {}
    routines: list[Routine] = []
    for choice in _split_outside_brackets(text, " or "):
        routine: Routine = {}
        routines.append(routine)
        matches = (_ATTACK.fullmatch(each.strip()) for each in _split_outside_brackets(choice, "[,/]| and "))
        attacks = [match for match in matches if match]
        blows = sum(int(attack["count"] or 1) for attack in attacks)
        # The damage may be listed once for each blow, or once for each kind of blow.
        by_blow = len(listed_apart) >= blows > len(attacks)
        for attack in attacks:
            count = int(attack["count"] or 1)
            damage = attack["damage"]
            if damage is None and listed_apart:
                damage = listed_apart[0]
                entries_used = count if by_blow else 1
                listed_apart = listed_apart[entries_used:]
            action = _add_attack(attack["words"], count, damage or "", actions)
            if action.runs:
                action.to_hit = to_hit
                routine[action.name] = routine.get(action.name, 0) + count
    draft.parts += actions.values()
    if several := [each for each in routines if sum(each.values()) > 1]:
        draft.parts.append(Multiattack(several, source=text))
    if unread := [each for each in listed_apart if each]:
        draft.doubts.append(f"No attack goes with the damage {quoted('/'.join(unread))}.")


def _add_attack(words: str, count: int, damage: str, actions: dict[str, ActionPart]) -> ActionPart:
    """Add an attack to `actions` under its name, unless it is there already, and return the one that is there.

    The name is the `words` up to any `+`, made singular if `count` is more than 1. A namesake with other damage gets a
    letter after it. Words beyond the dice, such as `+ poison`, mark the attack `in_part`.
    """
    name = words.partition("+")[0].strip() or "attack"
    if count > 1 and not name.endswith("ss"):
        name = name.replace("hooves", "hoof").removesuffix("s")
    dice = _DICE.search(damage)
    outcome = Payload([_dice(dice)] if dice else [])
    if name in actions and actions[name].outcome != outcome:
        name = f"{name} {chr(ord('A') + len(actions))}"
    says_more = "+" in words or bool(re.sub(r"or by weapon|each|points?|\W", "", _DICE.sub("", damage, count=1)))
    return actions.setdefault(name, ActionPart(name, outcome=outcome, in_part=says_more, source=f"{words} ({damage})"))


def _dice(match: re.Match[str]) -> str:
    """Write matched damage as dice. A span is converted: `2-8` is 2d4, and `2-7` is 1d6+1."""
    if match["sides"]:
        bonus = match["sign"] + match["bonus"] if match["bonus"] else ""
        return f"{match['count'] or 1}d{match['sides']}{bonus}"
    if not match["least"]:
        return match[0]
    least = int(match["least"])
    most = int(match["most"])
    if least and most % least == 0 and most // least in _DIE_SIZES:
        return f"{least}d{most // least}"
    if most <= least:
        return str(least)
    return f"1d{most - least + 1}{least - 1:+}".removesuffix("+0")


def _split_outside_brackets(text: str, divider: str) -> list[str]:
    """Split a text at each match of the pattern `divider` that is outside brackets, dropping blank pieces."""
    return [each for each in re.split(rf"(?:{divider})(?![^(]*\))", text) if each.strip()]
