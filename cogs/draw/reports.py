"""A committed report as a message: its lines, the ping, and the buttons that go with them."""

from dataclasses import replace

from bot.engine import Done
from cogs.draw.brief import brief_rows, has_deeds
from cogs.draw.lines import as_text, markdown
from cogs.draw.message import File, Message, Press, packed
from cogs.draw.steps import own_rows, reminder_rows, report_rows
from cogs.draw.text import CONTENT, bold, clipped, escaped, fitting, mentions, pages, size
from rules.engine.options import BRIEF
from rules.engine.report import PUBLIC, Call, Line, Viewer
from rules.engine.scene import AnyScene
from rules.engine.state import Waiting
from rules.menus.answers import NAMED_DEFENDERS, defender_name
from rules.menus.steps import last_side
from rules.requests.flow import players_may_end
from rules.tactics.autopilot import is_stalled
from rules.text.names import listed
from rules.views.order import REFEREE, holding_up

_PINGED = 20  # The most users that one row pings.
_RUN_MESSAGES = 5  # The most messages that one report takes.


def lines_message(lines: list[Line], head: str = "", tail: str = "") -> Message:
    """Draw report lines as one message, with flags last, between the Markdown of `head` and of `tail`.

    If they are too long, the rolls are left out, the other lines are cut short and kept as far as they fit, and all the
    lines are attached as a file.
    """
    lines, rows = _in_rows(lines)
    content = "\n".join(filter(None, [head, *rows, tail]))
    if size(content) <= CONTENT:
        return Message(content)
    notice = "-# Shortened. The attached file has every die."
    outcomes = (_shortened(row, line) for row, line in zip(rows, lines, strict=True) if line.kind != "roll")
    kept = fitting(outcomes, CONTENT - size(head + notice + tail) - 3)
    whole = File("report.txt", as_text(lines).encode())
    return Message("\n".join(filter(None, [head, *kept, notice, tail])), files=[whole])


def _brief_message(scene: AnyScene, lines: list[Line], head: str, tail: str) -> Message:
    """Draw a report with one line for each foe's turn, over several messages if need be.

    Past five messages, it is shortened as `lines_message` does.
    """
    names = {who.id: who.name for who in scene.combatants}
    *before, last = pages(filter(None, [head, *brief_rows(lines, names), tail]), CONTENT)
    if len(before) >= _RUN_MESSAGES:
        return lines_message(lines, head, tail)
    return Message(last, before=before)


def full_message(lines: list[Line], head: str = "", tail: str = "") -> Message:
    """Draw every line, over several messages if need be, which are split between actions.

    Past five messages, or if one action is too long for a message, it is shortened as `lines_message` does.
    """
    _, rows = _in_rows(lines)
    actions = "\n".join(filter(None, [head, *rows, tail])).split("\n\n")
    *before, last = (page.strip() for page in pages((f"{action}\n" for action in actions), CONTENT))
    if len(before) >= _RUN_MESSAGES or any(size(action) + 2 > CONTENT for action in actions):
        return lines_message(lines, head, tail)
    return Message(last, before=before)


def _in_rows(lines: list[Line]) -> tuple[list[Line], list[str]]:
    """Return the lines with their flags last, and a row of Markdown for each.

    An empty line parts one action from the next.
    """
    lines = sorted(lines, key=lambda line: line.kind == "flag")
    rows = [markdown(line) for line in lines]
    for place in range(1, len(lines)):
        if lines[place].kind == "headline" and lines[place - 1].kind != "headline":
            rows[place] = "\n" + rows[place]
    return lines, rows


def _shortened(row: str, line: Line) -> str:
    """Cut a row short. Prose is cut before it is marked up, so that no emphasis is left open."""
    return markdown(replace(line, text=clipped(line.text, 300))) if line.kind == "speech" else clipped(row, 300)


def _lines_to_show(done: Done, viewer: Viewer) -> list[Line]:
    """List the lines of a change's report that the viewer may read, without the dice that changed nothing."""
    return [line for line in done.report.seen_by(viewer) if line.kind != "moot"]


def private_message(done: Done, viewer: Viewer) -> Message:
    """Draw a change for its caller alone: the lines that they may read, or else that only the referee sees it.

    Of a secret roll, the lines that the channel hears are left out. It has the caller's next steps if the channel hears
    nothing and no waiting hit has stalled the turn, and Undo if the report offers a follow-up.
    """
    lines = [line for line in _lines_to_show(done, viewer) if not (done.report.sealed and line.players)]
    message = lines_message(lines or [Line("headline", "Done. Only the referee sees the result")])
    if not (done.report.seen_by(PUBLIC) or done.report.call or is_stalled(done.scene)):
        message.rows = own_rows(done.scene, done.encounter_id, viewer)
    if done.report.offers:
        message.rows.append([Press("undo", done.encounter_id, done.revision).button("Undo")])
    message.rows = packed(message.rows)
    return message


