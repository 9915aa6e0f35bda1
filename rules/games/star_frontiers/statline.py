"""The stat line: `Rex, Human, STR/STA 60/45, Beam-2, Skeinsuit, Blaster (3d10, beam, laser, ammo 12)`."""

import re
from dataclasses import replace
from typing import Any, get_args

from rules.engine import Aim
from rules.sheets import Brackets, Figure, Part, Rack, SheetReader, Shelf, figure, near_miss
from rules.sheets.fields import Countdown, Field, Fields, Flag, Mistake, OneOf, Score, Skills, States, score_after
from rules.sheets.parts import DICE, labelled
from rules.sheets.pools import DerivedPool, Level, is_lone, level_after
from rules.sheets.words import everyday
from rules.text import MINUTE, Refusal, exact, quoted
from . import wound_edits, wounds
from .catalogue import Armour, Catalogue, Weapon, WeaponSkill
from .sheet import MOST, OTHER_SKILLS, POWER, SCORE_NAMES, SCORES, SKILLS, Carried, Round, ScoreName, Sheet, Worn

_WEAPON_SKILLS = ("beam", "projectile", "gyrojet", "thrown", "melee")
_SKILL_NAMES: dict[str, str] = {skill: skill for skill in SKILLS}
_SKILL_NAMES |= {f"{skill} weapons": skill for skill in _WEAPON_SKILLS}
_PAIRS = list(zip(SCORES[::2], SCORES[1::2], strict=True))  # STR/STA, DEX/RS, INT/LOG and PER/LDR.
_NEAR_MISS = 75  # The likeness, in per cent, of a four-letter name such as Beam with one letter wrong.


# Scores and skills.


def _scores_named(label: str) -> list[ScoreName]:
    """List the one or two scores that a label such as `Dexterity` or `DEX/RS` names. Empty if it is anything else."""
    names = []
    for typed in label.split("/"):
        name = exact(typed, SCORE_NAMES)
        if not name:
            return []
        names.append(SCORE_NAMES[name])
    return names if len(names) <= 2 else []


