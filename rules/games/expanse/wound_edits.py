"""What a typed vital or state does to the wounds: `down`, `broken`, `-Size`."""

import re

from rules.text import Refusal
from .catalogue import Catalogue
from .sheet import Sheet

STATES = ("unhurt", "injured", "down", "broken")
GROUPS_HAVE_A_SIZE = "A group has no Resolve or Health, only a Size: Size 10/12."


def set_state(state: str, sheet: Sheet, catalogue: Catalogue) -> None:
    """Put the sheet in a state that was typed: `unhurt`, `injured`, `down` or `broken`. Refuse to break a group."""
    full = sheet.full_health(catalogue)
    if state == "broken":
        if sheet.is_group:
            raise Refusal(GROUPS_HAVE_A_SIZE)
        sheet.resolve_lost = sheet.full_resolve(catalogue)
    else:
        sheet.losses = {"unhurt": 0, "injured": min(max(sheet.losses, 1), full - 1), "down": full}[state]


def clear_state(match: re.Match[str], sheet: Sheet, catalogue: Catalogue) -> bool:
    """End what a minus names: `-down`, `-broken`, `-treated` or `-Size`. False for `-Size` on an individual."""
    if match[1] == "down":
        sheet.losses = min(sheet.losses, sheet.full_health(catalogue) - 1)
    elif match[1] == "broken":
        sheet.resolve_lost = min(sheet.resolve_lost, sheet.full_resolve(catalogue) - 1)
    elif match[1] == "treated":
        sheet.treated_at = None
    elif sheet.is_group:
        sheet.size, sheet.losses = None, 0
    else:
        return False
    return True
