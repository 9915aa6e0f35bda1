"""The practice table, started as a new user would and played in a real browser."""

import asyncio
import os
import re
import shutil
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from playwright.async_api import async_playwright, expect

from bot import building
from bot.practice import set_adventure, set_scenario
from bot.workers import IDLE_SECONDS
from rules.games.registry import KEYS
from tests.cogs.server import open_server

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
BLUE = "button.button-style-1"
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# `python -m bot`, with dice that fall the same way each time.
SEEDED = """
import random, runpy, bot.engine
bot.engine.SystemRandom = lambda: random.Random(3)
runpy.run_module("bot", run_name="__main__")
"""


@asynccontextmanager
async def snapfire_with_no_token(folder):
    env = {key: value for key, value in os.environ.items() if not key.startswith(("SNAPFIRE_", "DISCORD_"))}
    # BROWSER names a program that opens nothing.
    env |= {"PYTHONPATH": str(Path(__file__).parents[1]), "BROWSER": "true", "SNAPFIRE_DATABASE": "real.db"}
    process = await asyncio.create_subprocess_exec(sys.executable, "-c", SEEDED, env=env, cwd=folder, stdout=-1)
    try:
        yield (await asyncio.wait_for(process.stdout.readuntil(b"Ctrl-C"), 60)).decode()
    finally:
        process.kill()
        await process.wait()


@pytest.mark.skipif(not CHROMIUM, reason="no chromium on PATH")
async def test_a_whole_fight_is_played_in_the_browser_at_a_phones_width(tmp_path):
    async with snapfire_with_no_token(tmp_path) as printed, async_playwright() as playwright:
        assert "Reset Token" in printed
        assert "You are Ann" in printed
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        page = await browser.new_page(viewport={"width": 390, "height": 844})
        await page.goto(re.search(r"http://127\.0\.0\.1:\S+", printed)[0])
        newest = page.locator("#channel-message-list article").last
        expect.set_options(timeout=30_000)

        async def press(button):
            """Give its label, once the answer is the newest message and the page has scrolled to it."""
            shown, label = await newest.get_attribute("data-message-id"), await button.inner_text()
            await button.click()
            await expect(newest).not_to_have_attribute("data-message-id", shown)
            await expect(newest).not_to_contain_text(re.compile(r"⚠️ \w"))  # A refusal.
            await expect(newest.locator("button.button-style-1, button.button-style-2").last).to_be_in_viewport()
            return label

        assert await press(newest.locator(BLUE)) == "Next fight"
        await expect(newest).to_contain_text("Round 1")
        await expect(page).to_have_title("Snapfire practice table")
        picture = page.locator(".attachment-media").last
        await picture.hover()
        await expect(picture.locator(".attachment-media-actions")).to_be_hidden()
        for _ in range(100):
            await press(newest.locator(BLUE).first)
            if re.search("Fight 1 is won|The adventure ends", await newest.inner_text()):
                break
        else:
            pytest.fail("The fight did not end.")
        await browser.close()
    assert not (tmp_path / "real.db").exists()


@pytest.mark.parametrize("rules", KEYS)
async def test_every_scenario_is_ready_to_play(tmp_path, rules):
    async with open_server(tmp_path / "practice.db") as server:
        await set_scenario(server.seats, rules)
        scene = await server.scene()
        assert scene.turn
        # Whoever goes first, the button Attack has somebody to offer.
        for who in scene.combatants:
            assert who.at
            assert any(scene.space.in_sight(who, other) for other in scene.combatants if other.side != who.side)
        assert {who.controller for who in scene.combatants} == {None, server.users["ann"].id, server.users["bo"].id}
        assert not any(message.content.startswith("⚠") for message in server.history("referee"))


async def test_one_player_finishes_a_fight_without_changing_seats(tmp_path, monkeypatch):
    monkeypatch.setattr(building, "LIMIT_SECONDS", 0.001)  # The first lineup will do.
    async with open_server(tmp_path / "practice.db") as server:
        await set_adventure(server.seats, "palladium")
        assert "Fight 1" in await server.click("ann", "Next fight")
        for _ in range(150):
            if not (await server.stored() and (await server.scene()).fight):
                return
            await server.do("ann /auto")
        pytest.fail("The fight did not end.")


async def test_no_press_waits_for_an_idle_worker_to_end(tmp_path):
    async with open_server(tmp_path / "practice.db") as server:
        assert "41.7%" in await server.do('ann /odds roll dice="2d6 8+"')
        # simcord settles like this after each press. The longer limit stands for a player who has paused to think.
        await asyncio.wait_for(server.env.settle(timeout=2 * IDLE_SECONDS), 10)
