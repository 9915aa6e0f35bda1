"""The one path for every change: lock the channel, load, apply the rules, commit, and only then tell anybody."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Iterable, Sequence, Set
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, replace
from random import Random, SystemRandom
from typing import NamedTuple

from cachetools import LRUCache
from pydantic import ValidationError

from bot.catalogues import Catalogues
from bot.locks import Locks
from bot.redoing import still_redoable
from bot.store import Store
from bot.store.database import Duplicate, StoreError, Unconfirmed, note_commit
from bot.store.encounters import Change, EncounterRow, Outdated, UndoStep, pack
from bot.store.log import LogEntry, pack_report
from bot.store.records import AdventureRecord
from bot.threads import expect_long_work, give_way, off_loop, seconds_worked
from bot.timers import timers_for
from rules.engine.patience import Patience
from rules.engine.report import Report
from rules.engine.scene import AnyScene, Scene
from rules.engine.state import AnyEncounter
from rules.games.registry import ruleset
from rules.requests.base import Request, apply
from rules.text import limits
from rules.text.refusal import Refusal

log = logging.getLogger(__name__)

# The most changes in progress at once. Writes take turns anyway, and each change holds a whole encounter in memory.
_AT_ONCE = 32
_LARGE = 30_000  # Characters in a document. Some 40 combatants fill this, and then a command can take long.
# The total length of the documents whose parsed copies are cached. A copy takes some 15 bytes for each character.
_SPARE_CHARACTERS = 300_000
_RUN_SECONDS = 3.0  # The processor time that the autopilot may spend on turns in one command.
_CONFIRM_SECONDS = 10  # How long to look for a commit whose connection was lost.
_POLL_SECONDS = 0.25  # Between two such looks.


class Caller(NamedTuple):
    """The user who gave a command, and the channel that they gave it in."""

    guild_id: int
    channel_id: int
    user: int
    name: str
    key: int | None  # The id of the interaction or menu, which is logged so that it is applied only once.
    manager: bool = False  # They have Manage Server.
    encounter_id: int | None = None  # From a button: the encounter that it was drawn for.

    @classmethod
    def bot_in(cls, row: EncounterRow) -> "Caller":
        """Return a caller that stands for the bot itself, when a timer or an erasure changes the row's encounter.

        It is logged as user 0, with no interaction.
        """
        return cls(row.guild_id, row.channel_id, 0, "Snapfire", None, encounter_id=row.id)


class Loaded(NamedTuple):
    """An encounter's stored row, with the scene that was parsed from it."""

    row: EncounterRow
    scene: AnyScene


@dataclass(frozen=True, slots=True)
class PendingChange:
    """A change that is not yet committed."""

    scene: AnyScene
    report: Report
    step: int  # The number of the newest step that can be undone, once the change is made.
    snapshots: Sequence[UndoStep] = ()  # The undo steps to add or replace.
    new_step: bool = False  # It is a fresh action, and not an undo or a redo.
    closed_at: float | None = None  # None if the encounter is to be open.
    picture: bytes | None = None  # The picture behind the scene's map, if it came with the change.


@dataclass(frozen=True, slots=True)
class Done:
    """A change that has been committed. No later command touches its scene, since each has its own."""

    encounter_id: int
    guild_id: int
    channel_id: int
    revision: int
    scene: AnyScene
    report: Report
    user: int | None = None  # Who made it, if that is known.
    is_open: bool = True  # False if the encounter is closed, now that the change is made.
    others: Sequence["Done"] = ()  # What the same commit did in other encounters.


class _Spare(NamedTuple):
    """A parsed copy of a stored document, kept so that the next change can skip the parsing.

    It is the copy that proved that the document loads, and nobody else holds it.
    """

    document: str
    encounter: AnyEncounter
    revision: int
    may_redo: bool  # False if the change is known to have left nothing to redo.


class _References(NamedTuple):
    """The users and the map picture that a document refers to, which have rows of their own in the store."""

    members: Set[int] = frozenset()
    background: str | None = None

    @classmethod
    def of(cls, scene: AnyScene) -> "_References":
        """Collect the scene's referees, players and proxies, the departed too, and its map's background picture."""
        encounter = scene.encounter
        players = [who.controller for who in scene.combatants]
        players += [absence.proxy for absence in encounter.away]
        players += [departure.controller for departure in encounter.departures]
        members = {*encounter.referees, *filter(None, players)}
        return cls(members, encounter.map.background if encounter.map else None)


