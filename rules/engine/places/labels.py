"""The short labels on the map's tokens. None reads as a square's name, and typing one finds its piece."""

from collections.abc import Iterator
from itertools import product
from string import ascii_lowercase

from rules.engine.report import PUBLIC, Viewer
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant, AnyVehicle, Vehicle
from rules.text.names import containing, fold, tidy

_LIKE_DIGITS = "OI"  # Alone after a number, as in 1O, these would read as more of it.
_MOST_DIGITS = 3
_LONGEST = _MOST_DIGITS + 3


def with_tokens(scene: AnyScene, viewer: Viewer) -> list[AnyCombatant | AnyVehicle]:
    """List the pieces that have a token on the viewer's map. A rider has none, unless their vehicle cannot be seen."""
    space = scene.space
    shown = [piece for piece in scene.pieces if space.place(piece) and space.shows(viewer, piece)]
    vehicles = {piece.id for piece in shown if isinstance(piece, Vehicle)}
    return [piece for piece in shown if isinstance(piece, Vehicle) or piece.vehicle not in vehicles]


def token_labels(scene: AnyScene, viewer: Viewer) -> dict[int, str]:
    """Return the label of each token on the viewer's map, such as `Ma` or `2G`, by its piece's id.

    The public tokens are labelled first, so that a referee's labels agree with those in the channel's picture.
    """
    public = {piece.id for piece in with_tokens(scene, PUBLIC)}
    pieces = sorted(with_tokens(scene, viewer), key=lambda piece: piece.id not in public)
    labels = labels_for([piece.name for piece in pieces])
    return {piece.id: label for piece, label in zip(pieces, labels, strict=True)}


def labelled(scene: AnyScene, viewer: Viewer, typed: str) -> AnyCombatant | AnyVehicle | None:
    """Return the piece whose token has this label on the viewer's map, or None.

    A label that is typed in another case yields to a name that holds the text: `al` is Sir Alan, and `AL` is Ann Lee.
    """
    if scene.encounter.map is None or not 0 < len(tidy(typed)) <= _LONGEST:
        return None
    labels = token_labels(scene, viewer)
    visible = scene.visible(viewer)
    for piece in visible:
        label = labels.get(piece.id)
        if label is None or fold(label) != fold(typed):
            continue
        other_names = (other.name for other in visible if other is not piece)
        if label == tidy(typed) or not containing(typed, other_names):
            return piece
    return None


def labels_for(names: list[str]) -> list[str]:
    """Make a distinct short label for each name, in order: Ma for `Mara`, and YR for `Yazirian Raider`.

    `Guard 2` gets 2G, since G2 is a square. No label is another piece's whole name. Of two that would be alike, the
    earlier keeps its label and the later gets another.
    """
    whole_names = {fold(name) for name in names}
    taken: set[str] = set()
    labels = []
    for name in names:
        for label in _candidates(name):
            is_anothers_name = fold(label) in whole_names and fold(label) != fold(name)
            if fold(label) not in taken and not is_anothers_name:
                break
        labels.append(label)
        taken.add(fold(label))
    return labels


def _candidates(name: str) -> Iterator[str]:
    """Yield the token labels that would suit a name, the best first. Digits always come before letters."""
    words = _words(name)
    number = ""
    if words and words[-1].isdecimal():
        number = words.pop()[-_MOST_DIGITS:]
    words = [letters for word in words if (letters := "".join(filter(str.isalpha, word)))]
    if not words:
        yield number or "?"
        words = ["x"]
    first = words[0][0].upper()[0]
    if number and first not in _LIKE_DIGITS:
        yield number + first
    elif len(words) > 1:
        yield number + first + words[-1][0].upper()[0]
    else:
        yield number + first + words[0][1:2].lower()
    later_letters = "".join(words).lower()[2:]
    for letter in later_letters + ascii_lowercase:
        yield number + first + letter
    for pair in product(ascii_lowercase, repeat=2):
        yield number + first + "".join(pair)


def _words(name: str) -> list[str]:
    """Split a name into its runs of letters and digits, ignoring apostrophes."""
    letters = name.replace("'", "")
    return "".join(letter if letter.isalnum() else " " for letter in letters).split()
