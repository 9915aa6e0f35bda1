"""Prepared fights. A prep is an encounter with no people in it and its clock at 0, so it has the same format."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from pydantic import InstanceOf, ValidationError

from rules.engine import effects, presence
from rules.engine.lookup import check_name
from rules.engine.places import fog, placing
from rules.engine.places.space import pair_key
from rules.engine.play import AnyPlay
from rules.engine.scene import AnyScene, Scene
from rules.engine.state import AnyEncounter, AnyPiece, Combatant, Piece, Vehicle
from rules.files.encounters.export import KIND, with_picture
from rules.requests import naming, offstage
from rules.requests.base import Request
from rules.requests.roster import foes_in_sight, is_casualty, require_room
from rules.requests.vehicles import require_vehicle_room
from rules.space.model import DOOR, LOCKED_DOOR, OPEN_DOOR, Map
from rules.space.squares import name_of
from rules.text import limits
from rules.text.names import exact, fold, free_name, listed, quoted
from rules.text.refusal import Refusal

_DOORS_SHUT = str.maketrans({OPEN_DOOR: DOOR, LOCKED_DOOR: DOOR})


class Prep(NamedTuple):
    """A prepared fight, as it is stored."""

    name: str
    rules: str
    summary: str
    background: str | None  # The picture behind its map, which is kept as long as the prep is.
    document: str

    def as_export(self, picture: bytes | None) -> bytes:
        """Write the prep, with any picture behind its map, as the JSON file that `/encounter import` opens."""
        document = with_picture({"snapfire": KIND} | json.loads(self.document), picture)
        return json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode()


def prepare(scene: AnyScene, user: int, typed: str) -> Prep:
    """Make a prep, named `typed`, of the scene's map and the pieces that no player runs. Only a referee may.

    Refuse one that would be empty or too large. The prep is returned, and not stored.
    """
    if not scene.viewer(user).referee:
        raise Refusal("Only a referee may save a prep. To prepare your own, open an encounter in another channel.")
    name = check_name(typed, "prep's name")
    whole = scene.encounter
    pieces = [piece for piece in scene.pieces if _is_referees(scene, piece)]
    if not pieces and not whole.map:
        raise Refusal("There is nothing to save yet. Add foes with /encounter add, or a map with /map new.")
    kept = scene.rules.encounter_model(rules=whole.rules, name=name, referees=[], range=whole.range)
    kept.map = _unplayed(scene, whole.map, pieces) if whole.map else None
    _copy_pieces(scene, pieces, Scene(kept, scene.rules, scene.catalogue))
    document = kept.model_dump_json(exclude_none=True)
    if len(document.encode()) > limits.FILE_BYTES:
        raise Refusal(f"A prep takes at most {limits.FILE_BYTES:,} bytes. Divide this fight into two.")
    return Prep(name, whole.rules, _summary(kept), kept.map.background if kept.map else None, document)


def _is_referees(scene: AnyScene, piece: AnyPiece) -> bool:
    """Whether a piece is the referee's, and so belongs in a prep.

    A vehicle is the players' if one of them is aboard, or if it waits on their side with no driver.
    """
    if isinstance(piece, Combatant):
        return piece.controller is None
    players = [who for who in scene.combatants if who.controller is not None]
    parked = scene.driver(piece) is None
    return not any(who.vehicle == piece.id or (parked and who.side == piece.side) for who in players)


def _unplayed(scene: AnyScene, board: Map, kept: list[AnyPiece]) -> Map:
    """Copy the map with no trace of play: nothing seen, no blast, no shot and no smoke.

    If it has no starting squares and a player stands on it, the copy gets some. The party's are where the players stand
    now, and later foes' are where the unhidden of the `kept` pieces stand, or the party's if there are none.
    """
    fresh = board.model_copy(update={"seen": "0", "blast": None, "shot": None, "clouds": ()})

    def squares(pieces: list[AnyPiece]) -> str:
        """Name the squares of the grid on which these pieces stand: `B2, C3`."""
        names = []
        for piece in pieces:
            square = scene.space.square(piece)
            if square and board.grid and board.grid.holds(square):
                names.append(name_of(square))
        return ", ".join(dict.fromkeys(names))

    party = squares([who for who in scene.combatants if who.controller is not None])
    if party and not board.starts:
        # Where the hidden stand must not show in where later arrivals are put.
        foes = squares([piece for piece in kept if not piece.hidden])
        fresh.starts = (party, foes or party)
    return fresh


def _summary(kept: AnyEncounter) -> str:
    """Name a prep's first few pieces and its map, in one line."""
    names = [piece.name for piece in (*kept.combatants, *kept.vehicles)]
    parts = [listed(names, most=4)] if names else []
    if kept.map:
        parts.append(f"the map {kept.map.name}" if kept.map.name else "a map")
    return "; ".join(parts)


