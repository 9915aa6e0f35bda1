"""Edits that set wounds directly, when a stat line says `down`, `broken` or `-Size`."""

import re

from rules.text import Refusal
from .catalogue import Catalogue
from .sheet import Sheet

STATES = ("unhurt", "injured", "down", "broken")
GROUPS_HAVE_A_SIZE = "A group has no Resolve or Health, only a Size: Size 10/12."


def set_state(state: str, sheet: Sheet, catalogue: Catalogue) -> None:
    """Set a sheet's losses to fit a typed state. Refuses `broken` for a group, which has no Resolve.

    `unhurt` restores all Health, `injured` leaves it between 1 and one short of full, `down` takes it all, and `broken`
    takes all Resolve.
    """
    full = sheet.full_health(catalogue)
    if state == "broken":
        if sheet.is_group:
            raise Refusal(GROUPS_HAVE_A_SIZE)
        sheet.resolve_lost = sheet.full_resolve(catalogue)
    elif state == "unhurt":
        sheet.losses = 0
    elif state == "injured":
        sheet.losses = min(max(sheet.losses, 1), full - 1)
    else:
        sheet.losses = full


def clear_state(match: re.Match[str], sheet: Sheet, catalogue: Catalogue) -> bool:
    """End the state that is named after a minus. Returns True, except for `-Size` on an individual.

    `-down` and `-broken` leave at least 1 Health or Resolve, `-treated` allows first aid again, and `-Size` turns a
    group into an unhurt individual.
    """
    if match[1] == "down":
        sheet.losses = min(sheet.losses, sheet.full_health(catalogue) - 1)
    elif match[1] == "broken":
        sheet.resolve_lost = min(sheet.resolve_lost, sheet.full_resolve(catalogue) - 1)
    elif match[1] == "treated":
        sheet.treated_at = None
    elif sheet.is_group:
        sheet.size = None
        sheet.losses = 0
    else:
        return False
    return True
