"""The round: initiative and what shifts it, the actions that it holds, and delaying."""

from functools import partial

from rules.engine import Fight, Modifier, Slot, Turn, TurnOrder, allowance, named, read_folder, turns
from rules.sheets.upp import Characteristic
from rules.text import Refusal
from . import checks
from .catalogue import Catalogue
from .sheet import EarlierWounds, Fighter, Held, Order, Plan, Play, Scene, Sheet, Tempo, VehicleSheet

_ROUND = read_folder("hostile_intent")["figures"]["round"]
HELD = "held action"
DODGING, PARRYING = "dodging", "parrying"


def significant(scene: Scene) -> int:
    """Return what a significant action costs, counted in minor actions."""
    return scene.catalogue.figures.round.significant_action


class Allowance(allowance.Allowance[Sheet, VehicleSheet, Catalogue]):
    """A round holds one significant and one minor action, or three minor."""

    unit = "minor action"
    whole_action = _ROUND["significant_action"]

    def left(self, scene: Scene, who: Fighter) -> int:
        """Count the minor actions that the combatant has left this round."""
        return max(0, scene.catalogue.figures.round.minor_actions - who.sheet.spent)

    def refresh(self, play: Play, who: Fighter) -> None:
        """Give a combatant their actions for a new round, and let all the wounds of the last round take effect.

        One who holds an action over keeps what was left of last round, until that action is used or lapses.
        """
        who.sheet.tempo.stood = None
        if not _held_action(play, who):
            _refresh(who)

    def price(self, scene: Scene, cost: int) -> str:
        """Word a cost in minor actions, calling it a significant action if it is the cost of one."""
        return f"a significant action ({cost} minor)" if cost == significant(scene) else super().price(scene, cost)


class Initiative(TurnOrder[Sheet, VehicleSheet, Catalogue]):
    """The turn order: 1d6 for a count from 1 to 12, with held actions."""

    dice = "1d6"
    allowed_counts = range(_ROUND["lowest_count"], _ROUND["highest_count"] + 1)

    def bonus(self, scene: Scene, who: Fighter) -> list[Modifier]:
        """List what a combatant adds to initiative: their DEX's DM, and their best career's bonus."""
        careers = scene.catalogue.figures.round.careers
        terms = [Modifier(career, careers.get(career, 0)) for career in who.sheet.careers]
        return named(checks.characteristic_dm(scene, who, "DEX"), max(terms, key=lambda term: term.value, default=None))

    def settle(self, scene: Scene, who: Fighter, total: int) -> tuple[int, str]:
        """Turn a rolled total into an initiative count: halved if surprised, and kept from 1 to 12.

        Return the count, and words that say why it differs from the total, or "".
        """
        halved = total // 2 if scene.is_surprised(who) else total
        count = _within_bounds(scene, halved)
        reasons = ["halved by surprise"] if scene.is_surprised(who) else []
        if count != halved:
            reasons.append("the lowest allowed" if count > halved else "the highest allowed")
        return count, " and ".join(reasons)

    def slots(self, scene: Scene) -> list[Slot[Sheet]]:
        """List the round's slots, with one more for each action that was held over from the last round.

        Where turns go by sides, held actions get no slots.
        """
        slots = super().slots(scene)
        if scene.by_sides:
            return slots
        for who in scene.combatants:
            if held := _held_action(scene, who):
                # On a shared count it goes first, since the normal turn would end it.
                slots.append(Slot(_held_key(who, held), [who], held.count, ties=(1,), phase=HELD))
        return slots

    def fight_started(self, play: Play) -> None:
        """Clear what each combatant has left from an earlier fight, such as a held action or the Tactics roll."""
        for who in play.combatants:
            who.sheet.tempo = Tempo()

    def turn_started(self, play: Play, turn: Turn) -> None:
        """Let a held action lapse as its holder's normal turn starts, and report it.

        The holder then gets the new round's actions.
        """
        for who in play.actors(turn):
            if turn.phase != HELD and _held_action(play, who):
                _refresh(who)
                play.about(who).note(f"{who.name}'s held action lapses.")

    def turn_ending(self, play: Play, turn: Turn) -> None:
        """End a turn for its actors: a held action is used up, or else the wounds taken on this count take effect.

        Those who cannot act lose their aim. A dodge or a parry made with a held action is kept into the next round.
        """
        _close_slot(play, play.actors(turn), turn.key)
        for who in play.actors(turn):
            _extend_held_guard(who, turn)

    def passed_over(self, play: Play, slot: Slot[Sheet]) -> None:
        """Treat a skipped slot as played: a held action in it is used up, or else wounds on its count take effect.

        Its members who cannot act lose their aim.
        """
        _close_slot(play, slot.members, slot.key)

    def fight_ended(self, play: Play) -> None:
        """Clear each combatant's aim, and what else matters only within a fight, such as a held action."""
        for who in play.combatants:
            who.sheet.tempo = Tempo()
            who.sheet.aim = None


