"""Reading what a `/give` names: lists that are joined by `and`, and amounts in dice."""

import re

from rules.dice import DiceError
from rules.engine.play import AnyPlay
from rules.engine.scene import AnyScene
from rules.sheets.amounts import Typed, is_money
from rules.sheets.items import split_things
from rules.text.names import exact, quoted
from rules.text.refusal import Refusal

_MOST_DICE = 100
_AND = re.compile(r" (?:and|&) ", re.IGNORECASE)
_DICE = r"(?P<dice>(?P<count>[0-9]{1,6})d[0-9]{1,6}(?: ?[-+] ?[0-9]{1,6})?(?: ?[x*×] ?[0-9]{1,6})?)"
_DICE_FIRST = re.compile(rf"{_DICE} (?P<name>[^(]+)", re.IGNORECASE)
_DICE_LAST = re.compile(rf"(?P<name>\S+) {_DICE}", re.IGNORECASE)


def gear_names(scene: AnyScene) -> list[str]:
    """List the names of the catalogue's weapons and armour."""
    return [*getattr(scene.catalogue, "weapons", ()), *getattr(scene.catalogue, "armour", ())]


def with_commas(scene: AnyScene, typed: str) -> str:
    """Return a typed list with a comma for each `and` that stands beside a sum or gear, as in `Cr 50 and Rope`.

    `Ball and chain` stays one thing.
    """
    if not _AND.search(typed):
        return typed
    gear = gear_names(scene)
    things = []
    for thing in split_things(typed):
        parts = _AND.split(thing.removeprefix("and "))
        is_one_thing = "(" in thing or exact(thing, gear)
        joins_money_or_gear = any(Typed(part).form != "count" or exact(part, gear) for part in parts)
        if joins_money_or_gear and not is_one_thing:
            things += parts
        else:
            things.append(thing.removeprefix("and "))
    return ", ".join(things)


def with_amounts_rolled(play: AnyPlay, typed: str) -> str:
    """Roll the dice in a typed list, as in `2d6x10 gp` or `1d4 Medkits`, and return it with numbers in their place.

    Each amount is at least 1, and the referees see the rolls. Refuses bad dice, or too many.
    """
    return ", ".join(_rolled(play, thing) for thing in split_things(typed))


def _rolled(play: AnyPlay, thing: str) -> str:
    """Return one typed thing with any dice in its amount rolled, to at least 1: `1d4 Medkits` may give `Medkits x3`.

    Dice after a name that is not money are a weapon's damage, and stay. The roll is told to the referees, and bad dice
    are refused.
    """
    match = _DICE_FIRST.fullmatch(thing) or _DICE_LAST.fullmatch(thing)
    # Dice after any other name are a weapon's damage.
    if not match or (match.re is _DICE_LAST and not is_money(match["name"])):
        return thing
    if int(match["count"]) > _MOST_DICE:
        raise Refusal(f"An amount takes at most {_MOST_DICE} dice.")
    try:
        thrown = play.dice.roll(match["dice"].replace(" ", ""))
    except DiceError as error:
        raise Refusal(f"In {quoted(thing)}: {error.message}") from None
    name = match["name"]
    amount = max(thrown.total, 1)
    play.to_referees().roll(f"Amount of {name}", thrown, verdict="at least 1" if thrown.total < 1 else "")
    if not is_money(name):
        return f"{name} x{amount}"
    return thing.replace(match["dice"], str(amount), 1)
