"""A committed report as a message: its lines, the ping, and the buttons that go with them."""

from discord import ButtonStyle

from bot.engine import Done
from cogs.draw.lines import as_text, markdown
from cogs.draw.message import Control, File, Message, Press
from cogs.draw.steps import packed, ping_rows, report_rows, step_rows
from cogs.draw.text import CONTENT, bold, clipped, escaped, fitting, mentions, size
from rules.engine.report import PUBLIC, Call, Line, Viewer
from rules.engine.scene import AnyScene
from rules.engine.state import Waiting
from rules.menus.steps import last_side
from rules.requests.flow import players_may_end
from rules.text.names import listed
from rules.views.order import REFEREE, holding_up

_WAITING_ROWS = 4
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
    if not (done.report.seen_by(PUBLIC) or done.report.call or done.scene.encounter.waiting):
        message.rows = step_rows(done.scene, done.encounter_id)
    if done.report.offers:
        message.rows.append([Press("undo", done.encounter_id, done.revision).button("Undo")])
    message.rows = packed(message.rows)
    return message


def public_message(done: Done, head: str = "") -> Message | None:
    """What the channel hears, if anything."""
    report = done.report
    lines = report.seen_by(PUBLIC)
    asked = _to_ask(done.scene) if report.asks else []
    if not (lines or report.call or asked):
        return None
    tail, pings = _questions(done.scene, asked) if asked else _call(report.call) if report.call else _handover(done)
    message = lines_message(lines, head, tail)
    message.pings = pings
    message.rows = [_answers(done.scene, done.encounter_id, waiting, named=len(asked) > 1) for waiting in asked]
    message.rows += report_rows(done, asking=bool(asked))
    return message


def asides_for(done: Done, viewer: Viewer, public: Message | None) -> list[Line]:
    """What a public reply leaves out that its caller should not miss, such as that one of a list was passed over."""
    told = {line.text for line in done.report.seen_by(PUBLIC)}
    unheard = [line for line in done.report.seen_by(viewer) if not line.players and line.text not in told]
    buttons = [control for row in (public.rows if public else []) for control in row]
    if any(control.get("label") == "Details" for control in buttons):
        return [line for line in unheard if line.owner == viewer.user]
    return unheard


def reminder(scene: AnyScene, encounter_id: int, call: Call | None) -> Message:
    asked = _to_ask(scene)
    text, pings = _questions(scene, asked) if asked else _call(call)
    rows = [_answers(scene, encounter_id, waiting, named=len(asked) > 1) for waiting in asked]
    return Message(f"⏰ The game is waiting.\n{text}", rows or ping_rows(scene, encounter_id), [], pings)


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


def _handover(done: Done) -> tuple[str, list[int]]:
    """Who goes on, when the turn stays the same and it may be somebody else than the caller."""
    scene, report = done.scene, done.report
    if not scene.turn or scene.encounter.waiting:
        return "", []
    if any(line.kind == "harm" for line in report.seen_by(PUBLIC)) and (side := last_side(scene)):
        referee = [] if players_may_end(scene) else scene.encounter.referees[:1]
        return f"{bold(f'Last side standing: {escaped(side)}')} {mentions(referee)}".strip(), referee
    if not report.hands_over:
        return "", []
    due = holding_up(scene)
    names, users = dict.fromkeys(REFEREE if who.hidden else who.name for who in due), scene.users_for(due)[:_PINGED]
    return f"{bold(f'Over to {escaped(listed(list(names), most=4))}')} {mentions(users)}", users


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
