"""Palladium infantry combat: attacks that the defender answers, pools for each limb, shock and bleeding."""

from rules.engine.ruleset import Ruleset
from rules.engine.state import Encounter, NoVehicle
from rules.games.palladium.actions import ACTIONS
from rules.games.palladium.attacks import Combat
from rules.games.palladium.catalogue import Catalogue
from rules.games.palladium.defence import DEFENCE
from rules.games.palladium.healing import Time
from rules.games.palladium.initiative import Attacks, Initiative
from rules.games.palladium.movement import Movement
from rules.games.palladium.options import SMOTHER, TO_HIT
from rules.games.palladium.sheet import Sheet
from rules.games.palladium.statline import Sheets
from rules.games.palladium.vitals import Vitals

_ON_FOOT = "These are infantry rules, with no vehicles. Use cover words for one, and /damage for a crash."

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
    lacks={
        "aim": "Every shot counts as aimed here, and earns nothing for it. Call a shot instead, with a word like head.",
        "vehicle": _ON_FOOT,
        "vehicle-turn": _ON_FOOT,
    },
    own_options=(TO_HIT, SMOTHER),
    defence=DEFENCE,
)
