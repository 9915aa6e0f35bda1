"""The bot's one worker process, which the odds and the reading of maps share."""

from bot.client import Snapfire
from bot.workers import Workers


def workers_of(bot: Snapfire) -> Workers:
    return bot.service(_start)


def _start(bot: Snapfire) -> Workers:
    return Workers()
