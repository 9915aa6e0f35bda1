"""The figures by which choices are weighed, from `data/tactics`."""

from rules.engine.catalogue import read_folder
from rules.stored import Model


class Weights(Model):
    """The figures by which choices are weighed. `data/tactics/figures.toml` says what each is for."""

    wounded: float
    shared: float
    helpless: float
    at_hand: float
    near: float
    last_target: float
    last_weapon: float
    scarce: float
    gives_up: float
    after_a_walk: float
    closing: float
    with_a_roll: float
    foes_weighed: int
    arms_length: float
    gun_range: float
    blast_margin: float


WEIGHTS = Weights.model_validate(read_folder("tactics")["weights"])
