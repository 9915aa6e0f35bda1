"""Checking an installation without starting the bot."""

from collections.abc import AsyncIterator
from typing import NamedTuple

import discord

from bot.client import PERMISSIONS, invite_link
from bot.serve import CannotRun, explained
from bot.settings import Settings
from bot.store import StoreError, connect
from bot.store.migrations import stored_format


class Finding(NamedTuple):
    sound: bool
    text: str


async def application(token: str | None) -> discord.AppInfo:
    """What Discord knows of the token's application. It opens no gateway, so it is safe beside a running bot."""
    if token is None:
        raise CannotRun("DISCORD_TOKEN is not set. docs/discord-setup.md says how to get one.")
    async with discord.Client(intents=discord.Intents.none()) as client:
        with explained():
            await client.login(token)
        assert client.application is not None
        return client.application


async def examine(settings: Settings) -> AsyncIterator[Finding]:
    limit = f"{settings.rate_limit} commands a minute for each user" if settings.rate_limit else "no rate limit"
    shards = f"shards {settings.shard_ids or 'all'} of {settings.shard_count or 'as many as Discord asks for'}"
    yield Finding(True, f"Settings: {limit}; {shards}.")
    yield await _database(settings)
    try:
        app = await application(settings.plain_token)
    except CannotRun as error:
        yield Finding(False, f"Token: {error}")
        return
    yield Finding(True, f"Token: it belongs to the application {app.name}.")
    if app.interactions_endpoint_url:
        yield Finding(False, "Application: clear its Interactions Endpoint URL, or no command will reach the bot.")
    needed = ", ".join(name.replace("_", " ").title() for name, on in PERMISSIONS if on)
    yield Finding(True, f"Permissions needed: {needed.replace('Read Messages', 'View Channel')}.")
    yield Finding(True, f"An invite that asks for them: {invite_link(app.id)}")


async def _database(settings: Settings) -> Finding:
    where = "PostgreSQL" if "://" in settings.database else settings.database
    try:
        database = await connect(settings.database)
        try:
            number = await stored_format(database)
            async with database.transaction() as transaction:
                await transaction.run("CREATE TABLE doctor (writable INTEGER)")
                await transaction.run("DROP TABLE doctor")
        finally:
            await database.close()
    except StoreError as error:
        return Finding(False, f"Database: {where} cannot be used: {error}.")
    return Finding(True, f"Database: {where} can be written, and is {f'in format {number}' if number else 'empty'}.")
