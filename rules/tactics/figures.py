"""The behaviours and figures of `data/tactics`."""

from rules.engine.catalogue import read_folder
from rules.stored import Model


class Behaviour(Model):
    hint: str
    prefers_melee: bool = False
    moves: bool = True
    flees: bool = False


class Weights(Model):
    wounded: float
    shared: float
    helpless: float
    at_hand: float
    near: float
    stopgap: float
    foes_weighed: int
    arms_length: float
    blast_margin: float
    poor_chance: float
    better_nearer: float
    nearer: float
    cover_within: float
    cover_gap: float


class Morale(Model):
    dice: str
    first_loss: int
    half_strength: int


class Figures(Model):
    behaviours: dict[str, Behaviour]
    weights: Weights
    morale: Morale


_FIGURES = Figures.model_validate(read_folder("tactics"))
BEHAVIOURS, WEIGHTS, MORALE = _FIGURES.behaviours, _FIGURES.weights, _FIGURES.morale
