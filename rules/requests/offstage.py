"""Taking pieces out of the scene, and bringing them back. `rules.engine.presence` says what offstage means."""

from collections.abc import Callable, Sequence

from rules.engine import effects, presence, turns
from rules.engine.places import placing
from rules.engine.play import AnyPlay
from rules.engine.scene import AnyScene
from rules.engine.state import AnyOffstage, AnyPiece, Combatant, OffstageReason, Piece
from rules.text.names import exact, fold, listed, tidy


def withdraw(play: AnyPlay, pieces: Sequence[Piece]) -> None:
    """Take pieces off the roster, with their ranges, records of travel and the hits that wait for them.

    Nothing is reported.

    A rider who is parted from their vehicle gets out. Follow it with `end_empty_turn`, once the scene is whole again.
    """
    encounter = play.encounter
    gone = {piece.id for piece in pieces}
    for who in play.combatants:
        if who.vehicle is not None and (who.vehicle in gone) != (who.id in gone):
            placing.dismount(play, who)
    encounter.combatants = [who for who in play.combatants if who.id not in gone]
    encounter.vehicles = [vehicle for vehicle in play.vehicles if vehicle.id not in gone]
    encounter.waiting = [waiting for waiting in encounter.waiting if waiting.defender not in gone]
    encounter.travellers = [each for each in encounter.travellers if each.piece not in gone]
    encounter.ranges = {
        pair: metres for pair, metres in encounter.ranges.items() if gone.isdisjoint(map(int, pair.split("-")))
    }


def end_empty_turn(play: AnyPlay) -> None:
    """Move the fight on if those whose turn it was have been withdrawn."""
    if play.turn and not play.actors(play.turn):
        turns.end_turn(play)


def send_offstage(play: AnyPlay, pieces: Sequence[AnyPiece], reason: OffstageReason) -> AnyOffstage:
    """Take the pieces out of play, and keep them in the encounter as one offstage group, which is returned.

    They lose their places, ranges, initiative, nerve, last target and records of travel, any chase, and the hits that
    wait for them. A rider who is parted from their vehicle gets out. Time stands still for them: their own clocks read
    0. Follow it with `end_empty_turn`.
    """
    withdraw(play, pieces)
    group: AnyOffstage = play.encounter.new_offstage(reason)
    for piece in pieces:
        _shift_clock(play, piece, play.clock)
        piece.at = None
        piece.trail = None
        piece.moved = 0
        piece.ran = False
        if isinstance(piece, Combatant):
            piece.initiative = None
            piece.nerve = None
            piece.last_target = None
            group.combatants.append(piece)
        else:
            piece.chasing = None
            group.vehicles.append(piece)
    return group


def bring_onstage(play: AnyPlay, pieces: Sequence[AnyPiece]) -> list[AnyPiece]:
    """Put offstage pieces back on the roster, and return all who came. A vehicle and its riders come together.

    They have no place and no initiative. One whose name has been taken meanwhile comes back under a free one.
    """
    returning = _take_from_offstage(play, pieces)
    for piece in returning:
        _shift_clock(play, piece, -play.clock)
        if isinstance(piece, Combatant):
            play.combatants.append(piece)
        else:
            play.vehicles.append(piece)
    return returning


def roll_in(play: AnyPlay, newcomers: Sequence[Piece]) -> None:
    """If there is a fight, give the newcomers their places in the order."""
    if not play.fight:
        return
    fighters = [who for who in newcomers if isinstance(who, Combatant)]
    for side in dict.fromkeys(who.side for who in fighters):
        play.rules.order.join(play, [who for who in fighters if who.side == side])


def _shift_clock(play: AnyPlay, piece: AnyPiece, elapsed: int) -> None:
    """Move the times on a piece's sheet and effects to a clock that reads `elapsed` seconds less."""
    play.reader_for(piece).carry_over(piece.sheet, elapsed)
    piece.effects = effects.carried_over(piece.effects, elapsed)


