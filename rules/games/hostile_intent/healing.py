"""First aid, surgery and medical care; and what time does, from waking to a day's healing."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from rules.engine import Check, Modifier, Outcome, Remedy, Rest, Situation, Timekeeper, named, total_of
from rules.sheets.upp import Characteristic
from rules.text import Refusal, counted, listed, units
from . import aid, checks, initiative, skills, wounds
from .catalogue import Catalogue
from .figures import Physical
from .sheet import PHYSICAL, Care, Day, Fighter, Order, Plan, Play, Scene, Sheet, Unconscious, VehicleSheet, WoundTrack


def first_aid(scene: Scene, order: Order) -> Plan:
    """Plan first aid, which heals the Effect of a Medic task. With the word `revive` it wakes the patient instead.

    A success bars more healing by first aid for a day. Refuse a patient who is so barred, unhurt or dead, or who is
    incapacitated and their own doctor.
    """
    if "revive" in order.situation:
        return revive(scene, order)
    patient = _patient(order)
    if patient.sheet.aided:
        wait = units.show_span(patient.sheet.aided)
        raise Refusal(f"First aid has worked on {patient.name} already; it can again in {wait}. Try medical care.")
    if not patient.sheet.wounds:
        raise Refusal(f"{patient.name} has no wounds to heal.")

    def resolve(play: Play) -> None:
        """Roll and report first aid. A success heals its Effect, and bars more first aid for a day."""
        outcome = _roll_treatment(play, order, "first aid", "EDU", f"gives {patient.name} first aid")
        if outcome.success:
            patient.sheet.aided = play.catalogue.tables.wounds.first_aid_hours * units.HOUR
            play.show_vitals(patient, f"recovers {heal(play, patient.sheet, outcome.margin)}", healed=True)

    check = _medic_task(scene, order, "EDU")
    remedy = Remedy(check.prospect, partial(check.mean_on_success, float), need=wounds.share_lost(patient.sheet))
    return Plan(order, resolve, initiative.significant(scene), remedy=remedy)


def revive(scene: Scene, order: Order) -> Plan:
    """Plan first aid that wakes the patient instead of healing them. Refuse one who is awake, stunned or dead."""
    patient = _patient(order)
    if patient.sheet.stunned:
        raise Refusal(f"{patient.name} is stunned, and first aid cannot end that. /rest lets the time pass.")
    if not patient.sheet.unconscious:
        raise Refusal(f"{patient.name} is awake.")

    def resolve(play: Play) -> None:
        """Roll and report first aid, and wake the patient if it succeeds."""
        failure = f"{order.actor.name} fails to revive {patient.name}"
        if _roll_treatment(play, order, "first aid", "EDU", f"revives {patient.name}", failure).success:
            patient.sheet.unconscious = None
            play.show_vitals(patient, "wakes")

    # After a fight, healing comes first for the incapacitated, who can do nothing when awake and may be worsening.
    is_urgent = scene.fight is not None or not patient.sheet.incapacitated
    remedy = Remedy(_medic_task(scene, order, "EDU").prospect, saves=is_urgent, need=wounds.share_lost(patient.sheet))
    return Plan(order, resolve, initiative.significant(scene), remedy=remedy)


def surgery(scene: Scene, order: Order) -> Plan:
    """Plan surgery on somebody who was incapacitated within the hour.

    Refuse any other patient, one on whom surgery has succeeded already, the dead, and one who is incapacitated and
    their own doctor.
    """
    patient = _patient(order)
    if not patient.sheet.operable:
        raise Refusal(
            f"Surgery cannot help {patient.name}: it works once, within an hour of incapacitation. Try medical care."
        )
    return Plan(order, partial(_operate, order, patient), initiative.significant(scene))


def _operate(order: Order, patient: Fighter, play: Play) -> None:
    """Roll and report surgery. Its Effect restores lost maxima and then heals wounds; a failure wounds the patient.

    The words `wounds first` reverse that order, and `restore 1` limits the points of maxima restored. After a success,
    surgery cannot help again until the next incapacitation.
    """
    sheet = patient.sheet
    outcome = _roll_treatment(play, order, "surgery", "DEX", f"operates on {patient.name}")
    if not outcome.success:
        wounds.wound(play, patient, -outcome.margin, -outcome.margin)
        return
    sheet.operable = 0
    cost = play.catalogue.figures.medicine.points_a_maximum
    healed = heal(play, sheet, outcome.margin) if "wounds first" in order.situation else 0
    affordable = (outcome.margin - healed) // cost
    wanted = order.situation.number("restore", affordable)
    restored = _restore_maxima(play, sheet, min(affordable, wanted))
    healed += heal(play, sheet, outcome.margin - healed - restored * cost)
    gains = []
    if restored:
        gains.append(f"regains {counted(restored, 'point')} of lost maxima")
    if healed or not restored:
        gains.append(f"recovers {healed}")
    play.show_vitals(patient, listed(gains))


def medical_care(scene: Scene, order: Order) -> Plan:
    """Plan a day's medical care, which heals when the day ends. Refuse a doctor with no Medic skill.

    A whole side may be named. The unhurt, the dead, those cared for today, and an incapacitated doctor as their own
    patient are passed over with a note. If that is everybody, the order is refused.
    """
    doctor = order.actor
    level = skills.level(doctor.sheet, "Medic", None, scene.catalogue)
    if level is None:
        raise Refusal(f"{doctor.name} is untrained, and medical care needs Medic-0 or better.")
    patients = []
    passed_over = []
    for who in order.combatants:
        if reason := _why_untreatable(doctor, who) or _why_no_care(who):
            passed_over.append((who, reason))
        else:
            patients.append(who)
    if not patients:
        _, reason = passed_over[0]
        raise Refusal(reason)

    def resolve(play: Play) -> None:
        """Record and report each patient's care for the day, and say why any others are passed over."""
        seen = [patient for patient in patients if not patient.hidden] or patients
        play.about(doctor, *seen).headline(f"{doctor.name} cares for {listed([each.name for each in seen])}", "care")
        for patient in patients:
            _give_care(play, order, patient, level)
        for who, reason in passed_over:
            play.about(doctor, who).note(reason)

    return Plan(order, resolve, initiative.significant(scene))


