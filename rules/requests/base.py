"""The one way in to the rules: a request, a caller and dice go in, and a report or a Refusal comes out."""

from abc import ABC, abstractmethod
from random import Random
from typing import Annotated, ClassVar

from pydantic import ConfigDict, Field

from rules.engine import effects, turns
from rules.engine.options import TYPED_DICE
from rules.engine.patience import Patience
from rules.engine.places import fog
from rules.engine.play import AnyPlay, Play
from rules.engine.report import Report, Viewer
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant, Waiting
from rules.engine.throws import Dice
from rules.engine.turns import note_lone_side
from rules.requests.chronicle import Chronicle
from rules.requests.unseen import Watch
from rules.stored import Model
from rules.tactics import autopilot
from rules.tactics.morale import check_morale
from rules.text import limits
from rules.text.names import listed
from rules.text.refusal import Refusal
from rules.views.order import call_for

Bounded = Annotated[int, Field(ge=-limits.FIGURE, le=limits.FIGURE)]


class Request(Model, ABC):
    """One change that a user asks for, with names still as typed. `apply` carries it out."""

    # Each kind's validator is built when it is first used, in about a millisecond. Most kinds are seldom used.
    model_config = ConfigDict(defer_build=True)

    referee_only: ClassVar[bool] = False
    set_up: ClassVar[bool] = False  # The referee's preparation: answered privately, and not announced.
    while_waiting: ClassVar[bool] = True  # It works while any attack waits for its answer.
    undoable: ClassVar[bool] = True
    wakes_autopilot: ClassVar[bool] = False  # It is not undoable, but may set off turns of the bot's, which are.
    unasked: ClassVar[bool] = False  # The bot makes it, when a timer runs out.

    rolled: str | None = None
    in_turn: int | None = None  # From a button: the number of the turn that it was drawn for, 0 for no turn order.

    @abstractmethod
    def run(self, play: AnyPlay) -> None:
        """Make the change and tell of it in `play.report`, or raise Refusal."""


def apply(scene: AnyScene, request: Request, user: int, rng: Random, patience: Patience | None = None) -> Report:
    """Carry the request out on the scene's encounter as this user, and return the report.

    Waiting hits, morale and fog are then settled, and the autopilot plays any turns that have come due. After a Refusal
    the encounter may be half changed: discard it.
    """
    play = Play(scene, scene.viewer(user), Dice(rng, request.rolled), patience)
    before = turn_number(scene)
    waited = list(scene.encounter.waiting)
    were_due = _due(scene)
    watch = Watch(scene)
    _admit(play, request)
    chronicle = Chronicle(scene) if scene.encounter.adventure else None
    if scene.fight and not request.unasked:
        scene.fight.skipped = []
    request.run(play)
    watch.number_newcomers(play)
    report = play.report
    # A waiting hit that the request has settled is the table's business, even if the request is not.
    told = len(report.lines)
    if waited and scene.rules.defence:
        scene.rules.defence.settle_all(play)
        _end_lost_turn(play, waited)
    effects.end_loose_bonds(play)
    check_morale(play)
    answers = range(told, len(report.lines))
    if play.dice.typed:
        _own_up(play)
    # Anybody can inspect the options behind a public reply.
    gives_away = any(piece.hidden for piece in play.named) or (bool(play.dice.typed) and play.told_of_hidden)
    report.private |= request.set_up or gives_away
    # Players hear nothing of set-up, unless it moved the turn on, which may have set off things that they must hear of.
    if request.set_up and turn_number(scene) == before:
        for place, line in enumerate(report.lines):
            line.players &= place in answers
    fog.settle(play)
    own_lines = len(report.lines)
    own_turn = turn_number(scene)
    if (request.undoable or request.wakes_autopilot) and _due(scene) != were_due:
        _play_on(scene, report, rng, play.patience)
    if play.patience.has_run_out and autopilot.due(scene):
        play.about().tell("flag", "That took long, so the autopilot has paused. /auto goes on from here.")
    if chronicle and scene.encounter.adventure:
        chronicle.follow(play, scene.encounter.adventure)
    if not request.undoable:
        _keep_bots_turns_undoable(play, own_lines, own_turn)
    watch.tell_referee(play)
    if turn_number(scene) != before:
        report.call = call_for(scene)
    # A request that asks for an answer pings every defender again, even those who were pinged before.
    report.waited = [] if report.asks else [waiting.id for waiting in waited]
    report.asks |= scene.encounter.waiting not in ([], waited)
    report.hands_over |= any(_bears_on_turn(scene, each) for each in waited if each not in scene.encounter.waiting)
    if request.undoable and not report.call:
        report.offers = report.offers or "undo"
    return report


