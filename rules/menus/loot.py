"""The menu Loot: who takes what from the beaten."""

from random import Random

from rules.engine.play import Play
from rules.engine.report import PUBLIC, Viewer
from rules.engine.scene import AnyScene, Scene
from rules.engine.state import AnyCombatant
from rules.engine.throws import Dice
from rules.menus.menu import Menu, Offer
from rules.requests.giving import Give
from rules.requests.roster import foes_in_sight
from rules.text.names import listed
from rules.text.refusal import Refusal
from rules.views.things import EVERYTHING, lootable, things_of

_ASKED = 4  # Of the party, whether they have room for anything.


def has_loot(scene: AnyScene) -> bool:
    """Whether there is anything to take. What a concealed sheet has room for is not asked."""
    return any(not scene.reads_figures(PUBLIC, who) or _has_room(scene, who) for who in _looters(scene)[:_ASKED])


def _looters(scene: AnyScene) -> list[AnyCombatant]:
    """Those of the party who are on their feet and have somebody to search."""
    foes = {piece.id for piece in foes_in_sight(scene)}
    party = [who for who in scene.in_the_open if who.id not in foes and scene.stands(who)]
    sides = {side for side in {who.side for who in party} if lootable(scene, side)}
    return [who for who in party if who.side in sides]


def fill(menu: Menu, scene: AnyScene, viewer: Viewer) -> None:
    if not (takers := {who.name: who for who in _looters(scene) if scene.controls(viewer, who)}):
        raise Refusal("Nobody of yours has a fallen or surrendered foe to search. /give hands things over.")
    roomy = (name for name, who in list(takers.items())[:_ASKED] if _has_room(scene, who))
    taker = takers[menu.choose("who", dict.fromkeys(takers, ""), next(roomy, None))]
    bodies = lootable(scene, taker.side)
    things = {thing: f"{who.name}'s" for who in reversed(bodies) for thing in things_of(scene, who)}
    item = menu.choose("item", {EVERYTHING: "All that fits"} | dict(sorted(things.items())))
    request = Give(item=item, to=taker.name, who=", ".join(who.name for who in bodies))
    menu.title = f"{taker.name} searches {listed([who.name for who in bodies], most=4)}"
    menu.notes.append(", ".join(sorted(things)))
    if cause := _refusal(scene, viewer, request, [taker, *bodies]):
        menu.notes.append(cause)
    else:
        menu.offers[""] = Offer(f"Take {item}", request)


def _has_room(scene: AnyScene, taker: AnyCombatant) -> bool:
    return any(
        not _refusal(scene, Viewer(referee=True), Give(to=taker.name, who=body.name), [taker, body])
        for body in lootable(scene, taker.side)
    )


def _refusal(scene: AnyScene, viewer: Viewer, request: Give, parties: list[AnyCombatant]) -> str | None:
    """Only the taker's sheet knows what it has room for, so the handover is tried on copies."""
    copies = [who.model_copy(deep=True) for who in parties]
    copy = Scene(scene.encounter.model_copy(update={"combatants": copies}), scene.rules, scene.catalogue)
    try:
        request.run(Play(copy, viewer, Dice(Random())))
    except Refusal as refusal:
        return str(refusal)
    return None
