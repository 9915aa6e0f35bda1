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
class Explosion:
    """One explosive as it goes off: who set it off, where, and whom it is said to catch."""

    attacker: Fighter
    explosive: Weapon
    blow: damage.Blow
    primary: Target
    bystanders: list[Target]  # The other targets that the command named.
    at: Point | None  # Where it goes off, if there is a map. The map then finds who else is caught.


def split_targets(targets: list[Target]) -> tuple[Target, list[Target]]:
    """Divide an explosion's targets into the one at its centre, called the primary, and the bystanders.

    The primary is the first spot on the ground if one is named, else the first target with no distance, else an empty
    `Target` for the ground. Any further spots are dropped.
    """
    spots = [target for target in targets if target.piece is None]
    candidates = spots or [target for target in targets if target.metres is None]
    primary = candidates[0] if candidates else Target()
    return primary, [target for target in targets if target.piece and target is not primary]


def scatter(play: Play, say: Teller, explosion: Explosion, outcome: Outcome) -> None:
    """Resolve and report an explosive that missed, which lands farther off the worse the roll was.

    On a map it goes off where it lands. With no map nobody is harmed and no smoke is laid: any damage and radius are
    rolled for the referee to share out.
    """
    explosive = explosion.explosive
    metres = play.catalogue.tables.explosives.scatter - outcome.margin
    if explosion.at:
        landing = blasts.scatter(play, say, explosion.at, metres)
        explode(play, replace(explosion, primary=Target(), bystanders=[], at=landing), (), shared=False)
        return
    how = "deals any harm with /damage" if _harms(explosive) else f"puts “{_CLOUD}” on anybody there with /effect add"
    say.note(f"It lands {metres} m off. The referee {how}.")
    if _harms(explosive):
        say.roll("Damage", play.dice.roll(weapons.damage_dice(explosive, play.catalogue)))
        _roll_radius(play, say, explosive)


def _harms(explosive: Weapon) -> bool:
    """Whether an explosive deals damage or stuns, as mere smoke does not."""
    return explosive.stun is not None or explosive.damage != "0"


def explode(play: Play, explosion: Explosion, effect: Sequence[Modifier], *, shared: bool, sure: bool = False) -> None:
    """Set off an explosive: deal one damage roll to its target and bystanders, lay any smoke, and report it all.

    The `effect` adds to the primary target's damage, and to everybody's if it is `shared`. With `sure`, the primary
    target takes at least 1. On a map, a harmful blast is marked, and lifts the fog from its unhidden victims.
    """
    explosive = explosion.explosive
    primary = explosion.primary
    say = play.about(explosion.attacker, primary.piece)
    if _harms(explosive):
        thrown = play.dice.roll(weapons.damage_dice(explosive, play.catalogue))
        if not (shared or primary.piece):
            effect = ()
        say.roll("Stun damage" if explosion.blow.stun else "Damage", thrown, effect)
        radius = _roll_radius(play, say, explosive)
        amount = max(0, thrown.total + total_of(effect))
        amount_nearby = amount if shared else max(0, thrown.total)
        bystanders = _bystanders(play, explosion, radius)
        # Settle who is shielded before any damage is dealt, since the same blast may wreck their vehicle.
        shelters = [vehicles.shelter(play, primary.combatant, each.combatant) for each in bystanders]
        damage.deal(play, primary, amount, explosion.blow, sure=sure)
        for bystander, shelter in zip(bystanders, shelters, strict=True):
            _harm_bystander(play, explosion, bystander, amount_nearby, radius, shielded=bool(shelter))
    if explosive.smoke:
        _lay_smoke(play, say, explosion, explosive.smoke)


def _bystanders(play: Play, explosion: Explosion, radius: float) -> list[Target]:
    """List those whom an explosion may reach besides its primary target, and on a map mark the blast there.

    The map finds those within the radius, or twice that for fragments, and named bystanders who are not on the map are
    added. With no map, they are those who were named and whoever rides unshielded with any target.
    """
    if explosion.at is None:
        return _bystanders_with_no_map(play, explosion)
    if explosion.explosive.frag:
        reached = blasts.go_off(play, explosion.at, radius, reach=2 * radius)
    else:
        reached = blasts.go_off(play, explosion.at, 0 if explosion.primary.piece else None, reach=radius)
    found = [each for each in reached if each.piece is not explosion.primary.piece]
    return [*found, *blasts.off_the_map(play, explosion.bystanders)]


def _bystanders_with_no_map(scene: Scene, explosion: Explosion) -> list[Target]:
    """List an explosion's named bystanders, and those who ride unshielded in the same vehicle as any target.

    A rider is as far from the centre as the target through whom they are caught.
    """
    caught = {each.piece.id: each for each in (explosion.primary, *explosion.bystanders) if each.piece}
    for target in list(caught.values()):
        vehicle = vehicles.carrying(scene, target)
        if vehicle is None:
            continue
        metres = 0 if target is explosion.primary else target.metres
        for who in vehicles.living_aboard(scene, vehicle):
            if not vehicles.shelter(scene, explosion.primary.combatant, who):
                caught.setdefault(who.id, Target(who, metres=metres))
    return [each for each in caught.values() if each is not explosion.primary]


