"""The maps that come with Snapfire."""

from functools import cache

from rules.engine.catalogue import read_folder
from rules.space.model import Look, Map
from rules.space.rows import read_rows
from rules.stored import Model
from rules.text.names import fold, pick


class StockMap(Model):
    """A shipped map as `data/maps` describes it. `starts` names the squares of the party, and then of the foes."""

    title: str
    about: str
    look: Look
    starts: tuple[str, str]
    rows: str

    def at_scale(self, scale: float) -> Map:
        """Build a new map from this stock one, with `scale` metres to a square."""
        return Map(grid=read_rows(self.rows), scale=scale, name=self.title, starts=self.starts, look=self.look)


@cache
def stock_maps() -> dict[str, StockMap]:
    """Return the shipped maps, by name."""
    return {name: StockMap.model_validate(entry) for name, entry in read_folder("maps").items()}


def stock_map(layout: str) -> StockMap | None:
    """Find the stock map that a typed layout names, by its name or its title. Refuses an unknown name.

    Returns None for text that cannot be a name, such as a size or rows of terrain.
    """
    name = fold(layout)
    has_words = any(letter.isalpha() and letter != "o" for letter in name)  # Rows of terrain may hold `o`.
    if not (name[:1].isalpha() and has_words) or "/" in name:
        return None
    by_name = stock_maps() | {fold(stock.title): stock for stock in stock_maps().values()}
    return by_name.get(name) or by_name[pick(layout, stock_maps(), "stock map")]
