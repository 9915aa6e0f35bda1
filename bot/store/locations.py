"""Reading the setting that says where the database is. It may hold a password, so no error repeats it."""

import logging
import os
import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from bot.store.database import StoreError

log = logging.getLogger(__name__)

_POSTGRES = re.compile(r"postgres(?:ql)?(?:\+\w+)?://", re.IGNORECASE)
_SQLITE = re.compile(r"sqlite3?(?:\+\w+)?:///", re.IGNORECASE)
_MEANT_FOR_A_SERVER = re.compile(r"://|^postgres[\w+]*:|\b(?:host|dbname|password)=", re.IGNORECASE)
_QUOTES = "\"'\u2018\u2019\u201c\u201d"
_CONNECT_SECONDS = 10.0
# Options that hosts put in a URL for other drivers. Ours would send them to the server, which refuses them.
_FOR_OTHER_DRIVERS = re.compile(
    r"pgbouncer|supa|connection_limit|pool_timeout|(prepared_)?statement_cache_size|keepalives\w*|tcp_user_timeout"
    r"|gssencmode|sslsni|sslcompression|fallback_application_name|load_balance_hosts"
)
_SSL_MODES = {"true": "require", "1": "require", "false": "disable", "0": "disable"}


class Server(NamedTuple):
    """A PostgreSQL database."""

    url: str  # The connection URL, in the form that asyncpg reads.
    connect_seconds: float


def read_location(setting: str) -> str | Server:
    """Read the database setting as the path of a SQLite file, or as a PostgreSQL server.

    Quotes around it are dropped. Raises StoreError for any other URL, and for a setting that an earlier version took
    for the name of a file that still exists.
    """
    location = _read(setting.strip().strip(_QUOTES))
    if location != setting and os.path.isfile(setting):  # noqa: PTH113 - Path would raise on a long URL.
        raise StoreError(
            f"an earlier Snapfire took this setting for the name of a file, and kept its data under the folder "
            f"{Path(setting).parts[0]} here. Move that file elsewhere, and give it to snapfire restore"
        )
    return location


def _read(text: str) -> str | Server:
    """Read a location as a PostgreSQL server, or as a SQLite path with any `sqlite:` scheme taken off.

    Raises StoreError if it looks like any other URL or connection string.
    """
    if scheme := _POSTGRES.match(text):
        return _server(text[scheme.end() :])
    if scheme := _SQLITE.match(text):
        return text[scheme.end() :]
    if _MEANT_FOR_A_SERVER.search(text):
        raise StoreError("it must be the path of a SQLite file, or a URL that starts with postgresql://")
    return text


def _server(address: str) -> Server:
    """Make a `Server` from the part of a PostgreSQL URL after its scheme.

    Options that are meant for other drivers are translated or dropped, with a warning in the log if that loses channel
    binding. Raises StoreError if `connect_timeout` is not a number.
    """
    place, _, query = address.partition("?")
    options = {name: value for name, value in parse_qsl(query) if not _FOR_OTHER_DRIVERS.fullmatch(name)}
    if ssl := options.pop("ssl", None):
        options.setdefault("sslmode", _SSL_MODES.get(ssl.lower(), ssl))
    if (schema := options.pop("schema", "public")) != "public":
        options["search_path"] = schema
    if options.pop("channel_binding", None) == "require":
        options.setdefault("sslmode", "require")
        if options["sslmode"] != "verify-full":
            log.warning("The PostgreSQL driver has no channel binding. Use sslmode=verify-full to check the server")
    try:
        seconds = float(options.pop("connect_timeout", 0))
    except ValueError:
        raise StoreError("connect_timeout in the PostgreSQL URL must be a number of seconds") from None
    url = f"postgresql://{place}?{urlencode(options)}".removesuffix("?")
    return Server(url, seconds if seconds > 0 else _CONNECT_SECONDS)