def _copy_pieces(source: AnyScene, pieces: list[AnyPiece], target: AnyScene) -> list[AnyPiece]:
    """Add copies of pieces to the target scene under new ids, and return the copies.

    They keep their places and the ranges between them, but nothing of a fight.
    """
    ids = {piece.id: target.encounter.next_serial() for piece in pieces}
    copies = {piece.id: _copy(source, piece, ids, source.clock - target.clock) for piece in pieces}
    batches: dict[int, int] = {}
    for copy in copies.values():
        if isinstance(copy, Combatant):
            copy.batch = batches.setdefault(copy.batch, copy.id)
            target.combatants.append(copy)
        else:
            target.vehicles.append(copy)
    for pair, metres in source.encounter.ranges.items():
        one, other = (copies.get(int(end)) for end in pair.split("-"))
        if one and other:
            target.encounter.ranges[pair_key(one, other)] = metres
    return list(copies.values())


def _copy(source: AnyScene, piece: AnyPiece, ids: Mapping[int, int], elapsed: int) -> AnyPiece:
    """Copy a piece under its new id from `ids`, with its timers moved back by `elapsed` and nothing of a fight.

    One hidden only by fog is no longer hidden. A rider whose vehicle is not among the `ids` is put on foot, where the
    vehicle is.
    """
    sheet = piece.sheet.model_copy(deep=True)
    source.reader_for(piece).carry_over(sheet, elapsed)
    fields = piece.model_dump(include={"name", "side", "at"}) | {
        "id": ids[piece.id],
        "sheet": sheet,
        "hidden": piece.hidden and not piece.fogged,
        "effects": effects.carried_over(piece.effects, elapsed),
    }
    if isinstance(piece, Vehicle):
        fields |= piece.model_dump(include={"speed", "heading", "altitude"})
        return source.rules.vehicle_model(**fields, chasing=ids.get(piece.chasing or 0))
    fields |= piece.model_dump(include={"batch", "behaviour", "last_weapon"})
    if piece.vehicle is not None and piece.vehicle in ids:
        fields |= {"vehicle": ids[piece.vehicle], "seat": piece.seat}
    else:
        fields["at"] = source.space.place(piece)
    return source.rules.combatant_model(**fields)


class LoadPrep(Request):
    """Add a prep's pieces, and lay its map if it has another. The party stays, and so does the clock."""

    referee_only = True
    set_up = True

    prep: InstanceOf[Prep]
    hidden: bool = False  # Hide every piece. Otherwise each is hidden only if it was saved so.

    def run(self, play: AnyPlay) -> None:
        """Copy a prep's pieces into the encounter, hidden if so asked or if the fog covers them, and tell the referees.

        If its map is another, that map is laid: the party moves to it, and earlier foes go offstage. Outside a fight,
        the prep's range is taken too. Allies who are here already are not copied, taken names are numbered, and
        newcomers join a fight under way, whose turn ends if nobody is left to take it. Refuse a prep that is
        unreadable, for another game, or too big for the room left.
        """
        source = self._read(play)
        here_already = _allies_here_already(play, source)
        coming = [piece for piece in source.pieces if piece not in here_already]
        if people := sum(isinstance(piece, Combatant) for piece in coming):
            require_room(play, people)
        require_vehicle_room(play, len(coming) - people)
        _take_range(play, source.encounter)
        behind: list[AnyPiece] = []
        travellers: list[AnyPiece] = []  # Those who go on to the new map.
        if _is_new_ground(play, source.encounter):
            behind = _lay_ground(play, source.encounter)
            travellers = play.pieces
        casualties = [piece for piece in foes_in_sight(play) if is_casualty(play, piece)]
        _rename(play, coming)
        newcomers = _copy_pieces(source, coming, play)
        for piece in newcomers:
            piece.hidden |= self.hidden
        arriving = [*newcomers, *travellers]
        placing.make_way(play, newcomers)
        placing.arrive(play, arriving, None)
        fog.shroud(play, arriving)
        self._tell(play, newcomers, here_already, casualties)
        offstage.tell_left_behind(play, behind)
        unplaced = [piece.name for piece in arriving if not play.space.place(piece)]
        if play.encounter.map and unplaced:
            play.to_referees().note(f"Not on the map yet: {listed(unplaced, most=6)}. Use /map place.")
        offstage.roll_in(play, newcomers)
        offstage.end_empty_turn(play)

    def _read(self, play: AnyPlay) -> AnyScene:
        """Open the prep as a scene. Refuse one that is for another game, damaged, or from a newer release."""
        name = quoted(self.prep.name)
        if self.prep.rules != play.rules.key:
            raise Refusal(f"The prep {name} is for {self.prep.rules}, and this encounter is {play.rules.key}.")
        try:
            return Scene(play.rules.encounter_model.model_validate_json(self.prep.document), play.rules, play.catalogue)
        except ValidationError:
            raise Refusal(f"The prep {name} is damaged, or from a newer Snapfire. It is left as it is.") from None

    def _tell(self, play: AnyPlay, newcomers: list[AnyPiece], allies: list[AnyPiece], casualties: list[Piece]) -> None:
        """Tell the referees which newcomers are in the open, in fog or hidden, and who was here already.

        `allies` are the prep's pieces that were not added again, and `casualties` the fallen foes of an earlier fight.
        """
        say = play.to_referees()
        say.headline(f"Loaded: {self.prep.name}")
        if names := [piece.name for piece in newcomers if not piece.hidden]:
            say.note(f"In the open: {listed(names)}.")
        if names := [piece.name for piece in newcomers if piece.fogged]:
            say.note(f"In the fog, until a player sees them: {listed(names)}.")
        if names := [piece.name for piece in newcomers if piece.hidden and not piece.fogged]:
            say.note(f"Hidden: {listed(names)}. /encounter reveal announces them.")
        if names := [piece.name for piece in allies]:
            say.note(f"With the party already, and not added again: {listed(names, most=6)}.")
        if names := [piece.name for piece in casualties]:
            say.note(f"Still here from before: {listed(names, most=6)}. /encounter remove takes them off.")


