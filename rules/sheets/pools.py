"""Fields that run down and fill up. `HP 9/12` sets both figures, and `HP -3` or `HP +3` changes what is left."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal, NamedTuple

from rules.sheets.fields import Field, figure_called, refuse_a_dash
from rules.sheets.gear import Rack, which_gear
from rules.sheets.model import MOST, Counter
from rules.sheets.parts import Figure, Part, figure, labelled
from rules.sheets.places import fetch, reset, store
from rules.text.names import exact
from rules.text.refusal import Refusal

# `Pistol Shots 2/7`, or `Shots -1` with no gun named.
_SHOTS = re.compile(r"(?i)(?:(?P<gun>.+) )?(?P<figure>shots ?[:=]? ?[+-]?[0-9]{1,6}(?: ?/ ?[0-9]{1,6})?)")


class Level(NamedTuple):
    """What is left of a pool, and its maximum."""

    left: int
    full: int


def level_after(number: Figure, now: Level, label: str, *, edit: bool, least: int = 0) -> Level:
    """Return a pool's level after a typed figure: `9/12` sets both numbers, `9` sets what is left, `-3` changes it.

    A signed change stops at `least` and at the maximum, and is refused on a new sheet. A percentage, a figure beyond
    those ends, and the unclear `HP-7` in an edit are refused. But a plain number above a pool that is full raises both,
    as after gaining a level.
    """
    if number.percent:
        raise Refusal(f"{label} is a plain number, not a percentage.")
    refuse_a_dash(number, label, edit=edit)
    if number.is_change:
        if not edit:
            raise Refusal(f"A signed number changes {label}, and a new sheet needs the plain number: {label} 12.")
        left = min(now.left + number.value, now.full)
        return Level(max(least, left), now.full)
    level = Level(number.value, now.full if number.of is None else number.of)
    if number.of is None and number.value > now.full == now.left:
        return Level(number.value, number.value)
    if not least <= level.left <= level.full:
        advice = f"Give what is left, then the full figure: {label} 9/12."
        if number.of is None and level.left > level.full:
            advice = f"To raise the maximum too, write {label} {level.left}/{level.left}."
        raise Refusal(f"{label} cannot be {level.left} out of {level.full}. {advice}")
    return level


def why_level_stays(number: Figure | None, now: Level | None, label: str) -> str:
    """Say why a figure left a pool as it was: a signed change met the pool's end, or the sheet is so already."""
    if not (number and now and number.is_change and number.value):
        return "the sheet is so already"
    reason = f"a signed number changes what is left of {label}, which is at {now.left}/{now.full}"
    raised = now.full + number.value
    return f"{reason}. To raise the maximum, write {label} {raised}/{raised}" if number.value > 0 else reason


def is_lone(number: Figure) -> bool:
    """Whether a figure is one plain number, as in `HP 12`, with no stroke, sign or percent."""
    return number.of is None and not number.signed and not number.percent


