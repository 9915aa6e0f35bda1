"""Reading and writing a sheet as a stat line."""

import re
from collections.abc import Iterable

from rules.games.palladium import gear_line, overrides
from rules.games.palladium.body import Body
from rules.games.palladium.catalogue import PROFICIENCIES, Attributes, Catalogue, Proficiency
from rules.games.palladium.sheet import DOCTOR, FIRST_AID, PARAMEDIC, STANDING_ORDERS, USUAL_SPD, Sheet
from rules.sheets import inventory
from rules.sheets.mistakes import near_miss
from rules.sheets.statline import Figure, Part, Reading, SheetReader
from rules.text.names import exact, fold, listed, quoted
from rules.text.refusal import Refusal

_ATTRIBUTES = {"HP": "hp", "SDC": "sdc", "PE": "pe", "ME": "me", "Attacks": "attacks"}
_BONUSES = {name.title(): name for name in ("initiative", "strike", "damage", "parry", "dodge")}
_FIELDS = (
    _ATTRIBUTES | _BONUSES | {"Spd": "spd", "Hit Points": "hp", "Attacks per melee": "attacks", "Init": "initiative"}
)
_MEDICAL = {FIRST_AID: FIRST_AID, PARAMEDIC: PARAMEDIC, DOCTOR: DOCTOR, "Medical Doctor": DOCTOR}

_WP = re.compile(r"w\.? ?p\b\.?:? ?([^0-9+-]+?) ?(?:([+-]?) ?([0-9]{1,6}))?")
_SKILL = re.compile(r"([^\W\d_][^\d%]*?) ?[:=-]? ?([0-9]{1,6}) ?%")
_DEFENCE = re.compile(r"defen[cs]e ?[:= ] ?(.+)")
_OPENS_RUN = re.compile(rf"(?:{'|'.join(map(fold, _FIELDS))}|wp|borrowed|penalty|head injury)(?![a-z])|.*[/%]")
_UNSIGNED_INITIATIVE = re.compile(r"initiative ?[:=]? ?([0-9]{1,6})")


class Sheets(SheetReader[Sheet, Catalogue]):
    model = Sheet

    def blank(self, catalogue: Catalogue) -> Sheet:
        return Sheet(**catalogue.tables.average.model_dump())

    def read_parts(self, name: str, parts: list[str], catalogue: Catalogue) -> Reading[Sheet]:
        return super().read_parts(name, overrides.spell_out(parts), catalogue)

    def change(self, sheet: Sheet, parts: list[str], catalogue: Catalogue) -> None:
        parts = overrides.spell_out(parts)
        # `/status` shows the rolled initiative in these very words.
        items = (fold(item) for part in parts for item in self.separate(part))
        if rolled := next(filter(None, map(_UNSIGNED_INITIATIVE.fullmatch, items)), None):
            raise Refusal(f"For the bonus, type Initiative +{rolled[1]}. /initiative set changes a place in the order.")
        super().change(sheet, parts, catalogue)

    def separate(self, part: str) -> list[str]:
        """`M16 Shots 3/30` and `M67 x2` only look like runs of figures."""
        items = super().separate(part)
        return items if _OPENS_RUN.match(fold(items[0]).replace(".", "")) else [part]

    def read_part(self, sheet: Sheet, part: Part, catalogue: Catalogue) -> bool:
        # A refused part must leave the sheet as it was, and some bounds show only once the change is made.
        trial = Sheet.model_validate(sheet.model_dump())
        understood = (
            _read_figure(trial, part.figure)
            or _read_wp(trial, part.text)
            or _read_skill(trial, part.text)
            or _read_defence(trial, part.text)
            or overrides.read_vital(Body(trial, catalogue), part.text)
            or gear_line.read_gear(trial, part, catalogue)
        )
        if understood:
            vars(sheet).update(vars(Sheet.model_validate(trial.model_dump())))
        elif _DEFENCE.fullmatch(fold(part.text)):
            orders = listed([f"Defence {order}" for order in STANDING_ORDERS], "or")
            raise Refusal(f"I do not understand {quoted(part.text)}. Write {orders}.")
        return understood

    def drop(self, sheet: Sheet, name: str, catalogue: Catalogue) -> bool:
        # A weapon and a piece of armour may share a name, and then both go.
        if inventory.take_off(sheet.weapons, name) | inventory.take_off(sheet.armour, name):
            return True
        if found := exact(skill_named(name), sheet.skills):
            del sheet.skills[found]
        elif found := exact(name.replace(".", ""), (f"WP {wp}" for wp in sheet.wps)):
            del sheet.wps[_proficiency(found.removeprefix("WP "))]
        elif found := exact(name, _BONUSES):
            setattr(sheet, _BONUSES[found], 0)
        elif exact(name, ("Defence", "Defense")):
            sheet.standing_order = None
        else:
            return overrides.clear_vital(Body(sheet, catalogue), name)
        return True

    def vocabulary(self, catalogue: Catalogue) -> Iterable[str]:
        average = catalogue.tables.average
        yield from (f"{label} {getattr(average, field)}" for label, field in _ATTRIBUTES.items())
        yield f"Spd {USUAL_SPD}"
        yield from (f"{label} +1" for label in _BONUSES)
        yield from (f"WP {wp}" for wp in PROFICIENCIES)
        yield from (f"{skill} 50%" for skill in (FIRST_AID, PARAMEDIC, DOCTOR))
        yield from (*catalogue.weapons, *catalogue.armour)
        yield from (f"Defence {order}" for order in STANDING_ORDERS)
        yield from ("unhurt", "awake", "unconscious", "coma", "dead", "bleeding")

    def write(self, sheet: Sheet, catalogue: Catalogue) -> dict[str, list[str]]:
        speed = [f"Spd {sheet.spd}"] if sheet.spd != USUAL_SPD else []
        bonuses = {label: getattr(sheet, field) for label, field in _BONUSES.items()}
        return {
            "Figures": [*(f"{label} {getattr(sheet, field)}" for label, field in _ATTRIBUTES.items()), *speed],
            "Bonuses": [f"{label} {bonus:+}" for label, bonus in bonuses.items() if bonus],
            "Skills": [
                *(f"WP {wp} {bonus:+}" if bonus else f"WP {wp}" for wp, bonus in sheet.wps.items()),
                *(f"{skill} {percent}%" for skill, percent in sheet.skills.items()),
            ],
            "Gear": [
                *(gear_line.write_weapon(each, catalogue) for each in sheet.weapons),
                *(gear_line.write_armour(each, catalogue) for each in sheet.armour),
            ],
            "Standing order": [f"Defence {sheet.standing_order}"] if sheet.standing_order else [],
        }

    def revise(self, sheet: Sheet, catalogue: Catalogue) -> None:
        body = Body(sheet, catalogue)
        for part in list(sheet.lost):
            body.set_left(part, *body.left(part))
        body.take_stock()

    def carry_over(self, sheet: Sheet, elapsed: int) -> None:
        sheet.attacks_spent = sheet.attacks_borrowed = 0


