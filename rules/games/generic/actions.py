"""The list of a generic game's actions, and its answers to the engine's questions on combat and movement."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from rules.engine import PLAINLY, Action, Allowance, Check, NoVehicle, Situation, kinds, ruleset
from rules.engine.places.movement import Movement, Pace
from rules.sheets import items, looks_like_a_weapon
from rules.sheets.bodily import is_bodily
from rules.sheets.words import everyday, singulars
from rules.text import fold
from . import attacks, checks, costs, deeds, derived, dodging, dying, harm, initiative, routines, wounds
from .aiming import THROWN
from .attack_model import Attack, Landing
from .brackets import write_action
from .catalogue import Catalogue
from .conditions import conditions_of
from .options import AT_ZERO
from .sheet import Fighter, Play, Scene, Sheet, Target
from .traits import write_routine

GameAction = Action[Sheet, NoVehicle, Catalogue]

IGNORES_ARMOUR = "ignores armour"
_LIKE_AN_AC = 10  # So many points of armour are more likely an armour class.


def actions_of(catalogue: Catalogue) -> list[GameAction]:
    """List the actions that a game offers. Some, such as `stand`, exist only if its catalogue has figures for them."""
    figures = catalogue.figures
    from_sheet = partial(Action, takes_weapon=True, takes_any_target=True, takes_range=True, needs="sight")
    actions: list[GameAction] = [
        kinds.attack(
            "Use a weapon, a spell or a breath",
            attacks.attack,
            targets="many",
            takes_any_target=True,
            from_sheet=_harmful,
        ),
        kinds.check("Roll any skill, score or save", checks.check, while_helpless=True),
        Action("delay", "Act later in this round", initiative.delay, "delay", any_time=True),
        from_sheet("heal", "Use an action that heals", deeds.heal, "heal", "many", from_sheet=_healing, helps=True),
        from_sheet("use", "Use any action on the sheet", deeds.use, targets="any", from_sheet=_all, reveals=True),
        kinds.in_any_state(dying.DEATH_SAVE, "At 0 HP, where the table has death saves", dying.death_save),
        kinds.treatment("first aid", "Stop somebody's death saves", deeds.first_aid, needs="touch"),
    ]
    if figures.hit_dice.spent_with:
        hint = "Spend one of their own hit dice, in a rest"
        actions.append(kinds.treatment("hit die", hint, deeds.hit_die, needs_no_actor=True))
    if figures.prone:
        actions.append(Action("stand", "Get up from prone, for half the move", deeds.stand, gets_up=True))
    if figures.escape_skills:
        actions.append(Action("escape", "Try to break a grip or a web", deeds.escape, gets_up=True))
    for name, stance in catalogue.stances.items():
        plan = partial(deeds.take_stance, name, stance)
        if stance.helps:
            actions.append(kinds.for_an_ally(name, stance.hint, plan))
        else:
            actions.append(Action(name, stance.hint, plan, "dodge" if name == "dodge" else "act"))
    if figures.dodge:
        actions += _ANSWERS
    return actions


# The ways to answer a melee hit, in a game that has dodges.
_ANSWERS: list[GameAction] = [
    Action(dodging.DODGE, "Answer a blow; the better degree wins", dodging.DEFENCE.answer, "dodge", answers=True),
    Action(dodging.TAKE_IT, "Answer a blow with no dodge", dodging.DEFENCE.answer, answers=True, while_helpless=True),
    kinds.in_any_state(
        "standing order",
        "How blows are answered: ask, dodge or take it",
        dodging.DEFENCE.give_standing_order,
        may_answer=True,
        while_waiting=True,
    ),
]


def _hints(scene: Scene, who: Fighter, actions: Iterable[Attack]) -> dict[str, str]:
    """Map each action's name to its figures as the combatant would use it: `{"Axe": "+5, 1d12+3 slashing"}`."""
    return {each.name: ", ".join(write_action(derived.filled(each, who.sheet, scene.catalogue))) for each in actions}


def _multiattacks(who: Fighter) -> dict[str, str]:
    """Map the name of each of a combatant's multiattacks to a hint: `Bite, Claw x2`."""
    return {name: write_routine(routine) for name, routine in routines.by_name(who.sheet).items()}


def _harmful(scene: Scene, who: Fighter, *, off_turn: bool = True) -> dict[str, str]:
    """Map each action that `/attack` takes to its hint, with multiattacks first and limited actions last.

    Without `off_turn`, reactions and legendary actions are left out.
    """
    arms = [each for each in who.sheet.arms(scene.catalogue).values() if each.harms]
    if not off_turn:
        arms = [each for each in arms if not each.is_off_turn]
    arms.sort(key=lambda each: costs.is_limited(each) or each.is_off_turn)
    return _multiattacks(who) | _hints(scene, who, arms)


