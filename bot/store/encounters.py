"""Encounters, one open in a channel, each with the snapshots that undo and redo go back to."""

import json
import zlib
from collections.abc import AsyncIterator, Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.store import backgrounds
from bot.store.database import Database, Transaction
from bot.store.log import LogEntry, append, lock_old_entries
from bot.store.records import AdventureRecord, keep_record
from rules.text import limits

KEPT_DAYS = 30
_PAGE = 20  # Closed encounters that are read at once.
_PLAYED = 10  # The most that `played_by` lists.


class Outdated(Exception):
    """Another process changed the encounter after it was loaded."""


class Timers(NamedTuple):
    """What the game is waiting for, and when (in real time) to nudge or to act unasked."""

    holdup: str = ""  # Text that changes whenever the game begins to wait for something else.
    remind_at: float | None = None
    answer_at: float | None = None  # The next time to act: the first deadline, or the end of an absence.
    deadlines: str = ""  # JSON: the time for each hit and turn that has a limit.


class EncounterRow(NamedTuple):
    """An encounter as it is stored: its JSON document, and the columns that are read without parsing that."""

    id: int
    guild_id: int
    channel_id: int
    rules: str
    revision: int  # It rises with every change, undo included.
    step: int  # Snapshots up to this one are for undo, and those above it for redo.
    closed_at: float | None
    tracker_id: int | None
    tracker_revision: int  # The revision that the tracker shows.
    warned: str  # The subjects that the channel has been warned of, with spaces between.
    holdup: str  # This and the next three are its `Timers`.
    remind_at: float | None
    answer_at: float | None
    deadlines: str
    document: str
    gear_digest: str | None  # The version of the server's own gear for this ruleset, if it has any.


class UndoStep(NamedTuple):
    """One step of an encounter's undo history."""

    step: int
    revision: int  # The revision under which the action is logged.
    user_id: int
    snapshot: bytes  # The packed document from before the action; once it is undone, from after it.
    link: str = ""  # For a move between channels, the text of its `Link`.


class Link(NamedTuple):
    """What ties together the steps that one move between channels made in several encounters."""

    key: str  # No other move has it.
    encounters: Sequence[int]
    were_closed: Sequence[int]  # Those of them that were closed before the move.
    closes: int | None  # The one whose closing was the move.

    @property
    def text(self) -> str:
        """The link as the JSON text that an undo step stores."""
        return json.dumps(self)

    @classmethod
    def read(cls, text: str) -> "Link":
        """Read a link back from its stored JSON text."""
        return cls(*json.loads(text))


class Closed(NamedTuple):
    """A closed encounter: its id, when it was closed, and its document."""

    id: int
    at: float
    document: str


def pack(document: str) -> bytes:
    """Compress a document into an undo snapshot."""
    return zlib.compress(document.encode(), 1)


def unpack(snapshot: bytes) -> str:
    """Expand an undo snapshot into its document."""
    return zlib.decompress(snapshot).decode()


@dataclass(frozen=True, slots=True)
class Change:
    """All that one commit writes for one encounter."""

    document: str
    timers: Timers
    entry: LogEntry
    newcomers: Collection[int]  # Users whom the document or the entry names, and the last document did not.
    step: int
    snapshots: Sequence[UndoStep] = ()
    new_step: bool = False  # A fresh action, after which only its own later `snapshots` can be redone.
    closed_at: float | None = None
    background: str | None = None  # The id of a picture that the document names, and the last document did not.
    picture: bytes | None = None  # That picture, if it came with the change.
    record: AdventureRecord | None = None  # The record of the adventure that this change ends, if it ends one.


_SELECT = f"""
    SELECT {", ".join(f"e.{field}" for field in EncounterRow._fields[:-1])}, g.digest
    FROM encounters e LEFT JOIN gear g ON g.guild_id = e.guild_id AND g.rules = e.rules
"""


