"""Everything that a combatant can be told to do."""

from rules.engine.orders import Action
from rules.engine.state import NoVehicle
from rules.games.palladium import attacks, checks, initiative, manoeuvres, medicine
from rules.games.palladium.catalogue import Catalogue
from rules.games.palladium.defence import DEFENCE, DODGE, PARRY, SMOTHER, TAKE_IT
from rules.games.palladium.sheet import Sheet

ACTIONS: tuple[Action[Sheet, NoVehicle, Catalogue], ...] = (
    Action(
        "attack",
        "Strike, shoot or throw, for one attack",
        attacks.attack,
        "attack",
        targets="many",
        takes_any_target=True,
        takes_weapon=True,
        takes_range=True,
        reveals=True,
    ),
    Action(DODGE, "Answer any hit, for one attack", DEFENCE.answer, "dodge", answers=True),
    Action(PARRY, "Answer a melee hit, free", DEFENCE.answer, "parry", answers=True),
    Action("reload", "Fill a gun, for one attack", manoeuvres.reload, "reload", takes_weapon=True, enables_attack=True),
    Action("delay", "Put an unspent turn off, once a pass", initiative.delay, "delay", any_time=True),
    Action("check", "Roll a d100 at or under a skill", checks.check, "check", any_time=True, while_waiting=True),
    Action(
        "move",
        "One attack; a target and a range set the new range",
        manoeuvres.move,
        targets="optional",
        takes_range=True,
    ),
    Action("stand", "Get up from prone, for one attack", manoeuvres.stand),
    Action(
        "pick up",
        "Recover a dropped weapon, for one attack",
        manoeuvres.pick_up,
        takes_weapon=True,
        enables_attack=True,
    ),
    Action(TAKE_IT, "Answer a hit with no defence", DEFENCE.answer, answers=True, while_helpless=True),
    Action(SMOTHER, "Lie on the grenade, and spare all who still wait", DEFENCE.answer, answers=True),
    Action(
        "standing order",
        "How hits are answered: ask, parry, dodge or take it",
        DEFENCE.give_standing_order,
        any_time=True,
        while_helpless=True,
        may_answer=True,
        while_waiting=True,
    ),
    Action("first aid", "Stop bleeding, and dress a useless limb or a limp", medicine.first_aid, "heal", "one"),
    Action("patch up", "Paramedic or Doctor: halve a head injury's time", medicine.patch_up, "heal", "one"),
    Action("coma care", "Once an hour: try to wake a patient from a coma", medicine.coma_care, "heal", "one"),
)