def _healing(scene: Scene, who: Fighter) -> dict[str, str]:
    """Map the name of each of a combatant's healing actions, which `/heal` takes, to a hint that gives its figures."""
    return _hints(scene, who, (each for each in who.sheet.arms(scene.catalogue).values() if each.heals))


def _all(scene: Scene, who: Fighter) -> dict[str, str]:
    """Map the name of each of a combatant's actions and multiattacks, which `/act` takes, to a hint of its figures.

    Those that neither harm nor heal come first.
    """
    arms = sorted(who.sheet.arms(scene.catalogue).values(), key=lambda each: each.harms or each.heals)
    return _hints(scene, who, arms) | _multiattacks(who)


def _may_lack_a_range(action: Attack, catalogue: Catalogue) -> bool:
    """Whether an attack is melee only for want of a range, and its name is no listed or everyday melee weapon's."""
    if action.range or action.shape or action.reach or action.name in catalogue.weapons:
        return False
    is_melee = any(everyday().is_melee(spelling) for spelling in singulars(re.sub(r" [+0-9]+$", "", action.name)))
    is_unspecific = fold(action.name) in ("attack", "unarmed", "hand weapon", *everyday().skills)
    is_an_attack = action.harms and action.landing is Landing.ROLL and not is_unspecific
    return everyday().is_ranged(action.name) or (is_an_attack and not is_melee)


def _is_plainly_carried(name: str, catalogue: Catalogue) -> bool:
    """Whether an attack's name is a listed or everyday weapon's, such as `Dagger`, and no natural one's: `Claw`."""
    if is_bodily(name.split()[-1]):
        return False
    return name in catalogue.weapons or everyday().is_weapon(name)


def _missing_counters(sheet: Sheet) -> dict[str, str]:
    """Map each counter or item that an action spends, and that the sheet lacks, to the name of such an action."""
    missing = {}
    for action in sheet.attacks:
        if not action.uses or items.held(sheet, action.uses):
            continue
        counter, _ = costs.counter_for(sheet, action.uses)
        if counter is None:
            missing[action.uses] = action.name
    return missing


class Combat(ruleset.Combat[Sheet, NoVehicle, Catalogue]):
    """Answers what the shared commands and the autopilot need to know about fighting in the generic games."""

    def weapons(self, scene: Scene, who: Fighter) -> dict[str, str]:
        """Map the name of each of a combatant's attacks and multiattacks to a hint that gives its figures.

        Reactions and legendary actions are left out, so that they are used only when they are named.
        """
        return _harmful(scene, who, off_turn=False)

    def is_used_up(self, scene: Scene, who: Fighter, weapon: str) -> bool:
        """Whether the named action has no charge left, has yet to recharge, or lacks the counter or item it uses."""
        action = who.sheet.arms(scene.catalogue).get(weapon)
        return action is not None and not costs.can_pay(who.sheet, action)

    def manners(self, scene: Scene, who: Fighter, weapon: str) -> Sequence[Situation]:
        """List the ways to use a weapon: plainly, and also thrown if it has both a reach and a range.

        A multiattack can be thrown if any of its attacks can.
        """
        names = routines.by_name(who.sheet).get(weapon, [weapon])
        can_be_thrown = any(each.reach and each.range for each in who.sheet.attacks if each.name in names)
        return (PLAINLY, Situation({THROWN: None})) if can_be_thrown else (PLAINLY,)

    def is_medic(self, scene: Scene, who: Fighter) -> bool:
        """Whether a combatant can treat the fallen: they have an action that heals, or death saves are in use."""
        return any(action.heals for action in who.sheet.attacks) or scene.option(AT_ZERO) == "death-saves"

    def skills(self, scene: Scene, who: Fighter) -> list[str]:
        """List the skills, scores and saves to suggest for `/check`."""
        return checks.skills(scene, who)

    def remarks(self, scene: Scene, who: Fighter) -> list[str]:
        """List warnings about likely mistakes on a combatant's sheet, as sentences.

        They are for a skill named like a weapon, an action whose counter is missing, an attack that may lack its range,
        a spare claw or the like that may have been meant as a second attack, a fighter with no HP, and armour that may
        have been meant as an AC.
        """
        sheet = who.sheet
        arms = sheet.arms(scene.catalogue)
        skills = [*sheet.skills, *sheet.chances]
        like_weapons = [name for name in skills if name in arms or looks_like_a_weapon(name, scene.catalogue)]
        remarks = list(scene.catalogue.guide.idle_skill_warnings(like_weapons))
        for uses, name in _missing_counters(sheet).items():
            remarks.append(f"{name} uses {uses}, which is not on the sheet. Add {uses} 2/2.")
        for action in sheet.attacks:
            name = action.name
            if _may_lack_a_range(action, scene.catalogue):
                remarks.append(f"{name} has no range, so it is melee. Give it one with /sheet: {name} (range 30 m).")
            if items.held(sheet, name) and not sheet.routines and not _is_plainly_carried(name, scene.catalogue):
                remarks.append(f"A spare {name} is kept as an item. Two attacks are written Multiattack ({name} x2).")
        if sheet.hp is None and (sheet.scores or sheet.attacks):
            remarks.append("The sheet has no HP, so harm is only added up. To give some, write HP 10.")
        if sheet.ac is None and (sheet.armour or 0) >= _LIKE_AN_AC:
            remarks.append(f"Armour comes off each hit's damage. An armour class is AC {sheet.armour}.")
        return remarks

    def damage(self, play: Play, target: Target, amount: int, situation: Situation) -> None:
        """Apply and report `/damage`, through the target's armour and defences.

        The situation may say that the damage is magical or ignores armour. Its first other word is the type of damage.
        """
        assert target.combatant is not None, "there are no vehicles"
        other_words = (attacks.MAGICAL, IGNORES_ARMOUR)
        kind = next((word for word in situation if word not in other_words), "")
        points = [harm.TypedDamage(amount, kind)]
        blow = harm.Blow(points, attacks.MAGICAL in situation, ignores_armour=IGNORES_ARMOUR in situation)
        wounds.take(play, target.combatant, blow)

    def morale(self, scene: Scene, standing: Sequence[Fighter]) -> Check | None:
        """Return a side's morale check, unrolled, against the best morale score (`ML`) of those who still stand.

        Returns None if none of them has one.
        """
        scores = [who.sheet.morale for who in standing if who.sheet.morale is not None]
        return checks.morale_roll(scene, max(scores)) if scores else None

    def pool_setter(self, scene: Scene, who: Fighter, label: str) -> Callable[[Play, str, int], None]:
        """Return the function by which `/hp` changes a combatant's hit points, or the counter with this label."""
        return wounds.pool_setter(who, label)


