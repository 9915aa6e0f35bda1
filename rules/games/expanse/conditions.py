"""What manoeuvres and electromagnetic attacks leave on a combatant. All but the aim are effects."""

from rules.engine import Modifier, effects, named
from .sheet import Fighter, Play, Scene

AIMING, DODGING, PARRYING, DUG_IN, PINNED = "aiming", "dodging", "parrying", "dug in", "pinned"
JAMMED, EXPOSED, CLOAKED = "Jammed", "Exposed", "Cloaked"


def dice_while(scene: Scene, who: Fighter, condition: str) -> list[Modifier]:
    """The dice that a condition gives or takes, if the combatant has it."""
    return named(scene.word_dm(condition)) if condition in scene.lasting(who) else []


def lose(play: Play, who: Fighter, *conditions: str) -> None:
    """End whichever of these conditions a combatant has, and say so."""
    for condition in conditions:
        had = effects.lift(who, condition)
        if condition == AIMING and who.sheet.aim:
            had, who.sheet.aim = True, None
        if had:
            play.about(who).note(f"{who.name} is no longer {condition}.")
