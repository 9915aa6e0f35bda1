"""An attack: what can refuse it, the modifiers of melee, and the roll that leads to the wound."""

from dataclasses import dataclass
from functools import partial

from rules.engine import AIMED, TO_THE_LETTER, Check, Modifier, Piece, Teller, Threat, average, effects, named, total_of
from rules.engine.means import mean_over
from rules.engine.places import blasts, moves
from rules.space.squares import centre
from rules.text import Refusal, counted, listed
from . import checks, damage, defence, explosives, initiative, shooting, vehicles, weapons, wounds
from .catalogue import Weapon
from .sheet import Carried, Fighter, Mounted, Order, Plan, Play, Scene, Target

_LOADS = {"stun grenade": "Stun Grenade", "smoke grenade": "Smoke Grenade"}
_MELEE_GROUPS = ("stance", "cover", "difficulty")


@dataclass(slots=True)
class ReadyAttack:
    """An attack worked out up to the dice."""

    order: Order
    name: str  # The weapon's, as it is typed.
    carried: Carried
    weapon: Weapon  # As it is used: a thrown dagger has a thrown weapon's figures.
    payload: Weapon  # What does the harm: the weapon itself, or a launcher's grenade.
    shots: list[tuple[Target, Check]]
    bystanders: list[Target]  # Named as near an explosion.
    pulled: bool  # A blunt weapon is used to stun.
    melee_range: float  # The range in metres to set after the attack, if it is a blow.


def attack(scene: Scene, order: Order) -> Plan:
    """Plan a shot, a throw or a blow, with one check for each target."""
    name, carried = weapons.chosen(scene, order)
    _check_ready(scene, order, carried)
    weapon = _as_thrown(scene, carried.weapon) if "thrown" in order.situation else carried.weapon
    payload, melee = _payload(scene, order, weapon), weapon.category == "melee"
    targets, bystanders = _targets(order, weapon, payload)
    spread = "spread" in order.situation or len(targets) > 1
    _check_shots(carried, len(targets), spread=spread)
    pulled = "stun" in order.situation and not payload.stun
    if pulled and not weapon.blunt:
        raise Refusal(f"{weapon.name} cannot stun. Only a blunt weapon can, such as a Cudgel.")
    melee_range, reach = _striking_distance(scene, order, weapon)
    shots = []
    for target in targets:
        vehicles.require_exposed(scene, order.actor, target, payload)
        if melee:
            metres, modifiers = melee_range, _melee_modifiers(scene, order, weapon, target, melee_range)
        else:
            metres = scene.space.range_to(order, target.piece)
            modifiers = shooting.modifiers(scene, order, carried, weapon, target, metres, spread=spread)
        modifiers += shooting.vehicle_dms(scene, order, target)
        modifiers += named(scene.word_dm("stun") if pulled else None, *checks.typed_dms(scene, order))
        label = f"{weapon.name} at {scene.show_distance(metres)} ({weapons.band_at(metres, scene.catalogue)})"
        shots.append((target, checks.task(scene, label, modifiers)))
    blast = _usual_reach(payload)
    planned = ReadyAttack(order, name, carried, weapon, payload, shots, bystanders, pulled, melee_range)
    harm, risks = partial(_mean_harm, scene, planned), partial(_at_risk, scene, planned)
    is_exact = not (payload.explodes or pulled)
    threat = Threat(name, shots[0][1].prospect, harm, melee, blast, opposed=False, is_exact=is_exact, risks=risks)
    resolve = partial(_resolve, planned)
    ducking = not melee and shooting.keeps_head_down(scene, order.actor)
    breaches = [f"{order.actor.name} is low behind full cover, and should stand to shoot."] if ducking else []
    return Plan(
        order, resolve, initiative.significant(scene) + (AIMED in order.situation), breaches, threat, reach=reach
    )


def _usual_reach(payload: Weapon) -> float:
    """The metres within which an explosive usually harms bystanders. Fragments fly to twice their radius."""
    if payload.frag:
        return 2 * average(payload.frag)
    return average(payload.blast) if payload.blast else 0


def _check_ready(scene: Scene, order: Order, carried: Carried) -> None:
    """Refuse an attack with a charge, or with a weapon that has been thrown, is destroyed or has no power."""
    if carried.weapon.category == "charge":
        raise Refusal(f"{carried.name} is a charge. Set it off with /act place charge, or name another weapon.")
    if carried.dropped:
        raise Refusal(f"{carried.name} has been thrown. Pick it up with /reload, or name another weapon.")
    vehicle = scene.vehicle_of(order.actor)
    if not isinstance(carried, Mounted) or vehicle is None:
        return
    if carried.destroyed or vehicle.sheet.destroyed:
        raise Refusal(f"{carried.name} is destroyed. Name another weapon.")
    if vehicles.is_out(vehicle.sheet, "power plant") or effects.find(vehicle, vehicles.STALLED):
        raise Refusal(f"{carried.name} has no power. Name another weapon.")


