import gc
import os
import uuid

import asyncpg
import pytest

# The tests start a hundred processes, and each would compile the whole project again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_collection_finish():
    """Keep the garbage collector from walking all that has been imported, again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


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
