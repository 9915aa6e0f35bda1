"""Moving through a fight: starting it, changing turns and rounds, and ending it."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any

from rules.engine import effects
from rules.engine.clock import pass_time
from rules.engine.leaving import after_the_fight, how_a_fight_starts
from rules.engine.options import REROLL_INITIATIVE
from rules.engine.orders import AnyOrder, AnyPlan, Plan
from rules.engine.places.fog import is_unexplored
from rules.engine.places.movement import forget_moves
from rules.engine.places.travel import coast, travel
from rules.engine.play import AnyPlay
from rules.engine.report import Line
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant, Fight, Turn
from rules.engine.turn_order import Slot
from rules.text.refusal import Refusal

# Surprise, stun or borrowed attacks can leave a round empty; more than this in a row means that nobody will act.
_EMPTY_ROUNDS = 5
_COUNT = attrgetter("count")


def require_turn(scene: AnyScene) -> tuple[Fight, Turn]:
    """Return the fight and its current turn, or refuse if there is no turn order."""
    if not scene.fight or not scene.fight.turn:
        raise Refusal(f"There is no turn order yet. {how_a_fight_starts(scene)}")
    return scene.fight, scene.fight.turn


def ordered(scene: AnyScene) -> list[Slot[Any]]:
    """List every slot of this pass through the turn order, taken or not, in the order that they act."""
    return list(_ranked(scene, scene.rules.order.slots(scene)))


def upcoming(scene: AnyScene, fight: Fight) -> list[Slot[Any]]:
    """List the slots still to come in this pass through the turn order, in the order that they act."""
    return list(_ranked(scene, _still_to_come(scene, fight)))


def _still_to_come(scene: AnyScene, fight: Fight) -> list[Slot[Any]]:
    """List, unsorted, the slots that this pass has yet to take. One above the count reached waits for the next pass."""
    taken = set(fight.taken)
    reached = fight.count
    slots = scene.rules.order.slots(scene)
    return [slot for slot in slots if slot.key not in taken and (reached is None or slot.count <= reached)]


def _ranked(scene: AnyScene, slots: list[Slot[Any]]) -> Iterator[Slot[Any]]:
    """Yield the slots by count and then by ties, the highest first.

    Ties are slow to work out, so a count's are broken only when the caller gets as far as that count.
    """
    for _, on_one_count in groupby(sorted(slots, key=_COUNT, reverse=True), key=_COUNT):
        tied = list(on_one_count)
        if len(tied) > 1:
            tied.sort(key=lambda slot: slot.ties or scene.rules.order.ties(scene, slot.members), reverse=True)
        yield from tied


def takers(scene: AnyScene, members: list[AnyCombatant], phase: str) -> list[AnyCombatant]:
    """List the members of a slot who take its turn.

    They are not hidden, have neither fled nor surrendered, and are allowed it by the game.
    """
    return [who for who in members if not (who.hidden or who.left) and scene.rules.order.takes_turn(scene, who, phase)]


def unfinished(scene: AnyScene, turn: Turn) -> list[AnyCombatant]:
    """List the combatants who take this turn and have yet to finish it."""
    return [who for who in takers(scene, scene.actors(turn), turn.phase) if who.id not in turn.done]


def fights_on(scene: AnyScene, who: AnyCombatant) -> bool:
    """Whether a combatant still keeps the fight going.

    They do if they stand, or if they have fallen but the game still owes them a turn in this round, as after a tie.
    """
    if scene.stands(who):
        return True
    if not (scene.fight and scene.is_able(who)):
        return False
    still_to_act = {member.id for slot in upcoming(scene, scene.fight) for member in slot.members}
    return scene.is_turn_of(who) or who.id in still_to_act


def start_fight(play: AnyPlay, surprised: list[AnyCombatant]) -> None:
    """Start a fight, with these combatants surprised, and begin its first turn.

    Everybody gets their actions, and those who have no initiative yet roll it. If nobody can act, the fight ends at
    once.
    """
    fight = play.encounter.fight = Fight(surprised=[who.id for who in surprised])
    _clear_spent_actions(play)
    play.rules.order.fight_started(play)
    _start_round(play)
    play.rules.order.roll_initiative(play, play.combatants)
    _advance(play, fight)


def roll_afresh(play: AnyPlay, fight: Fight, surprised: list[AnyCombatant]) -> None:
    """Start the current round again, with a new roll of everybody's initiative, and begin its first turn.

    The game's `round_ending` hook runs first. Moves and actions are reset, and interrupted turns are dropped, but the
    clock stays where it is. Those in `surprised` join the fight's surprised.
    """
    order = play.rules.order
    order.round_ending(play)
    forget_moves(play)
    fight.surprised += [who.id for who in surprised if who.id not in fight.surprised]
    fight.turn = None
    fight.interrupted = []
    _new_pass(fight, 1)
    _clear_initiative(play)
    _start_round(play)
    order.roll_initiative(play, play.combatants)
    _advance(play, fight)


def end_fight(play: AnyPlay) -> None:
    """Drop the turn order, and clear what lasts only for a fight: initiative, moves, stances and spent actions.

    Effects that wait for a turn end, morale is reset, and the players' combatants who fled or surrendered come back.
    Last, the game's `fight_ended` hook runs.
    """
    play.encounter.fight = None
    forget_moves(play)
    _clear_initiative(play)
    effects.expire_turn_bound(play)
    after_the_fight(play)
    effects.drop_stances(play)
    _clear_spent_actions(play)
    play.rules.order.fight_ended(play)


def end_turn(play: AnyPlay) -> None:
    """End the current turn and the effects that last until then, and begin the next. Refuses if there is no fight.

    That may resume an interrupted turn, start a new round, or end a fight in which nobody can act. Conditions such as
    burning deal their harm to those whose turn comes up.
    """
    fight, turn = require_turn(play)
    play.rules.order.turn_ending(play, turn)
    effects.expire_with_turn(play, play.actors(turn), "end", turn.number)
    _advance(play, fight)


def note_lone_side(play: AnyPlay) -> None:
    """Add a note to the report if only one side is left standing. It does not end the fight.

    Players are told by what they can see, so that the note's absence gives no hidden foe away. While fog leaves part of
    the map unexplored, they are not told.
    """

    def note_if_one_side(known: list[AnyCombatant], *, referees: bool) -> None:
        """Add the note, for the referees or else for the players, if all these combatants are of one side."""
        if len({who.side for who in known}) == 1 and (referees or not is_unexplored(play)):
            text = f"Nobody is left standing but the {known[0].side}."
            play.report.lines.append(Line("note", text, referees=referees, players=not referees))

    standing = [who for who in play.combatants if fights_on(play, who)]
    note_if_one_side(standing, referees=True)
    note_if_one_side([who for who in standing if not who.hidden], referees=False)


def own_turn(scene: AnyScene, who: AnyCombatant) -> tuple[Fight, Turn]:
    """Return the fight and the current turn, for a combatant who wants to delay.

    Refuses if there is no fight, or if the turn is somebody else's or a whole side's.
    """
    fight, turn = require_turn(scene)
    if turn.side is not None:
        raise Refusal("On a side's turn its members act in any order, so there is nothing to delay.")
    if turn.actor != who.id:
        raise Refusal(f"It is not {who.name}'s turn, so there is nothing to delay.")
    return fight, turn


def lower_count(scene: AnyScene, who: AnyCombatant, to: int | None) -> int:
    """Return the initiative count that a combatant delays to: `to`, or with None a count after everybody else's.

    Refuses a count that is not below the present one, and a combatant whose own turn it is not.
    """
    fight, turn = own_turn(scene, who)
    if to is None:
        return min([turn.count, *(slot.count for slot in upcoming(scene, fight))]) - 1
    if to >= turn.count:
        raise Refusal(f"The count is at {turn.count}. Delay to a lower number.")
    return to


def plan_delay(order: AnyOrder, count: int, told: str = "") -> AnyPlan:
    """Plan putting the actor's turn off to a count. `told` replaces the count in `Mara delays to 7`, if given."""

    def resolve(play: AnyPlay) -> None:
        """Report the delay, put the actor's turn off, and begin the next."""
        play.about(order.actor).headline(f"{order.actor.name} delays to {told or count}", "time")
        delay(play, order.actor, count)

    return Plan(order, resolve)


