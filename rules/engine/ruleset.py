"""The contract between the engine and a game: the classes of hooks that a game fills in, and the `Ruleset` that holds
them.

Commands, autocomplete, validation and `/help` all come from what a game declares here.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, cast, get_args

from rules.engine.allowance import Allowance
from rules.engine.catalogue import C, read_folder
from rules.engine.checks import Check
from rules.engine.options import ANSWER_WITHIN, COMMON, REROLL_INITIATIVE, Option
from rules.engine.orders import Action, Command, Order, Target
from rules.engine.places.movement import Movement
from rules.engine.state import DRIVER, PASSENGER, Combatant, Encounter, Piece, S, V, Vehicle
from rules.engine.words import AIMED, Situation
from rules.text.refusal import Refusal

if TYPE_CHECKING:
    from rules.engine.clock import Timekeeper
    from rules.engine.play import Play
    from rules.engine.scene import Scene
    from rules.engine.turn_order import TurnOrder
    from rules.engine.waiting import Defence
    from rules.sheets.statline import SheetReader

PLAINLY = Situation()  # The situation of an attack with nothing special about it.


AIMING = Situation({AIMED: None})


class Health(StrEnum):
    """How a combatant or a vehicle is doing, on the one scale that every game shares.

    `fallen` is true of the down and the dead.
    """

    UNHURT = "unhurt"
    INJURED = "injured"
    DOWN = "down"  # Out of the fight, for now at least.
    DEAD = "dead"

    def __init__(self, word: str) -> None:
        self.fallen = word in ("down", "dead")

    @staticmethod
    def of(*, dead: object = False, down: object = False, hurt: object) -> "Health":
        """Return dead, down or injured, whichever is the first whose argument is true, or else unhurt."""
        if dead:
            return _DEAD
        if down:
            return _DOWN
        return _INJURED if hurt else _UNHURT

    @property
    def word(self) -> str:
        """The word that players get for this health: its own, except that the dead are only `down`."""
        return "down" if self.fallen else self.value


_UNHURT, _INJURED, _DOWN, _DEAD = Health  # Python 3.11 is slow to look a member up.


class Vitals(ABC, Generic[S, V, C]):
    """A game's hooks for judging and showing how a combatant is doing.

    None of their text may hold another combatant's name, since that one may be hidden.
    """

    in_plain_sight: tuple[str, ...] = ()  # Fields of the sheet that bear on an attack, and that anybody can see.

    @abstractmethod
    def health(self, scene: "Scene[S, V, C]", who: Combatant[S]) -> Health:
        """Return how a combatant stands under this game's rules: unhurt, injured, down or dead."""

    def share_left(self, scene: "Scene[S, V, C]", who: Combatant[S]) -> float | None:
        """Return the share of a combatant's health that is left, from 0 to 1, for the bar on their token.

        By default it is None, and no bar is drawn.
        """
        return None

    def can_fall(self, who: Combatant[S]) -> bool:
        """Whether enough harm would put a combatant down. By default it would.

        A game in which a sheet may lack hit points returns False for such a sheet.
        """
        return True

    def unable(self, scene: "Scene[S, V, C]", who: Combatant[S]) -> str | None:
        """Say why a combatant cannot act at all, in words that follow `Mara is`, or return None if they can.

        By default only the fallen cannot, and the reason is `down`.
        """
        return "down" if self.health(scene, who).fallen else None

    def is_immune(self, scene: "Scene[S, V, C]", who: Combatant[S], condition: str) -> bool:
        """Whether a combatant's sheet says that this condition cannot be put on them. By default none does."""
        return False

    def figures(self, scene: "Scene[S, V, C]", who: Combatant[S]) -> str:
        """Write a combatant's main figures for the tracker, such as `STR 0/3 DEX 7/9`: by default the sheet's pools."""
        return scene.rules.sheets.pools(who.sheet, scene.catalogue)

    def states(self, scene: "Scene[S, V, C]", who: Combatant[S]) -> list[str]:
        """List a combatant's states, such as `incapacitated` or `unconscious`. They are concealed with the figures.

        By default there is one: `unhurt`, `injured` or `down`, which also serves for the dead.
        """
        return [self.health(scene, who).word]

    def looks(self, scene: "Scene[S, V, C]", who: Combatant[S]) -> str:
        """Return all that players learn of a referee's combatant, to follow `Pirate is`.

        By default it is `unhurt`, `injured` or `down`, which also serves for the dead.
        """
        return self.health(scene, who).word

    def details(self, scene: "Scene[S, V, C]", who: Combatant[S]) -> list[str]:
        """List further rows for `/status`, such as `Autopistol Shots 6/7`: by default none.

        Players do not see them of a combatant whose figures are concealed.
        """
        return []

    def marks(self, scene: "Scene[S, V, C]", who: Combatant[S]) -> list[str]:
        """List short labels that anybody may see beside a combatant, such as `dodging`: by default none.

        Effects are shown anyway, and need no mark.
        """
        return []


