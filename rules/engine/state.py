"""An encounter as it is stored. Every field here is part of the stored format."""

from typing import Annotated, Any, Generic, Literal, TypeVar, get_args

from pydantic import Field, JsonValue

from rules.engine.adventure import Adventure
from rules.engine.bounds import modest_dice, signed_dice
from rules.engine.whereabouts import Departure, Traveller
from rules.space.model import Map, Place
from rules.stored import Model

FORMAT = 3
PARTY, FOES = "party", "foes"
DRIVER, GUNNER, PASSENGER = "driver", "gunner", "passenger"

Leaving = Literal["fled", "surrendered"]
OffstageReason = Literal["left behind"]
# Their side has made no morale check yet; has held at its first loss; has held at half strength; or has failed.
Nerve = Literal["fresh", "tested", "shaken", "broken"]


class NoVehicle(Model):
    """The vehicle sheet of a ruleset that has no vehicles."""


class Aim(Model):
    """An aim that is being held for the next shot. What it is worth, and what spoils it, is up to the game."""

    actions: int = Field(default=1, ge=1)  # How many have gone into it.
    target: int | None = None  # None for an aim at nobody in particular.
    fresh: bool = True  # One of the actions was taken in this round.


class BaseSheet(Model):
    """What the engine keeps on a combatant's sheet in every game. It is on the sheet so that a change can set it."""

    spent: int = Field(default=0, ge=0)  # What this round's actions have cost, in the units of the game's `Allowance`.
    aim: Aim | None = None


S = TypeVar("S", bound=BaseSheet)  # A ruleset's sheet for a combatant.
V = TypeVar("V", bound=Model)  # Its sheet for a vehicle.


class Until(Model):
    """When an effect ends: at a time on the clock, or at the start or end of somebody's turn."""

    clock: int | None = None
    turn_of: int | None = None
    edge: Literal["start", "end"] = "end"
    not_turn: int | None = None  # The number of a turn in progress that does not count.


class Escape(Model):
    """The roll that ends an effect: a save as each of the bearer's turns ends, or a check that takes their action."""

    save: str | None = Field(default=None, max_length=50)  # None for the check.
    dc: int | None = Field(default=None, ge=-999, le=999)  # None where the bearer's sheet gives the number.


class Effect(Model):
    """A word, a condition or a label that lasts on a piece or on the scene."""

    name: str
    value: int | None = None  # The number that a word takes (`moving 20`), or a ruleset's own figure.
    dm: int = 0  # Goes on every roll that the bearer makes.
    until: Until | None = None
    dm_dice: Annotated[str, signed_dice()] | None = None  # Rolled anew for each of those rolls: `+1d4`.
    amount: Annotated[str, modest_dice()] | None = None  # The dice of the effect's harm or healing: `burning 1d6`.
    acted_at: int | None = None  # The clock when it last harmed or healed, so that it does so once a round.
    escape: Escape | None = None
    # Effects that share a bond last only while the one that `holds` it does, as a spell needs its caster's mind.
    bond: int | None = None
    holds: str | None = Field(default=None, max_length=50)  # The name of what it keeps up.


class Piece(Model):
    """Anything on the table that can be named and aimed at."""

    id: int
    name: str
    side: str
    hidden: bool = False
    effects: list[Effect] = Field(default_factory=list)
    at: Place | None = None  # On the map. A rider has none of their own: ask `scene.space.place`.
    trail: list[Place] | None = None  # The way that its last move took, from the start to the end.
    moved: float = Field(default=0, ge=0)  # Metres, this round.
    ran: bool = False  # Some of that was at a run.
    fogged: bool = False  # It is hidden only until a player's combatant has it in sight.


class Combatant(Piece, Generic[S]):
    """A person or creature on the table, with its game's sheet."""

    sheet: S
    controller: int | None = None  # A user's id; None for the referee's own.
    batch: int = 0  # Shared by those who were added together.
    initiative: int | None = None
    vehicle: int | None = None  # The id of the one that they are aboard.
    seat: str | None = None
    last_weapon: str | None = None
    last_target: int | None = None  # The id of the piece that they last attacked or aimed at.
    left: Leaving | None = None  # They are out of the fight, though on their feet.
    behaviour: str | None = None  # How the tactic plays them. None follows from the gear.
    nerve: Nerve | None = None  # With the option `morale`, for those who have stood in this fight.


class Vehicle(Piece, Generic[V]):
    """A vehicle on the table, with its game's sheet and its motion."""

    sheet: V
    speed: int = 0  # In the game's `speed_unit`.
    heading: int = 0  # Degrees clockwise from north.
    altitude: int = 0  # Metres.
    chasing: int | None = None  # The vehicle whose lead the tracker shows.

    def turn(self, degrees: int) -> None:
        """Change the vehicle's heading by so many degrees to the right, or to the left if they are negative."""
        self.heading = (self.heading + degrees) % 360


