"""Hostile Intent, by Sam Lockwood: combat for the first edition of Mongoose Traveller."""

from rules.encounter.ruleset import Ruleset
from rules.encounter.state import Encounter
from rules.hostile_intent.actions import ACTIONS, Fighting
from rules.hostile_intent.catalogue import Catalogue
from rules.hostile_intent.initiative import Initiative
from rules.hostile_intent.recovery import Time
from rules.hostile_intent.sheet import Sheet, VehicleSheet
from rules.hostile_intent.statline import CharacterReader
from rules.hostile_intent.vitals import Condition, Vehicles

RULESET = Ruleset(
    key="hostile-intent",
    title="Hostile Intent",
    encounter_model=Encounter[Sheet, VehicleSheet],
    catalogue_model=Catalogue,
    sheets=CharacterReader(),
    vitals=Condition(),
    combat=Fighting(),
    order=Initiative(),
    time=Time(),
    actions=ACTIONS,
    default_range=10,
    vehicles=Vehicles(),
)
