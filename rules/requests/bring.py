"""Choosing the party of another encounter, and putting copies of it on this one's table."""

from collections.abc import Sequence

from pydantic import InstanceOf

from rules.engine import effects
from rules.engine.places import placing
from rules.engine.play import AnyPlay
from rules.engine.report import Viewer
from rules.engine.scene import AnyScene
from rules.engine.state import PARTY, AnyPiece, Combatant, Vehicle
from rules.requests import naming
from rules.requests.base import Request
from rules.requests.offstage import roll_in
from rules.requests.roster import enlist, require_room
from rules.requests.vehicles import park
from rules.text.names import fold, listed
from rules.text.refusal import Refusal


class Bring(Request):
    """Copy the party of another encounter into this one. The originals stay where they are."""

    referee_only = True
    set_up = True

    source: InstanceOf[AnyScene]
    chosen: list[int] | None = None  # The ids of those to copy, if not the whole party.

    def run(self, play: AnyPlay) -> None:
        """Copy the party, or the chosen pieces, from another encounter of the same rules.

        Leaves out namesakes and those whose figures the caller may not read, and refuses if nobody is left.
        """
        source = self.source
        require_same_rules(source, play)
        viewer = source.viewer(play.caller.user or 0)
        if self.chosen is None:
            wanted = party_of(source, viewer)
        else:
            wanted = [piece for piece in source.pieces if piece.id in self.chosen]
        readable = [piece for piece in wanted if source.reads_figures(viewer, piece)]
        coming, notes = without_namesakes(readable, play)
        if concealed := [piece.name for piece in wanted if not source.reads_figures(viewer, piece)]:
            notes.insert(0, f"Not copied, since only a referee there sees their figures: {listed(concealed)}.")
        if not coming:
            raise Refusal(" ".join(["That encounter has nobody to bring.", *notes]))
        copy_in(play, source, coming, "Brought in")
        for note in notes:
            play.to_referees().note(note)


def require_same_rules(source: AnyScene, here: AnyScene) -> None:
    """Refuse if the two encounters are under different rulesets."""
    if source.rules is not here.rules:
        raise Refusal(f"That encounter is under {source.rules.title} rules, and this one under {here.rules.title}.")


def party_of(scene: AnyScene, viewer: Viewer) -> list[AnyPiece]:
    """List the party that the viewer sees: the side `party`, players' combatants, and the vehicles they drive."""
    return [piece for piece in scene.visible(viewer) if _is_in_party(scene, viewer, piece)]


def _is_in_party(scene: AnyScene, viewer: Viewer, piece: AnyPiece) -> bool:
    """Whether a piece is on the party's side, or is (or is driven by) a player's combatant whom the viewer sees."""
    if piece.side == PARTY:
        return True
    who = scene.driver(piece) if isinstance(piece, Vehicle) else piece
    return who is not None and who.controller is not None and scene.sees(viewer, who)


def without_namesakes(pieces: Sequence[AnyPiece], here: AnyScene) -> tuple[list[AnyPiece], list[str]]:
    """Return the pieces whose names nobody in `here` has, and a list of notes.

    The list is empty, or has one sentence that names those who were left out.
    """
    taken = {fold(piece.name) for piece in here.pieces}
    free = [piece for piece in pieces if fold(piece.name) not in taken]
    namesakes = [piece.name for piece in pieces if fold(piece.name) in taken]
    if not namesakes:
        return free, []
    return free, [f"Here already, and left as they are: {listed(namesakes)}. To replace them, remove them first."]


def copy_in(play: AnyPlay, source: AnyScene, pieces: Sequence[AnyPiece], headline: str) -> list[AnyPiece]:
    """Put a copy of each of these pieces of `source` in this encounter, wounds and things too, and return them.

    A rider keeps their seat if the vehicle is copied too. The copies are announced after `headline`, with their vitals,
    placed at any map's start, and rolled into any fight. Refuses if there is no room.
    """
    if people := sum(isinstance(piece, Combatant) for piece in pieces):
        require_room(play, people)
    copies = {piece.id: _copy(play, source, piece) for piece in pieces}
    for piece in pieces:
        copy = copies[piece.id]
        if isinstance(piece, Combatant) and isinstance(copy, Combatant) and piece.vehicle in copies:
            copy.vehicle = copies[piece.vehicle].id
            copy.seat = piece.seat
    newcomers = list(copies.values())
    placing.place_at_start(play, list(newcomers))
    tell_in_groups(play, newcomers, headline)
    for copy in newcomers:
        play.figures_of(copy).note(f"{copy.name}: {', '.join(play.vitals_of(copy))}")
    roll_in(play, newcomers)
    return newcomers


def _copy(play: AnyPlay, source: AnyScene, piece: AnyPiece) -> AnyPiece:
    """Add a copy of another encounter's piece to this roster, and return it, with its times moved to this clock.

    It keeps its player, effects and hiding, and is numbered if its name is taken. It is not yet seated, placed or
    announced. Refuses if its side has the name of a piece here.
    """
    side = naming.side_named(play, piece.side)
    name = _free_name(play, piece, side)
    elapsed = source.clock - play.clock
    copy: AnyPiece
    if isinstance(piece, Combatant):
        copy = enlist(play, piece.sheet, name, side, piece.controller)
        copy.last_weapon = piece.last_weapon
        copy.behaviour = piece.behaviour
    else:
        copy = park(play, piece.sheet, name, side)
        copy.speed = piece.speed
        copy.heading = piece.heading
        copy.altitude = piece.altitude
    play.reader_for(copy).carry_over(copy.sheet, elapsed)
    copy.hidden = piece.hidden
    copy.effects = effects.carried_over(piece.effects, elapsed)
    return copy


def _free_name(play: AnyPlay, piece: AnyPiece, side: str) -> str:
    """Return the piece's own name. If that is taken here, return a numbered one, and flag the change in the report."""
    try:
        return naming.claim_name(play, piece.name, side)
    except Refusal:
        name = naming.with_number(play, piece.name)
        teller = play.to_referees() if piece.hidden else play.about()
        teller.tell("flag", f"The name {piece.name} is taken here, so the newcomer is {name}.")
        return name


def tell_in_groups(play: AnyPlay, pieces: Sequence[AnyPiece], headline: str) -> None:
    """Add a headline such as `Brought in: Mara and Vik` for everybody, and another for the referees that names the
    hidden.
    """
    if seen := [piece for piece in pieces if not piece.hidden]:
        play.about(*seen).on("story").headline(f"{headline}: {listed([piece.name for piece in seen], most=6)}")
    if hidden := [piece for piece in pieces if piece.hidden]:
        play.about(*hidden).headline(f"{headline}, hidden: {listed([piece.name for piece in hidden], most=6)}")
