"""Reading which attacks a Multiattack makes."""

import re

from rules.files.characters.fifth.outcomes import sentences
from rules.files.characters.parts import ActionPart, Routine
from rules.files.characters.words import NUMBERS

_NUMBER = rf"\b({'|'.join(NUMBERS)}|[1-9])\b"
_COUNT = re.compile(rf"(?<!each ){_NUMBER}(?! of\b)")
_CHOICE = re.compile(rf"(?:,? |-+)or (?=(?:it |the \w+ )?(?:makes |uses )?(?:{'|'.join(NUMBERS)})\b)")
_ALTERNATIVE = re.compile(r"(?:or|alternatively|in \w+ form)\b")
_ALSO = re.compile(r"can also make (?:an?|one) (.+) attack")
_ONLY_ONE = re.compile(r",? only one of which")
_DICE_BONUS = re.compile(r"([0-9]+)(?:d([0-9]+))?")


def read_routines(text: str, actions: list[ActionPart]) -> list[Routine]:
    """Read a Multiattack's text as its alternative routines, each a count of attacks by name.

    Only the `actions` that roll to hit and can be run count. A routine of fewer than two attacks is left out.
    """
    attacks = [each for each in actions if each.runs and each.to_hit is not None]
    about_attacks = [each for each in sentences(text.casefold()) if re.search(r"\bmakes?\b|attacks", each)]
    if not about_attacks:
        return []
    first, *later = about_attacks
    routines: list[Routine] = []
    for sentence in [first, *filter(_ALTERNATIVE.match, later)]:
        # In `makes three attacks: one with its bite and two with its claws`, the list says it all.
        listing = re.split(r"attacks ?(?::|-+|,(?= one))", sentence, maxsplit=1)[-1]
        for choice in _CHOICE.split(listing):
            routines += [each for each in _routines_in(choice, attacks) if each not in routines]
    for sentence in later:
        extra = _ALSO.search(sentence)
        if routines and extra and (named := _named_in(extra[1], attacks)):
            routines[0][named[0].name] = 1
    return [each for each in routines if sum(each.values()) > 1]


def _routines_in(choice: str, attacks: list[ActionPart]) -> list[Routine]:
    """Read one alternative of a Multiattack, such as `two claw attacks`, as routines: counts of attacks by name.

    A count that names several attacks gives a routine for each. Where it names none, as in `two melee attacks`, the
    most damaging attack that fits is taken. Several counts make one routine. If nothing fits, either the list or its
    one routine is empty.
    """
    choice, *only_one = _ONLY_ONE.split(choice)
    counted = _counts_in(choice)
    if len(counted) != 1:
        return [_mixed_routine(counted, attacks)]
    [(count, words)] = counted
    if named := _named_in(words, attacks):
        return [{each.name: count} for each in named]
    if not re.fullmatch(r" (?:melee |ranged |weapon )*attacks\b.*", words):
        return []
    once = _named_in("".join(only_one), attacks)[:1]
    fitting = [each for each in attacks if each not in once and _fits(each, words)]
    ranked = sorted(fitting, key=_average_damage, reverse=True)
    if "different" in words:
        return [{each.name: 1 for each in ranked[:count]}]
    if not ranked:
        return []
    routine = {each.name: 1 for each in once}
    routine[ranked[0].name] = count - len(once)
    return [routine]


def _counts_in(choice: str) -> list[tuple[int, str]]:
    """Split a text at its numbers, and list each number with the words after it: `(2, " with its claws")`."""
    _, *pieces = _COUNT.split(choice)  # A number, its words, the next number, and so on.
    numbers = [NUMBERS.get(number) or int(number) for number in pieces[::2]]
    return list(zip(numbers, pieces[1::2], strict=True))


def _mixed_routine(counted: list[tuple[int, str]], attacks: list[ActionPart]) -> Routine:
    """Read a routine of several counts: `one with its bite and two with its claws`.

    Where a count offers a choice of attacks, the first is taken.
    """
    routine: Routine = {}
    for count, words in counted:
        if named := _named_in(words, attacks):
            first = named[0].name
            routine[first] = routine.get(first, 0) + count
    return routine


def _named_in(words: str, attacks: list[ActionPart]) -> list[ActionPart]:
    """List the attacks that the words name, singular or plural, in the order named.

    If none is named in full, the last word of a name is enough.
    """
    stems = _stems(words)
    places = {each.name: stems.find(_stems(each.name.casefold())) for each in attacks}
    if max(places.values(), default=0) < 0:  # `its stinger` names Tail Stinger.
        places = {each.name: stems.find(_stems(each.name.casefold().rpartition(" ")[2])) for each in attacks}
    named = [each for each in attacks if places[each.name] >= 0]
    # `tail spikes` names Tail Spike, and not Tail.
    named.sort(key=lambda each: (places[each.name], -len(each.name)))
    by_place: dict[int, ActionPart] = {}
    for attack in named:
        by_place.setdefault(places[attack.name], attack)
    return list(by_place.values())


def _stems(words: str) -> str:
    """Reduce words to their singulars, with a space at each end, so that only whole words match."""
    singular = (word.replace("hooves", "hoof").removesuffix("s") for word in re.findall(r"[^\W_]+", words))
    return f" {' '.join(singular)} "


def _fits(attack: ActionPart, words: str) -> bool:
    """Whether an attack is of the kind that words such as `two ranged attacks` ask for.

    Words without `ranged` ask for melee. An attack with both a reach and a range fits either.
    """
    has_range = any(each.startswith("range") for each in attack.where)
    has_reach = any(each.startswith("reach") for each in attack.where)
    if "ranged" in words:
        return has_range
    return has_reach or not has_range


def _average_damage(attack: ActionPart) -> float:
    """Add up the average of each die and each number in an attack's damage."""
    terms = _DICE_BONUS.findall(" ".join(attack.outcome.damage))
    return sum(int(count) * (int(sides) + 1) / 2 if sides else int(count) for count, sides in terms)
