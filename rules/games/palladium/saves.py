"""Saving throws: `Save vs magic +2` on a sheet, and a d20 for a number with `/check`.

The article has none, so the numbers are ours. A save is kept among the sheet's free figures.
"""

import re
from collections.abc import Iterable

from rules.engine import TARGET_NUMBER, Check, Modifier, named
from rules.sheets import Part, free
from rules.sheets.fields import Field
from rules.text import Refusal, exact, fold, listed, quoted
from .catalogue import Catalogue
from .sheet import Fighter, Order, Plan, Play, Scene, Sheet

_SAVE = re.compile(r"(?:(?:save|saving throw)s? (?:vs\.?|versus|against)|vs\.?|save) (.+)|(.+) (?:save|saving throw)")
_HEADINGS = ("Saves", "Saving Throws")
_ON_THE_SHEET = "Save vs "


def threat_in(text: str) -> str | None:
    """Return what a typed save is against, in lower case, or None if the text names no save.

    Both `Save vs Magic` and `magic save` give `magic`.
    """
    match = _SAVE.fullmatch(fold(text))
    if match is None:
        return None
    return match[1] or match[2]


def _usual_name(threat: str, catalogue: Catalogue) -> str:
    """Return the catalogue's spelling of what a save is against, or the typed one if it has none."""
    names = {name.removesuffix("s"): name for name in catalogue.tables.saves}
    return names.get(threat.removesuffix("s"), threat)


def is_save(part: str) -> bool:
    """Whether a part of a stat line, spelt as a sheet writes it, is a save that `/check` rolls: `Save vs magic +2`.

    A percentage is not.
    """
    return part.startswith(_ON_THE_SHEET) and bool(re.search(r" [+-]?[0-9]+$", part))


class Saves(Field):
    """The stat-line field for saves: a bonus as in `Save vs magic +2`, or a number to reach as in `Save vs magic 12`.

    `Saves (poison +2, magic +1)` lists several.
    """

    def read(self, part: Part, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Store one save, or a list such as `Saves (poison +2)`, among the sheet's figures; False for other parts.

        Refuse an item that is no save, or an edit that gives a bonus to a save held as a number to reach.
        """
        is_list = bool(part.bracketed and exact(part.name, _HEADINGS))
        saves = []
        for text in part.bracketed if is_list else [part.text]:
            if save := _read_save(text, catalogue, in_a_list=is_list):
                saves.append(save)
            elif is_list:
                raise Refusal(f"{quoted(text)} is no save. Write its bonus, as in Saves (poison +2, magic +1).")
        for save in saves:
            held = sheet.figures.get(save.name, "")
            if part.edit and held.isdigit() and not str(save.value).isdigit():
                raise Refusal(f"{save.name} {held} is the number to reach. Give the new number, or take it off first.")
        for save in saves:
            free.put(sheet, save)
        return bool(saves)

    def offer(self, catalogue: Catalogue) -> Iterable[str]:
        """Suggest a +1 save against each threat in the tables."""
        return [f"{_ON_THE_SHEET}{threat} +1" for threat in catalogue.tables.saves]


def _read_save(text: str, catalogue: Catalogue, *, in_a_list: bool) -> free.FreePart | None:
    """Read `Save vs magic +2` as a figure to store on a sheet, or return None if the text is no save.

    In a list of saves, `magic +2` is enough.
    """
    number = Part.of(text).figure
    if number is None or number.of is not None or number.percent:
        return None
    threat = threat_in(number.label)
    if not (threat or in_a_list):
        return None
    name = _ON_THE_SHEET + _usual_name(threat or fold(number.label), catalogue)
    value = f"{number.as_bonus:+}" if number.mark else str(number.value)
    return free.FreePart("figures", name, value)


def names(scene: Scene, who: Fighter) -> list[str]:
    """List the saves to suggest for `/check`, such as `Save vs magic`: the sheet's, and then the usual ones."""
    own = [name for name, value in who.sheet.figures.items() if is_save(f"{name} {value}")]
    return list(dict.fromkeys([*own, *(_ON_THE_SHEET + threat for threat in scene.catalogue.tables.saves)]))


def plan_save(scene: Scene, order: Order, threat: str) -> Plan:
    """Plan a saving throw: a d20 with the sheet's bonus, the actor's effects and any typed modifier.

    The number to reach is the typed one, else the sheet's, else the usual one for the threat. Refuse a contest, a
    sheet's figure that is no number, or a threat for which no number is known.
    """
    who = order.actor
    usual = scene.catalogue.tables.saves
    threat = _usual_name(threat, scene.catalogue)
    label = _ON_THE_SHEET + threat
    if order.against:
        raise Refusal("A save is rolled against a number, such as 14+ in the option situation. Leave against out.")
    figure = who.sheet.figures.get(exact(label, who.sheet.figures) or "", "+0")
    number = free.number_in(figure)
    is_bonus = figure[0] in "+-"
    if number is None:
        raise Refusal(f"{label} {figure} is no bonus to a d20. /roll throws any dice.")
    uses_house_number = is_bonus and TARGET_NUMBER not in order.situation
    if uses_house_number and threat not in usual:
        raise Refusal(
            f"Give the number that a save vs {quoted(threat)} needs in the option situation, as in 14+. "
            f"I have numbers only for {listed(list(usual))}."
        )
    goal = order.situation.number(TARGET_NUMBER, usual.get(threat, 0) if is_bonus else number)
    modifiers = named(Modifier("bonus", number if is_bonus else 0), *scene.effect_dms(who), *order.dms)
    check = Check(label, "1d20", goal, modifiers)

    def resolve(play: Play) -> None:
        """Roll and report the save, with a note if the number to reach is our house ruling."""
        say = play.about(who)
        say.attempt(check.roll(play.dice), f"{who.name} saves vs {threat}", f"{who.name} fails to save vs {threat}")
        if uses_house_number:
            say.note(f"The {goal} is our house ruling. For another number, put it in the option situation, as in 16+.")

    return Plan(order, resolve)
