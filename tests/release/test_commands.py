"""Whatever a release offered goes on working. Add new lines to commands.txt; never take one out."""

import re
from pathlib import Path

from bot.cli import main
from bot.settings import Settings
from cogs.draw.message import Press
from tests.cogs.server import open_server

HERE = Path(__file__).parent


def command_lines(node, path=""):
    path = f"{path} {node['name']}".strip()
    options = node.get("options", [])
    if any(option["type"] in (1, 2) for option in options):
        return [line for option in options for line in command_lines(option, path)]
    lines = [f"/{path} needs: {', '.join(option['name'] for option in options if option['required']) or 'nothing'}"]
    for option in options:
        lines.append(f"/{path} option {option['name']} of type {option['type']}")
        lines += [f"/{path} option {option['name']} takes {choice['value']}" for choice in option.get("choices", [])]
    return lines


def asks_less(line, now):
    """An option that was required may become optional."""
    command, _, needed = line.partition(" needs: ")
    today = [each.partition(" needs: ")[2] for each in now if each.startswith(f"{command} needs: ")]
    return bool(today) and set(today[0].split(", ")) <= {*needed.split(", "), "nothing"}


def offered(bot):
    lines = [line for command in bot.tree.get_commands() for line in command_lines(command.to_dict(bot.tree))]
    lines += [f"press {verb}" for cog in bot.cogs.values() for verb in cog.presses()]
    for name, command in main.commands.items():
        lines += [f"snapfire {name}", *(f"snapfire {name} {flag}" for each in command.params for flag in each.opts)]
    return {*lines, *(f"setting {name}" for name in Settings.model_fields)}


async def test_nothing_that_was_offered_goes_missing(tmp_path):
    promised = set((HERE / "commands.txt").read_text(encoding="utf-8").splitlines())
    async with open_server(tmp_path / "snapfire.db") as server:
        now = offered(server.bot)
        names = [each.qualified_name for each in server.bot.tree.walk_commands() if hasattr(each, "callback")]
    assert not [line for line in promised - now if not asks_less(line, now)], "this breaks a promise"
    assert not now - promised, "add these lines to commands.txt"
    manual = (HERE.parents[1] / "docs" / "commands.md").read_text(encoding="utf-8")
    assert [name for name in names if not re.search(f"`/{name}[ `]", manual)] == []


def test_button_ids_keep_their_shape():
    assert Press.read("sf:go:12:34:attack:aimed") == Press("go", 12, 34, "attack:aimed")
    assert Press("next", 12, 34).custom_id == "sf:next:12:34:"
