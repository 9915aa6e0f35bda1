"""Who has what to hand over, and who may take it."""

from typing import Any

from rules.engine.lookup import likely_actors
from rules.engine.report import Viewer
from rules.engine.scene import AnyScene
from rules.engine.state import PARTY, AnyCombatant, Combatant
from rules.sheets import handing
from rules.sheets.bodily import is_bodily
from rules.sheets.model import Item
from rules.text.names import fold, listed
from rules.views.stash import STASH, WORLD, contents, means
from rules.views.suggest import Asking, Suggestion, continued, narrowed

EVERYTHING = "everything"


def is_everything(typed: str) -> bool:
    """Whether the typed text is `everything` or `all`, in any case."""
    return fold(typed) in (EVERYTHING, "all")


def loot_on(scene: AnyScene, sheet: Any) -> list[str]:
    """List the gear and items that can be carried off from a sheet, each as it would be typed.

    A beast's sheet lists its claws and hide as gear. Those are left out, and move only when they are named.
    """
    reader = scene.rules.sheets
    body = [name for name in reader.gear(sheet) if is_bodily(name)]
    return [thing for thing in handing.things(reader, sheet) if thing not in body]


def things_of(scene: AnyScene, who: AnyCombatant) -> list[str]:
    """List what a search of the combatant would find, each thing as it would be typed.

    Parts of the body are left out.
    """
    return loot_on(scene, who.sheet)


def owners_by_thing(scene: AnyScene, holders: list[AnyCombatant]) -> dict[str, list[str]]:
    """Map each thing that can be looted to the names of the holders who have it. Equal purses are one thing."""
    owners: dict[str, list[str]] = {}
    for who in holders:
        for thing in things_of(scene, who):
            owners.setdefault(thing, []).append(who.name)
    return owners


def sums_in_all(holders: list[AnyCombatant]) -> list[str]:
    """List the total, such as `Cr 1600`, of each kind of money that more than one of the holders has."""
    purses: dict[str, list[Item]] = {}
    for who in holders:
        for item in handing.items_on(who.sheet):
            if item.form != "count":
                purses.setdefault(fold(item.name), []).append(item)
    sums = []
    for same_kind in purses.values():
        if len(same_kind) > 1:
            total = sum(item.amount for item in same_kind)
            sums.append(str(same_kind[0].model_copy(update={"amount": total})))
    return sums


def whose(owners: list[str]) -> str:
    """Write a hint that names a thing's owners: `Pirate 1's and Pirate 2's`. Past three, the rest are counted."""
    return listed([f"{name}'s" for name in owners], most=3)


def is_beaten(scene: AnyScene, who: AnyCombatant) -> bool:
    """Whether a combatant has fallen or surrendered, and so can be looted. It is False for one who has fled."""
    return who.left != "fled" and not scene.stands(who)


def may_take_from(scene: AnyScene, viewer: Viewer, who: AnyCombatant) -> bool:
    """Whether the viewer may take things from a combatant: one whom they control, or a beaten one who is not hidden.

    Only a viewer with a combatant of their own may loot.
    """
    return scene.controls(viewer, who) or (not who.hidden and is_beaten(scene, who) and bool(scene.own(viewer)))


def lootable(scene: AnyScene, side: str) -> list[AnyCombatant]:
    """List the combatants of other sides than `side` who have fallen or surrendered, are not hidden, and have loot."""
    return [who for who in scene.in_the_open if who.side != side and is_beaten(scene, who) and things_of(scene, who)]


def usual_givers(scene: AnyScene, viewer: Viewer, taker: AnyCombatant | None) -> list[AnyCombatant]:
    """List who gives when `/give` names no giver: usually the viewer's likeliest combatants, other than the taker.

    If there are none, or a referee gives to a player's combatant, it is the taker's beaten foes who have loot, if any.
    """
    own = [who for who in likely_actors(scene, viewer) if who is not taker]
    if taker and (not own or (viewer.referee and taker.controller is not None)):
        return lootable(scene, taker.side) or own
    return own


def suggest_givers(asking: Asking) -> list[Suggestion]:
    """Suggest where things may come from: for a referee the world, then the stash unless empty, then combatants.

    The combatants are those whom the viewer may take from, the beaten first.
    """
    scene = asking.scene
    givers = [who for who in scene.combatants if may_take_from(scene, asking.viewer, who)]
    givers.sort(key=lambda who: not is_beaten(scene, who))
    hints = {who.name: ", ".join(things_of(scene, who)) or "nothing" for who in givers}
    coffers = {WORLD: "pay, or anything new"} if asking.viewer.referee else {}
    if scene.encounter.stash:
        coffers[STASH] = ", ".join(contents(scene, scene.encounter.stash))
    return continued(asking.typed, coffers | hints)


def suggest_takers(asking: Asking) -> list[Suggestion]:
    """Suggest who may be given something: players' combatants, then the party, the stash, the world and others."""
    scene = asking.scene
    seen = [who for who in scene.combatants if scene.sees(asking.viewer, who)]
    seen.sort(key=lambda who: (who.controller is None, not scene.stands(who)))
    players = {who.name: who.side for who in seen if who.controller is not None}
    coffers = {PARTY: "split evenly", STASH: "the party's shared pile", WORLD: "spent, and gone"}
    return narrowed(asking.typed, players | coffers | {who.name: who.side for who in seen})


def suggest_things(asking: Asking) -> list[Suggestion]:
    """Suggest the next in a list of things to give: what the giver named by `who` has, and `everything`.

    `item` is typed before `who`, so until then these are the things of the beaten, the caller and the stash. Nothing is
    shown of a giver whom the viewer may not take from.
    """
    scene = asking.scene
    viewer = asking.viewer
    named = asking.piece("who")
    givers = [named] if isinstance(named, Combatant) else []
    if not asking.filled.get("who"):
        givers = [*(who for who in scene.in_the_open if is_beaten(scene, who)), *likely_actors(scene, viewer)]
    givers = [who for who in givers if may_take_from(scene, viewer, who)]
    givers = list({who.id: who for who in givers}.values())
    hints = {thing: whose(owners) for thing, owners in owners_by_thing(scene, givers).items()}
    if not asking.filled.get("who") or means(scene, viewer, asking.filled["who"], STASH):
        hints |= {thing: "in the stash" for thing in contents(scene, scene.encounter.stash) if thing not in hints}
    everything = {EVERYTHING: "all that fits"} if hints and "," not in asking.typed else {}
    return continued(asking.typed, hints | everything, open_ended=True)
