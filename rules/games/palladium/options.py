"""The settings that Palladium adds to an encounter."""

from rules.engine.catalogue import read_folder
from rules.engine.options import Option

FIGURES = read_folder("palladium")["figures"]

TO_HIT = Option("to-hit", "The least strike total that hits", FIGURES["to_hit"], "number", bounds=(1, 20))
SMOTHERING = Option("smother", "What lying on a grenade does to the hero", "death", "choice", ("death", "maim"))
