"""Playing an encounter to its end, many times over."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import NamedTuple

from rules.engine import turns
from rules.engine.hiding import reveal
from rules.engine.options import FOG
from rules.engine.orders import AnyPlan
from rules.engine.plans import resolve
from rules.engine.ruleset import Health
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant, Fight, Turn
from rules.odds.rehearsal import Glance, Rehearsal, Snapshot
from rules.odds.tally import Estimate, Event, Tally, middle
from rules.tactics import tactic
from rules.tactics.attacks import Armoury
from rules.tactics.foes import is_in_fight
from rules.tactics.morale import check_morale
from rules.text.refusal import Refusal

RUNS, MIN_RUNS, MAX_RUNS = 1_000, 10, 10_000
MAX_ROUNDS = 30
MAX_STANDING = 60


class Fate(NamedTuple):
    name: str
    side: str
    down: Estimate  # Out of the fight at any time in it, dead included.
    dead: Estimate  # When it ends.


@dataclass(frozen=True, slots=True)
class Forecast:
    runs: int
    wins: dict[str, Estimate]  # By side.
    all_down: Estimate
    stalemate: Estimate
    rounds: Estimate
    usual_rounds: tuple[int, int]  # Nine fights in ten.
    fates: list[Fate]  # Of those standing now.
    under_way: bool  # Otherwise each run rolled its own initiative.


def check_forecast(scene: AnyScene, user: int) -> None:
    if not scene.viewer(user).referee:
        raise Refusal("Only a referee may see the forecast, since it uses everybody's figures. Try /odds attack.")
    standing = _standing(scene)
    if len({who.side for who in standing}) < 2:
        raise Refusal("A forecast needs two sides with somebody standing. Add them with /join or /encounter add.")
    if len(standing) > MAX_STANDING:
        raise Refusal(f"A forecast takes at most {MAX_STANDING} standing combatants, and here are {len(standing)}.")


def fight_once(snapshot: Snapshot, rng: Random) -> list[Event]:
    return Run(snapshot, rng).play_out()


def read_forecast(scene: AnyScene, tally: Tally) -> Forecast:
    standing = _standing(scene)
    return Forecast(
        runs=tally.runs,
        wins={who.side: tally.chance("won", who.side) for who in standing},
        all_down=tally.chance("all down"),
        stalemate=tally.chance("stalemate"),
        rounds=tally.mean("rounds"),
        usual_rounds=middle(tally.amounts("rounds").items(), 0.9),
        fates=[
            Fate(who.name, who.side, tally.chance("down", who.id), tally.chance("dead", who.id)) for who in standing
        ],
        under_way=scene.fight is not None,
    )


def _standing(scene: AnyScene) -> list[AnyCombatant]:
    return [who for who in scene.combatants if is_in_fight(scene, who)]


def _rehearse(snapshot: Snapshot, rng: Random) -> Rehearsal:
    """Nobody would stay out of the fight for good, and there is no referee to say when the hidden come in."""
    scene = snapshot.scene()
    play = Rehearsal(scene, scene.encounter.referees[0], rng, strict=True)
    play.encounter.options.pop(FOG.name, None)
    for piece in play.pieces:
        reveal(play, piece)
    return play


@lru_cache(maxsize=2)
def _armoury(snapshot: Snapshot) -> Armoury:
    """Weapons are weighed once for all the runs: as the forecast begins, with a whole turn to spend and no cover."""
    play = _rehearse(snapshot, Random(0))
    play.encounter.map, play.encounter.waiting = None, []
    turns.end_fight(play)
    return Armoury(play)


class Run:
    """One playing of the fight, in which the tactic plays everybody."""

    def __init__(self, snapshot: Snapshot, rng: Random) -> None:
        self.play, self._rng, self._armoury = _rehearse(snapshot, rng), rng, _armoury(snapshot)
        self._glance = Glance(self.play)
        self._standing: dict[int, AnyCombatant] = {}
        self._sides = {who.side for who in _standing(self.play)}
        self._fell: set[int] = set()

    def play_out(self) -> list[Event]:
        play = self.play
        play.answer_waiting()
        if not play.fight:
            # Some rules give a tie to whoever was added first, which says nothing about the sides.
            self._rng.shuffle(play.combatants)
            turns.start_fight(play, [])
        check_morale(play)
        self._take_stock(play.combatants)
        rounds = self._fight(play.fight) if play.fight else 0
        sides = {who.side for who in self._standing.values() if play.stands(who)}
        return [
            Event("won", min(sides)) if len(sides) == 1 else Event("stalemate" if sides else "all down"),
            Event("rounds", amount=rounds),
            *(Event("down", identity) for identity in self._fell),
            *(Event("dead", who.id) for who in play.combatants if self._glance.health(who) is Health.DEAD),
        ]

    def plans_for(self, who: AnyCombatant) -> Iterator[AnyPlan]:
        return (step.plan for step in tactic.steps(self._glance, who, self._armoury))

    def _fight(self, fight: Fight) -> int:
        """Returns the rounds that were fought, the present one included."""
        play, first, rounds = self.play, fight.round, 1
        while play.turn and not self._is_decided() and fight.round - first < MAX_ROUNDS:
            rounds, clock = fight.round - first + 1, play.clock
            self._take_turn(play.turn)
            # An effect may end with the turn. Where blows are simultaneous, the fallen strike back before they drop.
            changing = [who for who in self._standing.values() if who.effects or who.id in self._fell]
            if play.turn and not self._is_decided():
                turns.end_turn(play)
            self._take_stock(play.combatants if play.clock != clock else changing)
        return rounds

    def _take_turn(self, turn: Turn) -> None:
        play = self.play
        for who in turns.unfinished(play, turn):
            for planned in self.plans_for(who):
                resolve(play, planned)
                play.answer_waiting()
                self._take_stock(self._touched_by(planned))
                play.report.harm.clear()
                check_morale(play)
                if self._is_decided():
                    return

    def _touched_by(self, planned: AnyPlan) -> list[AnyCombatant]:
        """Most attacks touch only their target. Anything else may touch anybody."""
        play, order = self.play, planned.order
        if not planned.threat or planned.threat.blast or not order.combatants:
            return [order.actor] if planned.route else play.combatants
        touched = {order.combatants[0].id, *(harm.victim for harm in play.report.harm)}
        return [who for who in play.combatants if who.id in touched]

    def _take_stock(self, combatants: Iterable[AnyCombatant]) -> None:
        for who in combatants:
            self._glance.take_stock(who)
            stands = who.side in self._sides and is_in_fight(self._glance, who)
            if stands:
                self._standing[who.id] = who
            else:
                self._standing.pop(who.id, None)
            if self._glance.health(who).fallen or not (stands or who.left):
                self._fell.add(who.id)

    def _is_decided(self) -> bool:
        return len({who.side for who in self._standing.values()}) < 2
