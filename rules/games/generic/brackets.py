"""Reads and writes the items in an action's brackets: `Fireball (DC 15 DEX, 8d6 fire, half, radius 20 ft)`."""

import re
from collections.abc import Callable, Sequence
from typing import Any, get_args

from rules.engine.conditions import read_condition
from rules.sheets.parts import split_parts
from rules.text import Refusal, exact, fold, listed, quoted, tidy, units
from rules.text.names import alike
from .attack_model import FINESSE, SPELL, Attack, Switch
from .catalogue import Catalogue
from .payloads import Term, inflictions_of, is_damage, split_payload, terms_of, tidy_damage, write_terms

Row = dict[str, Any]  # The fields of an `Attack` by name, before they are validated.

SLAIN = ("dead", "down")  # In place of a condition, these take all hit points.
_LENGTHS = ("reach", "range", "long_range", "area")
_PLACE = (*_LENGTHS, "shape", "unit")
_OUTCOME = ("damage", "heal", "temp", "inflicts", "rider")
# Each way to type a switch, with the name that is stored.
_SWITCHES = {name: name for name in get_args(Switch)} | {
    "bonus action": "bonus",
    "half on a save": "half",
    "half on save": "half",
    "half damage": "half",
    "foes": "foes only",
    "magic": "magical",
}
_EXAMPLES = (
    *("+5", "45%", "DC 15 DEX", "2d6+3 slashing", "heal 1d8+3", "temp 5", "reach 10 ft", "range 80/320 ft"),
    *("radius 20 ft", "cone 30 ft", "line 60 ft", "targets 3", "uses Slots 1", "recharge 5", "3/day", "melee"),
    *get_args(Switch),
)

_IS = r"(?:[ :=]+|(?=[0-9+(-]))"  # What may stand between a label and its figure.
_NUMBER = r"[0-9]{1,7}(?:\.[0-9]{1,3})?"
_UNIT = r"[ -]?(?P<unit>m|metres?|meters?|km|ft\.?|feet|foot|')?"
_SHAPE = r"(?P<shape>radius|sphere|cone|line|cube)"
_SAVE_NAME = r"(?P<save>[^\W\d_]+(?: (?!or |save)[^\W\d_]+)?)"
_RIDER = r"(?: or (?P<rider>.+))?"


