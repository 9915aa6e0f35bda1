"""The hidden: who among them may still act, and what changes when one comes to light."""

from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant, Combatant, Piece


def lurks(piece: Piece) -> bool:
    """Whether a piece has been hidden on purpose, so that it stays unknown even in plain sight, and not only by fog."""
    return piece.hidden and not piece.fogged


def yet_to_act(scene: AnyScene) -> list[AnyCombatant]:
    """List the hidden combatants who are able, and have spent no action in this round of the fight.

    Outside a fight the list is empty.
    """
    if not scene.fight:
        return []
    return [who for who in scene.combatants if who.hidden and not who.sheet.spent and scene.is_able(who)]


def reveal(scene: AnyScene, piece: Piece, *, is_acting: bool = False) -> None:
    """Bring a piece out of hiding or fog, unannounced.

    A vehicle that a revealed combatant drives joins their side. If they have spent an action this round, they lose
    their turn in it. So they do if `is_acting`, which means that an action not yet paid for is what reveals them.
    """
    was_hidden = piece.hidden
    piece.hidden = False
    piece.fogged = False
    if not (was_hidden and isinstance(piece, Combatant)):
        return
    show_side(scene, piece)
    # One who has acted from hiding has had this round's turn.
    if scene.fight and (is_acting or piece.sheet.spent) and str(piece.id) not in scene.fight.taken:
        scene.fight.taken.append(str(piece.id))


def show_side(scene: AnyScene, who: AnyCombatant) -> None:
    """Change the side of the vehicle that a combatant drives to their own, unless that would give a hidden driver away.

    It does nothing for one who is not driving.
    """
    vehicle = scene.vehicle_of(who)
    if vehicle and scene.driver(vehicle) is who and (vehicle.hidden or not who.hidden):
        vehicle.side = who.side
