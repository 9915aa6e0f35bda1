"""The `snapfire` command."""

import asyncio
import logging
from contextlib import suppress

import click
from pydantic import ValidationError

from bot.serve import CannotRun, serve
from bot.settings import Settings
from bot.store import StoreError
from rules.registry import KEYS

_NO_TOKEN = """\
No DISCORD_TOKEN is set, so Snapfire opens its practice table instead.
To play on Discord: create an application at https://discord.com/developers/applications, press Reset Token on its
Bot page, and put the line DISCORD_TOKEN=... in a file called .env here. docs/discord-setup.md has the details.
"""


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        fault = error.errors()[0]
        setting = f"SNAPFIRE_{str(fault['loc'][0]).upper()}: " if fault["loc"] else ""
        raise click.ClickException(setting + fault["msg"].removeprefix("Value error, ")) from None


@click.group(invoke_without_command=True)
@click.version_option(package_name="snapfire")
@click.pass_context
def main(context: click.Context) -> None:
    """Run the bot, with DISCORD_TOKEN from the environment or .env. With no token, open the practice table."""
    if context.invoked_subcommand:
        return
    settings = load_settings()
    if settings.token is None:
        click.echo(_NO_TOKEN)
        context.invoke(practice)
        return
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("discord").setLevel(logging.WARNING)
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(serve(settings, settings.token.get_secret_value().strip()))
    except StoreError as error:
        raise click.ClickException(f"The database (SNAPFIRE_DATABASE) cannot be used: {error}.") from None
    except CannotRun as error:
        raise click.ClickException(str(error)) from None


@main.command()
@click.option("--rules", type=click.Choice(KEYS), default=KEYS[0], show_default=True, help="The ruleset to play.")
@click.option("--browser/--no-browser", default=True, help="Open the page, or only print its address.")
def practice(rules: str, browser: bool) -> None:
    """Try the bot in a browser, with no Discord account."""
    try:
        from bot.practice import host_practice
    except ImportError:
        raise click.ClickException('The practice table needs the extra: pip install ".[practice]"') from None
    with suppress(KeyboardInterrupt):
        asyncio.run(host_practice(rules, browser=browser))
