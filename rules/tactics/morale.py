"""Morale, which is ours: a side checks at its first loss and at half strength, and on a failure it breaks."""

from dataclasses import replace

from rules.engine.checks import Check
from rules.engine.options import MORALE as OPTION
from rules.engine.play import AnyPlay
from rules.engine.state import AnyCombatant, Nerve
from rules.tactics.figures import MORALE


def check_morale(play: AnyPlay) -> None:
    """Roll morale for each of the referee's sides whose losses call for it, if a fight is on and so is the option.

    Call it after anything that may have cost a side somebody. A side with a player's combatant on it never checks. Each
    unhidden combatant who stands and has no `nerve` yet is marked `fresh`, and counts in their side from then on.
    """
    if not (play.fight and play.option(OPTION)):
        return
    in_the_open = play.in_the_open
    played = {who.side for who in in_the_open if who.controller is not None}
    sides: dict[str, list[AnyCombatant]] = {}
    for who in in_the_open:
        if who.nerve is None and play.stands(who):
            who.nerve = "fresh"
        if who.nerve and who.side not in played:
            sides.setdefault(who.side, []).append(who)
    for side, members in sides.items():
        _check_side(play, side, members)


def _check_side(play: AnyPlay, side: str, members: list[AnyCombatant]) -> None:
    """Roll and report a side's morale, once at its first loss and once at half strength, and set its members' nerve.

    A failure breaks them all, and ends the checks. A first loss that halves the side gets only the second check.
    Nothing happens if no check is due, or nobody stands.
    """
    nerves = {who.nerve for who in members}
    if nerves & {"shaken", "broken"}:
        return
    standing = [who for who in members if play.stands(who)]
    if not standing or len(standing) == len(members):
        return
    halved = 2 * len(standing) <= len(members)
    if "tested" in nerves and not halved:
        return
    label = "half strength" if halved else "its first loss"
    goal = MORALE.half_strength if halved else MORALE.first_loss
    own_check = play.rules.combat.morale(play, standing)
    check = own_check or Check("Morale", MORALE.dice, goal)
    outcome = replace(check, label=f"Morale, at {label}").roll(play.dice)
    say = play.about()
    if outcome.success:
        say.headline(f"Morale holds among the {side}", "guard")
    else:
        say.headline(f"Morale breaks among the {side}", "failure")
    if own_check:  # It shows a figure of their sheets.
        say = play.figures_of(standing[0])
    say.check(outcome, "holds" if outcome.success else "they run or give up, each in their turn")
    nerve: Nerve = "broken"
    if outcome.success:
        nerve = "shaken" if halved else "tested"
    for who in members:
        who.nerve = nerve