def _roll_radius(play: Play, say: Teller, explosive: Weapon) -> int:
    """Roll and report the radius of an explosive's blast or fragments, and return it in metres.

    It is 0 if the explosive has neither.
    """
    kind, dice = ("Frag", explosive.frag) if explosive.frag else ("Blast", explosive.blast)
    thrown = play.dice.roll(dice or "0")
    if thrown.faces:
        say.roll(f"{kind} radius in metres", thrown)
    return thrown.total


def _harm_bystander(
    play: Play, explosion: Explosion, bystander: Target, amount: int, radius: int, *, shielded: bool
) -> None:
    """Deal a bystander their share of an explosion's damage, and report it. One who is `shielded` takes none.

    A blast does half within its radius. Fragments do all within the radius, and half out to twice that. One with no
    distance counts as within the radius. The explosive's AP does not count against a bystander.
    """
    say = play.about(bystander.piece)
    if shielded:
        say.note(f"{bystander.name} is shielded by a closed vehicle.")
        return
    if bystander.metres is None:
        where = f"{bystander.name}, in the radius"
    else:
        where = f"{bystander.name}, at {play.show_distance(bystander.metres)}"
    metres = bystander.metres or 0
    is_frag = explosion.explosive.frag is not None
    if metres > (2 * radius if is_frag else radius):
        say.note(f"{where}: out of reach.")
        return
    full = is_frag and metres <= radius
    share = amount if full else amount // 2
    say.note(f"{where}: {'full' if full else 'half'} damage, {share}.")
    blow = explosion.blow
    if blow.penetration:
        blow = replace(blow, penetration=replace(blow.penetration, ap=0))
    damage.deal(play, bystander, share, blow)


def _lay_smoke(play: Play, say: Teller, explosion: Explosion, dice: str) -> None:
    """Roll `dice` for the rounds that an explosion's smoke lasts, lay the smoke, and report it.

    On a map it is a cloud. Named targets who are on no map get it as an effect, in place of any other smoke, if they
    are near enough. With no map and nobody named, it covers the whole scene.
    """
    thrown = play.dice.roll(dice)
    say.roll("Rounds of thick smoke", thrown)
    ends = play.clock + max(1, thrown.total) * play.rules.time.round_length
    radius = play.catalogue.figures.shooting.smoke_radius
    if explosion.at:
        blasts.lay_cloud(play, Cloud(at=rounded(explosion.at), radius=radius, word=_CLOUD, ends=ends))
        targets = blasts.off_the_map(play, explosion.bystanders)
    else:
        targets = [explosion.primary, *_bystanders_with_no_map(play, explosion)]
    pieces = [(target.piece, target.metres or 0) for target in targets if target.piece]
    for piece, metres in pieces:
        if metres > radius:
            play.about(piece).note(f"{piece.name}, at {play.show_distance(metres)}: clear of the smoke.")
            continue
        effects.lift(piece, *group_of(play.catalogue.words, "smoke"))
        effects.put(piece, _CLOUD, until=Until(clock=ends))
        play.about(piece).note(f"{piece.name} is in thick smoke.")
    if not (pieces or explosion.at):
        others = [each for each in play.encounter.effects if each.name != _CLOUD]
        play.encounter.effects[:] = [*others, Effect(name=_CLOUD, until=Until(clock=ends))]
        say.note("Thick smoke covers the scene.")


def place_charge(scene: Scene, order: Order) -> Plan:
    """Plan placing an explosive and setting it off at once, as a significant action that uses up one charge.

    The Effect of an Explosives task, good or bad, adds to everybody's damage. The charge goes off even on a failure.
    Refuse an actor with no charge left, and a target whom a closed vehicle shields from it.
    """
    sapper = order.actor
    carried = _charge(scene, order)
    charge = carried.weapon
    primary, bystanders = split_targets(order.targets)
    vehicles.require_exposed(scene, sapper, primary, charge)

    def resolve(play: Play) -> None:
        """Roll the Explosives task, use up one charge, and set it off, reporting each step."""
        outcome = checks.attempt(play, order, "Explosives", "EDU")
        timing = checks.roll_timing(play)
        say = play.about(sapper, primary.piece)
        where = f" on {primary.name}" if primary.piece else ""
        say.headline(f"{sapper.name} sets off {charge.name}{where}", "hit")
        checks.tell_task(say, outcome, "well placed", "badly placed")
        checks.tell_time(say, timing, play.catalogue.tables.explosives.charge_increment)
        carried.use(1)
        blow = damage.Blow(wounds.Penetration.of(charge), timing.total, stun=charge.stun is not None)
        effect = named(Modifier("Effect", outcome.margin))
        at = blasts.aimed_at(play, order, primary)
        explode(play, Explosion(sapper, charge, blow, primary, bystanders, at), effect, shared=True)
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
