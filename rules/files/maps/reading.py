"""A map from an attached file, whatever its name says it is. It is slow and takes much memory: run it in a worker."""

import base64
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from rules.files.decoding import decode
from rules.files.maps import art
from rules.files.maps.universal import UniversalMap, grid_of, read_export
from rules.space.edges import edges_of
from rules.space.model import Grid
from rules.space.rows import bare_grid, read_rows, read_size
from rules.space.squares import name_of
from rules.text.names import counted, listed, quoted
from rules.text.refusal import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image as Picture

_NO_MAP = "That file is no map. Send rows of text, a Universal VTT file, or a PNG, JPEG or WebP picture."
_STRETCH = 1.15  # A picture whose squares come out more oblong than this is pointed out.


class MapFile(NamedTuple):
    """What a map file held: its grid, any picture behind it, and notes for the referee."""

    grid: Grid
    background: bytes | None = None
    notes: tuple[str, ...] = ()


def read_map_file(data: bytes, size: str | None) -> MapFile:
    """Read a map from a picture, a Universal VTT file or rows of text. A picture needs a typed `size`.

    Refuse a file that is no map, or a `size` that differs from the map's own.
    """
    if picture := art.opened(data):
        if not size:
            raise Refusal("A picture needs the option size: how many squares it is across and down, such as 20x12.")
        return _over_picture(picture, *read_size(size))
    try:
        text = decode(data)
    except Refusal:  # Its advice is for those who bring sheets.
        raise Refusal(_NO_MAP) from None
    if text.startswith(("<", "[")) or not text.strip():
        raise Refusal(_NO_MAP)
    is_export = text.lstrip().startswith("{") or '"resolution"' in text
    found = _universal(read_export(text)) if is_export else MapFile(read_rows(text))
    if size and read_size(size) != (found.grid.width, found.grid.height):
        raise Refusal(f"That map is {found.grid.width} by {found.grid.height}, not {quoted(size)}. Leave the size out.")
    return found


def _over_picture(picture: "Picture", width: int, height: int) -> MapFile:
    """Make an empty map of this size in squares, with the picture stretched to fit behind it.

    Its notes say that it has no walls, and warn if the stretching is great. Refuses a damaged picture.
    """
    across, down = art.upright_size(picture)
    fitting_height = max(1, round(width * down / across))
    notes = []
    if not 1 / _STRETCH < height / fitting_height < _STRETCH:
        notes.append(f"The picture is stretched to fit. {width}x{fitting_height} would keep its shape.")
    notes.append("It has no walls yet. Add them with /map draw.")
    background = art.shrunk(picture, (width, height), (width, height))
    return MapFile(bare_grid(width, height), background, tuple(notes))


def _universal(export: UniversalMap) -> MapFile:
    """Turn a Universal VTT export into a map with notes. A picture that is refused is left out, with a note."""
    grid = grid_of(export)
    notes = list(_what_was_built(grid))
    try:
        return MapFile(grid, _background(export, grid), tuple(notes))
    except Refusal as refusal:
        return MapFile(grid, None, (*notes, f"The map is kept without its picture. {refusal}"))


def _what_was_built(grid: Grid) -> Iterator[str]:
    """Yield a note that counts an imported map's walls, doors and windows, or says that it has none.

    If there are windows, a second note says how to turn one into a door.
    """
    if not (grid.walls or grid.doors or grid.windows):
        yield "The file has no walls. Add them with /map draw."
        return
    parts = [counted(len(grid.walls), "wall"), counted(len(grid.doors), "door")]
    if grid.windows:
        parts.append(counted(len(grid.windows), "window"))
    yield f"{listed(parts)}, on the nearest edges of squares."
    if grid.windows:
        one, other = next(edges_of(grid.windows))
        yield (
            "A window is seen through, but not crossed. Some map makers mean an open door by it. To make it one: "
            f"/map draw what:door squares:{name_of(one)}-{name_of(other)}"
        )


def _background(export: UniversalMap, grid: Grid) -> bytes | None:
    """Return the export's picture, shrunk for the grid, or None if it has none. Refuse a damaged one."""
    if not export.image:
        return None
    try:
        picture = art.opened(base64.b64decode(export.image.rpartition(",")[2]))
    except ValueError:
        picture = None
    if not picture:
        raise Refusal(art.DAMAGED)
    return art.shrunk(picture, (grid.width, grid.height), export.size)
