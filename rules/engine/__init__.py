"""What every game shares: state, reports, plans, turns, effects and the clock.

The names here are what a game is written with. Rarer ones are imported from their own modules.
"""

from rules.engine.allowance import Allowance
from rules.engine.bounds import modest_dice
from rules.engine.catalogue import Gear, read_folder, row_for
from rules.engine.checks import Check, Outcome, Prospect
from rules.engine.clock import Rest, Timekeeper, pass_time
from rules.engine.options import TO_THE_LETTER, Option
from rules.engine.orders import Action, Remedy, Threat
from rules.engine.places import blasts, movement, placing
from rules.engine.report import PUBLIC, Harm, Modifier, Sum, Tone, named, total_of
from rules.engine.ruleset import AIMING, PLAINLY, Health, Ruleset, VehicleRules
from rules.engine.shared_actions import with_shared_actions
from rules.engine.state import (
    DRIVER,
    GUNNER,
    PASSENGER,
    Aim,
    Combatant,
    Effect,
    Encounter,
    Fight,
    NoVehicle,
    Piece,
    Turn,
    Until,
    Vehicle,
)
from rules.engine.teller import Teller
from rules.engine.throws import Dice, Thrown, average
from rules.engine.turn_order import Slot, TurnOrder
from rules.engine.words import AIMED, TARGET_NUMBER, Situation, group_of
from rules.stored import Model

__all__ = [
    "AIMED",
    "AIMING",
    "DRIVER",
    "GUNNER",
    "PASSENGER",
    "PLAINLY",
    "PUBLIC",
    "TARGET_NUMBER",
    "TO_THE_LETTER",
    "Action",
    "Aim",
    "Allowance",
    "Check",
    "Combatant",
    "Dice",
    "Effect",
    "Encounter",
    "Fight",
    "Gear",
    "Harm",
    "Health",
    "Model",
    "Modifier",
    "NoVehicle",
    "Option",
    "Outcome",
    "Piece",
    "Prospect",
    "Remedy",
    "Rest",
    "Ruleset",
    "Situation",
    "Slot",
    "Sum",
    "Teller",
    "Threat",
    "Thrown",
    "Timekeeper",
    "Tone",
    "Turn",
    "TurnOrder",
    "Until",
    "Vehicle",
    "VehicleRules",
    "average",
    "blasts",
    "group_of",
    "modest_dice",
    "movement",
    "named",
    "pass_time",
    "placing",
    "read_folder",
    "row_for",
    "total_of",
    "with_shared_actions",
]
