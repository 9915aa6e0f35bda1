import re

from tests.cogs.server import Said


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
