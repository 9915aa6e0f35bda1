"""A copy of an encounter that holds only what one player can see.

It is built up from what is in sight, and not cut down from the whole, so a field that is added later stays out.
"""

from typing import Any

from rules.choices.known import stand_in
from rules.engine import turns
from rules.engine.options import AUTOPILOT
from rules.engine.places import fog
from rules.engine.places.space import pair_key
from rules.engine.report import Viewer
from rules.engine.scene import AnyScene, Scene
from rules.engine.state import AnyCombatant, AnyVehicle, Effect, Fight, Turn
from rules.engine.turn_order import Slot
from rules.space import drawing
from rules.space.model import Map
from rules.space.squares import square_of
from rules.stored import Model

_TurnPlace = tuple[int | str | None, str]  # Who acts, by new id or by side, and in which phase.


def as_seen(scene: AnyScene, viewer: Viewer) -> tuple[AnyScene, dict[int, str]]:
    """Copy the scene with only what the viewer can see, under new ids. The copy is to be read, and not played.

    Also returns, by its id in the copy, the word for the health of each piece whose figures are concealed. Such pieces
    share one sheet of average figures. Waiting attacks and offstage pieces are never copied.
    """
    sight = _Sight(scene, viewer)
    return sight.copy(), sight.concealed


class _Sight:
    """Builds the copy of a scene that one viewer sees, with its pieces numbered afresh."""

    def __init__(self, scene: AnyScene, viewer: Viewer) -> None:
        """Number the pieces that the viewer sees afresh from 1, so that no gap betrays a hidden one."""
        self.scene = scene
        self.viewer = viewer
        # The new ids, by the old.
        self.ids: dict[int | None, int] = {piece.id: new for new, piece in enumerate(scene.visible(viewer), 1)}
        self.turn_number = len(self.ids) + 1
        self.concealed: dict[int, str] = {}
        self._batches: dict[int, int] = {}
        self._stand_ins: dict[type, Model] = {}  # One sheet for all concealed combatants, and one for vehicles.

    def copy(self) -> AnyScene:
        """Build the scene that holds only what the viewer can see."""
        scene = self.scene
        whole = self.scene.encounter
        seen = scene.rules.encounter_model(
            rules=whole.rules,
            name=whole.name,
            referees=whole.referees,
            serial=self.turn_number,
            clock=whole.clock,
            options={name: value for name, value in whole.options.items() if name != AUTOPILOT.name},  # It names sides.
            range=whole.range,
            stash=whole.stash,
            map=self._map(whole.map) if whole.map else None,
            combatants=[self._combatant(who) for who in scene.combatants if who.id in self.ids],
            vehicles=[self._vehicle(vehicle) for vehicle in scene.vehicles if vehicle.id in self.ids],
            effects=[self._effect(effect) for effect in whole.effects],
        )
        copy = Scene(seen, scene.rules, scene.catalogue)
        pieces = {piece.id: piece for piece in copy.pieces}
        for pair, metres in whole.ranges.items():
            one, other = (self.ids.get(int(end)) for end in pair.split("-"))
            if one and other:
                seen.ranges[pair_key(pieces[one], pieces[other])] = metres
        if whole.fight:
            self._copy_fight(whole.fight, copy)
        return copy

    def _map(self, whole: Map) -> Map:
        """Copy the map for a player. With no fog it is whole, but for the record of which squares were seen.

        In fog, unseen squares become floor, and only a blast or cloud on a seen square is kept. The map's name, look,
        picture, starting squares and last shot are then left out.
        """
        if not fog.is_foggy(self.scene):
            return whole.model_copy(update={"seen": "0"})
        grid = drawing.known_part(whole.grid, whole.seen_squares()) if whole.grid else None
        blast = None
        if whole.blast and whole.has_seen(square_of(whole.blast.at)):
            blast = whole.blast.model_copy(update={"exposed": None})  # That would trace the unseen walls.
        clouds = tuple(cloud for cloud in self.scene.space.clouds if whole.has_seen(square_of(cloud.at)))
        return Map(grid=grid, scale=whole.scale, seen=whole.seen, blast=blast, clouds=clouds)

    def _new_ids(self, ids: list[int]) -> list[int]:
        """Turn a list of the scene's ids into those of the copy, dropping the pieces that the viewer cannot see."""
        return [self.ids[each] for each in ids if each in self.ids]

    def _piece(self, piece: AnyCombatant | AnyVehicle) -> dict[str, Any]:
        """Return the fields that combatants and vehicles share, as the viewer knows them, with the piece's new id.

        A concealed piece gets a stand-in sheet, and the word for its health is recorded in `concealed`.
        """
        scene = self.scene
        reader = self.scene.reader_for(piece)
        if scene.reads_figures(self.viewer, piece):
            sheet = piece.sheet.model_copy(deep=True)
            reader.carry_over(sheet, 0)  # An aim or a task may point at one of the hidden.
        else:
            if type(piece) not in self._stand_ins:
                self._stand_ins[type(piece)] = stand_in(reader, scene.catalogue)
            sheet = self._stand_ins[type(piece)]
            self.concealed[self.ids[piece.id]] = scene.health(piece).word
        effects = [self._effect(effect) for effect in piece.effects]
        shown = piece.model_dump(include={"name", "side", "hidden"})
        if scene.space.shows(self.viewer, piece):
            carrier = scene.space.carrier(piece)
            aboard = carrier is not piece and carrier.id in self.ids
            shown |= {"at": None if aboard else scene.space.place(piece), "moved": piece.moved, "ran": piece.ran}
            shown["trail"] = scene.space.trail(self.viewer, piece) or None
        return shown | {"id": self.ids[piece.id], "effects": effects, "sheet": sheet}

    def _combatant(self, who: AnyCombatant) -> AnyCombatant:
        """Copy a combatant as the viewer may know them, with new ids.

        The last weapon, last target and behaviour are copied only for one whom the viewer controls.
        """
        copy = self.scene.rules.combatant_model(**self._piece(who))
        copy.controller = who.controller
        copy.initiative = who.initiative
        copy.left = who.left
        copy.batch = self._batches.setdefault(who.batch, copy.id)
        if who.vehicle in self.ids:
            copy.vehicle = self.ids[who.vehicle]
            copy.seat = who.seat
        if self.scene.controls(self.viewer, who):
            copy.last_weapon = who.last_weapon
            copy.last_target = self.ids.get(who.last_target)
            copy.behaviour = who.behaviour
        return copy

    def _vehicle(self, vehicle: AnyVehicle) -> AnyVehicle:
        """Copy a vehicle as the viewer may know it, with its speed, heading and altitude."""
        motion = vehicle.model_dump(include={"speed", "heading", "altitude"})
        return self.scene.rules.vehicle_model(**self._piece(vehicle), **motion)

    def _effect(self, effect: Effect) -> Effect:
        """Copy an effect, with new ids. One that ends with a hidden combatant's turn ends a round from now instead."""
        scene = self.scene
        copy = effect.model_copy(deep=True)
        until = copy.until
        if until and until.turn_of is not None:
            until.turn_of = self.ids.get(until.turn_of)
            until.not_turn = self.turn_number if scene.turn and until.not_turn == scene.turn.number else None
            if until.turn_of is None:
                until.clock = scene.clock + scene.rules.time.round_length
                until.edge = "end"
                until.not_turn = None
        return copy

    def _copy_fight(self, fight: Fight, copy: AnyScene) -> None:
        """Give the copy a turn order that holds only those in sight.

        If it is a hidden combatant's turn, the turn goes to the next in sight, or to the last if all those have acted.
        If nobody in sight has a turn, the copy gets no fight and loses its initiatives. A slot's key may hold ids, so
        slots are matched by who acts and in which phase.
        """
        seen = Fight(round=fight.round, lap=fight.lap, surprised=self._new_ids(fight.surprised))
        copy.encounter.fight = seen
        seen.counts = {self.ids[who]: count for who, count in fight.counts.items() if who in self.ids}
        # A side's slots may depend on which it has taken.
        seen.taken = [slot.key for slot in turns.ordered(self.scene) if slot.side and slot.key in fight.taken]
        slots: dict[_TurnPlace, Slot[Any]] = {
            (slot.side or slot.members[0].id, slot.phase): slot for slot in turns.ordered(copy)
        }
        begun = [turn for turn in (fight.turn, *reversed(fight.interrupted)) if turn]
        places: list[_TurnPlace] = [(turn.side or self.ids.get(turn.actor), turn.phase) for turn in begun]
        places += map(self._place, turns.upcoming(self.scene, fight))
        last = {who: slot for (who, _), slot in slots.items()}  # Without the hidden, two phases may be one.
        to_come = [slots.get((who, phase), last[who]) for who, phase in places if who in last]
        if not to_come:  # Only the hidden have yet to act, so the round seems to be at its last turn.
            to_come = list(slots.values())[-1:]
        if not to_come:
            copy.encounter.fight = None
            for who in copy.combatants:
                who.initiative = None
            return
        now = to_come[0]
        later = {slot.key for slot in to_come[1:]}
        seen.taken = [slot.key for slot in slots.values() if slot is now or slot.key not in later]
        actor = None if now.side else now.members[0].id
        seen.turn = Turn(
            number=self.turn_number, key=now.key, count=now.count, actor=actor, side=now.side, phase=now.phase
        )
        if fight.turn and slots.get(places[0]) is now:
            seen.turn.acted = self._new_ids(fight.turn.acted)
            seen.turn.done = self._new_ids(fight.turn.done)

    def _place(self, slot: Slot[Any]) -> _TurnPlace:
        """Identify a slot in the turn order by its side, or its first member's new id, and its phase.

        The id is None if the viewer cannot see that member.
        """
        return slot.side or self.ids.get(slot.members[0].id), slot.phase
