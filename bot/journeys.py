"""Moves between channels: finding the encounters that one touches, and storing all their changes together."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from uuid import uuid4

from bot.engine import Caller, Damaged, Done, Engine, Loaded, PendingChange, require_referee
from bot.store.encounters import KEPT_DAYS, EncounterRow, Link, UndoStep, pack
from rules.engine.report import Line, Report
from rules.engine.scene import AnyScene
from rules.engine.whereabouts import Venue
from rules.requests import itinerary
from rules.requests.journeys import Journey, Stop, travel
from rules.text.names import listed
from rules.text.refusal import Refusal


class _Gathering:
    """The encounters that a move may touch, loaded. The first is that of the channel where the command was typed."""

    def __init__(self, engine: Engine, loaded: Loaded, venue: Venue) -> None:
        """Start with the `loaded` encounter of the command's own channel, which becomes `here`."""
        self.engine = engine
        self.loaded: dict[int, Loaded] = {}
        self.stops: dict[int, Stop] = {}
        self.here = self.add(loaded, venue)

    def add(self, loaded: Loaded, venue: Venue) -> Stop:
        """Add a loaded encounter to those that the move may touch, and return the `Stop` that is made for it."""
        row = loaded.row
        self.loaded[row.id] = loaded
        self.stops[row.id] = Stop(venue, loaded.scene, is_open=row.closed_at is None)
        return self.stops[row.id]

    async def fetch(self, venue: Venue) -> None:
        """Load the venue's encounter and add it to the gathering, unless it is there already or is no longer kept."""
        if venue.encounter not in self.stops and (row := await self.engine.store.encounters.by_id(venue.encounter)):
            self.add(Loaded(row, await self.engine.scene_of(row, row.document)), venue)

    async def fetch_homes(self, stops: Iterable[Stop]) -> None:
        """Load and add each encounter that a visitor in these stops came from, and may go back to.

        A damaged one is passed over.
        """
        travellers = [traveller for stop in stops for traveller in stop.scene.encounter.travellers]
        for venue in [home.venue for traveller in travellers for home in traveller.homes]:
            with suppress(Damaged):
                await self.fetch(venue)


async def bring(engine: Engine, caller: Caller, here: Venue, source: Venue, who: str | None) -> Done:
    """Move the party of the `source` encounter to the caller's, and commit all the encounters that this changes.

    `who` is a typed list of names, to move only those. The source may be closed. Refuses a caller who is no referee
    here, a source that is no longer kept, and whatever `itinerary.plan_bringing` refuses.
    """

    async def gather() -> _Gathering:
        gathering = await _start(engine, caller, here)
        itinerary.require_referee_here(gathering.here.scene, caller.user)
        await gathering.fetch(source)
        if source.encounter not in gathering.stops:
            raise Refusal("That channel has no encounter, open or recently closed.")
        await gathering.fetch_homes([gathering.stops[source.encounter]])
        return gathering

    def plan(gathering: _Gathering) -> list[Journey]:
        return [itinerary.plan_bringing(gathering.stops[source.encounter], gathering.here, caller.user, who)]

    return await _move(engine, caller, gather, plan)


async def recall(engine: Engine, caller: Caller, here: Venue, who: str | None) -> Done:
    """Bring back those who have left the caller's encounter for other channels, and commit.

    `who` is a typed list of names, to bring only those. It works even if their channel has been deleted. Refuses a
    caller who is no referee here.
    """

    async def gather() -> _Gathering:
        gathering = await _start(engine, caller, here)
        itinerary.require_referee_here(gathering.here.scene, caller.user)
        for mark in gathering.here.scene.encounter.departures:
            await gathering.fetch(mark.gone_to)
        await gathering.fetch_homes(gathering.stops.values())
        return gathering

    def plan(gathering: _Gathering) -> list[Journey]:
        return itinerary.plan_recall(gathering.here, gathering.stops, caller.user, who)

    return await _move(engine, caller, gather, plan)


