"""Roundtime: a task that takes seconds is paid for in Short Actions, over as many turns as it needs."""

from math import ceil

from rules.engine.clock import pass_time
from rules.games.megatraveller import arms, tasks, wounds
from rules.games.megatraveller.determination import break_off, describe, is_determined
from rules.games.megatraveller.economy import actions_left
from rules.games.megatraveller.sheet import Fighter, Job, Order, Play
from rules.text.names import counted
from rules.text.refusal import Refusal
from rules.text.units import show_span


def is_busy(who: Fighter) -> bool:
    return who.sheet.job is not None or who.sheet.pace.tied_up


def require_free(who: Fighter) -> None:
    if job := who.sheet.job:
        raise Refusal(
            f"{who.name} is in roundtime, busy with {describe(job)}. Use /next to go on with it, /act move, "
            "or /act abort at the start of the turn."
        )
    if who.sheet.pace.tied_up:
        raise Refusal(f"Roundtime takes the last of {who.name}'s Short Actions this round. Use /act move or /next.")


def may_start(play: Play, who: Fighter, job: Job) -> bool:
    """False when the command is already answered: a paused task resumes, or Determination fails."""
    if paused := next((each for each in who.sheet.paused if each.task == job.task), None):
        _resume(play, who, paused)
        pay(play, who)
        return False
    return is_determined(play, who, job.task)


def start(play: Play, who: Fighter, job: Job, seconds: int) -> None:
    if not play.fight:
        play.about(who).note(f"The clock moves {show_span(seconds)}.")
        pass_time(play, seconds)
        _take_effect(play, who, job)
        return
    job.owed = ceil(seconds / play.catalogue.figures.short_action_seconds)
    who.sheet.job = job
    play.about(who).note(f"It takes {counted(job.owed, 'Short Action')}.")
    if not actions_left(play, who):
        play.about(who).note(f"None is left this round: Roundtime {job.owed}.")
    pay(play, who)


def pay(play: Play, who: Fighter) -> None:
    """Put what is left of this round towards their task."""
    job, pace = who.sheet.job, who.sheet.pace
    if job is None:
        return
    if not play.fight:
        see_out(play, [who])
        return
    paid = min(job.owed, actions_left(play, who))
    pace.spent += paid
    pace.tied_up |= paid > 0 and not actions_left(play, who)
    work(play, who, paid)
    if paid and job.owed:
        spent = counted(paid, "Short Action")
        play.about(who).note(f"{who.name} spends {spent} on {describe(job)}: Roundtime {job.owed}.")


def work(play: Play, who: Fighter, actions: int) -> None:
    if job := who.sheet.job:
        job.owed = max(0, job.owed - actions)
        if not job.owed:
            who.sheet.job = None
            _take_effect(play, who, job)


def see_out(play: Play, combatants: list[Fighter]) -> None:
    """With no turn order, the clock runs until their tasks are done."""
    if owed := max((who.sheet.job.owed for who in combatants if who.sheet.job), default=0):
        pass_time(play, owed * play.catalogue.figures.short_action_seconds)
    for who in combatants:
        work(play, who, owed)


def _take_effect(play: Play, who: Fighter, job: Job) -> None:
    play.about(who).note(f"{who.name} finishes {describe(job)}.")
    if arm := arms.carried(who.sheet).get(job.weapon or ""):
        arm.carried.fired = 0
        play.figures_of(who).note(arm.shots_text)
    patient = play.combatant(job.patient)
    if patient and job.heals is not None:
        wounds.patch_up(play, patient, job.heals)


def _resume(play: Play, who: Fighter, job: Job) -> None:
    who.sheet.paused.remove(job)
    who.sheet.job = job
    play.about(who).headline(f"{who.name} goes back to {describe(job)}", "time")


def timed_task(play: Play, order: Order) -> None:
    actor, job, lead = order.actor, Job(kind="task"), tasks.Lead.kept(play)
    seconds = tasks.time_taken(play, order, order.situation.number("seconds"))
    if not seconds and all(paused.task != job.task for paused in actor.sheet.paused):
        raise Refusal("Say how long the task takes in the option situation, as in “seconds 9”.")
    if may_start(play, actor, job):
        lead.headline(play.about(actor), f"{actor.name} sets to work for {show_span(seconds)}", "time")
        start(play, actor, job, seconds)


def abort(play: Play, order: Order) -> None:
    actor = order.actor
    if actor.sheet.job is None:
        raise Refusal(f"{actor.name} is not in roundtime, so there is nothing to abort.")
    if play.turn and (not play.is_turn_of(actor) or actor.id in play.turn.acted):
        raise Refusal(f"{actor.name} can abort only as the first action of a turn. A referee can use /act pause.")
    play.about(actor).headline(f"{actor.name} aborts {describe(actor.sheet.job)}", "failure")
    break_off(play, actor)


def pause(play: Play, order: Order) -> None:
    who = order.combatants[0] if order.targets else order.actor
    sheet = who.sheet
    if job := sheet.job:
        sheet.paused = [*(each for each in sheet.paused if each.task != job.task), job]
        sheet.job, sheet.pace.tied_up = None, False
        play.about(who).headline(f"{who.name} pauses {describe(job)}", "time")
        play.about(who).note(f"{counted(job.owed, 'Short Action')} to go. Repeat the command to go back to it.")
    elif sheet.paused:
        _resume(play, who, sheet.paused[-1])
    else:
        raise Refusal(f"{who.name} is not in roundtime. Name the one to pause in the option target.")
