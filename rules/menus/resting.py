"""The menu Rest, which names whoever would die before it is over."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from rules.engine import presence
from rules.engine.play import Play
from rules.engine.report import Viewer
from rules.engine.ruleset import Health
from rules.engine.scene import AnyScene, Scene
from rules.engine.throws import Dice
from rules.menus.menu import Menu, Offer
from rules.requests.nursing import able_nurses
from rules.requests.world import PassTime
from rules.text.names import listed
from rules.text.refusal import Refusal

_RESTS = ("1 min", "10 min", "1 h", "8 h", "1 day", "3 days", "7 days", "30 days")


class _LoadedDice(Random):
    """Every die shows its lowest face, or every die its highest."""

    def __init__(self, choose: Callable[[int, int], int]) -> None:
        super().__init__()
        self._choose = choose

    def randint(self, a: int, b: int) -> int:
        return self._choose(a, b)


def fill(menu: Menu, scene: AnyScene) -> None:
    """Offer a rest, with nursing if anybody can nurse. One that may kill says so, and is not the blue button."""
    time = menu.choose("time", dict.fromkeys(_RESTS, ""), "1 day")
    menu.title, menu.notes = f"Rest for {time}", ["The clock moves on, for waking, bleeding and healing"]
    if nurses := [who.name for who in able_nurses(scene)]:
        nursed = PassTime(time=time, care=", ".join(nurses), in_turn=0)
        _offer(menu, scene, "care", f"Rest, nursed by {listed(nurses, most=2)}", nursed)
    _offer(menu, scene, "", "Rest", PassTime(time=time, in_turn=0))


def _offer(menu: Menu, scene: AnyScene, key: str, label: str, request: PassTime) -> None:
    on_low, on_high = (_deaths(scene, request, _LoadedDice(choose)) for choose in (min, max))
    if not (on_low or on_high):
        menu.offers[key] = Offer(label, request)
        return
    fates = []
    if certain := sorted(on_low & on_high):
        fates.append(f"{listed(certain, most=3)} would die")
    if at_risk := sorted(on_low ^ on_high):
        fates.append(f"{listed(at_risk, most=3)} may die")
    how = "even if nursed" if request.care else "in this rest"
    menu.notes.append(f"⚠️ {listed(fates)} {how}. Treat them first, or rest anyway?")
    menu.bends |= not menu.offers
    # The key differs, so that the button of a menu which gave no warning does not start this rest.
    menu.offers[f"{key}deadly"] = Offer(label.replace("Rest", "Rest anyway", 1), request)


def _deaths(scene: AnyScene, request: PassTime, dice: Random) -> set[str]:
    """The names of the players' friends and prisoners whom the rest kills, with these dice."""
    cared_for = (who for who in scene.combatants if who.left == "surrendered" or not presence.is_foe(scene, who))
    hurt = {who.id for who in cared_for if scene.health(who) in (Health.INJURED, Health.DOWN)}
    if not hurt:
        return set()
    copy = Scene(scene.encounter.model_copy(deep=True), scene.rules, scene.catalogue)
    with suppress(Refusal):
        request.run(Play(copy, Viewer(referee=True), Dice(dice)))
    return {who.name for who in copy.combatants if who.id in hurt and copy.health(who) is Health.DEAD}
