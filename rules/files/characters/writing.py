"""Spelling a draft's typed parts as the parts of one game's stat line, by what that game declares."""

import re
from dataclasses import dataclass, field
from functools import singledispatchmethod

from rules.files.characters import parts
from rules.files.characters.drafts import Draft
from rules.files.characters.glossary import Glossary
from rules.files.characters.words import CHARACTERISTICS, plain, sorts_of_weapon
from rules.sheets.model import NOTE
from rules.sheets.parts import Part as Bracketed
from rules.sheets.parts import split_parts
from rules.text import limits
from rules.text.names import fold, quoted

PARTLY_BY_HAND = "Partly by hand"  # Heads the note that names the actions whose text says more than the bot runs.
_MOST_BY_HAND = 25  # Spells. A whole class's list would leave a sheet no room for the actions that run.

_HAS_PLACE = re.compile(r"melee|range|reach|touch|self|radius|cone|line|cube")


@dataclass(slots=True)
class StatLine:
    """A character as the parts of one game's stat line, with their items and notes, and the doubts so far."""

    parts: list[str] = field(default_factory=list)
    sources: dict[str, str] = field(default_factory=dict)  # The user's own words for each part.
    as_typed: list[str] = field(default_factory=list)  # The parts that are left for the game to make sense of.
    items: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)


def stat_line_of(draft: Draft, glossary: Glossary) -> StatLine:
    """Write a draft's parts as the stat line of the glossary's game, with its items, notes and doubts.

    Conditions that the game cannot hold are taken out of the draft's actions, in place.
    """
    writer = _Writer(glossary)
    for part in draft.parts:
        writer.write(part)
        if part.doubt:
            writer.line.doubts.append(part.doubt)
    line = writer.finish()
    line.doubts += draft.doubts
    line.unused += draft.unused
    return line


def _action_items(action: parts.ActionPart) -> list[str]:
    """List what goes in an action's brackets on a stat line, such as `+5`, `1d8+3 slashing` and `reach 10 ft`.

    An action that the bot cannot run has only `manual` and its costs.
    """
    if not action.runs:
        return ["manual", *action.costs]
    items = []
    if action.to_hit is not None:
        items.append(f"{action.to_hit:+}")
    if action.percent is not None:
        items.append(f"{action.percent}%")
    if action.save:
        items.append(_save(action.save))
    items += _effects(action.outcome)
    if action.healing:
        items.append(f"heal {action.healing}")
    if action.rider_save:
        items.append(f"{_save(action.rider_save)} or {' and '.join(_effects(action.rider))}")
    saved_against = action.rider if action.rider_save else action.outcome
    has_save = action.save or action.rider_save
    if has_save and saved_against.half:
        items.append("half")
    if has_save and saved_against.save_ends:
        items.append("save ends")
    return [*items, *action.where, *action.costs]


def _save(save: parts.Save) -> str:
    """Write a save as `DC 13 DEX`, or as `DEX save` if it has no difficulty."""
    return f"{save.name} save" if save.difficulty is None else f"DC {save.difficulty} {save.name}"


def _effects(outcome: parts.Payload) -> list[str]:
    """List a payload's damage and its conditions, if it has any: `2d6 fire + 1d4 acid`, `stunned for 1 min`."""
    conditions = " and ".join(outcome.conditions)
    if conditions and outcome.duration:
        conditions += f" for {outcome.duration}"
    return [each for each in (" + ".join(outcome.damage), conditions) if each]


def _sounds_ranged(name: str) -> bool:
    """Whether a weapon's name suggests a gun or another ranged weapon."""
    return bool(set(sorts_of_weapon(name)) & {"pistol", "shotgun", "rifle", "ranged"})


def _with_brackets(name: str, items: list[str]) -> str:
    """Write a name with its items in brackets, or alone if it has none."""
    return f"{name} ({', '.join(items)})" if items else name


def _notes_under(heading: str, names: list[str]) -> list[str]:
    """Write names as `Heading: one, two`, starting another such note where the next name would make one too long."""
    notes: list[str] = []
    for name in names:
        if notes and len(longer := f"{notes[-1]}, {name}") <= NOTE:
            notes[-1] = longer
        else:
            notes.append(f"{heading}: {name}")
    return notes


