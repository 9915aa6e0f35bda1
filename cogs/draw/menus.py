"""A menu as a private message. What has been picked is kept in the message itself, so it outlives a restart."""

import zlib
from typing import Any

import discord
from discord import ButtonStyle, SelectOption, ui

from cogs.draw.message import ROWS, Control, Message, Press, packed
from cogs.draw.text import bold, clipped, escaped
from rules.menus.menu import Menu, Picks, Selector

_OPTIONS = 25
_PAGE = "page,"  # No name holds a comma.
_PROMPTS = {"who": "Who acts", "situation": "Situation (optional)", "column": "Or a square: its column"}


def menu_message(menu: Menu, kind: str, press: Press, extras: list[Control]) -> Message:
    """Draw a menu as a message: its title and notes, its lists, a button for each offer, and `extras`.

    A list that leaves no choice is not shown, nor is any past the fourth. Words that take a number add a button for
    their form. The ids of the controls carry the menu's `kind`, a checksum of its picks, and the encounter and turn of
    `press`.
    """
    checksum = picks_checksum(menu)
    lists = [selector for selector in menu.selectors.values() if len(selector.hints) > selector.least][: ROWS - 1]
    rows = [[_select(press._replace(verb="pick", detail=f"{kind}:{checksum}:{each.field}"), each)] for each in lists]
    buttons = []
    for place, (key, offer) in enumerate(menu.offers.items()):
        style = ButtonStyle.primary if place == 0 and not menu.bends else ButtonStyle.secondary
        buttons.append(press._replace(verb="go", detail=f"{kind}:{key}:{checksum}").button(offer.label, style))
    if menu.number_words:
        label = f"{next(iter(menu.number_words)).capitalize()}…" if len(menu.number_words) == 1 else "Numbers…"
        buttons.append(press._replace(verb="numbers", detail=f"{kind}::{checksum}").button(label))
    text = [bold(escaped(clipped(menu.title, 300))), *(escaped(clipped(note, 200)) for note in menu.notes)]
    text += [f"-# {escaped(line)}" for line in menu.small_print]
    return Message("\n".join(filter(None, text)), [*rows, *packed([[*buttons, *extras]], ROWS - len(rows))])


def picks_checksum(menu: Menu) -> str:
    """Return a short checksum of all that is picked in a menu, including in lists that are too short to be shown."""
    picked = [(selector.field, selector.picked) for selector in menu.selectors.values()]
    return f"{zlib.crc32(ascii(picked).encode()):x}"


def read_picks(message: discord.Message | None, changed: str = "", values: list[str] | None = None) -> Picks:
    """Read what a menu's message shows as picked, with the new `values` of the list that was `changed`.

    A change of actor or action drops the picks of every list but those two. Newly picked values come last. The entry
    `More…` picks the first of the next page.
    """
    picks: Picks = {}
    for row in message.components if message else []:
        for part in getattr(row, "children", ()):
            if isinstance(part, discord.SelectMenu):
                _, _, field = part.custom_id.rpartition(":")
                picks[field] = [option.value for option in part.options if option.default]
    if changed in ("who", "action"):
        # A new actor or action has its own likeliest weapon and target.
        picks = {field: picks[field] for field in ("who", "action") if field in picks}
    if changed:
        values = values or []
        earlier = picks.get(changed, [])
        next_page = [value.removeprefix(_PAGE) for value in values if value.startswith(_PAGE)]
        # The newest pick comes last, so that it wins over one that it rules out.
        picks[changed] = next_page or sorted(values, key=lambda value: value not in earlier)
    return picks


def _select(press: Press, selector: Selector) -> Control:
    """Draw one list of a menu.

    Past 25 entries, a list that needs a pick shows the page that holds the pick, and an entry `More…`. An optional list
    shows only its first 25.
    """
    names = list(selector.hints)
    more = []
    if len(names) > _OPTIONS and selector.least:
        # Turning the page picks its first entry, and the page shown is the one that holds the pick.
        per_page = _OPTIONS - 1
        start = names.index(selector.picked[0]) // per_page * per_page
        following = names[start + per_page :] or names
        more = [SelectOption(label="More…", value=_PAGE + following[0])]
        names = names[start : start + per_page]
    options = [
        SelectOption(
            label=name, description=clipped(selector.hints[name], 100) or None, default=name in selector.picked
        )
        for name in names[:_OPTIONS]
    ]
    select: ui.Select[Any] = ui.Select(
        custom_id=press.custom_id,
        placeholder=selector.prompt or _PROMPTS.get(selector.field, selector.field.capitalize()),
        options=[*options, *more],
        min_values=selector.least,
        required=selector.least > 0,  # Discord refuses a required list that may be left empty.
        max_values=min(selector.most, len(options)),
    )
    return select.to_component_dict()
