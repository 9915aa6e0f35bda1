"""What there is to bring in before a fight: the menu Join, and the list of Add foes."""

from rules.engine.scene import AnyScene
from rules.menus.menu import Menu, Offer
from rules.requests.roster import Join
from rules.sheets.recipes import ANIMAL, RANDOM, random_sheets
from rules.text.names import exact
from rules.text.refusal import Refusal

_SAVED = "Your saved character"


def join(menu: Menu, scene: AnyScene, saved: list[str]) -> None:
    """Fill the menu Join with the characters that a player can join as, and buttons to join. Refuses if there is none.

    Their own `saved` characters come first, then stock ones of a player's role, random people, and the rest of the
    stock. A character is left out if a visible piece has its name already.
    """
    taken = [piece.name for piece in scene.pieces if not piece.hidden]
    sheets = {name: line for name, line in _sheets(scene, saved).items() if not exact(name, taken)}
    sheets |= random_sheets(scene.catalogue)
    sheets = {name: sheets[name] for name in sorted(sheets, key=lambda name: _place_in_join(scene, saved, name))}
    if not sheets:
        raise Refusal("Every stock character is here already. Type a stat line into /join.")
    name = menu.choose("sheet", sheets)
    is_any_role = name == RANDOM
    menu.title = "Join as a random character" if is_any_role else f"Join as {name}"
    menu.notes = [sheets[name]]
    menu.small_print.append("For a character of your own, type a stat line into /join.")
    if not is_any_role:
        menu.offers[""] = Offer(f"Join as {name}", Join(sheet=name))
    if scene.catalogue.recipes:
        menu.offers[RANDOM] = Offer("Random character", Join(sheet=RANDOM))


def _place_in_join(scene: AnyScene, saved: list[str], name: str) -> tuple[bool, ...]:
    """Return an entry's sort key in the menu Join.

    The saved come first, then stock characters named for a role that players are rolled in, such as Medic, then random
    people, and last the rest of the stock, who are mostly foes.
    """
    recipes = scene.catalogue.recipes
    roles = recipes.roles if recipes else {}
    is_random_person = name in random_sheets(scene.catalogue) and name != f"{RANDOM} {ANIMAL}"
    return name not in saved, name not in roles, not is_random_person


def foes_on_offer(scene: AnyScene, saved: list[str]) -> dict[str, str]:
    """Map each saved and stock character's name to its hint, for Add foes. Those that players are using come last."""
    party = {who.name for who in scene.combatants if who.controller is not None}
    return dict(sorted(_sheets(scene, saved).items(), key=lambda sheet: sheet[0] in party))


def _sheets(scene: AnyScene, saved: list[str]) -> dict[str, str]:
    """Map the name of each saved and stock character to its hint. A saved one hides its namesake in the stock."""
    stock = {name: line for name, line in scene.catalogue.stock.items() if not exact(name, saved)}
    return dict.fromkeys(saved, _SAVED) | stock
