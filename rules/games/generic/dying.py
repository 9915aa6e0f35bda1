"""Death saves, and making the dying stable. They hold under the option `at-zero: death-saves`."""

from rules.engine import Outcome, Situation
from rules.engine.conditions import SAVE
from rules.text import HOUR, Refusal
from . import wounds
from .influences import Influences
from .options import AT_ZERO
from .rolls import GameCheck
from .sheet import Fighter, Order, Plan, Play, Scene

DEATH_SAVE = "death save"
_SIDES = 20


def death_save(scene: Scene, order: Order) -> Plan:
    """Plan a dying combatant's death save. In a fight, one that is not owed this turn is a breach.

    Refuse if the table has no death saves, or the actor is not dying.
    """
    who = order.actor
    if scene.option(AT_ZERO) != "death-saves":
        raise scene.refusal("Nobody rolls death saves here.", "A referee turns them on with the option at-zero.")
    if not wounds.is_dying(scene, who):
        raise Refusal(f"{who.name} is not dying, and so rolls no death save.")
    roll = _roll(scene, who, order)
    is_due = not scene.fight or (who.sheet.dying is not None and who.sheet.dying.owes_a_save)
    breaches = [] if is_due else [f"{who.name} rolls one death save, as each of their turns starts."]
    return Plan(order, lambda play: _resolve(play, who, roll), breaches=breaches)


def roll_death_save(play: Play, who: Fighter) -> None:
    """Roll and apply a dying combatant's death save, when their player has not rolled it."""
    _resolve(play, who, _roll(play, who, None))


def _roll(scene: Scene, who: Fighter, order: Order | None) -> GameCheck:
    """Build a combatant's death save without rolling it, with any situation words and modifier from their order."""
    influences = Influences.of(scene, who, (SAVE, DEATH_SAVE), order.situation if order else Situation())
    if order:
        influences.add_typed(order)
    dc = scene.catalogue.figures.dying.dc
    return GameCheck(
        "Death save",
        f"1d{_SIDES}",
        dc,
        influences.modifiers,
        always=(_SIDES,),
        never=(1,),
        boon=influences.boon,
        influences=influences,
    )


def _resolve(play: Play, who: Fighter, roll: GameCheck) -> None:
    """Roll the death save that a combatant owes, count its success or failure, and report it.

    Enough successes make the combatant stable, and enough failures kill. A natural 20 wakes them with 1 HP, and a
    natural 1 is two failures. The one-use conditions that affected the roll end.
    """
    outcome = roll.roll(play.dice)
    say = play.about(who)
    dying = wounds.dying_of(who)
    dying.owes_a_save = False
    if outcome.natural == _SIDES:
        say.headline(f"{who.name} comes round", "care")
        say.check(outcome, f"a natural {_SIDES}")
        roll.influences.use_up(play)
        wounds.heal(play, who, 1)
        return
    if not outcome.success:
        wounds.fail_death_saves(play, who, 2 if outcome.natural == 1 else 1)
    elif dying.successes + 1 < play.catalogue.figures.dying.saves:
        dying.successes += 1
    else:
        make_stable(who)
    say.headline(f"{who.name} {_what_came_of_it(who, outcome)}", "success" if outcome.success else "failure")
    say.check(outcome, "a natural 1, which is two failures" if outcome.natural == 1 else "")
    roll.influences.use_up(play)
    play.show_vitals(who, "now has")


def _what_came_of_it(who: Fighter, outcome: Outcome) -> str:
    """Word a death save's result, to follow the name: `dies`, `is stable`, or `makes` or `fails a death save`."""
    if fate := wounds.dying_of(who).fate:
        return "dies" if fate == "dead" else "is stable"
    return "makes a death save" if outcome.success else "fails a death save"


def make_stable(who: Fighter) -> None:
    """Mark a dying combatant as stable, and forget their death saves."""
    who.sheet.dying = None
    wounds.dying_of(who).fate = "stable"


def wake_in_time(play: Play, who: Fighter, seconds: int) -> None:
    """Roll the hours until a stable combatant wakes, and give them 1 HP if that is within `seconds` of rest.

    Nothing is rolled for a rest of under an hour, for one who is not stable, or at a table without death saves.
    """
    is_stable = who.sheet.dying is not None and who.sheet.dying.fate == "stable"
    if not is_stable or seconds < HOUR or play.option(AT_ZERO) != "death-saves":
        return
    hours = play.dice.roll(play.catalogue.figures.dying.wakes_after)
    play.about(who).roll(f"Hours until {who.name} wakes", hours)
    if hours.total * HOUR <= seconds:
        wounds.heal(play, who, 1)
