"""Mending the list of a line's parts before any is read: joining what a comma divides, and keeping counters whole."""

import re

from rules.sheets.parts import DICE, figure
from rules.sheets.respelling.shapes import HIT, THING
from rules.sheets.respelling.supplies import MAXIMUM
from rules.sheets.words import everyday
from rules.text.names import fold

_SAVE = r"(?i:STR|DEX|CON|INT|WIS|CHA) [+-][0-9]{1,2}"
_SAVES = re.compile(rf"(?i:saves|saving throws):?(?P<saves>(?: {_SAVE}){{1,6}})")  # `Saving throws: DEX +5 INT +3`.
# `Immune: acid`, `resistant to fire and cold`.
_DEFENCE = re.compile(
    r"(?i)(?:damage )?(?P<heading>resist(?:s|ant|ances?)?|immune|immunit(?:y|ies)|vulnerab(?:le|ility|ilities))"
    r":? (?:to )?(?P<harms>.+)"
)
# `1d8+3 slashing`, `damage: 1d6`.
_DAMAGE = re.compile(rf"(?P<label>(?i:damage|dmg):? )?(?P<dice>{DICE}(?: ?\+ ?{DICE})?(?: [a-z]+){{0,2}})")
_ENDS_IN_A_CHANCE = re.compile(r"(?i)\b(?P<name>\w+)\)? [0-9]+%(?: \([0-9]+/[0-9]+\))?$")
_SAVE_AND_MORE = re.compile(rf"(?P<save>{_SAVE})(?: (?P<rest>[^\W\d_].*))?")  # `CHA +3 mace`.
_SAVES_IN_A_RUN = re.compile(rf"(?i)(?:^|(?<=[0-9)]) )((?:saves|saving throws):?(?: {_SAVE})+)(?: |$)")
_NAME_AND_HIT = re.compile(rf"(?i){THING} {HIT}")  # `Longsword +5 to hit`.
_FROM_NONMAGICAL = re.compile(r"(?i)(?P<harms>.+) from non-?magical (?:attacks|weapons)")
_WEAPON_HARMS = re.compile(r"(?<!magical )\b(?=bludgeoning|piercing|slashing)")  # Where `nonmagical` is to be put.
# `Spell slots 4/3/2`.
_SLOTS_BY_LEVEL = re.compile(r"(?i)(?P<spell>spell )?slots:? (?P<counts>[0-9](?:/[0-9]){1,8})")
_OLD_SAVES = ("Death", "Wands", "Paralysis", "Breath", "Spells")
# `Saves D13 W14 P13 B16 S15`.
_FIVE_SAVES = re.compile("(?i)(?:(?:saves?|sv):? )?" + " ".join(f"{name[0]} ?([0-9]{{1,2}})" for name in _OLD_SAVES))
# `Death 8, Wands 9, Paralysis 10, Breath 13, Spells 12`.
_FIVE_SAVES_IN_FULL = re.compile("(?i)(?:saves?:? )?" + ", ".join(f"{name}:? ([0-9]{{1,2}})" for name in _OLD_SAVES))
# `Level 1 slots 4/4`, `1st level slots 4/4`, `Slots (level 1) 4/4`. Two groups match: the level, then the amount.
_SLOTS = re.compile(
    r"(?i)(?:(?:level|lvl|l) ?([1-9])|([1-9])(?:st|nd|rd|th)(?:[ -]level)?) (?:spell )?slots:? (.+)"
    r"|(?:spell )?slots \(?(?:level|lvl|l) ?([1-9])\)?:? (.+)"
)


def regroup(parts: list[str]) -> list[str]:
    """Return a line's parts, mended before any is read: respell saves, slots and odds, and join what commas divided.

    An attack is joined to its damage, a list of saves or defences to its heading, and a maximum to what is left. `12 of
    20` becomes `12/20`. A part that still starts with `Current` moves to the end, after its maximum.
    """
    parts = [piece for part in parts for piece in _SAVES_IN_A_RUN.split(part) if piece]
    parts = [piece for part in parts for piece in _set_saves_apart(part)]
    for rename in (_name_saves, _name_slots, _odds_as_note, _respell_of_and_to):
        parts = list(map(rename, parts))
    for regroup_parts in (_divide_slots, join_attacks, _join_old_saves, _join_saves, _join_defences, _join_maxima):
        parts = regroup_parts(parts)
    return sorted(parts, key=lambda part: fold(part).startswith("current "))  # What is left needs its maximum first.


