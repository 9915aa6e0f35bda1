"""Hits that wait for the defender's answer."""

from abc import ABC, abstractmethod
from typing import Any, Generic, NamedTuple

from rules.encounter.catalogue import C
from rules.encounter.orders import Action
from rules.encounter.play import Play
from rules.encounter.scene import Scene
from rules.encounter.state import Model, S, V, Waiting


class Answer(NamedTuple):
    """A button under a waiting attack."""

    action: Action[Any, Any, Any]
    allowed: bool


class Defence(ABC, Generic[S, V, C]):
    """Declared by a ruleset whose defenders answer attacks."""

    blow_model: type[Model]  # What `Waiting.blow` holds.

    @abstractmethod
    def answers(self, scene: Scene[S, V, C], waiting: Waiting) -> list[Answer]:
        """At most four."""

    @abstractmethod
    def time_out(self, play: Play[S, V, C], waiting: Waiting) -> None:
        """Give the default defence, since nobody answered in time. The attack then waits no more."""
