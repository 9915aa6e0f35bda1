"""MegaTraveller, with "RCS: Simple Changes and Additions" from the MegaTravellerWiki."""

from rules.engine.ruleset import Ruleset
from rules.engine.state import Encounter, NoVehicle
from .actions import ACTIONS, Combat, Movement
from .catalogue import RETARGET, TEACH_GUNS, TECH_LEVEL, Catalogue
from .healing import Time
from .initiative import Initiative
from .roundtime import ShortActions
from .sheet import Sheet
from .statline import Sheets
from .wounds import Vitals

RULESET = Ruleset(
    key="megatraveller",
    title="MegaTraveller",
    encounter_model=Encounter[Sheet, NoVehicle],
    catalogue_model=Catalogue,
    sheets=Sheets(),
    vitals=Vitals(),
    combat=Combat(),
    order=Initiative(),
    time=Time(),
    allowance=ShortActions(),
    movement=Movement(),
    actions=ACTIONS,
    default_range=6,
    own_options=(RETARGET, TEACH_GUNS, TECH_LEVEL),
)
