"""Copying the party of another encounter into this one."""

from pydantic import InstanceOf

from rules.engine import effects
from rules.engine.places import placing
from rules.engine.play import AnyPlay
from rules.engine.report import Viewer
from rules.engine.scene import AnyScene
from rules.engine.state import PARTY, AnyCombatant, AnyVehicle, Combatant, Vehicle
from rules.requests import naming
from rules.requests.base import Request
from rules.requests.roster import enlist, require_room
from rules.requests.vehicles import park
from rules.text.names import fold, listed
from rules.text.refusal import Refusal

AnyPiece = AnyCombatant | AnyVehicle


class Bring(Request):
    """The party is the side of that name, with any player's combatant on another, and the vehicles that they drive."""

    referee_only = set_up = True

    source: InstanceOf[AnyScene]

    def run(self, play: AnyPlay) -> None:
        source = self.source
        if source.rules is not play.rules:
            raise Refusal(f"That encounter is under {source.rules.title} rules, and this one under {play.rules.title}.")
        coming, notes = self._choose(play, source.viewer(play.caller.user or 0))
        if people := sum(isinstance(piece, Combatant) for piece in coming):
            require_room(play, people)
        copies = {piece.id: self._copy(play, piece) for piece in coming}
        sides: dict[str, list[AnyCombatant]] = {}
        for piece in coming:
            if isinstance(piece, Combatant) and isinstance(who := copies[piece.id], Combatant):
                sides.setdefault(who.side, []).append(who)
                if piece.vehicle in copies:
                    who.vehicle, who.seat = copies[piece.vehicle].id, piece.seat
        placing.place_at_start(play, list(copies.values()))
        _tell(play, list(copies.values()), notes)
        for newcomers in sides.values() if play.fight else ():
            play.rules.order.join(play, newcomers)

    def _choose(self, play: AnyPlay, viewer: Viewer) -> tuple[list[AnyPiece], list[str]]:
        """Those who come, and why the others that the caller can see do not."""
        source, here = self.source, {fold(piece.name) for piece in play.pieces}
        party = [piece for piece in source.visible(viewer) if self._in_party(viewer, piece)]
        concealed = [piece.name for piece in party if not source.reads_figures(viewer, piece)]
        namesakes = [piece.name for piece in party if fold(piece.name) in here and piece.name not in concealed]
        notes = [f"Not copied, since only a referee there sees their figures: {listed(concealed)}."] * bool(concealed)
        if namesakes:
            notes.append(
                f"Here already, and left as they are: {listed(namesakes)}. To replace them, remove them first."
            )
        if not (coming := [piece for piece in party if piece.name not in {*concealed, *namesakes}]):
            raise Refusal(" ".join(["That encounter has nobody to bring.", *notes]))
        return coming, notes

    def _in_party(self, viewer: Viewer, piece: AnyPiece) -> bool:
        who = self.source.driver(piece) if isinstance(piece, Vehicle) else piece
        return piece.side == PARTY or bool(who and who.controller is not None and self.source.sees(viewer, who))

    def _copy(self, play: AnyPlay, piece: AnyPiece) -> AnyPiece:
        side = naming.side_named(play, piece.side)
        name, elapsed = naming.claim_name(play, piece.name, side), self.source.clock - play.clock
        copy: AnyPiece
        if isinstance(piece, Combatant):
            copy = enlist(play, piece.sheet, name, side, piece.controller)
            copy.last_weapon = piece.last_weapon
        else:
            copy = park(play, piece.sheet, name, side)
            copy.speed, copy.heading, copy.altitude = piece.speed, piece.heading, piece.altitude
        play.reader_for(copy).carry_over(copy.sheet, elapsed)
        copy.hidden, copy.effects = piece.hidden, effects.carried_over(piece.effects, elapsed)
        return copy


def _tell(play: AnyPlay, copies: list[AnyPiece], notes: list[str]) -> None:
    for hidden in (False, True):
        if group := [piece for piece in copies if piece.hidden == hidden]:
            names = listed([piece.name for piece in group], most=6)
            play.about(*group).headline(f"Brought in{', hidden' if hidden else ''}: {names}")
    for piece in copies:
        play.figures_of(piece).note(f"{piece.name}: {', '.join(play.vitals_of(piece))}")
    for note in notes:
        play.to_referees().note(note)
