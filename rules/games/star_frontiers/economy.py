"""What a round allows: a move, and one weapon's use or something in its place. With no turn order nothing counts."""

from rules.games.star_frontiers.editions import is_basic
from rules.games.star_frontiers.gear import Weapon
from rules.games.star_frontiers.initiative import ATTACK, MOVE
from rules.games.star_frontiers.sheet import Fighter, Order, Play, Scene
from rules.text.names import counted


def rate_of(scene: Scene, weapon: Weapon) -> int:
    return 1 if is_basic(scene) else weapon.rate


def spend_shot(play: Play, order: Order, weapon: Weapon, *, burst: bool) -> None:
    """One shot or blow; a burst is the whole rate."""
    if not play.fight:
        return
    who, rate = order.actor, rate_of(play, weapon)
    shots = who.sheet.round.shots
    fired = shots.get(weapon.name, 0) + (rate if burst else 1)
    hands = 2 if "two weapons" in play.lasting(who) | order.situation and not is_basic(play) else 1
    require_alert(play, who)
    if _phase_of(play, who) == MOVE and "opportunity" not in order.situation:
        play.flag(who, f"{who.name} attacks in a step for moving.")
    if who.sheet.round.spent:
        play.flag(who, f"{who.name} has given up this round's attacks.")
    elif len({*shots, weapon.name}) > hands:
        play.flag(who, f"{who.name} has used another weapon this round.")
    elif fired > rate:
        allowed = counted(rate, "attack") + (" or one burst" if burst and rate > 1 else "")
        play.flag(who, f"{who.name} is past the rate of {weapon.name}: {allowed} a round.")
    shots[weapon.name] = fired


def spend_attacks(play: Play, who: Fighter) -> None:
    """Reloading, parrying and treating each take the place of the round's attacks."""
    if not play.fight:
        return
    require_alert(play, who)
    if who.sheet.round.spent or who.sheet.round.shots:
        play.flag(who, f"{who.name} has already spent this round's attacks.")
    who.sheet.round.spent = True


def require_alert(play: Play, who: Fighter) -> None:
    if play.is_surprised(who):
        play.flag(who, f"{who.name} is surprised, and may only move this round.")


def require_move(play: Play, who: Fighter) -> None:
    if _phase_of(play, who) == ATTACK:
        play.flag(who, f"{who.name} moves in a step for attacking.")


def spend_drive(play: Play, who: Fighter) -> None:
    if not play.fight:
        return
    require_move(play, who)
    if who.sheet.round.drove:
        play.flag(who, f"{who.name} has already driven this round.")
    who.sheet.round.drove = True


def _phase_of(scene: Scene, who: Fighter) -> str:
    return scene.turn.phase if scene.turn and scene.is_turn_of(who) else ""
