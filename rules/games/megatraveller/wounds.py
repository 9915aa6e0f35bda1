"""Hits and Life: what is left of them, how they go and come back, and what `/status` shows."""

from bisect import bisect_right
from operator import itemgetter
from typing import NamedTuple

from rules.engine import Health, NoVehicle, ruleset
from rules.text import DAY, counted
from . import weapons
from .catalogue import Catalogue
from .sheet import Fighter, Play, Scene, Sheet, without_subject

STUNNED, EVADING, UNAWARE = "stunned", "evading", "unaware"
IMMOBILE = (STUNNED, "bound", "immobile")
WORDS = {Health.UNHURT: "unhurt", Health.INJURED: "injured", Health.DOWN: "unconscious", Health.DEAD: "dead"}


class Tracks(NamedTuple):
    """A figure for Hits, which a character loses to fall, and one for Life, which they then lose to die."""

    hits: int
    life: int


def by_build(sheet: Sheet, catalogue: Catalogue) -> Tracks:
    """Return the full Hits and Life that the sum of a character's STR, DEX and END gives."""
    builds = catalogue.figures.builds
    scores = sheet.scores
    body = scores["STR"] + scores["DEX"] + scores["END"]
    row = max(0, bisect_right(builds, body, key=itemgetter(0)) - 1)
    _, hits, life = builds[row]
    return Tracks(hits, life)


def full(sheet: Sheet, catalogue: Catalogue) -> Tracks:
    """A character's full Hits and Life: those set by hand, else those of their build."""
    usual = by_build(sheet, catalogue)
    if not (sheet.full_hits or sheet.full_life):
        return usual
    return Tracks(sheet.full_hits or usual.hits, sheet.full_life or usual.life)


def left(sheet: Sheet, catalogue: Catalogue) -> Tracks:
    """What is left of a character's Hits and Life.

    Both kinds of hit come off Hits, and only lethal ones beyond full Hits come off Life.
    """
    most = full(sheet, catalogue)
    wounds = sheet.wounds
    hits = most.hits - wounds.lethal - wounds.non_lethal
    life = most.life - max(0, wounds.lethal - most.hits)
    return Tracks(max(0, hits), max(0, life))


def health(sheet: Sheet, catalogue: Catalogue) -> Health:
    """Return a sheet's health: unhurt, injured, down once its Hits are gone, or dead once its Life is too.

    Cuts and Bruises that do not add up to a hit leave it unhurt.
    """
    if not (sheet.wounds.lethal or sheet.wounds.non_lethal):
        return Health.UNHURT
    hits, life = left(sheet, catalogue)
    if hits:
        return Health.INJURED
    return Health.DOWN if life else Health.DEAD


def is_dead(scene: Scene, who: Fighter) -> bool:
    return health(who.sheet, scene.catalogue) is Health.DEAD


def why_senseless(scene: Scene, who: Fighter) -> str | None:
    """Why a combatant's turn is passed over: `dead`, `unconscious` or `stunned`. None if it is not."""
    state = health(who.sheet, scene.catalogue)
    if state.fallen:
        return WORDS[state]
    return STUNNED if STUNNED in scene.lasting(who) else None


def actions_left(scene: Scene, who: Fighter) -> int:
    """The Short Actions that a combatant has not spent this round. The surprised have none."""
    return 0 if scene.is_surprised(who) else max(0, scene.catalogue.figures.short_actions - who.sheet.spent)


# Taking hits and Damage Points, and being rid of them.


def hold_to_limits(sheet: Sheet, catalogue: Catalogue) -> None:
    """Cap a sheet's lethal hits at its full Hits plus Life, and its non-lethal hits at its full Hits."""
    most = full(sheet, catalogue)
    wounds = sheet.wounds
    wounds.lethal = min(wounds.lethal, most.hits + most.life)
    wounds.non_lethal = min(wounds.non_lethal, most.hits)


def take_hits(play: Play, victim: Fighter, hits: int, *, lethal: bool, unarmoured: int = 0) -> None:
    """Deal and report hits that have got past the armour. Any hit breaks off the victim's timed task.

    A victim who falls loses their aim, and non-lethal hits start their time to fade afresh. `unarmoured`, the hits
    before armour, goes only into the report's tally.
    """
    wounds = victim.sheet.wounds
    if lethal:
        wounds.lethal += hits
    elif hits:
        wounds.non_lethal += hits
        wounds.fade_in = play.catalogue.tables.healing.fade_seconds
    hold_to_limits(victim.sheet, play.catalogue)
    kind = "hit" if lethal else "non-lethal hit"
    what = f"takes {counted(hits, kind)}" if hits else ""
    play.harmed(victim, max(hits, unarmoured), hits, what)
    if hits:
        break_off_task(play, victim)
    if play.health(victim).fallen:
        victim.sheet.aim = None


