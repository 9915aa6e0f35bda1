"""Stat lines: `Cooley 777777, Pistol-1, Derringer, Cloth`."""

from collections.abc import Iterable
from string import hexdigits

from rules.games.megatraveller import arms, gear_line, overrides, skills, vitals, wounds
from rules.games.megatraveller.catalogue import KICK, LIMBS, MAKESHIFTS, Armour, Catalogue, Heft, Weapon
from rules.games.megatraveller.sheet import CHARACTERISTICS, HIGHEST_SKILL, Carried, Pace, Sheet
from rules.sheets import inventory
from rules.sheets.statline import Figure, Part, Reading, SheetReader, figure
from rules.sheets.upp import HIGHEST_SCORE, read_upp, split_upp, write_upp
from rules.text.names import exact, quoted
from rules.text.refusal import Refusal

_TECH_LEVEL = ("TL", "Tech Level")
_TEACHABLE = (skills.CROSSBOW, skills.GUN_COMBAT)


class Sheets(SheetReader[Sheet, Catalogue]):
    model = Sheet

    def blank(self, catalogue: Catalogue) -> Sheet:
        figures = catalogue.figures
        scores = dict.fromkeys(CHARACTERISTICS, figures.average_score)
        makeshifts = {name: Heft.of(catalogue.weapons[name]) for name in MAKESHIFTS}
        return Sheet(scores=scores, tech_level=figures.average_tech_level, makeshifts=makeshifts)

    def read_parts(self, name: str, parts: list[str], catalogue: Catalogue) -> Reading[Sheet]:
        return super().read_parts(name, self._in_order(parts), catalogue)

    def change(self, sheet: Sheet, parts: list[str], catalogue: Catalogue) -> None:
        SheetReader.change(_Changes(), sheet, self._in_order(parts), catalogue)

    def _in_order(self, parts: list[str]) -> list[str]:
        return sorted((item for part in parts for item in self.separate(part)), key=overrides.stage)

    def split_name(self, first: str, catalogue: Catalogue) -> tuple[str, list[str]]:
        name, upp = split_upp(first)
        return name, [upp] if upp else []

    def separate(self, part: str) -> list[str]:
        """`Revolver 2 Shots 1/6` is one vital, though it looks like two."""
        items = super().separate(part)
        second_gun = len(items) == 2 and "/" not in items[0] and items[1].lower().startswith("shots")
        return [part] if second_gun else items

    def read_part(self, sheet: Sheet, part: Part, catalogue: Catalogue) -> bool:
        if len(part.bracketed) == 1 and exact(part.bracketed[0], ("attack only",)):
            _read_attack_only(sheet, part.name)
        elif gear := gear_line.from_catalogue(part.text, catalogue):
            _equip(sheet, gear)
        elif part.bracketed and (limb := exact(part.name, LIMBS)):
            sheet.makeshifts[limb] = gear_line.read_limb(part, sheet.makeshifts[limb])
        elif part.bracketed:
            _equip(sheet, gear_line.read(part, catalogue))
        else:
            return overrides.read(sheet, part.text, catalogue) or _read_figures(sheet, part, catalogue)
        return True

    def drop(self, sheet: Sheet, name: str, catalogue: Catalogue) -> bool:
        name = Part.of(name).name
        found = figure(name)
        is_skill = found is not None and found.mark == "-"
        if not is_skill and _drop_gear(sheet, name):
            return True
        skill = skills.known_skill(found.label if found and is_skill else name, sheet, catalogue)
        if skill in sheet.attack_only:
            sheet.attack_only.remove(skill)
            return True
        return sheet.skills.pop(skill or "", None) is not None or overrides.drop(sheet, name, catalogue)

    def vocabulary(self, catalogue: Catalogue) -> Iterable[str]:
        yield from (name for name in (*catalogue.weapons, *catalogue.armour) if name not in LIMBS)
        yield from (f"{name}-1" for name in (*catalogue.skills.ruled, *catalogue.skills.others))
        yield from (f"{name} {catalogue.figures.average_score}" for name in (*CHARACTERISTICS, "TL"))
        yield from ("TL 1", *overrides.STATES, "broken", "-broken")

    def write(self, sheet: Sheet, catalogue: Catalogue) -> dict[str, list[str]]:
        upp = write_upp(sheet.scores[name] for name in CHARACTERISTICS)
        scores = [upp] if _upp_of(upp) else [f"{name} {score}" for name, score in sheet.scores.items()]
        return {
            "Profile": [*scores, f"TL {sheet.tech_level}", *overrides.write_maxima(sheet)],
            "Skills": [*(f"{name}-{level}" for name, level in sheet.skills.items()), *skills.attack_only(sheet)],
            "Weapons": [
                *(gear_line.write(each.weapon, catalogue) for each in sheet.weapons),
                *gear_line.write_limbs(sheet.makeshifts, catalogue),
            ],
            "Armour": [gear_line.write(armour, catalogue) for armour in sheet.armour],
        }

    def revise(self, sheet: Sheet, catalogue: Catalogue) -> None:
        overrides.settle_maxima(sheet, catalogue)
        wounds.hold_to_limits(sheet, catalogue)
        if vitals.health(sheet, catalogue).fallen:
            sheet.job = sheet.aim = None
        in_full = [*sheet.skills, *skills.by_default(sheet, catalogue)]
        sheet.attack_only = [name for name in sheet.attack_only if name not in in_full]

    def carry_over(self, sheet: Sheet, elapsed: int) -> None:
        sheet.pace, sheet.paused, sheet.setbacks = Pace(), [], {}
        sheet.aim = sheet.hand = sheet.job = None


