"""The conditions that somebody is in, and how they bear on one roll."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import lru_cache

from rules.engine import Modifier, Situation, effects
from rules.engine.bounds import tidy_dice
from rules.engine.conditions import Condition
from rules.text import fold, listed
from .sheet import Fighter, Order, Play, Scene

BOONS = ("advantage", "bonus")
BANES = ("disadvantage", "penalty")


def is_at_zero(who: Fighter) -> bool:
    """Whether a combatant has hit points on their sheet, and none left."""
    return who.sheet.hp is not None and who.sheet.hp.left <= 0


def conditions_of(scene: Scene, who: Fighter) -> dict[str, Condition]:
    """Return the conditions that a combatant is in, by name, whether from effects, traits or being at 0 HP.

    One that needs freedom is left out while a condition stops its bearer from acting or moving.
    """
    if not (who.effects or who.sheet.traits or is_at_zero(who)):
        return {}
    known = scene.catalogue.conditions
    names = [effect.name for effect in who.effects]
    names += (_name_and_amount(trait)[0] for trait in who.sheet.traits or ())
    if (fallen := scene.catalogue.figures.fallen) and is_at_zero(who):
        names.append(fallen)
    held = {name: known[name] for name in names if name in known}
    if len(held) > 1 and any(each.no_actions or not each.speed for each in held.values()):
        return {name: each for name, each in held.items() if not each.needs_freedom}
    return held


def amount_of(scene: Scene, who: Fighter, name: str) -> str | None:
    """Return the amount of a combatant's condition, such as the `1d6` of `burning 1d6`.

    It is the effect's, else the trait's, else the condition's own. None if none of them has one.
    """
    effect = effects.find(who, name)
    of_traits = dict(map(_name_and_amount, who.sheet.traits or ()))
    return (effect.amount if effect else of_traits.get(name)) or scene.catalogue.conditions[name].amount


@lru_cache(maxsize=1024)
def _name_and_amount(trait: str) -> tuple[str, str | None]:
    """Split a trait such as `Sneak Attack 2d6` into its folded name and its dice. The dice are None if it has none."""
    name, _, last = fold(trait).rpartition(" ")
    try:
        return name, tidy_dice(last)
    except ValueError:
        return fold(trait), None


def is_immune(who: Fighter, condition: str) -> bool:
    """Whether a combatant's sheet makes them immune to a condition. `Immune (exhaustion)` covers `exhaustion 2`."""
    return any(condition == name or condition.startswith(f"{name} ") for name in who.sheet.immune or ())


@dataclass(slots=True)
class Bearing:
    """All that words, effects and conditions put on one roll. Each advantage and disadvantage keeps its reason."""

    advantage: list[str] = field(default_factory=list)
    disadvantage: list[str] = field(default_factory=list)
    modifiers: list[Modifier] = field(default_factory=list)
    dice: list[tuple[str, str]] = field(default_factory=list)  # Signed dice, each after its name.
    fails: str | None = None  # The condition by which it fails with no roll.
    used_up: list[tuple[Fighter, str]] = field(default_factory=list)  # The conditions that end with it.

    @classmethod
    def of(cls, scene: Scene, who: Fighter, kinds: Collection[str], words: Situation) -> "Bearing":
        """Gather the advantages and modifiers that effects, conditions and typed words put on a combatant's roll.

        `kinds` says what the roll is, such as an attack or a save.
        """
        bearing = cls(modifiers=scene.effect_dms(who))
        if words := scene.lasting(who) | words:
            bearing.advantage += [word for word in BOONS if word in words]
            bearing.disadvantage += [word for word in BANES if word in words]
            lasting = (*scene.encounter.effects, *who.effects)
            bearing.dice += [(each.name, each.dm_dice) for each in lasting if each.dm_dice]
        bearing.add_conditions(scene, who, kinds)
        return bearing

    def add_conditions(self, scene: Scene, who: Fighter, kinds: Collection[str], whose: str = "") -> None:
        """Add what a combatant's conditions do to these kinds of roll. `whose` goes before each reason."""
        for name, condition in conditions_of(scene, who).items():
            helps = any(kind in kinds for kind in condition.advantage)
            hinders = any(kind in kinds for kind in condition.disadvantage)
            # A dm that was typed with the effect stands in for the condition's own.
            effect = effects.find(who, name)
            has_own_dm = effect is not None and bool(effect.dm or effect.dm_dice)
            modifies = not has_own_dm and any(kind in kinds for kind in condition.dm_on)
            if helps:
                self.advantage.append(whose + name)
            if hinders:
                self.disadvantage.append(whose + name)
            if modifies and condition.dm:
                self.add_dm(whose + name, condition.dm)
            if any(kind in kinds for kind in condition.fails):
                self.fails = name
            if condition.used_up and (helps or hinders or modifies):
                self.used_up.append((who, name))

    def add_typed(self, order: Order) -> None:
        """Add the modifier that was typed with the order."""
        self.modifiers += order.dms
        if order.dm_dice:
            self.dice.append(("DM", order.dm_dice))

    def add_dm(self, name: str, dm: str) -> None:
        """Add a named modifier to the roll: a signed number, or signed dice."""
        if "d" in dm:
            self.dice.append((name, dm))
        else:
            self.modifiers.append(Modifier(name, int(dm)))

    @property
    def boon(self) -> int:
        """1 if the roll has advantage, -1 if it has disadvantage, and 0 if it has neither or both."""
        return bool(self.advantage) - bool(self.disadvantage)

    @property
    def reasons(self) -> str:
        """A note on why the roll has advantage or disadvantage: `Advantage: target prone.`

        It is empty if it has neither, or if the only reasons are the words that were typed.
        """
        if all(reason in (*BOONS, *BANES) for reason in (*self.advantage, *self.disadvantage)):
            return ""
        sides = (("Advantage", self.advantage), ("Disadvantage", self.disadvantage))
        told = [f"{title}: {listed(reasons)}." for title, reasons in sides if reasons]
        return " ".join([*told, "They cancel."] if len(told) > 1 else told)

    def use_up(self, play: Play) -> None:
        """End the conditions that last for one roll."""
        for who, name in self.used_up:
            if effect := effects.find(who, name):
                effects.end(play, who, effect)
