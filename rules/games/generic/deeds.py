"""Plans the actions other than attacks and checks: healing, first aid, hit dice, stances, escaping and standing up."""

from rules.engine import TARGET_NUMBER, Situation, effects
from rules.engine.orders import Remedy
from rules.text import Refusal, listed
from . import attacks, checks, derived, dying, outcomes, rests, wounds
from .catalogue import Stance
from .sheet import Order, Plan, Play, Scene


def use(scene: Scene, order: Order) -> Plan:
    """Plan `/act` for one of the actions on the actor's sheet. Refuses an order that names none."""
    if order.weapon is None:
        raise Refusal(f"Name one of {order.actor.name}'s actions as the action. /sheet lists them.")
    return attacks.plan_named(scene, order, order.weapon)


def heal(scene: Scene, order: Order) -> Plan:
    """Plan `/heal`, with the action that is named, or else the only one on the sheet that heals, or else a potion.

    Refuse if nothing heals, or if several do and none is named.
    """
    who = order.actor
    if order.weapon:
        return attacks.plan_named(scene, order, order.weapon)
    names = [action.name for action in who.sheet.attacks if action.heals]
    if not names:  # Look among the potions that they carry.
        names = [action.name for action in who.sheet.arms(scene.catalogue).values() if action.heals]
    if not names:
        raise Refusal(
            f"Nothing on {who.name}'s sheet heals. Give hit points back with /hp, as in +2d4, "
            "or add an action such as Potion (heal 2d4+2)."
        )
    if len(names) > 1:
        raise Refusal(f"Say which, with the option treatment: {listed(names, 'or')}.")
    return attacks.plan_named(scene, order, names[0])


def first_aid(scene: Scene, order: Order) -> Plan:
    """Plan a check, for one action, whose success makes a dying combatant stable. Refuse a patient who is not dying."""
    who = order.actor
    patient = order.combatants[0]
    rule = scene.catalogue.figures.dying
    if not wounds.is_dying(scene, patient):
        raise Refusal(f"{patient.name} is not dying. First aid only stops death saves.")
    roll = checks.skill_roll(scene, who, rule.first_aid, Situation({TARGET_NUMBER: rule.dc}) | order.situation, order)

    def resolve(play: Play) -> None:
        """Roll and report the check, ending any one-use conditions. A success makes the patient stable."""
        outcome = roll.roll(play.dice)
        good = f"{who.name} makes {patient.name} stable"
        bad = f"{who.name} fails to make {patient.name} stable"
        play.about(who, patient).attempt(outcome, good, bad, "care")
        roll.influences.use_up(play)
        if outcome.success:
            dying.make_stable(patient)

    return Plan(order, resolve, cost=1, remedy=Remedy(roll.prospect, saves=True, need=1))


def hit_die(scene: Scene, order: Order) -> Plan:
    """Plan spending one of the patient's own hit dice, to heal them. In a fight it is a breach.

    Refuse a caller who does not control them, a dead patient, or one with no die left.
    """
    who = order.combatants[0]
    if not scene.controls(order.by, who):
        raise Refusal(f"{who.name}'s hit dice are for their player to spend.")
    wounds.require_alive(scene, who)
    if not who.sheet.hit_dice:
        raise Refusal(f"{who.name}'s sheet has no hit dice. Add them with /sheet change: HD 3d8.")
    if not rests.hit_dice_left(who.sheet):
        raise Refusal(f"{who.name} has spent every hit die. A long rest brings half of them back.")

    def resolve(play: Play) -> None:
        """Spend one of the patient's hit dice, heal them by its roll, and report it."""
        play.about(who).headline(f"{who.name} spends a hit die", "care")
        wounds.heal(play, who, rests.spend_hit_die(play, who))

    return Plan(order, resolve, breaches=["Hit dice are spent in a rest, not in a fight."] if scene.fight else [])


def take_stance(name: str, stance: Stance, scene: Scene, order: Order) -> Plan:
    """Plan giving a stance's condition to the actor or a friend, until the start of the actor's next turn.

    It takes an action. Refuse a bearer who has the condition already, or help given to oneself.
    """
    who = order.actor
    bearer = order.combatants[0] if stance.helps else who
    if stance.helps and bearer is who:
        raise Refusal(f"{who.name} cannot {name} themself. Name a friend.")
    if effects.find(bearer, stance.gives):
        raise Refusal(f"{bearer.name} is {stance.gives} already.")

    def resolve(play: Play) -> None:
        """Give the stance's condition until the actor's next turn starts, and report what it does."""
        effects.put(bearer, stance.gives, until=effects.next_turn(play, who, "start"))
        say = play.about(who, bearer)
        by_whom = f" by {who.name}" if stance.helps else ""
        say.headline(f"{bearer.name} is {stance.gives}{by_whom}", "guard")
        if condition := play.catalogue.conditions.get(stance.gives):
            say.note(f"{condition.hint}, until {who.name}'s next turn.")

    return Plan(order, resolve, cost=1)


def escape(scene: Scene, order: Order) -> Plan:
    """Plan a check to break a grip or a web, which takes the action. It uses the actor's best skill for that.

    A success ends only the first such hold on them. Refuse if there is none; a hold that a save ends does not count.
    """
    who = order.actor
    grip = next((each.escape for each in who.effects if each.escape and each.escape.save is None), None)
    if grip is None:
        raise Refusal(f"No action holds {who.name}. For any other effect, use /check and then /effect remove.")
    words = Situation({TARGET_NUMBER: grip.dc}) | order.situation
    rolls = (checks.skill_roll(scene, who, name, words, order) for name in scene.catalogue.figures.escape_skills)
    roll = max(rolls, key=lambda each: each.chance())

    def resolve(play: Play) -> None:
        """Roll and report the check, ending any one-use conditions. A success frees the actor from the grip."""
        outcome = roll.roll(play.dice)
        play.about(who).attempt(outcome, f"{who.name} escapes", f"{who.name} fails to escape")
        roll.influences.use_up(play)
        if outcome.success:
            outcomes.release(play, who, grip)

    return Plan(order, resolve, cost=1)


def stand(scene: Scene, order: Order) -> Plan:
    """Plan getting up from the ground, for half of the round's move.

    Refuse one who is not prone, or cannot move. Having moved over half already is a breach.
    """
    who = order.actor
    prone = scene.catalogue.figures.prone
    if prone is None or not effects.find(who, prone):
        raise Refusal(f"{who.name} is standing already.")
    if reason := scene.rules.movement.held(scene, who):
        raise Refusal(f"{who.name} is {reason}, and cannot get up.")
    half = derived.speed(who.sheet, scene.catalogue.map.walk) / 2

    def resolve(play: Play) -> None:
        """End the actor's being prone, and report it. In a fight, half of their move is used up."""
        effects.lift(who, prone)
        play.about(who).headline(f"{who.name} stands up")
        if play.fight:
            who.moved += half

    has_gone_too_far = scene.fight is not None and who.moved > half
    return Plan(order, resolve, breaches=[f"{who.name} has too little movement left."] if has_gone_too_far else [])
