"""Persuasion, deception and brain hacking, which wear down Resolve; and oratory, which restores it."""

from . import wounds
from .attacks import attack_contest, launch
from .catalogue import Stat
from .conditions import PINNED, lose
from .pools import opponent_of, own_pool
from .sheet import Order, Plan, Play, Scene

# By action: the roll's label, and the verb for what it does.
_ATTACKS = {
    "persuade": ("Persuasion", "sway"),
    "deceive": ("Deception", "deceive"),
    "brain hack": ("Brain hack", "hack"),
}


def attack(scene: Scene, order: Order) -> Plan:
    target, (label, verb) = opponent_of(order), _ATTACKS[order.action.name]
    stats = [order.actor.sheet.stat(Stat.CHARISMA)], [target.sheet.stat(Stat.INTEGRITY)]
    contest = attack_contest(scene, order, label, scene.catalogue.figures.assists.psychological, *stats)

    def resolve(play: Play) -> None:
        if net := launch(play, order, contest, f"{verb}s", f"fails to {verb}"):
            wounds.shake(play, target, net)

    return Plan(order, resolve, cost=1)


def inspire(scene: Scene, order: Order) -> Plan:
    actor, assists = order.actor, scene.catalogue.figures.assists.psychological
    pool = own_pool(scene, order, "Oratory", [actor.sheet.stat(Stat.CHARISMA), *actor.sheet.best(*assists)])

    def resolve(play: Play) -> None:
        rolled, say = pool.roll(play.dice), play.about(actor)
        whom = "those who listen" if rolled.successes else "nobody"
        say.headline(f"{actor.name} inspires {whom}", "care" if rolled.successes else "failure")
        rolled.tell(say)
        for listener in order.combatants if rolled.successes else ():
            wounds.restore(
                play, listener, resolve=rolled.successes * play.catalogue.tables.recovery.resolve_per_success
            )
            lose(play, listener, PINNED)

    return Plan(order, resolve, cost=1)
