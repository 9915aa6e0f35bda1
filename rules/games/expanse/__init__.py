"""Expanse 2.0: opposed pools of d10s, groups of extras, and three kinds of combat."""

from rules.engine import TO_THE_LETTER, Encounter, NoVehicle, Ruleset, with_shared_actions
from . import actions, attacks, healing, initiative, statline, wounds
from .catalogue import Catalogue
from .sheet import Sheet

RULESET = Ruleset(
    key="expanse",
    title="Expanse 2.0",
    encounter_model=Encounter[Sheet, NoVehicle],
    catalogue_model=Catalogue,
    sheets=statline.Sheets(),
    vitals=wounds.Vitals(),
    combat=actions.Combat(),
    order=initiative.Initiative(),
    time=healing.Time(),
    allowance=initiative.OneAction(),
    movement=actions.Movement(),
    actions=with_shared_actions(actions.ACTIONS),
    ignores={TO_THE_LETTER: "Its house rulings only fill the article's gaps."},
    own_options=(attacks.MELEE_SPECIALITY,),
)
