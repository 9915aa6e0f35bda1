"""Jamming, spoofing, intrusion and stealth: Smarts against Perception, and the net is the effect's figure."""

from rules.engine import effects
from .attacks import attack_contest, launch
from .catalogue import Stat
from .conditions import CLOAKED, EXPOSED, JAMMED, impose
from .pools import Contest, opponent_of, opposing_pool, own_pool
from .sheet import Order, Plan, Play, Scene

# By action: the roll's label, and the verb for what it does.
_ATTACKS = {"jam": ("Jamming", "jam"), "spoof": ("Spoofing", "spoof"), "intrude": ("Intrusion", "expose")}


def attack(scene: Scene, order: Order) -> Plan:
    actor, target, (label, verb) = order.actor, opponent_of(order), _ATTACKS[order.action.name]
    stats = [actor.sheet.stat(Stat.SMARTS)], [target.sheet.stat(Stat.PERCEPTION)]
    contest = attack_contest(scene, order, label, scene.catalogue.figures.assists.electromagnetic, *stats)

    def resolve(play: Play) -> None:
        net = launch(play, order, contest, f"{verb}s", f"fails to {verb}")
        if net and order.action.name == "intrude":
            figure = impose(target, EXPOSED, net, effects.next_turn(play, actor, "end"))
            play.about(target).note(f"{target.name} is Exposed {figure}: that much less cover.")
        elif net:
            figure = impose(target, JAMMED, net, effects.next_turn(play, target, "end"))
            play.about(target).note(f"{target.name} is Jammed {figure}: that many dice off every attack.")

    return Plan(order, resolve, cost=1)


def stealth(scene: Scene, order: Order) -> Plan:
    """It is no attack, so jamming does not hinder it and a cloak outlasts it."""
    actor, watcher = order.actor, opponent_of(order)
    assists = scene.catalogue.figures.assists.electromagnetic
    contest = Contest(
        own_pool(scene, order, "Stealth", [actor.sheet.stat(Stat.SMARTS), *actor.sheet.best(*assists)]),
        opposing_pool(scene, watcher, "watch", [watcher.sheet.stat(Stat.PERCEPTION), *watcher.sheet.best(*assists)]),
    )

    def resolve(play: Play) -> None:
        clash, say = contest.roll(play.dice), play.about(actor, watcher)
        verb = "eludes" if clash.net else "fails to elude"
        say.headline(f"{actor.name} {verb} {watcher.name}", "success" if clash.net else "failure")
        clash.tell_score(say)
        if clash.net:
            figure = impose(actor, CLOAKED, clash.net)
            say.note(f"{actor.name} is Cloaked {figure}: that many more dice against shots, until they attack.")

    return Plan(order, resolve, cost=1)
