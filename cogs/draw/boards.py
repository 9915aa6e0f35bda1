"""The tracker, the pages of `/status`, and cards."""

from discord import ButtonStyle

from cogs.draw.message import Message, Press, page_of
from cogs.draw.steps import ControlRows, map_button, step_rows
from cogs.draw.text import CONTENT, bold, clipped, escaped, fitting, pages, size
from rules.engine.report import PUBLIC, Viewer
from rules.engine.ruleset import Health
from rules.engine.scene import AnyScene
from rules.menus.acting import actions_in
from rules.requests.base import turn_number
from rules.views.board import Board, Standing, board_of
from rules.views.status import Card

_DOTS = {Health.UNHURT: "🟢", Health.INJURED: "🟠", Health.DOWN: "🔴", Health.DEAD: "💀"}
_ROW = 260  # The most characters in a row, after the name.
_VEHICLES_ROOM = 450  # Characters, on a tracker that cannot show everything.
_FOOT_ROOM = 400
_EMPTY = "Nobody is here yet."


def card_message(card: Card) -> Message:
    """Draw a card as a message: its title in bold, its rows, and a line of its ranges."""
    ranges = " · ".join(f"{bold(escaped(name))} {escaped(text)}" for name, text in card.ranges.items())
    return Message("\n".join(filter(None, [bold(escaped(card.title)), *map(escaped, card.rows), ranges])))


def tracker_message(scene: AnyScene, encounter_id: int, revision: int) -> Message:
    """Draw the pinned tracker, as everybody may see it: the order, the vehicles, and buttons for the next steps.

    If it is too long, it shows the rows around the current turn and counts the rest.
    """
    board = board_of(scene, PUBLIC)
    head = _head(board)
    rows = [_row(each) for each in board.combatants] or [_EMPTY]
    vehicles = [_row(each) for each in board.vehicles]
    if size("\n".join([head, *rows, *vehicles])) > CONTENT:
        shown = fitting(vehicles, _VEHICLES_ROOM)
        left_out = f" Also {len(vehicles) - len(shown)} more vehicles." if len(shown) < len(vehicles) else ""
        foot = clipped(f"-# {escaped(board.tally())}.{left_out} Status lists everybody.", _FOOT_ROOM)
        rows = _window(board, rows, CONTENT - size("\n".join([head, *shown, foot])) - 1)
        vehicles = [*shown, foot]
    return Message("\n".join([head, *rows, *vehicles]), _tracker_buttons(scene, board, encounter_id, revision))


def _tracker_buttons(scene: AnyScene, board: Board, encounter_id: int, revision: int) -> ControlRows:
    """Draw the tracker's buttons: in a fight Next, Attack and any Defend, and otherwise the next steps.

    The last row has Status, any button for the map, and Undo. Outside a fight it starts with Attack, if there are
    combatants and no adventure.
    """
    turn = turn_number(scene)
    attack = Press("attack", encounter_id, turn).button("Attack")
    status = Press("status", encounter_id).button("Status")
    undo = Press("undo", encounter_id, revision).button("Undo")
    last_row = [status, *map_button(scene, encounter_id), undo]
    if turn:
        first_row = [Press("next", encounter_id, turn).button("Next", ButtonStyle.primary), attack]
        if actions_in(scene, "defend"):
            first_row.append(Press("defend", encounter_id, turn).button("Defend"))
        return [first_row, last_row]
    if board.combatants and not scene.encounter.adventure:
        last_row.insert(0, attack)
    # The tracker is the newest message of a new encounter, so it has the first steps.
    return [*step_rows(scene, encounter_id), last_row]


def status_message(scene: AnyScene, viewer: Viewer, encounter_id: int, page: int = 0) -> Message:
    """Draw one page, counted from 0, of the whole order and the vehicles, as the viewer may see them."""
    board = board_of(scene, viewer)
    head = _head(board)
    rows = [_row(each) for each in (*board.combatants, *board.vehicles)] or [_EMPTY]
    return page_of(Press("status-page", encounter_id, page), head, pages(rows, CONTENT - size(head) - 30))


def _head(board: Board) -> str:
    """Write the top of a board in Markdown: its title, its heading, and its setting in small print."""
    rows = [f"### {escaped(board.title)}", bold(escaped(" · ".join(board.heading)))]
    if board.setting:
        rows.append(f"-# {clipped(escaped(' · '.join(board.setting)), 300)}")
    return "\n".join(rows)


def _row(standing: Standing) -> str:
    """Write one piece's row of the board: health dot, initiative, name, turn marker, side, condition and marks."""
    count = "" if standing.initiative is None else f"`{standing.initiative:>2}` "
    name = bold(escaped(standing.name)) + (" ◀" if standing.on_turn else "")
    rest = clipped(escaped(" · ".join([standing.side, *standing.condition, *standing.marks])), _ROW)
    return f"{_DOTS[standing.health]} {count}{name} {rest}"


def _window(board: Board, rows: list[str], room: int) -> list[str]:
    """Return the rows around the current turn that fit in `room` characters.

    They start two before it if that leaves it in view, and any room to spare goes to earlier rows.
    """
    current = next((place for place, each in enumerate(board.combatants) if each.on_turn), 0)
    start = max(0, current - 2)
    if len(fitting(rows[start:], room)) <= current - start:
        start = current
    shown = fitting(rows[start:], room)
    spare = room - sum(size(row) + 1 for row in shown)
    earlier = fitting(reversed(rows[:start]), spare)
    return [*reversed(earlier), *shown]
