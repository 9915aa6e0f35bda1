"""Moving characters from one encounter to another, so that each is alive in exactly one of them.

A move changes the encounter that is left, the one that is entered, and any that waits for the traveller to come home.
Each gets a request and a report of its own. The bot stores them all in one transaction.
"""

from dataclasses import dataclass, field
from random import Random

from pydantic import InstanceOf

from rules.engine.clock import Rest, pass_time
from rules.engine.places.travel import is_speeding, travel_or_park
from rules.engine.play import AnyPlay
from rules.engine.presence import is_fallen_foe
from rules.engine.report import Report
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant, AnyPiece, AnyVehicle, Combatant
from rules.engine.turns import end_fight
from rules.engine.whereabouts import Departure, Home, Traveller, Venue
from rules.engine.words import Situation
from rules.requests.base import Request, apply
from rules.requests.bring import copy_in, tell_in_groups
from rules.requests.coffers import move_stash
from rules.requests.offstage import end_empty_turn, withdraw
from rules.requests.perils import who_would_die
from rules.text import limits, units
from rules.text.names import listed


@dataclass(slots=True)
class Stop:
    """One of the encounters that a move touches, and what has been reported there so far."""

    venue: Venue
    scene: AnyScene
    is_open: bool = True
    report: Report | None = None

    def carry_out(self, request: Request, user: int, rng: Random) -> None:
        """Apply a request to this encounter, and keep its report in `self.report`.

        An earlier report's lines go first in it, and that report's call to act and its privacy carry over.
        """
        report = apply(self.scene, request, user, rng)
        if self.report:
            report.lines[:0] = self.report.lines
            report.call = report.call or self.report.call
            report.private |= self.report.private
        self.report = report

    def mark_the_awaited(self, travellers: list[Traveller]) -> None:
        """Set on this encounter's departure record of each of these travellers whether they are expected back here."""
        homes = {each.life: {home.venue.encounter for home in each.homes} for each in travellers}
        for mark in self.scene.encounter.departures:
            if mark.life in homes:
                mark.is_awaited = self.venue.encounter in homes[mark.life]

    def traveller(self, piece: AnyPiece) -> Traveller:
        """Return a piece's record of travel between encounters.

        One that has never moved gets a new record, which is not stored.
        """
        for traveller in self.scene.encounter.travellers:
            if traveller.piece == piece.id:
                return traveller
        return Traveller(piece=piece.id, life=f"{self.venue.encounter}-{piece.id}")


@dataclass(slots=True)
class Journey:
    """Some combatants and vehicles that go from one encounter to another."""

    source: Stop
    destination: Stop
    pieces: list[AnyPiece]
    notes: list[str] = field(default_factory=list)  # For the destination's referees: who stays behind, and why.
    missing: list[Departure] = field(default_factory=list)  # Expected from the source, but removed there.
    with_stash: bool = False

    @property
    def travellers(self) -> list[Traveller]:
        """The source encounter's traveller record for each piece on the journey."""
        return [self.source.traveller(piece) for piece in self.pieces]

    @property
    def unsafe_exits(self) -> list[tuple[AnyCombatant, AnyVehicle]]:
        """Each rider whom the journey parts from a vehicle that is at speed or in the air, with that vehicle."""
        scene = self.source.scene
        going = {piece.id for piece in self.pieces}
        exits = []
        for who in scene.combatants:
            vehicle = scene.vehicle_of(who)
            if vehicle is None or (who.id in going) == (vehicle.id in going):
                continue
            if is_speeding(scene, vehicle) or vehicle.altitude > 0:
                exits.append((who, vehicle))
        return exits

    @property
    def departures(self) -> list[Departure]:
        """A new departure record for each piece on the journey, which tells the source encounter where it has gone."""
        return [
            Departure(
                life=self.source.traveller(piece).life,
                name=piece.name,
                controller=piece.controller if isinstance(piece, Combatant) else None,
                hidden=piece.hidden,
                gone_to=self.destination.venue,
            )
            for piece in self.pieces
        ]


