"""Each server's catalogue, built once for each version of its own gear."""

from bot.store.gear import GearStore
from rules.encounter.catalogue import Catalogue
from rules.encounter.ruleset import AnyRuleset
from rules.gear.overlay import catalogue_with

_KEPT = 64


class Catalogues:
    def __init__(self, gear: GearStore) -> None:
        self._gear = gear
        self._built: dict[tuple[str, str], Catalogue] = {}

    async def of(self, guild_id: int, rules: AnyRuleset) -> Catalogue:
        shipped: Catalogue = rules.catalogue
        if not (own := await self._gear.get(guild_id, rules.key)):
            return shipped
        key = (rules.key, own[0])
        if key not in self._built:
            if len(self._built) >= _KEPT:
                del self._built[next(iter(self._built))]
            self._built[key] = catalogue_with(rules, own[1])
        return self._built[key]

    async def known_as(self, guild_id: int, rules: AnyRuleset, digest: str | None) -> Catalogue:
        """The same with no query, when the digest came with the encounter."""
        shipped: Catalogue = rules.catalogue
        return shipped if digest is None else self._built.get((rules.key, digest)) or await self.of(guild_id, rules)
