"""Determination: the will to start again on a task that has gone wrong."""

from rules.games.megatraveller import skills, tasks
from rules.games.megatraveller.sheet import Fighter, Job, Play
from rules.text.refusal import Refusal
from rules.text.units import show_span


def describe(job: Job) -> str:
    return f"reloading the {job.weapon}" if job.weapon else "first aid" if job.kind == "first aid" else "the task"


def break_off(play: Play, who: Fighter) -> None:
    """Fail the task that they are in roundtime for, if there is one."""
    sheet = who.sheet
    if sheet.job:
        play.about(who).note(f"{who.name} breaks off {describe(sheet.job)}. Starting again takes Determination.")
        sheet.setbacks[sheet.job.task] = 0
        sheet.job, sheet.pace.tied_up = None, False


def is_determined(play: Play, who: Fighter, task: str) -> bool:
    """Roll if this task needs it. A failure is the whole of the action, and is told in full."""
    sheet, rulings = who.sheet, play.catalogue.tables.tasks
    if task not in sheet.setbacks:
        return True
    if wait := sheet.setbacks[task]:
        raise Refusal(f"{who.name} has no Determination for that for another {show_span(wait)}. Do something else.")
    lead, say = tasks.Lead.kept(play), play.about(who)
    dms = [skills.determination_dm(sheet, play.catalogue)]
    if tasks.attempt(play, say, tasks.task(play, who, skills.DETERMINATION, rulings.determination, dms)).success:
        del sheet.setbacks[task]
        return True
    sheet.setbacks[task] = rulings.discouraged_seconds
    lead.headline(say, f"{who.name} cannot face trying again", "failure")
    say.note(f"No action is spent. {who.name} may roll again in {show_span(rulings.discouraged_seconds)}.")
    return False
