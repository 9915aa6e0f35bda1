"""The stat line: `Cooley 777777, Pistol-1, Cloth, Hold-out (pistol, pen 1/2, damage 3, shots 4, medium)`."""

import re
from collections.abc import Callable
from string import hexdigits
from typing import Any

from rules.sheets import (
    Brackets,
    Figure,
    GearFlag,
    Part,
    Rack,
    Row,
    SheetReader,
    Shelf,
    figure,
    refuse_an_effect,
    store,
)
from rules.sheets.fields import Field, Fields, Mistake, Phrase, Score, Skills, States, figure_called, score_after
from rules.sheets.pools import DerivedPool, Level, Shots
from rules.sheets.upp import CHARACTERISTICS, SPELLINGS, Upp, read_upp
from rules.text import Refusal, exact, quoted
from . import skills, weapons, wound_edits, wounds
from .catalogue import KICK, LIMBS, MAKESHIFTS, Armour, Catalogue, Heft, Weapon
from .sheet import HIGHEST_TRACK, Round, Sheet

# Characteristics and skills.


def _upp_of(digits: str) -> list[int] | None:
    """Return the six scores in a UPP such as `777A85`, or None if the text is not a UPP.

    One that starts with a letter may have no letter beyond F, so that a name such as Spear1 stays a name.
    """
    if digits[:1].isdigit() or all(digit in hexdigits for digit in digits):
        return read_upp(digits.upper())
    return None


