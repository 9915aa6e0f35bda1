"""Encounters, one open in a channel, each with the snapshots that undo and redo go back to."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.store.database import Database, Statement
from bot.store.log import Entry, appending
from rules.text import limits

KEPT_DAYS = 30


class Outdated(Exception):
    """Another process changed the encounter after it was loaded."""


class Timers(NamedTuple):
    """What the game is waiting for, and when (in real time) to nudge or to answer by default."""

    holdup: str = ""
    remind_at: float | None = None
    answer_at: float | None = None


class Row(NamedTuple):
    id: int
    guild_id: int
    channel_id: int
    rules: str
    revision: int  # It rises with every change, undo included.
    step: int  # Snapshots up to this one are for undo, and those above it for redo.
    closed_at: float | None
    tracker_id: int | None
    tracker_revision: int
    warned: str
    holdup: str
    remind_at: float | None
    answer_at: float | None
    document: str
    gear_digest: str | None


class Step(NamedTuple):
    step: int
    revision: int  # That of the action, in the log.
    user_id: int
    document: str  # The state on the other side of the action.


@dataclass(frozen=True, slots=True)
class Change:
    document: str
    timers: Timers
    entry: Entry
    step: int
    snapshots: Sequence[Step] = ()
    new_step: bool = False  # A fresh action, after which nothing can be redone.
    closed_at: float | None = None


_SELECT = f"""
    SELECT {", ".join(f"e.{field}" for field in Row._fields[:-1])}, g.digest
    FROM encounters e LEFT JOIN gear g ON g.guild_id = e.guild_id AND g.rules = e.rules
"""


class Encounters:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def open_in(self, channel_id: int) -> Row | None:
        return await self._one("WHERE e.channel_id = ? AND e.closed_at IS NULL", channel_id)

    async def by_id(self, encounter_id: int) -> Row | None:
        return await self._one("WHERE e.id = ?", encounter_id)

    async def last_closed_in(self, channel_id: int) -> Row | None:
        where = "WHERE e.channel_id = ? AND e.closed_at IS NOT NULL ORDER BY e.closed_at DESC, e.id DESC LIMIT 1"
        rows = await self._database.fetch(_SELECT + where, channel_id)  # No look-up: it may read every closed row.
        return Row(*rows[0]) if rows else None

    async def create(self, guild_id: int, channel_id: int, rules: str, change: Change) -> None:
        """Its id and first revision are those of the change's log entry."""
        entry = change.entry
        insert = (
            "INSERT INTO encounters (id, guild_id, channel_id, rules, revision, step, document, holdup, remind_at,"
            " answer_at) VALUES (?, ?, ?, ?, ?, 0, ?, ?, ?, ?) RETURNING id"
        )
        values = (entry.encounter_id, guild_id, channel_id, rules, entry.revision, change.document, *change.timers)
        await self._database.write_all((insert, values), appending(entry))

    async def commit(self, row: Row, change: Change) -> None:
        """Save the state, the snapshots and the log entry together, unless the row is out of date."""
        # An indexed column that is set, even to what it was, costs a page of the journal; so only what changes is.
        columns: dict[str, object] = {
            "document": change.document,
            "revision": change.entry.revision,
            "step": change.step,
        }
        for name, value in (change.timers._asdict() | {"closed_at": change.closed_at}).items():
            if value != getattr(row, name):
                columns[name] = value
        update = f"UPDATE encounters SET {' = ?, '.join(columns)} = ? WHERE id = ? AND revision = ? RETURNING id"
        guard = (update, (*columns.values(), row.id, row.revision))
        if not await self._database.write_all(guard, appending(change.entry), *_saving_snapshots(row.id, change)):
            raise Outdated

    async def steps(self, encounter_id: int, first: int, last: int) -> list[Step]:
        rows = await self._database.fetch(
            "SELECT step, revision, user_id, snapshot FROM steps WHERE encounter_id = ? AND step BETWEEN ? AND ?"
            " ORDER BY step",
            *(encounter_id, first, last),
        )
        return [Step(step, revision, user, zlib.decompress(blob).decode()) for step, revision, user, blob in rows]

    async def drew_tracker(self, encounter_id: int, message_id: int, revision: int) -> None:
        sql = "UPDATE encounters SET tracker_id = ?, tracker_revision = ? WHERE id = ?"
        await self._database.write(sql, message_id, revision, encounter_id)

    async def first_warning(self, row: Row, subject: str) -> bool:
        """True once for each subject: a missing permission is named once in an encounter."""
        if subject in row.warned.split():
            return False
        await self._database.write("UPDATE encounters SET warned = warned || ? WHERE id = ?", f" {subject}", row.id)
        return True

    async def behind_tracker(self) -> list[tuple[int, int]]:
        """The guild and channel of each encounter whose tracker a crash left out of date."""
        return await self._places("tracker_revision < revision")

    async def due(self, now: float) -> list[tuple[int, int]]:
        return [*await self._places("answer_at <= ?", now), *await self._places("remind_at <= ?", now)]

    async def claim_reminder(self, row: Row, now: float) -> bool:
        """True for one caller only, however many processes ask."""
        sql = "UPDATE encounters SET remind_at = NULL WHERE id = ? AND holdup = ? AND remind_at <= ? RETURNING id"
        return bool(await self._database.write(sql, row.id, row.holdup, now))

    async def drop_timers(self, channel_id: int) -> None:
        sql = "UPDATE encounters SET remind_at = NULL, answer_at = NULL WHERE channel_id = ? AND closed_at IS NULL"
        await self._database.write(sql, channel_id)

    async def abandon(self, encounter_id: int, now: float) -> None:
        """Close it without reading it: its channel is gone, or its document is damaged."""
        sql = "UPDATE encounters SET closed_at = ?, revision = revision + 1 WHERE id = ? AND closed_at IS NULL"
        await self._database.write(sql, now, encounter_id)

    async def purge_closed(self, now: float) -> None:
        await self._database.write("DELETE FROM encounters WHERE closed_at < ?", now - KEPT_DAYS * 86400)

    async def _one(self, where: str, value: int) -> Row | None:
        rows = await self._database.look_up(_SELECT + where, value)
        return Row(*rows[0]) if rows else None

    async def _places(self, condition: str, *values: object) -> list[tuple[int, int]]:
        sql = f"SELECT guild_id, channel_id FROM encounters WHERE {condition} AND closed_at IS NULL"
        return [(guild, channel) for guild, channel in await self._database.fetch(sql, *values)]


def _saving_snapshots(encounter_id: int, change: Change) -> Iterator[Statement]:
    for snapshot in change.snapshots:
        yield (
            "INSERT INTO steps VALUES (?, ?, ?, ?, ?) ON CONFLICT (encounter_id, step) DO UPDATE"
            " SET revision = excluded.revision, user_id = excluded.user_id, snapshot = excluded.snapshot",
            (encounter_id, *snapshot[:3], zlib.compress(snapshot.document.encode(), 1)),
        )
        if not change.new_step:
            yield (
                "UPDATE log SET undone = ? WHERE encounter_id = ? AND revision = ?",
                (int(snapshot.step > change.step), encounter_id, snapshot.revision),
            )
    if change.new_step:
        yield "DELETE FROM steps WHERE encounter_id = ? AND step > ?", (encounter_id, change.step)
        yield "DELETE FROM steps WHERE encounter_id = ? AND step <= ?", (encounter_id, change.step - limits.UNDO_STEPS)
