"""Logging to standard error, with every secret struck out."""

import logging
import re

# Each group is what comes before a secret, and is kept.
_SECRETS = re.compile(
    r"(/(?:webhooks|interactions)/\d+/)[^/\s'\"?]+"  # An interaction's token, in a URL of Discord's.
    r"|(postgres[\w+]*://[^:@/\s]*:)[^@\s]+"  # A password after the user in a database's URL.
    r"|(password=)[^&\s]+",
    re.IGNORECASE,
)


def redact(text: str, token: str | None) -> str:
    """Replace the bot's token, the tokens of interactions and a database's password in the text with `[secret]`."""
    if token:
        text = text.replace(token, "[secret]")
    return _SECRETS.sub(r"\1\2\3[secret]", text)


class _Redacting(logging.Formatter):
    """A log formatter that strikes out secrets."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        """Format a log record, with the bot's token and other secrets taken out by `redact`."""
        return redact(super().format(record), self._token)


def start_logging(token: str) -> None:
    """Send the log to standard error, with the token and other secrets struck out.

    It logs from level INFO, but only warnings and errors of discord.py's.
    """
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(token))
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    logging.getLogger("discord").setLevel(logging.WARNING)
