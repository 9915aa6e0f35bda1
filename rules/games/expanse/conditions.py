"""What manoeuvres and electromagnetic attacks leave on a combatant. Each is an effect, which a referee may also set."""

from rules.engine import effects
from rules.engine.report import Modifier, named
from rules.engine.state import Until
from .sheet import Fighter, Play, Scene

AIMING, DODGING, PARRYING, DUG_IN, PINNED = "aiming", "dodging", "parrying", "dug in", "pinned"
JAMMED, EXPOSED, CLOAKED = "Jammed", "Exposed", "Cloaked"


def dice_while(scene: Scene, who: Fighter, condition: str) -> list[Modifier]:
    return named(scene.word_dm(condition)) if condition in scene.lasting(who) else []


def figure_of(scene: Scene, who: Fighter, condition: str) -> int:
    return scene.lasting(who).number(condition)


def impose(who: Fighter, condition: str, figure: int, until: Until | None = None) -> int:
    """A repeat keeps the larger figure, which is returned, and starts the time anew."""
    held = effects.find(who, condition)
    figure = max(figure, held.value or 0) if held else figure
    effects.put(who, condition, figure, until)
    return figure


def lose(play: Play, who: Fighter, condition: str) -> None:
    if effects.lift(who, condition):
        play.about(who).note(f"{who.name} is no longer {condition}.")
