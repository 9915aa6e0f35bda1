"""The rulesets on offer. A new one adds a package, a folder in `data/`, and its key here."""

from functools import cache
from importlib import import_module
from threading import Lock

from rules.engine.ruleset import AnyRuleset
from rules.text.names import pick

KEYS = ("hostile-intent", "megatraveller", "star-frontiers", "palladium", "expanse", "generic")
ANY_GAME = "generic"

_loading = Lock()  # Two threads that import the same packages can each find one half loaded.


@cache
def ruleset(key: str) -> AnyRuleset:
    """Loaded on first use, so that a bot pays only for the games that are played on it. That takes a moment."""
    if key not in KEYS:
        raise KeyError(key)
    with _loading:
        found: AnyRuleset = import_module(f"rules.games.{key.replace('-', '_')}").RULESET
    return found


def find_ruleset(typed: str | None) -> AnyRuleset:
    return ruleset(pick(typed, KEYS, "ruleset") if typed else ANY_GAME)