def _give_care(play: Play, order: Order, patient: Fighter, level: int) -> None:
    """Record the points that a doctor of this Medic `level` adds to a patient's healing when the day ends.

    They replace any earlier care of that day, and care for oneself is halved. The points are reported, with a roll for
    the time that the care takes.
    """
    figures = play.catalogue.figures.medicine
    points = max(0, figures.care + level + order.dm)
    working = f"{figures.care} + Medic {level}"
    if order.dm:
        working += f", DM {order.dm:+}"
    if patient is order.actor:
        points //= 2
        working += ", halved"
    patient.sheet.day.care = Care(points=points, shares=_shares(order.situation, points))
    say = play.about(order.actor, patient)
    say.note(f"{patient.name} heals {points} more ({working}) when /rest ends the day.")
    checks.tell_time(say, checks.roll_timing(play), figures.increments["medical care"])


def _why_no_care(patient: Fighter) -> str:
    """Say why a patient needs no medical care today. Empty if they do need it."""
    if not patient.sheet.wounds:
        return f"{patient.name} has no wounds to heal."
    return f"{patient.name} has had medical care today. /rest ends the day." if patient.sheet.day.care else ""


def _shares(situation: Situation, points: int) -> dict[Physical, int]:
    """Map each characteristic that the situation names to the points of care asked for it, in the order typed.

    `END 2` asks for two, and `STR first` for all the `points`.
    """
    shares = {}
    for word in situation:
        for name in PHYSICAL:
            if word in (name, f"{name} first"):
                shares[name] = situation.number(word, points)
    return shares


def _why_untreatable(doctor: Fighter, patient: Fighter) -> str:
    """Say why a doctor can give a patient no treatment at all, or return "" if they can.

    The dead cannot be treated, and the incapacitated cannot treat themselves.
    """
    if patient is doctor and patient.sheet.incapacitated and not patient.sheet.dead:
        return f"{patient.name} is incapacitated, and needs somebody else as doctor."
    return f"{patient.name} is past all help." if patient.sheet.dead else ""


def _patient(order: Order) -> Fighter:
    """Return the order's patient, or refuse one whom the actor cannot treat."""
    patient = order.combatants[0]
    if reason := _why_untreatable(order.actor, patient):
        raise Refusal(reason)
    return patient


