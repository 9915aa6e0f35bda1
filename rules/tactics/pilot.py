"""Playing out one combatant's turn by the tactic, for `/auto`, the autopilot and forecasts alike."""

from abc import ABC, abstractmethod

from rules.engine.play import AnyPlay
from rules.engine.state import AnyCombatant
from rules.tactics.decision import Decision
from rules.tactics.morale import check_morale

_MOST_ACTIONS = 30  # In one turn. It binds only where a sheet's own figures allow more.


class Pilot(ABC):
    """Takes the tactic's decisions one after another. A subclass says who answers hits, and what is told."""

    def __init__(self, play: AnyPlay) -> None:
        self.play = play

    def play_out(self, who: AnyCombatant) -> bool:
        """Play a combatant's whole turn by the tactic, up to a limit of actions, checking morale after each.

        Returns False if they must stop until a hit is answered, and otherwise True. It does not end the turn.
        """
        play = self.play
        for _ in range(_MOST_ACTIONS):
            if not (decision := self.decide(who)):
                break
            if play.held_up_by(decision.choice.order):
                return False
            self.carry_out(decision)
            check_morale(play)
        return True

    @abstractmethod
    def decide(self, who: AnyCombatant) -> Decision | None:
        """Return the tactic's next decision for a combatant, or None to end their turn."""

    @abstractmethod
    def carry_out(self, decision: Decision) -> None:
        """Resolve the decision, and give the answers to its hits that are the bot's to give."""
