"""Expanse 2.0: opposed pools of d10s, groups of extras, and three kinds of combat."""

from rules.engine.options import TO_THE_LETTER
from rules.engine.ruleset import Ruleset
from rules.engine.state import Encounter, NoVehicle
from rules.games.expanse.actions import ACTIONS, LACKS, Combat
from rules.games.expanse.attacks import MELEE_SPECIALITY
from rules.games.expanse.catalogue import Catalogue
from rules.games.expanse.healing import Time
from rules.games.expanse.initiative import Initiative, OneAction
from rules.games.expanse.movement import Movement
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
    allowance=OneAction(),
    movement=Movement(),
    actions=ACTIONS,
    default_range=None,
    lacks=LACKS,
    ignores={TO_THE_LETTER: "Its house rulings only fill the article's gaps."},
    own_options=(MELEE_SPECIALITY,),
)
