"""Bleeding, worked out a stretch at a time, so that hours of it cost no more than a melee."""

from rules.games.palladium.body import Body
from rules.games.palladium.catalogue import row_for
from rules.games.palladium.sheet import Bleeding


def _schedule(body: Body, bleeding: Bleeding) -> tuple[int, int]:
    """Seconds until the next point is lost, and between points after that."""
    figures = body.catalogue.figures
    melees = row_for(figures.bleeding, body.worst_loss).melees
    if bleeding.fast:
        melees = min(melees, body.catalogue.tables.fast_bleeding_melees)
    period = melees * figures.melee_seconds
    # A count that is already past a quickened rate still waits for the end of the melee.
    return max(period - bleeding.seconds, figures.melee_seconds - bleeding.seconds % figures.melee_seconds), period


def next_turning_point(body: Body, bleeding: Bleeding) -> int:
    """Seconds until the bleeding changes its rate, or brings shock, coma or death."""
    sheet, left = body.sheet, body.left()
    rate_lines = (sheet.hp - sheet.hp * row.up_to // 100 - 1 for row in body.catalogue.figures.bleeding)
    lines = (*rate_lines, body.shock_line, 0, -sheet.pe - 1)
    line = max((line for line in lines if line < left.hp), default=left.hp - 1)
    first, period = _schedule(body, bleeding)
    return first + (left.sdc + left.hp - line - 1) * period


def bleed(body: Body, bleeding: Bleeding, seconds: int) -> None:
    """For no longer than to the next turning point."""
    first, period = _schedule(body, bleeding)
    if seconds < first:
        bleeding.seconds += seconds
        return
    further, bleeding.seconds = divmod(seconds - first, period)
    body.wear_down("body", 1 + further)
