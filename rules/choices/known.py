"""The scene as one viewer knows it. Whatever is worked out on it, such as a chance to hit, can tell them no secret."""

from functools import cache
from typing import Any

from rules.engine.report import Viewer
from rules.engine.ruleset import AnyRuleset
from rules.engine.scene import AnyScene, Scene
from rules.engine.state import AnyCombatant
from rules.sheets.statline import SheetReader
from rules.stored import Model


def stand_in(reader: SheetReader[Any, Any], catalogue: Any) -> Model:
    """Build a sheet of average figures, to take the place of a concealed one."""
    sheet: Model = reader.read_parts("", [], catalogue).sheet
    return sheet


@cache
def _average(rules: AnyRuleset) -> Model:
    """Return the game's stand-in sheet, which is used in place of one that the viewer may not see."""
    return stand_in(rules.sheets, rules.catalogue)


def known_scene(scene: AnyScene, viewer: Viewer) -> AnyScene:
    """Return the scene as a viewer knows it: without unseen pieces, and with average sheets for concealed combatants.

    Such a sheet keeps only the fields that are in plain sight. A vehicle's sheet is not replaced. A referee gets the
    scene itself, and a copy shares all else with the true scene, so only read it.
    """
    if viewer.referee:
        return scene
    average = _average(scene.rules)

    def known(who: AnyCombatant) -> AnyCombatant:
        """Return a combatant as the viewer knows them: themself, or a copy with average figures and only what is in
        plain sight.
        """
        if scene.reads_figures(viewer, who):
            return who
        outward = {field: getattr(who.sheet, field) for field in scene.rules.vitals.in_plain_sight}
        return who.model_copy(update={"sheet": average.model_copy(update=outward)})

    seen = {
        "combatants": [known(who) for who in scene.combatants if scene.sees(viewer, who)],
        "vehicles": [vehicle for vehicle in scene.vehicles if scene.sees(viewer, vehicle)],
    }
    return Scene(scene.encounter.model_copy(update=seen), scene.rules, scene.catalogue)
