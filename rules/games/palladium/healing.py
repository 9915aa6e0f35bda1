"""Treatments, and what time does: bleeding, waking, comas, head injuries and rest."""

import heapq
from collections.abc import Iterator

from rules.engine import Check, NoVehicle, Remedy, Rest, Timekeeper, row_for
from rules.text import DAY, HOUR, Refusal, listed, show_span
from . import checks, initiative, wounds
from .body import Body
from .catalogue import FIGURES, Catalogue
from .sheet import DOCTOR, FIRST_AID, PARAMEDIC, Bleeding, Coma, Fighter, Order, Plan, Play, Scene, Sheet

_PROFESSIONS = (PARAMEDIC, DOCTOR)
_UNTRAINED = "Untrained first aid"


def first_aid(scene: Scene, order: Order) -> Plan:
    """Plan a roll for first aid, which stops bleeding and dresses an injured limb or a limp. It restores no points.

    It takes the rest of the healer's melee. Refuse a patient who is dead or has nothing to treat, or one very low in HP
    unless the healer is a Paramedic or a Doctor.
    """
    healer = order.actor
    patient = _patient(order)
    sheet = patient.sheet
    cures = []
    if sheet.bleeding:
        cures.append("the bleeding stops")
    cures += [f"the {limb} is dressed" for limb in sheet.disabled]
    if sheet.limping:
        cures.append("the limp is gone")
    if not cures:
        raise Refusal(f"{patient.name} has no bleeding or limb for first aid to treat. Points come back with /rest.")
    grave = Body.of(scene, patient).left().hp * 100 < sheet.hp * scene.catalogue.figures.first_aid_down_to_percent
    skill = _best_skill(healer, _PROFESSIONS if grave else (FIRST_AID, *_PROFESSIONS))
    if grave and not skill:
        raise Refusal(f"{patient.name} is too badly hurt for {healer.name}. It takes a Paramedic or a Doctor.")
    percent = healer.sheet.skills[skill] if skill else scene.catalogue.tables.untrained_first_aid

    def resolve(play: Play) -> None:
        """Roll and report first aid. A success ends the bleeding, the limp and any limb's being disabled."""
        if _treat(play, order, skill or _UNTRAINED, percent):
            sheet.bleeding = None
            sheet.disabled = []
            sheet.limping = False
            play.figures_of(patient, healer).note(f"{listed(cures).capitalize()}.")
            play.show_vitals(patient, "is treated")

    check = checks.skill_check(scene, healer, skill or _UNTRAINED, percent, order.dms)
    need = 1 - Body.of(scene, patient).left().hp / max(1, sheet.hp)
    return Plan(order, resolve, cost=1, remedy=Remedy(check.prospect, saves=bool(sheet.bleeding), need=need))


def patch_up(scene: Scene, order: Order) -> Plan:
    """Plan the roll for a treatment that halves the time of a head injury. It takes the rest of the healer's melee.

    Refuse a healer who is no Paramedic or Doctor, or a patient who is dead or has no unpatched head injury.
    """
    healer = order.actor
    patient = _patient(order)
    injury = patient.sheet.head_injury
    skill = _best_skill(healer, _PROFESSIONS)
    if not skill:
        raise Refusal(f"It takes a Paramedic or a Doctor to patch up a head injury, and {healer.name} is neither.")
    if injury is None or injury.patched:
        raise Refusal(f"{patient.name} has no head injury that is not patched up already. Only /rest will help.")

    def resolve(play: Play) -> None:
        """Roll and report the treatment. A success halves the time of the head injury, which may end it."""
        if _treat(play, order, skill, healer.sheet.skills[skill]):
            injury.patched = True
            body = Body.of(play, patient)
            body.update_states()
            stage = body.head_stage
            now = f"Head injury {stage.penalty.combat} for {show_span(stage.seconds_left)}" if stage else "it is over"
            play.figures_of(patient, healer).note(f"The injury lasts half as long: {now}.")

    check = checks.skill_check(scene, healer, skill, healer.sheet.skills[skill], order.dms)
    return Plan(order, resolve, cost=1, remedy=Remedy(check.prospect))


