"""The part of an encounter that bears on one attack, for playing that attack over and over."""

from random import Random
from typing import NamedTuple

from rules.engine.catalogue import Catalogue
from rules.engine.options import FOG
from rules.engine.orders import AnyOrder
from rules.engine.plans import carry_out
from rules.engine.play import AnyPlay
from rules.engine.report import Viewer
from rules.engine.ruleset import Health
from rules.engine.scene import Scene
from rules.engine.state import AnyCombatant, Combatant, Piece
from rules.engine.throws import Dice
from rules.odds.rehearsal import Rehearsal, Snapshot
from rules.odds.tally import Event
from rules.requests.acting import Act
from rules.space.model import Map

_NEIGHBOURS = 3  # Of each kind. One foe at the target's elbow counts for as much as eight do.


class Excerpt(NamedTuple):
    """An attack with its parties and their neighbours, and no bystander. It can be sent to another process."""

    snapshot: Snapshot  # Without the map, which is slow to read and hardly changes.
    board: Map | None
    request: Act
    viewer: Viewer

    @classmethod
    def of(cls, play: AnyPlay, orders: list[AnyOrder], request: Act, gear: str | None) -> "Excerpt":
        """Capture a copy of the scene, cut down to the pieces that bear on these orders, with the request to replay.

        The copy has no fog. `play` is not changed. `gear` is the server's own, as JSON.
        """
        kept = {piece.id for piece in _involved(play, orders)}
        encounter = play.encounter
        parts = {
            "combatants": [who for who in play.combatants if who.id in kept],
            "vehicles": [vehicle for vehicle in play.vehicles if vehicle.id in kept],
            "ranges": {pair: metres for pair, metres in encounter.ranges.items() if _is_among(pair, kept)},
            "options": {name: value for name, value in encounter.options.items() if name != FOG.name},
            "map": None,
            "offstage": [],
            "stash": [],
        }
        scene = Scene(encounter.model_copy(update=parts), play.rules, play.catalogue)
        return cls(Snapshot.of(scene, gear), encounter.map, request, play.caller)

    def run(self, rng: Random) -> list[Event]:
        """Play the attack once on a fresh copy, with dice from `rng`, and return the events for each named target."""
        return self.play(Dice(rng))

    def play(self, dice: Dice, catalogue: Catalogue | None = None) -> list[Event]:
        """Make the attack on a fresh copy, with default defences, and return the events for each named target."""
        scene = self.snapshot.scene(catalogue)
        scene.encounter.map = self.board.model_copy() if self.board else None
        play = Rehearsal(scene, self.viewer, dice, strict=False)
        orders = self.request.orders(play)
        carry_out(play, orders)
        play.answer_waiting()
        pieces = [target.piece for target in orders[0].targets if target.piece]
        return [event for piece in pieces for event in _events_of(play, piece)]


def _events_of(play: AnyPlay, piece: Piece) -> list[Event]:
    """List an attack's events for a piece: `raw` and `net` harm if it took any, `down` if it has fallen, and `dead`.

    The first two are the harm before and after armour. The dead are also `down`.
    """
    events = []
    if harm := [each for each in play.report.harm if each.victim == piece.id]:
        events.append(Event("raw", piece.id, sum(each.raw for each in harm)))
        events.append(Event("net", piece.id, sum(each.net for each in harm)))
    health = play.health(piece)
    if health.fallen:
        events.append(Event("down", piece.id))
    if health is Health.DEAD:
        events.append(Event("dead", piece.id))
    return events


def _is_among(pair: str, ids: set[int]) -> bool:
    """Whether both pieces of a pair's key, such as `3-7`, are among the ids."""
    return all(int(identity) in ids for identity in pair.split("-"))


def _involved(play: AnyPlay, orders: list[AnyOrder]) -> list[Piece]:
    """List the pieces that bear on an attack, perhaps with repeats: the attackers, the targets and a few bystanders.

    The bystanders are those in the line to the first target, and foes next to that target or to an attacker. The
    vehicles of all these are listed too, with everybody aboard.
    """
    space = play.space
    targets = [target.piece for target in orders[0].targets if target.piece]
    found: list[Piece] = [*(order.actor for order in orders), *targets]
    if targets:
        target = targets[0]
        for order in orders:
            found += space.in_line(order.actor, target)[: 2 * _NEIGHBOURS]
            found += _beside(play, target, order.actor) + _beside(play, order.actor, target)
    vehicles = {carrier.id for carrier in map(space.carrier, found) if not isinstance(carrier, Combatant)}
    crews = (who for who in play.combatants if who.vehicle in vehicles)
    return [*found, *crews, *(vehicle for vehicle in play.vehicles if vehicle.id in vehicles)]


def _beside(play: AnyPlay, piece: Piece, but: Piece) -> list[AnyCombatant]:
    """List the first few foes who stand next to the piece, other than `but` and the hidden."""
    return play.space.engaged_with(piece, but)[:_NEIGHBOURS]
