"""Checks that an encounter from a file keeps the rules that commands keep.

A target, attacker or turn-holder who has left stays on record in a real encounter, so those ids may dangle.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from rules.engine import effects
from rules.engine.lookup import check_exported_name
from rules.engine.options import Option, Value
from rules.engine.report import Viewer
from rules.engine.scene import AnyScene, Scene
from rules.engine.state import DRIVER, FOES, PARTY
from rules.engine.whereabouts import LINKS
from rules.space.squares import read_squares
from rules.text import limits, units
from rules.text.faults import explain
from rules.text.names import fold, listed, quoted
from rules.text.refusal import Refusal
from rules.views.board import board_of
from rules.views.sheet import sheet_card
from rules.views.status import status_card

_LONGEST_TEXT = 500
_LARGEST_NUMBER = 10**15
_USERS = range(1, 2**63)
_LONGEST_LIST = 10_000


def check_bounds(document: dict[str, Any]) -> None:
    """Refuse a raw document whose pieces are too many or not in lists, or with an oversized list, text or number.

    The check is quick, and so comes before validation.
    """
    for kind, most in (("combatants", limits.COMBATANTS), ("vehicles", limits.VEHICLES)):
        pieces = document.get(kind, [])
        if not isinstance(pieces, list):
            raise Refusal(f"Its {kind} are not a list.")
        if len(pieces) > most:
            raise Refusal(f"It has {len(pieces)} {kind}, and an encounter holds {most} at most.")
    _check_size("", document)


def _check_size(key: str, value: object) -> None:
    """Refuse a JSON value that is, or holds at any depth, a list, text or number that is far too large.

    `key` is the key that the value stands under, for the refusal to name. The text under `seen`, and users' ids under
    `controller` and `referees`, may be of any size.
    """
    if isinstance(value, dict):
        for inner, item in value.items():
            _check_size(key, inner)
            _check_size(inner, item)
    elif isinstance(value, list):
        if len(value) > _LONGEST_LIST:
            raise Refusal(f"The list {quoted(key)} has more than {_LONGEST_LIST:,} items.")
        for item in value:
            _check_size(key, item)
    elif isinstance(value, str) and len(value) > _LONGEST_TEXT and key != "seen":  # The model bounds that.
        raise Refusal(f"The text under {quoted(key)} is too long. A name has at most {limits.NAME} characters.")
    elif isinstance(value, int | float) and abs(value) > _LARGEST_NUMBER and key not in ("controller", "referees"):
        raise Refusal(f"The number under {quoted(key)} is too large.")


def check_scene(scene: AnyScene) -> None:
    """Refuse a scene that no commands could have made, naming its first fault.

    Names are tidied in place, as they would be if typed.
    """
    # Sizes again, since pydantic reads numbers from text too. Absences and links hold Discord's long ids.
    _check_size("", scene.encounter.model_dump(mode="json", exclude={"away", *LINKS}))
    _check_exported_names(scene)
    checks = (
        _faults_of_ids,
        _faults_of_figures,
        _faults_of_seats,
        _faults_of_map,
        _faults_of_fight,
        _faults_of_waiting,
    )
    for check in checks:
        if fault := next(check(scene), None):
            raise Refusal(fault)
    _check_showable(scene)
    _check_offstage(scene)


def _check_offstage(scene: AnyScene) -> None:
    """Refuse too many offstage pieces, an id that is used twice, or a group that would be no sound scene by itself.

    Offstage pieces were left behind on an earlier map, and may come back. Their names are tidied in place.
    """
    whole = scene.encounter
    absent = [piece for group in whole.offstage for piece in group.pieces]
    if len(absent) > limits.COMBATANTS + limits.VEHICLES or not all(group.pieces for group in whole.offstage):
        raise Refusal("It has too many pieces offstage, or an empty group of them.")
    ids = Counter(piece.id for piece in (*scene.pieces, *absent))
    if repeated := [each for each, times in ids.items() if times > 1]:
        raise Refusal(f"The id {repeated[0]} is used twice.")
    for group in whole.offstage:
        alone = scene.rules.encounter_model(rules=whole.rules, name=whole.name, referees=[], serial=whole.serial)
        alone.combatants = group.combatants
        alone.vehicles = group.vehicles
        check_scene(Scene(alone, scene.rules, scene.catalogue))


def _check_exported_names(scene: AnyScene) -> None:
    """Tidy in place the names of the encounter, its pieces, their sides and all effects.

    Refuse a bad name, two pieces of one name, a piece called `party` or `foes`, or too many effects on one bearer.
    """
    scene.encounter.name = check_exported_name(scene.encounter.name)
    taken = set()
    for piece in scene.pieces:
        piece.name = check_exported_name(piece.name)
        piece.side = check_exported_name(piece.side, "side")
        if fold(piece.name) in (PARTY, FOES):
            raise Refusal(f"{quoted(piece.name)} is a side, so it cannot be a name.")
        if fold(piece.name) in taken:
            raise Refusal(f"The name {quoted(piece.name)} is used twice.")
        taken.add(fold(piece.name))
    most = limits.EFFECTS + len(scene.catalogue.words)  # The rules put theirs on past the limit for typed ones.
    for held in (scene.encounter.effects, *(piece.effects for piece in scene.pieces)):
        if len(held) > most:
            raise Refusal(f"There is a limit of {limits.EFFECTS} effects on one bearer.")
        for effect in held:
            effect.name = check_exported_name(effect.name, "label")


def _faults_of_ids(scene: AnyScene) -> Iterator[str]:
    """Yield a sentence for each id that is repeated or not from 1 to the serial, and each range with a bad key.

    A negative serial, and a controller who is no Discord user, are faults too.
    """
    encounter = scene.encounter
    ids = [piece.id for piece in scene.pieces] + [waiting.id for waiting in encounter.waiting]
    yield from (f"The id {each} is used twice." for each, times in Counter(ids).items() if times > 1)
    ids += [waiting.attacker for waiting in encounter.waiting]
    ids += [who.last_target for who in scene.combatants if who.last_target is not None]
    ids += [until.turn_of for until in effects.deadlines(scene) if until.turn_of is not None]
    if fight := scene.fight:
        ids += [*fight.surprised, *fight.counts]
        ids += [turn.number for turn in (fight.turn, *fight.interrupted) if turn]
    if encounter.serial < 0:
        yield "Its serial is below 0."
    for each in ids:
        if not 1 <= each <= encounter.serial:
            yield f"The id {each} is not from 1 to its serial, {encounter.serial}."
    present = {str(piece.id) for piece in scene.pieces}
    for pair in encounter.ranges:
        one, _, other = pair.partition("-")
        if not {one, other} <= present or int(one) > int(other):
            yield f"The range {quoted(pair)} is not between two ids in the file, the lower first."
    for who in scene.combatants:
        if who.controller is not None and who.controller not in _USERS:
            yield f"{who.name}'s controller is not a Discord user's id."


def _faults_of_figures(scene: AnyScene) -> Iterator[str]:
    """Yield a sentence for each fault of the clock, the ranges, the effects' deadlines or the options."""
    encounter = scene.encounter
    if encounter.clock < 0:
        yield "Its clock is below 0."
    if not all(0 <= metres <= limits.FIGURE for metres in (encounter.range or 0, *encounter.ranges.values())):
        yield f"A range is from 0 to {limits.FIGURE:,} m."
    for until in effects.deadlines(scene):
        if (until.clock is None) == (until.turn_of is None):
            yield "An effect must end either by the clock or with a turn."
    for name, value in encounter.options.items():
        if not (option := scene.rules.options.get(name)):
            yield f"{scene.rules.title} has no option {quoted(name)}."
        elif not _is_value_of(option, value):
            yield f"The option {name} cannot be {quoted(str(value))}."


