"""When the tactic stops fighting to treat a friend."""

from rules.choices.choice import Choice
from rules.choices.chooser import Chooser
from rules.engine.ruleset import Health
from rules.engine.state import AnyCombatant
from rules.tactics.decision import Decision
from rules.tactics.footwork import Footwork


def give_first_aid(chooser: Chooser, footwork: Footwork) -> Decision | None:
    """Decide that a medic treats a friend who is down, or goes to them; otherwise return None.

    They keep fighting if a foe is at their throat or the rest would be outnumbered, unless they have a sure cure.
    """
    scene = chooser.scene
    who = chooser.who
    patients = _patients_of(chooser)
    if not patients:
        return None
    is_threatened = footwork.keeps_distance and any(foe.in_contact for foe in chooser.foes)
    can_be_spared = not is_threatened and sum(map(scene.is_able, _friends_of(chooser))) >= len(chooser.foes)
    if not (can_be_spared or _may_have_a_cure(chooser)):
        return None
    for treatment in chooser.treatments(patients):
        if not (can_be_spared or _is_a_cure(treatment)):
            continue
        if not treatment.plan.breaches:
            return Decision(treatment, "A friend is down")
        patient = treatment.order.combatants[0]
        can_walk_there = footwork.can_move and scene.space.are_placed(who, patient)
        if can_walk_there and (move := footwork.close_with(patient)):
            return footwork.go("Going to a friend who is down", move)
    return None


def cure_for_free(chooser: Chooser) -> Decision | None:
    """Decide on a cure that a medic can still give with no action left, as by a bonus action; otherwise return None."""
    patients = _patients_of(chooser)
    if not (patients and _may_have_a_cure(chooser)):
        return None
    for treatment in chooser.treatments(patients):
        if _is_a_cure(treatment) and not treatment.plan.breaches:
            return Decision(treatment, "A friend is down")
    return None


def _patients_of(chooser: Chooser) -> list[AnyCombatant]:
    """List the combatant's friends who are down but not dead. It is empty unless the combatant is a medic."""
    scene = chooser.scene
    if not scene.rules.combat.is_medic(scene, chooser.who):
        return []
    return [each for each in _friends_of(chooser) if scene.health(each) is Health.DOWN]


def _may_have_a_cure(chooser: Chooser) -> bool:
    """Whether the combatant's sheet has a healing action of its own, such as a spell.

    The tactic looks for a cure only among those, so asking this first spares planning every other treatment.
    """
    treatments = chooser.scene.rules.actions_of("heal").values()
    return any(chooser.weapon_hints(action) for action in treatments if action.from_sheet)


def _friends_of(chooser: Chooser) -> list[AnyCombatant]:
    """List the others of the combatant's side who are in the open and have not left the fight."""
    who = chooser.who
    return [each for each in chooser.scene.members(who.side) if not (each is who or each.hidden or each.left)]


def _is_a_cure(treatment: Choice) -> bool:
    """Whether a treatment is sure to put a friend back in the fight, which is worth a turn whatever the odds."""
    remedy = treatment.plan.remedy
    return bool(remedy and remedy.saves and treatment.chance == 1 and treatment.healing)