class _Prepared(NamedTuple):
    """One encounter's part of a commit."""

    row: EncounterRow
    draft: PendingChange
    change: Change
    spare: _Spare

    def done(self) -> Done:
        """Describe this change as the `Done` that its caller gets once it is committed."""
        row = self.row
        draft = self.draft
        entry = self.change.entry
        is_open = draft.closed_at is None
        return Done(
            row.id, row.guild_id, row.channel_id, entry.revision, draft.scene, draft.report, entry.user_id, is_open
        )


class NoEncounter(Refusal):
    """The caller's channel has no open encounter."""


class Damaged(Refusal):
    """The stored document does not load. It is never written over."""


class Engine:
    """Loads encounters, applies requests to them and commits the results, one change at a time in each channel."""

    def __init__(self, store: Store, rng: Random | None = None, now: Callable[[], float] = time.time) -> None:
        self.store = store
        self.catalogues = Catalogues(store.gear)
        self.rng = rng or SystemRandom()
        self.now = now
        self.confirm_seconds: float = _CONFIRM_SECONDS
        self.run_seconds = _RUN_SECONDS
        self._channels = Locks()
        self._users = Locks()
        self._room = asyncio.Semaphore(_AT_ONCE)
        self._spares = LRUCache[int, _Spare](_SPARE_CHARACTERS, lambda spare: len(spare.document))

    @asynccontextmanager
    async def turn_for(self, user: int) -> AsyncIterator[None]:
        """Wait until the user has no other long work in progress and the engine has room, and hold both for the block.

        It has nothing to do with turns in a fight. One user thus cannot take up all of the engine's room.
        """
        async with self._users[user], self._room:
            yield

    @asynccontextmanager
    async def changing(self, channel_id: int, user: int) -> AsyncIterator[None]:
        """Hold the channel's lock for the block, and the user's one place for long work (see `turn_for`)."""
        async with self._channels[channel_id], self.turn_for(user):
            yield

    @asynccontextmanager
    async def changing_all(self, channel_ids: Iterable[int], user: int) -> AsyncIterator[None]:
        """Hold several channels' locks for the block, and the user's one place for long work (see `turn_for`).

        The locks are taken in one order, so that two moves cannot wait for each other.
        """
        async with AsyncExitStack() as held:
            for channel_id in sorted(set(channel_ids)):
                await held.enter_async_context(self._channels[channel_id])
            await held.enter_async_context(self.turn_for(user))
            yield

    async def peek(self, channel_id: int) -> Loaded | None:
        """Load the channel's open encounter as last committed, or return None if it has none.

        It waits for no lock. Raises `Damaged` if the stored encounter does not load.
        """
        row = await self.store.encounters.open_in(channel_id)
        return Loaded(row, await self.scene_of(row, row.document)) if row else None

    async def load(self, caller: Caller) -> Loaded:
        """Load the caller's open encounter.

        Refuses if there is none, if it is damaged, or if the caller pressed a button that was drawn for another.
        """
        row = await self.row_for(caller)
        return Loaded(row, await self.scene_of(row, row.document))

    async def row_for(self, caller: Caller) -> EncounterRow:
        """Return the stored row of the caller's open encounter. Raises `NoEncounter` if there is none.

        A press of a button that was drawn for another encounter is refused.
        """
        row = await self.store.encounters.open_in(caller.channel_id)
        if caller.encounter_id is not None and (not row or row.id != caller.encounter_id):
            raise Refusal("That button belongs to an encounter that is closed. /encounter reopen brings it back.")
        if not row:
            raise NoEncounter("No encounter is open in this channel. Start one with /encounter open.")
        return row

    async def scene_of(self, row: EncounterRow, document: str) -> AnyScene:
        """Parse a document, the row's own or a snapshot, into a scene. Raises `Damaged` if it does not load.

        The document's size also decides whether the current task's later work goes in the queue for long work.
        """
        expect_long_work(is_large(document))
        try:
            encounter = await off_loop(lambda: ruleset(row.rules).encounter_model.model_validate_json(document))
        except (KeyError, ValidationError):
            log.exception("Encounter %s in channel %s does not load", row.id, row.channel_id)
            raise Damaged(
                "This channel's stored encounter is damaged, and has been left as it is. Tell the bot's host; "
                "a member with Manage Server can set it aside with /encounter close."
            ) from None
        return await self._scene(row, encounter)

    async def _scene(self, row: EncounterRow, encounter: AnyEncounter) -> AnyScene:
        """Put an encounter together with its row's ruleset and the server's catalogue of gear."""
        rules = ruleset(row.rules)
        return Scene(encounter, rules, await self.catalogues.known_as(row.guild_id, rules, row.gear_digest))

    async def run(self, caller: Caller, request: Request, picture: bytes | None = None) -> Done:
        """Apply a request to the caller's open encounter under the channel's lock, and commit it. Nothing is announced.

        An undoable request adds an undo step and ends what could be redone, unless it is a referee's secret action. A
        request that ends an adventure closes the encounter. `picture` is the background of a map that the request lays.
        If the request is refused, nothing is stored.
        """

        def draft() -> PendingChange:
            """Apply the request to the scene, and return the result with any undo step that it adds."""
            report = apply(scene, request, caller.user, self.rng, Patience(self._is_run_over))
            if report.closes:  # An adventure has ended.
                return PendingChange(scene, report, row.step, closed_at=self.now())
            if report.undoable_from is None:
                return PendingChange(scene, report, row.step)
            before = UndoStep(row.step + 1, row.revision + 1, caller.user, pack(row.document))
            steps = [before, *still_redoable(undone, row.document, scene, report)]
            return PendingChange(scene, report, before.step, steps, new_step=True, picture=picture)

        async with self.changing(caller.channel_id, caller.user):
            row = await self.row_for(caller)
            spare = self._spares.pop(row.id, None)
            if spare and spare.revision == row.revision and spare.document == row.document:
                may_redo = spare.may_redo
                expect_long_work(is_large(row.document))
                scene = await self._scene(row, spare.encounter)
            else:
                may_redo = True
                scene = await self.scene_of(row, row.document)
            undone: list[UndoStep] = []  # What could be redone, which a referee's secret action must not end.
            if may_redo and scene.viewer(caller.user).referee:
                undone = await self.store.encounters.steps(row.id, row.step + 1, row.step + limits.UNDO_STEPS)
            return await self.commit(caller, Loaded(row, scene), draft)

    def _is_run_over(self) -> bool:
        """Pause to let other channels' work run, and return whether this command's autopilot has used up its time.

        The autopilot calls it between turns.
        """
        give_way()
        return seconds_worked() > self.run_seconds

    async def open(self, caller: Caller, scene: AnyScene, report: Report, picture: bytes | None = None) -> Done:
        """Store the scene as the channel's new encounter, whose id is the caller's interaction's, and log the report.

        `picture` is the background of its map. Refuses if an encounter is open there already.
        """
        assert caller.key is not None
        draft = PendingChange(scene, report, step=0, picture=picture)
        change, _ = await off_loop(self._prepare_change, caller, caller.key, draft, None, _References())
        try:
            async with self._confirming(change.entry):
                await self.store.encounters.create(caller.guild_id, caller.channel_id, scene.rules.key, change)
        except Duplicate:
            raise Refusal("An encounter is open here already. Use /encounter close first, or start a thread.") from None
        return Done(caller.key, caller.guild_id, caller.channel_id, 1, scene, report)

    async def commit(self, caller: Caller, loaded: Loaded, make_draft: Callable[[], PendingChange]) -> Done:
        """Call `make_draft` in a thread, store its draft in the loaded encounter, and return the committed change.

        The channel must be held with `changing`. Refuses as `commit_all` does.
        """
        return await self.commit_all(caller, [loaded], lambda: {loaded.row.id: make_draft()})

    async def commit_all(
        self, caller: Caller, loaded: Sequence[Loaded], make_drafts: Callable[[], dict[int, PendingChange]]
    ) -> Done:
        """Commit changes to some of the loaded encounters, all or nothing. The caller's own is first in `loaded`.

        `make_drafts` runs in a thread and returns the drafts by encounter id; an encounter with none is left alone. The
        first change is returned, with the rest in its `others`. Refuses if the caller's interaction has been applied
        already, or an encounter has changed since it was loaded.
        """
        known = {row.id: _References.of(scene) for row, scene in loaded}

        def prepare() -> list[_Prepared]:
            """Make the drafts, and turn each into what the store saves."""
            drafts = make_drafts()
            prepared: list[_Prepared] = []
            for row, _ in loaded:
                if row.id not in drafts:
                    continue
                # An interaction's id is in the log once only.
                author = caller._replace(key=None) if prepared else caller
                change, spare = self._prepare_change(author, row.id, drafts[row.id], row, known[row.id])
                prepared.append(_Prepared(row, drafts[row.id], change, spare))
            return prepared

        prepared = await off_loop(prepare)
        try:
            async with self._confirming(prepared[0].change.entry):
                await self.store.encounters.commit(*((each.row, each.change) for each in prepared))
        except Duplicate:
            raise Refusal("That has been done already, and is not done twice.") from None
        except Outdated:
            raise Refusal("The encounter changed at the same moment, so nothing was done. Try again.") from None
        for each in prepared:
            if len(each.spare.document) <= _SPARE_CHARACTERS:
                self._spares[each.row.id] = each.spare
        own, *others = (each.done() for each in prepared)
        return replace(own, others=others) if others else own

    def _prepare_change(
        self, caller: Caller, encounter_id: int, draft: PendingChange, row: EncounterRow | None, known: _References
    ) -> tuple[Change, _Spare]:
        """Turn a draft into the `Change` that the store saves, and a spare parsed copy of its document.

        The change has the next revision, a log entry and the timers. `row` is None for a new encounter. The users and
        the picture in `known` are stored already, and are left out.
        """
        scene = draft.scene
        now = self.now()
        revision = row.revision + 1 if row else 1
        document, copy = checked_dump(scene.encounter)
        named = _References.of(scene)
        change = Change(
            document=document,
            timers=timers_for(scene, row, now),
            entry=LogEntry(
                encounter_id, revision, caller.key, caller.user, caller.name, now, pack_report(draft.report)
            ),
            newcomers={caller.user, *named.members} - known.members,
            step=draft.step,
            snapshots=draft.snapshots,
            new_step=draft.new_step,
            closed_at=draft.closed_at,
            background=None if named.background == known.background else named.background,
            picture=draft.picture,
            record=_record_of(caller, draft),
        )
        # A fresh action ends what could be redone, unless it comes with more snapshots than its own.
        may_redo = not draft.new_step or len(draft.snapshots) > 1
        return change, _Spare(document, copy, revision, may_redo)

    @asynccontextmanager
    async def _confirming(self, entry: LogEntry) -> AsyncIterator[None]:
        """Wrap a commit. If it raises `Unconfirmed`, look for its entry in the log to learn whether it went through.

        If the entry turns up within `confirm_seconds`, the commit counts as made. If not, the error is raised again.
        """
        try:
            yield
        except Unconfirmed:
            if not await self._turns_up_in_log(entry):
                raise
            note_commit()

    async def _turns_up_in_log(self, entry: LogEntry) -> bool:
        """Poll the log for this entry for up to `confirm_seconds`, through database errors. True once it is found."""
        with suppress(TimeoutError):
            async with asyncio.timeout(self.confirm_seconds):
                while True:
                    with suppress(StoreError):
                        if await self.store.log.entry(entry.encounter_id, entry.revision) == entry:
                            return True
                    await asyncio.sleep(_POLL_SECONDS)
        return False