class Combat(ABC, Generic[S, V, C]):
    """A game's hooks for what the shared commands and the tactic need to know of its fighting."""

    def weapons(self, scene: "Scene[S, V, C]", who: Combatant[S]) -> dict[str, str]:
        """Map each weapon that a combatant can attack with to a hint, such as `2d6, 6/7 shots`, the default first.

        Unless a game overrides this, there is one, called Attack.
        """
        return {"Attack": ""}

    def skills(self, scene: "Scene[S, V, C]", who: Combatant[S]) -> list[str]:
        """List the combatant's skills to suggest for `/check`. By default there are none."""
        return []

    @abstractmethod
    def damage(self, play: "Play[S, V, C]", target: Target[S, V], amount: int, situation: Situation) -> None:
        """Deal `amount` of damage to a combatant or a vehicle by the game's rules, and report it, as for `/damage`."""

    def morale(self, scene: "Scene[S, V, C]", standing: Sequence[Combatant[S]]) -> Check | None:
        """Return the morale check for a side's standing members, or None if the game has none of its own."""
        return None

    def pool_setter(
        self, scene: "Scene[S, V, C]", who: Combatant[S], label: str
    ) -> "Callable[[Play[S, V, C], str, int], None]":
        """Return the function that changes a combatant's counter of this label, or their hit points if it is empty.

        That function takes the play, a sign (`+`, `-` or `=`) and an amount. `/hp` uses it, and so do conditions that
        heal each turn. By default this refuses, for games that have wounds of their own.
        """
        raise Refusal(
            f"{scene.rules.title} has wounds of its own, so it has no /hp. A referee deals harm with /damage, "
            "/heal treats it, and /sheet changes a figure."
        )

    def is_used_up(self, scene: "Scene[S, V, C]", who: Combatant[S], weapon: str) -> bool:
        """Whether a combatant's weapon of this name is gone for good, as the last grenade is.

        An empty gun is not. By default no weapon is.
        """
        return False

    def bands(self, scene: "Scene[S, V, C]", who: Combatant[S] | None, weapon: str | None) -> Mapping[str, float]:
        """Map the name of each range band, such as `Short`, to the metres that it stands for when typed as a range.

        A game's bands may depend on the combatant and the weapon. By default there are none.
        """
        return {}

    def remarks(self, scene: "Scene[S, V, C]", who: Combatant[S]) -> list[str]:
        """List warnings about a new or edited sheet, as sentences, such as of a skill that no weapon uses.

        By default there are none.
        """
        return []

    def manners(self, scene: "Scene[S, V, C]", who: Combatant[S], weapon: str) -> Sequence[Situation]:
        """List the ways of using a weapon that the tactic weighs, such as a burst. A refused one is passed over.

        By default they are a plain attack and, if the game has aiming, an aimed one.
        """
        return (PLAINLY, AIMING) if scene.rules.actions_of("aim") else (PLAINLY,)

    def is_medic(self, scene: "Scene[S, V, C]", who: Combatant[S]) -> bool:
        """Whether the tactic has a combatant stop fighting, to give first aid to a fallen friend. By default not."""
        return False

    def admit(self, scene: "Scene[S, V, C]", order: Order[S, V]) -> None:
        """Refuse an order if some state of the actor, such as being busy, bars it.

        By default none is refused. Every plan starts with this, so it must change nothing.
        """

    def before_action(self, play: "Play[S, V, C]", order: Order[S, V]) -> None:
        """Apply what comes before every action is resolved, such as losing an aim. By default it does nothing."""


class VehicleRules(ABC, Generic[S, V, C]):
    """The hooks and figures of a game that has vehicles."""

    sheets: "SheetReader[V, C]"
    speed_unit: str
    metres_a_round: float  # How far a vehicle goes in a round at a speed of 1.
    seats: tuple[str, ...] = (DRIVER, PASSENGER)

    @abstractmethod
    def capacity(self, vehicle: Vehicle[V]) -> int:
        """Return how many combatants the vehicle holds."""

    @abstractmethod
    def top_speed(self, vehicle: Vehicle[V]) -> int:
        """Return the vehicle's highest speed, in the game's `speed_unit`."""

    @abstractmethod
    def health(self, vehicle: Vehicle[V]) -> Health:
        """Return how damaged the vehicle is, on the same scale as a combatant's health."""

    @abstractmethod
    def figures(self, vehicle: Vehicle[V]) -> str:
        """Write a vehicle's main figures, which are concealed from other sides: `Hull 1/5 Structure 5/5`."""

    @abstractmethod
    def speeds(self, scene: "Scene[S, V, C]", vehicle: Vehicle[V]) -> range:
        """Return the speeds that a vehicle can reach this round, on the level."""

    @abstractmethod
    def free_turn(self, scene: "Scene[S, V, C]", vehicle: Vehicle[V], speed: int) -> int:
        """Return the most degrees that a vehicle can turn in a round at this speed, with no roll for control."""

    @abstractmethod
    def collide(self, play: "Play[S, V, C]", piece: Piece, speed: int, typed: Situation) -> None:
        """Deal and report a collision at `speed` to a vehicle and those aboard, or to somebody who is run down.

        `typed` holds the situation words that the command gave, such as `unbelted`.
        """

    def marks(self, vehicle: Vehicle[V]) -> list[str]:
        """List short labels that anybody may see beside a vehicle, such as `burning`: by default none."""
        return []

    def has_altitude(self, vehicle: Vehicle[V]) -> bool:
        """Whether the vehicle can fly or dive. None can, unless a game overrides this."""
        return False

    def check_seat(self, scene: "Scene[S, V, C]", vehicle: Vehicle[V], seat: str) -> None:
        """Refuse a kind of seat, such as `gunner`, that this vehicle lacks or has filled.

        By default none is refused. The driver's seat and the vehicle's capacity have been checked already.
        """


