"""Shooting and melee, and what all three kinds of combat share: a pool against a defence, each with its assist."""

from rules.engine import effects
from rules.engine.options import Option
from rules.engine.orders import Threat
from rules.engine.places.movement import RUNNING
from rules.engine.report import Modifier, named, total_of
from rules.engine.words import AIMED, group_of
from rules.text.refusal import Refusal
from . import wounds
from .catalogue import Stat, Weapon
from .conditions import AIMING, CLOAKED, DODGING, DUG_IN, EXPOSED, JAMMED, PARRYING, PINNED, dice_while, figure_of, lose
from .pools import Contest, opponent_of, opposing_pool, own_pool
from .sheet import Order, Plan, Play, Scene
from .specialities import HAND_TO_HAND, PERSONAL_WEAPONS

MELEE_SPECIALITY = Option("melee-speciality", "A defender in melee adds Hand to Hand to Control", True)


def attack(scene: Scene, order: Order) -> Plan:
    weapon = order.actor.sheet.arms()[scene.weapon_for(order)]
    contest = _contest_with(scene, order, weapon)

    def resolve(play: Play) -> None:
        if net := _strike(play, order, weapon, contest, "hits", "misses"):
            wounds.wound(play, order.actor, opponent_of(order), net, weapon)

    # A hit is a net of one at least, and only that counts against a group.
    harm = 1 if opponent_of(order).sheet.is_group else 1 + weapon.damage
    return Plan(order, resolve, _cost(order), threat=Threat(weapon.name, contest.prospect, lambda: harm, weapon.melee))


def suppress(scene: Scene, order: Order) -> Plan:
    """With the gun named; else the weapon in hand, or failing that the first gun carried."""
    actor, target, arms = order.actor, opponent_of(order), order.actor.sheet.arms()
    names = [order.weapon] if order.weapon else [scene.default_weapon(actor), *arms]
    gun = next((arms[name] for name in names if not arms[name].melee), None)
    if gun is None:
        cause = f"{order.weapon} is a melee weapon" if order.weapon else f"{actor.name} carries none"
        raise Refusal(f"Suppressing fire takes a gun, and {cause}. /sheet lists the weapons.")
    contest = _contest_with(scene, order, gun)

    def resolve(play: Play) -> None:
        if _strike(play, order, gun, contest, "pins", "fails to pin"):
            effects.put(target, PINNED, until=effects.next_turn(play, target, "end"))
            penalty = play.word_dm(PINNED).value
            play.about(target).note(f"{target.name} is pinned: {penalty:+} dice on physical attacks, and no running.")

    return Plan(order, resolve, _cost(order))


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
    actor, target, clash = order.actor, opponent_of(order), contest.roll(play.dice)
    say = play.about(actor, target)
    say.headline(f"{actor.name} {hits if clash.net else misses} {target.name}", "hit" if clash.net else "miss")
    clash.tell_score(say)
    lose(play, actor, CLOAKED)
    return clash.net


def _cost(order: Order) -> int:
    """The aim is an action of its own, so an aimed shot is more than a round holds."""
    return 2 if AIMED in order.situation else 1


def _strike(play: Play, order: Order, weapon: Weapon, contest: Contest, hits: str, misses: str) -> int:
    order.actor.last_weapon = weapon.name
    net = launch(play, order, contest, hits, misses)
    if weapon.melee or RUNNING in order.situation:
        lose(play, order.actor, AIMING)
        lose(play, order.actor, DUG_IN)
    else:
        effects.lift(order.actor, AIMING)
    return net


def _contest_with(scene: Scene, order: Order, weapon: Weapon) -> Contest:
    actor = order.actor
    if RUNNING in order.situation and PINNED in scene.lasting(actor):
        raise Refusal(f"{actor.name} is pinned and cannot run. Leave running out.")
    pool, defence = (_blow if weapon.melee else _shot)(scene, order, weapon)
    pool += [*named(Modifier("weapon bonus", weapon.bonus)), *dice_while(scene, actor, PINNED)]
    return attack_contest(scene, order, weapon.name, scene.catalogue.figures.assists.physical, pool, defence)


def _shot(scene: Scene, order: Order, gun: Weapon) -> tuple[list[Modifier], list[Modifier]]:
    """The dice of the attack, and of the defence."""
    sheet, target = order.actor.sheet, opponent_of(order)
    aiming = AIMED in order.situation or AIMING in scene.lasting(order.actor)
    steadiness = (
        scene.word_dm(RUNNING) if RUNNING in scene.space.own(order) else scene.word_dm(AIMING) if aiming else None
    )
    cloak = named(Modifier(CLOAKED, figure_of(scene, target, CLOAKED)))
    return (
        [sheet.stat(Stat.CONTROL), *sheet.best(gun.name, PERSONAL_WEAPONS), *named(steadiness)],
        [target.sheet.stat(Stat.CONTROL), *_cover(scene, order), *dice_while(scene, target, DODGING), *cloak],
    )


def _cover(scene: Scene, order: Order) -> list[Modifier]:
    target, kinds = opponent_of(order), group_of(scene.catalogue.words, "cover")
    word = scene.space.around(order, order.targets[0]).last_of(kinds)
    cover = [scene.word_dm(word)] if word else []
    room = max(scene.word_dm(kind).value for kind in kinds) - total_of(cover)
    cover += [Modifier(DUG_IN, min(dug.value, room)) for dug in dice_while(scene, target, DUG_IN)]
    exposure = min(figure_of(scene, target, EXPOSED), max(0, total_of(cover)))
    return named(*cover, Modifier(EXPOSED, -exposure))


def _blow(scene: Scene, order: Order, weapon: Weapon) -> tuple[list[Modifier], list[Modifier]]:
    sheet, target = order.actor.sheet, opponent_of(order)
    if RUNNING in order.situation:
        raise Refusal(f"“{RUNNING}” goes with a shot, and {weapon.name} is no gun. Leave it out, or name a gun.")
    speciality = target.sheet.best(HAND_TO_HAND) if scene.option(MELEE_SPECIALITY) else []
    return (
        [sheet.stat(Stat.POWER), *sheet.best(HAND_TO_HAND)],
        [target.sheet.stat(Stat.CONTROL), *speciality, *dice_while(scene, target, PARRYING)],
    )
