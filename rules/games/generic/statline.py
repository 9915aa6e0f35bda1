"""The generic games' stat line, such as `Thorin, HP 31, AC 18, Init +1, Spot 55%, Slots 3/3, Axe (+5, 1d12+3)`."""

import re
from collections.abc import Iterable
from typing import Any

from rules.engine import average
from rules.sheets import Brackets, Part, SheetReader, Shelf, figure
from rules.sheets.bodily import is_bodily
from rules.sheets.fields import Fields, Flag, Mistake, Score, Skills, States
from rules.sheets.gear import ways_to_read
from rules.sheets.model import Counter
from rules.sheets.parts import DICE
from rules.sheets.pools import Pool
from rules.sheets.words import everyday, phrases_in
from rules.text import Refusal, exact, fold, quoted
from . import brackets, figure_fields, traits
from .attack_model import SPELL, Attack, Landing
from .catalogue import Catalogue
from .derived import OTHER_SPEEDS, without_bearer
from .figure_fields import GivenBonus
from .options import CHECKS, PERCENTILE
from .sheet import MOST_ACTIONS, Dying, Sheet

_NOT_ACTIONS = ("Items", "Item", "Notes", "Note")
_DAMAGE_ALONE = re.compile(rf"(?i)(?:damage|dmg|dam|d)(?: ?[:=] ?| )({DICE}(?:\+{DICE})?)")  # With no attack named.
_HIT_POINTS = re.compile(r"(?i)(?:hp|hit points)\b|hp[0-9]")


