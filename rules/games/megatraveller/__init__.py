"""MegaTraveller, with "RCS: Simple Changes and Additions" from the MegaTravellerWiki."""

from rules.engine import TO_THE_LETTER, Encounter, NoVehicle, Ruleset, with_shared_actions
from . import actions, healing, initiative, roundtime, statline, wounds
from .catalogue import RETARGET, TEACH_GUNS, TECH_LEVEL, Catalogue
from .sheet import Sheet

RULESET = Ruleset(
    key="megatraveller",
    title="MegaTraveller",
    encounter_model=Encounter[Sheet, NoVehicle],
    catalogue_model=Catalogue,
    sheets=statline.Sheets(),
    vitals=wounds.Vitals(),
    combat=actions.Combat(),
    order=initiative.Initiative(),
    time=healing.Time(),
    allowance=roundtime.ShortActions(),
    movement=actions.Movement(),
    actions=with_shared_actions(actions.ACTIONS),
    default_range=6,
    ignores={TO_THE_LETTER: "Its house rulings only fill the article's gaps."},
    own_options=(RETARGET, TEACH_GUNS, TECH_LEVEL),
)
