"""A sheet, for those who control it."""

from rules.engine.lookup import find_piece, likely_actors
from rules.engine.presence import nobody_here
from rules.engine.report import Viewer
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant, AnyVehicle, Vehicle
from rules.text.refusal import Refusal
from rules.views.status import Card, effect_text


def _sections(scene: AnyScene, piece: AnyCombatant | AnyVehicle) -> dict[str, list[str]]:
    """Write out a piece's sheet as the parts of its stat line, grouped by section."""
    return scene.reader_for(piece).write(piece.sheet, scene.catalogue)


def stat_line(scene: AnyScene, piece: AnyCombatant | AnyVehicle) -> str:
    """Write a piece's whole sheet as a stat line, without its name."""
    return ", ".join(part for parts in _sections(scene, piece).values() for part in parts)


def own_sheet(scene: AnyScene, viewer: Viewer, name: str | None) -> Card:
    """Make the card of the named piece's sheet, or with no name that of the viewer's likeliest combatant.

    Refuses a piece that the viewer does not control. With no name, it refuses if they have nobody, or several who are
    equally likely.
    """
    found = [find_piece(scene, viewer, name)] if name else list(likely_actors(scene, viewer))
    if not found:
        raise nobody_here(scene, viewer)
    if len(found) > 1:
        raise Refusal("Say whose sheet, with the option name.")
    if not scene.controls(viewer, found[0]):
        raise Refusal(f"{found[0].name}'s sheet is for its player and the referee. /status shows what you may know.")
    return sheet_card(scene, found[0])


def _row(heading: str, parts: list[str]) -> str:
    """Write a section of a sheet as `Heading: part, part`. A list such as `Notes (...)` is its own heading."""
    text = ", ".join(parts)
    return text if text.startswith(f"{heading} (") else f"{heading}: {text}"


def _hints(scene: AnyScene, who: AnyCombatant) -> dict[str, str]:
    """Map the name of each of a combatant's weapons, and of any other action on their sheet, to its figures as text."""
    hints = dict(scene.rules.combat.weapons(scene, who))
    for action in scene.rules.actions:
        if action.from_sheet:
            hints |= action.from_sheet(scene, who)
    return hints


def sheet_card(scene: AnyScene, piece: AnyCombatant | AnyVehicle) -> Card:
    """Make a card of a piece's whole sheet, with its weapons, present vitals and any effects.

    It checks nobody's right to see it.
    """
    rows = [_row(heading, parts) for heading, parts in _sections(scene, piece).items() if parts]
    if not isinstance(piece, Vehicle):
        rows += [f"{name}: {hint}" for name, hint in _hints(scene, piece).items()]
    rows.append(f"Now: {' · '.join(scene.vitals_of(piece))}")
    if piece.effects:
        effects = " · ".join(effect_text(scene, effect) for effect in piece.effects)
        rows.append(f"Effects, not counted in the figures above: {effects}")
    return Card(f"{piece.name} ({piece.side})", rows)