def public_message(done: Done, head: str = "") -> Message | None:
    """Draw what the channel hears of a change, with its pings and buttons, or return None if it hears nothing.

    It ends with whose turn it is, if that has passed on, and the hits that need an answer. Turns that the bot played
    are folded if the option `BRIEF` is on, and may take several messages. `head` is Markdown to put first.
    """
    report = done.report
    scene = done.scene
    lines = _lines_to_show(done, PUBLIC)
    # A turn's ping comes with the buttons of the hit that its combatant must answer first.
    must_ask = report.asks or (report.call and scene.awaited(holding_up(scene)))
    asked = _hits_to_ask_about(scene) if must_ask else []
    if not (lines or report.call or asked):
        return None
    turn, users = _turn_heading(scene, report.call) if report.call else _handover(done)
    questions, defenders = _questions(scene, asked, report.waited)
    tail = "\n".join(filter(None, [turn, questions]))
    if has_deeds(lines) and scene.option(BRIEF):
        message = _brief_message(scene, lines, head, tail)
    elif any(line.kind == "reason" for line in lines):
        message = full_message(lines, head, tail)
    else:
        message = lines_message(lines, head, tail)
    message.pings = list(dict.fromkeys(users + defenders))
    message.rows = report_rows(done, asked)
    return message


def asides_for(done: Done, viewer: Viewer, public: Message) -> list[Line]:
    """Return the lines that the caller may read and the public reply leaves out, such as that somebody was passed over.

    If that reply has a Details button, only the caller's own lines are returned.
    """
    told = {line.text for line in done.report.seen_by(PUBLIC)}
    unheard = [line for line in _lines_to_show(done, viewer) if not line.players and line.text not in told]
    presses = [Press.read(control["custom_id"]) for row in public.rows for control in row]
    if any(press and press.verb == "details" for press in presses):
        return [line for line in unheard if line.owner == viewer.user]
    return unheard


def reminder(scene: AnyScene, encounter_id: int, call: Call | None) -> Message:
    """Draw the nudge for those whose turn or answer the game is waiting for."""
    asked = _hits_to_ask_about(scene)
    stalled = is_stalled(scene)
    turn, users = _turn_heading(scene, None if stalled else call)
    questions, defenders = _questions(scene, asked, [])
    text = "\n".join(filter(None, ["⏰ The game is waiting.", turn, questions]))
    rows = reminder_rows(scene, encounter_id, asked)
    return Message(text, rows, pings=list(dict.fromkeys(users + defenders)))


def _hits_to_ask_about(scene: AnyScene) -> list[Waiting]:
    """List each defender's first waiting hit, since they answer in order. Defenders whose turn it is come first."""
    firsts: dict[int, Waiting] = {}
    for waiting in scene.encounter.waiting:
        firsts.setdefault(waiting.defender, waiting)
    on_turn = {who.id for who in scene.actors(scene.turn)}
    return sorted(firsts.values(), key=lambda waiting: waiting.defender not in on_turn)


def _turn_heading(scene: AnyScene, call: Call | None) -> tuple[str, list[int]]:
    """Write a turn's heading, with its round and who follows, and list the first few users to ping.

    Both are empty with no call, or if the turn is the bot's and is held up by a hit that somebody else must answer.
    """
    if call is None or (is_stalled(scene) and not scene.awaited(holding_up(scene))):
        return "", []
    users = call.users[:_PINGED]
    follows = f" · Next: {escaped(call.follows)}" if call.follows else " · Last in the order"
    return f"### Turn: {escaped(call.turn)}\n{mentions(users)} · {call.round}{follows}", users


def _handover(done: Done) -> tuple[str, list[int]]:
    """Write who goes on, and list the users to ping, when the turn stays the same but may pass to another user.

    After public harm that leaves one side standing, it names that side instead, and pings a referee unless the players
    may end the fight. Otherwise both are empty unless the report `hands_over`. They are always empty outside a turn,
    and while a waiting hit stalls it.
    """
    scene = done.scene
    report = done.report
    if not scene.turn or is_stalled(scene):
        return "", []
    if any(line.kind == "harm" for line in report.seen_by(PUBLIC)) and (side := last_side(scene)):
        referee = [] if players_may_end(scene) else scene.encounter.referees[:1]
        heading = bold(f"Last side standing: {escaped(side)}")
        return f"{heading} {mentions(referee)}".strip(), referee
    if not report.hands_over:
        return "", []
    due = holding_up(scene)
    names = dict.fromkeys(REFEREE if who.hidden else who.name for who in due)
    users = scene.users_for(due)[:_PINGED]
    heading = bold(f"Over to {escaped(listed(list(names), most=4))}")
    return f"{heading} {mentions(users)}", users


def _questions(scene: AnyScene, asked: list[Waiting], pinged: list[int]) -> tuple[str, list[int]]:
    """Write a row for each of the first few `asked` hits and a count of the rest, and list the ids of users to ping.

    `pinged` holds the ids of hits that have been announced, and a defender with no others is not pinged. The pings have
    a limit.
    """
    fresh = {each.defender for each in scene.encounter.waiting if each.id not in pinged}

    def to_ping(hits: list[Waiting]) -> list[int]:
        defenders = {each.defender for each in hits} & fresh
        return scene.users_for(who for who in scene.combatants if who.id in defenders)[:_PINGED]

    rows = []
    for waiting in asked[:NAMED_DEFENDERS]:
        heading = bold(escaped(f"Waiting: {defender_name(scene, waiting)}"))
        who = f"{heading} {mentions(to_ping([waiting]))}".strip()
        rows.append(f"{who} · {clipped(escaped(waiting.prompt), 120)}")
    if asked and (more := len(scene.encounter.waiting) - len(rows)):
        rows.append(f"-# And {more} more after these. {mentions(to_ping(asked[NAMED_DEFENDERS:]))}".strip())
    return "\n".join(rows), to_ping(asked)
