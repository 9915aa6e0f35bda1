"""Replay .play transcripts against the real bot process, over loopback.

    python -m tests.wire.play FILE...

The format is in README.md. Exits 1 if any line falls short.
"""

import argparse
import asyncio
import re
import shlex
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path

from bot.store import connect
from tests.wire import contract
from tests.wire.command_data import named
from tests.wire.fake_discord import MANAGE_SERVER, MEMBER_PERMISSIONS, FakeDiscord, Reply
from tests.wire.process import BotProcess

ROOT = Path(__file__).resolve().parents[2]


def text_of(message: dict) -> str:
    """Everything a reader sees in a message, without its Markdown."""
    parts = [re.sub(r"<(/[a-z -]+):\d+>", r"\1", message["content"])]
    for embed in message["embeds"]:
        parts += [embed.get("author", {}).get("name"), embed.get("title"), embed.get("description")]
        parts += [f"{field['name']} {field['value']}" for field in embed.get("fields", [])]
        parts.append(embed.get("footer", {}).get("text"))
    parts += [c.get("content") for c in contract.walk(message["components"])]
    text = re.sub(r"[*_`\\·|]", "", " ".join(filter(None, parts)))
    return " ".join(text.replace("−", "-").split())


def contains(text: str, wanted: str) -> bool:
    """Whole words and numbers only: `END 2/7` is not in `END 2/70`."""
    return bool(re.search(rf"(?<!\w){re.escape(wanted)}(?!\w)", text, re.IGNORECASE))


def seen(reply: Reply) -> str:
    return " ".join(text_of(m) for m in [reply.message, *reply.followups] if m)


def is_refusal(reply: Reply) -> bool:
    return bool(reply.message) and reply.ephemeral and seen(reply).startswith("⚠")


class Table:
    """One server with a referee, two players and the bot."""

    bot: BotProcess

    def __init__(self, fake: FakeDiscord, folder: str, channels: int) -> None:
        self.fake, self.folder = fake, folder
        self.database = str(Path(folder) / "snapfire.db")
        self.guild = fake.add_guild()
        self.channels = [fake.add_channel(self.guild, f"table-{n}") for n in range(channels)]
        self.users = {name: fake.add_user(name) for name in ("ann", "bo")}
        self.users["referee"] = fake.add_user("referee", permissions=MEMBER_PERMISSIONS | MANAGE_SERVER)

    async def start(
        self,
        *,
        env: dict[str, str] | None = None,
        database: str | Path | None = None,
        command: Sequence[str] | None = None,
        cwd: str | Path | None = None,
        **process,
    ) -> None:
        """Start this checkout's bot, or `command`. Other options (`python`, `stderr`) go to FakeDiscord.start_bot."""
        self.database = str(database or self.database)
        settings = {"SNAPFIRE_DATABASE": self.database, "SNAPFIRE_RATE_LIMIT": "0", **(env or {})}
        if command is None:
            command = ["-m", "bot"]
            settings.setdefault("PYTHONPATH", str(ROOT))
        process.setdefault("stdout", asyncio.subprocess.DEVNULL)
        # By default the bot runs in the table's own folder, away from a developer's .env.
        self.bot = await self.fake.start_bot(*command, env=settings, cwd=cwd or self.folder, **process)
        await self.fake.until(lambda: self.fake.commands, 20)

    async def another(self) -> "Table":
        """A new server with users of its own, which the same bot process joins."""
        table = Table(self.fake, self.folder, len(self.channels))
        table.bot = self.bot
        table.database = self.database
        await self.fake.join_guild(table.guild)
        return table

    async def crash(self) -> None:
        await self.bot.restart()

    async def trackers_drawn(self) -> None:
        """Wait until every tracker shows its encounter as it stands."""
        behind = "SELECT 1 FROM encounters WHERE tracker_revision < revision AND closed_at IS NULL"
        database = await connect(self.database)
        try:
            async with asyncio.timeout(60):
                while await database.fetch(behind):  # noqa: ASYNC110 - another process writes it.
                    await asyncio.sleep(0.05)
        finally:
            await database.close()

    async def do(self, line: str, channel: int = 0) -> Reply:
        """Run `ann /attack target=Pirate` or `ann click Next`."""
        name, verb, *words = shlex.split(line)
        user, place = self.users[name], self.channels[channel]
        if verb == "click":
            await self.trackers_drawn()
            label = " ".join(words)
            for message in reversed(self.fake.history(place)):
                if found := contract.meant(label, [c.get("label", "") for c in contract.walk(message["components"])]):
                    return await self.fake.click(user, message, found)
            raise LookupError(f"no button {label!r}")
        path = [verb.removeprefix("/"), *(w for w in words if "=" not in w)]
        options = dict(w.split("=", 1) for w in words if "=" in w)
        return await self.fake.slash(user, place, " ".join(path), **self.typed(path, options))

    def typed(self, path: list[str], options: dict[str, str]) -> dict[str, object]:
        """Give each value the type that the bot declared for its option."""
        nodes = self.fake.commands[None]
        for part in path:
            nodes = named(nodes, part).get("options", [])
        readers = {4: int, 5: lambda v: v.lower() == "true", 6: self.users.__getitem__, 10: float}
        return {key: readers.get(named(nodes, key)["type"], str)(value) for key, value in options.items()}