def _faults_of_map(scene: AnyScene) -> Iterator[str]:
    """Yield a sentence for each piece whose place or fog is impossible. Unreadable starting squares are refused."""
    board = scene.encounter.map
    if board and board.starts:
        for typed in board.starts:
            read_squares(typed)  # It refuses what is not a list of squares.
    for piece in scene.pieces:
        if (piece.at or piece.trail) and not board:
            yield f"{piece.name} has a place, but there is no map."
        if piece.at and scene.space.carrier(piece) is not piece:
            yield f"{piece.name} is aboard a vehicle, and so has no place of their own."
        if piece.fogged and not piece.hidden:
            yield f"{piece.name} is fogged but not hidden."


def _is_value_of(option: Option, value: Value) -> bool:
    """Whether a stored value is one that the option can take."""
    if option.kind == "switch":
        return isinstance(value, bool)
    if option.kind in ("sides", "dice"):
        try:
            return isinstance(value, str) and option.read(value) == value
        except Refusal:
            return False
    if option.kind == "choice":
        return value in option.choices
    low, high = option.bounds if option.kind == "number" else (0, limits.REST_DAYS * units.DAY)
    return type(value) is int and low <= value <= high


def _faults_of_seats(scene: AnyScene) -> Iterator[str]:
    """Yield a sentence for each impossible vehicle, seat, second driver or speed."""
    if scene.vehicles and not scene.rules.vehicles:
        yield f"{scene.rules.title} has no vehicles."
    seats = scene.rules.vehicles.seats if scene.rules.vehicles else ()
    for who in scene.combatants:
        if (who.vehicle, who.seat) != (None, None):
            if not scene.vehicle_of(who):
                yield f"{who.name} is aboard a vehicle that is not in the file."
            if who.seat not in seats:
                yield f"{who.name}'s seat must be {listed(seats, 'or')}."
    for vehicle in scene.vehicles:
        if sum(who.seat == DRIVER for who in scene.aboard(vehicle)) > 1:
            yield f"{vehicle.name} has more than one driver."
        if vehicle.speed < 0:
            yield f"{vehicle.name}'s speed is below 0."


