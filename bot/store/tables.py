"""Every table, and whose it is. Backups, `/privacy` and forgetting a server all go by this list.

A table that belongs to an encounter needs neither `server` nor `user`: `REFERENCES encounters ON DELETE CASCADE`
takes its rows away with the encounter. A test holds the list against the schema.
"""

from typing import NamedTuple


class TableInfo(NamedTuple):
    """What backups, exports and erasure need to know of one table."""

    key: tuple[str, ...]  # The columns of its primary key.
    server: bool = False  # It has a `guild_id`, and its rows go when the bot has long left that server.
    user: str | None = None  # The column of the user whose rows `/privacy` exports and erases,
    exported: tuple[str, ...] = ()  # and the columns that the export shows: text and numbers only.


# Parents come first.
TABLES = {
    "facts": TableInfo(("name",)),
    "encounters": TableInfo(("id",), server=True),
    "steps": TableInfo(("encounter_id", "step")),
    "log": TableInfo(("encounter_id", "revision")),
    "members": TableInfo(("encounter_id", "user_id")),
    "characters": TableInfo(
        ("guild_id", "owner_id", "rules", "folded_name"),
        server=True,
        user="owner_id",
        exported=("guild_id", "rules", "name", "sheet"),
    ),
    "preps": TableInfo(
        ("guild_id", "owner_id", "folded_name"),
        server=True,
        user="owner_id",
        exported=("guild_id", "rules", "name", "document"),
    ),
    "gear": TableInfo(("guild_id", "rules"), server=True),
    "backgrounds": TableInfo(("guild_id", "id"), server=True),
    "background_uses": TableInfo(("encounter_id", "background"), server=True),
    "records": TableInfo(("channel_id", "difficulty"), server=True),
    "macros": TableInfo(("user_id", "folded_name"), user="user_id", exported=("name", "dice")),
    "departures": TableInfo(("guild_id",)),
}