def _medic_task(scene: Scene, order: Order, characteristic: Characteristic) -> Check:
    """Build the actor's Medic check on this characteristic, with the penalty if they treat themselves."""
    on_self = order.combatants[0] is order.actor
    own_doctor = Modifier("self-doctoring", scene.catalogue.figures.medicine.self_dm if on_self else 0)
    return checks.task_for(scene, order, "Medic", characteristic, own_doctor)


def _roll_treatment(
    play: Play, order: Order, treatment: str, characteristic: Characteristic, deed: str, failure: str = ""
) -> Outcome:
    """Roll and report a treatment's Medic task and its time, and return the outcome for the caller to apply.

    `deed` follows the doctor's name in the headline of a success. `failure` is the whole headline of a failure, which
    by default names the treatment. The roll uses up any aid for the doctor, and its time comes off the patient's time
    left for surgery.
    """
    doctor = order.actor
    patient = order.combatants[0]
    increment = play.catalogue.figures.medicine.increments[treatment]
    outcome = _medic_task(play, order, characteristic).plus(aid.use(doctor)).roll(play.dice)
    timing = checks.roll_timing(play)
    say = play.about(doctor, patient)
    failure = failure or f"{doctor.name}'s {treatment} on {patient.name} fails"
    checks.tell_outcome(say, outcome, f"{doctor.name} {deed}", failure, "care")
    checks.tell_time(say, timing, increment)
    # The clock does not move for a treatment, but the time in which surgery can help runs on.
    patient.sheet.operable = max(0, patient.sheet.operable - timing.total * increment)
    return outcome


def _restore_maxima(scene: Scene, sheet: Sheet, points: int) -> int:
    """Give back up to so many points of maxima that were lost to failed saves, and return how many.

    Each score stays where it was, to be healed.
    """
    left = points
    for name in scene.catalogue.figures.medicine.order:
        if back := min(left, sheet.lost.get(name, 0)):
            score = sheet.score(name)
            sheet.maxima[name] += back
            sheet.set_score(name, score)
            sheet.lost[name] -= back
            if not sheet.lost[name]:
                del sheet.lost[name]
            left -= back
    return points - left


def heal(scene: Scene, sheet: Sheet, points: int, shares: Mapping[Physical, int] | None = None) -> int:
    """Heal up to `points` of a sheet's wounds, and return how many were healed. Nothing is reported, and nobody wakes.

    `shares` asks for so many points to go to named characteristics first. The other points fill DEX, then STR, then
    END, or a beast's Hits.
    """
    order = sheet.tracks if sheet.is_beast else scene.catalogue.figures.medicine.order
    wishes: list[tuple[WoundTrack, int]] = list(shares.items()) if shares else []
    wishes += [(track, points) for track in order]
    left = points
    for track, wish in wishes:
        if given := min(left, wish, sheet.wounds.get(track, 0)):
            sheet.set_score(track, sheet.score(track) + given)
            left -= given
    return points - left


