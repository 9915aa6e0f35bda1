"""The one path for every change: lock the channel, load, apply the rules, commit, and only then tell anybody."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from random import Random, SystemRandom
from typing import NamedTuple

from pydantic import ValidationError

from bot.catalogues import Catalogues
from bot.documents import Documents
from bot.locks import Locks
from bot.store import Store
from bot.store.database import Duplicate
from bot.store.encounters import KEPT_DAYS, Change, Outdated, Row, Step
from bot.store.log import Entry, report_json
from bot.timers import timers_for
from rules.engine.report import Line, Report
from rules.engine.scene import AnyScene, Scene
from rules.games.registry import ruleset
from rules.requests.base import Request, apply
from rules.text.refusal import Refusal

log = logging.getLogger(__name__)

_AT_ONCE = 8  # Changes in hand. Writes take turns anyway, and each that waits holds a whole encounter in memory.


class Caller(NamedTuple):
    """Who asks, and where."""

    guild_id: int
    channel_id: int
    user: int
    name: str
    key: int | None  # Whatever must not be applied twice: the interaction's id, or a menu's.
    manager: bool = False  # They have Manage Server.
    encounter_id: int | None = None  # From a button: the encounter that it was drawn for.


class Loaded(NamedTuple):
    row: Row
    scene: AnyScene


@dataclass(frozen=True, slots=True)
class Draft:
    """A change that is not yet committed."""

    scene: AnyScene
    report: Report
    step: int
    snapshots: Sequence[Step] = ()
    new_step: bool = False


@dataclass(frozen=True, slots=True)
class Done:
    """A change that is."""

    encounter_id: int
    channel_id: int
    revision: int
    scene: AnyScene
    report: Report


class Damaged(Refusal):
    """The stored document does not load. It is never written over."""


class Engine:
    def __init__(self, store: Store, rng: Random | None = None, now: Callable[[], float] = time.time) -> None:
        self.store = store
        self.catalogues = Catalogues(store.gear)
        self.rng = rng or SystemRandom()
        self.now = now
        self._locks = Locks()
        self._room = asyncio.Semaphore(_AT_ONCE)
        self._documents = Documents()

    async def peek(self, channel_id: int) -> Loaded | None:
        """The channel's encounter as last committed. It waits for no lock."""
        row = await self.store.encounters.open_in(channel_id)
        return Loaded(row, await self.scene_of(row, row.document)) if row else None

    async def load(self, caller: Caller) -> Loaded:
        loaded = await self.peek(caller.channel_id)
        if caller.encounter_id is not None and (not loaded or loaded.row.id != caller.encounter_id):
            raise Refusal("That button belongs to an encounter that is closed. /encounter reopen brings the last back.")
        if not loaded:
            raise Refusal("No encounter is open in this channel. Start one with /encounter open.")
        return loaded

    async def scene_of(self, row: Row, document: str) -> AnyScene:
        try:
            rules = ruleset(row.rules)
            encounter = self._documents.read(rules, document)
        except (KeyError, ValidationError):
            log.exception("Encounter %s in channel %s does not load", row.id, row.channel_id)
            raise Damaged(
                "This channel's stored encounter is damaged, and has been left as it is. Tell the bot's host; "
                "a member with Manage Server can set it aside with /encounter close."
            ) from None
        return Scene(encounter, rules, await self.catalogues.known_as(row.guild_id, rules, row.gear_digest))

    async def run(self, caller: Caller, request: Request) -> Done:
        async def draft(loaded: Loaded) -> Draft:
            row, scene = loaded
            report = apply(scene, request, caller.user, self.rng)
            if not request.undoable:
                return Draft(scene, report, row.step)
            before = Step(row.step + 1, row.revision + 1, caller.user, row.document)
            return Draft(scene, report, before.step, [before], new_step=True)

        return await self.change(caller, draft)

    async def change(self, caller: Caller, draft: Callable[[Loaded], Awaitable[Draft]]) -> Done:
        async with self._locks[caller.channel_id], self._room:
            loaded = await self.load(caller)
            return await self._commit(caller, loaded.row, await draft(loaded))

    async def open(self, caller: Caller, scene: AnyScene, report: Report) -> Done:
        assert caller.key is not None
        change = self._change(caller, caller.key, Draft(scene, report, 0))
        try:
            await self.store.encounters.create(caller.guild_id, caller.channel_id, scene.rules.key, change)
        except Duplicate:
            raise Refusal("An encounter is open here already. Use /encounter close first, or start a thread.") from None
        return Done(caller.key, caller.channel_id, 1, scene, report)

    async def close(self, caller: Caller) -> Done:
        async with self._locks[caller.channel_id]:
            row, scene = await self.load(caller)
            _require_referee(caller, scene, "close")
            kept = Line("note", f"It is kept for {KEPT_DAYS} days, and /encounter reopen brings it back.")
            report = Report([Line("headline", f"{scene.encounter.name} is closed"), kept])
            return await self._commit(caller, row, Draft(scene, report, row.step), closed_at=self.now())

    async def reopen(self, caller: Caller) -> Done:
        async with self._locks[caller.channel_id]:
            if await self.store.encounters.open_in(caller.channel_id):
                raise Refusal("An encounter is open here already, so there is nothing to reopen.")
            if not (row := await self.store.encounters.last_closed_in(caller.channel_id)):
                raise Refusal(f"No encounter was closed here in the last {KEPT_DAYS} days. Use /encounter open.")
            scene = await self.scene_of(row, row.document)
            _require_referee(caller, scene, "reopen")
            report = Report([Line("headline", f"{scene.encounter.name} is open again")])
            return await self._commit(caller, row._replace(holdup=""), Draft(scene, report, row.step))

    async def _commit(self, caller: Caller, row: Row, draft: Draft, closed_at: float | None = None) -> Done:
        change = self._change(caller, row.id, draft, row)
        try:
            await self.store.encounters.commit(row, replace(change, closed_at=closed_at))
        except Duplicate:
            raise Refusal("That has been done already, and is not done twice.") from None
        except Outdated:
            raise Refusal("The encounter changed at the same moment, so nothing was done. Try again.") from None
        return Done(row.id, row.channel_id, change.entry.revision, draft.scene, draft.report)

    def _change(self, caller: Caller, encounter_id: int, draft: Draft, row: Row | None = None) -> Change:
        now, revision = self.now(), row.revision + 1 if row else 1
        entry = Entry(encounter_id, revision, caller.key, caller.user, caller.name, now, report_json(draft.report))
        document = self._documents.write(draft.scene.encounter, row.document if row else "")
        return Change(document, timers_for(draft.scene, row, now), entry, draft.step, draft.snapshots, draft.new_step)


def _require_referee(caller: Caller, scene: AnyScene, verb: str) -> None:
    if not (caller.manager or scene.viewer(caller.user).referee):
        raise Refusal(f"Only its referee, or a member with Manage Server, may {verb} the encounter.")