class _Writer:
    """Gathers one character's stat line. There is a method for each kind of part."""

    def __init__(self, glossary: Glossary) -> None:
        self.glossary = glossary
        self.imports = glossary.imports
        self.line = StatLine()
        self._listings: dict[str, list[str]] = {}
        self._by_name: dict[str, list[str]] = {}  # What goes into a note, under each heading.
        self._spells_by_hand = 0  # How many spells that the bot does not run are on the line.

    def finish(self) -> StatLine:
        """Add the gathered listings and notes to the line, cut any note that is too long, and return the line."""
        self.line.parts += [
            _with_brackets(heading, list(dict.fromkeys(words))) for heading, words in self._listings.items()
        ]
        for heading, names in self._by_name.items():
            self.line.notes += _notes_under(heading, names)
        self.line.notes = [note if len(note) <= NOTE else note[: NOTE - 3] + "..." for note in self.line.notes]
        return self.line

    def _add(self, text: str, part: parts.ReadPart) -> None:
        """Add text to the stat line as a part, and remember the words of the file that it came from."""
        self.line.parts.append(text)
        self.line.sources[text] = part.source or text

    def _note(self, heading: str, name: str) -> None:
        """Keep a name for the sheet's note under this heading, as in `Partly by hand: Bite`. `finish` writes it."""
        self._by_name.setdefault(heading, []).append(name)

    def _leave_out(self, what: str, part: parts.ReadPart) -> None:
        """Add a doubt to the line which says that `what` was left out of the part, quoting the user's words."""
        self.line.doubts.append(f"Left out of {quoted(part.source)}: {quoted(what)}.")

    @singledispatchmethod
    def write(self, part: parts.ReadPart) -> None:
        """Add a part to the line, by the method registered for its type. Raise TypeError if there is none."""
        raise TypeError(f"No spelling for {part!r}")

    @write.register
    def _figure(self, part: parts.FigurePart) -> None:
        """Add a figure to the stat line, with the sign that the game needs.

        A speed with no unit gets the game's, with a doubt. Where the game has no wounded scores, `4/7` becomes 7, with
        a doubt.
        """
        value = part.value
        if part.label in self.glossary.signed and value.isdecimal():
            value = f"+{value}"
        elif plain(part.label) in CHARACTERISTICS and "/" in value and not self.glossary.takes("wounded score"):
            self._leave_out(f"the wound, {value}", part)
            value = value.partition("/")[2]
        elif part.label == "Speed" and value.isdecimal() and self.imports.bare_speed:
            unit = self.imports.bare_speed
            self.line.doubts.append(f"{quoted(part.source)} has no unit, so I took it for {value} {unit}.")
            value = f"{value} {unit}"
        self._add(f"{part.label} {value}", part)

    @write.register
    def _level(self, part: parts.LevelPart) -> None:
        """Add a skill with its level.

        Its speciality is kept if the game has those, and is otherwise left out with a doubt.
        """
        name = part.name
        if part.speciality and self.glossary.takes("speciality"):
            name = f"{name} ({part.speciality})"
        elif part.speciality:
            self._leave_out(part.speciality, part)
        self._add(f"{name}-{part.level}", part)

    @write.register
    def _bonus(self, part: parts.BonusPart) -> None:
        """Add a signed bonus to the stat line: `Stealth +4`."""
        self._add(f"{part.name} {part.bonus:+}", part)

    @write.register
    def _chance(self, part: parts.ChancePart) -> None:
        """Add a percentage to the stat line: `Climb 40%`."""
        self._add(f"{part.name} {part.percent}%", part)

    @write.register
    def _counter(self, part: parts.CounterPart) -> None:
        """Add a counter to the stat line, with any rest that refills it."""
        self._add(f"{part.name} {part.left}/{part.full} {part.rest}".strip(), part)

    @write.register
    def _listing(self, part: parts.Listing) -> None:
        """Gather a listing's words under its heading, for `finish` to write.

        They go into a note instead if the game has no place for them, and so does a word that is too long for a name.
        """
        for word in part.words:
            if self.glossary.takes(part.kind) and len(word) <= limits.NAME:
                self._listings.setdefault(part.heading, []).append(word)
            else:
                self._note(part.heading, word)

    @write.register
    def _weapon(self, part: parts.WeaponPart) -> None:
        """Add a weapon with its damage and count. One that has damage and is not in the catalogue also gets a sort.

        A figure that the game does not take is left out with a doubt. Guessing that the sort is melee adds a doubt too.
        """
        items = [part.damage] if part.damage else []
        needs_sort = part.damage and not self.glossary.gear(part.name)
        if needs_sort and (sort := self._sort(part)):
            items.append(sort)
        for each in part.figures:
            if each.split()[0] in self.imports.weapon_figures:
                items.append(each)
            else:
                self._leave_out(each, part)
        text = _with_brackets(part.name, items)
        if part.count > 1:
            text += f" x{part.count}"
        self._add(text, part)

    def _sort(self, weapon: parts.WeaponPart) -> str | None:
        """Choose a sort, such as `pistol`, for a weapon not in the catalogue: the first of its own that the game has.

        Failing that it is `melee`, with a doubt unless the name settles it, or None if the game has no sort `melee`.
        """
        for sort in weapon.sorts:
            if sort in self.imports.weapon_sorts:
                return sort
        if "melee" not in self.imports.weapon_sorts:
            return None
        self._doubt_range(weapon.name)
        return "melee"

    def _doubt_range(self, name: str) -> None:
        """Record a doubt that a weapon was taken for melee, unless its name or the catalogue settles that."""
        if "melee" not in sorts_of_weapon(name) and not self.glossary.gear(name):
            self.line.doubts.append(f"Nothing gives the range of {quoted(name)}, so I took it for melee.")

    @write.register
    def _armour(self, part: parts.ArmourPart) -> None:
        """Add armour to the stat line: by name with its rating if the game takes that, else as `Armour 5`."""
        if self.glossary.takes(part.kind):
            self._add(f"{part.name or 'Armour'} ({self.imports.armour_label} {part.rating})", part)
        else:
            self._add(f"Armour {part.rating}", part)

    @write.register
    def _action(self, part: parts.ActionPart) -> None:
        """Add an action to the stat line, after taking out of it any condition that the game cannot hold.

        One whose text says more is noted as partly by hand. One that sounds ranged and has no range gets a doubt.
        """
        self._drop_unknown_conditions(part)
        self._add(_with_brackets(part.name, _action_items(part)), part)
        if part.runs and part.in_part:
            self._note(PARTLY_BY_HAND, part.name)
        if part.runs and not part.where and _sounds_ranged(part.name):
            self._doubt_range(part.name)

    def _drop_unknown_conditions(self, action: parts.ActionPart) -> None:
        """Take out of an action, in place, each condition that the game lacks. If any goes, mark the action `in_part`.

        A condition with a duration stays, since the game takes it for a plain label. A save after a hit, or a save to
        end the conditions, is dropped if nothing is left for it to prevent.
        """
        known = self.glossary.catalogue.conditions
        for outcome in (action.outcome, action.rider):
            kept = [name for name in outcome.conditions if outcome.duration or name in known]
            if kept != outcome.conditions:
                action.in_part = True
            outcome.conditions = kept
            if not kept:
                outcome.save_ends = False
        if not action.rider:
            action.rider_save = None

    @write.register
    def _multiattack(self, part: parts.Multiattack) -> None:
        """Add `Multiattack (Bite, Claw x2)` to the stat line, unless none of its attacks is known.

        One whose text says more is noted as partly by hand.
        """
        routines = (
            ", ".join(f"{name} x{count}" if count > 1 else name for name, count in routine.items())
            for routine in part.routines
        )
        if part.routines:
            self._add(f"Multiattack ({' or '.join(routines)})", part)
        if part.in_part:
            self._note(PARTLY_BY_HAND, "Multiattack")

    @write.register
    def _spell(self, part: parts.Spell) -> None:
        """Add a spell that the catalogue has to the stat line, with any cost of its own in place of a slot.

        One that the sheet limits in words is also noted as partly by hand. A spell that the catalogue lacks is only
        named, in the note `Spells by hand`, as is any past the first `_MOST_BY_HAND` that the bot does not run.
        """
        name = self.glossary.spell(part.name)
        figures = split_parts(self.glossary.catalogue.spells[name]) if name else []
        is_by_hand = "manual" in figures
        if name is None or (is_by_hand and self._spells_by_hand == _MOST_BY_HAND):
            self._note("Spells by hand", f"{part.name} {part.cost}".strip())
            return
        if is_by_hand:
            self._spells_by_hand += 1
        elif part.in_part:
            self._note(PARTLY_BY_HAND, name)
        items = ["spell"]  # Without it, `Shield` may be a thing.
        if part.cost and any(each.startswith("uses ") for each in figures):
            items.append("no uses")
            if part.cost != "at will":
                items.append(part.cost)
        self._add(_with_brackets(name, items), part)

    @write.register
    def _item(self, part: parts.ItemPart) -> None:
        """Add a part's text to the items carried."""
        self.line.items.append(part.text)

    @write.register
    def _kept_note(self, part: parts.Note) -> None:
        """Add a part's text to the sheet's notes."""
        self.line.notes.append(part.text)

    @write.register
    def _aside(self, part: parts.Aside) -> None:
        """Add a part's text, if it has any, to what is reported as unused."""
        if part.text:
            self.line.unused.append(part.text)

    @write.register
    def _verbatim(self, part: parts.Verbatim) -> None:
        """Add text for the game to read as it is, with a doubt if it seems a ranged attack with no range."""
        self._add(part.text, part)
        self.line.as_typed.append(part.text)
        if not self.glossary.takes("action"):
            return
        bracketed = Bracketed.of(part.text)
        inside = fold(", ".join(bracketed.bracketed))
        is_attack = re.search(r"(?:^|, )[0-9]+d[0-9]", inside) and not re.search(r"\bdc |auto", inside)
        if is_attack and _sounds_ranged(bracketed.name) and not _HAS_PLACE.search(inside):
            self._doubt_range(bracketed.name)
