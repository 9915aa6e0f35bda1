"""Specialities, and the stat that each goes with."""

from .catalogue import Catalogue, Stat
from .sheet import Sheet

HAND_TO_HAND, PERSONAL_WEAPONS, INITIATIVE, MEDICINE = "Hand to Hand", "Personal Weapons", "Initiative", "Medicine"


def usual_stats(catalogue: Catalogue) -> dict[str, Stat]:
    """The specialities that need no stat in brackets."""
    guns = [name for name, weapon in catalogue.weapons.items() if not weapon.melee]
    return dict.fromkeys(guns, Stat.CONTROL) | catalogue.figures.specialities


def stats_for(sheet: Sheet, catalogue: Catalogue) -> dict[str, Stat]:
    """Every speciality that this sheet can be asked to roll, held or not."""
    guns = {weapon.name: Stat.CONTROL for weapon in sheet.weapons if not weapon.melee}
    return usual_stats(catalogue) | guns | {name: each.stat for name, each in sheet.specialities.items()}
