"""The one way in to the rules: a request, a caller and dice go in, and a report or a Refusal comes out."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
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
from rules.engine.state import AnyCombatant, AnyPiece, Waiting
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

    rolled: str | None = None  # The faces of real dice, as typed. They are used before the bot rolls any.
    in_turn: int | None = None  # From a button: the number of the turn that it was drawn for, 0 for no turn order.

    @abstractmethod
    def run(self, play: AnyPlay) -> None:
        """Make the request's change to `play.encounter` and describe it in `play.report`, or raise Refusal."""


def apply(scene: AnyScene, request: Request, user: int, rng: Random, patience: Patience | None = None) -> Report:
    """Carry the request out on the scene's encounter as this user, and return the report.

    It first refuses a stale button, a caller without the right, or a request that must wait for a hit's answer.
    Afterwards waiting hits, morale and fog are settled, the autopilot plays any turns that have come due, and an
    adventure's record is brought up to date, which may end its fight. The report also says who is to be pinged, and
    which buttons to offer. `patience` limits how long the autopilot may run. After a Refusal the encounter may be half
    changed: discard it.
    """
    play = Play(scene, scene.viewer(user), Dice(rng, request.rolled), patience)
    report = play.report
    turn_before = turn_number(scene)
    waited = list(scene.encounter.waiting)
    work_before = _autopilot_work(scene)
    watch = Watch(scene)
    _admit(play, request)
    chronicle = Chronicle(scene) if scene.encounter.adventure else None
    if scene.fight and not request.unasked:
        scene.fight.skipped = []

    request.run(play)
    watch.number_newcomers(play)
    consequences = _settle_consequences(play, waited)
    if play.dice.typed:
        _flag_typed_dice(play)
    _keep_private(play, request, turn_before, consequences)
    fog.look_around(play)

    own_lines = len(report.lines)
    own_turn = turn_number(scene)
    if (request.undoable or request.wakes_autopilot) and _autopilot_work(scene) != work_before:
        _play_on(scene, report, rng, play.patience)
    if play.patience.has_run_out and autopilot.due(scene):
        play.about().tell("flag", "That took long, so the autopilot has paused. /auto goes on from here.")
    if chronicle and scene.encounter.adventure:
        chronicle.follow(play, scene.encounter.adventure)
    if not request.undoable:
        _keep_bots_turns_undoable(play, own_lines, own_turn)

    watch.tell_referee(play)
    _mark_who_is_pinged(scene, report, turn_before, waited)
    if request.undoable and not report.call:
        report.offers = report.offers or "undo"
    return report


def _settle_consequences(play: AnyPlay, waited: list[Waiting]) -> range:
    """Settle what follows from any request: hits that need wait no longer, holds that have come loose, and morale.

    It also ends a turn that a hit's answer has left nobody able to take. `waited` is the hits that were waiting before
    the request. Returns the indexes of the report lines that this adds.
    """
    first_line = len(play.report.lines)
    if waited and play.rules.defence:
        play.rules.defence.settle_all(play)
        _end_lost_turn(play, waited)
    effects.end_loose_bonds(play)
    check_morale(play)
    return range(first_line, len(play.report.lines))


def _keep_private(play: AnyPlay, request: Request, turn_before: int, consequences: range) -> None:
    """Make the reply private if the request is a referee's set-up, names a hidden piece, or has typed dice for one.

    Set-up's lines are also withheld from the players, except those whose indexes are in `consequences`. None is
    withheld if the turn's number is no longer `turn_before`, since a new turn may have set off things that the players
    must hear of.
    """
    report = play.report
    # Anybody can inspect the options behind a public reply.
    names_the_hidden = any(piece.hidden for piece in play.named)
    rolls_for_the_hidden = bool(play.dice.typed) and play.told_of_hidden
    if request.set_up or names_the_hidden or rolls_for_the_hidden:
        report.private = True
    if request.set_up and turn_number(play) == turn_before:
        for index, line in enumerate(report.lines):
            if index not in consequences:
                line.players = False


def _mark_who_is_pinged(scene: AnyScene, report: Report, turn_before: int, waited: list[Waiting]) -> None:
    """Set the report's fields that say who is to be pinged, by comparing the scene with how it was before the request.

    `call` is set if the turn's number is no longer `turn_before`. `asks` is set, for the defenders, if hits wait that
    differ from `waited`, the earlier ones; `report.waited` lists those already pinged for. `hands_over` is set if a hit
    has been answered that those whose turn it is may have been waiting for.
    """
    waiting = scene.encounter.waiting
    if turn_number(scene) != turn_before:
        report.call = call_for(scene)
    # A request that asks for an answer pings every defender again, even those who were pinged before.
    report.waited = [] if report.asks else [hit.id for hit in waited]
    if waiting and waiting != waited:
        report.asks = True
    answered = [hit for hit in waited if hit not in waiting]
    if any(_bears_on_turn(scene, hit) for hit in answered):
        report.hands_over = True


