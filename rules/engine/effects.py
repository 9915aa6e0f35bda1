"""Effects: putting them on, and ending them when their time comes."""

from collections.abc import Callable, Iterable, Iterator
from typing import Literal

from rules.engine.play import AnyPlay
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant, Effect, Piece, Until
from rules.text.names import listed


def find(piece: Piece, name: str) -> Effect | None:
    return next((effect for effect in piece.effects if effect.name == name), None)


def put(piece: Piece, name: str, value: int | None = None, until: Until | None = None) -> None:
    """Give the piece an effect, in place of any of that name."""
    lift(piece, name)
    piece.effects.append(Effect(name=name, value=value, until=until))


def lift(piece: Piece, *names: str) -> bool:
    """Take effects off, unannounced; True if there were any."""
    kept = [effect for effect in piece.effects if effect.name not in names]
    had, piece.effects[:] = len(kept) < len(piece.effects), kept
    return had


def next_turn(scene: AnyScene, who: AnyCombatant, edge: Literal["start", "end"]) -> Until:
    """The start or end of their next turn, not counting one in progress. With no turn order: until the clock moves."""
    return Until(turn_of=who.id, edge=edge, not_turn=scene.turn.number if scene.turn else None)


def label(effect: Effect) -> str:
    """`moving 20`, `blessed +1`."""
    value = "" if effect.value is None else f" {effect.value}"
    return effect.name + value + (f" {effect.dm:+}" if effect.dm else "")


def deadlines(scene: AnyScene) -> Iterator[Until]:
    for effects in (scene.encounter.effects, *(piece.effects for piece in scene.pieces)):
        yield from (effect.until for effect in effects if effect.until)


def expire(play: AnyPlay, is_over: Callable[[Until], bool]) -> None:
    bearers: list[tuple[Piece | None, list[Effect]]] = [(None, play.encounter.effects)]
    for piece, effects in bearers + [(piece, piece.effects) for piece in play.pieces if piece.effects]:
        for effect in [effect for effect in effects if effect.until and is_over(effect.until)]:
            effects.remove(effect)
            play.about(piece).note(f"Ended for {piece.name if piece else 'everyone'}: {label(effect)}.")


def expire_with_turn(
    play: AnyPlay, actors: Iterable[AnyCombatant], edge: Literal["start", "end"], number: int | None = None
) -> None:
    ids = {who.id for who in actors}
    expire(play, lambda until: until.turn_of in ids and until.edge == edge and (not number or until.not_turn != number))


def drop_stances(play: AnyPlay) -> None:
    """As a fight ends. The fallen lie where they are, and the hidden stay ready."""
    fleeting, dropped = {name for name, word in play.catalogue.words.items() if word.ends_with_fight}, []
    for who in filter(play.stands, play.in_the_open):
        if names := [effect.name for effect in who.effects if effect.name in fleeting]:
            lift(who, *names)
            dropped.append(f"{who.name} ({', '.join(names)})")
    if dropped:
        play.about().note(f"Stances and cover end: {listed(dropped)}.")


def expire_turn_bound(play: AnyPlay) -> None:
    """With no turn order, no turn will come to end them."""
    expire(play, lambda until: until.turn_of is not None)
