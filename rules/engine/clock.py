"""The game clock. It jumps from event to event, so a year costs no more than what happens in it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic

from rules.engine import effects
from rules.engine.catalogue import C
from rules.engine.play import AnyPlay, Play
from rules.engine.scene import Scene
from rules.engine.state import AnyCombatant, S, V
from rules.engine.words import Situation
from rules.text import units


@dataclass(frozen=True, slots=True)
class Rest:
    """A `/rest` in progress."""

    began: int  # The clock when it began.
    seconds: int
    situation: Situation
    who: frozenset[int]  # The ids of those who rest.
    fallen: frozenset[int] = frozenset()  # The ids of those who began it down, to whom a game may give less.

    def situation_of(self, who: AnyCombatant) -> Situation:
        """Return the rest's situation words for a combatant, or none if they are not among those resting."""
        return self.situation if who.id in self.who else Situation()


class Timekeeper(Generic[S, V, C]):
    """A game's hooks for what the passing of time does.

    Their `rest` is None when the clock moves by rounds, or by a timed task.
    """

    round_length = 6  # Seconds.
    day: int = units.DAY  # Seconds.
    nursing: str | None = None  # The treatment that `/rest care` gives each day. No die may bear on its result.
    heeds_effects = True  # Effects change what time does, so the clock stops wherever one ends.

    def is_weary(self, scene: Scene[S, V, C], who: AnyCombatant) -> bool:
        """Whether a rest would give a combatant back something other than health, such as spell slots.

        By default it would not.
        """
        return False

    def daily_loss(self, scene: Scene[S, V, C], who: AnyCombatant) -> int:
        """Return the points by which a patient would worsen in a day of rest with no nursing. By default it is 0."""
        return 0

    def timed_rests(self, scene: Scene[S, V, C]) -> dict[str, str]:
        """Map each kind of rest that takes a set time to that time, as typed: `{"short": "1 h"}`.

        By default there are none.
        """
        return {}

    def events(self, scene: Scene[S, V, C], rest: Rest | None) -> Iterable[int]:
        """List the times at which the clock must stop, so that `elapse` can act then: by default none.

        Any that are not in the future are ignored.
        """
        return ()

    def elapse(self, play: Play[S, V, C], seconds: int, rest: Rest | None) -> None:
        """A hook for what so many seconds do, such as bleeding.

        By default it does nothing. The clock has just moved that far, with no event on the way.
        """

    def rested(self, play: Play[S, V, C], rest: Rest) -> None:
        """A hook for what a finished rest gives, such as healing. By default it does nothing."""


def pass_time(play: AnyPlay, seconds: int, rest: Rest | None = None) -> None:
    """Move the clock on by `seconds`, in steps that end at each of the ruleset's events.

    After each step the ruleset acts on the time that has passed, as by bleeding, and effects that have run out end.
    Their deadlines make steps too if the ruleset `heeds_effects`. `rest` tells the ruleset what rest, if any, is being
    taken. Outside a fight, all effects that last until somebody's turn are ended first.
    """
    end = play.clock + seconds
    if not play.fight:
        effects.expire_turn_bound(play)
    while play.clock < end:
        deadlines = effects.deadlines(play) if play.rules.time.heeds_effects else ()
        expiries = (until.clock for until in deadlines if until.clock is not None)
        stop = min(time for time in (end, *expiries, *play.rules.time.events(play, rest)) if time > play.clock)
        step = stop - play.clock
        play.encounter.clock = stop
        play.rules.time.elapse(play, step, rest)
        effects.expire(play, lambda until: until.clock is not None and until.clock <= play.clock)
