"""Short Actions: a round holds two for everybody."""

from rules.games.megatraveller.sheet import Fighter, Play, Scene
from rules.text.names import counted
from rules.text.refusal import Refusal


def actions_left(scene: Scene, who: Fighter) -> int:
    return 0 if scene.is_surprised(who) else max(0, scene.catalogue.figures.short_actions - who.sheet.pace.spent)


def spend(play: Play, who: Fighter, actions: int = 1) -> None:
    """Outside a fight there is no allowance to draw on."""
    if not play.fight:
        return
    left = actions_left(play, who)
    if actions > left:
        has = f"only {counted(left, 'Short Action')}" if left else "no Short Action"
        play.flag(who, f"{who.name} has {has} left this round, and that takes {actions}.")
    who.sheet.pace.spent += min(actions, left)


def require_no_fight(scene: Scene, what: str) -> None:
    if scene.fight:
        raise Refusal(f"{what} is not for the middle of a fight. The referee ends one with /initiative end.")
