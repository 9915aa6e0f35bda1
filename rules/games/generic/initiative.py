"""The order of a fight, by the table's dice and direction; and what each turn starts and ends with."""

from dataclasses import replace

from rules.dice import plain
from rules.engine import Health, Modifier, NoVehicle, Slot, Thrown, Turn, TurnOrder, effects, named, turns
from rules.engine.conditions import INITIATIVE as INITIATIVE_ROLL
from rules.text import Refusal, exact
from . import costs, derived, dying, outcomes, wounds
from .catalogue import Catalogue
from .conditions import amount_of, conditions_of
from .influences import Influences
from .options import AT_ZERO, FIRST, INITIATIVE
from .rolls import rolled_modifier
from .sheet import Fighter, Order, Plan, Play, Scene, Sheet
from .strikes import ADDED_DAMAGE


class Initiative(TurnOrder[Sheet, NoVehicle, Catalogue]):
    """The turn order of the generic games, whose dice and direction are options of the table."""

    def bonus(self, scene: Scene, who: Fighter) -> list[Modifier]:
        """List the initiative bonus that the sheet gives or implies, as one modifier, or none if it is 0."""
        return named(Modifier(*derived.initiative_bonus(who.sheet, scene.catalogue)))

    def throw(self, play: Play, who: Fighter) -> tuple[Thrown, list[Modifier]]:
        """Roll a combatant's initiative dice, and return them with the modifiers from conditions and from `Init +1d8`.

        One with a fixed count rolls nothing. With advantage or disadvantage the dice are rolled twice, and the dropped
        roll is reported.
        """
        sheet = who.sheet
        dice = str(play.option(INITIATIVE))
        if sheet.init_manner == "fixed":
            return Thrown(plain("0"), []), []
        influences = Influences()
        influences.add_conditions(play, who, (INITIATIVE_ROLL,))
        if sheet.init_manner == "advantage":
            influences.advantage.append("advantage")
        elif sheet.init_manner == "disadvantage":
            influences.disadvantage.append("disadvantage")
        if sheet.init_dice:
            influences.add_dm("Init", sheet.init_dice)
        thrown = play.dice.roll(dice)
        if influences.boon and thrown.faces:
            pair = [thrown, play.dice.roll(dice)]
            dropped, thrown = sorted(pair, key=lambda each: each.total * influences.boon * _direction(play))
            manner = "advantage" if influences.boon > 0 else "disadvantage"
            play.about(who).roll(f"{who.name}'s other roll", dropped, verdict=f"dropped, with {manner}")
        rolled = [rolled_modifier(play.dice, name, signed) for name, signed in influences.dice]
        return thrown, [*influences.modifiers, *rolled]

    def settle(self, scene: Scene, who: Fighter, total: int) -> tuple[int, str]:
        """Return an initiative count and a note on it: the rolled total and "", or a fixed count and `fixed`."""
        if who.sheet.init_manner == "fixed":
            return who.sheet.init or 0, "fixed"
        return total, ""

    def ties(self, scene: Scene, members: list[Fighter]) -> tuple[int, ...]:
        """Return the key that breaks a tie for a place in the order: the best initiative bonus among its members.

        The higher key goes first. Where the low initiative goes first, the key is the lowest bonus, negated.
        """
        bonuses = (derived.initiative_bonus(who.sheet, scene.catalogue)[1] for who in members)
        return (max(bonus * _direction(scene) for bonus in bonuses),)

    def slots(self, scene: Scene) -> list[Slot[Sheet]]:
        """List the slots of the round, with their counts negated where the low go first."""
        slots = super().slots(scene)
        return slots if _direction(scene) > 0 else [replace(slot, count=-slot.count) for slot in slots]

    def takes_turn(self, scene: Scene, who: Fighter, phase: str) -> bool:
        """Whether a combatant gets their turn: the surprised never do, and otherwise the able and the dying do.

        In a game without death saves, a player's combatant who is down also gets a turn, since many games give them
        something to roll.
        """
        if scene.is_surprised(who):
            return False
        if scene.is_able(who):
            return True
        if scene.option(AT_ZERO) == "death-saves":
            return wounds.is_dying(scene, who)
        return who.controller is not None and scene.health(who) is Health.DOWN

    def turn_started(self, play: Play, turn: Turn) -> None:
        """Start each actor's turn: renew their bonus action, reaction and legendary actions.

        Those who stand also roll their recharges, and traits such as regeneration act. One who is dying now owes a
        death save. Everybody, actor or not, may again add once-a-turn damage.
        """
        _renew_added_damage(play)
        for who in play.actors(turn):
            _start_turn(play, who)

    def turn_ending(self, play: Play, turn: Turn) -> None:
        """Roll each actor's death save if it is still owed, and their saves to end conditions."""
        for who in play.actors(turn):
            _end_turn(play, who)

    def passed_over(self, play: Play, slot: Slot[Sheet]) -> None:
        """Start and at once end the turn of each member of a slot that cannot act.

        Their reactions, recharges and traits are seen to, and their death saves and saves against conditions are
        rolled, as in any turn.
        """
        for who in slot.members:
            _start_turn(play, who)
            _end_turn(play, who)

    def fight_ended(self, play: Play) -> None:
        """Give everybody back their bonus action, reaction and legendary actions."""
        for who in play.combatants:
            _renew(play, who)