class _Reader:
    """Reads the items of one pair of brackets, one at a time, and gathers the action's fields that they give."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.row: Row = {}
        self.switches: list[str] = []
        self.lengths: dict[str, tuple[float, bool]] = {}  # By field: the length, and whether it is in feet.

    def take(self, item: str) -> bool:
        """Read one item of the brackets into the action's fields. Returns False if it is not understood.

        An item that is understood but faulty raises `Refusal` or ValueError.
        """
        text = fold(item)
        if text in _SWITCHES:
            self.switches.append(_SWITCHES[text])
            return True
        for pattern, record in _FORMS:
            if match := pattern.fullmatch(item):
                record(self, match)
                return True
        if ability := score_named(text, self.catalogue) or exact(text, (SPELL, FINESSE)):
            self.row["ability"] = ability
        elif is_damage(text):
            self.damage(text)
        elif self._is_infliction(text):
            self._add_infliction(text)
        else:
            return False
        return True

    def damage(self, text: str) -> None:
        """Record the action's damage. Refuses a second one, or an unknown type."""
        if "damage" in self.row:
            raise Refusal(f"{quoted(text)} is a second damage. Join them with a plus, as in 1d8 slashing + 1d6 fire.")
        self.row["damage"] = self._checked_damage(text)

    def save(self, match: re.Match[str]) -> None:
        """Record the action's save, with its DC and what a failure does.

        Refuses a second save, and a save, type of damage or condition that the game lacks.
        """
        if "save" in self.row:
            raise Refusal(f"{quoted(match[0])} is a second save, and an action has one. Put the rest in Notes.")
        found = match.groupdict()
        self.row["save"] = save_named(found["save"], self.catalogue)
        self.row["dc"] = int(found["dc"]) if found.get("dc") else None
        if found["rider"]:
            damage, inflicts = split_payload(found["rider"])
            self._checked_damage(damage)
            if inflicts and not self._is_infliction(inflicts):
                raise Refusal(_no_such_condition(inflicts, self.catalogue))
            self.row["rider"] = found["rider"]

    def length(self, match: re.Match[str]) -> None:
        """Record a reach, a range with any long range, or an area's shape and size, and whether it is in feet.

        A length with no unit is in the game's. A range with no long range clears any that the action had.
        """
        found = match.groupdict()
        name = "area" if found.get("shape") else fold(found["name"])
        unit = fold(found["unit"] or "")
        in_feet = unit.startswith(("f", "'")) if unit else self.catalogue.in_feet
        times = 1000 if unit == "km" else 1
        self.lengths[name] = (float(found["length"]) * times, in_feet)
        if found.get("shape"):
            self.row["shape"] = fold(found["shape"]).replace("sphere", "radius")
        if name == "range":
            self.row["long_range"] = None
        if found.get("long"):
            self.lengths["long_range"] = (float(found["long"]) * times, in_feet)

    def finish(self, base: Row) -> Row:
        """Return the base's fields with those that were read laid over them. Switches are added to the base's own.

        All lengths are put in one unit: feet if any that was just read is in feet, or with none read, the base's unit.
        """
        row = base | self.row
        kept = {name: (row[name], row.get("unit") == "ft") for name in _LENGTHS if row.get(name)}
        lengths = kept | self.lengths
        typed_or_kept = self.lengths or kept  # Lengths that were just typed decide the unit.
        in_feet = any(feet for _, feet in typed_or_kept.values())
        for name, (length, feet) in lengths.items():
            if feet != in_feet:
                length = length * units.FOOT if feet else length / units.FOOT
            row[name] = round(length, 3)
        row["unit"] = "ft" if in_feet else None
        chosen = set(base.get("switches", ()))
        if self.row.keys() & set(_OUTCOME):
            chosen.discard("manual")  # It has just been given something to do.
        chosen.update(self.switches)
        row["switches"] = [name for name in get_args(Switch) if name in chosen]
        return row

    def _add_infliction(self, text: str) -> None:
        """Add conditions, such as `stunned for 1 min`, to those that the action inflicts."""
        earlier = self.row.get("inflicts")
        if not earlier:
            self.row["inflicts"] = text
        elif " for " in text:
            # A duration also holds for the conditions written before it, so one that has its own goes first.
            self.row["inflicts"] = f"{text} and {earlier}"
        else:
            self.row["inflicts"] = f"{earlier} and {text}"

    def _checked_damage(self, text: str) -> str:
        """Return the damage in its usual spelling. In a game that lists its types of damage, refuse any other type."""
        types = self.catalogue.figures.damage_types
        for term in terms_of(text):
            if types and term.type and term.type not in types:
                near = alike(term.type, types) or types
                raise Refusal(f"{quoted(term.type)} is no type of damage. Did you mean {listed(near, 'or', most=13)}?")
        return tidy_damage(text)

    def _is_infliction(self, text: str) -> bool:
        """Whether a text names only things that an action can inflict.

        Those are the game's conditions, `dead`, `down`, and any label with a duration. Raises ValueError for a text
        that has a `for` and cannot be read.
        """
        try:
            inflictions = inflictions_of(text)
        except ValueError:
            if " for " in text:
                raise
            return False
        conditions = self.catalogue.conditions
        return all(each.span or each.name in SLAIN or read_condition(each.name, conditions) for each in inflictions)


def _sets(name: str, kind: Callable[[str], Any] = int) -> Callable[[_Reader, re.Match[str]], None]:
    """Return a handler that stores a match's first group, converted by `kind`, in the named field."""

    def record(reader: _Reader, match: re.Match[str]) -> None:
        """Store the match's first group, without spaces, in the action's field."""
        reader.row[name] = kind(match[1].replace(" ", ""))

    return record


def _uses(reader: _Reader, match: re.Match[str]) -> None:
    """Record the counter that pays for the action, and how much of it: `uses Ki x2`."""
    reader.row["uses"] = match[1]
    reader.row["spends"] = None if match[2] in (None, "1") else int(match[2])


