"""Buttons and menus with the ids that release 1 gave them. They may still be on people's screens."""

import pytest
from discord import SelectOption, ui

from cogs.draw.message import Message
from rules.requests.base import turn_number
from tests.cogs.server import accepted

TARGETS = ("Pirate", "Doc")


async def filled(server, custom_id):
    row, scene = await server.bot.engine.peek(server.channel.id)
    waiting = scene.encounter.waiting[0].id if scene.encounter.waiting else 0
    numbers = {"turn": turn_number(scene), "revision": row.revision, "serial": scene.encounter.serial}
    return custom_id.format(id=row.id, waiting=waiting, **numbers)


async def draw(server, button, kind="", **lists):
    """A message with one button, under lists whose first option is picked."""
    rows = [[ui.Button(label="Old", custom_id=await filled(server, button)).to_component_dict()]]
    for field, names in lists.items():
        options = [SelectOption(label=name, default=name == names[0]) for name in names]
        custom_id = await filled(server, f"sf:pick:{{id}}:{{turn}}:{kind}:{field}")
        rows.insert(0, [ui.Select(custom_id=custom_id, options=options).to_component_dict()])
    return await server.bot.get_partial_messageable(server.channel.id).send(**Message("Old", rows).arguments())


@pytest.mark.parametrize(
    ("before", "user", "custom_id", "answer"),
    [
        ("", "ann", "sf:next:{id}:{turn}:", "Turn: Pirate"),
        ("", "ann", "sf:attack:{id}:{turn}:", "Autopistol → Pirate"),
        ("", "ann", "sf:defend:{id}:{turn}:", "Mara · dodge"),
        ("", "ann", "sf:more:{id}:{turn}:", "Mara · aim"),
        ("", "bo", "sf:status:{id}:0:", "Turn: Mara"),
        ("", "bo", "sf:status-page:{id}:1:", "Turn: Mara"),
        ("ann /aim", "ann", "sf:undo:{id}:{revision}:", "Mara aims"),
        ("ann /aim", "ann", "sf:again:{id}:{revision}:", "Mara aims"),
        ('ann /attack target=Pirate rolled="3 4 2 4 4"', "referee", "sf:details:{id}:{revision}:", "STR 1/7"),
        ("referee /initiative end", "referee", "sf:attack:{id}:0:", "Pirate · Revolver"),
        ("referee /initiative end", "referee", "sf:clear:{id}:{serial}:", "Removed: Pirate"),
        ("", "bo", "sf:help:0:1:hostile-intent rulings", "Page 2 of"),
        ("", "bo", "sf:help-chapter:0:0:palladium words", "Palladium: words"),
        ("", "bo", "sf:gear-page:0:0:hostile-intent", "Hostile Intent"),
        ("bo /macro save name=zap dice=3d6", "bo", "sf:macro-page:0:0:", "zap"),
        ("", "bo", "sf:character-page:0:0:", "character"),
        ("", "bo", "sf:character-cancel:0:0:", "Nothing was saved"),
        ("", "bo", "sf:erase-me:0:0:", "erased"),
    ],
)
async def test_a_button_still_works(fight, before, user, custom_id, answer):
    if before:
        await fight.do(before)
    assert answer in accepted(await fight.click(user, "Old", await draw(fight, custom_id)))


@pytest.mark.parametrize(
    ("button", "lists", "answer"),
    [
        ("attack:", {"weapon": ("Autopistol", "Unarmed"), "target": TARGETS}, "-2 snap fire"),
        ("attack:aimed", {"target": TARGETS[::-1], "situation": ("dim", "dark")}, "-1 dim"),
        ("attack:", {"target": TARGETS, "situation": ("dim",), "situation-more": ("smoke",)}, "-1 smoke"),
        ("defend:", {"action": ("dodge", "parry")}, "Mara dodges"),
        ("more:", {"action": ("aim", "reload"), "target": TARGETS}, "Mara aims at Pirate"),
    ],
)
async def test_a_menu_does_what_it_shows(fight, button, lists, answer):
    menu = await draw(fight, "sf:go:{id}:{turn}:" + button, button.partition(":")[0], **lists)
    assert answer in (await fight.click("ann", "Old", menu)).public


async def test_a_pick_redraws_a_menu(fight):
    menu = await draw(fight, "sf:go:{id}:{turn}:attack:", "attack", target=TARGETS)
    assert "Autopistol → Doc" in await fight.select("ann", menu, "target", "Doc")


@pytest.mark.parametrize("answer", ["dodge", "take it"])
async def test_an_answer_still_works(server, answer):
    await server.do("referee /encounter open rules=palladium range=50")
    await server.do("ann /join sheet=Rifleman")
    await server.do("referee /encounter add sheet=Militiaman")
    await server.do('referee /initiative roll rolled="1 20"')
    await server.do('referee /attack target=Rifleman rolled="10 3 1 1 1 1 1"')
    accepted(await server.click("ann", "Old", await draw(server, "sf:answer:{id}:{waiting}:" + answer)))
    assert not (await server.scene()).encounter.waiting
