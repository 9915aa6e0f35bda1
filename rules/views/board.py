"""The whole encounter at a glance, for the tracker and `/status`."""

from collections import Counter
from dataclasses import dataclass

from rules.engine import effects, presence, turns
from rules.engine.hiding import yet_to_act
from rules.engine.report import Viewer
from rules.engine.ruleset import Health
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant, AnyVehicle, Combatant
from rules.text import units
from rules.text.names import listed
from rules.views import status
from rules.views.order import REFEREE, round_label, turn_label
from rules.views.places import chases
from rules.views.stash import described


@dataclass(frozen=True, slots=True)
class Standing:
    """One row of the order."""

    name: str
    side: str
    health: Health
    initiative: int | None
    on_turn: bool
    condition: list[str]
    marks: list[str]
    has_left: bool = False


@dataclass(frozen=True, slots=True)
class Board:
    """What the tracker shows: the round and turn, the setting, and a row for each piece."""

    title: str
    heading: list[str]  # `Round 2`, `Turn: Brooke`, `Waiting: Reyes`.
    setting: list[str]  # The clock, the range, the scene's effects.
    combatants: list[Standing]
    vehicles: list[Standing]

    def tally(self) -> str:
        """Count who is standing on each side: `party 3 of 4 standing and foes 80 of 196 standing`.

        With more than four sides, the fourth and later ones are only counted, as `2 others`.
        """
        sizes = Counter(row.side for row in self.combatants)
        standing = Counter(row.side for row in self.combatants if not (row.health.fallen or row.has_left))
        return listed([f"{side} {standing[side]} of {size} standing" for side, size in sizes.items()], most=4)


def board_of(scene: AnyScene, viewer: Viewer) -> Board:
    """Make the board as the viewer may see it, with combatants in their turn order."""
    placed = [who for slot in turns.ordered(scene) for who in slot.members] if scene.fight else []
    combatants = {who.id: who for who in (*placed, *scene.combatants)}.values()
    return Board(
        f"{scene.encounter.name} · {scene.rules.title}",
        _heading(scene, viewer),
        [*_setting(scene), *chases(scene, viewer), *_not_present(scene, viewer)],
        [_standing(scene, viewer, who) for who in combatants if scene.sees(viewer, who)],
        [_standing(scene, viewer, vehicle) for vehicle in scene.vehicles if scene.sees(viewer, vehicle)],
    )


def _heading(scene: AnyScene, viewer: Viewer) -> list[str]:
    """List the board's heading rows: the round, the turn, whose answers are awaited, and the hidden yet to act."""
    fight = scene.fight
    turn = scene.turn
    rows = ["No turn order"]
    if fight and turn:
        rows = [round_label(scene, fight), f"Turn: {turn_label(scene, viewer, turn)}"]
    defenders = [scene.combatant(waiting.defender) for waiting in scene.encounter.waiting]
    names = [who.name if scene.sees(viewer, who) else REFEREE for who in defenders if who]
    if names:
        rows.append(f"Waiting: {listed(list(dict.fromkeys(names)), most=4)}")
    if lurking := [who.name for who in yet_to_act(scene) if scene.sees(viewer, who)]:
        rows.append(f"Hidden, and yet to act: {listed(lurking, most=4)}")
    return rows


def _setting(scene: AnyScene) -> list[str]:
    """List the board's rows for the clock once it has run, the usual range if there is no map, and the
    scene's effects.
    """
    rows = [f"Clock {units.show_span(scene.clock, scene.rules.time.day)}"] if scene.clock else []
    default = scene.rules.default_range
    if default is not None and not scene.encounter.map:
        metres = default if scene.encounter.range is None else scene.encounter.range
        rows.append(f"Range {scene.show_distance(metres)}")
    return [*rows, *(status.effect_text(scene, effect) for effect in scene.encounter.effects)]


def _not_present(scene: AnyScene, viewer: Viewer) -> list[str]:
    """List the board's rows for what is not in play: who has gone elsewhere, who was left behind, and the stash."""
    names = list(presence.left_behind(scene, viewer))
    rows = presence.departure_rows(scene, viewer)
    if names:
        rows.append(f"Left behind: {listed(names, most=6)}")
    if scene.encounter.stash:
        rows.append(f"Stash: {listed(described(scene, scene.encounter.stash), most=3)}")
    return rows


def _standing(scene: AnyScene, viewer: Viewer, piece: AnyCombatant | AnyVehicle) -> Standing:
    """Build a piece's row of the board for the viewer. The dead show as down to one who may not read their figures."""
    condition = status.condition(scene, viewer, piece)
    health = scene.health(piece)
    if health is Health.DEAD and not scene.reads_figures(viewer, piece):
        health = Health.DOWN
    marks = [*status.marks(scene, piece), *map(effects.label, piece.effects)]
    if not isinstance(piece, Combatant):
        crew = listed(status.crew(scene, viewer, piece), most=4)
        marks = [*status.motion(scene, piece), *marks]
        if crew:
            marks.append(crew)
        return Standing(piece.name, piece.side, health, None, on_turn=False, condition=condition, marks=marks)
    finished = scene.turn is not None and piece.id in scene.turn.done
    if finished:
        marks.append("done")
    on_turn = scene.is_turn_of(piece) and not piece.left
    return Standing(piece.name, piece.side, health, piece.initiative, on_turn, condition, marks, bool(piece.left))
