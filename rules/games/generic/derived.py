"""Works out the figures that follow from a sheet's own: modifiers, proficiency, speed, and each action's numbers."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rules.dice import plain
from rules.text import Refusal, exact, units
from .attack_model import FINESSE, SPELL, Attack, Landing
from .catalogue import Catalogue
from .payloads import terms_of, with_bonus, with_more_dice
from .sheet import Sheet

FLYING = "Fly"
OTHER_SPEEDS = (FLYING, "Swim", "Climb", "Burrow")  # These are kept among a sheet's free figures.


def by_rank(table: Sequence[int], rank: int) -> int:
    """Return a table's entry for a rank, counting from 1. A rank beyond either end gets that end's entry."""
    return table[min(max(rank, 1), len(table)) - 1]


def modifier(sheet: Sheet, catalogue: Catalogue, score: str | None) -> int:
    """Return what a score adds to a roll: +4 for STR 18.

    It is 0 for a score that the sheet lacks, and in a game whose scores are rolled under.
    """
    scores = catalogue.figures.scores
    if scores.use != "modifier" or score not in sheet.scores:
        return 0
    return (sheet.scores[score] - scores.average) // 2


def proficiency(sheet: Sheet, catalogue: Catalogue) -> int:
    """Return a sheet's proficiency bonus: the one given, else the one for its level, or for level 1 if it has none."""
    if sheet.proficiency is not None:
        return sheet.proficiency
    return by_rank(catalogue.figures.levels.proficiency, sheet.level or 1)


def hit_dice_count(sheet: Sheet) -> int:
    """Count the sheet's hit dice, spent ones included; 0 if it has none."""
    return plain(sheet.hit_dice).count if sheet.hit_dice else 0


def attack_bonus(sheet: Sheet, catalogue: Catalogue) -> int:
    """Return the bonus for a sheet's attacks that have none of their own: the one given, else by hit dice, else 0.

    A plus on the hit dice counts as one more die.
    """
    if sheet.attack_bonus is not None:
        return sheet.attack_bonus
    table = catalogue.figures.hit_dice.attack_bonus
    if not (table and sheet.hit_dice):
        return 0
    dice = plain(sheet.hit_dice)
    return by_rank(table, dice.count + 1 if dice.plus > 0 else dice.count)


def initiative_bonus(sheet: Sheet, catalogue: Catalogue) -> tuple[str, int]:
    """Return the name and the value of what a sheet adds to its initiative dice.

    With no `Init` and no dice of its own, that is the game's initiative score: its modifier, or all of it where scores
    are rolled under. Otherwise, or if the sheet lacks that score, it is `Init` and its value, or 0.
    """
    scores = catalogue.figures.scores
    if sheet.init is not None or sheet.init_dice or scores.initiative not in sheet.scores:
        return "Init", sheet.init or 0
    if scores.use == "under":
        return scores.initiative, sheet.scores[scores.initiative]
    return scores.initiative, modifier(sheet, catalogue, scores.initiative)


def speed(sheet: Sheet, usual: float) -> float:
    """Return a sheet's metres in a round: the better of walking and flying, or failing both its best other speed.

    `usual` is the walking speed of a sheet that gives none.
    """
    walking = usual if sheet.speed is None else sheet.speed
    if not sheet.figures:
        return walking
    others = {}
    for name in OTHER_SPEEDS:
        label = exact(name, sheet.figures)
        others[name] = _metres_in(sheet.figures[label]) if label else 0
    return max(walking, others[FLYING]) or max(others.values())


def _metres_in(figure: str) -> float:
    """Read a figure such as `60 ft` as metres. It is 0 if it is no distance."""
    try:
        return units.metres(figure, in_squares=True) or 0
    except Refusal:
        return 0


def filled(action: Attack, sheet: Sheet, catalogue: Catalogue) -> Attack:
    """Return an action with its bonus to hit, DC, damage and healing worked out from a sheet's scores and level.

    A cantrip's dice or attacks grow with the level. Figures that the action gives itself are kept. The result has no
    `ability`, `plus` or `cantrip` left to apply, and is marked `magical` if the action was. The action that is passed
    in is not changed.
    """
    if "cantrip attacks" in action.switches:
        action = _with_cantrip_attacks(action, sheet, catalogue)
    rolls_to_hit = action.to_hit is None and action.chance is None and action.landing is Landing.ROLL
    if not (action.ability or action.plus or "cantrip" in action.switches):
        bonus = attack_bonus(sheet, catalogue) if rolls_to_hit else 0
        return action.model_copy(update={"to_hit": bonus}) if bonus else action
    own_modifier = _modifier_for(action, sheet, catalogue)
    trained = own_modifier + proficiency(sheet, catalogue) if action.ability else attack_bonus(sheet, catalogue)
    is_spell = action.ability == SPELL
    update: dict[str, Any] = {"ability": None, "plus": None}
    if rolls_to_hit:
        to_hit = sheet.spell_attack if is_spell and sheet.spell_attack is not None else trained
        update["to_hit"] = to_hit + (action.plus or 0)
    if action.save and action.dc is None and action.ability:
        usual_dc = catalogue.figures.levels.spell_dc + trained
        update["dc"] = sheet.spell_dc if is_spell and sheet.spell_dc is not None else usual_dc
    added = own_modifier if not is_spell or "add modifier" in action.switches else 0
    update |= _filled_dice(action, sheet, catalogue, added)
    update["switches"] = [name for name in action.switches if name not in ("add modifier", "cantrip", "magical")]
    if action.is_magical:
        update["switches"].append("magical")
    return action.model_copy(update=update)


