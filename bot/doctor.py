"""Checking an installation without starting the bot."""

import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from typing import NamedTuple

import discord
from discord import app_commands

from bot.client import PERMISSIONS, SYNC_REFUSED, invite_link
from bot.serve import CannotRun, explained
from bot.settings import Settings
from bot.store import StoreError, connect
from bot.store.locations import read_location
from bot.store.migrations import stored_format

_OLDEST_SQLITE = (3, 35)  # The first with RETURNING.


class Finding(NamedTuple):
    """One line of the doctor's report. `sound` is False if it names a fault."""

    sound: bool
    text: str


@asynccontextmanager
async def _logged_in(token: str | None) -> AsyncIterator[tuple[discord.Client, discord.AppInfo]]:
    """Log in to Discord's REST API, and yield the client and its application.

    No gateway is opened, so this is safe beside a running bot. Raises CannotRun if there is no token or Discord turns
    it away.
    """
    if token is None:
        raise CannotRun("DISCORD_TOKEN is not set. docs/discord-setup.md says how to get one.")
    async with discord.Client(intents=discord.Intents.none()) as client:
        with explained():
            await client.login(token)
            assert client.application is not None
            yield client, client.application


async def application(token: str | None) -> discord.AppInfo:
    """Log in and return what Discord knows of the token's application. Raises CannotRun if that fails."""
    async with _logged_in(token) as (_, app):
        return app


async def examine(settings: Settings) -> AsyncIterator[Finding]:
    """Check the settings, database, token, application and commands, and yield a finding for each.

    A token that does not work ends the checks. Otherwise the last findings are a reminder of any missing contact or
    privacy policy, the permissions needed and an invite link. A SQLite that is too old is a finding too.
    """
    limit = f"{settings.rate_limit} commands a minute for each user" if settings.rate_limit else "no rate limit"
    shards = f"shards {settings.shard_ids or 'all'} of {settings.shard_count or 'as many as Discord asks for'}"
    yield Finding(True, f"Settings: {limit}; {shards}.")
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:  # Backups are SQLite files, so PostgreSQL is no way round it.
        yield Finding(False, f"SQLite: this Python has {sqlite3.sqlite_version}, and Snapfire needs 3.35 or later.")
    finding, facts = await _check_database(settings)
    yield finding
    try:
        async with _logged_in(settings.plain_token) as (client, app):
            registered = await app_commands.CommandTree(client).fetch_commands()
    except CannotRun as error:
        yield Finding(False, f"Token: {error}")
        return
    yield Finding(True, f"Token: it belongs to the application {app.name}.")
    for fault in _portal_faults(app):
        yield Finding(False, f"Application: {fault}")
    yield _check_commands(len(registered), facts)
    if not (settings.contact and app.privacy_policy_url):
        wants = "SNAPFIRE_CONTACT, and a Privacy Policy URL in the portal"
        yield Finding(True, f"Policy: before others use the bot, set both {wants}. See docs/hosting.md.")
    needed = ", ".join(name.replace("_", " ").title() for name, on in PERMISSIONS if on)
    yield Finding(True, f"Permissions needed: {needed.replace('Read Messages', 'View Channel')}.")
    yield Finding(True, f"An invite that asks for them: {invite_link(app.id)}")


def _portal_faults(app: discord.AppInfo) -> Iterator[str]:
    """Yield advice for each setting in Discord's developer portal that would break the bot or its installation."""
    if app.interactions_endpoint_url:
        yield "clear its Interactions Endpoint URL, or no command will reach the bot."
    if app.bot_require_code_grant:
        yield "on its Bot page, turn Requires OAuth2 Code Grant off, or the invite link will not work."
    for name, config in ("Guild", app.guild_integration_config), ("User", app.user_integration_config):
        if config is None:
            yield f"on its Installation page, tick {name} Install, or Discord may refuse the commands."
    install = app.guild_integration_config and app.guild_integration_config.oauth2_install_params
    if install and "bot" not in install.scopes:
        yield (
            "on its Installation page, add the scope bot to Guild Install, or Add App gives a server the commands "
            "without the bot, which then cannot post the tracker."
        )


def _check_commands(registered: int, facts: dict[str, str]) -> Finding:
    """Judge whether the commands are registered, from how many Discord has and what the last sync stored.

    It is a fault if the last sync was refused, or if Discord has none after a sync. Having none before the first is
    not.
    """
    if cause := facts.get(SYNC_REFUSED):
        return Finding(False, f"Commands: Discord refused them at the last start, and has {registered}: {cause}")
    if registered:
        return Finding(True, f"Commands: {registered} are registered.")
    if "commands" in facts:
        return Finding(False, "Commands: Discord has none for this application. Restart the bot to register them.")
    return Finding(True, "Commands: none yet. The bot registers them when it first starts.")


async def _check_database(settings: Settings) -> tuple[Finding, dict[str, str]]:
    """Check that the database can be opened and written, and return the finding with the rows of its `facts` table.

    A missing SQLite file is created, and nothing is migrated. A failure is a finding with no facts, and is not raised.
    """
    where = "SNAPFIRE_DATABASE"
    try:
        location = read_location(settings.database)
        where = location if isinstance(location, str) else "PostgreSQL"
        database = await connect(settings.database)
        try:
            number = await stored_format(database)
            facts = await database.fetch("SELECT name, value FROM facts") if number else []
            async with database.transaction() as transaction:
                await transaction.run("CREATE TABLE doctor (writable INTEGER)")
                await transaction.run("DROP TABLE doctor")
        finally:
            await database.close()
    except StoreError as error:
        return Finding(False, f"Database: {where} cannot be used: {error}."), {}
    state = f"in format {number}" if number else "empty"
    return Finding(True, f"Database: {where} can be written, and is {state}."), {row[0]: row[1] for row in facts}