class Encounters:
    """Reads and writes the rows of encounters, with their undo steps and timers."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def open_in(self, channel_id: int) -> EncounterRow | None:
        """Return the channel's open encounter, if it has one."""
        return await self._one("WHERE e.channel_id = ? AND e.closed_at IS NULL", channel_id)

    async def by_id(self, encounter_id: int) -> EncounterRow | None:
        """Fetch an encounter's row, open or closed, or None if there is none."""
        return await self._one("WHERE e.id = ?", encounter_id)

    async def played_by(self, guild_id: int, user: int) -> list[EncounterRow]:
        """List up to ten of the server's open encounters in which the user has a combatant, the latest active first."""
        sql = f"""{_SELECT}
            WHERE e.id IN (SELECT encounter_id FROM members WHERE user_id = ?)
            AND e.guild_id = ? AND e.closed_at IS NULL AND e.document LIKE ?
            ORDER BY COALESCE((SELECT at FROM log WHERE encounter_id = e.id ORDER BY revision DESC LIMIT 1), 0) DESC
            LIMIT {_PLAYED}
        """
        rows = await self._database.fetch(sql, user, guild_id, f'%"controller":{user}%')
        return [EncounterRow(*row) for row in rows]

    async def last_closed_in(self, channel_id: int) -> EncounterRow | None:
        """Fetch the channel's most recently closed encounter, or None if there is none."""
        where = "WHERE e.channel_id = ? AND e.closed_at IS NOT NULL ORDER BY e.closed_at DESC, e.id DESC LIMIT 1"
        return await self._one(where, channel_id)

    async def closed_in(self, channel_id: int, member: int | None) -> AsyncIterator[list[Closed]]:
        """Yield the channel's closed encounters in pages, newest first.

        With a `member`, only those in which that user took part are given.
        """
        sql = "SELECT id FROM encounters WHERE channel_id = ? AND closed_at IS NOT NULL"
        values = [channel_id]
        if member is not None:
            sql += " AND id IN (SELECT encounter_id FROM members WHERE user_id = ?)"
            values.append(member)
        order = "ORDER BY closed_at DESC, id DESC"
        ids = [identity for (identity,) in await self._database.fetch(f"{sql} {order}", *values)]
        for start in range(0, len(ids), _PAGE):
            some = ids[start : start + _PAGE]
            where = f"WHERE id IN ({', '.join('?' * len(some))}) AND closed_at IS NOT NULL"
            rows = await self._database.fetch(f"SELECT id, closed_at, document FROM encounters {where} {order}", *some)
            yield [Closed(*row) for row in rows]

    async def create(self, guild_id: int, channel_id: int, rules: str, change: Change) -> None:
        """Store a new encounter with its first log entry, which gives its id and revision, and its members and picture.

        Raises `Duplicate` if the channel has an open encounter already. Refuses if the server has too many pictures.
        """
        entry = change.entry
        insert = (
            "INSERT INTO encounters (id, guild_id, channel_id, rules, revision, step, document, holdup, remind_at,"
            " answer_at, deadlines) VALUES (?, ?, ?, ?, ?, 0, ?, ?, ?, ?, ?)"
        )
        values = (entry.encounter_id, guild_id, channel_id, rules, entry.revision, change.document, *change.timers)
        async with self._database.transaction() as transaction:
            await transaction.run(insert, *values)
            await _record(transaction, change)

    async def commit(self, *changes: tuple[EncounterRow, Change]) -> None:
        """Save each row's change in one transaction: its state, undo steps, log entry, picture and adventure record.

        A fresh action deletes the steps that could have been redone, and those too old to keep. Nothing is saved if a
        row is out of date, which raises `Outdated`; if an interaction is in the log already, which raises `Duplicate`;
        or if the server has too many pictures, which is refused.
        """
        async with self._database.transaction() as transaction:
            # Rows are locked first, and in one order, so that two such transactions cannot deadlock.
            for row, change in sorted(changes, key=lambda each: each[0].id):
                await _update(transaction, row, change)
            for _, change in changes:
                await _record(transaction, change)

    async def steps(self, encounter_id: int, first: int, last: int) -> list[UndoStep]:
        """Return the undo steps numbered from `first` to `last` inclusive, oldest first."""
        rows = await self._database.fetch(
            "SELECT step, revision, user_id, snapshot, link FROM steps"
            " WHERE encounter_id = ? AND step BETWEEN ? AND ? ORDER BY step",
            *(encounter_id, first, last),
        )
        return [UndoStep(*row) for row in rows]

    async def set_tracker(self, encounter_id: int, message_id: int, revision: int) -> None:
        """Note which message is the encounter's tracker, and which revision it shows."""
        sql = "UPDATE encounters SET tracker_id = ?, tracker_revision = ? WHERE id = ?"
        await self._database.write(sql, message_id, revision, encounter_id)

    async def first_warning(self, row: EncounterRow, subject: str) -> bool:
        """Return whether `row` shows no warning on this subject, and if so store that the encounter has now had one.

        So a missing permission is named only once. `subject` must be one word.
        """
        if subject in row.warned.split():
            return False
        await self._database.write("UPDATE encounters SET warned = warned || ? WHERE id = ?", f" {subject}", row.id)
        return True

    async def with_stale_trackers(self) -> list[tuple[int, int]]:
        """List the guild and channel of each open encounter whose tracker does not show its latest revision."""
        return await self._places("tracker_revision < revision")

    async def due(self, now: float) -> list[tuple[int, int]]:
        """List the guild and channel of each open encounter whose deadline or reminder has come.

        An encounter for which both have come is listed twice.
        """
        return [*await self._places("answer_at <= ?", now), *await self._places("remind_at <= ?", now)]

    async def claim_reminder(self, row: EncounterRow, now: float) -> bool:
        """Clear the row's reminder if it is due and the game still waits for the same thing, and return whether it did.

        So only one caller sends it, however many processes ask.
        """
        sql = "UPDATE encounters SET remind_at = NULL WHERE id = ? AND holdup = ? AND remind_at <= ? RETURNING id"
        return bool(await self._database.write(sql, row.id, row.holdup, now))

    async def set_answer_time(self, row: EncounterRow, answer_at: float | None) -> None:
        """Store when the bot is next to act unasked in this encounter; None is never.

        Nothing is written if the encounter has changed since `row` was read, since that change set the time itself.
        """
        sql = "UPDATE encounters SET answer_at = ? WHERE id = ? AND revision = ?"
        await self._database.write(sql, answer_at, row.id, row.revision)

    async def drop_timers(self, channel_id: int) -> None:
        """Cancel the reminder and the deadline of the channel's open encounter."""
        sql = "UPDATE encounters SET remind_at = NULL, answer_at = NULL WHERE channel_id = ? AND closed_at IS NULL"
        await self._database.write(sql, channel_id)

    async def abandon(self, encounter_id: int, now: float) -> None:
        """Mark an open encounter as closed without reading it, because its channel is gone or its document is damaged.

        Its revision goes up, so that a change in progress fails. Nothing is logged, and no visitor is sent home.
        """
        sql = "UPDATE encounters SET closed_at = ?, revision = revision + 1 WHERE id = ? AND closed_at IS NULL"
        await self._database.write(sql, now, encounter_id)

    async def purge_closed(self, now: float) -> None:
        """Delete the encounters that were closed more than `KEPT_DAYS` ago, with their logs and undo steps."""
        await self._database.write("DELETE FROM encounters WHERE closed_at < ?", now - KEPT_DAYS * 86400)

    async def _one(self, where: str, value: int) -> EncounterRow | None:
        """Fetch the first encounter that a WHERE clause with one parameter finds, or None."""
        rows = await self._database.fetch(_SELECT + where, value)
        return EncounterRow(*rows[0]) if rows else None

    async def _places(self, condition: str, *values: object) -> list[tuple[int, int]]:
        """List the guild and channel of each open encounter that meets an SQL condition."""
        sql = f"SELECT guild_id, channel_id FROM encounters WHERE {condition} AND closed_at IS NULL"
        return [(guild, channel) for guild, channel in await self._database.fetch(sql, *values)]


