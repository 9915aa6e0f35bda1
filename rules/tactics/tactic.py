"""One tactic for every ruleset. It reads a combatant's choices and picks one. It never tries an action out."""

from rules.choices.chooser import Chooser
from rules.choices.targets import Foe
from rules.engine.state import AnyCombatant
from rules.tactics.decision import Decision, because, first_open
from rules.tactics.driving import drive
from rules.tactics.exploring import explore
from rules.tactics.fighting import Fighting, take_guard
from rules.tactics.figures import BEHAVIOURS, DEFAULT_BEHAVIOUR, HABITS, Behaviour
from rules.tactics.first_aid import cure_for_free, give_first_aid
from rules.tactics.footwork import Footwork
from rules.tactics.retreat import retreat


def behaviour_of(who: AnyCombatant) -> Behaviour:
    """Return the behaviour that a combatant was given, or else the default. With broken morale it is to flee."""
    name = "flee" if who.nerve == "broken" else who.behaviour
    return BEHAVIOURS.get(name or "", DEFAULT_BEHAVIOUR)


def decide(chooser: Chooser, *, explores: bool = False) -> Decision | None:
    """Decide the combatant's best next action, which bends no rule. None if they should end their turn.

    Getting up, fleeing, driving and first aid come before fighting, and taking guard comes after. One who cannot act
    gets only a death save, where the game has one. With `explores`, one who knows of no foe goes looking.
    """
    scene = chooser.scene
    who = chooser.who
    behaviour = behaviour_of(who)
    if not scene.is_able(who):
        return because("All that can be done", first_open(chooser, HABITS.when_helpless))
    may_need_to_rise = scene.catalogue.map.walks_into_blows and who.effects
    if may_need_to_rise and (rising := first_open(chooser, HABITS.at_once)):
        return Decision(rising, "Getting up")
    if not (behaviour.flees or scene.rules.allowance.left(scene, who)):
        return cure_for_free(chooser)
    footwork = Footwork(chooser, willing=behaviour.moves)
    if behaviour.flees:
        return retreat(chooser, footwork)
    if decision := drive(chooser, behaviour) or give_first_aid(chooser, footwork):
        return decision
    if not chooser.foes:
        return explore(chooser, footwork) if explores else None
    decision = Fighting(chooser, behaviour, footwork, chooser.foes).decide()
    decision = decision or _attack_anyway(chooser) or take_guard(chooser, footwork)
    return decision if decision and not decision.choice.plan.breaches else None


def decide_against(chooser: Chooser, foe: Foe) -> Decision | None:
    """The combatant's best next action against this one foe, for a person who has asked to attack them.

    None if there is none, or it would break a rule.
    """
    behaviour = behaviour_of(chooser.who)
    decision = Fighting(chooser, behaviour, Footwork(chooser, willing=behaviour.moves), [foe]).decide()
    return decision if decision and not decision.choice.plan.breaches else None


def _attack_anyway(chooser: Chooser) -> Decision | None:
    """Decide on the likeliest attack if it does no countable harm, since its sheet may not say all that it does.

    Returns None when the bot is playing, or if that attack has countable harm, cannot hit or endangers others.
    """
    attack = chooser.likeliest(chooser.scene.rules.attack) if chooser.by_hand else None
    is_harmless = attack and attack.chance and not (attack.harm or attack.endangered)
    return because("There is no better attack", attack) if is_harmless else None