class Actions(Allowance[Sheet, NoVehicle, Catalogue]):
    """The allowance of actions: one a round, or as many as the sheet's `Actions` says."""

    def left(self, scene: Scene, who: Fighter) -> int:
        """Count the actions left this round, at least 0: the sheet's `Actions`, or 1, less those spent in a fight."""
        each_round = who.sheet.actions or 1
        return max(0, each_round - who.sheet.spent) if scene.fight else each_round


class Speeds(Movement[Sheet, NoVehicle, Catalogue]):
    """Movement by the sheet's own `Speed`, as conditions slow it."""

    def pace(self, scene: Scene, who: Fighter) -> Pace:
        """Return a combatant's walking and running speeds, from their sheet's `Speed` and their conditions.

        A speed of 0 is ignored here, since a pace is never 0. `held` reports those who cannot move.
        """
        usual = super().pace(scene, who)
        times = derived.speed(who.sheet, usual.walk) / usual.walk or 1
        for condition in conditions_of(scene, who).values():
            times *= condition.speed or 1
        return usual if times == 1 else replace(usual, walk=usual.walk * times, run=usual.run * times)

    def held(self, scene: Scene, who: Fighter) -> str | None:
        """Say what keeps a combatant from moving at all, or return None.

        It is a condition's name, such as `grappled`, or `without a speed` if their Speed is 0 and they have no other.
        """
        if who.sheet.speed == 0 and not derived.speed(who.sheet, 0):
            return "without a speed"
        for name, condition in conditions_of(scene, who).items():
            if not condition.speed:
                return name
        return None

    def breaches(self, scene: Scene, who: Fighter, *, running: bool) -> list[str]:
        """List a warning if a combatant runs with no action left, in a game where running takes the action."""
        if running and costs.must_pay_to_run(scene, who) and not scene.rules.allowance.left(scene, who):
            return [f"Running takes the action, and {who.name} has none left."]
        return []

    def moved(self, play: Play, who: Fighter, *, running: bool) -> None:
        """Spend a combatant's action on their first run of the turn, in a game where running takes it, and say so."""
        if running and costs.must_pay_to_run(play, who):
            who.sheet.spent += 1
            who.sheet.taken = [*(who.sheet.taken or ()), costs.RUN]
            play.about(who).note(f"Running takes {who.name}'s action.")