def _as_thrown(scene: Scene, weapon: Weapon) -> Weapon:
    """Return a weapon with the figures that it has when thrown. Refuses one that is not made for throwing."""
    throwable = scene.catalogue.figures.melee.throwable
    if weapon.category == "thrown":
        return weapon
    if weapon.category != "melee" or weapon.name not in throwable:
        raise Refusal(f"{weapon.name} is not made for throwing. A {listed(throwable, 'or')} is.")
    return weapon.model_copy(update={"category": "thrown", "band": None, "skill": None, "speciality": None})


def _payload(scene: Scene, order: Order, weapon: Weapon) -> Weapon:
    """Return what does an attack's harm: the grenade loaded into a launcher, or else the weapon itself.

    Refuse a load for any other weapon.
    """
    load = scene.word_of(order.situation, "load")
    if load and weapon.category != "launcher":
        raise Refusal(f"“{load}” is for a grenade launcher. To throw one, name it as the weapon.")
    return scene.catalogue.weapons[_LOADS[load]] if load else weapon


def _targets(order: Order, weapon: Weapon, payload: Weapon) -> tuple[list[Target], list[Target]]:
    """Divide the targets into those who are each attacked, and those who only stand near an explosion.

    Refuse a spot or a distance without an explosive or with a spread, and a plain attack on oneself.
    """
    placed = any(target.piece is None or target.metres is not None for target in order.targets)
    if payload.explodes and (placed or not weapon.is_auto):
        if "spread" in order.situation:
            raise Refusal("Spread needs an automatic weapon and plain names, with no spot or distance.")
        primary, bystanders = explosives.split_targets(order.targets)
        return [primary], bystanders
    if placed:
        raise Refusal(f"{weapon.name} is no explosive, so its targets take no spot or distance. Use the option range.")
    if any(target.piece is order.actor for target in order.targets):
        raise Refusal(f"{order.actor.name} cannot attack {order.actor.name}. Name the other targets only.")
    return order.targets, []


def _check_shots(carried: Carried, targets: int, *, spread: bool) -> None:
    """Refuse an attack on more targets than the weapon can spread over, or has shots left for.

    Also refuse a spread without autofire.
    """
    weapon = carried.weapon
    if spread and not weapon.is_auto:
        raise Refusal(f"{weapon.name} has no autofire, so it attacks one target at a time.")
    if spread and targets > weapon.auto:
        raise Refusal(f"{weapon.name} can spread over {weapon.auto} targets at most.")
    if weapon.capacity is None:
        return
    if not carried.left:
        way = "Name" if weapon.is_consumable else "Use /reload, or name"
        raise Refusal(f"{weapon.name} has no shots left. {way} another weapon.")
    if carried.left < targets:
        raise Refusal(f"{weapon.name} has {counted(carried.left, 'shot')} left, and each target takes one.")


def _striking_distance(scene: Scene, order: Order, weapon: Weapon) -> tuple[float, float | None]:
    """Return a blow's range in metres, and the plan's reach: a reach weapon's length if that is used, else None.

    A typed range holds. Otherwise the attacker steps right up, except that on a map a reach weapon strikes from where
    its bearer stands if it can, or stops at its length if there is no room or no time to get nearer.
    """
    figures, target = scene.catalogue.figures.shooting, order.targets[0].piece
    toe_to_toe, length = figures.typical["Personal"], figures.edges["Close"]
    if order.range is not None:
        return order.range, None
    if not (weapon.category == "melee" and weapon.reach and target and scene.space.are_placed(order.actor, target)):
        return toe_to_toe, None
    metres = scene.space.between(order.actor, target)
    if metres <= length and scene.space.in_sight(order.actor, target):
        return metres, length
    if _can_step_up(scene, order, target):
        return toe_to_toe, None
    trip = moves.approach(scene, order, target, initiative.significant(scene), length)
    there = scene.space.place(target)
    assert trip is not None
    assert trip.route is not None
    assert there is not None
    return scene.space.apart(centre(trip.route.end), there), length


def _can_step_up(scene: Scene, order: Order, target: Piece) -> bool:
    """Whether there is a way to a square next to the target, and time to take it and still strike."""
    blow = initiative.significant(scene)
    try:
        trip = moves.approach(scene, order, target, blow)
    except Refusal:
        return False
    return trip is None or not scene.rules.allowance.overspent(scene, order.actor, trip.cost + blow)


