"""First aid and medical care."""

from rules.engine.ruleset import Health
from rules.games.megatraveller import roundtime, skills, states, tasks
from rules.games.megatraveller.sheet import Fighter, Job, Order, Play
from rules.text.names import counted
from rules.text.refusal import Refusal

MEDICAL = "Medical"


def _patient(play: Play, order: Order) -> Fighter:
    patient = order.combatants[0]
    if states.is_dead(play, patient):
        raise Refusal(f"{patient.name} is dead, and past any treatment. A referee can use /encounter edit.")
    if play.health(patient) is Health.UNHURT:
        raise Refusal(f"{patient.name} is unhurt. Bruises and Cuts go by themselves, with /rest.")
    return patient


def first_aid(play: Play, order: Order) -> None:
    medic, patient, rulings = order.actor, _patient(play, order), play.catalogue.tables.healing
    if patient.sheet.wounds.first_aid_in:
        raise Refusal(f"First aid has already helped {patient.name} within a day. Use medical care and /rest.")
    job, lead, say = Job(kind="first aid", patient=patient.id), tasks.Lead.kept(play), play.about(medic, patient)
    if not roundtime.may_start(play, medic, job):
        return
    skill = skills.best(medic.sheet, play.catalogue, MEDICAL)
    education = skills.score_dm(medic.sheet, play.catalogue, "EDU")
    check = tasks.task(
        play, medic, "First aid", rulings.first_aid, [education, *order.dms], skill, tasks.caution(order)
    )
    outcome = tasks.attempt(play, say, check)
    seconds = tasks.roll_time(play, order, [skill.dm, education], rulings.first_aid_increment)
    if outcome.success:
        job.heals = rulings.exceptional_hits if tasks.is_exceptional(play, outcome) else rulings.first_aid_hits
    roundtime.start(play, medic, job, seconds)
    whom = "themself" if patient is medic else patient.name
    if outcome.success:
        verb = "starts to give" if medic.sheet.job else "gives"
        lead.headline(say, f"{medic.name} {verb} {whom} first aid", "care")
    else:
        lead.headline(say, f"{medic.name}'s first aid does no good", "failure")


def medical_care(play: Play, order: Order) -> None:
    medic, patient, rulings = order.actor, _patient(play, order), play.catalogue.tables.healing
    if medic.sheet.skills.get(MEDICAL, -1) < rulings.care_skill:
        raise Refusal(f"Medical care takes {MEDICAL}-{rulings.care_skill}, which {medic.name} lacks. Try first aid.")
    patient.sheet.wounds.nursed = True
    say = play.about(medic, patient)
    say.headline(f"{medic.name} gives {patient.name} medical care", "care")
    say.note(f"The next day of /rest heals up to {counted(rulings.hits_a_day * rulings.care_times, 'hit')}.")
