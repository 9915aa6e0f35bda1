"""Everything that a combatant can be told to do."""

from collections.abc import Sequence

from rules.engine import ruleset
from rules.engine.orders import Action
from rules.engine.ruleset import PLAINLY
from rules.engine.state import NoVehicle
from rules.engine.words import Situation
from . import attacks, checks, electromagnetic, healing, initiative, manoeuvres, psychological, statline, wounds
from .catalogue import Catalogue
from .conditions import AIMING, lose
from .sheet import Fighter, Order, Play, Scene, Sheet, Target
from .specialities import MEDICINE

ACTIONS: tuple[Action[Sheet, NoVehicle, Catalogue], ...] = (
    Action(
        "attack",
        "Shoot or strike one target",
        attacks.attack,
        "attack",
        "one",
        takes_weapon=True,
        takes_range=True,
        reveals=True,
    ),
    Action("aim", "More dice on your next shot", manoeuvres.aim, "aim", "optional"),
    Action("dodge", "More defence dice against shooting, until your next turn", manoeuvres.guard, "dodge"),
    Action("parry", "More defence dice against melee, until your next turn", manoeuvres.guard, "parry"),
    Action("delay", "Lower your Initiative for the rest of the fight", initiative.delay, "delay", any_time=True),
    Action("check", "Roll a stat or speciality, alone or against somebody", checks.check, "check", any_time=True),
    Action("first aid", "Smarts + Medicine; each success restores Health", healing.first_aid, "heal", "one"),
    Action("take cover", "Dig in: more cover until you run or attack in melee", manoeuvres.take_cover),
    Action(
        "suppress",
        "A shot that pins and does no harm",
        attacks.suppress,
        targets="one",
        takes_weapon=True,
        takes_range=True,
        needs="sight",
        reveals=True,
    ),
    Action("spot", "Perception against Control: who sees whom first", checks.spot, targets="one"),
    Action("jam", "Drown their sensors: dice off their attacks", electromagnetic.attack, targets="one", reveals=True),
    Action("spoof", "Fool their sensors: dice off their attacks", electromagnetic.attack, targets="one", reveals=True),
    Action(
        "intrude", "Break into their net: dice off their cover", electromagnetic.attack, targets="one", reveals=True
    ),
    Action("stealth", "Elude a watcher: more defence dice against shooting", electromagnetic.stealth, targets="one"),
    Action("persuade", "Talk their Resolve down", psychological.attack, targets="one", reveals=True),
    Action("deceive", "Wear their Resolve down with a ruse", psychological.attack, targets="one", reveals=True),
    Action("brain hack", "Attack their Resolve through the mind", psychological.attack, targets="one", reveals=True),
    Action(
        "inspire", "Rally the willing: restores Resolve, ends pinned", psychological.inspire, targets="many", helps=True
    ),
)


class Combat(ruleset.Combat[Sheet, NoVehicle, Catalogue]):
    def weapons(self, scene: Scene, who: Fighter) -> dict[str, str]:
        return {name: statline.describe(weapon) for name, weapon in who.sheet.arms().items()}

    def skills(self, scene: Scene, who: Fighter) -> list[str]:
        return list(checks.skills(scene, who))

    def damage(self, play: Play, target: Target, amount: int, situation: Situation) -> None:
        assert target.combatant is not None
        harm = wounds.shake if "resolve" in situation else wounds.hurt
        harm(play, target.combatant, amount)

    def manners(self, scene: Scene, who: Fighter, weapon: str) -> Sequence[Situation]:
        """An aim takes a round of its own, which is worth less than a second shot."""
        return (PLAINLY,)

    def is_medic(self, scene: Scene, who: Fighter) -> bool:
        return bool(who.sheet.best(MEDICINE))

    def before_action(self, play: Play, order: Order) -> None:
        if not (order.action.any_time or order.action.takes_weapon or order.action.name in ("aim", "move", "door")):
            lose(play, order.actor, AIMING)
