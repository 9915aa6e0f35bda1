"""Armour, wounds, incapacitation, death and stun."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine import Health, Modifier, Outcome, effects, named, ruleset
from rules.sheets import by_name
from rules.text import units
from . import checks, initiative
from .catalogue import Catalogue, Weapon
from .figures import Location
from .sheet import HITS, PHYSICAL, Craft, Fighter, Play, Scene, Sheet, Suit, Track, Unconscious, VehicleSheet

RolledChecks = list[tuple[Outcome, str]]  # With the verdict of each.


@dataclass(slots=True)
class Bite:
    """How a blow deals with armour."""

    ap: int = 0
    soft_target: bool = False
    area: bool = False
    laser: bool = False

    @classmethod
    def of(cls, weapon: Weapon) -> "Bite":
        """Gather what a weapon does against armour. A shotgun counts as for soft targets unless it says otherwise."""
        soft_target = weapon.category == "shotgun" if weapon.soft_target is None else weapon.soft_target
        return cls(weapon.ap, soft_target, weapon.area, weapon.laser)


def armour_against(piece: Fighter | Craft | None, bite: Bite) -> int:
    """How much of a blow the armour of a combatant or a vehicle would stop."""
    if piece is None:
        return 0
    sheet = piece.sheet
    if isinstance(sheet, VehicleSheet):
        return 0 if _is_open_to(sheet, bite) else _stopped(sheet.armour_left, bite)
    suit = _best_suit(sheet, bite)
    return _stopped(_rating(suit, bite), bite) if suit else 0


def personal_armour(play: Play, victim: Fighter, bite: Bite) -> int:
    """Return and report what the victim's best worn armour stops of a blow; 0 if no suit counts.

    A laser also burns a point off an ablative suit's rating against lasers.
    """
    if (suit := _best_suit(victim.sheet, bite)) is None:
        if any(not each.carried for each in victim.sheet.armour):
            play.figures_of(victim).note(f"{victim.name}'s armour is not sealed, and stops nothing.")
        return 0
    armour = _meet(play, victim, "" if suit.name == "Armour" else suit.name, _rating(suit, bite), bite)
    if bite.laser and suit.ablative and suit.lasers:
        suit.lasers -= 1
        play.figures_of(victim).note(f"{suit.name} burns down to {suit.lasers} against lasers.")
    return armour


def vehicle_armour(play: Play, vehicle: Craft, bite: Bite) -> int:
    """What a vehicle's armour stops of a blow. This reports it."""
    if _is_open_to(vehicle.sheet, bite):
        play.figures_of(vehicle).note(f"{vehicle.name} is open, so its armour stops nothing.")
        return 0
    return _meet(play, vehicle, "", vehicle.sheet.armour_left, bite)


def _is_open_to(sheet: VehicleSheet, bite: Bite) -> bool:
    """Whether a blow gets round a vehicle's armour, as an area weapon does an open body's."""
    return bite.area and sheet.body == "open"


def _best_suit(sheet: Sheet, bite: Bite) -> Suit | None:
    """The worn suit with the highest rating against a blow. Against an area weapon, only a sealed suit counts.

    None if no suit counts.
    """
    suits = (suit for suit in sheet.armour if not suit.carried and (suit.sealed or not bite.area))
    return max(suits, key=lambda suit: _rating(suit, bite), default=None)


def _stopped(rating: int, bite: Bite) -> int:
    """Return what armour of this rating stops: the rating less the blow's AP, doubled against a soft-target weapon."""
    return max(0, rating - bite.ap) * (2 if bite.soft_target else 1)


def _rating(suit: Suit, bite: Bite) -> int:
    """Return a suit's armour against this attack: its rating against lasers for a laser, if it has one."""
    return suit.lasers if bite.laser and suit.lasers is not None else suit.armour


def _meet(play: Play, victim: Fighter | Craft, suit: str, rating: int, bite: Bite) -> int:
    """Return what armour of this rating stops of a blow, and report the working."""
    armour = _stopped(rating, bite)
    steps = [f"{suit} {rating}".strip()]
    if bite.ap:
        steps.append(f"less AP {bite.ap}")
    if bite.soft_target:
        steps.append("doubled")
    working = ", ".join(filter(None, steps)) if armour != rating else suit
    if rating:
        play.figures_of(victim).note(f"{victim.name}'s armour stops {armour}" + (f" ({working})." if working else "."))
    return armour