def _within_bounds(scene: Scene, count: int) -> int:
    """Clamp an initiative count between the round's lowest and highest."""
    figures = scene.catalogue.figures.round
    return max(figures.lowest_count, min(figures.highest_count, count))


def _held_action(scene: Scene, who: Fighter) -> Held | None:
    """The action that a combatant held over into this round, if any."""
    held = who.sheet.tempo.held
    return held if held and scene.fight and held.round == scene.fight.round else None


def _held_key(who: Fighter, held: Held) -> str:
    """Make the key of the turn in which a combatant takes a held action."""
    return f"{who.id} held at {held.count}"


def _refresh(who: Fighter) -> None:
    """Give a combatant a new round's actions, let them drive again, and drop any action that they held."""
    who.sheet.spent = 0
    who.sheet.tempo.drove = False
    who.sheet.tempo.held = None


def _extend_held_guard(who: Fighter, turn: Turn) -> None:
    """Put off the end of a dodge or a parry that `who` made with a held action, so that it outlasts `turn`.

    Call it as each of their turns ends. If `turn` is the extra one in which held actions are taken, the effect will
    last through their ordinary turn. If it is the ordinary one, it will last until their next starts. Other effects
    stay as they are.
    """
    for effect in who.effects:
        until = effect.until
        if effect.name in (DODGING, PARRYING) and until and until.edge == "end":
            until.not_turn = turn.number
            if turn.phase != HELD:
                until.edge = "start"


def _close_slot(scene: Scene, members: list[Fighter], key: str) -> None:
    """Update the members of a slot in the turn order, whose key is `key`, once it is over.

    One whose held action it was gets the new round's actions. For any other, the wounds taken on this count take
    effect. A member who cannot act loses their aim.
    """
    for who in members:
        held = _held_action(scene, who)
        if held and key == _held_key(who, held):
            _refresh(who)
        else:
            who.sheet.tempo.stood = None
        if not scene.is_able(who):
            who.sheet.aim = None


def remember_earlier_wounds(scene: Scene, victim: Fighter) -> None:
    """Before harm lands, store a victim's present wounds if their turn is still to come on this initiative count.

    Turns on one count are simultaneous, so they will take that turn as if the harm had not yet landed. Nothing is
    stored for one who cannot act, or whose wounds have been stored on this count already.
    """
    fight = scene.fight
    sheet = victim.sheet
    if not fight or fight.count is None or checks.earlier_wounds(scene, victim) or not scene.is_able(victim):
        return
    # Most victims are on another count, which is plain without sorting the whole order.
    own_count = fight.counts.get(victim.id, victim.initiative)
    if not (scene.by_sides or sheet.tempo.held or own_count == fight.count):
        return
    simultaneous = (slot for slot in turns.upcoming(scene, fight) if slot.count == fight.count)
    if any(who is victim for slot in simultaneous for who in slot.members):
        sheet.tempo.stood = EarlierWounds(count=fight.count, wounds=dict(sheet.wounds), maxima=dict(sheet.maxima))


