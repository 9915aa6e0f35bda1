"""Everything that a combatant can be told to do."""

from rules.encounter.orders import Action
from rules.encounter.state import NoVehicle
from rules.palladium import attacks, checks, initiative, manoeuvres, medicine
from rules.palladium.catalogue import Catalogue
from rules.palladium.defence import DEFENCE, DODGE, PARRY, SMOTHER, TAKE_IT
from rules.palladium.sheet import Sheet

ACTIONS: tuple[Action[Sheet, NoVehicle, Catalogue], ...] = (
    Action(
        "attack",
        "Strike, shoot or throw, for one attack",
        attacks.attack,
        "attack",
        targets="many",
        anything=True,
        armed=True,
        ranged=True,
        open=True,
    ),
    Action(DODGE, "Answer any hit, for one attack", DEFENCE.answer, "dodge", answers=True),
    Action(PARRY, "Answer a melee hit, free", DEFENCE.answer, "parry", answers=True),
    Action("reload", "Fill a gun, for one attack", manoeuvres.reload, "reload", armed=True, readies=True),
    Action("delay", "Put an unspent turn off, once a pass", initiative.delay, "delay", any_time=True),
    Action("check", "Roll a d100 at or under a skill", checks.check, "check", any_time=True, while_waiting=True),
    Action(
        "move", "One attack; a target and a range set the new range", manoeuvres.move, targets="optional", ranged=True
    ),
    Action("stand", "Get up from prone, for one attack", manoeuvres.stand),
    Action("pick up", "Recover a dropped weapon, for one attack", manoeuvres.pick_up, armed=True, readies=True),
    Action(TAKE_IT, "Answer a hit with no defence", DEFENCE.answer, answers=True, helpless=True),
    Action(SMOTHER, "Lie on the grenade, and spare all who still wait", DEFENCE.answer, answers=True),
    Action(
        "standing order",
        "How hits are answered: ask, parry, dodge or take it",
        DEFENCE.give_standing_order,
        any_time=True,
        helpless=True,
        may_answer=True,
        while_waiting=True,
    ),
    Action("first aid", "Stop bleeding, and dress a useless limb or a limp", medicine.first_aid, "heal", "one"),
    Action("patch up", "Paramedic or Doctor: halve a head injury's time", medicine.patch_up, "heal", "one"),
    Action("coma care", "Once an hour: try to wake a patient from a coma", medicine.coma_care, "heal", "one"),
)