def coma_care(scene: Scene, order: Order) -> Plan:
    """Plan an hourly try at waking a patient from a coma.

    Refuse a patient who is not in a coma, is bleeding, or has been tended too recently.
    """
    patient = _patient(order)
    care = scene.catalogue.tables.coma_care
    coma = patient.sheet.coma
    if coma is None:
        raise Refusal(f"{patient.name} is not in a coma. The unconscious wake in time, with /rest.")
    if patient.sheet.bleeding:
        raise Refusal(f"{patient.name} is bleeding. Stop that with first aid before any coma care.")
    if coma.tended and (wait := care.every_hours * HOUR - coma.seconds) > 0:
        raise Refusal(f"{patient.name} has had coma care lately. Try again after a /rest of {show_span(wait)}.")
    return Plan(order, lambda play: _tend(play, order), cost=1)


def _tend(play: Play, order: Order) -> None:
    """Roll and report coma care, which takes the rest of the healer's melee.

    With enough successes the patient wakes with 1 HP, and no attacks left in this melee. Otherwise their coma's hours
    start afresh.
    """
    healer = order.actor
    patient = order.combatants[0]
    care = play.catalogue.tables.coma_care
    initiative.lose_all_attacks(play, healer)
    percent, source = _best_care(play, order, patient)
    check = Check(f"Coma care ({source})", "1d100", percent, [*play.effect_dms(healer), *order.dms], under=True)
    outcomes = [check.roll(play.dice) for _ in range(care.rolls)]
    wakes = sum(outcome.success for outcome in outcomes) >= care.needed
    say = play.about(healer, patient)
    say.result(wakes, f"{healer.name} brings {patient.name} out of the coma", f"{patient.name} stays in a coma", "care")
    for outcome in outcomes:
        say.check(outcome)
    if wakes:
        Body.of(play, patient).wake()
        initiative.lose_all_attacks(play, patient)
        play.show_vitals(patient, "wakes")
    else:
        patient.sheet.coma = Coma(tended=True)
        say.note(f"It takes {care.needed} successes. The care still starts the coma's hours afresh.")


def _best_care(play: Play, order: Order, patient: Fighter) -> tuple[int, str]:
    """Return the best chance for coma care, from the healer's skill or the place, and the name of its source."""
    care = play.catalogue.tables.coma_care
    place = play.word_of(play.lasting(patient) | order.situation, "place")
    by_skill = {PARAMEDIC: care.paramedic, DOCTOR: care.doctor}
    by_place = {"clinic": care.clinic, "hospital": play.catalogue.figures.coma_care_in_hospital}
    chances = [(care.untrained, "untrained")]
    chances += [(percent, skill) for skill, percent in by_skill.items() if skill in order.actor.sheet.skills]
    if place:
        chances.append((by_place[place], place))
    return max(chances)


def _patient(order: Order) -> Fighter:
    """Return the first combatant that an order names, and refuse one who is dead."""
    patient = order.combatants[0]
    if patient.sheet.dead:
        raise Refusal(f"{patient.name} is dead, and beyond treatment.")
    return patient


def _best_skill(healer: Fighter, names: tuple[str, ...]) -> str | None:
    """Return whichever of these skills the healer is best at, or None if they have none."""
    skills = healer.sheet.skills
    return max((name for name in names if name in skills), key=skills.__getitem__, default=None)


def _treat(play: Play, order: Order, label: str, percent: int) -> bool:
    """Roll and report a treatment's skill check, named `label`, under `percent`. Returns whether it succeeds.

    The healer loses the attacks that they have left in this melee. The caller applies the cure.
    """
    healer = order.actor
    patient = order.combatants[0]
    initiative.lose_all_attacks(play, healer)
    outcome = checks.skill_check(play, healer, label, percent, order.dms).roll(play.dice)
    say = play.about(healer, patient)
    treatment = order.action.name.capitalize()
    whom = healer.name if patient is healer else f"{healer.name} on {patient.name}"
    say.attempt(outcome, f"{treatment} by {whom} works", f"{treatment} by {whom} fails", "care")
    return outcome.success


