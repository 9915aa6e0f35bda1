"""STA going down and coming back: burns, death, and passing beyond revival."""

from rules.games.star_frontiers import defences
from rules.games.star_frontiers.catalogue import Catalogue
from rules.games.star_frontiers.gear import DamageType
from rules.games.star_frontiers.sheet import MOST, Fighter, Play, Sheet


def hurt(play: Play, who: Fighter, damage: int, kind: DamageType | None) -> None:
    """Harm that is no attack's: the referee's, a crash or a fire."""
    net = defences.meet(play, who, damage, kind).damage
    wound(play, who, net, kind)
    play.harmed(who, damage, net)


def wound(play: Play, who: Fighter, damage: int, kind: DamageType | None) -> None:
    """Damage that has got past every defence."""
    if not damage:
        return
    sheet = who.sheet
    sheet.damage, sheet.aiming = min(sheet.damage + damage, MOST), False
    if kind == "burn":
        sheet.burns += damage
        sheet.incapacitated |= sheet.burns > sheet.stamina
    settle(sheet, play.catalogue)


def heal(sheet: Sheet, points: int, catalogue: Catalogue) -> int:
    """How much of it was needed."""
    healed = min(points, sheet.damage)
    sheet.damage -= healed
    settle(sheet, catalogue)
    return healed


def settle(sheet: Sheet, catalogue: Catalogue) -> None:
    """Bring into line whatever follows from STA."""
    sheet.burns = min(sheet.burns, sheet.damage)
    if not sheet.down:
        sheet.down_for, sheet.preserved, sheet.beyond_revival = 0, None, False
    elif sheet.beyond_revival or sheet.stamina < catalogue.figures.medicine.lowest_revival:
        give_up(sheet)
    if not sheet.damage and not sheet.incapacitated:
        sheet.rested, sheet.in_hospital = 0, False


def give_up(sheet: Sheet) -> None:
    sheet.beyond_revival, sheet.preserved, sheet.in_hospital = True, None, False
    sheet.burning = sheet.unconscious = sheet.tangled = 0


def time_left(sheet: Sheet, catalogue: Catalogue) -> int | None:
    """The seconds in which they can still be revived; None if no deadline is running."""
    if not sheet.down or sheet.beyond_revival or sheet.in_hospital:
        return None
    if sheet.preserved is not None:
        return sheet.preserved
    return max(0, catalogue.tables.medicine.unpreserved_seconds - sheet.down_for)
