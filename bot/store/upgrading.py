"""The part of the third migration that rewrites stored documents. `rules.files.upgrade` knows their shapes."""

import json
import zlib
from collections.abc import AsyncIterator, Callable, Sequence
from functools import partial
from typing import Any

from bot.store.database import Transaction
from rules.files.upgrade import Document, upgrade_encounter, upgrade_sheet

_PAGE = 50


async def upgrade_documents(transaction: Transaction) -> None:
    """Rewrite every stored encounter, undo snapshot, prep and character in format 3, a page at a time."""
    await _rewrite(transaction, "encounters", ("id",), "document", _upgraded_encounter)
    await _rewrite(transaction, "steps", ("encounter_id", "step"), "snapshot", _upgraded_snapshot)
    await _rewrite(transaction, "preps", ("guild_id", "owner_id", "folded_name"), "document", _upgraded_encounter)
    await _rewrite(
        transaction, "characters", ("guild_id", "owner_id", "rules", "folded_name"), "sheet", _upgraded_character
    )


def _upgraded_encounter(text: str, key: Document) -> str:
    """Upgrade an encounter's or a prep's JSON document to format 3. Text that is not JSON is returned as it is."""
    return _upgraded(text, upgrade_encounter)


def _upgraded_snapshot(packed: bytes, key: Document) -> bytes:
    """Upgrade the compressed encounter of an undo step. One that cannot be unpacked is returned as it is."""
    try:
        text = zlib.decompress(packed).decode()
    except (zlib.error, UnicodeDecodeError):
        return packed
    return zlib.compress(_upgraded(text, upgrade_encounter).encode(), 1)


def _upgraded_character(text: str, key: Document) -> str:
    """Return a saved character's JSON in format 3. The row's `key` names its ruleset."""
    return _upgraded(text, partial(upgrade_sheet, key["rules"]))


def _upgraded(text: str, upgrade: Callable[[Document], None]) -> str:
    """Return JSON text after `upgrade` has changed its parsed document in place.

    Text that is not JSON is returned as it is, so that it cannot stop the bot from starting for everybody else.
    """
    try:
        document = json.loads(text)
    except ValueError:
        return text
    upgrade(document)
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"))


async def _rewrite(
    transaction: Transaction, table: str, key: Sequence[str], column: str, rewrite: Callable[[Any, Document], Any]
) -> None:
    """Replace one column in every row of a table with `rewrite(old value, row's key)`."""
    update = f"UPDATE {table} SET {column} = ? WHERE " + " AND ".join(f"{name} = ?" for name in key)
    async for *values, old in _rows(transaction, table, key, column):
        new = rewrite(old, dict(zip(key, values, strict=True)))
        await transaction.run(update, new, *values)


async def _rows(transaction: Transaction, table: str, key: Sequence[str], column: str) -> AsyncIterator[list[Any]]:
    """Yield each row of a table as its key followed by the column, reading a page at a time."""
    key_columns = ", ".join(key)
    marks = ", ".join("?" for _ in key)
    where = ""
    last_key: list[Any] = []
    while True:
        select = f"SELECT {key_columns}, {column} FROM {table} {where} ORDER BY {key_columns} LIMIT {_PAGE}"
        if not (rows := await transaction.run(select, *last_key)):
            return
        for row in rows:
            yield list(row)
        where = f"WHERE ({key_columns}) > ({marks})"
        last_key = list(rows[-1])[:-1]