@asynccontextmanager
async def open_table(channels: int = 1, *, validate: bool = True, **launch) -> AsyncIterator[Table]:
    """A table with its bot running. `launch` is for Table.start: env, database, command, python, cwd."""
    with tempfile.TemporaryDirectory() as folder:
        async with FakeDiscord(validate=validate) as fake:
            table = Table(fake, folder, channels)
            await table.start(**launch)
            yield table


def warm_table(channels: int = 1, **options) -> AbstractAsyncContextManager[Table]:
    """`open_table` for a test that is not about how the bot starts."""
    return open_table(channels, warm=True, **options)


def read_steps(path: Path) -> list[tuple[int, str, list[str]]]:
    """Each command with its line number and the expectations indented under it."""
    steps: list[tuple[int, str, list[str]]] = []
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        if line[0].isspace():
            steps[-1][2].append(line.strip())
        else:
            steps.append((number, line, []))
    return steps


def shortfalls(reply: Reply, expectations: list[str]) -> list[str]:
    text, problems = seen(reply), []
    if is_refusal(reply) != ("refused" in expectations):
        problems.append("refused" if is_refusal(reply) else "not refused")
    for expectation in expectations:
        kind, _, wanted = expectation.partition(" ")
        if kind != "refused" and contains(text, wanted) != {"shows": True, "hides": False}[kind]:
            problems.append(f"expected: {expectation}")
    return [f"{problem}; the reply: {text[:300]}" for problem in problems]


async def replay(path: Path, **launch) -> list[str]:
    """Start a bot, and return where it fell short of a transcript."""
    async with open_table(**launch) as table:
        return await replay_at(table, path)


async def replay_at(table: Table, path: Path) -> list[str]:
    """Where the table's bot fell short of a transcript; empty if nowhere."""
    problems = []
    for number, line, expectations in read_steps(path):
        try:
            if line == "restart":
                await table.crash()
                continue
            found = shortfalls(await table.do(line), expectations)
        except (LookupError, ValueError, TimeoutError, ConnectionError) as error:
            found = [repr(error)]
        problems += [f"{path.name}:{number}: {problem}" for problem in found]
    problems += [f"{path.name}: {violation}" for violation in table.fake.violations]
    table.fake.violations.clear()
    return problems


def main() -> int:
    parser = argparse.ArgumentParser(description="Replay transcripts against the real bot process.")
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--python", default=sys.executable, help="the interpreter that runs the bot")
    parser.add_argument("--script", type=Path, help="a script to run in place of this checkout's bot")
    parser.add_argument("--cwd", help="the bot's working directory")
    options = parser.parse_args()
    command = [str(options.script.absolute())] if options.script else None
    launch = {"python": options.python, "command": command, "cwd": options.cwd}
    began = time.perf_counter()
    results = [asyncio.run(replay(path, **launch)) for path in options.files]
    for problems in results:
        for problem in problems:
            print(problem)
    failed = sum(map(bool, results))
    print(f"{len(results) - failed} of {len(results)} transcripts hold ({time.perf_counter() - began:.0f} s)")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
