"""Armour, wounds, incapacitation, death and stun."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine import Health, Modifier, Outcome, effects, named, ruleset
from rules.sheets import by_name
from rules.text import units
from . import checks, initiative
from .catalogue import Catalogue, Weapon
from .figures import Location
from .sheet import HITS, PHYSICAL, Craft, Fighter, Play, Scene, Sheet, Suit, Unconscious, VehicleSheet, WoundTrack

RolledChecks = list[tuple[Outcome, str]]  # Rolls that are still to be reported, each with its verdict.


@dataclass(slots=True)
class Penetration:
    """What a blow does against armour."""

    ap: int = 0  # The points of armour that it ignores.
    soft_target: bool = False  # Armour counts double against it.
    area: bool = False  # Only sealed suits and closed vehicles count against it.
    laser: bool = False  # It meets a suit's rating against lasers.

    @classmethod
    def of(cls, weapon: Weapon) -> "Penetration":
        """Gather what a weapon does against armour. A shotgun counts as for soft targets unless it says otherwise."""
        soft_target = weapon.category == "shotgun" if weapon.soft_target is None else weapon.soft_target
        return cls(weapon.ap, soft_target, weapon.area, weapon.laser)


def armour_against(piece: Fighter | Craft | None, penetration: Penetration) -> int:
    """Return the points of damage that a combatant's or a vehicle's armour would stop. Nothing is changed."""
    if piece is None:
        return 0
    sheet = piece.sheet
    if isinstance(sheet, VehicleSheet):
        return 0 if _is_open_to(sheet, penetration) else _stopped(sheet.armour_left, penetration)
    suit = _best_suit(sheet, penetration)
    return _stopped(_rating(suit, penetration), penetration) if suit else 0


def strike_armour(play: Play, victim: Fighter, penetration: Penetration) -> int:
    """Return and report what the victim's best worn armour stops of a blow; 0 if no suit counts.

    A laser also burns a point off an ablative suit's rating against lasers.
    """
    suit = _best_suit(victim.sheet, penetration)
    if suit is None:
        if any(not each.carried for each in victim.sheet.armour):
            play.figures_of(victim).note(f"{victim.name}'s armour is not sealed, and stops nothing.")
        return 0
    make = "" if suit.name == "Armour" else suit.name
    armour = _tell_stopped(play, victim, make, _rating(suit, penetration), penetration)
    if penetration.laser and suit.ablative and suit.lasers:
        suit.lasers -= 1
        play.figures_of(victim).note(f"{suit.name} burns down to {suit.lasers} against lasers.")
    return armour


def strike_vehicle_armour(play: Play, vehicle: Craft, penetration: Penetration) -> int:
    """Return and report the points of a blow's damage that a vehicle's armour stops."""
    if _is_open_to(vehicle.sheet, penetration):
        play.figures_of(vehicle).note(f"{vehicle.name} is open, so its armour stops nothing.")
        return 0
    return _tell_stopped(play, vehicle, "", vehicle.sheet.armour_left, penetration)


def _is_open_to(sheet: VehicleSheet, penetration: Penetration) -> bool:
    """Whether a blow gets round a vehicle's armour, as an area weapon does an open body's."""
    return penetration.area and sheet.body == "open"


def _best_suit(sheet: Sheet, penetration: Penetration) -> Suit | None:
    """The worn suit with the highest rating against a blow. Against an area weapon, only a sealed suit counts.

    None if no suit counts.
    """
    suits = (suit for suit in sheet.armour if not suit.carried and (suit.sealed or not penetration.area))
    return max(suits, key=lambda suit: _rating(suit, penetration), default=None)


def _stopped(rating: int, penetration: Penetration) -> int:
    """Return what armour of this rating stops: the rating less the blow's AP, doubled against a soft-target weapon."""
    return max(0, rating - penetration.ap) * (2 if penetration.soft_target else 1)


def _rating(suit: Suit, penetration: Penetration) -> int:
    """Return a suit's armour against this attack: its rating against lasers for a laser, if it has one."""
    return suit.lasers if penetration.laser and suit.lasers is not None else suit.armour


def _tell_stopped(play: Play, victim: Fighter | Craft, suit: str, rating: int, penetration: Penetration) -> int:
    """Return the points of damage that armour of this rating stops, and report the working unless the rating is 0.

    `suit` is the armour's name for that report, and may be empty.
    """
    armour = _stopped(rating, penetration)
    steps = [f"{suit} {rating}".strip()]
    if penetration.ap:
        steps.append(f"less AP {penetration.ap}")
    if penetration.soft_target:
        steps.append("doubled")
    working = suit if armour == rating else ", ".join(steps)
    if rating:
        ending = f" ({working})." if working else "."
        play.figures_of(victim).note(f"{victim.name}'s armour stops {armour}{ending}")
    return armour


def order_of_loss(scene: Scene, sheet: Sheet, location: Location) -> Sequence[WoundTrack]:
    """Return the scores that a hit on this location comes off, in order. For a beast that is Hits alone."""
    return sheet.tracks if sheet.is_beast else scene.catalogue.tables.locations.order(location)


def wound(play: Play, victim: Fighter, raw: int, net: int, location: Location = "torso") -> None:
    """Deal `net` damage, which has got past the armour, with any saves, incapacitation or death, and report it.

    `raw` is the damage before armour. Any wound that leaves the victim incapacitated knocks them out anew, and ends
    their aim, dodge and parry once they cannot act. The dead lose nothing more.
    """
    sheet = victim.sheet
    rolls = RolledChecks()
    if net and not sheet.dead:
        initiative.remember_earlier_wounds(play, victim)
        was_incapacitated = sheet.incapacitated
        last, excess = drain(sheet, order_of_loss(play, sheet, location), net)
        if len(sheet.at_zero) == len(PHYSICAL):
            rolls += _roll_not_quite_dead(play, sheet, last, excess)
        if sheet.incapacitated and not sheet.dead:
            if not was_incapacitated:
                rolls += incapacitate(play, sheet)
            knock_out(sheet, play.catalogue)
        _drop_guard_if_down(play, victim)
    play.harmed(victim, raw, net)
    tell_rolls(play, victim, rolls)


