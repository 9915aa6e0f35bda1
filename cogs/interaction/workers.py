"""The bot's worker processes, which several cogs share."""

from bot.client import Snapfire
from bot.workers import Workers


def workers_of(bot: Snapfire) -> Workers:
    return bot.service(_start)


def _start(bot: Snapfire) -> Workers:
    return Workers(bot.forecast_cores, polite=bot.pace.polite, idle_seconds=bot.pace.idle_worker)
