"""Playing on a copy of an encounter, with the real rules and nobody listening."""

from functools import lru_cache
from typing import Any, NamedTuple

from rules.engine.catalogue import Catalogue
from rules.engine.options import STRICT, Option, Value
from rules.engine.places.space import Space
from rules.engine.play import Play
from rules.engine.report import Viewer
from rules.engine.ruleset import Health
from rules.engine.scene import AnyScene, Scene
from rules.engine.state import AnyCombatant, Piece
from rules.engine.teller import Teller
from rules.engine.throws import Dice
from rules.files.gear.overlay import catalogue_with, from_document
from rules.games.registry import ruleset
from rules.lazy import cached_property


class Snapshot(NamedTuple):
    """An encounter as text, which can be sent to another process."""

    rules: str
    encounter: str
    gear: str | None  # The server's own gear, if it has any.

    @classmethod
    def of(cls, scene: AnyScene, gear: str | None = None) -> "Snapshot":
        """Capture a scene as text for a worker process: its ruleset's key, its encounter, and any gear
        of the server's.
        """
        return cls(scene.rules.key, scene.encounter.model_dump_json(), gear)

    def scene(self, catalogue: Catalogue | None = None) -> AnyScene:
        """Parse a fresh copy of the scene. Passing the catalogue spares building it."""
        rules = ruleset(self.rules)
        encounter = rules.encounter_model.model_validate_json(self.encounter)
        return Scene(encounter, rules, catalogue or _catalogue(self.rules, self.gear))


@lru_cache(maxsize=8)
def _catalogue(key: str, gear: str | None) -> Catalogue:
    """Return a ruleset's shipped catalogue, with the server's gear document added if there is one."""
    shipped: Catalogue = ruleset(key).catalogue
    return shipped if gear is None else catalogue_with(ruleset(key), from_document(gear))


class _Unheard(Teller):
    """A teller that drops every line."""

    heard = False

    def _ignore(self, *arguments: Any, **options: Any) -> None:
        """Discard a line, since nobody reads a rehearsal."""

    headline = lead = result = note = check = attempt = total = roll = moot = tell = _ignore


class _SettledScene(Scene[Any, Any, Any]):
    """A scene whose options do not change and whose list of combatants is not replaced, so it looks them up once."""

    @cached_property
    def space(self) -> Space:
        """The scene's `Space`, which answers questions of place and distance. It is made once, and kept.

        The reference cycle that this forms is harmless in a short-lived copy.
        """
        return Space(self)

    @cached_property
    def combatants(self) -> list[AnyCombatant]:
        """The encounter's own list of the combatants who are present."""
        return self.encounter.combatants

    @cached_property
    def _options(self) -> dict[str, Value]:
        """Every option's value by name, as it was when the first was asked for."""
        return {name: Scene.option(self, option) for name, option in self.rules.options.items()}

    def option(self, option: Option) -> Value:
        """Return an option's value in this encounter, or else the ruleset's default."""
        return self._options[option.name]


class Rehearsal(_SettledScene, Play[Any, Any, Any]):
    """A play that records harm, but writes no report and marks no picture. It changes its scene, so give it a copy."""

    is_watched = False

    def __init__(self, scene: AnyScene, caller: Viewer, dice: Dice, *, strict: bool) -> None:
        """Start a play on the scene, and set its option `strict`. The scene itself is changed, and not a copy."""
        super().__init__(scene, caller, dice)
        self.encounter.options[STRICT.name] = strict
        self._unheard = _Unheard(self.report.lines)

    def answer_waiting(self) -> None:
        """Settle every waiting attack with its defender's default defence."""
        while self.encounter.waiting and self.rules.defence:
            self.rules.defence.time_out(self, self.encounter.waiting[0])

    def about(self, *pieces: Piece | None) -> Teller:
        """Return the teller that drops every line, whoever the lines are about."""
        return self._unheard

    def figures_of(self, piece: Piece, *others: Piece | None) -> Teller:
        """Return the teller that drops every line, without working out who may read the figures."""
        return self._unheard

    def instead_of_figures(self, piece: Piece, *others: Piece | None) -> Teller:
        """Return the teller that drops every line, without working out who may not read the figures."""
        return self._unheard

    def show_vitals(self, piece: Piece, what: str, *, healed: bool = False) -> None:
        """Do nothing, since nobody reads a rehearsal."""


class Glance(_SettledScene):
    """A rehearsal as the tactic reads it. Health is slow to work out, so it holds until `take_stock` is called."""

    def __init__(self, play: Rehearsal) -> None:
        super().__init__(play.encounter, play.rules, play.catalogue)
        self._play = play
        self._health: dict[int, Health] = {}
        self._able: dict[int, bool] = {}

    def take_stock(self, who: AnyCombatant) -> None:
        """Work out afresh, and cache, a combatant's health and whether they can act."""
        self._health[who.id] = self._play.health(who)
        self._able[who.id] = self._play.is_able(who)

    def health(self, piece: Piece) -> Health:
        """Return the piece's health as it was noted for this glance, or work it out if it was not noted."""
        return self._health.get(piece.id) or self._play.health(piece)

    def is_able(self, who: AnyCombatant) -> bool:
        """Whether the combatant could act when `take_stock` last noted them, which it must have done."""
        return self._able[who.id]

    def stands(self, who: AnyCombatant) -> bool:
        """Whether the combatant has not left, and had not fallen when `take_stock` last noted them."""
        return who.left is None and not self._health[who.id].fallen