def order_of_loss(scene: Scene, sheet: Sheet, location: Location) -> Sequence[Track]:
    """The order in which a hit on this location drains the scores."""
    return sheet.tracks if sheet.is_beast else scene.catalogue.tables.locations.order(location)


def wound(play: Play, victim: Fighter, raw: int, net: int, location: Location = "torso") -> None:
    """Deal `net` damage, which has got past the armour, with any saves, incapacitation or death, and report it.

    `raw` is the damage before armour.
    """
    sheet, rolls = victim.sheet, RolledChecks()
    if net and not sheet.dead:
        initiative.remember_standing(play, victim)
        was_incapacitated = sheet.incapacitated
        last, excess = drain(sheet, order_of_loss(play, sheet, location), net)
        if len(sheet.at_zero) == len(PHYSICAL):
            rolls += _cling_to_life(play, sheet, last, excess)
        if sheet.incapacitated and not sheet.dead:
            rolls += [] if was_incapacitated else incapacitate(play, sheet)
            knock_out(sheet, play.catalogue)
        _drop_guard(play, victim)
    play.harmed(victim, raw, net)
    tell_rolls(play, victim, rolls)


def drain(sheet: Sheet, order: Sequence[Track], points: int) -> tuple[Track, int]:
    """Take points off a sheet's scores in this order, each down to 0.

    Return the last score to lose any, and the points left over.
    """
    last = order[-1]
    for track in order:
        if taken := min(points, sheet.score(track)):
            sheet.set_score(track, sheet.score(track) - taken)
            last, points = track, points - taken
    return last, points


def incapacitate(play: Play, sheet: Sheet) -> RolledChecks:
    """Start an incapacitation: roll a save for each characteristic at 0, and start the surgeon's hour.

    A failed save lowers that characteristic's maximum. Return the rolls unreported; the caller knocks the victim out.
    """
    sheet.operable = play.catalogue.figures.medicine.surgery_window
    rolls = RolledChecks()
    for name in (name for name in PHYSICAL if name in sheet.at_zero):
        full = sheet.maxima[name]
        outcome = checks.task(play, f"{name} save", _full_dm(play, sheet, name)).roll(play.dice)
        loss = max(0, min(-outcome.margin, full - play.catalogue.tables.wounds.least_maximum))
        if loss:
            sheet.maxima[name] -= loss
            sheet.lost[name] = sheet.lost.get(name, 0) + loss
            sheet.set_score(name, 0)
        verdict = f"maximum falls from {full} to {full - loss}" if loss else "no lasting harm"
        rolls.append((outcome, verdict))
    return rolls


def knock_out(sheet: Sheet, catalogue: Catalogue) -> None:
    """Make a sheet unconscious, with its first try at waking a full interval away."""
    sheet.unconscious = Unconscious(next_try=catalogue.figures.wounds.waking_interval)


def die(sheet: Sheet) -> None:
    """Mark a sheet dead, and clear its unconsciousness, its stun and its time left for surgery."""
    sheet.dead, sheet.unconscious, sheet.stunned, sheet.operable = True, None, 0, 0


def tell_rolls(play: Play, victim: Fighter, rolls: RolledChecks) -> None:
    """Report each roll with its verdict, to those who may see the victim's figures."""
    for outcome, verdict in rolls:
        play.figures_of(victim).check(outcome, verdict)


def _cling_to_life(play: Play, sheet: Sheet, last: Track, excess: int) -> RolledChecks:
    """Roll whether somebody with STR, DEX and END all at 0 lives on with 1 point, or dies, and apply it.

    The roll takes the DM of `last` at full, less the `excess` damage. Return it unreported, with its verdict.
    """
    modifiers = [*_full_dm(play, sheet, last), *named(Modifier("damage left over", -excess))]
    outcome = checks.task(play, f"Not quite dead ({last})", modifiers).roll(play.dice)
    if outcome.success:
        sheet.set_score(last, 1)
    else:
        die(sheet)
    return [(outcome, f"lives, with {last} 1" if outcome.success else "dead")]


def _full_dm(scene: Scene, sheet: Sheet, track: Track) -> list[Modifier]:
    """List the DM of a characteristic at its maximum, ignoring wounds. The list is empty if that DM is 0."""
    return named(Modifier(f"full {track}", checks.dm_of(scene, sheet.maxima[track])))


