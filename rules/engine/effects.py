"""Effects: putting them on, letting them act, and ending them when their time comes."""

from collections.abc import Callable, Iterable, Iterator
from typing import Literal

from rules.engine.conditions import Condition
from rules.engine.orders import Target
from rules.engine.play import AnyPlay
from rules.engine.ruleset import Health
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant, AnyEncounter, Combatant, Effect, Piece, Until
from rules.engine.words import Situation
from rules.text.names import fold, listed


def find(piece: Piece, name: str) -> Effect | None:
    """Return the piece's effect of this name, if it has one."""
    for effect in piece.effects:
        if effect.name == name:
            return effect
    return None


def put(piece: Piece, name: str, value: int | None = None, until: Until | None = None) -> None:
    """Give a piece an effect, in place of any of that name, with no report. With no `until` it lasts until removed."""
    lift(piece, name)
    piece.effects.append(Effect(name=name, value=value, until=until))


def rivals_of(scene: AnyScene, name: str) -> set[str]:
    """Return the lower-case names of the effects that a new one replaces: its own name, and the rest of its group."""
    known = scene.catalogue.words if name in scene.catalogue.words else scene.catalogue.conditions
    group = known[name].group if name in known else None
    return {fold(name), *(fold(other) for other, each in known.items() if group and each.group == group)}


def lift(piece: Piece, *names: str) -> bool:
    """Take the effects of these names off a piece, with no report. Returns whether it had any of them."""
    if not piece.effects:
        return False
    kept = [effect for effect in piece.effects if effect.name not in names]
    had = len(kept) < len(piece.effects)
    piece.effects[:] = kept
    return had


def next_turn(scene: AnyScene, who: AnyCombatant, edge: Literal["start", "end"]) -> Until:
    """Make a deadline at the start or end of a combatant's next turn, not counting one in progress.

    With no turn order, it passes as soon as the clock moves.
    """
    return Until(turn_of=who.id, edge=edge, not_turn=scene.turn.number if scene.turn else None)


def own_deadline(scene: AnyScene, bearer: Piece | None, name: str) -> Until | None:
    """Return when an effect that is given with no duration ends, or None if it stays.

    Only a combatant's condition that has `ends_with_next_turn` has such a deadline.
    """
    condition = scene.catalogue.conditions.get(name)
    if condition and condition.ends_with_next_turn and isinstance(bearer, Combatant):
        return next_turn(scene, bearer, "start")
    return None


def carried_over(effects: list[Effect], elapsed: int) -> list[Effect]:
    """Return copies of effects for a clock that reads `elapsed` seconds less, with their deadlines moved to match.

    Those that end with a turn are left out.
    """
    kept = []
    for effect in effects:
        if effect.until is None:
            kept.append(effect.model_copy())
        elif effect.until.clock is not None:
            kept.append(effect.model_copy(update={"until": Until(clock=effect.until.clock - elapsed)}))
    return kept


def label(effect: Effect) -> str:
    """Write an effect as it is shown: `moving 20`, `blessed +1`, `burning 1d6`, `concentrating (Bless)`."""
    words = [effect.name]
    if effect.value is not None:
        words.append(str(effect.value))
    if effect.amount:
        words.append(effect.amount)
    if effect.holds:
        words.append(f"({effect.holds})")
    if effect.dm:
        words.append(f"{effect.dm:+}")
    if effect.dm_dice:
        words.append(effect.dm_dice)
    return " ".join(words)


def end(play: AnyPlay, piece: Piece | None, effect: Effect) -> None:
    """Take one effect off a piece, or off the scene if `piece` is None, and report that it has ended.

    The note has a player's combatant as its `subject`, which keeps it in the brief form of a foe's turn.
    """
    held = piece.effects if piece else play.encounter.effects
    held.remove(effect)
    text = f"Ended for {piece.name if piece else 'everyone'}: {label(effect)}."
    say = play.about(piece)
    say.note(text)
    if say.heard and isinstance(piece, Combatant) and piece.controller is not None:
        play.report.lines[-1].subject = piece.id


def end_loose_bonds(play: AnyPlay) -> None:
    """End, and report, the bonded effects that nobody keeps up any longer.

    An effect that holds a bond, such as concentration, ends if its bearer cannot act. The rest of a bond end with it.
    """
    bound = [(who, effect) for who in play.combatants for effect in who.effects if effect.bond is not None]
    for who, effect in bound:
        if effect.holds and play.rules.vitals.unable(play, who):
            end(play, who, effect)
    held = {effect.bond for who, effect in bound if effect.holds and effect in who.effects}
    for who, effect in bound:
        if not effect.holds and effect.bond not in held:
            end(play, who, effect)


