"""The shape of a game's folder in `data/`. Each figure that a game leaves out switches its mechanism off."""

from functools import cached_property
from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from rules.engine import Model, catalogue, modest_dice
from rules.sheets.model import RestKind
from .attack_model import Attack


class RollingSystem(Model):
    """One way of rolling checks and attacks."""

    defence: int  # The number to beat against a target who has no AC.
    point: float  # What each point of a situation word's modifier, such as cover's, is worth with these dice.


_SYSTEMS = {
    "1d20": RollingSystem(defence=10, point=1),
    "2d6": RollingSystem(defence=8, point=0.5),
    "3d6": RollingSystem(defence=11, point=0.5),
    "1d100": RollingSystem(defence=0, point=5),
}


class ScoreRules(Model):
    """The scores that a sheet may have, such as `STR 18`."""

    names: dict[str, str] = Field(default_factory=dict)  # Each with its name in full.
    # With `modifier`, a score adds half of its lead over `average` to a roll. With `under`, a check rolls at or
    # under the score.
    use: Literal["modifier", "under"] = "modifier"
    average: int = 10
    initiative: str | None = None  # The score that gives initiative, where a sheet has no Init.
    skills: dict[str, str] = Field(default_factory=dict)  # The score behind each skill.
    finesse: list[str] = Field(default_factory=list)  # A finesse weapon takes the best of these scores.
    casting: list[str] = Field(default_factory=list)  # A spell takes the best of these, unless the sheet names one.


class Levels(Model):
    """What follows from a sheet's `Level`."""

    # The bonus at each level from 1 up. The last holds for all higher levels.
    proficiency: list[int] = Field(default_factory=lambda: [0])
    spell_dc: int = 8  # Before the proficiency and the caster's modifier.
    cantrips: list[int] = Field(default_factory=list)  # The levels at which a cantrip's dice grow.


class HitDiceRules(Model):
    """What follows from a sheet's `HD`. Each list is by the number of dice, from 1 up. Its last is for any more."""

    sides: int = 8
    give_hit_points: bool = False  # They are rolled for a new sheet that has no HP.
    attack_bonus: list[int] = Field(default_factory=list)
    saves: list[int] = Field(default_factory=list)  # The number to reach, for a save that is not on the sheet.
    spent_with: str | None = None  # If set, hit dice can be spent to heal, each with this score's modifier.


class Concentration(Model):
    """The save that keeps a spell up after harm: against half the damage, or `least_dc` if that is more."""

    save: str
    least_dc: int


class DyingRules(Model):
    """Death saves, under the option `at-zero`."""

    dc: int = 10
    saves: int = 3  # Successes to be stable, or failures to die.
    first_aid: str = "Medicine"  # The check that makes somebody stable, against the same DC.
    wakes_after: Annotated[str, modest_dice()] = "1d4"  # Hours, after which the stable have 1 HP.


class RestRule(Model):
    """What a rest of one kind restores. Its name is a situation word of `/rest`."""

    least: str | None = None  # How long it takes: `8 h`.
    heals: Literal["all", "hit dice"] | Annotated[str, modest_dice()] | None = None  # Dice heal per `least`.
    needs_hit_points: bool = False  # It does nothing for those at 0 HP.
    fills: list[RestKind] = Field(default_factory=list)  # It fills the counters and actions that name these rests.
    counters: list[str] = Field(default_factory=list)  # It also fills counters with these prefixes; `*` is any.
    # It never fills counters with these prefixes, unless they name a rest.
    spares: list[str] = Field(default_factory=list)
    hit_dice: float = 0  # The share of all hit dice that comes back.
    eases: bool = False  # Each condition that has an `eases_to` becomes that milder one.


class Degrees(Model):
    """How well a percentile roll went, under the option `degrees`."""

    model_config = ConfigDict(frozen=True)

    hard: int = 2  # A hard success is within the chance divided by this.
    extreme: int = 5  # Likewise for an extreme one.
    critical: int = 1
    fumble: int = 100
    poor_chance: int = 50  # A chance under this fumbles from `poor_fumble` up.
    poor_fumble: int = 96  # The least roll that fumbles a poor chance.


class Dodge(Model):
    """The skill that a target rolls to dodge a melee attack."""

    skill: str
    score: str  # Half of this stands in for one who lacks the skill.


