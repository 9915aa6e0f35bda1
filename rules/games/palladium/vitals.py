"""How a combatant's condition is shown."""

from rules.engine import effects, ruleset
from rules.engine.ruleset import Health
from rules.engine.state import NoVehicle
from rules.text.units import show_span
from .body import PRONE, Body
from .catalogue import LIMBS, Catalogue
from .defence import DEFENCE
from .gear_line import supply
from .sheet import Fighter, Scene, Sheet


class Vitals(ruleset.Vitals[Sheet, NoVehicle, Catalogue]):
    def health(self, scene: Scene, who: Fighter) -> Health:
        body = Body.of(scene, who)
        return Health(body.state) if body.is_conscious or who.sheet.dead else Health.DOWN

    def unable(self, scene: Scene, who: Fighter) -> str | None:
        body = Body.of(scene, who)
        return None if body.is_conscious else "in a coma" if who.sheet.coma else body.state

    def figures(self, scene: Scene, who: Fighter) -> str:
        return Body.of(scene, who).pools()

    def states(self, scene: Scene, who: Fighter) -> list[str]:
        return Body.of(scene, who).states()

    def details(self, scene: Scene, who: Fighter) -> list[str]:
        body, weapons = Body.of(scene, who), who.sheet.weapons
        rows = [
            *([body.pools(limb)] for limb in LIMBS),
            _handicaps(body),
            _outlook(body),
            [f"Defence {DEFENCE.standing_order(who)}"],
            [supply(each) for each in weapons if not each.weapon.is_melee],
            [f"{each.name} dropped" for each in weapons if each.dropped],
        ]
        return [" · ".join(row) for row in rows if row]

    def marks(self, scene: Scene, who: Fighter) -> list[str]:
        sheet, marks = who.sheet, []
        if scene.fight and scene.is_able(who):
            marks.append(f"Attacks {sheet.attacks_left}/{sheet.attacks}")
            marks += [f"Borrowed {sheet.attacks_borrowed}"] if sheet.attacks_borrowed else []
        if Body.of(scene, who).has_useless_leg and not effects.find(who, PRONE):
            marks.append(PRONE)
        return marks


def _handicaps(body: Body) -> list[str]:
    """A penalty that counts is among the states already."""
    stage, penalty = body.head_stage, body.penalty.combat
    return [
        *([] if penalty and body.is_conscious else [f"Penalty {penalty}"]),
        *([f"Head injury {stage.penalty.combat} for {show_span(stage.seconds_left)}"] if stage else []),
        *(["half speed"] if body.at_half_speed else []),
    ]


def _outlook(body: Body) -> list[str]:
    out = body.sheet.unconscious
    if out and out.wakes_in:
        return [f"Wakes in {show_span(out.wakes_in)}"]
    # Bleeding may kill sooner, so the coma's own deadline would mislead.
    return [f"Dies in {show_span(body.dies_in)}"] if body.dies_in and not body.sheet.bleeding else []
