"""A combatant as they are in their encounter, for use in another channel."""

from rules.engine.effects import carried_over
from rules.engine.scene import AnyScene, Scene
from rules.engine.state import AnyCombatant


def apart(scene: AnyScene, who: AnyCombatant) -> AnyScene:
    """Build a scene, never stored, that holds only a copy of one combatant's sheet and effects.

    The copy keeps their name, side and controller, and drops what belongs to the fight. The scene has their encounter's
    clock and options; all else in that encounter is its channel's secret.
    """
    rules = scene.rules
    whole = scene.encounter
    sheet = who.sheet.model_copy(deep=True)
    rules.sheets.carry_over(sheet, 0)
    copy = rules.combatant_model(id=1, name=who.name, side=who.side, sheet=sheet, controller=who.controller)
    copy.effects = carried_over(who.effects, 0)
    encounter = rules.encounter_model(
        rules=whole.rules, name=who.name, referees=[], serial=1, clock=whole.clock, options=whole.options
    )
    encounter.combatants.append(copy)
    return Scene(encounter, rules, scene.catalogue)
