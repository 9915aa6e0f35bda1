"""What a hit does to one combatant: avoidance, then screen and suit, then STA, then being put out."""

from rules.games.star_frontiers import defences, wounds
from rules.games.star_frontiers.checks import roll_score
from rules.games.star_frontiers.editions import is_basic
from rules.games.star_frontiers.sheet import Fighter, Play
from rules.games.star_frontiers.shots import Shot
from rules.text.names import counted
from rules.text.units import MINUTE, show_span


def strike(play: Play, who: Fighter, shot: Shot, damage: int, *, knockout: bool, cornered: bool) -> None:
    weapon = shot.weapon
    who.sheet.aiming = False
    avoided = weapon.grenade in ("blast", "fire", "tangle") and _leaps_clear(play, who, cornered=cornered)
    if avoided and shot.damage is not None:
        damage //= 2
        dives = f" and moves {play.catalogue.figures.grenades.reach} m" if weapon.grenade == "blast" else ""
        play.about(who).note(f"{who.name} avoids half the damage{dives}.")

    stuns = shot.stun or weapon.grenade == "doze"
    passed = defences.meet(play, who, damage, weapon.type, stuns=stuns)
    knocked_out = knockout and (passed.damage > 0 or passed.stun)
    stunned = passed.stun and not knocked_out and not who.sheet.down and not _shrugs_off(play, who)
    if shot.damage is not None:
        wounds.wound(play, who, passed.damage, weapon.type)
    if (knocked_out or stunned) and not who.sheet.down:
        _put_out(play, who, "knocked out" if knocked_out else "out cold")
    elif stuns and not who.sheet.down:
        play.about(who).note(f"{who.name} {'is no worse for it' if who.sheet.unconscious else 'stays awake'}.")
    if shot.damage is not None:
        play.harmed(who, damage, passed.damage)
    if weapon.grenade == "tangle":
        _tangle(play, who, avoided=avoided)
    elif weapon.grenade == "fire" and not avoided:
        _set_alight(play, who)


def _leaps_clear(play: Play, who: Fighter, *, cornered: bool) -> bool:
    """The avoidance roll on RS: one a round, for those who can act and have somewhere to go."""
    if is_basic(play) or not play.is_able(who):
        return False
    if cornered or who.sheet.round.avoided:
        why = "is cornered" if cornered else "has tried to avoid a grenade this round already"
        play.about(who).note(f"{who.name} {why}, and gets no avoidance roll.")
        return False
    who.sheet.round.avoided = play.fight is not None
    outcome = roll_score(play, who, "RS", f"{who.name} avoids")
    play.figures_of(who).check(outcome)
    return outcome.success


def _shrugs_off(play: Play, who: Fighter) -> bool:
    """The avoidance roll on current STA."""
    if is_basic(play):
        return False
    outcome = roll_score(play, who, "STA", f"{who.name} resists")
    play.figures_of(who).check(outcome)
    return outcome.success


def _put_out(play: Play, who: Fighter, how: str) -> None:
    if is_basic(play):
        seconds = play.catalogue.tables.combat.basic_stun_minutes * MINUTE
        span = show_span(seconds)
    else:
        rounds = play.dice.roll(play.catalogue.figures.attacks.rounds_out)
        play.figures_of(who).roll("Rounds out", rounds)
        seconds, span = rounds.total * play.rules.time.round_length, counted(rounds.total, "round")
    who.sheet.unconscious = max(who.sheet.unconscious, seconds)
    play.figures_of(who).tell("harm", f"{who.name} is {how} for {span}")
    play.instead_of_figures(who).tell("harm", f"{who.name} is {how}")


def _tangle(play: Play, who: Fighter, *, avoided: bool) -> None:
    if avoided:
        play.about(who).note(f"{who.name} escapes the threads.")
        return
    who.sheet.tangled = play.catalogue.figures.grenades.tangled_minutes * MINUTE
    play.about(who).tell("harm", f"{who.name} is tangled for {show_span(who.sheet.tangled)}")


def _set_alight(play: Play, who: Fighter) -> None:
    rounds = play.catalogue.tables.combat.fire_rounds
    if rounds and not who.sheet.beyond_revival:
        who.sheet.burning = rounds
        play.about(who).tell("harm", f"{who.name} is burning for {counted(rounds, 'round')}")
