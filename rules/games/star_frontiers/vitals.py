"""How a character is doing, in figures and words."""

from rules.engine import ruleset
from rules.engine.ruleset import Health
from rules.text.units import show_span
from . import wounds
from .catalogue import Catalogue
from .gear_line import show_left
from .initiative import damage_waits_for
from .options import is_basic
from .sheet import Fighter, Scene, Sheet, VehicleSheet


class Vitals(ruleset.Vitals[Sheet, VehicleSheet, Catalogue]):
    in_plain_sight = ("stance",)

    def health(self, scene: Scene, who: Fighter) -> Health:
        if _is_dead(scene, who.sheet):
            return Health.DEAD
        if _hindrance(scene, who.sheet):
            return Health.DOWN
        return Health.INJURED if who.sheet.damage else Health.UNHURT

    def unable(self, scene: Scene, who: Fighter) -> str | None:
        hindrance = _hindrance(scene, who.sheet)
        return None if hindrance is None or damage_waits_for(scene, who) else hindrance

    def states(self, scene: Scene, who: Fighter) -> list[str]:
        sheet, dead = who.sheet, _is_dead(scene, who.sheet)
        main = "dead" if dead else "injured" if sheet.damage else "unhurt"
        holding = {
            "preserved" if sheet.preserved is not None else main: True,
            "beyond revival": sheet.beyond_revival,
            "unconscious": not dead and (sheet.down or sheet.unconscious),
            "incapacitated": sheet.incapacitated and not sheet.beyond_revival,
            f"Burns {sheet.burns}": sheet.burns,
            "in hospital": sheet.in_hospital,
        }
        return [state for state, holds in holding.items() if holds]

    def details(self, scene: Scene, who: Fighter) -> list[str]:
        sheet, day = who.sheet, scene.rules.time.day
        rows = [show_left(each) for each in sheet.weapons if each.weapon.ammo]
        rows += [show_left(each) for each in sheet.worn if each.armour.points]
        if sheet.bill:
            rows.append(f"Bill {sheet.bill} Cr")
        if (left := wounds.time_left(sheet, scene.catalogue)) is not None:
            rows.append(f"Can be revived for {show_span(left, day)}")
        elif sheet.unconscious and not sheet.down:
            rows.append(f"Wakes in {show_span(sheet.unconscious, day)}")
        if sheet.race or sheet.attack is None:
            pace = sheet.pace(scene.catalogue)
            rows.append(f"Walk {pace.walk} m · Run {pace.run} m")
        return rows

    def marks(self, scene: Scene, who: Fighter) -> list[str]:
        sheet, able = who.sheet, scene.is_able(who)
        holding = {
            "surprised": scene.is_surprised(who),
            sheet.stance or "": sheet.stance and able,
            "aiming": sheet.aiming and able,
            "tangled": sheet.tangled,
            "burning": sheet.burning,
        }
        return [mark for mark, holds in holding.items() if holds]


def _is_dead(scene: Scene, sheet: Sheet) -> bool:
    return sheet.beyond_revival or (sheet.down and not is_basic(scene))


def _hindrance(scene: Scene, sheet: Sheet) -> str | None:
    if _is_dead(scene, sheet):
        return "dead"
    if sheet.down or sheet.unconscious:
        return "unconscious"
    return "incapacitated" if sheet.incapacitated else "tangled" if sheet.tangled else None
