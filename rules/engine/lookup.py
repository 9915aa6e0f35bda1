"""From typed names to combatants and vehicles, among those that the caller may see."""

import re

from rules.engine.orders import GROUND, AnyTarget, Target
from rules.engine.places.labels import labelled, token_labels
from rules.engine.places.routes import require_known
from rules.engine.play import AnyPlay
from rules.engine.presence import nobody_here, require_present
from rules.engine.report import Viewer
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant, AnyVehicle, Combatant, Piece, Vehicle
from rules.space.squares import Square, column_name, name_of, square_named
from rules.text import limits
from rules.text.names import containing, exact, fold, is_blank, listed, pick, quoted, tidy
from rules.text.refusal import Refusal

EVERYONE = "everyone"
_JOINER = "\u200d"  # Invisible, but it holds the parts of an emoji together.
_SPAN = re.compile(r"(.*\D) ?([0-9]{1,4}) ?- ?([0-9]{1,4})")
_AND = re.compile(r"(?:^| )(?:and|&) ", re.IGNORECASE)
_AT = re.compile(r"(.+?)(?: at | ?@ ?)([0-9.]+ ?[a-z]*)", re.IGNORECASE)


def find_piece(scene: AnyScene, viewer: Viewer, typed: str) -> AnyCombatant | AnyVehicle:
    """Find the one piece that a typed name or token label means, among those the viewer sees, or refuse.

    A part of a name serves if it fits only one. The name of a piece that was left behind, or has gone to another
    channel, is refused with that reason.
    """
    pieces = {piece.name: piece for piece in scene.visible(viewer)}
    require_present(scene, viewer, typed)
    return _by_label_or_name(scene, viewer, typed, pieces)


def _by_label_or_name(
    scene: AnyScene, viewer: Viewer, typed: str, pieces: dict[str, AnyCombatant | AnyVehicle]
) -> AnyCombatant | AnyVehicle:
    """Return the piece with this whole name, else the one whose token has this label, else the one whose name holds it.

    Refuses if the text fits no name, or several.
    """
    if not exact(typed, pieces) and (piece := labelled(scene, viewer, typed)):
        return piece
    return pieces[pick(typed, pieces, "combatant or vehicle")]


def find_pieces(play: AnyPlay, typed: str) -> list[AnyCombatant | AnyVehicle]:
    """Find the pieces in a typed list: `Mara, Doc and Pirate 1-4`, a side, or `everyone`. Refuses an unknown name.

    Each piece is listed once, and is noted in `play.named`.
    """
    found = {piece.id: piece for item in _items(typed) for piece in _expand(play, item)}
    return list(found.values())


def find_combatants(play: AnyPlay, typed: str) -> list[AnyCombatant]:
    """Find the combatants in a typed list: `Mara, Doc and Pirate 1-4`, a side, or `everyone`.

    Refuses a vehicle, and a name that the caller does not know of. Each is noted in `play.named`.
    """
    return [_as_combatant(piece) for piece in find_pieces(play, typed)]


def find_combatant(play: AnyPlay, typed: str) -> AnyCombatant:
    """Find the one combatant that the text means, and note them in `play.named`.

    Refuses if the text means nobody that the caller sees, several combatants or a vehicle.
    """
    found = find_combatants(play, typed)
    if len(found) > 1:
        raise Refusal(f"Name one combatant here; {quoted(typed)} is {listed([who.name for who in found])}.")
    return found[0]


def find_vehicle(play: AnyPlay, typed: str) -> AnyVehicle:
    """Find the vehicle that a typed name or token label means, among those that the caller sees, or refuse.

    The vehicle is noted in `play.named`.
    """
    vehicles = {vehicle.name: vehicle for vehicle in play.vehicles if play.sees(play.caller, vehicle)}
    require_present(play, play.caller, typed)
    vehicle = None if exact(typed, vehicles) else labelled(play, play.caller, typed)
    if not isinstance(vehicle, Vehicle):
        vehicle = vehicles[pick(typed, vehicles, "vehicle")]
    play.named.append(vehicle)
    return vehicle


