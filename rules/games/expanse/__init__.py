"""Expanse 2.0: opposed pools of d10s, groups of extras, and three kinds of combat."""

from rules.engine.options import TO_THE_LETTER
from rules.engine.ruleset import Ruleset
from rules.engine.state import Encounter, NoVehicle
from .actions import ACTIONS, Combat, Movement
from .attacks import MELEE_SPECIALITY
from .catalogue import Catalogue
from .healing import Time
from .initiative import Initiative, OneAction
from .sheet import Sheet
from .statline import Sheets
from .wounds import Vitals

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
    ignores={TO_THE_LETTER: "Its house rulings only fill the article's gaps."},
    own_options=(MELEE_SPECIALITY,),
)
