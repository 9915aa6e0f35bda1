"""Palladium's stat line, such as `Reyes, HP 25, SDC 30, Dodge +2, WP Rifle +1, First Aid 45%, Grenade x2`."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

from rules.sheets import Brackets, Figure, GearFlag, Part, Rack, SheetReader, Shelf, near_miss, store
from rules.sheets.fields import Bonus, Field, Fields, Mistake, OneOf, Phrase, Score, Skills, States
from rules.sheets.gear import ways_to_read
from rules.sheets.parts import DICE
from rules.sheets.pools import DerivedPool, Level, Shots
from rules.sheets.words import everyday
from rules.text import Refusal, exact, fold, listed, quoted
from . import saves, wound_edits
from .body import Body
from .catalogue import LIMBS, LOCATIONS, MOST_POINTS, PARTS, PROFICIENCIES, Armour, BodyPart, Catalogue, Weapon
from .sheet import MEDICAL, STANDING_ORDERS, Carried, Sheet

_WP = re.compile(r"w\.? ?p\b\.?:? ?([^0-9+-]+?) ?(?:([+-]?) ?([0-9]{1,6}))?")
_IS = " ?[:=]? ?"  # What may stand between a label and its figure.
_LIMB = "|".join(LIMBS)
_LOWEST_HP = -9 * MOST_POINTS  # Only the Body's HP go below 0.
# Matches a limb's first pool where a second one follows with no limb named: `Left Arm HP 5/10 SDC 3/20`.
_SECOND_POOL = re.compile(
    rf"\b({_LIMB}) (?:HP|SDC)[:=0-9/ +-]*[0-9](?: (?=(?:HP|SDC)\b)|\n(?=(?:HP|SDC){_IS}[0-9]+ ?/))", re.IGNORECASE
)


# Pools and skills.


class PointsField(DerivedPool):
    """Reads and writes the HP or the SDC of one part of the body."""

    def figure_in(self, part: Part) -> Figure | None:
        """Read the figure in a part such as `HP 7/20`, or return None if the part is not this field's.

        HP go below 0, so where a maximum is given, even the dash of `HP-3/20` is a minus.
        """
        number = super().figure_in(part)
        if number is None or number.of is None:
            return number
        return number._replace(value=number.as_bonus)


def _points(label: str, place: BodyPart, pool: str, **more: Any) -> PointsField:
    """Build the stat-line field for one pool, `hp` or `sdc`, of one part of the body. `more` goes to `DerivedPool`."""

    def get(sheet: Sheet, catalogue: Catalogue) -> Level:
        """Return what is left of this pool on a sheet, and its maximum."""
        body = Body(sheet, catalogue)
        return Level(getattr(body.left(place), pool), getattr(body.full(place), pool))

    least = _LOWEST_HP if place == "body" and pool == "hp" else 0
    put = partial(wound_edits.set_pool, place, pool)
    return PointsField(label, get, put, least=least, fulls=(0, MOST_POINTS), **more)


class Proficiencies(Field):
    """Reads and writes weapon proficiencies: `WP Rifle`, `W.P. Rifle +1`."""

    def read(self, part: Part, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Store a weapon proficiency and any bonus; refuse an unknown one. False if the part is no WP."""
        if not (match := _WP.fullmatch(fold(part.text))):
            return False
        if not (name := exact(match[1], PROFICIENCIES)):
            known = listed(PROFICIENCIES)
            raise Refusal(f"There is no WP {quoted(match[1])}. The WPs are {known}; in melee, use Strike +1.")
        bonus = int(match[2] + match[3]) if match[3] else 0
        store(sheet, f"wps.{name}", bonus, f"WP {name}")
        return True

    def drop(self, name: str, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Remove the proficiency named as `WP name` or `W.P. name`, and return whether the sheet had it."""
        for wp in sheet.wps:
            if exact(name.replace(".", ""), [f"WP {wp}"]):
                del sheet.wps[wp]
                return True
        return False

    def write(self, sheet: Sheet, catalogue: Catalogue) -> list[str]:
        """Write each weapon proficiency, with its bonus unless that is 0."""
        return [f"WP {wp} {bonus:+}" if bonus else f"WP {wp}" for wp, bonus in sheet.wps.items()]

    def entries(self, sheet: Sheet, catalogue: Catalogue) -> dict[str, str]:
        """Map the label of each weapon proficiency on the sheet to its signed bonus: `{"WP Rifle": "+1"}`."""
        return {f"WP {wp}": f"{bonus:+}" for wp, bonus in sheet.wps.items()}

    def offer(self, catalogue: Catalogue) -> list[str]:
        """Suggest every weapon proficiency."""
        return [f"WP {wp}" for wp in PROFICIENCIES]


def _checked_skill(number: Figure, sheet: Sheet, catalogue: Catalogue) -> str:
    """Return the name in a typed percentile skill such as `Climb 45%`.

    Refuses a weapon proficiency, which takes a bonus instead, and a near miss for a medical skill.
    """
    name = number.label
    if _WP.fullmatch(fold(name)):
        raise Refusal(f"A WP takes a bonus, as in WP Rifle +1, so {quoted(name)} cannot be {number.value}%.")
    # A misspelt Paramedic would be a new skill, and its owner would heal as the untrained do.
    if name not in MEDICAL and (meant := near_miss(name, MEDICAL)):
        raise Refusal(f"I do not understand {quoted(name)}. Did you mean {meant} {number.value}%?")
    return name


# Gear.


class GearBrackets(Brackets):
    """Reads and writes the figures in the brackets of a weapon or a piece of armour."""

    def write_item(self, name: str, gear: Any, base: Any) -> str:
        """Write the field called `name` of a weapon or armour, as it stands in the gear's brackets.

        A gun's kind is written as its weapon proficiency (`rifle`), so `wp` itself gives an empty string. What armour
        covers is written as `head, body`.
        """
        if name == "kind":
            return str(gear.wp.lower() if gear.wp else gear.kind)
        if name == "covers" and gear.covers:
            return ", ".join(gear.covers)
        return "" if name == "wp" else super().write_item(name, gear, base)


class Weapons(Rack):
    """Reads and writes the weapons on a sheet, with the count of each explosive."""

    def find(self, part: Part, sheet: Sheet, catalogue: Catalogue) -> Any:
        """Return the weapon whose figures a typed part builds on, or None.

        That is the catalogue's weapon of that name. For a bare count such as `Grenade x2`, a carried one comes first.
        """
        if part.count is not None and not part.bracketed:
            return super().find(part, sheet, catalogue)
        return self.find_listed(part.name, catalogue)

    def put(self, gear: Weapon, part: Part, sheet: Sheet) -> None:
        """Put a weapon on a sheet, replacing any of the same name.

        A typed count sets how many there are. Without one, an explosive is added to those already carried.
        """
        new = self.new_entry(gear)
        old = self.held(sheet).get(gear.name)
        if part.count is not None:
            new.count = part.count
        elif old:
            self.pile(new, old)
        self.place(new, sheet)

    def restock(self, entry: Carried, left: int, full: int) -> None:
        """Set the number of explosives in a carried pile to `left`, or refuse one that is out of bounds.

        A pile does not record a full size, so `full` is ignored.
        """
        store(entry, "count", left, entry.name)
        entry.fired = 0

    def write_entry(self, entry: Carried, catalogue: Catalogue) -> str:
        """Write a carried weapon, with a count such as `x3` for explosives unless just one is left."""
        text = super().write_entry(entry, catalogue)
        if entry.weapon.kind == "explosive" and entry.left != 1:
            return f"{text} x{entry.left}"
        return text


class OwnMeleeWeapon(Field):
    """Reads a melee weapon of one's own whose name says that it is sharp or blunt: `Sword (2d6)`, `Bat (1d8)`."""

    rank = 1  # The catalogue's weapons, and those whose brackets give a kind, come first.
    takes_any_name = True

    def read(self, part: Part, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Put a melee weapon of the user's own on the sheet, such as `Rusty Sword (1d8)`; False for any other part.

        The brackets must give its dice, and the last word of its name must tell whether it is blunt or sharp.
        """
        for reading in ways_to_read(part):
            last_word = re.split("[ -]", fold(reading.name))[-1]
            kind = everyday().kind_of_melee(last_word)
            if kind and any(re.fullmatch(DICE, item) for item in reading.bracketed):
                WEAPONS.take_up(replace(reading, bracketed=[kind, *reading.bracketed]), None, sheet, catalogue)
                return True
        return False


class Suits(Shelf):
    """Reads and writes the armour on a sheet."""

    def find(self, part: Part, sheet: Sheet, catalogue: Catalogue) -> Any:
        """Return the catalogue's armour that a part names, or None. Armour already on the sheet is not looked at."""
        return self.find_listed(part.name, catalogue)

    def put(self, gear: Armour, part: Part, sheet: Sheet) -> None:
        """Put armour on at the end of the sheet's list, replacing any of the same name."""
        self.place(gear, sheet, last=True)

    def make(self, part: Part, base: Any, catalogue: Catalogue) -> Any:
        """Build a piece of armour from a part's brackets, laid over `base`, which is the catalogue's piece or None.

        Armour that is not in the catalogue covers the body, unless its brackets name other locations.
        """
        row = self.brackets.read(part.bracketed, {"name": part.name})
        if base is None and row.get("points") and "covers" not in row:
            part = Part(part.text, part.name, [*part.bracketed, "body"])
        return super().make(part, base, catalogue)


def _check_borrowed(attacks: int, sheet: Sheet, catalogue: Catalogue) -> None:
    """Refuse a typed `Borrowed` figure that takes more attacks from the next melee round than the sheet has in one."""
    if attacks > sheet.attacks:
        raise Refusal(f"The next melee has only {sheet.attacks} attacks to borrow.")


# The fields.

_COVERS = {"arms": LIMBS[:2], "legs": LIMBS[2:], "all": LOCATIONS} | {place: (place,) for place in LOCATIONS}
WEAPON = GearBrackets(
    Weapon,
    bare=["kind"],
    defining=["kind"],
    dice="damage",
    words={wp: {"kind": "gun", "wp": wp} for wp in PROFICIENCIES},
    once=True,
)
SUIT = GearBrackets(
    Armour,
    labels={"points": "armour"},
    words={word: {"covers": list(places)} for word, places in _COVERS.items()},
    always=["points"],
    once=True,
)
WEAPONS = Weapons("weapons", WEAPON, marks=["kind"])
SUITS = Suits("armour", SUIT, marks=["points", "night_vision"])
ATTACKS = DerivedPool(
    "Attacks",
    lambda sheet, catalogue: Level(sheet.attacks_left, sheet.attacks),
    full_at="attacks",
    lost_at="spent",
    lone="full",
    also=["Attacks per melee", "Attacks per round", "Melee attacks", "Actions", "APM", "Atks"],
    example=4,
)
SKILLS = Skills("skills", "{} {}%", named=_checked_skill, usual=lambda _: MEDICAL.values(), aliases=MEDICAL)
FIELDS: Fields = {
    "Figures": [
        _points("HP", "body", "hp", also=["Hit Points"], full_at="hp", lone="full", example=20),
        _points("SDC", "body", "sdc", full_at="sdc", lone="full", example=40),
        *(Score(name, name.lower(), example=12) for name in ("PE", "ME")),
        ATTACKS,
        *(Score(name, name.lower(), example=10, optional=True) for name in ("IQ", "MA", "PS", "PP", "PB", "Spd")),
    ],
    "Bonuses": [
        # `/status` shows a rolled initiative as `Initiative 13`, which must not be taken for a bonus of 13.
        Mistake(
            rf"initiative{_IS}[0-9]+",
            "For the bonus, type Initiative +2. /initiative set changes a place in the order.",
            edits_only=True,
        ),
        Bonus("Initiative", "initiative", also=["Init"], needs_sign=False),
        Mistake(
            rf"(?:damage|dmg){_IS}[1-9][0-9]*",
            "For the bonus, type Damage +2. /damage deals harm, and HP -7 takes points off.",
            edits_only=True,
        ),
        # These names can only be bonuses, so the books often leave out the plus sign.
        Bonus("Strike", "strike", needs_sign=False),
        Bonus("Damage", "damage", also=["Dmg"], needs_sign=False),
        *(Bonus(name, name.lower(), needs_sign=False) for name in ("Parry", "Dodge")),
    ],
    "Skills": [Proficiencies(), SKILLS],
    "Gear": [WEAPONS, SUITS, OwnMeleeWeapon()],
    "Standing order": [OneOf("standing_order", STANDING_ORDERS, ["Defence", "Defense"])],
}


class Sheets(SheetReader[Sheet, Catalogue]):
    """Reads and writes Palladium's stat lines."""

    model, fields = Sheet, FIELDS
    vitals = (
        *(_points(f"{place.title()} {pool.upper()}", place, pool) for place in PARTS for pool in ("hp", "sdc")),
        Score("Borrowed", "attacks_borrowed", example=None, check=_check_borrowed),
        States(wound_edits.STATES, wound_edits.set_state),
        saves.Saves(),
        Shots(WEAPONS),
        GearFlag("dropped", WEAPONS),
        Phrase(rf"penalty{_IS}(-?[0-9]{{1,6}})", wound_edits.check_penalty),
        Phrase(rf"head injury{_IS}(-?[0-9]{{1,6}})(?: for (.+))?", wound_edits.set_head_injury),
        Phrase(r"wakes in (.+)", wound_edits.set_waking),
        Phrase(r"dies in (.+)", wound_edits.set_dying),
        Phrase(rf"({_LIMB}) useless", wound_edits.disable_limb),
        Mistake(
            rf"[^()]*\ba\.?r\.?{_IS}[0-9]+",
            "Armour has no AR or SDC in these rules, only the points that it stops, as in Vest (armour 12).",
        ),
        Mistake(
            r"(?!notes? |items? ).*[0-9]d[0-9][0-9x×*+ -]*m\.?d\b.*",
            "These rules have no mega-damage. Leave out the MD to use the dice as they are, or write Notes (...).",
        ),
        Mistake("prone", "Prone is an effect. Use /effect add or /effect remove, or /act stand."),
        Phrase(r"-(.+)", wound_edits.clear_state),
    )

    def blank(self, catalogue: Catalogue) -> Sheet:
        """Make a sheet with the tables' average figures."""
        return Sheet(**catalogue.tables.average.model_dump())

    def divide(self, parts: list[str], sheet: Sheet, catalogue: Catalogue, *, edit: bool) -> list[str]:
        """Return the parts of a stat line with each run of several figures split into one part for each.

        A limb's second pool gets the limb's name, or it would be taken for the Body's. So `Left Arm HP 5/10 SDC 3/20`
        gives `Left Arm HP 5/10` and `Left Arm SDC 3/20`.
        """
        text = _SECOND_POOL.sub(lambda pool: f"{pool[0].rstrip()}\n{pool[1]} ", "\n".join(parts))
        return super().divide(text.splitlines(), sheet, catalogue, edit=edit)

    def stage(self, text: str, catalogue: Catalogue) -> int:
        """Return when a part is read: 1 (last) for `Penalty` and `injured`, and 0 for any other.

        Those two are checked against the HP and SDC, which must be read first.
        """
        folded = fold(text)
        return 1 if folded.startswith("penalty") or folded == "injured" else 0

    def drop(self, sheet: Sheet, name: str, catalogue: Catalogue) -> bool:
        """Take the named thing off a sheet, and return whether it was there.

        A weapon and a piece of armour may share a name, and then both go.
        """
        had_weapon = WEAPONS.drop(name, sheet, catalogue)
        had_armour = SUITS.drop(name, sheet, catalogue)
        return had_weapon or had_armour or super().drop(sheet, name, catalogue)

    def idle(self, sheet: Sheet, catalogue: Catalogue) -> list[str]:
        """List, as they are written, the notes and figures on a sheet that no rule reads.

        Bonuses to saves are left out: they are stored with those figures, but `/check` reads them.
        """
        return [part for part in super().idle(sheet, catalogue) if not saves.is_save(part)]

    def revise(self, sheet: Sheet, catalogue: Catalogue) -> None:
        """Tidy a sheet after an edit: keep each body part's losses within its pools, and update coma and death."""
        body = Body(sheet, catalogue)
        for part in list(sheet.lost):
            body.set_left(part, *body.left(part))
        body.update_states()

    def carry_over(self, sheet: Sheet, elapsed: int) -> None:
        """Ready a sheet for another encounter, by clearing its spent and borrowed attacks. Wounds stay."""
        super().carry_over(sheet, elapsed)
        sheet.attacks_borrowed = 0
