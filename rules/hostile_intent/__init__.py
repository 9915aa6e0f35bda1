"""Hostile Intent, by Sam Lockwood: combat for the first edition of Mongoose Traveller."""

from rules.encounter.ruleset import Ruleset
from rules.encounter.state import Encounter
from rules.hostile_intent.actions import ACTIONS
from rules.hostile_intent.catalogue import Catalogue
from rules.hostile_intent.combat import Combat
from rules.hostile_intent.initiative import Initiative
from rules.hostile_intent.recovery import Time
from rules.hostile_intent.sheet import Sheet, VehicleSheet
from rules.hostile_intent.statline import Sheets
from rules.hostile_intent.vitals import Vehicles, Vitals

RULESET = Ruleset(
    key="hostile-intent",
    title="Hostile Intent",
    encounter_model=Encounter[Sheet, VehicleSheet],
    catalogue_model=Catalogue,
    sheets=Sheets(),
    vitals=Vitals(),
    combat=Combat(),
    order=Initiative(),
    time=Time(),
    actions=ACTIONS,
    default_range=10,
    vehicles=Vehicles(),
)
