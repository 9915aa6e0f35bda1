"""Jamming, spoofing, intrusion and stealth: Smarts against Perception, and the net is the effect's figure."""

from rules.engine import effects
from rules.games.expanse.attacks import attack_contest, launch, score
from rules.games.expanse.catalogue import Stat
from rules.games.expanse.conditions import CLOAKED, EXPOSED, JAMMED, impose
from rules.games.expanse.pools import Contest, opponent_of, opposing_pool, own_pool
from rules.games.expanse.sheet import Order, Play


def jam(play: Play, order: Order) -> None:
    _blind(play, order, _attack(play, order, "Jamming", "jam"))


def spoof(play: Play, order: Order) -> None:
    _blind(play, order, _attack(play, order, "Spoofing", "spoof"))


def _blind(play: Play, order: Order, net: int) -> None:
    target = opponent_of(order)
    if net:
        figure = impose(target, JAMMED, net, effects.next_turn(play, target, "end"))
        play.about(target).note(f"{target.name} is Jammed {figure}: that many dice off every attack.")


def intrude(play: Play, order: Order) -> None:
    target = opponent_of(order)
    if net := _attack(play, order, "Intrusion", "expose"):
        figure = impose(target, EXPOSED, net, effects.next_turn(play, order.actor, "end"))
        play.about(target).note(f"{target.name} is Exposed {figure}: that much less cover.")


def _attack(play: Play, order: Order, label: str, verb: str) -> int:
    attack, defence = [order.actor.sheet.stat(Stat.SMARTS)], [opponent_of(order).sheet.stat(Stat.PERCEPTION)]
    contest = attack_contest(play, order, label, play.catalogue.figures.assists.electromagnetic, attack, defence)
    return launch(play, order, contest, f"{verb}s", f"fails to {verb}")


def stealth(play: Play, order: Order) -> None:
    """It is no attack, so jamming does not hinder it and a cloak outlasts it."""
    actor, watcher = order.actor, opponent_of(order)
    assists = play.catalogue.figures.assists.electromagnetic
    clash = Contest(
        own_pool(play, order, "Stealth", [actor.sheet.stat(Stat.SMARTS), *actor.sheet.best(*assists)]),
        opposing_pool(play, watcher, "watch", [watcher.sheet.stat(Stat.PERCEPTION), *watcher.sheet.best(*assists)]),
    ).roll(play.dice)
    say = play.about(actor, watcher)
    verb = "eludes" if clash.net else "fails to elude"
    say.headline(f"{actor.name} {verb} {watcher.name}", "success" if clash.net else "failure")
    clash.tell(say)
    say.note(score(clash))
    if clash.net:
        figure = impose(actor, CLOAKED, clash.net)
        say.note(f"{actor.name} is Cloaked {figure}: that many more dice against shots, until they attack.")
