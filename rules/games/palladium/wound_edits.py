"""Edits that set wounds directly, when a stat line says `HP 7/20`, `Wakes in 9 min` or `-bleeding`."""

import re
from dataclasses import replace

from rules.sheets import store
from rules.sheets.pools import Level
from rules.text import Refusal, listed, quoted, units
from .body import Body
from .catalogue import LIMBS, BodyPart, Catalogue
from .sheet import Bleeding, Coma, HeadInjury, Sheet, Unconscious

STATES = ("unhurt", "injured", "awake", "unconscious", "coma", "dead", "bleeding", "half speed")


def clear_state(match: re.Match[str], sheet: Sheet, catalogue: Catalogue) -> bool:
    """End the state that is named after a minus, as in `-bleeding` or `-Left Arm useless`.

    `-dead` revives, and `-useless` frees every limb. Return whether the sheet changed. If nothing did, refuse a state
    that still follows from a head injury or from a limb's HP.
    """
    body = Body(sheet, catalogue)
    name = match[1]
    before = sheet.model_dump()
    if name == "dead":
        _revive(body)
    elif name == body.state and not body.is_conscious:
        body.wake()
    elif name == "bleeding":
        sheet.bleeding = None
    elif name == "head injury":
        sheet.head_injury = None
    elif name == "half speed":
        sheet.limping = False
    limbs_named = [limb for limb in LIMBS if name in ("useless", f"{limb} useless")]
    sheet.disabled = [limb for limb in sheet.disabled if limb not in limbs_named]
    if sheet.model_dump() != before:
        return True
    is_still_slow = name == "half speed" and body.at_half_speed
    is_still_useless = any(limb in body.useless for limb in limbs_named)
    if is_still_slow or is_still_useless:
        raise Refusal(f"{quoted(name)} follows from a head injury or from a limb's HP. Change that instead.")
    return False


def _revive(body: Body) -> None:
    """Bring a dead body back, with hit points no lower than minus its P.E. A living one is left alone."""
    if body.sheet.dead:
        body.sheet.dead = False
        body.set_left("body", max(body.left().hp, -body.sheet.pe), body.left().sdc)


def set_state(state: str, sheet: Sheet, catalogue: Catalogue) -> None:
    """Put the sheet in one of the `STATES`, as typed in an edit. Refuses `injured` if no points are lost.

    `unhurt`, `injured`, `awake` and `unconscious` also end death and coma, raising the Body's HP to at least 1. `coma`
    ends death too, and `unhurt` removes every wound.
    """
    body = Body(sheet, catalogue)
    if state in ("unhurt", "injured", "awake", "unconscious"):
        if state == "injured" and not sheet.lost:
            raise Refusal("Injured follows from the pools. Give one, as in Body HP 15/20.")
        knocked_out = sheet.unconscious or Unconscious()
        sheet.dead = False
        body.wake()
        sheet.unconscious = knocked_out if state == "unconscious" else None
    if state == "unhurt":
        sheet.lost = {}
        sheet.disabled = []
        sheet.limping = False
        sheet.bleeding = None
        sheet.head_injury = None
    elif state == "coma":
        _revive(body)
        body.fall_into_coma()
    elif state == "dead":
        sheet.dead = True
    elif state == "bleeding":
        sheet.bleeding = sheet.bleeding or Bleeding()
    elif state == "half speed" and not body.at_half_speed:
        sheet.limping = True


def set_pool(part: BodyPart, pool: str, level: Level, sheet: Sheet, catalogue: Catalogue) -> None:
    """Set what is left and the maximum of one body part's `hp` or `sdc`. Body HP above 0 also revive the dead.

    Refuses a new maximum for a limb, since it follows from the Body's.
    """
    body = Body(sheet, catalogue)
    label = f"{part.title()} {pool.upper()}"
    if part == "body":
        store(sheet, pool, level.full, label)
        if pool == "hp" and level.left > 0:
            sheet.dead = False
    elif level.full != (usual := getattr(body.full(part), pool)):
        raise Refusal(f"{label} is out of {usual}, which follows from the Body's. Change that with HP or SDC.")
    body.set_left(part, *body.left(part)._replace(**{pool: level.left}))


