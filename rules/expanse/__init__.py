"""Expanse 2.0: opposed pools of d10s, groups of extras, and three kinds of combat."""

from rules.encounter.ruleset import Ruleset
from rules.expanse.actions import ACTIONS, LACKS, Combat
from rules.expanse.catalogue import Catalogue
from rules.expanse.initiative import TurnOrder
from rules.expanse.physical import MELEE_SPECIALITY
from rules.expanse.recovery import Timekeeper
from rules.expanse.sheet import Encounter
from rules.expanse.statline import Sheets
from rules.expanse.wounds import Vitals

RULESET = Ruleset(
    key="expanse",
    title="Expanse 2.0",
    encounter_model=Encounter,
    catalogue_model=Catalogue,
    sheets=Sheets(),
    vitals=Vitals(),
    combat=Combat(),
    order=TurnOrder(),
    time=Timekeeper(),
    actions=ACTIONS,
    default_range=None,
    lacks=LACKS,
    own_options=(MELEE_SPECIALITY,),
)
