"""The forms Add foes, New map and Numbers."""

from typing import Any

from discord import SelectOption, TextStyle, ui

from cogs.draw.message import Press
from cogs.draw.text import clipped
from rules.menus.menu import Menu
from rules.text import limits

_OPTIONS = 25  # In one list.
FOE_LISTS = ("listed", "more")


def foes_form(press: Press, sheets: dict[str, str]) -> ui.Modal:
    """The form Add foes. `sheets` has a hint for each name, and the first fifty are listed."""
    form = ui.Modal(title="Add foes", custom_id=press.custom_id)
    names = list(sheets)
    for place, (field, label) in enumerate(zip(FOE_LISTS, ("A foe", "Or one of these"), strict=True)):
        if page := names[place * _OPTIONS : (place + 1) * _OPTIONS]:
            form.add_item(ui.Label(text=label, component=_list(field, {name: sheets[name] for name in page})))
    typed = _box("sheet", style=TextStyle.paragraph, max_length=min(limits.TYPED_SHEET, 4000))
    form.add_item(ui.Label(text="Or type one", description="A stat line, any stock name, or random", component=typed))
    form.add_item(ui.Label(text="How many", component=_box("count", default="1", max_length=4)))
    return form.add_item(ui.Label(text="Hidden from the players", component=ui.Checkbox(custom_id="hidden")))


def map_form(press: Press, layouts: dict[str, str]) -> ui.Modal:
    """The form New map. `layouts` has a hint for each stock or random map."""
    form = ui.Modal(title="New map", custom_id=press.custom_id)
    key = ". floor, # wall, + shut door, ' open door"
    rows = _box("rows", style=TextStyle.paragraph, max_length=4000)
    form.add_item(ui.Label(text="A ready map", component=_list("layout", layouts)))
    form.add_item(ui.Label(text="Or rows", description=f"A row to a line: {key}, o cover, ~ rough", component=rows))
    form.add_item(file_part("Or a file", "Rows of text, a Universal VTT file, or a picture with a size"))
    return form.add_item(ui.Label(text="Size", description="Such as 20x12", component=_box("size", max_length=20)))


def numbers_form(press: Press, menu: Menu) -> ui.Modal:
    """A box for each of the menu's words that take a number, and which of its buttons to press with them."""
    form = ui.Modal(title=clipped(menu.title, 45), custom_id=press.custom_id)
    for place, (word, hint) in enumerate(menu.number_words.items()):
        box = _box(str(place), max_length=7)
        form.add_item(ui.Label(text=clipped(word, 45), description=clipped(hint, 100) or None, component=box))
    if len(menu.offers) > 1:
        labels = [offer.label for offer in menu.offers.values()]
        options = [SelectOption(label=label, default=label == labels[0]) for label in labels]
        form.add_item(ui.Label(text="Then", component=ui.Select(custom_id="then", options=options)))
    return form


def file_part(label: str, hint: str) -> ui.Label[Any]:
    """A place in a form to upload one file, which may stay empty."""
    upload: ui.FileUpload[Any] = ui.FileUpload(custom_id="file", required=False, min_values=0, max_values=1)
    return ui.Label(text=label, description=hint, component=upload)


def _box(field: str, **look: Any) -> ui.TextInput[Any]:
    """Make an optional text box for a form, with `field` as its id."""
    return ui.TextInput(custom_id=field, required=False, **look)


def _list(field: str, hints: dict[str, str]) -> ui.Select[Any]:
    """Make an optional drop-down for a form, from names and their hints. Options past the limit are dropped."""
    options = [SelectOption(label=name, description=clipped(hint, 100) or None) for name, hint in hints.items()]
    return ui.Select(custom_id=field, options=options[:_OPTIONS], required=False, min_values=0)
