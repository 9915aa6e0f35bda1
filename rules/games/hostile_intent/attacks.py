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

_LOADS = {"stun grenade": "Stun Grenade", "smoke grenade": "Smoke Grenade"}  # What a launcher fires, by situation word.
_MELEE_GROUPS = ("stance", "cover", "difficulty")  # The groups of situation words that count in melee.


@dataclass(slots=True)
class ReadyAttack:
    """An attack that has passed every check, with all that is needed to roll it."""

    order: Order
    name: str  # The weapon's name as its bearer types it, such as `Rifle 2`.
    carried: Carried
    weapon: Weapon  # The figures as it is used: a thrown dagger has those of a thrown weapon.
    payload: Weapon  # What does the harm: the weapon itself, or a launcher's grenade.
    shots: list[tuple[Target, Check]]  # Each target, with the roll to hit it.
    bystanders: list[Target]  # Those who were named as being near an explosion.
    pulled: bool  # Whether a blunt weapon is used to stun, for half its damage.
    melee_range: float  # The range in metres to set after the attack, if it is a blow.


def attack(scene: Scene, order: Order) -> Plan:
    """Plan a shot, a throw or a blow, with one roll to hit for each target, or just one for most explosives.

    It costs a significant action, and a minor one more with the word `aimed`. Refuse a weapon that is not ready, lacks
    the shots or cannot stun as asked, and a target that it cannot reach or hit. Shooting while low behind full cover is
    a breach of the rules.
    """
    name, carried = weapons.chosen(scene, order)
    _check_ready(scene, order, carried)
    weapon = _as_thrown(scene, carried.weapon) if "thrown" in order.situation else carried.weapon
    payload = _payload(scene, order, weapon)
    melee = weapon.category == "melee"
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
            metres = melee_range
            modifiers = _melee_modifiers(scene, order, weapon, target, metres)
        else:
            metres = scene.space.range_to(order, target.piece)
            modifiers = shooting.modifiers(scene, order, carried, weapon, target, metres, spread=spread)
        modifiers += shooting.vehicle_dms(scene, order, target)
        modifiers += named(scene.word_dm("stun") if pulled else None, *checks.typed_dms(scene, order))
        label = f"{weapon.name} at {scene.show_distance(metres)} ({weapons.band_at(metres, scene.catalogue)})"
        if AIMED in order.situation and not melee:
            label += ", aimed"
        shots.append((target, checks.task(scene, label, modifiers)))
    planned = ReadyAttack(order, name, carried, weapon, payload, shots, bystanders, pulled, melee_range)

    breaches = []
    if not melee and shooting.keeps_head_down(scene, order.actor):
        breaches.append(f"{order.actor.name} is low behind full cover, and should stand to shoot.")
    cost = initiative.significant(scene)
    if AIMED in order.situation:
        cost += 1
    return Plan(order, partial(_resolve, planned), cost, breaches, _threat(scene, planned), reach=reach)


def _threat(scene: Scene, attack: ReadyAttack) -> Threat:
    """Sum up an attack for menus and the tactic: its chance and harm against the first target, and who is at risk."""
    _, check = attack.shots[0]
    return Threat(
        attack.name,
        check.prospect,
        partial(_mean_harm, scene, attack),
        attack.weapon.category == "melee",
        _usual_blast_radius(attack.payload),
        opposed=False,
        is_exact=not (attack.payload.explodes or attack.pulled),
        risks=partial(_at_risk, scene, attack),
    )


def _usual_blast_radius(payload: Weapon) -> float:
    """Return the metres within which an explosive harms bystanders on average; 0 with no blast or fragments.

    Fragments fly to twice their radius.
    """
    if payload.frag:
        return 2 * average(payload.frag)
    return average(payload.blast) if payload.blast else 0


def _check_ready(scene: Scene, order: Order, carried: Carried) -> None:
    """Refuse an attack with a charge, a thrown weapon not yet picked up, or a vehicle's destroyed or unpowered one."""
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
    """Divide an order's targets into those who are each rolled against, and those who only stand near an explosion.

    An explosive is rolled against one target, but an automatic one that is given only plain names is rolled against
    each. Refuse a spot or a distance without an explosive, and a spread of an explosive that has one target. Where each
    is rolled against, refuse an attack on oneself.
    """
    has_position = any(target.piece is None or target.metres is not None for target in order.targets)
    if payload.explodes and (has_position or not weapon.is_auto):
        if "spread" in order.situation:
            raise Refusal("Spread needs an automatic weapon and plain names, with no spot or distance.")
        primary, bystanders = explosives.split_targets(order.targets)
        return [primary], bystanders
    if has_position:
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
    left = carried.left
    if not left:
        way = "Name" if weapon.is_consumable else "Use /reload, or name"
        raise Refusal(f"{weapon.name} has no shots left. {way} another weapon.")
    if left < targets:
        raise Refusal(f"{weapon.name} has {counted(left, 'shot')} left, and each target takes one.")


