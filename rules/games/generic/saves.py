"""Saving throws: which figure of a sheet one uses, and rolling it."""

from collections.abc import Mapping

from rules.engine import Modifier, Situation
from rules.engine.conditions import SAVE
from rules.text import exact, fold
from . import derived
from .catalogue import Catalogue
from .influences import Influences
from .options import CHECKS, PERCENTILE
from .rolls import GameCheck, roll_over, roll_under, verdict_of
from .sheet import Fighter, Play, Scene

MAGICAL_SAVE = "magical save"
_NO_WORDS = Situation()


def figure_for(save: str, held: Mapping[str, int] | None, catalogue: Catalogue) -> int | None:
    """Return the number that `held` gives for a save, or None if it has none.

    Another name for the same save counts too, as `Death` does for `Poison` in an old-school game.
    """
    if not held:
        return None
    if name := exact(save, held):
        return held[name]
    same = catalogue.figures.same_saves

    def usual_name(name: str) -> str:
        """Return the one lower-case name that all the names for the same save share."""
        return fold(same.get(exact(name, same) or "", name))

    return next((figure for name, figure in held.items() if usual_name(name) == usual_name(save)), None)


def save_roll(
    scene: Scene, who: Fighter, save: str, dc: int | None, words: Situation = _NO_WORDS, *, magical: bool = False
) -> GameCheck:
    """Build a combatant's saving throw, without rolling it.

    If their sheet has a number to reach (`Poison 12+`) or a percentage for the save, that is used and `dc` is ignored.
    Otherwise they must reach `dc`, adding their bonus for the save, else the skill or the score's modifier of that
    name. With no `dc`, a d100 game rolls under the counter or score of that name, and any other game uses its usual
    number.
    """
    sheet = who.sheet
    catalogue = scene.catalogue
    label = f"{save} save"
    kinds = [SAVE, fold(label)]
    if magical:
        kinds.append(MAGICAL_SAVE)
    influences = Influences.of(scene, who, kinds, words)
    bonus = figure_for(save, sheet.saves, catalogue)
    if (goal := figure_for(save, sheet.save_goals, catalogue)) is not None:
        return roll_over(scene, label, [Modifier(save, bonus or 0)], goal, influences)
    chance = figure_for(save, sheet.chances, catalogue)
    if chance is None and scene.option(CHECKS) == PERCENTILE and dc is None:
        counter = sheet.counters.get(exact(save, sheet.counters) or "")
        chance = counter.left if counter else sheet.scores.get(save, catalogue.figures.scores.average)
    if chance is not None:
        return roll_under(scene, label, [Modifier(save, chance)], influences)
    if bonus is None:
        bonus = figure_for(save, sheet.skills, catalogue) or derived.modifier(sheet, catalogue, save)
    return roll_over(scene, label, [Modifier(save, bonus)], _usual_goal(scene, who) if dc is None else dc, influences)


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

    A condition may make it fail with no roll. If it is rolled, the one-use conditions that affected it end.
    """
    say = play.about(who)
    label = f"{who.name}'s {roll.label} {against}".strip()
    if roll.influences.fails:
        say.note(f"{label} fails: {roll.influences.fails}.")
        return False
    outcome = roll.roll(play.dice)
    if say.heard:
        working = outcome.check.working()
        working.faces = outcome.faces
        working.total = outcome.total
        working.verdict = verdict_of(outcome)
        say.tell("roll", label, working)
        if reasons := roll.influences.reasons:
            say.note(reasons)
    roll.influences.use_up(play)
    return outcome.success
