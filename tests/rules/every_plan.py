"""All the plans that are open to a combatant, where a menu looks only for the likeliest."""

from itertools import product

from rules.engine.orders import Order, Target
from rules.engine.plans import try_plan
from rules.engine.state import Combatant
from rules.engine.words import AIMED, Situation, words_for


def every_plan(scene, who, viewer):
    """With no breach: each action, with each weapon, at each piece that the viewer sees."""
    for action in scene.rules.actions:
        for order in _orders(scene, who, viewer, action) if viewer.referee or not action.referee_only else ():
            if not scene.held_up_by(order) and (planned := try_plan(scene, order)) and not planned.breaches:
                yield planned


def _orders(scene, who, viewer, action):
    vehicle = scene.vehicle_of(who) if action.command == "vehicle-turn" else None
    waiting = next((each for each in scene.encounter.waiting if each.defender == who.id), None)
    if action.command == "vehicle-turn" and not (vehicle and scene.driver(vehicle) is who):
        return
    weapons = list(scene.rules.combat.weapons(scene, who)) if action.takes_weapon else [None]
    skills = scene.rules.combat.skills(scene, who) if action.command == "check" else [""]
    manners = [Situation()]
    if scene.rules.actions_of("aim") and AIMED in words_for(scene.catalogue.words, action.name):
        manners.append(Situation({AIMED: None}))
    for targets, weapon, skill, manner in product(_targets(scene, viewer, action), weapons, skills, manners):
        yield Order(action, who, viewer, targets, manner, weapon=weapon, skill=skill, vehicle=vehicle, waiting=waiting)


def _targets(scene, viewer, action):
    if action.targets in ("none", "optional"):
        yield []
    for piece in scene.visible(viewer) if action.targets != "none" else ():
        if isinstance(piece, Combatant):
            yield [Target(piece)]
        elif action.takes_any_target:
            yield [Target(vehicle=piece)]
