"""Keeping a slow game going: players who say that they are away, and those who fall silent."""

from rules.engine import turns
from rules.engine.options import SKIP_AFTER
from rules.engine.play import AnyPlay
from rules.engine.scene import AnyScene
from rules.engine.state import Absence, AnyCombatant
from rules.requests.base import Request
from rules.requests.spans import roll_span
from rules.tactics import autopilot
from rules.text import units
from rules.text.names import listed
from rules.text.refusal import Refusal
from rules.views.order import holding_up


class GoAway(Request):
    """`/away`: record the caller's absence, in place of any earlier one.

    It is a fact about a person, so undo leaves it alone.
    """

    undoable = False
    wakes_autopilot = True

    now: float  # The real time, and not the game's clock.
    until: str | None = None
    proxy: int | None = None
    proxy_name: str = ""

    def run(self, play: AnyPlay) -> None:
        """Record and announce that the caller is away, lending their combatants to a proxy or the bot.

        It lasts for a time or until /back, and replaces any earlier absence of theirs. A proxy is pinged if play is
        waiting. Refuses a caller who has no combatant, and a proxy who is the caller or is away.
        """
        user = play.caller.user
        encounter = play.encounter
        if user is None or not any(who.controller == user for who in play.combatants):
            advice = "The option autopilot plays the referee's." if play.caller.referee else "Bring one in with /join."
            raise Refusal(f"You have no combatant of your own here to lend. {advice}")
        if self.proxy == user:
            raise Refusal("You cannot stand in for yourself. Name a friend, or leave proxy out and the bot plays.")
        if play.absence_of(self.proxy):
            raise Refusal(f"{self.proxy_name} is away too. Name another, or leave proxy out and the bot plays.")
        rolled = roll_span(play, self.until or "")
        span = units.seconds(rolled.text) if rolled.text else None
        absence = Absence(user=user, proxy=self.proxy, until=self.now + span if span else None)
        encounter.away = [*(each for each in encounter.away if each.user != user), absence]
        play.about().headline(f"Away: {_names(play, user)}", "time")
        rolled.show(play.about())
        how_long = f"for {units.show_span(span)}, or until /back" if span else "until /back"
        if self.proxy is None:
            play.about().note(f"The bot plays in their place {how_long}.")
        else:
            play.concerning(self.proxy).note(f"{self.proxy_name} plays in their place {how_long}.")
            _call_again(play, user)


class ComeBack(Request):
    """End the caller's absence. Like the absence, it is no undo step."""

    undoable = False
    wakes_autopilot = True

    def run(self, play: AnyPlay) -> None:
        """End the caller's absence, give them back their combatants, and announce it. Refuses if they are not away."""
        if not (absence := play.absence_of(play.caller.user)):
            raise Refusal("You are not away in this encounter. /away lends your combatants to a friend or the bot.")
        _end(play, absence)


class EndAbsences(Request):
    """End the absences whose time is up."""

    undoable = False
    unasked = True

    now: float

    def run(self, play: AnyPlay) -> None:
        """End and announce every absence whose time has run out. Refuses if none has."""
        if not (over := [each for each in play.encounter.away if each.until is not None and each.until <= self.now]):
            raise Refusal("Nobody is due back.")
        for absence in over:
            _end(play, absence)


def _end(play: AnyPlay, absence: Absence) -> None:
    """Remove the absence, announce the player's return, and call on them again if play waits for them."""
    play.encounter.away.remove(absence)
    play.about().headline(f"Back: {_names(play, absence.user)}", "time")
    _call_again(play, absence.user)


def _call_again(play: AnyPlay, user: int) -> None:
    """Mark the report to ping whoever now plays a user's combatants, if a turn or a hit is waiting for them."""
    play.report.hands_over |= any(who.controller == user for who in holding_up(play))
    play.report.asks |= any(who.controller == user for who in play.awaited(play.combatants))


def _names(scene: AnyScene, user: int) -> str:
    """Return the names of the user's combatants who are not hidden, as in `Mara and Vik`, or `a player` if there are
    none.
    """
    return listed([who.name for who in scene.in_the_open if who.controller == user], most=4) or "a player"


def open_to_skipping(scene: AnyScene) -> dict[str, AnyCombatant]:
    """Return the players' combatants whom the turn is waiting for, and who could be skipped for silence.

    Each is keyed by a string that changes whenever their timer should start afresh: at a new turn, when they act, or
    when a proxy takes over. Those who have just been skipped, or whom the bot plays, are left out.
    """
    fight = scene.fight
    turn = scene.turn
    if not (fight and turn):
        return {}
    found = {}
    for who in holding_up(scene):
        was_skipped = who.id in fight.skipped or who.id in turn.auto
        if who.controller is None or was_skipped or autopilot.is_on_autopilot(scene, who):
            continue
        has_acted = who.id in turn.acted
        has_own_player = scene.player_of(who) == who.controller
        found[f"{turn.number} {who.id} {has_acted} {has_own_player}"] = who
    return found


class SkipTurn(Request):
    """Move on without silent players, once `skip-after` has run out.

    The bot plays those who have done nothing this turn, and the others pass.
    """

    unasked = True

    keys: list[str]  # From `open_to_skipping`.

    def run(self, play: AnyPlay) -> None:
        """Skip the silent players whose timers are in `keys`, and announce it.

        Each is marked for the bot to play, or as done if they have acted or cannot. Ends the turn if nobody is left to
        finish, and refuses if nobody is due to be skipped.
        """
        if not (silent := [who for key, who in open_to_skipping(play).items() if key in self.keys]):
            raise Refusal("No turn is waiting for a silent player.")
        fight, turn = turns.require_turn(play)
        span = units.show_span(int(play.option(SKIP_AFTER)))
        for who in silent:
            fight.skipped.append(who.id)
            passes = who.id in turn.acted or not turns.takers(play, [who], turn.phase)
            outcome = "the turn passes" if passes else "the bot plays the turn"
            play.about(who).headline(f"No word from {who.name} for {span}, so {outcome}", "time")
            if passes:
                turn.done.append(who.id)
            else:
                turn.auto.append(who.id)
        if not turns.unfinished(play, turn):
            turns.end_turn(play)
