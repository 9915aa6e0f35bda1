"""The command line, as a host meets it."""

import asyncio
import logging
import sqlite3
import ssl
from contextlib import closing

import aiohttp
import pytest

from bot.doctor import examine
from bot.logs import redact, start_logging
from bot.serve import CannotRun, explained
from bot.settings import Settings
from tests.wire.fake_discord import TOKEN, FakeDiscord
from tests.wire.play import ROOT, seen, warm_table


@pytest.fixture
async def snapfire(tmp_path):
    async with FakeDiscord() as fake:

        async def run(*arguments, warm=True, **settings):
            env = {"SNAPFIRE_DATABASE": str(tmp_path / "snapfire.db"), "PYTHONPATH": str(ROOT), **settings}
            pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.STDOUT}
            bot = await fake.start_bot("-m", "bot", *arguments, env=env, cwd=tmp_path, wait=False, warm=warm, **pipes)
            output = await asyncio.wait_for(bot.process.stdout.read(), 60)
            return await bot.wait(), output.decode().splitlines()

        run.fake = fake
        yield run


async def test_a_bad_token_ends_with_one_line_that_does_not_hold_it(snapfire):
    code, [line] = await snapfire(warm=False, DISCORD_TOKEN="not-the-token")
    assert code == 1
    assert "refused the token" in line
    assert "not-the-token" not in line


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"SNAPFIRE_DATABASE": "a-file/snapfire.db"}, "SNAPFIRE_DATABASE"),
        ({"SNAPFIRE_DATABASE": "a-file"}, "not a database"),
        ({"SNAPFIRE_DATABASE": "."}, "unable to open"),
        ({"SNAPFIRE_RATE_LIMIT": "fast"}, "SNAPFIRE_RATE_LIMIT is a whole number, not"),
        ({"SNAPFIRE_SHARD_IDS": "0,2", "SNAPFIRE_SHARD_COUNT": "2"}, "SNAPFIRE_SHARD_IDS"),
    ],
)
async def test_a_bad_database_or_setting_ends_with_one_line(snapfire, tmp_path, settings, cause):
    (tmp_path / "a-file").write_text("Notes, and no database. " * 50)
    code, [line] = await snapfire(**settings)
    assert code == 1
    assert cause in line


async def test_a_database_of_a_newer_version_is_refused_untouched(snapfire, tmp_path):
    with closing(sqlite3.connect(tmp_path / "snapfire.db")) as database:
        database.executescript("CREATE TABLE migrations (number INTEGER); INSERT INTO migrations VALUES (99)")
    before = (tmp_path / "snapfire.db").read_bytes()
    code, [line] = await snapfire()
    assert (code, "newer Snapfire" in line) == (1, True)
    assert (tmp_path / "snapfire.db").read_bytes() == before


async def test_doctor_and_invite(snapfire):
    code, lines = await snapfire("doctor")
    assert code == 0
    subjects = ["Settings:", "Database:", "Token:", "Commands:", "Policy:", "Permissions", "An"]
    assert [line.split()[1] for line in lines] == subjects
    assert "View Channel" in lines[-2]
    assert "Pin Messages" in lines[-2]
    code, [link] = await snapfire("invite")
    assert "scope=bot+applications.commands" in link
    assert int(link.rpartition("permissions=")[2]) & (1 << 51)
    code, lines = await snapfire("doctor", DISCORD_TOKEN="wrong", SNAPFIRE_DATABASE=".")
    assert (code, [line[:4] for line in lines]) == (1, ["ok  ", "FAIL", "FAIL"])


async def test_a_refused_first_sync_ends_the_bot_and_doctor_names_the_causes(snapfire):
    commands_only = {"oauth2_install_params": {"scopes": ["applications.commands"], "permissions": "0"}}
    snapfire.fake.application = {"integration_types_config": {"0": commands_only}, "bot_require_code_grant": True}
    snapfire.fake.fail("PUT", "/applications/*/commands", 400, 50035)
    code, [line] = await snapfire()
    assert (code, "refused the commands" in line) == (1, True)
    code, lines = await snapfire("doctor")
    grant, install, scope, commands = (line for line in lines if line.startswith("FAIL"))
    assert "the scope bot" in scope
    assert (code, "Code Grant" in grant, "User Install" in install, "50035" in commands) == (1, True, True, True)


async def test_doctor_names_an_old_sqlite(monkeypatch, tmp_path):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    settings = Settings(_env_file=None, database=str(tmp_path / "snapfire.db"), DISCORD_TOKEN=None)
    assert any("3.35 or later" in each.text and not each.sound for each in [each async for each in examine(settings)])


def test_missing_certificates_are_explained():
    with pytest.raises(CannotRun, match="Install Certificates"), explained():
        raise aiohttp.ClientConnectorCertificateError(None, ssl.SSLCertVerificationError())


async def test_a_restart_mends_lost_commands_spares_connections_and_shows_the_contact():
    async with warm_table(env={"SNAPFIRE_CONTACT": "help@example.org"}, stderr=asyncio.subprocess.PIPE) as table:
        table.fake.commands.clear()
        table.fake.application = {"privacy_policy_url": "https://example.org/privacy"}
        table.fake.connections_left, table.fake.connections_reset = 100, 50_000
        await table.crash()
        for command in ("help", "privacy policy"):
            said = seen(await table.do(f"ann /{command}"))
            assert "help@example.org" in said
            assert "https://example.org/privacy" in said
        await table.bot.stop()
        assert b"only 100 more connections today, so this one waits 1 s" in await table.bot.process.stderr.read()


async def test_a_running_bot_is_backed_up_and_carries_on_elsewhere(snapfire, tmp_path):
    async with warm_table(stdout=asyncio.subprocess.PIPE) as table:
        assert b"discord.com/oauth2/authorize" in await table.bot.process.stdout.readline()
        await table.do("referee /encounter open rules=expanse")
        await table.do("ann /join sheet=Oliver")
        assert (await snapfire("backup", "copy.db", SNAPFIRE_DATABASE=table.database))[0] == 0
        code, [line] = await snapfire("backup", "copy.db", SNAPFIRE_DATABASE=table.database)
        assert (code, "exists already" in line) == (1, True)
        await table.bot.stop()
        assert (await snapfire("restore", "copy.db"))[0] == 0
        await table.start(warm=True, database=tmp_path / "snapfire.db")
        assert "Oliver" in seen(await table.do("ann /status"))


def test_logs_hold_no_secret(capsys):
    text = f"{TOKEN} at /webhooks/12/aW50ZXJh.c-d/messages and postgresql://snap:hunter2@db/snap"
    assert redact(text, TOKEN) == "[secret] at /webhooks/12/[secret]/messages and postgresql://snap:[secret]@db/snap"
    root = logging.getLogger()
    handlers, level, root.handlers = root.handlers, root.level, []
    try:
        start_logging(TOKEN)
        root.error("Failed", exc_info=ValueError(f"Bot {TOKEN}"))
    finally:
        root.handlers, root.level = handlers, level
    assert "ValueError: Bot [secret]" in capsys.readouterr().err
