"""Other programs' JSON: actors from Foundry's twodsix and Mongoose systems, and plain objects with a name."""

import re
from typing import Any

from rules.files.characters.columns import add_row, name_header
from rules.files.characters.drafts import Draft, Drafts
from rules.files.characters.spelling import Speller
from rules.files.characters.words import CHARACTERISTICS
from rules.text.names import fold, quoted

Record = dict[str, Any]

_PEOPLE, _BEASTS = ("traveller", "character", "npc"), ("animal", "robot", "creature")
_LEFT_BEHIND = ("ship", "vehicle", "base")
_STATUSES = {"equipped": "", "carried": "backpack", "owned": "base"}  # Mongoose's words, as twodsix has them.
_NOT_THINGS = ("term", "associate", "trait", "spell", "psiability", "role", "cargo", "storage")
_TELLING = ("rangeBand", "weaponType", "range", "name", "associatedSkillName", "skill")
_WEAPON_KINDS = {kind: kind for kind in ("melee", "thrown", "pistol", "shotgun", "assault", "rifle")} | {
    "grenade": "thrown",
    "athletics": "thrown",
    "gun": "rifle",
    "ranged": "rifle",
}
_TRAITS = re.compile(r"\b(?:(?:ap|auto|blast) [0-9]+|stun)\b")  # Those of Mongoose's that a ruleset may have.
_GROUPS = ("characteristics", "stats", "attributes", "abilities")


def read_actors(document: Any, speller: Speller) -> Drafts:
    drafts = Drafts()
    for number, record in enumerate(_records(document), 1):
        place = f"Entry {number}"
        if isinstance(record, dict) and _system(record) and "type" in record:
            _add_actor(drafts, place, record, speller)
        elif isinstance(record, dict) and (names := name_header(list(record))):
            add_row(drafts, place, _cells(record), names, speller)
        else:
            drafts.skip(place, _text(record))
    return drafts


def _records(document: Any) -> list[Any]:
    """One object, a list of them, or such a list under any key."""
    if isinstance(document, list):
        return document
    lists = [each for each in document.values() if isinstance(each, list) and each and isinstance(each[0], dict)]
    is_wrapper = lists and not name_header(list(document)) and not _system(document)
    return [record for each in lists for record in each] if is_wrapper else [document]


def _system(record: Record) -> Record:
    """Foundry kept under `data` what it now keeps under `system`."""
    return _record(record.get("system") or record.get("data"))


def _record(value: Any) -> Record:
    return value if isinstance(value, dict) else {}


def _at(record: Record, outer: str, inner: str) -> Any:
    return _record(record.get(outer)).get(inner)


def _keyword(value: Any) -> str:
    return fold(_text(value)).rstrip(".")


def _number(value: Any) -> int | None:
    text = _text(value.get("value") if isinstance(value, dict) else value).removesuffix(".0")
    return int(text) if len(text) < 9 and text.isascii() and text.removeprefix("-").isdecimal() else None


def _add_actor(drafts: Drafts, place: str, actor: Record, speller: Speller) -> None:
    draft, system = Draft(_text(actor.get("name")), place), _system(actor)
    if _keyword(actor["type"]) not in (*_PEOPLE, *_BEASTS) or not system.keys() & {"characteristics", "hits"}:
        drafts.skip(place, f"{draft.name} ({_text(actor['type'])})")
        return
    hits = _record(system.get("hits"))
    if _keyword(actor["type"]) in _BEASTS and (full := _number(hits.get("max"))):
        left = _number(hits)
        draft.add(f"Hits {full}" if left in (None, full) else f"Hits {left}/{full}")
    else:
        _add_characteristics(draft, system)
    _add_skills(draft, _record(system.get("skills")))
    if cash := _number(_at(system, "finance", "cash")) or _number(_at(system, "financeValues", "cash")):
        draft.add(f"Cr {cash}", "carried")
    listed = actor.get("items")
    items = [_record(item) for item in listed] if isinstance(listed, list) else []
    for item in items:
        _add_item(draft, _keyword(item.get("type")), _text(item.get("name")).replace(",", ""), _system(item), speller)
    rating = _number(system.get("primaryArmor")) or _number(_at(system, "armour", "protection"))
    if rating and all(_keyword(item.get("type")) not in ("armor", "armour") for item in items):
        draft.add(str(rating), "armour")
    drafts.keep(draft)


def _add_characteristics(draft: Draft, system: Record) -> None:
    """Every actor also has those of other editions, at their defaults."""
    for key, score in _record(system.get("characteristics")).items():
        if not (name := CHARACTERISTICS.get(fold(key))):
            continue
        full = _number(score)
        damage = _number(_record(score).get("damage")) or _number(_at(system, "damage", key))
        if full is None:
            draft.add(f"{name} {_text(_record(score).get('value', score)) or '?'}")
        else:
            draft.add(f"{name} {max(0, full - damage)}/{full}" if damage else f"{name} {full}")
    # Mongoose's NPCs have one total of damage, and none on their characteristics.
    if "damage" not in system and (lost := _number(_at(system, "hits", "damage"))):
        draft.doubts.append(f"The actor has lost {lost} hits, which I could not place. They come in unhurt.")


