"""First aid, surgery and medical care."""

from rules.engine.checks import Outcome
from rules.engine.report import Modifier
from rules.engine.words import Situation
from rules.games.hostile_intent import economy, recovery, skills, tasks, wounds
from rules.games.hostile_intent.catalogue import Characteristic, Physical
from rules.games.hostile_intent.sheet import PHYSICAL, Care, Fighter, Order, Play, Scene, Sheet
from rules.text import units
from rules.text.names import counted, listed
from rules.text.refusal import Refusal


def first_aid(play: Play, order: Order) -> None:
    if "revive" in order.situation:
        revive(play, order)
        return
    patient = _first_aid_patient(order)
    if not patient.sheet.wounds:
        raise Refusal(f"{patient.name} has no wounds to heal.")
    outcome = _treat(play, order, "first aid", "EDU", f"gives {patient.name} first aid")
    if outcome.success:
        patient.sheet.aided = _first_aid_wait(play)
        play.show_vitals(patient, f"recovers {recovery.heal(play, patient.sheet, outcome.margin)}")


def revive(play: Play, order: Order) -> None:
    patient = _first_aid_patient(order)
    if patient.sheet.stunned:
        raise Refusal(f"{patient.name} is stunned, and first aid cannot end that. /rest lets the time pass.")
    if not patient.sheet.unconscious:
        raise Refusal(f"{patient.name} is awake.")
    if _treat(play, order, "first aid", "EDU", f"revives {patient.name}").success:
        patient.sheet.aided, patient.sheet.unconscious = _first_aid_wait(play), None
        play.show_vitals(patient, "wakes")


def surgery(play: Play, order: Order) -> None:
    patient = order.combatants[0]
    sheet = patient.sheet
    _require_treatable(order.actor, patient)
    if not sheet.operable:
        raise Refusal(
            f"Surgery cannot help {patient.name}: it works once, within an hour of incapacitation. Try medical care."
        )
    outcome = _treat(play, order, "surgery", "DEX", f"operates on {patient.name}")
    if not outcome.success:
        wounds.wound(play, patient, -outcome.margin, -outcome.margin)
        return
    sheet.operable, cost = 0, play.catalogue.figures.medicine.points_a_maximum
    healed = recovery.heal(play, sheet, outcome.margin) if "wounds first" in order.situation else 0
    restored = _restore_maxima(play, sheet, (outcome.margin - healed) // cost)
    healed += recovery.heal(play, sheet, outcome.margin - healed - restored * cost)
    gains = [f"regains {counted(restored, 'point')} of lost maxima"] if restored else []
    gains += [f"recovers {healed}"] if healed or not restored else []
    play.show_vitals(patient, listed(gains))


def medical_care(play: Play, order: Order) -> None:
    doctor, figures = order.actor, play.catalogue.figures.medicine
    level = skills.level(doctor.sheet, "Medic", None, play.catalogue)
    if level is None:
        raise Refusal(f"{doctor.name} is untrained, and medical care needs Medic-0 or better.")
    patients, passed_over = _needing_care(doctor, order.combatants)
    economy.spend_significant(play, doctor)
    seen = [patient for patient in patients if not patient.hidden] or patients
    play.about(doctor, *seen).headline(f"{doctor.name} cares for {listed([each.name for each in seen])}", "care")
    for patient in patients:
        points = max(0, figures.care + level + order.dm) // (2 if patient is doctor else 1)
        patient.sheet.day.care = Care(points=points, shares=_shares(order.situation, points))
        say = play.about(doctor, patient)
        working = [
            f"{figures.care} + Medic {level}",
            f"DM {order.dm:+}" * bool(order.dm),
            "halved" * (patient is doctor),
        ]
        say.note(f"{patient.name} heals {points} more ({', '.join(filter(None, working))}) when /rest ends the day.")
        tasks.tell_time(say, tasks.roll_timing(play), figures.increments["medical care"])
    for patient, reason in passed_over:
        play.about(doctor, patient).note(str(reason))


def _needing_care(doctor: Fighter, named: list[Fighter]) -> tuple[list[Fighter], list[tuple[Fighter, Refusal]]]:
    """A whole side may be named, so those who need none are passed over, unless that is everybody."""
    patients, passed_over = [], []
    for patient in named:
        try:
            _require_treatable(doctor, patient)
            if not patient.sheet.wounds:
                raise Refusal(f"{patient.name} has no wounds to heal.")
            if patient.sheet.day.care:
                raise Refusal(f"{patient.name} has had medical care today. /rest ends the day.")
            patients.append(patient)
        except Refusal as refusal:
            passed_over.append((patient, refusal))
    if not patients:
        raise passed_over[0][1]
    return patients, passed_over


def _shares(situation: Situation, points: int) -> dict[Physical, int]:
    """`END 2` asks for two points, and `STR first` for as many as it can use."""
    return {name: situation.number(word, points) for word in situation for name in PHYSICAL if word.split()[0] == name}


def _first_aid_wait(scene: Scene) -> int:
    return scene.catalogue.tables.wounds.first_aid_hours * units.HOUR


def _first_aid_patient(order: Order) -> Fighter:
    patient = order.combatants[0]
    _require_treatable(order.actor, patient)
    if patient.sheet.aided:
        wait = units.show_span(patient.sheet.aided)
        raise Refusal(f"First aid has worked on {patient.name} already; it can again in {wait}. Try medical care.")
    return patient


def _require_treatable(doctor: Fighter, patient: Fighter) -> None:
    if patient.sheet.dead:
        raise Refusal(f"{patient.name} is past all help.")
    if patient is doctor and patient.sheet.incapacitated:
        raise Refusal(f"{patient.name} is incapacitated, and needs somebody else as doctor.")


def _treat(play: Play, order: Order, treatment: str, characteristic: Characteristic, deed: str) -> Outcome:
    doctor, patient, figures = order.actor, order.combatants[0], play.catalogue.figures.medicine
    economy.spend_significant(play, doctor)
    own_doctor = Modifier("self-doctoring", figures.self_dm if patient is doctor else 0)
    outcome, timing = tasks.attempt(play, order, "Medic", characteristic, own_doctor), tasks.roll_timing(play)
    say = play.about(doctor, patient)
    if outcome.success:
        say.headline(f"{doctor.name} {deed}", "care")
    else:
        say.headline(f"{doctor.name}'s {treatment} on {patient.name} fails", "failure")
    tasks.tell_task(say, outcome)
    tasks.tell_time(say, timing, figures.increments[treatment])
    return outcome


def _restore_maxima(scene: Scene, sheet: Sheet, points: int) -> int:
    """The maximum rises; the score stays where it was, to be healed."""
    left = points
    for name in scene.catalogue.figures.medicine.order:
        if back := min(left, sheet.lost.get(name, 0)):
            score = sheet.score(name)
            sheet.maxima[name] += back
            sheet.set_score(name, score)
            sheet.lost = {each: lost for each, lost in (sheet.lost | {name: sheet.lost[name] - back}).items() if lost}
            left -= back
    return points - left
