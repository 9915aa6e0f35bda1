"""First aid and medical care, and what time does: waits run out, bruises fade, and rest heals."""

from rules.engine import Health, NoVehicle, Remedy, Rest, Timekeeper, read_folder
from rules.text import Refusal, counted
from . import checks, roundtime, skills, wounds
from .catalogue import Catalogue
from .sheet import Fighter, Job, Order, Plan, Play, Scene, Sheet

MEDICAL = "Medical"


def _patient(scene: Scene, order: Order) -> Fighter:
    """Return the order's patient, or refuse one who is dead or unhurt."""
    patient = order.combatants[0]
    if wounds.is_dead(scene, patient):
        raise scene.refusal(f"{patient.name} is dead, and past any treatment.", "A referee can use /encounter edit.")
    if scene.health(patient) is Health.UNHURT:
        raise Refusal(f"{patient.name} is unhurt. Bruises and Cuts go by themselves, with /rest.")
    return patient


def first_aid(scene: Scene, order: Order) -> Plan:
    """Plan first aid: a Medical task that is rolled at once, and heals once the medic has spent its time on it.

    First aid that was paused is taken up again with no roll, and a retry after it was broken off may first take
    Determination. Refuse a patient who is dead or unhurt, or whom first aid has helped within a day.
    """
    medic = order.actor
    patient = _patient(scene, order)
    rulings = scene.catalogue.tables.healing
    job = Job(kind="first aid", patient=patient.id)
    earlier = roundtime.about_to_finish(scene, medic)
    about_to_help = earlier and earlier.task == job.task and earlier.heals is not None
    if patient.sheet.wounds.first_aid_in or about_to_help:
        raise Refusal(f"First aid has already helped {patient.name} within a day. Use medical care and /rest.")

    skill = skills.best(medic.sheet, scene.catalogue, MEDICAL)
    education = skills.score_dm(medic.sheet, scene.catalogue, "EDU")
    dms = [education, *order.dms]
    check = checks.task(scene, medic, "First aid", rulings.first_aid, dms, skill, checks.caution(order))

    def begin(play: Play) -> None:
        """Roll and report the task and its time, note on the job what it will heal, and start paying for it."""
        say = play.about(medic, patient)
        outcome = checks.attempt(play, say, check)
        seconds = checks.roll_time(play, order, [skill.dm, education], rulings.first_aid_increment)
        if outcome.success:
            job.heals = rulings.exceptional_hits if checks.is_exceptional(play, outcome) else rulings.first_aid_hits
        roundtime.start(play, medic, job, seconds)
        whom = "themself" if patient is medic else patient.name
        verb = "starts to give" if medic.sheet.job else "gives"
        success = f"{medic.name} {verb} {whom} first aid"
        say.result(outcome.success, success, f"{medic.name}'s first aid does no good", "care")

    lost = patient.sheet.wounds.lethal + patient.sheet.wounds.non_lethal
    share_lost = lost / (lost + sum(wounds.left(patient.sheet, scene.catalogue)))
    planned = roundtime.plan_timed(order, job, begin)
    planned.remedy = Remedy(check.prospect, lambda: rulings.first_aid_hits, need=share_lost)
    return planned


def medical_care(scene: Scene, order: Order) -> Plan:
    """Plan the nursing that doubles a patient's next day of healing.

    It takes no roll. Refuse a medic with too little Medical, or a patient who is dead or unhurt.
    """
    medic = order.actor
    patient = _patient(scene, order)
    rulings = scene.catalogue.tables.healing
    if medic.sheet.skills.get(MEDICAL, -1) < rulings.care_skill:
        raise Refusal(f"Medical care takes {MEDICAL}-{rulings.care_skill}, which {medic.name} lacks. Try first aid.")

    def resolve(play: Play) -> None:
        """Mark the patient as nursed for their next day of rest, and report it."""
        patient.sheet.wounds.nursed = True
        say = play.about(medic, patient)
        say.headline(f"{medic.name} gives {patient.name} medical care", "care")
        say.note(f"The next day of /rest heals up to {counted(rulings.hits_a_day * rulings.care_times, 'hit')}.")

    return Plan(order, resolve)


class Time(Timekeeper[Sheet, NoVehicle, Catalogue]):
    """What passing time does to wounds and tasks. No change bears on another, so a span passes in one step."""

    round_length = read_folder("megatraveller")["figures"]["round_seconds"]
    heeds_effects = False
    nursing = "medical care"

    def elapse(self, play: Play, seconds: int, rest: Rest | None) -> None:
        """Count down the waits for Determination and first aid, and clear non-lethal hits and Bruises when due."""
        for who in play.combatants:
            sheet = who.sheet
            hurt = sheet.wounds
            sheet.setbacks = {task: max(0, wait - seconds) for task, wait in sheet.setbacks.items()}
            hurt.first_aid_in = max(0, hurt.first_aid_in - seconds)
            hurt.fade_in = max(0, hurt.fade_in - seconds)
            if not hurt.fade_in:
                _fade(play, who)

    def rested(self, play: Play, rest: Rest) -> None:
        """After a rest, end every aim, work off timed tasks, and heal the living by the day.

        It also forgets which hand last fired a pistol. All this applies to everybody, whomever the rest names.
        """
        for who in play.combatants:
            who.sheet.aim = who.sheet.hand = None
            roundtime.reduce_owed(play, who, rest.seconds // play.catalogue.figures.short_action_seconds)
        for who in play.combatants:
            if not wounds.is_dead(play, who):
                _heal_by_rest(play, who, rest.seconds)


def _fade(play: Play, who: Fighter) -> None:
    """Clear a combatant's non-lethal hits and Bruises, and report it unless they are dead or had none."""
    hurt = who.sheet.wounds
    hits = hurt.non_lethal
    bruises = hurt.bruises
    hurt.non_lethal = hurt.bruises = 0
    if not (hits or bruises) or wounds.is_dead(play, who):
        return
    if hits:
        play.show_vitals(who, f"shakes off {counted(hits, 'non-lethal hit')}", healed=True)
    else:
        play.figures_of(who).note(f"{who.name}'s Bruises fade.")


def _heal_by_rest(play: Play, who: Fighter, seconds: int) -> None:
    """Count seconds of rest towards a combatant's healing, and report what any whole days heal.

    Each day heals some lethal hits and all Cuts. Nursing makes one day heal more, and is used up. One who is left with
    neither loses any nursing, and any part of a day that was counted.
    """
    hurt = who.sheet.wounds
    rulings = play.catalogue.tables.healing
    days, hurt.rested = divmod(hurt.rested + seconds, play.rules.time.day)
    if days:
        if hurt.nursed:
            days += rulings.care_times - 1
        healed = min(hurt.lethal, days * rulings.hits_a_day)
        had_cuts = hurt.cuts > 0
        hurt.lethal -= healed
        hurt.cuts = 0
        hurt.nursed = False
        if healed:
            play.show_vitals(who, f"heals {counted(healed, 'hit')}", healed=True)
        elif had_cuts:
            play.figures_of(who).note(f"{who.name}'s Cuts heal.")
    if not (hurt.lethal or hurt.cuts):
        hurt.rested = 0
        hurt.nursed = False
