"""A Foundry dnd5e item's description, as Foundry would show it.

The stored text holds no figures, but commands that fetch them: `[[/attack extended]]. [[/damage average extended]].`
"""

import re
from collections.abc import Mapping

from rules.files.characters.fifth.foundry_rolls import (
    Bonuses,
    attack_ability,
    bonus_to_hit,
    damage_of,
    save_basis,
    save_difficulty,
)
from rules.files.characters.fifth.outcomes import DAMAGE_TYPES, DICE
from rules.files.characters.markup import plain_text
from rules.files.characters.records import Record, record_at, text_at

# Inline rolls and links, such as `[[/r 1d6 + 2]]` and `&Reference[prone]`. The group that matches is what to keep.
_LINK = re.compile(
    r"(?:\[\[[^\[\]]*\]\]|[@&][\w;]+\[[^\[\]]*\])\{([^{}]*)\}|\[\[/r ([^\[\]]*)\]\]|&[\w;]+\[(\w+)[^\[\]]*\]"
)
_COMMAND = re.compile(r"\[\[(?P<name>/attack|/damage|/item|lookup)\b(?P<arguments>[^\[\]]{0,200})\]\](?!\{)")
_DAMAGE_TYPE = re.compile("|".join(DAMAGE_TYPES))
_MOST_COMMANDS = 50  # In one description. Each is worked out afresh.


def description_of(system: Record, bonuses: Bonuses, item_names: Mapping[str, str]) -> str:
    """Return an item's description as plain text, with the figures and names that its commands stand for.

    `item_names` has the names of the bearer's items, by id. A command that cannot be worked out stays as it is.
    """

    def shown(command: re.Match[str]) -> str:
        """Return the words that stand for one command."""
        arguments = command["arguments"].strip()
        if command["name"] == "/item":
            return item_names.get(arguments.removeprefix("."), arguments)
        if command["name"] == "/attack":
            words = _attack_words(arguments, system, bonuses)
        elif command["name"] == "/damage":
            words = _damage_words(arguments, system, bonuses)
        else:
            words = _looked_up(arguments, system, bonuses)
        return words or command[0]

    text = _COMMAND.sub(shown, text_at(system, "description", "value"), count=_MOST_COMMANDS)
    return plain_text(_LINK.sub(lambda link: link[1] or link[2] or link[3] or "", text))


def _activity_meant(arguments: str, system: Record, types: tuple[str, ...]) -> Record:
    """Find the activity that a command names by `activity=ID`, or if it names none, the item's first of these types.

    The record is empty if there is no such activity.
    """
    if named := re.search(r"activity=(\w+)", arguments):
        return record_at(system, "activities", named[1])
    for activity in record_at(system, "activities").values():
        if text_at(activity, "type") in types:
            return record_at(activity)
    return {}


def _attack_words(arguments: str, system: Record, bonuses: Bonuses) -> str:
    """Write an `/attack` command as `Attack Roll: +4`. Empty if the bonus cannot be worked out."""
    attack = _activity_meant(arguments, system, ("attack",))
    to_hit = bonus_to_hit(system, attack, bonuses) if attack else None
    return "" if to_hit is None else f"Attack Roll: {to_hit:+}"


def _damage_words(arguments: str, system: Record, bonuses: Bonuses) -> str:
    """Write a `/damage` command as `2d6 fire`, or an `extended` one as `Hit: 2d6 fire damage`.

    The dice are the command's own, or else an activity's. The text is empty if they cannot be worked out.
    """
    if own_dice := re.search(rf"\b{DICE}\b", arguments):
        if "@" in arguments:
            return ""
        damage = [" ".join([own_dice[0], *_DAMAGE_TYPE.findall(arguments)[:1]])]
    else:
        activity = _activity_meant(arguments, system, ("attack", "save", "damage"))
        if text_at(activity, "type") == "attack":
            ability = attack_ability(system, activity, bonuses)
        else:
            ability = save_basis(activity, bonuses)
        damage = damage_of(system, activity, bonuses, ability) or []
    words = " damage plus ".join(damage)
    return f"Hit: {words} damage" if words and "extended" in arguments else words


def _looked_up(arguments: str, system: Record, bonuses: Bonuses) -> str:
    """Return the value that a `lookup` command asks for, such as `@target.template.size`. Empty if there is none.

    The bearer's name is given as `creature`.
    """
    path = arguments.partition(" ")[0].removeprefix("@")
    activity = _activity_meant(arguments, system, ("save",))
    if path == "name":
        return "creature"
    if path == "save.dc.value":
        return str(save_difficulty(activity, bonuses) or "")
    return text_at(activity, *path.split("."))
