"""One user's data: handing it over, and erasing it."""

import io
import json
from collections.abc import AsyncIterator
from datetime import UTC, datetime
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from bot.engine import Caller, Damaged, Done, Engine, Loaded, PendingChange, checked_dump
from bot.store.encounters import EncounterRow, Outdated
from bot.store.log import LogEntry, pack_report
from bot.threads import expect_long_work, off_loop
from rules.engine.report import Line, Report, Viewer
from rules.engine.scene import AnyScene
from rules.requests.base import apply
from rules.requests.roster import Forget
from rules.text.refusal import Refusal

PART_LINES = 25_000  # The most lines of the log in one file of an export: some 3,000 attacks.
_TRIES = 3

_Json = dict[str, Any]


async def export_user(engine: Engine, user: int) -> tuple[str, bytes]:
    """Export all that is stored about a user, and return the file's name and content.

    The file is JSON, or a ZIP of several if there is much. It holds only what the user may see.
    """
    packed = io.BytesIO()
    data = b""
    async with engine.turn_for(user):
        with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
            async for part in _parts(engine, user):
                data = await off_loop(_as_json, part)
                number = len(archive.namelist()) + 1
                await off_loop(archive.writestr, f"my-data-{number}.json", data)
    if len(archive.namelist()) == 1:
        return "my-data.json", data
    return "my-data.zip", packed.getvalue()


async def _parts(engine: Engine, user: int) -> AsyncIterator[_Json]:
    """Yield the user's data one file's worth at a time, so that a log of any length takes little memory.

    The first part has their characters, preps and macros. Each encounter of theirs adds their combatants and their own
    log events. When a part is full, the log's earlier events go on in the next.
    """
    personal = engine.store.personal
    room = PART_LINES
    part: _Json = {"user_id": user, **await personal.library(user), "encounters": []}
    for identity in await personal.encounter_ids(user):
        if not (row := await engine.store.encounters.by_id(identity)):
            continue
        scene = await _scene(engine, row)
        viewer = scene.viewer(user) if scene else Viewer(user)
        place = {"guild_id": row.guild_id, "channel_id": row.channel_id, "referee": viewer.referee}
        holdings = _own_in(scene, user) if scene else {"combatants": []}
        part["encounters"].append({**place, **holdings, "log": []})
        expect_long_work()
        async for page in engine.store.log.pages(row.id):
            for event in await off_loop(_own_events, page, viewer):
                if room <= 0:
                    yield part
                    part = {"user_id": user, "encounters": [{**place, "log": []}]}
                    room = PART_LINES
                part["encounters"][-1]["log"].insert(0, event)
                room -= 1 + len(event["lines"])
    yield part


def _own_in(scene: AnyScene, user: int) -> _Json:
    """Export the name and sheet of each combatant that the user controls, under the key `combatants`.

    The key `away` is added only if the user is away, or is the proxy of somebody who is.
    """
    own = [who for who in scene.combatants if who.controller == user]
    found = {"combatants": [{"name": who.name, "sheet": who.sheet.model_dump(mode="json")} for who in own]}
    absences = [absence for absence in scene.encounter.away if user in (absence.user, absence.proxy)]
    if absences:
        found["away"] = [absence.model_dump() for absence in absences]
    return found


def _own_events(entries: list[LogEntry], viewer: Viewer) -> list[_Json]:
    """Export the entries that the viewer made, with only the lines that they may read."""
    return [
        {
            "at": datetime.fromtimestamp(entry.at, UTC).isoformat(),
            "name": entry.user_name,
            "lines": [line.text for line in entry.report.seen_by(viewer)],
        }
        for entry in entries
        if entry.user_id == viewer.user
    ]


def _as_json(part: _Json) -> bytes:
    """Encode part of a user's export as JSON, first unpacking in place the JSON text of its sheets and preps."""
    for character in part.get("characters", []):
        character["sheet"] = json.loads(character["sheet"])
    for prep in part.get("preps", []):
        prep["document"] = json.loads(prep["document"])
    return json.dumps(part, indent=1, ensure_ascii=False).encode()


async def erase_user(engine: Engine, user: int) -> dict[int, Done | None]:
    """Erase the user's saved characters, preps and macros, and take the user out of every encounter and its log.

    Those encounters lose all their undo steps. Returns the channel of each, mapped to the change to announce if the
    user left a fight there, or else to None. Refuses, with the earlier work kept, at an encounter that keeps changing.
    """
    personal = engine.store.personal
    changed: dict[int, Done | None] = {}
    await personal.erase_library(user)
    # The encounters are listed again, since a referee may meanwhile have moved the user's character to another.
    for _ in range(_TRIES):
        for identity in await personal.encounter_ids(user):
            if row := await engine.store.encounters.by_id(identity):
                async with engine.changing(row.channel_id, user):
                    done = await _leave_fight(engine, identity, user)
                    await _erase_from(engine, identity, user)
                changed[row.channel_id] = done or changed.get(row.channel_id)
    return changed


