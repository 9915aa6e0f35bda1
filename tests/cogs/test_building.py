"""`/encounter build` and random maps, through the real cogs and workers."""

import re

from bot import building
from tests.cogs.server import is_private, labels

HERO = "Hero, HP 20, AC 14, Sword (+5, 1d8+3)"


async def test_a_preview_changes_nothing_and_using_it_is_one_undo_step(server):
    await server.do("referee /encounter open")
    await server.do("ann /join", sheet=HERO)
    await server.refuse("ann /encounter build", "Only a referee")
    await server.do("referee /encounter add sheet=Wolf")
    before = await server.stored()
    preview = await server.do("referee /encounter build difficulty=deadly foes=Cutpurse place=bar")
    assert await server.stored() == before
    assert is_private(preview.message)
    assert preview.message.attachments
    assert set(labels(preview.message)) == {"Use it", "Another", "Harder", "Easier", "Save as prep"}
    assert re.search(r"The party wins \d+% ± \d+\nChance to fall: Hero", preview.text)
    assert "Using it removes Wolf" in preview
    assert "Saved Deadly Cutpurse in Bar" in await server.click("referee", "Save as prep")

    assert not (await server.click("referee", "Use it")).public
    scene = await server.scene()
    assert scene.encounter.map.name in preview
    assert {who.name.split()[0] for who in scene.combatants} == {"Hero", "Cutpurse"}
    await server.do("referee /undo")
    scene = await server.scene()
    assert ([who.name for who in scene.combatants], scene.encounter.map) == (["Hero", "Wolf"], None)


async def test_add_foes_offers_a_build_and_its_buttons_vary_it(server, monkeypatch):
    monkeypatch.setattr(building, "LIMIT_SECONDS", 0.01)
    await server.do("referee /encounter open")
    await server.do("ann /join", sheet=HERO)
    first = await server.click("referee", "Build a fight")
    assert "Time ran out" in first
    assert re.search(r"The party won \d of \d runs?\n", first.text)
    assert "±" not in first
    harder = await server.click("referee", "Harder")
    [foes_and_place] = re.findall("air: (.*)", first.text)
    assert f"ard: {foes_and_place}" in harder
    another = await server.click("referee", "Another")
    assert "ard: " in another
    assert foes_and_place not in another
    await server.restart()
    assert "That preview is gone" in await server.click("referee", "Use it")


async def test_foes_that_fall_short_say_how_near_they_came(server):
    await server.do("referee /encounter open")
    await server.do("ann /join", sheet=HERO)
    said = await server.do("referee /encounter build difficulty=hard count=1 place=none", foes="Moth, HP 1, AC 1")
    assert "Nearest to hard: Moth" in said
    assert "hard is 60 to 80%, and this is easier" in said


async def test_the_number_in_the_reply_makes_the_same_map_again(server):
    await server.do("referee /encounter open")
    said = await server.do('referee /map new layout="random cave" size=12x18')
    first = (await server.scene()).encounter.map
    [layout] = re.findall(r"layout:(random cave \d+) size:12x18", said.text)
    await server.do("referee /map new layout=deck")
    await server.do("referee /map new size=12x18", layout=layout)
    assert (await server.scene()).encounter.map == first
    assert first.look == "rock"
    assert "random woods" in await server.suggestions("referee /map new", "layout", "rand")
