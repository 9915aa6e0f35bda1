"""A ruleset is one package, one data folder and one line of the registry. import-linter holds the layers."""

import re
from pathlib import Path

import pytest

from rules.games.registry import ANY_GAME, FROM_DATA, KEYS

ROOT = Path(__file__).parents[2]
SOURCES = [path for package in ("bot", "cogs", "rules") for path in (ROOT / package).rglob("*.py")]
# The upgrade knows how each game's sheets used to be stored, and a published format is for one game.
NAME_GAMES = {"rules/files/upgrade.py", "rules/files/characters/formats.py"}
ONLY_DATA = [key for key in FROM_DATA if key != ANY_GAME]


@pytest.mark.parametrize("key", ONLY_DATA)
def test_the_shared_code_names_no_game_that_is_data(key):
    """A reader of a published format may say which game that format is for."""
    shared = [path for path in SOURCES if {"generic", "engine", "sheets", "cogs"} & set(path.relative_to(ROOT).parts)]
    assert not [path for path in shared if f'"{key}"' in path.read_text(encoding="utf-8")]
    assert not list((ROOT / "data" / key).glob("*.py"))


@pytest.mark.parametrize("key", [key for key in KEYS if key not in ONLY_DATA])
def test_nothing_outside_a_ruleset_imports_or_names_it(key):
    package = key.replace("-", "_")
    naming = re.compile(rf"""rules\.games\.{package}\b|import {package}\b|["']{key}["']""")
    found = {path.relative_to(ROOT) for path in SOURCES if naming.search(path.read_text(encoding="utf-8"))}
    outside = {path.as_posix() for path in found if package not in path.parts}
    assert outside - NAME_GAMES == {"rules/games/registry.py"}
