"""Who has what to hand over, and who may take it."""

from rules.engine.lookup import likely_actors
from rules.engine.report import Viewer
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant, Combatant
from rules.sheets import handing
from rules.text.names import fold
from rules.views.suggest import Asking, Suggestion, continued, narrowed

EVERYTHING = "everything"
# A beast's sheet lists these as gear. They move only when they are named.
_BODILY = {"beak", "bite", "claw", "claws", "fangs", "fists", "hide", "hooves", "horns", "sting", "talons", "teeth"}


def things_of(scene: AnyScene, who: AnyCombatant) -> list[str]:
    return [thing for thing in handing.things(scene.rules.sheets, who.sheet) if fold(thing) not in _BODILY]


def is_beaten(scene: AnyScene, who: AnyCombatant) -> bool:
    """Fallen or surrendered. Those who have fled took their things with them."""
    return who.left != "fled" and not scene.stands(who)


def may_take_from(scene: AnyScene, viewer: Viewer, who: AnyCombatant) -> bool:
    return scene.controls(viewer, who) or (not who.hidden and is_beaten(scene, who) and bool(scene.own(viewer)))


def lootable(scene: AnyScene, side: str) -> list[AnyCombatant]:
    """The beaten of other sides, in sight, who have anything left."""
    return [who for who in scene.in_the_open if who.side != side and is_beaten(scene, who) and things_of(scene, who)]


def usual_givers(scene: AnyScene, viewer: Viewer, taker: AnyCombatant | None) -> list[AnyCombatant]:
    """With no `who`, a player gives their own. Their gift to themselves is loot, and so is a referee's to a player."""
    own = [who for who in likely_actors(scene, viewer) if who is not taker]
    if taker and (not own or (viewer.referee and taker.controller is not None)):
        return lootable(scene, taker.side) or own
    return own


def suggest_givers(asking: Asking) -> list[Suggestion]:
    scene = asking.scene
    givers = [who for who in scene.combatants if may_take_from(scene, asking.viewer, who)]
    givers.sort(key=lambda who: not is_beaten(scene, who))
    return continued(asking.typed, {who.name: ", ".join(things_of(scene, who)) or "nothing" for who in givers})


def suggest_takers(asking: Asking) -> list[Suggestion]:
    scene = asking.scene
    seen = [who for who in scene.combatants if scene.sees(asking.viewer, who)]
    seen.sort(key=lambda who: (who.controller is None, not scene.stands(who)))
    return narrowed(asking.typed, {who.name: who.side for who in seen})


def suggest_things(asking: Asking) -> list[Suggestion]:
    """`item` is typed before `who`, so until then it offers the caller's own things and the loot."""
    scene, viewer, named = asking.scene, asking.viewer, asking.piece("who")
    givers = [named] if isinstance(named, Combatant) else []
    if not asking.filled.get("who"):
        givers = [*(who for who in scene.in_the_open if is_beaten(scene, who)), *likely_actors(scene, viewer)]
    givers = [who for who in givers if may_take_from(scene, viewer, who)]
    hints = {thing: f"{who.name}'s" for who in givers for thing in things_of(scene, who)}
    everything = {EVERYTHING: "all that fits"} if hints and "," not in asking.typed else {}
    return continued(asking.typed, hints | everything, open_ended=True)
