"""A ruleset's figures, read from its folder in `data/`."""

import tomllib
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from typing import Any, Literal, Protocol, TypeVar

from pydantic import Field, model_validator

from rules.engine.conditions import Condition
from rules.engine.words import Word
from rules.stored import Model
from rules.text import exact, limits

GEAR_KINDS = ("weapons", "armour", "vehicles")


class Gear(Model):
    """A weapon, a piece of armour or a vehicle. Its fields are flat, so that it fits a row of a spreadsheet."""

    name: str = Field(min_length=1, max_length=limits.NAME)


class Foes(Model):
    """Some foes of the practice scenario: a stat line, and how many."""

    sheet: str
    count: int = 1


class Scenario(Model):
    """A fight that is ready on the practice table."""

    name: str
    range: str | None = None
    map: str = "street"  # A stock map.
    players: tuple[str, str]  # Stat lines.
    foes: list[Foes]


class FoeKind(Model):
    """Stock characters that belong together, such as pirates or undead. `/encounter build` draws a fight from one."""

    members: list[str] = Field(min_length=1)  # Stock names, the weakest first.
    leaders: list[str] = Field(min_length=1)  # Stock names, the weakest first. A fight has one leader at most.
    places: list[str] = Field(default_factory=list)  # The kinds of random map that they are met in. None means any.
    loot: list[str] = Field(default_factory=list)  # Items that one of them may carry, with dice in square brackets.


class Recipes(Model):
    """How `sheet:random` rolls a stat line. In a recipe, `[2d6]` is rolled, and `{a|b}` is one of a and b."""

    names: Literal["modern", "old"]  # The list in data/names that people are named from.
    common: str = ""  # The parts that come before those of every role.
    roles: dict[str, str] = Field(min_length=1)
    aliases: dict[str, str] = Field(default_factory=dict)  # Other words for roles: `Medic` for `Cleric`.
    animal: str


class Guide(Model):
    """What `/help` says of a ruleset, beside its actions, words and options."""

    credit: str
    stat_lines: list[str]  # Examples, which a test reads.
    stat_line_notes: str = ""
    weapon_skills: str = ""  # Which skills attacks use, for somebody who has typed another.
    typed_dice: str = ""
    own_gear: dict[str, str] = Field(default_factory=dict)  # By kind, an example of gear of one's own.
    lacks: dict[str, str] = Field(default_factory=dict)  # By missing command, `vehicle` too: what to do instead.
    rulings: dict[str, str] = Field(default_factory=dict)  # Our house rulings, by subject.

    def idle_skill_warnings(self, skills: Iterable[str]) -> list[str]:
        """Write a warning for each of these skills that it counts for no weapon, with advice on those that do."""
        return [f"{skill} counts for no weapon. {self.weapon_skills}" for skill in skills]


class Imports(Model):
    """What a game's sheets take from an imported character, beyond the figures, skills, counters and items
    that all do.
    """

    # A UPP; a score with a wound, `END 4/7`; a skill's speciality; rated armour; actions in full, with multiattacks
    # and spells; and lists of saves, defences and traits.
    takes: list[Literal["upp", "wounded score", "speciality", "armour", "action", "listing"]] = Field(
        default_factory=list
    )
    skill: Literal["level", "bonus", "chance"] = "level"  # What a skill's bare number is.
    armour_label: str = "armour"  # The label of an imported armour's rating: `Cloth (armour 5)`.
    bare_speed: Literal["m", "ft"] | None = None  # The unit of a Speed that has none, if the game reads Speed.
    weapon_sorts: list[str] = Field(default_factory=list)  # Words for a weapon of one's own, such as `melee`.
    weapon_figures: list[str] = Field(default_factory=list)  # Labels in a weapon's brackets, such as `AP`.


