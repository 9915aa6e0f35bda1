"""A ruleset's first use imports it, which takes too long for the event loop."""

import threading
from importlib import import_module

from rules.games import registry


async def test_no_command_loads_a_ruleset_on_the_event_loop(fight, monkeypatch):
    def watched(name):
        threads.append(threading.current_thread())
        return import_module(name)

    async def try_each(*lines):
        for line in lines:
            threads.clear()
            registry.ruleset.cache_clear()
            await fight.do(line)
            assert threads, line
            assert threading.current_thread() not in threads, line

    threads = []
    monkeypatch.setattr(registry, "import_module", watched)
    await try_each("ann /status", "ann /character save name=Mara", "ann /gear list", "referee /encounter close")
    await try_each("ann /help topic=expanse", "ann /gear list rules=expanse", "ann /check skill=Athletics")
    await try_each("ann /character list", "ann /character show name=Mara", "ann /character import rules=expanse")
    await try_each("referee /encounter open rules=palladium")