def _striking_distance(scene: Scene, order: Order, weapon: Weapon) -> tuple[float, float | None]:
    """Return a blow's range in metres, and the plan's reach: a reach weapon's length if that is used, else None.

    A typed range holds. Otherwise the attacker steps right up, except that on a map a reach weapon strikes from where
    its bearer stands if it can, or stops at its length if there is no room or no time to get nearer. Refuses if its
    bearer is held in place or aboard a vehicle, or has no way to get that near.
    """
    figures = scene.catalogue.figures.shooting
    target = order.targets[0].piece
    toe_to_toe = figures.typical["Personal"]
    length = figures.edges["Close"]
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
    blow_cost = initiative.significant(scene)
    try:
        trip = moves.approach(scene, order, target, blow_cost)
    except Refusal:
        return False
    return trip is None or not scene.rules.allowance.overspent(scene, order.actor, trip.cost + blow_cost)


def _melee_modifiers(scene: Scene, order: Order, weapon: Weapon, target: Target, metres: float) -> list[Modifier]:
    """List a blow's modifiers: skill, STR, lasting effects, weapon, reach, stance, cover and any parry.

    Refuses a prone attacker, and a target beyond the weapon's reach.
    """
    attacker = order.actor
    if defence.stance_of(scene, attacker) == "prone":
        raise Refusal(f"{attacker.name} is prone and cannot make a melee attack. Get up with /act stand.")
    return [
        *checks.ability(scene, attacker, weapons.skill_of(weapon), "STR", weapons.speciality_of(weapon)),
        *named(
            *weapons.to_hit(weapon, scene.catalogue),
            _reach_dm(scene, weapon, metres),
            _relative_stance(scene, order, target),
            # Only typed cover and a closed vehicle count, since an attacker who closes in gets round the rest.
            shooting.cover(scene, order, target, order.situation, low=False),
            defence.guard_dm(scene, target.combatant, initiative.PARRYING),
        ),
    ]


def _reach_dm(scene: Scene, weapon: Weapon, metres: float) -> Modifier | None:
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
    """Return the average damage that a hit does to the first target: the dice and the Effect, less the armour.

    A pulled blow does half. It is 0 for a weapon with no damage, or a stunning one against a vehicle.
    """
    target, check = attack.shots[0]
    dice = weapons.damage_dice(attack.payload, scene.catalogue)
    if not average(dice) or (target.vehicle and attack.payload.stun):
        return 0
    armour = wounds.armour_against(target.piece, wounds.Penetration.of(attack.payload))
    sure_effect = scene.catalogue.figures.wounds.sure_effect
    adds_effect = _adds_effect(attack)

    def harm(effect: int) -> float:
        """Return the average damage of a hit with this Effect."""
        least = 1 if target.combatant and effect >= sure_effect else 0
        return mean_over(dice, armour - effect if adds_effect else armour, least)

    return check.mean_on_success(harm) / (2 if attack.pulled else 1)


def _adds_effect(attack: ReadyAttack) -> bool:
    """Whether the Effect of the roll to hit adds to the damage, as it does for all but a thrown explosive."""
    return not (attack.weapon.category == "thrown" and attack.payload.explodes)


def _at_risk(scene: Scene, attack: ReadyAttack) -> list[Fighter]:
    """List whom a miss may hit instead: the first target's nearest neighbour for a shot into melee, else nobody.

    An explosive lists nobody.
    """
    target, _ = attack.shots[0]
    if attack.payload.explodes or not _may_stray(scene, attack, target):
        return []
    neighbour = _nearest_to(scene, attack, target)
    return [neighbour] if neighbour else []


