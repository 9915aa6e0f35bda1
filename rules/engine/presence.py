"""Who is present, and which of those take part in a fight.

A piece that is not present is *offstage*: the encounter keeps it, but it is in none of the scene's lists, so no rule,
menu or view can reach it by mistake. A combatant who is present but *out of play*, such as a slain foe, can still be
searched, treated and removed.
"""

from rules.engine.report import Viewer
from rules.engine.scene import AnyScene
from rules.engine.state import PARTY, AnyCombatant, AnyOffstage, AnyPiece, Piece
from rules.engine.whereabouts import Departure
from rules.text.names import containing, exact, fold, free_name, listed
from rules.text.refusal import Refusal

LEFT_BEHIND = "left behind"


class NobodyHere(Refusal):
    """The caller has no combatant in this encounter, and none of theirs has left it for another channel."""


def friendly_sides(scene: AnyScene) -> set[str]:
    """Return the names of the players' sides: the party, and any other side that has a player's combatant."""
    return {PARTY, *(who.side for who in scene.combatants if who.controller is not None)}


def is_foe(scene: AnyScene, piece: Piece) -> bool:
    """Whether a piece is on a side that is not the party and has no player."""
    return piece.side not in friendly_sides(scene)


def is_fallen_foe(scene: AnyScene, piece: Piece) -> bool:
    """Whether the piece is one of the foes and is down or dead."""
    return scene.health(piece).fallen and is_foe(scene, piece)


def is_out_of_play(scene: AnyScene, who: AnyCombatant) -> bool:
    """Whether a combatant gets no initiative: they are dead, have fled or surrendered, or are a fallen foe.

    One of the players' sides who is only down keeps a place in the order, since somebody may bring them round.
    """
    return who.left is not None or scene.health(who) == "dead" or is_fallen_foe(scene, who)


def offstage_by_name(scene: AnyScene) -> dict[str, tuple[AnyOffstage, AnyPiece]]:
    """Map the name of each offstage piece to its group and the piece.

    A piece whose name has been taken since is listed under a numbered one.
    """
    taken = {fold(name) for piece in scene.pieces for name in (piece.name, piece.side)}
    found = {}
    for group in reversed(scene.encounter.offstage):
        for piece in group.pieces:
            name = free_name(piece.name, taken)
            taken.add(fold(name))
            found[name] = group, piece
    return found


def left_behind(scene: AnyScene, viewer: Viewer) -> dict[str, AnyPiece]:
    """Map names to the pieces that stayed on an earlier map. It is empty for anybody but a referee."""
    if not (viewer.referee and scene.encounter.offstage):
        return {}
    return {name: piece for name, (group, piece) in offstage_by_name(scene).items() if group.reason == LEFT_BEHIND}


def departed(scene: AnyScene, viewer: Viewer) -> dict[str, Departure]:
    """Return, by name, the records of those who have gone to other channels, as far as the viewer knows of them."""
    marks = scene.encounter.departures
    return {mark.name: mark for mark in marks if not mark.hidden or viewer.referee or mark.controller == viewer.user}


def whereabouts(mark: Departure) -> str:
    """Write where somebody went, as in `Mara has gone to #docks`.

    One who is not expected back may have moved on since, so of them it is `Mara left here for #docks`.
    """
    verb = "has gone to" if mark.is_awaited else "left here for"
    return f"{mark.name} {verb} {mark.gone_to.label}"


def gone(mark: Departure) -> Refusal:
    """Return, without raising it, the refusal that says which channel somebody has gone to."""
    fetching = "A referee fetches them with /encounter bring"
    if mark.is_awaited:
        place = f"{whereabouts(mark)}, and is played there"
        return Refusal(f"{place}. {fetching} who:{mark.name}. From a thread, that needs the option channel too.")
    return Refusal(f"{whereabouts(mark)}. {fetching}, naming where they are now in the option channel.")


def nobody_here(scene: AnyScene, viewer: Viewer) -> Refusal:
    """Return, without raising it, the refusal for a player who has no combatant here.

    It says where theirs has gone, if one has, and otherwise points to /join.
    """
    for mark in scene.encounter.departures:
        if mark.controller is not None and mark.controller == viewer.user:
            return gone(mark)
    return NobodyHere("You have nobody in this encounter. Bring a character in with /join.")


def departure_rows(scene: AnyScene, viewer: Viewer) -> list[str]:
    """Write a row such as `Gone to #docks: Mara and Doc` for each place from which somebody is expected back."""
    names: dict[str, list[str]] = {}
    for name, mark in departed(scene, viewer).items():
        if mark.is_awaited:
            names.setdefault(mark.gone_to.label, []).append(name)
    return [f"Gone to {label}: {listed(group, most=6)}" for label, group in names.items()]


def _departure_named(scene: AnyScene, viewer: Viewer, typed: str) -> Departure | None:
    """Return the record of the one gone to another channel whom the text names, or None.

    A whole name comes before a part of one, and somebody here before somebody gone.
    """
    marks = departed(scene, viewer)
    if not marks:
        return None
    here = [piece.name for piece in scene.visible(viewer)]
    if exact(typed, here):
        return None
    if name := exact(typed, marks):
        return marks[name]
    if containing(typed, here):
        return None
    names = containing(typed, marks)
    return marks[names[0]] if names else None


def require_present(scene: AnyScene, viewer: Viewer, typed: str) -> None:
    """Refuse the name of a piece that has gone to another channel, or was left behind on an earlier map.

    Only a piece that the viewer knows of counts, and only referees know of those left behind. Any other text passes,
    even if it names nobody.
    """
    if mark := _departure_named(scene, viewer, typed):
        raise gone(mark)
    if name := exact(typed, left_behind(scene, viewer)):
        raise Refusal(
            f"{name} was left behind on an earlier map, and is out of play. "
            "Bring them here with /map place, or with /encounter edit: rejoin."
        )
