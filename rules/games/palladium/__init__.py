"""Palladium infantry combat: attacks that the defender answers, pools for each limb, shock and bleeding.

The game calls its 15-second round a melee. SDC (Structural Damage Capacity) is the pool that is lost before HP, a WP is
a weapon proficiency, and PE and ME are physical and mental endurance.
"""

from rules.engine import Encounter, NoVehicle, Ruleset, with_shared_actions
from . import actions, defence, healing, initiative, statline, wounds
from .catalogue import SMOTHERING, TO_HIT, Catalogue
from .sheet import Sheet

RULESET = Ruleset(
    key="palladium",
    title="Palladium",
    encounter_model=Encounter[Sheet, NoVehicle],
    catalogue_model=Catalogue,
    sheets=statline.Sheets(),
    vitals=wounds.Vitals(),
    combat=actions.Combat(),
    order=initiative.Initiative(),
    time=healing.Time(),
    allowance=initiative.Attacks(),
    movement=actions.Movement(),
    actions=with_shared_actions(actions.ACTIONS),
    default_range=10,
    own_options=(TO_HIT, SMOTHERING),
    defence=defence.DEFENCE,
)
