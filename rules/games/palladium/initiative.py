"""The order of a melee (a 15-second round), and the attacks that each combatant has to spend in it."""

from dataclasses import replace

from rules.engine import Allowance, Modifier, NoVehicle, Slot, Turn, TurnOrder, named, turns
from rules.text import Refusal, counted, listed
from .body import Body
from .catalogue import Catalogue
from .sheet import Fighter, Order, Plan, Play, Scene, Sheet


class Initiative(TurnOrder[Sheet, NoVehicle, Catalogue]):
    """The turn order: a d20 each, rolled every melee, and repeated in passes until all attacks are spent."""

    dice = "1d20"
    rolled_each_round = True
    has_passes = True

    def bonus(self, scene: Scene, who: Fighter) -> list[Modifier]:
        """List the modifiers to a combatant's initiative: the sheet's bonus and any head injury, leaving out zeros."""
        stage = Body.of(scene, who).head_stage
        head = Modifier("head injury", stage.penalty.initiative) if stage else None
        return named(Modifier("Initiative", who.sheet.initiative), head)

    def rolls(self, scene: Scene, who: Fighter) -> bool:
        """Whether a combatant rolls initiative. Only those who can act do."""
        return scene.is_able(who)

    def slots(self, scene: Scene) -> list[Slot[Sheet]]:
        """List the places in the order for one pass, which is one trip down the order.

        The surprised act on a count below everybody else's. Their rolls only rank them among themselves.
        """
        slots = super().slots(scene)
        fight = scene.fight
        if not fight or not fight.surprised:
            return slots
        last = min([0, fight.count or 0, *(who.initiative or 0 for who in scene.in_the_open)])
        placed = []
        for slot in slots:
            if all(scene.is_surprised(who) and who.id not in fight.counts for who in slot.members):
                placed.append(replace(slot, count=last, ties=(0, slot.count)))
            else:
                placed.append(replace(slot, ties=(1,)))
        return placed

    def takes_turn(self, scene: Scene, who: Fighter, phase: str) -> bool:
        """Whether a combatant gets a turn: they have rolled initiative, can act, and have an attack left."""
        return who.initiative is not None and who.sheet.attacks_left > 0 and scene.is_able(who)

    def turn_ending(self, play: Play, turn: Turn) -> None:
        """Take an attack from each combatant who could act in this turn but did not, and report it."""
        idle = [who for who in turns.takers(play, play.actors(turn), turn.phase) if who.id not in turn.acted]
        for who in idle:
            who.sheet.spent += 1
        if names := listed([who.name for who in idle], most=6):
            play.about().note(f"{names} {'forfeits' if len(idle) == 1 else 'each forfeit'} an attack.")

    def fight_started(self, play: Play) -> None:
        """Clear the attacks that each combatant has borrowed from the next melee.

        The same is done when a fight ends.
        """
        for who in play.combatants:
            who.sheet.attacks_borrowed = 0

    fight_ended = fight_started


def is_still_surprised(scene: Scene, who: Fighter) -> bool:
    """Whether a combatant is surprised and has yet to have a turn."""
    fight = scene.fight
    if not fight or fight.lap > 1 or not scene.is_surprised(who):
        return False
    begun = (slot for slot in scene.rules.order.slots(scene) if slot.key in (*fight.taken, *fight.delayed))
    return not any(member is who for slot in begun for member in slot.members)


def delay(scene: Scene, order: Order) -> Plan:
    """Plan putting off the actor's turn, to a lower count or else to the end of this trip down the order.

    Refuse out of turn, once the turn's attack is spent, or a second delay in the same trip.
    """
    who = order.actor
    fight, turn = turns.own_turn(scene, who)
    if who.id in turn.acted or not who.sheet.attacks_left:
        raise Refusal(f"{who.name} has spent this turn's attack, so there is nothing to delay. Use /next.")
    if turn.key in fight.delayed:
        raise Refusal(f"{who.name} has already delayed in this pass. Act, or use /next.")
    count = turns.lower_count(scene, who, order.to)
    return turns.plan_delay(order, count, "the end of the pass" if order.to is None else "")


class Attacks(Allowance[Sheet, NoVehicle, Catalogue]):
    """One attack a turn, for as long as the melee's attacks last."""

    unit = "attack"

    def left(self, scene: Scene, who: Fighter) -> int:
        """Return 1, the attack of a turn; or 0 if the combatant has acted in this turn, or has no attacks left."""
        acted = scene.turn is not None and scene.is_turn_of(who) and who.id in scene.turn.acted
        return 0 if acted else min(1, who.sheet.attacks_left)

    def refresh(self, play: Play, who: Fighter) -> None:
        """Give a combatant their attacks for a new melee, less those that they borrowed from it."""
        who.sheet.spent = who.sheet.attacks_borrowed
        who.sheet.attacks_borrowed = 0

    def overspent(self, scene: Scene, who: Fighter, cost: int) -> str | None:
        """Say why the combatant cannot pay this many attacks now, or return None if they can."""
        if not super().overspent(scene, who, cost):
            return None
        if self.left(scene, who):
            return f"That takes {self.price(scene, cost)}, and {who.name} has one a turn."
        if who.sheet.attacks_left:
            return f"{who.name} has already spent this turn's attack."
        return f"{who.name} has no attacks left this melee."


def lose_all_attacks(scene: Scene, who: Fighter) -> None:
    """Take away the attacks that a combatant has left in this melee. Outside a fight, do nothing."""
    if scene.fight:
        who.sheet.spent = who.sheet.attacks


def can_borrow(scene: Scene, who: Fighter) -> bool:
    """Whether a combatant has an attack to spend on a dodge, in this melee or borrowed from the next.

    Outside a fight it is always True.
    """
    sheet = who.sheet
    return not scene.fight or sheet.attacks_left > 0 or sheet.attacks_borrowed < sheet.attacks


def lose_attack(scene: Scene, who: Fighter) -> None:
    """Take one attack from a combatant. With none left, it is borrowed from the next melee.

    Outside a fight, or with the next melee all borrowed, nothing is lost.
    """
    if scene.fight and who.sheet.attacks_left:
        who.sheet.spent += 1
    elif scene.fight and can_borrow(scene, who):
        who.sheet.attacks_borrowed += 1


def pay_for_dodge(scene: Scene, who: Fighter) -> None:
    """Charge an attack for a dodge.

    On the dodger's own turn it is that turn's attack, so the turn forfeits no other.
    """
    lose_attack(scene, who)
    if scene.turn and scene.is_turn_of(who) and who.id not in scene.turn.acted:
        scene.turn.acted.append(who.id)


def tell_attacks_left(play: Play, who: Fighter) -> None:
    """In a fight, report how many attacks a combatant has left, and any that they have borrowed."""
    if play.fight:
        borrowed = f", and {who.sheet.attacks_borrowed} borrowed" if who.sheet.attacks_borrowed else ""
        play.about(who).note(f"{who.name} has {counted(who.sheet.attacks_left, 'attack')} left{borrowed}.")
