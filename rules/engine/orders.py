"""What a ruleset lets a combatant do, and one order to do it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Literal

from rules.engine.catalogue import C
from rules.engine.report import Modifier, named
from rules.engine.state import Combatant, S, V, Vehicle, Waiting
from rules.engine.words import Situation

if TYPE_CHECKING:
    from rules.engine.play import Play

Command = Literal["attack", "dodge", "parry", "aim", "reload", "delay", "check", "vehicle-turn", "heal", "act"]
GROUND = "ground"


@dataclass(frozen=True)
class Target(Generic[S, V]):
    """A combatant, a vehicle, or with neither a spot on the ground."""

    combatant: Combatant[S] | None = None
    vehicle: Vehicle[V] | None = None
    metres: float | None = None  # From the point of a blast: `Pirate 2 at 4`.

    @property
    def piece(self) -> Combatant[S] | Vehicle[V] | None:
        return self.combatant or self.vehicle

    @property
    def name(self) -> str:
        return self.piece.name if self.piece else "the ground"


@dataclass(slots=True)
class Order(Generic[S, V]):
    """A command's options with every name found and every word checked."""

    action: "Action[S, V, Any]"
    actor: Combatant[S]
    targets: list[Target[S, V]] = field(default_factory=list)
    situation: Situation = field(default_factory=Situation)
    dm: int = 0
    weapon: str | None = None  # One of `Combat.weapons`, if one was named.
    range: float | None = None  # If one was typed. `Play.range_to` gives the range to use.
    skill: str = ""  # As typed.
    against: Combatant[S] | None = None
    to: int | None = None
    vehicle: Vehicle[V] | None = None  # For `/vehicle-turn`: the one that the actor drives.
    speed: int | None = None
    turn: int = 0
    climb: int = 0
    waiting: Waiting | None = None  # The attack on the actor that this may answer.

    @property
    def combatants(self) -> list[Combatant[S]]:
        """The targets that are combatants: all of them, unless the action declares `anything`."""
        return [target.combatant for target in self.targets if target.combatant]

    @property
    def dms(self) -> list[Modifier]:
        """The typed modifier, if any."""
        return named(Modifier("DM", self.dm))


@dataclass(frozen=True)
class Action(Generic[S, V, C]):
    """`run` refuses before it rolls a die or changes anybody but the actor."""

    name: str  # For any command but `act` and `heal`, the command's own name. The first `heal` is its default.
    hint: str
    run: "Callable[[Play[S, V, C], Order[S, V]], None]"
    command: Command = "act"
    targets: Literal["none", "optional", "one", "many"] = "none"
    takes_any_target: bool = False  # Vehicles, `ground` and `at 4` are valid targets too.
    takes_weapon: bool = False  # It takes `weapon`.
    takes_range: bool = False  # It takes `range`.
    reveals: bool = False  # It reveals a hidden actor.
    referee_only: bool = False  # Only a referee may order it.
    any_time: bool = False  # It is never off turn, and does not count as having acted.
    while_helpless: bool = False  # Those who cannot act may still do it.
    needs_no_actor: bool = False  # It needs no actor: without `who`, the target stands in.
    enables_attack: bool = False  # It can make a refused attack possible, as a reload does.
    answers: bool = False  # It needs a waiting attack, and answers it.
    may_answer: bool = False  # Without `who`, it is for a waiting defender, if the caller has one.
    while_waiting: bool = False  # It may be done while an attack waits.
    off_turn_words: tuple[str, ...] = ()  # With one of these it is never off turn.


AnyAction = Action[Any, Any, Any]
AnyOrder = Order[Any, Any]
AnyTarget = Target[Any, Any]
