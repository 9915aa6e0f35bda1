"""MegaTraveller, with "RCS: Simple Changes and Additions" from the MegaTravellerWiki."""

from rules.encounter.ruleset import Ruleset
from rules.encounter.state import Encounter, NoVehicle
from rules.megatraveller.actions import ACTIONS
from rules.megatraveller.catalogue import Catalogue
from rules.megatraveller.combat import Combat
from rules.megatraveller.initiative import Initiative
from rules.megatraveller.options import RETARGET, TEACH_GUNS, TECH_LEVEL
from rules.megatraveller.recovery import Time
from rules.megatraveller.sheet import Sheet
from rules.megatraveller.statline import Sheets
from rules.megatraveller.vitals import Vitals

_NO_VEHICLES = "These rules have no vehicles. For an attack from or at one, use the words moving and target moving."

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
    actions=ACTIONS,
    default_range=6,
    lacks={
        "parry": "There is no parry to order: your skill and Block already count against every blow. /dodge evades.",
        "vehicle": _NO_VEHICLES,
        "vehicle-turn": _NO_VEHICLES,
    },
    own_options=(RETARGET, TEACH_GUNS, TECH_LEVEL),
)
