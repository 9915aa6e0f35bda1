"""People on request: rolling a stat line from a ruleset's recipes, for `sheet:random` and `random Medic`."""

import re
from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from rules.dice.inline import fill_in
from rules.engine.catalogue import Catalogue, Recipes, read_folder
from rules.text.names import exact, fold, pick
from rules.text.refusal import Refusal

RANDOM = "random"
ANIMAL = "animal"
_CHOICE = re.compile(r"\{(?P<options>[^{}]*)\}")  # `{Rifle|Shotgun}`.


class Person(NamedTuple):
    """A character that was rolled at random."""

    name: str
    role: str
    parts: str  # The rest of the stat line.

    @property
    def stat_line(self) -> str:
        """The whole stat line: the name, and then the parts."""
        return f"{self.name}, {self.parts}"


def asks_for_random(typed: str) -> bool:
    """Whether a typed sheet is `random` or `random Medic`. With a comma it is the stat line of somebody so named."""
    return "," not in typed and fold(typed).split()[:1] == [RANDOM]


def random_sheets(catalogue: Catalogue) -> dict[str, str]:
    """Map each text that gives a random sheet, such as `random Medic`, to a hint. Empty if the game has no recipes."""
    if not catalogue.recipes:
        return {}
    roles = {f"{RANDOM} {role}": "rolled, with a name" for role in (*catalogue.recipes.roles, ANIMAL)}
    return {RANDOM: "a character of any role, rolled with a name"} | roles


def roll_person(typed: str, catalogue: Catalogue, taken: Iterable[str], rng: Random) -> Person:
    """Roll what `random` or `random Medic` asks for, under a name that is not taken.

    `random` alone chooses any role but the animal. A stock character that has no recipe keeps its figures, and gets
    only the name. Refuse an unknown role, or a game with no recipes.
    """
    recipes = catalogue.recipes
    if not recipes:
        raise Refusal("This ruleset has no recipes for random characters. Type a stat line or a stock name.")
    wanted = fold(typed).removeprefix(RANDOM).strip()
    role = _role(wanted, recipes, catalogue) if wanted else rng.choice(list(recipes.roles))
    if role == ANIMAL:
        parts = roll_text(recipes.animal, rng)
    elif role in recipes.roles:
        parts = roll_text(", ".join(filter(None, [recipes.common, recipes.roles[role]])), rng)
    else:
        parts = catalogue.stock[role]
    name = _free_name(_names_for(role, recipes), taken, rng)
    return Person(name, role, parts)


def roll_text(recipe: str, rng: Random) -> str:
    """Choose one part of each `{a|b}`, and then put totals in place of dice such as `[2d6]`."""
    chosen = _CHOICE.sub(lambda choice: rng.choice(choice["options"].split("|")), recipe)
    text, _ = fill_in(chosen, lambda sides: rng.randint(1, sides))
    return text


def _role(wanted: str, recipes: Recipes, catalogue: Catalogue) -> str:
    """Return the name of the role or stock character that was typed, by name or alias.

    A part of a name will do for a role, but not for a stock character or an alias. Refuses what fits none, or several.
    """
    roles = [*recipes.roles, ANIMAL]
    if alias := exact(wanted, recipes.aliases):
        return recipes.aliases[alias]
    return exact(wanted, roles) or exact(wanted, catalogue.stock) or pick(wanted, roles, "random character")


def _names_for(role: str, recipes: Recipes) -> list[str]:
    """List the names that a random character may get: two-word ones for an animal, else the game's list."""
    lists = read_folder("names")
    if role == ANIMAL:
        return [f"{first} {last}" for first in lists["animal_first"] for last in lists["animal_last"]]
    return list(lists[recipes.names])


def _free_name(names: list[str], taken: Iterable[str], rng: Random) -> str:
    """Choose at random one of the names that is not taken or, once all are, two of them together."""
    in_use = set(map(fold, taken))
    free = [name for name in names if fold(name) not in in_use]
    if not free:
        doubled = (f"{first} {second}" for first in names for second in names if first != second)
        free = [name for name in doubled if fold(name) not in in_use]
    return rng.choice(free)
