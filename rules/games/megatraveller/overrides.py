"""Reading vitals back, for `/encounter edit`: `Hits 2/3`, `Derringer Shots 1/2`, `awake`, `Rifle broken`."""

import re

from rules.games.megatraveller import arms, vitals, wounds
from rules.games.megatraveller.catalogue import Catalogue
from rules.games.megatraveller.sheet import HIGHEST_TRACK, Job, Sheet, Wounds
from rules.sheets.mistakes import refuse_an_effect
from rules.sheets.statline import Figure, figure
from rules.text.names import exact, listed, quoted
from rules.text.refusal import Refusal

TALLIES = ("Non-lethal", "Bruises", "Cuts", "Roundtime")
FIGURES = ("Hits", "Life", "Actions", *TALLIES)
STATES = ("unhurt", "injured", "awake", "unconscious", "dead")
SHOTS = re.compile(r"(?:(.+) )?(shots ?[:=]? ?[0-9]{1,6}(?: ?/ ?[0-9]{1,6})?)", re.IGNORECASE)
_MISHAP = re.compile(r"(?:(.+) )?(dropped|broken)", re.IGNORECASE)


def stage(text: str) -> int:
    """Vitals are typed in any order, but Hits is what the characteristics and Non-lethal leave, so it is set last."""
    found = figure(text)
    label = exact(found.label if found else text, ("Hits", "Life", *STATES))
    return 0 if label == "unhurt" else 2 if label else 1


def read(sheet: Sheet, text: str, catalogue: Catalogue) -> bool:
    found = figure(text)
    if state := exact(text, STATES):
        _set_state(sheet, state, catalogue)
    elif (shots := SHOTS.fullmatch(text)) and (count := figure(shots[2])):
        _set_shots(sheet, shots[1], count)
    elif found and (label := exact(found.label, FIGURES)):
        _set_figure(sheet, label, found, catalogue)
    elif mishap := _MISHAP.fullmatch(text):
        arm = _one_of(list(arms.carried(sheet).values()), mishap[1], f"Rifle {mishap[2]}")
        setattr(arm.carried, mishap[2].lower(), True)
    else:
        _refuse_what_is_elsewhere(found.label if found else text, catalogue)
        return False
    return True


def drop(sheet: Sheet, text: str, catalogue: Catalogue) -> bool:
    if exact(text, ("unconscious", "dead", "injured")):
        _set_state(sheet, "unhurt" if exact(text, ("injured",)) else "awake", catalogue)
    elif label := exact(text, TALLIES):
        _set_tally(sheet, label, 0, catalogue)
    elif exact(text, ("Determination",)):
        sheet.setbacks = {}
    elif mishap := _MISHAP.fullmatch(text):
        carried = list(arms.carried(sheet).values())
        for arm in [_one_of(carried, mishap[1], f"-Rifle {mishap[2]}")] if mishap[1] else carried:
            setattr(arm.carried, mishap[2].lower(), False)
    else:
        _refuse_what_is_elsewhere(text, catalogue)
        return False
    return True


def _refuse_what_is_elsewhere(label: str, catalogue: Catalogue) -> None:
    refuse_an_effect(label, catalogue)
    if exact(label, ("Initiative",)):
        raise Refusal("Initiative is not part of a sheet. Use /initiative set.")


def _one_of(choices: list[arms.Arm], typed: str | None, example: str) -> arms.Arm:
    by_name = {arm.name: arm for arm in choices}
    if typed is None and len(choices) == 1:
        return choices[0]
    if typed and (name := exact(typed, by_name)):
        return by_name[name]
    if not choices:
        raise Refusal("The sheet has no such weapon. List the weapon first.")
    raise Refusal(f"Say which weapon, as in {quoted(example)}: {listed(list(by_name), 'or')}.")


def _set_shots(sheet: Sheet, typed: str | None, count: Figure) -> None:
    guns = [arm for arm in arms.carried(sheet).values() if arm.weapon.is_gun]
    fitting = [gun for gun in guns if typed is None and gun.weapon.shots == count.of]
    gun = _one_of(fitting or guns, typed, "Derringer Shots 1/2")
    holds = _maximum(count, gun.weapon.shots)
    gun.carried.fired = holds - _within(count, holds, f"The {gun.name} holds")
    gun.weapon.shots = holds


