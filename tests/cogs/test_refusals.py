"""A refusal that sends the user to an option must name one that the command has."""

import re

from discord import app_commands

# What to type in a required option, so that the command gets as far as asking who acts.
REQUIRED = {
    "target": "Pirate",
    "skill": "Athletics",
    "action": "other",
    "distance": "5",
    "change": "-1",
    "to": "Pirate",
    "vehicle": "Car",
    "value": 3,
    "item": "Autopistol",
}
FURTHER = [
    "ann /sheet change=Cutlass",
    'ann /effect add target=Mara name=Inspired dm=1 until="end of my turn"',
    'ann /dodge who=Mara situation="dim 3"',
    'referee /damage target=Mara amount=1 situation="area 3"',
]


def options_named(said):
    return set(re.findall(r"(?:with|in) the option (\w+)", said.text))


def options_of(command):
    return {option.name for option in command.parameters}


async def test_a_player_with_two_characters_is_sent_only_to_options_that_the_command_has(server):
    await server.do("referee /encounter open rules=hostile-intent range=10")
    for name in ("Mara", "Kit"):
        await server.do(f'referee /encounter add sheet="{name} 777777, Athletics-1, Autopistol" player=ann')
    await server.do('referee /encounter add sheet="Pirate 777777"')
    commands = [each for each in server.bot.tree.walk_commands() if isinstance(each, app_commands.Command)]
    sent_to = {}
    for command in commands:
        required = {option.name for option in command.parameters if option.required}
        if required <= REQUIRED.keys() and options_of(command) & {"who", "name"}:
            options = {name: REQUIRED[name] for name in required}
            said = await server.attempt(f"ann /{command.qualified_name}", **options)
            sent_to[command.qualified_name] = options_named(said)
            assert options_named(said) <= options_of(command), said
    assert (sent_to["attack"], sent_to["sheet"], sent_to["initiative set"]) == ({"who"}, {"name"}, {"name"})

    for line in FURTHER:
        said = await server.attempt(line)
        [command] = [each for each in commands if f" /{each.qualified_name} " in line]
        assert said.refused, said
        assert options_named(said) <= options_of(command), said
