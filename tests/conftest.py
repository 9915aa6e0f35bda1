import os
import uuid

import asyncpg
import pytest


@pytest.fixture
async def postgres_url():
    """A new, empty database on the server that SNAPFIRE_TEST_POSTGRES names."""
    if not (server := os.environ.get("SNAPFIRE_TEST_POSTGRES")):
        pytest.skip("no PostgreSQL: set SNAPFIRE_TEST_POSTGRES to the URL of a throwaway server")
    name = f"snapfire_{uuid.uuid4().hex}"
    admin = await asyncpg.connect(server)
    await admin.execute(f"CREATE DATABASE {name}")
    yield f"{server.rpartition('/')[0]}/{name}"
    await admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
    await admin.close()


@pytest.fixture(params=["sqlite", "postgres"])
def location(request, tmp_path):
    """Where an empty database may be opened, once for each kind."""
    return str(tmp_path / "snapfire.db") if request.param == "sqlite" else request.getfixturevalue("postgres_url")
