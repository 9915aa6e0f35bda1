"""MegaTraveller, with "RCS: Simple Changes and Additions" from the MegaTravellerWiki."""

from rules.engine.ruleset import Ruleset
from rules.engine.state import Encounter, NoVehicle
from rules.games.megatraveller.actions import ACTIONS, Combat
from rules.games.megatraveller.catalogue import RETARGET, TEACH_GUNS, TECH_LEVEL, Catalogue
from rules.games.megatraveller.healing import Time
from rules.games.megatraveller.initiative import Initiative
from rules.games.megatraveller.movement import Movement
from rules.games.megatraveller.roundtime import ShortActions
from rules.games.megatraveller.sheet import Sheet
from rules.games.megatraveller.statline import Sheets
from rules.games.megatraveller.vitals import Vitals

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
    allowance=ShortActions(),
    movement=Movement(),
    actions=ACTIONS,
    default_range=6,
    lacks={
        "parry": "There is no parry to order: your skill and Block already count against every blow. /dodge evades.",
        "vehicle": _NO_VEHICLES,
        "vehicle-turn": _NO_VEHICLES,
    },
    own_options=(RETARGET, TEACH_GUNS, TECH_LEVEL),
)