def _add_skills(draft: Draft, skills: Record) -> None:
    """Mongoose keeps skills on the actor, by names such as `guncombat`, with their specialities inside."""
    for key, skill in skills.items():
        if _record(skill).get("trained"):
            name = _text(skill.get("label")) or key
            levels = {
                f"{name} ({_text(_record(each).get('label')) or speciality})": level
                for speciality, each in _record(skill.get("specialities")).items()
                if (level := _number(each))
            }
            for label, level in (levels or {name: _number(skill) or 0}).items():
                draft.add(f"{label}-{level}", "skill")


def _add_item(draft: Draft, kind: str, name: str, system: Record, speller: Speller) -> None:
    where = "backpack" if system.get("equipped") is False else _keyword(system.get("equipped"))
    if "status" in system:  # Mongoose's, which has the figures one level down.
        where = _STATUSES.get(_keyword(system["status"]), "base" if kind == "armour" else "")
    system = system | _record(system.get(kind))
    if kind == "skills":
        level = _number(system)
        # Untrained skills are listed too, at -3. Level 0 is trained.
        if level is None or level >= 0:
            draft.add(f"{_skill(name)}-{'?' if level is None else level}", "skill")
    elif where in _LEFT_BEHIND or kind in _NOT_THINGS:
        draft.unused.append(name)
    elif kind == "weapon":
        _add_weapon(draft, name, system, speller)
    elif kind in ("armor", "armour") and where != "backpack":
        rating = _number(system.get("armor", system.get("protection")))
        draft.add(name if rating is None else f"{_unbracketed(name)} (+{rating})", "armour")
    else:
        count = _number(system.get("quantity"))
        draft.add(f"{name} x{1 if count is None else count}", "carried")


def _skill(name: str) -> str:
    skill, _, speciality = name.partition(": ")
    return f"{skill} ({speciality})" if speciality else name


def _unbracketed(name: str) -> str:
    return name.partition("(")[0].strip() or name


def _add_weapon(draft: Draft, name: str, system: Record, speller: Speller) -> None:
    name, damage, bonus = _unbracketed(name), _text(system.get("damage")), _number(system.get("damageBonus"))
    if "@" in damage and speller.is_gear(name):  # A formula of Foundry's own, as on the stock Unarmed.
        damage = ""
    figures = [f"{damage}{bonus:+}" if bonus else damage] if damage else []
    if not speller.is_gear(name):
        figures += _weapon_kind(draft, name, system)
    area, rates = _record(system.get("target")), re.findall("[0-9]{1,3}", _text(system.get("rateOfFire")))
    numbers = {
        "AP": _number(system.get("armorPiercing")),
        "magazine": _number(system.get("magazineSize", system.get("magazine"))),
        "auto": next((rate for rate in map(int, rates) if rate > 1), None),
        "blast": _number(area) if _keyword(area.get("type")) in ("radius", "circle", "sphere") else None,
    }
    figures += [f"{label} {number}" for label, number in numbers.items() if number]
    figures += dict.fromkeys(_TRAITS.findall(f"{_keyword(system.get('traits'))}, {_keyword(system.get('damageType'))}"))
    draft.add(f"{name} ({', '.join(figures)})" if figures else name, "weapon")


def _weapon_kind(draft: Draft, name: str, system: Record) -> list[str]:
    """For a weapon that the catalogue lacks, from whichever field tells."""
    told = [_keyword((system | {"name": name}).get(key)) for key in _TELLING]
    found = [word for word in _WEAPON_KINDS if any(word in text for text in told)]
    reach = _keyword(system.get("range"))
    if not found and re.match("[0-9]{2}|[3-9]", reach):
        draft.doubts.append(f"{quoted(name)} has the range {quoted(reach)} and no kind, so I took it for a rifle.")
        return ["rifle"]
    return [_WEAPON_KINDS[word] for word in found[:1]]


def _cells(record: Record) -> dict[str, str]:
    """A plain object as a row of a table."""
    cells: dict[str, str] = {}
    for key, value in record.items():
        if fold(key) in _GROUPS and isinstance(value, dict):
            cells |= {label: _text(_record(score).get("value", score)) for label, score in value.items()}
        else:
            cells[key] = _text(value)
    return cells


def _text(value: Any, depth: int = 0) -> str:
    """`{"Medic": 2}` and `{"name": "Medic", "level": 2}` are `Medic 2`; other figures go in brackets."""
    if not isinstance(value, list | dict):
        return "" if value is None else str(value)
    if depth > 3:
        return "…"
    if isinstance(value, list):
        return ", ".join(_text(each, depth + 1) for each in value)
    fields = {fold(key): _text(each, depth + 1) for key, each in value.items()}
    if (name := fields.pop("name", None)) is None:
        return ", ".join(f"{key} {_text(each, depth + 1)}" for key, each in value.items())
    level = fields.pop("level", "") or fields.pop("value", "")
    figures = [each if key in ("damage", "speciality") else f"{key} {each}" for key, each in fields.items() if each]
    return " ".join(filter(None, [name, f"({', '.join(figures)})" if figures else "", level]))
