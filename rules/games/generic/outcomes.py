"""What follows once an action has landed: damage, a rider's save, conditions and healing."""

from dataclasses import dataclass, replace

from rules.engine import PLAINLY, Effect, Health, Modifier, Situation, Until, effects
from rules.engine.conditions import read_condition
from rules.engine.state import Escape
from rules.space.squares import Square
from rules.text import limits, units
from . import harm, saves, wounds
from .attack_model import Attack
from .bearing import is_immune
from .brackets import SLAIN
from .payloads import inflictions_of, split_payload
from .rolls import GameCheck
from .sheet import Fighter, Play, Scene
from .wounds import CONCENTRATING

HOLDING = "holding"


@dataclass(slots=True)
class Use:
    """One use of an action, with its figures filled in."""

    action: Attack
    user: Fighter | None  # None if they have left since a blow of theirs began to wait.
    bond: int | None = None  # The id that ties the action's conditions to the concentration that keeps them up.
    spares: bool = False  # A hit knocks out, and does not kill.


def begin(play: Play, who: Fighter, action: Attack) -> Use:
    """Start one use of an action, and return it.

    If it needs concentration, the user ends whatever they were keeping up, and starts concentrating on this.
    """
    if "concentration" not in action.switches:
        return Use(action, who)
    for effect in [effect for effect in who.effects if effect.name == CONCENTRATING]:
        effects.end(play, who, effect)
    effects.end_loose_bonds(play)
    use = Use(action, who, play.encounter.next_serial())
    lasting = action.inflicts or (split_payload(action.rider)[1] if action.rider else None)
    span = inflictions_of(lasting)[-1].span if lasting else None
    _put(play, who, Effect(name=CONCENTRATING, holds=action.name, bond=use.bond, until=_until(play, use, span)))
    return use


def finish(play: Play, use: Use) -> None:
    """End one use of an action that needs concentration, and do nothing for any other.

    Its user stops concentrating if it gives conditions and nobody got them. Otherwise the report says that they go on.
    """
    if use.bond is None or use.user is None:
        return
    is_held = any(effect.bond == use.bond and not effect.holds for who in play.combatants for effect in who.effects)
    if (use.action.inflicts or use.action.rider) and not is_held:
        effects.lift(use.user, CONCENTRATING)
    elif effects.find(use.user, CONCENTRATING):
        play.about(use.user).note(f"{use.user.name} is concentrating on it.")


def save_against(
    scene: Scene, action: Attack, victim: Fighter, origin: Square | None = None, words: Situation = PLAINLY
) -> GameCheck:
    """Build a victim's save against an action. Cover, typed or from its origin, helps the saves that the game lists."""
    assert action.save is not None
    roll = saves.save_roll(scene, victim, action.save, action.dc, magical=action.is_magical)
    if action.save not in scene.catalogue.figures.cover_saves or "ignores cover" in action.switches:
        return roll
    word = scene.word_of(scene.lasting(victim) | words, "cover")
    word = word or scene.space.cover_word(origin, scene.space.square(victim))
    return replace(roll, modifiers=[*roll.modifiers, Modifier(word, -scene.word_dm(word).value)]) if word else roll


def can_suffer(scene: Scene, victim: Fighter, damage: str, conditions: str | None) -> bool:
    """Whether a victim has anything to save against: some damage, or a condition that they are not immune to."""
    names = (_effect_named(scene, each.name).name for each in inflictions_of(conditions)) if conditions else ()
    return damage != "0" or any(not is_immune(victim, name) for name in names)


def hit(play: Play, use: Use, target: Fighter, *, critical: bool = False) -> None:
    """Resolve a hit on a target: roll its damage and any rider's, roll the rider's save, and inflict the conditions.

    The target takes both damages as one blow. A critical hit does not change the rider's dice.
    """
    action, say = use.action, play.about(use.user, target)
    blow = harm.roll_damage(play, say, action.damage, magical=action.is_magical, critical=critical)
    rider_damage, rider_conditions = split_payload(action.rider) if action.rider else ("0", None)
    saved = True
    if can_suffer(play, target, rider_damage, rider_conditions):
        more = harm.roll_damage(play, say, rider_damage, magical=action.is_magical)
        saved = saves.makes_save(play, target, save_against(play, action, target))
        blow = replace(blow, points=[*blow.points, *after_save(action, more, saved=saved).points])
    if blow.points:
        blow.spares = use.spares
        wounds.take(play, target, blow)
    inflict(play, use, target, action.inflicts)
    if not saved:
        inflict(play, use, target, rider_conditions, by_save=True)


def after_save(action: Attack, blow: harm.Blow, *, saved: bool) -> harm.Blow:
    """Return what a victim takes of a blow: all of it, or if they saved, half or none as the action says."""
    if not saved:
        return blow
    return blow.halved() if "half" in action.switches else harm.Blow()


