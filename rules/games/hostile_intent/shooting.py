"""Ranged attacks: aiming, reloading, their modifiers, and recoil without gravity."""

from rules.engine import AIMED, TO_THE_LETTER, Aim, Modifier, Piece, Situation, effects, group_of, named
from rules.sheets import reloading
from rules.text import Refusal
from . import checks, defence, initiative, vehicles, weapons
from .catalogue import BANDS, Weapon
from .figures import BandName
from .sheet import Carried, Fighter, Mounted, Order, Plan, Play, Scene, Target

DISORIENTED = "disoriented"
_FULL_COVER = "full cover"


def aim(scene: Scene, order: Order) -> Plan:
    """Plan an Aim action, at a target or at nothing in particular. Refuse an aim at oneself.

    The first Aim action spares a shot in this round the penalty for snap fire. Each further one adds 1 to the shot, up
    to the game's limit. Aiming at another target starts again.
    """
    who = order.actor
    piece = order.targets[0].piece if order.targets else None
    if piece is who:
        raise Refusal(f"{who.name} cannot aim at {who.name}. Name another target, or none.")

    def resolve(play: Play) -> None:
        """Add one Aim action to the actor's aim, and report what a shot gains by it."""
        who.sheet.aim = _next_aim(play, order)
        bonus = who.sheet.aim.actions - 1
        say = play.about(who, piece)
        say.headline(f"{who.name} aims at {piece.name}" if piece else f"{who.name} aims")
        say.note(f"A shot this round takes +{bonus}." if bonus else "A shot this round is not snap fire.")

    return Plan(order, resolve, cost=1)


def _next_aim(scene: Scene, order: Order) -> Aim:
    """Return what the actor's aim would be after one more Aim action. Turning to another target starts again."""
    aim = order.actor.sheet.aim
    piece = order.targets[0].piece if order.targets else None
    target = piece.id if piece else None
    if aim is None or (target and aim.target and target != aim.target):
        return Aim(actions=1, target=target)
    bonus = min(aim.actions, scene.catalogue.figures.shooting.most_aim)
    return Aim(actions=bonus + 1, target=target or aim.target)


def _aim_that_counts(scene: Scene, order: Order) -> Aim | None:
    """Return the aim that helps this shot: one made in this round, at one of its targets or at nothing in particular.

    Returns None if there is no such aim. Under the option `to-the-letter`, an aim at another target still ends snap
    fire. The word `aimed` counts as one more Aim action.
    """
    aim = _next_aim(scene, order) if AIMED in order.situation else order.actor.sheet.aim
    if not (aim and aim.fresh):
        return None
    if aim.target is None or any(target.piece and target.piece.id == aim.target for target in order.targets):
        return aim
    return Aim(actions=1) if scene.option(TO_THE_LETTER) else None


def reload(scene: Scene, order: Order) -> Plan:
    """Plan filling a gun, or picking up a weapon that has been thrown.

    With no weapon named it is the one in hand if that needs it, else the first that has been fired. Refuse a weapon
    that is full, takes no ammunition, or is used up as grenades are.
    """
    name, carried = weapons.chosen(scene, order)
    if carried.dropped:
        return _retrieve(order, name, carried)
    at_hand = weapons.at_hand(scene, order.actor)
    name = reloading.weapon_to_reload(scene, order, at_hand)
    carried = at_hand[name]
    if not carried.weapon.is_gun:
        return _retrieve(order, name, carried)
    return reloading.plan_reload(order, name, carried, carried.weapon.reload)


def _retrieve(order: Order, name: str, carried: Carried) -> Plan:
    """Plan picking up a thrown weapon, which becomes the one in hand.

    One that counts its shots is refilled too.
    """
    who = order.actor

    def resolve(play: Play) -> None:
        """Put the weapon back in the actor's hand, refill it if it counts shots, and report it."""
        who.last_weapon = name
        carried.dropped = False
        play.about(who).headline(f"{who.name} retrieves: {name}")
        if carried.full:
            reloading.refill(play, who, name, carried)

    return Plan(order, resolve, carried.weapon.reload)