def delay(play: AnyPlay, who: AnyCombatant, count: int) -> None:
    """Put a combatant's turn off to a lower count of this pass, and begin the next turn.

    Refuses unless the turn is their own.
    """
    fight, turn = own_turn(play, who)
    fight.counts[who.id] = count
    fight.taken.remove(turn.key)
    fight.delayed.append(turn.key)
    _advance(play, fight)


def interrupt(play: AnyPlay, slot: Slot[Any]) -> None:
    """Begin the turn of one of the `upcoming` slots now.

    The turn in progress resumes when that one ends. Its members' conditions first deal their harm or healing, as at the
    start of any turn.
    """
    fight, turn = require_turn(play)
    fight.interrupted.append(turn)
    effects.tick_conditions(play, slot.members)
    _begin(play, fight, slot)


def _advance(play: AnyPlay, fight: Fight) -> None:
    """Start the next turn: an interrupted one first, and otherwise the next slot, pass or round.

    Conditions deal their harm or healing and effects expire on the way, and a new round moves the clock and the
    vehicles. The fight ends if nobody unhidden can act, or if several rounds go by in which nobody takes a turn.
    """
    fight.turn = None
    for _ in range(_EMPTY_ROUNDS):
        if _resume(play, fight) or _begin_next(play, fight):
            return
        order = play.rules.order
        if order.has_passes and any(order.takes_turn(play, who, "") for who in play.in_the_open):
            _new_pass(fight, fight.lap + 1)
            if _begin_next(play, fight):
                return
        _new_round(play, fight)
        if not any(map(play.is_able, play.in_the_open)):
            break
    play.about().on("story").headline("Nobody can act, so the fight ends", "time")
    play.about().note("/rest moves the clock, and /initiative roll starts a new fight.")
    end_fight(play)


