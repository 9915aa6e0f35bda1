"""The rolls of a Foundry dnd5e item, worked out from its formulas and its bearer's scores.

In these modules `system` is an item's figures. An `activity` is one of its uses, such as an attack or a save.
Before version 4 an item had no activities, and its `system` stands for its only one.
"""

import re
from dataclasses import dataclass
from typing import Any

from rules.files.characters.records import Record, list_at, number_at, record_at, text_at, value_at

BASE_DC = 8  # A save's DC is this, plus the proficiency bonus and a score's modifier.

_TERM = re.compile(
    r"(?P<sign>[+-]?)(?:(?P<dice>[0-9]{1,3}d[0-9]{1,3})|(?P<number>[0-9]{1,3})"
    r"|@(?P<variable>mod|prof)|@abilities\.(?P<score>[a-z]{3})\.mod)"
)
_RANGED = ("ranged", "rwak", "rsak", "simpleR", "martialR")


@dataclass(slots=True)
class Bonuses:
    """What an actor adds to their rolls."""

    modifiers: dict[str, int]  # By score: `{"STR": 3}`.
    proficiency: int
    casting: str  # The score that they cast spells with, such as `INT`.

    def dice(self, formula: str, ability: str = "") -> str | None:
        """Work out a formula such as `1d6 + @mod`, giving `1d6+2`. None if it has a term that we do not know.

        `ability` is the score, such as `STR`, whose modifier `@mod` stands for.
        """
        formula = re.sub(r"\[\w+\]|\s", "", formula)
        terms = list(_TERM.finditer(formula))
        if "".join(term[0] for term in terms) != formula:
            return None
        text = ""
        flat = 0
        for term in terms:
            if term["dice"]:
                text += (term["sign"] or "+") + term["dice"]
            elif term["sign"] == "-":
                flat -= self._value(term, ability)
            else:
                flat += self._value(term, ability)
        if flat or not text:
            text += f"{flat:+}"
        return text.removeprefix("+")

    def total(self, formula: str, ability: str = "") -> int | None:
        """Work out a formula such as `@prof + 1` as a number. An empty one is 0.

        Returns None if it has dice, or a term that we do not know.
        """
        worked = self.dice(formula, ability)
        return None if worked is None or "d" in worked else int(worked)

    def _value(self, term: re.Match[str], ability: str) -> int:
        """Return the number that a term with no dice stands for, without its sign."""
        if term["number"]:
            return int(term["number"])
        if term["variable"] == "prof":
            return self.proficiency
        return self.modifiers.get((term["score"] or ability).upper(), 0)


def properties_of(system: Record) -> list[Any]:
    """List an item's properties, such as `fin` for finesse, whether they are stored as a list or as flags."""
    return list_at(system, "properties") or [key for key, held in record_at(system, "properties").items() if held]


def magical_bonus(system: Record, *path: str) -> int:
    """Return an item's magical bonus, kept under `path`. It is 0 if the item needs an attunement that it lacks."""
    if system.get("attunement") == "required" and not system.get("attuned"):
        return 0
    return number_at(system, *path, "magicalBonus") or 0


def is_ranged(system: Record, attack: Record) -> bool:
    """Whether an attack is a ranged one. That of a thrown melee weapon is not."""
    own_type = text_at(attack, "attack", "type", "value") or text_at(system, "actionType")
    return (own_type or text_at(system, "type", "value")) in _RANGED


def attack_ability(system: Record, attack: Record, bonuses: Bonuses) -> str:
    """Name the score behind an attack: the one chosen, the caster's for a spell, DEX if ranged, and otherwise STR.

    With none chosen, a finesse weapon takes the better of STR and DEX. Since version 4, so does a natural weapon. The
    name is empty for a spell whose bearer has no casting score.
    """
    chosen = (text_at(attack, "attack", "ability") or text_at(attack, "ability")).upper()
    is_spell = text_at(attack, "attack", "type", "classification") == "spell" or "sak" in text_at(attack, "actionType")
    if chosen == "SPELLCASTING" or (is_spell and not chosen):
        return bonuses.casting
    if chosen:
        return chosen
    is_natural = "activities" in system and text_at(system, "type", "value") == "natural"
    if is_natural or "fin" in properties_of(system):
        return max(("STR", "DEX"), key=lambda score: bonuses.modifiers[score])
    return "DEX" if is_ranged(system, attack) else "STR"


def bonus_to_hit(system: Record, attack: Record, bonuses: Bonuses) -> int | None:
    """Work out an attack's whole bonus to hit. None if its own bonus has dice, or a term that we do not know."""
    ability = attack_ability(system, attack, bonuses)
    own = bonuses.total(text_at(attack, "attack", "bonus") or text_at(system, "attackBonus"), ability)
    if own is None or value_at(attack, "attack", "flat"):
        return own
    magic = magical_bonus(system)
    training = 0 if system.get("proficient") in (0, False) else bonuses.proficiency
    return own + magic + training + bonuses.modifiers.get(ability, 0)


def save_basis(activity: Record, bonuses: Bonuses) -> str:
    """Name the bearer's score, such as `CON`, that sets an activity's save DC. For a fixed DC it names no score."""
    basis = (text_at(activity, "save", "dc", "calculation") or text_at(activity, "save", "scaling")).upper()
    return bonuses.casting if basis.startswith("SPELL") else basis


def save_difficulty(activity: Record, bonuses: Bonuses) -> int | None:
    """Work out the DC of an activity's saving throw. None if it has none that we can work out."""
    basis = save_basis(activity, bonuses)
    if basis in bonuses.modifiers:
        return BASE_DC + bonuses.proficiency + bonuses.modifiers[basis]
    return number_at(activity, "save", "dc", "formula") or number_at(activity, "save", "dc")


def damage_of(system: Record, activity: Record, bonuses: Bonuses, ability: str) -> list[str] | None:
    """List an activity's damage as dice with types, such as `1d8+3 slashing`. None if a formula cannot be worked out.

    An attack's list begins with the weapon's base damage and the score's modifier. A magical bonus adds to the first.
    """
    formulas = [_formula_and_type(part) for part in list_at(activity, "damage", "parts")]
    base, base_type = _formula_and_type(value_at(system, "damage", "base"))
    if base and text_at(activity, "type") == "attack" and value_at(activity, "damage", "includeBase") is not False:
        if "d" in base and "@mod" not in base:
            base += "+@mod"
        formulas.insert(0, (base, base_type))
    if formulas and (magic := magical_bonus(system)):
        first, first_type = formulas[0]
        formulas[0] = (f"{first}+{magic}", first_type)
    damage = []
    for formula, damage_type in formulas:
        if not formula:
            continue
        dice = bonuses.dice(formula, ability)
        if dice is None:
            return None
        damage.append(f"{dice} {damage_type}".strip())
    return damage


def _formula_and_type(part: Any) -> tuple[str, str]:
    """Return the formula and the damage type of one part of an item's damage. What is missing is empty.

    The part is a list of the two, or since version 4 an object.
    """
    if isinstance(part, list):
        formula, damage_type, *_ = [*map(text_at, part), "", ""]
        return formula, damage_type
    damage_type = text_at(next(iter(list_at(part, "types")), ""))
    if value_at(part, "custom", "enabled"):
        return text_at(part, "custom", "formula"), damage_type
    sides = number_at(part, "denomination")
    dice = f"{number_at(part, 'number') or 1}d{sides}" if sides else ""
    bonus = text_at(part, "bonus")
    if dice and bonus and bonus[0] not in "+-":
        bonus = f"+{bonus}"
    return dice + bonus, damage_type