def _start_turn(play: Play, who: Fighter) -> None:
    """Start a combatant's turn: renew their bonus action, reaction and legendary actions.

    If they stand, their recharges are rolled and traits such as regeneration act. If they are dying, they now owe a
    death save.
    """
    sheet = who.sheet
    _renew(play, who)
    if wounds.is_dying(play, who):
        wounds.dying_of(who).owes_a_save = True
    if not (sheet.used or sheet.traits) or not play.stands(who):
        return
    _roll_recharges(play, who)
    for name, condition in conditions_of(play, who).items():
        if condition.each_turn and not effects.find(who, name):  # The engine sees to effects, but not to traits.
            effects.tick(play, who, name, amount_of(play, who, name), condition)


def _roll_recharges(play: Play, who: Fighter) -> None:
    """Roll and report a d6 for each of a combatant's spent actions that recharge, and restore those that succeed.

    Actions that recharge together share one roll.
    """
    sheet = who.sheet
    rolled_for: set[str] = set()
    for action in sheet.attacks:
        if not action.recharge or not costs.is_spent(sheet, action) or action.name in rolled_for:
            continue
        rolled_for.update(each.name for each in costs.recharge_group(sheet, action))
        thrown = play.dice.roll("1d6")
        is_back = thrown.total >= action.recharge
        if is_back:
            costs.give_back(sheet, action)
        play.figures_of(who).roll(f"{who.name}'s {action.name}", thrown, verdict="ready" if is_back else "not yet")


def _renew(play: Play, who: Fighter) -> None:
    """Give a combatant back their bonus action, their reaction and their legendary actions."""
    sheet = who.sheet
    sheet.taken = None
    if sheet.counters and (name := exact(play.catalogue.figures.legendary, sheet.counters)):
        sheet.counters[name].left = sheet.counters[name].full


def _renew_added_damage(play: Play) -> None:
    """Let everybody use again the damage that is added once in a turn, anybody's turn, as Sneak Attack's is."""
    for who in play.combatants:
        taken = who.sheet.taken
        if taken and ADDED_DAMAGE in taken:
            who.sheet.taken = [each for each in taken if each != ADDED_DAMAGE] or None


def _end_turn(play: Play, who: Fighter) -> None:
    """End a combatant's turn: roll a death save that is still owed, and the saves that end conditions.

    The dead, and those who have left the scene, roll no saves against conditions.
    """
    if who.sheet.dying and who.sheet.dying.owes_a_save and wounds.is_dying(play, who):
        dying.roll_death_save(play, who)
    if who.effects and not who.left and play.health(who) is not Health.DEAD:
        outcomes.roll_escapes(play, who)


def _direction(scene: Scene) -> int:
    """Return 1 where the high initiative goes first, and -1 where the low does.

    The shared order always counts down, so where the low go first their counts are negative.
    """
    return 1 if scene.option(FIRST) == "high" else -1


def delay(scene: Scene, order: Order) -> Plan:
    """Plan putting off the actor's turn to a typed count of this round, or with none, until after everybody else.

    Refuse a count that is not later, and refuse unless it is the actor's own turn in a fight. A side's turn cannot be
    delayed.
    """
    who = order.actor
    direction = _direction(scene)
    _, turn = turns.own_turn(scene, who)
    if order.to is not None and order.to * direction >= turn.count:
        raise Refusal(f"The count is at {turn.count * direction}. Delay to a number that comes after it.")
    count = turns.lower_count(scene, who, None) * direction if order.to is None else order.to
    return turns.plan_delay(order, count, f"{count} for this round")
