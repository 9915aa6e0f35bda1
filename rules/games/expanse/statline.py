"""Reading and writing a stat line, and the vitals that a referee edits."""

from collections.abc import Iterable

from rules.games.expanse import gear_line, specialities
from rules.games.expanse.catalogue import UNARMED, Catalogue, Stat
from rules.games.expanse.sheet import LARGEST_GROUP, LARGEST_RESERVE, MOST_DICE, Sheet
from rules.sheets import inventory
from rules.sheets.mistakes import refuse_an_effect
from rules.sheets.statline import Figure, Part, Reading, SheetReader, figure
from rules.text.names import exact
from rules.text.refusal import Refusal

_VITALS = ("Health", "Resolve")
_STATES = ("unhurt", "injured", "down", "broken")


class Sheets(SheetReader[Sheet, Catalogue]):
    model = Sheet

    def blank(self, catalogue: Catalogue) -> Sheet:
        stats = dict.fromkeys(Stat, catalogue.figures.average_stat)
        return Sheet(stats=stats, unarmed=catalogue.weapons[UNARMED].model_copy())

    def read_parts(self, name: str, parts: list[str], catalogue: Catalogue) -> Reading[Sheet]:
        return super().read_parts(name, self._in_order(parts, catalogue), catalogue)

    def change(self, sheet: Sheet, parts: list[str], catalogue: Catalogue) -> None:
        parts = self._in_order(parts, catalogue)
        _refuse_a_count(parts)
        super().change(sheet, parts, catalogue)

    def _in_order(self, parts: list[str], catalogue: Catalogue) -> list[str]:
        items = (item for part in parts for item in self.separate(part))
        return sorted(items, key=lambda text: _stage(text, catalogue))

    def read_part(self, sheet: Sheet, part: Part, catalogue: Catalogue) -> bool:
        number = part.figure
        if number and (label := exact(number.label, (*Stat, *_VITALS, "Size"))):
            _read_figure(sheet, label, number, catalogue)
            return True
        if state := exact(part.text, _STATES):
            _set_state(sheet, state, catalogue)
            return True
        refuse_an_effect(number.label if number else part.text, catalogue)
        if specialities.bracketed_stat(part):
            return specialities.read_speciality(sheet, part, catalogue)
        return gear_line.read_gear(sheet, part, catalogue) or specialities.read_speciality(sheet, part, catalogue)

    def drop(self, sheet: Sheet, name: str, catalogue: Catalogue) -> bool:
        if inventory.take_off(sheet.weapons, name) or inventory.take_off(sheet.armour, name):
            return True
        if specialities.drop_speciality(sheet, name):
            return True
        label = number.label if (number := figure(name)) else name
        refuse_an_effect(label, catalogue)
        match exact(label, ("Size", "down", "broken", "treated")):
            case "Size" if sheet.is_group:
                sheet.size, sheet.losses = None, 0
            case "down":
                sheet.losses = min(sheet.losses, sheet.full_health(catalogue) - 1)
            case "broken":
                sheet.resolve_lost = min(sheet.resolve_lost, sheet.full_resolve(catalogue) - 1)
            case "treated":
                sheet.treated_at = None
            case _:
                return False
        return True

    def vocabulary(self, catalogue: Catalogue) -> Iterable[str]:
        rated = [specialities.write_rating(name, 2) for name in (*Stat, *specialities.usual_stats(catalogue))]
        return [*rated, "Size 10", *catalogue.weapons, *catalogue.armour, "Health 3", "Resolve 3", *_STATES]

    def write(self, sheet: Sheet, catalogue: Catalogue) -> dict[str, list[str]]:
        maxima = zip(_VITALS, (sheet.set_health, sheet.set_resolve), strict=True)
        weapons = sheet.weapons if sheet.unarmed == catalogue.weapons[UNARMED] else sheet.arms().values()
        return {
            "Group": [f"Size {sheet.size}"] if sheet.is_group else [],
            "Stats": [f"{stat} {sheet.stats[stat]}" for stat in Stat]
            + [f"{vital} {most}/{most}" for vital, most in maxima if most],
            "Specialities": specialities.write_specialities(sheet, catalogue),
            "Weapons": [gear_line.write_weapon(weapon, catalogue) for weapon in weapons],
            "Armour": [gear_line.write_armour(worn, catalogue) for worn in sheet.armour],
        }

    def finish(self, sheet: Sheet, catalogue: Catalogue, *, bare: bool) -> None:
        if bare:
            sheet.weapons.append(catalogue.weapons[catalogue.figures.issued_weapon].model_copy())

    def revise(self, sheet: Sheet, catalogue: Catalogue) -> None:
        # A maximum that agrees with its stat follows the stat from then on.
        if sheet.is_group or sheet.set_health == sheet.usual_health(catalogue):
            sheet.set_health = None
        if sheet.is_group or sheet.set_resolve == sheet.usual_resolve(catalogue):
            sheet.set_resolve = None
        sheet.losses = min(sheet.losses, sheet.full_health(catalogue))
        sheet.resolve_lost = 0 if sheet.is_group else min(sheet.resolve_lost, sheet.full_resolve(catalogue))

    def carry_over(self, sheet: Sheet, elapsed: int) -> None:
        sheet.acted = False
        if sheet.treated_at is not None:
            sheet.treated_at -= elapsed


