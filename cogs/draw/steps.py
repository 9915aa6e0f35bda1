"""The buttons under a report: the next steps, and the ways to look closer or go back."""

from discord import ButtonStyle

from bot.engine import Done
from cogs.draw.brief import has_deeds
from cogs.draw.message import Control, Press, packed
from rules.engine.options import AUTOPILOT, sides_in
from rules.engine.report import PUBLIC
from rules.engine.scene import AnyScene
from rules.menus.steps import Step, can_repeat, is_paused, last_side, steps_for
from rules.requests.base import turn_number
from rules.requests.flow import sides_standing
from rules.tactics.autopilot import is_stalled

Rows = list[list[Control]]


def map_button(scene: AnyScene, encounter_id: int) -> list[Control]:
    return [Press("map", encounter_id).button("Map")] if scene.encounter.map else []


def step_rows(scene: AnyScene, encounter_id: int, *, fight_ended: bool = False, unrefereed: bool = False) -> Rows:
    """With `unrefereed`, no step that needs a referee is blue."""
    rows = steps_for(scene, fight_ended=fight_ended)
    if unrefereed:
        rows[0] = [step._replace(likely=step.likely and not step.is_referees) for step in rows[0]]
    return [[_button(step, scene, encounter_id) for step in row] for row in rows if row]


def ping_rows(scene: AnyScene, encounter_id: int) -> Rows:
    offered = len(sides_standing(scene)) > 1 and not is_paused(scene)  # In a pause, Auto leads the steps.
    auto = [Press("auto", encounter_id, turn_number(scene)).button("Auto")] if offered else []
    return [*step_rows(scene, encounter_id), auto + _overview(scene, encounter_id)]


def _overview(scene: AnyScene, encounter_id: int) -> list[Control]:
    """The tracker scrolls away, so every ping has its Status and Map."""
    return [Press("status", encounter_id).button("Status"), *map_button(scene, encounter_id)]


def report_rows(done: Done) -> Rows:
    return packed(_report_rows(done))


def _report_rows(done: Done) -> Rows:
    report, scene, encounter = done.report, done.scene, done.encounter_id
    undo = [Press("undo", encounter, done.revision).button("Undo")]
    details, adventure = Press("details", encounter, done.revision), scene.encounter.adventure
    # With no referee to read concealed figures, Details adds only the dice of folded turns.
    closer_look = [details.button("Details")] if has_deeds(report.lines) or not adventure else []
    if report.closes and adventure:
        another = Press("adventure", detail=f"start:{scene.rules.key}:{adventure.difficulty}")
        return [[another.button("New adventure", ButtonStyle.primary)]]
    if report.closes:
        return []
    if report.offers == "bring":
        return [[Press("bring", encounter).button("Bring the party", ButtonStyle.primary)]]
    if report.sealed:
        return [[details.button("Reveal")]]
    if is_stalled(scene):
        pings = report.asks or report.call
        overview = _overview(scene, encounter) if pings else []
        return [[*overview, *undo, *closer_look]] if report.offers or pings else []
    # Only when something was rolled or suffered, so that a plain message stays plain.
    eventful = report.again or any(line.kind in ("roll", "harm", "reason") for line in report.seen_by(PUBLIC))
    looks = [*undo, *closer_look] if eventful else undo if report.offers else []
    if report.call or (scene.turn and (report.hands_over or report.asks or last_side(scene))):
        return [*ping_rows(scene, encounter), looks]
    again = [Press("again", encounter, done.revision).button("Again")] if can_repeat(scene, report) else []
    talk = bool(report.lines) and all(line.kind in ("speech", "dice") for line in report.lines)
    if (again or talk) and not scene.turn:
        return [again + looks]
    steps = step_rows(scene, encounter, fight_ended=report.offers == "clear", unrefereed=_is_unrefereed(done))
    return [*steps, again + looks]


def _is_unrefereed(done: Done) -> bool:
    """A player goes on after a fight against the autopilot, so there may be no referee at hand."""
    scene = done.scene
    if scene.encounter.adventure:
        return False
    return not scene.turn and bool(sides_in(scene.option(AUTOPILOT))) and done.user not in scene.encounter.referees


def _button(step: Step, scene: AnyScene, encounter_id: int) -> Control:
    number = scene.encounter.serial if step.verb == "clear" else turn_number(scene)
    style = ButtonStyle.primary if step.likely else ButtonStyle.secondary
    return Press(step.verb, encounter_id, number, step.detail).button(step.label, style)
