"""What follows once an action has landed: damage, a rider's save, conditions and healing."""

from dataclasses import dataclass, replace

from rules.engine import PLAINLY, Effect, Health, Modifier, Situation, Until, effects
from rules.engine.conditions import read_condition
from rules.engine.state import Escape
from rules.space.squares import Square
from rules.text import limits, units
from . import harm, saves, wounds
from .attack_model import Attack
from .brackets import SLAIN
from .conditions import is_immune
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
    conditions = _conditions_given(action)
    span = inflictions_of(conditions)[-1].span if conditions else play.catalogue.facts_of(action.name).lasts
    _put(play, who, Effect(name=CONCENTRATING, holds=action.name, bond=use.bond, until=_until(play, use, span)))
    return use


def _conditions_given(action: Attack) -> str | None:
    """Return the conditions that an action inflicts, or failing that its rider's, as written. None if it has none."""
    if action.inflicts or not action.rider:
        return action.inflicts
    _, conditions = split_payload(action.rider)
    return conditions


def finish(play: Play, use: Use) -> None:
    """Finish one use of an action that needs concentration. Does nothing for any other action.

    If the bot was to give its conditions and nobody got them, its user stops concentrating, with no report. Otherwise,
    if they are still concentrating, a note says so.
    """
    if use.bond is None or use.user is None:
        return
    is_held = any(effect.bond == use.bond and not effect.holds for who in play.combatants for effect in who.effects)
    if _conditions_given(use.action) and not is_held and "manual" not in use.action.switches:
        effects.lift(use.user, CONCENTRATING)
    elif effects.find(use.user, CONCENTRATING):
        play.about(use.user).note(f"{use.user.name} is concentrating on it.")


def save_against(
    scene: Scene, action: Attack, victim: Fighter, origin: Square | None = None, words: Situation = PLAINLY
) -> GameCheck:
    """Build, without rolling it, a victim's save against an action.

    Cover adds to the saves that the game lists, such as DEX, unless the action ignores cover. The cover comes from
    `words` or the victim's effects, or else from the map as seen from `origin`. Nothing else is read from `words`.
    """
    assert action.save is not None
    roll = saves.save_roll(scene, victim, action.save, action.dc, magical=action.is_magical)
    if action.save not in scene.catalogue.figures.cover_saves or "ignores cover" in action.switches:
        return roll
    word = scene.word_of(scene.lasting(victim) | words, "cover")
    word = word or scene.space.cover_word(origin, scene.space.square(victim))
    if not word:
        return roll
    cover = Modifier(word, -scene.word_dm(word).value)  # Its penalty to attacks is a bonus to saves.
    return replace(roll, modifiers=[*roll.modifiers, cover])


def can_suffer(scene: Scene, victim: Fighter, damage: str, conditions: str | None) -> bool:
    """Whether a victim has anything to save against: some damage, or a condition that they are not immune to.

    Any damage but `0` counts, even of a type that the victim is immune to.
    """
    names = (_effect_named(scene, each.name).name for each in inflictions_of(conditions)) if conditions else ()
    return damage != "0" or any(not is_immune(victim, name) for name in names)


def hit(play: Play, use: Use, target: Fighter, *, critical: bool = False) -> None:
    """Resolve a hit on a target: roll and deal its damage, and inflict its conditions.

    If the action has a rider (a second effect that a save prevents), the save is rolled too. The target takes both
    damages as one blow, which may fell them or break their concentration. A critical hit does not change the rider's
    dice.
    """
    action = use.action
    say = play.about(use.user, target)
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
    so `save ends` allows another. A grip such as `grappled` also gives the action's user the effect `holding`.
    Afterwards, any concentration or grip whose keeper cannot act ends.
    """
    if not conditions:
        return False
    took_hold = False
    action = use.action
    use = _start_any_grip(play, use, target, conditions)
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
            effect.until = _until(play, use, span) or effects.own_deadline(play, target, effect.name)
            effect.bond = use.bond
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
    ends = []
    if span:
        ends.append(f"for {span}")
    elif effect.until:
        ends.append("until their next turn")
    if effect.escape:
        ends.append("until a save" if effect.escape.save else "until they escape")
    return f" {', or '.join(ends)}" if ends else ""


def _is_escapable(scene: Scene, name: str) -> bool:
    """Whether `/act escape` can end the named condition."""
    condition = scene.catalogue.conditions.get(name)
    return bool(condition and condition.escapable and scene.catalogue.figures.escape_skills)


def _escape_dc(scene: Scene, action: Attack) -> int:
    """Return the DC to escape an action's grip: its own, else its save's, else the base DC plus its bonus to hit."""
    if action.escape is not None:
        return action.escape
    if action.dc is not None:
        return action.dc
    return scene.catalogue.figures.levels.spell_dc + (action.to_hit or 0)


def _start_any_grip(play: Play, use: Use, target: Fighter, conditions: str) -> Use:
    """Give the action's user the effect `holding`, if one of the conditions is a grip such as `grappled`.

    Returns a copy of the use that is bonded to that effect, so that the conditions end when the user can no longer act.
    The use is returned unchanged if it has a bond already or no user, or if the target is dead or immune to the grip.
    """
    known = play.catalogue.conditions
    user = use.user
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
    """Put an effect on a combatant, replacing any of the same name or group, such as another level of exhaustion.

    If they have as many effects as are allowed, the oldest ends.
    """
    rivals = effects.rivals_of(play, effect.name)
    who.effects[:] = [each for each in who.effects if each.name.casefold() not in rivals]
    if len(who.effects) >= limits.EFFECTS:
        effects.end(play, who, who.effects[0])
    who.effects.append(effect)


def _until(play: Play, use: Use, span: str | None) -> Until | None:
    """Return when a condition that lasts for `span` ends, or None with no span.

    A round or less lasts through the user's next turn, wherever that falls in the order. If the user is hidden or there
    is none, it goes by the clock, as longer spans do.
    """
    if span is None:
        return None
    keeper = play.rules.time
    seconds = units.seconds(span, round_length=keeper.round_length, day=keeper.day)
    if seconds <= keeper.round_length and use.user and not use.user.hidden:
        return effects.next_turn(play, use.user, "end")
    return Until(clock=play.clock + seconds)


def roll_escapes(play: Play, who: Fighter) -> None:
    """Roll and report the saves that end a combatant's conditions as their turn ends, and end those that are beaten.

    Conditions with the same save share one roll. Any concentration or grip that then holds nobody ends too.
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
    """End each of a combatant's effects that is ended by this escape, once they have made its save or check.

    Any concentration or grip that then holds nobody ends too.
    """
    ended = [each for each in who.effects if each.escape == escape]
    for effect in ended:
        effects.end(play, who, effect)
    bound = [(bearer, each) for bearer in play.combatants for each in bearer.effects if each.bond is not None]
    still_in_use = {effect.bond for _, effect in bound if not effect.holds}
    idle = {effect.bond for effect in ended} - still_in_use
    for bearer, effect in bound:
        if effect.bond in idle:
            effects.end(play, bearer, effect)