def _charges(reader: _Reader, match: re.Match[str]) -> None:
    """Record how often the action can be used between rests: `3/day`."""
    reader.row.update(charges=int(match[1]), rest="short" if fold(match[2]) == "short" else None)


def _melee(reader: _Reader, match: re.Match[str]) -> None:
    """Make the action a melee one, by clearing its range and area."""
    reader.row.update(range=None, long_range=None, shape=None, area=None)


def _takes_off(reader: _Reader, match: re.Match[str]) -> None:
    """Clear the field that an item such as `no reach` names."""
    reader.row[fold(match[1])] = None


# Each form that an item may take, with the function that records it. The first that matches is used.
_FORMS: Sequence[tuple[re.Pattern[str], Callable[[_Reader, re.Match[str]], None]]] = [
    (re.compile(pattern, re.IGNORECASE), record)
    for pattern, record in (
        (r"([+-] ?[0-9]{1,6})(?: to hit)?", _sets("to_hit")),
        (rf"to hit{_IS}([+-]? ?[0-9]{{1,6}})", _sets("to_hit")),
        (r"([0-9]{1,6}) ?%", _sets("chance")),
        (rf"chance{_IS}([0-9]{{1,6}}) ?%?", _sets("chance")),
        (r"escape DC ?([0-9]{1,3})", _sets("escape")),
        (rf"DC ?(?P<dc>[0-9]{{1,4}}) {_SAVE_NAME}(?: save| saving throw)?{_RIDER}", _Reader.save),
        (rf"{_SAVE_NAME}(?: save)? DC ?(?P<dc>[0-9]{{1,4}}){_RIDER}", _Reader.save),
        (rf"{_SAVE_NAME} save{_RIDER}", _Reader.save),
        (rf"save vs\.? {_SAVE_NAME}{_RIDER}", _Reader.save),
        (r"(?:spell )?DC ?([0-9]{1,4})", _sets("dc")),
        (rf"damage{_IS}(.+)", lambda reader, match: reader.damage(match[1])),
        (rf"heals?{_IS}(.+)", _sets("heal", str)),
        (rf"temp(?: hp)?{_IS}(.+)", _sets("temp", str)),
        (rf"upcast{_IS}(.+)", _sets("upcast", str)),
        (r"escape ([0-9]{1,3})", _sets("escape")),
        (r"plus ([0-9]{1,3})", _sets("plus")),
        (rf"(?P<name>range){_IS}(?P<length>{_NUMBER})(?: ?(?:ft|m)? ?/ ?(?P<long>{_NUMBER}))?{_UNIT}", _Reader.length),
        (rf"(?P<name>reach){_IS}(?P<length>{_NUMBER}){_UNIT}", _Reader.length),
        (rf"{_SHAPE}{_IS}(?P<length>{_NUMBER}){_UNIT}", _Reader.length),
        (rf"(?P<length>{_NUMBER}){_UNIT}[ -]{_SHAPE}", _Reader.length),
        (r"melee|touch|no range|range none", _melee),
        (r"no (chance|reach|uses|recharge|charges|targets|rider|plus)", _takes_off),
        (rf"targets{_IS}([0-9]{{1,4}})", _sets("targets")),
        (r"([0-9]{1,4}) targets", _sets("targets")),
        (rf"attacks{_IS}([0-9]{{1,4}})", _sets("attacks")),
        (r"uses (.+?)(?: [x×]([0-9]{1,3}))?", _uses),
        (r"recharge ([0-9])(?: ?- ?6)?", _sets("recharge")),
        (r"([0-9]{1,3}) ?(?:/|per) ?(day|long|short)(?: rest)?", _charges),
    )
]


def score_named(typed: str, catalogue: Catalogue) -> str | None:
    """Return the short name of the score that `dex` or `Dexterity` stands for, or None if the game has none."""
    wanted = fold(typed)
    for short, full in catalogue.figures.scores.names.items():
        if wanted in (fold(short), fold(full)):
            return short
    return None


def save_named(typed: str, catalogue: Catalogue) -> str:
    """Return a typed save's name as it is stored: a score's short name, or else the name with a capital.

    In a game whose saves are its ability scores, any other name is refused.
    """
    scores = catalogue.figures.scores
    if score := score_named(typed, catalogue):
        return score
    if scores.names and scores.use == "modifier":
        raise Refusal(f"{quoted(typed)} is no save. Choose from {listed(list(scores.names), 'or')}.")
    return typed[:1].upper() + typed[1:]


