"""Palladium infantry combat: attacks that the defender answers, pools for each limb, shock and bleeding."""

from rules.engine.ruleset import Ruleset
from rules.engine.state import Encounter, NoVehicle
from .actions import ACTIONS, Combat, Movement
from .catalogue import SMOTHERING, TO_HIT, Catalogue
from .defence import DEFENCE
from .healing import Time
from .initiative import Attacks, Initiative
from .sheet import Sheet
from .statline import Sheets
from .wounds import Vitals

RULESET = Ruleset(
    key="palladium",
    title="Palladium",
    encounter_model=Encounter[Sheet, NoVehicle],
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
    own_options=(TO_HIT, SMOTHERING),
    defence=DEFENCE,
)
