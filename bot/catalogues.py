"""Each server's catalogue, built once for each version of its own gear."""

from collections.abc import Callable

from cachetools import LRUCache

from bot.locks import Locks
from bot.store.gear import GearStore
from bot.threads import off_loop
from rules.engine.catalogue import Catalogue
from rules.engine.ruleset import AnyRuleset
from rules.files.gear.changes import GearChange
from rules.files.gear.overlay import Entries, catalogue_with, from_document, to_document
from rules.text.refusal import Refusal

_KEPT = 64  # Catalogues in the cache.
_TRIES = 5  # At a change that another process keeps overtaking.


class Catalogues:
    """A cache of servers' catalogues, and the one place where a server's own gear is changed."""

    def __init__(self, gear: GearStore) -> None:
        self._gear = gear
        self._built = LRUCache[tuple[str, str], Catalogue](_KEPT)
        self._locks = Locks()

    async def of(self, guild_id: int, rules: AnyRuleset) -> Catalogue:
        """Return the ruleset's catalogue with the server's own gear, if it has any, laid on top.

        The store is asked for the gear each time, and the catalogue is built and cached once for each version of it.
        """
        shipped: Catalogue = rules.catalogue
        if not (stored := await self._gear.get(guild_id, rules.key)):
            return shipped
        key = (rules.key, stored.digest)
        if key not in self._built:
            self._built[key] = await off_loop(lambda: catalogue_with(rules, from_document(stored.document)))
        return self._built[key]

    async def known_as(self, guild_id: int, rules: AnyRuleset, digest: str | None) -> Catalogue:
        """Return the server's catalogue, with no query if the version that `digest` names is cached.

        If that version is not cached, the newest is returned. A digest of None gives the ruleset's own catalogue.
        """
        shipped: Catalogue = rules.catalogue
        if digest is None:
            return shipped
        return self._built.get((rules.key, digest)) or await self.of(guild_id, rules)

    async def own(self, guild_id: int, rules: AnyRuleset) -> Entries:
        """Return only the gear and tables that the server has added for this ruleset."""
        stored = await self._gear.get(guild_id, rules.key)
        return from_document(stored.document if stored else None)

    async def change(self, guild_id: int, rules: AnyRuleset, edit: Callable[[Entries], GearChange]) -> GearChange:
        """Apply `edit` to the server's own gear, store the result, and return what `edit` returned.

        `edit` runs in a thread, and again on the newer entries if another process got in first. Refuses if that happens
        `_TRIES` times.
        """
        async with self._locks[guild_id]:
            for _ in range(_TRIES):
                stored = await self._gear.get(guild_id, rules.key)
                outcome = await off_loop(edit, from_document(stored.document if stored else None))
                if await self._gear.replace(guild_id, rules.key, stored, to_document(outcome.own)):
                    return outcome
        raise Refusal("The server's gear kept changing at the same moment, so nothing was done. Try again.")
