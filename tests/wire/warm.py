"""Starting the bot from a process that has imported it already, which saves a second each time.

It is a process of its own all the same, so it can be signalled, limited and killed. It shows nothing of how long a
start takes or what an import prints. Only Linux forks safely, so elsewhere every start is cold.
"""

import asyncio
import multiprocessing
import os
import pkgutil
import sys
from contextlib import ExitStack
from functools import cache
from importlib.util import find_spec

from tests.wire import loopback

CAN_START_WARM = sys.platform == "linux"
_STDOUT, _STDERR = 1, 2


@cache
def _fork_server():
    context = multiprocessing.get_context("forkserver")
    cogs = pkgutil.iter_modules(find_spec("cogs").submodule_search_locations)
    modules = [f"cogs.{module.name}" for module in cogs]
    context.set_forkserver_preload([__name__, "bot.cli", *modules, "rules.games.hostile_intent"])
    return context


class WarmProcess:
    """As much of `asyncio.subprocess.Process` as the tests use."""

    def __init__(self, process: multiprocessing.Process, readers: dict[int, asyncio.StreamReader]) -> None:
        self._process = process
        self.pid = process.pid
        self.stdout = readers.get(_STDOUT)
        self.stderr = readers.get(_STDERR)

    @property
    def returncode(self) -> int | None:
        return self._process.exitcode

    async def wait(self) -> int:
        while self.returncode is None:  # noqa: ASYNC110 - another process ends it.
            await asyncio.sleep(0.01)
        return self.returncode

    def send_signal(self, number: int) -> None:
        os.kill(self.pid, number)

    def kill(self) -> None:
        self._process.kill()


async def start_warm(arguments, *, env: dict[str, str], cwd, stdout=None, stderr=None) -> WarmProcess:
    """`arguments` are those of loopback.py, and the rest are as for `asyncio.create_subprocess_exec`."""
    streams = {_STDOUT: stdout, _STDERR: stderr}
    readers = {}
    with ExitStack() as writers:
        for descriptor, stream in streams.items():
            if stream == asyncio.subprocess.PIPE:
                readers[descriptor], streams[descriptor] = await _pipe(writers)
        process = _fork_server().Process(target=_run, args=(arguments, env, cwd, streams))
        await asyncio.to_thread(process.start)
    return WarmProcess(process, readers)


async def _pipe(writers: ExitStack):
    """Return a pipe's two ends. The one for writing is closed, in this process, with `writers`."""
    source, sink = multiprocessing.Pipe(duplex=False)
    reader = asyncio.StreamReader()
    await asyncio.get_running_loop().connect_read_pipe(lambda: asyncio.StreamReaderProtocol(reader), source)
    return reader, writers.enter_context(sink)


def _run(arguments, env: dict[str, str], cwd, streams: dict) -> None:
    """In the new process: take on the settings that a cold start would have been given, and run the program."""
    for descriptor, stream in streams.items():
        if stream == asyncio.subprocess.DEVNULL:
            os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
        elif stream == asyncio.subprocess.STDOUT:
            os.dup2(_STDOUT, descriptor)
        elif stream is not None:
            os.dup2(stream.fileno(), descriptor)
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    sys.argv[1:] = arguments
    loopback.main()
