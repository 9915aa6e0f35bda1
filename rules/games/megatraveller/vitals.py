"""What state a combatant is in: Hits and Life, whether they can defend themselves, and what `/status` shows."""

from typing import NamedTuple

from rules.engine import ruleset
from rules.engine.ruleset import Health
from rules.engine.state import NoVehicle
from rules.engine.words import Situation
from . import arms, skills
from .catalogue import Catalogue
from .sheet import Fighter, Order, Scene, Sheet, Target

STUNNED, EVADING, UNAWARE = "stunned", "evading", "unaware"
IMMOBILE = (STUNNED, "bound", "immobile")
PASSIVE = ("surrendered", UNAWARE)
WORDS = {Health.UNHURT: "unhurt", Health.INJURED: "injured", Health.DOWN: "unconscious", Health.DEAD: "dead"}


class Tracks(NamedTuple):
    hits: int
    life: int


def by_build(sheet: Sheet, catalogue: Catalogue) -> Tracks:
    builds = catalogue.figures.builds
    body = sheet.scores["STR"] + sheet.scores["DEX"] + sheet.scores["END"]
    _, hits, life = next((build for build in reversed(builds) if build[0] <= body), builds[0])
    return Tracks(hits, life)


def full(sheet: Sheet, catalogue: Catalogue) -> Tracks:
    usual = by_build(sheet, catalogue)
    return Tracks(sheet.full_hits or usual.hits, sheet.full_life or usual.life)


def left(sheet: Sheet, catalogue: Catalogue) -> Tracks:
    """Both kinds of hit come off Hits. Only lethal ones beyond full Hits come off Life."""
    most, wounds = full(sheet, catalogue), sheet.wounds
    life = most.life - max(0, wounds.lethal - most.hits)
    return Tracks(max(0, most.hits - wounds.lethal - wounds.non_lethal), max(0, life))


def health(sheet: Sheet, catalogue: Catalogue) -> Health:
    if not (sheet.wounds.lethal or sheet.wounds.non_lethal):
        return Health.UNHURT
    hits, life = left(sheet, catalogue)
    return Health.INJURED if hits else Health.DOWN if life else Health.DEAD


def is_dead(scene: Scene, who: Fighter) -> bool:
    return health(who.sheet, scene.catalogue) is Health.DEAD


def senseless(scene: Scene, who: Fighter) -> str | None:
    """`dead`, `unconscious` or `stunned`: those whose turn is passed over."""
    state = health(who.sheet, scene.catalogue)
    return WORDS[state] if state.fallen else STUNNED if STUNNED in scene.lasting(who) else None


def actions_left(scene: Scene, who: Fighter) -> int:
    return 0 if scene.is_surprised(who) else max(0, scene.catalogue.figures.short_actions - who.sheet.pace.spent)


class Bearing(NamedTuple):
    """How a target meets one attack."""

    words: Situation  # Its effects, and the attack's own words.
    fallen: bool
    immobile: bool
    passive: bool  # It neither blocks nor knocks a gun aside.
    speed: int


def bearing(scene: Scene, target: Fighter, order: Order) -> Bearing:
    words, fallen = scene.space.around(order, Target(target)), scene.health(target).fallen
    immobile = fallen or words.last_of(IMMOBILE) is not None
    passive = immobile or words.last_of(PASSIVE) is not None or scene.is_surprised(target)
    speed = words.number("target moving", 0 if immobile else scene.lasting(target).number("moving"))
    if EVADING in words and not immobile:
        least = scene.catalogue.tables.shooting.least_evading_speed
        speed = max(speed, least) * scene.catalogue.figures.shooting.evasion
    return Bearing(words, fallen, immobile, passive, speed)


class Vitals(ruleset.Vitals[Sheet, NoVehicle, Catalogue]):
    def health(self, scene: Scene, who: Fighter) -> Health:
        return health(who.sheet, scene.catalogue)

    def unable(self, scene: Scene, who: Fighter) -> str | None:
        return senseless(scene, who) or scene.lasting(who).last_of(IMMOBILE)

    def states(self, scene: Scene, who: Fighter) -> list[str]:
        return [WORDS[self.health(scene, who)]]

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
            *([UNAWARE] if scene.is_surprised(who) else []),
            *(f"{arm.name} {mishap}" for arm in arms.carried(sheet).values() for mishap in arms.mishaps(arm)),
        ]