def find_targets(play: AnyPlay, typed: str) -> list[AnyTarget]:
    """Find the targets in a typed list: what `find_pieces` takes, and also `ground`, a square and `Pirate 2 at 4`.

    Each piece is noted in `play.named`; one named twice is one target, whose `times` is 2. Of several spots on the
    ground only the last is kept. The caller is warned of a square that may be a mistyped token label. Refuses an
    unknown name, and a square that is off the map or in the fog.
    """
    targets: dict[int | None, AnyTarget] = {}
    for item in _items(typed):
        at = _AT.fullmatch(item)
        square = square_named(item) if play.encounter.map else None
        if (at or square) and exact(item, (piece.name for piece in play.visible(play.caller))):
            at = square = None
        if square:
            require_known(play, play.caller, square)
            _warn_of_a_like_label(play, square)
            targets[None] = Target(square=square)
            continue
        metres = play.read_distance(at[2]) if at else None
        name = at[1] if at and metres is not None else item
        if fold(name) == GROUND:
            targets[None] = Target()
            continue
        for piece in _expand(play, name):
            target = Target(vehicle=piece, metres=metres) if isinstance(piece, Vehicle) else Target(piece, None, metres)
            if earlier := targets.get(piece.id):
                target.times = earlier.times + 1
            targets[piece.id] = target
    return list(targets.values())


def _warn_of_a_like_label(play: AnyPlay, square: Square) -> None:
    """Warn the caller who aims at a square such as G2, if a token that stands elsewhere is labelled 2G."""
    piece = labelled(play, play.caller, f"{square[1] + 1}{column_name(square[0])}")
    if piece and play.space.square(piece) != square:
        label = token_labels(play, play.caller)[piece.id]
        play.to_caller().tell("flag", f"{name_of(square)} is a square. For {piece.name}, type {label} or the name.")


def is_composite(typed: str) -> bool:
    """Whether the text reads as a span (`Pirate 1-4`), a name with a distance (`Pirate 2 at 4`) or a square (`D7`)."""
    return bool(square_named(typed) or _SPAN.fullmatch(typed) or _AT.fullmatch(typed))


def require_control(play: AnyPlay, piece: Piece) -> None:
    """Refuse unless the caller may command the piece."""
    if not play.controls(play.caller, piece):
        raise Refusal(f"{piece.name} is not yours to command. Ask its player or the referee.")


def find_actors(play: AnyPlay, who: str | None, option: str = "who") -> list[AnyCombatant]:
    """Find the combatants who are to act, from the typed list `who`.

    Refuses any that the caller does not control. With no list it is the caller's one likely actor. If they have several
    or none, it refuses, and tells them to use the command's option of the name `option`.
    """
    if who:
        actors = find_combatants(play, who)
        for actor in actors:
            require_control(play, actor)
        return actors
    candidates = likely_actors(play, play.caller)
    if len(candidates) == 1:
        return candidates
    if candidates:
        raise Refusal(f"Say who acts, with the option {option}: {listed([each.name for each in candidates], 'or')}.")
    if play.caller.referee:
        raise Refusal(f"Say who acts, with the option {option}, or add somebody with /encounter add.")
    raise nobody_here(play, play.caller)


def likely_actors(scene: AnyScene, viewer: Viewer) -> list[AnyCombatant]:
    """List who might act if the viewer named nobody.

    It is the first of these groups that has anybody: the viewer's combatants whose turn it is and who can act; those
    whose turn it is; all their own; those of an absent player whom they stand in for. The first two groups count the
    absent player's too. A referee who runs nobody gets whoever has the turn.
    """
    own = scene.own(viewer)
    on_turn = [who for who in own if scene.is_turn_of(who)]
    if not own and viewer.referee:
        return scene.actors(scene.turn)
    unlent = [who for who in own if who.controller in (viewer.user, None)]
    return [who for who in on_turn if scene.is_able(who)] or on_turn or unlent or own


