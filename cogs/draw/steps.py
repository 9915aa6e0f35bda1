"""The buttons under a report: the next steps, and the ways to look closer or go back."""

from discord import ButtonStyle

from bot.engine import Done
from cogs.draw.brief import has_deeds
from cogs.draw.message import Control, Press, packed
from rules.engine.options import AUTOPILOT, sides_in
from rules.engine.report import PUBLIC, Viewer
from rules.engine.scene import AnyScene
from rules.engine.state import Waiting
from rules.menus.answers import answer_steps
from rules.menus.steps import Step, auto_step, can_repeat, last_side, leaving_steps, steps_for
from rules.requests.base import turn_number
from rules.tactics.autopilot import is_stalled
from rules.views.order import holding_up

ControlRows = list[list[Control]]

MOST_BUTTONS = 8  # Under one message in a fight.
# The verbs and menus that give way when there are more, the first first. The menu More has the first four.
_SPARE = ("map", "auto", "status", "adventure", "move", "undo", "attack", "drive", "heal", "step")
# Auto then saves the most taps.
_SPARE_ON_A_FOES_TURN = ("map", "status", "adventure", "move", "undo", "auto", "attack", "drive", "heal", "step")


def map_button(scene: AnyScene, encounter_id: int) -> list[Control]:
    """Return a list holding the Map button, or an empty one if the encounter has no map."""
    return [Press("map", encounter_id).button("Map")] if scene.encounter.map else []


def step_rows(scene: AnyScene, encounter_id: int) -> ControlRows:
    """Draw a button for every next step, in rows, for the tracker."""
    return _buttons(steps_for(scene), scene, encounter_id)


def own_rows(scene: AnyScene, encounter_id: int, viewer: Viewer) -> ControlRows:
    """Draw the buttons for this viewer's next steps, for a private message that has pushed the ping out of sight.

    If hits wait on the viewer's combatants, the buttons are only the answers to the first of those hits. Otherwise
    there are none in a turn that waits only for other players, or while the turn is held up by an unanswered hit.
    """
    own = scene.own(viewer)
    hits = [each for each in scene.encounter.waiting if any(who.id == each.defender for who in own)]
    if hits:
        return packed(_buttons([answer_steps(scene, hits[:1])], scene, encounter_id))
    is_due = any(who in own or who.controller is None for who in holding_up(scene))
    if scene.turn and (is_stalled(scene) or not is_due):
        return []
    rows = [[step for step in row if step.is_for(scene, viewer)] for row in steps_for(scene)]
    return packed(_buttons(rows, scene, encounter_id))


def menu_extras(scene: AnyScene, encounter_id: int, viewer: Viewer, kind: str) -> list[Control]:
    """Draw the buttons at the foot of the menu of this `kind`.

    `move` has Map. `more` has Auto and the steps that leave the fight, where this viewer may use them, and then Status
    and Map. Other menus have none, and Map is left out if there is no map.
    """
    if kind == "move":
        return map_button(scene, encounter_id)
    if kind != "more":
        return []
    steps = list(leaving_steps(scene))
    if auto := auto_step(scene):
        steps.insert(0, auto)
    buttons = [_button(step, scene, encounter_id) for step in steps if step.is_for(scene, viewer)]
    return [*buttons, *_overview(scene, encounter_id)]


def reminder_rows(scene: AnyScene, encounter_id: int, asked: list[Waiting]) -> ControlRows:
    """Draw the buttons under a reminder: the answers to the `asked` hits, and those of the turn's ping.

    While the turn is held up by an unanswered hit, there are only the answers. If there are too many buttons, the least
    needed are dropped.
    """
    steps = [] if is_stalled(scene) else _ping_rows(scene, encounter_id, by_referee=False)
    return _with_answers(scene, encounter_id, asked, steps)


def report_rows(done: Done, asked: list[Waiting]) -> ControlRows:
    """Draw the buttons under a public report: the answers to the `asked` hits, the next steps, Undo and so on."""
    return _with_answers(done.scene, done.encounter_id, asked, _report_rows(done))


def _report_rows(done: Done) -> ControlRows:
    """Choose the buttons that suit a report, before any answers are added or the rows are trimmed.

    Most reports get the next steps, with Undo and Details if something was rolled or suffered. One that closes the
    encounter, offers to bring the party or is sealed gets at most its own button. There are no next steps while the
    turn is held up by an unanswered hit.
    """
    report = done.report
    scene = done.scene
    encounter = done.encounter_id
    by_referee = done.user in scene.encounter.referees
    adventure = scene.encounter.adventure
    undo = [Press("undo", encounter, done.revision).button("Undo")]
    details = Press("details", encounter, done.revision)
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
        return [[details.button("Reveal" if by_referee else _for_referee("Reveal"))]]
    if is_stalled(scene):
        pings = report.asks or report.call
        overview = _overview(scene, encounter) if pings else []
        return [[*overview, *undo, *closer_look]] if report.offers or pings else []
    # Only when something was rolled or suffered, so that a plain message stays plain.
    if report.again or any(line.kind in ("roll", "harm", "reason") for line in report.seen_by(PUBLIC)):
        review = [*undo, *closer_look]
    else:
        review = undo if report.offers else []
    if report.call or (scene.turn and (report.hands_over or report.asks or last_side(scene))):
        return [*_ping_rows(scene, encounter, by_referee=by_referee), review]
    return _rows_after_an_action(done, review)


