"""Whom a combatant is up against. It goes by what anybody can see."""

from typing import NamedTuple

from rules.engine.places.space import TOUCHING
from rules.engine.report import Viewer
from rules.engine.ruleset import Health
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant
from rules.tactics.figures import WEIGHTS

REFEREE = Viewer(referee=True)


class Foe(NamedTuple):
    who: AnyCombatant
    metres: float
    in_sight: bool
    in_contact: bool  # A blow would need no move. Where no ranges are kept, it never does.
    cover: str | None  # The ruleset's word for what the map shelters them with.
    wounded: bool
    urgency: float  # How many times over an attack on them counts.


def viewer_for(who: AnyCombatant) -> Viewer:
    """A player's combatant knows no more of the map than the player does."""
    return REFEREE if who.controller is None else Viewer(who.controller)


def is_in_fight(scene: AnyScene, who: AnyCombatant) -> bool:
    """Those who can act; and those on their feet who may only be waiting for an effect to end, such as a stun."""
    return scene.is_able(who) or (any(effect.until for effect in who.effects) and scene.stands(who))


def known_foes(scene: AnyScene, who: AnyCombatant) -> list[Foe]:
    """Those in sight first, then the most urgent for their distance. The hidden are left out."""
    space, here, found = scene.space, scene.space.square(who), []
    shared = {each.last_target for each in scene.combatants if each.side == who.side}
    for other in scene.combatants:
        if other.side == who.side or other.hidden or other.left or (health := scene.health(other)).fallen:
            continue
        if not ((able := scene.is_able(other)) or is_in_fight(scene, other)):
            continue
        metres, wounded, cover = space.between(who, other), health is Health.INJURED, None
        if not (here and (there := space.square(other))):
            in_sight, in_contact = True, metres <= WEIGHTS.arms_length or not space.keeps_ranges
        elif space.shows(viewer_for(who), other):
            in_sight = space.layout.sees(here, there)
            in_contact, cover = in_sight and metres <= TOUCHING, space.cover_word(here, there) if in_sight else None
        else:
            continue
        urgency = (WEIGHTS.wounded if wounded else 1) * (WEIGHTS.shared if other.id in shared else 1)
        urgency = WEIGHTS.helpless if not able else urgency * WEIGHTS.at_hand if in_contact else urgency
        found.append(Foe(other, metres, in_sight, in_contact, cover, wounded, urgency))

    def rank(foe: Foe) -> tuple[float, ...]:
        # Among equals it varies with the initiative, so that the first to join does not draw all the fire.
        lot = (foe.who.id + (who.initiative or 0)) % len(found)
        return not foe.in_sight, -foe.urgency / (WEIGHTS.near + foe.metres), lot

    return sorted(found, key=rank)
