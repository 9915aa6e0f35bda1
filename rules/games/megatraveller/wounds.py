"""Taking hits and Damage Points, and being rid of them."""

from rules.text.names import counted
from rules.text.units import DAY
from . import vitals
from .catalogue import Catalogue
from .sheet import Fighter, Play, Sheet


def hold_to_limits(sheet: Sheet, catalogue: Catalogue) -> None:
    most, wounds = vitals.full(sheet, catalogue), sheet.wounds
    wounds.lethal = min(wounds.lethal, most.hits + most.life)
    wounds.non_lethal = min(wounds.non_lethal, most.hits)


def take_hits(play: Play, victim: Fighter, hits: int, *, lethal: bool, unarmoured: int = 0) -> None:
    wounds = victim.sheet.wounds
    if lethal:
        wounds.lethal += hits
    elif hits:
        wounds.non_lethal += hits
        wounds.fade_in = play.catalogue.tables.healing.fade_seconds
    hold_to_limits(victim.sheet, play.catalogue)
    what = f"takes {counted(hits, 'hit' if lethal else 'non-lethal hit')}" if hits else ""
    play.harmed(victim, max(hits, unarmoured), hits, what)
    if hits:
        break_off(play, victim)
    if play.health(victim).fallen:
        victim.sheet.aim = None


def take_points(play: Play, victim: Fighter, points: int, *, lethal: bool) -> int:
    """Cuts if lethal, else Bruises. Enough of one kind make a hit; it returns how many."""
    wounds, per_hit = victim.sheet.wounds, play.catalogue.tables.brawling.points_per_hit
    if lethal:
        hits, wounds.cuts = divmod(wounds.cuts + points, per_hit)
    else:
        hits, wounds.bruises = divmod(wounds.bruises + points, per_hit)
        wounds.fade_in = play.catalogue.tables.healing.fade_seconds
    kind, held = ("Cut", wounds.cuts) if lethal else ("Bruise", wounds.bruises)
    tally = f"{per_hit} make a hit" if hits else f"{kind}s {held}"
    play.figures_of(victim).tell("harm", f"{victim.name} takes {counted(points, kind)}: {tally}")
    if hits:
        take_hits(play, victim, hits, lethal=lethal)
    return hits


def break_off(play: Play, who: Fighter) -> None:
    """Fail the task that they are in roundtime for, if there is one."""
    sheet = who.sheet
    if sheet.job:
        play.about(who).note(f"{who.name} breaks off {sheet.job}. Starting again takes Determination.")
        sheet.setbacks[sheet.job.task] = 0
        sheet.job, sheet.pace.tied_up = None, False


def kill(sheet: Sheet, catalogue: Catalogue) -> None:
    sheet.wounds.lethal = sum(vitals.full(sheet, catalogue))


def patch_up(play: Play, patient: Fighter, hits: int) -> None:
    """First aid takes effect, unless death or another medic came first."""
    wounds = patient.sheet.wounds
    if vitals.is_dead(play, patient) or wounds.first_aid_in:
        play.about(patient).note(f"It comes too late to help {patient.name}.")
        return
    healed = wounds.non_lethal + min(hits, wounds.lethal)
    wounds.lethal, wounds.non_lethal, wounds.first_aid_in = max(0, wounds.lethal - hits), 0, DAY
    play.show_vitals(patient, f"recovers {counted(healed, 'hit')}")
