"""Getting ready instead of attacking: dodging, parrying, aiming and reloading."""

from rules.engine.words import AIMED
from rules.games.star_frontiers import economy
from rules.games.star_frontiers.editions import require_expanded
from rules.games.star_frontiers.gear_line import show_left
from rules.games.star_frontiers.sheet import Order, Play
from rules.text.refusal import Refusal


def dodge(play: Play, order: Order) -> None:
    who = order.actor
    economy.require_move(play, who)
    who.sheet.stance, who.sheet.aiming = "dodging", False
    say = play.about(who)
    say.headline(f"{who.name} dodges", "guard")
    say.note(f"Shots at and by {who.name} are {play.catalogue.figures.attacks.dodge:+} {_lasts(play)}.")


def parry(play: Play, order: Order) -> None:
    who = order.actor
    require_expanded(play, "parry", "Use /dodge")
    economy.spend_attacks(play, who)
    who.sheet.stance = "parrying"
    say = play.about(who)
    say.headline(f"{who.name} parries", "guard")
    say.note(f"Melee attacks at {who.name} are {play.catalogue.figures.attacks.parry:+} {_lasts(play)}.")


def aim(play: Play, order: Order) -> None:
    who = order.actor
    require_expanded(play, "aiming", "Attack without it")
    economy.require_alert(play, who)
    who.sheet.aiming = True
    target = order.targets[0] if order.targets else None
    say = play.about(who, target.piece if target else None)
    say.headline(f"{who.name} takes aim" + (f" at {target.name}" if target else ""))
    say.note(f"The next single shot or throw is {play.catalogue.words[AIMED].dm:+}.")


def reload(play: Play, order: Order) -> None:
    who = order.actor
    held = who.sheet.arsenal(play.catalogue)[play.weapon_for(order)]
    weapon = held.weapon
    who.last_weapon = weapon.name
    if weapon.grenade:
        raise Refusal(f"A grenade cannot be reloaded. Add another with /sheet, as the change “{weapon.name}”.")
    if weapon.pack:
        raise Refusal(f"{weapon.name} draws on a pack, which is not reloaded. Recharge it with /sheet: “Power 50/50”.")
    if weapon.ammo is None:
        raise Refusal(f"{weapon.name} takes no ammo. Name another with the option weapon.")
    if held.left >= weapon.ammo:
        raise Refusal(f"{weapon.name} is full already. Name another with the option weapon.")
    economy.spend_attacks(play, who)
    if play.fight and "running" in play.lasting(who):
        play.flag(who, f"{who.name} is running, and may reload at a walk at most.")
    held.left = weapon.ammo
    play.about(who).headline(f"{who.name} reloads {weapon.name}")
    play.figures_of(who).note(show_left(held))


def _lasts(play: Play) -> str:
    return "until their next move" if play.fight else "until the clock moves"
