"""Vitals typed back as `/status` shows them, to set or clear any state."""

import re
from collections.abc import Callable
from dataclasses import replace

from rules.games.palladium.body import Body
from rules.games.palladium.catalogue import LIMBS, MOST_POINTS, PARTS, Part
from rules.games.palladium.sheet import UNARMED, Bleeding, Carried, Coma, HeadInjury, Unconscious
from rules.text import units
from rules.text.names import exact, fold, listed, quoted
from rules.text.refusal import Refusal

STATES = ("unhurt", "injured", "awake", "unconscious", "coma", "dead", "bleeding", "half speed")
_LIMB = "|".join(LIMBS)
_IS = " ?[:=]? ?"
_PRONE = "Prone is an effect. Use /effect add or /effect remove, or /act stand."
_SECOND_POOL = re.compile(
    rf"\b({_LIMB}) (?:HP|SDC){_IS}[0-9/ ]*[0-9](?: (?=(?:HP|SDC)\b)|\n(?=(?:HP|SDC){_IS}[0-9]+ ?/))", re.IGNORECASE
)


def spell_out(parts: list[str]) -> list[str]:
    """Divide pasted vitals, and name the limb again in `Left Arm HP 5/10 SDC 3/20`: a bare SDC is the Body's."""
    text = "\n".join(item.strip() for part in parts for item in part.split("·") if item.strip())
    items = _SECOND_POOL.sub(lambda pool: f"{pool[0].rstrip()}\n{pool[1]} ", text).splitlines()
    # These two are checked against the pools, so they are read after them.
    return sorted(items, key=lambda item: fold(item).startswith("penalty") or fold(item) == "injured")


def read_vital(body: Body, text: str) -> bool:
    if state := exact(text, STATES):
        _set_state(body, state)
        return True
    if fold(text) == "prone":
        raise Refusal(_PRONE)
    for pattern, read in _READERS:
        if match := pattern.fullmatch(fold(text)):
            read(body, match)
            return True
    return False


def clear_vital(body: Body, text: str) -> bool:
    """`-bleeding`, `-Left Arm useless`. False if there is no such state to clear."""
    sheet, name = body.sheet, fold(text)
    before = sheet.model_copy(deep=True)
    if name == "prone":
        raise Refusal(_PRONE)
    if name == "dead" and sheet.dead:
        sheet.dead = False
        body.set_left("body", max(body.left().hp, -sheet.pe), body.left().sdc)
    elif name == body.state and not body.is_conscious:
        body.wake()
    elif name == "bleeding":
        sheet.bleeding = None
    elif name == "head injury":
        sheet.head_injury = None
    elif name == "half speed":
        sheet.limping = False
    sheet.disabled = [limb for limb in sheet.disabled if name not in ("useless", f"{limb} useless")]
    for carried in sheet.weapons:
        carried.dropped &= name not in ("dropped", f"{fold(carried.name)} dropped")
    still_holds = body.at_half_speed if name == "half speed" else name.endswith("useless") and body.useless
    if sheet == before and still_holds:
        raise Refusal(f"{quoted(text)} follows from a head injury or from a limb's HP. Change that instead.")
    return sheet != before


def _set_state(body: Body, state: str) -> None:
    sheet = body.sheet
    if state in ("unhurt", "injured", "awake", "unconscious"):
        if state == "injured" and not sheet.lost:
            raise Refusal("Injured follows from the pools. Give one, as in Body HP 15/20.")
        out, sheet.dead = sheet.unconscious, False
        body.wake()
        sheet.unconscious = (out or Unconscious()) if state == "unconscious" else None
    if state == "unhurt":
        sheet.lost, sheet.disabled, sheet.limping, sheet.bleeding, sheet.head_injury = {}, [], False, None, None
    elif state == "coma":
        clear_vital(body, "dead")
        body.fall_into_coma()
    elif state == "dead":
        sheet.dead = True
    elif state == "bleeding":
        sheet.bleeding = sheet.bleeding or Bleeding()
    elif state == "half speed" and not body.at_half_speed:
        sheet.limping = True


def _read_pool(body: Body, match: re.Match[str]) -> None:
    """`HP 18/20`, `Left Arm SDC 5`. Only the Body's full figures can be set; a limb's follow from them."""
    part: Part = next((part for part in PARTS if part == match["part"]), "body")
    pool, points = match["pool"], int(match["left"])
    usual = getattr(body.full(part), pool)
    full = int(match["full"] or usual)
    label, least = f"{part.title()} {pool.upper()}", -MOST_POINTS * 9 if (part, pool) == ("body", "hp") else 0
    if part != "body" and full != usual:
        raise Refusal(f"{label} is out of {usual}, which follows from the Body's. Change that with HP or SDC.")
    if not least <= points <= full:
        raise Refusal(f"{label} cannot be {points} out of {full}. Give what is left, then the full figure: 18/20.")
    if part == "body":
        setattr(body.sheet, pool, full)
        body.sheet.dead &= not (pool == "hp" and points > 0)
    body.set_left(part, *body.left(part)._replace(**{pool: points}))


def _read_attacks(body: Body, match: re.Match[str]) -> None:
    left, full = int(match[1]), int(match[2])
    if left > full:
        raise Refusal(f"Attacks cannot be {left} out of {full}. Give those left, then the full number: 3/4.")
    body.sheet.attacks, body.sheet.attacks_spent = full, full - left