class Training(Skills):
    """Reads and writes skills, with those that were taught for attacks only."""

    def doubt_on(self, part: Part, catalogue: Catalogue) -> str | None:
        """Say so if a skill's name is none that the game lists, since it may be short for one. Otherwise None."""
        number = part.figure
        names = [*catalogue.skills.usual, *catalogue.skills.aliases, *catalogue.skills.weapons, *catalogue.weapons]
        if number is None or exact(number.label, names):
            return None
        return f"{quoted(number.label)} is no listed skill, so it counts only under that name."

    def drop(self, name: str, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Remove a skill from the sheet, and return whether it had it. `name` may carry a level, as `Rifle-2` does.

        A skill that is marked attack-only loses that training instead.
        """
        name = Part.of(name).name
        number = figure(name)
        if number and number.mark == "-":
            name = number.label
        skill = skills.known_skill(name, sheet, catalogue) or ""
        if skill in sheet.attack_only:
            sheet.attack_only.remove(skill)
            return True
        return sheet.skills.pop(skill, None) is not None

    def write(self, sheet: Sheet, catalogue: Catalogue) -> list[str]:
        """Write the skills, and then the attack-only training."""
        return [*super().write(sheet, catalogue), *sheet.taught]


def _mark_attack_only(match: re.Match[str], sheet: Sheet, catalogue: Catalogue) -> None:
    """Mark a skill taught in five minutes as for attacks only, from `Crossbow-0 (attack only)`.

    That replaces any level that the sheet had in it. Refuses any skill but Crossbow and Gun Combat.
    """
    if not (name := exact(match[1].removesuffix("-0"), (skills.CROSSBOW, skills.GUN_COMBAT))):
        raise Refusal("Only Crossbow-0 and Gun Combat-0 can be marked (attack only).")
    sheet.skills.pop(name, None)
    if name not in sheet.attack_only:
        sheet.attack_only.append(name)


def _skill_named(number: Figure, sheet: Sheet, catalogue: Catalogue) -> str | None:
    """Return the name under which a typed figure is kept as a skill, or None if it is no skill.

    An unknown name, or a weapon's, counts as a skill only if a dash comes before its level. Refuse a likely
    misspelling, an effect's name, a limb's name, and a weapon's name with no dash.
    """
    refuse_an_effect(number.label, catalogue)
    if name := skills.known_skill(number.label, sheet, catalogue) or exact(number.label, catalogue.skills.weapons):
        return name
    if name := exact(number.label, catalogue.weapons):
        if number.mark == "-" and name not in LIMBS:  # Classic Traveller has a skill for each weapon.
            return name
        skill = skills.MARTIAL_ARTS if name == KICK else skills.skills_of(catalogue.weapons[name])[0]
        raise Refusal(f"The skill for the {name} is {skill}, as in {skill}-1. For two of them, write {name} x2.")
    # Only the dash tells a skill of one's own from any other figure, such as Age 12.
    if number.mark != "-":
        return None
    others = (*catalogue.skills.aliases, *CHARACTERISTICS, "Hits", "Life", "Actions", *wound_edits.TALLIES)
    skills.refuse_a_slip(number.label, [*catalogue.skills.usual, *others])
    return number.label


# Gear.


class WeaponBrackets(Brackets):
    """A weapon's brackets, in which `pen 4/2` gives both the penetration and its attenuation."""

    def read_item(self, item: str, so_far: Row) -> Row | None:
        """Read one bracketed item into a weapon's fields, `pen 3/2` as penetration and attenuation.

        Return None if the item is not understood.
        """
        pen = figure_called(item, ["pen"])
        return {"pen": pen.value, "attenuation": pen.of or 0} if pen else super().read_item(item, so_far)

    def write_item(self, name: str, gear: Weapon, base: Any) -> str:
        """Write one of a weapon's figures for its brackets.

        `pen 3/2` includes the attenuation, which itself gives "".
        """
        if name == "pen":
            return f"pen {weapons.pen_text(gear)}"
        if name == "attenuation":
            return ""
        if name == "last_band":
            return gear.last_band.lower()
        return super().write_item(name, gear, base)


class Kit(Shelf):
    """A sheet's weapons or armour. A typed name means the catalogue's gear, unless an edit changes what is held."""

    def find(self, part: Part, sheet: Sheet, catalogue: Catalogue) -> Any:
        """Return the held gear that a part amends, or else the catalogue's of that name, or None."""
        held = self.amended(part, sheet)
        return self.gear_in(held) if held else self.find_listed(part.name, catalogue)

    def amended(self, part: Part, sheet: Sheet) -> Any:
        """Return the sheet's entry that an edit with brackets changes, or None if the part means new gear.

        In an edit, `Revolver (damage 4)` is the one already carried. In a new line it would be a second.
        """
        if not (part.edit and part.bracketed):
            return None
        held = self.held(sheet)
        name = exact(part.name, held)
        return held[name] if name else None


class Suits(Kit):
    """Reads and writes the armour on a sheet. A suit replaces any of the same name."""

    def put(self, gear: Armour, part: Part, sheet: Sheet) -> None:
        """Put armour on at the end of the sheet's list, replacing any of the same name."""
        sheet.armour = [*(worn for worn in sheet.armour if worn.name != gear.name), gear]


class Weapons(Kit, Rack):
    """Reads and writes the weapons on a sheet. A weapon that is listed twice is carried twice."""

    def amended(self, part: Part, sheet: Sheet) -> Any:
        """Return the carried weapon that a part changes. None if there is none, or the brackets define a new one."""
        return None if self.is_marked(part.bracketed) else super().amended(part, sheet)

    def put(self, gear: Weapon, part: Part, sheet: Sheet) -> None:
        """Replace the weapon that the part amends, keeping its shots fired, or else add one. A limb is not added.

        Refuses a weapon that the sheet has no room for.
        """
        if carried := self.amended(part, sheet):
            carried.weapon = gear
            carried.fired = min(carried.fired, gear.shots)
        elif gear.name not in LIMBS:
            store(sheet, "weapons", [*sheet.weapons, self.new_entry(gear)], gear.name)

    def drop(self, name: str, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Take a weapon off a sheet, and return whether it was there.

        `Rifle 2` names the second gun. `Rifle-2` names a skill, so it gives False unless a weapon is called just that.
        """
        number = figure(name)
        is_skill = number and number.mark == "-" and name not in self.held(sheet)
        return not is_skill and super().drop(name, sheet, catalogue)

    def offer(self, catalogue: Catalogue) -> list[str]:
        """Suggest the catalogue's weapons, without Punch and Kick."""
        return [name for name in catalogue.weapons if name not in LIMBS]


class Limbs(Field):
    """Reads and writes the figures of a limb: `Punch (damage 2)`."""

    def read(self, part: Part, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Change the figures of a Punch or a Kick from its brackets; False for any other part.

        Refuse any figure but pen, block and damage.
        """
        limb = exact(part.name, LIMBS)
        if not (limb and part.bracketed):
            return False
        row = WEAPON.read(part.bracketed, {"name": limb})
        if row.pop("attenuation", 0) or not row.keys() <= Heft.model_fields.keys():
            raise Refusal("A Punch or a Kick takes only pen, block and damage. For more, give it a name such as Claws.")
        sheet.makeshifts[limb] = Heft.model_validate(sheet.makeshifts[limb].model_dump() | row)
        return True

    def write(self, sheet: Sheet, catalogue: Catalogue) -> list[str]:
        """Write the Punch and the Kick, each only if its figures differ from the catalogue's."""
        parts = []
        for name in LIMBS:
            own = sheet.makeshifts[name]
            if own != Heft.of(catalogue.weapons[name]):
                figures = ", ".join(Brackets(Heft).write(own, None))
                parts.append(f"{name} ({figures})")
        return parts


# Vitals.


def _get_actions(sheet: Sheet, catalogue: Catalogue) -> Level:
    """Return the Short Actions that a sheet has not spent this round, out of a round's full number."""
    return Level(max(0, catalogue.figures.short_actions - sheet.spent), catalogue.figures.short_actions)


def _set_actions(level: Level, sheet: Sheet, catalogue: Catalogue) -> None:
    """Set the Short Actions left this round, and forget that a timed task took the last one.

    Refuse a maximum other than the game's.
    """
    full = catalogue.figures.short_actions
    if level.full != full:
        raise Refusal(f"A turn has {full}, so give Actions as 0/{full} to {full}/{full}.")
    sheet.spent = full - level.left
    sheet.pace.tied_up = False


class Tallies(Field):
    """Reads and clears a count that has no maximum: `Cuts 2`, `-Cuts`."""

    def read(self, part: Part, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Set a tally such as `Bruises 2`, or change it by a signed number in an edit; False for other parts.

        Refuse anything but one number that comes to 0 or more.
        """
        number = part.figure
        label = exact(number.label, wound_edits.TALLIES) if number else None
        if not number or not label:
            return False
        before = int(self.entries(sheet, catalogue)[label])
        count = score_after(number, before, label, edit=part.edit)
        if number.of is not None or number.percent or count < 0:
            raise Refusal(f"{label} is one number, 0 or more, as in “{label} 1”.")
        wound_edits.set_tally(label, count, sheet, catalogue)
        return True

    def labels_known(self) -> tuple[str, ...]:
        """List the labels of the counts that an edit can set, such as `Bruises`."""
        return wound_edits.TALLIES

    def entries(self, sheet: Sheet, catalogue: Catalogue) -> dict[str, str]:
        """Map each tally's label to its count as text, even at 0: Non-lethal, Bruises, Cuts and Roundtime owed."""
        hurt = sheet.wounds
        counts = (hurt.non_lethal, hurt.bruises, hurt.cuts, sheet.job.owed if sheet.job else 0)
        return {label: str(count) for label, count in zip(wound_edits.TALLIES, counts, strict=True)}

    def drop(self, name: str, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Set the tally of this name to 0. False if `name` is no tally."""
        return self.read(Part.of(f"{name} 0"), sheet, catalogue)


def _track_field(label: str, put: Callable[[Level, Sheet, Catalogue], None], *also: str) -> DerivedPool:
    """Build the field that reads and writes Hits or Life, as `label` says. `put` stores a typed level.

    `also` are its other labels.
    """
    name = label.lower()

    def get(sheet: Sheet, catalogue: Catalogue) -> Level:
        """Return what is left of the sheet's Hits or Life, and its maximum."""
        left = getattr(wounds.left(sheet, catalogue), name)
        full = getattr(wounds.full(sheet, catalogue), name)
        return Level(left, full)

    return DerivedPool(label, get, put, also=also, full_at=f"full_{name}", fulls=(1, HIGHEST_TRACK))


_OTHER_TRACK = re.compile(r"(?i)^[^(]*\b(?:life(?: force)?|non-?lethal)[ :=]*[0-9]")
_HITS_IN_A_RUN = re.compile(r"(?i)(?:^| )(hits:? [0-9]+/[0-9]+)(?: |$)(?![^(]*\))")  # Outside any brackets.


def _split_hits_and_life(parts: list[str]) -> list[str]:
    """Return a new sheet's parts with `Hits 3/5` rewritten as `Hits 3/3, Life 5/5`, which is what the books mean.

    The pair is also taken out of a run with no commas.
    Nothing changes if the parts give Life or Non-lethal, or for `Hits 6/6` or `Hits 0/6`, since `/sheet` writes those.
    """
    if any(_OTHER_TRACK.search(part) for part in parts):
        return parts
    parts = [piece for part in parts for piece in _HITS_IN_A_RUN.split(part) if piece]
    for place, part in enumerate(parts):
        hits = figure_called(part, ["Hits"])
        if hits and hits.of and hits.value > 0 and hits.value != hits.of:
            tracks = [f"Hits {hits.value}/{hits.value}", f"Life {hits.of}/{hits.of}"]
            return [*parts[:place], *tracks, *parts[place + 1 :]]
    return parts


WEAPON = WeaponBrackets(
    Weapon, defining=["kind"], bare=["kind", "last_band"], labels={"price": "Cr", "two_handed": "two-handed"}
)
SUIT = Brackets(
    Armour,
    defining=["av"],
    also={"armour": "av"},
    labels={"av": "AV", "melee_av": "melee", "laser_av": "lasers", "hand_av": "hands"},
)
WEAPONS = Weapons("weapons", WEAPON, marks=["kind"])
FIELDS: Fields = {
    "Profile": [
        Upp("scores", _upp_of, lambda scores, sheet, catalogue: sheet.scores.update(scores)),
        Score("TL", "tech_level", also=["Tech Level"], example=12),
        _track_field("Hits", wound_edits.set_hits),
        _track_field("Life", wound_edits.set_life, "Life Force"),
    ],
    "Skills": [
        Training("skills", named=_skill_named, usual=lambda catalogue: catalogue.skills.usual),
        Phrase(r"(.+?) ?[(\[] ?attack[ -]?only ?[)\]]", _mark_attack_only),
    ],
    "Weapons": [WEAPONS, Limbs()],
    "Armour": [Suits("armour", SUIT, marks=["av"])],
}


class Sheets(SheetReader[Sheet, Catalogue]):
    """Reads and writes MegaTraveller's stat lines."""

    model = Sheet
    fields = FIELDS
    vitals = (
        *(Score(name, f"scores.{name}", also=others, example=7) for name, others in SPELLINGS.items()),
        States(
            wound_edits.STATES, wound_edits.set_state, {"unconscious": "awake", "dead": "awake", "injured": "unhurt"}
        ),
        Shots(WEAPONS),
        DerivedPool("Actions", _get_actions, _set_actions),
        Tallies(),
        *(GearFlag(mishap, WEAPONS) for mishap in ("dropped", "broken")),
        Phrase(r"-determination", lambda match, sheet, catalogue: sheet.setbacks.clear()),
        Mistake(r"[^()]* pen [0-9/]+", "A weapon's figures go in its brackets, as in Rifle (pen 4/2, damage 3)."),
        Mistake(r"initiative[ :=+0-9-]*", "Initiative is not part of a sheet. Use /initiative set."),
    )

    def blank(self, catalogue: Catalogue) -> Sheet:
        """Make a sheet with average scores and tech level, and the catalogue's makeshift weapons."""
        figures = catalogue.figures
        scores = dict.fromkeys(CHARACTERISTICS, figures.average_score)
        makeshifts = {name: Heft.of(catalogue.weapons[name]) for name in MAKESHIFTS}
        return Sheet(scores=scores, tech_level=figures.average_tech_level, makeshifts=makeshifts)

    def divide(self, parts: list[str], sheet: Sheet, catalogue: Catalogue, *, edit: bool) -> list[str]:
        """Split runs of figures into parts. On a new sheet, `Hits 3/5` also gives Life, as the books mean it."""
        items = super().divide(parts, sheet, catalogue, edit=edit)
        return items if edit else _split_hits_and_life(items)

    def stage(self, text: str, catalogue: Catalogue) -> int:
        """Return the stage at which to read a part: 0 for `unhurt`, 2 for Hits, Life and other states, and else 1.

        Hits is what the characteristics and Non-lethal leave, so it is set last.
        """
        number = figure(text)
        label = exact(number.label if number else text, ("Hits", "Life", *wound_edits.STATES))
        if label == "unhurt":
            return 0
        return 2 if label else 1

    def revise(self, sheet: Sheet, catalogue: Catalogue) -> None:
        """Make a sheet consistent after it is read or edited.

        Wounds are held within their limits, and the fallen lose their timed task and aim. Hits or Life set by hand are
        forgotten if the characteristics give the same, and so is attack-only training in a skill that is fully known.
        """
        # A maximum that agrees with the characteristics follows them from then on.
        usual = wounds.by_build(sheet, catalogue)
        if sheet.full_hits == usual.hits:
            sheet.full_hits = None
        if sheet.full_life == usual.life:
            sheet.full_life = None
        wounds.hold_to_limits(sheet, catalogue)
        if wounds.health(sheet, catalogue).fallen:
            sheet.job = sheet.aim = None
        fully_known = [*sheet.skills, *skills.by_default(sheet, catalogue)]
        sheet.attack_only = [name for name in sheet.attack_only if name not in fully_known]

    def carry_over(self, sheet: Sheet, elapsed: int) -> None:
        """Ready a sheet for another encounter, by clearing what belongs to one fight. Wounds stay.

        That is its spent actions, its record of the round, its aim, timed tasks, setbacks and last firing hand.
        """
        super().carry_over(sheet, elapsed)
        sheet.pace = Round()
        sheet.job = None
        sheet.paused = []
        sheet.setbacks = {}
        sheet.hand = None
