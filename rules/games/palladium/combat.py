"""What the shared commands need to know of the fighting."""

from collections.abc import Mapping

from rules.engine import ruleset
from rules.engine.state import NoVehicle
from rules.engine.words import Situation
from rules.games.palladium import gear_line, strikes, wounds
from rules.games.palladium.catalogue import Catalogue
from rules.games.palladium.sheet import Fighter, Play, Scene, Sheet, Target


class Combat(ruleset.Combat[Sheet, NoVehicle, Catalogue]):
    def weapons(self, scene: Scene, who: Fighter) -> dict[str, str]:
        return {name: gear_line.describe(each) for name, each in who.sheet.arsenal(scene.catalogue).items()}

    def skills(self, scene: Scene, who: Fighter) -> list[str]:
        return list(who.sheet.skills)

    def damage(self, play: Play, target: Target, amount: int, situation: Situation) -> None:
        assert target.combatant is not None, "there are no vehicles"
        wounds.damage(play, target.combatant, amount, situation)

    def bands(self, scene: Scene, who: Fighter | None, weapon: str | None) -> Mapping[str, float]:
        carried = who.sheet.arsenal(scene.catalogue).get(weapon) if who and weapon else None
        return strikes.band_limits(scene, carried.weapon if carried else None)
