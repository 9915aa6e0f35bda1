"""The forms Add foes, New map and Numbers."""

from typing import Any

from discord import SelectOption, TextStyle, ui

from cogs.draw.message import Press
from cogs.draw.text import clipped
from rules.menus.menu import Menu, Offer
from rules.text import limits

_OPTIONS = 25  # In one list.
FOE_LISTS = ("listed", "more")  # The ids of the lists in the form Add foes.
_OFFER = "offer:"  # Before an offer's key, which may be empty, as the value of a list's entry may not.


def foes_form(press: Press, sheets: dict[str, str]) -> ui.Modal:
    """Make the form Add foes: lists to pick a foe from, a box to type one, how many, and whether they are hidden.

    `sheets` has a hint for each name, and the first fifty are listed.
    """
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
    """Make the form New map: a list of ready maps, a box for rows, a file upload and a size.

    `layouts` has a hint for each stock or random map.
    """
    form = ui.Modal(title="New map", custom_id=press.custom_id)
    key = ". floor, # wall, + shut door, ' open door"
    rows = _box("rows", style=TextStyle.paragraph, max_length=4000)
    form.add_item(ui.Label(text="A ready map", component=_list("layout", layouts)))
    form.add_item(ui.Label(text="Or rows", description=f"A row to a line: {key}, o cover, ~ rough", component=rows))
    form.add_item(file_part("Or a file", "Rows of text, a Universal VTT file, or a picture with a size"))
    return form.add_item(ui.Label(text="Size", description="Such as 20x12", component=_box("size", max_length=20)))


def numbers_form(press: Press, menu: Menu) -> ui.Modal:
    """Make the form Numbers: a box for each of the menu's words that take a number.

    If the menu has several offers, a list asks which of them to carry out with those numbers.
    """
    form = ui.Modal(title=clipped(menu.title, 45), custom_id=press.custom_id)
    for place, (word, hint) in enumerate(menu.number_words.items()):
        box = _box(str(place), max_length=7)
        form.add_item(ui.Label(text=clipped(word, 45), description=clipped(hint, 100) or None, component=box))
    if len(menu.offers) > 1:
        options = [SelectOption(label=offer.label, value=_OFFER + key) for key, offer in menu.offers.items()]
        options[0].default = True
        form.add_item(ui.Label(text="Then", component=ui.Select(custom_id="then", options=options)))
    return form


def picked_offer(menu: Menu, values: dict[str, Any]) -> Offer | None:
    """Return the menu's offer that was picked in the submitted form Numbers, or None if the menu no longer has it.

    A form with no list of offers picks the first.
    """
    if picked := values.get("then"):
        return menu.offers.get(picked[0].removeprefix(_OFFER))
    return next(iter(menu.offers.values()), None)


def file_part(label: str, hint: str) -> ui.Label[Any]:
    """Make the part of a form in which one file may be uploaded, or none."""
    upload: ui.FileUpload[Any] = ui.FileUpload(custom_id="file", required=False, min_values=0, max_values=1)
    return ui.Label(text=label, description=hint, component=upload)


def _box(field: str, **look: Any) -> ui.TextInput[Any]:
    """Make an optional text box for a form, with `field` as its id."""
    return ui.TextInput(custom_id=field, required=False, **look)


def _list(field: str, hints: dict[str, str]) -> ui.Select[Any]:
    """Make an optional drop-down for a form, from names and their hints. Options past the limit are dropped."""
    options = [SelectOption(label=name, description=clipped(hint, 100) or None) for name, hint in hints.items()]
    return ui.Select(custom_id=field, options=options[:_OPTIONS], required=False, min_values=0)
