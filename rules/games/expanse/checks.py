"""Rolls outside an attack: a task, a contest, and who sees whom first."""

import re

from rules.engine import Modifier
from rules.sheets.checks import plan_free_check
from rules.text import Refusal, exact, pick
from .catalogue import Stat
from .pools import LARGEST_POOL, Contest, DicePool, opponent_of, opposing_pool, own_pool
from .sheet import Fighter, Order, Plan, Play, Scene, stats_for

_VERSUS = re.compile(r" (?:vs?\.?|versus|against) ", re.IGNORECASE)


def skills(scene: Scene, who: Fighter) -> dict[str, Stat]:
    """Map each name that `/check` takes to its stat: the stats, the combatant's own specialities, and then the rest."""
    specialities = stats_for(who.sheet, scene.catalogue)
    held = {name: specialities[name] for name in who.sheet.specialities}
    return {stat.value: stat for stat in Stat} | held | specialities


def check(scene: Scene, order: Order) -> Plan:
    """Plan `/check`: a roll of a stat or a speciality, alone or in a contest. It costs no action.

    In a contest the opponent rolls the same skill, unless their own is named: `Control vs Perception`. The sheet's
    other figures, such as a percentage, are rolled as in every game. Refuses an unknown skill, and a second skill or a
    `margin` with no opponent.
    """
    typed, *after_versus = _VERSUS.split(order.skill, maxsplit=1)
    their_skill = after_versus[0] if after_versus else None
    their_skill = order.against_skill or their_skill
    known = skills(scene, order.actor)
    if planned := plan_free_check(order, list(known)):
        return planned
    skill = pick(typed, known, "stat or speciality")
    pool = own_pool(scene, order, skill, _dice_for(order.actor, skill, known[skill]))
    needs = _asked(order, "needs")
    margin = _asked(order, "margin")
    opponent = order.against
    if opponent is None:
        if their_skill is not None or "margin" in order.situation:
            raise Refusal("A second skill or a “margin” needs an opponent. Name one with against, or use “needs”.")
        return Plan(order, lambda play: _task(play, order, pool, needs))
    if their_skill is not None:
        # A refusal that listed their own specialities would tell a player what is on a concealed sheet.
        is_theirs = scene.reads_figures(order.by, opponent) or exact(their_skill, opponent.sheet.specialities)
        known = skills(scene, opponent if is_theirs else order.actor)
        skill = pick(their_skill, known, "stat or speciality")
    contest = Contest(pool, opposing_pool(scene, opponent, skill, _dice_for(opponent, skill, known[skill])))
    return Plan(order, lambda play: _contest(play, order.actor, opponent, contest, needs, margin))


def _dice_for(who: Fighter, skill: str, stat: Stat) -> list[Modifier]:
    """List what makes up a skill's pool of dice: the stat, and the combatant's training in the skill, if any."""
    return [who.sheet.stat(stat), *who.sheet.best(skill)]


def _asked(order: Order, word: str) -> int:
    """Return the number typed after a situation word, 1 by default. Refuses one out of bounds."""
    number = order.situation.number(word, 1)
    if not 1 <= number <= LARGEST_POOL:
        raise Refusal(f"The number after “{word}” is from 1 to {LARGEST_POOL}.")
    return number


def _task(play: Play, order: Order, pool: DicePool, needs: int) -> None:
    """Roll and report an unopposed pool, which passes with `needs` successes."""
    rolled = pool.roll(play.dice)
    say = play.about(order.actor)
    if rolled.successes >= needs:
        say.headline(f"{order.actor.name} succeeds at {pool.label}", "success")
    else:
        verb = "botches" if rolled.botch else "fails at"
        say.headline(f"{order.actor.name} {verb} {pool.label}", "failure")
    rolled.tell(say)
    if needs > 1:
        say.note(f"It takes {needs} successes.")


def _contest(play: Play, actor: Fighter, opponent: Fighter, contest: Contest, needs: int, margin: int) -> None:
    """Roll and report a contest, which the actor wins with `needs` successes and a lead of `margin`."""
    clash = contest.roll(play.dice)
    say = play.about(actor, opponent)
    wins = clash.lead >= margin and clash.own.successes >= needs
    if clash.lead > 0:
        say.result(wins, f"{actor.name} beats {opponent.name}", f"{actor.name} falls short against {opponent.name}")
    elif clash.lead:
        say.headline(f"{actor.name} loses to {opponent.name}", "failure")
    else:
        say.headline(f"{actor.name} ties with {opponent.name}")
    clash.tell(say)
    if not clash.lead:
        say.note("A tie changes nothing.")
    if needs > 1:
        say.note(f"It takes {needs} successes.")
    if margin > 1:
        say.note(f"It takes a lead of {margin}.")


def spot(scene: Scene, order: Order) -> Plan:
    """Plan a contest of Perception against Control, for who sees whom first.

    A tie spots. It only reports the result: a hidden target stays hidden. Refuses the actor as the target, and a dm or
    threshold out of bounds.
    """
    actor = order.actor
    target = opponent_of(order)
    contest = Contest(
        own_pool(scene, order, "Spotting", [actor.sheet.stat(Stat.PERCEPTION)]),
        opposing_pool(scene, target, "stealth", [target.sheet.stat(Stat.CONTROL)]),
    )

    def resolve(play: Play) -> None:
        """Roll the contest and report whether the actor spots the target, with advice on what may follow."""
        clash = contest.roll(play.dice)
        seen = clash.lead >= 0
        say = play.about(actor, target)
        say.result(seen, f"{actor.name} spots {target.name}", f"{actor.name} fails to spot {target.name}")
        clash.tell(say)
        if not clash.lead:
            say.note("A tie spots.")
        if seen and target.hidden:
            advice = f"To show {target.name} to the players, use /encounter edit with the change revealed."
            play.to_referees().note(advice)
        if not seen and not play.fight:
            say.note(f"If a fight starts now, /initiative roll can name {actor.name} as surprised.")

    return Plan(order, resolve, cost=1)
