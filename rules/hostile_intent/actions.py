"""Everything that a combatant can be told to do."""

from collections.abc import Mapping

from rules.encounter.checks import Prospect
from rules.encounter.orders import Action
from rules.encounter.refusal import Refusal
from rules.encounter.ruleset import Combat
from rules.encounter.words import Situation
from rules.hostile_intent import (
    arms,
    attacks,
    blows,
    defence,
    driving,
    explosives,
    initiative,
    medicine,
    minor_actions,
    profile,
    skill_checks,
    zero_g,
)
from rules.hostile_intent.catalogue import Catalogue
from rules.hostile_intent.gear import BANDS
from rules.hostile_intent.sheet import Fighter, Mounted, Order, Play, Scene, Sheet, Target, VehicleSheet

_NO_ACTION = ("check", "delay", "fall")  # These use none of the round, so they cost no aim.

ACTIONS: list[Action[Sheet, VehicleSheet, Catalogue]] = [
    Action(
        "attack",
        "Shoot, strike or throw (significant)",
        attacks.attack,
        "attack",
        targets="many",
        anything=True,
        armed=True,
        ranged=True,
        open=True,
    ),
    Action("dodge", "Hinder ranged attacks until your next turn (significant)", defence.dodge, "dodge"),
    Action("parry", "Hinder melee attacks until your next turn (significant)", defence.parry, "parry"),
    Action("aim", "No snap fire; +1 for each further aim (minor)", minor_actions.aim, "aim", "optional", anything=True),
    Action(
        "reload", "Fill the magazine (one to three minor)", minor_actions.reload, "reload", armed=True, readies=True
    ),
    Action("delay", "Act on a lower count; 0 holds the action into next round", initiative.delay, "delay"),
    Action("check", "A task: Medic, Medic DEX or END", skill_checks.check, "check", any_time=True, helpless=True),
    Action("vehicle-turn", "A round of driving (minor; significant with a roll)", driving.vehicle_turn, "vehicle-turn"),
    Action("first aid", "Medic (EDU): heals the Effect, once a day", medicine.first_aid, "heal", "one"),
    Action("revive", "First aid that wakes the patient instead", medicine.revive, "heal", "one"),
    Action("surgery", "Medic (DEX), within an hour of incapacitation", medicine.surgery, "heal", "one"),
    Action("medical care", "No roll: 2 + Medic when the day ends", medicine.medical_care, "heal", "many"),
    Action(
        "move",
        "Move; a target and a range set the new distance (minor)",
        minor_actions.move,
        targets="optional",
        anything=True,
        ranged=True,
    ),
    Action("draw", "Ready another weapon (minor)", minor_actions.draw, armed=True),
    Action("crouch", "Cover counts a step better (minor)", minor_actions.change_stance("crouched", "crouches")),
    Action(
        "go prone",
        "Harder to hit from afar; no melee or dodge (minor)",
        minor_actions.change_stance("prone", "goes prone"),
    ),
    Action("stand", "Get up (minor)", minor_actions.change_stance(None, "stands up")),
    Action("tactics", "Shift your whole side's initiative, once a fight", initiative.tactics, any_time=True),
    Action("leadership", "Shift one ally's initiative (significant)", initiative.leadership, targets="one"),
    Action(
        "place charge",
        "Set off an explosive, adding the Explosives Effect (significant)",
        explosives.place_charge,
        targets="many",
        anything=True,
        armed=True,
    ),
    Action("right self", "Zero-G (DEX) to stop being disoriented (minor)", zero_g.right_self, readies=True),
    Action(
        "fall",
        "1d6 for each 2 m; the height goes in range",
        blows.fall,
        targets="optional",
        ranged=True,
        any_time=True,
        helpless=True,
        unaided=True,
    ),
]


class Fighting(Combat[Sheet, VehicleSheet, Catalogue]):
    def weapons(self, scene: Scene, who: Fighter) -> dict[str, str]:
        return {
            name: "destroyed"
            if isinstance(each, Mounted) and each.destroyed
            else profile.describe(each, scene.catalogue)
            for name, each in arms.at_hand(scene, who).items()
        }

    def skills(self, scene: Scene, who: Fighter) -> list[str]:
        return skill_checks.suggestions(scene, who)

    def size_up(self, play: Play, order: Order) -> Prospect:
        return attacks.size_up(play, order)

    def check_damage(self, scene: Scene, target: Target, situation: Situation) -> None:
        blows.check_row(scene, situation)

    def damage(self, play: Play, target: Target, amount: int, situation: Situation) -> None:
        blows.referee_damage(play, target, amount, situation)

    def bands(self, scene: Scene, who: Fighter | None, weapon: str | None) -> Mapping[str, float]:
        figures = scene.catalogue.figures.shooting
        metres = figures.edges | figures.typical
        return {band: metres[band] for band in BANDS}

    def before_action(self, play: Play, order: Order) -> None:
        if order.action.name in _NO_ACTION:
            return
        if order.action.name != "right self" and zero_g.is_disoriented(order.actor):
            raise Refusal(f"{order.actor.name} is disoriented, and must first succeed at /act right self.")
        if order.action.name not in ("aim", "attack"):
            order.actor.sheet.tempo.aim = None
