"""The rulesets on offer. A new one adds a folder in `data/` and its key here, and a package unless it is only data."""

from functools import cache
from importlib import import_module
from threading import Lock

from rules.engine.ruleset import AnyRuleset
from rules.text.names import pick

ANY_GAME = "generic"
FROM_DATA = (ANY_GAME, "5e", "osr", "percentile")  # These run on the code of `generic`.
KEYS = ("hostile-intent", "megatraveller", "star-frontiers", "palladium", "expanse", *FROM_DATA)

_loading = Lock()  # Two threads that import the same packages can each find one half loaded.


@cache
def ruleset(key: str) -> AnyRuleset:
    """Return the ruleset with this key, or raise KeyError.

    Loaded on first use, so that a bot pays only for the games that are played on it. That takes a moment.
    """
    if key not in KEYS:
        raise KeyError(key)
    with _loading:
        package = import_module(f"rules.games.{ANY_GAME if key in FROM_DATA else key.replace('-', '_')}")
    found: AnyRuleset = package.from_folder(key) if key in FROM_DATA else package.RULESET
    return found


def find_ruleset(typed: str | None) -> AnyRuleset:
    """Return the ruleset that a typed name stands for, or `generic` if none is typed. Refuses an unknown name."""
    return ruleset(pick(typed, KEYS, "ruleset") if typed else ANY_GAME)