class ActionShelf(Shelf):
    """Reads and writes a sheet's actions: `Axe (+5, 1d12+3)`, or a catalogue weapon or spell by its name alone."""

    def read(self, part: Part, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Put a listed or bracketed action on the sheet, or set an action's roll to hit; False for other parts.

        Damage alone becomes an action called Attack. Only an edit such as `Axe +6` sets a roll to hit. For a weapon of
        the catalogue, such as `Longsword +1`, that form is refused, since it may be a magic sword or a roll to hit.
        """
        if exact(part.name, _NOT_ACTIONS):
            return False
        if damage := _DAMAGE_ALONE.fullmatch(part.text):
            part = Part.of(f"Attack ({damage[1]})", edit=part.edit)
        for reading in ways_to_read(part):
            base = self.find(reading, sheet, catalogue)
            if base or (reading.bracketed and brackets.is_an_action(reading.bracketed, catalogue)):
                self.take_up(reading, base, sheet, catalogue)
                return True
        self._refuse_a_lone_bonus(part, catalogue)
        return self._set_to_hit(part, sheet, catalogue)

    def make(self, part: Part, base: Attack | None, catalogue: Catalogue) -> Attack:
        """Build an action from a part's brackets, laid over `base` if given. With no brackets, return a copy of `base`.

        `base` is the sheet's or the catalogue's action of that name.
        """
        if base and not part.bracketed:
            return base.model_copy(deep=True)
        if base and base.ability and base is self._listed_in_any_sense(base.name, catalogue):
            return brackets.read_own_action(base, part.bracketed, catalogue)
        name = base.name if base else "".join(filter(str.isprintable, part.name)).strip()
        return brackets.read_action(name, part.bracketed, catalogue, base)

    def put(self, gear: Attack, part: Part, sheet: Sheet) -> None:
        """Add an action, or replace the one of its name. Refuse a new one if the sheet is full."""
        if len(sheet.attacks) >= MOST_ACTIONS and gear.name not in self.held(sheet):
            raise Refusal(f"There is no room for {quoted(gear.name)}: a sheet holds {MOST_ACTIONS} actions.")
        self.place(gear, sheet)

    def refitted(self, entry: Attack, giver: Sheet, catalogue: Catalogue, *, from_referee: bool) -> Attack | None:
        """Return the catalogue's own version of a weapon that has its giver's bonuses written in, to hand over instead.

        `from_referee` means that the giver is one of the referee's combatants: such a weapon is always swapped, and a
        player's only if nothing is lost. None means that the weapon passes as it is, as does one that is not in the
        catalogue, or has no bonus to hit written in.
        """
        name = exact(entry.name, catalogue.weapons)
        if name is None:
            return None
        return without_bearer(entry, catalogue.weapons[name], giver, catalogue, from_referee=from_referee)

    def _set_to_hit(self, part: Part, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Store an edit such as `Axe +6` or `Revolver 55%` as the new roll to hit of an attack on the sheet.

        Returns False if the part is anything else, such as a skill.
        """
        number = part.figure
        if not part.edit or number is None or number.signed == number.percent:
            return False
        held = self.held(sheet)
        name = exact(number.label, held)
        if not name or name in sheet.skills or name in sheet.chances:
            return False
        to_hit = f"{number.value}%" if number.percent else f"{number.value:+}"
        self.put(brackets.read_action(name, [to_hit], catalogue, held[name]), part, sheet)
        return True

    def _refuse_a_lone_bonus(self, part: Part, catalogue: Catalogue) -> None:
        """Refuse a part such as `Longsword +1`, which may be a magic sword or a roll to hit.

        Only a weapon of the catalogue whose bonus comes from a score is refused.
        """
        number = figure(part.text)
        if number is None or not number.signed or number.percent:
            return
        name = exact(number.label, catalogue.weapons)
        if name and catalogue.weapons[name].ability:
            raise Refusal(
                f"{quoted(part.text)} can mean two things. Write {name} (plus {abs(number.value)}) for a magic weapon, "
                f"or {name} ({number.value:+}) for the whole bonus to hit."
            )

    def find(self, part: Part, sheet: Sheet, catalogue: Catalogue) -> Attack | None:
        """Return the action that a part names: the sheet's, else the catalogue's, else None.

        An everyday word such as `Shield` names its spell only with `spell` in its brackets, or alone on a caster's
        sheet. Some, such as `Darkvision`, always need the brackets. So does `Shield` on a new sheet that names armour.
        """
        found: Attack | None = super().find(part, sheet, catalogue)
        name = exact(part.name, catalogue.everyday_spells)
        if found or name is None:
            return found
        if part.bracketed:
            is_meant = SPELL in map(fold, part.bracketed)
        elif not part.edit and everyday().is_worn(name) and _names_armour(sheet, catalogue):
            is_meant = False
        else:
            is_meant = catalogue.facts_of(name).meant == "by a caster" and _is_a_caster(sheet)
        return brackets.spell_named(name, catalogue) if is_meant else None

    def doubt_on(self, part: Part, catalogue: Catalogue) -> str | None:
        """Say that a bare `Shield` was read as the spell, since a caster may also carry one."""
        name = exact(part.text, catalogue.everyday_spells)
        if name is None or not everyday().is_worn(name):
            return None
        return f"{name} is read as the spell. One that is carried is Items ({name})."

    def find_listed(self, typed: str, catalogue: Catalogue) -> Attack | None:
        """Return the catalogue's weapon or spell of this name, or None. A spell with an everyday name is not found."""
        if name := exact(typed, catalogue.weapons):
            return catalogue.weapons[name]
        name = exact(typed, catalogue.distinct_spells)
        return brackets.spell_named(name, catalogue) if name else None

    def _listed_in_any_sense(self, typed: str, catalogue: Catalogue) -> Attack | None:
        """Return the catalogue's weapon or spell of this name, even one with an everyday name, or None."""
        listed = self.find_listed(typed, catalogue)
        if listed is None and (name := exact(typed, catalogue.everyday_spells)):
            return brackets.spell_named(name, catalogue)
        return listed

    def write_entry(self, entry: Attack, catalogue: Catalogue) -> str:
        """Write an action as a part of a stat line: its name alone if it is the catalogue's, else with brackets.

        A listed spell with an everyday name is written `Shield (spell)`.
        """
        listed = self._listed_in_any_sense(entry.name, catalogue)
        if entry == listed:
            return entry.name if self.find_listed(entry.name, catalogue) else f"{entry.name} ({SPELL})"
        items = brackets.write_action(entry)
        is_listed_as_ranged = listed is not None and (listed.range or listed.shape)
        if is_listed_as_ranged and not (entry.range or entry.shape or entry.reach or "manual" in entry.switches):
            items.append("melee")  # Or it would get the catalogue's range when it is read back.
        return f"{entry.name} ({', '.join(items or ['0'])})"

    def offer(self, catalogue: Catalogue) -> Iterable[str]:
        """Suggest the catalogue's weapons, and its spells but for those with everyday names."""
        return [*catalogue.weapons, *catalogue.distinct_spells]


def _is_a_caster(sheet: Sheet) -> bool:
    """Whether a sheet has spell slots, a spell, or a figure for casting, such as `Spell DC`."""
    has_a_figure = any(each is not None for each in (sheet.casting, sheet.spell_dc, sheet.spell_attack))
    has_slots = any("slots" in fold(name) for name in sheet.counters)
    return has_a_figure or has_slots or any(action.ability == SPELL for action in sheet.attacks)


def _may_be_a_skill(name: str) -> bool:
    """Whether a plain figure's name may be a skill's, and is no tally, word for health or armour."""
    words = everyday()
    return not (words.is_tally(name) or fold(name) in words.life or words.is_worn(name))


def _names_armour(sheet: Sheet, catalogue: Catalogue) -> bool:
    """Whether a sheet's items or notes name armour or a shield, as `AC: chain mail, shield` does.

    A note or item that names a spell such as Mage Armor does not count.
    """
    for text in [*sheet.notes, *(item.name for item in sheet.items)]:
        phrases = phrases_in(text)
        names_a_spell = any(exact(phrase, catalogue.distinct_spells) for phrase in phrases if " " in phrase)
        if not names_a_spell and any(map(everyday().is_worn, phrases)):
            return True
    return False


def _set_fate(fate: str, sheet: Sheet, catalogue: Any) -> None:
    """Apply a typed state to a sheet: `dead` and `stable` set 0 HP and that fate, and `alive` gives at least 1 HP.

    A sheet with no hit points first gets a maximum of 1.
    """
    if sheet.hp is None:
        sheet.hp = Counter(left=1, full=1)
    hp = sheet.hp
    if fate == "alive":
        hp.left = max(hp.left, 1)
    else:
        hp.left = 0
        sheet.dying = Dying(fate="dead" if fate == "dead" else "stable")


def _check_tally(damage: int, sheet: Sheet, catalogue: Catalogue) -> None:
    """Refuse a typed `Damage` figure on a sheet that has HP, since only one with no HP adds its damage up."""
    if damage and sheet.hp:
        raise Refusal(f"For {damage} damage, write HP -{damage}. An attack's goes in its brackets: Axe (+5, 1d12).")


DAMAGE_BONUS = Mistake(
    r"(?!notes? |items? ).*d[0-9]+ ?\+ ?db\b.*",
    "A damage bonus is not added for you. Write its dice in place of DB, as in Knife (25%, 1d4 + 1d4).",
)

HIT_POINTS = Pool("HP", "hp", also=["Hit Points"], optional=True)

FIELDS: Fields = {
    "Figures": [
        HIT_POINTS,
        figure_fields.HealthAsHitPoints(HIT_POINTS),
        figure_fields.ArmourClass(
            "AC", "ac", also=["Defence", "Defense", "Def", "Armour Class", "AAC"], example=10, optional=True
        ),
        Score("Armour", "armour", example=2, optional=True),
        figure_fields.InitiativeField("Init", "init", also=["Initiative"]),
        figure_fields.Speed(),
        Score("Actions", "actions", example=2, optional=True),
        figure_fields.LevelField("Level", "level", also=["Lvl"], optional=True),
        figure_fields.HitDiceField(),
        figure_fields.AttackBonus("Attack bonus", "attack_bonus", also=["Atk", "To hit", "Hit", "BAB"]),
        GivenBonus("Proficiency", "proficiency", also=["Proficiency Bonus", "Prof", "Prof bonus"], example=2),
        Score("ML", "morale", also=["Morale"], example=7, optional=True),
    ],
    "Scores": [figure_fields.ScoresField()],
    "Defences": [
        traits.SavesField(),
        traits.Defences("Resist", "resist", ["Resists", "Resistance", "Resistances", "Resistant"]),
        traits.Defences("Immune", "immune", ["Immunity", "Immunities"]),
        traits.Defences("Vulnerable", "vulnerable", ["Vulnerability", "Vulnerabilities"]),
    ],
    "Skills": [Skills("skills", "{} {:+}")],
    "Traits": [traits.Names("Traits", "traits", ["Trait"]), traits.LoneTrait()],
    "Spells": [
        figure_fields.Casting(),
        Score("Spell DC", "spell_dc", also=["Spell Save DC"], example=13, optional=True),
        GivenBonus("Spell attack", "spell_attack", example=5),
    ],
    "Attacks and actions": [DAMAGE_BONUS, traits.Routines(), ActionShelf("attacks", Brackets(Attack), kind="weapons")],
}


class Sheets(SheetReader[Sheet, Catalogue]):
    """Reads and writes the stat lines of the generic games."""

    model = Sheet
    fields = FIELDS
    reads_free = ("levels", "chances", "counters")
    vitals = (
        Score("Temp", "temp", also=["Temp HP", "THP"], example=5, optional=True, ignores="+"),
        Score("Damage", "damage", example=None, optional=True, check=_check_tally),
        Flag("down", "down"),
        States(("dead", "stable", "alive"), _set_fate, {"dead": "alive"}),
    )

    def stage(self, text: str, catalogue: Catalogue) -> int:
        """Return 1 for a part that depends on others and so is read after them, and 0 for the rest.

        A multiattack needs the attacks that it names. Whether `Shield` is a spell depends on the sheet's being a
        caster's.
        """
        is_a_multiattack = fold(text).replace("-", "").startswith(fold(traits.MULTIATTACK))
        return int(is_a_multiattack or exact(text, catalogue.everyday_spells) is not None)

    def implied(self, parts: list[str], catalogue: Catalogue) -> list[str]:
        """Return the parts to add to a new sheet's line: `["HP 2d8"]` if it gives hit dice and no HP, else none."""
        if any(_HIT_POINTS.match(part) for part in parts):
            return []
        implied = []
        for part in parts:
            try:
                dice = figure_fields.hit_dice_in(part, catalogue)
            except Refusal:
                return []  # The refusal is given when the part itself is read.
            if dice:
                implied = [f"HP {dice}"]
        return implied

    def idle(self, sheet: Sheet, catalogue: Catalogue) -> list[str]:
        """List, as they are written, the notes and figures on a sheet that no rule reads.

        Speeds such as `Fly 60 ft` are not listed, and nor are plain figures such as `Luck 50` in a d100 game. A counter
        such as `Health 10/14` is listed if the sheet has no HP, because damage does not come off it.
        """
        idle = [part for part in super().idle(sheet, catalogue) if not part.startswith(OTHER_SPEEDS)]
        if sheet.hp is None:
            idle += [f"{name} {counter}" for name, counter in sheet.counters.items() if fold(name) in everyday().life]
        if catalogue.options.get(CHECKS.name) != PERCENTILE:
            return idle
        # Where checks are a d100, one rolls under a plain figure such as `Luck 50`.
        plain = [name for name, value in sheet.figures.items() if value.isdigit()]
        rolled = [name for name in plain if _may_be_a_skill(name)]
        return [part for part in idle if part.rpartition(" ")[0] not in rolled]

    def portable(self, sheet: Sheet) -> list[str]:
        """List the names of the weapons that can be looted from a sheet.

        They are the actions that roll to hit, other than spells and natural weapons such as a bite.
        """
        names = []
        for action in sheet.attacks:
            if action.landing is not Landing.ROLL or action.ability == SPELL:
                continue
            last_word = action.name.split()[-1]
            if not is_bodily(last_word):
                names.append(action.name)
        return names

    def check_gear(self, gear: Attack, catalogue: Catalogue) -> None:
        """Refuse an action of a server's own gear that cannot be read back from its written form."""
        brackets.read_action(gear.name, brackets.write_action(gear), catalogue)

    def revise(self, sheet: Sheet, catalogue: Catalogue) -> None:
        """Tidy a sheet after it is read or edited.

        Actions that it no longer has leave its multiattacks and its tally of uses. A sheet with hit dice and no HP gets
        their average as HP, and one above 0 HP stops dying.
        """
        traits.forget_missing(sheet, catalogue)
        if sheet.hp is None and sheet.hit_dice:  # This follows an edit, which rolls no dice.
            points = max(1, int(average(sheet.hit_dice)))
            sheet.hp = Counter(left=points, full=points)
        if sheet.hp is None or sheet.hp.left > 0:
            sheet.dying = None

    def carry_over(self, sheet: Sheet, elapsed: int) -> None:
        """Ready a sheet for another encounter, and give back its bonus action, reaction and the like."""
        super().carry_over(sheet, elapsed)
        sheet.taken = None
