"""Whom a combatant would attack or help, the likeliest first. It goes by what anybody can see of them."""

from dataclasses import dataclass

from rules.choices.weights import WEIGHTS
from rules.engine.places.space import TOUCHING
from rules.engine.report import Viewer
from rules.engine.ruleset import Health
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant, AnyPiece, Combatant, Piece

_BY_NEED = (Health.DOWN, Health.INJURED, Health.UNHURT, Health.DEAD)


@dataclass(slots=True)
class Foe:
    """A foe as one combatant sees them."""

    who: AnyCombatant
    metres: float
    in_sight: bool
    in_contact: bool  # A blow would need no move. Where no ranges are kept, it never does.
    wounded: bool
    urgency: float  # How many times over an attack on them counts.


def is_in_fight(scene: AnyScene, who: AnyCombatant) -> bool:
    """Whether a combatant can act, or else stands and has some effect with a deadline, as a stun has."""
    return scene.is_able(who) or (any(effect.until for effect in who.effects) and scene.stands(who))


def is_fighting(scene: AnyScene, piece: Piece) -> bool:
    """Whether a combatant still stands, or a vehicle still works."""
    return scene.stands(piece) if isinstance(piece, Combatant) else not scene.health(piece).fallen


def ranked_foes(scene: AnyScene, viewer: Viewer, who: AnyCombatant, *, by_hand: bool) -> list[Foe]:
    """List a combatant's foes who still fight: those in sight first, then the most urgent for their distance.

    A foe who cannot act for now, as when stunned, is listed with a low urgency. The hidden, and those whose place the
    viewer may not know, are left out. `by_hand` means that a person is choosing, and makes the combatant's last target
    count for more.
    """
    space = scene.space
    side = who.side
    here = space.square(who)
    keeps_ranges = space.keeps_ranges
    friends_targets = {each.last_target for each in scene.combatants if each.side == side}
    found = []
    for other in scene.combatants:
        if other.side == side or other.hidden or other.left:
            continue
        health = scene.health(other)
        if health.fallen:
            continue
        able = scene.is_able(other)
        if not (able or is_in_fight(scene, other)) or not (viewer.referee or space.shows(viewer, other)):
            continue
        metres = space.between(who, other)
        wounded = health is Health.INJURED
        if here and (there := space.square(other)):
            in_sight = space.layout.sees(here, there)
            in_contact = in_sight and metres <= TOUCHING
        else:
            in_sight = True
            in_contact = metres <= WEIGHTS.arms_length or not keeps_ranges
        urgency = _urgency(wounded, other.id in friends_targets, in_contact) if able else WEIGHTS.helpless
        if by_hand and other.id == who.last_target:
            urgency *= WEIGHTS.last_target
        found.append(Foe(other, metres, in_sight, in_contact, wounded, urgency))

    def rank(foe: Foe) -> tuple[float, ...]:
        """Return a sort key that puts first the foes in sight, and among them the most urgent for their distance."""
        # Among equals the bot's pick varies with the initiative, so that the first to join does not draw all the fire.
        lot = 0 if by_hand else (foe.who.id + (who.initiative or 0)) % len(found)
        return not foe.in_sight, -foe.urgency / (WEIGHTS.near + foe.metres), lot

    return sorted(found, key=rank)


def _urgency(wounded: bool, shared: bool, in_contact: bool) -> float:
    """Return the factor, from 1 up, by which an attack on a foe counts for more.

    It rises if the foe is wounded, is `shared` as a friend's target, or is in contact.
    """
    urgency = 1.0
    if wounded:
        urgency *= WEIGHTS.wounded
    if shared:
        urgency *= WEIGHTS.shared
    if in_contact:
        urgency *= WEIGHTS.at_hand
    return urgency


def to_harm(scene: AnyScene, viewer: Viewer, actor: AnyCombatant | None) -> list[AnyPiece]:
    """List every piece that the viewer sees, in order as the actor's targets.

    The foes who still fight come first, the most pressing first; then the rest of other sides; then the actor's own.
    """
    foes = ranked_foes(scene, viewer, actor, by_hand=True) if actor else []
    places = {foe.who.id: place for place, foe in enumerate(foes)}

    def rank(piece: AnyPiece) -> tuple[int, ...]:
        """Return a sort key: the ranked foes, then the rest of other sides, the own side, and last the actor.

        Within each, those who still fight come first.
        """
        own_side = actor is not None and piece.side == actor.side
        return places.get(piece.id, len(places)), piece is actor, own_side, not is_fighting(scene, piece)

    return sorted(scene.visible(viewer), key=rank)


def to_help(scene: AnyScene, viewer: Viewer, actor: AnyCombatant | None) -> list[AnyPiece]:
    """List every piece that the viewer sees, in order as patients.

    Combatants come before vehicles, and the actor's side before others. Within that, the order is the downed, the
    injured, the unhurt and the dead.
    """

    def rank(piece: AnyPiece) -> tuple[int, ...]:
        """Return a sort key: combatants before vehicles, the own side first, then the down, the injured, the unhurt and
        the dead.
        """
        other_side = actor is None or piece.side != actor.side
        return not isinstance(piece, Combatant), other_side, _BY_NEED.index(scene.health(piece)), piece is actor

    return sorted(scene.visible(viewer), key=rank)
