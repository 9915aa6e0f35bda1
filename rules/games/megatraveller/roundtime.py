"""Short Actions and roundtime.

A round gives two Short Actions. A timed task, stored as a `Job`, is paid for in Short Actions over as many turns as it
needs, and takes effect once it is paid off. A combatant who owes any is said to be in roundtime.
"""

from collections.abc import Callable
from math import ceil

from rules.engine import Allowance, NoVehicle, pass_time
from rules.sheets import reloading
from rules.sheets.upp import Characteristic
from rules.text import Refusal, counted, show_span
from . import checks, skills, weapons, wounds
from .catalogue import Catalogue, TaskLevel
from .sheet import Fighter, Job, Order, Plan, Play, Round, Scene, Sheet


class ShortActions(Allowance[Sheet, NoVehicle, Catalogue]):
    """The two Short Actions of a round, less what a timed task is owed."""

    unit = "Short Action"

    def left(self, scene: Scene, who: Fighter) -> int:
        """Count the Short Actions left this round, less those that a timed task must be paid first."""
        return wounds.actions_left(scene, who) - (_due(scene, who) if scene.fight else 0)

    def refresh(self, play: Play, who: Fighter) -> None:
        """Clear what a combatant spent and did last round. One who is hidden then pays towards their timed task."""
        super().refresh(play, who)
        who.sheet.pace = Round()
        if who.hidden and play.is_able(who):  # The hidden get no turn in which to pay.
            pay(play, who)

    def busy_with(self, who: Fighter) -> str | None:
        """Name the job that the combatant is at, such as `reloading the Rifle`. None if they have none."""
        return str(who.sheet.job) if who.sheet.job else None


def require_no_fight(scene: Scene, what: str) -> None:
    """Refuse something that takes minutes, if a fight is on. `what` begins the sentence."""
    if scene.fight:
        raise Refusal(f"{what} is not for the middle of a fight. The referee ends one with /initiative end.")


# A timed task is paid when its owner next acts, and not as their turn starts, since they may still abort it then.
# So plans use these functions to ask how things will stand after that payment.


def pays_first(scene: Scene, who: Fighter) -> bool:
    """Whether a combatant's next action must first pay towards their timed task.

    That is so whenever they have such a task, except in a fight when it is not their turn.
    """
    return who.sheet.job is not None and (not scene.fight or scene.is_turn_of(who))


def _due(scene: Scene, who: Fighter) -> int:
    """Return the Short Actions that a combatant's next action must first pay to their timed task.

    In a fight that is no more than they have left this round, and 0 out of turn. Outside one it is all that is owed.
    """
    if not (who.sheet.job and pays_first(scene, who)):
        return 0
    owed = who.sheet.job.owed
    return min(owed, wounds.actions_left(scene, who)) if scene.fight else owed


def about_to_finish(scene: Scene, who: Fighter) -> Job | None:
    """Return a combatant's timed task if the payment before their next action will finish it, and otherwise None."""
    job = who.sheet.job
    return job if job and pays_first(scene, who) and _due(scene, who) == job.owed else None


def shots_in(scene: Scene, who: Fighter, arm: weapons.Arm) -> int:
    """The shots in a gun, counting a reload that the next payment finishes."""
    job = about_to_finish(scene, who)
    return arm.weapon.shots if job and job.weapon == arm.name else arm.carried.left


def why_busy(scene: Scene, who: Fighter) -> str | None:
    """Return a refusal's text if a timed task leaves a combatant able only to move, and otherwise None."""
    job = who.sheet.job
    if job and not about_to_finish(scene, who):
        return (
            f"{who.name} is in roundtime, busy with {job}. Use /next to go on with it, /act move, "
            "or /act abort at the start of the turn."
        )
    takes_the_rest = job and scene.fight and 0 < job.owed == wounds.actions_left(scene, who)
    if who.sheet.pace.tied_up or takes_the_rest:
        return f"Roundtime takes the last of {who.name}'s Short Actions this round. Use /act move or /next."
    return None


# Starting a task, and paying for it.


