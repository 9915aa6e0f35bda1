"""The ruleset `generic`, whose code also runs `5e`, `osr` and `percentile`.

Each of those games is only a folder of `data/`, which chooses among the mechanisms in this package.
"""

from rules.engine import TO_THE_LETTER, Encounter, NoVehicle, Ruleset, read_folder, with_shared_actions
from . import actions, dodging, initiative, rests, statline, wounds
from .catalogue import Catalogue
from .options import OPTIONS
from .sheet import Sheet


def from_folder(key: str) -> Ruleset[Sheet, NoVehicle, Catalogue]:
    """Build the ruleset that the folder `data/<key>` describes."""
    catalogue = Catalogue.model_validate(read_folder(key))
    return Ruleset(
        key=key,
        title=catalogue.figures.title,
        encounter_model=Encounter[Sheet, NoVehicle],
        catalogue_model=Catalogue,
        sheets=statline.Sheets(),
        vitals=wounds.Vitals(),
        combat=actions.Combat(),
        order=initiative.Initiative(),
        time=rests.Time(),
        allowance=actions.Actions(),
        movement=actions.Speeds(),
        actions=with_shared_actions(actions.actions_of(catalogue)),
        ignores={TO_THE_LETTER: "It follows no article."},
        own_options=OPTIONS,
        dice_modifiers=True,
        defence=dodging.DEFENCE if catalogue.figures.dodge else None,
    )
