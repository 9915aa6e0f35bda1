"""Conditions as data: what an effect of some name does to its bearer. `effects.py` puts them on and ends them."""

import re
from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from rules.engine.bounds import modest_dice, signed_dice, tidy_dice
from rules.stored import Model
from rules.text.names import exact, fold, quoted
from rules.text.refusal import Refusal

# The kinds of roll that a condition may bear on. A check or a save may also be narrowed, as in `DEX save`.
ATTACK, CHECK, SAVE, INITIATIVE = "attack", "check", "save", "initiative"
FLANKING = "attack beside an ally"  # One of the attacker's side stands next to the target.
MELEE, WITH_ADVANTAGE = "melee attack", "attack with advantage"
AGAINST, NEAR_AGAINST, FAR_AGAINST = "attack against", "near attack against", "far attack against"
_PLAIN_KINDS = (ATTACK, CHECK, SAVE, INITIATIVE, FLANKING, MELEE, WITH_ADVANTAGE, AGAINST, NEAR_AGAINST, FAR_AGAINST)
_WITH_AMOUNT = re.compile(r"(.*?\D) ([0-9]\S*|d[0-9]\S*)")


def _kind_of_roll(typed: str) -> str:
    """Return a kind of roll in lower case. Raises ValueError unless it is a known kind, a save or a check."""
    kind = fold(typed)
    if kind not in _PLAIN_KINDS and not kind.endswith((" save", " check")):
        raise ValueError(f"a kind of roll is one of {', '.join(_PLAIN_KINDS)}; or one such as DEX save or STR check")
    return kind


RollKinds = Annotated[list[Annotated[str, AfterValidator(_kind_of_roll)]], Field(max_length=20)]


class Condition(Model):
    """What holds while somebody has an effect of this name. Its fields are flat, so that it fits a spreadsheet."""

    hint: str = Field(default="", max_length=100)
    aliases: list[str] = Field(default_factory=list, max_length=10)
    spell: str | None = None  # The spell that gives it. `/effect add` takes that name too.
    group: str | None = None  # Conditions of one group replace each other.
    advantage: RollKinds = Field(default_factory=list)
    disadvantage: RollKinds = Field(default_factory=list)
    fails: RollKinds = Field(default_factory=list)  # These fail with no roll.
    dm: Annotated[str, signed_dice()] | None = None  # A modifier to the rolls in `dm_on`: `2`, `1d4` or `-1d4`.
    dm_on: RollKinds = Field(default_factory=list)  # The rolls that `dm` goes on.
    ac: int = Field(default=0, ge=-99, le=99)
    least_ac: int | None = Field(default=None, ge=0, le=99)  # It stands in for a lower AC on the sheet, before `ac`.
    least_ac_adds: str | None = None  # The score whose modifier is added to `least_ac`.
    no_actions: bool = False
    speed: float = Field(default=1, ge=0, le=10)  # Times the usual. With 0 the bearer cannot move.
    critical: bool = False  # A hit from beside the bearer is critical.
    resists: list[str] = Field(default_factory=list, max_length=20)  # Types of damage, or `all`.
    immune: list[str] = Field(default_factory=list, max_length=20)
    # What the effect's amount does to the bearer as their turn starts.
    each_turn: Literal["harm", "healing"] | None = None
    adds_damage: RollKinds = Field(default_factory=list)  # A hit of these kinds also does the effect's amount.
    once_a_turn: bool = False  # Whether `adds_damage` applies only once in a turn.
    amount: Annotated[str, modest_dice()] | None = None  # The amount to use when the effect names none.
    damage_type: str | None = None
    used_up: bool = False  # It ends with the first roll that it bears on.
    needs_freedom: bool = False  # It does nothing while another condition stops the bearer acting or moving.
    escapable: bool = False  # When an action gives it with no save to end it, the bearer can spend an action to escape.
    needs_holder: bool = False  # When an action gives it, it ends if that action's user can no longer act.
    ends_when_harmed: bool = False
    ends_with_next_turn: bool = False  # Given with no duration, it ends as its bearer's next turn starts.
    ends_with_fight: bool = False
    eases_to: str | None = None  # What a rest that eases conditions leaves in its place: a condition, or `nothing`.


def read_condition(text: str, conditions: Mapping[str, Condition]) -> tuple[str, str | None] | None:
    """Read `paralysed` or `burning 1d6`, and return the condition's name with its amount or None.

    Returns None if the text names no condition. Refuses an amount that is malformed, or that the condition does not
    take.
    """
    spellings = {spelling: name for name, each in conditions.items() for spelling in (name, *each.aliases)}
    if spelling := exact(text, spellings):
        return spellings[spelling], None
    match = _WITH_AMOUNT.fullmatch(text)
    if not match or not (spelling := exact(match[1], spellings)):
        return None
    name = spellings[spelling]
    if not (conditions[name].each_turn or conditions[name].adds_damage):
        raise Refusal(f"“{name}” takes no amount, so leave {quoted(match[2])} out.")
    try:
        return name, tidy_dice(match[2])
    except ValueError:
        raise Refusal(f"{quoted(match[2])} is no amount. Give a number or plain dice, as in “{name} 1d6”.") from None


def given_by(spell: str, conditions: Mapping[str, Condition]) -> str | None:
    """Return the name of the condition that the spell of this name gives, as Bless gives `blessed`, or None."""
    by_spell = {each.spell: name for name, each in conditions.items() if each.spell}
    found = exact(spell, by_spell)
    return by_spell[found] if found else None
