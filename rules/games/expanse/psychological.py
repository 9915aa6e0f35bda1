"""Persuasion, deception and brain hacking, which wear down Resolve; and oratory, which restores it."""

from rules.games.expanse import wounds
from rules.games.expanse.attacks import attack_contest, launch
from rules.games.expanse.catalogue import Stat
from rules.games.expanse.conditions import PINNED, lose
from rules.games.expanse.pools import opponent_of, own_pool
from rules.games.expanse.sheet import Fighter, Order, Play


def persuade(play: Play, order: Order) -> None:
    _attack(play, order, "Persuasion", "sway")


def deceive(play: Play, order: Order) -> None:
    _attack(play, order, "Deception", "deceive")


def brain_hack(play: Play, order: Order) -> None:
    _attack(play, order, "Brain hack", "hack")


def _attack(play: Play, order: Order, label: str, verb: str) -> None:
    target = opponent_of(order)
    attack, defence = [order.actor.sheet.stat(Stat.CHARISMA)], [target.sheet.stat(Stat.INTEGRITY)]
    contest = attack_contest(play, order, label, play.catalogue.figures.assists.psychological, attack, defence)
    if net := launch(play, order, contest, f"{verb}s", f"fails to {verb}"):
        wounds.shake(play, target, net)


def inspire(play: Play, order: Order) -> None:
    actor, say = order.actor, play.about(order.actor)
    sources = [actor.sheet.stat(Stat.CHARISMA), *actor.sheet.best(*play.catalogue.figures.assists.psychological)]
    rolled = own_pool(play, order, "Oratory", sources).roll(play.dice)
    if rolled.successes:
        say.headline(f"{actor.name} inspires those who listen", "care")
    else:
        say.headline(f"{actor.name} inspires nobody", "failure")
    rolled.tell(say)
    if rolled.successes:
        for listener in order.combatants:
            _rally(play, listener, rolled.successes)


def _rally(play: Play, who: Fighter, successes: int) -> None:
    wounds.restore(play, who, resolve=successes * play.catalogue.tables.recovery.resolve_per_success)
    lose(play, who, PINNED)
