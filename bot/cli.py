"""The `snapfire` command."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import click
import discord
from pydantic import ValidationError

from bot.client import invite_link
from bot.doctor import application, examine
from bot.logs import redact, start_logging
from bot.serve import CannotRun, serve
from bot.settings import Settings
from bot.store import StoreError, copying
from rules.games.registry import KEYS
from rules.text.faults import cause_of

T = TypeVar("T")

_NO_TOKEN = """\
No DISCORD_TOKEN is set, so Snapfire opens its practice table instead.
To play on Discord: create an application at https://discord.com/developers/applications, press Reset Token on its
Bot page, and put the line DISCORD_TOKEN=... in a file called .env here. docs/discord-setup.md has the details.
"""


def _settings() -> Settings:
    """Read the settings, or exit with one line that names the bad one."""
    try:
        return Settings()
    except ValidationError as error:
        fault = error.errors()[0]
        setting = f"SNAPFIRE_{str(fault['loc'][0]).upper()}" if fault["loc"] else "A setting"
        if len(fault["loc"]) > 1:
            setting = f"Each entry of {setting}"
        raise click.ClickException(f"{cause_of(fault, setting)}.") from None
    except UnicodeDecodeError:
        raise click.ClickException("The file .env is not UTF-8 text. Save it again as UTF-8.") from None


def _run(work: Coroutine[Any, Any, T], settings: Settings, trouble: str = "The database cannot be used") -> T:
    """Run a coroutine to its end, and return its result.

    A database or file error ends the program with one line that starts with `trouble`. `CannotRun` ends it with the
    error's own text. Secrets are struck out of both.
    """
    try:
        return asyncio.run(work)
    except (StoreError, OSError, CannotRun) as error:
        line = str(error) if isinstance(error, CannotRun) else f"{trouble}: {error}."
        raise click.ClickException(redact(line, settings.plain_token)) from None


@click.group(invoke_without_command=True)
@click.version_option(package_name="snapfire")
@click.pass_context
def main(context: click.Context) -> None:
    """Run the bot, or else the command that is given.

    The bot takes DISCORD_TOKEN from the environment or .env. With no token, the practice table opens in its place.
    """
    # Snapfire does not use voice, so discord.py need not warn that its libraries are missing.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    if context.invoked_subcommand:
        return
    settings = _settings()
    if (token := settings.plain_token) is None:
        click.echo(_NO_TOKEN)
        context.invoke(practice)
        return
    start_logging(token)
    with suppress(KeyboardInterrupt):
        _run(serve(settings, token), settings, "The database (SNAPFIRE_DATABASE) cannot be used")


@main.command()
@click.option("--rules", type=click.Choice(KEYS), default=KEYS[0], show_default=True, help="The ruleset to play.")
@click.option(
    "--seat",
    type=click.Choice(["player", "referee"]),
    default="player",
    show_default=True,
    help="Play an adventure that the bot referees, or referee a fight yourself.",
)
@click.option("--browser/--no-browser", default=True, help="Open the page, or only print its address.")
def practice(rules: str, seat: str, browser: bool) -> None:
    """Try the bot in a browser, with no Discord account."""
    try:
        from bot.practice import host_practice
    except ImportError:
        raise click.ClickException('The practice table needs the extra: pip install ".[practice]"') from None
    with suppress(KeyboardInterrupt):
        asyncio.run(host_practice(rules, solo=seat == "player", browser=browser))


@main.command()
def invite() -> None:
    """Print the link that adds the bot to a server."""
    settings = _settings()
    click.echo(invite_link(_run(application(settings.plain_token), settings).id))


@main.command()
def doctor() -> None:
    """Check the settings, the database, the token and the application, and list the permissions needed."""
    settings = _settings()

    async def report() -> bool:
        """Print each finding, and return whether all were sound."""
        sound = True
        async for finding in examine(settings):
            click.echo(f"{'ok  ' if finding.sound else 'FAIL'} {redact(finding.text, settings.plain_token)}")
            sound &= finding.sound
        return sound

    if not _run(report(), settings):
        raise SystemExit(1)


@main.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy the database to a new FILE. It is safe while the bot runs."""
    settings = _settings()
    rows = _run(copying.backup(settings.database, file), settings, "No backup was made")
    click.echo(f"Wrote {rows} rows to {file}.")


@main.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Fill an empty database, SQLite or PostgreSQL, from a backup FILE."""
    settings = _settings()
    rows = _run(copying.restore(file, settings.database), settings, "Nothing was restored")
    click.echo(f"Restored {rows} rows.")
