"""Star Frontiers, Basic and Expanded: percentile attacks, initiative by side, suits and screens, and vehicles."""

from rules.engine.ruleset import Ruleset
from rules.engine.state import Encounter
from .actions import ACTIONS, Combat, Movement
from .catalogue import OPTIONS, Catalogue
from .healing import Time
from .initiative import Attacks, Initiative
from .sheet import Sheet, VehicleSheet
from .statline import Sheets
from .vehicles import Vehicles
from .wounds import Vitals

RULESET = Ruleset(
    key="star-frontiers",
    title="Star Frontiers",
    encounter_model=Encounter[Sheet, VehicleSheet],
    catalogue_model=Catalogue,
    sheets=Sheets(),
    vitals=Vitals(),
    combat=Combat(),
    order=Initiative(),
    time=Time(),
    allowance=Attacks(),
    movement=Movement(),
    actions=ACTIONS,
    default_range=10,
    own_options=OPTIONS,
    vehicles=Vehicles(),
)
