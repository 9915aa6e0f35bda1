"""Hostile Intent, by Sam Lockwood: combat for the first edition of Mongoose Traveller."""

from rules.engine.ruleset import Ruleset
from rules.engine.state import Encounter
from rules.games.hostile_intent.actions import ACTIONS, Combat
from rules.games.hostile_intent.catalogue import Catalogue
from rules.games.hostile_intent.driving import Vehicles
from rules.games.hostile_intent.healing import Time
from rules.games.hostile_intent.initiative import Allowance, Initiative
from rules.games.hostile_intent.sheet import Sheet, VehicleSheet
from rules.games.hostile_intent.statline import Sheets
from rules.games.hostile_intent.vitals import Vitals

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
    allowance=Allowance(),
    actions=ACTIONS,
    default_range=10,
    vehicles=Vehicles(),
)
