"""Keeping the referee up to date on the hidden, of whom a public reply says nothing.

A ping would tell the players that there is something to know. So news waits for a referee's next command.
"""

from rules.engine import numbering
from rules.engine.play import AnyPlay
from rules.engine.ruleset import Health
from rules.engine.scene import AnyScene
from rules.text.names import listed


class Watch:
    """Notes who is hidden before a request, to see afterwards what became of them."""

    def __init__(self, scene: AnyScene) -> None:
        """Note, before a request, which pieces are in the open, who of the hidden stands, and whether a fight is on."""
        self._known = {piece.id for piece in scene.pieces if not piece.hidden}
        self._standing = [who for who in scene.combatants if who.hidden and scene.stands(who)]
        self._was_fighting = scene.fight is not None

    def number_newcomers(self, play: AnyPlay) -> None:
        """Renumber the pieces that have come into the open during the request, so that no gap in the numbers betrays
        the hidden.
        """
        numbering.renumber(play, [piece for piece in play.pieces if not piece.hidden and piece.id not in self._known])

    def tell_referee(self, play: AnyPlay) -> None:
        """Tell a referee of the hidden who were hurt or fell, and of those who still stand when the fight looks won.

        If the caller is a player, the casualties are kept in the encounter's `untold` for a referee's next command.
        Those whom the command named, or who were down already, are not among them.
        """
        untold = play.encounter.untold
        passed_over = {piece.id for piece in play.named} | set(untold)
        harmed = {harm.victim for harm in play.report.harm if harm.net}
        unnamed = (who for who in self._standing if who.hidden and who.id not in passed_over)
        untold += [who.id for who in unnamed if who.id in harmed or play.health(who).fallen]
        if play.caller.referee and untold:
            _tell_of_casualties(play)
        looks_decisive = bool(play.report.harm) or not play.fight
        if self._standing and self._was_fighting and looks_decisive:
            _tell_of_the_standing(play)


def _tell_of_casualties(play: AnyPlay) -> None:
    """Tell the caller how those in `encounter.untold` are, if they are still hidden and hurt, and empty that list."""
    untold = play.encounter.untold
    play.encounter.untold = []
    hidden = [who for who in play.combatants if who.id in untold and who.hidden]
    states = [f"{who.name} is {play.health(who).value}" for who in hidden if play.health(who) is not Health.UNHURT]
    if states:
        play.to_caller().note(f"Out of the players' sight, {listed(states, most=6)}.")


def _tell_of_the_standing(play: AnyPlay) -> None:
    """If only one side stands in the open, tell the referee who of the other sides is hidden and still standing."""
    standing = [who for who in play.combatants if play.stands(who)]
    sides_seen = {who.side for who in standing if not who.hidden}
    names = [who.name for who in standing if who.side not in sides_seen]
    if len(sides_seen) == 1 and names:
        say = play.to_caller() if play.caller.referee else play.to_referees()
        say.note(f"Hidden, and still standing: {listed(names, most=6)}.")
