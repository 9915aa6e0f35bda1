"""Shooting and melee."""

from rules.engine import effects
from rules.engine.options import Option
from rules.engine.report import Modifier, named, total_of
from rules.engine.word_dms import word_dm
from rules.engine.words import Situation, group_of
from rules.games.expanse import wounds
from rules.games.expanse.attacks import attack_contest, launch
from rules.games.expanse.catalogue import Stat, Weapon
from rules.games.expanse.conditions import (
    AIMING,
    CLOAKED,
    DODGING,
    DUG_IN,
    EXPOSED,
    PARRYING,
    PINNED,
    dice_while,
    figure_of,
    lose,
)
from rules.games.expanse.pools import Contest, opponent_of
from rules.games.expanse.sheet import Fighter, Order, Play, Scene
from rules.games.expanse.specialities import HAND_TO_HAND, PERSONAL_WEAPONS
from rules.text.refusal import Refusal

RUNNING = "running"
MELEE_SPECIALITY = Option("melee-speciality", "A defender in melee adds Hand to Hand to Control", True)


def attack(play: Play, order: Order) -> None:
    weapon = weapon_in_hand(play, order)
    order.actor.last_weapon = weapon.name
    if net := strike(play, order, weapon, "hits", "misses"):
        wounds.wound(play, order.actor, opponent_of(order), net, weapon)


def weapon_in_hand(play: Play, order: Order) -> Weapon:
    return order.actor.sheet.arms()[play.weapon_for(order)]


def strike(play: Play, order: Order, weapon: Weapon, hits: str, misses: str) -> int:
    net = launch(play, order, contest_with(play, order, weapon), hits, misses)
    if weapon.melee or RUNNING in order.situation:
        lose(play, order.actor, AIMING)
        lose(play, order.actor, DUG_IN)
    else:
        effects.lift(order.actor, AIMING)
    return net


def contest_with(scene: Scene, order: Order, weapon: Weapon) -> Contest:
    actor, target = order.actor, opponent_of(order)
    if RUNNING in order.situation and PINNED in scene.lasting(actor):
        raise Refusal(f"{actor.name} is pinned and cannot run. Leave running out.")
    if weapon.melee:
        pool, defence = _blow(order, weapon), _melee_defence(scene, target)
    else:
        pool, defence = _shot(scene, order, weapon), _shot_defence(scene, target, order.situation)
    pool += [*named(Modifier("weapon bonus", weapon.bonus)), *dice_while(scene, actor, PINNED)]
    return attack_contest(scene, order, weapon.name, scene.catalogue.figures.assists.physical, pool, defence)


def _shot(scene: Scene, order: Order, gun: Weapon) -> list[Modifier]:
    sheet = order.actor.sheet
    steadiness = [word_dm(scene, RUNNING)] if RUNNING in order.situation else dice_while(scene, order.actor, AIMING)
    return [sheet.stat(Stat.CONTROL), *sheet.best(gun.name, PERSONAL_WEAPONS), *steadiness]


def _shot_defence(scene: Scene, target: Fighter, situation: Situation) -> list[Modifier]:
    cloak = named(Modifier(CLOAKED, figure_of(scene, target, CLOAKED)))
    cover, dodge = _cover(scene, target, situation), dice_while(scene, target, DODGING)
    return [target.sheet.stat(Stat.CONTROL), *cover, *dodge, *cloak]


def _cover(scene: Scene, target: Fighter, situation: Situation) -> list[Modifier]:
    kinds = group_of(scene.catalogue.words, "cover")
    word = (scene.lasting(target) | situation).last_of(kinds)
    cover = [word_dm(scene, word)] if word else []
    room = max(word_dm(scene, kind).value for kind in kinds) - total_of(cover)
    cover += [Modifier(DUG_IN, min(dug.value, room)) for dug in dice_while(scene, target, DUG_IN)]
    exposure = min(figure_of(scene, target, EXPOSED), max(0, total_of(cover)))
    return named(*cover, Modifier(EXPOSED, -exposure))


def _blow(order: Order, weapon: Weapon) -> list[Modifier]:
    if RUNNING in order.situation:
        raise Refusal(f"“{RUNNING}” goes with a shot, and {weapon.name} is no gun. Leave it out, or name a gun.")
    return [order.actor.sheet.stat(Stat.POWER), *order.actor.sheet.best(HAND_TO_HAND)]


def _melee_defence(scene: Scene, target: Fighter) -> list[Modifier]:
    speciality = target.sheet.best(HAND_TO_HAND) if scene.option(MELEE_SPECIALITY) else []
    return [target.sheet.stat(Stat.CONTROL), *speciality, *dice_while(scene, target, PARRYING)]
