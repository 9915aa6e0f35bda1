"""Foreseeing what the passing of time would do: whom it would kill, so that nobody dies unasked, and whom heal."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from rules.engine import presence
from rules.engine.play import Play
from rules.engine.report import Viewer
from rules.engine.ruleset import Health
from rules.engine.scene import AnyScene, Scene
from rules.engine.state import AnyCombatant
from rules.engine.throws import Dice
from rules.requests.base import Request
from rules.requests.nursing import able_nurses
from rules.requests.world import PassTime
from rules.text.refusal import Refusal

_LONG_REST = "30 days"


class _LoadedDice(Random):
    """Every die shows its lowest face, or every die its highest."""

    def __init__(self, choose: Callable[[int, int], int]) -> None:
        """Load the dice with `choose`, which is `min` for the lowest faces or `max` for the highest."""
        super().__init__()
        self._choose = choose

    def randint(self, a: int, b: int) -> int:
        """Return `a` if the dice are loaded low, or `b` if they are loaded high, in place of a random number."""
        return self._choose(a, b)


def who_would_die(scene: AnyScene, request: Request) -> tuple[list[str], list[str]]:
    """Try a request that passes time on copies of the scene, once with the lowest dice and once with the highest.

    Returns two lists of names: those who die both times, and those who die only once. Only the players' friends and
    prisoners who are already hurt are counted. A refusal of the request is ignored.
    """
    on_low = _deaths(scene, request, _LoadedDice(min))
    on_high = _deaths(scene, request, _LoadedDice(max))
    return sorted(on_low & on_high), sorted(on_low ^ on_high)


def would_heal(scene: AnyScene, party: list[AnyCombatant]) -> bool:
    """Whether 30 days of rest, with nursing and the best dice, would bring any of the party to a better state of
    health.

    It is tried on a copy, so nothing changes.
    """
    parts = {"combatants": party, "map": None, "offstage": []}
    copy = Scene(scene.encounter.model_copy(update=parts).model_copy(deep=True), scene.rules, scene.catalogue)
    nurses = ", ".join(who.name for who in able_nurses(copy))
    with suppress(Refusal):
        PassTime(time=_LONG_REST, care=nurses or None).run(Play(copy, Viewer(referee=True), Dice(_LoadedDice(max))))
    severity = {health: place for place, health in enumerate(Health)}
    before = {who.id: severity[scene.health(who)] for who in party}
    return any(severity[copy.health(who)] < before[who.id] for who in copy.combatants)


def _deaths(scene: AnyScene, request: Request, dice: Random) -> set[str]:
    """Run the request on a copy with these dice, and name the players' hurt friends and prisoners whom it kills."""
    cared_for = (who for who in scene.combatants if who.left == "surrendered" or not presence.is_foe(scene, who))
    hurt = {who.id for who in cared_for if scene.health(who) in (Health.INJURED, Health.DOWN)}
    if not hurt:
        return set()
    copy = Scene(scene.encounter.model_copy(deep=True), scene.rules, scene.catalogue)
    with suppress(Refusal):
        request.run(Play(copy, Viewer(referee=True), Dice(dice)))
    return {who.name for who in copy.combatants if who.id in hurt and copy.health(who) is Health.DEAD}
