"""The menu Rest, which names whoever would die before it is over, or worsen with no nursing."""

from rules.engine.report import PUBLIC
from rules.engine.scene import AnyScene
from rules.engine.state import PARTY
from rules.menus.menu import Menu, Offer
from rules.requests.nursing import able_nurses, warning_of_neglect
from rules.requests.perils import who_would_die
from rules.requests.world import PassTime
from rules.text import units
from rules.text.names import listed

_NIGHT = 8 * units.HOUR
_RESTS = ("1 min", "10 min", "1 h", "8 h", "1 day", "3 days", "7 days", "30 days")
_ADVENTURE_RESTS = _RESTS[_RESTS.index("1 day") :]  # Each is long enough for a full rest in any game.


def fill(menu: Menu, scene: AnyScene) -> None:
    """Fill the menu Rest with a list of lengths, and buttons to rest: nursed, of a kind such as `long`, and plainly.

    Each is there only where it applies. One that may kill says so, and is not the blue button. A note names
    those of the party who would worsen with no nursing.
    """
    # An adventure is in no hurry, and has no referee to name the kind of rest.
    usual_time = "7 days" if scene.encounter.adventure else "1 day"
    situation = scene.catalogue.full_rest if scene.encounter.adventure else None
    hints = dict.fromkeys(_ADVENTURE_RESTS if situation else _RESTS, "")
    hints |= {time: f"A {kind} rest" for kind, time in scene.rules.time.timed_rests(scene).items() if time in hints}
    time = menu.choose("time", hints, usual_time)
    menu.title = f"Rest for {time}"
    menu.notes = ["The clock moves on, for waking, bleeding and healing"]
    if warning := warning_of_neglect(scene, PUBLIC, scene.members(PARTY)):
        menu.notes.append(f"⚠️ {warning}")
    if nurses := [who.name for who in able_nurses(scene)]:
        nursed = PassTime(time=time, situation=situation, care=", ".join(nurses), in_turn=0)
        _offer(menu, scene, "care", f", nursed by {listed(nurses, most=2)}", nursed)
    kind = None if situation else kind_of_rest(scene, units.seconds(time))
    if kind:
        _offer(menu, scene, "kind", f": {kind}", PassTime(time=time, situation=kind, in_turn=0))
    plain = ", restoring nothing" if kind else ""
    _offer(menu, scene, "", plain, PassTime(time=time, situation=situation, in_turn=0))


def kind_of_rest(scene: AnyScene, seconds: int) -> str | None:
    """Name the longest kind of rest that fits in so many seconds. None if none does, or if the game has no kinds.

    In a game whose rests take no set time, a night is enough for a full one.
    """
    lengths = {name: units.seconds(time) for name, time in scene.rules.time.timed_rests(scene).items()}
    if not lengths:
        return scene.catalogue.full_rest if seconds >= _NIGHT else None
    fitting = [name for name, length in lengths.items() if length <= seconds]
    return max(fitting, key=lambda name: lengths[name], default=None)


def _offer(menu: Menu, scene: AnyScene, key: str, suffix: str, request: PassTime) -> None:
    """Add a button under `key` that makes this request for a rest, labelled `Rest` and then the `suffix`.

    If anybody would or may die in it, the label starts `Rest anyway`, the key ends in `deadly`, and a note names them.
    If such a button is the menu's first, `menu.bends` is set, so that it is not blue.
    """
    certain, at_risk = who_would_die(scene, request)
    if not (certain or at_risk):
        menu.offers[key] = Offer(f"Rest{suffix}", request)
        return
    fates = []
    if certain:
        fates.append(f"{listed(certain, most=3)} would die")
    if at_risk:
        fates.append(f"{listed(at_risk, most=3)} may die")
    how = "even if nursed" if request.care else "in this rest"
    warning = f"⚠️ {listed(fates)} {how}. Treat them first, or rest anyway?"
    if warning not in menu.notes:
        menu.notes.append(warning)
    if not menu.offers:
        menu.bends = True  # The first button is usually blue, and a deadly one must not be.
    # The key differs, so that the button of a menu which gave no warning does not start this rest.
    menu.offers[f"{key}deadly"] = Offer(f"Rest anyway{suffix}", request)