class Time(Timekeeper[Sheet, VehicleSheet, Catalogue]):
    """What passing time does to patients.

    They do not affect each other, so each is taken through the whole span in turn.
    """

    nursing = "medical care"

    def daily_loss(self, scene: Scene, who: Fighter) -> int:
        """Return the points that a day with no care takes from the incapacitated or `active`, if END's DM is negative.

        It never takes the last point. For anybody else, and for the dead, it is 0.
        """
        sheet = who.sheet
        if sheet.dead or not sheet.wounds or not (sheet.incapacitated or "active" in scene.lasting(who)):
            return 0
        return max(0, min(-_end_dm(scene, sheet).value, _points_left(sheet) - 1))

    def elapse(self, play: Play, seconds: int, rest: Rest | None) -> None:
        """Let time pass for everybody: the stunned and unconscious may wake, and each day heals or worsens wounds.

        The waits for first aid and surgery run down. An aim no longer spares a shot from snap fire, and a `rest` ends
        it.
        """
        for who in play.combatants:
            sheet = who.sheet
            if rest:
                sheet.aim = None
            elif sheet.aim:
                sheet.aim = sheet.aim.model_copy(update={"fresh": False})
            sheet.aided = max(0, sheet.aided - seconds)
            if not sheet.dead and (sheet.wounds or sheet.stunned or sheet.unconscious or sheet.operable):
                self._live_through(play, who, seconds, rest)
            if not sheet.wounds:
                sheet.day = Day()

    def _live_through(self, play: Play, who: Fighter, seconds: int, rest: Rest | None) -> None:
        """Take one patient through a span of time, and report it.

        Stun wears off, they try to wake, their time left for surgery runs down, and each whole day heals or worsens
        their wounds. `rest` is the rest that the span is part of, if any.
        """
        sheet = who.sheet
        health_before = play.health(who).word
        active = "active" in play.lasting(who) or (rest is not None and "active" in rest.situation_of(who))
        failed: list[Outcome] = []  # Tries at waking, which are told in one line.
        while seconds and (step := self._next_step(sheet, seconds)):
            seconds -= step
            sheet.operable = max(0, sheet.operable - step)
            _recover_senses(play, who, step, failed)
            if sheet.wounds:
                sheet.day.gone += step
                sheet.day.active += step if active else 0
            if sheet.day.gone >= self.day:
                seconds = self._finish_day(play, who, seconds, rest, active=active)
        if failed:
            _tell_tries(play, who, failed)
        if play.health(who).word != health_before:
            play.instead_of_figures(who).tell("harm", f"{who.name} is {play.health(who).word}")

    def _finish_day(self, play: Play, who: Fighter, seconds: int, rest: Rest | None, *, active: bool) -> int:
        """Apply and report the healing of a patient's day that has just ended, with `seconds` of the span to come.

        Return the seconds that are still to be lived through. Whole days are left out of them if they were healed
        along with this one, or are sure to change nothing.
        """
        sheet = who.sheet
        first_day = math.ceil((play.clock - seconds - rest.began) / self.day) if rest else 1
        # Wounds leave a beast's END alone, so its days are all alike, and a year of them is one sum.
        alike = sheet.is_beast and not (sheet.incapacitated or sheet.unconscious or sheet.stunned)
        more_days = seconds // self.day if alike and not _is_unusual(sheet.day, active=active) else 0
        seconds -= more_days * self.day
        sheet.operable = max(0, sheet.operable - more_days * self.day)
        may_change = _end_days(play, who, range(first_day, first_day + more_days + 1), active=active)
        if may_change or sheet.unconscious or sheet.stunned or sheet.operable:
            return seconds
        return seconds % self.day

    def _next_step(self, sheet: Sheet, seconds: int) -> int:
        """Return the seconds to the next thing that happens to a patient, at most `seconds`; 0 if nothing will.

        That is the end of a day of healing, of the time for surgery or of a stun, or the next try at waking.
        """
        waits = []
        if sheet.wounds:
            waits.append(max(1, self.day - sheet.day.gone))
        if sheet.operable:
            waits.append(sheet.operable)
        if sheet.stunned:
            waits.append(sheet.stunned)
        elif sheet.unconscious:
            waits.append(max(1, sheet.unconscious.next_try))
        return min(seconds, *waits) if waits else 0


def _recover_senses(play: Play, who: Fighter, seconds: int, failed: list[Outcome]) -> None:
    """Take `seconds` off a patient's stun, or else off the wait for their next try at waking, and roll that if due.

    A failed try is added to `failed`, to be reported later.
    """
    sheet = who.sheet
    if sheet.stunned:
        sheet.stunned -= seconds
        if not sheet.stunned:
            play.about(who).note(f"{who.name} is no longer stunned.")
    elif coma := sheet.unconscious:
        coma.next_try = max(0, coma.next_try - seconds)
        if not coma.next_try:
            _try_to_wake(play, who, coma, failed)


def _try_to_wake(play: Play, who: Fighter, coma: Unconscious, failed: list[Outcome]) -> None:
    """Roll an unconscious patient's try at waking.

    A failure restarts the wait, makes the next try easier, and is added to `failed`, to be reported later. A success
    wakes them, and is reported together with the tries in `failed`, which is then emptied.
    """
    modifiers = named(_end_dm(play, who.sheet), Modifier("earlier failures", coma.failures))
    outcome = checks.task(play, f"{who.name} tries to wake", modifiers).roll(play.dice)
    coma.next_try = play.catalogue.figures.wounds.waking_interval
    coma.failures += 1
    if not outcome.success:
        failed.append(outcome)
        return
    _tell_tries(play, who, [*failed, outcome])
    failed.clear()
    who.sheet.unconscious = None
    play.instead_of_figures(who).note(f"{who.name} wakes.")