class MapFigures(Model):
    """A game's figures for movement on the map, and its situation words for what the map shows.

    A stride is as far as somebody moves for one payment of `cost`.
    """

    square: float = 1.5  # The width of a square, in metres.
    walk: float = 10  # Metres in a stride.
    run: float | None = None  # None where nobody runs.
    # What a stride or a door costs, in the units of the `Allowance`. With 0, a round has one free stride.
    cost: int = 0
    strides: int = 1  # The most in a round.
    slowed: dict[str, float] = Field(default_factory=dict)  # By effect, the share of their speed that is left.
    walks_into_blows: bool = False  # A walk and a blow make one turn, so the tactic holds the walk against no blow.
    ram_width: float = 3  # Metres. A ram must pass this near.
    crawl: float = 30  # Metres a round. A vehicle that is no faster can be left or boarded as if it stood.
    boarding: float = 3  # Metres from which a vehicle can be boarded in a fight.
    # The situation words that the map puts on an attack. An empty one is none.
    low_cover: str = ""
    corner_cover: str = ""
    own_gaits: tuple[str, str] = ("", "")  # The attacker has walked this round, or has run.
    target_gaits: tuple[str, str] = ("", "")
    target_metres: str = ""  # A word that takes the metres which the target has moved.
    into_melee: str = ""


def _common_conditions() -> dict[str, Condition]:
    """Load the conditions that all games share from data/common, by name."""
    return {name: Condition.model_validate(row) for name, row in read_folder("common")["conditions"].items()}


class Catalogue(Model):
    """A ruleset's figures and gear.

    A ruleset adds `weapons`, `armour` and `vehicles` (gear by name), and `tables` (a model of our own tables). A server
    may add to the first three and replace any field of the fourth. In a game that is data it may also give
    `conditions`, `options` and `stock`. Other fields are the game's, and fixed.
    """

    words: dict[str, Word] = Field(default_factory=dict)
    conditions: dict[str, Condition] = Field(default_factory=_common_conditions)
    options: dict[str, bool | int | str] = Field(default_factory=dict)  # Defaults, in place of the options' own.
    stock: dict[str, str]  # Stock characters: a name, and the rest of the stat line.
    kinds: dict[str, FoeKind] = Field(default_factory=dict)  # By a plural in lower case: `pirates`.
    recipes: Recipes | None = None
    full_rest: str | None = None  # The situation of a rest in an adventure, where time alone restores nothing.
    issued: list[str] = Field(default_factory=list)  # The parts of a stat line that a name alone gets.
    aliases: dict[str, str] = Field(default_factory=dict)  # Everyday names for gear, each with its listed name.
    map: MapFigures = MapFigures()
    imports: Imports = Imports()
    scenario: Scenario
    guide: Guide

    def weapon_known_as(self, everyday: str) -> str | None:
        """Return the listed weapon that an everyday name stands for, or None if it stands for none."""
        meant = self.aliases.get(exact(everyday, self.aliases) or "")
        return meant if meant in getattr(self, "weapons", ()) else None

    @model_validator(mode="before")
    @classmethod
    def _name_the_gear(cls, raw: dict[str, Any]) -> dict[str, Any]:
        """Return the raw data with each piece of gear given its key as its `name`, unless it has one already."""
        named = dict(raw)
        for kind in GEAR_KINDS:
            if kind in raw:
                named[kind] = {name: {"name": name} | row for name, row in raw[kind].items()}
        return named


C = TypeVar("C", bound=Catalogue)


class _BoundedRow(Protocol):
    @property
    def up_to(self) -> int | None: ...


R = TypeVar("R", bound=_BoundedRow)


def row_for(rows: Sequence[R], figure: float) -> R:
    """Return the first row of a table whose `up_to` is at least the figure, or else the last row."""
    for row in rows:
        if row.up_to is not None and figure <= row.up_to:
            return row
    return rows[-1]


@cache
def read_folder(folder: str) -> dict[str, Any]:
    """Return every TOML file of `data/<folder>` as one document. The result is shared: copy before changing it.

    A table such as `[stock]` may be spread over several files, but an entry that is in two raises ValueError.
    `stock.toml` is read first, so that menus list its player characters ahead of a bestiary.
    """
    merged: dict[str, Any] = {}
    toml_files = [file for file in (files("data") / folder).iterdir() if file.name.endswith(".toml")]
    for file in sorted(toml_files, key=lambda file: (file.name != "stock.toml", file.name)):
        document = tomllib.loads(file.read_text(encoding="utf-8"))
        for key, value in document.items():
            if key not in merged:
                merged[key] = value
            elif isinstance(value, dict) and merged[key].keys().isdisjoint(value):
                merged[key] |= value
            else:
                raise ValueError(f"data/{folder}/{file.name} repeats an entry of {key}")
    return merged
