"""Treatments, and what time does. A refusal states the rule's limits, and never the patient's figures."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from rules.engine import Modifier, Remedy, Rest, Timekeeper
from rules.text import HOUR, Refusal, counted, show_span
from . import initiative, wounds
from .catalogue import Catalogue, is_basic, require_expanded
from .checks import percentile
from .sheet import MOST, Fighter, Order, Plan, Play, Scene, Sheet, VehicleSheet, divide_up

_PRESERVE = "Preserve them first, with staydose or a freeze field"


def first_aid(scene: Scene, order: Order) -> Plan:
    """Plan a dose of Biocort, which heals 10 STA with no roll, and can revive the just dead.

    Refuse a patient who is unhurt, has had it within a day, or is too far gone; and a healer who lacks the skill.
    """
    patient = _patient(scene, order)
    figures = scene.catalogue.figures.medicine
    sheet = patient.sheet
    _require_wound(patient)
    in_time = sheet.down_for < figures.first_aid_seconds and sheet.stamina >= figures.first_aid_lowest
    if _is_down_and_unpreserved(sheet) and not in_time:
        raise Refusal(
            f"First aid revives only those down for less than {show_span(figures.first_aid_seconds)}, "
            f"at STA {figures.first_aid_lowest} or more. {_PRESERVE}."
        )

    def resolve(play: Play) -> None:
        """Heal the patient by a dose of Biocort, which may revive them, and report it."""
        _tell_treatment(play, order, f"gives {patient.name} first aid")
        _restore(play, patient, figures.first_aid)

    revives = sheet.down and sheet.stamina + figures.first_aid > 0
    remedy = Remedy(points=lambda: figures.first_aid, saves=revives, need=sheet.damage / sheet.scores["STA"])
    return replace(_plan_once_a_day(scene, order, resolve), remedy=remedy)


def surgery(scene: Scene, order: Order) -> Plan:
    """Plan a roll for minor or major surgery, as the order's action says. A success heals the patient.

    Refuse it in the Basic game, from a surgeon with no Medical skill, on the unhurt, on the dead who are neither
    preserved nor in hospital, or too soon after the last try.
    """
    require_expanded(scene, "surgery", "Use first aid or hospital")
    patient = _patient(scene, order)
    surgeon = order.actor
    figures = scene.catalogue.figures
    name = order.action.name
    kind = figures.medicine.surgery[name]
    _require_wound(patient)
    if _is_down_and_unpreserved(patient.sheet):
        raise Refusal(f"Surgery cannot be done on the dead. {_PRESERVE}.")

    def resolve(play: Play) -> None:
        """Roll and report the surgery, and heal the patient if it succeeds."""
        skill = Modifier("Medical", surgeon.sheet.skills["medical"] * figures.attacks.skill_level)
        outcome = percentile(play, surgeon, "Surgery", [Modifier(name, kind.chance), skill, *order.dms]).roll(play.dice)
        operation = f"{surgeon.name}'s {name} on {patient.name}"
        play.about(surgeon, patient).attempt(outcome, f"{operation} succeeds", f"{operation} fails", "care")
        if outcome.success:
            _restore(play, patient, kind.heals or patient.sheet.damage)

    return _plan_once_a_day(scene, order, resolve)


def stimdose(scene: Scene, order: Order) -> Plan:
    """Plan waking somebody who is unconscious, with no roll.

    Refuse a patient who is awake or at STA 0 or less, or who has had one too recently. The Expanded game also refuses a
    healer with no Medical skill.
    """
    patient = _patient(scene, order)
    if patient.sheet.down or not patient.sheet.unconscious:
        raise Refusal("A stimdose wakes only the unconscious who are above STA 0. For wounds, use first aid.")

    def resolve(play: Play) -> None:
        """Wake the patient, and report it."""
        patient.sheet.unconscious = 0
        _tell_treatment(play, order, f"gives {patient.name} a stimdose")
        play.show_vitals(patient, "wakes")

    return replace(_plan_once_a_day(scene, order, resolve), remedy=Remedy(saves=True))


def staydose(scene: Scene, order: Order) -> Plan:
    """Plan preserving somebody who fell to STA 0 or less within the minute, with a drug.

    It takes all of the round's attacks, and no dose is needed or used up. Refuse any other patient, or one who is
    preserved already. The Expanded game also refuses a healer with no Medical skill.
    """
    patient = _patient(scene, order)
    figures = scene.catalogue.figures.medicine
    if patient.sheet.preserved is not None:
        raise Refusal(f"{patient.name} is preserved already, and a second dose does nothing. Try surgery or hospital.")
    hours = figures.basic_staydose_hours if is_basic(scene) else figures.staydose_hours
    planned = _plan_preserving(scene, order, figures.staydose_seconds, hours, f"gives {patient.name} staydose")
    return replace(planned, remedy=Remedy(saves=True))


def freeze_field(scene: Scene, order: Order) -> Plan:
    """Plan preserving somebody who fell to STA 0 or less within two minutes, in a freeze field.

    Refuse any other patient. The Expanded game also refuses a healer with no Medical skill.
    """
    patient = _patient(scene, order)
    figures = scene.catalogue.figures.medicine
    deed = f"puts {patient.name} in a freeze field"
    return _plan_preserving(scene, order, figures.freeze_seconds, figures.freeze_hours, deed)


def hospital(scene: Scene, order: Order) -> Plan:
    """Plan admitting a patient, who then heals faster in each day of rest, for a bill.

    Refuse one who is there already, is beyond revival, or is neither hurt nor incapacitated. The Expanded game also
    refuses the unpreserved dead.
    """
    patient = _revivable_patient(order)
    figures = scene.catalogue.figures.medicine
    sheet = patient.sheet
    if sheet.in_hospital:
        raise Refusal(f"{patient.name} is in hospital already. The referee passes the days with /rest.")
    if not sheet.incapacitated:
        _require_wound(patient)
    if _is_down_and_unpreserved(sheet) and not is_basic(scene):
        raise Refusal(f"A hospital admits only the living and the preserved. {_PRESERVE}.")

    def resolve(play: Play) -> None:
        """Put the patient in hospital, start their count of days afresh, and report the price."""
        sheet.in_hospital = True
        sheet.rested = 0
        say = play.about(patient)
        price = f"{figures.credits_a_point} Cr a point and {figures.credits_a_day} Cr a day"
        say.headline(f"{patient.name} is admitted to hospital", "care")
        say.note(f"Each day of /rest heals up to {figures.hospital_heals}, for {price}.")

    return Plan(order, resolve)


def _revivable_patient(order: Order) -> Fighter:
    """Return the order's patient, or refuse one who is beyond revival."""
    patient = order.combatants[0]
    if patient.sheet.beyond_revival:
        raise Refusal(f"{patient.name} is beyond revival. A referee can overrule that with /encounter edit.")
    return patient


