import pytest

from bot.store import macros
from rules.dice import parse
from rules.macros import expand
from tests.cogs.server import Said

SAVED = {"stab": "2d6+1 8+", "stab 2": "1d4", "Laser pistol": "1d20+5 # to hit", "stats": "6#4d6k3"}


@pytest.mark.parametrize(
    ("typed", "dice", "label"),
    [
        ("stab", "2d6+1 8+", "stab"),
        ("STAB +2", "2d6+1+2 8+", "stab"),
        ("stab−1d4", "2d6+1-1d4 8+", "stab"),
        ("stab-d4", "2d6+1-1d4 8+", "stab"),
        ("stab x2", "(2d6+1)*2 8+", "stab"),
        ("stab 10+", "2d6+1 10+", "stab"),
        ("stab boon", "2d6+1 8+ boon", "stab"),
        ("stab 2 +1", "1d4+1", "stab 2"),
        ("3#stab", "3#2d6+1 8+", "stab"),
        ("laser  pistol -1 # at the guard", "1d20+5-1", "to hit, at the guard"),
        ("stats +1", "6#4d6k3+1", "stats"),
    ],
)
def test_what_follows_a_macro_is_never_lost_in_its_test_or_label(typed, dice, label):
    roll = parse(expand(typed, SAVED))
    assert (str(roll), roll.label) == (str(parse(dice)), label)


@pytest.mark.parametrize(
    ("typed", "dice"),
    [
        ("d20+str", "d20+3[str]"),
        ("d20 adv + STR-die vs 12 two-str", "d20 adv + 3[str] -(1d4 + 1)[die] vs 12 two-str"),
        ("2*die", "2*(1d4 + 1)[die]"),
        ("stab+str", "2d6 + 1 + 3[str] vs 8+ # stab"),
        ("stab; d6+str # harm; str", "2d6 + 1 vs 8+ stab; 1d6 + 3[str] # harm; str"),
        ("d6 first; 2#stab", "1d6 first; 2#2d6 + 1 vs 8+ # stab"),
        ("axe +2", "1d20 + 2 axe; 1d12 # harm"),
    ],
)
def test_macros_are_terms_and_rolls_among_others(typed, dice):
    assert expand(typed, SAVED | {"str": "+3", "die": "d4+1", "axe": "d20; d12 harm"}) == dice


async def test_a_macro_is_repeated_and_added(server):
    await server.do('ann /macro save name=stab dice="2d1 2+"')
    await server.do("ann /macro save name=str dice=3")
    for typed in ("3#stab", "3 # stab"):
        assert (await server.do("ann /roll", dice=typed)).text.count("= 2") == 3
    assert "1d1 [1] + 3 str = 4" in await server.do("ann /roll dice=d1+str")
    await server.refuse("ann /roll dice=d20+stab", "can only come first")
    await server.refuse("bo /roll dice=3#stab", "one of your macros")


async def test_save_roll_list_and_delete(server):
    await server.do('ann /macro save name=stab dice="3d1+1"')
    assert "It was 3d1+1" in await server.do('ann /macro save name=STAB dice="2d1+1 # knife"')
    await server.restart()
    assert "= 5" in (await server.do('ann /roll dice="stab +2"')).public
    assert (await server.do("ann /macro list")).text == "stab: 2d1+1 # knife"
    assert "which was 2d1+1 # knife" in await server.do("ann /macro delete name=stab")
    assert "no macros" in await server.do("ann /macro list")


async def test_macros_follow_their_user_and_nobody_else(server):
    await server.do("ann /macro save name=stab dice=4d1")
    assert "= 4" in Said(await server.users["ann"].user.slash("roll", dice="stab"))
    assert "stab" in Said(await server.users["ann"].user.slash("macro list"))
    assert (await server.attempt("bo /roll dice=stab")).refused
    assert await server.suggestions("bo /roll", "dice") == []


async def test_roll_suggests_macros_but_never_in_place_of_what_is_typed(server):
    await server.do('ann /macro save name="stab d6" dice=2d6')
    for typed, offered in {"": ["stab d6"], "ST": ["stab d6"], "d6": [], "stab d6 +2": [], "2d": []}.items():
        assert await server.suggestions("ann /roll", "dice", typed) == offered
    await server.refuse('ann /roll dice="stav d6"', "Did you mean stab d6")


async def test_a_secret_roll_expands_a_macro(fight):
    await fight.do("ann /macro save name=sneak dice=77d1")
    said = await fight.do("ann /roll dice=sneak secret=referee")
    assert "= 77" in said
    assert "77" not in said.public


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("name=d20 dice=1d6", "reads as dice"),
        ('name="d6 fire" dice=1d6', "reads as dice"),
        ("name=a+b dice=1d6", "begins with a letter"),
        ("name=stab dice=2d6+", "Here:"),
    ],
)
async def test_bad_macros_are_refused(server, options, cause):
    await server.refuse(f"ann /macro save {options}", cause)
    assert "no macros" in await server.do("ann /macro list")


async def test_the_limit_lets_a_macro_be_replaced(server, monkeypatch):
    monkeypatch.setattr(macros, "MOST_MACROS", 1)
    await server.do("ann /macro save name=one dice=1d6")
    await server.refuse("ann /macro save name=two dice=2d6", "1 macros at most")
    await server.do("ann /macro save name=one dice=3d6")
    assert (await server.do("ann /macro list")).text == "one: 3d6"


async def test_the_odds_know_the_callers_macros(server):
    await server.do("ann /macro save name=str dice=3")
    assert "Mean 13.5" in await server.do("ann /odds roll dice=d20+str")
    assert (await server.attempt("bo /odds roll dice=d20+str")).refused


async def test_a_macro_is_a_random_table(server):
    assert "a list of 2" in await server.do('ann /macro save name=road dice="pick [1d1+2] *wolves*, [3d1] *wolves*"')
    said = await server.do("ann /roll dice=2#road")
    assert said.public.count("3 *wolves*") == 2
    assert "\\*wolves\\*" in said.message.content
    assert "3 *wolves*" in await server.click("bo", "Again")
    await server.do("referee /encounter open")
    assert "wolves" not in (await server.do("ann /roll dice=road secret=blind")).text
    assert "3 *wolves*" in await server.click("referee", "Reveal")
