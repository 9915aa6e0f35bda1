"""The figures of a stat line that games write in ways of their own: AC, initiative, speed, hit dice and scores."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache

from rules.dice import Plain, plain
from rules.engine.bounds import tidy_dice
from rules.sheets import free
from rules.sheets.fields import Bonus, Field, Score
from rules.sheets.parts import Part
from rules.sheets.places import store
from rules.sheets.pools import Pool
from rules.text import Refusal, exact, fold, listed, quoted, units
from .brackets import score_named
from .catalogue import Catalogue
from .sheet import Sheet

_IS = r" ?[:=]? ?"  # What may stand between a label and its figure.
_AC_BOTH_WAYS = re.compile(rf"(?:ac|armou?r class){_IS}(-?[0-9]{{1,3}}) ?\[([0-9]{{1,3}})\]")
_AC_ONE_WAY = re.compile(rf"(?:ac|armou?r class){_IS}(-?[0-9])")
_AC_SIGNED = re.compile(rf"(?:ac|armou?r class){_IS}(?P<sign>[+-]) ?(?P<size>[0-9]{{1,6}})")
_THAC0 = re.compile(rf"thac[0o]{_IS}([0-9]{{1,2}})(?: ?[\[(] ?([+-]?[0-9]{{1,2}})[\])])?")
_INITIATIVE = re.compile(
    rf"init(?:iative)?{_IS}(?P<dice>[+-] ?[0-9]{{0,2}}d[0-9]{{1,3}})? ?(?P<number>[+-]? ?[0-9]{{1,6}})? ?"
    r"(?:with )?\(?(?P<manner>adv|advantage|dis|disadvantage|fixed)?\)?"
)
_MANNERS = {"adv": "advantage", "dis": "disadvantage"}
_SPEED = re.compile(rf"speed{_IS}(?P<sign>[+-]?)(?P<distance>[0-9.].*?)\.?")
_HIT_DICE = re.compile(rf"(?:hd|hit dice){_IS}(?P<dice>[0-9].*?)\**")
_HIT_DICE_COUNTED = re.compile(r"([0-9]{1,3}) ?([+-] ?[0-9]{1,3})?")


class ArmourClass(Score):
    """The field `AC 15` or `AC 4 [15]`. In a game whose AC goes down, a lone AC under 10 is read as descending."""

    def read(self, part: Part, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Store an armour class, always as an ascending one; False if the part is none.

        Of `AC 7 [12]` the second figure is kept. A lone figure is converted in a game whose AC goes down.
        There, refuse a signed change, which could go either way.
        """
        text = fold(part.text)
        figures = catalogue.figures
        if both := _AC_BOTH_WAYS.fullmatch(text):
            sheet.ac = int(both[2])
            return True
        if figures.ac_goes_down and part.edit and (signed := _AC_SIGNED.fullmatch(text)):
            advice = _advise_on_signed_ac(signed["sign"], int(signed["size"]), sheet.ac, catalogue)
            raise Refusal(f"{quoted(part.text)} is unclear, since AC reads either way up. {advice}")
        if figures.ac_goes_down and (one := _AC_ONE_WAY.fullmatch(text)):
            sheet.ac = figures.unarmoured - int(one[1])
            return True
        return super().read(part, sheet, catalogue)

    def write(self, sheet: Sheet, catalogue: Catalogue) -> list[str]:
        """Write the armour class as this game shows it, or nothing if the sheet has none."""
        return [] if sheet.ac is None else [f"AC {show_ac(sheet.ac, catalogue)}"]

    def entries(self, sheet: Sheet, catalogue: Catalogue) -> dict[str, str]:
        """Map the label to the armour class as this game shows it, if the sheet has one."""
        return {} if sheet.ac is None else {self.label: show_ac(sheet.ac, catalogue)}


