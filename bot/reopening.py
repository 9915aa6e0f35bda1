"""Bringing a closed encounter back."""

from datetime import UTC, datetime

from pydantic import BaseModel, ValidationError

from bot.engine import Caller, Done, Engine, Loaded, PendingChange, require_referee
from bot.store.encounters import KEPT_DAYS, Closed
from bot.threads import off_loop
from rules.engine.report import Line, Report
from rules.text.names import fold, pick
from rules.text.refusal import Refusal


class _EncounterHeader(BaseModel):
    """The few fields of a stored encounter that are needed to list it for reopening."""

    name: str
    referees: list[int]


async def reopen(engine: Engine, caller: Caller, name: str | None = None) -> Done:
    """Reopen the named closed encounter in the caller's channel, or else the latest that they may reopen.

    Its timers start afresh. Refuses if one is open there, if there is none to reopen, or if the caller has no right to.
    """
    encounters = engine.store.encounters
    async with engine.changing(caller.channel_id, caller.user):
        if await encounters.open_in(caller.channel_id):
            raise Refusal("An encounter is open here already. Use /encounter close first.")
        if offered := await reopenable(engine, caller):
            chosen = next(iter(offered)) if name is None else await off_loop(pick, name, offered, "closed encounter")
            encounter_id, _ = offered[chosen]
            row = await encounters.by_id(encounter_id)
        else:
            row = await encounters.last_closed_in(caller.channel_id)  # To say why it cannot be reopened.
        if not row:
            raise Refusal(f"No encounter was closed here in the last {KEPT_DAYS} days. Use /encounter open.")
        scene = await engine.scene_of(row, row.document)
        require_referee(caller, scene, "reopen")
        report = Report([Line("headline", f"{scene.encounter.name} is open again")])
        loaded = Loaded(row._replace(holdup="", deadlines=""), scene)  # So that its timers start again.
        return await engine.commit(caller, loaded, lambda: PendingChange(scene, report, loaded.row.step))


async def reopenable(engine: Engine, caller: Caller) -> dict[str, tuple[int, str]]:
    """List the closed encounters that the caller may reopen here, newest first.

    Those are the ones that they referee or, with Manage Server, all that are readable. Each name maps to the
    encounter's id and a note of when it was closed. Namesakes are numbered: `Docks (2)`.
    """
    offered: dict[str, tuple[int, str]] = {}
    taken: dict[str, int] = {}  # The last number given to each name.
    async for page in engine.store.encounters.closed_in(caller.channel_id, None if caller.manager else caller.user):
        for closed, header in await off_loop(_with_headers, page):
            if caller.manager or caller.user in header.referees:
                name = header.name
                while fold(name) in taken:
                    taken[fold(header.name)] += 1
                    name = f"{header.name} ({taken[fold(header.name)]})"
                taken[fold(name)] = 1
                offered[name] = closed.id, f"closed {datetime.fromtimestamp(closed.at, UTC):%d %b, %H:%M} UTC"
    return offered


def _with_headers(page: list[Closed]) -> list[tuple[Closed, _EncounterHeader]]:
    """Pair each closed encounter with the name and referees in its document, leaving out any that is unreadable."""
    found = []
    for closed in page:
        try:
            found.append((closed, _EncounterHeader.model_validate_json(closed.document)))
        except ValidationError:
            continue  # A damaged one cannot be reopened.
    return found
