"""A choice that was pressed. It reaches the engine by ids, so no name is typed, matched or mistaken."""

from typing import Literal, Self

from pydantic import Field, TypeAdapter

from rules.engine import lookup
from rules.engine.orders import AnyAction, AnyOrder, AnyTarget, Destination, Order, Target
from rules.engine.places.movement import RUNNING
from rules.engine.plans import carry_out
from rules.engine.play import AnyPlay
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant, AnyVehicle, Combatant, Vehicle
from rules.engine.words import Situation, read_situation
from rules.requests.acting import Act
from rules.requests.base import Request, require_answered, turn_number
from rules.space.squares import Square
from rules.stored import Model
from rules.text.names import quoted
from rules.text.refusal import Refusal

_GONE = "Things have changed since that button was drawn, so nothing was done. Use the newest message."


class Spot(Model):
    """A target or a destination as a button stores it: a piece by its id, or a square, with any distance."""

    piece: int | None = None
    square: Square | None = None
    metres: float | None = None


class Chosen(Request):
    """An order from a button or menu, for one actor or for several in turn."""

    action: str
    actors: list[int]
    targets: list[Spot] = Field(default_factory=list)
    weapon: str | None = None
    words: dict[str, int | None] = Field(default_factory=dict)
    skill: str = ""
    # Together, `manner` and `toward` are the order's destination.
    manner: Literal["square", "beside", "toward", "away", "cover"] | None = None
    toward: Spot = Field(default_factory=Spot)
    vehicle: int | None = None
    speed: int | None = None
    turn: int = 0

    @classmethod
    def of(cls, scene: AnyScene, order: AnyOrder, actors: list[AnyCombatant] | None = None) -> Self:
        """Make the request that carries out an order, good for the current turn only.

        If several `actors` are given, each does the same, with their own weapon.
        """
        actors = actors or [order.actor]
        request = cls(
            action=order.action.name,
            actors=[who.id for who in actors],
            targets=[_spot_of(each) for each in order.targets],
            weapon=order.weapon if len(actors) == 1 else None,
            words=order.situation.as_dict(),
            skill=order.skill,
            vehicle=order.vehicle.id if order.vehicle else None,
            speed=order.speed,
            turn=order.turn,
            in_turn=turn_number(scene),
        )
        if order.destination:
            request.manner = order.destination.manner
            request.toward = _spot_of(order.destination)
        return request

    def with_numbers(self, scene: AnyScene, numbers: dict[str, str]) -> Self:
        """Return a copy of the request with more situation words: those of `numbers`, each with its typed number.

        A word whose number is blank is left out. Refuses anything but a whole number of 0 or more, and a word or number
        that the action does not take.
        """
        typed = {word: number.strip() for word, number in numbers.items() if number.strip()}
        for word, number in typed.items():
            if not (number.isascii() and number.isdecimal()):
                raise Refusal(f"“{word}” takes a whole number, not {quoted(number)}.")
        listing = ", ".join(f"{word} {number}" for word, number in typed.items())
        words = read_situation(listing, scene.catalogue.words, self.action).as_dict()
        return self.model_copy(update={"words": self.words | words})

    def run(self, play: AnyPlay) -> None:
        """Carry out the action picked from a button or menu, and offer to repeat it unless it answers an attack."""
        orders = self.orders(play)
        carry_out(play, orders)
        if not orders[0].action.answers:
            again = self.model_copy(update={"in_turn": turn_number(play)})
            play.report.offers = "again"
            play.report.again = again.model_dump_json(exclude_defaults=True)

    def orders(self, play: AnyPlay) -> list[AnyOrder]:
        """Build one order for each actor, finding every piece by its id. Nothing is carried out.

        Refuses if the caller does not control an actor or cannot see a piece, if the choice is out of date, or if a hit
        must be answered first.
        """
        action = self._action(play)
        targets = [_target_at(play, spot) for spot in self.targets]
        return [self._order(play, action, identity, targets) for identity in self.actors]

    def _action(self, play: AnyPlay) -> AnyAction:
        """Find the picked action by name.

        Refuses if the game has none such, or it is a referee's and the caller is not.
        """
        action = next((each for each in play.rules.actions if each.name == self.action), None)
        if action is None or (action.referee_only and not play.caller.referee):
            raise Refusal(_GONE)
        return action

    def _order(self, play: AnyPlay, action: AnyAction, identity: int, targets: list[AnyTarget]) -> AnyOrder:
        """Build the order for the combatant with this id.

        Refuses if the caller does not control them, if the pick is out of date, or if a hit must be answered first.
        """
        actor = _piece(play, identity)
        assert isinstance(actor, Combatant), "an id is never used again"
        lookup.require_control(play, actor)
        if self.weapon and self.weapon not in (action.from_sheet or play.rules.combat.weapons)(play, actor):
            raise Refusal(_GONE)
        if any(word not in play.catalogue.words and word != RUNNING for word in self.words):
            raise Refusal(_GONE)
        order = Order(action, actor, play.caller, targets, Situation(self.words), weapon=self.weapon, skill=self.skill)
        order.waiting = next((each for each in play.encounter.waiting if each.defender == actor.id), None)
        if self.manner:
            piece = _piece(play, self.toward.piece) if self.toward.piece else None
            order.destination = Destination(self.manner, self.toward.square, piece, self.toward.metres)
        if self.vehicle:
            vehicle = _piece(play, self.vehicle)
            if not isinstance(vehicle, Vehicle) or play.driver(vehicle) is not actor:
                raise Refusal(_GONE)
            order.vehicle = vehicle
            order.speed = self.speed
            order.turn = self.turn
        require_answered(play, play.held_up_by(order))
        return order


_AGAIN: TypeAdapter[Act | Chosen] = TypeAdapter(Act | Chosen)


def read_again(stored: str) -> Act | Chosen:
    """Parse the JSON that a report stores for its Again button, and return the request that it repeats."""
    return _AGAIN.validate_json(stored)


def _spot_of(place: AnyTarget | Destination) -> Spot:
    """Store a target or a destination as a spot: its piece's id, its square and its distance."""
    return Spot(piece=place.piece.id if place.piece else None, square=place.square, metres=place.metres)


def _piece(play: AnyPlay, identity: int) -> AnyCombatant | AnyVehicle:
    """Find a piece by its id, and add it to `play.named`. Refuses if it is gone or the caller cannot see it."""
    piece = next((each for each in play.pieces if each.id == identity), None)
    if piece is None or not play.sees(play.caller, piece):
        raise Refusal(_GONE)
    play.named.append(piece)
    return piece


def _target_at(play: AnyPlay, spot: Spot) -> AnyTarget:
    """Turn a stored spot back into a target, finding its combatant or vehicle by id.

    That piece is added to `play.named`. Refuses if it is gone, or the caller cannot see it.
    """
    piece = _piece(play, spot.piece) if spot.piece else None
    if isinstance(piece, Vehicle):
        return Target(vehicle=piece, metres=spot.metres)
    return Target(piece, metres=spot.metres, square=spot.square)