def _read_borrowed(body: Body, match: re.Match[str]) -> None:
    if int(match[1]) > body.sheet.attacks:
        raise Refusal(f"The next melee has only {body.sheet.attacks} attacks to borrow.")
    body.sheet.attacks_borrowed = int(match[1])


def _read_penalty(body: Body, match: re.Match[str]) -> None:
    # A sheet is read apart from any encounter's options.
    if int(match[1]) not in (body.penalty.combat, replace(body, to_the_letter=True).penalty.combat):
        raise Refusal("The Penalty follows from the HP lost. Change those, or use /effect add with a dm.")


def _read_head_injury(body: Body, match: re.Match[str]) -> None:
    sheet, figure, stage = body.sheet, -abs(int(match[1])), body.head_stage
    seconds = units.seconds(match[2]) if match[2] else None
    if not stage or stage.penalty.combat != figure or (seconds or 0) > stage.seconds_left:
        sheet.head_injury = _head_injury(body, figure, seconds or 0) if figure else None
    if seconds and sheet.head_injury and (stage := body.head_stage):
        sheet.head_injury.seconds += stage.seconds_left - seconds


def _head_injury(body: Body, figure: int, seconds: int) -> HeadInjury:
    """The mildest that gives this figure for this long."""
    at_half = body.catalogue.tables.head_injury_at_half.combat
    for wound in body.catalogue.figures.head_wounds:
        if figure == wound.penalty.combat and seconds <= wound.hours * units.HOUR:
            return HeadInjury(roll=wound.up_to)
        if figure == at_half and wound.hours_at_half and seconds <= wound.hours_at_half * units.HOUR:
            return HeadInjury(roll=wound.up_to, seconds=wound.hours * units.HOUR)
    figures = sorted({at_half, *(wound.penalty.combat for wound in body.catalogue.figures.head_wounds)}, reverse=True)
    raise Refusal(f"A head injury is {listed(list(map(str, figures)), 'or')}, for no longer than its table allows.")


def _read_waking(body: Body, match: re.Match[str]) -> None:
    seconds = units.seconds(match[1])
    _set_state(body, "awake")
    body.knock_out(seconds)


def _read_dying(body: Body, match: re.Match[str]) -> None:
    sheet, seconds = body.sheet, units.seconds(match[1])
    if seconds > sheet.pe * units.HOUR:
        raise Refusal(f"A coma lasts at most PE hours, which is {sheet.pe} h.")
    _set_state(body, "coma")
    sheet.coma = Coma(seconds=sheet.pe * units.HOUR - seconds, tended=bool(sheet.coma and sheet.coma.tended))


def _read_useless(body: Body, match: re.Match[str]) -> None:
    body.sheet.disabled += [limb for limb in LIMBS if limb == match[1] and limb not in body.useless]


def _read_dropped(body: Body, match: re.Match[str]) -> None:
    _named(match[1], [each for each in body.sheet.weapons if each.name not in UNARMED], "weapon").dropped = True


def _read_shots(body: Body, match: re.Match[str]) -> None:
    gun = _named(match[1], [each for each in body.sheet.weapons if each.weapon.shots], "gun")
    left, full = int(match[2]), int(match[3] or gun.weapon.shots or 0)
    if left > full:
        raise Refusal(f"Shots cannot be {left} out of {full}. Give those left, then the full load: 14/15.")
    gun.left, gun.weapon.shots = left, full


def _named(typed: str | None, weapons: list[Carried], kind: str) -> Carried:
    """The one named, or with no name the only one."""
    by_name = {each.name: each for each in weapons}
    if name := exact(typed, by_name) if typed else next(iter(by_name)) if len(by_name) == 1 else None:
        return by_name[name]
    if not by_name:
        raise Refusal(f"The sheet has no {kind}. Add one first.")
    raise Refusal(f"Begin with the {kind}'s full name: {listed(list(by_name), 'or')}.")


_POOL = rf"(?:(?P<part>body|{_LIMB}) )?(?P<pool>hp|sdc){_IS}(?P<left>-?[0-9]{{1,6}})"
_READERS: list[tuple[re.Pattern[str], Callable[[Body, re.Match[str]], None]]] = [
    # With neither a part nor a slash it is the sheet's own figure, `HP 20`, and no vital.
    (re.compile(rf"(?=body|{_LIMB}|.*/){_POOL}(?: ?/ ?(?P<full>[0-9]{{1,4}}))?"), _read_pool),
    (re.compile(rf"attacks{_IS}([0-9]{{1,6}}) ?/ ?([0-9]{{1,6}})"), _read_attacks),
    (re.compile(rf"borrowed{_IS}([0-9]{{1,6}})"), _read_borrowed),
    (re.compile(rf"penalty{_IS}(-?[0-9]{{1,6}})"), _read_penalty),
    (re.compile(rf"head injury{_IS}(-?[0-9]{{1,6}})(?: for (.+))?"), _read_head_injury),
    (re.compile(r"wakes in (.+)"), _read_waking),
    (re.compile(r"dies in (.+)"), _read_dying),
    (re.compile(rf"({_LIMB}) useless"), _read_useless),
    (re.compile(r"(?:(.+) )?dropped"), _read_dropped),
    (re.compile(rf"(?:([^/]+) )?shots{_IS}([0-9]{{1,6}})(?: ?/ ?([0-9]{{1,6}}))?"), _read_shots),
]
