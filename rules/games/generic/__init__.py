"""Any game: initiative, hit points, counters, and one roll against a number."""

from rules.engine import TO_THE_LETTER, Encounter, NoVehicle, Ruleset
from . import actions, checks, initiative, statline, wounds
from .sheet import Catalogue, Sheet

RULESET = Ruleset(
    key="generic",
    title="Generic",
    encounter_model=Encounter[Sheet, NoVehicle],
    catalogue_model=Catalogue,
    sheets=statline.Sheets(),
    vitals=wounds.Vitals(),
    combat=actions.Combat(),
    order=initiative.Initiative(),
    time=wounds.Time(),
    allowance=actions.Actions(),
    movement=actions.Speeds(),
    actions=actions.ACTIONS,
    ignores={TO_THE_LETTER: "It follows no article."},
    own_options=(initiative.INITIATIVE, initiative.FIRST, checks.CHECKS),
)
