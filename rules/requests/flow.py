"""Requests that move the fight along: initiative and turns."""

from rules.engine import lookup, turns
from rules.engine.hiding import yet_to_act
from rules.engine.options import AUTOPILOT, TYPED_DICE, sides_in
from rules.engine.play import AnyPlay
from rules.engine.report import PUBLIC
from rules.engine.scene import AnyScene
from rules.engine.state import Turn
from rules.requests.base import Bounded, Request, public_names, require_answered
from rules.requests.roster import foes_in_sight
from rules.text.names import listed
from rules.text.refusal import Refusal
from rules.views.order import turn_label


class RollInitiative(Request):
    """`/initiative roll`: start a fight, or roll the order afresh in one that is going on."""

    referee_only = True
    while_waiting = False

    surprised: str | None = None

    def run(self, play: AnyPlay) -> None:
        """Start a fight, or start the present one's round again with new initiative and fresh moves and actions.

        Those named are surprised, and the first turn begins. The referees are reminded of any hidden combatants.
        Refuses if nobody in the open can fight.
        """
        if not any(map(play.is_able, play.in_the_open)):
            raise Refusal("Nobody here can fight. Players come in with /join, and foes with /encounter add.")
        surprised = lookup.find_combatants(play, self.surprised) if self.surprised else []
        play.about().headline("Initiative, afresh" if play.fight else "Initiative", "time")
        if seen := [who.name for who in surprised if not who.hidden]:
            play.about().note(f"Surprised: {listed(seen)}.")
        if play.fight:
            turns.roll_afresh(play, play.fight, surprised)
        else:
            turns.start_fight(play, surprised)
        _remind_of_the_hidden(play)


class SetInitiative(Request):
    """Set some combatants' initiative. A value given before the fight stands in for their roll."""

    while_waiting = False

    name: str | None = None
    value: Bounded

    def run(self, play: AnyPlay) -> None:
        """Set and announce the initiative of those named, or of their whole side where sides take turns.

        Refuses a value that the game does not allow. A player may set only their own, and only if typed-dice is on.
        """
        named = lookup.find_actors(play, self.name, "name")
        if not (play.caller.referee or play.option(TYPED_DICE)):
            raise Refusal("The referee has turned typed-dice off, so only a referee may set an initiative.")
        allowed = play.rules.order.allowed_counts
        if allowed and self.value not in allowed:
            raise Refusal(f"Initiative is from {min(allowed)} to {max(allowed)}.")
        sides = {who.side for who in named if not who.hidden}
        ids = {who.id for who in named}
        for who in play.combatants:
            shares_the_turn = play.by_sides and who.side in sides
            if who.id not in ids and not shares_the_turn:
                continue
            who.initiative = self.value
            if play.fight:
                play.fight.counts.pop(who.id, None)
            play.about(who).headline(f"{who.name}: Initiative {self.value}", "time")


class EndFight(Request):
    """`/initiative end`: drop the turn order. Everybody stays in the encounter, wounds and all."""

    while_waiting = False

    def run(self, play: AnyPlay) -> None:
        """End the fight, with its turn order and the effects that wait for a turn, and name any winner.

        Everybody stays, and a button offers to clear any foes in sight. Refuses outside a fight and in an adventure. A
        player needs a combatant here, and `players_may_end` to be true.
        """
        if play.encounter.adventure:
            raise Refusal("In an adventure, a fight ends when every foe is beaten. /adventure retreat gives it up.")
        if not (play.caller.referee or (players_may_end(play) and play.own(play.caller))):
            raise Refusal("Only a referee may end the fight. A referee can add another with /encounter referee.")
        fight, _ = turns.require_turn(play)
        standing = sorted(sides_standing(play))
        outcome = f", won by the {standing[0]}" if len(standing) == 1 and foes_in_sight(play) else ""
        play.about().on("story").headline(f"The fight ends in round {fight.round}{outcome}", "time")
        play.about().note("Everybody stays, wounds and all.")
        if not play.caller.referee:
            play.about().note("Resting, clearing the foes and starting the next fight are for a referee.")
        turns.end_fight(play)
        play.report.offers = "clear" if foes_in_sight(play) else None


def sides_standing(scene: AnyScene) -> set[str]:
    """Return the names of the sides that have somebody in the open who is still fighting."""
    return {who.side for who in scene.in_the_open if turns.fights_on(scene, who)}


def players_may_end(scene: AnyScene) -> bool:
    """Whether a player may end the fight: a side is on autopilot, and at most one side is left standing.

    With the foes on autopilot there may be no referee at hand.
    """
    return bool(sides_in(scene.option(AUTOPILOT))) and len(sides_standing(scene)) < 2


class Next(Request):
    """`/next`: end the turn. On a side's turn, a player only marks their own done until all have finished."""

    def run(self, play: AnyPlay) -> None:
        """End the turn and begin the next, reminding the referees of any hidden combatants who have yet to act.

        While others have yet to finish, a player only marks their own combatants done. Refuses outside a fight, a
        player whose turn it is not or who has finished, and while an unanswered hit holds up the caller's actors.
        """
        _, turn = turns.require_turn(play)
        require_answered(play, [who for who in play.actors(turn) if play.controls(play.caller, who)])
        if not play.caller.referee and not self._finish_own_part(play, turn):
            return
        label = turn_label(play, PUBLIC, turn)
        play.about().headline(f"End of turn: {label}", "time")
        turns.end_turn(play)
        if play.fight:
            turns.note_lone_side(play)
        _remind_of_the_hidden(play)

    def _finish_own_part(self, play: AnyPlay, turn: Turn) -> bool:
        """Mark the calling player's combatants done for this turn, and return whether the whole side has now finished.

        If it has not, the report names and pings those still to finish. Refuses if the turn is not the caller's, or
        they have finished already.
        """
        actors = play.actors(turn)
        own = [who for who in actors if play.controls(play.caller, who)]
        if not own:
            label = turn_label(play, play.caller, turn)
            raise Refusal(f"The turn is not yours (Turn: {label}). Its player or a referee ends it.")
        others = [who for who in turns.unfinished(play, turn) if not play.controls(play.caller, who)]
        awaited = public_names(others)
        if others and all(who.id in turn.done for who in own):
            raise Refusal(f"You have finished already. The side is waiting for {awaited}.")
        turn.done += [who.id for who in own if who.id not in turn.done]
        if others:
            play.about(*own).headline(f"{listed([who.name for who in own])}: done", "time")
            play.about(*own).note(f"Still to finish: {awaited}.")
            play.report.hands_over = True
        return not others


def _remind_of_the_hidden(play: AnyPlay) -> None:
    """Add a note for the referees that names the hidden combatants who have yet to act this round, if there are any.

    The caller, if a referee, hears it at once. Other referees find it in `/status`.
    """
    if names := [who.name for who in yet_to_act(play)]:
        say = play.to_caller() if play.caller.referee else play.to_referees()
        say.note(f"Hidden, and free to act at any time this round: {listed(names, most=6)}.")


class TimeOut(Request):
    """Give the default defence to waiting attacks whose time for an answer has run out."""

    unasked = True

    waiting: list[int]

    def run(self, play: AnyPlay) -> None:
        """Give the default defence to each overdue attack that still waits, and flag that. Refuses if none does."""
        overdue = [each for each in play.encounter.waiting if each.id in self.waiting]
        if not overdue or play.rules.defence is None:
            raise Refusal("No attack is waiting for an answer.")
        for waiting in overdue:
            if waiting in play.encounter.waiting:
                play.rules.defence.time_out(play, waiting)
        play.about().tell("flag", "No answer came in time, so the default defence was used.")
