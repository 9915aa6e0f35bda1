"""The labels of a printed stat block, such as `Armor Class`, and the text that stands under each."""

import re
from collections.abc import Iterator, Mapping
from itertools import zip_longest


def our_label(printed: str, labels: Mapping[str, str]) -> str:
    """Return our name for a printed label. `labels` maps patterns to our names, and one must match, in any case."""
    return next(ours for pattern, ours in labels.items() if re.fullmatch(pattern, printed, re.IGNORECASE))


def text_under(labels: list[re.Match[str]]) -> Iterator[tuple[re.Match[str], str]]:
    """Yield each of the labels matched in one text with what follows it, up to the next label or the text's end."""
    for label, following in zip_longest(labels, labels[1:]):
        end = following.start() if following else len(label.string)
        yield label, label.string[label.end() : end]