def is_large(document: str) -> bool:
    """Whether a stored encounter is so big that work on it belongs in the queue for long work."""
    return len(document) > _LARGE


def require_referee(caller: Caller, scene: AnyScene, verb: str) -> None:
    """Refuse unless the caller referees the encounter or has Manage Server.

    `verb`, such as `close`, is what the refusal says they may not do to it.
    """
    if not (caller.manager or scene.viewer(caller.user).referee):
        raise Refusal(f"Only its referee, or a member with Manage Server, may {verb} the encounter.")


def _record_of(caller: Caller, draft: PendingChange) -> AdventureRecord | None:
    """Return the adventure's difficulty and fights won if this change ends one, and otherwise None."""
    adventure = draft.scene.encounter.adventure
    if not (adventure and draft.report.closes):
        return None
    return AdventureRecord(caller.guild_id, caller.channel_id, adventure.difficulty, adventure.won)


def checked_dump(encounter: AnyEncounter) -> tuple[str, AnyEncounter]:
    """Return an encounter's JSON, and a copy parsed back from it.

    The parsing is a check: a state that would not load must never replace one that does.
    """
    # Empty fields are half of a sheet. A test holds that each reads back as None.
    document = encounter.model_dump_json(exclude_none=True)
    return document, encounter.model_validate_json(document)
