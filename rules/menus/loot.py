"""The menu Loot: who takes what from the beaten."""

from contextlib import suppress

from rules.engine.report import PUBLIC, Viewer
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant
from rules.menus.menu import Menu, Offer
from rules.requests.giving import Give
from rules.requests.handover import plan_handover
from rules.requests.roster import foes_in_sight
from rules.text.names import listed
from rules.text.refusal import Refusal
from rules.views.things import EVERYTHING, lootable, owners_by_thing, sums_in_all, whose

_ASKED = 6  # So many of the party are checked for whether they have room for anything.


def takers(scene: AnyScene) -> list[AnyCombatant]:
    """List those of the party's first six searchers who have room for something that a beaten foe has.

    A searcher whose sheet is concealed is listed without asking what they have room for.
    """
    return [who for who in _looters(scene)[:_ASKED] if not scene.reads_figures(PUBLIC, who) or _has_room(scene, who)]


def _looters(scene: AnyScene) -> list[AnyCombatant]:
    """List the party's members who are on their feet and have somebody to search."""
    foes = {piece.id for piece in foes_in_sight(scene)}
    party = [who for who in scene.in_the_open if who.id not in foes and scene.stands(who)]
    sides = {who.side for who in party}
    sides_with_loot = {side for side in sides if lootable(scene, side)}
    return [who for who in party if who.side in sides_with_loot]


def fill(menu: Menu, scene: AnyScene, viewer: Viewer) -> None:
    """Fill the menu Loot: a list of the viewer's searchers, a list of what the beaten have, and a button to take the
    pick.

    If the pick cannot be taken, a note says why in place of the button. Refuses a viewer who has nobody able to search.
    """
    if not (searchers := {who.name: who for who in _looters(scene) if scene.controls(viewer, who)}):
        raise Refusal("Nobody of yours is on their feet with a beaten foe to search. /give hands things over.")
    roomy = (name for name, who in list(searchers.items())[:_ASKED] if _has_room(scene, who))
    taker = searchers[menu.choose("who", dict.fromkeys(searchers, ""), next(roomy, None))]
    bodies = lootable(scene, taker.side)
    owners = dict(sorted(owners_by_thing(scene, bodies).items()))
    hints = {EVERYTHING: "All that fits"}
    hints |= dict.fromkeys(sums_in_all(bodies), "All their purses together")
    hints |= {thing: whose(names) for thing, names in owners.items()}
    item = menu.choose("item", hints)
    givers = [who for who in bodies if item not in owners or who.name in owners[item]]
    menu.title = f"{taker.name} searches {listed([who.name for who in bodies], most=4)}"
    menu.notes.append(", ".join(_with_count(thing, len(names)) for thing, names in owners.items()))
    try:
        plan_handover(scene, viewer, givers, taker, item)
    except Refusal as refusal:
        menu.notes.append(str(refusal))
    else:
        request = Give(item=item, to=taker.name, who=", ".join(who.name for who in givers))
        menu.offers[""] = Offer(f"Take {item}", request)


def _with_count(thing: str, owners: int) -> str:
    """Label a thing, adding how many have one unless only one does: `Knife (on 3 of them)`."""
    return thing if owners == 1 else f"{thing} (on {owners} of them)"


def _has_room(scene: AnyScene, taker: AnyCombatant) -> bool:
    """Whether the taker has a place for anything that the beaten have."""
    for body in lootable(scene, taker.side):
        with suppress(Refusal):
            plan_handover(scene, Viewer(referee=True), [body], taker)
            return True
    return False
