"""Star Frontiers, Basic and Expanded: percentile attacks, initiative by side, suits and screens, and vehicles."""

from rules.encounter.ruleset import Ruleset
from rules.encounter.state import Encounter
from rules.star_frontiers.actions import ACTIONS, LACKS
from rules.star_frontiers.catalogue import Catalogue
from rules.star_frontiers.combat import Combat
from rules.star_frontiers.editions import OPTIONS
from rules.star_frontiers.initiative import Initiative
from rules.star_frontiers.recovery import Time
from rules.star_frontiers.sheet import Sheet, VehicleSheet
from rules.star_frontiers.statline import Sheets
from rules.star_frontiers.vehicles import Vehicles
from rules.star_frontiers.vitals import Vitals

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
    actions=ACTIONS,
    default_range=10,
    lacks=LACKS,
    own_options=OPTIONS,
    vehicles=Vehicles(),
)