def _advise_on_signed_ac(sign: str, size: int, ac: int | None, catalogue: Catalogue) -> str:
    """Return a sentence that says how to write each thing that `AC -1` or `AC +1` may mean, where AC goes down.

    `sign` and `size` are the typed figure. `ac` is the sheet's present ascending AC, if it has one.
    """
    ways = []
    if ac is not None:
        ways.append(f"AC {show_ac(ac + size, catalogue)} for better")
        ways.append(f"AC {show_ac(ac - size, catalogue)} for worse")
    if sign == "-" or ac is None:
        descending = int(f"{sign}{size}")
        ways.append(f"AC {show_ac(catalogue.figures.unarmoured - descending, catalogue)} for that very figure")
    return f"Write {listed(ways, 'or')}."


def show_ac(ac: int, catalogue: Catalogue) -> str:
    """Write an ascending armour class for display: `15`, or in a game whose AC goes down, `4 [15]`."""
    figures = catalogue.figures
    return f"{figures.unarmoured - ac} [{ac}]" if figures.ac_goes_down else str(ac)


class AttackBonus(Bonus):
    """The field `Attack bonus +2`, or where AC goes down, `THAC0 17`. It goes on attacks with no bonus of their own."""

    def read(self, part: Part, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Store an attack bonus, or a THAC0 as one in a game whose AC goes down. False if the part is neither."""
        match = _THAC0.fullmatch(fold(part.text)) if catalogue.figures.ac_goes_down else None
        if match is None:
            return super().read(part, sheet, catalogue)
        thac0, bonus_in_brackets = match.groups()
        if bonus_in_brackets:
            sheet.attack_bonus = int(bonus_in_brackets)
        else:
            sheet.attack_bonus = catalogue.figures.unarmoured - int(thac0)
        return True

    def drop(self, name: str, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Remove the attack bonus if `name` is its label or THAC0, and return whether the name matched."""
        return super().drop(self.label if fold(name) == "thac0" else name, sheet, catalogue)

    def write(self, sheet: Sheet, catalogue: Catalogue) -> list[str]:
        """Write any attack bonus: as `THAC0 17 [+2]` in a game whose AC goes down, else as a signed number."""
        if sheet.attack_bonus is None:
            return []
        if thac0 := _as_thac0(sheet.attack_bonus, catalogue):
            return [f"THAC0 {thac0}"]
        return [f"{self.label} {sheet.attack_bonus:+}"]

    def entries(self, sheet: Sheet, catalogue: Catalogue) -> dict[str, str]:
        """Map a label to the attack bonus: THAC0 if it is written as one, else the usual label."""
        if sheet.attack_bonus is not None and (thac0 := _as_thac0(sheet.attack_bonus, catalogue)):
            return {"THAC0": thac0}
        return super().entries(sheet, catalogue)


def _as_thac0(bonus: int, catalogue: Catalogue) -> str | None:
    """Write an attack bonus as a THAC0, such as `17 [+2]`. None where AC goes up, or if the bonus is too large."""
    figures = catalogue.figures
    if not figures.ac_goes_down or abs(bonus) > figures.unarmoured:
        return None
    return f"{figures.unarmoured - bonus} [{bonus:+}]"


class GivenBonus(Bonus):
    """A field such as `Proficiency +2`, whose bonus overrides one worked out from the sheet. So even +0 is written."""

    def write(self, sheet: Sheet, catalogue: Catalogue) -> list[str]:
        """Write the bonus with its sign, even +0, or nothing if the sheet gives none."""
        bonus = getattr(sheet, self.at)
        return [] if bonus is None else [f"{self.label} {bonus:+}"]


class InitiativeField(Bonus):
    """The field for initiative: `Init +2`, `Init +2 advantage`, `Init +1d8` or `Initiative 20 fixed`."""

    def read(self, part: Part, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Store a typed initiative's bonus, extra dice and manner, replacing all three. False for any other part.

        The manner is advantage, disadvantage or fixed. Refuses a fixed initiative that is not one number.
        """
        match = _INITIATIVE.fullmatch(fold(part.text))
        if not match or not (match["dice"] or match["manner"]):
            if not super().read(part, sheet, catalogue):
                return False
            sheet.init_dice = sheet.init_manner = None
            self._forget_a_needless_zero(sheet, catalogue)
            return True
        manner = _MANNERS.get(match["manner"], match["manner"])
        if manner == "fixed" and (match["dice"] or not match["number"]):
            raise Refusal("A fixed initiative is one number, as in Initiative 20 fixed.")
        bonus = int(match["number"].replace(" ", "")) if match["number"] else None
        store(sheet, "init", bonus, self.label)
        store(sheet, "init_dice", match["dice"], self.label)
        store(sheet, "init_manner", manner, self.label)
        return True

    def _forget_a_needless_zero(self, sheet: Sheet, catalogue: Catalogue) -> None:
        """Drop `Init +0` from a sheet, unless the game has an initiative score for it to override."""
        if sheet.init == 0 and catalogue.figures.scores.initiative is None:
            sheet.init = None

    def drop(self, name: str, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Remove the initiative bonus, dice and manner if `name` is this field's, and return whether it was."""
        if not super().drop(name, sheet, catalogue):
            return False
        sheet.init_dice = sheet.init_manner = None
        return True

    def write(self, sheet: Sheet, catalogue: Catalogue) -> list[str]:
        """Write the initiative's dice, bonus and manner as one part, or nothing if there is nothing to say."""
        if sheet.init_manner == "fixed":
            return [f"Initiative {sheet.init or 0} fixed"]
        roll = sheet.init_dice or ""
        zero_matters = sheet.init_manner or sheet.init_dice or catalogue.figures.scores.initiative
        if sheet.init or (sheet.init == 0 and zero_matters):
            roll += f"{sheet.init:+}"
        words = [word for word in (roll, sheet.init_manner) if word]
        return [" ".join([self.label, *words])] if words else []

    def entries(self, sheet: Sheet, catalogue: Catalogue) -> dict[str, str]:
        """Map the label to the initiative as it is written, if it is written at all."""
        written = self.write(sheet, catalogue)
        return {self.label: written[0].partition(" ")[2]} if written else {}


class Speed(Field):
    """The field `Speed 9 m` or `Speed 30 ft`, shown as it was typed. A bare number is in the game's own unit."""

    def read(self, part: Part, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Store a speed in metres, noting whether it was typed in feet; False if the part is none.

        In an edit, a signed distance changes the speed held. Refuse what is no distance, or a change to no speed.
        """
        match = _SPEED.fullmatch(fold(part.text))
        if match is None:
            return False
        text = match["distance"]
        if text[-1].isdigit() and (catalogue.in_feet or (match["sign"] and sheet.speed_unit)):
            text += " ft"
        if (metres := units.metres(text, in_squares=True)) is None:
            raise Refusal("Speed is a distance, as in Speed 9 m or Speed 30 ft.")
        if match["sign"]:
            if sheet.speed is None or not part.edit:
                raise Refusal("The sheet has no Speed to change. Give it whole, as in Speed 9 m or Speed 30 ft.")
            store(sheet, "speed", round(sheet.speed + float(f"{match['sign']}{metres}"), 3), "Speed")
            return True
        store(sheet, "speed", metres, "Speed")
        sheet.speed_unit = "ft" if text.endswith(("ft", "feet", "foot", "'")) else None
        return True

    def doubt_on(self, part: Part, catalogue: Catalogue) -> str | None:
        """Say that a speed with no unit was read in metres, since some games have a score called Speed."""
        number = part.figure
        if catalogue.in_feet or number is None or number.signed:
            return None
        return f"{quoted(part.text)} is read as metres in a move. For a score, use another name: Spd {number.value}."

    def labels_known(self) -> Sequence[str]:
        """Return the one label that this field answers to, `Speed`."""
        return ("Speed",)

    def drop(self, name: str, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Clear the speed and its unit if `name` is Speed. Returns whether it is, even if the sheet had no speed."""
        if fold(name) != "speed":
            return False
        sheet.speed = sheet.speed_unit = None
        return True

    def write(self, sheet: Sheet, catalogue: Catalogue) -> list[str]:
        """Write any speed in the unit that it was typed in, feet or metres."""
        if sheet.speed is None:
            return []
        if sheet.speed_unit:
            return [f"Speed {round(sheet.speed / units.FOOT, 3):g} ft"]
        return [f"Speed {units.show_metres(sheet.speed)}"]

    def offer(self, catalogue: Catalogue) -> Iterable[str]:
        """Suggest an example speed in this game's unit."""
        return ("Speed 30 ft" if catalogue.in_feet else "Speed 9 m",)


class HealthAsHitPoints(Field):
    """Reads `Health 12` as `HP 12`, unless a new sheet has HP already or the sheet holds a Health of its own."""

    label = "HP"
    rank = 1  # A free part that is held comes first.

    def __init__(self, hit_points: Pool) -> None:
        self._hit_points = hit_points

    def read(self, part: Part, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Set or change the hit points from a part labelled Health, and return whether it did."""
        match = re.fullmatch(r"(?i)health\b(.*[0-9])", part.text)
        if match is None or free.find(sheet, "Health") or (sheet.hp and not part.edit):
            return False
        return self._hit_points.read(Part.of(f"HP{match[1]}", edit=part.edit), sheet, catalogue)


class HitDiceField(Field):
    """The field for hit dice: `HD 2`, `HD 2+1` or `HD 1/2` of the game's own die, or any dice, as in `HD 5d10`."""

    rank = 1  # At rank 0 its dice would be rolled to a number, as those of `HP 2d8` are.

    def read(self, part: Part, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Store the hit dice of a part such as `HD 3d8`, or refuse unreadable ones. False for any other part."""
        if (dice := hit_dice_in(part.text, catalogue)) is None:
            return False
        store(sheet, "hit_dice", dice, "HD")
        return True

    def drop(self, name: str, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Clear the hit dice and the count of those spent if `name` is HD or Hit Dice.

        Returns whether the name matched, even if the sheet had no hit dice.
        """
        if exact(name, ["HD", "Hit Dice"]) is None:
            return False
        sheet.hit_dice = sheet.hit_dice_spent = None
        return True

    def write(self, sheet: Sheet, catalogue: Catalogue) -> list[str]:
        """Write any hit dice, leaving out the usual die in a game where they give the hit points: `HD 2`."""
        rule = catalogue.figures.hit_dice
        if sheet.hit_dice is None:
            return []
        dice = sheet.hit_dice
        if rule.give_hit_points:  # Such a game leaves its own die unsaid: `HD 2+1`.
            dice = re.sub(f"d{rule.sides}(?![0-9])", "", dice)
        return [f"HD {dice}"]

    def entries(self, sheet: Sheet, catalogue: Catalogue) -> dict[str, str]:
        """Map `HD` to the hit dice as they are written, unless the sheet has none."""
        written = self.write(sheet, catalogue)
        return {"HD": written[0].removeprefix("HD ")} if written else {}

    def offer(self, catalogue: Catalogue) -> Iterable[str]:
        """Suggest example hit dice, as this game writes them."""
        return ("HD 2" if catalogue.figures.hit_dice.give_hit_points else "HD 3d8",)


class LevelField(Score):
    """The field `Level`. Where hit dice are spent in rests, a sheet that has one for each level keeps that many."""

    def read(self, part: Part, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Set or change the level, and with it any hit dice that numbered the old level. False for other parts."""
        old_level = sheet.level
        if not super().read(part, sheet, catalogue):
            return False
        if catalogue.figures.hit_dice.spent_with and sheet.hit_dice and sheet.level:
            dice = plain(sheet.hit_dice)
            if dice.count == old_level and not dice.plus:
                sheet.hit_dice = str(replace(dice, count=sheet.level))
        return True


def hit_dice_in(text: str, catalogue: Catalogue) -> str | None:
    """Return the dice that a part gives as hit dice, such as `2d8+1` for `HD 2+1`, or None if it is another part.

    Refuses hit dice that cannot be read.
    """
    match = _HIT_DICE.fullmatch(fold(text))
    if match is None:
        return None
    sides = catalogue.figures.hit_dice.sides
    typed = match["dice"].replace("⁄", "/")
    if typed == "1/2":
        typed = f"1d{sides // 2}"
    elif counted := _HIT_DICE_COUNTED.fullmatch(typed):
        plus = int(counted[2].replace(" ", "")) if counted[2] else 0
        typed = str(Plain(int(counted[1]), sides, plus))
    try:
        dice = tidy_dice(typed, times=1)
    except ValueError:
        dice = ""
    if "d" not in dice:
        raise Refusal(f"{quoted(text)} gives no hit dice. Write them as HD 2, HD 2+1 or HD 5d10.")
    return dice


@dataclass
class ScoresField(Field):
    """The field for the ability scores that the game declares, such as `STR 18` or `Strength 18`."""

    def read(self, part: Part, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Store an ability score such as `STR 14`. False if the part opens with none of this game's scores."""
        label = re.match(r"[^\W\d_]+", part.text)
        name = score_named(label[0], catalogue) if label else None
        if name is None:
            return False
        return _score(name, catalogue.figures.scores.names[name]).read(part, sheet, catalogue)

    def drop(self, name: str, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Remove the ability score of this name, and return whether the sheet had it."""
        return sheet.scores.pop(score_named(name, catalogue) or "", None) is not None

    def write(self, sheet: Sheet, catalogue: Catalogue) -> list[str]:
        """Write each score that the sheet has: the game's own in their order, and then any others."""
        names = dict.fromkeys([*catalogue.figures.scores.names, *sheet.scores])
        return [f"{name} {sheet.scores[name]}" for name in names if name in sheet.scores]

    def offer(self, catalogue: Catalogue) -> Iterable[str]:
        """Suggest each of the game's scores at its average."""
        scores = catalogue.figures.scores
        return [f"{name} {scores.average}" for name in scores.names]


@cache
def _score(name: str, in_full: str) -> Score:
    """Return the field that reads one score, by its short name or its name in full."""
    return Score(name, f"scores.{name}", also=[in_full], ignores=["%"])


class Casting(Field):
    """The field `Casting INT`, which names the ability score behind a sheet's spells."""

    def read(self, part: Part, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Store the casting score of `Casting INT`, and refuse an unknown one.

        Return False for any other part, or in a game without casting scores.
        """
        match = re.fullmatch(rf"(?:spell ?)?casting(?: ability)?{_IS}([a-z]+)", fold(part.text))
        if match is None or not catalogue.figures.scores.casting:
            return False
        if (score := score_named(match[1], catalogue)) is None:
            raise Refusal(f"Casting names a score: {listed(list(catalogue.figures.scores.names), 'or')}.")
        sheet.casting = score
        return True

    def drop(self, name: str, sheet: Sheet, catalogue: Catalogue) -> bool:
        """Clear the casting score if `name` is Casting and the sheet has one, and return whether it did."""
        if sheet.casting is None or fold(name) != "casting":
            return False
        sheet.casting = None
        return True

    def write(self, sheet: Sheet, catalogue: Catalogue) -> list[str]:
        """Write `Casting INT`, or nothing if the sheet names no casting score."""
        return [f"Casting {sheet.casting}"] if sheet.casting else []

    def offer(self, catalogue: Catalogue) -> Iterable[str]:
        """Suggest each score that this game casts with."""
        return [f"Casting {name}" for name in catalogue.figures.scores.casting]
