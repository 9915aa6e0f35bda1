"""What time does: stun wears off, the unconscious wake, and each day heals or harms."""

import math
from collections.abc import Iterable, Mapping

from rules.engine.clock import Rest, Timekeeper
from rules.engine.report import Modifier, named, total_of
from rules.games.hostile_intent import tasks, wounds
from rules.games.hostile_intent.catalogue import Catalogue, Physical
from rules.games.hostile_intent.sheet import Day, Fighter, Play, Scene, Sheet, Track, Unconscious, VehicleSheet


def heal(scene: Scene, sheet: Sheet, points: int, shares: Mapping[Physical, int] | None = None) -> int:
    """Give points back: the shares asked for, then in the usual order. Returns how many were used."""
    order = sheet.tracks if sheet.is_beast else scene.catalogue.figures.medicine.order
    wishes: list[tuple[Track, int]] = [*(shares or {}).items(), *((track, points) for track in order)]
    left = points
    for track, wish in wishes:
        if given := min(left, wish, sheet.wounds.get(track, 0)):
            sheet.set_score(track, sheet.score(track) + given)
            left -= given
    return points - left


class Time(Timekeeper[Sheet, VehicleSheet, Catalogue]):
    round_length = 6

    def events(self, scene: Scene, rest: Rest | None) -> Iterable[int]:
        """None: patients do not affect each other, so each is taken through the whole span in turn."""
        return ()

    def elapse(self, play: Play, seconds: int, rest: Rest | None) -> None:
        for who in play.combatants:
            sheet, tempo = who.sheet, who.sheet.tempo
            if tempo.aim:
                tempo.aim = None if rest else tempo.aim.model_copy(update={"fresh": False})
            sheet.aided = max(0, sheet.aided - seconds)
            if not sheet.dead and (sheet.wounds or sheet.stunned or sheet.unconscious or sheet.operable):
                self._live_through(play, who, seconds, rest)
            if not sheet.wounds:
                sheet.day = Day()

    def _live_through(self, play: Play, who: Fighter, seconds: int, rest: Rest | None) -> None:
        sheet, looked = who.sheet, play.health(who).word
        active = "active" in play.lasting(who) or (rest is not None and "active" in rest.situation_of(who))
        while seconds and (step := self._next_step(sheet, seconds)):
            seconds -= step
            sheet.operable = max(0, sheet.operable - step)
            _recover_senses(play, who, step)
            if sheet.wounds:
                sheet.day.gone += step
                sheet.day.active += step if active else 0
            if sheet.day.gone >= self.day:
                into_rest = play.clock - seconds - rest.began if rest else 1
                changing = _end_day(play, who, math.ceil(into_rest / self.day), active=active)
                if not (changing or sheet.unconscious or sheet.stunned or sheet.operable):
                    seconds %= self.day
        if play.health(who).word != looked:
            play.instead_of_figures(who).tell("harm", f"{who.name} is {play.health(who).word}")

    def _next_step(self, sheet: Sheet, seconds: int) -> int:
        """The time to the next thing that happens to them; 0 if nothing will."""
        waits = [
            *([max(1, self.day - sheet.day.gone)] if sheet.wounds else []),
            *filter(None, (sheet.stunned, sheet.operable)),
            *([max(1, sheet.unconscious.next_try)] if sheet.unconscious and not sheet.stunned else []),
        ]
        return min(seconds, *waits) if waits else 0


def _recover_senses(play: Play, who: Fighter, seconds: int) -> None:
    sheet = who.sheet
    if sheet.stunned:
        sheet.stunned -= seconds
        if not sheet.stunned:
            play.about(who).note(f"{who.name} is no longer stunned.")
    elif coma := sheet.unconscious:
        coma.next_try = max(0, coma.next_try - seconds)
        if not coma.next_try:
            _try_to_wake(play, who, coma)


def _try_to_wake(play: Play, who: Fighter, coma: Unconscious) -> None:
    modifiers = named(_end_dm(play, who.sheet), Modifier("earlier failures", coma.failures))
    outcome = tasks.task(play, f"{who.name} tries to wake", modifiers).roll(play.dice)
    play.figures_of(who).check(outcome, "awake" if outcome.success else "not yet")
    coma.next_try, coma.failures = play.catalogue.figures.wounds.waking_interval, coma.failures + 1
    if outcome.success:
        who.sheet.unconscious = None
        play.instead_of_figures(who).note(f"{who.name} wakes.")


def _end_dm(scene: Scene, sheet: Sheet) -> Modifier:
    return Modifier("END", tasks.dm_of(scene, sheet.score("END")))


def _was_active(day: Day) -> bool:
    return 2 * day.active >= day.gone


def _natural_healing(scene: Scene, sheet: Sheet) -> list[Modifier]:
    endurance = _end_dm(scene, sheet)
    if sheet.incapacitated or _was_active(sheet.day):
        return [endurance if sheet.incapacitated else endurance._replace(name="active, END")]
    resting = named(Modifier("rest", scene.catalogue.figures.medicine.resting), endurance)
    least = scene.catalogue.tables.wounds.least_resting
    return resting if total_of(resting) >= least else [Modifier("rest, at least", least)]


def _end_day(play: Play, who: Fighter, number: int, *, active: bool) -> bool:
    """Net the day's healing and care. False if the next day, with no care, is sure to change nothing."""
    sheet, care = who.sheet, who.sheet.day.care
    unusual = care is not None or _was_active(sheet.day) != active
    parts = [*_natural_healing(play, sheet), *named(Modifier("care", care.points) if care else None)]
    total, sheet.day, rolls = total_of(parts), Day(), wounds.Rolls()
    if total >= 0:
        cared = heal(play, sheet, min(total, care.points), care.shares) if care else 0
        change = cared + heal(play, sheet, total - cared)
    else:
        change, rolls = _worsen(play, sheet, -total)
    if change or care:
        working = ", ".join(f"{part.name} {part.value:+}" for part in parts)
        what = f"recovers {change}" if change >= 0 else f"worsens by {-change}"
        play.figures_of(who).tell(
            "harm", f"Day {number}: {who.name} {what} ({working}): {', '.join(play.vitals_of(who))}"
        )
    wounds.tell_rolls(play, who, rolls)
    if change < 0 and _points_left(sheet) == 1:
        play.figures_of(who).note(f"{who.name} is at death's door. The referee decides what follows.")
    return bool(change) or unusual


def _worsen(play: Play, sheet: Sheet, points: int) -> tuple[int, wounds.Rolls]:
    points, was_incapacitated = max(0, min(points, _points_left(sheet) - 1)), sheet.incapacitated
    wounds.drain(sheet, wounds.order_of_loss(play, sheet, "torso"), points)
    if was_incapacitated or not sheet.incapacitated:
        return -points, []
    rolls = wounds.incapacitate(play, sheet)
    wounds.knock_out(sheet, play.catalogue)
    return -points, rolls


def _points_left(sheet: Sheet) -> int:
    return sum(map(sheet.score, sheet.tracks))
