"""Everything that a combatant can be ordered to do."""

from rules.engine.orders import Action
from rules.games.star_frontiers import attacks, checks, driving, manoeuvres, medicine
from rules.games.star_frontiers.catalogue import Catalogue
from rules.games.star_frontiers.sheet import Sheet, VehicleSheet

ACTIONS: tuple[Action[Sheet, VehicleSheet, Catalogue], ...] = (
    Action(
        "attack",
        "One shot, burst, throw or blow; the rate says how many a round",
        attacks.attack,
        "attack",
        "many",
        takes_any_target=True,
        takes_weapon=True,
        takes_range=True,
        reveals=True,
        off_turn_words=("opportunity",),
    ),
    Action("dodge", "Shots at you and by you are -20 until your next move", manoeuvres.dodge, "dodge"),
    Action("parry", "Give up your attacks: melee attacks at you are -15", manoeuvres.parry, "parry"),
    Action("aim", "Your next single shot or throw is +15", manoeuvres.aim, "aim", "optional", takes_any_target=True),
    Action(
        "reload",
        "Fill a weapon, in place of the round's attacks",
        manoeuvres.reload,
        "reload",
        takes_weapon=True,
        enables_attack=True,
    ),
    Action("check", "Roll d100 at or under a score", checks.check, "check", any_time=True),
    Action(
        "vehicle-turn", "Change speed and turn; above turn speed it takes an RS roll", driving.drive, "vehicle-turn"
    ),
    Action("first aid", "Biocort heals 10, once a day; it can revive the just dead", medicine.first_aid, "heal", "one"),
    Action("staydose", "Preserve for 20 hours, within a minute of death", medicine.staydose, "heal", "one"),
    Action("freeze field", "Preserve for 200 hours, within 2 minutes of death", medicine.freeze_field, "heal", "one"),
    Action("minor surgery", "40 + 10 a Medical level; heals 20", medicine.surgery, "heal", "one"),
    Action("major surgery", "20 + 10 a Medical level; heals everything", medicine.surgery, "heal", "one"),
    Action("stimdose", "Wake the unconscious", medicine.stimdose, "heal", "one"),
    Action(
        "hospital",
        "Admit a patient: up to 20 STA a day of /rest, for a bill",
        medicine.hospital,
        "heal",
        "one",
        any_time=True,
        while_helpless=True,
        needs_no_actor=True,
    ),
)

LACKS = {
    "delay": "Star Frontiers has no delay. To fire at somebody who is moving, use /attack with the situation "
    "“opportunity”, which is never off turn.",
    "act": "Star Frontiers has nothing under /act. Use /attack, /dodge, /parry, /aim, /reload, /check, /heal or "
    "/vehicle-turn; /range records a move.",
}
