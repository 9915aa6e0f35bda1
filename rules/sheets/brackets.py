"""The figures in a piece of gear's brackets: `Blaster (3d10, beam, ammo 12, bands 5/20/50, no stun)`.

An item is a field's label and its value, a switch's label, `no` and a label, or a value that speaks for itself.
The labels and their types come from the gear's model.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel

from rules.sheets.fields import Field
from rules.sheets.parts import Part, figure, labelled
from rules.sheets.places import fetch, store
from rules.text import units
from rules.text.names import exact, fold, listed, nearest, quoted
from rules.text.refusal import Refusal

Row = dict[str, Any]  # Figures of gear, by the names of its model's fields.

_DICE = re.compile(r"(?:[(0-9]|d[0-9]).*")  # Anything that starts as dice do. The gear's model checks the rest.
_BONUS = re.compile(r"[+-] ?[0-9]{1,6}")
_NUMBER = re.compile(r"\+?(?P<number>[0-9]{1,4})")
_PERCENT = re.compile(r"(?P<number>[0-9]{1,6}) ?%")
_SHOTS_LAST = re.compile(r"(?P<count>[0-9]{1,4}) (?:shots|rounds)")  # `10 rounds`.
_DICE_THEN_COUNT = re.compile(r"[0-9]*d[0-9]+ [0-9]+ [a-z]")  # `2d10 10 rounds`.
_METRES = re.compile(r"(?<=[0-9d]) ?m$")  # The unit of `30 m` or `2d m`.


@dataclass
class Brackets:
    """How one model's figures are typed and written."""

    model: type[BaseModel]
    _: KW_ONLY
    bare: Sequence[str] = ()  # Fields of a few choices, whose values need no label: `pistol`.
    dice: str | None = None  # The field that dice with no label go to: `2d6`.
    bonus: str | None = None  # The field that a signed number with no label goes to: `+5`.
    number: str | None = None  # The same for any plain number: `5`.
    percent: str | None = None  # And for a percentage: `55%`.
    labels: Mapping[str, str] = field(default_factory=dict)  # By field, where the label is not its name.
    also: Mapping[str, str] = field(default_factory=dict)  # Other labels, each with its field.
    words: Mapping[str, Row] = field(default_factory=dict)  # Other words, each with the figures that it stands for.
    signed: Sequence[str] = ()  # Fields in which even the dash of `heft-1` is a minus.
    defining: Sequence[str] = ()  # Brackets that give one of these fields hold all the figures, and amend nothing.
    once: bool = False  # Even a word that repeats another is refused. Two numbers for one figure always are.
    first: Sequence[str] = ()  # Written before the rest. Switches come last.
    always: Sequence[str] = ()  # Written for gear of one's own, even at the default.

    # Reading.

    def read(self, items: Sequence[str], base: Row) -> Row:
        """Read the items in a piece of gear's brackets as values by field: `ammo 12` gives `{"ammo": 12}`.

        `base` holds the gear's name and its figures so far; they are not in the result. Refuse an unknown item, or two
        different numbers for one figure. Any other repeat is refused only if `once` is set.
        """
        row: Row = {}
        for item in items:
            found = self.read_item(fold(item), base | row)
            if found is None:
                raise Refusal(f"I do not understand {quoted(item)} for {quoted(base['name'])}. {self._advice(item)}")
            for name, value in found.items():
                adds_to_a_list = value and isinstance(value, list) and exact(item, self.words)
                if adds_to_a_list:
                    value = list(dict.fromkeys([*row.get(name, []), *value]))
                elif name in row and (self.once or _clash(row[name], value)):
                    raise Refusal(f"{quoted(base['name'])} has its {self.label(name)} twice. Keep one.")
                row[name] = value
        return row

    def _advice(self, item: str) -> str:
        """Advise on a bracketed item that was not understood: how figures are written, or the nearest words."""
        if _PERCENT.fullmatch(item):
            return "In these rules a chance to hit is its bearer's figure or skill, and a part of its own."
        numbers = [f"{self.label(name)} 2" for name in self.figures if int in self._types(name)]
        if numbers and re.match("[0-9+-]", item):
            return f"In these rules its figures go in brackets with their names, such as {listed(numbers[:4], 'or')}."
        return f"Did you mean {listed(nearest(item, [*self._fields, *self._words]), 'or')}?"

    def read_item(self, item: str, so_far: Row) -> Row | None:
        """Read one bracketed item, in small letters, as values by field. None if it means nothing for this gear.

        `so_far` holds the gear's figures up to this item, for a game whose override needs them.
        """
        if word := exact(item, self._words):
            return self._words[word]
        for name, pattern in ((self.number, _NUMBER), (self.percent, _PERCENT)):
            if name and (match := pattern.fullmatch(item)):
                return {name: int(match["number"])}
        if _PERCENT.fullmatch(item) or _DICE_THEN_COUNT.match(item):
            return None  # Either would pass for dice.
        if self.dice and _DICE.fullmatch(item):
            return {self.dice: item}
        if self.bonus and _BONUS.fullmatch(item):
            return {self.bonus: int(item.replace(" ", ""))}
        if (shots := _SHOTS_LAST.fullmatch(item)) and "shots" in self._fields:
            item = f"shots {shots['count']}"
        if match := self._labelled.fullmatch(item.replace("armor", "armour")):
            name = self._fields[match["label"]]
            return {name: self._value(name, match["value"], item)}
        return None

    def gives_any(self, items: Sequence[str], names: Sequence[str]) -> bool:
        """Whether any of these bracketed items sets one of the fields in `names`."""
        if not names:
            return False
        rows = (self.read_item(fold(item), {}) for item in items)
        return any(row and not row.keys().isdisjoint(names) for row in rows)

    def _value(self, name: str, text: str, item: str) -> Any:
        """Convert the `text` of a value towards the type of the field `name`, and leave the model to check it.

        `item` is that text with its label. `none` is None where that is the default, `5/20/50` is a list, and a
        distance is in metres. Text that does not convert comes back as text. Refuses a distance past the limit.
        """
        info = self.model.model_fields[name]
        types = self._types(name)
        if text == "none" and info.default is None:
            return None
        if list in types:
            return ["0" if entry.strip() == "-" else entry.strip() for entry in text.split("/")]
        if float in types and (metres := units.metres(text)) is not None:
            return metres
        if int in types and (number := figure(item)) and number.of is None and not number.percent:
            return number.as_bonus if name in self.signed else number.value
        return _METRES.sub("", text).removeprefix("+")

    def _types(self, name: str) -> tuple[Any, ...]:
        """Return the types that the model's field of this name may hold."""
        return types_in(self.model.model_fields[name].annotation)

    def label(self, name: str) -> str:
        """Return the label under which a field is typed and written."""
        return self.labels.get(name, name.replace("_", " "))

    @cached_property
    def figures(self) -> list[str]:
        """The names of the model's fields, but for `name`, in the order of writing: `first` first, switches last."""
        in_order = dict.fromkeys([*self.first, *self.model.model_fields])
        names = [name for name in in_order if name != "name"]
        return sorted(names, key=lambda name: bool in self._types(name))

    @cached_property
    def _fields(self) -> dict[str, str]:
        """Each field's name, by any of its labels in small letters."""
        own = {self.label(name): name for name in self.figures}
        return {fold(label): name for label, name in (own | dict(self.also)).items()}

    @cached_property
    def _labelled(self) -> re.Pattern[str]:
        """A pattern that matches any known label, and then its value: `ammo 12`, `ammo: 12` or `ammo12`."""
        labels = "|".join(re.escape(label) for label in sorted(self._fields, key=len, reverse=True))
        return re.compile(rf"(?P<label>{labels})(?:[ :=]+|(?=[0-9+(-]))(?P<value>[^ :=].*)")

    @cached_property
    def _words(self) -> dict[str, Row]:
        """Each word that needs no value, such as `no stun`, with the figures that it stands for."""
        words: dict[str, Row] = {}
        for label, name in self._fields.items():
            types = self._types(name)
            if bool in types:
                words |= {label: {name: True}, f"no {label}": {name: False}}
            elif list in types:
                words[f"no {label}"] = {name: []}
            elif type(None) in types:
                words[f"no {label}"] = {name: None}
        for name in self.bare:
            words |= {fold(choice): {name: choice} for choice in self._types(name) if isinstance(choice, str)}
        return words | dict(self.words)

    # Writing.

    def offer(self, names: Sequence[str]) -> list[str]:
        """List example items for these fields: a number's label with 10, and each word that needs no value."""
        numbers = [f"{self.label(name)} 10" for name in names if int in self._types(name)]
        words = [word for word, row in self._words.items() if row.keys() <= set(names)]
        return [*numbers, *words]

    def write(self, gear: BaseModel, base: BaseModel | None, names: Sequence[str] | None = None) -> list[str]:
        """Write the bracketed items that set the gear apart from `base`, or with no base from the model's defaults.

        With no base, the fields in `always` are written even at their defaults. With `names`, only those are
        considered.
        """
        items = []
        for name in names or self.figures:
            default = self.model.model_fields[name].get_default(call_default_factory=True)
            usual = getattr(base, name, default)
            if getattr(gear, name) != usual or (base is None and name in self.always):
                items.append(self.write_item(name, gear, base))
        return [item for item in items if item]

    def write_item(self, name: str, gear: Any, base: Any) -> str:
        """Write one of the gear's figures as it would be typed: `ammo 12`, `beam`, or `no stun` if off or empty."""
        label = self.label(name)
        value = getattr(gear, name)
        if value is True:
            return label
        if value is None or value is False or value in ([], ""):
            return f"no {label}"
        if isinstance(value, list):
            return f"{label} {'/'.join(str(entry or '-') for entry in value)}"
        if name in self.bare or (name == self.dice and _DICE.fullmatch(value)):
            return str(value)
        if name == self.bonus:
            return f"{value:+}"
        if name == self.percent:
            return f"{value}%"
        if float in self._types(name):
            return f"{label} {units.show_as_typed(value)}"
        return f"{label} {value}"


