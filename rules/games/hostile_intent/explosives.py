"""Explosions: one damage roll, shared out by distance."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.engine import Effect, Modifier, Outcome, Teller, Until, blasts, effects, group_of, named, total_of
from rules.space.model import Cloud, rounded
from rules.space.squares import Point
from rules.text import Refusal
from . import checks, damage, initiative, vehicles, weapons, wounds
from .catalogue import Weapon
from .sheet import Carried, Fighter, Order, Plan, Play, Scene, Target

_CLOUD = "thick smoke"


@dataclass(frozen=True, slots=True)
class Burst:
    """One explosive as it goes off: who set it off, where, and whom it is said to catch."""

    attacker: Fighter
    explosive: Weapon
    blow: damage.Blow
    primary: Target
    bystanders: list[Target]  # The other targets that the command named.
    at: Point | None  # Where it goes off, if there is a map. The map then finds who else is caught.


def split_targets(targets: list[Target]) -> tuple[Target, list[Target]]:
    """Divide an explosion's targets into the primary one and the bystanders.

    The primary is the ground if that is named, else the first with no distance, else the ground.
    """
    spots = [target for target in targets if target.piece is None]
    primary = next(iter(spots or (target for target in targets if target.metres is None)), Target())
    return primary, [target for target in targets if target.piece and target is not primary]


def scatter(play: Play, say: Teller, burst: Burst, outcome: Outcome) -> None:
    """Resolve an explosive that missed.

    On a map it goes off where it lands; with none, its damage is rolled for the referee to share out.
    """
    explosive, metres = burst.explosive, play.catalogue.tables.explosives.scatter - outcome.margin
    if burst.at:
        landing = blasts.scatter(play, say, burst.at, metres)
        explode(play, replace(burst, primary=Target(), bystanders=[], at=landing), (), shared=False)
        return
    how = "deals any harm with /damage" if _harms(explosive) else f"puts “{_CLOUD}” on anybody there with /effect add"
    say.note(f"It lands {metres} m off. The referee {how}.")
    if _harms(explosive):
        say.roll("Damage", play.dice.roll(weapons.damage_dice(explosive, play.catalogue)))
        _radius(play, say, explosive)


def _harms(explosive: Weapon) -> bool:
    """Whether an explosive deals damage or stuns, as mere smoke does not."""
    return explosive.stun is not None or explosive.damage != "0"


def explode(play: Play, burst: Burst, effect: Sequence[Modifier], *, shared: bool, sure: bool = False) -> None:
    """Set off an explosive: deal one damage roll to its target and bystanders, and lay any smoke.

    The `effect` adds to the primary target's damage, and to everybody's if it is `shared`. With `sure`, the primary
    target takes at least 1.
    """
    explosive, say = burst.explosive, play.about(burst.attacker, burst.primary.piece)
    if _harms(explosive):
        thrown = play.dice.roll(weapons.damage_dice(explosive, play.catalogue))
        effect = effect if shared or burst.primary.piece else ()
        say.roll("Stun damage" if burst.blow.stun else "Damage", thrown, effect)
        radius, amount = _radius(play, say, explosive), max(0, thrown.total + total_of(effect))
        bystanders = _bystanders(play, burst, radius)
        # Who is shielded is settled first: the same blast may wreck their vehicle.
        shielded = [vehicles.shelter(play, burst.primary.combatant, each.combatant) for each in bystanders]
        damage.land(play, burst.primary, amount, burst.blow, sure=sure)
        for bystander, shelter in zip(bystanders, shielded, strict=True):
            _catch(play, burst, bystander, amount if shared else max(0, thrown.total), radius, shielded=bool(shelter))
    if explosive.smoke:
        _lay_smoke(play, say, burst, explosive.smoke)


def _bystanders(play: Play, burst: Burst, radius: float) -> list[Target]:
    """Whom an explosion reaches besides its target.

    A frag does full damage in its radius, and half to twice that. A blast does half to all but its target.
    """
    if burst.at is None:
        return _named(play, burst)
    if burst.explosive.frag:
        reached = blasts.go_off(play, burst.at, radius, reach=2 * radius)
    else:
        reached = blasts.go_off(play, burst.at, 0 if burst.primary.piece else None, reach=radius)
    found = [each for each in reached if each.piece is not burst.primary.piece]
    return [*found, *blasts.off_the_map(play, burst.bystanders)]


def _named(scene: Scene, burst: Burst) -> list[Target]:
    """Whom an explosion catches with no map: those named, and whoever rides unshielded in or with any of them."""
    caught = {each.piece.id: each for each in (burst.primary, *burst.bystanders) if each.piece}
    for target in list(caught.values()):
        vehicle = vehicles.carrying(scene, target)
        for who in vehicles.living_aboard(scene, vehicle) if vehicle else ():
            if not vehicles.shelter(scene, burst.primary.combatant, who):
                caught.setdefault(who.id, Target(who, metres=0 if target is burst.primary else target.metres))
    return [each for each in caught.values() if each is not burst.primary]


def _radius(play: Play, say: Teller, explosive: Weapon) -> int:
    """Roll and report the radius of an explosive's blast or fragments, and return it in metres.

    It is 0 if the explosive has neither.
    """
    kind, dice = ("Frag", explosive.frag) if explosive.frag else ("Blast", explosive.blast)
    thrown = play.dice.roll(dice or "0")
    if thrown.faces:
        say.roll(f"{kind} radius in metres", thrown)
    return thrown.total


def _catch(play: Play, burst: Burst, bystander: Target, amount: int, radius: int, *, shielded: bool) -> None:
    """Deal a bystander full, half or none of an explosion's damage, by their distance and shelter, and report it.

    One with no distance counts as within the radius. The explosive's AP does not count against a bystander.
    """
    say, metres, frag = play.about(bystander.piece), bystander.metres, burst.explosive.frag is not None
    where = f"{bystander.name}, {'in the radius' if metres is None else 'at ' + play.show_distance(metres)}"
    if shielded:
        say.note(f"{bystander.name} is shielded by a closed vehicle.")
        return
    if (metres or 0) > (2 * radius if frag else radius):
        say.note(f"{where}: out of reach.")
        return
    full = frag and (metres or 0) <= radius
    share = amount if full else amount // 2
    say.note(f"{where}: {'full' if full else 'half'} damage, {share}.")
    bite = burst.blow.bite
    damage.land(play, bystander, share, replace(burst.blow, bite=replace(bite, ap=0) if bite else None))


def _lay_smoke(play: Play, say: Teller, burst: Burst, dice: str) -> None:
    """Roll how long smoke lasts, and put it on the map, on those named, or else on the whole scene."""
    thrown = play.dice.roll(dice)
    say.roll("Rounds of thick smoke", thrown)
    ends = play.clock + max(1, thrown.total) * play.rules.time.round_length
    radius = play.catalogue.figures.shooting.smoke_radius
    if burst.at:
        blasts.lay_cloud(play, Cloud(at=rounded(burst.at), radius=radius, word=_CLOUD, ends=ends))
    targets = blasts.off_the_map(play, burst.bystanders) if burst.at else [burst.primary, *_named(play, burst)]
    pieces = [(target.piece, target.metres or 0) for target in targets if target.piece]
    for piece, metres in pieces:
        if metres > radius:
            play.about(piece).note(f"{piece.name}, at {play.show_distance(metres)}: clear of the smoke.")
            continue
        effects.lift(piece, *group_of(play.catalogue.words, "smoke"))
        effects.put(piece, _CLOUD, until=Until(clock=ends))
        play.about(piece).note(f"{piece.name} is in thick smoke.")
    if not (pieces or burst.at):
        scenery = play.encounter.effects
        scenery[:] = [*(each for each in scenery if each.name != _CLOUD), Effect(name=_CLOUD, until=Until(clock=ends))]
        say.note("Thick smoke covers the scene.")


def place_charge(scene: Scene, order: Order) -> Plan:
    """Plan placing an explosive and setting it off at once.

    The Effect of an Explosives task, good or bad, adds to everybody's damage. The charge goes off even on a failure.
    """
    sapper, carried = order.actor, _charge(scene, order)
    charge = carried.weapon
    primary, bystanders = split_targets(order.targets)
    vehicles.require_exposed(scene, sapper, primary, charge)

    def resolve(play: Play) -> None:
        outcome, timing = checks.attempt(play, order, "Explosives", "EDU"), checks.roll_timing(play)
        say = play.about(sapper, primary.piece)
        say.headline(f"{sapper.name} sets off {charge.name}" + (f" on {primary.name}" if primary.piece else ""), "hit")
        checks.tell_task(say, outcome, "well placed", "badly placed")
        checks.tell_time(say, timing, play.catalogue.tables.explosives.charge_increment)
        carried.use(1)
        blow = damage.Blow(wounds.Bite.of(charge), timing.total, stun=charge.stun is not None)
        effect = named(Modifier("Effect", outcome.margin))
        at = blasts.aimed_at(play, order, primary)
        explode(play, Burst(sapper, charge, blow, primary, bystanders, at), effect, shared=True)
        play.figures_of(sapper).note(f"{charge.name}: {carried.supply}.")

    return Plan(order, resolve, initiative.significant(scene))


def _charge(scene: Scene, order: Order) -> Carried:
    """The explosive to place: the one named, else the first charge carried. A grenade can be placed too.

    Refuse a weapon that is no explosive, or an actor with none left.
    """
    if order.weapon:
        _, charge = weapons.chosen(scene, order)
        if not charge.weapon.is_consumable:
            raise Refusal(f"{charge.name} is no charge. Name an explosive, such as Plastic.")
        charges = [charge]
    else:
        charges = [each for each in order.actor.sheet.weapons if each.weapon.category == "charge"]
    for charge in charges:
        if charge.left:
            return charge
    raise Refusal(f"{order.actor.name} has no charge left to place. Add one with /sheet, as in “Plastic x2”.")
