"""An attack, from the roll to the last target."""

from rules.engine.checks import Outcome
from rules.engine.report import Modifier, named, total_of
from rules.engine.teller import Teller
from rules.engine.throws import Thrown
from rules.games.star_frontiers import chance, economy, hits, mishaps, shots
from rules.games.star_frontiers.editions import is_basic
from rules.games.star_frontiers.gear import Weapon
from rules.games.star_frontiers.gear_line import show_left
from rules.games.star_frontiers.sheet import Fighter, Order, Play, Scene, Target, divide_up
from rules.games.star_frontiers.shots import Shot
from rules.text.names import listed


def attack(play: Play, order: Order) -> None:
    who, shot = order.actor, shots.prepare(play, order)
    weapon, first = shot.weapon, shot.marks[0]
    who.last_weapon = weapon.name
    economy.spend_shot(play, order, weapon, burst=shot.burst)
    outcome = chance.attack_check(play, order, shot).roll(play.dice)
    who.sheet.aiming = False
    if weapon.melee and first.target.piece:
        play.space.set_range(who, first.target.piece, first.metres)

    say = _announce(play, order, shot, outcome)
    if idle := chance.idle_words(play, order, shot):
        say.tell("flag", f"No effect on this attack: {listed(idle)}.")
    if outcome.success:
        _land(play, order, shot, outcome.natural, say)
    elif weapon.grenade:
        metres = play.catalogue.tables.combat.scatter[first.band]
        bearing = play.dice.roll(mishaps.BEARING)
        say.roll("Bearing", bearing)
        say.note(f"It lands {metres} m away, on a bearing of {bearing.total}°. The referee says whom it catches.")
    if shot.source and (outcome.success or not weapon.melee):
        shot.source.left = max(0, shot.source.left - shot.cost)
        play.figures_of(who).note(f"{show_left(shot.source)} left")


def _announce(play: Play, order: Order, shot: Shot, outcome: Outcome) -> Teller:
    targets = [mark.target for mark in shot.marks]
    shown = [target for target in targets if not (target.piece and target.piece.hidden)] or targets
    say = play.about(order.actor, *(target.piece for target in shown))
    verb, verdict = ("hits", "hit") if outcome.success else ("misses", "miss")
    names = listed([target.name for target in shown])
    say.headline(f"{order.actor.name} {verb} {names}", "hit" if outcome.success else "miss")
    say.check(outcome, verdict if outcome.success == (outcome.margin >= 0) else f"automatic {verdict}")
    return say


def _land(play: Play, order: Order, shot: Shot, roll: int, say: Teller) -> None:
    damage = 0
    if shot.damage is not None and (order.combatants or not any(target.vehicle for target in order.targets)):
        damage = _roll_damage(play, order.actor, shot, play.dice.roll(shot.damage), say)
    for target in order.targets:
        if _out_of_blast(play, target):
            play.about(target.piece).note(f"{target.name} is outside the blast.")
        elif target.combatant:
            knockout = target is order.targets[0] and _knocks_out(play, order.actor, shot.weapon, roll)
            cornered = "cornered" in play.lasting(target.combatant) | order.situation
            hits.strike(play, target.combatant, shot, damage, knockout=knockout, cornered=cornered)
        elif target.vehicle and shot.damage is not None:
            mishaps.hit_vehicle(play, target.vehicle, shot.damage.count // len(shot.marks))
        elif target.vehicle:
            play.about(target.vehicle).note(f"It does nothing to {target.name}.")


def _roll_damage(play: Play, who: Fighter, shot: Shot, thrown: Thrown, say: Teller) -> int:
    """What each target takes, before avoidance and defences."""
    bonus = muscle(play, who, shot.weapon)
    share = max(0, thrown.total + total_of(bonus)) // len(shot.marks)
    if thrown.faces:
        say.roll("Damage", thrown, bonus, f"{share} each" if len(shot.marks) > 1 else "")
    else:
        parts = [f"{value} for {name}" for name, value in named(Modifier("the weapon", thrown.total), *bonus)]
        say.note(f"Damage: {' + '.join(parts) or 0}" + (f" = {share}" if len(parts) > 1 else ""))
    return share


def muscle(scene: Scene, who: Fighter, weapon: Weapon) -> list[Modifier]:
    """What STR and Martial Arts add to the damage of a blow."""
    if not weapon.melee or weapon.powered:
        return []
    strength = divide_up(who.sheet.scores["STR"], scene.catalogue.figures.attacks.str_per_damage)
    return named(Modifier("STR", strength), Modifier("Martial Arts", _martial_arts(scene, who, weapon)))


def _martial_arts(scene: Scene, who: Fighter, weapon: Weapon) -> int:
    return who.sheet.skills.get("martial arts", 0) if weapon.unarmed and not is_basic(scene) else 0


def _knocks_out(scene: Scene, who: Fighter, weapon: Weapon, roll: int) -> bool:
    if is_basic(scene) or weapon.grenade:
        return False
    figures = scene.catalogue.figures.attacks
    blunt = weapon.blunt or weapon.unarmed
    return roll <= figures.knockout + _martial_arts(scene, who, weapon) or (blunt and not roll % figures.blunt_knockout)


def _out_of_blast(scene: Scene, target: Target) -> bool:
    return (target.metres or 0) > scene.catalogue.figures.grenades.reach
