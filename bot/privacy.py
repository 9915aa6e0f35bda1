"""One user's data: handing it over, and erasing it."""

import json
from datetime import UTC, datetime
from typing import Any

from bot.engine import Damaged, Engine
from bot.store.encounters import Outdated, Row
from bot.store.personal import Personal
from rules.engine.report import Report, Viewer
from rules.engine.scene import AnyScene
from rules.requests.base import apply
from rules.requests.roster import Forget
from rules.text.refusal import Refusal

_TRIES = 3


async def export_user(engine: Engine, user: int) -> dict[str, Any]:
    """It holds nothing that the user could not see at the table."""
    personal, encounters = Personal(engine.store.database), []
    for identity in await personal.encounter_ids(user):
        if not (row := await engine.store.encounters.by_id(identity)):
            continue
        scene = await _scene(engine, row)
        viewer = scene.viewer(user) if scene else Viewer(user)
        own = [who for who in (scene.combatants if scene else []) if who.controller == user]
        log = [
            {
                "at": datetime.fromtimestamp(entry.at, UTC).isoformat(),
                "name": entry.user_name,
                "lines": [line.text for line in entry.report.seen_by(viewer)],
            }
            for entry in await personal.entries(row.id, user)
        ]
        combatants = [{"name": who.name, "sheet": who.sheet.model_dump(mode="json")} for who in own]
        place = {"guild_id": row.guild_id, "channel_id": row.channel_id}
        encounters.append(place | {"referee": viewer.referee, "combatants": combatants, "log": log})
    library = await personal.library(user)
    for character in library["characters"]:
        character["sheet"] = json.loads(character["sheet"])
    return {"user_id": user, **library, "encounters": encounters}


async def erase_user(engine: Engine, user: int) -> list[Row]:
    """Returns the encounters that were changed."""
    personal = Personal(engine.store.database)
    await personal.erase_library(user)
    rows = [await _erase_from(engine, personal, identity, user) for identity in await personal.encounter_ids(user)]
    return [row for row in rows if row]


async def _erase_from(engine: Engine, personal: Personal, identity: int, user: int) -> Row | None:
    def scrub(report: Report) -> None:
        report.lines = [line for line in report.lines if line.owner != user]
        if report.call:
            report.call.users = [each for each in report.call.users if each != user]

    for _ in range(_TRIES):
        if not (row := await engine.store.encounters.by_id(identity)):
            return None
        if scene := await _scene(engine, row):
            apply(scene, Forget(), user, engine.rng)
        try:
            await personal.erase_from(row, scene.encounter.model_dump_json() if scene else row.document, user, scrub)
        except Outdated:
            continue
        return row
    raise Refusal("One of your encounters is changing too fast to erase you from. The rest is done; try again.")


async def _scene(engine: Engine, row: Row) -> AnyScene | None:
    try:
        return await engine.scene_of(row, row.document)
    except Damaged:
        return None
