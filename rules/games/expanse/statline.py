"""The stat line: `Kit, Power 3, Rifle-2, Repair-1 (Smarts), Railgun (damage 3, bonus 1), Combat Armour`."""

import re

from rules.engine.lookup import check_name
from rules.sheets import Brackets, Figure, Part, SheetReader, Shelf, near_miss, refuse_an_effect, store
from rules.sheets.fields import Fields, Mistake, Phrase, Score, Skills, States
from rules.sheets.gear import COUNTED
from rules.sheets.pools import DerivedPool, Level
from rules.sheets.words import everyday
from rules.text import Refusal, exact, quoted
from . import wound_edits
from .catalogue import UNARMED, Armour, Catalogue, Stat, Weapon
from .sheet import HAND_TO_HAND, LARGEST_GROUP, LARGEST_RESERVE, Sheet, Speciality, stats_for, usual_stats

_NEAR_MISS = 82


class Specialities(Skills):
    """The field for specialities: `Rifle-2`, `Rifle +2`. A player's own names its stat: `Repair-2 (Smarts)`."""

    def figure_in(self, text: str) -> Figure | None:
        """Return the speciality and level in the text, or None. A gun's name may hold digits: `M16-2`."""
        match = re.fullmatch(r"([^0-9]*[0-9].*?) ?([-+])([0-9]{1,6})", text)
        return super().figure_in(text) or (Figure(match[1], int(match[3]), None, match[2], False) if match else None)

    def read(self, part: Part, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Store a speciality such as `Repair-2 (Smarts)`; False if the part is none, or its stat is unknown.

        Refuse a likely misspelling, an effect's name, a melee weapon's name, or brackets that hold no stat.
        """
        stat, known = _stat_in(part), stats_for(sheet, catalogue)
        if part.bracketed and not stat and self.figure_in(part.name):
            raise Refusal(f"In {quoted(part.text)}, a speciality takes its stat, as in Repair-2 (Smarts).")
        if (number := self.figure_in(part.name if stat else part.text)) is None:
            return False
        if not (name := exact(number.label, known)):
            refuse_an_effect(number.label, catalogue)
            near = near_miss(number.label, (*Stat, *known), _NEAR_MISS)
            if near and not everyday().is_figure(number.label):
                meant = f"{near}{' ' if near in list(Stat) else '-'}{number.value}"
                raise Refusal(f"I do not understand {quoted(part.text)}. Did you mean {meant}?")
            if exact(number.label, catalogue.weapons | sheet.arms()):
                raise Refusal(f"A melee weapon has no speciality of its own. Write {HAND_TO_HAND}-{number.value}.")
            name = check_name(number.label)
        if not (stat := stat or known.get(name)):
            return False  # With no stat it is no speciality, and is kept as a free part.
        held = sheet.specialities.get(name)
        dice = self.level_after(number, name, held.dice if held else None, edit=part.edit)
        store(sheet, "specialities", sheet.specialities | {name: Speciality(dice=dice, stat=stat)}, name)
        sheet.levels.pop(name, None)
        return True

    def drop(self, name: str, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Remove the speciality, or else the plain skill, of this name. Return whether there was one."""
        held = exact(name, sheet.specialities)
        return bool(sheet.specialities.pop(held)) if held else super().drop(Part.of(name).name, sheet, catalogue)

    def write(self, sheet: Sheet, catalogue: Catalogue) -> list[str]:
        """Write each speciality as `Repair-2`, with its stat in brackets unless that is the usual one."""
        usual, held = usual_stats(catalogue), sheet.specialities.items()
        parts = []
        for name, each in held:
            level = f"{name}-{each.dice}"
            parts.append(level if usual.get(name) == each.stat else f"{level} ({each.stat})")
        return parts


def _stat_in(part: Part) -> Stat | None:
    """Return the stat that stands alone in a part's brackets, or None."""
    name = exact(part.bracketed[0], Stat) if len(part.bracketed) == 1 else None
    return Stat(name) if name else None


class Weapons(Shelf):
    def write(self, sheet: Sheet, catalogue: Catalogue) -> list[str]:
        """Write the sheet's weapons, and its bare hands only if they differ from the catalogue's."""
        arms = sheet.weapons if sheet.unarmed == catalogue.weapons[UNARMED] else sheet.arms().values()
        return [self.write_entry(weapon, catalogue) for weapon in arms]


def _size(sheet: Sheet, catalogue: Catalogue) -> Level | None:
    """Return how many of a group are left, out of its size. None for an individual."""
    return Level(sheet.health(catalogue), sheet.size) if sheet.size else None


def _reserve(name: str, lost_at: str) -> DerivedPool:
    """Build the field that reads and writes Health or Resolve, which a group does not have."""

    def get(sheet: Sheet, catalogue: Catalogue) -> Level | None:
        left, full = getattr(sheet, name), getattr(sheet, f"full_{name}")
        return None if sheet.is_group else Level(left(catalogue), full(catalogue))

    fulls = (1, LARGEST_RESERVE)
    return DerivedPool(
        name.title(),
        get,
        full_at=f"set_{name}",
        lost_at=lost_at,
        example=3,
        fulls=fulls,
        absent=wound_edits.GROUPS_HAVE_A_SIZE,
    )


SIZE = DerivedPool("Size", _size, full_at="size", lost_at="losses", lone="both", example=10, fulls=(1, LARGEST_GROUP))
HEALTH, RESOLVE = _reserve("health", "losses"), _reserve("resolve", "resolve_lost")
SPECIALITIES = Specialities("specialities", usual=usual_stats)
WEAPON = Brackets(Weapon, words={"gun": {"melee": False}})

FIELDS: Fields = {
    "Group": [SIZE],
    "Stats": [*(Score(stat, f"stats.{stat}", example=2, ignores="+") for stat in Stat), HEALTH, RESOLVE],
    "Specialities": [SPECIALITIES],
    "Weapons": [Weapons("weapons", WEAPON, marks=["damage"])],
    "Armour": [Shelf("armour", Brackets(Armour), marks=["armour"])],
}


class Sheets(SheetReader[Sheet, Catalogue]):
    """Reads and writes the stat lines of Expanse 2.0."""

    model, fields = Sheet, FIELDS
    vitals = (
        States(wound_edits.STATES, wound_edits.set_state),
        Phrase(r"-(size|down|broken|treated)[ :=+/0-9-]*", wound_edits.clear_state),
        # `/status` shows `Initiative 13`, which must not pass for thirteen dice of the speciality.
        Mistake(
            r"initiative(?:[ :=]*|[ :=]+-)[0-9]+",
            "For a place in the order, use /initiative set. The speciality is written Initiative-2.",
            edits_only=True,
        ),
    )

    def blank(self, catalogue: Catalogue) -> Sheet:
        """Make a sheet with average stats and the catalogue's unarmed attack."""
        stats = dict.fromkeys(Stat, catalogue.figures.average_stat)
        return Sheet(stats=stats, unarmed=catalogue.weapons[UNARMED].model_copy())

    def stage(self, text: str, catalogue: Catalogue) -> int:
        """Order the parts: gear and stats, then specialities, then Health, Resolve and states.

        A speciality needs its gun to be known, and Health needs Power.
        """
        part = Part.of(text)
        if COUNTED.fullmatch(text):
            return 0
        if exact(part.figure.label if part.figure else text, ("Health", "Resolve", *wound_edits.STATES)):
            return 2
        rated = _stat_in(part) or SPECIALITIES.figure_in(text)
        return 1 if rated and not text.startswith("-") and not exact(text, catalogue.weapons) else 0

    def revise(self, sheet: Sheet, catalogue: Catalogue) -> None:
        """Keep a sheet's losses within its maxima, and forget a maximum that only repeats what its stat gives."""
        # A maximum that agrees with its stat follows the stat from then on.
        if sheet.is_group or sheet.set_health == sheet.usual_health(catalogue):
            sheet.set_health = None
        if sheet.is_group or sheet.set_resolve == sheet.usual_resolve(catalogue):
            sheet.set_resolve = None
        sheet.losses = min(sheet.losses, sheet.full_health(catalogue))
        sheet.resolve_lost = 0 if sheet.is_group else min(sheet.resolve_lost, sheet.full_resolve(catalogue))

    def carry_over(self, sheet: Sheet, elapsed: int) -> None:
        """Ready a sheet for another encounter, moving the time of its last first aid back by `elapsed`."""
        super().carry_over(sheet, elapsed)
        if sheet.treated_at is not None:
            sheet.treated_at -= elapsed
