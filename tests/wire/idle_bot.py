"""A discord.py bot that does nothing: the floor for benchmarks. Start it only through FakeDiscord."""

import logging
import os

import discord
from discord import app_commands


class IdleBot(discord.AutoShardedClient):
    async def setup_hook(self) -> None:
        tree = app_commands.CommandTree(self)
        tree.add_command(ping)
        await tree.sync()


@app_commands.command(description="Do nothing")
async def ping(interaction: discord.Interaction) -> None:
    await interaction.response.send_message("pong")


if __name__ == "__main__":
    if not discord.http.Route.BASE.startswith("http://127.0.0.1:"):
        raise SystemExit("start this through FakeDiscord.start_bot()")
    IdleBot(intents=discord.Intents(guilds=True)).run(os.environ["DISCORD_TOKEN"], log_level=logging.WARNING)
