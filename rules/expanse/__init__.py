"""Expanse 2.0: opposed pools of d10s, groups of extras, and three kinds of combat."""

from rules.encounter.ruleset import Ruleset
from rules.encounter.state import Encounter, NoVehicle
from rules.expanse.actions import ACTIONS, LACKS
from rules.expanse.catalogue import Catalogue
from rules.expanse.combat import Combat
from rules.expanse.initiative import Initiative
from rules.expanse.physical import MELEE_SPECIALITY
from rules.expanse.recovery import Time
from rules.expanse.sheet import Sheet
from rules.expanse.statline import Sheets
from rules.expanse.vitals import Vitals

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
    actions=ACTIONS,
    default_range=None,
    lacks=LACKS,
    own_options=(MELEE_SPECIALITY,),
)
