"""Declaring slash commands and presses."""

import functools
import inspect
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Concatenate, ParamSpec, TypeVar

from discord import app_commands
from discord.ext import commands

from bot.client import Snapfire
from cogs.draw.message import Press
from cogs.interaction.guard import answering
from cogs.interaction.options import SHARED, CommandOption
from cogs.interaction.reply import Interaction
from cogs.interaction.typed import read_option

P = ParamSpec("P")
CogT = TypeVar("CogT", bound="Cog")
Callback = Callable[Concatenate[CogT, Interaction, P], Coroutine[Any, Any, None]]
PressHandler = Callable[[Interaction, Press], Awaitable[None]]

EVERYWHERE: dict[str, Any] = {
    "allowed_contexts": app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True),
    "allowed_installs": app_commands.AppInstallationType(guild=True, user=True),
}
"""For a group that needs no server. Other commands work only where the bot is installed."""


class Cog(commands.Cog):
    """The base of Snapfire's cogs, which may answer presses as well as commands."""

    def __init__(self, bot: Snapfire) -> None:
        self.bot = bot

    def presses(self) -> dict[str, PressHandler]:
        """Return the handler for each verb of the buttons, menus and forms that this cog answers. By default none."""
        return {}


def everywhere(command: Callback[CogT, P]) -> Callback[CogT, P]:
    """Let a command outside any group work in direct messages, and in servers that lack the bot."""
    app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)(command)
    return app_commands.allowed_installs(guilds=True, users=True)(command)


def handler(**own: CommandOption | str) -> Callable[[Callback[CogT, P]], Callback[CogT, P]]:
    """Make the decorator for a slash command, which cleans its text options and runs it inside `answering`.

    Each option gets its description and autocomplete from `own`, or else from `SHARED`.
    """

    def decorate(callback: Callback[CogT, P]) -> Callback[CogT, P]:
        @functools.wraps(callback)
        async def guarded(cog: CogT, interaction: Interaction, /, *args: P.args, **options: P.kwargs) -> None:
            async def work() -> None:
                for name, value in options.items():
                    if type(value) is str:
                        options[name] = read_option(name, value)
                await callback(cog, interaction, *args, **options)

            await answering(interaction, work)

        _self, _interaction, *names = inspect.signature(callback).parameters
        given = {name: own.get(name) or SHARED[name] for name in names}
        fields = {name: CommandOption(field) if isinstance(field, str) else field for name, field in given.items()}
        app_commands.describe(**{name: field.description for name, field in fields.items()})(guarded)
        app_commands.autocomplete(**{name: field.complete for name, field in fields.items() if field.complete})(guarded)
        return guarded

    return decorate