def _faults_of_fight(scene: AnyScene) -> Iterator[str]:
    """Yield a sentence for each thing wrong with the fight's round or turns. Nothing if there is no fight."""
    if not (fight := scene.fight):
        return
    if fight.round < 1 or fight.lap < 1:
        yield "Its fight's round and lap are at least 1."
    if not (turn := fight.turn):
        yield "Its fight has no turn."
        return
    for each in (turn, *fight.interrupted):
        if (each.actor is None) == (each.side is None):
            yield "A turn belongs to either one combatant or one side."
        if each.key not in fight.taken:
            yield f"The turn {quoted(each.key)} is missing from those taken."
    if turn.actor is not None and not scene.combatant(turn.actor):
        yield "It is the turn of a combatant who is not in the file."


def _faults_of_waiting(scene: AnyScene) -> Iterator[str]:
    """Yield a sentence for each waiting attack that is damaged, lacks its defender, or cannot be in this game."""
    for waiting in scene.encounter.waiting:
        if not (defence := scene.rules.defence):
            yield f"No attack waits for an answer in {scene.rules.title}."
            return
        if not scene.combatant(waiting.defender):
            yield "An attack waits for a defender who is not in the file."
        try:
            defence.blow_model.model_validate(waiting.blow)
        except ValidationError as error:
            yield f"A waiting attack is damaged: {explain(error)}."


def _check_showable(scene: AnyScene) -> None:
    """Refuse a scene whose cards or turn order cannot be drawn.

    Figures that are each in bounds may still contradict each other.
    """
    referee = Viewer(referee=True)
    subject = ""
    try:
        for piece in scene.pieces:
            subject = f"{piece.name}'s sheet"
            status_card(scene, referee, piece)
            sheet_card(scene, piece)
        subject = "its turn order"
        board_of(scene, referee)
    except (ArithmeticError, AssertionError, LookupError, StopIteration, TypeError, ValueError):
        raise Refusal(f"The figures of {subject} do not fit together.") from None
