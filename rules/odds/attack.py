"""What an attack is worth: its exact chance to hit, and its harm over many runs."""

from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random

from rules.engine.catalogue import Catalogue
from rules.engine.checks import Prospect
from rules.engine.orders import AnyOrder
from rules.engine.plans import plan
from rules.engine.ruleset import Health
from rules.engine.scene import AnyScene
from rules.engine.state import Piece
from rules.engine.words import AIMED, Situation
from rules.odds.rehearsal import Rehearsal, Snapshot
from rules.odds.tally import Estimate, Event, Tally
from rules.requests.acting import Act
from rules.text.refusal import Refusal

RUNS = 2_000
MAX_ATTACKERS = 12


@dataclass(frozen=True, slots=True)
class Chance:
    """One attacker's roll at the first target."""

    attacker: str
    target: str
    prospect: Prospect
    aimed: Fraction | None  # The chance after aiming, where that is allowed and changes it.


@dataclass(frozen=True, slots=True)
class Toll:
    """What the attack does to one target, misses included. What the asker may not know is None."""

    target: str
    raw: Estimate | None  # None also where the rules counted no points of harm.
    net: Estimate | None = None
    down: Estimate | None = None  # Dead included. None also if they are down already.
    dead: Estimate | None = None
    concealed: bool = False


@dataclass(frozen=True, slots=True)
class Question:
    """`/attack`, asked and not made. It is never off turn, and waits for nobody's answer."""

    snapshot: Snapshot
    request: Act
    user: int

    def chances(self, catalogue: Catalogue | None = None) -> list[Chance]:
        """Refuses what `/attack` would. In a list of attackers, one who cannot is passed over."""
        attackers = len(self.request.orders(self._rehearsal(Random(), catalogue)))
        if attackers > MAX_ATTACKERS:
            raise Refusal(f"The odds take at most {MAX_ATTACKERS} attackers at once. A referee can use /odds fight.")
        found, refusals = [], []
        for place in range(attackers):
            try:
                found.append(self._chance(place, catalogue))
            except Refusal as refusal:
                refusals.append(refusal)
        if not found:
            raise refusals[0]
        return found

    def trial(self, rng: Random) -> list[Event]:
        play = self._rehearsal(rng)
        self.request.run(play)
        play.answer_waiting()
        events = []
        for piece in {piece.id: piece for piece in play.named}.values():
            if harm := [each for each in play.report.harm if each.victim == piece.id]:
                events.append(Event("raw", piece.id, sum(each.raw for each in harm)))
                events.append(Event("net", piece.id, sum(each.net for each in harm)))
            health = play.health(piece)
            events += [Event("down", piece.id)] * health.fallen + [Event("dead", piece.id)] * (health is Health.DEAD)
        return events

    def tolls(self, tally: Tally, catalogue: Catalogue | None = None) -> list[Toll]:
        """For the targets that were named, so never for anybody whom the asker cannot see."""
        play = self._rehearsal(Random(), catalogue)
        pieces = filter(None, (target.piece for target in self.request.orders(play)[0].targets))
        return [_toll(play, piece, tally, concealed=not play.reads_figures(play.caller, piece)) for piece in pieces]

    def _rehearsal(self, rng: Random, catalogue: Catalogue | None = None) -> Rehearsal:
        scene = self.snapshot.scene(catalogue)
        play = Rehearsal(scene, scene.viewer(self.user), rng, strict=False)
        # Playing these out would give away dice that nobody may see yet.
        play.encounter.waiting.clear()
        return play

    def _chance(self, place: int, catalogue: Catalogue | None) -> Chance:
        play = self._rehearsal(Random(), catalogue)
        order = self.request.orders(play)[place]
        prospect, aimed = _size_up(play, order), None
        if AIMED not in order.situation and play.rules.actions_of("aim"):
            aiming = replace(order, situation=order.situation | Situation({AIMED: None}))
            with suppress(Refusal):
                aimed = _size_up(play, aiming).chance
        return Chance(order.actor.name, order.targets[0].name, prospect, None if aimed == prospect.chance else aimed)


def _size_up(play: Rehearsal, order: AnyOrder) -> Prospect:
    threat = plan(play, order).threat
    assert threat is not None, "every attack has one"
    return threat.prospect()


def _toll(scene: AnyScene, piece: Piece, tally: Tally, *, concealed: bool) -> Toll:
    counted = bool(tally.amounts("raw", piece.id))
    raw = tally.mean("raw", piece.id) if counted else None
    if concealed:
        return Toll(piece.name, raw, concealed=True)
    health = scene.health(piece)
    return Toll(
        piece.name,
        raw,
        net=tally.mean("net", piece.id) if counted else None,
        down=None if health.fallen else tally.chance("down", piece.id),
        dead=None if health is Health.DEAD else tally.chance("dead", piece.id),
    )
