"""The bot's worker processes, which several cogs share."""

from bot.client import Snapfire
from bot.workers import Workers


def workers_of(bot: Snapfire) -> Workers:
    """Return the bot's pools of worker processes, making them on first use."""
    return bot.service(_start)


def _start(bot: Snapfire) -> Workers:
    """Make the pools of worker processes, with the bot's settings for cores and priority."""
    return Workers(bot.forecast_cores, polite=bot.waits.polite, idle_seconds=bot.waits.idle_worker)
