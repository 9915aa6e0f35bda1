"""Weapons and armour in a stat line: `Cloth`, `Frag Grenade x3`, `Derringer (2D-2, short, shots 2)`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar, get_args

from rules.engine.catalogue import Gear
from rules.games.hostile_intent import profile
from rules.games.hostile_intent.catalogue import Catalogue
from rules.games.hostile_intent.gear import BANDS, Armour, Category, Weapon
from rules.games.hostile_intent.sheet import Carried, Suit
from rules.sheets import inventory
from rules.sheets.mistakes import near_miss
from rules.sheets.statline import Part
from rules.text.names import exact, fold, listed, quoted
from rules.text.refusal import Refusal

W = TypeVar("W", bound=Carried)
G = TypeVar("G", bound=Gear)
Row = dict[str, Any]

_DICE = r"[0-9]{0,4} ?d[0-9d]{0,4}(?: ?[+-] ?[0-9]{1,4}(?![0-9]| ?d))?"
_DAMAGE = re.compile(rf"(?:({_DICE}|[0-9]{{1,3}})|(?:({_DICE}) ?\+ ?)?({_DICE}) stun)")
_SHOTS = re.compile(r"(?:(.+) )?shots:? ?([0-9]{1,5})(?: ?/ ?([0-9]{1,5}))?")
_COUNTED = re.compile(r"(.+?) [x×] ?([0-9]{1,4})")
_SHORTHAND = {
    "recoilless": "recoil none",
    "no recoil": "recoil none",
    "high recoil": "recoil high",
    "rapid fire": "rapid",
    "area effect": "area",
    "worn": "no carried",
}
_OTHER_NAMES = {"autofire": "auto", "mag": "magazine", "range": "band", "class": "category", "protection": "armour"}
_GENERIC_ARMOUR = "Armour"


def read_weapon(held: list[W], model: type[W], part: Part, catalogue: Catalogue) -> bool:
    """Put the weapon among those held, in place of any of its name. False if the part is no weapon."""
    name, items = part.name, [fold(item) for item in part.bracketed]
    if (counted := _COUNTED.fullmatch(name)) and not _known(name, held, catalogue.weapons):
        name, items = counted[1], [*items, f"x{counted[2]}"]
    base = _known(name, held, catalogue.weapons)
    if base is None and not any(_DAMAGE.fullmatch(item) or re.match("damage|stun|smoke", item) for item in items):
        return False
    if base is None and len(items) == 1 and (meant := near_miss(name, catalogue.weapons)):
        raise Refusal(f"Is {quoted(name)} {meant}? For a weapon of your own, add its band, or melee, in the brackets.")
    row: Row = base.model_dump() if base else {"name": name}
    row |= _damage(items, stuns=bool(row.get("stun")))
    for item in items:
        row |= {} if _DAMAGE.fullmatch(item) else _weapon_item(item, row)
    inventory.put(held, model.model_validate(row))
    return True


def _damage(items: list[str], *, stuns: bool) -> Row:
    """`2D`, `2D stun`, `2D + 1D stun`. Bare dice on a weapon that stuns are its stun dice."""
    matches = [match for item in items if (match := _DAMAGE.fullmatch(item))]
    wounding = [dice for match in matches if (dice := match[1] or match[2])]
    stunning = [match[3] for match in matches if match[3]]
    if len(wounding) > 1 or len(stunning) > 1:
        raise Refusal(f"A weapon has one damage, not {listed([quoted(match[0]) for match in matches])}.")
    if not stunning and (stuns or "stun" in items):
        wounding, stunning = [], wounding
    return {"damage": next(iter(wounding), "0"), "stun": next(iter(stunning), None)} if matches else {}


def _weapon_item(item: str, row: Row) -> Row:
    if band := exact(item, BANDS):
        return {"band": band}
    if category := exact(item, get_args(Category)):
        return {"category": category}
    if item == "stun":
        return {} if row.get("stun") else {"stun": row.get("damage"), "damage": "0"}
    if count := re.fullmatch(r"[x×] ?([0-9]{1,4})", item):
        if row.get("category") in ("thrown", "charge", None):
            return {"shots": count[1], "fired": 0}
        raise Refusal(f"Only grenades, charges and other things thrown are counted. Write {row['name']} once.")
    if (shots := _SHOTS.fullmatch(item)) and not shots[1]:
        full = int(shots[3] or shots[2])
        return {"shots": full, "fired": _spent(int(shots[2]), full)}
    found = _field(item, Weapon.model_fields, row["name"])
    # An explosive is one or the other, so naming either replaces both.
    return {"blast": None, "frag": None} | found if found.get("blast") or found.get("frag") else found


def read_armour(held: list[Suit], part: Part, catalogue: Catalogue) -> bool:
    """`Cloth`, `Mesh (armour 4, carried)`, `Flak Jacket (+5)`, `Armour 5`."""
    name, items, figure = part.name, [fold(item).replace("armor", "armour") for item in part.bracketed], part.figure
    if figure and figure.of is None and not figure.percent and exact(figure.label, [_GENERIC_ARMOUR, "Protection"]):
        name, items = _GENERIC_ARMOUR, [str(figure.value)]
    base = _known(name, held, catalogue.armour) or _known(re.sub(r"(?i) armou?r$", "", name), held, catalogue.armour)
    generic = bool(items) and exact(name, [_GENERIC_ARMOUR]) is not None
    if not (base or generic or any(re.match(r"\+[0-9]|armour\b|protection\b|lasers\b", item) for item in items)):
        return False
    row: Row = base.model_dump() if base else {"name": _GENERIC_ARMOUR if generic else name}
    for item in items:
        bare = re.fullmatch(r"\+?([0-9]{1,4})", item)
        row |= {"armour": bare[1]} if bare else _field(item, Suit.model_fields, row["name"])
    inventory.put(held, Suit.model_validate(row))
    return True


def _field(item: str, fields: Mapping[str, Any], owner: str) -> Row:
    """`reach`, `no reach`, `AP 3`, `blast 6 m` or `blast none`."""
    item = _SHORTHAND.get(item, item)
    labels = {name.replace("_", " "): name for name in fields if name != "name"}
    flags = {label: name for label, name in labels.items() if fields[name].annotation in (bool, bool | None)}
    if flag := exact(item.removeprefix("no "), flags):
        return {flags[flag]: not item.startswith("no ")}
    labels |= {other: name for other, name in _OTHER_NAMES.items() if name in fields}
    for label, name in labels.items():
        if match := re.fullmatch(rf"{label}(?:[ :=]+|(?=[0-9+-]))(.+?)(?:(?<=[0-9d]) ?m)?", item):
            return {name: None if match[1] == "none" and fields[name].default is None else match[1].removeprefix("+")}
    meant = near_miss(re.sub(r"[ 0-9+-]+$", "", item), [*labels, *BANDS])
    advice = f"Did you mean {meant}?" if meant else f"It takes {listed(list(labels), 'or', most=30)}."
    raise Refusal(f"I do not understand {quoted(item)} for {owner}. {advice}")


def read_shots(held: Sequence[Carried], text: str, catalogue: Catalogue) -> bool:
    """`Shots 2/7`, or `Autopistol Shots 2/7`."""
    if not (match := _SHOTS.fullmatch(fold(text))):
        return False
    owner, left, of = match[1], int(match[2]), int(match[3]) if match[3] else None
    guns = {weapon.name: weapon for weapon in held if profile.capacity(weapon, catalogue)}
    fitting = [name for name, gun in guns.items() if profile.capacity(gun, catalogue) == of]
    names = list(filter(None, [exact(owner, guns)])) if owner else fitting or list(guns)
    if len(names) != 1:
        choice = f"Name it: {listed([f'{name} Shots' for name in guns], 'or')}." if guns else "There is none here."
        raise Refusal(f"Shots belong to a weapon that has a magazine. {choice}")
    gun = guns[names[0]]
    full = profile.capacity(gun, catalogue) or 1
    fired = _spent(left, full if of is None else of)
    if of not in (None, full):
        gun.shots = type(gun).model_validate(gun.model_dump() | {"shots": of}).shots
    gun.fired = fired
    return True


def is_named_shots(text: str) -> bool:
    """`M16 Shots 3/30` looks like a run of two figures, and is one."""
    match = _SHOTS.fullmatch(fold(text))
    return match is not None and not re.search("[0-9] ?/", match[1] or "")


def _spent(left: int, full: int) -> int:
    if not 0 <= left <= full:
        raise Refusal(f"The shots left are from 0 to {full}, not {left}.")
    return full - left


def write_weapon(weapon: Weapon, catalogue: Catalogue) -> str:
    base = catalogue.weapons.get(weapon.name)
    changes = _changes(weapon, base, Weapon)
    if base and list(changes) == ["shots"] and weapon.category in ("thrown", "charge") and weapon.shots:
        return f"{weapon.name} x{weapon.shots}"
    lead = [changes.pop(name) for name in ("category", "band") if changes.get(name)]
    if "damage" in changes and not weapon.stun and not (base and base.stun):
        lead.insert(0, changes.pop("damage"))
    return _written(weapon.name, lead, changes)


def write_armour(suit: Suit, catalogue: Catalogue) -> str:
    base = catalogue.armour.get(suit.name)
    changes = ({} if base else {"armour": suit.armour}) | _changes(suit, base, Armour)
    if suit.name == _GENERIC_ARMOUR and len(changes) == 1 and not (base or suit.carried):
        return f"{_GENERIC_ARMOUR} {suit.armour}"
    return _written(suit.name, [], changes | ({"carried": True} if suit.carried else {}))


def _changes(gear: Gear, base: Gear | None, model: type[Gear]) -> Row:
    """The figures that differ from the catalogue's, or from the defaults."""
    usual = {name: getattr(base, name) if base else field.default for name, field in model.model_fields.items()}
    return {name: getattr(gear, name) for name in usual if name != "name" and getattr(gear, name) != usual[name]}


def _written(name: str, lead: list[str], changes: Row) -> str:
    items = list(lead)
    for field, value in changes.items():
        label = "AP" if field == "ap" else field.replace("_", " ")
        items.append(label if value is True else f"no {label}" if value is False else f"{label} {_shown(value)}")
    return f"{name} ({', '.join(items)})" if items else name


def _shown(value: object) -> str:
    return "none" if value in (None, "") else str(value)


def _known(name: str, held: Iterable[G], shipped: Mapping[str, G]) -> G | None:
    return inventory.find(name, {gear.name: gear for gear in held}, shipped)
