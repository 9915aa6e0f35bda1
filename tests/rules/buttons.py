"""Pressing the buttons of a `Table`, as cogs/buttons.py would."""

from rules.menus.kinds import menu_for
from rules.menus.likeliest import tapped
from rules.menus.steps import steps_for
from rules.menus.table import foes_on_offer
from rules.requests.auto import Auto
from rules.requests.base import Request
from rules.requests.flow import EndFight, Next, RollInitiative
from rules.requests.roster import Add, ClearFoes
from tests.rules.table import REFEREE


def labels(table):
    return [step.label for row in steps_for(table.scene) for step in row]


def first_row(table, **options):
    return steps_for(table.scene, **options)[0]


def blue(table, **options):
    """The first blue button of the newest message."""
    return next(step for step in first_row(table, **options) if step.likely)


def menu(table, kind, by=REFEREE, **picks):
    picks = {field: [picked] if isinstance(picked, str) else picked for field, picked in picks.items()}
    return menu_for(table.scene, table.scene.viewer(by), kind, picks, [])


def press(table, step, by=REFEREE):
    """Press a button; and if it opens a menu, that menu's first button."""
    if step.verb == "step":
        found = tapped(table.scene, table.scene.viewer(by), step.detail)
        return table.do(found if isinstance(found, Request) else first_offer(menu(table, found[0], by, **found[1])), by)
    if step.verb == "menu":
        return table.do(first_offer(menu(table, step.detail, by)), by)
    if step.verb == "add-foes":
        return table.do(Add(sheet=next(iter(foes_on_offer(table.scene, [])))), by)
    if step.verb == "fight":
        return table.do(RollInitiative() if step.detail == "start" else EndFight(), by)
    if step.verb == "clear":
        return table.do(ClearFoes(only_casualties=bool(step.detail)), by)
    return table.do({"next": Next, "auto": Auto}[step.verb](), by)


def first_offer(opened):
    return next(iter(opened.offers.values())).request
