"""The pages of `/help` for a command, or for a group of commands."""

from functools import cache
from typing import Any

from discord import app_commands

from cogs.draw.text import CONTENT, bold, escaped, fitting
from rules.engine.catalogue import read_folder
from rules.stored import Model

SlashCommand = app_commands.Command[Any, ..., Any]


class CommandHelp(Model):
    """The contents of `data/help`."""

    topics: dict[str, str]
    examples: dict[str, str]


@cache
def command_help() -> CommandHelp:
    """Load the commands' help, such as their examples, from data/help."""
    return CommandHelp.model_validate(read_folder("help"))


def command_page(command: SlashCommand | app_commands.Group) -> str:
    """Write the Markdown of a help page, cut to one message.

    For a command it has its description, an example and its options; for a group, each command's example and
    description.
    """
    rows = [f"### `/{command.qualified_name}`", escaped(command.description)]
    if isinstance(command, app_commands.Group):
        members = [each for each in command.commands if isinstance(each, app_commands.Command)]
        rows += [f"{_example(each)}\n-# {escaped(each.description)}" for each in members]
    else:
        rows.append(f"For example: {_example(command)}")
        for option in command.parameters:
            name = bold(option.name) if option.required else f"{bold(option.name)} (optional)"
            rows.append(f"- {name}: {escaped(option.description)}")
    return "\n".join(fitting(rows, CONTENT))


def _example(command: SlashCommand) -> str:
    """Write the command with its example options, if it has any, as inline code."""
    options = command_help().examples.get(command.qualified_name, "")
    typed = f"/{command.qualified_name} {options}".strip()
    return f"`{typed}`"
