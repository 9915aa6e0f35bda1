"""A combatant's stat line: `Nadia 697A86, Gun Combat-1, Infantry, Shotgun, Cloth`."""

import re
from collections.abc import Iterable

from rules.games.hostile_intent import gear_line, overrides, profile, skills
from rules.games.hostile_intent.catalogue import Catalogue
from rules.games.hostile_intent.sheet import CHARACTERISTICS, HIGHEST_LEVEL, HITS, Carried, Sheet, Tempo
from rules.sheets import inventory
from rules.sheets.mistakes import near_miss
from rules.sheets.statline import Part, SheetReader, figure
from rules.sheets.upp import read_upp, split_upp, write_upp
from rules.text.names import exact, quoted
from rules.text.refusal import Refusal

_AVERAGE = 7
_UPP_LABEL = re.compile(r"(?i)^UPP:? ?")
_SERVICES = ("Army", "Marine", "Marines", "Agent", "Rogue")


class Sheets(SheetReader[Sheet, Catalogue]):
    model = Sheet

    def blank(self, catalogue: Catalogue) -> Sheet:
        return Sheet(maxima=dict.fromkeys(CHARACTERISTICS, _AVERAGE))

    def split_name(self, first: str, catalogue: Catalogue) -> tuple[str, list[str]]:
        name, upp = split_upp(first)
        return name, [upp] if upp else []

    def separate(self, part: str) -> list[str]:
        return [part] if gear_line.is_named_shots(part) else super().separate(part)

    def finish(self, sheet: Sheet, catalogue: Catalogue, *, bare: bool) -> None:
        if bare:
            sheet.skills |= {"Gun Combat": 0, "Melee": 0}

    def read_part(self, sheet: Sheet, part: Part, catalogue: Catalogue) -> bool:
        return (
            _read_vital(sheet, part, catalogue)
            or _read_career(sheet, part, catalogue)
            or gear_line.read_armour(sheet.armour, part, catalogue)
            or gear_line.read_weapon(sheet.weapons, Carried, part, catalogue)
            or _read_skill(sheet, part, catalogue)
            or _read_upp(sheet, part.text, catalogue)
        )

    def drop(self, sheet: Sheet, name: str, catalogue: Catalogue) -> bool:
        if inventory.take_off(sheet.weapons, name) or inventory.take_off(sheet.armour, name):
            return True
        if career := exact(name, sheet.careers):
            sheet.careers.remove(career)
            return True
        if sheet.is_beast and exact(name, [HITS]):
            del sheet.maxima[HITS]
            sheet.wounds = {}
            return True
        return _drop_skill(sheet, name, catalogue) or overrides.drop_state(sheet, name, catalogue)

    def vocabulary(self, catalogue: Catalogue) -> Iterable[str]:
        return [
            *catalogue.weapons,
            *catalogue.armour,
            *(f"{skill}-1" for skill in catalogue.tables.skills),
            *catalogue.figures.round.careers,
            *(f"{name} {_AVERAGE}" for name in (*CHARACTERISTICS, HITS)),
            *overrides.STATES,
        ]

    def write(self, sheet: Sheet, catalogue: Catalogue) -> dict[str, list[str]]:
        upp = write_upp(sheet.maxima[name] for name in CHARACTERISTICS)
        scores = [upp] if read_upp(upp) else [f"{name} {sheet.maxima[name]}" for name in CHARACTERISTICS]
        return {
            "Characteristics": [*scores, *([f"{HITS} {sheet.maxima[HITS]}"] if sheet.is_beast else [])],
            "Skills": [f"{skill}-{level}" for skill, level in sheet.skills.items()],
            "Careers": list(sheet.careers),
            "Weapons": [gear_line.write_weapon(weapon, catalogue) for weapon in sheet.weapons],
            "Armour": [gear_line.write_armour(suit, catalogue) for suit in sheet.armour],
        }

    def carry_over(self, sheet: Sheet, elapsed: int) -> None:
        sheet.tempo = Tempo()


