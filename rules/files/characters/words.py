"""What other people's sheets call things, from `data/imports`."""

from rules.engine.catalogue import read_folder
from rules.files.characters.drafts import Kind
from rules.text.names import fold

_WORDS = read_folder("imports")["characters"]

NAMES: list[str] = _WORDS["names"]
BACKGROUND: list[str] = _WORDS["background"]
FOREIGN_SCORES: list[str] = _WORDS["foreign_scores"]
NOTHING: list[str] = _WORDS["nothing"]
MONEY: list[str] = _WORDS["money"]
FORM_HEADINGS: list[str] = _WORDS["form_headings"]
FORM_DERIVED: list[str] = _WORDS["form_derived"]
BRACKETS: dict[str, list[str]] = _WORDS["brackets"]
FIGURES: dict[str, list[str]] = _WORDS["figures"]
SHORT_WORDS: dict[str, str] = _WORDS["short_words"]
WEAPON_KINDS: dict[str, list[str]] = _WORDS["weapon_kinds"]
LISTS: dict[str, Kind] = {word: kind for kind, words in _WORDS["lists"].items() for word in words}
CHARACTERISTICS: dict[str, str] = {word: name for name, words in _WORDS["characteristics"].items() for word in words}


def plain(label: str) -> str:
    """As the tables spell it: `S.D.C.:` is `sdc`."""
    return fold(label).replace(".", "").rstrip(": ")