def check_name(typed: str, kind: str = "name") -> str:
    """Return a new name tidied for keeping.

    Refuses one that is blank, too long, reserved or holds a comma. `kind` is what a refusal calls it, such as `side`.
    """
    name = check_exported_name(typed, kind)
    if is_blank(name):
        raise Refusal(f"The {kind} is blank. Give it a letter, digit or sign that shows.")
    return name


def check_exported_name(typed: str, kind: str = "name") -> str:
    """Return a name from an export, tidied for keeping. Refuses one that is empty, too long or holds a comma.

    Unprintable characters are dropped, and the reserved names `everyone` and `ground` are refused. Unlike `check_name`,
    it allows a name that only looks blank, since an old export must open whole.
    """
    name = tidy("".join(letter for letter in typed if letter.isprintable() or letter.isspace() or letter == _JOINER))
    if not name.strip(_JOINER + " "):
        raise Refusal(f"The {kind} is empty. A stat line begins with the name.")
    if len(name) > limits.NAME:
        raise Refusal(f"A {kind} has at most {limits.NAME} characters; {quoted(name)} has {len(name)}.")
    if "," in name:
        raise Refusal(f"A {kind} holds no comma, since commas divide lists.")
    if fold(name) in (EVERYONE, GROUND):
        raise Refusal(f"{quoted(name)} has a meaning of its own as a target. Choose another {kind}.")
    return name


def _items(typed: str) -> list[str]:
    """Split a typed list at its commas into tidy names. Refuses if there are none."""
    items = [item for item in map(tidy, typed.split(",")) if item]
    if not items:
        raise Refusal("No name was given. Pick one from the suggestions.")
    return items


def _expand(play: AnyPlay, item: str) -> list[AnyCombatant | AnyVehicle]:
    """Find the pieces that one item of a list means, as `_matching` does, and add them to `play.named`."""
    found = _matching(play, item)
    play.named += found
    return found


def _matching(play: AnyPlay, item: str) -> list[AnyCombatant | AnyVehicle]:
    """Find the pieces that one item of a list means: a name, `everyone`, a side, names joined by `and`, or a span.

    A part of a name or a token's label also serves. Only pieces that the caller sees count, and `everyone` and a side
    leave out vehicles. Refuses an item that is unknown, ambiguous or names somebody absent.
    """
    pieces = {piece.name: piece for piece in play.visible(play.caller)}
    if name := exact(item, pieces):
        return [pieces[name]]
    combatants: list[AnyCombatant | AnyVehicle] = [piece for piece in pieces.values() if isinstance(piece, Combatant)]
    if fold(item) == EVERYONE and combatants:
        return combatants
    if side := exact(item, {who.side for who in combatants}):
        return [who for who in combatants if who.side == side]
    require_present(play, play.caller, item)
    if _AND.search(item) and not containing(item, pieces):
        return [piece for name in _AND.split(item) if name for piece in _matching(play, name)]
    if span := _SPAN.fullmatch(item):
        return _numbered(pieces, span[1].strip(), int(span[2]), int(span[3]))
    return [_by_label_or_name(play, play.caller, item, pieces)]


def _numbered(
    pieces: dict[str, AnyCombatant | AnyVehicle], stem: str, first: int, last: int
) -> list[AnyCombatant | AnyVehicle]:
    """Find the pieces of a span such as `Pirate 1-4`: whichever of them are still there. Refuses if none is."""
    groups: dict[str, list[tuple[int, str]]] = {}  # By the name before the number, each number and whole name.
    for name in pieces:
        head, _, tail = name.rpartition(" ")
        if head and tail.isascii() and tail.isdigit():
            groups.setdefault(head, []).append((int(tail), name))
    stem = pick(stem, groups, "numbered group")
    found = sorted((number, name) for number, name in groups[stem] if first <= number <= last)
    if not found:
        raise Refusal(f"There is no {stem} numbered from {first} to {last}. /status lists everybody.")
    return [pieces[name] for _, name in found]


def _as_combatant(piece: AnyCombatant | AnyVehicle) -> AnyCombatant:
    """Return the piece if it is a combatant, and refuse a vehicle."""
    if not isinstance(piece, Combatant):
        raise Refusal(f"{piece.name} is a vehicle. Name a combatant here.")
    return piece