def modifiers(
    scene: Scene, order: Order, carried: Carried, weapon: Weapon, target: Target, metres: float, *, spread: bool
) -> list[Modifier]:
    """List the modifiers of a shot or a throw: skill, weapon, aim, range, cover, light, and what the target does.

    `weapon` is the carried one's figures as it is used, which differ for a thrown dagger. Vehicles' and typed modifiers
    are left to the caller. Refuse a target that is out of range, too far for a shot with no aim, or crouched or prone
    in full cover.
    """
    attacker = order.actor
    aim = _aim_that_counts(scene, order)
    around = scene.space.around(order, target)
    stance = scene.word_of(around, "stance") if target.combatant else None
    if stance and _best_cover(scene, order, target, around) == _FULL_COVER:
        raise Refusal(
            f"{target.name} is {stance} in full cover, and cannot be hit. Get round it, or attack the ground."
        )
    steps_moved = around.number("moving") // scene.catalogue.figures.shooting.moving_step
    return [
        *checks.ability(scene, attacker, weapons.skill_of(weapon), "DEX", weapons.speciality_of(weapon)),
        *named(
            *weapons.to_hit(weapon, scene.catalogue, spread=spread),
            _handling_dm(scene, attacker, carried),
            *_aim_dms(scene, order, aim),
            _range_dm(scene, weapon, metres, aimed=aim is not None),
            cover(scene, order, target, around, low=stance is not None),
            *_visibility_dms(scene, weapon, scene.lasting(attacker), around, order.situation),
            scene.word_dm("moving", steps_moved),
            _prone_dm(scene, weapons.band_at(metres, scene.catalogue)) if stance == "prone" else None,
            scene.word_dm("into melee") if "into melee" in around else None,
            defence.guard_dm(scene, target.combatant, initiative.DODGING) if stance != "prone" else None,
        ),
    ]


def vehicle_dms(scene: Scene, order: Order, target: Target) -> list[Modifier]:
    """List the modifiers that vehicles put on an attack.

    A vehicle is easier to hit for its size. Evasive driving hinders attacks both at a vehicle and from it, but not
    between two who ride in it.
    """
    own = scene.vehicle_of(order.actor)
    theirs = vehicles.carrying(scene, target)
    size = Modifier("vehicle", scene.catalogue.figures.shooting.vehicle_dm) if target.vehicle else None
    if own is theirs:
        return named(size)
    return named(size, _evasion(theirs, "evasive target"), _evasion(own, "evasive driving"))


def _evasion(vehicle: Piece | None, name: str) -> Modifier | None:
    """Return the penalty, labelled `name`, for a vehicle's evasive action. None without a vehicle that is evading."""
    effect = effects.find(vehicle, vehicles.EVASIVE) if vehicle else None
    return Modifier(name, -(effect.value or 0)) if effect else None


def _aim_dms(scene: Scene, order: Order, aim: Aim | None) -> list[Modifier]:
    """List a shot's modifiers for its aim and any laser sight, or with no aim the penalty for snap fire."""
    if aim is None:
        return [Modifier("snap fire", scene.catalogue.tables.range.snap_fire_dm)]
    sighted = "laser sight" in scene.lasting(order.actor) | order.situation
    return named(Modifier("aim", aim.actions - 1), scene.word_dm("laser sight") if sighted else None)


def _range_dm(scene: Scene, weapon: Weapon, metres: float, *, aimed: bool) -> Modifier:
    """Return the penalty for each band past a weapon's own. Refuses a target beyond its reach, or beyond snap fire."""
    catalogue = scene.catalogue
    table = catalogue.tables.range
    band = weapons.band_at(metres, catalogue)
    farthest = weapons.last_band(weapon, table.bands_past, catalogue)
    farthest_snap = weapons.last_band(weapon, table.snap_fire_bands_past, catalogue)
    where = f"{scene.show_distance(metres)} is {band}"
    if BANDS.index(band) > BANDS.index(farthest):
        raise Refusal(f"Out of range: {where}, and {weapon.name} reaches {farthest}. Get closer, or give the range.")
    if not aimed and BANDS.index(band) > BANDS.index(farthest_snap):
        raise Refusal(
            f"Out of range for snap fire: {where}, and it reaches {farthest_snap}. Aim first, or add “aimed”."
        )
    past = max(0, BANDS.index(band) - BANDS.index(weapons.base_band(weapon, catalogue)))
    return Modifier("range", past * table.band_dm)


def _handling_dm(scene: Scene, who: Fighter, weapon: Carried) -> Modifier | None:
    """Return the penalty for a damaged mounted weapon, or for one that is too heavy for its user's STR.

    None if neither can apply.
    """
    figures = scene.catalogue.figures
    if isinstance(weapon, Mounted):
        return Modifier("damaged weapon", figures.vehicles.weapon_dm) if weapon.hits else None
    least = figures.shooting.least_strength.get(weapon.name)
    if not least:
        return None
    shortfall = max(0, least - checks.score_in_use(scene, who, "STR"))
    return Modifier(f"STR under {least}", -shortfall)