def _rows_after_an_action(done: Done, review: list[Control]) -> ControlRows:
    """Draw the buttons of a report that calls nobody to a turn: the next steps, any Again, and `review`.

    `review` holds any Undo and Details. Outside a fight, Map is added where a step is to move, and there are no next
    steps after talk, plain dice, or a repeatable action other than healing.
    """
    report = done.report
    scene = done.scene
    encounter = done.encounter_id
    repeated = can_repeat(scene, report)
    again = [Press("again", encounter, done.revision).button("Again")] if repeated else []
    is_talk = bool(report.lines) and all(line.kind in ("speech", "dice") for line in report.lines)
    if not scene.turn and (is_talk or repeated not in (None, "heal")):
        return [again + review]
    rows = steps_for(scene, fight_ended=report.offers == "clear")
    if done.user not in scene.encounter.referees:
        rows = _under_a_players_action(scene, rows)
    is_walking = not scene.turn and any(step.detail == "move" for row in rows for step in row)
    to_the_map = map_button(scene, encounter) if is_walking else []
    return [*_buttons(rows, scene, encounter), [*again, *to_the_map, *review]]


def _ping_rows(scene: AnyScene, encounter_id: int, *, by_referee: bool) -> ControlRows:
    """Draw the buttons of a turn's ping: the next steps, Auto where it applies, and Status and Map.

    Unless `by_referee`, the referee's steps are marked as such or left out.
    """
    lead, others = steps_for(scene)
    if (auto := auto_step(scene)) and lead[0].verb != "auto":
        others = [*others, auto]
    rows = [lead, others] if by_referee else _under_a_players_action(scene, [lead, others])
    return [*_buttons(rows, scene, encounter_id), _overview(scene, encounter_id)]


def _under_a_players_action(scene: AnyScene, rows: list[list[Step]]) -> list[list[Step]]:
    """Adapt two rows of steps for players: mark a referee's steps in the first, and drop those in the second.

    Outside a fight with the autopilot on there may be no referee at hand, so then no referee's step is highlighted as
    the likely one.
    """
    lead, others = rows
    may_be_blue = bool(scene.turn) or not sides_in(scene.option(AUTOPILOT))
    marked = [
        step._replace(label=_for_referee(step.label), likely=step.likely and may_be_blue) if step.for_referee else step
        for step in lead
    ]
    return [marked, [step for step in others if not step.for_referee]]


def _for_referee(label: str) -> str:
    """Add `(referee)` to a button's label."""
    return f"{label} (referee)"


def _overview(scene: AnyScene, encounter_id: int) -> list[Control]:
    """Draw the button Status, and Map if the encounter has a map."""
    return [Press("status", encounter_id).button("Status"), *map_button(scene, encounter_id)]


def _with_answers(scene: AnyScene, encounter_id: int, asked: list[Waiting], rows: ControlRows) -> ControlRows:
    """Return the rows with buttons that answer the `asked` hits above them, laid out for a phone.

    In a fight, or with hits to answer, the least needed buttons are dropped to bring the total down to `MOST_BUTTONS`.
    """
    rows = [*_buttons([answer_steps(scene, asked)], scene, encounter_id), *rows]
    return packed(_trimmed(scene, rows) if scene.turn or asked else rows)


def _trimmed(scene: AnyScene, rows: ControlRows) -> ControlRows:
    """Return the rows without their least needed buttons, to bring the total down to `MOST_BUTTONS`.

    Only those in `_SPARE` (or `_SPARE_ON_A_FOES_TURN`) are dropped, and never the first button, so more may be left.
    """
    buttons = [button for row in rows for button in row]
    if len(buttons) <= MOST_BUTTONS:
        return rows
    names = {button["custom_id"]: _name_of(button) for button in buttons}
    is_foes_turn = all(who.controller is None for who in holding_up(scene))
    spare = []
    for name in _SPARE_ON_A_FOES_TURN if is_foes_turn else _SPARE:
        spare += [button for button in reversed(buttons[1:]) if names[button["custom_id"]] == name]
    left_out = spare[: len(buttons) - MOST_BUTTONS]
    return [[button for button in row if button not in left_out] for row in rows]


def _name_of(button: Control) -> str:
    """Return the name by which `_SPARE` knows a button: the kind of menu that it opens, or else its verb."""
    press = Press.read(button["custom_id"])
    assert press is not None
    return press.detail if press.verb == "menu" else press.verb


def _buttons(rows: list[list[Step]], scene: AnyScene, encounter_id: int) -> ControlRows:
    """Turn rows of next steps into rows of buttons, leaving out empty rows."""
    return [[_button(step, scene, encounter_id) for step in row] for row in rows if row]


def _button(step: Step, scene: AnyScene, encounter_id: int) -> Control:
    """Make a step's button, blue if it is the likely one, and tied to the present turn unless it has its own number."""
    number = turn_number(scene) if step.number is None else step.number
    style = ButtonStyle.primary if step.likely else ButtonStyle.secondary
    return Press(step.verb, encounter_id, number, step.detail).button(step.label, style)
