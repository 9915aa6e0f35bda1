"""What a typed vital or state does to the wounds: `Hits 2/3`, `Cuts 1`, `awake`."""

from rules.sheets.pools import Level
from rules.text import Refusal
from . import wounds
from .catalogue import Catalogue
from .sheet import Job, Sheet, Wounds

TALLIES = ("Non-lethal", "Bruises", "Cuts", "Roundtime")
STATES = ("unhurt", "injured", "awake", "unconscious", "dead")


def set_hits(level: Level, sheet: Sheet, catalogue: Catalogue) -> None:
    """Set the full Hits and what is left of them."""
    before, hurt = wounds.full(sheet, catalogue).hits, sheet.wounds
    # A new maximum leaves Life where it was.
    hurt.lethal = level.full + hurt.lethal - before if hurt.lethal > before else min(hurt.lethal, level.full)
    sheet.full_hits = level.full
    _leave_hits(level.left, sheet, catalogue)


def set_life(level: Level, sheet: Sheet, catalogue: Catalogue) -> None:
    """Set the full Life and what is left of it. Any loss of Life means that all Hits are gone."""
    hits, lost = wounds.full(sheet, catalogue).hits, level.full - level.left
    sheet.full_life = level.full
    sheet.wounds.lethal = hits + lost if lost else min(sheet.wounds.lethal, hits)


def _leave_hits(hits: int, sheet: Sheet, catalogue: Catalogue) -> None:
    """Change the wounds so that so many Hits are left.

    Hits that go are lethal, and those that come back are lethal first.
    """
    if hits != wounds.left(sheet, catalogue).hits:
        lost, hurt = wounds.full(sheet, catalogue).hits - hits, sheet.wounds
        hurt.non_lethal = min(hurt.non_lethal, lost)
        hurt.lethal = lost - hurt.non_lethal


def set_tally(label: str, count: int, sheet: Sheet, catalogue: Catalogue) -> None:
    """Set Non-lethal, Bruises, Cuts or Roundtime to a count. Refuse enough Bruises or Cuts to make a hit."""
    hurt, per_hit = sheet.wounds, catalogue.tables.brawling.points_per_hit
    if label == "Roundtime":
        sheet.job = (sheet.job or Job(kind="task")).model_copy(update={"owed": count}) if count else None
        sheet.pace.tied_up &= count > 0
        return
    if label != "Non-lethal" and count >= per_hit:
        raise Refusal(f"{per_hit} {label} make a hit, so give at most {per_hit - 1}, and lower Hits for the rest.")
    setattr(hurt, label.lower().replace("-", "_"), count)
    if count and label != "Cuts":
        hurt.fade_in = catalogue.tables.healing.fade_seconds


def set_state(state: str, sheet: Sheet, catalogue: Catalogue) -> None:
    """Put the sheet in a state that was typed, by changing its wounds as little as will do."""
    most, now = wounds.full(sheet, catalogue), wounds.left(sheet, catalogue)
    if state == "unhurt":
        sheet.wounds = Wounds()
    elif state == "dead":
        wounds.kill(sheet, catalogue)
    elif state == "unconscious":
        sheet.wounds.lethal = min(sheet.wounds.lethal, most.hits + most.life - 1)
        set_tally("Non-lethal", sheet.wounds.non_lethal + now.hits, sheet, catalogue)
    else:
        _leave_hits(max(1, now.hits if state == "awake" else min(now.hits, most.hits - 1)), sheet, catalogue)
