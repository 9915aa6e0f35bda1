"""An action that a ruleset offers, one order to do it, and the plan that is worked out from the order."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Literal

from rules.engine.catalogue import C
from rules.engine.checks import Prospect
from rules.engine.report import Modifier, Viewer
from rules.engine.state import Combatant, Piece, S, V, Vehicle, Waiting
from rules.engine.words import NO_WORDS, Situation
from rules.space.paths import Route
from rules.space.squares import Square, name_of

if TYPE_CHECKING:
    from rules.engine.play import Play
    from rules.engine.scene import Scene

Command = Literal["attack", "dodge", "parry", "aim", "reload", "delay", "check", "vehicle-turn", "heal", "act"]
GROUND = "ground"


class _ErasedGeneric:
    """Makes `Plan[Sheet, ...]` the class itself at run time. A call through a generic alias is much slower."""

    __slots__ = ()

    if not TYPE_CHECKING:

        def __class_getitem__(cls, parameters):
            return cls


@dataclass(slots=True)
class Target(_ErasedGeneric, Generic[S, V]):
    """A combatant, a vehicle, or with neither a spot on the ground."""

    combatant: Combatant[S] | None = None
    vehicle: Vehicle[V] | None = None
    metres: float | None = None  # The target's distance from the point of a blast: `Pirate 2 at 4`.
    square: Square | None = None  # Where on the map the spot is.
    times: int = 1  # How often the target was named, for an action that deals out several darts or attacks.

    @property
    def piece(self) -> Combatant[S] | Vehicle[V] | None:
        """The combatant or vehicle that is aimed at, or None if the target is a spot on the ground."""
        return self.combatant or self.vehicle

    @property
    def name(self) -> str:
        """The name of the piece that is aimed at, or else of the square, or else `the ground`."""
        if piece := self.piece:
            return piece.name
        return name_of(self.square) if self.square else "the ground"

    @property
    def in_headline(self) -> str:
        """The target's `name`, with a square written as `square O6`, so that it is not taken for a combatant."""
        return f"square {self.name}" if self.square and not self.piece else self.name


@dataclass(slots=True)
class Destination:
    """Where a move is to go: to a square, right up to a piece, a part of the way toward one, away, or to cover."""

    manner: Literal["square", "beside", "toward", "away", "cover"]
    square: Square | None = None
    piece: Piece | None = None
    metres: float | None = None  # The most, for the last three. By default a stride; for cover, all that is left.


@dataclass(slots=True)
class Order(_ErasedGeneric, Generic[S, V]):
    """One combatant's action as a command asked for it, with every name found and every word checked."""

    action: "Action[S, V, Any]"
    actor: Combatant[S]
    by: Viewer  # Who gave it.
    targets: list[Target[S, V]] = field(default_factory=list)
    situation: Situation = NO_WORDS
    dm: int = 0
    weapon: str | None = None  # One of `Combat.weapons`, if one was named.
    range: float | None = None  # The range that was typed, if any. `scene.space.range_to` gives the one to use.
    height: float | None = None  # The height of a fall.
    skill: str = ""  # The skill's name, as it was typed.
    against: Combatant[S] | None = None
    against_skill: str = ""  # The skill typed after the opponent's name. Empty if they roll the same skill.
    ally: Combatant[S] | None = None  # Whom a check aids.
    to: int | None = None  # For `/delay`: the initiative count to wait for.
    vehicle: Vehicle[V] | None = None  # For `/vehicle-turn`: the one that the actor drives.
    speed: int | None = None
    turn: int = 0  # Degrees to the right.
    climb: int = 0  # Metres up.
    waiting: Waiting | None = None  # The attack on the actor that this may answer.
    destination: Destination | None = None  # For `/move`.
    dm_dice: str | None = None  # A typed modifier of dice, such as `+1d4`, where the ruleset takes one.
    closing: Literal["walk", "run"] | None = None  # Set by the engine, when a melee attacker must move up first.

    @property
    def combatants(self) -> list[Combatant[S]]:
        """The targets that are combatants: all of them, unless the action declares `takes_any_target`."""
        return [target.combatant for target in self.targets if target.combatant]

    @property
    def combatants_as_typed(self) -> list[Combatant[S]]:
        """The combatants among the targets, each repeated as many times as they were named."""
        return [target.combatant for target in self.targets if target.combatant for _ in range(target.times)]

    @property
    def dms(self) -> list[Modifier]:
        """The modifier that was typed in the option `dm`, as a list of one named DM. It is empty if there is none."""
        return [Modifier("DM", self.dm)] if self.dm else []


def _nothing() -> float:
    """Return 0. It is the default for a figure that a plan does not give."""
    return 0


def _nobody() -> Sequence[Combatant[Any]]:
    """Return no combatants. It is the default for an attack that endangers only its target."""
    return ()