class Figures(Model):
    """The `[figures]` table of a game's data, which chooses its mechanisms and gives their numbers."""

    title: str
    unarmed: Attack
    systems: dict[str, RollingSystem] = Field(
        default_factory=lambda: dict(_SYSTEMS)
    )  # Each way of rolling, by its dice.
    scores: ScoreRules = ScoreRules()
    levels: Levels = Levels()
    hit_dice: HitDiceRules = HitDiceRules()
    damage_types: list[str] = Field(default_factory=list)  # With none listed, any word is a type.
    unarmoured: int = 19  # An AC that goes down and one that goes up add up to this, as THAC0 and a bonus do.
    ac_goes_down: bool = False  # A lone AC under 10 goes down, and a sheet shows it both ways.
    same_saves: dict[str, str] = Field(default_factory=dict)  # Saves that are another by a second name.
    cover_saves: list[str] = Field(default_factory=list)  # Cover also goes on these.
    morale_dice: str = "2d6"  # Rolled at or under `ML`.
    running_takes_action: bool = False
    fallen: str | None = None  # The condition of those at 0 HP.
    prone: str | None = None  # The condition of those who wake from 0 HP. `/act stand` ends it.
    escape_skills: list[str] = Field(default_factory=list)  # `/act escape` takes the best of these.
    legendary: str = "Legendary Actions"  # The counter of legendary actions. It fills as its bearer's turn starts.
    concentration: Concentration | None = None
    dying: DyingRules = DyingRules()
    degrees: Degrees = Degrees()
    dodge: Dodge | None = None


class Stance(Model):
    """An action that anybody may take, and that gives a condition until the start of their next turn."""

    hint: str
    gives: str
    helps: bool = False  # The condition goes on a friend.


class SpellFacts(Model):
    """What a listed spell's brackets do not say."""

    lasts: str | None = None  # The longest that it can be concentrated on, if it gives no condition that says so.
    ritual: bool = False
    repeats: bool = False  # Its caster may use it again while it lasts, with no slot.
    stabilises: bool = False  # It makes a dying target stable.
    by_hand: str | None = None  # A sentence on how the table carries out a spell that the bot does not run.
    # When its name on a sheet means the spell. `Shield` may be a thing, and `Darkvision` a sense. Marked, as in
    # `Shield (spell)`, it always does.
    meant: Literal["always", "by a caster", "when marked"] = "always"


_NO_FACTS = SpellFacts()


class Catalogue(catalogue.Catalogue):
    """A generic game's whole data folder: its weapons, spells, rests, stances and figures."""

    weapons: dict[str, Attack] = Field(default_factory=dict)
    spells: dict[str, str] = Field(default_factory=dict)  # By name, what stands in the brackets.
    spell_facts: dict[str, SpellFacts] = Field(default_factory=dict)
    potions: dict[str, str] = Field(default_factory=dict)  # By the name of a carried item, the dice that it heals.
    rests: dict[str, RestRule] = Field(default_factory=dict)
    stances: dict[str, Stance] = Field(default_factory=dict)
    figures: Figures

    @cached_property
    def read_spells(self) -> dict[str, Attack]:
        """The cache of spells, by name, that `brackets.spell_named` has read into actions so far."""
        return {}

    @cached_property
    def everyday_spells(self) -> tuple[str, ...]:
        """The names of the spells that may mean something else on a sheet, such as Shield and Light."""
        return tuple(name for name, facts in self.spell_facts.items() if facts.meant != "always")

    @cached_property
    def distinct_spells(self) -> tuple[str, ...]:
        """The names of the spells that can mean nothing else on a sheet."""
        return tuple(name for name in self.spells if self.facts_of(name).meant == "always")

    def facts_of(self, spell: str) -> SpellFacts:
        """Return the facts of the spell of exactly this name, or the defaults if none are listed."""
        return self.spell_facts.get(spell, _NO_FACTS)

    @cached_property
    def draughts(self) -> dict[str, Attack]:
        """The action that each potion gives to whoever carries it, by the item's name in lower case.

        The plural, such as `potions of healing`, gives the same action, which is named in the singular.
        """
        draughts = {}
        for name, dice in self.potions.items():
            action = Attack(name=name, heal=dice, uses=name)
            head, joint, tail = name.casefold().partition(" of ")
            draughts[name.casefold()] = action
            draughts[f"{head}s{joint}{tail}"] = action
        return draughts

    @property
    def in_feet(self) -> bool:
        """Whether a bare distance on a sheet is in feet."""
        return self.options.get("units") == "feet"
