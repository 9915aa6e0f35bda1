"""Putting a built fight on the table: its foes, its map and everybody's places."""

import math
from itertools import groupby

from pydantic import JsonValue

from rules.engine import presence
from rules.engine.numbering import renumber
from rules.engine.places import fog, placing
from rules.engine.play import AnyPlay
from rules.engine.scene import AnyScene
from rules.engine.state import FOES, PARTY, AnyCombatant, Piece
from rules.requests import naming
from rules.requests.base import Request
from rules.requests.maps import NewMap, RemoveMap
from rules.requests.roster import enlist, remove_pieces, require_room
from rules.space.model import FLOOR, Map
from rules.space.paths import paths_on
from rules.space.squares import Square, centre, read_squares
from rules.stored import Model
from rules.text.names import listed
from rules.text.refusal import Refusal

_APART = 10  # Squares from the party at which foes gather, on a map that was not made for the fight.
_SEARCHED = 25  # Squares of walking from the party, within which a place for them is looked for.


class StagedFoe(Model):
    """One foe of a built fight: a name, and a sheet as JSON."""

    name: str  # Several with one name are numbered.
    sheet: dict[str, JsonValue]


class StagedFight(Model):
    """A built fight that is ready to be put on the table: its foes, and its map."""

    foes: list[StagedFoe]  # From the front of their ground to the back. Namesakes stand together.
    map: Map | None = None  # A new map to lay, if there is one.
    keeps_map: bool = False  # Whether the present map stays. With no new `map` either, the fight has none.
    party: tuple[str, ...] = ()  # The names of those against whom it was weighed.


class UseFight(Request):
    """Put a built fight on the table. It is the button Use it, under the preview of `/encounter build`."""

    referee_only = True
    set_up = True

    fight: StagedFight

    def run(self, play: AnyPlay) -> None:
        """Replace the foes and the ground with a built fight's, and tell the referees. Initiative is not rolled.

        They are warned if those of the party who stand are no longer those for whom it was built.
        """
        foes = stage(play, self.fight)
        play.to_referees().headline(f"Ready: {listed([who.name for who in foes])}")
        built_for = self.fight.party
        if built_for and set(built_for) != {who.name for who in standing_party(play)}:
            warning = f"The party has changed: this fight was built for {listed(list(built_for), most=6)}."
            play.to_referees().tell("flag", f"{warning} Use /encounter build again for one that fits.")


def standing_party(scene: AnyScene) -> list[AnyCombatant]:
    """List the combatants on the side `party` who are not down, and have neither fled nor surrendered."""
    return [who for who in scene.combatants if who.side == PARTY and scene.stands(who)]


def earlier_foes(scene: AnyScene) -> list[Piece]:
    """List the pieces that a built fight replaces: those of every side that is neither the party nor has a player."""
    return [piece for piece in scene.pieces if presence.is_foe(scene, piece)]


def require_no_fight(scene: AnyScene) -> None:
    """Refuse if a fight is going on."""
    if scene.fight:
        raise Refusal("A fight is going on. End it first, with /initiative end.")


def stage(play: AnyPlay, fight: StagedFight) -> list[AnyCombatant]:
    """Replace the foes and the ground with a built fight's, place everybody on any map, and return the new foes.

    The earlier foes are removed for good, hidden ones too. If the fight has no map, the present one is removed unless
    `keeps_map`. Refuses during a fight, if the encounter or the map has no room, or if the party is not on the map.
    """
    require_no_fight(play)
    remove_pieces(play, earlier_foes(play))
    require_room(play, len(fight.foes))
    if fight.map:
        NewMap(map=fight.map).run(play)
    elif play.encounter.map and not fight.keeps_map:
        RemoveMap().run(play)
    foes = _enlist(play, fight.foes)
    if board := play.encounter.map:
        _place(play, board, foes, is_made_for_them=fight.map is not None)
        fog.shroud(play, foes)
        renumber(play, [who for who in foes if not who.hidden])
    return foes


def _enlist(play: AnyPlay, foes: list[StagedFoe]) -> list[AnyCombatant]:
    """Add the foes to the roster, unplaced, and return them. Those of one name are numbered, and share a `batch` id."""
    enlisted: list[AnyCombatant] = []
    for stem, group in groupby(foes, key=lambda foe: foe.name):
        sheets = [play.rules.sheets.model.model_validate(foe.sheet) for foe in group]
        names = naming.new_names(play, stem, len(sheets), FOES)
        batch = [enlist(play, sheet, name, FOES, None) for sheet, name in zip(sheets, names, strict=True)]
        for who in batch:
            who.batch = batch[0].id
        enlisted += batch
    return enlisted


def _place(play: AnyPlay, board: Map, foes: list[AnyCombatant], *, is_made_for_them: bool) -> None:
    """Put the foes on the map's squares, and any of the party who have no place on their starting squares.

    The foes take the map's second starting area if it was made for them and is large enough, and otherwise free floor a
    fair way off. The first foes stand nearest to the party, so a leader stands behind the others. Refuses if the map
    has no room for either, if one of the party who stands is not on it, or if none of the party is.
    """
    party = [who for who in play.combatants if who.side != FOES]
    placing.arrive(play, party, None)
    ours = [square for who in party if (square := play.space.square(who))]
    if unplaced := [who.name for who in party if play.stands(who) and not play.space.square(who)]:
        raise Refusal(f"Not on the map yet: {listed(unplaced, most=6)}. Use /map place, or build on a new map.")
    if not ours:
        raise Refusal("Nobody of the party is on the map for the foes to face. Use /join or /map place first.")
    starts = read_squares(board.starts[1]) if is_made_for_them and board.starts else []
    ground = starts if len(starts) >= len(foes) else _ground_apart_from(play, ours, starts)
    if len(ground) < len(foes):
        raise Refusal(f"The map has no room for {len(foes)} foes. Ask for fewer, or build on another map.")
    in_order = sorted(ground[: len(foes)], key=lambda square: math.dist(square, ours[0]))
    for who, square in zip(foes, in_order, strict=True):
        who.at = centre(square)


def _ground_apart_from(play: AnyPlay, ours: list[Square], starts: list[Square]) -> list[Square]:
    """List squares for foes: free floor that the party, standing on `ours`, can walk to.

    They are in order of distance from the first of `starts`, or with none, from a spot about 10 squares from the party.
    """
    layout = play.space.layout
    paths = paths_on(layout)
    walks = paths.within(ours[0], _SEARCHED, frozenset())
    free = {square for square in walks if layout.terrain(square) == FLOOR and min(square) >= 0} - {*ours}
    if not free:
        return []

    def awkwardness(square: Square) -> tuple[float, Square]:
        """Return a sort key that is lowest for a square about 10 squares from the party, both straight and on foot."""
        nearest = min(math.dist(square, each) for each in ours)
        return abs(nearest - _APART) + abs(walks[square] - _APART) / 2, square

    anchor = starts[0] if starts else min(free, key=awkwardness)
    return [square for square in paths.within(anchor, _SEARCHED, frozenset()) if square in free]
