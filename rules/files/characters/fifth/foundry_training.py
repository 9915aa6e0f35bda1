"""The saves, skills and initiative of a Foundry dnd5e actor, with the feats that Foundry keeps as flags."""

import math

from rules.files.characters.fifth.block import SCORES, Block
from rules.files.characters.fifth.foundry_rolls import Bonuses
from rules.files.characters.parts import BonusPart
from rules.files.characters.records import Record, list_at, number_at, record_at, system_of, text_at
from rules.text.names import quoted

SKILLS = {
    "acr": ("Acrobatics", "DEX"),
    "ani": ("Animal Handling", "WIS"),
    "arc": ("Arcana", "INT"),
    "ath": ("Athletics", "STR"),
    "dec": ("Deception", "CHA"),
    "his": ("History", "INT"),
    "ins": ("Insight", "WIS"),
    "itm": ("Intimidation", "CHA"),
    "inv": ("Investigation", "INT"),
    "med": ("Medicine", "WIS"),
    "nat": ("Nature", "INT"),
    "prc": ("Perception", "WIS"),
    "prf": ("Performance", "CHA"),
    "per": ("Persuasion", "CHA"),
    "rel": ("Religion", "INT"),
    "slt": ("Sleight of Hand", "DEX"),
    "ste": ("Stealth", "DEX"),
    "sur": ("Survival", "WIS"),
}
# The share of the proficiency bonus that each stored training gives.
_SHARES = {"0.5": 0.5, "1": 1, "1.0": 1, "2": 2, "2.0": 2, "True": 1}
_BODILY = ("STR", "DEX", "CON")  # The scores whose checks Remarkable Athlete helps.
_OLD_ALERT = 5  # What Alert adds to initiative under the rules of 2014.


def read_training(block: Block, actor: Record, bonuses: Bonuses) -> None:
    """Fill in a block's saves, skills and initiative, wherever the actor has more than the score's modifier.

    A bonus that cannot be worked out adds a doubt. So do Alert, Remarkable Athlete and Jack of All Trades, where the
    sheet holds them only in part or by a guess.
    """
    system = system_of(actor)
    flags = record_at(actor, "flags", "dnd5e")
    is_2024 = _follows_2024(actor)
    _read_saves(block, system, flags, bonuses)
    _read_skills(block, system, flags, bonuses, is_2024=is_2024)
    _read_initiative(block, record_at(system, "attributes", "init"), flags, bonuses, is_2024=is_2024)
    if flags.get("jackOfAllTrades") and not is_2024:
        block.doubts.append("Jack of All Trades is in the skills and initiative, but not in checks of a score alone.")
    if flags.get("remarkableAthlete") and is_2024:
        block.doubts.append("Remarkable Athlete is in the initiative, but its advantage on Athletics is left out.")
    elif flags.get("remarkableAthlete"):
        block.doubts.append("Remarkable Athlete is in the skills and initiative, but not in checks of a score alone.")


def _follows_2024(actor: Record) -> bool:
    """Whether any class of the actor's is from the rules of 2024. An export does not hold its world's own setting."""
    classes = (system_of(item) for item in list_at(actor, "items") if text_at(item, "type") == "class")
    return any(text_at(each, "source", "rules") == "2024" for each in classes)


def _read_saves(block: Block, system: Record, flags: Record, bonuses: Bonuses) -> None:
    """Fill in the totals of the saves in which an actor is proficient. With Diamond Soul that is all six."""
    saves = []
    for name in SCORES:
        share = _SHARES.get(text_at(system, "abilities", name.lower(), "proficient"), 0)
        if flags.get("diamondSoul"):
            share = 1
        if share:
            saves.append(f"{name} {bonuses.modifiers[name] + math.floor(share * bonuses.proficiency):+}")
    block.lines["Saves"] = ", ".join(saves)


def _read_skills(block: Block, system: Record, flags: Record, bonuses: Bonuses, *, is_2024: bool) -> None:
    """Add the total of each skill in which an actor is trained, or which differs from its usual score's modifier.

    A bonus that cannot be worked out adds a doubt.
    """
    for key, (name, usual) in SKILLS.items():
        skill = record_at(system, "skills", key)
        score = _score_of(skill, usual)
        share = _SHARES.get(text_at(skill, "value"), 0)
        trained = max(math.floor(share * bonuses.proficiency), _untrained(score, flags, bonuses, is_2024=is_2024))
        extra = _own_bonus(block, name, text_at(skill, "bonuses", "check"), bonuses)
        total = bonuses.modifiers[score] + trained + extra
        if share or total != bonuses.modifiers[usual]:
            block.parts.append(BonusPart(name, total))


def _read_initiative(block: Block, stored: Record, flags: Record, bonuses: Bonuses, *, is_2024: bool) -> None:
    """Fill in an actor's initiative, as in `+7 advantage`, unless it is a plain roll of DEX.

    Alert adds a doubt that says which edition's bonus was taken.
    """
    score = _score_of(stored, "DEX")
    total = bonuses.modifiers[score] + _own_bonus(block, "initiative", text_at(stored, "bonus"), bonuses)
    if flags.get("initiativeHalfProf"):  # As old versions have Jack of All Trades.
        total += bonuses.proficiency // 2
    elif not is_2024:
        total += _untrained(score, flags, bonuses, is_2024=False)
    if flags.get("initiativeAlert"):
        alert = bonuses.proficiency if is_2024 else _OLD_ALERT
        total += alert
        block.doubts.append(f"I added {alert} to initiative for Alert, by the rules of {2024 if is_2024 else 2014}.")
    mode = number_at(stored, "roll", "mode") or 0
    has_advantage = bool(mode > 0 or flags.get("initiativeAdv") or (is_2024 and flags.get("remarkableAthlete")))
    has_disadvantage = bool(mode < 0 or flags.get("initiativeDisadv"))
    if has_advantage != has_disadvantage:
        block.lines["Init"] = f"{total:+} {'advantage' if has_advantage else 'disadvantage'}"
    elif total != bonuses.modifiers["DEX"]:
        block.lines["Init"] = f"{total:+}"


def _score_of(roll: Record, usual: str) -> str:
    """Name the score that the actor has chosen for a skill or for initiative, or else the usual one."""
    chosen = text_at(roll, "ability").upper()
    return chosen if chosen in SCORES else usual


def _untrained(score: str, flags: Record, bonuses: Bonuses, *, is_2024: bool) -> int:
    """Return what Remarkable Athlete or Jack of All Trades adds to an untrained check with this score, or 0."""
    if flags.get("remarkableAthlete") and score in _BODILY and not is_2024:
        return math.ceil(bonuses.proficiency / 2)
    return bonuses.proficiency // 2 if flags.get("jackOfAllTrades") else 0


def _own_bonus(block: Block, roll: str, formula: str, bonuses: Bonuses) -> int:
    """Work out a roll's own bonus. One with dice or an unknown term counts as 0, and adds a doubt to the block."""
    bonus = bonuses.total(formula)
    if bonus is None:
        block.doubts.append(f"I left out the bonus {quoted(formula)} on {roll}.")
    return bonus or 0
