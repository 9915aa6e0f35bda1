"""An attack: one roll against the target's AC, or under the attack's percentage, and then its damage."""

from dataclasses import replace

from rules.engine import Threat, average, group_of
from rules.text import Refusal, show_metres
from . import checks, wounds
from .sheet import Order, Plan, Play, Scene


def attack(scene: Scene, order: Order) -> Plan:
    who, target = order.actor, order.combatants[0]
    weapon = who.sheet.arms(scene.catalogue)[scene.weapon_for(order)]
    if weapon.range and scene.space.are_placed(who, target) and scene.space.range_to(order, target) > weapon.range:
        raise Refusal(f"{target.name} is out of range: {weapon.name} reaches {show_metres(weapon.range)}.")
    words = scene.lasting(who).only(*checks.EDGES)
    if weapon.range:
        words |= scene.space.around(order, order.targets[0]).only(*group_of(scene.catalogue.words, "cover"))
    words |= order.situation
    check = checks.roll_for(scene, who, weapon.name, weapon.to_hit, weapon.chance, words, target.sheet.ac)
    check = check.plus(order.dms)
    if check.dice == "1d20":
        check = replace(check, always=(20,), never=(1,))

    def resolve(play: Play) -> None:
        who.last_weapon, outcome, say = weapon.name, check.roll(play.dice), play.about(who, target)
        say.result(outcome.success, f"{who.name} hits {target.name}", f"{who.name} misses {target.name}", "hit")
        verdict = "hit" if outcome.success else "miss"
        if outcome.natural in check.always or outcome.natural in check.never:
            verdict += f", a natural {outcome.natural}"
        if check.under:
            say.check(outcome, verdict)
        else:
            # The number to beat is the target's own figure.
            play.figures_of(target, who).check(outcome, verdict)
            play.instead_of_figures(target, who).total(outcome, verdict)
        if outcome.success and weapon.damage != "0":
            thrown = play.dice.roll(weapon.damage)
            say.roll("Damage", thrown)
            wounds.hurt(play, target, max(0, thrown.total))

    threat = Threat(weapon.name, check.prospect, lambda: max(0, average(weapon.damage)), melee=weapon.range is None)
    return Plan(order, resolve, cost=1, threat=threat)