def skill_named(typed: str) -> str:
    """The skills that the rules use have one spelling each."""
    known = exact(typed, _MEDICAL)
    return _MEDICAL[known] if known else typed


def _read_figure(sheet: Sheet, figure: Figure | None) -> bool:
    label = figure and exact(figure.label.replace(".", ""), _FIELDS)
    if not figure or not label or figure.of is not None:
        return False
    field = _FIELDS[label]
    if figure.percent or (field in Attributes.model_fields and figure.mark == "+"):
        raise Refusal(f"{label} takes a plain number, as in {label} {abs(figure.value)}.")
    is_minus = figure.mark == "-" and field in _BONUSES.values()
    setattr(sheet, field, -abs(figure.value) if is_minus else figure.value)
    return True


def _proficiency(typed: str) -> Proficiency:
    found = exact(typed, PROFICIENCIES)
    for wp in PROFICIENCIES:
        if wp == found:
            return wp
    raise Refusal(f"There is no WP {quoted(typed)}. The WPs are {listed(PROFICIENCIES)}; in melee, use Strike +1.")


def _read_wp(sheet: Sheet, text: str) -> bool:
    if match := _WP.fullmatch(fold(text)):
        sheet.wps[_proficiency(match[1])] = int(match[2] + match[3]) if match[3] else 0
    return match is not None


def _read_skill(sheet: Sheet, text: str) -> bool:
    match = _SKILL.fullmatch(text)
    if not match:
        return False
    name = skill_named(match[1])
    if _WP.fullmatch(fold(name)):
        raise Refusal(f"A WP takes a bonus, as in WP Rifle +1, so {quoted(text)} will not do.")
    # A misspelt Paramedic would be a new skill, and its owner would heal as the untrained do.
    if name not in _MEDICAL and (meant := near_miss(name, _MEDICAL)):
        raise Refusal(f"I do not understand {quoted(text)}. Did you mean {meant} {match[2]}%?")
    sheet.skills[exact(name, sheet.skills) or name] = int(match[2])
    return True


def _read_defence(sheet: Sheet, text: str) -> bool:
    match = _DEFENCE.fullmatch(fold(text))
    found = match and exact(match[1], STANDING_ORDERS)
    sheet.standing_order = next((order for order in STANDING_ORDERS if order == found), sheet.standing_order)
    return bool(found)
