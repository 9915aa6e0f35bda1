"""An attack worked out up to the dice. All that can refuse it is here, and nothing here changes anything."""

from dataclasses import dataclass

from rules.engine import effects
from rules.engine.checks import Check
from rules.engine.report import named
from rules.engine.word_dms import word_dm, word_of
from rules.games.hostile_intent import arms, explosives, melee, profile, shooting, tasks, vehicles
from rules.games.hostile_intent.gear import Weapon
from rules.games.hostile_intent.sheet import Carried, Mounted, Order, Play, Scene, Target
from rules.text import units
from rules.text.names import counted
from rules.text.refusal import Refusal

_LOADS = {"stun grenade": "Stun Grenade", "smoke grenade": "Smoke Grenade"}


@dataclass(frozen=True, slots=True)
class Shot:
    target: Target
    check: Check


@dataclass(frozen=True, slots=True)
class Plan:
    weapon: Carried
    payload: Weapon  # What does the harm: the weapon itself, or a launcher's grenade.
    shots: list[Shot]
    bystanders: list[Target]  # Near an explosion.
    pulled: bool  # A blunt weapon is used to stun.


def plan_attack(play: Play, order: Order) -> Plan:
    weapon = arms.chosen(play, order)
    _check_ready(play, order, weapon)
    payload = _payload(play, order, weapon)
    targets, bystanders = _targets(order, weapon, payload)
    spread = "spread" in order.situation or len(targets) > 1
    _check_shots(play, weapon, len(targets), spread=spread)
    pulled = "stun" in order.situation and not payload.stun
    if pulled and not weapon.blunt:
        raise Refusal(f"{weapon.name} cannot stun. Only a blunt weapon can, such as a Cudgel.")
    aimed_at = {target.piece.id for target in order.targets if target.piece}
    aim = order.actor.sheet.tempo.aim
    aim = aim if aim and aim.fresh and (aim.target is None or aim.target in aimed_at) else None
    shots = []
    for target in targets:
        vehicles.require_exposed(play, order.actor, target, payload)
        if weapon.category == "melee":
            metres, modifiers = melee.distance(play, order), melee.modifiers(play, order, weapon, target)
        else:
            metres = play.space.range_to(order, target.piece)
            modifiers = shooting.modifiers(play, order, weapon, target, aim, spread=spread)
        modifiers += shooting.vehicle_dms(play, order, target)
        modifiers += named(word_dm(play, "stun") if pulled else None, *tasks.typed_dms(play, order))
        label = f"{weapon.name} at {units.show_metres(metres)} ({profile.band_at(metres, play.catalogue)})"
        shots.append(Shot(target, tasks.task(play, label, modifiers)))
    return Plan(weapon, payload, shots, bystanders, pulled)


def _check_ready(scene: Scene, order: Order, weapon: Carried) -> None:
    if weapon.category == "charge":
        raise Refusal(f"{weapon.name} is a charge. Set it off with /act place charge, or name another weapon.")
    vehicle = scene.vehicle_of(order.actor)
    if not isinstance(weapon, Mounted) or vehicle is None:
        return
    if weapon.destroyed or vehicle.sheet.destroyed:
        raise Refusal(f"{weapon.name} is destroyed. Name another weapon.")
    if vehicles.is_powerless(vehicle.sheet) or effects.find(vehicle, vehicles.STALLED):
        raise Refusal(f"{weapon.name} has no power. Name another weapon.")


def _payload(scene: Scene, order: Order, weapon: Weapon) -> Weapon:
    load = word_of(scene, order.situation, "load")
    if load and weapon.category != "launcher":
        raise Refusal(f"“{load}” is for a grenade launcher. To throw one, name it as the weapon.")
    return scene.catalogue.weapons[_LOADS[load]] if load else weapon


def _targets(order: Order, weapon: Weapon, payload: Weapon) -> tuple[list[Target], list[Target]]:
    """Those who are each attacked, and those who only stand near."""
    placed = any(target.piece is None or target.metres is not None for target in order.targets)
    if payload.explodes and (placed or not profile.is_auto(weapon)):
        if "spread" in order.situation:
            raise Refusal("Spread needs an automatic weapon and plain names, with no spot or distance.")
        primary, bystanders = explosives.split_targets(order.targets)
        return [primary], bystanders
    if placed:
        raise Refusal(f"{weapon.name} is no explosive, so its targets take no spot or distance. Use the option range.")
    if any(target.piece is order.actor for target in order.targets):
        raise Refusal(f"{order.actor.name} cannot attack {order.actor.name}. Name the other targets only.")
    return order.targets, []


def _check_shots(scene: Scene, weapon: Carried, targets: int, *, spread: bool) -> None:
    if spread and not profile.is_auto(weapon):
        raise Refusal(f"{weapon.name} has no autofire, so it attacks one target at a time.")
    if spread and targets > weapon.auto:
        raise Refusal(f"{weapon.name} can spread over {weapon.auto} targets at most.")
    left = profile.shots_left(weapon, scene.catalogue)
    if left == 0:
        way = (
            "Name another weapon." if weapon.explodes and not weapon.is_gun else "Use /reload, or name another weapon."
        )
        raise Refusal(f"{weapon.name} has no shots left. {way}")
    if left is not None and left < targets:
        raise Refusal(f"{weapon.name} has {counted(left, 'shot')} left, and each target takes one.")
