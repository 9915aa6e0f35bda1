"""Any game: initiative, hit points, counters, and one roll against a number."""

from rules.engine.options import TO_THE_LETTER
from rules.engine.ruleset import Ruleset
from rules.engine.state import Encounter, NoVehicle
from .actions import ACTIONS, Actions, Combat, Speeds
from .checks import CHECKS
from .initiative import FIRST, INITIATIVE, Initiative
from .sheet import Catalogue, Sheet
from .statline import Sheets
from .wounds import Time, Vitals

RULESET = Ruleset(
    key="generic",
    title="Generic",
    encounter_model=Encounter[Sheet, NoVehicle],
    catalogue_model=Catalogue,
    sheets=Sheets(),
    vitals=Vitals(),
    combat=Combat(),
    order=Initiative(),
    time=Time(),
    allowance=Actions(),
    movement=Speeds(),
    actions=ACTIONS,
    ignores={TO_THE_LETTER: "It follows no article."},
    own_options=(INITIATIVE, FIRST, CHECKS),
)
