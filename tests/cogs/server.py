"""The real bot and its real cogs in simcord, driven with the lines of a transcript."""

import re
import shlex
from contextlib import asynccontextmanager
from itertools import takewhile
from random import Random

from simcord.results import to_discord_message

from bot.client import Snapfire
from bot.engine import Engine
from bot.practice import AT_ONCE, simulated_server
from bot.store import Store
from tests.wire import contract

INTEGER, BOOLEAN, USER = 4, 5, 6


def readable(content):
    """A message as it reads, without its Markdown."""
    content = re.sub(r"<(/[a-z -]+):\d+>", r"\1", content)
    return re.sub(r"\\(.)|\*\*|`|\u200b", r"\1", content).replace("−", "-").replace("\u00a0", " ")


def is_private(message):
    return message.ephemeral if hasattr(message, "ephemeral") else message.flags.ephemeral


def is_tracker(message):
    return bool(re.match("### (?!Turn: )", message.content)) and "Status" in labels(message)


def controls(message):
    return [part for part in contract.walk(_components(message)) if "custom_id" in part]


def labels(message):
    return [part["label"] for part in controls(message) if "label" in part]


def _components(message):
    return [row if isinstance(row, dict) else row.to_dict() for row in message.components]


class Said:
    """All that the bot answered to one interaction."""

    def __init__(self, result, posted=()):
        assert result.acknowledged
        self.result = result
        self.messages = [message for message in (result.response, *result.followups, *posted) if message]
        self.text = "\n".join(readable(message.content) for message in self.messages)
        self.public = "\n".join(readable(message.content) for message in self.messages if not is_private(message))

    @property
    def message(self):
        return self.messages[-1]

    @property
    def refused(self):
        return bool(self.messages) and is_private(self.messages[0]) and self.text.startswith("⚠️")

    async def file(self):
        return await self.message.attachments[0].read()

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return repr(self.text)


class Server:
    def __init__(self, seats, store):
        self.seats, self.store, self.env, self.channel = seats, store, seats.env, seats.channel
        self.users = {"referee": seats.referee, "ann": seats.players[0], "bo": seats.players[1]}

    @property
    def bot(self):
        return self.env.bot

    async def do(self, line, channel=None, **options):
        """`ann /attack target="Pirate 1"`, which must not be refused. Files and long values go in `options`."""
        return accepted(await self.attempt(line, channel, **options))

    async def refuse(self, line, cause, channel=None, **options):
        """The line must be refused for that cause, and change nothing."""
        before = await self.stored(channel)
        said = await self.attempt(line, channel, **options)
        assert said.refused, said
        assert re.search(cause, said.text, re.IGNORECASE), said
        assert await self.stored(channel) == before
        return said

    async def attempt(self, line, channel=None, **options):
        user, command, typed = self._read(line)
        return Said(await user.slash(channel or self.channel, command, **typed, **options))

    async def suggestions(self, line, option, typed=""):
        user, command, filled = self._read(line)
        return [choice["value"] for choice in await user.autocomplete(self.channel, command, option, typed, **filled)]

    async def click(self, user, label, message=None):
        """Press a button of the message, or the newest with that label that the user can see."""
        message = message or next(each for each in self._newest_first(user) if contract.meant(label, labels(each)))
        label = contract.meant(label, labels(message)) or label
        newest = next(self._newest_first(user)).id
        return self._with_posts(user, newest, await self.users[user].click(message, label=label))

    def _with_posts(self, user, newest, result):
        """A menu's result is no reply: it is posted in the channel."""
        later = list(takewhile(lambda each: each.id > newest, self._newest_first(user)))
        posted = [each for each in reversed(later) if not each.interaction_metadata]
        replies = {each.id for each in (result.response, *result.followups) if each}
        return Said(result, [each for each in posted if each.id not in replies and not is_tracker(each)])

    async def submit(self, user, opened, **values):
        """Fill in the form that a command or a press has opened."""
        newest = next(self._newest_first(user)).id
        return self._with_posts(user, newest, await self.users[user].submit_modal(opened.result, values))

    async def select(self, user, message, field, *values):
        [menu] = [part for part in controls(message) if part["custom_id"].endswith(f":{field}")]
        return Said(await self.users[user].select(message, list(values), custom_id=menu["custom_id"]))

    def history(self, user="ann", channel=None):
        return (channel or self.channel).history(viewer=self.users[user])

    def tracker(self, channel=None):
        return next(filter(is_tracker, self._newest_first("ann", channel, starting="### ")))

    def _newest_first(self, user, channel=None, starting=""):
        """Yield the messages that the user sees. Each is built only when it is reached, since building is slow."""
        stored = self.env.backend.messages.get((channel or self.channel).id, {})
        for _, message in sorted(stored.items(), reverse=True):
            if message.visible_to(self.users[user].id) and message.content.startswith(starting):
                yield to_discord_message(self.env, message)

    async def stored(self, channel=None):
        row = await self.store.encounters.open_in((channel or self.channel).id)
        return row and (row.revision, row.document)

    async def scene(self, channel=None):
        return (await self.bot.engine.peek((channel or self.channel).id)).scene

    async def restart(self):
        engine = Engine(self.store, self.bot.engine.rng, self.bot.engine.now)
        await self.env.restart_bot(Snapfire(engine, shard_count=1, waits=AT_ONCE))

    async def wait(self, seconds):
        """Let real time pass, as the timers see it."""
        later = self.bot.engine.now() + seconds
        self.bot.engine.now = lambda: later
        await self.env.advance_time(5)

    async def clear_out(self):
        """Do the hourly chores now."""
        chores = self.bot.get_cog("Upkeep").hourly
        assert chores.is_running()
        await chores()

    def _read(self, line):
        name, *words = shlex.split(line)
        path = [word.removeprefix("/") for word in words if "=" not in word]
        command = self.bot.tree.get_command(path[0])
        command = command.get_command(path[1]) if path[1:] else command
        readers = {INTEGER: int, BOOLEAN: lambda value: value == "true", USER: self.users.__getitem__}
        typed = dict(word.split("=", 1) for word in words if "=" in word)
        options = {key: readers.get(command.get_parameter(key).type.value, str)(value) for key, value in typed.items()}
        return self.users[name], " ".join(path), options


def accepted(said):
    assert not said.refused, said
    return said


@asynccontextmanager
async def open_server(database, seed=1):
    store = await Store.open(str(database))
    try:
        async with simulated_server(store, Random(seed)) as seats:
            yield Server(seats, store)
    finally:
        await store.close()
