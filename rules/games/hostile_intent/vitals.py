"""How a combatant or a vehicle is doing, in figures and in words."""

from rules.engine import ruleset
from rules.engine.ruleset import Health
from rules.text import units
from . import checks, profile
from .catalogue import Catalogue
from .sheet import Fighter, Scene, Sheet, VehicleSheet


class Vitals(ruleset.Vitals[Sheet, VehicleSheet, Catalogue]):
    def health(self, scene: Scene, who: Fighter) -> Health:
        if who.sheet.dead:
            return Health.DEAD
        if _helpless(who.sheet):
            return Health.DOWN
        return Health.INJURED if who.sheet.wounds else Health.UNHURT

    def unable(self, scene: Scene, who: Fighter) -> str | None:
        return None if checks.as_stood(scene, who) else _helpless(who.sheet)

    def states(self, scene: Scene, who: Fighter) -> list[str]:
        sheet = who.sheet
        if sheet.dead:
            return ["dead"]
        return [
            "incapacitated" if sheet.incapacitated else "injured" if sheet.wounds else "unhurt",
            *(["unconscious"] if sheet.unconscious or sheet.stunned else []),
            *([f"stunned {units.show_span(sheet.stunned)}"] if sheet.stunned else []),
        ]

    def details(self, scene: Scene, who: Fighter) -> list[str]:
        sheet = who.sheet
        shots = ((weapon.name, profile.show_shots(weapon, scene.catalogue)) for weapon in sheet.weapons)
        return [
            *(f"{name} {left}" for name, left in shots if left),
            *(f"{name} lost {points}" for name, points in sheet.lost.items()),
            *([f"Surgery can help for {units.show_span(sheet.operable)}"] if sheet.operable else []),
            *([f"Care today: {sheet.day.care.points} to come"] if sheet.day.care else []),
        ]

    def marks(self, scene: Scene, who: Fighter) -> list[str]:
        tempo = who.sheet.tempo
        return [
            *(["aiming" + (f" +{tempo.aim.actions - 1}" if tempo.aim.actions > 1 else "")] if tempo.aim else []),
            *(["holding an action"] if tempo.held else []),
            *(["still acts on this count"] if checks.as_stood(scene, who) and _helpless(who.sheet) else []),
        ]


def _helpless(sheet: Sheet) -> str | None:
    if sheet.dead:
        return "dead"
    if sheet.unconscious or sheet.stunned:
        return "unconscious"
    return "incapacitated" if sheet.incapacitated else None