class Time(Timekeeper[Sheet, NoVehicle, Catalogue]):
    """What passing time does to wounds.

    No combatant's wounds affect another's, so each is followed apart, and the clock itself need not stop for them.
    """

    round_length = FIGURES["melee_seconds"]
    heeds_effects = False

    def elapse(self, play: Play, seconds: int, rest: Rest | None) -> None:
        """Apply these seconds to everybody's bleeding, shock, waking, comas and head injuries, and report it."""
        # Merging takes everybody's steps in order of time, which is the order in which typed dice are used.
        courses = [_course(play, who, seconds) for who in play.combatants]
        for _ in heapq.merge(*courses):
            pass

    def rested(self, play: Play, rest: Rest) -> None:
        """Count a rest towards everybody's healing, which comes by whole days, and faster for those in a hospital.

        The dead, the bleeding and those in a coma heal nothing.
        """
        for who in play.combatants:
            words = play.lasting(who) | rest.situation_of(who)
            _heal(play, who, rest.seconds, in_hospital="hospital" in words)


def _course(play: Play, who: Fighter, seconds: int) -> Iterator[int]:
    """Apply a span of time to one combatant's wounds, a step at a time, and at the end report what changed.

    Before each step it yields the seconds at which that step ends, so that the caller can interleave several
    combatants.
    """
    body = Body.of(play, who)
    if not _deadlines(body):
        return
    points = body.left()
    state = body.state
    head = body.head_stage
    passed = 0
    while passed < seconds and (deadlines := _deadlines(body)):
        step = min(seconds - passed, *deadlines)
        passed += step
        yield passed
        _step(play, who, step)
    if lost := wounds.difference(points, body.left()):
        _tell(play, who, f"bleeds {lost}", state)
    elif body.state != state:
        _tell(play, who, "dies in the coma" if who.sheet.dead else "wakes", state)
    now = body.head_stage
    if head and not who.sheet.dead and (not now or now.at_half != head.at_half):
        change = f"eases to {now.penalty.combat}" if now else "heals"
        play.figures_of(who).note(f"{who.name}'s head injury {change}.")


def _deadlines(body: Body) -> list[int]:
    """List the seconds until each coming change in a body. The dead have none.

    The changes are a turning point in its bleeding, waking up, death in a coma, and a head injury's next stage.
    """
    sheet = body.sheet
    stage = body.head_stage
    deadlines = (
        _next_turning_point(body, sheet.bleeding) if sheet.bleeding else None,
        sheet.unconscious.wakes_in if sheet.unconscious else None,
        body.dies_in,
        stage.seconds_left if stage else None,
    )
    return [max(1, seconds) for seconds in deadlines if seconds is not None and not sheet.dead]


def _step(play: Play, who: Fighter, seconds: int) -> None:
    """Advance a combatant's bleeding, unconsciousness, coma and head injury by a span that passes no deadline.

    They may die, or wake with no attacks left in this melee. They roll for shock if bleeding takes them to half of
    their HP. A head injury that comes with a coma does not mend while the coma lasts.
    """
    sheet = who.sheet
    body = Body.of(play, who)
    wound = body.head_wound
    above_shock = body.left().hp > body.shock_line
    if sheet.head_injury and wound and not (wound.coma and sheet.coma):
        sheet.head_injury.seconds += seconds
    if sheet.coma:
        sheet.coma.seconds += seconds
    if sheet.unconscious and sheet.unconscious.wakes_in:
        sheet.unconscious.wakes_in -= seconds
        if sheet.unconscious.wakes_in <= 0:
            sheet.unconscious = None
            initiative.lose_all_attacks(play, who)
    if sheet.bleeding:
        _bleed(body, sheet.bleeding, seconds)
    body.update_states()
    if above_shock and body.left().hp <= body.shock_line:
        wounds.roll_shock(play, who)