def delay(scene: Scene, order: Order) -> Plan:
    """Plan ending the actor's turn now, to act on a lower count or to hold the action over into the next round.

    It is held over if the count is below the lowest, or if none is given and no turn is left in the round. An action
    that is held already moves to a lower count. Refuse outside the actor's turn.
    """
    who = order.actor
    figures = scene.catalogue.figures.round
    fight, turn = turns.own_turn(scene, who)
    if held := _held_action(scene, who):
        return _delay_held(scene, order, held)
    count = turns.lower_count(scene, who, order.to)
    last_anyway = order.to is None and not turns.upcoming(scene, fight)

    def resolve(play: Play) -> None:
        """End the turn, and put the action on its lower count or hold it for the next round."""
        who.sheet.tempo.stood = None
        say = play.about(who)
        if count >= figures.lowest_count and not last_anyway:
            say.headline(f"{who.name} delays from {turn.count} to {count}", "time")
            turns.delay(play, who, count)
        else:
            who.sheet.tempo.held = Held(round=fight.round + 1, count=figures.highest_count)
            say.headline(f"{who.name} holds the action", "time")
            say.note(f"It waits at {figures.highest_count} next round, beside the normal turn.")
            turns.end_turn(play)

    return Plan(order, resolve)


def _delay_held(scene: Scene, order: Order, held: Held) -> Plan:
    """Plan moving a held action to a lower count, and ending the turn. With no count, it goes to the normal turn's.

    Refuse a count that is not lower than the present one, or that is below the holder's normal turn.
    """
    who = order.actor
    own = who.initiative or scene.catalogue.figures.round.lowest_count
    count = own if order.to is None else order.to
    if not own <= count < held.count:
        room = f"Delay to a number from {own} to {held.count - 1}" if own < held.count else "Use it now"
        raise Refusal(f"A held action lapses at {who.name}'s normal turn, on {own}. {room}, or give it up with /next.")

    def resolve(play: Play) -> None:
        """Move the held action to its lower count, report it, and end the turn."""
        play.about(who).headline(f"{who.name} delays the held action from {held.count} to {count}", "time")
        held.count = count
        turns.end_turn(play)

    return Plan(order, resolve)


def tactics(scene: Scene, order: Order) -> Plan:
    """Plan a side's one Tactics roll of the fight, which shifts the initiative of all its members.

    It costs no action. Refuse a second roll, or one outside a fight.
    """
    fight, _ = turns.require_turn(scene)
    side = scene.members(order.actor.side)
    if any(who.sheet.tempo.tactics for who in side):
        raise Refusal(f"The side {order.actor.side} has had its one tactics roll of this fight.")

    def resolve(play: Play) -> None:
        """Mark the side as having had its roll, then roll Tactics and shift each member's initiative."""
        for who in side:
            who.sheet.tempo.tactics = True
        _roll_to_shift_initiative(order, fight, "Tactics", "INT", side, play)

    return Plan(order, resolve)


def leadership(scene: Scene, order: Order) -> Plan:
    """Plan a Leadership roll, which shifts one ally's initiative.

    Refuse oneself, a member of another side, or a roll outside a fight.
    """
    fight, _ = turns.require_turn(scene)
    leader = order.actor
    ally = order.combatants[0]
    if ally is leader or ally.side != leader.side:
        raise Refusal(f"Leadership is for an ally: somebody else on the side {leader.side}.")
    return Plan(
        order, partial(_roll_to_shift_initiative, order, fight, "Leadership", "SOC", [ally]), significant(scene)
    )


def _roll_to_shift_initiative(
    order: Order, fight: Fight, skill: str, score: Characteristic, led: list[Fighter], play: Play
) -> None:
    """Roll and report Tactics or Leadership, and move the initiative of each in `led` up or down by the result.

    The roll uses up any aid for the leader. The shift is the DM that it would give as aid, kept within the round's
    counts. Those with no initiative are skipped. One who is raised above the present count acts on it this round, so as
    not to lose the turn.
    """
    leader = order.actor
    outcome = checks.attempt(play, order, skill, score)
    shift = checks.aid_dm(play, outcome)
    say = play.about(leader)
    result = f"initiative {shift:+}" if shift else "no change"
    say.headline(f"{leader.name}'s {skill.lower()}: {result}", "success" if outcome.success else "failure")
    checks.tell_task(say, outcome)
    for who in led:
        old = who.initiative
        if old is None:
            continue
        new = _within_bounds(play, old + shift)
        if new == old:
            continue
        who.initiative = new
        # One who is lifted above the present count acts on it, or they would miss this round's turn.
        if fight.count is not None and old <= fight.count < new:
            fight.counts.setdefault(who.id, fight.count)
        play.about(leader, who).note(f"{who.name}: Initiative {new}, from {old}.")
