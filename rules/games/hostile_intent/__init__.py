"""Hostile Intent, by Sam Lockwood: combat for the first edition of Mongoose Traveller."""

from rules.engine.ruleset import Ruleset
from rules.engine.state import Encounter
from .actions import ACTIONS, Combat
from .catalogue import Catalogue
from .driving import Vehicles
from .healing import Time
from .initiative import Allowance, Initiative
from .sheet import Sheet, VehicleSheet
from .statline import Sheets
from .wounds import Vitals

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
