"""First aid and rest."""

from rules.engine import NoVehicle, Remedy, Rest, Timekeeper
from rules.engine.presence import is_fallen_foe
from rules.text import Refusal, units
from . import pools, wounds
from .catalogue import Catalogue, Stat
from .sheet import MEDICINE, Order, Plan, Play, Scene, Sheet


def first_aid(scene: Scene, order: Order) -> Plan:
    """Plan first aid, a roll of Smarts and medicine in which each success restores Health.

    Any try, even a failed one, starts the wait until the next. Refuse a group, a patient at full Health, or one who is
    still waiting.
    """
    medic = order.actor
    patient = order.combatants[0]
    if patient.sheet.is_group:
        raise scene.refusal(
            f"{patient.name} is a group, and fallen extras do not return.", "A referee can edit its Size."
        )
    if wait := wounds.first_aid_wait(scene, patient):
        raise Refusal(f"{patient.name} has had first aid. Try again in {units.show_span(wait)}; /rest moves the clock.")
    if not patient.sheet.losses:
        raise Refusal(f"{patient.name} is unhurt. Resolve comes back with /act inspire, or with rest.")
    pool = pools.own_pool(scene, order, "First aid", [medic.sheet.stat(Stat.SMARTS), *medic.sheet.best(MEDICINE)])

    def resolve(play: Play) -> None:
        """Roll and report the treatment, restore Health for each success, and start the wait until the next try."""
        rolled = pool.roll(play.dice)
        patient.sheet.treated_at = play.clock
        say = play.about(medic, patient)
        whom = "their own wounds" if patient is medic else patient.name
        say.result(rolled.successes > 0, f"{medic.name} treats {whom}", f"{medic.name} fails to treat {whom}", "care")
        rolled.tell(say)
        wounds.restore(play, patient, health=rolled.successes * play.catalogue.tables.recovery.health_per_success)

    # For the odds, treat the unopposed roll as a contest against dice that never succeed.
    attempt = pools.Contest(pool, pools.DicePool("", [], pools.SIDES + 1))
    per_success = scene.catalogue.tables.recovery.health_per_success
    remedy = Remedy(
        attempt.prospect,
        lambda: per_success * attempt.mean_on_success(float),
        need=patient.sheet.losses / max(1, patient.sheet.full_health(scene.catalogue)),
    )
    return Plan(order, resolve, cost=1, remedy=remedy)


class Time(Timekeeper[Sheet, NoVehicle, Catalogue]):
    """What passing time does. Nothing bleeds or wakes here, so only a whole rest changes anybody."""

    heeds_effects = False

    def rested(self, play: Play, rest: Rest) -> None:
        """After a long enough rest, restore all Resolve, and some Health for each whole day.

        Every individual recovers, whether the rest names them or not, except that a fallen foe must be named. A group
        does not.
        """
        recovery = play.catalogue.tables.recovery
        if rest.seconds >= recovery.hours_of_rest * units.HOUR:
            health = rest.seconds // self.day * recovery.health_per_day
            for who in play.combatants:
                # These rules have no death, so a fallen foe stays down unless the rest names them.
                if who.id not in rest.who and is_fallen_foe(play, who):
                    continue
                wounds.restore(play, who, health=health, resolve=who.sheet.resolve_lost)