def _read_vital(sheet: Sheet, part: Part, catalogue: Catalogue) -> bool:
    # Sheets often print the DM beside the score: DEX 9 (+1).
    with_dm = len(part.bracketed) == 1 and re.fullmatch(r"(?i)(?:DM ?)?[+-]?[0-9]", part.bracketed[0])
    found = figure(part.name) if with_dm else part.figure
    if found and exact(found.label, ["Initiative"]):
        raise Refusal("Initiative is not on the sheet. A referee changes it with /initiative set.")
    return (
        (found is not None and overrides.read_score(sheet, found, catalogue))
        or gear_line.read_shots(sheet.weapons, part.text, catalogue)
        or overrides.read_state(sheet, part.text, catalogue)
    )


def _read_upp(sheet: Sheet, text: str, catalogue: Catalogue) -> bool:
    digits = _UPP_LABEL.sub("", text)
    # Every character of Guard1 is a UPP digit, but nobody writes a UPP in mixed case.
    if digits not in (digits.upper(), digits.lower()) or not (scores := read_upp(digits)):
        return False
    for name, score in zip(CHARACTERISTICS, scores, strict=True):
        overrides.check_maximum(name, score)
    for name, score in zip(CHARACTERISTICS, scores, strict=True):
        overrides.set_maximum(sheet, name, score, None, catalogue)
    return True


def _read_career(sheet: Sheet, part: Part, catalogue: Catalogue) -> bool:
    """`Infantry`, or `Army (Infantry)`."""
    typed = part.bracketed[0] if len(part.bracketed) == 1 and exact(part.name, _SERVICES) else part.text
    career = exact(typed, catalogue.figures.round.careers)
    if career and career not in sheet.careers:
        sheet.careers.append(career)
    return career is not None


def _read_skill(sheet: Sheet, part: Part, catalogue: Catalogue) -> bool:
    found = part.figure
    if found is None or found.of is not None or found.percent:
        return False
    name = skills.known_skill(found.label, catalogue, sheet)
    weapon = exact(found.label, catalogue.weapons)
    if weapon and found.mark != "-" and catalogue.weapons[weapon].category in ("thrown", "charge"):
        raise Refusal(f"For {found.value} of them, write {weapon} x{found.value}.")
    if name is None:
        skill, speciality = skills.split_skill(found.label)
        if found.mark == "-" and (meant := near_miss(skill, catalogue.tables.skills)):
            rewritten = f"{skills.join_skill(meant, speciality)}-{found.value}"
            raise Refusal(f"I do not understand {quoted(part.text)}. Did you mean {rewritten}?")
        known = [*catalogue.weapons, *catalogue.armour, *overrides.TRACK_NAMES]
        # Only the dash tells a skill of one's own from any other figure, such as Age 12.
        if found.mark != "-" or "(" in skill or ")" in skill or near_miss(skill, known):
            return False
        name = skills.join_skill(skill, speciality)
    if not 0 <= found.value <= HIGHEST_LEVEL:
        raise Refusal(f"A skill's level is from 0 to {HIGHEST_LEVEL}, not {found.value}. Write it as {name}-2.")
    _check_speciality(name, catalogue)
    sheet.skills[name] = found.value
    return True


def _check_speciality(name: str, catalogue: Catalogue) -> None:
    """A misspelt speciality would quietly count as level 0 with the very weapons that it was meant for."""
    skill, speciality = skills.split_skill(name)
    if not speciality:
        return
    covered = (profile.speciality_of(each) for each in catalogue.weapons.values() if profile.skill_of(each) == skill)
    known = skills.speciality_words(" ".join(filter(None, covered)), catalogue)
    for word in sorted(skills.speciality_words(speciality, catalogue) - known):
        if meant := near_miss(word, sorted(known)):
            raise Refusal(f"{quoted(speciality)} is no speciality of {skill}. Did you mean {meant}?")


def _drop_skill(sheet: Sheet, typed: str, catalogue: Catalogue) -> bool:
    """`-Melee` takes its specialities with it."""
    found = figure(typed)
    label = found.label if found else typed
    name = None if exact(label, catalogue.weapons) and not found else skills.known_skill(label, catalogue, sheet)
    gone = [each for each in sheet.skills if name in (each, skills.split_skill(each)[0])]
    for each in gone:
        del sheet.skills[each]
    return bool(gone)
