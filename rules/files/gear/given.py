"""An entry as a file gives it, before it is understood."""

from dataclasses import dataclass, field
from typing import Any

from rules.files.gear.shapes import Path
from rules.files.gear.spelling import loose
from rules.text.names import quoted
from rules.text.refusal import Refusal

OWN_ENTRIES = 500  # In one server, for one ruleset.
ROWS_IN_FILE = 2_000  # Room for those, and for all that is shipped.
_FAULTS_TOLD = 5


@dataclass(slots=True)
class Given:
    kind: str
    name: str
    value: Any
    row: int | None = None  # In a spreadsheet.
    rows: dict[Path, int] = field(default_factory=dict)  # Of a table's figures, by their loose paths.

    def fault(self, cause: str, path: Path = ()) -> str:
        """`Row 4, “Zapper”, damage: ...`"""
        steps = tuple(map(loose, path))
        row = next((self.rows[steps[:end]] for end in range(len(steps), 0, -1) if steps[:end] in self.rows), self.row)
        place = [f"Row {row}" if row else f"In {self.kind}", quoted(self.name), ".".join(path)[:60]]
        return f"{', '.join(filter(None, place))}: {cause.rstrip('.')}{'?' if 'Did you mean' in cause else '.'}"


@dataclass(slots=True)
class GearFile:
    entries: list[Given]
    passed_over: list[str] = field(default_factory=list)  # Columns and tabs that were not read.


def refuse_any(faults: list[str]) -> None:
    if faults:
        more = [f"And {len(faults) - _FAULTS_TOLD} more."] if len(faults) > _FAULTS_TOLD else []
        raise Refusal("\n".join(["Nothing was changed.", *faults[:_FAULTS_TOLD], *more]))


def require_few(rows: int) -> None:
    if rows > ROWS_IN_FILE:
        raise Refusal(f"A gear file has at most {ROWS_IN_FILE:,} rows, and a server {OWN_ENTRIES} entries of its own.")
