"""Playing an encounter to its end, many times over."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from rules.choices.targets import is_in_fight
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant
from rules.odds.rehearsal import Snapshot
from rules.odds.run import Run
from rules.odds.tally import Estimate, Event, Tally, middle
from rules.text.names import listed
from rules.text.refusal import Refusal

MIN_RUNS = 10
MAX_RUNS = 10_000
MAX_ROUNDS = 30
MAX_STANDING = 60


class Fate(NamedTuple):
    """One combatant's chances of going down and of dying in a forecast fight."""

    name: str
    side: str
    down: Estimate  # Out of the fight at any time in it, dead included.
    dead: Estimate  # Dead when the fight ends.


@dataclass(frozen=True, slots=True)
class Forecast:
    """How a fight is likely to go, from many runs of it."""

    runs: int
    wins: dict[str, Estimate]  # Each side's chance of winning.
    all_down: Estimate
    stalemate: Estimate
    rounds: Estimate
    usual_rounds: tuple[int, int]  # Nine fights in ten last between these numbers of rounds.
    fates: list[Fate]  # One for each combatant who is standing now.
    under_way: bool  # Otherwise each run rolled its own initiative.


def check_forecast(scene: AnyScene, user: int) -> None:
    """Refuse a forecast unless the user is a referee, two sides are standing, the fight is not too large, and all can
    fall.
    """
    if not scene.viewer(user).referee:
        raise Refusal("Only a referee may see the forecast, since it uses everybody's figures. Try /odds attack.")
    standing = _standing(scene)
    if len({who.side for who in standing}) < 2:
        raise Refusal("A forecast needs two sides with somebody standing. Add them with /join or /encounter add.")
    if len(standing) > MAX_STANDING:
        raise Refusal(f"A forecast takes at most {MAX_STANDING} standing combatants, and here are {len(standing)}.")
    require_hit_points(scene, standing)


def require_hit_points(scene: AnyScene, combatants: list[AnyCombatant]) -> None:
    """Refuse if any of these combatants has no hit points, since a fight in which they cannot fall has no fair odds."""
    if names := [who.name for who in combatants if not scene.rules.vitals.can_fall(who)]:
        raise Refusal(
            f"{listed(names, most=6)} cannot fall with no hit points, so the odds of a fight would mislead. "
            "Give each a figure such as HP 12, in the stat line or with /sheet."
        )


def fight_once(snapshot: Snapshot, rng: Random) -> list[Event]:
    """Play a copy of the fight to its end, for 30 rounds at most, and return its events.

    They say who won, how many rounds it took, and who was hurt, put down or killed.
    """
    return Run(snapshot, rng, MAX_ROUNDS).events()


def read_forecast(scene: AnyScene, tally: Tally) -> Forecast:
    """Turn a tally of `fight_once` runs into a forecast."""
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
    """List the combatants who are still in the fight: able to act, or waiting out a passing effect."""
    return [who for who in scene.combatants if is_in_fight(scene, who)]
