"""Telling a part of the body, or a natural attack, from a thing that can be looted."""

from rules.engine.catalogue import read_folder
from rules.text.names import fold


def is_bodily(name: str) -> bool:
    """Whether a whole name, in any case and singular or plural, is a part of the body or a natural attack: `Claws`."""
    words = read_folder("common")["bodily"]
    return fold(name) in words or fold(name).removesuffix("s") in words