async def _update(transaction: Transaction, row: EncounterRow, change: Change) -> None:
    """Write the change's document, revision, step, timers and closing time to the encounter's row.

    Raises Outdated if the row has been changed since it was read.
    """
    # An indexed column that is set, even to what it was, costs a page of the journal; so only what changes is.
    columns: dict[str, object] = {"document": change.document, "revision": change.entry.revision, "step": change.step}
    for name, value in (change.timers._asdict() | {"closed_at": change.closed_at}).items():
        if value != getattr(row, name):
            columns[name] = value
    assignments = ", ".join(f"{name} = ?" for name in columns)
    update = f"UPDATE encounters SET {assignments} WHERE id = ? AND revision = ? RETURNING id"
    if not await transaction.run(update, *columns.values(), row.id, row.revision):
        raise Outdated


async def _record(transaction: Transaction, change: Change) -> None:
    """Save all that goes with a new document: its log entry, picture, adventure record, new members and undo steps.

    A fresh action also deletes the steps that are too old or can no longer be redone. An undo or a redo marks its
    steps' log entries as undone or not. Refuses if the server has too many pictures.
    """
    identity = change.entry.encounter_id
    await append(transaction, change.entry)
    if change.background:
        await backgrounds.hold(transaction, identity, change.background, change.picture)
    if change.record:
        await keep_record(transaction, change.record)
    # An id that is too large for the column was typed in, and is nobody's.
    if members := [(identity, user) for user in change.newcomers if 0 <= user < 2**63]:
        await transaction.run_each("INSERT INTO members VALUES (?, ?) ON CONFLICT DO NOTHING", members)
    if change.snapshots:
        await _save_steps(transaction, change)


async def _save_steps(transaction: Transaction, change: Change) -> None:
    """Add or replace the change's undo steps.

    After a fresh action, it deletes the steps that are too old or can no longer be redone. After an undo or a redo, it
    marks the steps' log entries as undone or not.
    """
    identity = change.entry.encounter_id
    for step in change.snapshots:
        await transaction.run(
            "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (encounter_id, step) DO UPDATE SET"
            " revision = excluded.revision, user_id = excluded.user_id, snapshot = excluded.snapshot,"
            " link = excluded.link",
            *(identity, *step),
        )
    if change.new_step:
        sql = "DELETE FROM steps WHERE encounter_id = ? AND step NOT BETWEEN ? AND ?"
        last = max(step.step for step in change.snapshots)
        await transaction.run(sql, identity, change.step - limits.UNDO_STEPS + 1, last)
    else:
        await lock_old_entries(transaction)
        await transaction.run_each(
            "UPDATE log SET undone = ? WHERE encounter_id = ? AND revision = ?",
            [(int(each.step > change.step), identity, each.revision) for each in change.snapshots],
        )