@dataclass
class DerivedPool(Field):
    """A pool that the game's code works out, as when its maximum follows from a score."""

    label: str
    get: Callable[[Any, Any], Level | None]  # None if this sheet has no such pool. It is then not shown.
    put: Callable[[Level, Any, Any], None] | None = None  # Needed unless `full_at` and `lost_at` say it all.
    _: KW_ONLY
    full_at: str | None = None  # Where its full figure is kept. That is written in the stat line, unless it is None.
    lost_at: str | None = None  # Where the points lost are kept.
    lone: Literal["left", "full", "both"] = "left"  # What a number with no stroke sets.
    resize: Callable[[int, Any, Any], None] | None = None  # Sets the full figure alone, if storing it is not enough.
    also: Sequence[str] = ()  # Other labels.
    example: int | None = None
    least: int = 0  # The lowest that what is left may be.
    fulls: tuple[int, int] = (1, MOST)  # The bounds of the full figure.
    absent: str = ""  # The refusal for a sheet with no such pool. Without one, a figure gives it the pool.

    def figure_in(self, part: Part) -> Figure | None:
        """Return the figure in a part that has one of this pool's labels, or None."""
        return figure_called(part.text, self.labels_known())

    def read(self, part: Part, sheet: Any, catalogue: Any) -> bool:
        """Set or change what is left of the pool, its maximum, or both; False for a part with another label.

        `lone` says what a lone number sets. Refuse a maximum out of range, and what `level_after` does. If the sheet
        lacks the pool, refuse a signed change, or any figure if `absent` gives a reason.
        """
        if (number := self.figure_in(part)) is None:
            return False
        now = self.get(sheet, catalogue)
        refuse_a_dash(number, self.label, edit=part.edit)
        if now is None and (self.absent or (part.edit and number.is_change)):
            raise Refusal(self.absent or f"The sheet has no {self.label} to change.")
        if is_lone(number) and self.lone == "full":
            resize = self.resize or self._store_full
            self._check_maximum(number.value)
            resize(number.value, sheet, catalogue)
            return True
        is_above_a_full_pool = now is not None and number.value > now.full == now.left
        if is_lone(number) and (self.lone == "both" or now is None or is_above_a_full_pool):
            number = number._replace(of=number.value)
        if number.of is not None:
            self._check_maximum(number.of)
        level = level_after(number, now or Level(0, 0), self.label, edit=part.edit, least=self.least)
        put = self.put or self._store
        put(level, sheet, catalogue)
        return True

    def labels_known(self) -> Sequence[str]:
        """List the pool's label and its other spellings."""
        return (self.label, *self.also)

    def entries(self, sheet: Any, catalogue: Any) -> dict[str, str]:
        """Map the label to what is left out of the maximum, as in `{"HP": "9/12"}`. Empty if there is no such pool."""
        return dict(map(labelled, self.show(sheet, catalogue)))

    def level(self, sheet: Any, catalogue: Any) -> Level | None:
        """Return what is left of the pool and its maximum, or None if the sheet has no such pool."""
        return self.get(sheet, catalogue)

    def why_unchanged(self, part: Part, sheet: Any, catalogue: Any) -> str:
        """Say why this part left the pool where it was."""
        return why_level_stays(self.figure_in(part), self.level(sheet, catalogue), self.label)

    def _store_full(self, full: int, sheet: Any, catalogue: Any) -> None:
        """Store the pool's maximum, leaving the points lost as they are. Refuses one that is out of bounds."""
        assert self.full_at
        store(sheet, self.full_at, full, self.label)

    def _store(self, level: Level, sheet: Any, catalogue: Any) -> None:
        """Store a level as its maximum and the points lost from it. Refuses if either is out of bounds."""
        assert self.lost_at
        self._store_full(level.full, sheet, catalogue)
        store(sheet, self.lost_at, level.full - level.left, self.label)

    def _check_maximum(self, full: int) -> None:
        """Refuse a maximum that is outside this pool's range."""
        low, high = self.fulls
        if not low <= full <= high:
            advice = f" With none left, write {self.label} 0/7." if full == 0 else ""
            raise Refusal(f"The maximum of {self.label} is from {low} to {high:,}, not {full}.{advice}")

    def show(self, sheet: Any, catalogue: Any) -> list[str]:
        """Write the pool as it is now, for the tracker: `HP 9/12`."""
        level = self.get(sheet, catalogue)
        return [f"{self.label} {level.left}/{level.full}"] if level else []

    def write(self, sheet: Any, catalogue: Any) -> list[str]:
        """Write the pool at its stored maximum, without losses, or nothing if no maximum is stored."""
        full = fetch(sheet, self.full_at) if self.full_at else None
        if full is None:
            return []
        return [f"{self.label} {full}/{full}" if self.lone == "left" else f"{self.label} {full}"]

    def offer(self, catalogue: Any) -> Iterable[str]:
        """Suggest the label with its example, if it has one."""
        return () if self.example is None else (f"{self.label} {self.example}",)


def _counter_after(number: Figure, held: Counter | None, label: str, *, edit: bool, least: int = 0) -> Counter:
    """Return the counter that a typed figure gives: a new one or, in an edit, `held` as `level_after` changes it.

    A lone number makes a new counter full. Refuse what `level_after` does.
    """
    size = abs(number.value)
    now = Level(held.left, held.full) if held and edit else Level(size, size)
    left, full = level_after(number, now, label, edit=edit, least=least)
    return Counter(left=left, full=full)