def _maximum(found: Figure, present: int) -> int:
    """The number after the stroke, if one was typed."""
    if found.of is not None and not 1 <= found.of <= HIGHEST_TRACK:
        raise Refusal(f"The maximum of {found.label} is from 1 to {HIGHEST_TRACK}.")
    return found.of or present


def _within(found: Figure, most: int, lead: str) -> int:
    if not 0 <= found.value <= most or found.of not in (None, most):
        raise Refusal(f"{lead} {most}, so give {found.label} as 0/{most} to {most}/{most}.")
    return found.value


def _set_figure(sheet: Sheet, label: str, found: Figure, catalogue: Catalogue) -> None:
    if label == "Hits":
        _read_hits(sheet, found, catalogue)
    elif label == "Life":
        _read_life(sheet, found, catalogue)
    elif label == "Actions":
        actions = catalogue.figures.short_actions
        sheet.pace.spent, sheet.pace.tied_up = actions - _within(found, actions, "A turn has"), False
    elif found.of is not None or found.value < 0:
        raise Refusal(f"{label} is one number, 0 or more, as in “{label} 1”.")
    else:
        _set_tally(sheet, label, found.value, catalogue)


def _read_hits(sheet: Sheet, found: Figure, catalogue: Catalogue) -> None:
    before, hurt = vitals.full(sheet, catalogue).hits, sheet.wounds
    most = _maximum(found, before)
    hits = _within(found, most, "Full Hits is")
    # A new maximum leaves Life where it was.
    hurt.lethal = most + hurt.lethal - before if hurt.lethal > before else min(hurt.lethal, most)
    sheet.full_hits = most
    _set_hits(sheet, hits, catalogue)


def _read_life(sheet: Sheet, found: Figure, catalogue: Catalogue) -> None:
    full, hurt = vitals.full(sheet, catalogue), sheet.wounds
    most = _maximum(found, full.life)
    lost = most - _within(found, most, "Full Life is")
    sheet.full_life = most
    hurt.lethal = full.hits + lost if lost else min(hurt.lethal, full.hits)


def settle_maxima(sheet: Sheet, catalogue: Catalogue) -> None:
    """A maximum that agrees with the characteristics follows them from then on."""
    usual = vitals.by_build(sheet, catalogue)
    sheet.full_hits = None if sheet.full_hits == usual.hits else sheet.full_hits
    sheet.full_life = None if sheet.full_life == usual.life else sheet.full_life


def write_maxima(sheet: Sheet) -> list[str]:
    return [f"{label} {most}/{most}" for label, most in (("Hits", sheet.full_hits), ("Life", sheet.full_life)) if most]


def _set_hits(sheet: Sheet, hits: int, catalogue: Catalogue) -> None:
    """Hits that go are lethal; those that come back are lethal first."""
    if hits != vitals.left(sheet, catalogue).hits:
        lost, hurt = vitals.full(sheet, catalogue).hits - hits, sheet.wounds
        hurt.non_lethal = min(hurt.non_lethal, lost)
        hurt.lethal = lost - hurt.non_lethal


def _set_tally(sheet: Sheet, label: str, count: int, catalogue: Catalogue) -> None:
    hurt, per_hit = sheet.wounds, catalogue.tables.brawling.points_per_hit
    if label == "Roundtime":
        sheet.job = (sheet.job or Job(kind="task")).model_copy(update={"owed": count}) if count else None
        sheet.pace.tied_up &= count > 0
        return
    if label != "Non-lethal" and count >= per_hit:
        raise Refusal(f"{per_hit} {label} make a hit, so give at most {per_hit - 1}, and lower Hits for the rest.")
    setattr(hurt, label.lower().replace("-", "_"), count)
    if count and label != "Cuts":
        hurt.fade_in = catalogue.tables.healing.fade_seconds


def _set_state(sheet: Sheet, state: str, catalogue: Catalogue) -> None:
    most, now = vitals.full(sheet, catalogue), vitals.left(sheet, catalogue)
    if state == "unhurt":
        sheet.wounds = Wounds()
    elif state == "dead":
        wounds.kill(sheet, catalogue)
    elif state == "unconscious":
        sheet.wounds.lethal = min(sheet.wounds.lethal, most.hits + most.life - 1)
        _set_tally(sheet, "Non-lethal", sheet.wounds.non_lethal + now.hits, catalogue)
    else:
        _set_hits(sheet, max(1, now.hits if state == "awake" else min(now.hits, most.hits - 1)), catalogue)
