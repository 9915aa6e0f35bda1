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
from .sheet import HITS, MOST_HITS, PHYSICAL, Carried, Sheet, Suit, Tempo, Track

_AVERAGE = 7
_SERVICES = ("Army", "Marine", "Marines", "Agent", "Rogue")
_COUNTED = ("thrown", "charge")
_COUNT = re.compile(r"[x×] ?([0-9]{1,4})")
_ARMOUR = "Armour"  # Of no particular make.
_DICE = r"[0-9]{0,4} ?d[0-9d]{0,4}(?: ?[+-] ?[0-9]{1,4}(?![0-9]| ?d))?"
_DAMAGE = re.compile(rf"(?:({_DICE}|[0-9]{{1,3}})|(?:({_DICE}) ?\+ ?)?({_DICE}) stun)")


# Characteristics, skills and careers.


class Characteristic(DerivedPool):
    """A characteristic, or Hits. Those that take no wounds are plain scores, so `EDU +1` raises the score."""

    def read(self, part: Part, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Store this characteristic from a part; False if the part is something else.

        In an edit, a signed number changes the maximum of a characteristic that takes no wounds.
        """
        number, track = self.figure_in(part), cast(Track, self.label)
        if number and number.is_change and part.edit and track != HITS and track not in sheet.tracks:
            part = Part.of(f"{track} {max(0, sheet.maxima[track] + number.value)}", edit=True)
        return super().read(part, sheet, catalogue)


def _track(track: Track) -> Characteristic:
    """Build the field that reads and writes one characteristic, or Hits."""
    return Characteristic(
        track,
        lambda sheet, catalogue: Level(sheet.score(track), sheet.maxima[track]) if track in sheet.tracks else None,
        lambda level, sheet, catalogue: wound_edits.set_maximum(track, level.full, sheet, catalogue, level.left),
        lone="full",
        resize=partial(wound_edits.set_maximum, track),
        also=SPELLINGS.get(track, ()),
        full_at="maxima.Hits" if track == HITS else None,
        example=_AVERAGE,
        fulls=(1, MOST_HITS) if track == HITS else (int(track in PHYSICAL), HIGHEST_SCORE),
    )


def _upp_of(digits: str) -> list[int] | None:
    """The scores of a UPP; None if the text is none.

    Each character of Guard1 is a UPP digit, but nobody writes a UPP in mixed case.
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
        """Take a skill off, with its specialities. `-Blade` means the weapon, and `-Blade-1` the skill.

        Return whether any went.
        """
        found = figure(name)
        if not found and exact(name, catalogue.weapons):
            return False
        skill = skills.known_skill(found.label if found else name, catalogue, sheet)
        gone = [each for each in sheet.skills if skill in (each, skills.split_skill(each)[0])]
        return bool([sheet.skills.pop(each) for each in gone])


def _skill_named(number: Figure, sheet: Sheet, catalogue: Catalogue) -> str | None:
    """Return the name under which a typed figure is kept as a skill, or None if it is no skill.

    Refuses a likely slip. An unknown name counts as a skill only if a dash comes before its level.
    """
    weapon = exact(number.label, catalogue.weapons)
    if weapon and number.mark != "-" and catalogue.weapons[weapon].category in _COUNTED:
        raise Refusal(f"For {number.value} of them, write {weapon} x{number.value}.")
    if name := skills.known_skill(number.label, catalogue, sheet):
        _check_speciality(name, catalogue)
        return _raised(name, sheet) if number.signed else name
    # Only the dash tells a skill of one's own from any other figure, such as Age 12.
    skill, speciality = skills.split_skill(number.label)
    if number.mark != "-":
        return None
    if meant := near_miss(skill, catalogue.tables.skills):
        rewritten = f"{skills.join_skill(meant, speciality)}-{number.value}"
        raise Refusal(f"I do not understand {quoted(number.label)}. Did you mean {rewritten}?")
    others = [*catalogue.weapons, *catalogue.armour, *IN_FULL, *IN_FULL.values(), HITS]
    return None if "(" in skill or ")" in skill or near_miss(skill, others) else skills.join_skill(skill, speciality)


def _raised(skill: str, sheet: Sheet) -> str:
    """The skill that `Gun Combat +1` changes, where the sheet may have it only with a speciality.

    Refuse if it has several specialities to choose from.
    """
    held = [name for name in sheet.skills if skills.split_skill(name)[0] == skill]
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
    covered = (weapons.speciality_of(each) for each in catalogue.weapons.values() if weapons.skill_of(each) == skill)
    known = skills.speciality_words(" ".join(filter(None, covered)), catalogue)
    for word in sorted(skills.speciality_words(speciality, catalogue) - known):
        if meant := near_miss(word, sorted(known)):
            raise Refusal(f"{quoted(speciality)} is no speciality of {skill}. Did you mean {meant}?")


class Careers(Field):
    """Reads and writes a career: `Infantry`, or `Army (Infantry)`."""

    def read(self, part: Part, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Add a known career, named alone or in brackets after a service such as `Army`. False for any other part."""
        typed = part.bracketed[0] if len(part.bracketed) == 1 and exact(part.name, _SERVICES) else part.text
        if (career := exact(typed, self.offer(catalogue))) and career not in sheet.careers:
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
        """List the careers that the rules of the round take account of."""
        return list(catalogue.figures.round.careers)


# Gear.


class WeaponBrackets(Brackets):
    """Reads and writes the figures in a weapon's brackets."""

    def read(self, items: Any, base: Row) -> Row:
        """Read a weapon's figures, whose damage is `2D`, `2D stun` or `2D + 1D stun`.

        Bare dice on a weapon that stuns are its stun dice. Refuse two damages.
        """
        items = [fold(item) for item in items]
        dice = [match for item in items if (match := _DAMAGE.fullmatch(item))]
        wounding = [each for match in dice if (each := match[1] or match[2])]
        stunning = [match[3] for match in dice if match[3]]
        if len(wounding) > 1 or len(stunning) > 1:
            raise Refusal(f"A weapon has one damage, not {listed([quoted(match[0]) for match in dice])}.")
        if not stunning and (base.get("stun") or "stun" in items):
            wounding, stunning = [], wounding
        row = {"damage": next(iter(wounding), "0"), "stun": next(iter(stunning), None)} if dice else {}
        return row | super().read([item for item in items if not _DAMAGE.fullmatch(item)], base | row)

    def read_item(self, item: str, so_far: Row) -> Row | None:
        """Read one bracketed item into a weapon's fields, or return None if it is not understood.

        Bare dice are damage, and `stun` turns the damage into stun. A count is refused unless such weapons are counted.
        """
        if _DAMAGE.fullmatch(item):
            return {"damage": item}
        if item == "stun":
            return {"stun": so_far["stun"]} if so_far.get("stun") else {"stun": so_far.get("damage"), "damage": "0"}
        if count := _COUNT.fullmatch(item):
            if so_far.get("category") not in (*_COUNTED, None):
                raise Refusal(f"For several of them, write {so_far['name']} x{count[1]}.")
            return {"shots": count[1]}
        if (shots := figure_called(item, ["shots"])) and 0 <= shots.value <= (full := shots.of or shots.value):
            return {"shots": full}
        row = super().read_item(item, so_far)
        # An explosive is one or the other, so naming either replaces both.
        return {"blast": None, "frag": None} | row if row and (row.get("blast") or row.get("frag")) else row

    def write_item(self, name: str, gear: Any, base: Any) -> str:
        """Write one of a weapon's figures. Damage is bare dice, unless the weapon or its base stuns."""
        bare = name == "damage" and _DAMAGE.fullmatch(gear.damage) and not (gear.stun or (base and base.stun))
        return gear.damage if bare else super().write_item(name, gear, base)


class Weapons(Rack):
    """Reads and writes the weapons on a sheet, with their counts and shots."""

    def make(self, part: Part, base: Any, catalogue: Catalogue) -> Any:
        """Build a weapon from a part and any base, taking a count as a bracketed item.

        Refuse an unknown name with one bracketed item if it looks like a misspelling of a listed weapon.
        """
        if part.count is not None:
            part = replace(part, bracketed=[*part.bracketed, f"x{part.count}"])
        if base is None and len(part.bracketed) == 1 and (meant := near_miss(part.name, catalogue.weapons)):
            raise Refusal(f"Is {quoted(part.name)} {meant}? For a weapon of your own, add its band, or melee.")
        return super().make(part, base, catalogue)

    def put(self, gear: Weapon, part: Part, sheet: Any) -> None:
        """Put a weapon on a sheet.

        New figures for a weapon that is held leave its state alone, unless they say how many shots it has.
        """
        entry = self.held(sheet).get(gear.name) or self.new_entry(gear)
        entry.weapon = gear
        for item in map(fold, part.bracketed):
            if shots := figure_called(item, ["shots"]):
                entry.fired = max(0, entry.full - shots.value)
            elif _COUNT.fullmatch(item):
                entry.fired = 0
        if part.count is not None:
            entry.fired = 0
        self.place(entry, sheet)

    def write_entry(self, entry: Carried, catalogue: Catalogue) -> str:
        """Write a carried weapon, as `Grenade x3` if it differs from the listed one only in number."""
        weapon, base = entry.weapon, catalogue.weapons.get(entry.name)
        is_pile = base and weapon.shots and weapon.piles
        if is_pile and self.brackets.write(weapon, base) == [self.brackets.write_item("shots", weapon, None)]:
            return f"{weapon.name} x{weapon.shots}"
        return super().write_entry(entry, catalogue)


class Suits(Shelf):
    """Reads and writes armour: `Cloth`, `Cloth Armour`, `Mesh (armour 4, carried)`, `Flak Jacket (+5)`, `Armour 5`."""

    def read(self, part: Part, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Put on plain armour for `Armour 5` or `Protection 5`; False for any other part.

        In an edit, a signed number changes the plain armour's rating.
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
        """The rating that `Armour +1` changes. With a suit of a named make it could mean that one, so it is refused."""
        held = self.held(sheet)
        if named := [suit for name, suit in held.items() if name != _ARMOUR]:
            raise Refusal(f"Say which armour, and its new rating, as in {named[0].name} (armour {named[0].armour}).")
        return int(held[_ARMOUR].armour) if held else 0

    def find(self, part: Part, sheet: Sheet, catalogue: Catalogue) -> Any:
        """Find the suit that a part names, with or without `armour` after it; None if there is none.

        `Armour` with brackets gives a plain suit.
        """
        make = replace(part, name=re.sub(r"(?i) armou?r$", "", part.name))
        found = super().find(part, sheet, catalogue) or super().find(make, sheet, catalogue)
        return found or (Suit(name=_ARMOUR) if part.bracketed and exact(part.name, [_ARMOUR]) else None)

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
    "Characteristics": [Upp("maxima", _upp_of, wound_edits.set_maxima), *map(_track, (*CHARACTERISTICS, HITS))],
    "Skills": [Training("skills", named=_skill_named, usual=lambda catalogue: catalogue.tables.skills)],
    "Careers": [Careers()],
    "Weapons": [WEAPONS],
    "Armour": [Suits("armour", SUIT, marks=["armour", "lasers"])],
}


class Sheets(SheetReader[Sheet, Catalogue]):
    """Reads and writes Hostile Intent's stat lines."""

    model, fields = Sheet, FIELDS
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
        """Ready a sheet for another encounter, and reset its tempo too."""
        super().carry_over(sheet, elapsed)
        sheet.tempo = Tempo()
