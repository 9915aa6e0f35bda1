"""Hostile Intent, by Sam Lockwood: combat for the first edition of Mongoose Traveller."""

from rules.engine import Encounter, Ruleset, with_shared_actions
from . import actions, driving, healing, initiative, statline, wounds
from .catalogue import Catalogue
from .sheet import Sheet, VehicleSheet

RULESET = Ruleset(
    key="hostile-intent",
    title="Hostile Intent",
    encounter_model=Encounter[Sheet, VehicleSheet],
    catalogue_model=Catalogue,
    sheets=statline.Sheets(),
    vitals=wounds.Vitals(),
    combat=actions.Combat(),
    order=initiative.Initiative(),
    time=healing.Time(),
    allowance=initiative.Allowance(),
    actions=with_shared_actions(actions.ACTIONS, vehicles=True),
    default_range=10,
    vehicles=driving.Vehicles(),
)
