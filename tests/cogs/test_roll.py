import re

from tests.cogs.server import Said, labels


async def test_case_spaces_and_labels_do_not_change_the_arithmetic(server):
    for dice, total in {"D1+5+D1": 7, "2d1kh1+5 # text +9": 6, "2d1 +5": 7}.items():
        assert re.search(rf"= {total}$", (await server.do("ann /roll", dice=dice)).public)


async def test_a_roll_works_in_a_direct_message(server):
    assert "= 3" in Said(await server.users["ann"].user.slash("roll", dice="3d1"))
    assert "needs an encounter" in Said(await server.users["ann"].user.slash("roll", dice="3d1", secret="blind"))


async def test_a_long_roll_fits_one_message_with_every_total(server):
    for label in ("", " # " + "🐉" * 400):
        said = await server.do("ann /roll", dice="20#50d100" + label)
        assert len(said.messages) == 1
        assert len(re.findall(r"= [\d,]{4,5}$", said.text, re.MULTILINE)) == 20


async def test_an_endless_roll_is_refused(server):
    await server.refuse("ann /roll dice=9999999d999999999", "1,000,000 sides")


async def test_a_label_pings_nobody(server):
    said = await server.do("ann /roll", dice="d20 #@everyone <@&1> **x")
    assert "@\u200beveryone \\<@&1> \\*\\*x" in said.message.content


async def test_a_roll_for_oneself_is_private(server):
    said = await server.do("ann /roll dice=3d1 secret=self")
    assert ("= 3" in said, said.public) == (True, "")


async def test_again_rolls_for_whoever_presses_even_after_a_restart(server):
    await server.do("ann /macro save name=stab dice=3d1")
    await server.do('ann /roll dice="stab +1"')
    await server.restart()
    said = await server.click("bo", "Again")
    assert said.public == f"🎲 <@{server.users['bo'].id}> stab\n3d1 [1, 1, 1] + 1 = 4"


async def test_again_keeps_a_private_roll_private(server):
    said = await server.do("ann /roll dice=3d1 secret=self")
    again = await server.click("ann", "Again", said.message)
    assert ("= 3" in again, again.public) == (True, "")


async def test_again_drops_a_long_label_and_is_left_off_a_long_roll(server):
    await server.do("ann /roll", dice="3d1 # " + "long " * 30)
    assert (await server.click("ann", "Again")).public.endswith("> 3d1 [1, 1, 1] = 3")
    assert labels((await server.do("ann /roll", dice="d1+" * 40 + "1")).message) == []


async def test_open_rolls_go_into_the_log_and_private_ones_do_not(fight):
    await fight.do('ann /roll dice="7d1 # climb"')
    await fight.do("ann /roll dice=9d1 secret=self")
    log = await fight.do("bo /encounter log")
    assert "Roll: climb · 7d1" in log
    assert b"9d1" not in await log.file()
    assert not (await fight.click("referee", "Undo", fight.tracker())).refused
