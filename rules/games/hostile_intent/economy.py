"""A round's actions: one significant and one minor, or three minor."""

from rules.games.hostile_intent.sheet import Fighter, Play
from rules.text.names import counted


def spend_minor(play: Play, who: Fighter, actions: int = 1) -> None:
    _spend(play, who, actions, "a minor action" if actions == 1 else f"{actions} minor actions")


def spend_significant(play: Play, who: Fighter) -> None:
    _spend(play, who, play.catalogue.figures.round.significant_action, "a significant action")


def _spend(play: Play, who: Fighter, cost: int, what: str) -> None:
    if not play.fight:
        return
    tempo = who.sheet.tempo
    left = max(0, play.catalogue.figures.round.minor_actions - tempo.spent)
    if cost > left:
        remainder = f"only {counted(left, 'minor action')}" if left else "no action"
        play.flag(who, f"That takes {what}, and {who.name} has {remainder} left this round.")
    tempo.spent += cost
