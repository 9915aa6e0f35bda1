"""Treatments. A refusal states the rule's limits, and never the patient's figures."""

from rules.engine.report import Modifier
from rules.games.star_frontiers import economy, wounds
from rules.games.star_frontiers.checks import percentile
from rules.games.star_frontiers.editions import is_basic, require_expanded
from rules.games.star_frontiers.sheet import Fighter, Order, Play, Sheet
from rules.text.refusal import Refusal
from rules.text.units import HOUR, show_span

_PRESERVE = "Preserve them first, with staydose or a freeze field"


def first_aid(play: Play, order: Order) -> None:
    patient, figures = _patient(play, order), play.catalogue.figures.medicine
    sheet = patient.sheet
    _require_wound(patient)
    in_time = sheet.down_for < figures.first_aid_seconds and sheet.stamina >= figures.first_aid_lowest
    if _is_slipping(sheet) and not in_time:
        raise Refusal(
            f"First aid revives only those down for less than {show_span(figures.first_aid_seconds)}, "
            f"at STA {figures.first_aid_lowest} or more. {_PRESERVE}."
        )
    _spend_try(play, order, patient)
    _announce(play, order, f"gives {patient.name} first aid")
    _restore(play, patient, figures.first_aid)


def surgery(play: Play, order: Order) -> None:
    require_expanded(play, "surgery", "Use first aid or hospital")
    patient, surgeon, figures = _patient(play, order), order.actor, play.catalogue.figures
    name, kind = order.action.name, figures.medicine.surgery[order.action.name]
    _require_wound(patient)
    if _is_slipping(patient.sheet):
        raise Refusal(f"Surgery cannot be done on the dead. {_PRESERVE}.")
    _spend_try(play, order, patient)
    skill = Modifier("Medical", surgeon.sheet.skills["medical"] * figures.attacks.skill_level)
    outcome = percentile(play, surgeon, "Surgery", [Modifier(name, kind.chance), skill, *order.dms]).roll(play.dice)
    say = play.about(surgeon, patient)
    verb = "succeeds" if outcome.success else "fails"
    say.headline(f"{surgeon.name}'s {name} on {patient.name} {verb}", "care" if outcome.success else "failure")
    say.check(outcome)
    if outcome.success:
        _restore(play, patient, kind.heals or patient.sheet.damage)


def stimdose(play: Play, order: Order) -> None:
    patient = _patient(play, order)
    if patient.sheet.down or not patient.sheet.unconscious:
        raise Refusal("A stimdose wakes only the unconscious who are above STA 0. For wounds, use first aid.")
    _spend_try(play, order, patient)
    patient.sheet.unconscious = 0
    _announce(play, order, f"gives {patient.name} a stimdose")
    play.show_vitals(patient, "wakes")


def staydose(play: Play, order: Order) -> None:
    patient, figures = _patient(play, order), play.catalogue.figures.medicine
    if patient.sheet.preserved is not None:
        raise Refusal(f"{patient.name} is preserved already, and a second dose does nothing. Try surgery or hospital.")
    hours = figures.basic_staydose_hours if is_basic(play) else figures.staydose_hours
    _preserve(play, order, figures.staydose_seconds, hours, f"gives {patient.name} staydose")


def freeze_field(play: Play, order: Order) -> None:
    patient, figures = _patient(play, order), play.catalogue.figures.medicine
    _preserve(play, order, figures.freeze_seconds, figures.freeze_hours, f"puts {patient.name} in a freeze field")


def hospital(play: Play, order: Order) -> None:
    patient, figures = _revivable(order), play.catalogue.figures.medicine
    sheet = patient.sheet
    if sheet.in_hospital:
        raise Refusal(f"{patient.name} is in hospital already. The referee passes the days with /rest.")
    if not sheet.incapacitated:
        _require_wound(patient)
    if _is_slipping(sheet) and not is_basic(play):
        raise Refusal(f"A hospital admits only the living and the preserved. {_PRESERVE}.")
    sheet.in_hospital, sheet.rested = True, 0
    say = play.about(patient)
    say.headline(f"{patient.name} is admitted to hospital", "care")
    say.note(
        f"Each day of /rest heals up to {figures.hospital_heals}, "
        f"for {figures.credits_a_point} Cr a point and {figures.credits_a_day} Cr a day."
    )


def _revivable(order: Order) -> Fighter:
    patient = order.combatants[0]
    if patient.sheet.beyond_revival:
        raise Refusal(f"{patient.name} is beyond revival. A referee can overrule that with /encounter edit.")
    return patient


def _patient(play: Play, order: Order) -> Fighter:
    if not is_basic(play) and "medical" not in order.actor.sheet.skills:
        raise Refusal(
            f"{order.actor.name} needs the Medical skill for {order.action.name}. The treatment hospital needs none."
        )
    return _revivable(order)


def _is_slipping(sheet: Sheet) -> bool:
    """At STA 0 or less, with nothing to keep them."""
    return sheet.down and sheet.preserved is None and not sheet.in_hospital


def _require_wound(patient: Fighter) -> None:
    if not patient.sheet.damage:
        raise Refusal(f"{patient.name} is unhurt, so there is nothing to heal.")


def _spend_try(play: Play, order: Order, patient: Fighter) -> None:
    name, hours = order.action.name, play.catalogue.tables.medicine.hours_between_tries
    if wait := patient.sheet.treated.get(name):
        raise Refusal(f"{patient.name} can have {name} once in {hours} hours. Try again in {show_span(wait)}.")
    economy.spend_attacks(play, order.actor)
    if hours:
        patient.sheet.treated[name] = hours * HOUR


def _preserve(play: Play, order: Order, within: int, hours: int, deed: str) -> None:
    patient = order.combatants[0]
    if not patient.sheet.down or patient.sheet.down_for > within:
        raise Refusal(
            f"{order.action.name.capitalize()} preserves only those who fell to STA 0 or less "
            f"within the last {show_span(within)}. /help lists the other treatments."
        )
    economy.spend_attacks(play, order.actor)
    patient.sheet.preserved = hours * HOUR
    _announce(play, order, deed)
    play.show_vitals(patient, f"will keep for {hours} hours")


def _announce(play: Play, order: Order, deed: str) -> None:
    say = play.about(order.actor, order.combatants[0])
    say.headline(f"{order.actor.name} {deed}", "care")
    if order.dm:
        say.tell("flag", "This treatment has no roll, so the dm does nothing.")


def _restore(play: Play, patient: Fighter, points: int) -> None:
    was_down = patient.sheet.down
    healed = wounds.heal(patient.sheet, points, play.catalogue)
    play.show_vitals(patient, f"recovers {healed}" + (" and revives" if was_down and not patient.sheet.down else ""))
