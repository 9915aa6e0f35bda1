"""The stat line: `Nadia 697A86, Gun Combat-1, Infantry, Cloth, Frag Grenade x3, Derringer (2D-2, short, shots 2)`."""

import re
from dataclasses import replace
from functools import partial
from typing import Any, cast

from rules.sheets import Brackets, Figure, Part, Rack, Row, SheetReader, Shelf, figure, near_miss
from rules.sheets.fields import Field, Fields, Mistake, Phrase, Skills, States, figure_called
from rules.sheets.pools import DerivedPool, Level, Shots
from rules.sheets.upp import CHARACTERISTICS, HIGHEST_SCORE, IN_FULL, SPELLINGS, Upp, read_upp
from rules.text import Refusal, exact, fold, listed, quoted
from . import skills, weapons, wound_edits
from .catalogue import Catalogue, Weapon
from .sheet import HITS, MOST_HITS, PHYSICAL, Carried, Sheet, Suit, Tempo, WoundTrack

_AVERAGE = 7
_SERVICES = ("Army", "Marine", "Marines", "Agent", "Rogue")  # A career may follow in brackets: `Army (Infantry)`.
_COUNTED = ("thrown", "charge")  # The categories of weapon that are carried by number: `Frag Grenade x3`.
_COUNT = re.compile(r"[x×] ?([0-9]{1,4})")
_ARMOUR = "Armour"  # The name of a suit of no particular make.
_DICE = r"[0-9]{0,4} ?d[0-9d]{0,4}(?: ?[+-] ?[0-9]{1,4}(?![0-9]| ?d))?"
# A weapon's damage: `2d` or `5` alone, `2d stun`, or `2d + 1d stun`.
_DAMAGE = re.compile(rf"(?P<alone>{_DICE}|[0-9]{{1,3}})|(?:(?P<beside_stun>{_DICE}) ?\+ ?)?(?P<stun>{_DICE}) stun")


# Characteristics, skills and careers.


