"""What a typed vital or state does to the wounds: `END 3/7`, `STR lost 2`, `awake`, `dead`."""

import re
from typing import cast

from rules.sheets import figure
from rules.sheets.upp import HIGHEST_SCORE
from rules.text import Refusal, units
from . import wounds
from .catalogue import Catalogue
from .figures import Physical
from .sheet import HITS, PHYSICAL, Day, Sheet, WoundTrack

STATES = ("unhurt", "injured", "incapacitated", "unconscious", "stunned", "awake", "dead", "alive")


def set_maxima(maxima: dict[WoundTrack, int], sheet: Sheet, catalogue: Catalogue) -> None:
    """Set the maxima that a UPP gives, keeping any wounds. Refuse a STR, DEX or END of 0."""
    if empty := [name for name in PHYSICAL if not maxima[name]]:
        raise Refusal(f"The maximum of {empty[0]} is at least 1. A wound is written {empty[0]} 0/7.")
    for track, maximum in maxima.items():
        set_maximum(track, maximum, sheet, catalogue)


def set_maximum(track: WoundTrack, maximum: int, sheet: Sheet, catalogue: Catalogue, score: int | None = None) -> None:
    """Set the maximum of a characteristic or of Hits, and what is left of it if `score` is given.

    With no score, any wound stays as deep as it was. The sheet dies, falls, revives or wakes to match, with no rolls,
    and a raised maximum counts as lost points restored. Refuse a wound to a characteristic that takes none.
    """
    if score not in (None, maximum) and track != HITS and track not in sheet.tracks:
        raise Refusal(f"Wounds come off {' '.join(sheet.tracks)} here, not off {track}.")
    was_down = sheet.incapacitated
    was_drained = len(sheet.at_zero) == len(PHYSICAL)
    if track in sheet.lost:
        raised_by = max(0, maximum - sheet.maxima[track])
        _keep_lost(sheet, track, sheet.lost[track] - raised_by)
    sheet.maxima[track] = maximum
    if score is None:
        score = max(0, maximum - sheet.wounds.get(track, 0))
    sheet.set_score(track, score)
    if len(sheet.at_zero) == len(PHYSICAL):
        wounds.die(sheet)
    elif was_drained or (sheet.incapacitated and not was_down and not sheet.dead):
        sheet.dead = False
        _put_down(sheet, catalogue)
    elif was_down and not sheet.incapacitated:
        sheet.unconscious = None


def drop_hits(match: re.Match[str], sheet: Sheet, catalogue: Catalogue) -> bool:
    """Make a beast an unwounded character, for `-Hits`. Return False if the sheet is no beast."""
    if not sheet.is_beast:
        return False
    del sheet.maxima[HITS]
    sheet.wounds = {}
    return True


def set_lost(match: re.Match[str], sheet: Sheet, catalogue: Catalogue) -> None:
    """Set the points of a maximum that surgery may restore: `STR lost 2`.

    A signed number changes them. Refuse a total that is out of range.
    """
    name = cast(Physical, match[1].upper())
    number = figure(match[0])
    if number and number.signed:
        number = number._replace(value=sheet.lost.get(name, 0) + number.value)
    if not number or not 0 <= number.value <= HIGHEST_SCORE - sheet.maxima[name]:
        raise Refusal(f"{name} can have lost from 0 to {HIGHEST_SCORE - sheet.maxima[name]} points.")
    _keep_lost(sheet, name, number.value)


def _keep_lost(sheet: Sheet, name: Physical, points: int) -> None:
    """Record how many points of a characteristic's maximum are lost. At 0 or less, remove the record."""
    sheet.lost = {each: lost for each, lost in (sheet.lost | {name: points}).items() if lost > 0}


def stun_for(match: re.Match[str], sheet: Sheet, catalogue: Catalogue) -> None:
    """Stun a sheet for the span in the match's first group, as in `stunned 10 min`. Refuse if it is dead."""
    seconds = units.seconds(match[1])
    set_state("stunned", sheet, catalogue)
    sheet.stunned = seconds


def set_state(state: str, sheet: Sheet, catalogue: Catalogue) -> None:
    """Change a sheet to be in a typed state: one of `STATES`, or `not stunned`. Nothing is rolled.

    `unhurt` heals every wound, wakes the sheet and undoes a death, and `awake` also ends a stun. Refuse to stun, knock
    out, incapacitate or injure the dead, and refuse `injured` unless the wounds say so already.
    """
    if state == "unhurt":
        sheet.wounds = {}
        sheet.dead = False
        sheet.operable = 0
        sheet.day = Day()
    if state in ("unhurt", "awake"):
        sheet.unconscious = None
        sheet.stunned = 0
    elif state == "not stunned":
        sheet.stunned = 0
    elif state == "dead":
        wounds.die(sheet)
    elif state == "alive":
        _bring_back(sheet, catalogue)
    elif sheet.dead:
        raise Refusal(f"The dead cannot be {state}. Write “alive” first.")
    else:
        _afflict(sheet, state, catalogue)


def _bring_back(sheet: Sheet, catalogue: Catalogue) -> None:
    """Undo a death. A sheet with STR, DEX and END all at 0 gets 1 point.

    One that is still incapacitated comes back unconscious, with a new hour for surgery.
    """
    if len(sheet.at_zero) == len(PHYSICAL):
        sheet.set_score(catalogue.tables.locations.torso[-1], 1)
    if sheet.dead and sheet.incapacitated:
        _put_down(sheet, catalogue)
    sheet.dead = False


def _afflict(sheet: Sheet, state: str, catalogue: Catalogue) -> None:
    """Make a living sheet stunned, unconscious or incapacitated. Refuses `injured` unless its figures say so.

    To incapacitate it, scores are set to 0 in the order of a hit on the torso, and it is knocked out.
    """
    if state == "stunned":
        sheet.stunned = catalogue.figures.wounds.first_stun
    elif state == "unconscious":
        wounds.knock_out(sheet, catalogue)
    elif state == "injured" and (sheet.incapacitated or not sheet.wounds):
        raise Refusal("Being injured follows from the figures. Set one, as in END 3/7.")
    elif state == "incapacitated" and not sheet.incapacitated:
        order = sheet.tracks if sheet.is_beast else catalogue.tables.locations.torso
        for track in order:
            if not sheet.incapacitated:
                sheet.set_score(track, 0)
        _put_down(sheet, catalogue)


def _put_down(sheet: Sheet, catalogue: Catalogue) -> None:
    """Knock a sheet out and start the hour in which surgery can help. No saves are rolled for a typed change."""
    wounds.knock_out(sheet, catalogue)
    sheet.operable = catalogue.figures.medicine.surgery_window