def take_points(play: Play, victim: Fighter, points: int, *, lethal: bool) -> int:
    """Deal and report Damage Points, which are less than a hit: Cuts if lethal, and otherwise Bruises.

    Every three of one kind turn into a hit, which is dealt too and breaks off any timed task. A Bruise restarts the
    wait for all Bruises and non-lethal hits to fade. Return how many hits the points made.
    """
    wounds = victim.sheet.wounds
    per_hit = play.catalogue.tables.brawling.points_per_hit
    if lethal:
        hits, wounds.cuts = divmod(wounds.cuts + points, per_hit)
    else:
        hits, wounds.bruises = divmod(wounds.bruises + points, per_hit)
        wounds.fade_in = play.catalogue.tables.healing.fade_seconds
    kind, held = ("Cut", wounds.cuts) if lethal else ("Bruise", wounds.bruises)
    tally = f"{per_hit} make a hit" if hits else f"{kind}s {held}"
    play.figures_of(victim).tell("harm", f"{victim.name} takes {counted(points, kind)}: {tally}")
    if hits:
        take_hits(play, victim, hits, lethal=lethal)
    return hits


def break_off_task(play: Play, who: Fighter) -> None:
    """Fail the timed task that a combatant is busy with, if there is one.

    It is reported, and starting that task again takes Determination.
    """
    sheet = who.sheet
    if sheet.job:
        play.about(who).note(f"{who.name} breaks off {sheet.job}. Starting again takes Determination.")
        sheet.setbacks[sheet.job.task] = 0
        sheet.job = None
        sheet.pace.tied_up = False


def kill(sheet: Sheet, catalogue: Catalogue) -> None:
    """Give a sheet enough lethal hits to take all its Hits and Life."""
    sheet.wounds.lethal = sum(full(sheet, catalogue))


def apply_first_aid(play: Play, patient: Fighter, hits: int) -> None:
    """Apply first aid: heal all non-lethal hits and up to `hits` lethal ones, and bar more first aid for a day.

    If the patient is dead or has had first aid within the day, only report that it comes too late.
    """
    wounds = patient.sheet.wounds
    if is_dead(play, patient) or wounds.first_aid_in:
        play.about(patient).note(f"It comes too late to help {patient.name}.")
        return
    healed = wounds.non_lethal + min(hits, wounds.lethal)
    wounds.lethal = max(0, wounds.lethal - hits)
    wounds.non_lethal = 0
    wounds.first_aid_in = DAY
    play.show_vitals(patient, f"recovers {counted(healed, 'hit')}", healed=True)


class Vitals(ruleset.Vitals[Sheet, NoVehicle, Catalogue]):
    """How a combatant is doing in MegaTraveller, for the tracker and `/status`."""

    def health(self, scene: Scene, who: Fighter) -> Health:
        """Rate a combatant as unhurt, injured, down or dead, by the wounds on their sheet."""
        return health(who.sheet, scene.catalogue)

    def share_left(self, scene: Scene, who: Fighter) -> float | None:
        """Return the points left in Hits and Life as a share of their full total."""
        return sum(left(who.sheet, scene.catalogue)) / max(1, sum(full(who.sheet, scene.catalogue)))

    def unable(self, scene: Scene, who: Fighter) -> str | None:
        """Return why a combatant cannot act, such as `unconscious`, `stunned` or `bound`; None if they can."""
        return why_senseless(scene, who) or scene.lasting(who).last_of(IMMOBILE)

    def states(self, scene: Scene, who: Fighter) -> list[str]:
        """List one word for the combatant's health: `unhurt`, `injured`, `unconscious` or `dead`."""
        return [WORDS[self.health(scene, who)]]

    def details(self, scene: Scene, who: Fighter) -> list[str]:
        """List tallies of harm, shots, attack-only training, paused jobs, setbacks, care and actions left."""
        sheet = who.sheet
        wounds = sheet.wounds
        tallies = {"Non-lethal": wounds.non_lethal, "Bruises": wounds.bruises, "Cuts": wounds.cuts}
        setbacks = ", ".join(dict.fromkeys(without_subject(task) for task in sheet.setbacks))
        rows = [
            " · ".join(f"{name} {count}" for name, count in tallies.items() if count),
            *(arm.shots_text for arm in weapons.carried(sheet).values() if arm.weapon.is_gun),
            *sheet.taught,
            *(f"Paused: {job}, {job.owed} to go" for job in sheet.paused),
            f"Needs Determination: {setbacks}" if setbacks else "",
            "Under medical care" if wounds.nursed else "",
            f"Actions {actions_left(scene, who)}/{scene.catalogue.figures.short_actions}" if scene.fight else "",
        ]
        return [row for row in rows if row]

    def marks(self, scene: Scene, who: Fighter) -> list[str]:
        """List the tracker's notes on a combatant: `Roundtime 2`, `aiming +1`, `unaware`, `Rifle dropped`."""
        sheet = who.sheet
        marks = []
        if sheet.job:
            marks.append(f"Roundtime {sheet.job.owed}")
        if sheet.aim:
            marks.append(f"aiming {sheet.aim.actions * scene.catalogue.tables.shooting.aim_dm:+}")
        if scene.is_surprised(who):
            marks.append(UNAWARE)
        for arm in weapons.carried(sheet).values():
            marks += [f"{arm.name} {mishap}" for mishap in weapons.mishaps(arm)]
        return marks
