"""What manoeuvres and electromagnetic attacks leave on a combatant. Each is an effect, which a referee may also set."""

from rules.engine import Modifier, effects, named
from .sheet import Fighter, Play, Scene

AIMING, DODGING, PARRYING, DUG_IN, PINNED = "aiming", "dodging", "parrying", "dug in", "pinned"
JAMMED, EXPOSED, CLOAKED = "Jammed", "Exposed", "Cloaked"


def dice_while(scene: Scene, who: Fighter, condition: str) -> list[Modifier]:
    return named(scene.word_dm(condition)) if condition in scene.lasting(who) else []


def lose(play: Play, who: Fighter, *conditions: str) -> None:
    for condition in conditions:
        if effects.lift(who, condition):
            play.about(who).note(f"{who.name} is no longer {condition}.")