def _name_slots(text: str) -> str:
    """Respell `Level 1 slots 4/4` and `1st level slots 4/4` as the counter `Slots 1 4/4`."""
    match = _SLOTS.fullmatch(text)
    if not match:
        return text
    level, amount = filter(None, match.groups())
    return f"Slots {level} {amount}"


def _set_saves_apart(text: str) -> list[str]:
    """Split text before and after any `D13 W14 P13 B16 S15`, the five old school saves: `D13` would pass for a die.

    Text stays whole, in a list of one, if a bracket opens before the saves.
    """
    match = _FIVE_SAVES.search(text)
    if not match or "(" in text[: match.start()] or text[: match.start()][-1:].isalnum():
        return [text]
    pieces = (text[: match.start()], match[0], text[match.end() :])
    return [piece.strip() for piece in pieces if piece.strip()]


def _name_saves(text: str) -> str:
    """Spell out the five old school saves that `Saves D13 W14 P13 B16 S15` gives by their initials."""
    match = _FIVE_SAVES.fullmatch(text)
    return _as_saves(match) if match else text


def _as_saves(match: re.Match[str]) -> str:
    """Write the five numbers of a match as the old school saves: `Saves (Death 13+, Wands 14+, ...)`."""
    goals = (f"{name} {goal}+" for name, goal in zip(_OLD_SAVES, match.groups(), strict=True))
    return f"Saves ({', '.join(goals)})"


def _odds_as_note(text: str) -> str:
    """Turn odds such as `Hear noise 2 in 6` into a note, so that they are not read as two figures."""
    return f"Notes ({text})" if re.fullmatch(r"(?i)[^0-9(:]+ [0-9]{1,2}[ -]in[ -][0-9]{1,2}", text) else text


def _respell_of_and_to(text: str) -> str:
    """Rewrite `HP 12 of 20` as `HP 12/20`, and `Pilot 1 to 2` as `Pilot 1 → 2`. Other text comes back as it is."""
    text = re.sub(r"(?i)^([^0-9]+ [0-9]+) to ([0-9]+)$", r"\1 → \2", text)
    is_free_text = re.search(r"(?i)\(|\bnotes?\b", text)
    rest = r"\.?$" if is_free_text else r"\b"
    return re.sub(rf"(?i)(?<=[0-9]) (?:out )?of (?=[0-9]+{rest})", "/", text)


def join_attacks(parts: list[str]) -> list[str]:
    """Return the parts with an attack joined to the damage or range that a comma divided from it.

    `Longsword +5, 1d8+3` becomes `Longsword +5 (1d8+3)`, and `Bow (1d8), range 150` becomes `Bow (1d8, range 150)`.
    """
    joined: list[str] = []
    for part in parts:
        damage = _DAMAGE.fullmatch(part)
        follows_a_hit = joined and _NAME_AND_HIT.fullmatch(joined[-1])
        if damage and follows_a_hit and _is_damage_of(joined[-1], damage):
            joined[-1] += f" ({damage['dice'].removesuffix(' damage')})"
        elif damage and damage["label"] and joined and _ends_in_a_chance_to_hit(joined[-1]):
            joined[-1] += f" {damage['dice']}"
        elif joined and re.match(r"(?i)(?:range|reach):? [0-9]", part) and re.search(rf"{DICE}.*\)$", joined[-1]):
            joined[-1] = _with_item(joined[-1], part)
        else:
            joined.append(part)
    return joined


def _ends_in_a_chance_to_hit(text: str) -> bool:
    """Whether text ends with a weapon or a fighting skill and its percentage: `Knife 40% (20/8)`, `Brawl 45%`."""
    match = _ENDS_IN_A_CHANCE.search(text)
    return match is not None and (fold(match["name"]) in ("fighting", "brawl") or everyday().is_weapon(match["name"]))


def _is_damage_of(attack: str, damage: re.Match[str]) -> bool:
    """Whether the dice in `damage` belong to `attack`, the name and bonus before them.

    With a label, as in `damage 1d6`, they do only after a weapon's name, and so not after `Dodge 40%`. Bare dice do
    unless their last word names a figure.
    """
    if damage["label"]:
        return everyday().is_weapon(attack.rpartition(" ")[0])
    return not everyday().is_figure(damage["dice"].split()[-1])