def _tell(play: Play, who: Fighter, what: str, was: str) -> None:
    """Report what time did to a combatant, in the words `what`, with their vitals. `was` is their earlier state.

    Those who may not see the figures hear of it only if the combatant has fallen or come round.
    """
    if not play.is_watched:
        return
    was_conscious = was in ("unhurt", "injured")
    if was_conscious != play.is_able(who):
        play.show_vitals(who, what)
    else:
        play.figures_of(who).tell("harm", f"{who.name} {what}: {', '.join(play.vitals_of(who))}")


def _heal(play: Play, who: Fighter, seconds: int, *, in_hospital: bool) -> None:
    """Count seconds of rest towards a combatant's healing, and for each whole day heal every hurt location.

    One who is dead, in a coma or bleeding heals nothing. A hospital heals faster, and its rate for HP needs a run of
    days there, which a day of rest elsewhere ends. Any healing is reported.
    """
    sheet = who.sheet
    body = Body.of(play, who)
    rates = play.catalogue.figures.healing
    if sheet.dead or sheet.coma or sheet.bleeding or not sheet.lost:
        return
    days, sheet.rested = divmod(sheet.rested + seconds, DAY)
    if not days:
        return
    sheet.hospital_days = sheet.hospital_days + days if in_hospital else 0
    good_days = min(days, max(0, sheet.hospital_days - rates.hospital_hp_from_day + 1))
    hp = good_days * rates.hospital_hp + (days - good_days) * rates.hp
    sdc = days * (rates.hospital_sdc if in_hospital else rates.sdc)
    for part in list(sheet.lost):
        body.lose(part, -hp, -sdc)
    if not sheet.lost:
        sheet.rested = sheet.hospital_days = 0
    play.show_vitals(
        who, f"heals up to {hp} HP and {sdc} SDC on each location" if sheet.lost else "heals fully", healed=True
    )


# Bleeding is worked out a stretch at a time, so that hours of it cost no more than a melee.


def _schedule(body: Body, bleeding: Bleeding) -> tuple[int, int]:
    """Return the seconds until bleeding takes its next point, and the seconds between points after that."""
    figures = body.catalogue.figures
    melees = row_for(figures.bleeding, max(body.losses)).melees
    if bleeding.fast:
        melees = min(melees, body.catalogue.tables.fast_bleeding_melees)
    period = melees * figures.melee_seconds
    # If a new wound has made the next point overdue, it still waits for the end of the melee.
    to_end_of_melee = figures.melee_seconds - bleeding.seconds % figures.melee_seconds
    return max(period - bleeding.seconds, to_end_of_melee), period


def _next_turning_point(body: Body, bleeding: Bleeding) -> int:
    """Return the seconds until a body's bleeding changes its rate, or brings shock, coma or death."""
    sheet = body.sheet
    left = body.left()
    # Each line is the Body HP at which something changes.
    rate_lines = (sheet.hp - sheet.hp * row.up_to // 100 - 1 for row in body.catalogue.figures.bleeding)
    lines = (*rate_lines, body.shock_line, 0, -sheet.pe - 1)
    line = max((line for line in lines if line < left.hp), default=left.hp - 1)
    first, period = _schedule(body, bleeding)
    return first + (left.sdc + left.hp - line - 1) * period


def _bleed(body: Body, bleeding: Bleeding, seconds: int) -> None:
    """Take off the Body's SDC, and then its HP, the points that bleeding costs in a span of time.

    The span must not pass the next turning point. Seconds left over are kept towards the next point.
    """
    first, period = _schedule(body, bleeding)
    if seconds < first:
        bleeding.seconds += seconds
        return
    further, bleeding.seconds = divmod(seconds - first, period)
    body.wear_down("body", 1 + further)
