"""Saving throws: which figure of a sheet one uses, and rolling it."""

from collections.abc import Mapping

from rules.engine import Modifier, Situation
from rules.engine.conditions import SAVE
from rules.text import exact, fold
from . import derived
from .bearing import Bearing
from .catalogue import Catalogue
from .options import CHECKS, PERCENTILE
from .rolls import GameCheck, roll_over, roll_under, verdict_of
from .sheet import Fighter, Play, Scene

MAGICAL_SAVE = "magical save"
_NO_WORDS = Situation()


def figure_for(save: str, held: Mapping[str, int] | None, catalogue: Catalogue) -> int | None:
    """Look up a save among a sheet's figures, under its own name or another for the same save; None if it
    is not there.
    """
    if not held:
        return None
    if name := exact(save, held):
        return held[name]
    same = catalogue.figures.same_saves

    def usual_name(name: str) -> str:
        return fold(same.get(exact(name, same) or "", name))

    return next((figure for name, figure in held.items() if usual_name(name) == usual_name(save)), None)


def save_roll(
    scene: Scene, who: Fighter, save: str, dc: int | None, words: Situation = _NO_WORDS, *, magical: bool = False
) -> GameCheck:
    """Build a combatant's saving throw, without rolling it.

    It is for the number on their sheet, else under their chance, else with their bonus for `dc`. With no `dc`, a d100
    game rolls under the counter or score of that name, and any other has a usual goal.
    """
    sheet, catalogue, label = who.sheet, scene.catalogue, f"{save} save"
    kinds = [SAVE, fold(label), *([MAGICAL_SAVE] if magical else [])]
    bearing = Bearing.of(scene, who, kinds, words)
    bonus = figure_for(save, sheet.saves, catalogue)
    if (goal := figure_for(save, sheet.save_goals, catalogue)) is not None:
        return roll_over(scene, label, [Modifier(save, bonus or 0)], goal, bearing)
    chance = figure_for(save, sheet.chances, catalogue)
    if chance is None and scene.option(CHECKS) == PERCENTILE and dc is None:
        counter = sheet.counters.get(exact(save, sheet.counters) or "")
        chance = counter.left if counter else sheet.scores.get(save, catalogue.figures.scores.average)
    if chance is not None:
        return roll_under(scene, label, [Modifier(save, chance)], bearing)
    if bonus is None:
        bonus = figure_for(save, sheet.skills, catalogue) or derived.modifier(sheet, catalogue, save)
    return roll_over(scene, label, [Modifier(save, bonus)], _usual_goal(scene, who) if dc is None else dc, bearing)


def _usual_goal(scene: Scene, who: Fighter) -> int:
    """Return the number that a save must reach where neither the action nor the sheet gives one.

    It comes from the game's table, by hit dice or level, or else is the dice system's usual number to beat.
    """
    figures = scene.catalogue.figures
    if figures.hit_dice.saves:
        return derived.by_rank(figures.hit_dice.saves, derived.hit_dice_count(who.sheet) or who.sheet.level or 1)
    return figures.systems[str(scene.option(CHECKS))].defence


def makes_save(play: Play, who: Fighter, roll: GameCheck, against: str = "") -> bool:
    """Roll a save, report it, and return whether it succeeds. `against` follows its name: `against paralyzed`.

    A condition may make it fail with no roll. Otherwise, conditions that last for one roll end.
    """
    say, label = play.about(who), f"{who.name}'s {roll.label} {against}".strip()
    if roll.bearing.fails:
        say.note(f"{label} fails: {roll.bearing.fails}.")
        return False
    outcome = roll.roll(play.dice)
    if say.heard:
        working = outcome.check.working()
        working.faces, working.total, working.verdict = outcome.faces, outcome.total, verdict_of(outcome)
        say.tell("roll", label, working)
        if reasons := roll.bearing.reasons:
            say.note(reasons)
    roll.bearing.use_up(play)
    return outcome.success