def _divide_slots(parts: list[str]) -> list[str]:
    """Split `Spell slots 4/3/2` into a counter for each level. A level with 0 gets none, unless all have 0.

    Two numbers stay as what is left of one counter, but for `Spell slots 4/2`, where that cannot be.
    """
    divided: list[str] = []
    for part in parts:
        match = _SLOTS_BY_LEVEL.fullmatch(part)
        if match is None:
            divided.append(part)
            continue
        counts = [int(count) for count in match["counts"].split("/")]
        if len(counts) == 2 and not (match["spell"] and counts[0] > counts[1]):
            divided.append(part)
            continue
        for level, count in enumerate(counts, 1):
            if count or not any(counts):
                divided.append(f"Slots {level} {count}/{count}")
    return divided


def _join_defences(parts: list[str]) -> list[str]:
    """Put `Immune: acid, cold` and `resist fire and cold` in brackets, as one list.

    A last `from nonmagical attacks` holds for each of bludgeoning, piercing and slashing in the list. Any other limit
    that follows, such as `except silver`, goes into the brackets as typed.
    """
    joined: list[str] = []
    is_open = False
    for part in parts:
        nonmagical = _FROM_NONMAGICAL.fullmatch(part)
        text = nonmagical["harms"] if nonmagical else part
        listing = _DEFENCE.fullmatch(text)
        if listing and (harms := _harms_in(listing["harms"])):
            joined.append(f"{listing['heading']} ({harms})")
            is_open = True
        elif is_open and (harms := _harms_in(text)):
            joined[-1] = _with_item(joined[-1], harms)
        elif is_open and re.search(r"(?i)non-?magic|\bfrom\b|\bexcept\b", part):
            joined[-1] = _with_item(joined[-1], part)  # It limits the list, so the field must read or refuse it.
        else:
            joined.append(part)
            is_open = False
        if is_open and nonmagical:
            joined[-1] = _WEAPON_HARMS.sub("nonmagical ", joined[-1])
    return joined


def _harms_in(text: str) -> str | None:
    """Write `fire and poison damage` as `fire, poison`. None unless the text names only types of damage."""
    words = [word for word in fold(text).split() if word not in ("and", "&", "damage")]
    return ", ".join(words) if words and everyday().harms.issuperset(words) else None


def _with_item(part: str, item: str) -> str:
    """Return a part that ends in brackets, with one more item inside them."""
    return f"{part[:-1]}, {item})"


def _join_old_saves(parts: list[str]) -> list[str]:
    """Put `Death 8, Wands 9, Paralysis 10, Breath 13, Spells 12` in brackets as saves, if all five stand together."""
    for start in range(len(parts)):
        end = start + len(_OLD_SAVES)
        if match := _FIVE_SAVES_IN_FULL.fullmatch(", ".join(parts[start:end])):
            return [*parts[:start], _as_saves(match), *parts[end:]]
    return parts


def _join_saves(parts: list[str]) -> list[str]:
    """Put `Saving throws: DEX +5, INT +3` in brackets, as one list."""
    joined: list[str] = []
    is_open = False
    for part in parts:
        if listing := _SAVES.fullmatch(part):
            saves = re.findall(_SAVE, listing["saves"])
            joined.append(f"Saves ({', '.join(saves)})")
            is_open = True
        elif is_open and (more := _SAVE_AND_MORE.fullmatch(part)):
            joined[-1] = _with_item(joined[-1], more["save"])
            if more["rest"]:
                joined.append(more["rest"])
                is_open = False
        else:
            joined.append(part)
            is_open = False
    return joined


def _join_maxima(parts: list[str]) -> list[str]:
    """Join `Max HP 20` and `Current HP 12` as `HP 12/20`, changing the list in place, and return it.

    A signed maximum, as in `Max HP +5`, stays a part of its own, and an `HP 12` beside it becomes `current HP 12`.
    """
    for maximum in filter(None, map(MAXIMUM.fullmatch, list(parts))):
        label = maximum["after"] or maximum["before"]
        for place, part in enumerate(parts):
            left = figure(re.sub(r"(?i)^current ", "", part))
            if left and fold(left.label) == fold(label) and left.of is None and not left.mark:
                if maximum["full"].startswith(("+", "-")):
                    parts[place] = f"current {label} {left.value}"
                else:
                    parts[place] = f"{label} {left.value}/{maximum['full']}"
                    parts.remove(maximum[0])
                break
    return parts