def _patient(scene: Scene, order: Order) -> Fighter:
    """Return the order's patient.

    Refuses one beyond revival, and in the Expanded game a healer with no Medical skill.
    """
    if not is_basic(scene) and "medical" not in order.actor.sheet.skills:
        raise Refusal(
            f"{order.actor.name} needs the Medical skill for {order.action.name}. The treatment hospital needs none."
        )
    return _revivable_patient(order)


def _is_down_and_unpreserved(sheet: Sheet) -> bool:
    """Whether a character is at STA 0 or less, and is neither preserved nor in hospital."""
    return sheet.down and sheet.preserved is None and not sheet.in_hospital


def _require_wound(patient: Fighter) -> None:
    """Refuse to treat a patient who has taken no damage."""
    if not patient.sheet.damage:
        raise Refusal(f"{patient.name} is unhurt, so there is nothing to heal.")


def _plan_once_a_day(scene: Scene, order: Order, treat: Callable[[Play], None]) -> Plan:
    """Plan a treatment that `treat` carries out, which takes the round's attacks and starts the wait for another.

    Refuse it while the patient is still waiting after the last treatment of this kind.
    """
    patient = order.combatants[0]
    name = order.action.name
    hours = scene.catalogue.tables.medicine.hours_between_tries
    if wait := patient.sheet.treated.get(name):
        raise Refusal(f"{patient.name} can have {name} once in {hours} hours. Try again in {show_span(wait)}.")

    def resolve(play: Play) -> None:
        """Start the patient's wait before this treatment can be repeated, and then carry it out."""
        if hours:
            patient.sheet.treated[name] = hours * HOUR
        treat(play)

    return Plan(order, resolve, initiative.ALL_ATTACKS, initiative.surprise_breaches(scene, order.actor))


