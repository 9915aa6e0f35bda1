"""What the tracker and `/status` show."""

from rules.engine import ruleset
from rules.engine.ruleset import Health
from rules.engine.state import NoVehicle
from rules.text import units
from .catalogue import Catalogue
from .sheet import Fighter, Scene, Sheet
from .wounds import first_aid_wait, is_broken


class Vitals(ruleset.Vitals[Sheet, NoVehicle, Catalogue]):
    def health(self, scene: Scene, who: Fighter) -> Health:
        if not who.sheet.health(scene.catalogue):
            return Health.DOWN
        return Health.INJURED if who.sheet.losses else Health.UNHURT

    def unable(self, scene: Scene, who: Fighter) -> str | None:
        if not who.sheet.health(scene.catalogue):
            return "down"
        return "broken" if is_broken(scene, who) else None

    def looks(self, scene: Scene, who: Fighter) -> str:
        """Anybody can count a group."""
        sheet, standing = who.sheet, who.sheet.health(scene.catalogue)
        if not (sheet.is_group and standing):
            return super().looks(scene, who)
        return f"{standing} strong" + (f" of {sheet.size}" if sheet.losses else "")

    def details(self, scene: Scene, who: Fighter) -> list[str]:
        wait = first_aid_wait(scene, who)
        return [f"Treated: first aid again in {units.show_span(wait)}"] if wait else []

    def marks(self, scene: Scene, who: Fighter) -> list[str]:
        return ["broken"] if is_broken(scene, who) else []