def drain(sheet: Sheet, order: Sequence[WoundTrack], points: int) -> tuple[WoundTrack, int]:
    """Take points off a sheet's scores in this order, each down to 0.

    Return the last score to lose any, and the points left over.
    """
    last = order[-1]
    for track in order:
        if taken := min(points, sheet.score(track)):
            sheet.set_score(track, sheet.score(track) - taken)
            last = track
            points -= taken
    return last, points


def incapacitate(play: Play, sheet: Sheet) -> RolledChecks:
    """Start an incapacitation: roll a save for each characteristic at 0, and start the hour for surgery.

    A failed save lowers that characteristic's maximum. Return the rolls unreported; the caller knocks the victim out.
    """
    sheet.operable = play.catalogue.figures.medicine.surgery_window
    rolls = RolledChecks()
    emptied = [name for name in PHYSICAL if name in sheet.at_zero]
    for name in emptied:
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
    sheet.dead = True
    sheet.unconscious = None
    sheet.stunned = 0
    sheet.operable = 0


def tell_rolls(play: Play, victim: Fighter, rolls: RolledChecks) -> None:
    """Report each roll with its verdict, to those who may see the victim's figures."""
    for outcome, verdict in rolls:
        play.figures_of(victim).check(outcome, verdict)


def _roll_not_quite_dead(play: Play, sheet: Sheet, last: WoundTrack, excess: int) -> RolledChecks:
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


def _full_dm(scene: Scene, sheet: Sheet, track: WoundTrack) -> list[Modifier]:
    """List the DM of a characteristic at its maximum, ignoring wounds. The list is empty if that DM is 0."""
    return named(Modifier(f"full {track}", checks.dm_of(scene, sheet.maxima[track])))


def stun(play: Play, victim: Fighter, raw: int, net: int) -> None:
    """Deal and report stun damage, which wounds nothing but knocks the victim out if `net` reaches their current END.

    The full END decides for how long; a longer stun already running stays. A beast uses a share of its Hits as END.
    Once the victim cannot act, their aim, dodge and parry end. `raw` is the damage before armour.
    """
    sheet = victim.sheet
    figures = play.catalogue.figures.wounds
    table = play.catalogue.tables.wounds
    track: WoundTrack = HITS if sheet.is_beast else "END"
    divisor = table.hits_an_end if sheet.is_beast else 1
    now = max(table.least_end, sheet.score(track) // divisor)
    full = max(table.least_end, sheet.maxima[track] // divisor)
    verdict = "no effect"
    if net >= now and not sheet.dead:
        further_multiples = net // full - 1
        seconds = max(figures.first_stun, further_multiples * figures.further_stun)
        initiative.remember_earlier_wounds(play, victim)
        sheet.stunned = max(sheet.stunned, seconds)
        verdict = f"out for {units.show_span(seconds)}"
        _drop_guard_if_down(play, victim)
    against = now if now == full else f"{now}/{full}"
    play.harmed(victim, raw, net, f"takes {net} stun against END {against} ({verdict})")


def _drop_guard_if_down(scene: Scene, victim: Fighter) -> None:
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
        """Rate a combatant as dead, down, injured with any wound, or else unhurt.

        The unconscious, the stunned and the incapacitated are down.
        """
        return Health.of(dead=who.sheet.dead, down=_why_helpless(who.sheet), hurt=who.sheet.wounds)

    def share_left(self, scene: Scene, who: Fighter) -> float | None:
        """Return the share of their physical scores, or Hits, that wounds have left."""
        return 1 - share_lost(who.sheet)

    def unable(self, scene: Scene, who: Fighter) -> str | None:
        """Return `dead`, `unconscious` or `incapacitated` for a combatant who cannot act, and otherwise None.

        The stunned are `unconscious`. It is None for one who fell on the present initiative count and has their turn on
        it still to take, even if they are dead.
        """
        return None if checks.earlier_wounds(scene, who) else _why_helpless(who.sheet)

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
        details = [f"{name} {each.supply}" for name, each in by_name(sheet.weapons).items() if each.full]
        details += [f"{name} lost {points}" for name, points in sheet.lost.items()]
        if sheet.operable:
            details.append(f"Surgery can help for {units.show_span(sheet.operable)}")
        if sheet.day.care:
            details.append(f"Care today: {sheet.day.care.points} to come")
        return details

    def marks(self, scene: Scene, who: Fighter) -> list[str]:
        """List the tracker's notes on a combatant: `aiming +2`, `holding an action`, `still acts on this count`."""
        marks = []
        if aim := who.sheet.aim:
            marks.append(f"aiming +{aim.actions - 1}" if aim.actions > 1 else "aiming")
        if who.sheet.tempo.held:
            marks.append("holding an action")
        if checks.earlier_wounds(scene, who) and _why_helpless(who.sheet):
            marks.append("still acts on this count")
        return marks


def _why_helpless(sheet: Sheet) -> str | None:
    """Return `dead`, `unconscious` (for the stunned too) or `incapacitated` for a sheet that cannot act, else None."""
    if sheet.dead:
        return "dead"
    if sheet.unconscious or sheet.stunned:
        return "unconscious"
    return "incapacitated" if sheet.incapacitated else None