def _tell_tries(play: Play, who: Fighter, tries: list[Outcome]) -> None:
    """Report a patient's tries at waking: the last in full, and the dice and totals of those before it."""
    *earlier, last = tries
    if earlier:
        failures = ", ".join(f"{each.total} ({', '.join(map(str, each.faces))})" for each in earlier)
        last = replace(last, check=replace(last.check, label=f"{last.check.label}, after failing with {failures}"))
    play.figures_of(who).check(last, "awake" if last.success else "not yet")


def _end_dm(scene: Scene, sheet: Sheet) -> Modifier:
    """Return the DM of the sheet's current END, after wounds."""
    return Modifier("END", checks.dm_of(scene, sheet.score("END")))


def _was_active(day: Day) -> bool:
    """Whether a patient spent half or more of the day up and about."""
    return 2 * day.active >= day.gone


def _is_unusual(day: Day, *, active: bool) -> bool:
    """Whether a day of healing differs from the days to follow, which have no care and are all `active` or not."""
    return day.care is not None or _was_active(day) != active


def _natural_healing(scene: Scene, sheet: Sheet) -> list[Modifier]:
    """List the parts of a day's natural healing: END's DM, and more for a day of rest.

    The incapacitated get only the DM, even at rest. For them and the active the sum may be negative; a day of rest
    heals at least the game's minimum.
    """
    endurance = _end_dm(scene, sheet)
    if sheet.incapacitated:
        return [endurance]
    if _was_active(sheet.day):
        return [Modifier("active, END", endurance.value)]
    resting = named(Modifier("rest", scene.catalogue.figures.medicine.resting), endurance)
    least = scene.catalogue.tables.wounds.least_resting
    return resting if total_of(resting) >= least else [Modifier("rest, at least", least)]


def _end_days(play: Play, who: Fighter, days: range, *, active: bool) -> bool:
    """Apply and report a patient's healing or worsening over a run of like days, and start a new day on the sheet.

    The day's medical care is used up, and worsening may incapacitate but never kills. `days` are their numbers in the
    report, and `active` is whether the days after them will be spent active and not resting. Return False if the next
    day, with no care, is sure to change nothing.
    """
    sheet = who.sheet
    care = sheet.day.care
    unusual = _is_unusual(sheet.day, active=active)
    parts = _natural_healing(play, sheet)
    if care and care.points:
        parts.append(Modifier("care", care.points))
    total = total_of(parts) * len(days)
    sheet.day = Day()
    rolls = wounds.RolledChecks()
    if total >= 0:
        cared = heal(play, sheet, min(total, care.points), care.shares) if care else 0
        change = cared + heal(play, sheet, total - cared)
    else:
        change, rolls = _worsen(play, sheet, -total)
    if change or care:
        working = ", ".join(f"{part.name} {part.value:+}" for part in parts)
        if len(days) > 1:
            working += " a day"
        what = f"recovers {change}" if change >= 0 else f"worsens by {-change}"
        when = f"Day {days[0]}" if len(days) == 1 else f"Days {days[0]} to {days[-1]}"
        play.figures_of(who).tell("harm", f"{when}: {who.name} {what} ({working}): {', '.join(play.vitals_of(who))}")
    wounds.tell_rolls(play, who, rolls)
    if change < 0 and _points_left(sheet) == 1:
        play.figures_of(who).note(f"{who.name} is at death's door. The referee decides what follows.")
    return bool(change) or unusual


def _worsen(play: Play, sheet: Sheet, points: int) -> tuple[int, wounds.RolledChecks]:
    """Take up to `points` off the scores of a patient who is getting worse, always leaving them at least 1 in all.

    A patient whom this incapacitates rolls the saves against lasting loss, and is knocked out. Return the change, which
    is 0 or less, and those saves, for the caller to report.
    """
    points = max(0, min(points, _points_left(sheet) - 1))
    was_incapacitated = sheet.incapacitated
    wounds.drain(sheet, wounds.order_of_loss(play, sheet, "torso"), points)
    if was_incapacitated or not sheet.incapacitated:
        return -points, []
    rolls = wounds.incapacitate(play, sheet)
    wounds.knock_out(sheet, play.catalogue)
    return -points, rolls


def _points_left(sheet: Sheet) -> int:
    """Add up the points left in the scores that take wounds."""
    return sum(map(sheet.score, sheet.tracks))
