"""The maps that come with Snapfire."""

from functools import cache

from rules.engine.catalogue import read_folder
from rules.space.model import Map
from rules.space.rows import read_rows
from rules.stored import Model


class StockMap(Model):
    title: str
    about: str
    starts: tuple[str, str]
    rows: str

    def at_scale(self, scale: float) -> Map:
        return Map(grid=read_rows(self.rows), scale=scale, name=self.title, starts=self.starts)


@cache
def stock_maps() -> dict[str, StockMap]:
    return {name: StockMap.model_validate(entry) for name, entry in read_folder("maps").items()}