@dataclass(slots=True)
class Threat:
    """What the plan of an attack promises. The odds, the menus and the tactic read it.

    Each figure is a function, so that it is worked out only if somebody asks. None of them may roll or change anything.
    """

    weapon: str
    prospect: Callable[[], Prospect]  # The roll at the first target, and the exact chance that it hits.
    harm: Callable[[], float]  # The mean that a hit does to the first target after its armour, in the game's points.
    melee: bool = False
    blast: float = 0  # Metres from the first target within which it harms others too.
    rate: int | None = None  # How many such attacks a turn holds, where the weapon decides that and not the cost.
    opposed: bool = True  # The chance rests on figures of the target's, such as an armour class.
    is_exact: bool = False  # `harm` is the true mean against a target with no armour, and no rough guide.
    harm_on_a_miss: Callable[[], float] = _nothing  # The same mean when it does not hit, such as half on a save.
    catches: Callable[[], Sequence[Combatant[Any]]] = _nobody  # The others whom it attacks too, as a cone does.
    risks: Callable[[], Sequence[Combatant[Any]]] = _nobody  # Those whom a miss may hit instead.
    scarce: bool = False  # It uses up something that the fight will not give back, such as a spell slot.

    @property
    def may_catch_others(self) -> bool:
        """Whether the attack may harm anybody besides its first target."""
        return bool(self.blast) or self.catches is not _nobody


@dataclass(slots=True)
class Remedy:
    """What the plan of a treatment promises its first patient. The menus and the tactic read it."""

    prospect: Callable[[], Prospect] | None = None  # The roll and its exact chance. None if it never fails.
    points: Callable[[], float] = _nothing  # The mean that it restores when it works, in the game's points.
    saves: bool = False  # It stops the patient bleeding or dying, or wakes them.
    need: float = 0  # The share of the patient's points that is lost, which tells the worst patient.


@dataclass(slots=True)
class Plan(_ErasedGeneric, Generic[S, V, C]):
    """An order that has passed every check. It holds only until the scene next changes."""

    order: Order[S, V]
    resolve: "Callable[[Play[S, V, C]], None]"  # Rolls, changes and reports. It never refuses.
    cost: int = 0  # In the units of the ruleset's `Allowance`, which the shared code checks and spends.
    breaches: Sequence[str] = ()  # Rules that it bends, as sentences. Flagged, or refused under `strict`.
    threat: Threat | None = None
    # Gives the shorter plan that takes its place, if something that the planner may not know of stops it part way.
    halt: "Callable[[Play[S, V, C]], Plan[S, V, C] | None] | None" = field(default=None, kw_only=True)
    route: Route | None = None  # The way that the actor takes on the map, if they move.
    reach: float | None = None  # Metres within which it needs its first target, by touch. On a map the actor closes in.
    any_time: bool = False  # It is never off turn and is not their turn's deed, as a reaction is not.
    remedy: Remedy | None = None  # For a treatment that helps at once. One without is never chosen unasked.
    recipients: int = 0  # How many may be named to receive it, if it harms nobody. With no name, the actor does.
    gives_up: str | None = None  # What the actor is keeping up and would lose by it, such as another spell.


@dataclass(frozen=True)
class Action(Generic[S, V, C]):
    """Something that a combatant can be told to do. `plan` refuses it or works it out, and changes nothing."""

    name: str  # For any command but `act` and `heal`, the command's own name. The first `heal` is its default.
    hint: str
    plan: "Callable[[Scene[S, V, C], Order[S, V]], Plan[S, V, C]]"
    command: Command = "act"
    targets: Literal["none", "optional", "one", "many", "any"] = "none"
    takes_any_target: bool = False  # Vehicles, `ground` and `at 4` are valid targets too.
    takes_weapon: bool = False
    suits: "Callable[[Scene[S, V, C], Combatant[S], str], bool] | None" = None  # The weapons that a menu picks first.
    # What a combatant's own sheet lets them do by this action, with hints. Each name can be typed as an action's.
    from_sheet: "Callable[[Scene[S, V, C], Combatant[S]], dict[str, str]] | None" = None
    takes_range: bool = False
    takes_height: bool = False  # The command's option `range` gives a height.
    # What the actor needs of the target, on a map. A plan's `Threat` says so itself.
    needs: Literal["sight", "touch"] | None = None
    helps: bool = False  # Its target is somebody else of the same side, as a rule.
    reveals: bool = False  # It reveals a hidden actor.
    referee_only: bool = False
    any_time: bool = False  # It is never off turn, and does not count as having acted.
    while_helpless: bool = False  # Those who cannot act may still do it.
    needs_no_actor: bool = False  # It needs no actor: without `who`, the target stands in.
    enables_attack: bool = False  # It can make a refused attack possible, as a reload does.
    gets_up: bool = False  # It gets the actor up from the ground, as the tactic does before it moves.
    answers: bool = False  # It needs a waiting attack, and answers it.
    may_answer: bool = False  # Without `who`, it is for a waiting defender, if the caller has one.
    while_waiting: bool = False  # It may be done while an attack waits.
    off_turn_words: tuple[str, ...] = ()  # Situation words with which the action never counts as off turn.


AnyAction = Action[Any, Any, Any]
AnyOrder = Order[Any, Any]
AnyPlan = Plan[Any, Any, Any]
AnyTarget = Target[Any, Any]
