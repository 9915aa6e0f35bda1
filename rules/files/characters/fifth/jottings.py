"""Fifth-edition blocks as referees jot them down: with no heading of Actions, and as `Claw (x2). +7 to hit, 2d6+4`."""

import re

from rules.files.characters.fifth.actions import read_action, read_title
from rules.files.characters.fifth.block import Block, Feature
from rules.text.names import fold, quoted

_HEADINGS = ("attack", "attacks", "melee", "ranged", "weapon", "weapons", "action", "actions")
_NAMED_ATTACK = re.compile(r"(?P<name>[^\W\d_][^\d,:()+]{0,40}?)[,:]? (?P<text>[+-][0-9]{1,2}\b.*)")
_NEXT_ATTACK = re.compile(r"(?:[,;] (?:or )?| or )(?=[^\W\d_][^\d,:()+]{0,40}? [+-][0-9]{1,2}\b)")
TIMES = re.compile(r"\((?:[x×] ?([2-9])|([2-9]) ?[x×])\)| [x×]([2-9])$")
_FIGURES = re.compile(r"[0-9]d[0-9]|[+-][0-9]{1,2} to hit|\bdc ?[0-9]")


def sort_out(block: Block) -> None:
    """Rewrite a block's features, in place, as print would have them, with a doubt for each guess.

    Attacks under one title become separate features. In a block with no actions, a trait that reads as one becomes one.
    In a block with no multiattack, a title such as `Claw (x2)` adds one.
    """
    block.features = [each for feature in block.features for each in _attacks_under(feature)]
    if all(feature.section != "action" for feature in block.features):
        block.features = [_as_action(block, feature) for feature in block.features]
    _add_repeated_attack(block)


def _attacks_under(feature: Feature) -> list[Feature]:
    """Split `Attacks: Club +6 (2d8+4), Rock +6 (2d10+4)` into a feature for each attack. Any other stays whole."""
    if fold(feature.title) not in _HEADINGS or "attack" in fold(feature.text):
        return [feature]
    attacks = [_NAMED_ATTACK.fullmatch(each) for each in _NEXT_ATTACK.split(feature.text)]
    if not all(attacks):
        return [feature]
    return [Feature(feature.section, attack["name"], attack["text"]) for attack in attacks if attack]


def _as_action(block: Block, feature: Feature) -> Feature:
    """Return a trait as an action if it is a multiattack, rolls to hit, or runs and is aimed or limited in use.

    Another trait with dice or a DC stays a trait, and adds a doubt to the block.
    """
    if feature.section != "trait" or "spellcasting" in fold(feature.title):
        return feature
    action = read_action(feature.title, feature.text)
    is_used = action.costs or any(each.startswith(("range", "cone", "line")) for each in action.where)
    if fold(action.name) == "multiattack" or action.to_hit is not None or (action.runs and is_used):
        return feature._replace(section="action")
    if _FIGURES.search(fold(feature.text)):
        block.doubts.append(f"No heading says that {quoted(action.name)} is an action, so it is a trait, by name only.")
    return feature


def _add_repeated_attack(block: Block) -> None:
    """Give a block with no multiattack one for each action titled like `Claw (x2)`, as alternatives, with a doubt."""
    if any(fold(feature.title).startswith("multiattack") for feature in block.features):
        return
    routines = []
    for feature in block.features:
        if feature.section == "action" and (times := TIMES.search(feature.title)):
            name, _ = read_title(feature.title)
            routines.append(f"makes {times[times.lastindex or 0]} {name} attacks")
            block.doubts.append(f"I took {quoted(feature.title)} for a multiattack of that alone.")
    if routines:
        block.features.append(Feature("action", "Multiattack", f"It {'. Or it '.join(routines)}."))
