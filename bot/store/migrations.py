"""Numbered migrations. Each is run once, in a transaction; one that changes a document's shape rewrites the rows too.

A released migration is never edited: add another. A new table also goes in `tables.py`.
"""

import re
from collections.abc import Awaitable, Callable

from bot.store.database import Database, StoreError, Transaction
from bot.store.upgrading import upgrade_documents

_FIRST_SCHEMA = """
CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE encounters (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    rules TEXT NOT NULL,
    revision BIGINT NOT NULL,
    step BIGINT NOT NULL,
    closed_at DOUBLE PRECISION,
    tracker_id BIGINT,
    tracker_revision BIGINT NOT NULL DEFAULT 0,
    warned TEXT NOT NULL DEFAULT '',
    holdup TEXT NOT NULL DEFAULT '',
    remind_at DOUBLE PRECISION,
    answer_at DOUBLE PRECISION,
    document TEXT NOT NULL
);
CREATE UNIQUE INDEX one_open_encounter ON encounters (channel_id) WHERE closed_at IS NULL;
CREATE INDEX closed_encounters ON encounters (closed_at) WHERE closed_at IS NOT NULL;
CREATE INDEX encounters_by_guild ON encounters (guild_id);
CREATE INDEX reminders ON encounters (remind_at) WHERE remind_at IS NOT NULL;
CREATE INDEX answers ON encounters (answer_at) WHERE answer_at IS NOT NULL;

CREATE TABLE steps (
    encounter_id BIGINT NOT NULL REFERENCES encounters ON DELETE CASCADE,
    step BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    snapshot {blob} NOT NULL,
    PRIMARY KEY (encounter_id, step)
);

CREATE TABLE log (
    encounter_id BIGINT NOT NULL REFERENCES encounters ON DELETE CASCADE,
    revision BIGINT NOT NULL,
    interaction_id BIGINT UNIQUE,
    user_id BIGINT NOT NULL,
    user_name TEXT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    delivered INTEGER NOT NULL DEFAULT 0,
    report TEXT NOT NULL,
    PRIMARY KEY (encounter_id, revision)
);
CREATE INDEX undelivered ON log (at) WHERE delivered = 0;

CREATE TABLE characters (
    guild_id BIGINT NOT NULL,
    owner_id BIGINT NOT NULL,
    rules TEXT NOT NULL,
    folded_name TEXT NOT NULL,
    name TEXT NOT NULL,
    sheet TEXT NOT NULL,
    PRIMARY KEY (guild_id, owner_id, rules, folded_name)
);

CREATE TABLE gear (
    guild_id BIGINT NOT NULL,
    rules TEXT NOT NULL,
    digest TEXT NOT NULL,
    document TEXT NOT NULL,
    PRIMARY KEY (guild_id, rules)
);

CREATE TABLE macros (
    user_id BIGINT NOT NULL,
    folded_name TEXT NOT NULL,
    name TEXT NOT NULL,
    dice TEXT NOT NULL,
    PRIMARY KEY (user_id, folded_name)
);

CREATE TABLE departures (guild_id BIGINT PRIMARY KEY, at DOUBLE PRECISION NOT NULL)
"""

_SECOND_SCHEMA = """
CREATE TABLE members (
    encounter_id BIGINT NOT NULL REFERENCES encounters ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    PRIMARY KEY (encounter_id, user_id)
);
CREATE INDEX members_by_user ON members (user_id);

ALTER TABLE log ADD COLUMN packed_report {blob};

CREATE TABLE backgrounds (
    guild_id BIGINT NOT NULL,
    id TEXT NOT NULL,
    picture {blob} NOT NULL,
    PRIMARY KEY (guild_id, id)
);
CREATE TABLE background_uses (
    encounter_id BIGINT NOT NULL REFERENCES encounters ON DELETE CASCADE,
    guild_id BIGINT NOT NULL,
    background TEXT NOT NULL,
    PRIMARY KEY (encounter_id, background)
);

CREATE TABLE preps (
    guild_id BIGINT NOT NULL,
    owner_id BIGINT NOT NULL,
    folded_name TEXT NOT NULL,
    name TEXT NOT NULL,
    rules TEXT NOT NULL,
    summary TEXT NOT NULL,
    background TEXT,
    document TEXT NOT NULL,
    PRIMARY KEY (guild_id, owner_id, folded_name)
);
CREATE INDEX preps_by_owner ON preps (owner_id);

ALTER TABLE encounters ADD COLUMN deadlines TEXT NOT NULL DEFAULT '';

CREATE INDEX closed_by_channel ON encounters (channel_id, closed_at) WHERE closed_at IS NOT NULL;
CREATE INDEX characters_by_owner ON characters (owner_id);
"""

