import io
import json
import re

import discord
import pytest
from PIL import Image

from bot.practice import set_scenario
from cogs.draw.odds import roll_message
from cogs.draw.text import CONTENT, size
from cogs.interaction.reply import Reply
from rules.games.registry import KEYS, ruleset
from rules.odds.exact import distribution
from rules.odds.summary import summarise
from tests.cogs.server import Said, readable


@pytest.fixture(autouse=True)
def few_runs(monkeypatch):
    monkeypatch.setattr("rules.odds.attack.RUNS", 100)
    monkeypatch.setattr("rules.odds.attack.QUICK_RUNS", 100)


async def test_a_roll_has_exact_odds_and_a_chart(server):
    said = await server.do('ann /odds roll dice="2d6 8+"')
    assert "Success 41.7%\nMean 7 · Range 2 to 12" in said.public
    assert re.search(r"7 +16\.7% +58\.3%", said.public)
    [chart] = said.message.attachments
    assert Image.open(io.BytesIO(await chart.read())).format == "PNG"
    assert "41.7%" in chart.description

    assert "Mean 1750 · Range 500 to 3000" in await server.do("ann /odds roll dice=500d6")
    assert "cut off: 3d6! after 8 explosions" in await server.do("ann /odds roll dice=3d6!")
    await server.refuse("ann /odds roll dice=1000d100", "too large")
    await server.refuse("ann /odds roll dice=1d6/(1d2-1)", "zero")


@pytest.mark.parametrize("dice", ["1d20*1000000", "+".join(["1d2!"] * 9) + " # " + "*_" * 50, "+".join(["1"] * 90)])
def test_any_roll_fits_a_message(dice):
    message = roll_message(summarise(distribution(dice)), b"chart")
    assert size(message.content) <= CONTENT
    assert size(message.files[0].description) <= 1024


async def test_without_attach_files_the_text_comes_alone(fight, monkeypatch):
    monkeypatch.setattr(discord.Interaction, "app_permissions", discord.Permissions(send_messages=True))
    for line in ("ann /odds roll dice=2d6", "referee /odds fight runs=10"):
        said = await fight.do(line)
        assert "Mean" in said
        assert not said.message.attachments


async def test_only_a_roll_works_outside_a_server(server):
    ann = server.users["ann"].user
    assert "Mean 7" in Said(await ann.slash("odds roll", dice="2d6"))
    for said in (Said(await ann.slash("odds fight")), Said(await ann.slash("odds attack", target="Pirate"))):
        assert said.refused
        assert "a server" in said


async def test_an_attack_is_private_and_spends_nothing(fight):
    before = await fight.stored()
    player = await fight.do("ann /odds attack target=Pirate")
    referee = await fight.do("referee /odds attack target=Pirate who=Mara")
    for said in (player, referee):
        assert re.search(r"Mara at Pirate: \d+\.\d% to hit", said.text)
        assert "+2 Gun Combat" in said
        assert "Aiming first" in said
        assert "Harm before armour: Mean" in said
        assert not said.public
    assert re.search(r"Harm after armour: Mean .*\nDown \d+\.\d% ± ", referee.text)
    assert not re.search("after armour|Down|Dead", player.text)
    assert await fight.stored() == before


async def test_the_hidden_are_not_given_away(fight):
    await fight.do("referee /encounter add sheet=Sniper hidden=true")
    assert "Sniper" not in await fight.do("ann /odds attack target=foes")
    assert "Sniper" not in await fight.refuse("ann /odds attack target=Snipe", "Snipe")
    assert await fight.suggestions("ann /odds attack", "target", "Sni") == []
    assert "Autopistol" in await fight.suggestions("ann /odds attack", "weapon")
    await fight.refuse("ann /odds fight", "only a referee")


@pytest.mark.parametrize("key", KEYS)
async def test_every_ruleset_has_odds(server, key):
    await set_scenario(server.seats, key)
    scene, before = await server.scene(), await server.stored()
    assert "to hit" in await server.do("ann /odds attack", target=scene.combatants[-1].name)
    said = await server.do("referee /odds fight runs=10")
    assert not said.public
    assert "Forecast from 10 runs" in said
    assert all(f"{who.name}: down " in said for who in scene.combatants)
    assert "Win for party" in said.message.attachments[0].description
    assert await server.stored() == before


async def test_the_worker_uses_the_servers_own_tables(server):
    await server.do("referee /encounter open rules=palladium")
    await server.do("referee /encounter add sheet=Brawler count=2")
    question = 'referee /odds attack who="Brawler 1" target="Brawler 2" weapon=Punch'
    punch = ruleset("palladium").raw_catalogue["weapons"]["Punch"] | {"damage": "1d4+900"}
    assert "Dead 0.0%" in await server.do(question)
    document = json.dumps({"weapons": {"Punch": punch}})
    await server.store.gear.replace(server.channel.guild.id, "palladium", None, document)
    assert re.search(r"Mean \d{3}", (await server.do(question)).text)


async def test_a_long_forecast_shows_early_figures_and_reports_what_finished(fight, monkeypatch):
    shown, progress = [], Reply.progress
    monkeypatch.setattr(Reply, "progress", lambda reply, early: shown.append(early) or progress(reply, early))
    monkeypatch.setattr(type(fight.bot.get_cog("Odds")), "fight_seconds", 0)
    said = await fight.do("referee /odds fight runs=10000")
    assert re.search(r"Going on to 10,000.*Win for party \d.*Pirate: down", readable(shown[0].content), re.DOTALL)
    assert len(said.messages) == 1
    assert re.search(r"Only [\d,]+ of the 10,000 finished in time", said.text)


async def test_with_no_runs_a_forecast_stops_once_its_margin_is_three_points(server):
    await server.do("referee /encounter open")
    await server.do('referee /encounter add sheet="Giant, HP 900, AC 40, Club (+40, 90d6)" side=party')
    await server.do('referee /encounter add sheet="Rat, HP 1, AC 1"')
    said = await server.do("referee /odds fight")
    assert "Forecast from 125 runs" in said
    assert "Win for party 100.0% ± 3.0" in said
    assert "finished in time" not in said


async def test_a_crowd_is_shortened_and_attached_whole(server):
    await server.do("referee /encounter open rules=expanse")
    await server.do("referee /encounter add count=20", sheet="Очень_длинное_имя_стража_ворот, Rifle")
    await server.do("referee /encounter add count=20 side=party", sheet="@everyone *else*, Rifle")
    said = await server.do("referee /odds fight runs=10")
    assert "Очень_длинное_имя_стража_ворот 1: down" in said
    assert "A fight stops after 30 rounds" in said
    assert "@everyone" not in said.message.content
    assert "*else* 20: down" in readable((await said.message.attachments[1].read()).decode())
