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

    A ruleset is loaded when it is first asked for, which takes a moment. So a bot loads only the games played on it.
    """
    if key not in KEYS:
        raise KeyError(key)
    is_data_only = key in FROM_DATA
    package_name = ANY_GAME if is_data_only else key.replace("-", "_")
    with _loading:
        package = import_module(f"rules.games.{package_name}")
    found: AnyRuleset = package.from_folder(key) if is_data_only else package.RULESET
    return found


def find_ruleset(typed: str | None) -> AnyRuleset:
    """Return the ruleset that a typed name stands for, or `generic` if none is typed. Refuses an unknown name."""
    return ruleset(pick(typed, KEYS, "ruleset") if typed else ANY_GAME)