def _stage(text: str, catalogue: Catalogue) -> int:
    """Parts are typed in any order, but a speciality needs its gun to be known, and Health needs Power."""
    part = Part.of(text)
    if exact(part.figure.label if part.figure else text, (*_VITALS, *_STATES)):
        return 2
    rated = specialities.bracketed_stat(part) or specialities.rating(text)
    return 1 if rated and not text.startswith("-") and not exact(text, catalogue.weapons) else 0


def _refuse_a_count(parts: list[str]) -> None:
    """`/status` shows `Initiative 13`, which must not pass for thirteen dice of the speciality."""
    for number in filter(None, map(figure, parts)):
        if exact(number.label, (specialities.INITIATIVE,)) and (not number.mark or number.value < 0):
            raise Refusal("For a place in the order, use /initiative set. The speciality is written Initiative-2.")


def _read_figure(sheet: Sheet, label: str, number: Figure, catalogue: Catalogue) -> None:
    if number.percent:
        raise Refusal(f"{label} is a plain number, not a percentage.")
    if label == "Size":
        _read_size(sheet, number)
    elif label == "Health":
        sheet.set_health, sheet.losses = _reserve(sheet, label, number, sheet.full_health(catalogue))
    elif label == "Resolve":
        sheet.set_resolve, sheet.resolve_lost = _reserve(sheet, label, number, sheet.full_resolve(catalogue))
    elif number.of is None and 0 <= number.value <= MOST_DICE:
        sheet.stats[Stat(label)] = number.value
    else:
        raise Refusal(f"{label} is one number, from 0 to {MOST_DICE}.")


def _read_size(sheet: Sheet, number: Figure) -> None:
    full = number.value if number.of is None else number.of
    if not (1 <= full <= LARGEST_GROUP and 0 <= number.value <= full):
        raise Refusal(f"Size is from 1 to {LARGEST_GROUP:,}. After losses it is what is left of that: Size 10/12.")
    sheet.size, sheet.losses = full, full - number.value


def _reserve(sheet: Sheet, vital: str, number: Figure, present: int) -> tuple[int, int]:
    """Its maximum, and how much of that is lost."""
    if sheet.is_group:
        raise Refusal(f"A group has no {vital}, only a Size: Size 10/12.")
    full = present if number.of is None else number.of
    if not 1 <= full <= LARGEST_RESERVE:
        raise Refusal(f"The maximum of {vital} is from 1 to {LARGEST_RESERVE}.")
    if not 0 <= number.value <= full:
        raise Refusal(f"{vital} is from 0 to {full} here. A new maximum goes after a stroke: {vital} 9/12.")
    return full, full - number.value


def _set_state(sheet: Sheet, state: str, catalogue: Catalogue) -> None:
    if state == "injured":
        sheet.losses = min(max(sheet.losses, 1), sheet.full_health(catalogue) - 1)
    elif state != "broken":
        sheet.losses = sheet.full_health(catalogue) if state == "down" else 0
    elif sheet.is_group:
        raise Refusal("A group has no Resolve to break. Lower its Size, or write down.")
    else:
        sheet.resolve_lost = sheet.full_resolve(catalogue)
