"""Star Frontiers, Basic and Expanded: percentile attacks, initiative by side, suits and screens, and vehicles."""

from rules.engine.ruleset import Ruleset
from rules.engine.state import Encounter
from rules.games.star_frontiers.actions import ACTIONS, LACKS
from rules.games.star_frontiers.attacks import Combat
from rules.games.star_frontiers.catalogue import Catalogue
from rules.games.star_frontiers.healing import Time
from rules.games.star_frontiers.initiative import Attacks, Initiative
from rules.games.star_frontiers.movement import Movement
from rules.games.star_frontiers.options import OPTIONS
from rules.games.star_frontiers.sheet import Sheet, VehicleSheet
from rules.games.star_frontiers.statline import Sheets
from rules.games.star_frontiers.vehicles import Vehicles
from rules.games.star_frontiers.vitals import Vitals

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
    lacks=LACKS,
    own_options=OPTIONS,
    vehicles=Vehicles(),
)
