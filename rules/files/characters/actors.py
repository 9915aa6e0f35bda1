"""Other programs' JSON: actors from Foundry's twodsix system, and plain objects with a name."""

from typing import Any

from rules.files.characters.columns import add_row, name_header
from rules.files.characters.drafts import Draft, Drafts
from rules.files.characters.spelling import CHARACTERISTICS, Speller
from rules.text.names import fold

Record = dict[str, Any]

_PEOPLE, _BEASTS = ("traveller", "character", "npc"), ("animal", "robot")
_LEFT_BEHIND = ("ship", "vehicle", "base")
_TELLING = ("associatedSkillName", "weaponType", "rangeBand", "range")
_WEAPON_KINDS = {kind: kind for kind in ("melee", "thrown", "pistol", "shotgun", "assault", "rifle")} | {"gun": "rifle"}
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
        _add_characteristics(draft, _record(system.get("characteristics")))
    listed = actor.get("items")
    items = [_record(item) for item in listed] if isinstance(listed, list) else []
    for item in items:
        _add_item(draft, _keyword(item.get("type")), _text(item.get("name")).replace(",", ""), _system(item), speller)
    if (rating := _number(system.get("primaryArmor"))) and all(_keyword(item.get("type")) != "armor" for item in items):
        draft.add(str(rating), "armour")
    drafts.keep(draft)


def _add_characteristics(draft: Draft, scores: Record) -> None:
    """Every actor also has those of other editions, at their defaults."""
    for key, score in scores.items():
        if not (name := CHARACTERISTICS.get(fold(key))):
            continue
        full, damage = _number(score), _number(_record(score).get("damage"))
        if full is None:
            draft.add(f"{name} {_text(_record(score).get('value', score)) or '?'}")
        else:
            draft.add(f"{name} {max(0, full - damage)}/{full}" if damage else f"{name} {full}")


def _add_item(draft: Draft, kind: str, name: str, system: Record, speller: Speller) -> None:
    where = "backpack" if system.get("equipped") is False else _keyword(system.get("equipped"))
    if kind == "skills":
        level = _number(system)
        # Untrained skills are listed too, at -3. Level 0 is trained.
        if level is None or level >= 0:
            draft.add(f"{_skill(name)}-{'?' if level is None else level}", "skill")
    elif kind == "weapon" and where not in _LEFT_BEHIND:
        figures = _weapon_figures(system, [] if speller.is_gear(_unbracketed(name)) else _weapon_kind(name, system))
        draft.add(f"{_unbracketed(name)} ({', '.join(figures)})" if figures else name)
    elif kind == "armor" and where not in ("backpack", *_LEFT_BEHIND):
        rating = _number(system.get("armor"))
        draft.add(name if rating is None else f"{_unbracketed(name)} (+{rating})", "armour")
    else:
        draft.unused.append(f"{name} (carried, not worn)" if kind == "armor" and where == "backpack" else name)


def _skill(name: str) -> str:
    skill, _, speciality = name.partition(": ")
    return f"{skill} ({speciality})" if speciality else name


def _unbracketed(name: str) -> str:
    return name.partition("(")[0].strip() or name


def _weapon_kind(name: str, system: Record) -> list[str]:
    """For a weapon that the catalogue lacks, from whichever field tells."""
    told = fold(" ".join([*(_text(system.get(key)) for key in _TELLING), name]))
    return next(([kind] for word, kind in _WEAPON_KINDS.items() if word in told), [])


def _weapon_figures(system: Record, kind: list[str]) -> list[str]:
    damage, bonus = _text(system.get("damage")), _number(system.get("damageBonus"))
    figures = [f"{damage}{bonus:+}" if bonus else damage] if damage else []
    labels = {"AP": "armorPiercing", "magazine": "magazineSize"}
    return figures + kind + [f"{label} {value}" for label, key in labels.items() if (value := _number(system.get(key)))]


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
