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
        raise Refusal(f"{patient.name} is dead, and past any treatment. A referee can use /encounter edit.")
    if scene.health(patient) is Health.UNHURT:
        raise Refusal(f"{patient.name} is unhurt. Bruises and Cuts go by themselves, with /rest.")
    return patient


def first_aid(scene: Scene, order: Order) -> Plan:
    """Plan first aid, a timed task that is paid for in roundtime.

    Refuse a patient who is dead or unhurt, or whom first aid has helped within a day.
    """
    medic, patient, rulings = order.actor, _patient(scene, order), scene.catalogue.tables.healing
    earlier, job = roundtime.finishing(scene, medic), Job(kind="first aid", patient=patient.id)
    if patient.sheet.wounds.first_aid_in or (earlier and earlier.task == job.task and earlier.heals is not None):
        raise Refusal(f"First aid has already helped {patient.name} within a day. Use medical care and /rest.")

    skill = skills.best(medic.sheet, scene.catalogue, MEDICAL)
    education = skills.score_dm(medic.sheet, scene.catalogue, "EDU")
    dms, shifts = [education, *order.dms], checks.caution(order)
    check = checks.task(scene, medic, "First aid", rulings.first_aid, dms, skill, shifts)

    def begin(play: Play) -> None:
        say = play.about(medic, patient)
        outcome = checks.attempt(play, say, check)
        seconds = checks.roll_time(play, order, [skill.dm, education], rulings.first_aid_increment)
        if outcome.success:
            job.heals = rulings.exceptional_hits if checks.is_exceptional(play, outcome) else rulings.first_aid_hits
        roundtime.start(play, medic, job, seconds)
        whom = "themself" if patient is medic else patient.name
        gives = f"{medic.name} {'starts to give' if medic.sheet.job else 'gives'} {whom} first aid"
        say.result(outcome.success, gives, f"{medic.name}'s first aid does no good", "care")

    planned, lost = roundtime.timed(order, job, begin), patient.sheet.wounds.lethal + patient.sheet.wounds.non_lethal
    need = lost / (lost + sum(wounds.left(patient.sheet, scene.catalogue)))
    planned.remedy = Remedy(check.prospect, lambda: rulings.first_aid_hits, need=need)
    return planned


def medical_care(scene: Scene, order: Order) -> Plan:
    """Plan the nursing that doubles a patient's next day of healing.

    It takes no roll. Refuse a medic with too little Medical, or a patient who is dead or unhurt.
    """
    medic, patient, rulings = order.actor, _patient(scene, order), scene.catalogue.tables.healing
    if medic.sheet.skills.get(MEDICAL, -1) < rulings.care_skill:
        raise Refusal(f"Medical care takes {MEDICAL}-{rulings.care_skill}, which {medic.name} lacks. Try first aid.")

    def resolve(play: Play) -> None:
        patient.sheet.wounds.nursed = True
        say = play.about(medic, patient)
        say.headline(f"{medic.name} gives {patient.name} medical care", "care")
        say.note(f"The next day of /rest heals up to {counted(rulings.hits_a_day * rulings.care_times, 'hit')}.")

    return Plan(order, resolve)


class Time(Timekeeper[Sheet, NoVehicle, Catalogue]):
    """What passing time does to wounds and tasks. Nothing here bears on anything else, so the clock need not stop."""

    round_length = read_folder("megatraveller")["figures"]["round_seconds"]
    heeds_effects = False
    nursing = "medical care"

    def elapse(self, play: Play, seconds: int, rest: Rest | None) -> None:
        """Count down everybody's waits, and let non-lethal hits and Bruises fade when their time is up."""
        for who in play.combatants:
            sheet, hurt = who.sheet, who.sheet.wounds
            sheet.setbacks = {task: max(0, wait - seconds) for task, wait in sheet.setbacks.items()}
            hurt.first_aid_in = max(0, hurt.first_aid_in - seconds)
            hurt.fade_in = max(0, hurt.fade_in - seconds)
            if not hurt.fade_in:
                _fade(play, who)

    def rested(self, play: Play, rest: Rest) -> None:
        """After a rest, end every aim, work off timed tasks, and heal the living by the day."""
        for who in play.combatants:
            who.sheet.aim = who.sheet.hand = None
            roundtime.work(play, who, rest.seconds // play.catalogue.figures.short_action_seconds)
        for who in play.combatants:
            if not wounds.is_dead(play, who):
                _mend(play, who, rest.seconds)


def _fade(play: Play, who: Fighter) -> None:
    """Clear a combatant's non-lethal hits and Bruises, and report it."""
    hurt = who.sheet.wounds
    hits, bruises = hurt.non_lethal, hurt.bruises
    hurt.non_lethal = hurt.bruises = 0
    if hits and not wounds.is_dead(play, who):
        play.show_vitals(who, f"shakes off {counted(hits, 'non-lethal hit')}")
    elif bruises and not wounds.is_dead(play, who):
        play.figures_of(who).note(f"{who.name}'s Bruises fade.")


def _mend(play: Play, who: Fighter, seconds: int) -> None:
    """Count seconds of rest towards a combatant's healing, and report what any whole days heal.

    Each day heals some lethal hits and all Cuts. Nursing makes one day heal more, and is used up.
    """
    hurt, rulings = who.sheet.wounds, play.catalogue.tables.healing
    days, hurt.rested = divmod(hurt.rested + seconds, play.rules.time.day)
    if days:
        worth = days + (rulings.care_times - 1 if hurt.nursed else 0)
        healed, cuts = min(hurt.lethal, worth * rulings.hits_a_day), hurt.cuts
        hurt.lethal, hurt.cuts, hurt.nursed = hurt.lethal - healed, 0, False
        if healed:
            play.show_vitals(who, f"heals {counted(healed, 'hit')}")
        elif cuts:
            play.figures_of(who).note(f"{who.name}'s Cuts heal.")
    if not (hurt.lethal or hurt.cuts):
        hurt.rested, hurt.nursed = 0, False
