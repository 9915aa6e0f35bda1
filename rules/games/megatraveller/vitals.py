"""What the tracker and `/status` show."""

from rules.engine import ruleset
from rules.engine.ruleset import Health
from rules.engine.state import NoVehicle
from rules.games.megatraveller import arms, skills, states
from rules.games.megatraveller.catalogue import Catalogue
from rules.games.megatraveller.sheet import Fighter, Scene, Sheet
from rules.games.megatraveller.states import actions_left


class Vitals(ruleset.Vitals[Sheet, NoVehicle, Catalogue]):
    def health(self, scene: Scene, who: Fighter) -> Health:
        return states.health(who.sheet, scene.catalogue)

    def unable(self, scene: Scene, who: Fighter) -> str | None:
        return states.unable(scene, who)

    def figures(self, scene: Scene, who: Fighter) -> str:
        left, full = states.left(who.sheet, scene.catalogue), states.full(who.sheet, scene.catalogue)
        return f"Hits {left.hits}/{full.hits} Life {left.life}/{full.life}"

    def states(self, scene: Scene, who: Fighter) -> list[str]:
        return [states.WORDS[self.health(scene, who)]]

    def details(self, scene: Scene, who: Fighter) -> list[str]:
        sheet, wounds = who.sheet, who.sheet.wounds
        tallies = {"Non-lethal": wounds.non_lethal, "Bruises": wounds.bruises, "Cuts": wounds.cuts}
        setbacks = ", ".join(dict.fromkeys(task.partition(" #")[0] for task in sheet.setbacks))
        rows = [
            " · ".join(f"{name} {count}" for name, count in tallies.items() if count),
            *(arm.shots_text for arm in arms.carried(sheet).values() if arm.weapon.is_gun),
            *skills.attack_only(sheet),
            *(f"Paused: {job}, {job.owed} to go" for job in sheet.paused),
            f"Needs Determination: {setbacks}" if setbacks else "",
            "Under medical care" if wounds.nursed else "",
            f"Actions {actions_left(scene, who)}/{scene.catalogue.figures.short_actions}" if scene.fight else "",
        ]
        return [row for row in rows if row]

    def marks(self, scene: Scene, who: Fighter) -> list[str]:
        sheet = who.sheet
        return [
            *([f"Roundtime {sheet.job.owed}"] if sheet.job else []),
            *([f"aiming {sheet.aim.times * scene.catalogue.tables.shooting.aim_dm:+}"] if sheet.aim else []),
            *([states.UNAWARE] if scene.is_surprised(who) else []),
            *(f"{arm.name} {mishap}" for arm in arms.carried(sheet).values() for mishap in arms.mishaps(arm)),
        ]
