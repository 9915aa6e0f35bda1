"""The others that a `/check` names: an opponent with their own skill, and an ally who is aided."""

import re

from rules.engine import lookup
from rules.engine.play import AnyPlay
from rules.engine.state import AnyCombatant
from rules.text.names import containing, exact, tidy
from rules.text.refusal import Refusal

AID = "aid"
_AID_SOMEBODY = re.compile(rf"(?i)(?:^|(?<=[,;])) *{AID}(?:s|ing)?[ :]+(?!another\b)(?P<ally>[^,; ][^,;]*)")
_JOINT = re.compile(r"(?i)^(?:[:,-] ?|with |using )")  # What may stand between a name and a skill.
_GAP = re.compile(r"(?:'s|[:,])? ")  # Where a name may end.
_SEARCHED = 200  # Characters of the text within which the name must end.


def find_opponent(play: AnyPlay, typed: str) -> tuple[AnyCombatant, str]:
    """Split text such as `Guard 2 Recon` into the opponent and their skill, which is "" if none follows the name.

    Refuses if the name fits no combatant whom the caller can see, or several.
    """
    names = [piece.name for piece in play.visible(play.caller)]
    text = tidy(typed)
    if containing(text, names) or exact(text, names):
        return lookup.find_combatant(play, text), ""
    splits = [(text[: gap.start()], text[gap.end() :]) for gap in _GAP.finditer(text[:_SEARCHED])]
    for fits in (exact, containing):
        for name, rest in reversed(splits):
            skill = _JOINT.sub("", rest)
            if skill.startswith("(") and skill.endswith(")"):
                skill = skill[1:-1]
            if skill[:1].isalpha() and fits(name, names) and not exact(skill, names):
                return lookup.find_combatant(play, name), skill
    return lookup.find_combatant(play, text), ""


def split_aid(play: AnyPlay, situation: str | None, ally: str | None) -> tuple[str | None, AnyCombatant | None]:
    """Find the ally whom a check aids: named in the option `aid`, or in the situation after that word.

    Returns the situation and the ally, or None. If there is an ally, the situation has the bare word `aid` in place of
    any `aid Mara`. Refuses an unknown name, and any ally in a game with no rule for aid.
    """
    if situation and (named := _AID_SOMEBODY.search(situation)):
        ally = ally or named["ally"]
        situation = f"{situation[: named.start()]},{situation[named.end() :]}"
    if not ally:
        return situation, None
    if AID not in play.catalogue.words:
        raise Refusal(f"{play.rules.title} has no rule for aid. The ally can put a bonus in dm, or get /effect add.")
    return f"{situation or ''}, {AID}", lookup.find_combatant(play, ally)