def _no_such_condition(text: str, catalogue: Catalogue) -> str:
    """Write the refusal for an unknown condition, with the nearest names."""
    fault = f"{quoted(text)} is no condition of this game."
    if near := alike(text, catalogue.conditions):
        return f"{fault} Did you mean {listed(near, 'or')}?"
    return f"{fault} As a plain label it needs a time: {text} for 1 min."


def is_an_action(items: Sequence[str], catalogue: Catalogue) -> bool:
    """Whether the items in some brackets describe an action: how it lands, what it does or what it costs.

    A range or a score alone does not count. A faulty item does, so that its refusal is given when the action is read.
    """
    for item in items:
        reader = _Reader(catalogue)
        try:
            reader.take(item)
        except (Refusal, ValueError):
            return True
        says_what_it_is = reader.row.keys() - {*_PLACE, "ability", "plus"}
        if says_what_it_is or {"manual", "reaction", "legendary", "bonus"} & set(reader.switches):
            return True
    return False


def read_action(name: str, items: Sequence[str], catalogue: Catalogue, base: Attack | None = None) -> Attack:
    """Build an action from the items in its brackets, laid over `base` if one is given.

    Damage typed with no type keeps the base's. Refuses a bad item, and raises ValidationError for items that do not fit
    together or are out of bounds.
    """
    reader = _read_items(name, items, catalogue)
    if base:
        _keep_type_of_damage(reader.row, base)
    return _validated(reader.finish(base.model_dump() if base else {"name": name}))


def read_own_action(listed_action: Attack, items: Sequence[str], catalogue: Catalogue) -> Attack:
    """Build a sheet's version of a catalogue action, such as `Longsword (+5, 1d8)`, from the items in its brackets.

    If the items give damage, healing or a condition, they replace the catalogue's action, which then lends only what
    they leave unsaid of its range or area, type of damage, score and save. Otherwise they amend it. With `manual`, only
    its name is kept. Bad items fail as in `read_action`.
    """
    reader = _read_items(listed_action.name, items, catalogue)
    given = reader.row
    theirs = listed_action.model_dump()
    base: Row = {"name": listed_action.name}
    if "manual" in reader.switches:
        return _validated(reader.finish(base))
    if not given.keys() & set(_OUTCOME):
        return _validated(reader.finish(theirs))
    if not (reader.lengths or "range" in given or "self" in reader.switches):
        base |= {name: theirs[name] for name in _PLACE}
    if not (given.keys() & {"to_hit", "chance", "save"} or "auto" in reader.switches):
        base["ability"] = listed_action.ability
        if "damage" in given and listed_action.save and not listed_action.rider:
            base["save"] = listed_action.save
            base["switches"] = ["half"] if "half" in listed_action.switches else []
    _keep_type_of_damage(given, listed_action)
    return _validated(reader.finish(base))


def _keep_type_of_damage(given: Row, base: Attack) -> None:
    """Change the damage in `given` to have the base action's type, if it was typed as dice with no type.

    Nothing changes if either damage has several parts, as `1d8 + 1d6 fire` does.
    """
    own_terms = terms_of(given.get("damage", "0"))
    their_terms = terms_of(base.damage)
    if len(own_terms) == len(their_terms) == 1 and not own_terms[0].type:
        given["damage"] = write_terms([Term(own_terms[0].dice, their_terms[0].type)])


def _read_items(name: str, items: Sequence[str], catalogue: Catalogue) -> _Reader:
    """Return a reader that has read every item of an action's brackets. Refuses the first that is not understood."""
    reader = _Reader(catalogue)
    for item in map(tidy, items):
        try:
            understood = reader.take(item)
        except ValueError as error:
            raise Refusal(f"In {quoted(name)}, {str(error).rstrip('.')}.") from None
        if not understood:
            near = alike(item, [*_EXAMPLES, *catalogue.conditions])
            if near:
                advice = f"Did you mean {listed(near, 'or')}?"
            else:
                advice = f"Its parts are such as {', '.join(_EXAMPLES[:8])}."
            raise Refusal(f"I do not understand {quoted(item)} for {quoted(name)}. {advice}")
    return reader


