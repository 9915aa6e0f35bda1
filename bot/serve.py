"""Running the bot until it is told to stop, or cannot go on."""

import asyncio
import gc
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import aiohttp
import discord

from bot.client import NoCommands, Snapfire, invite_link
from bot.engine import Engine
from bot.settings import Settings
from bot.store import Store
from bot.threads import favour_the_loop

_CLOSE_CODES = {
    4004: "Discord refused the token. Reset it on the application's Bot page and set DISCORD_TOKEN again.",
    4010: "Discord refused the shard. Check SNAPFIRE_SHARD_COUNT and SNAPFIRE_SHARD_IDS.",
    4011: "Discord wants more shards. Raise SNAPFIRE_SHARD_COUNT, or leave it unset.",
    4013: "Discord refused the bot's intents. Upgrade Snapfire.",
    4014: "Discord refused the bot's intents. Snapfire needs no privileged one; check the application's Bot page.",
}
_NO_CERTIFICATES = (
    "Python does not trust Discord's certificate. On macOS, open Install Certificates.command in the Python folder "
    "under Applications. Elsewhere, install the package ca-certificates, and check the clock and any proxy."
)


class CannotRun(Exception):
    """The bot cannot start or go on. The text is the one line that the host sees."""


@contextmanager
def explained() -> Iterator[None]:
    """Turn each error by which Discord turns the bot away, or cannot be reached, into `CannotRun` with advice."""
    try:
        yield
    except discord.LoginFailure:
        raise CannotRun(_CLOSE_CODES[4004]) from None
    except discord.PrivilegedIntentsRequired:
        raise CannotRun(_CLOSE_CODES[4014]) from None
    except discord.ConnectionClosed as error:
        closed = f"Discord closed the connection with code {error.code}."
        raise CannotRun(_CLOSE_CODES.get(error.code, closed)) from None
    except NoCommands as error:
        raise CannotRun(
            f"Discord refused the commands, so nobody could use the bot. Run snapfire doctor. Discord said: {error}"
        ) from None
    except aiohttp.ClientConnectorCertificateError:
        raise CannotRun(_NO_CERTIFICATES) from None
    except (aiohttp.ClientError, discord.HTTPException, discord.GatewayNotFound, OSError) as error:
        raise CannotRun(f"Discord cannot be reached: {error}") from None


async def serve(settings: Settings, token: str) -> None:
    """Open the store, print the invite link and run the bot until a signal stops it.

    Raises `CannotRun` if Discord turns it away. The store is closed at the end.
    """
    store = await Store.open(settings.database)
    try:
        async with Snapfire(
            Engine(store),
            rate_limit=settings.rate_limit,
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids,
            contact=settings.contact,
            forecast_cores=settings.forecast_cores,
        ) as bot:
            with explained():
                await _stay_connected(bot, token)
    finally:
        await store.close()


async def _stay_connected(bot: Snapfire, token: str) -> None:
    """Log in and keep the connection until a signal comes or it fails, and then stop the bot gracefully.

    After logging in it prints the invite link, and tunes the garbage collector and thread switching for a running bot.
    """
    asked_to_stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows has only Ctrl-C, which cancels this task instead.
            asyncio.get_running_loop().add_signal_handler(number, asked_to_stop.set)
    await bot.login(token)
    assert bot.application_id is not None
    # What is loaded by now lives for good, and a parsed encounter holds no cycles: neither is worth a collection.
    gc.freeze()
    # A garbage collection stops every thread, so keep each small, and make full ones rare.
    gc.set_threshold(20_000, 1, 40)
    favour_the_loop()
    print(f"Invite Snapfire to a server: {invite_link(bot.application_id)}", flush=True)
    connection = asyncio.create_task(bot.connect())
    stop = asyncio.create_task(asked_to_stop.wait())
    try:
        await asyncio.wait([connection, stop], return_when=asyncio.FIRST_COMPLETED)
        if connection.done():
            connection.result()
    finally:
        stop.cancel()
        await bot.stop()
        connection.cancel()
