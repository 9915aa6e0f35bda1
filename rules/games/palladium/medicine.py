"""First aid, patching up a head injury, and coma care."""

from rules.engine.checks import Check
from rules.engine.word_dms import word_of
from rules.games.palladium import economy
from rules.games.palladium.body import Body
from rules.games.palladium.checks import skill_check
from rules.games.palladium.sheet import DOCTOR, FIRST_AID, PARAMEDIC, Coma, Fighter, Order, Plan, Play, Scene
from rules.text.names import listed
from rules.text.refusal import Refusal
from rules.text.units import HOUR, show_span

_PROFESSIONS = (PARAMEDIC, DOCTOR)


def first_aid(scene: Scene, order: Order) -> Plan:
    healer, patient = order.actor, _patient(order)
    sheet = patient.sheet
    cures = [
        *(["the bleeding stops"] if sheet.bleeding else []),
        *(f"the {limb} is dressed" for limb in sheet.disabled),
        *(["the limp is gone"] if sheet.limping else []),
    ]
    if not cures:
        raise Refusal(f"{patient.name} has no bleeding or limb for first aid to treat. Points come back with /rest.")
    grave = Body.of(scene, patient).left().hp * 100 < sheet.hp * scene.catalogue.figures.first_aid_down_to_percent
    skill = _best_skill(healer, _PROFESSIONS if grave else (FIRST_AID, *_PROFESSIONS))
    if grave and not skill:
        raise Refusal(f"{patient.name} is too badly hurt for {healer.name}. It takes a Paramedic or a Doctor.")
    percent = healer.sheet.skills[skill] if skill else scene.catalogue.tables.untrained_first_aid

    def resolve(play: Play) -> None:
        if _treat(play, order, skill or "Untrained first aid", percent):
            sheet.bleeding, sheet.disabled, sheet.limping = None, [], False
            play.figures_of(patient, healer).note(f"{listed(cures).capitalize()}.")
            play.show_vitals(patient, "is treated")

    return Plan(order, resolve, cost=1)


def patch_up(scene: Scene, order: Order) -> Plan:
    healer, patient = order.actor, _patient(order)
    injury, skill = patient.sheet.head_injury, _best_skill(healer, _PROFESSIONS)
    if not skill:
        raise Refusal(f"It takes a Paramedic or a Doctor to patch up a head injury, and {healer.name} is neither.")
    if injury is None or injury.patched:
        raise Refusal(f"{patient.name} has no head injury that is not patched up already. Only /rest will help.")

    def resolve(play: Play) -> None:
        if _treat(play, order, skill, healer.sheet.skills[skill]):
            body, injury.patched = Body.of(play, patient), True
            body.take_stock()
            stage = body.head_stage
            now = f"Head injury {stage.penalty.combat} for {show_span(stage.seconds_left)}" if stage else "it is over"
            play.figures_of(patient, healer).note(f"The injury lasts half as long: {now}.")

    return Plan(order, resolve, cost=1)


def coma_care(scene: Scene, order: Order) -> Plan:
    patient, care = _patient(order), scene.catalogue.tables.coma_care
    coma = patient.sheet.coma
    if coma is None:
        raise Refusal(f"{patient.name} is not in a coma. The unconscious wake in time, with /rest.")
    if patient.sheet.bleeding:
        raise Refusal(f"{patient.name} is bleeding. Stop that with first aid before any coma care.")
    if coma.tended and (wait := care.every_hours * HOUR - coma.seconds) > 0:
        raise Refusal(f"{patient.name} has had coma care lately. Try again after a /rest of {show_span(wait)}.")
    return Plan(order, lambda play: _tend(play, order), cost=1)


def _tend(play: Play, order: Order) -> None:
    healer, patient, care = order.actor, order.combatants[0], play.catalogue.tables.coma_care
    economy.lose_all_attacks(play, healer)
    percent, source = _best_care(play, order, patient)
    check = Check(f"Coma care ({source})", "1d100", percent, [*play.effect_dms(healer), *order.dms], under=True)
    outcomes = [check.roll(play.dice) for _ in range(care.rolls)]
    say, successes = play.about(healer, patient), sum(outcome.success for outcome in outcomes)
    if successes >= care.needed:
        say.headline(f"{healer.name} brings {patient.name} out of the coma", "care")
    else:
        say.headline(f"{patient.name} stays in a coma", "failure")
    for outcome in outcomes:
        say.check(outcome)
    if successes >= care.needed:
        Body.of(play, patient).wake()
        economy.lose_all_attacks(play, patient)
        play.show_vitals(patient, "wakes")
    else:
        patient.sheet.coma = Coma(tended=True)
        say.note(f"It takes {care.needed} successes. The care still starts the coma's hours afresh.")


def _best_care(play: Play, order: Order, patient: Fighter) -> tuple[int, str]:
    care = play.catalogue.tables.coma_care
    place = word_of(play, play.lasting(patient) | order.situation, "place")
    by_skill = {PARAMEDIC: care.paramedic, DOCTOR: care.doctor}
    by_place = {"clinic": care.clinic, "hospital": play.catalogue.figures.coma_care_in_hospital}
    return max(
        [
            (care.untrained, "untrained"),
            *((percent, skill) for skill, percent in by_skill.items() if skill in order.actor.sheet.skills),
            *([(by_place[place], place)] if place else []),
        ]
    )


def _patient(order: Order) -> Fighter:
    patient = order.combatants[0]
    if patient.sheet.dead:
        raise Refusal(f"{patient.name} is dead, and beyond treatment.")
    return patient


def _best_skill(healer: Fighter, names: tuple[str, ...]) -> str | None:
    skills = healer.sheet.skills
    return max((name for name in names if name in skills), key=skills.__getitem__, default=None)


def _treat(play: Play, order: Order, label: str, percent: int) -> bool:
    healer, patient = order.actor, order.combatants[0]
    economy.lose_all_attacks(play, healer)
    outcome = skill_check(play, healer, label, percent, order.dms).roll(play.dice)
    say, treatment = play.about(healer, patient), order.action.name.capitalize()
    whom = healer.name if patient is healer else f"{healer.name} on {patient.name}"
    if outcome.success:
        say.headline(f"{treatment} by {whom} works", "care")
    else:
        say.headline(f"{treatment} by {whom} fails", "failure")
    say.check(outcome)
    return outcome.success
