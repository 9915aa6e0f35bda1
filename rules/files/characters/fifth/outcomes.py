"""Reading what a hit or a failed save does, in the wording of 2014 and of 2024."""

import re

from rules.files.characters.parts import Payload

DAMAGE_TYPES = (
    *("acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic"),
    *("piercing", "poison", "psychic", "radiant", "slashing", "thunder"),
)
CONDITIONS = (
    *("blinded", "charmed", "deafened", "frightened", "grappled", "incapacitated", "invisible"),
    *("paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious"),
)

DICE = r"[0-9]{1,3}d[0-9]{1,3}(?: ?[+-] ?[0-9]{1,3}(?:d[0-9]{1,3})?){0,3}"
_TYPE = "|".join(DAMAGE_TYPES)
_CONDITION = "|".join(CONDITIONS)
_DAMAGE = re.compile(
    rf"(?:(?:[0-9]{{1,4}} ?)?\( ?(?P<bracketed>{DICE}) ?\)|(?P<plain>{DICE}|\b[0-9]{{1,4}})) ?(?:points of )?"
    rf"(?:magical )?(?:(?P<type>{_TYPE})(?:(?:,? or|,) (?:{_TYPE}))*(?: damage)?|damage|(?<=\))|(?<=\) )"
    r"|(?:(?<=d[0-9])|(?<=d[0-9]{2})|(?<=[0-9][+-][0-9])|(?<=[0-9][+-][0-9]{2}))(?=,|$))"  # Dice alone: `1d6+3`.
)
_LEADS_TO_DAMAGE = re.compile(r"(?:^|\b(?:takes?|taking|suffers?) )$")
_ADDS_DAMAGE = re.compile(r"(?:\bplus|\+|^,? ?and) $")
_LIMITS_DAMAGE = re.compile(r" (?:if|when|while|against|for (?:every|each)|at the (?:start|end)|to)\b")
_GAINS = re.compile(
    r"(?:^|\b(?:is|be|becomes?|falls?|has the|have the|gains? the|and) )(?:also |magically |knocked )*"
    rf"((?:{_CONDITION})(?:(?:,? and |, )(?:{_CONDITION}))*)\b"
)
_SUPPOSITION = re.compile(r"\b(?:if|unless|when|whenever|instead|provided|can|against)\b[^,]*,?")
# The bot knows no sizes or kinds of creature, so what depends on them alone is taken to apply.
_USUALLY_TRUE = re.compile(
    r"if (?:the target|it) is (?:an? )?(?:(?:medium|large|huge) or smaller(?: creature)?|creature\b[^,]*|humanoid),?"
    r"|if the \w+ isn't already [^,]*,?|against (?:this magic|disease|being [a-z ]+)"
)
_FOLLOWS = re.compile(rf"(?:until (?:this|the) (?:grapple|poison) ends|while (?:{_CONDITION})(?: in this way)?),")
_DURATION = re.compile(r"\bfor ([0-9]{1,3}) (round|minute|hour|day)s?\b")
_SHORT_UNITS = {"minute": "min", "hour": "h"}
_NEXT_TURN = re.compile(r"until the (?:start|end) of [^.]{0,40}next turn")
_REPEATS = re.compile(r"repeats? the sav(?:e|ing throw) at the end of each of")
_HALF = re.compile(r"\bhalf (?:as much|damage|on|the (?:\w+ )?damage)")
_SENTENCE_END = re.compile(r"(?<!\bft)\. ?(?=[a-z]|$)|\n")
# Words that add no rule to the damage and conditions beside them.
_FILLER = re.compile(
    rf"\b(?:{_CONDITION}|the|a|an|it|its|is|be|become|becomes|falls?|has|have|and|or|plus|target|creature|takes?|taking"
    r"|on|failed|fails|failure|save|successful|success|one|damage|only|knocked|magically|also|conditions?|must|make"
    r"|succeed|can|their|turns|ending|effect|itself|hit|succeeds|automatically|after|minute|escape|dc|range|reach|ft)\b|[^a-z]"
)


def sentences(text: str) -> list[str]:
    """Split a text, which must be in small letters, into its sentences. The stop of `ft.` does not end one."""
    return [each.strip() for each in _SENTENCE_END.split(text) if each.strip()]


def read_outcome(text: str) -> tuple[Payload, bool]:
    """Return what the text does to a target, and whether it says more than that.

    The text is in small letters, and begins where the effect does. Damage comes from its first sentence alone. Being
    unconscious until one takes damage is read as `asleep`.
    """
    first, *later = sentences(text) or [""]
    outcome = Payload(damage=_damage(first), save_ends=bool(_REPEATS.search(text)), half=bool(_HALF.search(text)))
    for sentence in [first, *_continuing(later)]:
        certain = _SUPPOSITION.sub("", _FOLLOWS.sub("", _USUALLY_TRUE.sub("", sentence)))
        gained = [name for match in _GAINS.finditer(certain) for name in re.findall(_CONDITION, match[1])]
        outcome.conditions += [name for name in dict.fromkeys(gained) if name not in outcome.conditions]
        if gained and not outcome.duration:
            outcome.duration = _duration(certain)
    if outcome.conditions == ["unconscious"] and "takes damage" in text:
        outcome.conditions = ["asleep"]
    outcome.save_ends &= bool(outcome.conditions)
    outcome.half &= bool(outcome.damage)
    return outcome, _says_more(text, outcome)


def _damage(sentence: str) -> list[str]:
    """List the damage that a sentence always deals, each as dice and a type: `2d6+3 piercing`.

    An alternative, such as `or 8 (1d10 + 3) if used with two hands`, is left out.
    """
    found: list[str] = []
    place = 0
    for match in _DAMAGE.finditer(sentence):
        before = sentence[place : match.start()]
        place = match.end()
        joins = _ADDS_DAMAGE.search(before) if found else _LEADS_TO_DAMAGE.search(before)
        is_limited = _LIMITS_DAMAGE.match(sentence, place) and (found or before)
        if joins and not is_limited:
            dice = (match["bracketed"] or match["plain"]).replace(" ", "")
            found.append(f"{dice} {match['type']}" if match["type"] else dice)
    return found


def _continuing(later: list[str]) -> list[str]:
    """Return the leading sentences that go on describing the target's state, such as `the target is grappled`.

    They end before the first that tells of something else.
    """
    kept = []
    for sentence in later:
        plain = _USUALLY_TRUE.sub("", sentence).strip()
        if not (_FOLLOWS.match(plain) or re.match(r"(?:the target|the creature|it) (?:is|has the) ", plain)):
            break
        kept.append(sentence)
    return kept


def _duration(sentence: str) -> str:
    """Read how long a sentence's conditions last, such as `1 min` or `24 h`. Empty if it does not say.

    Anything that lasts until somebody's next turn is `1 round`.
    """
    if match := _DURATION.search(sentence):
        amount = int(match[1])
        unit = match[2]
        if unit == "day":
            return f"{24 * amount} h"
        return f"{amount} {_SHORT_UNITS.get(unit, unit)}"
    return "1 round" if _NEXT_TURN.search(sentence) else ""


def _says_more(text: str, outcome: Payload) -> bool:
    """Whether a text holds any rule beyond the damage and conditions that were read from it."""
    if len(_DAMAGE.findall(text)) > len(outcome.damage):
        return True
    for understood in (_DAMAGE, _USUALLY_TRUE, _FOLLOWS, _DURATION, _NEXT_TURN, _REPEATS, _HALF, _FILLER):
        text = understood.sub(" ", text)
    return bool(text.strip())
