"""States that a referee sets and clears by name: `unconscious`, `-burning`, `awake`."""

from typing import Any

from rules.games.star_frontiers.catalogue import Catalogue
from rules.games.star_frontiers.sheet import Sheet
from rules.text.names import exact
from rules.text.refusal import Refusal
from rules.text.units import HOUR, MINUTE

_CLEARED: dict[str, dict[str, Any]] = {
    "unconscious": {"unconscious": 0},
    "incapacitated": {"incapacitated": False},
    "tangled": {"tangled": 0},
    "burning": {"burning": 0},
    "preserved": {"preserved": None, "down_for": 0},
    "beyond revival": {"beyond_revival": False, "down_for": 0},
    "in hospital": {"in_hospital": False},
    "dodging": {"stance": None},
    "parrying": {"stance": None},
    "aiming": {"aiming": False},
    "dead": {},
}
_OPPOSITES = {"awake": "unconscious", "alive": "dead"}
STATES = (*_CLEARED, *_OPPOSITES, "unhurt", "injured")


def set_state(sheet: Sheet, typed: str, catalogue: Catalogue) -> bool:
    state = exact(typed, STATES)
    if state is None:
        return False
    if state in _OPPOSITES:
        return clear_state(sheet, _OPPOSITES[state], catalogue)
    if state == "injured" and not sheet.damage:
        raise Refusal("Say how badly injured, as in STA 30/45.")
    if state == "dead" and sheet.preserved is not None:
        clear_state(sheet, "preserved", catalogue)
    if state in ("dead", "preserved", "beyond revival"):
        sheet.damage = max(sheet.damage, sheet.scores["STA"])
    vars(sheet).update(_fields_for(state, sheet, catalogue))
    return True


def clear_state(sheet: Sheet, typed: str, catalogue: Catalogue) -> bool:
    state = exact(typed, _CLEARED)
    if state is None:
        return False
    if state in ("dead", "unconscious"):
        sheet.damage = min(sheet.damage, sheet.scores["STA"] - 1)
    if state == "beyond revival":
        sheet.damage = min(sheet.damage, sheet.scores["STA"] - catalogue.figures.medicine.lowest_revival)
    if state not in ("dodging", "parrying") or sheet.stance == state:
        vars(sheet).update(_CLEARED[state])
    return True


def _fields_for(state: str, sheet: Sheet, catalogue: Catalogue) -> dict[str, Any]:
    """A state that is running already keeps the time that it has left."""
    figures, rulings = catalogue.figures, catalogue.tables.combat
    well = {"damage": 0, "unconscious": 0, "tangled": 0, "burning": 0, "incapacitated": False, "in_hospital": False}
    fields: dict[str, dict[str, Any]] = {
        "unconscious": {"unconscious": sheet.unconscious or (0 if sheet.down else rulings.basic_stun_minutes * MINUTE)},
        "incapacitated": {"incapacitated": True},
        "tangled": {"tangled": sheet.tangled or figures.grenades.tangled_minutes * MINUTE},
        "burning": {"burning": sheet.burning or rulings.fire_rounds},
        "preserved": {"preserved": sheet.preserved or figures.medicine.freeze_hours * HOUR, "beyond_revival": False},
        "beyond revival": {"beyond_revival": True},
        "in hospital": {"in_hospital": True},
        "dodging": {"stance": state},
        "parrying": {"stance": state},
        "aiming": {"aiming": True},
        "unhurt": well,
    }
    return fields.get(state, {})
