"""A menu as a private message. What has been picked is kept in the message itself, so it outlives a restart."""

from dataclasses import replace
from typing import Any

import discord
from discord import ButtonStyle, SelectOption, ui

from cogs.draw.message import Control, Message, Press
from cogs.draw.text import bold, clipped, escaped
from rules.menus.menu import Choice, Menu, Picks

_OPTIONS, _LISTS = 25, 4
_PAGE = "page,"  # No name holds a comma.
_OVERFLOW = "-more"
_PROMPTS = {"who": "Who acts", "situation": "Situation (optional)", "situation-more": "More situations"}


def menu_message(menu: Menu, kind: str, press: Press) -> Message:
    """`press` is the one that asked for it, whose encounter and turn it carries on."""
    lists = [part for choice in menu.choices.values() if len(choice.options) > choice.least for part in _split(choice)]
    rows = [[_select(press._replace(verb="pick", detail=f"{kind}:{each.field}"), each)] for each in lists[:_LISTS]]
    go = press._replace(verb="go", detail=f"{kind}:")
    name = menu.action.name.capitalize()
    buttons = [go.button(name, ButtonStyle.danger if kind == "attack" else ButtonStyle.primary)]
    if menu.can_aim:
        buttons.insert(0, go._replace(detail=f"{kind}:aimed").button(f"Aim and {name.lower()}", ButtonStyle.primary))
    what = [menu.picked(field) for field in ("weapon", "skill")]
    target = f" → {menu.picked('target')}" if menu.picked("target") else ""
    summary = clipped(" · ".join(filter(None, [menu.picked("who"), menu.action.name, *what])) + target, 500)
    return Message(f"{bold(escaped(summary))}\n-# {escaped(menu.action.hint)}", [*rows, buttons])


def read_picks(message: discord.Message | None, changed: str = "", values: list[str] | None = None) -> Picks:
    """What the message shows as picked, with one list's new values."""
    picks: Picks = {}
    for row in message.components if message else []:
        for part in getattr(row, "children", ()):
            if isinstance(part, discord.SelectMenu):
                picks[part.custom_id.rpartition(":")[2]] = [option.value for option in part.options if option.default]
    if changed in ("who", "action"):
        # A new actor or action has its own likeliest weapon and target.
        picks = {field: picks[field] for field in ("who", "action") if field in picks}
    if changed:
        turned = [value.removeprefix(_PAGE) for value in values or [] if value.startswith(_PAGE)]
        picks[changed] = turned or values or []
    for field in [field for field in picks if field.endswith(_OVERFLOW)]:
        picks.setdefault(field.removesuffix(_OVERFLOW), []).extend(picks.pop(field))
    return picks


def _split(choice: Choice) -> list[Choice]:
    """An optional list that is too long for Discord goes on in a second."""
    hints = list(choice.options.items())
    if choice.least or len(hints) <= _OPTIONS:
        return [choice]
    second = replace(choice, field=choice.field + _OVERFLOW, options=dict(hints[_OPTIONS:]))
    return [replace(choice, options=dict(hints[:_OPTIONS])), second]


def _select(press: Press, choice: Choice) -> Control:
    names = list(choice.options)
    more = []
    if len(names) > _OPTIONS and choice.least:
        # Turning the page picks its first entry, and the page shown is the one that holds the pick.
        start = names.index(choice.picked[0]) // (_OPTIONS - 1) * (_OPTIONS - 1)
        following = names[start + _OPTIONS - 1 :] or names
        more = [SelectOption(label="More…", value=_PAGE + following[0])]
        names = names[start : start + _OPTIONS - 1]
    options = [
        SelectOption(label=name, description=clipped(choice.options[name], 100) or None, default=name in choice.picked)
        for name in names[:_OPTIONS]
    ]
    select: ui.Select[Any] = ui.Select(
        custom_id=press.custom_id,
        placeholder=_PROMPTS.get(choice.field, choice.field.capitalize()),
        options=[*options, *more],
        min_values=choice.least,
        required=choice.least > 0,  # Discord refuses a required list that may be left empty.
        max_values=min(choice.most, len(options)),
    )
    return select.to_component_dict()
