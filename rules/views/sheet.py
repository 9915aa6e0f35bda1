"""A sheet, for those who control it."""

from rules.encounter.scene import AnyScene
from rules.encounter.state import AnyCombatant, AnyVehicle, Vehicle
from rules.views.status import Card


def _sections(scene: AnyScene, piece: AnyCombatant | AnyVehicle) -> dict[str, list[str]]:
    return scene.reader_for(piece).write(piece.sheet, scene.catalogue)


def stat_line(scene: AnyScene, piece: AnyCombatant | AnyVehicle) -> str:
    """Everything but the name."""
    return ", ".join(part for parts in _sections(scene, piece).values() for part in parts)


def sheet_card(scene: AnyScene, piece: AnyCombatant | AnyVehicle) -> Card:
    rows = [f"{heading}: {', '.join(parts)}" for heading, parts in _sections(scene, piece).items() if parts]
    if not isinstance(piece, Vehicle):
        rows += [f"{name}: {hint}" for name, hint in scene.rules.combat.weapons(scene, piece).items()]
    return Card(f"{piece.name} ({piece.side})", [*rows, f"Now: {' · '.join(scene.vitals_of(piece))}"])
