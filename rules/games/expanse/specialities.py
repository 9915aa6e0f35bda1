"""Specialities, and the stat that each goes with: `Rifle-2`, `Rifle +2`, `Repair-2 (Smarts)`."""

import re

from rules.engine.lookup import check_name
from rules.games.expanse.catalogue import Catalogue, Stat
from rules.games.expanse.gear_line import is_plain
from rules.games.expanse.sheet import Sheet, Speciality
from rules.sheets.mistakes import near_miss
from rules.sheets.statline import Part, figure
from rules.text.names import exact, quoted
from rules.text.refusal import Refusal

HAND_TO_HAND, PERSONAL_WEAPONS, INITIATIVE, MEDICINE = "Hand to Hand", "Personal Weapons", "Initiative", "Medicine"
_NAME_WITH_DIGITS = re.compile(r"(.*[0-9].*?) ?[-+]([0-9]{1,6})")  # `M16-2`.
_NEAR_MISS = 82


def usual_stats(catalogue: Catalogue) -> dict[str, Stat]:
    """The specialities that need no stat in brackets."""
    guns = [name for name, weapon in catalogue.weapons.items() if not weapon.melee]
    return dict.fromkeys(guns, Stat.CONTROL) | catalogue.figures.specialities


def stats_for(sheet: Sheet, catalogue: Catalogue) -> dict[str, Stat]:
    """Every speciality that this sheet can be asked to roll, held or not."""
    guns = {weapon.name: Stat.CONTROL for weapon in sheet.weapons if not weapon.melee}
    return usual_stats(catalogue) | guns | {name: each.stat for name, each in sheet.specialities.items()}


def bracketed_stat(part: Part) -> Stat | None:
    name = exact(part.bracketed[0], Stat) if len(part.bracketed) == 1 else None
    return Stat(name) if name else None


def rating(text: str) -> tuple[str, int] | None:
    """The name and the dice of `Rifle-2`."""
    if (number := figure(text)) and is_plain(text):
        return number.label, number.value
    match = _NAME_WITH_DIGITS.fullmatch(text)
    return (match[1], int(match[2])) if match else None


def read_speciality(sheet: Sheet, part: Part, catalogue: Catalogue) -> bool:
    stat = bracketed_stat(part)
    rated = rating(part.name if stat else part.text)
    if rated is None:
        return False
    typed, dice = rated
    known = stats_for(sheet, catalogue)
    if name := exact(typed, known):
        sheet.specialities[name] = Speciality(dice=dice, stat=stat or known[name])
        return True
    if near := near_miss(typed, (*Stat, *known), _NEAR_MISS):
        raise Refusal(f"I do not understand {quoted(part.text)}. Did you mean {write_rating(near, dice)}?")
    if exact(typed, catalogue.weapons | sheet.arms()):
        raise Refusal(f"A melee weapon has no speciality of its own. Write {HAND_TO_HAND}-{dice}.")
    if stat is None:
        raise Refusal(
            f"I do not understand {quoted(part.text)}. A speciality of your own names its stat: Repair-2 (Smarts)."
        )
    sheet.specialities[check_name(typed)] = Speciality(dice=dice, stat=stat)
    return True


def drop_speciality(sheet: Sheet, typed: str) -> bool:
    rated = rating(Part.of(typed).name)
    name = exact(typed, sheet.specialities) or (exact(rated[0], sheet.specialities) if rated else None)
    return name is not None and sheet.specialities.pop(name) is not None


def write_rating(name: str, dice: int) -> str:
    return f"{name} {dice}" if isinstance(name, Stat) else f"{name}-{dice}"


def write_specialities(sheet: Sheet, catalogue: Catalogue) -> list[str]:
    usual = usual_stats(catalogue)
    return [
        write_rating(name, each.dice) + ("" if usual.get(name) == each.stat else f" ({each.stat})")
        for name, each in sheet.specialities.items()
    ]
