"""Everything that a combatant can be told to do."""

from rules.engine.orders import Action
from rules.games.hostile_intent import (
    attacks,
    blows,
    checks,
    defence,
    driving,
    explosives,
    initiative,
    manoeuvres,
    medicine,
    zero_g,
)
from rules.games.hostile_intent.catalogue import Catalogue
from rules.games.hostile_intent.sheet import Sheet, VehicleSheet

ACTIONS: list[Action[Sheet, VehicleSheet, Catalogue]] = [
    Action(
        "attack",
        "Shoot, strike or throw (significant)",
        attacks.attack,
        "attack",
        targets="many",
        takes_any_target=True,
        takes_weapon=True,
        takes_range=True,
        reveals=True,
    ),
    Action("dodge", "Hinder ranged attacks until your next turn (significant)", defence.dodge, "dodge"),
    Action("parry", "Hinder melee attacks until your next turn (significant)", defence.parry, "parry"),
    Action(
        "aim", "No snap fire; +1 for each further aim (minor)", manoeuvres.aim, "aim", "optional", takes_any_target=True
    ),
    Action(
        "reload",
        "Fill the magazine (one to three minor)",
        manoeuvres.reload,
        "reload",
        takes_weapon=True,
        enables_attack=True,
    ),
    Action("delay", "Act on a lower count; 0 holds the action into next round", initiative.delay, "delay"),
    Action("check", "A task: Medic, Medic DEX or END", checks.check, "check", any_time=True, while_helpless=True),
    Action("vehicle-turn", "A round of driving (minor; significant with a roll)", driving.vehicle_turn, "vehicle-turn"),
    Action("first aid", "Medic (EDU): heals the Effect, once a day", medicine.first_aid, "heal", "one"),
    Action("revive", "First aid that wakes the patient instead", medicine.revive, "heal", "one"),
    Action("surgery", "Medic (DEX), within an hour of incapacitation", medicine.surgery, "heal", "one"),
    Action("medical care", "No roll: 2 + Medic when the day ends", medicine.medical_care, "heal", "many"),
    Action(
        "move",
        "Move; a target and a range set the new distance (minor)",
        manoeuvres.move,
        targets="optional",
        takes_any_target=True,
        takes_range=True,
    ),
    Action("draw", "Ready another weapon (minor)", manoeuvres.draw, takes_weapon=True),
    Action("crouch", "Cover counts a step better (minor)", manoeuvres.change_stance("crouched", "crouches")),
    Action(
        "go prone",
        "Harder to hit from afar; no melee or dodge (minor)",
        manoeuvres.change_stance("prone", "goes prone"),
    ),
    Action("stand", "Get up (minor)", manoeuvres.change_stance(None, "stands up")),
    Action("tactics", "Shift your whole side's initiative, once a fight", initiative.tactics, any_time=True),
    Action("leadership", "Shift one ally's initiative (significant)", initiative.leadership, targets="one"),
    Action(
        "place charge",
        "Set off an explosive, adding the Explosives Effect (significant)",
        explosives.place_charge,
        targets="many",
        takes_any_target=True,
        takes_weapon=True,
    ),
    Action("right self", "Zero-G (DEX) to stop being disoriented (minor)", zero_g.right_self, enables_attack=True),
    Action(
        "fall",
        "1d6 for each 2 m; the height goes in range",
        blows.fall,
        targets="optional",
        takes_range=True,
        any_time=True,
        while_helpless=True,
        needs_no_actor=True,
    ),
]
