"""What a punch does to the hand that throws it."""

from rules.games.megatraveller import skills, tasks, wounds
from rules.games.megatraveller.economy import spend
from rules.games.megatraveller.gear import PUNCH
from rules.games.megatraveller.options import TECH_LEVEL
from rules.games.megatraveller.sheet import Fighter, Order, Play

HARD, SEMI_HARD, SOFT = SPOTS = ("hard", "semi-hard", "soft")
GLASS, SAFETY_GLASS, RESIN = PANES = ("glass", "safety glass", "resin")


def spot_of(order: Order) -> str:
    return order.situation.last_of(SPOTS) or SEMI_HARD


def _is_gloved(play: Play, who: Fighter) -> bool:
    gloved = any(armour.on_hands for armour in who.sheet.armour)
    if gloved:
        play.figures_of(who).note(f"Armour spares {who.name}'s hand.")
    return gloved


def punch_lands(play: Play, who: Fighter, spot: str) -> None:
    if spot == SOFT or _is_gloved(play, who):
        return
    if spot == SEMI_HARD:
        skill = skills.with_weapon(who.sheet, play.catalogue, who.sheet.makeshift(PUNCH))
        check = tasks.task(play, who, "Sparing the hand", play.catalogue.figures.melee.spare_the_hand, [], skill)
        if tasks.attempt(play, play.about(who), check).success:
            return
    wounds.take_points(play, who, 1, lethal=False)


def punch_object(play: Play, order: Order) -> None:
    actor, spot = order.actor, spot_of(order)
    spend(play, actor)
    play.about(actor).headline(f"{actor.name} punches something {spot}", "hit")
    punch_lands(play, actor, spot)


def break_window(play: Play, order: Order) -> None:
    actor, say = order.actor, play.about(order.actor)
    modern = int(play.option(TECH_LEVEL)) > play.catalogue.figures.melee.last_glass_tech_level
    pane = order.situation.last_of(PANES) or (RESIN if modern else GLASS)
    spend(play, actor)
    if pane == RESIN:
        say.headline(f"{actor.name} punches the window, but it is resin and holds", "failure")
    else:
        say.headline(f"{actor.name} breaks the {pane}", "success")
    if not _is_gloved(play, actor):
        wounds.take_points(play, actor, 1, lethal=pane == GLASS)
