"""What state a combatant is in: Hits and Life, and whether they can move or defend themselves."""

from typing import NamedTuple

from rules.engine.ruleset import Health
from rules.engine.words import Situation
from rules.games.megatraveller.catalogue import Catalogue
from rules.games.megatraveller.sheet import Fighter, Order, Scene, Sheet, Target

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


def unable(scene: Scene, who: Fighter) -> str | None:
    return senseless(scene, who) or scene.lasting(who).last_of(IMMOBILE)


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
