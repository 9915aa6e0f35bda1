"""The modifiers of a ranged attack."""

from rules.engine import effects
from rules.engine.report import Modifier, named
from rules.engine.state import Piece
from rules.engine.word_dms import group_dm, word_dm, word_of
from rules.engine.words import Situation, group_of
from rules.games.hostile_intent import defence, profile, tasks, vehicles
from rules.games.hostile_intent.gear import BANDS, Band, Weapon
from rules.games.hostile_intent.sheet import Aim, Carried, Craft, Mounted, Order, Play, Scene, Target
from rules.text import units
from rules.text.refusal import Refusal


def modifiers(
    play: Play, order: Order, weapon: Carried, target: Target, aim: Aim | None, *, spread: bool
) -> list[Modifier]:
    """`aim` is the one that counts for this attack, if any does."""
    attacker, metres = order.actor, play.space.range_to(order, target.piece)
    band = profile.band_at(metres, play.catalogue)
    around = play.lasting(target.piece) | order.situation
    stance = word_of(play, around, "stance") if target.combatant else None
    damaged = isinstance(weapon, Mounted) and weapon.hits > 0
    return [
        *tasks.ability(play, attacker, profile.skill_of(weapon), "DEX", profile.speciality_of(weapon)),
        *named(
            *profile.to_hit(weapon, play.catalogue, spread=spread),
            Modifier("damaged weapon", play.catalogue.figures.vehicles.weapon_dm) if damaged else None,
            *_aiming(play, order, aim),
            _range(play, weapon, metres, aimed=aim is not None),
            cover(play, order, target, around, low=stance is not None),
            *_visibility(play, weapon, play.lasting(attacker), around, order.situation),
            _movement(play, around),
            _prone(play, band) if stance == "prone" else None,
            word_dm(play, "into melee") if "into melee" in around else None,
            defence.guard_dm(play, target.combatant, defence.DODGING) if stance != "prone" else None,
        ),
    ]


def vehicle_dms(scene: Scene, order: Order, target: Target) -> list[Modifier]:
    """A vehicle is a large target, and evasive driving spoils attacks both at it and from it."""
    own, theirs = scene.vehicle_of(order.actor), vehicles.carrying(scene, target)
    size = Modifier("vehicle", scene.catalogue.figures.shooting.vehicle_dm) if target.vehicle else None
    if own is theirs:
        return named(size)
    return named(size, _evasion(theirs, "evasive target"), _evasion(own, "evasive driving"))


def _evasion(vehicle: Piece | None, name: str) -> Modifier | None:
    effect = effects.find(vehicle, vehicles.EVASIVE) if vehicle else None
    return Modifier(name, -(effect.value or 0)) if effect else None


def _aiming(scene: Scene, order: Order, aim: Aim | None) -> list[Modifier]:
    if aim is None:
        return [Modifier("snap fire", scene.catalogue.tables.range.snap_fire_dm)]
    sighted = "laser sight" in scene.lasting(order.actor) | order.situation
    return named(Modifier("aim", aim.actions - 1), word_dm(scene, "laser sight") if sighted else None)


def _range(scene: Scene, weapon: Weapon, metres: float, *, aimed: bool) -> Modifier:
    catalogue, table = scene.catalogue, scene.catalogue.tables.range
    band = profile.band_at(metres, catalogue)
    farthest = profile.last_band(weapon, table.bands_past, catalogue)
    snapped = profile.last_band(weapon, table.snap_fire_bands_past, catalogue)
    where = f"{units.show_metres(metres)} is {band}"
    if BANDS.index(band) > BANDS.index(farthest):
        raise Refusal(f"Out of range: {where}, and {weapon.name} reaches {farthest}. Get closer, or give the range.")
    if not aimed and BANDS.index(band) > BANDS.index(snapped):
        raise Refusal(f"Out of range for snap fire: {where}, and it reaches {snapped}. Aim first, or add “aimed”.")
    past = max(0, BANDS.index(band) - BANDS.index(profile.base_band(weapon, catalogue)))
    return Modifier("range", past * table.band_dm)


def cover(scene: Scene, order: Order, target: Target, around: Situation, *, low: bool) -> Modifier | None:
    steps = group_of(scene.catalogue.words, "cover")
    shelter = vehicles.shelter(scene, order.actor, target.combatant)
    covers = [word_of(scene, around, "cover"), _vehicle_cover(shelter)]
    best = max((steps.index(each) for each in covers if each), default=None)
    return None if best is None else word_dm(scene, steps[min(best + low, len(steps) - 1)])


def _vehicle_cover(vehicle: Craft | None) -> str | None:
    return None if vehicle is None else "full cover" if vehicle.sheet.military else "half cover"


def _visibility(scene: Scene, weapon: Weapon, here: Situation, there: Situation, typed: Situation) -> list[Modifier]:
    """What was typed; else the worse of what lies on the shooter and on the target."""
    if not (here or there or typed):
        return []
    found = []
    for group in ("light", "smoke"):
        times = 2 if group == "smoke" and weapon.laser else 1
        places = [typed] if word_of(scene, typed, group) else [here, there]
        dms = named(*(group_dm(scene, place, group, times) for place in places))
        found.append(min(dms, key=lambda dm: dm.value, default=None))
    return named(*found)


def _movement(scene: Scene, around: Situation) -> Modifier | None:
    return word_dm(scene, "moving", around.number("moving") // scene.catalogue.figures.shooting.moving_step)


def _prone(scene: Scene, band: Band) -> Modifier:
    figures = scene.catalogue.figures.shooting
    dm = figures.prone_at_personal if band == "Personal" else 0 if band == "Close" else figures.prone_past_close
    return Modifier("prone target", dm)