@dataclass
class Pool(Field):
    """A field for a pool that is kept as a `Counter`: `HP 12`. If the model allows None, `-HP` takes it off."""

    label: str
    at: str
    _: KW_ONLY
    also: Sequence[str] = ()  # Other labels.
    least: int = 0  # The lowest that what is left may be.
    optional: bool = False  # `-HP` gives it the model's default.

    def read(self, part: Part, sheet: Any, catalogue: Any) -> bool:
        """Set or change the pool from a part with its label; False for other parts.

        A lone number makes a new pool full, and in an edit sets what is left. Refuse a signed change to a pool that the
        sheet lacks, and what `level_after` does.
        """
        if (number := figure_called(part.text, self.labels_known())) is None:
            return False
        held = fetch(sheet, self.at)
        if held is None and part.edit and number.is_change:
            raise Refusal(f"The sheet has no {self.label} to change. Give it some first: {self.label} 12.")
        counter = _counter_after(number, held, self.label, edit=part.edit, least=self.least)
        store(sheet, self.at, counter, self.label)
        return True

    def drop(self, name: str, sheet: Any, catalogue: Any) -> bool:
        """Reset an optional pool if `name` is its label, and return whether it did."""
        if not self.optional or exact(name, self.labels_known()) is None:
            return False
        reset(sheet, self.at)
        return True

    def show(self, sheet: Any, catalogue: Any) -> list[str]:
        """Write the pool as it is now, for the tracker: `HP 9/12`."""
        held = fetch(sheet, self.at)
        return [f"{self.label} {held.left}/{held.full}"] if held else []

    def write(self, sheet: Any, catalogue: Any) -> list[str]:
        """Write the pool's maximum, without losses, or nothing if the sheet has no such pool."""
        held = fetch(sheet, self.at)
        return [f"{self.label} {held.full}"] if held else []

    def labels_known(self) -> Sequence[str]:
        """List the pool's label and its other spellings."""
        return (self.label, *self.also)

    def entries(self, sheet: Any, catalogue: Any) -> dict[str, str]:
        """Map the label to what is left out of the maximum, as in `{"HP": "9/12"}`. Empty if there is no such pool."""
        return dict(map(labelled, self.show(sheet, catalogue)))

    def level(self, sheet: Any, catalogue: Any) -> Level | None:
        """Return what is left of the pool and its maximum, or None if the sheet has no such pool."""
        held = fetch(sheet, self.at)
        return Level(held.left, held.full) if held else None

    def why_unchanged(self, part: Part, sheet: Any, catalogue: Any) -> str:
        """Say why this part left the pool where it was."""
        return why_level_stays(part.figure, self.level(sheet, catalogue), self.label)

    def offer(self, catalogue: Any) -> Iterable[str]:
        """Suggest the label with an example number."""
        return (f"{self.label} 10",)


@dataclass
class Shots(Field):
    """A field for a gun's ammunition: `Pistol Shots 2/7`.

    The gun's name may be left out if the sheet has one gun, or only one with the typed capacity.
    """

    shelf: Rack

    def read(self, part: Part, sheet: Any, catalogue: Any) -> bool:
        """Set or change a gun's shots left, and perhaps its capacity: `Rifle Shots 3/10`. False for other parts.

        With no gun named, it is the only gun, or the only one of that capacity. Refuse a capacity of 0, a part that
        does not make clear which gun is meant, and what `level_after` does.
        """
        match = _SHOTS.fullmatch(part.text)
        if not match or not (number := figure(match["figure"])):
            return False
        held = self.shelf.held(sheet)
        guns = {name: Level(gun.left, gun.full) for name, gun in held.items() if gun.weapon.has_shots}
        fitting = [name for name, level in guns.items() if not match["gun"] and level.full == number.of]
        name = which_gear(match["gun"], fitting or list(guns), "Shots")
        left, full = level_after(number, guns[name], f"{name} Shots", edit=part.edit)
        if not full:
            raise Refusal("A weapon holds at least 1 shot.")
        if full != guns[name].full:
            weapon = held[name].weapon
            store(weapon, weapon.capacity_field, full, f"{name} Shots")
        held[name].fired = full - left
        return True

    def entries(self, sheet: Any, catalogue: Any) -> dict[str, str]:
        """Map each gun's label, such as `Rifle Shots`, to its shots left out of a full load."""
        guns = self.shelf.held(sheet).items()
        return {f"{name} Shots": f"{gun.left}/{gun.full}" for name, gun in guns if gun.weapon.has_shots}
