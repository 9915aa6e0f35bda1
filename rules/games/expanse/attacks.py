"""What the three kinds of combat share: a pool against a defence, each with its best assist."""

from rules.engine.report import Modifier, named
from rules.games.expanse.conditions import CLOAKED, JAMMED, figure_of, lose
from rules.games.expanse.pools import Clash, Contest, opponent_of, opposing_pool, own_pool
from rules.games.expanse.sheet import Order, Play, Scene


def attack_contest(
    scene: Scene, order: Order, label: str, assists: list[str], attack: list[Modifier], defence: list[Modifier]
) -> Contest:
    actor, target = order.actor, opponent_of(order)
    jamming = named(Modifier(JAMMED, -figure_of(scene, actor, JAMMED)))
    return Contest(
        own_pool(scene, order, label, [*attack, *actor.sheet.best(*assists), *jamming]),
        opposing_pool(scene, target, "defence", [*defence, *target.sheet.best(*assists)]),
    )


def launch(play: Play, order: Order, contest: Contest, hits: str, misses: str) -> int:
    """Roll the attack and tell it, with one of the two verbs. The net is 0 for a miss."""
    actor, target = order.actor, opponent_of(order)
    clash = contest.roll(play.dice)
    say = play.about(actor, target)
    say.headline(f"{actor.name} {hits if clash.net else misses} {target.name}", "hit" if clash.net else "miss")
    clash.tell(say)
    say.note(score(clash))
    lose(play, actor, CLOAKED)
    return clash.net


def score(clash: Clash) -> str:
    outcome = f"net {clash.net}" if clash.net else "the defence holds" if clash.lead else "a tie defends"
    return f"{clash.own.successes} against {clash.opposed.successes}: {outcome}."
