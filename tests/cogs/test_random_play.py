"""Long random fights through the real cogs, in every kind of game: exact undo, Discord's limits, no secret let out."""

import json
import os
import re
from random import Random

import pytest

from rules.games.registry import KEYS
from tests.rules.random_fight import HIDDEN_STEM, random_request
from tests.wire import contract

STEPS = int(os.environ.get("SNAPFIRE_TEST_STEPS", "120"))
COMMANDS = {
    "Add": "encounter add",
    "AddEffect": "effect add",
    "AddVehicle": "vehicle add",
    "Board": "vehicle board",
    "ChangeSheet": "sheet",
    "Damage": "damage",
    "Draw": "map draw",
    "Edit": "encounter edit",
    "EndFight": "initiative end",
    "Join": "join",
    "Leave": "vehicle leave",
    "Next": "next",
    "NewMap": "map new",
    "PassTime": "rest",
    "PlacePieces": "map place",
    "Remove": "encounter remove",
    "RemoveEffect": "effect remove",
    "RemoveMap": "map remove",
    "RollInitiative": "initiative roll",
    "SetInitiative": "initiative set",
    "SetOption": "encounter option",
    "SetRange": "range",
}


def as_command(server, request):
    """The slash command and options that make this request; None for what only a button or a timer does."""
    options = request.model_dump(exclude_defaults=True)
    name = options.pop("command", None) or COMMANDS.get(type(request).__name__)
    if not name:
        return None
    if "destination" in options:
        name, options["to"] = "move", options["destination"]
    if "dm" in options and name != "vehicle-turn":
        options["dm"] = str(options["dm"])
    if name == "map new":
        options = {"layout": "/".join(request.map.grid.rows)} if request.map.grid else {"size": "open"}
    if name == "heal" and "action" in options:
        options["treatment"] = options.pop("action")
    if player := options.pop("player", None):
        member = next(user for user in server.users.values() if user.id == player)
        options |= {"player": member} if name == "encounter add" else {"change": f"controller <@{player}>"}
    first, *rest = name.split()
    command = server.bot.tree.get_command(first)
    offered = {each.name for each in (command.get_command(*rest) if rest else command).parameters}
    return name, {key: value for key, value in options.items() if key in offered}


def without_serials(encounter):
    """Ids are never reused, so the counter and a waiting attack's id move on through undo."""
    return encounter.model_dump(exclude={"serial": True, "waiting": {"__all__": {"id"}}})


async def everything_bo_can_see(server):
    seen = [
        await server.attempt(f"bo /{line}")
        for line in ("status", "encounter log", "encounter export", "privacy export")
    ]
    seen += [await server.attempt(f"bo /{line}={HIDDEN_STEM[:4]}") for line in ("status name", "attack target")]
    menu = await server.click("bo", "Attack", server.tracker())
    texts = [(await said.file()).decode() for said in seen if said.message.attachments]
    for line, option in [
        ("attack", "target"),
        ("status", "name"),
        ("effect add", "until"),
        ("vehicle board", "vehicle"),
    ]:
        texts += await server.suggestions(f"bo /{line}", option)
    texts += [json.dumps(menu.message.components), *(said.text for said in seen)]
    posted = server.env.backend.messages[server.channel.id].values()
    bo = server.users["bo"].id
    return texts + [f"{message.content} {message.components}" for message in posted if message.visible_to(bo)]


@pytest.mark.parametrize("rules", KEYS)
async def test_random_play(server, rules):
    rng, names = Random(rules), {user.id: name for name, user in server.users.items()}
    await server.do(f"referee /encounter open rules={rules}")
    await server.do("bo /join sheet=Watcher")
    shown, secrets_checked, undone = set(), 0, []
    for step in range(STEPS):
        if step % 30 == 0:
            stock = rng.choice(list((await server.scene()).catalogue.stock.values()))
            await server.do("referee /encounter add hidden=true", sheet=f"{HIDDEN_STEM}{step}z, {stock}")
        if step == STEPS // 3:
            await server.do("referee /map new size=12x12")
        scene = await server.scene()
        request, user = random_request(scene, rng, players=(server.users["ann"].id,))
        if user not in names or not (command := as_command(server, request)):
            continue
        stored = await server.stored()
        said = await server.attempt(f"{names[user]} /{command[0]}", **command[1])
        assert said.refused == (await server.stored() == stored), said
        after = await server.scene()
        shown |= {piece.name for piece in after.pieces if not piece.hidden}
        if not said.refused and rng.random() < 0.15:
            undone.append(after.encounter.map is not None)
            await server.do("referee /undo")
            assert without_serials((await server.scene()).encounter) == without_serials(scene.encounter)
            await server.do("referee /redo")
            assert without_serials((await server.scene()).encounter) == without_serials(after.encounter)
        secrets = [piece.name for piece in after.pieces if piece.name not in shown and HIDDEN_STEM in piece.name]
        if secrets and step % 10 == 0:
            secrets_checked += 1
            seen = await everything_bo_can_see(server)
            for name in secrets:
                assert not [text for text in seen if re.search(rf"{re.escape(name)}(?! ?\w)", text)], name
    assert any(undone), "nothing was undone on a map"
    assert secrets_checked
    bodies = [each.json for each in server.env.http_requests if isinstance(each.json, dict)]
    messages = [body.get("data") or body for body in bodies if "content" in (body.get("data") or body)]
    assert len(messages) > STEPS
    assert not [problem for message in messages for problem in contract.check_message(message)]
