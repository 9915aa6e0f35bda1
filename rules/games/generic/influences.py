"""What helps or hinders one roll: advantage, modifiers and extra dice, each with its reason."""

from collections.abc import Collection
from dataclasses import dataclass, field

from rules.engine import Modifier, Situation, effects
from rules.text import listed
from .conditions import conditions_of
from .sheet import Fighter, Order, Play, Scene

BOONS = ("advantage", "bonus")
BANES = ("disadvantage", "penalty")


@dataclass(slots=True)
class Influences:
    """Everything that helps or hinders one roll, from situation words, effects and conditions.

    `advantage` and `disadvantage` list the reasons for each.
    """

    advantage: list[str] = field(default_factory=list)
    disadvantage: list[str] = field(default_factory=list)
    modifiers: list[Modifier] = field(default_factory=list)
    dice: list[tuple[str, str]] = field(default_factory=list)  # Dice to add, by name: `("blessed", "+1d4")`.
    fails: str | None = None  # The condition by which it fails with no roll.
    used_up: list[tuple[Fighter, str]] = field(default_factory=list)  # The one-use conditions, with their bearers.

    @classmethod
    def of(cls, scene: Scene, who: Fighter, kinds: Collection[str], words: Situation) -> "Influences":
        """Gather the advantages and modifiers that effects, conditions and typed words put on a combatant's roll.

        `kinds` lists what the roll counts as, for conditions to match: `["save", "dex save"]`. A modifier typed with
        the order is not included: `add_typed` adds that.
        """
        influences = cls(modifiers=scene.effect_dms(who))
        if words := scene.lasting(who) | words:
            influences.advantage += [word for word in BOONS if word in words]
            influences.disadvantage += [word for word in BANES if word in words]
            lasting = (*scene.encounter.effects, *who.effects)
            influences.dice += [(each.name, each.dm_dice) for each in lasting if each.dm_dice]
        influences.add_conditions(scene, who, kinds)
        return influences

    def add_conditions(self, scene: Scene, who: Fighter, kinds: Collection[str], whose: str = "") -> None:
        """Add what a combatant's conditions do to a roll of these kinds: advantage, modifiers or automatic failure.

        A condition's modifier is left out if its effect was given one of its own. One-use conditions are noted for
        `use_up`. `whose` is put before each reason, as in `target prone`.
        """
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
        sentences = []
        if self.advantage:
            sentences.append(f"Advantage: {listed(self.advantage)}.")
        if self.disadvantage:
            sentences.append(f"Disadvantage: {listed(self.disadvantage)}.")
        if self.advantage and self.disadvantage:
            sentences.append("They cancel.")
        return " ".join(sentences)

    def use_up(self, play: Play) -> None:
        """End, and report, the one-use conditions that affected this roll, such as `guided`."""
        for who, name in self.used_up:
            if effect := effects.find(who, name):
                effects.end(play, who, effect)