def inflict(play: Play, use: Use, target: Fighter, conditions: str | None, *, by_save: bool = False) -> bool:
    """Put each of the conditions on the target, and report it, unless they are immune or dead.

    Returns whether any took hold. `dead` and `down` take all hit points instead. `by_save` says that a save was failed,
    so `save ends` allows another.
    """
    if not conditions:
        return False
    took_hold = False
    action, use = use.action, _with_a_grip(play, use, target, conditions)
    for name, span in inflictions_of(conditions):
        effect = _effect_named(play, name)
        if play.health(target) is Health.DEAD:
            return took_hold
        if name in SLAIN:
            wounds.slay(play, target, name)
            took_hold = True
        elif is_immune(target, effect.name):
            play.about(target).note(f"{target.name} is immune to being {effect.name}.")
        else:
            effect.until, effect.bond = _until(play, use, span), use.bond
            if by_save and action.save and "save ends" in action.switches:
                effect.escape = Escape(save=action.save, dc=action.dc)
            elif _is_escapable(play, effect.name):
                effect.escape = Escape(dc=_escape_dc(play, action))
            _put(play, target, effect)
            play.about(target).tell("harm", f"{target.name} is {effects.label(effect)}{_how_long(effect, span)}")
            took_hold = True
    effects.end_loose_bonds(play)
    return took_hold


def _how_long(effect: Effect, span: str | None) -> str:
    """Word how long a condition lasts, to follow its name: ` for 1 min, or until a save`. Empty if it stays."""
    ends = [f"for {span}"] if span else []
    if effect.escape:
        ends.append("until a save" if effect.escape.save else "until they escape")
    return f" {', or '.join(ends)}" if ends else ""


def _is_escapable(scene: Scene, name: str) -> bool:
    """Whether `/act escape` can end the named condition."""
    condition = scene.catalogue.conditions.get(name)
    return bool(condition and condition.escapable and scene.catalogue.figures.escape_skills)


def _escape_dc(scene: Scene, action: Attack) -> int:
    """Return the DC to escape an action's grip: its own, else its save's, else the base DC plus its bonus to hit."""
    given = (dc for dc in (action.escape, action.dc) if dc is not None)
    return next(given, scene.catalogue.figures.levels.spell_dc + (action.to_hit or 0))


def _with_a_grip(play: Play, use: Use, target: Fighter, conditions: str) -> Use:
    """Return the use bound to its user if one of the conditions is a grip, so that they end when the user falls.

    The user gets the effect `holding`. Any other use, or one that is bound already, comes back as it is.
    """
    known, user = play.catalogue.conditions, use.user
    names = [_effect_named(play, each.name).name for each in inflictions_of(conditions)]
    is_a_grip = any(name in known and known[name].needs_holder and not is_immune(target, name) for name in names)
    if use.bond is not None or user is None or not is_a_grip or play.health(target) is Health.DEAD:
        return use
    held = effects.find(user, HOLDING)
    if held is None or held.bond is None:
        held = Effect(name=HOLDING, holds=use.action.name, bond=play.encounter.next_serial())
        _put(play, user, held)
    return replace(use, bond=held.bond)


def _effect_named(scene: Scene, name: str) -> Effect:
    """Build the effect for a condition as it was written, such as `burning 1d6`, or for a plain label."""
    condition = read_condition(name, scene.catalogue.conditions)
    return Effect(name=condition[0], amount=condition[1]) if condition else Effect(name=name)


def _put(play: Play, who: Fighter, effect: Effect) -> None:
    """Put an effect on a combatant, in place of any that it excludes.

    At the limit of effects, the oldest makes room.
    """
    rivals = effects.rivals_of(play, effect.name)
    who.effects[:] = [each for each in who.effects if each.name.casefold() not in rivals]
    if len(who.effects) >= limits.EFFECTS:
        effects.end(play, who, who.effects[0])
    who.effects.append(effect)


def _until(play: Play, use: Use, span: str | None) -> Until | None:
    """Return when a condition that lasts for `span` ends, or None with no span.

    One round lasts through the user's next turn, wherever that falls in the order.
    """
    if span is None:
        return None
    keeper = play.rules.time
    seconds = units.seconds(span, round_length=keeper.round_length, day=keeper.day)
    if seconds <= keeper.round_length and use.user and not use.user.hidden:
        return effects.next_turn(play, use.user, "end")
    return Until(clock=play.clock + seconds)


def roll_escapes(play: Play, who: Fighter) -> None:
    """Roll the saves that end a combatant's conditions, as their turn ends.

    Conditions with the same save share one roll.
    """
    tried: list[Escape] = []
    for effect in list(who.effects):
        if effect.escape is None or effect.escape.save is None or effect.escape in tried:
            continue
        tried.append(effect.escape)
        roll = saves.save_roll(play, who, effect.escape.save, effect.escape.dc)
        if saves.makes_save(play, who, roll, f"against {effect.name}"):
            release(play, who, effect.escape)


def release(play: Play, who: Fighter, escape: Escape) -> None:
    """End a combatant's effects that have this way of escape, and any concentration or grip left with
    nothing to hold.
    """
    ended = [each for each in who.effects if each.escape == escape]
    for effect in ended:
        effects.end(play, who, effect)
    bound = [(bearer, each) for bearer in play.combatants for each in bearer.effects if each.bond is not None]
    idle = {each.bond for each in ended} - {each.bond for _, each in bound if not each.holds}
    for bearer, effect in bound:
        if effect.bond in idle:
            effects.end(play, bearer, effect)
