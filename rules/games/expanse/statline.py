"""The stat line of Expanse 2.0, such as `Kit, Power 3, Rifle-2, Repair-1 (Smarts), Railgun (damage 3, bonus 1)`."""

import re

from rules.engine.lookup import check_name
from rules.sheets import Brackets, Figure, Part, SheetReader, Shelf, near_miss, refuse_an_effect, store
from rules.sheets.fields import Fields, Mistake, Phrase, Score, Skills, States
from rules.sheets.gear import COUNTED
from rules.sheets.pools import DerivedPool, Level
from rules.sheets.words import everyday
from rules.text import Refusal, exact, fold, quoted
from . import wound_edits
from .catalogue import UNARMED, Armour, Catalogue, Stat, Weapon
from .sheet import HAND_TO_HAND, LARGEST_GROUP, LARGEST_RESERVE, Sheet, Speciality, stats_for, usual_stats

_NEAR_MISS = 82  # How alike two names must be, out of 100, for one to be taken as a misspelling of the other.
_NAME_WITH_DIGITS = re.compile(r"(?P<name>[^0-9]*[0-9].*?) ?(?P<sign>[-+])(?P<dice>[0-9]{1,6})")


class Specialities(Skills):
    """The field for specialities: `Rifle-2`, `Rifle +2`. A player's own names its stat: `Repair-2 (Smarts)`."""

    def figure_in(self, text: str) -> Figure | None:
        """Return the speciality and level in the text, or None. A gun's name may hold digits: `M16-2`."""
        if number := super().figure_in(text):
            return number
        match = _NAME_WITH_DIGITS.fullmatch(text)
        if match is None:
            return None
        return Figure(match["name"], int(match["dice"]), None, match["sign"], False)

    def read(self, part: Part, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Store a speciality such as `Repair-2 (Smarts)`; False if the part is none, or its stat is unknown.

        It replaces a plain skill of the same name. Refuse a likely misspelling, an effect's name, a melee weapon's
        name, or brackets that hold no stat.
        """
        stat = _stat_in(part)
        known = stats_for(sheet, catalogue)
        if part.bracketed and not stat and self.figure_in(part.name):
            raise Refusal(f"In {quoted(part.text)}, a speciality takes its stat, as in Repair-2 (Smarts).")
        if (number := self.figure_in(part.name if stat else part.text)) is None:
            return False
        name = (
            exact(number.label, known)
            or exact(number.label.removesuffix("s"), known)
            or _new_speciality_name(number, part, sheet, catalogue)
        )
        stat = stat or known.get(name)
        if not stat:
            return False  # With no stat it is no speciality, and is kept as a free part.
        held = sheet.specialities.get(name)
        dice = self.level_after(number, name, held.dice if held else None, edit=part.edit)
        store(sheet, "specialities", sheet.specialities | {name: Speciality(dice=dice, stat=stat)}, name)
        sheet.levels.pop(name, None)
        return True

    def drop(self, name: str, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Remove the speciality, or else the plain skill, of this name. Return whether there was one."""
        held = exact(name, sheet.specialities) or exact(name.removesuffix("s"), sheet.specialities)
        if not held:
            return super().drop(Part.of(name).name, sheet, catalogue)
        del sheet.specialities[held]
        return True

    def write(self, sheet: Sheet, catalogue: Catalogue) -> list[str]:
        """Write each speciality as `Repair-2`, with its stat in brackets unless that is the usual one."""
        usual = usual_stats(catalogue)
        parts = []
        for name, each in sheet.specialities.items():
            level = f"{name}-{each.dice}"
            parts.append(level if usual.get(name) == each.stat else f"{level} ({each.stat})")
        return parts


def _new_speciality_name(number: Figure, part: Part, sheet: Sheet, catalogue: Catalogue) -> str:
    """Return the name of a typed speciality that neither the game nor the sheet knows.

    Refuses an effect's name, a melee weapon's name, and a likely misspelling of a stat or a known speciality.
    """
    refuse_an_effect(number.label, catalogue)
    near = near_miss(number.label, (*Stat, *stats_for(sheet, catalogue)), _NEAR_MISS)
    if near and not (everyday().is_figure(number.label) or fold(number.label) in everyday().skills):
        separator = " " if near in list(Stat) else "-"
        raise Refusal(f"I do not understand {quoted(part.text)}. Did you mean {near}{separator}{number.value}?")
    if exact(number.label, catalogue.weapons | sheet.arms()):
        raise Refusal(f"A melee weapon has no speciality of its own. Write {HAND_TO_HAND}-{number.value}.")
    return check_name(number.label)


def _stat_in(part: Part) -> Stat | None:
    """Return the stat that stands alone in a part's brackets, or None."""
    name = exact(part.bracketed[0], Stat) if len(part.bracketed) == 1 else None
    return Stat(name) if name else None


class Weapons(Shelf):
    """Reads and writes the weapons on a sheet."""

    def write(self, sheet: Sheet, catalogue: Catalogue) -> list[str]:
        """Write the sheet's weapons, and its bare hands only if they differ from the catalogue's."""
        arms = sheet.weapons if sheet.unarmed == catalogue.weapons[UNARMED] else sheet.arms().values()
        return [self.write_entry(weapon, catalogue) for weapon in arms]


def _size(sheet: Sheet, catalogue: Catalogue) -> Level | None:
    """Return how many of a group are left, out of its size. None for an individual."""
    return Level(sheet.health(catalogue), sheet.size) if sheet.size else None


def _reserve(name: str, lost_at: str) -> DerivedPool:
    """Build the stat-line field for the pool `name`, which is `health` or `resolve`. A group has neither.

    `lost_at` names the sheet's attribute that holds the points lost.
    """

    def get(sheet: Sheet, catalogue: Catalogue) -> Level | None:
        """Return what is left of this pool on a sheet and its maximum, or None for a group."""
        if sheet.is_group:
            return None
        left = getattr(sheet, name)(catalogue)
        full = getattr(sheet, f"full_{name}")(catalogue)
        return Level(left, full)

    return DerivedPool(
        name.title(),
        get,
        full_at=f"set_{name}",
        lost_at=lost_at,
        example=3,
        fulls=(1, LARGEST_RESERVE),
        absent=wound_edits.GROUPS_HAVE_A_SIZE,
    )


SIZE = DerivedPool("Size", _size, full_at="size", lost_at="losses", lone="both", example=10, fulls=(1, LARGEST_GROUP))
HEALTH = _reserve("health", "losses")
RESOLVE = _reserve("resolve", "resolve_lost")
SPECIALITIES = Specialities("specialities", usual=usual_stats)
WEAPON = Brackets(Weapon, words={"gun": {"melee": False}})

_SHORT_NAMES = {
    "Power": ["Pow", "Pwr"],
    "Control": ["Con", "Ctrl"],
    "Smarts": ["Sma", "Smart"],
    "Perception": ["Per", "Perc"],
    "Charisma": ["Cha"],
    "Integrity": ["Int", "Integ"],
}
STATS = [Score(stat, f"stats.{stat}", also=_SHORT_NAMES[stat], example=2, ignores="+") for stat in Stat]

_STAT_IN_DICE = re.compile(rf"(?i)\b((?:{'|'.join(Stat)}):? [0-9]{{1,2}})d10\b")

FIELDS: Fields = {
    "Group": [SIZE],
    "Stats": [*STATS, HEALTH, RESOLVE],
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

    def divide(self, parts: list[str], sheet: Sheet, catalogue: Catalogue, *, edit: bool) -> list[str]:
        """Split runs of figures into parts. A stat written as its pool, `Power 3d10`, is `Power 3`."""
        parts = [_STAT_IN_DICE.sub(r"\1", part) for part in parts]
        return super().divide(parts, sheet, catalogue, edit=edit)

    def stage(self, text: str, catalogue: Catalogue) -> int:
        """Return when a part is read: 1 for specialities, 2 for Health, Resolve and states, and 0 for all else.

        So gear, stats and removals come first, since a speciality needs its gun to be known, and Health needs Power.
        """
        part = Part.of(text)
        if COUNTED.fullmatch(text):
            return 0
        label = part.figure.label if part.figure else text
        if exact(label, ("Health", "Resolve", *wound_edits.STATES)):
            return 2
        if text.startswith("-") or exact(text, catalogue.weapons):
            return 0
        is_speciality = _stat_in(part) or SPECIALITIES.figure_in(text)
        return 1 if is_speciality else 0

    def revise(self, sheet: Sheet, catalogue: Catalogue) -> None:
        """Keep a sheet's losses within its maxima, and forget a maximum that only repeats what its stat gives.

        A group loses any set Health or Resolve, and any lost Resolve, since it has only a Size.
        """
        # A maximum that agrees with its stat follows the stat from then on.
        if sheet.is_group or sheet.set_health == sheet.usual_health(catalogue):
            sheet.set_health = None
        if sheet.is_group or sheet.set_resolve == sheet.usual_resolve(catalogue):
            sheet.set_resolve = None
        sheet.losses = min(sheet.losses, sheet.full_health(catalogue))
        sheet.resolve_lost = 0 if sheet.is_group else min(sheet.resolve_lost, sheet.full_resolve(catalogue))

    def carry_over(self, sheet: Sheet, elapsed: int) -> None:
        """Ready a sheet, in place, for another encounter whose clock is `elapsed` seconds behind.

        What belongs to the fight is dropped, as in every game, and the time of the last first aid moves back by
        `elapsed`.
        """
        super().carry_over(sheet, elapsed)
        if sheet.treated_at is not None:
            sheet.treated_at -= elapsed