class ScoresField(Field):
    """The field for a score or a pair of them: `DEX 50`, `DEX/RS 50/60`, and `DEX/RS 50` for both."""

    def read(self, part: Part, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Store one score, or a pair such as `DEX/RS 50/60`, keeping the damage taken; False for other parts.

        STA is read here only as a plain score above 0. Refuse two numbers for one score, or a signed pair.
        """
        number = part.figure
        names = _scores_named(number.label) if number else []
        if not number or not names:
            return False
        if names == ["STA"] and not (is_lone(number) and number.value):
            return False  # `STA 30/45`, `STA -5` and `STA 0` give what is left, which STAMINA reads.
        if len(names) == 1 and number.of is not None:
            raise Refusal(f"{names[0]} takes one number. A pair is written like DEX/RS 50/60.")
        if number.of is None:
            scores = {name: score_after(number, sheet.scores[name], name, edit=part.edit) for name in names}
        elif number.signed:
            raise Refusal(f"A signed number changes one score, or both alike: {names[0]} +5, {number.label} +5.")
        else:
            scores = dict(zip(names, (number.value, number.of), strict=True))
        wound_edits.set_scores(scores, sheet.damage, sheet, catalogue)
        return True

    def labels_known(self) -> list[str]:
        """List each name of a score, and each pair such as `DEX/RS`."""
        return [*SCORE_NAMES, *(f"{first}/{second}" for first, second in _PAIRS)]

    def entries(self, sheet: Sheet, catalogue: Catalogue) -> dict[str, str]:
        """Map each score to its full value."""
        return {name: str(sheet.scores[name]) for name in SCORES}

    def write(self, sheet: Sheet, catalogue: Catalogue) -> list[str]:
        """Write the scores in their pairs: `DEX/RS 50/60`."""
        return [f"{first}/{second} {sheet.scores[first]}/{sheet.scores[second]}" for first, second in _PAIRS]

    def offer(self, catalogue: Catalogue) -> list[str]:
        """Suggest each pair of scores at the average."""
        average = catalogue.figures.characters.average
        return [f"{first}/{second} {average}/{average}" for first, second in _PAIRS]


class Training(Skills):
    """Reads and writes the skills that combat and medicine use: `Beam-2`."""

    rank = 2  # Asked after Supplies, so that `Club 2` is read as what is left in a weapon.

    def write(self, sheet: Sheet, catalogue: Catalogue) -> list[str]:
        """Write the skills with each word capitalised."""
        return [text.title() for text in super().write(sheet, catalogue)]


def _skill_named(number: Figure, sheet: Sheet, catalogue: Catalogue) -> str | None:
    """Return the combat or medical skill that a typed figure names, or None. Refuse a name that is nearly one."""
    if number.label in SKILLS:
        return number.label
    if meant := near_miss(number.label, SKILLS, _NEAR_MISS):
        raise Refusal(f"I do not understand {quoted(number.label)}. Did you mean a skill, such as {meant.title()}-1?")
    return None


class OtherSkills(Skills):
    """Reads the skills that only `/check` uses, such as `Computer 2`, into a sheet's free parts, which write them."""

    rank = 2

    def entries(self, sheet: Sheet, catalogue: Catalogue) -> dict[str, str]:
        """Give no entries, since the shared fields list these skills."""
        return {}


# Gear.


class Weapons(Rack):
    """Reads and writes the weapons on a sheet."""

    def read(self, part: Part, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Read the name of a kit, such as the Standard Pack, and put its weapons on the sheet.

        False for any other part.
        """
        kits = catalogue.figures.characters.kits
        kit = exact(part.text, kits)
        if not kit:
            return False
        for name in kits[kit]:
            self.put(catalogue.weapons[name], part, sheet)
        return True

    def make(self, part: Part, base: Any, catalogue: Catalogue) -> Any:
        """Build a weapon from a part's figures, on top of `base`, the held or listed weapon of that name if any.

        A new weapon is a projectile weapon, unless its brackets say otherwise or its name is a melee one: `Bite
        (2d10)`.
        """
        if base is None and everyday().is_melee(part.name) and not WEAPON.gives_any(part.bracketed, ["skill", "bands"]):
            part = replace(part, bracketed=[*part.bracketed, "melee"])
        return super().make(part, base, catalogue)

    def put(self, gear: Weapon, part: Part, sheet: Sheet) -> None:
        """Put a weapon on a sheet, or give the held one of that name new figures.

        A new capacity comes with a full load. Another grenade adds to the pile, and a count sets it. Naming any other
        weapon that is held, with no figures, changes nothing.
        """
        held = self.held(sheet).get(gear.name)
        if held is None:
            held = self.new_entry(gear)
            sheet.weapons.append(held)
        elif part.bracketed:
            if gear.ammo != held.weapon.ammo:
                held.fired = 0
            held.weapon = gear
        elif not (gear.piles and gear.ammo):
            return
        elif part.count is None:
            self.restock(held, held.left + 1, max(held.full, held.left + 1))
        if part.count is not None:
            self.restock(held, part.count, max(1, part.count))

    def offer(self, catalogue: Catalogue) -> list[str]:
        """Suggest the catalogue's weapons and kits."""
        return [*catalogue.weapons, *catalogue.figures.characters.kits]


class Wardrobe(Shelf):
    """Reads and writes what is worn: one suit, one screen, one mask and one pack."""

    def gear_in(self, entry: Worn) -> Armour:
        """Return the armour that a worn entry holds."""
        return entry.armour

    def put(self, gear: Armour, part: Part | None, sheet: Sheet) -> None:
        """Wear a fresh copy of the gear at full points. Refuse it if other gear is worn in that place."""
        if (held := sheet.wearing(gear.worn)) and held.name != gear.name:
            swap = f"To swap them, type “-{held.name}, {gear.name}”."
            raise Refusal(f"One {gear.worn} at a time: {held.name} or {gear.name}. {swap}")
        self.place(Worn(armour=gear.model_copy(deep=True), left=gear.points), sheet, last=True)

    def receive(self, entry: Worn, sheet: Sheet) -> None:
        """Wear gear that is handed over, as it is. Refuse it if anything is worn in that place."""
        if sheet.wearing(entry.armour.worn):
            raise Refusal(f"They wear a {entry.armour.worn} already, and nobody wears two.")
        super().receive(entry, sheet)


def _power_screen(sheet: Sheet, catalogue: Catalogue) -> None:
    """Add the usual power pack to a sheet that wears a screen and has no pack."""
    if sheet.wearing("screen") and not sheet.wearing("pack"):
        WORN.put(catalogue.armour[catalogue.figures.characters.usual_pack], None, sheet)


class Supplies(Field):
    """Reads and writes what is left in gear: `Laser Pistol 17/20`, `Skeinsuit -5`, `Power 48/50`."""

    rank = 1

    def read(self, part: Part, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Set the ammunition or points left from a name and a number, taking up listed gear that is not held.

        `Power` means the pack. A sheet with no pack is given the usual one if it wears a screen, and is otherwise
        refused. Return False unless the part is a weapon's or armour's name and a number.
        """
        match = re.fullmatch(r"(.+?):? ([+-]?[0-9]{1,6}(?: ?/ ?[0-9]{1,6})?)", part.text)
        number = figure(f"left {match[2]}") if match else None
        if not match or not number:
            return False
        named = Part(part.text, match[1], [], part.edit)
        if weapon := WEAPONS.find(named, sheet, catalogue):
            name = exact(named.name, WEAPONS.held(sheet)) or weapon.name
            self._load(name, weapon, number, sheet, edit=part.edit)
            return True
        if exact(named.name, [POWER]):
            _power_screen(sheet, catalogue)
            if not (pack := sheet.wearing("pack")):
                raise Refusal("There is no pack to hold that power. List a Power Beltpack or a Power Backpack first.")
            named = Part.of(pack.name)
        if armour := WORN.find(named, sheet, catalogue):
            left, full = _refilled(armour.name, number, WORN.held(sheet), armour.points, edit=part.edit)
            WORN.put(Armour.model_validate(armour.model_dump() | {"points": full}), part, sheet)
            WORN.held(sheet)[armour.name].left = left
        return armour is not None

    def entries(self, sheet: Sheet, catalogue: Catalogue) -> dict[str, str]:
        """Map each weapon with ammunition, and each worn thing with points, to what it has left."""
        guns = {name: f"{gun.left}/{gun.full}" for name, gun in WEAPONS.held(sheet).items() if gun.full}
        return guns | dict(labelled(worn.supply) for worn in sheet.worn if worn.armour.points)

    def _load(self, name: str, weapon: Weapon, number: Figure, sheet: Sheet, *, edit: bool) -> None:
        """Set the ammunition left in a weapon from a typed number such as `17/20`, adding the weapon if it is not held.

        The second number sets its capacity. `name` is what its bearer calls it, such as `Laser Pistol 2`. Refuse a
        weapon with no ammo of its own.
        """
        if weapon.ammo is None:
            raise Refusal(f"{weapon.name} holds no ammo of its own, so nothing is left in it.")
        # A pile of grenades has no capacity: it grows to hold whatever number is typed.
        most = MOST if weapon.grenade else weapon.ammo
        left, full = _refilled(name, number, WEAPONS.held(sheet), most, edit=edit)
        if full == MOST:
            full = max(weapon.ammo, left)
        resized = Weapon.model_validate(weapon.model_dump() | {"ammo": full})
        if entry := WEAPONS.held(sheet).get(name):
            entry.weapon = resized
            entry.fired = full - left
        else:
            WEAPONS.place(Carried(weapon=resized, fired=full - left), sheet)


def _refilled(name: str, number: Figure, held: dict[str, Any], full: int, *, edit: bool) -> Level:
    """Return what is left in some gear, and its full figure, after a typed number such as `17/20` or `-5`.

    Refuse a signed number for gear that is not held.
    """
    if number.signed and name not in held:
        raise Refusal(f"A signed number changes what is left in gear, and the sheet has no {name}.")
    now = Level(held[name].left if name in held else full, full)
    return level_after(number._replace(of=number.of or None), now, name, edit=edit)


class Aiming(Field):
    """Sets and clears an aim: `aiming`, `-aiming`."""

    def read(self, part: Part, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Give the sheet an aim if the part is `aiming`, and return whether it was."""
        if not exact(part.text, ["aiming"]):
            return False
        sheet.aim = Aim()
        return True

    def drop(self, name: str, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Clear any aim on the sheet if `name` is `aiming`.

        Return True for that name, even if there was no aim, and False for any other.
        """
        if not exact(name, ["aiming"]):
            return False
        sheet.aim = None
        return True

    def offer(self, catalogue: Catalogue) -> list[str]:
        """Suggest the word `aiming`."""
        return ["aiming"]


def _get_stamina(sheet: Sheet, catalogue: Catalogue) -> Level:
    """Return the STA that is left, which may be below 0, and the full score."""
    return Level(sheet.stamina, sheet.scores["STA"])


def _set_stamina(level: Level, sheet: Sheet, catalogue: Catalogue) -> None:
    """Set the STA score, and record what is missing from it as damage.

    If that leaves enough STA for revival, the sheet is no longer beyond it.
    """
    wound_edits.set_scores({"STA": level.full}, level.full - level.left, sheet, catalogue)


STAMINA = DerivedPool("STA", _get_stamina, _set_stamina, also=["Stamina"], least=-MOST)
WEAPON = Brackets(
    Weapon,
    bare=["skill", "type"],
    dice="damage",
    words={f"{skill} weapons": {"skill": skill} for skill in get_args(WeaponSkill)},
    signed=["modifier"],
    always=["skill", "type"],
)
WEAPONS = Weapons("weapons", WEAPON, marks=WEAPON.figures)
WORN = Wardrobe("worn", Brackets(Armour, bare=["worn"], number="points"), kind="armour", marks=["worn", "points"])
_IM_AND_RS = re.compile(r"(?i)^IM/RS:? ([0-9]+) ?/ ?([0-9]+)$")
_CREATURE_DAMAGE = re.compile(rf"(?i)^(?:damage|dmg|dm):? ({DICE})$")

FIELDS: Fields = {
    "Race": [OneOf("race", ("Human", "Dralasite", "Vrusk", "Yazirian"))],
    "Scores": [ScoresField(), STAMINA],
    "Creature": [
        Score("Attack", "attack", also=["Att", "To hit"], example=50, ignores="+%", optional=True),
        Score("IM", "im", example=5, ignores="+%", optional=True),
    ],
    "Skills": [Training("skills", named=_skill_named, usual=lambda _: map(str.title, SKILLS), aliases=_SKILL_NAMES)],
    "Weapons": [WEAPONS],
    "Worn": [WORN],
}


class Sheets(SheetReader[Sheet, Catalogue]):
    """Reads and writes the stat lines of Star Frontiers."""

    model = Sheet
    fields = FIELDS
    reads_free = ("levels", "chances")
    vitals = (
        Supplies(),
        OtherSkills("levels", named=lambda number, *_: exact(number.label, OTHER_SKILLS), usual=lambda _: OTHER_SKILLS),
        Score("Burns", "burns", example=None, ignores="+", optional=True, check=wound_edits.check_burns),
        Score("Bill", "bill", example=None, ignores=("+", "cr"), optional=True),
        States(
            ("unconscious", "awake", "dead", "alive", "preserved", "beyond revival", "unhurt", "injured"),
            wound_edits.set_state,
            {"unconscious": "awake", "dead": "alive", "preserved": "thawed", "beyond revival": "revivable"},
        ),
        Countdown("tangled", "tangled", lambda catalogue: catalogue.figures.grenades.tangled_minutes * MINUTE),
        Countdown("burning", "burning", lambda catalogue: catalogue.tables.combat.fire_rounds),
        *(Flag(name, name.replace(" ", "_")) for name in ("incapacitated", "in hospital")),
        Aiming(),
        *(Flag(stance, "stance", stance) for stance in ("dodging", "parrying")),
        Mistake("|".join(_SKILL_NAMES), "A skill needs its level, as in Beam-1."),
    )

    def blank(self, catalogue: Catalogue) -> Sheet:
        """Make a sheet with every score average."""
        return Sheet(scores=dict.fromkeys(SCORES, catalogue.figures.characters.average))

    def divide(self, parts: list[str], sheet: Sheet, catalogue: Catalogue, *, edit: bool) -> list[str]:
        """Split runs of figures into parts, and respell a creature's `IM/RS 8/75` and `Damage 4d10`."""
        parts = [_IM_AND_RS.sub(r"IM \1 RS \2", part) for part in parts]
        parts = [_CREATURE_DAMAGE.sub(r"Natural Weapon (\1, melee)", part) for part in parts]
        return super().divide(parts, sheet, catalogue, edit=edit)

    def revise(self, sheet: Sheet, catalogue: Catalogue) -> None:
        """After a sheet is read or edited, see that its screen has a pack, and settle its state from its wounds."""
        _power_screen(sheet, catalogue)
        wounds.settle(sheet, catalogue)

    def carry_over(self, sheet: Sheet, elapsed: int) -> None:
        """Ready a sheet for another encounter: clear its spent actions, aim, stance and record of the round."""
        super().carry_over(sheet, elapsed)
        sheet.stance = None
        sheet.round = Round()