def _melee_modifiers(scene: Scene, order: Order, weapon: Weapon, target: Target, metres: float) -> list[Modifier]:
    """List a blow's modifiers: skill, STR, weapon, reach, stance, cover and any parry. Refuses a prone attacker."""
    attacker = order.actor
    if defence.stance_of(scene, attacker) == "prone":
        raise Refusal(f"{attacker.name} is prone and cannot make a melee attack. Get up with /act stand.")
    return [
        *checks.ability(scene, attacker, weapons.skill_of(weapon), "STR", weapons.speciality_of(weapon)),
        *named(
            *weapons.to_hit(weapon, scene.catalogue),
            _reach(scene, weapon, metres),
            _relative_stance(scene, order, target),
            # One who closes in gets round lasting cover, but not into a vehicle. Stance has its own DM here.
            shooting.cover(scene, order, target, order.situation, low=False),
            defence.guard_dm(scene, target.combatant, initiative.PARRYING),
        ),
    ]


def _reach(scene: Scene, weapon: Weapon, metres: float) -> Modifier | None:
    """Return the modifier for a blow at Close range, or None at Personal.

    Refuses a target beyond the weapon's reach.
    """
    band = weapons.band_at(metres, scene.catalogue)
    if band == "Personal":
        return None
    if band == "Close" and weapon.reach:
        return Modifier("reach", scene.catalogue.figures.melee.reach_dm)
    bands = "Personal and Close" if weapon.reach else "Personal"
    raise Refusal(f"{weapon.name} strikes at {bands} range only, not {band}. Leave the range out to close in.")


def _relative_stance(scene: Scene, order: Order, target: Target) -> Modifier | None:
    """Return a blow's modifier for the attacker's stance against the target's; None if the target is no combatant."""
    if target.combatant is None:
        return None
    heights = scene.catalogue.tables.stance.model_dump()
    own = defence.stance_of(scene, order.actor) or "standing"
    theirs = scene.word_of(scene.space.around(order, target), "stance") or "standing"
    return Modifier(f"{own} against {theirs}", heights[own] - heights[theirs])


def _mean_harm(scene: Scene, attack: ReadyAttack) -> float:
    """What a hit does to the first target in the long run: the dice and the Effect, less the armour."""
    target, check = attack.shots[0]
    dice, sure = weapons.damage_dice(attack.payload, scene.catalogue), scene.catalogue.figures.wounds.sure_effect
    if not average(dice) or (target.vehicle and attack.payload.stun):
        return 0
    armour = wounds.armour_against(target.piece, wounds.Bite.of(attack.payload))
    adds_effect = not (attack.weapon.category == "thrown" and attack.payload.explodes)

    def harm(effect: int) -> float:
        least = 1 if target.combatant and effect >= sure else 0
        return mean_over(dice, armour - effect if adds_effect else armour, least)

    return check.mean_on_success(harm) / (2 if attack.pulled else 1)


def _at_risk(scene: Scene, attack: ReadyAttack) -> list[Fighter]:
    """List whom a miss may hit instead: the first target's nearest neighbour for a shot into melee, else nobody."""
    target = attack.shots[0][0]
    if attack.payload.explodes or not _may_stray(scene, attack, target):
        return []
    neighbour = _nearest_to(scene, attack, target)
    return [neighbour] if neighbour else []


def _resolve(attack: ReadyAttack, play: Play) -> None:
    """Roll and report each shot of an attack, and then spend its ammunition and apply any recoil.

    A blow sets the range instead, and a thrown melee weapon is marked as dropped.
    """
    order, weapon, attacker = attack.order, attack.weapon, attack.order.actor
    attacker.last_weapon = attack.name
    for target, check in attack.shots:
        _roll_to_hit(play, attack, target, check)
    if weapon.category == "melee":
        _close_in(play, order, attack.melee_range)
    elif attack.carried.weapon.category == "melee":
        attack.carried.dropped = True
        play.figures_of(attacker).note(f"{weapon.name}: /reload picks it up.")
    elif attack.carried.full:
        attack.carried.use(len(attack.shots))
        play.figures_of(attacker).note(f"{attack.name}: {attack.carried.supply}.")
    shooting.ride_recoil(play, order, attack.carried)


def _close_in(play: Play, order: Order, metres: float) -> None:
    """Set the range after a blow, and flag any typed words that do nothing in melee."""
    if piece := order.targets[0].piece:
        play.space.set_range(order.actor, piece, metres)
    words = play.catalogue.words
    if idle := [word for word in order.situation if word != "stun" and words[word].group not in _MELEE_GROUPS]:
        said = listed(["aiming" if word == AIMED else word for word in idle])
        play.about(order.actor).tell("flag", f"No effect in melee: {said}. For a modifier of your own, use dm.")


