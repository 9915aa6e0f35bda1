"""A ruleset is one package, one data folder and one line of the registry. import-linter holds the layers."""

import re
from pathlib import Path

import pytest

from rules.games.registry import KEYS

ROOT = Path(__file__).parents[2]
SOURCES = [path for package in ("bot", "cogs", "rules") for path in (ROOT / package).rglob("*.py")]


@pytest.mark.parametrize("key", KEYS)
def test_nothing_outside_a_ruleset_imports_or_names_it(key):
    package = key.replace("-", "_")
    naming = re.compile(rf"""rules\.games\.{package}\b|import {package}\b|["']{key}["']""")
    found = {path.relative_to(ROOT) for path in SOURCES if naming.search(path.read_text(encoding="utf-8"))}
    assert {path.as_posix() for path in found if package not in path.parts} == {"rules/games/registry.py"}
