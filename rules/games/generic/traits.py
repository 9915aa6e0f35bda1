"""The parts of a stat line that are lists in brackets: saves, defences, traits, and the ways to multiattack."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from rules.engine.conditions import read_condition
from rules.sheets.fields import Field
from rules.sheets.parts import Part, split_parts
from rules.sheets.places import store
from rules.text import Refusal, exact, fold, listed, quoted
from rules.text.names import alike
from .attack_model import SPELL
from .brackets import save_named, score_named
from .catalogue import Catalogue
from .harm import ALL, NONMAGICAL
from .sheet import MOST_STRIKES, Sheet

MULTIATTACK = "Multiattack"

_SAVE_NAME = r"(?:save (?:vs\.? )?)?([^\W\d_][^\d()+:=]{0,40}?)(?: save)?[ :=]*"
_GOAL = re.compile(rf"(?i){_SAVE_NAME}([0-9]{{1,3}}) ?\+")
_BARE_GOAL = re.compile(rf"(?i){_SAVE_NAME}([0-9]{{1,3}})")
_BONUS = re.compile(rf"(?i){_SAVE_NAME}([+-] ?[0-9]{{1,3}})")
_REPEATED = re.compile(r"(?i)(?P<name>.+?) ?[x×] ?(?P<count>[0-9]{1,3})")
_COUNT_FIRST = re.compile(r"(?i)(?P<count>[0-9]{1,3}) ?[x×]? (?P<name>.+)")


def _is_list(part: Part, labels: Sequence[str]) -> bool:
    """Whether a part is one of these labels followed by brackets: `Saves (DEX +4)`."""
    return part.name != part.text and exact(part.name, labels) is not None


def _match_goal(item: str, catalogue: Catalogue) -> re.Match[str] | None:
    """Match a save's name and the number that it must reach, as in `Poison 12+`, or return None.

    The plus may be left out in a game that has a table of saves by hit dice.
    """
    match = _GOAL.fullmatch(item)
    if match is None and catalogue.figures.hit_dice.saves:
        return _BARE_GOAL.fullmatch(item)
    return match


class SavesField(Field):
    """The field for saves: bonuses, as in `Saves (DEX +4, CON +9)` or `DEX save +4`, or a goal: `Poison 12+`."""

    _LABELS = ("Saves", "Save", "Saving Throws")

    def read(self, part: Part, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Put on a sheet the saves of `Saves (DEX +4, Poison 12+)`, or a lone `DEX save +4` or `Poison 12+`.

        The sheet's other saves stay. Returns False if the part is no save. Refuses a list with an item that is neither
        a bonus nor a number to reach.
        """
        if _is_list(part, self._LABELS):
            items = part.bracketed
        elif _GOAL.fullmatch(part.text) or self._is_lone_bonus(part.text, catalogue):
            items = [part.text]
        else:
            return False
        bonuses = dict(sheet.saves or {})
        goals = dict(sheet.save_goals or {})
        for item in items:
            if match := _BONUS.fullmatch(item):
                held = bonuses
            elif match := _match_goal(item, catalogue):
                held = goals
            else:
                raise Refusal(
                    f"{quoted(item)} is no save. Write a bonus, as in DEX +4, or a number to reach: Poison 12+."
                )
            name = save_named(match[1].strip(), catalogue)
            held[exact(name, held) or name] = int(match[2].replace(" ", ""))
        store(sheet, "saves", bonuses or None, "Saves")
        store(sheet, "save_goals", goals or None, "Saves")
        return True

    def _is_lone_bonus(self, text: str, catalogue: Catalogue) -> bool:
        """Whether a part is one score's save with its bonus: `DEX save +4`."""
        match = _BONUS.fullmatch(text)
        return match is not None and "save" in fold(text) and score_named(match[1], catalogue) is not None

    def drop(self, name: str, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Take saves off a sheet, and return whether the name meant any.

        `-Saves` takes off all, and `-DEX save` or `-Poison` takes off one. A bare `-DEX` is left for the score, if the
        sheet has that score.
        """
        if exact(name, self._LABELS):
            sheet.saves = sheet.save_goals = None
            return True
        wanted = re.sub(r"(?i) save$", "", name)
        says_save = wanted != name
        dropped = False
        for at in ("saves", "save_goals"):
            held = getattr(sheet, at) or {}
            found = exact(wanted, held)
            if found and (says_save or found not in sheet.scores):  # A bare `-DEX` means the score.
                setattr(sheet, at, {each: figure for each, figure in held.items() if each != found} or None)
                dropped = True
        return dropped

    def write(self, sheet: Sheet, catalogue: Catalogue) -> list[str]:
        """Write all saves as one part, `Saves (DEX +4, Poison 12+)`, or nothing if there are none."""
        items = [f"{name} {value}" for name, value in self._values(sheet)]
        return [f"Saves ({', '.join(items)})"] if items else []

    def entries(self, sheet: Sheet, catalogue: Catalogue) -> dict[str, str]:
        """Map each save's label, such as `DEX save`, to its bonus or its number to reach."""
        return {f"{name} save": value for name, value in self._values(sheet)}

    def _values(self, sheet: Sheet) -> list[tuple[str, str]]:
        """List each save's name and written value: bonuses (`+4`) first, then numbers to reach (`12+`)."""
        bonuses = [(name, f"{bonus:+}") for name, bonus in (sheet.saves or {}).items()]
        return bonuses + [(name, f"{goal}+") for name, goal in (sheet.save_goals or {}).items()]

    def offer(self, catalogue: Catalogue) -> Iterable[str]:
        """Suggest an example save, as this game writes them."""
        return ("Saves (Poison 12+)" if catalogue.figures.hit_dice.saves else "Saves (DEX +4)",)


class LoneTrait(Field):
    """The field that reads `Sneak Attack 3d6` as a trait, with no `Traits (...)` around it."""

    rank = 1  # At rank 0 its dice would be rolled to a number.

    def read(self, part: Part, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Store a part such as `Sneak Attack 3d6` among the sheet's traits, replacing any of that name.

        Returns False unless it names one of the game's once-a-turn conditions. Refuses an amount that is no dice.
        """
        name = fold(part.text).rpartition(" ")[0]
        if name not in catalogue.conditions or not catalogue.conditions[name].once_a_turn:
            return False
        read_condition(fold(part.text), catalogue.conditions)  # It refuses an amount that is no dice.
        others = [each for each in sheet.traits or () if not fold(each).startswith(name)]
        store(sheet, "traits", [*others, part.text], "Traits")
        return True


@dataclass
class Names(Field):
    """A field that is a list, such as `Traits (Pack Tactics, Amphibious)`, and is stored in the sheet's attribute `at`.

    An edit adds to the list, and `-Traits (Amphibious)` takes a name off it.
    """

    label: str
    at: str
    also: Sequence[str] = ()

    def read(self, part: Part, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Add the names in a list with this label to those held, skipping repeats. False for any other part.

        Refuses more names than the sheet has room for.
        """
        if not _is_list(part, (self.label, *self.also)):
            return False
        held = list(getattr(sheet, self.at) or ())
        for item in part.bracketed:
            name = self.stored_name(item, catalogue)
            if not exact(name, held):
                held.append(name)
        store(sheet, self.at, held or None, self.label)
        return True

    def stored_name(self, item: str, catalogue: Catalogue) -> str:
        """Return an item of the list as it was typed. Refuses one that names a condition with a bad amount."""
        read_condition(fold(item), catalogue.conditions)
        return item

    def drop(self, name: str, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Remove the names in `-Traits (Amphibious)`, or the whole list for `-Traits`. Return whether any went."""
        part = Part.of(name)
        if not exact(part.name, (self.label, *self.also)):
            return False
        held = getattr(sheet, self.at) or []
        kept = [each for each in held if not exact(each, part.bracketed)] if part.bracketed else []
        setattr(sheet, self.at, kept or None)
        return len(kept) < len(held)

    def write(self, sheet: Sheet, catalogue: Catalogue) -> list[str]:
        """Write the names as one bracketed list after the label, or nothing if there are none."""
        held = getattr(sheet, self.at)
        return [f"{self.label} ({', '.join(held)})"] if held else []

    def offer(self, catalogue: Catalogue) -> Iterable[str]:
        """Suggest this list with an example trait."""
        return (f"{self.label} (Keen Smell)",)


class Defences(Names):
    """A list of types of damage and of conditions: `Resist (cold, nonmagical slashing)` or `Immune (poisoned)`."""

    def read(self, part: Part, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Add the names in a list with this label, as `Names` does. False for the spell, `Resistance (spell)`."""
        return SPELL not in map(fold, part.bracketed) and super().read(part, sheet, catalogue)

    def stored_name(self, item: str, catalogue: Catalogue) -> str:
        """Return a type of damage as it is to be stored: `Fire damage` becomes `fire`.

        A list of immunities also takes a condition, which is stored as its group if it has one. Refuses any other name,
        unless the game lists no types of damage.
        """
        name = fold(item).removesuffix(" damage").replace("non-magical", NONMAGICAL)
        conditions = catalogue.conditions
        if self.at == "immune" and (condition := read_condition(name, conditions)):
            condition_name = condition[0]
            return conditions[condition_name].group or condition_name
        types = catalogue.figures.damage_types
        known = [ALL, NONMAGICAL, *types, *(f"{NONMAGICAL} {each}" for each in types)]
        if self.at == "immune":
            known += [each.group or name for name, each in conditions.items()]
        if types and name not in known:
            near = alike(name, known) or types
            raise Refusal(f"In {self.label}, I do not know {quoted(item)}. Did you mean {listed(near, 'or', most=13)}?")
        return name

    def offer(self, catalogue: Catalogue) -> Iterable[str]:
        """Suggest this list with an example damage type."""
        return (f"{self.label} (fire)",)


class Routines(Field):
    """The field `Multiattack (Bite, Claw x2 or Spit)`. Each list of attacks between the `or`s is called a routine."""

    def read(self, part: Part, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Replace the sheet's multiattacks with those of `Multiattack (Bite, Claw x2)`; False for any other part.

        The word `or` separates one multiattack from the next. Refuse one with no attacks or too many, or that names
        anything but a harmful action of the sheet.
        """
        if not exact(part.name, [MULTIATTACK]):
            return False
        if not part.bracketed:
            raise Refusal("A multiattack lists its attacks, as in Multiattack (Bite, Claw x2).")
        names = [action.name for action in sheet.arms(catalogue).values() if action.harms]
        routines = []
        for way in re.split(r"(?i),? or ", part.inside):
            routine = []
            for item in split_parts(re.sub(r"(?i) and ", ", ", way)):
                routine += _strikes(item, names)
            routines.append(routine)
        if not all(0 < len(routine) <= MOST_STRIKES for routine in routines):
            raise Refusal(f"A multiattack has from 1 to {MOST_STRIKES} attacks.")
        store(sheet, "routines", routines, MULTIATTACK)
        return True

    def drop(self, name: str, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Remove every routine if `name` is Multiattack, and return whether any went."""
        if not sheet.routines or not exact(Part.of(name).name, [MULTIATTACK]):
            return False
        sheet.routines = None
        return True

    def write(self, sheet: Sheet, catalogue: Catalogue) -> list[str]:
        """Write all routines as one Multiattack part, joined by `or`, or nothing if there are none."""
        if not sheet.routines:
            return []
        ways = " or ".join(write_routine(routine) for routine in sheet.routines)
        return [f"{MULTIATTACK} ({ways})"]

    def offer(self, catalogue: Catalogue) -> Iterable[str]:
        """Suggest an example multiattack."""
        return (f"{MULTIATTACK} (Bite, Claw x2)",)


def _strikes(item: str, names: list[str]) -> list[str]:
    """Expand an item of a multiattack, such as `Claw x2` or `2 Claws`, into the attack's name so many times.

    Refuse an attack that is not among `names`.
    """
    typed = item
    count = 1
    match = _REPEATED.fullmatch(item) or _COUNT_FIRST.fullmatch(item)
    if match and not exact(item, names):
        typed = match["name"]
        count = int(match["count"])
    for spelling in (typed, typed.removesuffix("s"), f"{typed}s"):
        if name := exact(spelling, names):
            return [name] * count
    raise Refusal(f"Multiattack names {quoted(typed)}, which is no attack on the sheet. It has {listed(names)}.")


def write_routine(routine: Sequence[str]) -> str:
    """Write a multiattack's list of attacks, with each run of the same one counted: `Bite, Claw x2`."""
    runs = ((name, len(list(run))) for name, run in groupby(routine))
    return ", ".join(name if count == 1 else f"{name} x{count}" for name, count in runs)


def forget_missing(sheet: Sheet, catalogue: Catalogue) -> None:
    """Take out of the multiattacks, and out of the tally of uses, the actions that the sheet no longer has.

    An action that no longer harms leaves the multiattacks too. A multiattack that is then empty is removed.
    """
    arms = sheet.arms(catalogue)
    routines = []
    for routine in sheet.routines or ():
        still_held = [name for name in routine if name in arms and arms[name].harms]
        if still_held:
            routines.append(still_held)
    sheet.routines = routines or None
    sheet.used = {name: count for name, count in (sheet.used or {}).items() if name in arms} or None