def _resolve(attack: ReadyAttack, play: Play) -> None:
    """Roll and report each shot or blow of an attack, with its damage, and make the weapon the one in hand.

    Then a blow sets the range to its target, a thrown blade is marked as dropped, and any other weapon spends its
    shots. A gun fired in zero g calls for a roll against its recoil.
    """
    order = attack.order
    attacker = order.actor
    weapon = attack.weapon
    attacker.last_weapon = attack.name
    for target, check in attack.shots:
        _roll_to_hit(play, attack, target, check)
    if weapon.category == "melee":
        if piece := order.targets[0].piece:
            play.space.set_range(attacker, piece, attack.melee_range)
        _flag_ranged_words(play, order)
    elif attack.carried.weapon.category == "melee":
        attack.carried.dropped = True
        play.figures_of(attacker).note(f"{weapon.name}: /reload picks it up.")
    elif attack.carried.full:
        attack.carried.use(len(attack.shots))
        if play.is_watched:
            play.figures_of(attacker).note(f"{attack.name}: {attack.carried.supply}.")
    shooting.roll_recoil(play, order, attack.carried)


def _flag_ranged_words(play: Play, order: Order) -> None:
    """Report a flag if the order for a blow has situation words that do nothing in melee, such as `aimed`."""
    words = play.catalogue.words
    idle = [word for word in order.situation if word != "stun" and words[word].group not in _MELEE_GROUPS]
    if idle:
        said = listed(["aiming" if word == AIMED else word for word in idle])
        play.about(order.actor).tell("flag", f"No effect in melee: {said}. For a modifier of your own, use dm.")


def _roll_to_hit(play: Play, attack: ReadyAttack, target: Target, check: Check) -> None:
    """Roll and report one shot or blow with its hit location, and deal its damage, explosion or stray shot."""
    attacker = attack.order.actor
    payload = attack.payload
    outcome = check.roll(play.dice)
    # The timing die is always rolled, so that typed dice keep their order, but is told only where it counts.
    timing = checks.roll_timing(play)
    say = play.about(attacker, target.piece)
    whom = target.in_headline if target.piece or target.square else "the spot"
    say.result(outcome.success, f"{attacker.name} hits {whom}", f"{attacker.name} misses {whom}", "hit")
    checks.tell_task(say, outcome, "hit", "miss")
    stun = attack.pulled or payload.stun is not None
    has_location = not (target.vehicle or payload.explodes or payload.area or stun)
    location = play.catalogue.tables.locations.by_timing[timing.total - 1] if has_location else None
    if outcome.success and location:
        say.roll("Hit location", timing, verdict=location)
    elif outcome.success and target.vehicle:
        say.roll("Hit location", timing, verdict=f"row {timing.total} of the vehicle's table")
    else:
        say.moot("Hit location", timing)
    blow = damage.Blow(wounds.Penetration.of(payload), timing.total, location or "torso", stun)
    sure = outcome.margin >= play.catalogue.figures.wounds.sure_effect
    effect = named(Modifier("Effect", outcome.margin)) if _adds_effect(attack) else []
    if payload.explodes:
        at = blasts.aimed_at(play, attack.order, target)
        explosion = explosives.Explosion(attacker, payload, blow, target, attack.bystanders, at)
        if outcome.success:
            explosives.explode(play, explosion, effect, shared=bool(play.option(TO_THE_LETTER)), sure=sure)
        else:
            explosives.scatter(play, say, explosion, outcome)
    elif outcome.success:
        damage.deal(play, target, _roll_damage(play, say, attack, effect), blow, sure=sure)
    elif _may_stray(play, attack, target):
        _roll_stray_shot(play, say, attack, target, blow)


def _roll_damage(play: Play, say: Teller, attack: ReadyAttack, effect: list[Modifier]) -> int:
    """Roll and report an attack's damage plus `effect`, and return it before armour. A pulled blow does half.

    `effect` holds the Effect of the roll to hit, or is empty if that does not count. The result is at least 0.
    """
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
    piece = target.piece
    if piece is None:
        return None
    space = scene.space
    others = (who for who in scene.in_the_open if who is not piece and who is not attack.order.actor)
    in_sight = (who for who in others if not who.sheet.dead and space.in_sight(who, piece))
    nearest = min(in_sight, key=lambda who: space.between(who, piece), default=None)
    if nearest and space.between(nearest, piece) < scene.catalogue.figures.shooting.edges["Personal"]:
        return nearest
    return None


def _roll_stray_shot(play: Play, say: Teller, attack: ReadyAttack, target: Target, blow: damage.Blow) -> None:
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
        damage.deal(play, Target(neighbour), amount, blow)
    else:
        say.note(f"The referee deals that to whoever is nearest {target.name}, with /damage.")