class _Changes(Sheets):
    """In an edit, `Revolver (damage 4)` is the one already carried. In a new line it would be a second."""

    def read_part(self, sheet: Sheet, part: Part, catalogue: Catalogue) -> bool:
        held: dict[str, Weapon | Armour] = {name: arm.weapon for name, arm in arms.carried(sheet).items()}
        held |= {worn.name: worn for worn in sheet.armour}
        name = exact(part.name, held) if part.bracketed else None
        if name is None or gear_line.names_a_kind(part):
            return super().read_part(sheet, part, catalogue)
        gear = gear_line.read(part, catalogue, held[name])
        if isinstance(gear, Weapon):
            carried = arms.carried(sheet)[name].carried
            carried.weapon, carried.fired = gear, min(carried.fired, gear.shots)
        else:
            _equip(sheet, gear)
        return True


def _equip(sheet: Sheet, gear: Weapon | Armour) -> None:
    if isinstance(gear, Armour):
        sheet.armour = [*(worn for worn in sheet.armour if worn.name != gear.name), gear]
    elif gear.name not in LIMBS:
        sheet.weapons.append(Carried(weapon=gear))


def _drop_gear(sheet: Sheet, typed: str) -> bool:
    if arm := inventory.find(typed, arms.carried(sheet)):
        sheet.weapons = [each for each in sheet.weapons if each is not arm.carried]
        return True
    return inventory.take_off(sheet.armour, typed)


def _read_attack_only(sheet: Sheet, text: str) -> None:
    name = exact(text.removesuffix("-0"), _TEACHABLE)
    if name is None:
        raise Refusal("Only Crossbow-0 and Gun Combat-0 can be marked (attack only).")
    sheet.skills.pop(name, None)
    sheet.attack_only = list(dict.fromkeys([*sheet.attack_only, name]))


def _upp_of(text: str) -> list[int] | None:
    """`Spear1` is six digits of a UPP too, so one that starts with a letter goes no higher than F."""
    digits = text.upper().removeprefix("UPP").lstrip(": ")
    return read_upp(digits) if digits[:1].isdigit() or all(digit in hexdigits for digit in digits) else None


def _read_figures(sheet: Sheet, part: Part, catalogue: Catalogue) -> bool:
    found = part.figure
    if found and _read_known(sheet, found, catalogue):
        return True
    if scores := _upp_of(part.text):
        sheet.scores = dict(zip(CHARACTERISTICS, scores, strict=True))
        return True
    if found and (name := exact(found.label, catalogue.weapons)):
        skill = skills.MARTIAL_ARTS if name == KICK else skills.skills_of(catalogue.weapons[name])[0]
        raise Refusal(f"The skill for the {name} is {skill}, as in {skill}-1. For two of them, list the {name} twice.")
    if not found or found.mark != "-":
        return False
    known = [*catalogue.skills.ruled, *catalogue.skills.others, *catalogue.skills.aliases]
    skills.refuse_a_slip(found.label, [*known, *CHARACTERISTICS, *overrides.FIGURES])
    sheet.skills[found.label] = _plain(found, HIGHEST_SKILL)
    return True


def _read_known(sheet: Sheet, found: Figure, catalogue: Catalogue) -> bool:
    if name := skills.characteristic(found.label, catalogue):
        sheet.scores[name] = _plain(found, HIGHEST_SCORE)
    elif exact(found.label, _TECH_LEVEL):
        sheet.tech_level = _plain(found, HIGHEST_SCORE)
    elif skill := skills.known_skill(found.label, sheet, catalogue):
        sheet.skills[skill] = _plain(found, HIGHEST_SKILL)
    else:
        return False
    return True


def _plain(found: Figure, most: int) -> int:
    if found.of is not None or found.percent or not 0 <= found.value <= most:
        raise Refusal(f"{quoted(found.label)} takes one number, from 0 to {most}.")
    return found.value