@dataclass(frozen=True, kw_only=True, eq=False)
class Ruleset(Generic[S, V, C]):
    """One game: its stored models, its data, its actions and its hooks."""

    key: str  # The name typed in commands. With underscores for dashes, it names the folder in `data/`.
    title: str
    encounter_model: type[Encounter[S, V]]
    catalogue_model: type[C]
    sheets: "SheetReader[S, C]"
    vitals: Vitals[S, V, C]
    combat: Combat[S, V, C]
    order: "TurnOrder[S, V, C]"
    time: "Timekeeper[S, V, C]"
    actions: Sequence[Action[S, V, C]]  # All of the game's actions, as `with_shared_actions` gives them.
    default_range: float | None = None  # None where no range is kept.
    allowance: Allowance[S, V, C] = field(default_factory=Allowance)
    movement: Movement[S, V, C] = field(default_factory=Movement)
    ignores: Mapping[Option, str] = field(default_factory=dict)  # Common options that do nothing here, and why.
    own_options: Sequence[Option] = ()  # One with a common option's name replaces it.
    dice_modifiers: bool = False  # Its rolls take a `dm` of dice, such as `1d4`.
    vehicles: VehicleRules[S, V, C] | None = None
    defence: "Defence[S, V, C] | None" = None

    @property
    def combatant_model(self) -> type[Combatant[S]]:
        """The class of this game's combatants, taken from its encounter model."""
        return cast("type[Combatant[S]]", get_args(self.encounter_model.model_fields["combatants"].annotation)[0])

    @property
    def vehicle_model(self) -> type[Vehicle[V]]:
        """The class of this game's vehicles, taken from its encounter model."""
        return cast("type[Vehicle[V]]", get_args(self.encounter_model.model_fields["vehicles"].annotation)[0])

    @property
    def raw_catalogue(self) -> dict[str, Any]:
        """The game's folder of data as one unvalidated document, which is shared: copy it before changing it."""
        return read_folder(self.key.replace("-", "_"))

    @cached_property
    def catalogue(self) -> C:
        """The catalogue as shipped, without any server's own gear."""
        return self.catalogue_model.model_validate(self.raw_catalogue)

    @cached_property
    def options(self) -> dict[str, Option]:
        """Every option of this game by name, the common ones included, with the default that its data gives."""
        options = {option.name: option for option in (*COMMON, *self.own_options)}
        defaults = self.catalogue.options
        return options | {name: replace(options[name], default=value) for name, value in defaults.items()}

    @cached_property
    def attack(self) -> Action[S, V, C]:
        """The game's plain attack: the action named `attack` of the command /attack."""
        return self.actions_of("attack")["attack"]

    def actions_of(self, command: Command) -> dict[str, Action[S, V, C]]:
        """Return the game's actions for a command such as `heal`, by name. It is empty if the game has none."""
        return self._by_command.get(command, {})

    @cached_property
    def _by_command(self) -> dict[Command, dict[str, Action[S, V, C]]]:
        """The game's actions, grouped by their command and then keyed by name."""
        found: dict[Command, dict[str, Action[S, V, C]]] = {}
        for action in self.actions:
            found.setdefault(action.command, {})[action.name] = action
        return found

    def why_ignored(self, option: Option) -> str | None:
        """Return the reason that this game ignores an option, or None if it heeds it."""
        if option.name == ANSWER_WITHIN.name and not self.defence:
            return "No hit waits for an answer in these rules."
        if option.name == REROLL_INITIATIVE.name and self.order.rolled_each_round:
            return "Initiative is rolled each round anyway."
        return self.ignores.get(option)

    def lacking(self, command: str) -> str:
        """Return what to tell a user of a command that this game has no rule for: its own advice, or a stock line."""
        advice = self.catalogue.guide.lacks.get(command)
        return advice or f"{self.title} has no rule for /{command}. /help lists what it has."


AnyRuleset = Ruleset[Any, Any, Any]