def travel(journey: Journey, stops: dict[int, Stop], user: int, rng: Random) -> None:
    """Carry out a journey, as a request to each encounter that it changes.

    The travellers arrive at the destination and then leave the source. Any other open encounter that is waiting for
    one of them is told where they have gone; `stops` holds those encounters by id.
    """
    source = journey.source
    destination = journey.destination
    departures = journey.departures
    home_ids = {home.venue.encounter for traveller in journey.travellers for home in traveller.homes}
    destination.carry_out(_Arrive(journey=journey), user, rng)
    arrivals = destination.scene.encounter.travellers
    if journey.pieces or journey.with_stash:
        leaving = _Depart if source.is_open else _LeaveClosed
        source.carry_out(leaving(journey=journey), user, rng)
        source.mark_the_awaited(arrivals)
    for identity in sorted(home_ids - {destination.venue.encounter}):
        home = stops.get(identity)
        if home and home.is_open:
            home.carry_out(_Forward(departures=departures), user, rng)
            home.mark_the_awaited(arrivals)


def _unsafe_exit(scene: AnyScene, who: AnyCombatant, vehicle: AnyVehicle) -> str:
    """Write the warning that a journey has taken a rider out of a speeding or flying vehicle, and dealt no harm."""
    assert scene.rules.vehicles is not None
    motion = f"at {vehicle.speed} {scene.rules.vehicles.speed_unit}"
    if vehicle.altitude > 0:
        motion += f", {vehicle.altitude} m up"
    return f"{who.name} is taken out of {vehicle.name} {motion}. Any harm is the referee's to deal."


class _Wait(Request):
    """The time that passes at home while some are away. Those who stayed spend it as a rest with no care."""

    seconds: int

    def run(self, play: AnyPlay) -> None:
        """Let the seconds pass as a plain rest for all but fallen foes, while vehicles travel or park."""
        resting = frozenset(who.id for who in play.combatants if not is_fallen_foe(play, who))
        rest = Rest(play.clock, self.seconds, Situation(), resting)
        travel_or_park(play, self.seconds)
        pass_time(play, self.seconds, rest)
        play.rules.time.rested(play, rest)


class _Arrive(Request):
    """The destination's part: the clock catches up, and the travellers come onto the table."""

    journey: InstanceOf[Journey]

    def run(self, play: AnyPlay) -> None:
        """Take in a journey at its destination: catch the clock up, copy in the travellers, and record their way home.

        Their players' absences come too, any stash is moved here from the source, and the records of their leaving here
        are dropped. It says who does not come back, and warns the caller of any rider taken out of a moving vehicle.
        The reply is private if the source is, or if a traveller is hidden.
        """
        journey = self.journey
        encounter = play.encounter
        travellers = journey.travellers
        accounted_for = {each.life for each in travellers} | {mark.life for mark in journey.missing}
        encounter.departures = [each for each in encounter.departures if each.life not in accounted_for]
        self._catch_up(play, travellers)
        copies = copy_in(play, journey.source.scene, journey.pieces, f"Arrived from {journey.source.venue.label}")
        for traveller, copy in zip(travellers, copies, strict=True):
            homes = self._homes_after(play, traveller)
            encounter.travellers.append(Traveller(piece=copy.id, life=traveller.life, homes=homes))
        self._bring_absences(play)
        if journey.with_stash:
            move_stash(journey.source.scene, play)
            play.about().headline(f"The stash has come from {journey.source.venue.label}")
        for departure in journey.missing:
            teller = play.to_referees() if departure.hidden else play.about()
            teller.headline(f"{departure.name} is no longer in {departure.gone_to.label}, and does not come back")
        source = journey.source.scene
        viewer = source.viewer(play.caller.user or 0)
        for who, vehicle in journey.unsafe_exits:
            if source.sees(viewer, who) and source.sees(viewer, vehicle):
                play.to_caller().tell("flag", _unsafe_exit(source, who, vehicle))
        for note in journey.notes:
            play.to_referees().note(note)
        # Anybody can inspect the options behind a public reply, and they may name a private thread or the hidden.
        play.report.private = journey.source.venue.is_private or any(copy.hidden for copy in copies)

    def _way_home(self, traveller: Traveller) -> Home | None:
        """Return the destination's entry among the encounters that expect the traveller back, or None if it is not one
        of them.
        """
        here = self.journey.destination.venue.encounter
        return next((home for home in traveller.homes if home.venue.encounter == here), None)

    def _catch_up(self, play: AnyPlay, travellers: list[Traveller]) -> None:
        """Let as much time pass here, as a plain rest, as those who are coming back have spent away.

        If a fight is on here, or somebody could die of the wait, the clock stays as it is and that is flagged.
        """
        homes = filter(None, map(self._way_home, travellers))
        due_at = max((self.journey.source.scene.clock + home.clock_lead for home in homes), default=play.clock)
        seconds = due_at - play.clock
        if seconds <= 0:
            return
        span = units.show_span(seconds, play.rules.time.day)
        if play.fight or play.encounter.waiting:
            play.about().tell("flag", f"A fight is on here, so the clock has not moved on by {span}.")
            return
        wait = _Wait(seconds=seconds)
        certain, at_risk = who_would_die(play, wait)
        if certain or at_risk:
            play.about().tell("flag", f"The clock has not moved on by {span}, since somebody here could die of it.")
            play.to_referees().note(f"Treat {listed([*certain, *at_risk], most=4)}, and then use /rest.")
            return
        play.about().headline(f"Time passes: {span}", "time")
        wait.run(play)

    def _homes_after(self, play: AnyPlay, traveller: Traveller) -> list[Home]:
        """List the encounters that will expect the traveller back once they have arrived here, oldest first.

        The source is added, unless it is closed or a thread that they only pass through. Coming back to one drops it
        and all later ones. Each entry's clock offset is adjusted to this encounter's clock.
        """
        source = self.journey.source
        homes = list(traveller.homes)
        if way_home := self._way_home(traveller):
            homes = homes[: homes.index(way_home)]
        elif source.is_open and not (homes and source.venue.is_thread):
            homes.append(Home(venue=source.venue, clock_lead=0))
        shift = source.scene.clock - play.clock
        return [Home(venue=home.venue, clock_lead=home.clock_lead + shift) for home in homes[-limits.HOMES :]]

    def _bring_absences(self, play: AnyPlay) -> None:
        """Replace the absences of the travellers' players with the source's: each is away here only if away there."""
        players = {piece.controller for piece in self.journey.pieces if isinstance(piece, Combatant)}
        others = [each for each in play.encounter.away if each.user not in players]
        theirs = [each.model_copy() for each in self.journey.source.scene.encounter.away if each.user in players]
        play.encounter.away = others + theirs


