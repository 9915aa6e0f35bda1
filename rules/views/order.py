"""Whose turn it is, and who follows."""

from rules.engine import turns
from rules.engine.report import PUBLIC, Call, Viewer
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant, Fight, Turn

REFEREE = "the referee"


def round_label(scene: AnyScene, fight: Fight) -> str:
    """Write `Round 2`, adding the pass in games that have passes."""
    if scene.rules.order.has_passes:
        return f"Round {fight.round} · Pass {fight.lap}"
    return f"Round {fight.round}"


def turn_label(scene: AnyScene, viewer: Viewer, turn: Turn) -> str:
    """Name whose turn it is, with any phase, as in `Mara` or `foes (move)`.

    It is `the referee` if the viewer sees nobody of it.
    """
    return _label(scene, viewer, scene.actors(turn), turn.side, turn.phase) or REFEREE


def holding_up(scene: AnyScene) -> list[AnyCombatant]:
    """List the combatants whom the present turn is waiting for. Empty if there is no turn.

    If all have finished, it lists those whose turn it is, leaving out the hidden unless all are hidden.
    """
    if not (turn := scene.turn):
        return []
    actors = scene.actors(turn)
    return turns.unfinished(scene, turn) or [who for who in actors if not who.hidden] or actors


def call_for(scene: AnyScene) -> Call | None:
    """Make the public call for the current turn: whose it is, who is next and whom to ping. None outside a fight."""
    fight = scene.fight
    turn = scene.turn
    if not fight or not turn:
        return None
    users = scene.users_for(holding_up(scene))
    return Call(turn.number, round_label(scene, fight), turn_label(scene, PUBLIC, turn), _follows(scene, fight), users)


def _follows(scene: AnyScene, fight: Fight) -> str | None:
    """Name the next turn in this round that players may know of, or return None if there is none.

    A turn that was interrupted comes before those yet to start.
    """
    for turn in reversed(fight.interrupted):
        if label := _label(scene, PUBLIC, scene.actors(turn), turn.side, turn.phase):
            return label
    for slot in turns.upcoming(scene, fight):
        if label := _label(scene, PUBLIC, turns.takers(scene, slot.members, slot.phase), slot.side, slot.phase):
            return label
    return None


def _label(scene: AnyScene, viewer: Viewer, members: list[AnyCombatant], side: str | None, phase: str) -> str | None:
    """Name a turn by `side`, or if that is None by its first visible member, with any phase in brackets.

    Returns None if the viewer sees none of its members.
    """
    seen = [who for who in members if scene.sees(viewer, who)]
    if not seen:
        return None
    name = side or seen[0].name
    return f"{name} ({phase})" if phase else name
