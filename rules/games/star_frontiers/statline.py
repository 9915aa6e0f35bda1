"""`Rex, Human, STR/STA 60/45, DEX/RS 50/60, Beam-2, Laser Pistol, Skeinsuit`, and the vitals that edit it."""

import re
from collections.abc import Iterable

from rules.games.star_frontiers import gear_line, overrides, wounds
from rules.games.star_frontiers.brackets import write_gear
from rules.games.star_frontiers.catalogue import Catalogue
from rules.games.star_frontiers.sheet import SCORE_NAMES, SCORES, SKILLS, Carried, Round, Score, Sheet, Skill
from rules.sheets.mistakes import near_miss
from rules.sheets.statline import Figure, Part, SheetReader, figure
from rules.text.names import exact, quoted
from rules.text.refusal import Refusal

_SKILL_NAMES: dict[str, Skill] = {skill: skill for skill in SKILLS} | {
    f"{skill} weapons": skill for skill in SKILLS if skill not in ("martial arts", "medical")
}
_PAIRS = list(zip(SCORES[::2], SCORES[1::2], strict=True))
_NUMBERS = {"Attack": "attack", "IM": "im", "Burns": "burns", "Bill": "bill"}
_NEAR_MISS = 75  # One letter out in Beam.
_CREDITS = re.compile(r"(?<=[0-9]) ?cr$", re.IGNORECASE)


class Sheets(SheetReader[Sheet, Catalogue]):
    model = Sheet

    def blank(self, catalogue: Catalogue) -> Sheet:
        return Sheet(scores=dict.fromkeys(SCORES, catalogue.figures.characters.average))

    def separate(self, part: str) -> list[str]:
        """`M16 Rifle 5/20` is one vital, though it looks like the run `M 16` and `Rifle 5/20`."""
        items = super().separate(part)
        plain = (found for found in map(figure, items[:-1]) if found and found.of is None)
        known = [*SCORE_NAMES, *_SKILL_NAMES, *_NUMBERS]
        return items if all(exact(found.label.split("/")[0], known) for found in plain) else [part]

    def read_part(self, sheet: Sheet, part: Part, catalogue: Catalogue) -> bool:
        if race := exact(part.text, catalogue.figures.characters.races):
            vars(sheet).update(race=race)
            return True
        if skill := exact(part.text, _SKILL_NAMES):
            raise Refusal(f"{quoted(part.text)} needs its level, as in {_SKILL_NAMES[skill].title()}-1.")
        found = figure(_CREDITS.sub("", part.text))
        if found and (_read_scores(sheet, found, catalogue) or _read_skill(sheet, found) or _read_number(sheet, found)):
            return True
        if overrides.set_state(sheet, part.text, catalogue) or gear_line.read_equipment(sheet, part, catalogue):
            return True
        if found and (meant := near_miss(found.label, SKILLS, _NEAR_MISS)):
            raise Refusal(f"I do not understand {quoted(part.text)}. Did you mean a skill, such as {meant.title()}-1?")
        return False

    def drop(self, sheet: Sheet, name: str, catalogue: Catalogue) -> bool:
        found = figure(name)
        if skill := exact(found.label if found else name, _SKILL_NAMES):
            return sheet.skills.pop(_SKILL_NAMES[skill], None) is not None
        if label := exact(name, _NUMBERS):
            setattr(sheet, _NUMBERS[label], Sheet.model_fields[_NUMBERS[label]].default)
            return True
        if sheet.race and exact(name, [sheet.race]):
            sheet.race = None
            return True
        return gear_line.drop_equipment(sheet, name) or overrides.clear_state(sheet, name, catalogue)

    def vocabulary(self, catalogue: Catalogue) -> Iterable[str]:
        characters = catalogue.figures.characters
        yield from (f"{first}/{second} {characters.average}/{characters.average}" for first, second in _PAIRS)
        yield from (f"{skill.title()}-1" for skill in SKILLS)
        yield from (*characters.races, *catalogue.weapons, *catalogue.armour, *characters.kits, *overrides.STATES)
        yield from ("Attack 50", "IM 5")

    def write(self, sheet: Sheet, catalogue: Catalogue) -> dict[str, list[str]]:
        scores = sheet.scores
        creature = {"Attack": sheet.attack, "IM": sheet.im}
        return {
            "Race": [sheet.race] if sheet.race else [],
            "Scores": [f"{first}/{second} {scores[first]}/{scores[second]}" for first, second in _PAIRS],
            "Creature": [f"{label} {value}" for label, value in creature.items() if value is not None],
            "Skills": [f"{skill.title()}-{level}" for skill, level in sheet.skills.items()],
            "Weapons": [write_gear(each.weapon, catalogue.weapons) for each in sheet.weapons],
            "Worn": [write_gear(each.armour, catalogue.armour) for each in sheet.worn],
        }

    def finish(self, sheet: Sheet, catalogue: Catalogue, *, bare: bool) -> None:
        if bare:
            sheet.weapons.append(Carried.loaded(catalogue.weapons[catalogue.figures.characters.usual_weapon]))

    def revise(self, sheet: Sheet, catalogue: Catalogue) -> None:
        gear_line.power_screen(sheet, catalogue)
        wounds.settle(sheet, catalogue)

    def carry_over(self, sheet: Sheet, elapsed: int) -> None:
        sheet.stance, sheet.aiming, sheet.round = None, False, Round()


def _read_scores(sheet: Sheet, found: Figure, catalogue: Catalogue) -> bool:
    """`DEX 50`, `DEX/RS 50/60`, `DEX/RS 50` for both, and the vital `STA 35/45`."""
    names = [exact(label.strip(), SCORE_NAMES) for label in found.label.split("/")]
    scores: list[Score] = [SCORE_NAMES[name] for name in names if name]
    if len(scores) != len(names) or len(scores) > 2:
        return False
    was = sheet.stamina
    if scores == ["STA"] and (found.of is not None or found.value <= 0):
        full = sheet.scores["STA"] if found.of is None else found.of
        if found.value > full:
            raise Refusal(f"STA {found.value}/{full} is more than full. What is left comes first, then the score.")
        sheet.scores["STA"], sheet.damage = full, full - found.value
    elif len(scores) == 1 and found.of is not None:
        raise Refusal(f"{scores[0]} takes one number. A pair is written like DEX/RS 50/60.")
    else:
        sheet.scores |= zip(scores, (found.value, found.value if found.of is None else found.of), strict=False)
    # A corrected STA takes back what followed from the old one.
    if was < catalogue.figures.medicine.lowest_revival <= sheet.stamina:
        sheet.beyond_revival = False
    return True


def _read_skill(sheet: Sheet, found: Figure) -> bool:
    name = exact(found.label, _SKILL_NAMES)
    if name is None:
        return False
    skill = _SKILL_NAMES[name]
    if found.of is not None or not 1 <= found.value <= 6:
        raise Refusal(f"A skill's level is from 1 to 6, as in {skill.title()}-2. “-{skill.title()}” takes it off.")
    sheet.skills[skill] = found.value
    return True


def _read_number(sheet: Sheet, found: Figure) -> bool:
    label = exact(found.label, _NUMBERS)
    if label is None:
        return False
    if found.of is not None:
        raise Refusal(f"{label} takes one number.")
    if label == "Burns" and found.value > sheet.damage:
        raise Refusal(f"Burns cannot be more than the {sheet.damage} STA that is missing. Give the STA first.")
    setattr(sheet, _NUMBERS[label], found.value)
    return True
