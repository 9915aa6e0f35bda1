"""Playing an encounter to its end, many times over."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from rules.engine import turns
from rules.engine.ruleset import Health
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant, Fight, Turn
from rules.odds.rehearsal import Rehearsal, Snapshot
from rules.odds.tactic import Tactic
from rules.odds.tally import Estimate, Event, Tally, middle
from rules.text.refusal import Refusal

RUNS, MIN_RUNS, MAX_RUNS = 1_000, 10, 10_000
MAX_ROUNDS = 30
MAX_STANDING = 60
_MAX_ACTIONS = 50  # In one turn. It binds only where a weapon's own figures allow more.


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
    scene = snapshot.scene()
    return _Run(Rehearsal(scene, scene.encounter.referees[0], rng, strict=True), rng).play_out()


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
    return [who for who in scene.combatants if _is_in_fight(scene, who, scene.health(who))]


def _is_in_fight(scene: AnyScene, who: AnyCombatant, health: Health) -> bool:
    """Those who can act; and those on their feet who may only be waiting for an effect to end, such as a stun."""
    return scene.is_able(who) or (not health.fallen and any(effect.until for effect in who.effects))


class _Run:
    def __init__(self, play: Rehearsal, rng: Random) -> None:
        self._play, self._rng = play, rng
        self._tactic = Tactic(play, rng)
        self._standing = {who.id: who for who in _standing(play)}
        self._sides = {who.side for who in self._standing.values()}
        self._fell: set[int] = set()
        self._actions = 0  # What a table would have typed: attacks, reloads and ends of turns.

    def play_out(self) -> list[Event]:
        play = self._play
        play.answer_waiting()
        if not play.fight:
            # Some rules give a tie to whoever was added first, which says nothing about the sides.
            self._rng.shuffle(play.combatants)
            turns.start_fight(play, [])
        self._take_stock(play.combatants)
        rounds = self._fight(play.fight) if play.fight else 0
        self._take_stock(play.combatants)
        sides = {who.side for who in self._standing.values() if not play.health(who).fallen}
        return [
            Event("won", min(sides)) if len(sides) == 1 else Event("stalemate" if sides else "all down"),
            Event("rounds", amount=rounds),
            Event("actions", amount=self._actions),
            *(Event("down", identity) for identity in self._fell),
            *(Event("dead", who.id) for who in play.combatants if play.health(who) is Health.DEAD),
        ]

    def _fight(self, fight: Fight) -> int:
        """Returns the rounds that were fought, the present one included."""
        play, first, rounds = self._play, fight.round, 1
        while play.turn and not self._is_decided() and fight.round - first < MAX_ROUNDS:
            rounds, clock = fight.round - first + 1, play.clock
            self._take_turn(play.turn)
            if play.turn and not self._is_decided():
                turns.end_turn(play)
                self._actions += 1
            # Where blows are simultaneous, the fallen stay in the fight until they have struck back.
            fading = [who for who in self._standing.values() if who.id in self._fell]
            self._take_stock(play.combatants if play.clock != clock else fading)
        return rounds

    def _take_turn(self, turn: Turn) -> None:
        play = self._play
        for who in play.actors(turn):
            for _ in range(_MAX_ACTIONS if who.id not in turn.done else 0):
                foes = [other for other in self._standing.values() if other.side != who.side]
                order = self._tactic.act(who, foes) if foes and play.turn is turn and play.is_able(who) else None
                if order is None:
                    break
                self._actions += 1
                play.answer_waiting()
                hurt = {harm.victim for harm in play.report.harm} | {target.id for target in order.combatants}
                play.report.harm.clear()
                self._take_stock(other for other in play.combatants if other.id in hurt)

    def _take_stock(self, combatants: Iterable[AnyCombatant]) -> None:
        """Health is slow to work out, so it is asked only of those whom an attack or the clock may have touched."""
        for who in combatants:
            health = self._play.health(who)
            stands = who.side in self._sides and _is_in_fight(self._play, who, health)
            if stands:
                self._standing[who.id] = who
            else:
                self._standing.pop(who.id, None)
            if health.fallen or not stands:
                self._fell.add(who.id)

    def _is_decided(self) -> bool:
        return len({who.side for who in self._standing.values()}) < 2