def _cantrip_steps(sheet: Sheet, catalogue: Catalogue) -> int:
    """Count the levels at which cantrips grow that the sheet has reached."""
    return sum((sheet.level or 1) >= level for level in catalogue.figures.levels.cantrips)


def _with_cantrip_attacks(action: Attack, sheet: Sheet, catalogue: Catalogue) -> Attack:
    """Return a copy of a cantrip with the attacks that the sheet's level gives, in place of `cantrip attacks`.

    A number of attacks that the action gives itself is kept.
    """
    steps = _cantrip_steps(sheet, catalogue)
    attacks = action.attacks or (1 + steps if steps else None)
    switches = [name for name in action.switches if name != "cantrip attacks"]
    return action.model_copy(update={"attacks": attacks, "switches": switches})


def _modifier_for(action: Attack, sheet: Sheet, catalogue: Catalogue) -> int:
    """Return the modifier of the score behind an action, or 0 if it has none or the sheet lacks it.

    A finesse weapon takes the best of several scores. So does a spell, unless the sheet names its casting score.
    """
    scores = catalogue.figures.scores
    choices = [action.ability]
    if action.ability == FINESSE:
        choices = list(scores.finesse)
    elif action.ability == SPELL:
        choices = [sheet.casting] if sheet.casting else list(scores.casting)
    return max((modifier(sheet, catalogue, name) for name in choices if name in sheet.scores), default=0)


def _filled_dice(action: Attack, sheet: Sheet, catalogue: Catalogue, added: int) -> dict[str, str]:
    """Return an action's damage and healing dice with `added` on them, by field, and a cantrip's grown with level.

    Damage also gets the action's magic plus. Dice that were written with a number of their own get no other.
    """
    update = {}
    if action.damage != "0":
        damage = action.damage
        dice = terms_of(damage)[0].dice
        if "cantrip" in action.switches:
            damage = with_more_dice(damage, dice.count * _cantrip_steps(sheet, catalogue))
        if not (dice.count and dice.plus):
            damage = with_bonus(damage, added + (action.plus or 0))
        update["damage"] = damage
    for name in ("heal", "temp"):
        healing = getattr(action, name)
        if healing and not plain(healing).plus:
            update[name] = str(replace(plain(healing), plus=added))
    return update


def upcast(action: Attack, levels: int) -> Attack:
    """Return an action with the targets, attacks and dice that it gains from a slot `levels` above its own.

    It gains only those that its `upcast` parts promise. The dice go on its healing or temporary HP if it has any, and
    otherwise on any damage.
    """
    if not levels:
        return action
    update: dict[str, Any] = {}
    if "upcast targets" in action.switches:
        update["targets"] = (action.targets or 1) + levels
    if "upcast attacks" in action.switches:
        update["attacks"] = (action.attacks or 1) + levels
    name = next((name for name in ("heal", "temp") if getattr(action, name)), "damage")
    if action.upcast and getattr(action, name) != "0":
        more = plain(action.upcast)
        update[name] = with_more_dice(getattr(action, name), more.count * levels, more.plus * levels)
    return action.model_copy(update=update)


def without_bearer(
    weapon: Attack, listed: Attack, bearer: Sheet, catalogue: Catalogue, *, from_referee: bool
) -> Attack | None:
    """Return a weapon whose bonus to hit was written out as the `listed` one, which follows whoever holds it.

    One of the referee's combatants' always becomes that, and keeps only any magic plus and `magical`. A player's does
    only if the listed weapon, with some magic plus or none, comes to just the same in their hands, so that nothing is
    lost. Returns None if the weapon is to stay as it is, or if the listed one has a roll to hit of its own.
    """
    if weapon.to_hit is None or listed.to_hit is not None or listed.chance is not None:
        return None
    if from_referee:
        magical = [name for name in weapon.switches if name == "magical" and name not in listed.switches]
        return listed.model_copy(update={"plus": weapon.plus or listed.plus, "switches": [*listed.switches, *magical]})
    as_held = filled(weapon, bearer, catalogue)
    plus = weapon.to_hit - (filled(listed, bearer, catalogue).to_hit or 0)
    candidate = listed.model_copy(update={"plus": plus}) if plus > 0 else listed
    as_listed = filled(candidate, bearer, catalogue)
    # A plus makes a weapon magical, whether or not that was written.
    is_the_same = as_listed == as_held or (plus > 0 and as_listed.model_copy(update={"switches": []}) == as_held)
    return candidate if is_the_same else None
