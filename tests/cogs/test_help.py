"""`/help` for commands and plain topics."""

import re

from cogs.draw.commands import command_help, command_page


async def test_help_takes_a_command_a_group_or_a_plain_word(server):
    assert "/attack target:Pirate 2" in await server.do("ann /help topic=attack")
    assert "/hp change:-7" in await server.do("ann /help topic=/hp")
    assert "/character import file:" in await server.do("ann /help topic=characters")
    assert "/map draw what:wall" in await server.do("ann /help topic=/map")
    assert "The map" in await server.do("ann /help topic=map")
    assert "/encounter log" in await server.do("ann /help topic=recap")
    assert "Did you mean attack" in await server.attempt("ann /help topic=atack")
    assert "encounter add" in await server.suggestions("ann /help", "topic", "encounter a")


async def test_every_command_has_an_example_with_real_options_and_a_page_that_fits(server):
    commands = {each.qualified_name: each for each in server.bot.tree.walk_commands()}
    assert {*command_help().examples, *command_help().topics.values()} <= set(commands)
    for name, command in commands.items():
        parts = getattr(command, "commands", None) or command.parameters
        assert all(part.name in command_page(command) for part in parts), name
        if options := getattr(command, "parameters", None):
            given = set(re.findall(r"(\w+):", command_help().examples[name]))
            assert {each.name for each in options if each.required} <= given <= {each.name for each in options}, name
