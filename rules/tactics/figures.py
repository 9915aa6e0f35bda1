"""The behaviours and figures of `data/tactics`."""

from rules.choices.weights import Weights
from rules.engine.catalogue import read_folder
from rules.stored import Model


class Behaviour(Model):
    """How the bot plays a combatant."""

    hint: str
    prefers_melee: bool = False
    prefers_guns: bool = False
    moves: bool = True
    flees: bool = False


class Habits(Model):
    """When the tactic moves, holds its fire or takes guard. `data/tactics/figures.toml` says what each is for."""

    stopgap: float
    sure_shot: float
    poor_chance: float
    hopeless: float
    better_nearer: float
    nearer: float
    cover_within: float
    cover_gap: float
    brawl_within: float
    bare_hands: frozenset[str]
    afar: float
    guards_from_afar: list[str]
    guards_against_shots: list[str]
    guards_against_blows: list[str]
    at_once: list[str]
    when_helpless: list[str]
    escape: float


class Morale(Model):
    """The roll by which a side holds."""

    dice: str
    first_loss: int
    half_strength: int


class TacticFigures(Model):
    """All of `data/tactics`."""

    behaviours: dict[str, Behaviour]
    weights: Weights
    habits: Habits
    morale: Morale


_FIGURES = TacticFigures.model_validate(read_folder("tactics"))
BEHAVIOURS = _FIGURES.behaviours
HABITS = _FIGURES.habits
MORALE = _FIGURES.morale
DEFAULT_BEHAVIOUR = Behaviour(hint="")
