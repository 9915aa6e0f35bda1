"""What a typed vital or state does to the wounds: `Hits 2/3`, `Cuts 1`, `awake`."""

from rules.sheets.pools import Level
from rules.text import Refusal
from . import wounds
from .catalogue import Catalogue
from .sheet import Job, Sheet, Wounds

TALLIES = ("Non-lethal", "Bruises", "Cuts", "Roundtime")
STATES = ("unhurt", "injured", "awake", "unconscious", "dead")
_WOUND_FIELDS = {"Non-lethal": "non_lethal", "Bruises": "bruises", "Cuts": "cuts"}


def set_hits(level: Level, sheet: Sheet, catalogue: Catalogue) -> None:
    """Set a sheet's full Hits, and change its wounds so that the level's Hits are left.

    Life stays as it was, unless some Hits are left, which makes it whole.
    """
    hurt = sheet.wounds
    life_lost = hurt.lethal - wounds.full(sheet, catalogue).hits
    if life_lost > 0:  # A new maximum of Hits leaves Life where it was.
        hurt.lethal = level.full + life_lost
    else:
        hurt.lethal = min(hurt.lethal, level.full)
    sheet.full_hits = level.full
    _leave_hits(level.left, sheet, catalogue)


def set_life(level: Level, sheet: Sheet, catalogue: Catalogue) -> None:
    """Set the full Life and what is left of it. Any loss of Life means that all Hits are gone."""
    hits = wounds.full(sheet, catalogue).hits
    lost = level.full - level.left
    sheet.full_life = level.full
    sheet.wounds.lethal = hits + lost if lost else min(sheet.wounds.lethal, hits)


def _leave_hits(hits: int, sheet: Sheet, catalogue: Catalogue) -> None:
    """Change the wounds so that so many Hits are left, unless that many already are.

    Hits that go are lethal, and those that come back are lethal first. Any change also gives back all lost Life.
    """
    if hits != wounds.left(sheet, catalogue).hits:
        hurt = sheet.wounds
        lost = wounds.full(sheet, catalogue).hits - hits
        hurt.non_lethal = min(hurt.non_lethal, lost)
        hurt.lethal = lost - hurt.non_lethal


def set_tally(label: str, count: int, sheet: Sheet, catalogue: Catalogue) -> None:
    """Set `Non-lethal`, `Bruises`, `Cuts` or `Roundtime` to a count. Refuse enough Bruises or Cuts to make a hit.

    Non-lethal hits and Bruises start their time to fade afresh. Roundtime 0 cancels the timed task, and any other
    Roundtime gives the sheet a task if it has none.
    """
    if label == "Roundtime":
        _set_roundtime(count, sheet)
        return
    per_hit = catalogue.tables.brawling.points_per_hit
    if label != "Non-lethal" and count >= per_hit:
        raise Refusal(f"{per_hit} {label} make a hit, so give at most {per_hit - 1}, and lower Hits for the rest.")
    setattr(sheet.wounds, _WOUND_FIELDS[label], count)
    if count and label != "Cuts":
        sheet.wounds.fade_in = catalogue.tables.healing.fade_seconds


def _set_roundtime(owed: int, sheet: Sheet) -> None:
    """Set the Short Actions that a sheet owes to its timed task, starting one if need be. At 0, cancel the task."""
    if owed:
        job = sheet.job or Job(kind="task")
        sheet.job = job.model_copy(update={"owed": owed})
    else:
        sheet.job = None
        sheet.pace.tied_up = False


def set_state(state: str, sheet: Sheet, catalogue: Catalogue) -> None:
    """Put the sheet in a typed state, by changing its wounds as little as will do.

    `state` is `unhurt`, `injured`, `awake`, `unconscious` or `dead`. Any of the first four brings back the dead.
    """
    most = wounds.full(sheet, catalogue)
    now = wounds.left(sheet, catalogue)
    if state == "unhurt":
        sheet.wounds = Wounds()
    elif state == "dead":
        wounds.kill(sheet, catalogue)
    elif state == "unconscious":
        sheet.wounds.lethal = min(sheet.wounds.lethal, most.hits + most.life - 1)
        set_tally("Non-lethal", sheet.wounds.non_lethal + now.hits, sheet, catalogue)
    elif state == "awake":
        _leave_hits(max(1, now.hits), sheet, catalogue)
    else:  # Injured: at least one hit is lost, and at least one is left.
        _leave_hits(max(1, min(now.hits, most.hits - 1)), sheet, catalogue)