def _allies_here_already(scene: AnyScene, prep: AnyScene) -> list[AnyPiece]:
    """List the prep's pieces on a friendly side whose name an ally in the scene has already.

    An ally is one person, and is not added twice, as a second Guard would be.
    """
    friendly = presence.friendly_sides(scene)
    allies = [piece.name for piece in scene.pieces if piece.side in friendly]
    return [piece for piece in prep.pieces if exact(piece.side, friendly) and exact(piece.name, allies)]


def _rename(play: AnyPlay, newcomers: list[AnyPiece]) -> None:
    """Give the next free number, in place, to each newcomer whose name is taken: a second Pirate 1 may be Pirate 5.

    Each one's side is also respelt as the encounter has it. Refuses a side that has the name of a piece here.
    """
    here = {name for piece in play.pieces for name in (piece.name, piece.side)}
    taken = {fold(name) for name in (*here, *(piece.name for piece in newcomers))}
    for piece in newcomers:
        piece.side = naming.side_named(play, piece.side)
        if exact(piece.name, here):
            piece.name = free_name(piece.name, taken)
            taken.add(fold(piece.name))


def _take_range(play: AnyPlay, prep: AnyEncounter) -> None:
    """Give the encounter the prep's range, unless a fight is on, or the prep has none or only the game's default."""
    if not play.fight and prep.range not in (None, play.rules.default_range):
        play.encounter.range = prep.range


def _is_new_ground(scene: AnyScene, prep: AnyEncounter) -> bool:
    """Whether the prep has a map that differs from the scene's. If not, it is a second wave, and nobody moves."""
    board = scene.encounter.map
    return prep.map is not None and (board is None or _ground(board) != _ground(prep.map))


def _lay_ground(play: AnyPlay, prep: AnyEncounter) -> list[AnyPiece]:
    """Change to the prep's map, and clear the place and trail of every piece that stays in the scene.

    The earlier foes, and any piece that the players have not found, are first sent offstage. Those are returned.
    """
    behind = offstage.leave_behind(play, lambda piece: presence.is_foe(play, piece) or offstage.is_unfound(play, piece))
    play.encounter.map = prep.map
    for piece in play.pieces:
        piece.at = None
        piece.trail = None
    return behind


def _ground(board: Map) -> tuple[object, ...]:
    """Return the parts of a map that play does not change, for comparing two maps. Every door counts as shut."""
    if board.grid is None:
        return board.scale, board.background
    rows = [row.translate(_DOORS_SHUT) for row in board.grid.rows]
    return board.scale, board.background, rows, board.grid.walls
