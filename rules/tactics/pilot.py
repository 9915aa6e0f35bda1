"""Playing out one combatant's turn by the tactic, for `/auto`, the autopilot and forecasts alike."""

from abc import ABC, abstractmethod

from rules.engine.places import fog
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
        """Do everything that they do with their turn. False if they must stop, since a hit has yet to be answered."""
        play = self.play
        for _ in range(_MOST_ACTIONS):
            if not (decision := self.decide(who)):
                break
            if play.held_up_by(decision.choice.order):
                return False
            self.carry_out(decision)
            fog.settle(play)
            check_morale(play)
        return True

    @abstractmethod
    def decide(self, who: AnyCombatant) -> Decision | None:
        """The tactic's next decision for them; None to end their turn."""

    @abstractmethod
    def carry_out(self, decision: Decision) -> None:
        """Resolve the decision, and give the answers to its hits that are the bot's to give."""
