"""`/check` on a free part, in any ruleset: a chance is rolled under on a d100, and a figure in dice is thrown."""

import re
from collections.abc import Sequence

from rules.dice import DiceError, plain
from rules.engine import Check, Modifier
from rules.engine.orders import AnyOrder, AnyPlan, Plan
from rules.engine.play import AnyPlay
from rules.engine.state import AnyCombatant
from rules.sheets import free
from rules.sheets.model import Carrier
from rules.sheets.parts import DICE
from rules.text.names import exact, listed, quoted
from rules.text.refusal import Refusal

_UNLIKE = "A contest needs the same kind of roll on both sides. Roll each with a /check of its own."


def rollable(sheet: Carrier) -> list[str]:
    """List the names of the sheet's free parts that `/check` rolls: its chances, and its figures that are dice."""
    return [*sheet.chances, *(name for name, value in sheet.figures.items() if re.fullmatch(DICE, value))]


def plan_free_check(order: AnyOrder, own_skills: Sequence[str]) -> AnyPlan | None:
    """Plan a `/check` of a free part: a d100 under a chance, alone or in a contest, or a figure's dice.

    None if the order names one of the game's `own_skills`, or nothing held. Refuse a part that has no roll, situation
    words, dice in `dm`, and a contest that is not one chance against another, even where the actor's skill is the
    game's own.
    """
    who = order.actor
    rival = order.against
    held = None if exact(order.skill, own_skills) else free.find(who.sheet, order.skill)
    if held is None:
        if rival and exact(order.against_skill, rival.sheet.chances):
            raise Refusal(_UNLIKE)
        return None
    kind, name = held
    if kind != "chances":
        return plan_dice_check(order) or _refuse_what_is_only_kept(who, kind, name)
    _refuse_words(order, name)
    if rival is None:
        own = chance_check(name, who.sheet.chances[name], order.dms)
        return Plan(order, lambda play: tell_attempt(play, who, name, own))
    their_name = exact(order.against_skill or name, rival.sheet.chances)
    if their_name is None:
        raise Refusal(_UNLIKE)
    theirs = chance_check(f"{rival.name}'s {their_name}", rival.sheet.chances[their_name])
    own = chance_check(f"{who.name}'s {name}", who.sheet.chances[name], order.dms)
    return Plan(order, lambda play: tell_contest(play, who, rival, own, theirs))


def plan_dice_check(order: AnyOrder) -> AnyPlan | None:
    """The plan that throws a figure such as `Fighting d8`; None if the check names no such figure.

    Refuse a contest, situation words, dice in `dm`, or a figure that cannot be rolled.
    """
    who = order.actor
    name = exact(order.skill, who.sheet.figures)
    if name is None or not re.fullmatch(DICE, who.sheet.figures[name]):
        return None
    if order.against:
        raise Refusal(_UNLIKE)
    _refuse_words(order, name)
    try:
        dice = plain(who.sheet.figures[name])
    except DiceError as error:
        raise Refusal(f"{name} {who.sheet.figures[name]} cannot be rolled: {error.message}") from None

    def resolve(play: AnyPlay) -> None:
        thrown = play.dice.roll(dice)
        say = play.about(who)
        say.headline(f"{who.name}'s {name}: {thrown.total + order.dm}")
        say.roll(name, thrown, order.dms)

    return Plan(order, resolve)


def chance_check(label: str, percent: int, dms: Sequence[Modifier] = ()) -> Check:
    """Make the check of a percentage: a d100 at or under it."""
    return Check(f"{label} {percent}%", "1d100", percent, list(dms), under=True)


def tell_attempt(play: AnyPlay, who: AnyCombatant, name: str, check: Check) -> None:
    """Roll one combatant's check, and say whether it succeeds."""
    play.about(who).attempt(check.roll(play.dice), f"{who.name} succeeds at {name}", f"{who.name} fails at {name}")


def tell_contest(
    play: AnyPlay, who: AnyCombatant, rival: AnyCombatant, own: Check, theirs: Check, subject: str = ""
) -> None:
    """Roll both checks, the actor's first, and tell each roll and who wins by the wider margin."""
    own_roll = own.roll(play.dice)
    their_roll = theirs.roll(play.dice)
    say = play.about(who, rival)
    say.contest(who.name, rival.name, own_roll.margin - their_roll.margin, subject)
    for outcome in (own_roll, their_roll):
        say.check(outcome, f"margin {outcome.margin:+}")


def _refuse_words(order: AnyOrder, name: str) -> None:
    """Refuse an order that has situation words or dice in its `dm`, since no rule applies them to `name`."""
    if order.situation or order.dm_dice:
        words = listed([quoted(word) for word in order.situation] or ["dice in dm"])
        raise Refusal(f"No rule says what {words} would do to {name}. Give a number in the option dm.")


def _refuse_what_is_only_kept(who: AnyCombatant, kind: free.Kind, name: str) -> AnyPlan:
    """Always refuse: the sheet keeps this part, but the game has no roll for it."""
    part = free.written(who.sheet, kind, name)
    raise Refusal(
        f"{part} is only kept on {who.name}'s sheet, and these rules have no roll for it. "
        "/help shows how their skills are written, and /roll throws any dice."
    )
