"""Rolls whose dice are known in advance."""

from rules.dice import parse, throw


def scripted(text, *faces):
    """Throw exactly these faces: one too many or too few fails the test."""
    left = list(faces)
    result = throw(parse(text), lambda sides: left.pop(0))
    assert not left, f"{text} never threw {left}"
    return result