def _plan_preserving(scene: Scene, order: Order, within: int, hours: int, deed: str) -> Plan:
    """Plan keeping a patient at STA 0 or less revivable for so many `hours`, in place of the round's attacks.

    `deed` follows the healer's name in the headline. Refuse a patient who did not fall `within` so many seconds.
    """
    patient = order.combatants[0]
    if not patient.sheet.down or patient.sheet.down_for > within:
        raise Refusal(
            f"{order.action.name.capitalize()} preserves only those who fell to STA 0 or less "
            f"within the last {show_span(within)}. /help lists the other treatments."
        )

    def resolve(play: Play) -> None:
        """Mark the patient as preserved for those hours, and report it."""
        patient.sheet.preserved = hours * HOUR
        _tell_treatment(play, order, deed)
        play.show_vitals(patient, f"will keep for {hours} hours")

    return Plan(order, resolve, initiative.ALL_ATTACKS, initiative.surprise_breaches(scene, order.actor))


def _tell_treatment(play: Play, order: Order, deed: str) -> None:
    """Report a treatment that has no roll, as the healer's name followed by `deed`. Flag any typed `dm` as useless."""
    say = play.about(order.actor, order.combatants[0])
    say.headline(f"{order.actor.name} {deed}", "care")
    if order.dm:
        say.tell("flag", "This treatment has no roll, so the dm does nothing.")


def _restore(play: Play, patient: Fighter, points: int) -> None:
    """Heal up to this many points, and report how many, and whether the patient revives."""
    was_down = patient.sheet.down
    healed = wounds.heal(patient.sheet, points, play.catalogue)
    revives = was_down and not patient.sheet.down
    play.show_vitals(patient, f"recovers {healed} and revives" if revives else f"recovers {healed}", healed=True)


# The passing of time.