class _Depart(Request):
    """The source's part: the travellers go, and each leaves a mark."""

    journey: InstanceOf[Journey]

    def run(self, play: AnyPlay) -> None:
        """Take a journey's pieces out of its source, recording where they went.

        It flags any rider who is parted from a moving vehicle, and ends a fight or a turn that they leave empty.
        """
        journey = self.journey
        play.encounter.departures = [*play.encounter.departures, *journey.departures][-limits.DEPARTURES :]
        tell_in_groups(play, journey.pieces, f"Gone to {journey.destination.venue.label}")
        if journey.with_stash:
            play.about().headline(f"The stash has gone to {journey.destination.venue.label}")
        for who, vehicle in journey.unsafe_exits:
            play.about(who, vehicle).tell("flag", _unsafe_exit(play, who, vehicle))
        withdraw(play, journey.pieces)
        if play.fight and self._leaves_no_fight(play):
            play.about().on("story").headline(f"The fight ends in round {play.fight.round}", "time")
            end_fight(play)
        end_empty_turn(play)

    def _leaves_no_fight(self, play: AnyPlay) -> bool:
        """Whether the fight should end now: nobody in the open can act, or the encounter is closed and has no players
        left.
        """
        players_stay = any(who.controller is not None for who in play.combatants)
        if not self.journey.source.is_open and not players_stay:
            return True
        return not any(map(play.is_able, play.in_the_open))


class _LeaveClosed(_Depart):
    """Leaving an encounter that is closed, where the autopilot must not play on."""

    undoable = False


class _Forward(Request):
    """The part of a home that the travellers have left already: its marks now point to where they have gone."""

    departures: list[Departure]

    def run(self, play: AnyPlay) -> None:
        """Update this encounter's record of those who left it and have since gone on elsewhere, and say so."""
        news = {each.life: each for each in self.departures}
        moved = [each for each in play.encounter.departures if each.life in news]
        for mark in moved:
            mark.gone_to = news[mark.life].gone_to
        for hidden in (False, True):
            if names := [mark.name for mark in moved if mark.hidden == hidden]:
                teller = play.to_referees() if hidden else play.about()
                teller.headline(f"Gone on to {moved[0].gone_to.label}: {listed(names, most=6)}")
