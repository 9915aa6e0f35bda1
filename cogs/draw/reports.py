"""A committed report as a message: its lines, the ping, and the buttons that go with them."""

from discord import ButtonStyle

from bot.engine import Done
from cogs.draw.lines import as_text, markdown
from cogs.draw.message import Control, File, Message, Press
from cogs.draw.text import CONTENT, bold, clipped, escaped, fitting, mentions, size
from rules.engine.report import PUBLIC, Call, Line, Viewer
from rules.engine.scene import AnyScene
from rules.engine.state import Waiting
from rules.requests.base import turn_number
from rules.views.order import REFEREE

_WAITING_ROWS = 4
_IN_A_ROW = 4  # Buttons, across a phone.
_PINGED = 20


def lines_message(lines: list[Line], head: str = "", tail: str = "") -> Message:
    """A report too long for a message keeps its outcomes, and is attached whole."""
    # The outcome comes first, and the small print last.
    lines = sorted(lines, key=lambda line: line.kind == "flag")
    rows = [markdown(line) for line in lines]
    for place in range(1, len(lines)):
        if lines[place].kind == "headline" and lines[place - 1].kind != "headline":
            rows[place] = "\n" + rows[place]
    content = "\n".join(filter(None, [head, *rows, tail]))
    if size(content) <= CONTENT:
        return Message(content)
    notice = "-# Shortened. The attached file has every die."
    outcomes = (clipped(row, 300) for row, line in zip(rows, lines, strict=True) if line.kind != "roll")
    kept = fitting(outcomes, CONTENT - size(head + notice + tail) - 3)
    return Message(
        "\n".join(filter(None, [head, *kept, notice, tail])), files=[File("report.txt", as_text(lines).encode())]
    )


def private_message(done: Done, viewer: Viewer) -> Message:
    lines = [line for line in done.report.seen_by(viewer) if not (done.report.sealed and line.players)]
    message = lines_message(lines or [Line("headline", "Done. Only the referee sees the result")])
    if done.report.offers:
        message.rows.append([Press("undo", done.encounter_id, done.revision).button("Undo")])
    return message


def public_message(done: Done, head: str = "") -> Message | None:
    """What the channel hears, if anything."""
    report = done.report
    lines = report.seen_by(PUBLIC)
    asked = _to_ask(done.scene) if report.asks else []
    if not (lines or report.call or asked):
        return None
    tail, pings = _questions(done.scene, asked) if asked else _call(report.call)
    message = lines_message(lines, head, tail)
    message.pings = pings
    message.rows = [_answers(done.scene, done.encounter_id, waiting, named=len(asked) > 1) for waiting in asked]
    buttons = _buttons(done, asking=bool(asked))
    message.rows += [buttons[:_IN_A_ROW], buttons[_IN_A_ROW:]]
    return message


def asides_for(done: Done, viewer: Viewer, public: Message | None) -> list[Line]:
    """What a public reply leaves out that its caller should not miss, such as that one of a list was passed over."""
    told = {line.text for line in done.report.seen_by(PUBLIC)}
    unheard = [line for line in done.report.seen_by(viewer) if not line.players and line.text not in told]
    buttons = [control for row in (public.rows if public else []) for control in row]
    if any(control.get("label") == "Details" for control in buttons):
        return [line for line in unheard if line.owner == viewer.user]
    return unheard


def map_button(scene: AnyScene, encounter_id: int) -> list[Control]:
    return [Press("map", encounter_id).button("Map")] if scene.encounter.map else []


def turn_buttons(encounter_id: int, turn: int) -> list[Control]:
    return [
        Press("attack", encounter_id, turn).button("Attack", ButtonStyle.danger),
        Press("defend", encounter_id, turn).button("Defend"),
        Press("more", encounter_id, turn).button("More"),
        Press("next", encounter_id, turn).button("Next", ButtonStyle.primary),
    ]


def reminder(scene: AnyScene, encounter_id: int, call: Call | None) -> Message:
    asked = _to_ask(scene)
    text, pings = _questions(scene, asked) if asked else _call(call)
    rows = [_answers(scene, encounter_id, waiting, named=len(asked) > 1) for waiting in asked]
    return Message(
        f"⏰ The game is waiting.\n{text}", rows or [turn_buttons(encounter_id, turn_number(scene))], [], pings
    )


def _to_ask(scene: AnyScene) -> list[Waiting]:
    """Each defender's first hit, since they answer in order."""
    firsts: dict[int, Waiting] = {}
    for waiting in scene.encounter.waiting:
        firsts.setdefault(waiting.defender, waiting)
    return list(firsts.values())[:_WAITING_ROWS]


def _call(call: Call | None) -> tuple[str, list[int]]:
    if call is None:
        return "", []
    users = call.users[:_PINGED]
    follows = f" · Next: {escaped(call.follows)}" if call.follows else " · Last in the order"
    return f"### Turn: {escaped(call.turn)}\n{mentions(users)} · {call.round}{follows}", users


def _questions(scene: AnyScene, asked: list[Waiting]) -> tuple[str, list[int]]:
    rows, pings = [], []
    for waiting in asked:
        if defender := scene.combatant(waiting.defender):
            users = scene.users_for([defender])
            what = f"Waiting: {REFEREE}" if defender.hidden else f"Waiting: {defender.name}"
            rows.append(f"{bold(escaped(what))} {mentions(users)} · {clipped(escaped(waiting.prompt), 120)}")
            pings += users
    if more := len(scene.encounter.waiting) - len(asked):
        rows.append(f"-# And {more} more after these.")
    return "\n".join(rows), list(dict.fromkeys(pings))


def _answers(scene: AnyScene, encounter_id: int, waiting: Waiting, *, named: bool) -> list[Control]:
    defence = scene.rules.defence
    defender = scene.combatant(waiting.defender)
    press = Press("answer", encounter_id, waiting.id)
    name = defender.name if defender and not defender.hidden else REFEREE
    row = [press.button(name, disabled=True)] if named else []
    for action, allowed in defence.answers(scene, waiting) if defence else []:
        button = press._replace(detail=action.name).button(
            action.name.capitalize(), ButtonStyle.primary, disabled=not allowed
        )
        row.append(button)
    return row


def _buttons(done: Done, *, asking: bool) -> list[Control]:
    report, encounter, turn = done.report, done.encounter_id, turn_number(done.scene)
    undo = Press("undo", encounter, done.revision).button("Undo")
    details = Press("details", encounter, done.revision)
    if report.sealed:
        return [details.button("Reveal")]
    if asking:
        return [undo, details.button("Details")]
    if report.call:
        # Only when the turn's change set something off, so that a plain ping stays plain.
        eventful = any(line.kind in ("roll", "harm") for line in report.seen_by(PUBLIC))
        usual = turn_buttons(encounter, report.call.number) + map_button(done.scene, encounter)
        return [*usual, *([details.button("Details")] if eventful else [])]
    if report.offers == "clear":
        return [Press("clear", encounter, done.scene.encounter.serial).button("Clear the foes"), undo]
    acted = any(line.kind in ("roll", "harm") for line in report.lines) or report.offers == "again"
    if not (report.offers and acted):
        return [undo] if report.offers else []
    again = [Press("again", encounter, done.revision).button("Again")] if report.again else []
    end = [Press("next", encounter, turn).button("End turn", ButtonStyle.primary)] if turn else []
    return [*again, *end, undo, details.button("Details")]
