"""Everything that a combatant can be told to do."""

from rules.engine.orders import Action
from rules.engine.state import NoVehicle
from rules.games.expanse import checks, electromagnetic, initiative, manoeuvres, physical, psychological, recovery
from rules.games.expanse.catalogue import Catalogue
from rules.games.expanse.sheet import Sheet

ACTIONS: tuple[Action[Sheet, NoVehicle, Catalogue], ...] = (
    Action("attack", "Shoot or strike one target", physical.attack, "attack", "one", takes_weapon=True, reveals=True),
    Action("aim", "More dice on your next shot", manoeuvres.aim, "aim", "optional"),
    Action("dodge", "More defence dice against shooting, until your next turn", manoeuvres.dodge, "dodge"),
    Action("parry", "More defence dice against melee, until your next turn", manoeuvres.parry, "parry"),
    Action("delay", "Lower your Initiative for the rest of the fight", initiative.delay, "delay", any_time=True),
    Action("check", "Roll a stat or speciality, alone or against somebody", checks.check, "check", any_time=True),
    Action("first aid", "Smarts + Medicine; each success restores Health", recovery.first_aid, "heal", "one"),
    Action("take cover", "Dig in: more cover until you run or attack in melee", manoeuvres.take_cover),
    Action(
        "suppress",
        "A shot that pins and does no harm",
        manoeuvres.suppress,
        targets="one",
        takes_weapon=True,
        reveals=True,
    ),
    Action("spot", "Perception against Control: who sees whom first", checks.spot, targets="one"),
    Action("jam", "Drown their sensors: dice off their attacks", electromagnetic.jam, targets="one", reveals=True),
    Action("spoof", "Fool their sensors: dice off their attacks", electromagnetic.spoof, targets="one", reveals=True),
    Action(
        "intrude", "Break into their net: dice off their cover", electromagnetic.intrude, targets="one", reveals=True
    ),
    Action("stealth", "Elude a watcher: more defence dice against shooting", electromagnetic.stealth, targets="one"),
    Action("persuade", "Talk their Resolve down", psychological.persuade, targets="one", reveals=True),
    Action("deceive", "Wear their Resolve down with a ruse", psychological.deceive, targets="one", reveals=True),
    Action(
        "brain hack", "Attack their Resolve through the mind", psychological.brain_hack, targets="one", reveals=True
    ),
    Action("inspire", "Rally the willing: restores Resolve, ends pinned", psychological.inspire, targets="many"),
)

_AS_COMBATANT = "Add a vehicle as a combatant, with /encounter add: Tank, Power 10, Heavy Weapon, Hull (armour 5)."
LACKS = {
    "reload": "Expanse 2.0 keeps no count of ammunition, so there is nothing to reload. Just /attack.",
    "vehicle": f"Expanse 2.0 has no vehicle rules. {_AS_COMBATANT}",
    "vehicle-turn": f"Expanse 2.0 has no rules for driving: roll /check Control. {_AS_COMBATANT}",
}
