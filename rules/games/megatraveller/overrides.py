"""What it does to the wounds when a referee types a vital or a state: `Hits 2/3`, `Cuts 1`, `awake`."""

from rules.sheets.pools import Level
from rules.text.refusal import Refusal
from . import vitals, wounds
from .catalogue import Catalogue
from .sheet import Job, Sheet, Wounds

TALLIES = ("Non-lethal", "Bruises", "Cuts", "Roundtime")
STATES = ("unhurt", "injured", "awake", "unconscious", "dead")


def set_hits(level: Level, sheet: Sheet, catalogue: Catalogue) -> None:
    before, hurt = vitals.full(sheet, catalogue).hits, sheet.wounds
    # A new maximum leaves Life where it was.
    hurt.lethal = level.full + hurt.lethal - before if hurt.lethal > before else min(hurt.lethal, level.full)
    sheet.full_hits = level.full
    _leave_hits(level.left, sheet, catalogue)


def set_life(level: Level, sheet: Sheet, catalogue: Catalogue) -> None:
    hits, lost = vitals.full(sheet, catalogue).hits, level.full - level.left
    sheet.full_life = level.full
    sheet.wounds.lethal = hits + lost if lost else min(sheet.wounds.lethal, hits)


def settle_maxima(sheet: Sheet, catalogue: Catalogue) -> None:
    """A maximum that agrees with the characteristics follows them from then on."""
    usual = vitals.by_build(sheet, catalogue)
    sheet.full_hits = None if sheet.full_hits == usual.hits else sheet.full_hits
    sheet.full_life = None if sheet.full_life == usual.life else sheet.full_life


def _leave_hits(hits: int, sheet: Sheet, catalogue: Catalogue) -> None:
    """Hits that go are lethal; those that come back are lethal first."""
    if hits != vitals.left(sheet, catalogue).hits:
        lost, hurt = vitals.full(sheet, catalogue).hits - hits, sheet.wounds
        hurt.non_lethal = min(hurt.non_lethal, lost)
        hurt.lethal = lost - hurt.non_lethal


def actions_left(sheet: Sheet, catalogue: Catalogue) -> Level:
    return Level(max(0, catalogue.figures.short_actions - sheet.pace.spent), catalogue.figures.short_actions)


def set_actions(level: Level, sheet: Sheet, catalogue: Catalogue) -> None:
    if level.full != (full := catalogue.figures.short_actions):
        raise Refusal(f"A turn has {full}, so give Actions as 0/{full} to {full}/{full}.")
    sheet.pace.spent, sheet.pace.tied_up = full - level.left, False


def set_tally(label: str, count: int, sheet: Sheet, catalogue: Catalogue) -> None:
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


def make(state: str, sheet: Sheet, catalogue: Catalogue) -> None:
    most, now = vitals.full(sheet, catalogue), vitals.left(sheet, catalogue)
    if state == "unhurt":
        sheet.wounds = Wounds()
    elif state == "dead":
        wounds.kill(sheet, catalogue)
    elif state == "unconscious":
        sheet.wounds.lethal = min(sheet.wounds.lethal, most.hits + most.life - 1)
        set_tally("Non-lethal", sheet.wounds.non_lethal + now.hits, sheet, catalogue)
    else:
        _leave_hits(max(1, now.hits if state == "awake" else min(now.hits, most.hits - 1)), sheet, catalogue)
