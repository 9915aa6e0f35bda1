"""The noise of a fight, which reaches those whom fog hides. The rule is ours."""

from rules.engine.orders import AnyOrder
from rules.engine.play import AnyPlay
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant
from rules.space.paths import paths_on
from rules.text.names import listed

EARSHOT = 15  # Metres, by the shortest way on foot. A shut door does not muffle it, but a locked one does.


def make_noise(play: AnyPlay, attack: AnyOrder) -> None:
    """Alert the able combatants in the fog who hear an attack, and tell the referees.

    Each takes as their last target the attacker or a defender, whichever is a foe. Hidden parties to the attack are not
    heard. It does nothing unless there is both a fight and a map.
    """
    if not (play.fight and play.encounter.map):
        return
    parties = [who for who in (attack.actor, *attack.combatants) if not who.hidden]
    alerted = []
    for who in play.combatants:
        if not who.fogged or is_alerted(play, who) or not play.is_able(who):
            continue
        foe = next((each for each in parties if each.side != who.side), None)
        if foe and any(_hears(play, who, each) for each in parties):
            who.last_target = foe.id
            alerted.append(who.name)
    if alerted:
        play.to_referees().note(f"The fight is heard by {listed(alerted, most=6)}, in the fog.")


def is_alerted(scene: AnyScene, who: AnyCombatant) -> bool:
    """Whether a combatant is hidden by fog, and has heard a fight with somebody who still stands.

    In an adventure it is true of everybody in the fog who can act, however far off, since the fight was forecast with
    all of them in it.
    """
    if scene.encounter.adventure:
        return who.fogged and scene.is_able(who)
    foe = scene.combatant(who.last_target) if who.fogged and who.last_target else None
    return foe is not None and scene.stands(foe)


def _hears(scene: AnyScene, who: AnyCombatant, source: AnyCombatant) -> bool:
    """Whether a combatant is within earshot of the source, measured along a path on the map. False off the map."""
    space = scene.space
    here = space.square(who)
    there = space.square(source)
    if not (here and there and space.map) or space.between(who, source) > EARSHOT:
        return False
    return here in paths_on(space.layout).within(there, space.map.squares_in(EARSHOT), frozenset())
