"""Star Frontiers, Basic and Expanded: percentile attacks, initiative by side, suits and screens, and vehicles."""

from rules.engine import Encounter, Ruleset, with_shared_actions
from . import actions, healing, initiative, statline, vehicles, wounds
from .catalogue import OPTIONS, Catalogue
from .sheet import Sheet, VehicleSheet

RULESET = Ruleset(
    key="star-frontiers",
    title="Star Frontiers",
    encounter_model=Encounter[Sheet, VehicleSheet],
    catalogue_model=Catalogue,
    sheets=statline.Sheets(),
    vitals=wounds.Vitals(),
    combat=actions.Combat(),
    order=initiative.Initiative(),
    time=healing.Time(),
    allowance=initiative.Attacks(),
    movement=actions.Movement(),
    actions=with_shared_actions(actions.ACTIONS, vehicles=True),
    default_range=10,
    own_options=OPTIONS,
    vehicles=vehicles.Vehicles(),
)
