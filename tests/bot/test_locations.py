"""The database setting, as hosts hand it out."""

import asyncio
import os
import shutil
import socket
import subprocess
from random import Random
from urllib.parse import urlsplit

import pytest

from bot.doctor import examine
from bot.engine import Engine
from bot.logs import redact
from bot.settings import Settings
from bot.store import Store, StoreError, copying
from bot.store.locations import Server, read_location
from bot.store.postgres import Postgres
from rules.requests.world import PassTime
from tests.bot.test_store import CHANNEL, caller, open_in
from tests.wire.process import until

URL = "postgresql://snap:hunter2@db/snap"


@pytest.mark.parametrize(
    ("setting", "meant"),
    [
        ("postgresql+asyncpg://snap:hunter2@db/snap", Server(URL, 10)),
        (f'"{URL}"', Server(URL, 10)),
        (" 'POSTGRES://snap:hunter2@db/snap'\r", Server(URL, 10)),
        (f"{URL}?pgbouncer=true&connect_timeout=30&schema=public", Server(URL, 30)),
        (f"{URL}?sslmode=require&channel_binding=require", Server(f"{URL}?sslmode=require", 10)),
        (f"{URL}?channel_binding=require", Server(f"{URL}?sslmode=require", 10)),
        (f"{URL}?ssl=true&schema=games", Server(f"{URL}?sslmode=require&search_path=games", 10)),
        ('"/srv/my games.db"', "/srv/my games.db"),
        ("sqlite:////srv/games.db", "/srv/games.db"),
        (r"C:\postgres\games.db", r"C:\postgres\games.db"),
    ],
)
def test_a_setting_is_read_as_it_was_meant(setting, meant):
    assert read_location(setting) == meant


@pytest.mark.parametrize(
    "setting",
    [
        "mysql://snap:hunter2@db/snap",
        f"psql '{URL}'",
        f"jdbc:{URL}",
        "postgresql:/snap:hunter2@db/snap",
        "host=db user=snap password=hunter2",
    ],
)
async def test_what_cannot_be_read_is_refused_and_makes_no_file(setting, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    findings = [each async for each in examine(Settings(_env_file=None, database=setting, DISCORD_TOKEN=None))]
    [database] = [each for each in findings if each.text.startswith("Database")]
    assert not database.sound
    assert "hunter2" not in database.text
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(os.name == "nt", reason="No file there has a colon in its name.")
def test_data_in_a_file_named_after_a_url_is_not_left_behind_in_silence(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    misnamed = tmp_path / "postgresql+asyncpg:/snap:hunter2@db/snap"
    misnamed.parent.mkdir(parents=True)
    misnamed.touch()
    with pytest.raises(StoreError, match=r"under the folder postgresql\+asyncpg: here"):
        read_location("postgresql+asyncpg://snap:hunter2@db/snap")


def test_a_timeout_that_is_no_number_is_named():
    with pytest.raises(StoreError, match="connect_timeout"):
        read_location(f"{URL}?connect_timeout=soon")


def test_every_form_of_password_is_struck_from_the_log():
    assert "hunter2" not in redact("postgresql+asyncpg://snap:hunter2@db/snap postgres://db?password=hunter2", None)


@pytest.fixture
async def bouncer_url(postgres_url, tmp_path):
    """The database behind PgBouncer in transaction mode, with fewer connections than the bot opens."""
    if not (program := shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")):
        pytest.skip("PgBouncer is not installed")
    real = urlsplit(postgres_url)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    password = f"password={real.password}" if real.password else ""
    (tmp_path / "pgbouncer.ini").write_text(
        f"[databases]\nsnap = host={real.hostname} port={real.port or 5432} dbname={real.path[1:]} "
        f"user={real.username} {password}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
        "pool_mode = transaction\ndefault_pool_size = 3\nserver_round_robin = 1\n"
    )
    as_nobody = ["-u", "nobody"] if os.getuid() == 0 else []  # It refuses to run as root.

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    bouncer = await asyncio.create_subprocess_exec(
        program, *as_nobody, tmp_path / "pgbouncer.ini", stderr=subprocess.DEVNULL
    )
    try:
        await until(is_listening, 30)
        yield f"postgresql://{real.username}@127.0.0.1:{port}/snap"
    finally:
        bouncer.kill()
        await bouncer.wait()


async def test_a_hosts_url_works_through_pgbouncer_in_transaction_mode(bouncer_url, tmp_path):
    setting = f'"{bouncer_url}?pgbouncer=true&connect_timeout=15&channel_binding=prefer"'
    store = await Store.open(setting)
    engine, channels = Engine(store, Random(1)), range(CHANNEL, CHANNEL + 8)

    async def play(channel):
        await open_in(engine, channel)
        for _ in range(5):
            await engine.run(caller(channel), PassTime(time="1 s"))
        return (await engine.peek(channel)).scene.clock

    try:
        assert isinstance(store.database, Postgres)
        await asyncio.gather(*(store.encounters.open_in(channel) for channel in channels))
        assert await asyncio.gather(*map(play, channels)) == [5] * 8
        assert await copying.backup(setting, tmp_path / "copy.db") > 8
    finally:
        await store.close()