def _roll_to_hit(play: Play, attack: ReadyAttack, target: Target, check: Check) -> None:
    """Roll and report one shot or blow with its hit location, and deal its damage, explosion or stray shot."""
    attacker, payload = attack.order.actor, attack.payload
    outcome, timing = check.roll(play.dice), checks.roll_timing(play)
    say, whom = play.about(attacker, target.piece), target.name if target.piece or target.square else "the spot"
    say.result(outcome.success, f"{attacker.name} hits {whom}", f"{attacker.name} misses {whom}", "hit")
    checks.tell_task(say, outcome, "hit", "miss")
    stun = attack.pulled or payload.stun is not None
    has_location = not (target.vehicle or payload.explodes or payload.area or stun)
    location = play.catalogue.tables.locations.by_timing[timing.total - 1] if has_location else None
    # The timing die is always rolled, so that typed dice keep their order, but is told only where it counts.
    if outcome.success and location:
        say.roll("Hit location", timing, verdict=location)
    elif outcome.success and target.vehicle:
        say.roll("Hit location", timing, verdict=f"row {timing.total} of the vehicle's table")
    else:
        say.moot("Hit location", timing)
    blow = damage.Blow(wounds.Bite.of(payload), timing.total, location or "torso", stun)
    sure = outcome.margin >= play.catalogue.figures.wounds.sure_effect
    thrown_grenade = attack.weapon.category == "thrown" and payload.explodes
    effect = [] if thrown_grenade else named(Modifier("Effect", outcome.margin))
    if payload.explodes:
        at = blasts.aimed_at(play, attack.order, target)
        burst = explosives.Burst(attacker, payload, blow, target, attack.bystanders, at)
        if outcome.success:
            explosives.explode(play, burst, effect, shared=bool(play.option(TO_THE_LETTER)), sure=sure)
        else:
            explosives.scatter(play, say, burst, outcome)
    elif outcome.success:
        damage.land(play, target, _roll_damage(play, say, attack, effect), blow, sure=sure)
    elif _may_stray(play, attack, target):
        _stray(play, say, attack, target, blow)


def _roll_damage(play: Play, say: Teller, attack: ReadyAttack, effect: list[Modifier]) -> int:
    """Roll and report an attack's damage with the Effect, and return it before armour. A pulled blow does half."""
    thrown = play.dice.roll(weapons.damage_dice(attack.payload, play.catalogue))
    amount = max(0, thrown.total + total_of(effect)) // (2 if attack.pulled else 1)
    label = "Stun damage" if attack.pulled or attack.payload.stun else "Damage"
    say.roll(label, thrown, effect, f"halved to {amount}" if attack.pulled else "")
    return amount


def _may_stray(scene: Scene, attack: ReadyAttack, target: Target) -> bool:
    """Whether a miss may hit somebody else, which is so only for a shot or a throw into melee."""
    return attack.weapon.category != "melee" and "into melee" in scene.space.around(attack.order, target)


def _nearest_to(scene: Scene, attack: ReadyAttack, target: Target) -> Fighter | None:
    """Return the living combatant nearest the target, in its sight and within Personal range of it, or None.

    The attacker and the hidden do not count.
    """
    piece, space = target.piece, scene.space
    others = (who for who in scene.in_the_open if who is not piece and who is not attack.order.actor)
    in_sight = (who for who in others if piece and not who.sheet.dead and space.in_sight(who, piece))
    nearest = min(in_sight, key=lambda who: space.between(who, piece), default=None)
    if nearest and space.between(nearest, piece) < scene.catalogue.figures.shooting.edges["Personal"]:
        return nearest
    return None


def _stray(play: Play, say: Teller, attack: ReadyAttack, target: Target, blow: damage.Blow) -> None:
    """Roll whether a miss into melee hits whoever is nearest the target, and deal its damage.

    If no neighbour is known, the damage is rolled for the referee to deal.
    """
    figures = play.catalogue.figures.shooting
    outcome = Check("Stray shot", "1d6", figures.stray_shot).roll(play.dice)
    neighbour = _nearest_to(play, attack, target)
    victim = neighbour.name if neighbour else "a neighbour"
    say.check(outcome, f"hits {victim}" if outcome.success else "hits nobody")
    if not outcome.success:
        return
    amount = _roll_damage(play, say, attack, [])
    if neighbour:
        play.about(neighbour).note(f"Hit location: {blow.location}, on a {blow.row}.")
        damage.land(play, Target(neighbour), amount, blow)
    else:
        say.note(f"The referee deals that to whoever is nearest {target.name}, with /damage.")
