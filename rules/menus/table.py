"""The menus for before a fight: Join and Add foes."""

from rules.engine.scene import AnyScene
from rules.engine.state import PARTY
from rules.menus.menu import Menu, Offer
from rules.requests.roster import Add, Join
from rules.sheets.recipes import RANDOM, random_sheets
from rules.text.names import exact
from rules.text.refusal import Refusal

_COUNTS = (1, 2, 3, 4, 5, 6, 8, 10, 12)
_SAVED = "Your saved character"


def join(menu: Menu, scene: AnyScene, saved: list[str]) -> None:
    taken = [piece.name for piece in scene.pieces if not piece.hidden]
    sheets = {name: line for name, line in _sheets(scene, saved).items() if not exact(name, taken)}
    sheets |= random_sheets(scene.catalogue)
    if not sheets:
        raise Refusal("Every stock character is here already. Type a stat line into /join.")
    name = menu.choose("sheet", sheets)
    menu.title, menu.notes = f"Join as {name}", [sheets[name]]
    menu.small_print.append("For a character of your own, type a stat line into /join.")
    menu.offers[""] = Offer(f"Join as {name}", Join(sheet=name))
    if scene.catalogue.recipes and name != RANDOM:
        menu.offers[RANDOM] = Offer("Random character", Join(sheet=RANDOM))


def add_foes(menu: Menu, scene: AnyScene, saved: list[str]) -> None:
    sheets = _sheets(scene, saved)
    party = [who.name for who in scene.combatants if who.controller is not None]
    name = menu.choose("sheet", sheets, next((each for each in scene.catalogue.stock if each not in party), None))
    counts = {f"{count} of them": count for count in _COUNTS}
    count = counts[menu.choose("count", dict.fromkeys(counts, ""))]
    menu.title, menu.notes = name if count == 1 else f"{name} × {count}", [sheets[name]]
    menu.small_print.append("/encounter add takes any stat line, and can hide them.")
    menu.offers_build = not scene.fight and any(who.side == PARTY and scene.stands(who) for who in scene.combatants)
    menu.offers[""] = Offer("Add", Add(sheet=name, count=count))


def _sheets(scene: AnyScene, saved: list[str]) -> dict[str, str]:
    stock = {name: line for name, line in scene.catalogue.stock.items() if not exact(name, saved)}
    return dict.fromkeys(saved, _SAVED) | stock