@dataclass
class Unbracketed(Field):
    """Figures that are parts of the line in their own right, as a vehicle's are: `top speed 120, no comms`."""

    brackets: Brackets
    names: Sequence[str]  # The fields that it reads and writes.
    at: str = ""  # Where their model is, if it is not the sheet itself.

    rank = 1  # A Body Pistol is gear, and no kind of body.

    def read(self, part: Part, sheet: Any, catalogue: Any) -> bool:
        """Store a figure that is written as in brackets but stands alone; False if it is none of `names`.

        In an edit, a signed number changes the figure, unless the figure is itself a signed one. Refuses a value that
        is out of bounds.
        """
        row = self.brackets.read_item(fold(part.text), {})
        if not row or not row.keys() <= set(self.names):
            return False
        number = part.figure
        for name, value in row.items():
            if part.edit and number and number.is_change and name not in self.brackets.signed:
                value = (getattr(self._owner(sheet), name) or 0) + number.value
            store(self._owner(sheet), name, value, self.brackets.label(name))
        return True

    def drop(self, name: str, sheet: Any, catalogue: Any) -> bool:
        """Switch a figure off, by reading `-comms` as `no comms`. Return whether it is one of these figures."""
        return self.read(Part.of(f"no {name}"), sheet, catalogue)

    def write(self, sheet: Any, catalogue: Any) -> list[str]:
        """Write those of these figures that differ from the model's defaults, each as a part of its own."""
        return self.brackets.write(self._owner(sheet), None, self.names)

    def entries(self, sheet: Any, catalogue: Any) -> dict[str, str]:
        """Map each of these figures' labels to its written value."""
        owner = self._owner(sheet)
        return dict(labelled(self.brackets.write_item(name, owner, None)) for name in self.names)

    def offer(self, catalogue: Any) -> Iterable[str]:
        """List example parts for these figures, as `Brackets.offer` writes them."""
        return self.brackets.offer(self.names)

    def _owner(self, sheet: Any) -> Any:
        """Return what holds these figures: the part of the sheet at `at`, or else the sheet itself."""
        return fetch(sheet, self.at) if self.at else sheet


def _clash(earlier: Any, later: Any) -> bool:
    """Whether two values for one figure differ and both contain digits, so that keeping the last would lose one."""
    are_numbers = all(re.search("[0-9]", str(value)) for value in (earlier, later))
    return are_numbers and earlier != later


def types_in(annotation: Any) -> tuple[Any, ...]:
    """List what a type annotation allows: `(int, NoneType)`, `(list,)`, or the choices of a Literal."""
    origin = get_origin(annotation)
    inner = get_args(annotation)
    if origin is Literal:
        return inner
    if origin is list or not inner:
        return (origin or annotation,)
    return tuple(each for part in inner for each in types_in(part))
