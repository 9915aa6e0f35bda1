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
_LONGEST_PATH = 60  # Characters, in a fault.


@dataclass(slots=True)
class Given:
    """One entry as a file gives it, before its name and value are checked."""

    kind: str
    name: str
    value: Any
    row: int | None = None  # The entry's row, if the file is a spreadsheet.
    rows: dict[Path, int] = field(default_factory=dict)  # The row of each of a table's figures, by its loose path.

    def fault(self, cause: str, path: Path = ()) -> str:
        """Return a sentence on a fault of this entry, with its place in the file: `Row 4, “Zapper”, damage: ...`.

        `path` leads from the entry to the faulty figure.
        """
        steps = tuple(map(loose, path))
        while steps and steps not in self.rows:
            steps = steps[:-1]
        row = self.rows.get(steps, self.row)
        place = [f"Row {row}" if row else f"In {self.kind}", quoted(self.name), ".".join(path)[:_LONGEST_PATH]]
        sentence = cause if cause.endswith("?") else cause.rstrip(".") + "."
        return f"{', '.join(filter(None, place))}: {sentence}"


@dataclass(slots=True)
class GearFile:
    """The entries that a file of gear holds, not yet checked against the catalogue."""

    entries: list[Given]
    passed_over: list[str] = field(default_factory=list)  # Columns and tabs that were not read.


def refuse_any(faults: list[str]) -> None:
    """Refuse with the first few faults, if there are any."""
    if not faults:
        return
    lines = ["Nothing was changed.", *faults[:_FAULTS_TOLD]]
    if len(faults) > _FAULTS_TOLD:
        lines.append(f"And {len(faults) - _FAULTS_TOLD} more.")
    raise Refusal("\n".join(lines))


def require_few(rows: int) -> None:
    """Refuse a gear file that has more rows than the limit."""
    if rows > ROWS_IN_FILE:
        raise Refusal(f"A gear file has at most {ROWS_IN_FILE:,} rows, and a server {OWN_ENTRIES} entries of its own.")
