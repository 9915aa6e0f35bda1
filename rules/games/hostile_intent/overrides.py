"""Characteristics and states in a stat line: `STR 5`, `END 3/7`, `Hits 22`, `STR lost 2`, `awake`, `dead`."""

from typing import cast

from rules.games.hostile_intent import wounds
from rules.games.hostile_intent.catalogue import Catalogue, Physical
from rules.games.hostile_intent.checks import CHARACTERISTIC_NAMES
from rules.games.hostile_intent.sheet import HITS, MOST_HITS, PHYSICAL, Day, Sheet, Track
from rules.sheets.statline import Figure
from rules.sheets.upp import HIGHEST_SCORE
from rules.text import units
from rules.text.names import exact, fold
from rules.text.refusal import Refusal

STATES = ("unhurt", "injured", "incapacitated", "unconscious", "stunned", "awake", "dead", "alive")
TRACK_NAMES: dict[str, Track] = {**CHARACTERISTIC_NAMES, HITS: HITS}
_OPPOSITES = {"unconscious": "awake", "dead": "alive"}


def read_score(sheet: Sheet, figure: Figure, catalogue: Catalogue) -> bool:
    label, _, last = figure.label.rpartition(" ")
    if fold(last) == "lost" and (name := exact(label, PHYSICAL)):
        _set_lost(sheet, cast(Physical, name), figure.value)
        return True
    if figure.percent or not (name := exact(figure.label, TRACK_NAMES)):
        return False
    if figure.mark == "+":
        raise Refusal(f"Give the score itself, as in {name} 7, not a DM.")
    if figure.of is None:
        set_maximum(sheet, TRACK_NAMES[name], figure.value, None, catalogue)
    else:
        set_maximum(sheet, TRACK_NAMES[name], figure.of, figure.value, catalogue)
    return True


def check_maximum(track: Track, maximum: int) -> None:
    low, high = (1, MOST_HITS) if track == HITS else (int(track in PHYSICAL), HIGHEST_SCORE)
    if not low <= maximum <= high:
        wound = f" A wound is written {track} 0/7." if maximum == 0 else ""
        raise Refusal(f"{track} is from {low} to {high}, not {maximum}.{wound}")


def set_maximum(sheet: Sheet, track: Track, maximum: int, score: int | None, catalogue: Catalogue) -> None:
    """Without a score, any wound stays as deep as it was."""
    check_maximum(track, maximum)
    if score is not None and not 0 <= score <= maximum:
        raise Refusal(f"{track} is from 0 to its maximum of {maximum}, not {score}.")
    if score not in (None, maximum) and track != HITS and track not in sheet.tracks:
        raise Refusal(f"Wounds come off {' '.join(sheet.tracks)} here, not off {track}.")
    was_down, was_drained = sheet.incapacitated, len(sheet.at_zero) == len(PHYSICAL)
    if track in sheet.lost:
        _keep_lost(sheet, track, sheet.lost[track] - max(0, maximum - sheet.maxima[track]))
    sheet.maxima[track] = maximum
    sheet.set_score(track, max(0, maximum - sheet.wounds.get(track, 0)) if score is None else score)
    if len(sheet.at_zero) == len(PHYSICAL):
        wounds.die(sheet)
    elif was_drained or (sheet.incapacitated and not was_down and not sheet.dead):
        sheet.dead = False
        _put_down(sheet, catalogue)
    elif was_down and not sheet.incapacitated:
        sheet.unconscious = None


def _put_down(sheet: Sheet, catalogue: Catalogue) -> None:
    """The referee's word needs no saves."""
    wounds.knock_out(sheet, catalogue)
    sheet.operable = catalogue.figures.medicine.surgery_window


def _set_lost(sheet: Sheet, name: Physical, points: int) -> None:
    if not 0 <= points <= HIGHEST_SCORE - sheet.maxima[name]:
        raise Refusal(f"{name} can have lost from 0 to {HIGHEST_SCORE - sheet.maxima[name]} points.")
    _keep_lost(sheet, name, points)


def _keep_lost(sheet: Sheet, name: Physical, points: int) -> None:
    sheet.lost = {each: lost for each, lost in (sheet.lost | {name: points}).items() if lost > 0}


def read_state(sheet: Sheet, text: str, catalogue: Catalogue) -> bool:
    state, _, span = fold(text).partition(" ")
    if state not in STATES or (span and state != "stunned"):
        return False
    if state == "unhurt":
        sheet.wounds, sheet.dead, sheet.operable, sheet.day = {}, False, 0, Day()
    if state in ("unhurt", "awake"):
        sheet.unconscious, sheet.stunned = None, 0
    elif state == "dead":
        wounds.die(sheet)
    elif state == "alive":
        _bring_back(sheet, catalogue)
    elif sheet.dead:
        raise Refusal(f"The dead cannot be {state}. Write “alive” first.")
    else:
        _afflict(sheet, state, span, catalogue)
    return True


def _bring_back(sheet: Sheet, catalogue: Catalogue) -> None:
    if len(sheet.at_zero) == len(PHYSICAL):
        sheet.set_score(catalogue.tables.locations.torso[-1], 1)
    if sheet.dead and sheet.incapacitated:
        _put_down(sheet, catalogue)
    sheet.dead = False


def _afflict(sheet: Sheet, state: str, span: str, catalogue: Catalogue) -> None:
    if state == "stunned":
        sheet.stunned = units.seconds(span.removeprefix("for ")) if span else catalogue.figures.wounds.first_stun
    elif state == "unconscious":
        wounds.knock_out(sheet, catalogue)
    elif state == "injured" and (sheet.incapacitated or not sheet.wounds):
        raise Refusal("Being injured follows from the figures. Set one, as in END 3/7.")
    elif state == "incapacitated" and not sheet.incapacitated:
        for track in sheet.tracks if sheet.is_beast else catalogue.tables.locations.torso:
            if not sheet.incapacitated:
                sheet.set_score(track, 0)
        _put_down(sheet, catalogue)


def drop_state(sheet: Sheet, name: str, catalogue: Catalogue) -> bool:
    state = fold(name)
    if state == "stunned":
        sheet.stunned = 0
        return True
    return state in _OPPOSITES and read_state(sheet, _OPPOSITES[state], catalogue)