def _validated(row: Row) -> Attack:
    """Build an action from its fields. Raises pydantic's `ValidationError` if they do not make one.

    With no roll to hit and nothing else to do, `DC 13 WIS or frightened` is a plain save. In that case `row` is changed
    in place: its `rider` is split into `damage` and `inflicts`.
    """
    has_a_hit = row.get("damage", "0") != "0" or any(row.get(name) is not None for name in ("to_hit", "chance"))
    if row.get("rider") and not has_a_hit and not row.get("inflicts"):
        row["damage"], row["inflicts"] = split_payload(row.pop("rider"))
    return Attack.model_validate(row)


def spell_named(name: str, catalogue: Catalogue) -> Attack:
    """Return one of the catalogue's spells as an action. Its text is read the first time that it is asked for."""
    if name not in catalogue.read_spells:
        catalogue.read_spells[name] = read_action(name, split_parts(catalogue.spells[name]), catalogue)
    return catalogue.read_spells[name]


def write_action(action: Attack) -> list[str]:
    """Write an action as the items of its brackets: how it lands, what it does, where, and what it costs."""
    items = [*_write_landing(action), *_write_outcome(action), *_write_place(action), *_write_cost(action)]
    return items + [name for name in action.switches if name not in items]


def _write_landing(action: Attack) -> list[str]:
    """Write the items that say how an action lands: `+5`, `45%`, `DC 15 DEX` or `auto`.

    Its score and any magic `plus 1` are among them. A save against a second effect is left to `_write_outcome`.
    """
    items = [action.ability] if action.ability else []
    if action.to_hit is not None and (action.to_hit or action.chance is None):
        items.append(f"{action.to_hit:+}")
    if action.chance is not None:
        items.append(f"{action.chance}%")
    if action.plus:
        items.append(f"plus {action.plus}")
    if action.save and not action.rider:
        items.append(_write_save(action))
    if "auto" in action.switches:
        items.append("auto")
    return items


def _write_save(action: Attack) -> str:
    """Write an action's save as `DC 13 DEX`, or as `DEX save` if it has no DC of its own."""
    return f"{action.save} save" if action.dc is None else f"DC {action.dc} {action.save}"


def _write_outcome(action: Attack) -> list[str]:
    """Write the items that say what an action does: its damage, healing, temporary HP and conditions.

    After them come any second effect with its save, `half`, `save ends`, the DC to escape, and `upcast`.
    """
    items = [action.damage] if action.damage != "0" else []
    if action.heal:
        items.append(f"heal {action.heal}")
    if action.temp:
        items.append(f"temp {action.temp}")
    if action.inflicts:
        items.append(action.inflicts)
    if action.rider:
        items.append(f"{_write_save(action)} or {action.rider}")
    items += [name for name in ("half", "save ends") if name in action.switches]
    if action.escape is not None:
        items.append(f"escape DC {action.escape}")
    if action.upcast:
        items.append(f"upcast {action.upcast}")
    return items


def _write_place(action: Attack) -> list[str]:
    """Write the items that give an action's area, reach, range, and number of targets or attacks."""
    unit = action.unit or "m"
    items = []
    if action.shape:
        items.append(f"{action.shape} {action.area:g} {unit}")
    if action.reach:
        items.append(f"reach {action.reach:g} {unit}")
    if action.range:
        long = f"/{action.long_range:g}" if action.long_range else ""
        items.append(f"range {action.range:g}{long} {unit}")
    if action.targets:
        items.append(f"targets {action.targets}")
    if action.attacks:
        items.append(f"attacks {action.attacks}")
    return items


def _write_cost(action: Attack) -> list[str]:
    """Write the items that limit an action's use: its counter, recharge and charges."""
    items = []
    if action.uses:
        items.append(f"uses {action.uses} x{action.spends}" if action.spends else f"uses {action.uses}")
    if action.recharge:
        items.append(f"recharge {action.recharge}")
    if action.charges:
        period = "short" if action.rest == "short" else "day"
        items.append(f"{action.charges}/{period}")
    return items