class Turn(Model):
    """A slot of the order that has come up. Its number is never used again, so a stale button can be told."""

    number: int
    key: str  # The `Slot.key` of its place in the order.
    count: int  # The initiative count at which it is taken.
    actor: int | None = None  # The id of the combatant who acts, unless a whole side does.
    side: str | None = None  # The side that acts, unless one combatant does.
    phase: str = ""
    acted: list[int] = Field(default_factory=list)  # Who has taken an action in it.
    done: list[int] = Field(default_factory=list)  # Who has finished, on a side's turn.
    auto: list[int] = Field(default_factory=list)  # Who has been handed over to the tactic for it.


class Fight(Model):
    """The state of the turn order, while there is one."""

    round: int = 1
    lap: int = 1  # Which pass through the order, where a round has several.
    turn: Turn | None = None  # None only in the middle of a request.
    count: int | None = None  # How far down the order this pass has come.
    taken: list[str] = Field(default_factory=list)  # Keys of the slots that this pass is through with.
    delayed: list[str] = Field(default_factory=list)  # Keys of those that began, and will come up again.
    counts: dict[int, int] = Field(default_factory=dict)  # Who acts on another count, for this pass only.
    interrupted: list[Turn] = Field(default_factory=list)
    surprised: list[int] = Field(default_factory=list)  # Emptied when round 1 ends.
    # The ids of those skipped for their silence since any person last gave a command.
    skipped: list[int] = Field(default_factory=list)


class Waiting(Model):
    """A hit that waits for its defender's answer."""

    id: int
    attacker: int
    defender: int
    prompt: str  # What everybody may know of it. It holds no name, since the attacker may leave.
    blow: dict[str, JsonValue]  # What nobody may see yet; the ruleset's defence reads it.
    turn: str | None = None  # Whose turn it was made in, by `Turn.key`.


class Absence(Model):
    """A player who is away."""

    user: int
    proxy: int | None = None  # The user who plays their combatants meanwhile; None for the tactic.
    until: float | None = None  # Real time, in seconds since 1970.


class Offstage(Model, Generic[S, V]):
    """Pieces that left the scene together, and may come back.

    The deadlines of their effects count from 0, and not by the encounter's clock. See `presence.py`.
    """

    reason: OffstageReason
    combatants: list[Combatant[S]] = Field(default_factory=list)
    vehicles: list[Vehicle[V]] = Field(default_factory=list)

    @property
    def pieces(self) -> list[Combatant[S] | Vehicle[V]]:
        return [*self.combatants, *self.vehicles]


class Encounter(Model, Generic[S, V]):
    """All that is stored for one channel's game."""

    format: int = Field(default=FORMAT, ge=FORMAT, le=FORMAT)  # `rules.files.upgrade` rewrites older documents.
    rules: str
    name: str
    referees: list[int]
    serial: int = 0  # The last id or turn number handed out. It never falls, even through undo.
    clock: int = 0  # Seconds of game time.
    options: dict[str, bool | int | str] = Field(default_factory=dict)
    range: float | None = None
    ranges: dict[str, float] = Field(default_factory=dict)  # By pair of ids, lower first: `3-7`.
    map: Map | None = None
    combatants: list[Combatant[S]] = Field(default_factory=list)
    vehicles: list[Vehicle[V]] = Field(default_factory=list)
    effects: list[Effect] = Field(default_factory=list)  # The effects on the whole scene, and on no one piece.
    fight: Fight | None = None
    adventure: Adventure | None = None  # The adventure under way, if the bot is the referee.
    waiting: list[Waiting] = Field(default_factory=list)
    away: list[Absence] = Field(default_factory=list)
    untold: list[int] = Field(default_factory=list)  # The hidden who were hurt since a referee last gave a command.
    offstage: list[Offstage[S, V]] = Field(default_factory=list)
    stash: list[S] = Field(default_factory=list)  # The party's shared things, on as many blank sheets as they need.
    travellers: list[Traveller] = Field(default_factory=list)
    departures: list[Departure] = Field(default_factory=list)
    in_private_thread: bool = False

    def next_serial(self) -> int:
        """Hand out a number that this encounter has never used, for an id or a turn."""
        self.serial += 1
        return self.serial

    def new_offstage(self, reason: OffstageReason) -> Offstage[S, V]:
        """Add an empty group to the encounter's offstage pieces, and return it for the caller to fill."""
        [model] = get_args(type(self).model_fields["offstage"].annotation)
        self.offstage.append(model(reason=reason))
        return self.offstage[-1]


AnyCombatant = Combatant[Any]
AnyVehicle = Vehicle[Any]
AnyPiece = AnyCombatant | AnyVehicle
AnyOffstage = Offstage[Any, Any]
AnyEncounter = Encounter[Any, Any]
