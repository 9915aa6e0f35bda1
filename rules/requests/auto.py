"""`/auto`: the bot plays a turn."""

from rules.engine import lookup, turns
from rules.engine.play import AnyPlay
from rules.engine.report import PUBLIC
from rules.engine.state import AnyCombatant, Turn
from rules.requests.base import Request, require_answered
from rules.tactics import autopilot
from rules.text.names import listed
from rules.text.refusal import Refusal
from rules.views.order import turn_label


class Auto(Request):
    """`/auto`: the bot plays the turn of those named, or of the caller's own, or gives their default defence."""

    who: str | None = None

    def run(self, play: AnyPlay) -> None:
        """Have the bot play this turn for those named in `who`, and end the turn if all have finished.

        With nobody named it plays the caller's own, or failing those whoever has the turn (for a player, only those on
        autopilot). If hits wait for the named or the caller's own, it only gives their default defence. The hidden may
        be played at any time. Refuses outside a fight, and anybody whose turn it is not or who has finished it.
        """
        _, turn = turns.require_turn(play)
        if play.encounter.waiting and self._give_default_defences(play):
            return
        actors = self._named(play, turn) if self.who else self._callers(play, turn)
        require_answered(play, actors)
        _play_hidden(play, [who for who in actors if who.hidden])
        label = turn_label(play, PUBLIC, turn)
        autopilot.hand_over(turn, [who for who in actors if play.is_turn_of(who)])
        ended = autopilot.play_turn(play)
        others_go_on = not ended and not play.encounter.waiting
        if others_go_on and not all(who.hidden for who in actors):
            play.report.hands_over = True
        if not play.report.lines:
            if ended:
                headline = f"End of turn: {label}"
            elif play.encounter.waiting:
                headline = "A hit must be answered first"
            else:
                headline = f"{listed([who.name for who in actors], most=4)}: done"
            play.about(*actors).headline(headline, "time")
        if ended and play.fight:
            turns.note_lone_side(play)

    def _give_default_defences(self, play: AnyPlay) -> bool:
        """Give the default defence to each hit that waits for those named, or for the caller's own.

        Returns whether there was any such hit. Refuses a name that is unknown, or not the caller's to control.
        """
        named = lookup.find_actors(play, self.who) if self.who else play.own(play.caller)
        own = [each for each in play.encounter.waiting if each.defender in {who.id for who in named}]
        for waiting in own:
            if play.rules.defence and waiting in play.encounter.waiting:
                play.rules.defence.time_out(play, waiting)
        return bool(own)

    def _named(self, play: AnyPlay, turn: Turn) -> list[AnyCombatant]:
        """Find those named in `who`. The hidden need no turn.

        Refuses any whom the caller does not control, whose turn it is not, or who has finished this turn.
        """
        actors = lookup.find_actors(play, self.who)
        for who in actors:
            if not (who.hidden or play.is_turn_of(who)):
                raise Refusal(f"It is not {who.name}'s turn (Turn: {turn_label(play, play.caller, turn)}).")
            if who.id in turn.done:
                raise Refusal(f"{who.name} has finished this turn already.")
        return actors

    def _callers(self, play: AnyPlay, turn: Turn) -> list[AnyCombatant]:
        """Choose whom to play when nobody is named: the caller's own whose turn it is.

        Failing those, a referee plays whoever has the turn, and a player those on autopilot. Refuses if that is nobody,
        and typed dice for anybody whom the caller does not control.
        """
        actors = [who for who in play.actors(turn) if who.id not in turn.done]
        own_ids = {who.id for who in play.own(play.caller)}
        found = [who for who in actors if who.id in own_ids]
        if not found:
            found = actors if play.caller.referee else autopilot.due(play)
        if not found:
            label = turn_label(play, play.caller, turn)
            raise Refusal(f"Nobody of yours is left to play in this turn (Turn: {label}).")
        if play.dice.typed and not all(play.controls(play.caller, who) for who in found):
            raise Refusal("The bot rolls for those who are not yours. Leave rolled out.")
        return found


def _play_hidden(play: AnyPlay, hidden: list[AnyCombatant]) -> None:
    """Have the bot play a whole turn for each hidden combatant now.

    If time runs out, the caller is told who has not acted.
    """
    for place, who in enumerate(hidden):
        if not play.patience.allows_more():
            left = listed([each.name for each in hidden[place:]], most=6)
            play.to_caller().note(f"That took long, so these have not acted: {left}. Name them in another /auto.")
            return
        autopilot.play_out(play, who)