def _keep_bots_turns_undoable(play: AnyPlay, own_lines: int, own_turn: int) -> None:
    """Mark where the autopilot's lines begin in the report, so that its turns can be undone though the request cannot.

    If it moved the turn on in silence, a headline is added for the undo to name. `own_lines` and `own_turn` are the
    report's length and the turn's number before the autopilot began.
    """
    report = play.report
    if turn_number(play) != own_turn and not report.lines[own_lines:]:
        # An empty step of a round has no line of its own, and an undo must have something to name.
        play.about().headline("The bot finds nothing to do, so the turn passes", "time")
    report.undoable_from = own_lines if report.lines[own_lines:] else None


def _end_lost_turn(play: AnyPlay, waited: list[Waiting]) -> None:
    """End the present turn if one of its actors has just answered an earlier hit, and now nobody can act in it.

    That actor must not have acted yet. `waited` is the hits that were waiting before the request. Nothing happens while
    a hit still holds up the turn.
    """
    turn = play.turn
    if not turn or play.awaited(actors := play.actors(turn)):
        return
    carried_over = {each.defender for each in waited if each.turn not in (None, turn.key)}
    if not turns.unfinished(play, turn) and any(who.id in carried_over and who.id not in turn.acted for who in actors):
        turns.end_turn(play)


def _bears_on_turn(scene: AnyScene, waiting: Waiting) -> bool:
    """Whether those whose turn it is may have been waiting for this hit to be answered.

    True if any of them is its attacker, its defender, or one of the referee's combatants.
    """
    involved = (waiting.attacker, waiting.defender)
    return any(who.id in involved or who.controller is None for who in scene.actors(scene.turn))


def _autopilot_work(scene: AnyScene) -> list[int]:
    """Return a fingerprint of what the autopilot has to do: the turn's number, then the ids of waiting hits and of
    those due to be played.

    The autopilot sets off only when this changes, and so stays still where it has stopped or an undo has left it.
    """
    waiting = [each.id for each in scene.encounter.waiting]
    return [turn_number(scene), *waiting, *(who.id for who in autopilot.due(scene))]


def _play_on(scene: AnyScene, report: Report, rng: Random, patience: Patience) -> None:
    """Let the autopilot play the turns that are due, and add its lines and the harm done to the report.

    It plays as the referee and with the bot's dice, whoever set it off and whatever they typed. If the players hear of
    any of it, the report loses the buttons that it offered, such as Again.
    """
    play = Play(scene, Viewer(referee=True), Dice(rng), patience)
    autopilot.play_on(play)
    if play.fight and any(line.kind == "reason" and line.players for line in play.report.lines):
        first_note = len(play.report.lines)
        note_lone_side(play)
        # The request itself may have said so already.
        play.report.lines[first_note:] = [line for line in play.report.lines[first_note:] if line not in report.lines]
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
    """Refuse if any of these combatants is held up by an attack that still waits for its defender's answer."""
    if defenders := scene.awaited(combatants):
        names = public_names(defenders)
        raise scene.refusal(f"An attack is waiting for an answer from {names}.", "A referee may answer for anybody.")


def public_names(pieces: Iterable[AnyPiece]) -> str:
    """List the pieces' names as text, such as `Mara and the referee`, with `the referee` for any who are hidden."""
    names = ["the referee" if piece.hidden else piece.name for piece in pieces]
    return listed(list(dict.fromkeys(names)))


def _admit(play: AnyPlay, request: Request) -> None:
    """Refuse a request that may not be made now.

    That is one from a button of an earlier turn, a referee's request from a player, a player's typed dice while
    `typed-dice` is off, or one that must wait until a hit is answered.
    """
    if request.in_turn is not None:
        require_turn_number(play, request.in_turn)
    if request.referee_only:
        require_referee(play)
    if play.dice.typed and not play.caller.referee and not play.option(TYPED_DICE):
        raise Refusal("The option typed-dice is off. Leave rolled out, and the bot rolls.")
    if not request.while_waiting:
        require_answered(play, play.combatants)


def _flag_typed_dice(play: AnyPlay) -> None:
    """Add a flag to the report if any dice were thrown, saying that they were typed in, and another for any left over.

    Call it only when dice were typed. If the roll is secret, or the players hear nothing else, only the caller and the
    referees are told.
    """
    heard = not play.report.sealed and any(line.players for line in play.report.lines)
    say = play.about() if heard else play.to_caller()
    dice = play.dice
    if dice.thrown:
        say.tell("flag", "Dice typed in; the bot rolled the rest." if dice.by_bot else "Dice typed in.")
    if dice.left_over:
        say.tell("flag", f"Typed dice left over and ignored: {' '.join(map(str, dice.left_over[:30]))}.")