def plan_timed(order: Order, job: Job, begin: Callable[[Play], None]) -> Plan:
    """Plan a timed task that `begin` starts, after a roll for Determination if it has gone wrong before.

    If the same task was paused, the plan resumes it and pays towards it instead, with no dice and no call of `begin`.
    Otherwise, refuse during the wait that follows a failed Determination.
    """
    who = order.actor
    paused = next((each for each in who.sheet.paused if each.task == job.task), None)
    if paused is None:
        return with_determination(order, job.task, begin)

    def resolve(play: Play) -> None:
        """Take the paused task up again, and pay what is left of the round towards it."""
        _resume(play, who, paused)
        pay(play, who)

    return Plan(order, resolve)


def with_determination(order: Order, task: str, begin: Callable[[Play], None]) -> Plan:
    """Plan a task that `begin` carries out, with a roll for Determination first if it has gone wrong before.

    Failing that roll spends no action, but starts a wait during which the task is refused.
    """
    who = order.actor
    setbacks = who.sheet.setbacks
    if task not in setbacks:
        return Plan(order, begin)
    if wait := setbacks[task]:
        raise Refusal(f"{who.name} has no Determination for that for another {show_span(wait)}. Do something else.")

    def resolve(play: Play) -> None:
        """Roll Determination. A success begins the task, and a failure starts a wait before the next try."""
        say = play.about(who)
        rulings = play.catalogue.tables.tasks
        dms = [skills.determination_dm(who.sheet, play.catalogue)]
        check = checks.task(play, who, skills.DETERMINATION, rulings.determination, dms)
        if checks.attempt(play, say, check).success:
            del who.sheet.setbacks[task]
            begin(play)
            return
        who.sheet.setbacks[task] = rulings.discouraged_seconds
        say.lead(f"{who.name} cannot face trying again", "failure")
        say.note(f"No action is spent. {who.name} may roll again in {show_span(rulings.discouraged_seconds)}.")

    return Plan(order, resolve)


def start(play: Play, who: Fighter, job: Job, seconds: int) -> None:
    """Begin a timed task, and report how long it takes. Outside a fight the clock jumps, and it takes effect at once.

    In a fight its seconds are owed as Short Actions, and what is left of the round is paid at once.
    """
    if not play.fight:
        play.about(who).note(f"The clock moves {show_span(seconds)}.")
        pass_time(play, seconds)
        _take_effect(play, who, job)
        return
    job.owed = ceil(seconds / play.catalogue.figures.short_action_seconds)
    who.sheet.job = job
    play.about(who).note(f"It takes {counted(job.owed, 'Short Action')}.")
    if not wounds.actions_left(play, who):
        play.about(who).note(f"None is left this round: Roundtime {job.owed}.")
    pay(play, who)


def pay(play: Play, who: Fighter) -> None:
    """Spend what is left of a combatant's round, up to what is owed, on their timed task, and report it.

    The task takes effect if that pays it off. Outside a fight the clock runs to the task's end instead. With no task,
    nothing happens.
    """
    job = who.sheet.job
    if job is None:
        return
    if not play.fight:
        run_clock_until_done(play, [who])
        return
    paid = min(job.owed, wounds.actions_left(play, who))
    who.sheet.spent += paid
    if paid and not wounds.actions_left(play, who):
        who.sheet.pace.tied_up = True
    reduce_owed(play, who, paid)
    if paid and job.owed:
        spent = counted(paid, "Short Action")
        play.about(who).note(f"{who.name} spends {spent} on {job}: Roundtime {job.owed}.")


def reduce_owed(play: Play, who: Fighter, actions: int) -> None:
    """Take Short Actions off what a combatant's task is owed, and let it take effect once nothing is."""
    if job := who.sheet.job:
        job.owed = max(0, job.owed - actions)
        if not job.owed:
            who.sheet.job = None
            _take_effect(play, who, job)


def run_clock_until_done(play: Play, combatants: list[Fighter]) -> None:
    """Move the clock on by the longest of these combatants' timed tasks, and let every one of them take effect.

    The time passes for everybody in the scene, so effects may end and Bruises fade.
    """
    owed = max((who.sheet.job.owed for who in combatants if who.sheet.job), default=0)
    if owed:
        pass_time(play, owed * play.catalogue.figures.short_action_seconds)
    for who in combatants:
        reduce_owed(play, who, owed)


