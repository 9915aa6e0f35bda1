"""Stored documents of formats 1 and 2, rewritten in format 3. The database's migration and the importers share this.

Format 2 only added fields to format 1, so one upgrade serves both. It works on plain JSON and imports no model,
so that it goes on giving format 3 whatever the models become. Log entries and a server's gear kept their shape.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

Document = dict[str, Any]

UPGRADED_FORMAT = 3
_ALL_ATTACKS = 100  # What Star Frontiers' ledger holds for one who has given up the round's attacks.
# What a damaged document raises here. It is left for validation, which says what is wrong and where.
_DAMAGE = (AttributeError, KeyError, TypeError, ValueError)


def upgrade_encounter(encounter: Document) -> None:
    """Rewrite in format 3, in place, an encounter, an undo snapshot, a prep or an export.

    One in format 3 or later is left alone. A damaged one raises nothing, and is left for validation to refuse.
    """
    with suppress(*_DAMAGE):
        if encounter.get("format", 1) >= UPGRADED_FORMAT:
            return
        encounter["format"] = UPGRADED_FORMAT
        rules = encounter["rules"]
        ledger = (encounter.get("fight") or {}).pop("spent", {})
        for who in encounter.get("combatants", ()):
            if "sheet" in who:  # A player's export leaves concealed sheets out.
                _upgrade_combatant(rules, who, ledger.get(str(who["id"]), 0))
        for vehicle in encounter.get("vehicles", ()):
            if rules == "hostile-intent" and "sheet" in vehicle:
                _nest_weapons(vehicle["sheet"])


def _upgrade_combatant(rules: str, who: Document, spent_in_fight: int) -> None:
    """Upgrade a combatant's sheet in place, and store in it their count of spent actions and any aim.

    `spent_in_fight` is the count that the fight kept for them. It is used only in a game that kept none on the sheet.
    Expanse kept an aim as an effect, which is removed unless it has a modifier of its own.
    """
    sheet = who["sheet"]
    upgrade_sheet(rules, sheet)
    sheet.setdefault("spent", spent_in_fight)
    if rules == "expanse" and any(effect["name"] == "aiming" for effect in who.get("effects", ())):
        sheet["aim"] = {"actions": 1}
        who["effects"] = [effect for effect in who["effects"] if effect["name"] != "aiming" or effect.get("dm")]


def upgrade_sheet(rules: str, sheet: Document) -> None:
    """Rewrite in format 3, in place, a combatant's sheet that is known to be of format 1 or 2.

    Nothing happens for a game whose sheets kept their shape. A damaged sheet raises nothing.
    """
    if upgrade := _SHEET_UPGRADES.get(rules):
        with suppress(*_DAMAGE):
            upgrade(sheet)


def _upgrade_hostile_intent(sheet: Document) -> None:
    """Upgrade a Hostile Intent sheet in place: nest its weapons, and move `spent` and `aim` out of `tempo`."""
    _nest_weapons(sheet)
    tempo = sheet.get("tempo", {})
    sheet["spent"] = tempo.pop("spent", 0)
    sheet["aim"] = tempo.pop("aim", None)


def _upgrade_megatraveller(sheet: Document) -> None:
    """Move a MegaTraveller sheet's spent actions and aim to the shared fields, in place."""
    sheet["spent"] = sheet.get("pace", {}).pop("spent", 0)
    if aim := sheet.get("aim"):
        actions = aim["times"]
        sheet["aim"] = {"target": aim["target"], "actions": actions} if actions else None


def _upgrade_expanse(sheet: Document) -> None:
    """Turn an Expanse sheet's `acted` flag into a count of `spent`, in place."""
    sheet["spent"] = int(sheet.pop("acted", False))


def _nest_weapons(sheet: Document) -> None:
    """Put each Hostile Intent weapon's figures under `weapon`, apart from its state, in place.

    The old formats mixed the two. They also marked a thrown blade as `fired`, which becomes `dropped`.
    """
    weapons = sheet.get("weapons", [])
    for place, weapon in enumerate(weapons):
        state = {name: weapon.pop(name) for name in ("fired", "hits") if name in weapon}
        if weapon.get("category") == "melee":
            state["dropped"] = bool(state.pop("fired", 0))
        weapons[place] = {"weapon": weapon, **state}


def _upgrade_star_frontiers(sheet: Document) -> None:
    """Move a Star Frontiers sheet's ammunition, spent attacks and aim to the shared fields, in place.

    A round that was marked `spent` counts as having used all its attacks.
    """
    for entry in sheet.get("weapons", ()):
        _count_shots_fired(entry, "ammo")
    this_round = sheet.get("round", {})
    sheet["spent"] = sum(this_round.get("shots", {}).values())
    if this_round.pop("spent", False):
        sheet["spent"] += _ALL_ATTACKS
    sheet["aim"] = {"actions": 1} if sheet.pop("aiming", False) else None


def _upgrade_palladium(sheet: Document) -> None:
    """Move a Palladium sheet's spent attacks, shots and explosives to the shared fields, in place."""
    sheet["spent"] = sheet.pop("attacks_spent", 0)
    for entry in sheet.get("weapons", ()):
        if entry["weapon"]["kind"] == "explosive":
            entry["count"] = entry.pop("left", 0)
        else:
            _count_shots_fired(entry, "shots")


def _count_shots_fired(entry: Document, capacity: str) -> None:
    """Replace, in place, a carried weapon's count of shots left with a count of those fired.

    `capacity` is the key under which the weapon has its full load.
    """
    full = entry["weapon"].get(capacity) or 0
    entry["fired"] = max(0, full - entry.pop("left", 0))


_SHEET_UPGRADES: dict[str, Callable[[Document], None]] = {
    "hostile-intent": _upgrade_hostile_intent,
    "megatraveller": _upgrade_megatraveller,
    "expanse": _upgrade_expanse,
    "star-frontiers": _upgrade_star_frontiers,
    "palladium": _upgrade_palladium,
}