async def close(engine: Engine, caller: Caller, here: Venue, *, for_good: bool = False) -> Done:
    """Close the caller's encounter, send its visitors back to the encounters that they came from, and commit.

    Only a referee or a member with Manage Server may. `for_good`, which is for a deleted channel, skips that check.
    """

    async def gather() -> _Gathering:
        gathering = await _start(engine, caller, here)
        if not for_good:
            require_referee(caller, gathering.here.scene, "close")
        await gathering.fetch_homes([gathering.here])
        return gathering

    def plan(gathering: _Gathering) -> list[Journey]:
        gathering.here.is_open = False
        return itinerary.plan_homecoming(gathering.here, gathering.stops)

    return await _move(engine, caller, gather, plan)


async def _start(engine: Engine, caller: Caller, here: Venue) -> _Gathering:
    """Load the caller's open encounter, and return a new gathering that holds only it.

    Refuses if the encounter that `here` names is not the one that is open in the caller's channel.
    """
    return _Gathering(engine, await engine.load(caller._replace(encounter_id=here.encounter)), here)


async def _move(
    engine: Engine,
    caller: Caller,
    gather: Callable[[], Awaitable[_Gathering]],
    plan: Callable[[_Gathering], list[Journey]],
) -> Done:
    """Lock the channels that `gather` finds, carry out the journeys that `plan` gives, and commit them together.

    `gather` runs once to learn which channels to lock, and again under the locks. An encounter that only the second run
    finds is not locked, but the commit is refused if it changes meanwhile.
    """
    foreseen = await gather()
    channels = [loaded.row.channel_id for loaded in foreseen.loaded.values()]
    async with engine.changing_all(channels, caller.user):
        gathering = await gather()

        def make_drafts() -> dict[int, PendingChange]:
            for journey in plan(gathering):
                travel(journey, gathering.stops, caller.user, engine.rng)
            return _drafts(gathering, caller.user, engine.now())

        return await engine.commit_all(caller, list(gathering.loaded.values()), make_drafts)


def _drafts(gathering: _Gathering, user: int, now: float) -> dict[int, PendingChange]:
    """Make a draft for each encounter that the move changed, by id, linked so that undo crosses them together.

    If the move closes the caller's encounter, that gets a closing draft even if nobody left it.
    """
    here = gathering.here
    changed = {identity: stop for identity, stop in gathering.stops.items() if stop.report}
    closes = None if here.is_open else here.venue.encounter
    were_closed = [identity for identity in changed if gathering.loaded[identity].row.closed_at is not None]
    link = Link(uuid4().hex, list(changed), were_closed, closes)
    drafts = {}
    for identity, stop in changed.items():
        assert stop.report is not None
        drafts[identity] = _linked_draft(gathering.loaded[identity].row, stop.scene, stop.report, user, link)
    if closes is not None:
        unchanged = PendingChange(here.scene, Report(), gathering.loaded[closes].row.step)
        draft = drafts.get(closes, unchanged)
        drafts[closes] = replace(draft, report=_closing_report(here.scene, draft.report), closed_at=now)
    return drafts


def _linked_draft(row: EncounterRow, scene: AnyScene, report: Report, user: int, link: Link) -> PendingChange:
    """Draft one encounter's share of a journey: a new undo step, marked with the link that joins the shares."""
    before = UndoStep(row.step + 1, row.revision + 1, user, pack(row.document), link.text)
    return PendingChange(scene, report, before.step, [before], new_step=True, closed_at=row.closed_at)


def _closing_report(scene: AnyScene, homecoming: Report) -> Report:
    """Make the report of a closing: that the encounter is closed, and then the `homecoming`'s lines on who went home.

    It says how to reopen the encounter. If there were visitors, it also names the players' combatants who stay, having
    nowhere to go back to; hidden ones are not named.
    """
    lines = [
        Line("headline", f"{scene.encounter.name} is closed"),
        Line("note", f"It is kept for {KEPT_DAYS} days, and /encounter reopen brings it back."),
    ]
    staying = [who.name for who in scene.in_the_open if who.controller is not None]
    had_visitors = homecoming.lines or any(traveller.homes for traveller in scene.encounter.travellers)
    if staying and had_visitors:
        kept = f"Kept with it, having no open encounter to go back to: {listed(staying, most=6)}."
        lines.append(Line("note", f"{kept} Until then, /encounter bring fetches them."))
    return Report([*lines, *homecoming.lines], closes=True)
