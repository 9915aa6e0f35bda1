"""Recognising weapons, armour and other things in free text. `phrases` tries these in turn with its own."""

import re

from rules.files.characters.glossary import Glossary
from rules.files.characters.parts import ArmourPart, ItemPart, ReadPart, Verbatim, WeaponPart
from rules.files.characters.words import TRIVIA, Heading, sorts_of_weapon
from rules.sheets.parts import Part as Bracketed
from rules.sheets.parts import figure
from rules.text.names import fold, quoted

_NAME = r"[^\W\d_][^\d(:]*"
_DICE = re.compile(r"[0-9]{1,2}d[0-9]{0,3}(?: ?[+-] ?[0-9]{1,2})?", re.IGNORECASE)
_ATTACK = re.compile(
    rf"(?P<label>(?:damage|dmg|dm):? )?(?:(?P<before>{_NAME}?):? )??\(?(?P<dice>{_DICE.pattern})\)?"
    rf"(?: \(?(?P<after>{_NAME}?)\)?)?",
    re.IGNORECASE,
)
_RATING = re.compile(r"(?:(?:protection|armou?r|ar|av):? ?)?\+?([0-9]{1,3})", re.IGNORECASE)
_BARE_RATING = re.compile(r"(armou?r:? ?)?\(?\+?([0-9]{1,3})\)?", re.IGNORECASE)
_ARMOUR_NAME = re.compile(r"armou?r|jacket|vest|suit|coat|dress|plate|mail|mesh|cloth|leather|hide|shell|flak|weave")
_QUANTITY = re.compile(
    r"(?P<name>.+?) ?\(?[x×] ?(?P<count>[0-9]{1,2})\)?|(?P<count_first>[0-9]{1,2})(?: ?[x×])? (?P<name_last>.+)"
)
_TRIVIA = re.compile(rf"(?:{'|'.join(TRIVIA)}):? ?[0-9.,]+ ?(?:kg|lbs?|cr)?|[0-9.,]+ ?(?:kg|lbs?|cr)", re.IGNORECASE)
_FIGURES = re.compile(r"(?<![a-z])[0-9]{1,2}d[0-9]*\b|: ?[0-9]", re.IGNORECASE)  # Dice, or `Current STA: 30`.


def _attack(text: str, heading: Heading, glossary: Glossary) -> list[ReadPart] | None:
    """Recognise a weapon with nothing but its damage: `Claws (2D)`, `Bite 2d10` or `DAMAGE: 3d10 pincer`.

    One with no name is called Natural Weapon. None for any other phrase, and for a name and dice that nothing marks as
    a weapon.
    """
    match = _ATTACK.fullmatch(text)
    if not match or (match["before"] and match["after"]):
        return None
    name = match["before"] or match["after"] or "Natural Weapon"
    sorts = sorts_of_weapon(name)
    # A creature's block lists what its own body does, under DAMAGE or with the dice first.
    if not match["before"]:
        sorts.append("melee")
    # `Horror Factor 2d6` is no weapon: something must say that it is one.
    is_weapon = sorts or match["label"] or "(" in text or heading == "weapon" or glossary.gear(name)
    return [WeaponPart(glossary.gear(name) or name, match["dice"], sorts)] if is_weapon else None


def _rated(text: str, heading: Heading, glossary: Glossary) -> list[ReadPart] | None:
    """Recognise gear with one number in brackets, or a bare rating of armour. None for any other phrase.

    The number is armour's rating, `Vest (+4)`, or a weapon's count, `Frag Grenade (3)`. Any other thing is a plain
    item, and so is armour in a game that takes none. What may be an attack with its bonus, `Sword (+4)`, gives None.
    """
    bare = _BARE_RATING.fullmatch(text)
    if bare and (bare[1] or heading == "armour"):
        return [ArmourPart("", int(bare[2]))]
    bracketed = Bracketed.of(text)
    name = bracketed.name
    inside = bracketed.bracketed
    rating = _RATING.fullmatch(inside[0]) if len(inside) == 1 and not figure(name) else None
    if rating is None:
        return None
    if glossary.is_weapon(name):
        return [WeaponPart(name, count=int(rating[1]))] if inside[0].isdecimal() else None
    if heading == "armour" or glossary.is_armour(name) or _ARMOUR_NAME.search(fold(name)):
        return [ArmourPart(name, int(rating[1]))] if glossary.takes("armour") else [ItemPart(text)]
    is_attack = glossary.takes("action") and heading != "item" and inside[0].startswith("+")
    return None if is_attack or inside[0][0].isalpha() else [ItemPart(text)]


def _listed_gear(text: str, heading: Heading, glossary: Glossary) -> list[ReadPart] | None:
    """Recognise gear of the catalogue: alone, counted (`2 Frag Grenades`), or with figures of its own in brackets.

    A weight, cost or the like in the brackets is left out with a doubt. None for any other phrase.
    """
    if name := glossary.gear(text):
        return [Verbatim(name)]
    if many := _QUANTITY.fullmatch(text):
        plural = many["name"] or many["name_last"]
        count = int(many["count"] or many["count_first"])
        if name := glossary.gear(plural) or glossary.gear(plural.removesuffix("s")):
            return [WeaponPart(name, count=count)]
    bracketed = Bracketed.of(text)
    name = glossary.gear(bracketed.name) if bracketed.bracketed else None
    if name is None:
        number = figure(text)
        return [Verbatim(text)] if number and glossary.gear(number.label) else None
    kept = [each for each in bracketed.bracketed if not _TRIVIA.fullmatch(each)]
    gear = Verbatim(f"{name} ({', '.join(kept)})" if kept else name)
    if trivia := [each for each in bracketed.bracketed if each not in kept]:
        gear.doubt = f"Left out of {quoted(text)}: {quoted(', '.join(trivia))}."
    return [gear]


GEAR_RECOGNISERS = [_attack, _rated, _listed_gear]


def unknown_thing(text: str, heading: Heading, glossary: Glossary) -> ItemPart:
    """Make a plain item of an unrecognised phrase in a list of gear.

    It gets a doubt if the user may expect it to work in a fight: it is listed as a weapon or armour, has dice or a
    figure, is named like a weapon, or is spelt much like listed gear.
    """
    item = ItemPart(text)
    sounds_armed = bool(sorts_of_weapon(text.rpartition(" ")[2]))  # A sonic knife, but no rifle scope.
    if heading != "item" or _FIGURES.search(text) or glossary.is_like_gear(text) or sounds_armed:
        item.doubt = f"I have no figures for {quoted(text)}, so it is only an item."
    return item
