"""The minor actions: aim, reload, draw, move and change stance."""

from collections.abc import Callable

from rules.engine import effects
from rules.engine.words import group_of
from rules.games.hostile_intent import arms, defence, economy, profile
from rules.games.hostile_intent.sheet import Aim, Order, Play, Scene
from rules.text import units
from rules.text.refusal import Refusal


def _next_aim(scene: Scene, order: Order) -> Aim:
    """The actor's aim after one more Aim action. Turning to another target starts again."""
    aim, piece = order.actor.sheet.tempo.aim, order.targets[0].piece if order.targets else None
    target = piece.id if piece else None
    if aim is None or (target and aim.target and target != aim.target):
        return Aim(actions=1, target=target)
    return Aim(actions=min(aim.actions, scene.catalogue.figures.shooting.most_aim) + 1, target=target or aim.target)


def aim(play: Play, order: Order) -> None:
    who, piece = order.actor, order.targets[0].piece if order.targets else None
    if piece is who:
        raise Refusal(f"{who.name} cannot aim at {who.name}. Name another target, or none.")
    economy.spend_minor(play, who)
    held = who.sheet.tempo.aim = _next_aim(play, order)
    say, bonus = play.about(who, piece), held.actions - 1
    say.headline(f"{who.name} aims" + (f" at {piece.name}" if piece else ""))
    say.note(f"A shot this round takes +{bonus}." if bonus else "A shot this round is not snap fire.")


def reload(play: Play, order: Order) -> None:
    who, weapon = order.actor, arms.chosen(play, order)
    if profile.capacity(weapon, play.catalogue) is None:
        raise Refusal(f"{weapon.name} needs no reloading. Name another weapon.")
    if weapon.explodes and not weapon.is_gun:
        raise Refusal(f"{weapon.name} cannot be reloaded. Add more with /sheet, as in “{weapon.name} x2”.")
    if not weapon.fired:
        raise Refusal(f"{weapon.name} is fully loaded.")
    economy.spend_minor(play, who, weapon.reload)
    arms.take_up(play, order).fired = 0
    play.about(who).headline(f"{who.name} {'reloads' if weapon.is_gun else 'retrieves'}: {weapon.name}")
    play.figures_of(who).note(f"{profile.show_shots(weapon, play.catalogue)}.")


def draw(play: Play, order: Order) -> None:
    who = order.actor
    stowed = [name for name in arms.at_hand(play, who) if name not in (play.default_weapon(who), arms.UNARMED)]
    economy.spend_minor(play, who)
    who.last_weapon = order.weapon or next(iter(stowed), play.default_weapon(who))
    play.about(who).headline(f"{who.name} draws: {who.last_weapon}")


def move(play: Play, order: Order) -> None:
    who, piece = order.actor, order.targets[0].piece if order.targets else None
    if (piece is None) != (order.range is None) or piece is who:
        raise Refusal("To change a range by moving, give both a target and the new range; otherwise give neither.")
    economy.spend_minor(play, who)
    whither = f" to {units.show_metres(order.range)} from {piece.name}" if piece and order.range is not None else ""
    play.about(who, piece).headline(f"{who.name} moves{whither}")


def change_stance(stance: str | None, verb: str) -> Callable[[Play, Order], None]:
    def run(play: Play, order: Order) -> None:
        who = order.actor
        if defence.stance_of(play, who) == stance:
            raise Refusal(f"{who.name} is {stance or 'standing'} already.")
        economy.spend_minor(play, who)
        effects.lift(who, *group_of(play.catalogue.words, "stance"))
        if stance:
            effects.put(who, stance)
        if stance == "prone":
            effects.lift(who, defence.DODGING)
        play.about(who).headline(f"{who.name} {verb}")

    return run