async def _leave_fight(engine: Engine, identity: int, user: int) -> Done | None:
    """Remove the user and their combatants from a fight, commit that in the bot's name, and return the change.

    As a change of its own, it lets pings, timers and the autopilot go on. Returns None, changing nothing, unless the
    encounter is open and in a fight in which the user plays somebody.
    """
    row = await engine.store.encounters.by_id(identity)
    if not row or row.closed_at is not None:
        return None
    scene = await _scene(engine, row)
    if not (scene and scene.fight):
        return None
    if not any(user in (who.controller, scene.player_of(who)) for who in scene.combatants):
        return None

    def draft() -> PendingChange:
        report = apply(scene, Forget(), user, engine.rng)
        report.lines = [line for line in report.lines if line.owner != user]
        return PendingChange(scene, report, row.step)

    return await engine.commit(Caller.bot_in(row), Loaded(row, scene), draft)


async def _erase_from(engine: Engine, identity: int, user: int) -> None:
    """Erase the user from one encounter's document, log and members, and delete everybody's undo steps there.

    Others' reports lose their lines about the user, and a wipe of the database's files is noted as due. A damaged
    document is left as it is. The work starts again if the encounter changes meanwhile, and is refused after a few
    tries.
    """
    for _ in range(_TRIES):
        if not (row := await engine.store.encounters.by_id(identity)):
            return None
        document = row.document
        if scene := await _scene(engine, row):
            await off_loop(apply, scene, Forget(), user, engine.rng)
            document, _ = await off_loop(checked_dump, scene.encounter)
        expect_long_work()
        scrubber = _Scrubber(user)
        async for page in engine.store.log.pages(identity):
            await off_loop(scrubber.read, page)
        scrubbed = await off_loop(scrubber.scrubbed)
        try:
            return await engine.store.personal.erase_from(row, document, user, scrubbed)
        except Outdated:
            continue
    raise Refusal("One of your encounters is changing too fast to erase you from. The rest is done; try again.")


class _Scrubber:
    """Reads an encounter's log, and takes one user out of the reports of others."""

    def __init__(self, user: int) -> None:
        self._user = user
        self._headlines: set[str] = set()  # Those that the user owns, which an old undo or redo may have quoted.
        self._reports: dict[int, Report] = {}  # By revision: those that may need scrubbing.

    def read(self, entries: list[LogEntry]) -> None:
        """Keep, for `scrubbed`, others' reports that ping the user, have a line of theirs, or tell of an undo or redo.

        The headlines that the user owns are noted too, so that quotations of them can be recognised.
        """
        for entry in entries:
            stored = entry.report_json
            # Parsing is slow, so an entry is passed over if its JSON has neither the user's id nor an undo's tone.
            if str(self._user) not in stored and '"undo"' not in stored:
                continue
            report = entry.report
            own = [line for line in report.lines if line.owner == self._user]
            self._headlines.update(line.text for line in own if line.kind == "headline")
            is_pinged = report.call is not None and self._user in report.call.users
            may_quote = any(line.tone == "undo" for line in report.lines)
            if entry.user_id != self._user and (own or is_pinged or may_quote):
                self._reports[entry.revision] = report

    def scrubbed(self) -> dict[int, bytes]:
        """Take the user's lines and pings out of the reports that `read` kept, and return those packed, by revision."""
        for report in self._reports.values():
            report.lines = [line for line in report.lines if not self._is_about_user(line)]
            if report.call:
                report.call.users = [each for each in report.call.users if each != self._user]
        return {revision: pack_report(report) for revision, report in self._reports.items()}

    def _is_about_user(self, line: Line) -> bool:
        """Whether the user owns the line, or it tells of an undo or a redo and quotes a headline that they own."""
        if line.owner == self._user:
            return True
        if line.quoted_owners is not None:
            return self._user in line.quoted_owners
        # A line from before format 3 has only its text to say what it quotes.
        return line.tone == "undo" and any(headline in line.text for headline in self._headlines)


async def _scene(engine: Engine, row: EncounterRow) -> AnyScene | None:
    """Read the row's encounter as a scene, or return None if its document is damaged."""
    try:
        return await engine.scene_of(row, row.document)
    except Damaged:
        return None