def tick_conditions(play: AnyPlay, bearers: Iterable[AnyCombatant]) -> None:
    """Roll, apply and report the harm or healing of these combatants' conditions, such as burning, as a turn starts.

    Each effect acts at most once at any one time on the clock, and so once a round.
    """
    for who in bearers:
        for effect in list(who.effects):
            condition = play.catalogue.conditions.get(effect.name)
            if condition and condition.each_turn and effect.acted_at != play.clock:
                effect.acted_at = play.clock
                tick(play, who, effect.name, effect.amount, condition)


def tick(play: AnyPlay, who: AnyCombatant, name: str, amount: str | None, condition: Condition) -> None:
    """Roll one turn's harm or healing of a condition, and apply and report it.

    With no `amount` the condition's own is used. It does nothing if neither gives one, if the bearer is dead or has
    left the fight, or if healing finds them unhurt.
    """
    amount = amount or condition.amount
    health = play.health(who)
    harms = condition.each_turn == "harm"
    if amount is None or who.left or health is Health.DEAD or (not harms and health is Health.UNHURT):
        return
    thrown = play.dice.roll(amount)
    points = max(0, thrown.total)
    if harms:
        play.about(who).headline(f"{who.name} is {name}: {points} damage", "hit")
    else:
        play.about(who).headline(f"{who.name} is {name}", "care")
    if thrown.faces:
        play.about(who).roll(name.capitalize(), thrown)
    if harms:
        words = Situation({condition.damage_type: None} if condition.damage_type else {})
        play.rules.combat.damage(play, Target(who), points, words)
    else:
        change_hit_points = play.rules.combat.pool_setter(play, who, label="")
        change_hit_points(play, "+", points)


def deadlines(scene: AnyScene) -> Iterator[Until]:
    """Yield the deadline of every effect that has one, on the scene and on its pieces."""
    for effects in (scene.encounter.effects, *(piece.effects for piece in scene.pieces)):
        yield from (effect.until for effect in effects if effect.until)


def expire(play: AnyPlay, is_over: Callable[[Until], bool]) -> None:
    """End and report each effect, on the scene or on a piece, for whose deadline `is_over` is true.

    A one-use condition on a fallen combatant of the referee's ends in silence.
    """
    encounter = play.encounter
    bearers: tuple[AnyEncounter | Piece, ...] = (encounter, *encounter.combatants, *encounter.vehicles)
    for bearer in bearers:
        if bearer.effects:
            for effect in [effect for effect in bearer.effects if effect.until and is_over(effect.until)]:
                if isinstance(bearer, Combatant) and _has_stopped_mattering(play, bearer, effect):
                    bearer.effects.remove(effect)
                else:
                    end(play, bearer if isinstance(bearer, Piece) else None, effect)


def _has_stopped_mattering(scene: AnyScene, who: AnyCombatant, effect: Effect) -> bool:
    """Whether an effect is a one-use condition, such as `exposed`, on a fallen combatant of the referee's."""
    condition = scene.catalogue.conditions.get(effect.name)
    return bool(condition and condition.used_up) and who.controller is None and scene.health(who).fallen


def expire_with_turn(
    play: AnyPlay, actors: list[AnyCombatant], edge: Literal["start", "end"], number: int | None = None
) -> None:
    """End and report the effects that last until the start or the end of these combatants' turn, as `edge` says.

    `number` is that turn's. If it is given, an effect that was put on during this very turn, to last until the next,
    stays.
    """

    def is_over(until: Until) -> bool:
        """Whether a deadline falls at this edge of this turn."""
        if until.edge != edge or all(who.id != until.turn_of for who in actors):
            return False
        return not number or until.not_turn != number

    expire(play, is_over)


def drop_stances(play: AnyPlay) -> None:
    """End the combatants' effects that last only for a fight, such as stances and cover, and list them in one note.

    The hidden, the fallen and those who have left the fight keep theirs. Effects on vehicles and on the scene stay too.
    """
    known = [*play.catalogue.words.items(), *play.catalogue.conditions.items()]
    fleeting = {name for name, each in known if each.ends_with_fight}
    dropped = []
    for who in filter(play.stands, play.in_the_open):
        if names := [effect.name for effect in who.effects if effect.name in fleeting]:
            lift(who, *names)
            dropped.append(f"{who.name} ({', '.join(names)})")
    if dropped:
        play.about().note(f"Stances and cover end: {listed(dropped)}.")


def expire_turn_bound(play: AnyPlay) -> None:
    """End and report every effect that lasts until somebody's turn.

    It is for when there is no fight, so no turn will come.
    """
    expire(play, lambda until: until.turn_of is not None)
