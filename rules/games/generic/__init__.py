"""Any game: initiative, hit points, counters, and one roll against a number."""

from rules.engine.options import TO_THE_LETTER
from rules.engine.ruleset import Ruleset
from rules.engine.state import Encounter, NoVehicle
from rules.games.generic.actions import ACTIONS, LACKS, Actions, Combat, Speeds
from rules.games.generic.checks import CHECKS
from rules.games.generic.initiative import FIRST, INITIATIVE, Initiative
from rules.games.generic.sheet import Catalogue, Sheet
from rules.games.generic.statline import Sheets
from rules.games.generic.wounds import Time, Vitals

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
    lacks=LACKS,
    ignores={TO_THE_LETTER: "It follows no article."},
    own_options=(INITIATIVE, FIRST, CHECKS),
)