def _keep_bots_turns_undoable(play: AnyPlay, own_lines: int, own_turn: int) -> None:
    """Make an undo step of whatever the bot has played after a request that is itself no undo step.

    `own_lines` and `own_turn` are the report's length and the turn's number before the bot began.
    """
    report = play.report
    if turn_number(play) != own_turn and not report.lines[own_lines:]:
        # An empty step of a round has no line of its own, and an undo must have something to name.
        play.about().headline("The bot finds nothing to do, so the turn passes", "time")
    report.undoable_from = own_lines if report.lines[own_lines:] else None


def _end_lost_turn(play: AnyPlay, waited: list[Waiting]) -> None:
    """End a turn that began while a hit waited, if the answer has left nobody able to take it."""
    turn = play.turn
    if not turn or play.awaited(actors := play.actors(turn)):
        return
    carried_over = {each.defender for each in waited if each.turn not in (None, turn.key)}
    if not turns.unfinished(play, turn) and any(who.id in carried_over and who.id not in turn.acted for who in actors):
        turns.end_turn(play)


def _bears_on_turn(scene: AnyScene, waiting: Waiting) -> bool:
    """Whether those whose turn it is may have been waiting for this answer. Another player need not be told."""
    involved = (waiting.attacker, waiting.defender)
    return any(who.id in involved or who.controller is None for who in scene.actors(scene.turn))


def _due(scene: AnyScene) -> list[int]:
    """Return a fingerprint of what the autopilot has to do.

    The autopilot sets off only when this changes, and so stays still where it has stopped or an undo has left it.
    """
    waiting = [each.id for each in scene.encounter.waiting]
    return [turn_number(scene), *waiting, *(who.id for who in autopilot.due(scene))]


def _play_on(scene: AnyScene, report: Report, rng: Random, patience: Patience) -> None:
    """Let the autopilot play its turns, and add them to the report.

    It plays as the referee and with the bot's dice, whoever set it off and whatever they typed.
    """
    play = Play(scene, Viewer(referee=True), Dice(rng), patience)
    autopilot.play_on(play)
    if play.fight and any(line.kind == "reason" and line.players for line in play.report.lines):
        note_lone_side(play)
    if play.report.lines:
        report.lines += play.report.lines
        report.harm += play.report.harm
    if any(line.players for line in play.report.lines):
        report.again = None
        report.offers = None


def turn_number(scene: AnyScene) -> int:
    """Return the current turn's serial number, or 0 if there is no turn order."""
    return scene.turn.number if scene.turn else 0


def require_turn_number(scene: AnyScene, drawn_for: int) -> None:
    """Refuse a button that was drawn for another turn than the current one."""
    if drawn_for != turn_number(scene):
        raise Refusal("That button is from an earlier turn. Use the newest ping or the tracker.")


def require_referee(play: AnyPlay) -> None:
    """Refuse unless the caller is a referee."""
    if play.encounter.adventure and not play.caller.referee:
        raise Refusal("That is for a referee, and in an adventure the referee is me.")
    if not play.caller.referee:
        raise Refusal("Only a referee may do that. A referee can add another with /encounter referee.")


def require_answered(scene: AnyScene, combatants: list[AnyCombatant]) -> None:
    """Refuse while an attack waits for an answer that holds any of these combatants up."""
    if defenders := scene.awaited(combatants):
        names = dict.fromkeys("the referee" if who.hidden else who.name for who in defenders)
        raise Refusal(
            f"An attack is waiting for an answer from {listed(list(names))}. A referee may answer for anybody."
        )


def _admit(play: AnyPlay, request: Request) -> None:
    """Refuse a request that comes from a stale button, or that the caller may not make now."""
    if request.in_turn is not None:
        require_turn_number(play, request.in_turn)
    if request.referee_only:
        require_referee(play)
    if play.dice.typed and not play.caller.referee and not play.option(TYPED_DICE):
        raise Refusal("The referee has turned typed-dice off. Leave rolled out, and the bot rolls.")
    if not request.while_waiting:
        require_answered(play, play.combatants)


def _own_up(play: AnyPlay) -> None:
    """Flag that dice were typed in, and any that were left over.

    If the players hear nothing else, only the caller is told.
    """
    heard = any(line.players for line in play.report.lines)
    say = play.about() if heard else play.to_caller()
    dice = play.dice
    if dice.thrown:
        say.tell("flag", "Dice typed in; the bot rolled the rest." if dice.by_bot else "Dice typed in.")
    if dice.left_over:
        say.tell("flag", f"Typed dice left over and ignored: {' '.join(map(str, dice.left_over[:30]))}.")