def _take_from_offstage(play: AnyPlay, pieces: Sequence[AnyPiece]) -> list[AnyPiece]:
    """Remove the pieces from their offstage groups, with any that share a vehicle with them, and return them all.

    They are not put on the roster. Each is renamed to the name that it was listed by, which is free in the scene.
    """
    carriers = {_carrier_id(piece) for piece in pieces}
    taken = []
    for name, (group, piece) in presence.offstage_by_name(play).items():
        if _carrier_id(piece) in carriers:
            piece.name = name
            taken.append(piece)
            group.combatants = [who for who in group.combatants if who is not piece]
            group.vehicles = [vehicle for vehicle in group.vehicles if vehicle is not piece]
    play.encounter.offstage = [group for group in play.encounter.offstage if group.pieces]
    return taken


def _carrier_id(piece: AnyPiece) -> int:
    """Return the id of the vehicle that a piece rides in, or else its own."""
    return piece.vehicle if isinstance(piece, Combatant) and piece.vehicle is not None else piece.id


# Those whom a change of map leaves behind.


def is_unfound(scene: AnyScene, piece: AnyPiece) -> bool:
    """Whether a piece stands on the map where the players have not found it: in the fog, or as a foe in hiding."""
    return piece.hidden and scene.space.place(piece) is not None and (piece.fogged or presence.is_foe(scene, piece))


def leave_behind(play: AnyPlay, stays: Callable[[AnyPiece], bool]) -> list[AnyPiece]:
    """Send offstage the pieces for which `stays` is true, and return them.

    A vehicle and its riders stay only if all of them do.
    """
    leaving = {_carrier_id(piece) for piece in play.pieces if not stays(piece)}
    staying = [piece for piece in play.pieces if _carrier_id(piece) not in leaving]
    if staying:
        send_offstage(play, staying, "left behind")
    return staying


def tell_left_behind(play: AnyPlay, pieces: Sequence[AnyPiece]) -> None:
    """Tell the referees who was left behind, by the names that they can now be called by."""
    ids = {piece.id for piece in pieces}
    if names := [name for name, piece in presence.left_behind(play, play.caller).items() if piece.id in ids]:
        play.to_referees().note(
            f"Left behind, and out of play: {listed(names, most=6)}. "
            "/map place or /encounter edit: rejoin brings them here, and /encounter remove discards them."
        )


def find_left_behind(play: AnyPlay, typed: str) -> tuple[list[AnyPiece], str]:
    """Look up a comma-separated list of names among those left behind on earlier maps. Only a referee finds any.

    Returns the pieces found, and the other names as a list of the same form. A name must be given in full, and `left
    behind` names them all. A name that somebody present has too means the one present.
    """
    behind = presence.left_behind(play, play.caller)
    if not behind:
        return [], typed
    present = [piece.name for piece in play.pieces]
    found: dict[str, AnyPiece] = {}
    rest = []
    for item in filter(None, map(tidy, typed.split(","))):
        if exact(item, present):
            rest.append(item)
        elif fold(item) == presence.LEFT_BEHIND:
            found |= behind
        elif name := exact(item, behind):
            found[name] = behind[name]
        else:
            rest.append(item)
    return list(found.values()), ", ".join(rest)


def recall(play: AnyPlay, typed: str) -> tuple[list[AnyPiece], str]:
    """Put back on the roster any in a comma-separated list of names who were left behind, and tell the referees.

    `left behind` names them all, and a vehicle and its riders come back together. A player recalls nobody. Returns all
    who came back, unplaced, and the list with the present names of those named.
    """
    named, rest = find_left_behind(play, typed)
    if not named:
        return [], typed
    returned = bring_onstage(play, named)
    play.to_referees().note(f"Back in play: {listed([piece.name for piece in returned], most=6)}.")
    names = [piece.name for piece in named]
    return returned, ", ".join([*names, rest] if rest else names)


def discard(play: AnyPlay, pieces: Sequence[AnyPiece]) -> None:
    """Delete for good pieces that were left behind, with any that share their vehicle. Only the referees are told."""
    gone = _take_from_offstage(play, pieces)
    play.to_referees().headline(f"Removed: {listed([piece.name for piece in gone])}")
    play.report.private = True