_THIRD_SCHEMA = """
CREATE TABLE records (
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    difficulty TEXT NOT NULL,
    fights INTEGER NOT NULL,
    PRIMARY KEY (channel_id, difficulty)
);
ALTER TABLE steps ADD COLUMN link TEXT NOT NULL DEFAULT '';
"""

# Where format 1 writes a user's id. It reads the text, so that even a damaged document gives its users up.
_USER_IDS = re.compile(r'"(?:controller|owner|player|referees|users)": ?\[?([0-9, ]+)')
_PAGE = 200


async def _format_1(database: Database, transaction: Transaction) -> None:
    """Create the tables of format 1, the first schema."""
    await _run_script(database, transaction, _FIRST_SCHEMA)


async def _format_2(database: Database, transaction: Transaction) -> None:
    """Add the tables of format 2, and fill `members` with the users whom each encounter's document or log names.

    Documents of format 1 load as they are.
    """
    await _run_script(database, transaction, _SECOND_SCHEMA)
    for encounter_id, revision in await transaction.run("SELECT id, revision FROM encounters"):
        [(document,)] = await transaction.run("SELECT document FROM encounters WHERE id = ?", encounter_id)
        users = _users_in(document)
        for first in range(0, revision + 1, _PAGE):
            sql = "SELECT user_id, report FROM log WHERE encounter_id = ? AND revision >= ? AND revision < ?"
            for user, report in await transaction.run(sql, encounter_id, first, first + _PAGE):
                users |= {user, *_users_in(report)}
        for user in users:
            await transaction.run("INSERT INTO members VALUES (?, ?)", encounter_id, user)


async def _format_3(database: Database, transaction: Transaction) -> None:
    """Add the tables of format 3, and rewrite the documents whose shape it changes."""
    await _run_script(database, transaction, _THIRD_SCHEMA)
    await upgrade_documents(transaction)


def _users_in(text: str) -> set[int]:
    """Find the user ids in a stored document's text, leaving out numbers too large for a 64-bit column."""
    found = {int(user) for users in _USER_IDS.findall(text) for user in users.replace(",", " ").split()}
    return {user for user in found if user < 2**63}


async def _run_script(database: Database, transaction: Transaction, script: str) -> None:
    """Run each statement of a SQL script, with `{blob}` replaced by this database's binary type."""
    for statement in script.format(blob=database.blob_type).split(";"):
        if statement.strip():
            await transaction.run(statement)


MIGRATIONS: list[Callable[[Database, Transaction], Awaitable[None]]] = [_format_1, _format_2, _format_3]


async def stored_format(database: Database) -> int:
    """Return the database's format, which is how many migrations it has had: 0 if it is empty.

    It only reads. Raises StoreError for a database of a newer Snapfire.
    """
    if "migrations" not in await database.tables():
        return 0
    [(number,)] = await database.fetch("SELECT COALESCE(MAX(number), 0) FROM migrations")
    if number > len(MIGRATIONS):
        raise StoreError(f"it is in format {number}, from a newer Snapfire; this one reads up to {len(MIGRATIONS)}")
    return int(number)


async def migrate(database: Database, up_to: int | None = None) -> None:
    """Set the database up and bring it to the current format, or only to the format `up_to`, in one transaction.

    Raises StoreError if it is from a newer Snapfire, or cannot be written.
    """
    await stored_format(database)
    await database.prepare()
    async with database.transaction() as transaction:
        await transaction.lock("schema")
        await transaction.run("CREATE TABLE IF NOT EXISTS migrations (number INTEGER PRIMARY KEY)")
        [(done,)] = await transaction.run("SELECT COALESCE(MAX(number), 0) FROM migrations")
        for number, migration in enumerate(MIGRATIONS[done:up_to], done + 1):
            await migration(database, transaction)
            await transaction.run("INSERT INTO migrations VALUES (?)", number)
        # A write that changes nothing, so that a read-only database is found out now and not mid-fight.
        await transaction.run("UPDATE migrations SET number = number")
