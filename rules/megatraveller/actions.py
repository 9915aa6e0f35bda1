"""Everything that a combatant can be told to do."""

from rules.encounter.orders import Action
from rules.megatraveller import attacks, checks, initiative, knuckles, manoeuvres, medicine, melee, roundtime, upkeep

ACTIONS = (
    Action(
        "attack",
        "Shoot, throw or strike; further targets are in the line of fire",
        attacks.attack,
        "attack",
        "many",
        armed=True,
        ranged=True,
        open=True,
    ),
    Action("aim", "A Short Action for +1 on the next shot, up to +3", manoeuvres.aim, "aim", "optional"),
    Action("dodge", "A Short Action: evade until your next turn", manoeuvres.dodge, "dodge"),
    Action("reload", "A time roll, paid for in roundtime", upkeep.reload, "reload", armed=True, readies=True),
    Action("delay", "Before acting, put your turn off to a lower number", initiative.delay, "delay"),
    Action(
        "check", "A task: Routine, unless a word says otherwise", checks.check, "check", any_time=True, helpless=True
    ),
    Action("first aid", "Routine Medical, in roundtime; helps once a day", medicine.first_aid, "heal", "one"),
    Action("medical care", "Medical-1 doubles the next day's healing", medicine.medical_care, "heal", "one"),
    Action(
        "move", "A Short Action; a target and range set the distance", manoeuvres.move, "act", "optional", ranged=True
    ),
    Action("shove", "Push a foe back to Close, and perhaps stun", melee.shove, targets="one", ranged=True, open=True),
    Action("interrupt", "A Routine task to take your turn now", initiative.interrupt, any_time=True),
    Action("drop", "Let a weapon fall; it is free", manoeuvres.drop, armed=True, any_time=True),
    Action("pick up", "A Short Action to get a dropped weapon back", manoeuvres.pick_up, armed=True, readies=True),
    Action("task", "Any other timed job; give the situation seconds 9", roundtime.timed_task),
    Action("abort", "Give up your timed task, at the start of your turn", roundtime.abort),
    Action(
        "pause",
        "Referee: free somebody from roundtime, keeping the time paid",
        roundtime.pause,
        targets="optional",
        referee=True,
        any_time=True,
        helpless=True,
        unaided=True,
    ),
    Action("punch object", "Hit something hard, semi-hard or soft", knuckles.punch_object, open=True),
    Action("break window", "Punch through glass or safety glass; resin holds", knuckles.break_window, open=True),
    Action("repair", "Mend a broken gun, yours or the target's", upkeep.repair, targets="optional", armed=True),
    Action("teach crossbow", "Five minutes with a student of TL 1 or less", upkeep.teach_crossbow, targets="one"),
    Action("teach guns", "The same for guns, with the option teach-guns", upkeep.teach_guns, targets="one"),
    Action(
        "firing squad",
        "Referee: kill with no roll, outside a fight",
        attacks.firing_squad,
        targets="many",
        referee=True,
        any_time=True,
        helpless=True,
        unaided=True,
    ),
)
