"""Expanse 2.0: opposed pools of d10s, groups of extras, and three kinds of combat."""

from rules.engine.ruleset import Ruleset
from rules.engine.state import Encounter, NoVehicle
from rules.games.expanse.actions import ACTIONS, LACKS
from rules.games.expanse.catalogue import Catalogue
from rules.games.expanse.combat import Combat
from rules.games.expanse.initiative import Initiative
from rules.games.expanse.physical import MELEE_SPECIALITY
from rules.games.expanse.recovery import Time
from rules.games.expanse.sheet import Sheet
from rules.games.expanse.statline import Sheets
from rules.games.expanse.vitals import Vitals

RULESET = Ruleset(
    key="expanse",
    title="Expanse 2.0",
    encounter_model=Encounter[Sheet, NoVehicle],
    catalogue_model=Catalogue,
    sheets=Sheets(),
    vitals=Vitals(),
    combat=Combat(),
    order=Initiative(),
    time=Time(),
    legacy=True,
    actions=ACTIONS,
    default_range=None,
    lacks=LACKS,
    own_options=(MELEE_SPECIALITY,),
)
