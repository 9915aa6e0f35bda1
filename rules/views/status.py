"""One combatant's or vehicle's vitals, as far as the viewer may see."""

from dataclasses import dataclass, field

from rules.engine import effects
from rules.engine.report import PUBLIC, Viewer
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant, AnyVehicle, Combatant, Effect, Until
from rules.text import units
from rules.views.places import place_row, ranges_to_foes

_MOST_ROUNDS = 20  # An end that is farther off than this is given as a length of time.


@dataclass(frozen=True, slots=True)
class Card:
    """A title and rows of text, for the cogs to draw."""

    title: str
    rows: list[str]
    ranges: dict[str, str] = field(default_factory=dict)  # By name, which is set off since it may end in a number.


def until_text(scene: AnyScene, until: Until) -> str:
    """Say when something ends: `until the end of round 3`, `for 10 min`, `until the start of Mara's turn`.

    Anybody may read the text, so a hidden combatant's turn is `the referee's`.
    """
    if until.clock is not None:
        left = until.clock - scene.clock
        keeper = scene.rules.time
        rounds, odd = divmod(left, keeper.round_length)
        if scene.fight and not odd and rounds <= _MOST_ROUNDS:
            return f"until the end of round {scene.fight.round + rounds - 1}"
        return f"for {units.show_span(left, keeper.day)}"
    who = scene.combatant(until.turn_of)
    if who is None:
        return "until the end of the round"
    name = who.name if scene.sees(PUBLIC, who) else "the referee"
    return f"until the {until.edge} of {name}'s turn"


def effect_text(scene: AnyScene, effect: Effect) -> str:
    """Write an effect's label, followed by when it ends if it has an end."""
    label = effects.label(effect)
    return f"{label} {until_text(scene, effect.until)}" if effect.until else label


def condition(scene: AnyScene, viewer: Viewer, piece: AnyCombatant | AnyVehicle) -> list[str]:
    """List a piece's vital figures and states, or only one word for them if the viewer may not read its figures."""
    return scene.vitals_of(piece) if scene.reads_figures(viewer, piece) else [scene.word_for(piece)]


def motion(scene: AnyScene, vehicle: AnyVehicle) -> list[str]:
    """List a vehicle's speed, heading and any altitude, as text."""
    rules = scene.rules.vehicles
    assert rules is not None
    altitude = [f"Altitude {vehicle.altitude} m"] if rules.has_altitude(vehicle) else []
    return [f"Speed {vehicle.speed} {rules.speed_unit}", f"Heading {vehicle.heading}", *altitude]


def crew(scene: AnyScene, viewer: Viewer, vehicle: AnyVehicle) -> list[str]:
    """List those aboard a vehicle whom the viewer sees, each with their seat."""
    return [f"{who.name} ({who.seat})" for who in scene.aboard(vehicle) if scene.sees(viewer, who)]


def marks(scene: AnyScene, piece: AnyCombatant | AnyVehicle) -> list[str]:
    """List the short notes that anybody who sees the piece may read, such as `fled` or `away`.

    Effects are not among them.
    """
    if isinstance(piece, Combatant):
        plain = [piece.left] if piece.left else scene.rules.vitals.marks(scene, piece)
        if scene.absence_of(piece.controller):
            plain = [*plain, "lent" if scene.player_of(piece) else "away"]
    else:
        plain = scene.rules.vehicles.marks(piece) if scene.rules.vehicles else []
    return [*plain, "hidden"] if piece.hidden else [*plain]


def status_card(scene: AnyScene, viewer: Viewer, piece: AnyCombatant | AnyVehicle) -> Card:
    """Make the card that `/status` shows of one piece, with only what the viewer may know."""
    rows = [" · ".join(condition(scene, viewer, piece))]
    if isinstance(piece, Combatant):
        if scene.reads_figures(viewer, piece):
            rows += scene.rules.vitals.details(scene, piece)
        if piece.initiative is not None:
            rows.append(f"Initiative {piece.initiative}")
        if piece.behaviour and scene.controls(viewer, piece):
            rows.append(f"Behaviour: {piece.behaviour}")
        vehicle = scene.vehicle_of(piece)
        if vehicle and scene.sees(viewer, vehicle):
            rows.append(f"Aboard {vehicle.name} as {piece.seat}")
    else:
        rows += [" · ".join(motion(scene, piece)), ", ".join(crew(scene, viewer, piece))]
    rows += [" · ".join(marks(scene, piece)), *(effect_text(scene, effect) for effect in piece.effects)]
    rows.append(place_row(scene, viewer, piece))
    return Card(f"{piece.name} ({piece.side})", [row for row in rows if row], ranges_to_foes(scene, viewer, piece))
