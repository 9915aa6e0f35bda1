"""Matching names however they are spelled, in a time that does not grow with their number."""

import re
from collections.abc import Iterable

from rules.files.gear.overlay import KINDS
from rules.text.names import exact, fold

_KINDS = {spelling: kind for kind in KINDS for spelling in (kind, kind.removesuffix("s"))} | {"armours": "armour"}


def loose(text: str) -> str:
    """Reduce a name to small letters with no spaces, hyphens, underscores or slashes, and `armor` to `armour`.

    So `Top Speed`, `top-speed` and `top_speed` all give `topspeed`.
    """
    return re.sub(r"[ _/-]+", "", fold(text)).replace("armor", "armour")


def kind_named(text: str) -> str | None:
    """Return the kind of entry that a heading such as `Weapon` or `armor` names, or None."""
    return _KINDS.get(loose(text))


class NameIndex:
    """A set of names, in which a typed one is quickly found whatever its case, spaces and hyphens."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._alike: dict[str, list[str]] = {}
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        """Add a name, as it is spelt, to those that `find` can return."""
        self._alike.setdefault(loose(name), []).append(name)

    def find(self, typed: str) -> str | None:
        """Return the indexed name that this spells, ignoring such things as case; None if there is none."""
        return exact(typed, self._alike.get(loose(typed), ()))