class Time(Timekeeper[Sheet, VehicleSheet, Catalogue]):
    """What passing time does: fires burn, the stunned wake, the dead pass beyond revival, and rest heals."""

    day = 20 * HOUR
    heeds_effects = False

    def events(self, scene: Scene, rest: Rest | None) -> Iterable[int]:
        """Yield the clock's reading at the end of this round if anybody is in a fire, and otherwise nothing.

        Only fire needs the clock to stop. Everything else is counted down on the sheet, however long the step.
        """
        ablaze = _burning_vehicles(scene)
        if any(_fires(scene, who, ablaze) for who in scene.combatants):
            yield (scene.clock // self.round_length + 1) * self.round_length

    def elapse(self, play: Play, seconds: int, rest: Rest | None) -> None:
        """Run down every combatant's timers, and burn those in flames at the end of each round.

        So the unconscious may wake, the tangled come free, and the fallen pass beyond revival. Outside a fight, stances
        end too.
        """
        ablaze = _burning_vehicles(play)
        for who in play.combatants:
            if not play.fight:
                who.sheet.stance = None
            _count_down(play, who, seconds)
            _count_down_revival(play, who, seconds)
            if not play.clock % self.round_length:
                _burn(play, who, ablaze)

    def rested(self, play: Play, rest: Rest) -> None:
        """Heal each resting or hospitalised combatant for each whole day, keeping the remainder towards the next.

        Outside a hospital, those who are `active` or at STA 0 or less heal nothing. A stay in hospital adds to the
        bill.
        """
        for who in play.combatants:
            sheet = who.sheet
            resting = sheet.damage and not sheet.down and "active" not in rest.situation_of(who)
            if sheet.in_hospital or resting:
                days, sheet.rested = divmod(sheet.rested + rest.seconds, self.day)
                if days and sheet.in_hospital:
                    _stay_in_hospital(play, who, days)
                elif days:
                    _restore(play, who, days * play.catalogue.figures.medicine.rest_heals)


def _count_down(play: Play, who: Fighter, seconds: int) -> None:
    """Take `seconds` off a combatant's unconsciousness, time tangled, and waits between treatments.

    Report it if they come free, or wake while above STA 0.
    """
    sheet = who.sheet
    if not (sheet.unconscious or sheet.tangled or sheet.treated):
        return
    wakes = 0 < sheet.unconscious <= seconds
    freed = 0 < sheet.tangled <= seconds
    sheet.unconscious = max(0, sheet.unconscious - seconds)
    sheet.tangled = max(0, sheet.tangled - seconds)
    sheet.treated = {name: wait - seconds for name, wait in sheet.treated.items() if wait > seconds}
    if wakes and not sheet.down:
        play.about(who).note(f"{who.name} wakes.")
    if freed:
        play.about(who).note(f"{who.name} is free of the threads.")


def _count_down_revival(play: Play, who: Fighter, seconds: int) -> None:
    """Count down the time in which a fallen combatant can be revived, and put them beyond revival when it runs out."""
    sheet = who.sheet
    left = wounds.time_left(sheet, play.catalogue)
    if left is None:
        return
    sheet.down_for += seconds
    if seconds > left:
        wounds.put_beyond_revival(sheet)
        play.figures_of(who).tell("harm", f"{who.name} is dead, beyond revival")
    elif sheet.preserved is not None:
        sheet.preserved -= seconds


def _burning_vehicles(scene: Scene) -> set[int]:
    """Return the ids of the vehicles that are burning."""
    return {vehicle.id for vehicle in scene.vehicles if vehicle.sheet.burning}


def _fires(scene: Scene, who: Fighter, ablaze: set[int]) -> list[str]:
    """List the damage dice of each fire that a combatant is in: their own, and their vehicle's.

    `ablaze` holds the ids of the burning vehicles. One who is beyond revival takes no more harm.
    """
    if who.sheet.beyond_revival:
        return []
    fires = []
    if who.sheet.burning:
        fires.append(scene.catalogue.tables.combat.fire_damage)
    if who.vehicle in ablaze:
        fires.append(scene.catalogue.figures.vehicles.fire)
    return fires


def _burn(play: Play, who: Fighter, ablaze: set[int]) -> None:
    """Deal a combatant one round of damage from each fire that they are in.

    Their own burning has a round less to run.
    """
    fires = _fires(play, who, ablaze)
    who.sheet.burning = max(0, who.sheet.burning - 1)
    for dice in fires:
        thrown = play.dice.roll(dice)
        play.about(who).roll(f"Fire on {who.name}", thrown)
        wounds.deal_damage(play, who, max(0, thrown.total), "burn")


def _stay_in_hospital(play: Play, who: Fighter, days: int) -> None:
    """Heal a patient for up to so many days in hospital, add to their bill, and report it.

    The first day ends incapacity, so even one whose STA is full stays for that. One who is fully healed leaves
    hospital.
    """
    sheet = who.sheet
    figures = play.catalogue.figures.medicine
    days = min(days, max(1, divide_up(sheet.damage, figures.hospital_heals)))
    sheet.incapacitated = False
    healed = wounds.heal(sheet, days * figures.hospital_heals, play.catalogue)
    cost = healed * figures.credits_a_point + days * figures.credits_a_day
    sheet.bill = min(sheet.bill + cost, MOST)
    play.show_vitals(who, f"recovers {healed} in {counted(days, 'day')} of hospital, for {cost} Cr", healed=True)