def _take_effect(play: Play, who: Fighter, job: Job) -> None:
    """Report that a timed task is finished, and apply its reload or its first aid."""
    play.about(who).note(f"{who.name} finishes {job}.")
    if arm := weapons.carried(who.sheet).get(job.weapon or ""):
        reloading.refill(play, who, arm.name, arm.carried)
    patient = play.combatant(job.patient)
    if patient and job.heals is not None:
        wounds.apply_first_aid(play, patient, job.heals)


def _resume(play: Play, who: Fighter, job: Job) -> None:
    """Make a paused job the combatant's current one again, and report it."""
    who.sheet.paused.remove(job)
    who.sheet.job = job
    play.about(who).headline(f"{who.name} goes back to {job}", "time")


def roll_long_task(
    play: Play, order: Order, other: Fighter, skill_name: str, score: Characteristic, level: TaskLevel, seconds: int
) -> bool:
    """Roll and report the actor's task with a skill and a characteristic, and return whether it succeeded.

    The clock moves by `seconds` either way, or more if cautious. `other` only affects who sees the report.
    """
    actor = order.actor
    say = play.about(actor, other)
    skill = skills.best(actor.sheet, play.catalogue, skill_name)
    dms = [skills.score_dm(actor.sheet, play.catalogue, score), *order.dms]
    outcome = checks.attempt(play, say, checks.task(play, actor, skill.name, level, dms, skill, checks.caution(order)))
    seconds = checks.time_taken(play, order, seconds)
    say.note(f"The clock moves {show_span(seconds)}.")
    pass_time(play, seconds)
    return outcome.success


def timed_task(scene: Scene, order: Order) -> Plan:
    """Plan `/act task`: a timed task that rolls nothing and only keeps the actor busy, for the situation's `seconds`.

    A paused one is resumed. Otherwise an order with no seconds is refused.
    """
    actor = order.actor
    job = Job(kind="task")
    seconds = checks.time_taken(scene, order, order.situation.number("seconds"))
    if not seconds and all(paused.task != job.task for paused in actor.sheet.paused):
        raise Refusal("Say how long the task takes in the option situation, as in “seconds 9”.")

    def begin(play: Play) -> None:
        """Report that the actor sets to work, and start paying for the task's time."""
        play.about(actor).headline(f"{actor.name} sets to work for {show_span(seconds)}", "time")
        start(play, actor, job, seconds)

    return plan_timed(order, job, begin)


def abort(scene: Scene, order: Order) -> Plan:
    """Plan giving up the actor's timed task. Starting it again will take a roll for Determination.

    Refuse an actor who has no task. In a fight, refuse unless it is their turn and they have not yet acted.
    """
    actor = order.actor
    if actor.sheet.job is None:
        raise Refusal(f"{actor.name} is not in roundtime, so there is nothing to abort.")
    if scene.turn and (not scene.is_turn_of(actor) or actor.id in scene.turn.acted):
        raise scene.refusal(
            f"{actor.name} can abort only as the first action of a turn.", "A referee can use /act pause."
        )

    def resolve(play: Play) -> None:
        """Cancel the actor's timed task and report it. Starting it again will take Determination."""
        play.about(actor).headline(f"{actor.name} aborts {actor.sheet.job}", "failure")
        wounds.break_off_task(play, actor)

    return Plan(order, resolve)


def pause(_scene: Scene, order: Order) -> Plan:
    """Plan a referee's halting of the timed task of the target, or else of the actor, with its time kept.

    If they have no task in hand, the plan resumes the one that was paused last. Refuse if there is neither.
    """
    who = order.combatants[0] if order.targets else order.actor
    sheet = who.sheet
    job = sheet.job
    if job is None and not sheet.paused:
        raise Refusal(f"{who.name} is not in roundtime. Name the one to pause in the option target.")
    if job is None:
        return Plan(order, lambda play: _resume(play, who, sheet.paused[-1]))

    def resolve(play: Play) -> None:
        """Put the timed task among the paused ones, freeing the combatant to act, and report it."""
        sheet.paused = [*(each for each in sheet.paused if each.task != job.task), job]
        sheet.job = None
        sheet.pace.tied_up = False
        play.about(who).headline(f"{who.name} pauses {job}", "time")
        play.about(who).note(f"{counted(job.owed, 'Short Action')} to go. Repeat the command to go back to it.")

    return Plan(order, resolve)
