"""Deciding who makes a move between encounters: those whom a referee brings, and those whom a closing sends home."""

from random import Random

from rules.engine import lookup, presence
from rules.engine.play import Play
from rules.engine.scene import AnyScene
from rules.engine.state import AnyPiece, Combatant, Vehicle
from rules.engine.throws import Dice
from rules.engine.whereabouts import Departure
from rules.requests.base import require_answered
from rules.requests.bring import party_of, require_same_rules, without_namesakes
from rules.requests.journeys import Journey, Stop
from rules.text.names import listed, pick
from rules.text.refusal import Refusal


def named_in(scene: AnyScene, user: int, who: str) -> list[AnyPiece]:
    """Find the combatants and vehicles that `who` names, among those that the user can see there.

    Refuses an unknown name.
    """
    return lookup.find_pieces(Play(scene, scene.viewer(user), Dice(Random())), who)


def require_referee_here(scene: AnyScene, user: int) -> None:
    """Refuse a user who is not a referee of this encounter, before anything is said of another channel."""
    if not scene.viewer(user).referee:
        raise Refusal("Only a referee may do that. A referee can add another with /encounter referee.")


def plan_bringing(source: Stop, here: Stop, user: int, who: str | None) -> Journey:
    """Plan the move to `here` of the source's party, or of those named in `who`. Nothing is moved yet.

    Anybody whom the user may not take, or whose name is in use here, is left out with a note. Refuses if the rules
    differ, or there is nobody to bring.
    """
    require_same_rules(source.scene, here.scene)
    viewer = source.scene.viewer(user)
    wanted = named_in(source.scene, user, who) if who else party_of(source.scene, viewer)
    journey = _journey_of(wanted, source, here, user)
    if who is None:
        journey.missing = _removed_in(source, here)
        journey.notes += _gone_elsewhere(source, here, user)
    if not (journey.pieces or journey.missing):
        raise Refusal(" ".join(["That encounter has nobody to bring.", *journey.notes]))
    return journey


def plan_recall(here: Stop, stops: dict[int, Stop], user: int, who: str | None) -> list[Journey]:
    """Plan a journey back from each encounter that pieces have left this one for. Nothing is moved yet.

    `stops` holds those encounters by id, and `who` narrows it to some names, divided by commas. Those who were removed
    there, or whose encounter is no longer kept, are listed in a journey's `missing`. Refuses if nobody is found either
    to bring back or to list.
    """
    marks = here.scene.encounter.departures
    if who:
        known = presence.departed(here.scene, here.scene.viewer(user))
        names = [name.strip() for name in who.split(",") if name.strip()]
        marks = [known[pick(name, known, "absent combatant")] for name in names]
    journeys = []
    notes = []
    for encounter_id in dict.fromkeys(mark.gone_to.encounter for mark in marks):
        expected = [mark for mark in marks if mark.gone_to.encounter == encounter_id]
        if not (source := stops.get(encounter_id)):
            # That encounter was closed long ago, and is no longer kept.
            journeys.append(Journey(here, here, [], missing=expected))
            continue
        lives = {mark.life for mark in expected}
        wanted = [piece for piece in source.scene.pieces if source.traveller(piece).life in lives]
        journey = _journey_of(wanted, source, here, user)
        journey.missing = [mark for mark in _removed_in(source, here) if mark.life in lives]
        journey.notes += _gone_elsewhere(source, here, user)
        notes += journey.notes
        if journey.pieces or journey.missing:
            journeys.append(journey)
    if not journeys:
        raise Refusal(" ".join(["There is nobody to bring back.", *notes]))
    return journeys


def plan_homecoming(closing: Stop, stops: dict[int, Stop]) -> list[Journey]:
    """Plan the journeys that send each visitor of a closing encounter back to the last encounter they came from that is
    still open.

    One who has none stays. Any stash goes with the first journey. Nothing is moved yet.
    """
    going: dict[int, list[AnyPiece]] = {}
    for piece in closing.scene.pieces:
        homes = [stops.get(home.venue.encounter) for home in closing.traveller(piece).homes]
        if open_homes := [home for home in homes if home and home.is_open]:
            going.setdefault(open_homes[-1].venue.encounter, []).append(piece)
    journeys = [
        Journey(closing, stops[home], pieces, missing=_removed_in(closing, stops[home]))
        for home, pieces in going.items()
    ]
    if journeys:
        journeys[0].with_stash = bool(closing.scene.encounter.stash)
    return journeys


def _journey_of(wanted: list[AnyPiece], source: Stop, here: Stop, user: int) -> Journey:
    """Plan the move of those of the wanted whom this user may take and whose names are free, with notes on the others.

    A vehicle takes along those aboard whom the user can see. The stash goes too if no player's combatant stays behind.
    Refuses while a waiting hit holds up one who would go.
    """
    wanted = _with_riders(wanted, source.scene, user)
    allowed = [piece for piece in wanted if _may_take(piece, source, here, user)]
    coming, notes = without_namesakes(allowed, here.scene)
    if withheld := [piece.name for piece in wanted if not _may_take(piece, source, here, user)]:
        notes.append(f"Only their player, or a referee there, may move {listed(withheld)}. copy:True makes a copy.")
    require_answered(source.scene, [piece for piece in coming if isinstance(piece, Combatant)])
    journey = Journey(source, here, coming, notes)
    going = {piece.id for piece in coming}
    players_stay = any(who.controller is not None and who.id not in going for who in source.scene.combatants)
    journey.with_stash = bool(source.scene.encounter.stash) and not players_stay
    return journey


def _with_riders(pieces: list[AnyPiece], scene: AnyScene, user: int) -> list[AnyPiece]:
    """Return the pieces, and everybody whom the user can see aboard one of them, each once."""
    viewer = scene.viewer(user)
    vehicles = [piece for piece in pieces if isinstance(piece, Vehicle)]
    riders = [who for vehicle in vehicles for who in scene.aboard(vehicle)]
    seen = [who for who in riders if scene.sees(viewer, who)]
    return list({piece.id: piece for piece in [*pieces, *seen]}.values())


def _may_take(piece: AnyPiece, source: Stop, here: Stop, user: int) -> bool:
    """Whether the user may move a piece out of `source` to `here`.

    A referee of the source may take anybody, and a player their own. Anybody who came from `here` may be fetched back.
    """
    if source.scene.viewer(user).referee or source.scene.owner(piece) == user:
        return True
    return any(home.venue.encounter == here.venue.encounter for home in source.traveller(piece).homes)


def _removed_in(source: Stop, home: Stop) -> list[Departure]:
    """List `home`'s departure records for those who went to `source`, and have since been removed from play there."""
    present = {source.traveller(piece).life for piece in source.scene.pieces}
    gone_on = {mark.life for mark in source.scene.encounter.departures}
    expected = [mark for mark in home.scene.encounter.departures if mark.gone_to.encounter == source.venue.encounter]
    return [mark for mark in expected if mark.life not in present | gone_on]


def _gone_elsewhere(source: Stop, here: Stop, user: int) -> list[str]:
    """Return a sentence, such as `Mara has gone to #bridge.`, for each who has left `source` and is not in `here`.

    `user` is the one who will read them. The hidden are left out, unless that user referees `source` or controls them.
    """
    marks = presence.departed(source.scene, source.scene.viewer(user)).values()
    present = {here.traveller(piece).life for piece in here.scene.pieces}
    return [f"{presence.whereabouts(mark)}." for mark in marks if mark.life not in present]