def cover(scene: Scene, order: Order, target: Target, around: Situation, *, low: bool) -> Modifier | None:
    """Return the modifier for the target's cover, which is a step better if they are `low`: crouched or prone.

    None if the target has no cover. The caller must first refuse a low target in full cover, which has no better step.
    """
    best = _best_cover(scene, order, target, around)
    if not best:
        return None
    if low:
        kinds = group_of(scene.catalogue.words, "cover")
        best = kinds[kinds.index(best) + 1]
    return scene.word_dm(best)


def _best_cover(scene: Scene, order: Order, target: Target, around: Situation) -> str | None:
    """Return the word for a target's cover, such as `half cover`, or None if it has none.

    A closed military vehicle is full cover. Otherwise any cover in the situation `around` the target counts, and
    failing that a closed vehicle is half cover.
    """
    shelter = vehicles.shelter(scene, order.actor, target.combatant)
    if shelter and shelter.sheet.military:
        return _FULL_COVER
    return scene.word_of(around, "cover") or ("half cover" if shelter else None)


def keeps_head_down(scene: Scene, who: Fighter) -> bool:
    """Whether a combatant is crouched or prone in full cover, where they cannot be hit and so cannot shoot either.

    Only effects count, and not cover from the map or from a vehicle.
    """
    here = scene.lasting(who)
    return scene.word_of(here, "cover") == _FULL_COVER and scene.word_of(here, "stance") is not None


def _visibility_dms(
    scene: Scene, weapon: Weapon, here: Situation, there: Situation, typed: Situation
) -> list[Modifier]:
    """List an attack's modifiers for poor light and for smoke, which counts double against a laser.

    For each, a word in `typed` holds; otherwise the worse of the shooter's situation, `here`, and the target's,
    `there`.
    """
    anywhere = here | there | typed
    found = []
    for group in ("light", "smoke"):
        if not scene.word_of(anywhere, group):
            continue
        times = 2 if group == "smoke" and weapon.laser else 1
        places = [typed] if scene.word_of(typed, group) else [here, there]
        dms = named(*(scene.group_dm(place, group, times) for place in places))
        found.append(min(dms, key=lambda dm: dm.value, default=None))
    return named(*found)


def _prone_dm(scene: Scene, band: BandName) -> Modifier:
    """Return the DM to hit a prone target: one figure at Personal range, 0 at Close, and another beyond."""
    figures = scene.catalogue.figures.shooting
    dm = {"Personal": figures.prone_at_personal, "Close": 0}.get(band, figures.prone_past_close)
    return Modifier("prone target", dm)


def roll_recoil(play: Play, order: Order, carried: Carried) -> None:
    """Roll and report the Zero-G check of somebody who has fired a gun without gravity. A failure disorients them.

    Nothing is rolled in gravity, or for a weapon that is mounted, recoilless or no gun.
    """
    who = order.actor
    weapon = carried.weapon
    situation = play.lasting(who) | order.situation
    dms = play.catalogue.figures.shooting.recoil_dm.get(weapon.recoil)
    if "zero g" not in situation or dms is None or not weapon.is_gun or isinstance(carried, Mounted):
        return
    grip = "braced" if "braced" in situation else "unbraced"
    recoil = Modifier(f"{weapon.recoil} recoil, {grip}", dms[grip])
    modifiers = [*checks.ability(play, who, "Zero-G", "DEX"), *named(recoil)]
    outcome = checks.task(play, "Zero-G (DEX)", modifiers).roll(play.dice)
    say = play.about(who)
    say.check(outcome, "steady" if outcome.success else DISORIENTED)
    if not outcome.success:
        effects.put(who, DISORIENTED)
        say.note(f"{who.name} is disoriented, and must succeed at /act right self before doing anything else.")


def right_self(scene: Scene, order: Order) -> Plan:
    """Plan the Zero-G task that ends being disoriented.

    Refuse an actor who is not disoriented.
    """
    who = order.actor
    if not effects.find(who, DISORIENTED):
        raise Refusal(f"{who.name} is not disoriented.")

    def resolve(play: Play) -> None:
        """Roll and report the Zero-G task, and end the disorientation if it succeeds."""
        outcome = checks.attempt(play, order, "Zero-G", "DEX")
        say = play.about(who)
        if outcome.success:
            effects.lift(who, DISORIENTED)
        checks.tell_outcome(say, outcome, f"{who.name} stops tumbling", f"{who.name} is still disoriented")

    return Plan(order, resolve, cost=1)