def check_penalty(match: re.Match[str], sheet: Sheet, catalogue: Catalogue) -> None:
    """Refuse a typed `Penalty -2` unless it is what the sheet's wounds give. Changes nothing.

    This lets a line that was copied from `/status` be pasted back.
    """
    body = Body(sheet, catalogue)
    # The encounter's options are not known here, so accept the penalty with `to-the-letter` on or off.
    if int(match[1]) not in (body.penalty.combat, replace(body, to_the_letter=False).penalty.combat):
        raise Refusal("The Penalty follows from the HP lost. Change those, or use /effect add with a dm.")


def set_head_injury(match: re.Match[str], sheet: Sheet, catalogue: Catalogue) -> None:
    """Set a head injury by its penalty and perhaps its time: `Head injury -3 for 5 h`.

    A penalty of 0 removes the injury. Refuse a penalty or a time that the head table does not have.
    """
    body = Body(sheet, catalogue)
    figure = -abs(int(match[1]))
    stage = body.head_stage
    seconds = units.seconds(match[2]) if match[2] else None
    if not stage or stage.penalty.combat != figure or (seconds or 0) > stage.seconds_left:
        sheet.head_injury = _head_injury(body, figure, seconds or 0) if figure else None
    # Age the injury, so that the typed time is what is left of it.
    if seconds and sheet.head_injury and (stage := body.head_stage):
        sheet.head_injury.seconds += stage.seconds_left - seconds


def _head_injury(body: Body, figure: int, seconds: int) -> HeadInjury:
    """Return the mildest head injury whose combat penalty is `figure` for at least `seconds`.

    Refuses if there is none.
    """
    at_half = body.catalogue.tables.head_injury_at_half.combat
    for wound in body.catalogue.figures.head_wounds:
        if figure == wound.penalty.combat and seconds <= wound.hours * units.HOUR:
            return HeadInjury(roll=wound.up_to)
        if figure == at_half and wound.hours_at_half and seconds <= wound.hours_at_half * units.HOUR:
            return HeadInjury(roll=wound.up_to, seconds=wound.hours * units.HOUR)
    figures = sorted({at_half, *(wound.penalty.combat for wound in body.catalogue.figures.head_wounds)}, reverse=True)
    raise Refusal(f"A head injury is {listed(list(map(str, figures)), 'or')}, for no longer than its table allows.")


def set_waking(match: re.Match[str], sheet: Sheet, catalogue: Catalogue) -> None:
    """Make a sheet unconscious for the time typed in `Wakes in 9 min`. Refuses what is no length of time.

    It ends any coma or death, and raises the Body's HP to at least 1.
    """
    seconds = units.seconds(match[1])
    set_state("awake", sheet, catalogue)
    Body(sheet, catalogue).knock_out(seconds)


def set_dying(match: re.Match[str], sheet: Sheet, catalogue: Catalogue) -> None:
    """Put a sheet, even a dead one, in a coma with a typed span left: `Dies in 3 h`. Refuse more hours than its PE."""
    if (seconds := units.seconds(match[1])) > sheet.pe * units.HOUR:
        raise Refusal(f"A coma lasts at most PE hours, which is {sheet.pe} h.")
    set_state("coma", sheet, catalogue)
    was_tended = sheet.coma is not None and sheet.coma.tended
    sheet.coma = Coma(seconds=sheet.pe * units.HOUR - seconds, tended=was_tended)


def disable_limb(match: re.Match[str], sheet: Sheet, catalogue: Catalogue) -> None:
    """Make a limb useless until first aid: `Left Arm useless`."""
    useless = Body(sheet, catalogue).useless
    for limb in LIMBS:
        if limb == match[1] and limb not in useless:
            sheet.disabled.append(limb)
