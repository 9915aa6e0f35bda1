"""What Foundry's dnd5e applies to an actor's rolls, and a sheet has no place for. Each is named in a doubt."""

from rules.files.characters.fifth.block import SCORES
from rules.files.characters.fifth.foundry_rolls import properties_of
from rules.files.characters.fifth.foundry_training import SKILLS
from rules.files.characters.records import Record, list_at, number_at, record_at, system_of, text_at
from rules.text.names import listed, quoted

# The bonuses that an actor may have on all rolls of a kind, by where they are kept. None of them is applied.
_GENERAL_BONUSES = {
    ("mwak", "attack"): "melee attacks",
    ("mwak", "damage"): "melee damage",
    ("rwak", "attack"): "ranged attacks",
    ("rwak", "damage"): "ranged damage",
    ("msak", "attack"): "melee spell attacks",
    ("msak", "damage"): "melee spell damage",
    ("rsak", "attack"): "ranged spell attacks",
    ("rsak", "damage"): "ranged spell damage",
    ("abilities", "check"): "checks",
    ("abilities", "save"): "saves",
    ("abilities", "skill"): "skills",
    ("spell", "dc"): "the spell DC",
}
_FEATS = {
    "halflingLucky": "Halfling Lucky",
    "elvenAccuracy": "Elven Accuracy",
    "reliableTalent": "Reliable Talent",
    "savageAttacks": "Savage Attacks",
    "tavernBrawlerFeat": "Tavern Brawler",
    "enhancedDualWielding": "Enhanced Dual Wielding",
    "meleeCriticalDamageDice": "more dice on a critical hit",
}
_CRITICAL = 20  # The usual face of a critical hit.
_MOST_NAMED = 8  # In one doubt.


def doubts_of_actor(actor: Record) -> list[str]:
    """List a doubt for each kind of thing that changes the actor's rolls in Foundry, and is not on the sheet."""
    system = system_of(actor)
    lacking = {
        "The figures lack Foundry's bonuses": _general_bonuses(system),
        "The sheet lacks Foundry's special traits": _feats(record_at(actor, "flags", "dnd5e")),
        "The sheet lacks Foundry's changes to damage taken": _damage_changes(system),
        "The sheet lacks Foundry's advantage or disadvantage on": _roll_modes(system),
        "The sheet lacks": _states(system) + _of_items(actor),
    }
    return [f"{opening}: {listed(names, most=_MOST_NAMED)}." for opening, names in lacking.items() if names]


def _general_bonuses(system: Record) -> list[str]:
    """Name an actor's bonuses on all rolls of a kind, or on one score's, as in `“+2” on saves`."""
    formulas = {rolls: text_at(system, "bonuses", *path) for path, rolls in _GENERAL_BONUSES.items()}
    for score in SCORES:
        for roll in ("check", "save"):
            formulas[f"{score} {roll}s"] = text_at(system, "abilities", score.lower(), "bonuses", roll)
    formulas["concentration"] = text_at(system, "attributes", "concentration", "bonuses", "save")
    formulas["death saves"] = text_at(system, "attributes", "death", "bonuses", "save")
    return [f"{quoted(formula)} on {rolls}" for rolls, formula in formulas.items() if formula.strip(" +0")]


def _feats(flags: Record) -> list[str]:
    """Name the feats among an actor's flags that no figure can hold."""
    names = [name for flag, name in _FEATS.items() if flags.get(flag)]
    for kind in ("weapon", "spell"):
        lowest = number_at(flags, f"{kind}CriticalThreshold")
        if lowest and lowest != _CRITICAL:
            names.append(f"critical hits on {lowest} with a {kind}")
    return names


def _damage_changes(system: Record) -> list[str]:
    """Name what is added to or taken from each type of damage that the actor suffers, as in `fire “-3”`."""
    amounts = record_at(system, "traits", "dm", "amount")
    return [f"{kind} {quoted(text_at(amounts, kind))}" for kind in amounts if text_at(amounts, kind).strip(" +-0")]


def _roll_modes(system: Record) -> list[str]:
    """Name the skills, checks and saves that the actor always rolls with advantage or disadvantage."""
    rolls = {name: record_at(system, "skills", key) for key, (name, _) in SKILLS.items()}
    for score in SCORES:
        for roll in ("check", "save"):
            rolls[f"{score} {roll}s"] = record_at(system, "abilities", score.lower(), roll)
    rolls["concentration"] = record_at(system, "attributes", "concentration")
    rolls["death saves"] = record_at(system, "attributes", "death")
    return [name for name, roll in rolls.items() if number_at(roll, "roll", "mode")]


def _states(system: Record) -> list[str]:
    """Name an actor's exhaustion, and any passing change to their maximum of hit points."""
    states = []
    if level := number_at(system, "attributes", "exhaustion"):
        states.append(f"exhaustion {level}")
    if change := number_at(system, "attributes", "hp", "tempmax"):
        states.append(f"a passing {change:+} to the maximum of hit points")
    return states


def _of_items(actor: Record) -> list[str]:
    """Name the worn armour that hinders Stealth, and the weapons with critical hits of their own."""
    names = []
    for item in list_at(actor, "items"):
        system = system_of(item)
        name = quoted(text_at(item, "name"))
        is_noisy = "stealthDisadvantage" in properties_of(system) or system.get("stealth") is True
        if is_noisy and system.get("equipped"):
            names.append(f"the disadvantage on Stealth of {name}")
        if _has_own_criticals(system):
            names.append(f"the critical hits of {name}")
    return names


def _has_own_criticals(system: Record) -> bool:
    """Whether an item's critical hits come on another face than 20, or do more than double its dice."""
    criticals = [record_at(system, "critical")]
    for activity in record_at(system, "activities").values():
        criticals += [record_at(activity, "attack", "critical"), record_at(activity, "damage", "critical")]
    return any(
        number_at(each, "threshold") not in (None, _CRITICAL) or text_at(each, "damage") or text_at(each, "bonus")
        for each in criticals
    )