class CharacteristicField(DerivedPool):
    """A characteristic, or Hits. Those that take no wounds are plain scores, so `EDU +1` raises the score."""

    def read(self, part: Part, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Store this characteristic from a part such as `END 7` or `END 3/7`; False if the part is something else.

        In an edit, a signed number wounds or heals. For a characteristic that takes no wounds, it changes the maximum.
        """
        number = self.figure_in(part)
        track = cast(WoundTrack, self.label)
        takes_wounds = track == HITS or track in sheet.tracks
        if number and number.is_change and part.edit and not takes_wounds:
            maximum = max(0, sheet.maxima[track] + number.value)
            part = Part.of(f"{track} {maximum}", edit=True)
        return super().read(part, sheet, catalogue)


def _track_field(track: WoundTrack) -> CharacteristicField:
    """Build the field that reads and writes one characteristic, or Hits."""

    def get(sheet: Sheet, catalogue: Catalogue) -> Level | None:
        """Return the score and its maximum, or None if this sheet takes no wounds on it."""
        return Level(sheet.score(track), sheet.maxima[track]) if track in sheet.tracks else None

    def put(level: Level, sheet: Sheet, catalogue: Catalogue) -> None:
        """Set the score and its maximum, with any fall, death or recovery that follows."""
        wound_edits.set_maximum(track, level.full, sheet, catalogue, level.left)

    lowest = 1 if track in (*PHYSICAL, HITS) else 0
    highest = MOST_HITS if track == HITS else HIGHEST_SCORE
    return CharacteristicField(
        track,
        get,
        put,
        lone="full",
        resize=partial(wound_edits.set_maximum, track),
        also=SPELLINGS.get(track, ()),
        full_at="maxima.Hits" if track == HITS else None,
        example=_AVERAGE,
        fulls=(lowest, highest),
    )


def _upp_of(digits: str) -> list[int] | None:
    """Return the six scores in a UPP such as `697A86`, or None if the text is not a UPP.

    A UPP has one digit or letter for each characteristic. Text in mixed case is not one, so that a name such as Guard1
    stays a name.
    """
    return read_upp(digits) if digits in (digits.upper(), digits.lower()) else None


class Training(Skills):
    """Reads and writes skills, with their specialities: `Gun Combat (slug)-1`."""

    def figure_in(self, text: str) -> Figure | None:
        """Return the skill and level in the text, or None. A speciality may follow: `Pilot-2 (small craft)`."""
        part = Part.of(text)
        number = super().figure_in(part.name) if len(part.bracketed) == 1 else None
        if number and not re.search("[0-9]", part.inside):
            return number._replace(label=f"{number.label} ({part.inside})")
        return super().figure_in(text)

    def drop(self, name: str, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Remove a skill, with all its specialities unless one is named, and return whether any was removed.

        A weapon's name with no level is left for the weapons: `-Blade` means the weapon, and `-Blade-1` the skill.
        """
        number = figure(name)
        if not number and exact(name, catalogue.weapons):
            return False
        skill = skills.known_skill(number.label if number else name, catalogue, sheet)
        meant = [each for each in sheet.skills if skill in (each, skills.without_speciality(each))]
        for each in meant:
            del sheet.skills[each]
        return bool(meant)


def _skill_named(number: Figure, sheet: Sheet, catalogue: Catalogue) -> str | None:
    """Return the name under which a typed figure is kept as a skill, or None if it is no skill.

    An unknown name counts as a skill only if a dash comes before its level, and it is not like a weapon, a suit or a
    characteristic. Refuses a misspelt skill or speciality, `Grenade 3` for `Grenade x3`, and a change such as `Gun
    Combat +1` that could mean several specialities.
    """
    weapon = exact(number.label, catalogue.weapons)
    if weapon and number.mark != "-" and catalogue.weapons[weapon].category in _COUNTED:
        raise Refusal(f"For {number.value} of them, write {weapon} x{number.value}.")
    if name := skills.known_skill(number.label, catalogue, sheet):
        _check_speciality(name, catalogue)
        return _skill_to_change(name, sheet) if number.signed else name
    # Only the dash tells a skill of one's own from any other figure, such as Age 12.
    if number.mark != "-":
        return None
    skill, speciality = skills.split_skill(number.label)
    if meant := near_miss(skill, catalogue.tables.skills):
        rewritten = f"{skills.join_skill(meant, speciality)}-{number.value}"
        raise Refusal(f"I do not understand {quoted(number.label)}. Did you mean {rewritten}?")
    not_skills = [*catalogue.weapons, *catalogue.armour, *IN_FULL, *IN_FULL.values(), HITS]
    has_stray_bracket = "(" in skill or ")" in skill
    if has_stray_bracket or near_miss(skill, not_skills):
        return None
    return skills.join_skill(skill, speciality)


def _skill_to_change(skill: str, sheet: Sheet) -> str:
    """Return the skill that an edit such as `Gun Combat +1` means, which the sheet may have only with a speciality.

    Refuse if the sheet has several specialities of it to choose from.
    """
    held = [name for name in sheet.skills if skills.without_speciality(name) == skill]
    if skill in held or not held:
        return skill
    if len(held) > 1:
        raise Refusal(f"Say which to change: {listed(held, 'or')}.")
    return held[0]


def _check_speciality(name: str, catalogue: Catalogue) -> None:
    """Refuse a misspelt speciality, which would count as level 0 with the weapons that it was meant for."""
    skill, speciality = skills.split_skill(name)
    if not speciality:
        return
    known: set[str] = set()
    for weapon in catalogue.weapons.values():
        if weapons.skill_of(weapon) == skill:
            known |= skills.speciality_words(weapons.speciality_of(weapon) or "", catalogue)
    for word in sorted(skills.speciality_words(speciality, catalogue) - known):
        if meant := near_miss(word, sorted(known)):
            raise Refusal(f"{quoted(speciality)} is no speciality of {skill}. Did you mean {meant}?")


class Careers(Field):
    """Reads and writes a career: `Infantry`, or `Army (Infantry)`."""

    def read(self, part: Part, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Add a known career, named alone or in brackets after a service such as `Army`. False for any other part."""
        typed = part.text
        if len(part.bracketed) == 1 and exact(part.name, _SERVICES):
            typed = part.bracketed[0]
        career = exact(typed, self.offer(catalogue))
        if career and career not in sheet.careers:
            sheet.careers.append(career)
        return career is not None

    def drop(self, name: str, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Remove the career of this name, and return whether the sheet had it."""
        if career := exact(name, sheet.careers):
            sheet.careers.remove(career)
        return career is not None

    def write(self, sheet: Sheet, catalogue: Catalogue) -> list[str]:
        """Write each career as a part of its own."""
        return list(sheet.careers)

    def offer(self, catalogue: Catalogue) -> list[str]:
        """List the careers that a sheet may have, which are those that the rules of initiative take account of."""
        return list(catalogue.figures.round.careers)


# Gear.


def _read_damage(items: list[str], *, stuns: bool) -> Row:
    """Return the `damage` and `stun` fields that a weapon's bracketed items give, or no fields if none is damage.

    If the weapon `stuns` and no dice are marked as stun, the bare dice are its stun dice. Two lots of wounding dice, or
    two of stun dice, are refused.
    """
    matches = [match for item in items if (match := _DAMAGE.fullmatch(item))]
    if not matches:
        return {}
    wounding = []
    stunning = []
    for match in matches:
        if dice := match["alone"] or match["beside_stun"]:
            wounding.append(dice)
        if match["stun"]:
            stunning.append(match["stun"])
    if len(wounding) > 1 or len(stunning) > 1:
        raise Refusal(f"A weapon has one damage, not {listed([quoted(match[0]) for match in matches])}.")
    if stunning:
        return {"damage": wounding[0] if wounding else "0", "stun": stunning[0]}
    if stuns:
        return {"damage": "0", "stun": wounding[0]}
    return {"damage": wounding[0], "stun": None}


class WeaponBrackets(Brackets):
    """Reads and writes the figures in a weapon's brackets."""

    def read(self, items: Any, base: Row) -> Row:
        """Return the fields that a weapon's bracketed items give. `base` has the fields of the weapon being changed.

        Damage is `2D`, `2D stun` or `2D + 1D stun`. Bare dice on a weapon that stuns are its stun dice. Two damages
        are refused.
        """
        items = [fold(item) for item in items]
        row = _read_damage(items, stuns=bool(base.get("stun")) or "stun" in items)
        others = [item for item in items if not _DAMAGE.fullmatch(item)]
        return row | super().read(others, base | row)

    def read_item(self, item: str, so_far: Row) -> Row | None:
        """Read one bracketed item into a weapon's fields, or return None if it is not understood.

        Bare dice are damage, and `stun` turns the damage into stun. Naming a blast or fragments clears the other. A
        count such as `x3` sets the shots, and is refused for a kind of weapon that is not carried by the number.
        """
        if _DAMAGE.fullmatch(item):
            return {"damage": item}
        if item == "stun":
            if so_far.get("stun"):
                return {"stun": so_far["stun"]}
            return {"stun": so_far.get("damage"), "damage": "0"}
        if count := _COUNT.fullmatch(item):
            if so_far.get("category") not in (*_COUNTED, None):
                raise Refusal(f"For several of them, write {so_far['name']} x{count[1]}.")
            return {"shots": count[1]}
        if shots := figure_called(item, ["shots"]):
            full = shots.of or shots.value
            if 0 <= shots.value <= full:
                return {"shots": full}
        row = super().read_item(item, so_far)
        if row and (row.get("blast") or row.get("frag")):
            # An explosive has a blast or fragments, so naming either replaces both.
            return {"blast": None, "frag": None} | row
        return row

    def write_item(self, name: str, gear: Any, base: Any) -> str:
        """Write one of a weapon's figures. Damage is bare dice, unless the weapon or its base stuns."""
        stuns = gear.stun or (base and base.stun)
        if name == "damage" and not stuns and _DAMAGE.fullmatch(gear.damage):
            return str(gear.damage)
        return super().write_item(name, gear, base)


class Weapons(Rack):
    """Reads and writes the weapons on a sheet, with their counts and shots."""

    def make(self, part: Part, base: Any, catalogue: Catalogue) -> Any:
        """Build a weapon from a part's figures, on top of `base`, the held or listed weapon of that name if any.

        A count such as `x3` becomes its shots, at least 1. Refuse an unknown name with one bracketed item if it
        looks like a misspelling of a listed weapon.
        """
        if part.count is not None:
            part = replace(part, bracketed=[*part.bracketed, f"x{max(part.count, 1)}"])
        if base is None and len(part.bracketed) == 1 and (meant := near_miss(part.name, catalogue.weapons)):
            raise Refusal(f"Is {quoted(part.name)} {meant}? For a weapon of your own, add its band, or melee.")
        return super().make(part, base, catalogue)

    def put(self, gear: Weapon, part: Part, sheet: Any) -> None:
        """Put a weapon on a sheet, or give the held one of that name its figures.

        A held weapon keeps its state, such as the shots fired, unless the part gives its shots or a count. A count of 0
        leaves it empty.
        """
        entry = self.held(sheet).get(gear.name) or self.new_entry(gear)
        entry.weapon = gear
        for item in map(fold, part.bracketed):
            if shots := figure_called(item, ["shots"]):
                entry.fired = max(0, entry.full - shots.value)
            elif _COUNT.fullmatch(item):
                entry.fired = 0
        if part.count is not None:
            entry.fired = 0 if part.count else entry.full
        self.place(entry, sheet)

    def write_entry(self, entry: Carried, catalogue: Catalogue) -> str:
        """Write a carried weapon, as `Grenade x3` if it differs from the listed one only in number."""
        weapon = entry.weapon
        base = catalogue.weapons.get(entry.name)
        if base and weapon.shots and weapon.piles:
            differences = self.brackets.write(weapon, base)
            if differences == [self.brackets.write_item("shots", weapon, None)]:
                return f"{weapon.name} x{weapon.shots}"
        return super().write_entry(entry, catalogue)


class Suits(Shelf):
    """Reads and writes armour: `Cloth`, `Cloth Armour`, `Mesh (armour 4, carried)`, `Flak Jacket (+5)`, `Armour 5`."""

    def read(self, part: Part, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Put on plain armour for `Armour 5` or `Protection 5`; False for any other part.

        In an edit, a signed number changes the plain armour's rating, and is refused if the sheet has a named suit. A
        rating out of bounds is refused too.
        """
        number = figure_called(part.text, [_ARMOUR, "Protection"])
        if number is None or number.of is not None or number.percent:
            return False
        rating = number.value
        if part.edit and number.signed:
            rating += self._plain_rating(sheet)
        part = Part(part.text, _ARMOUR, [f"armour {rating}"])
        self.place(self.make(part, self.find(part, sheet, catalogue), catalogue), sheet)
        return True

    def _plain_rating(self, sheet: Sheet) -> int:
        """Return the rating of the sheet's plain `Armour`, or 0 if it has none, for `Armour +1` to change.

        Refuse if the sheet has a named suit, since the change could mean that one.
        """
        held = self.held(sheet)
        if named := [suit for name, suit in held.items() if name != _ARMOUR]:
            raise Refusal(f"Say which armour, and its new rating, as in {named[0].name} (armour {named[0].armour}).")
        return int(held[_ARMOUR].armour) if held else 0

    def find(self, part: Part, sheet: Sheet, catalogue: Catalogue) -> Any:
        """Find the suit that a part names, with or without `armour` after it; None if there is none.

        `Armour` with brackets gives a plain suit.
        """
        shortened = replace(part, name=re.sub(r"(?i) armou?r$", "", part.name))
        if found := super().find(part, sheet, catalogue) or super().find(shortened, sheet, catalogue):
            return found
        if part.bracketed and exact(part.name, [_ARMOUR]):
            return Suit(name=_ARMOUR)
        return None

    def write_entry(self, entry: Suit, catalogue: Catalogue) -> str:
        """Write a suit, as `Armour 5` if it is nothing but a rating."""
        plain = entry == Suit(name=_ARMOUR, armour=entry.armour)
        return f"{_ARMOUR} {entry.armour}" if plain else super().write_entry(entry, catalogue)


# The fields.

WEAPON = WeaponBrackets(
    Weapon,
    bare=["category", "band"],
    labels={"ap": "AP"},
    also={"autofire": "auto", "mag": "magazine", "range": "band", "class": "category"},
    words={
        "recoilless": {"recoil": "none"},
        "no recoil": {"recoil": "none"},
        "high recoil": {"recoil": "high"},
        "rapid fire": {"rapid": True},
        "area effect": {"area": True},
    },
    signed=["heft", "to_hit"],
    first=["damage", "category", "band"],
)
WEAPONS = Weapons("weapons", WEAPON, marks=["damage", "stun", "smoke"])
SHOTS = Shots(WEAPONS)
SUIT = Brackets(
    Suit, number="armour", also={"protection": "armour"}, words={"worn": {"carried": False}}, always=["armour"]
)
FIELDS: Fields = {
    "Characteristics": [Upp("maxima", _upp_of, wound_edits.set_maxima), *map(_track_field, (*CHARACTERISTICS, HITS))],
    "Skills": [Training("skills", named=_skill_named, usual=lambda catalogue: catalogue.tables.skills)],
    "Careers": [Careers()],
    "Weapons": [WEAPONS],
    "Armour": [Suits("armour", SUIT, marks=["armour", "lasers"])],
}


class Sheets(SheetReader[Sheet, Catalogue]):
    """Reads and writes Hostile Intent's stat lines."""

    model = Sheet
    fields = FIELDS
    vitals = (
        SHOTS,
        States(
            wound_edits.STATES,
            wound_edits.set_state,
            {"unconscious": "awake", "dead": "alive", "stunned": "not stunned"},
        ),
        Phrase(r"stunned (?:for )?(.+)", wound_edits.stun_for),
        Phrase(r"(str|dex|end) lost[ :=]*[+-]? ?[0-9]{1,6}", wound_edits.set_lost),
        Phrase(r"-hits", wound_edits.drop_hits),
        Mistake(r"initiative[ :=+-]*[0-9]+", "Initiative is not on the sheet. Use /initiative set."),
    )

    def blank(self, catalogue: Catalogue) -> Sheet:
        """Make a sheet with every characteristic average."""
        return Sheet(maxima=dict.fromkeys(CHARACTERISTICS, _AVERAGE))

    def carry_over(self, sheet: Sheet, elapsed: int) -> None:
        """Ready a sheet for another encounter: clear its spent actions, its aim, and all that lasts for one fight."""
        super().carry_over(sheet, elapsed)
        sheet.tempo = Tempo()