def _resume(play: AnyPlay, fight: Fight) -> bool:
    """Go back to the latest interrupted turn that anybody can still take, and return whether there was one.

    The resumed turn gets a new number. Those that nobody can take are ended on the way, with the effects that last
    until their end.
    """
    while fight.interrupted:
        turn = fight.turn = fight.interrupted.pop()
        if takers(play, play.actors(turn), turn.phase):
            _renumber(play, turn)
            return True
        play.rules.order.turn_ending(play, turn)
        effects.expire_with_turn(play, play.actors(turn), "end", turn.number)
        fight.turn = None
    return False


def _renumber(play: AnyPlay, turn: Turn) -> None:
    """Give a resumed turn a new number, so that a second press of the interrupter's Next cannot end it.

    Effects that were to outlast the turn go on doing so.
    """
    old = turn.number
    turn.number = play.encounter.next_serial()
    for until in effects.deadlines(play):
        if until.not_turn == old:
            until.not_turn = turn.number


def _begin_next(play: AnyPlay, fight: Fight) -> bool:
    """Begin the next slot of this pass that anybody takes, passing over the others. Returns whether there was one.

    Conditions deal their harm or healing, and effects expire, even for a slot that is passed over.
    """
    for slot in _ranked(play, _still_to_come(play, fight)):
        fight.count = slot.count
        effects.tick_conditions(play, slot.members)
        if takers(play, slot.members, slot.phase):
            _begin(play, fight, slot)
            return True
        fight.taken.append(slot.key)
        effects.expire_with_turn(play, slot.members, "start")
        effects.expire_with_turn(play, slot.members, "end")
        play.rules.order.passed_over(play, slot)
    return False


def _begin(play: AnyPlay, fight: Fight, slot: Slot[Any]) -> None:
    """Make a slot the current turn, and mark it as taken.

    Unless it is a delayed turn that has come up again, the effects that last until its start end, and the game's
    `turn_started` hook runs.
    """
    actor = slot.members[0].id if slot.side is None else None
    number = play.encounter.next_serial()
    turn = Turn(number=number, key=slot.key, count=slot.count, actor=actor, side=slot.side, phase=slot.phase)
    fight.turn = turn
    fight.taken.append(slot.key)
    if slot.key not in fight.delayed:
        effects.expire_with_turn(play, slot.members, "start")
        play.rules.order.turn_started(play, turn)


def _new_pass(fight: Fight, lap: int) -> None:
    """Begin pass number `lap`, forgetting who has acted or delayed and the counts at which they act."""
    fight.lap = lap
    fight.count = None
    fight.taken = []
    fight.delayed = []
    fight.counts = {}


def _new_round(play: AnyPlay, fight: Fight) -> None:
    """End the round and set up the next, but begin no turn.

    Vehicles travel, and those that nobody drives slow down. The clock moves, effects expire and surprise ends.
    Everybody gets their move and actions back. Initiative is rolled for those who have none, or for all if the game or
    the option rolls it each round. If another side wins it than before, the round's headline says so.
    """
    order = play.rules.order
    order.round_ending(play)
    forget_moves(play)
    travel(play, play.vehicles)
    coast(play)
    # The hidden, and those who left or have no initiative, never get the turn that would end an effect.
    placed = {who.id for who in play.in_the_open if who.initiative is not None}
    effects.expire(play, lambda until: until.turn_of is not None and until.turn_of not in placed)
    pass_time(play, play.rules.time.round_length)
    fight.round += 1
    fight.surprised = []
    _new_pass(fight, 1)
    say = play.about()
    headline_at = len(play.report.lines)
    say.headline(f"Round {fight.round} begins", "time")
    names_the_winner = say.heard and play.by_sides
    last_winner = _winning_side(play) if names_the_winner else None
    _start_round(play)
    if order.rolled_each_round or play.option(REROLL_INITIATIVE):
        _clear_initiative(play)
    lines_before = len(play.report.lines)
    order.roll_initiative(play, [who for who in play.combatants if who.initiative is None])
    for line in play.report.lines[lines_before:]:
        line.is_detail = line.kind == "roll"
    if names_the_winner and (winner := _winning_side(play)) not in (None, last_winner):
        play.report.lines[headline_at].text += f", and the initiative goes to the {winner}"


def _winning_side(scene: AnyScene) -> str | None:
    """Return the side in the open that has the highest initiative, or None if several tie or none has any."""
    rolled = [(who.initiative, who.side) for who in scene.in_the_open if who.initiative is not None]
    highest = max((initiative for initiative, _ in rolled), default=None)
    sides = {side for initiative, side in rolled if initiative == highest}
    return sides.pop() if len(sides) == 1 else None


def _start_round(play: AnyPlay) -> None:
    """Give every combatant their actions for a new round, by the game's `Allowance`."""
    for who in play.combatants:
        play.rules.allowance.refresh(play, who)


def _clear_spent_actions(play: AnyPlay) -> None:
    """Set every combatant's count of spent actions back to 0."""
    for who in play.combatants:
        who.sheet.spent = 0


def _clear_initiative(play: AnyPlay) -> None:
    """Take away every combatant's initiative."""
    for who in play.combatants:
        who.initiative = None