def stun(play: Play, victim: Fighter, raw: int, net: int) -> None:
    """Deal and report stun damage, which wounds nothing but knocks the victim out if `net` reaches their current END.

    The full END decides for how long, and a beast uses a share of its Hits. `raw` is the damage before armour.
    """
    sheet, figures, table = victim.sheet, play.catalogue.figures.wounds, play.catalogue.tables.wounds
    track: Track = HITS if sheet.is_beast else "END"
    share = table.hits_an_end if sheet.is_beast else 1
    now, full = (max(table.least_end, points // share) for points in (sheet.score(track), sheet.maxima[track]))
    verdict = "no effect"
    if net >= now and not sheet.dead:
        seconds = max(figures.first_stun, (net // full - 1) * figures.further_stun)
        initiative.remember_standing(play, victim)
        sheet.stunned, verdict = max(sheet.stunned, seconds), f"out for {units.show_span(seconds)}"
        _drop_guard(play, victim)
    against = now if now == full else f"{now}/{full}"
    play.harmed(victim, raw, net, f"takes {net} stun against END {against} ({verdict})")


def _drop_guard(scene: Scene, victim: Fighter) -> None:
    """End the aim, dodge and parry of a victim who can no longer act."""
    if not scene.is_able(victim):
        victim.sheet.aim = None
        effects.lift(victim, initiative.DODGING, initiative.PARRYING)


# How a combatant is doing, in figures and in words.


def share_lost(sheet: Sheet) -> float:
    """Return a sheet's wounds as a share, from 0 to 1, of all that it can take."""
    return sum(sheet.wounds.values()) / sum(sheet.maxima[track] for track in sheet.tracks)


class Vitals(ruleset.Vitals[Sheet, VehicleSheet, Catalogue]):
    """How a combatant is doing in Hostile Intent, for the tracker and `/status`."""

    def health(self, scene: Scene, who: Fighter) -> Health:
        """Rate a combatant as dead, down if helpless, injured with any wound, or else unhurt."""
        return Health.of(dead=who.sheet.dead, down=_helpless(who.sheet), hurt=who.sheet.wounds)

    def share_left(self, scene: Scene, who: Fighter) -> float | None:
        """Return the share of their physical scores, or Hits, that wounds have left."""
        return 1 - share_lost(who.sheet)

    def unable(self, scene: Scene, who: Fighter) -> str | None:
        """Say why a combatant cannot act, or return None. One who fell on this count still takes their turn on it."""
        return None if checks.as_stood(scene, who) else _helpless(who.sheet)

    def states(self, scene: Scene, who: Fighter) -> list[str]:
        """List `dead` alone, or how hurt the combatant is, then any unconsciousness and the time left stunned."""
        sheet = who.sheet
        if sheet.dead:
            return ["dead"]
        harm = "injured" if sheet.wounds else "unhurt"
        states = ["incapacitated" if sheet.incapacitated else harm]
        if sheet.unconscious or sheet.stunned:
            states.append("unconscious")
        if sheet.stunned:
            states.append(f"stunned {units.show_span(sheet.stunned)}")
        return states

    def details(self, scene: Scene, who: Fighter) -> list[str]:
        """List ammunition, lost points of characteristics, the time left for surgery, and today's care."""
        sheet = who.sheet
        return [
            *(f"{name} {each.supply}" for name, each in by_name(sheet.weapons).items() if each.full),
            *(f"{name} lost {points}" for name, points in sheet.lost.items()),
            *([f"Surgery can help for {units.show_span(sheet.operable)}"] if sheet.operable else []),
            *([f"Care today: {sheet.day.care.points} to come"] if sheet.day.care else []),
        ]

    def marks(self, scene: Scene, who: Fighter) -> list[str]:
        """List an aim and its bonus, a held action, and a last action owed to one who fell on this count."""
        aim, tempo = who.sheet.aim, who.sheet.tempo
        bonus = f" +{aim.actions - 1}" if aim and aim.actions > 1 else ""
        return [
            *([f"aiming{bonus}"] if aim else []),
            *(["holding an action"] if tempo.held else []),
            *(["still acts on this count"] if checks.as_stood(scene, who) and _helpless(who.sheet) else []),
        ]


def _helpless(sheet: Sheet) -> str | None:
    """Return `dead`, `unconscious` or `incapacitated` for a sheet that cannot act, and otherwise None."""
    if sheet.dead:
        return "dead"
    if sheet.unconscious or sheet.stunned:
        return "unconscious"
    return "incapacitated" if sheet.incapacitated else None
