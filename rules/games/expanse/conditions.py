"""The conditions that manoeuvres and electromagnetic attacks leave. All but the aim are stored as effects."""

from rules.engine import Modifier, effects, named
from .sheet import Fighter, Play, Scene

AIMING = "aiming"
DODGING = "dodging"
PARRYING = "parrying"
DUG_IN = "dug in"
PINNED = "pinned"
# Each of these has a number of dice, as in `Jammed 2`.
JAMMED = "Jammed"
EXPOSED = "Exposed"
CLOAKED = "Cloaked"


def dice_while(scene: Scene, who: Fighter, condition: str) -> list[Modifier]:
    """Return the dice that a condition gives or takes, as a list of one modifier; empty if the combatant lacks it."""
    return named(scene.word_dm(condition)) if condition in scene.lasting(who) else []


def end_conditions(play: Play, who: Fighter, *conditions: str) -> None:
    """End whichever of these conditions a combatant has, and say so."""
    for condition in conditions:
        had = effects.lift(who, condition)
        if condition == AIMING and who.sheet.aim:
            who.sheet.aim = None
            had = True
        if had:
            play.about(who).note(f"{who.name} is no longer {condition}.")
