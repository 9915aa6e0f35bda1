"""The Basic and the Expanded game, and this ruleset's other options."""

from dataclasses import replace

from rules.engine import options
from rules.engine.options import Option
from rules.text.refusal import Refusal
from .sheet import Scene

EDITION = Option(
    "edition",
    "The Expanded game, or the Basic one without skills, suits or screens",
    "expanded",
    "choice",
    ("expanded", "basic"),
    between_fights=True,
)
PHASES = Option("phases", "Expanded: the side that loses initiative moves first and attacks last", True)
OPTIONS = (EDITION, PHASES, replace(options.TURNS, default="sides"))


def is_basic(scene: Scene) -> bool:
    return scene.option(EDITION) == "basic"


def require_expanded(scene: Scene, what: str, instead: str) -> None:
    if is_basic(scene):
        raise Refusal(f"The Basic game has no {what}. {instead}, or have the referee set the option edition.")
