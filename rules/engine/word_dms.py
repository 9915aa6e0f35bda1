"""What situation words are worth, by the scene's catalogue: a server may have replaced a word's modifier."""

from rules.engine.report import Modifier
from rules.engine.scene import AnyScene
from rules.engine.words import Situation


def word_dm(scene: AnyScene, word: str, times: int = 1) -> Modifier:
    return Modifier(word, (scene.catalogue.words[word].dm or 0) * times)


def word_dms(scene: AnyScene, *words: str) -> list[Modifier]:
    return [word_dm(scene, word) for word in words]


def word_of(scene: AnyScene, situation: Situation, group: str) -> str | None:
    """Of a group's words, which exclude each other, the one that holds."""
    vocabulary = scene.catalogue.words
    held = None
    for word in situation:
        if word in vocabulary and vocabulary[word].group == group:
            held = word
    return held


def group_dm(scene: AnyScene, situation: Situation, group: str, times: int = 1) -> Modifier | None:
    """The modifier of the group's word that holds, if one does."""
    word = word_of(scene, situation, group)
    return word_dm(scene, word, times) if word else None
