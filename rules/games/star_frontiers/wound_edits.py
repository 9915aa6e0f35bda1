"""What a typed vital or state does to the wounds: `STA 30/45`, `Burns 12`, `preserved`."""

from typing import Any

from rules.sheets import store
from rules.text import HOUR, MINUTE, Refusal
from .catalogue import Catalogue
from .sheet import Sheet


def set_scores(scores: dict[Any, int], damage: int, sheet: Sheet, catalogue: Catalogue) -> None:
    """Set some of a sheet's scores, and the damage taken. Refuses a score that is out of bounds.

    If that lifts STA back to where revival is possible, the sheet is no longer beyond revival.
    """
    was = sheet.stamina
    store(sheet, "scores", sheet.scores | scores, "A score")
    sheet.damage = damage
    # A corrected STA takes back what followed from the old one.
    if was < catalogue.figures.medicine.lowest_revival <= sheet.stamina:
        sheet.beyond_revival = False


def set_state(state: str, sheet: Sheet, catalogue: Catalogue) -> None:
    """Change a sheet to be in a typed state, such as `awake`, `dead` or `unhurt`, changing its STA if need be.

    A state that is running already keeps the time that it has left. `unhurt` also ends unconsciousness, tangling,
    burning, incapacity and a stay in hospital. `injured` changes nothing, and is refused if there is no damage.
    """
    if state in ("dead", "preserved", "beyond revival", "thawed", "revivable"):
        _set_death(state, sheet, catalogue)
    elif state in ("awake", "alive"):
        sheet.damage = min(sheet.damage, sheet.scores["STA"] - 1)
        if state == "awake":
            sheet.unconscious = 0
    elif state == "unconscious" and not (sheet.unconscious or sheet.down):
        sheet.unconscious = catalogue.tables.combat.basic_stun_minutes * MINUTE
    elif state == "unhurt":
        sheet.damage = sheet.unconscious = sheet.tangled = sheet.burning = 0
        sheet.incapacitated = sheet.in_hospital = False
    elif state == "injured" and not sheet.damage:
        raise Refusal("Say how badly injured, as in STA 30/45.")


def _set_death(state: str, sheet: Sheet, catalogue: Catalogue) -> None:
    """Set `dead`, `preserved`, `beyond revival`, `thawed` or `revivable` on a sheet.

    The first three take any STA that is left. `dead` and `thawed` end any preservation, and so restart the time for
    revival. `revivable` raises STA as far as revival needs, and also restarts that time.
    """
    medicine = catalogue.figures.medicine
    full = sheet.scores["STA"]
    if state in ("dead", "preserved", "beyond revival"):
        sheet.damage = max(sheet.damage, full)
    if state == "thawed" or (state == "dead" and sheet.preserved is not None):
        sheet.preserved = None
        sheet.down_for = 0
    elif state == "preserved":
        sheet.preserved = sheet.preserved or medicine.freeze_hours * HOUR
        sheet.beyond_revival = False
    elif state == "beyond revival":
        sheet.beyond_revival = True
    elif state == "revivable":
        sheet.damage = min(sheet.damage, full - medicine.lowest_revival)
        sheet.beyond_revival = False
        sheet.down_for = 0


def check_burns(burns: int, sheet: Sheet, catalogue: Catalogue) -> None:
    """Refuse more burns than the STA that is missing."""
    if burns > sheet.damage:
        raise Refusal(f"Burns cannot be more than the {sheet.damage} STA that is missing. Give the STA first.")
