"""Playing turns by the tactic: those that are handed over, and those of the sides on autopilot."""

from rules.choices.chooser import Chooser
from rules.choices.outlook import viewer_for
from rules.choices.targets import is_in_fight, ranked_foes
from rules.engine import presence, turns
from rules.engine.options import AUTOPILOT, sides_in
from rules.engine.orders import AnyPlan
from rules.engine.places import fog
from rules.engine.places.noise import is_alerted
from rules.engine.plans import resolve
from rules.engine.play import AnyPlay
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant, Turn
from rules.tactics import tactic
from rules.tactics.decision import Decision
from rules.tactics.morale import check_morale
from rules.tactics.pilot import Pilot
from rules.tactics.telling import Telling
from rules.text.names import fold
from rules.views.order import holding_up


def is_on_autopilot(scene: AnyScene, who: AnyCombatant) -> bool:
    """Whether the bot plays a combatant's turns unasked.

    It plays a player's combatant only while that player is away and has lent it to nobody. It plays the referee's if
    they are not hidden and their side is on autopilot.
    """
    if who.controller is not None:
        return scene.player_of(who) is None
    return not who.hidden and _plays_the_side(scene, who.side)


def hand_over(turn: Turn, combatants: list[AnyCombatant]) -> None:
    """Mark combatants for the bot to play for the rest of this turn, even if it must first wait for an answer."""
    turn.auto += [who.id for who in combatants if who.id not in turn.auto]


def due(scene: AnyScene) -> list[AnyCombatant]:
    """List the combatants whom the bot should act for now: any of its own with a hit to answer, else those on turn."""
    return _defenders(scene) or _to_play(scene)


def is_stalled(scene: AnyScene) -> bool:
    """Whether a hit waits for an answer, and no person whose turn it is can go on meanwhile."""
    free = (who for who in holding_up(scene) if not (scene.awaited([who]) or _is_automatic(scene, who)))
    return bool(scene.encounter.waiting) and not any(free)


def play_on(play: AnyPlay) -> None:
    """Play the bot's turns one after another, until a turn is a person's, or a person must first answer a hit.

    Foes in the fog who have heard the fight come running too. It goes on into the next round only if a person has a
    turn, and never into the round after. It also stops if the request runs out of time, or the bot alone is left in a
    decided fight.
    """
    first = play.fight.round if play.fight else 0
    _come_running(play, set())
    while due(play) and play_turn(play) and play.fight:
        if play.fight.round > first + 1:
            break
        if not _is_anybody_asked(play) and (play.fight.round > first or _is_decided(play)):
            break


def play_turn(play: AnyPlay) -> bool:
    """Answer the hits on the bot's combatants, and play those of them in the present turn while the request has time.

    Foes in the fog who have heard the fight then come running. If the bot had somebody to play and nobody is left to
    act, it ends the turn and checks morale, unless an adventure's fight is over. Returns whether it ended the turn.
    """
    answer_hits(play)
    turn = play.turn
    automatic = _to_play(play)
    if turn is None or not automatic:
        return False
    for who in automatic:
        if not play.patience.allows_more():
            return False
        if not play.rules.order.takes_turn(play, who, turn.phase) or play_out(play, who):
            turn.done.append(who.id)
    _come_running(play, {who.side for who in automatic if who.controller is None})
    if turns.unfinished(play, turn) or _ends_an_adventures_fight(play):
        return False
    turns.end_turn(play)
    check_morale(play)
    return True


def _ends_an_adventures_fight(scene: AnyScene) -> bool:
    """Whether this is an adventure in which no hit waits for an answer, and the foes or the party have nobody standing.

    The bot, as its referee, is then about to call the end, so no other turn or round should begin.
    """
    if scene.encounter.adventure is None or scene.encounter.waiting:
        return False
    return len({presence.is_foe(scene, who) for who in scene.combatants if scene.stands(who)}) < 2


def _come_running(play: AnyPlay, handed_over: set[str]) -> None:
    """Play the turn of each foe in the fog who has heard the fight and has not yet acted or moved.

    It plays only sides that are on autopilot or in `handed_over`, the sides of the referee's combatants whom the bot is
    playing in this turn. It does nothing outside a turn.
    """
    if not play.turn:
        return
    in_the_fog = [who for who in play.combatants if who.fogged]
    for who in in_the_fog:
        is_played = who.side in handed_over or _plays_the_side(play, who.side)
        if is_played and is_alerted(play, who) and not (who.sheet.spent or who.moved):
            _Autopilot(play).play_out(who)


def _plays_the_side(scene: AnyScene, side: str) -> bool:
    """Whether the autopilot option names this side, in any case of letters."""
    return fold(side) in map(fold, sides_in(scene.option(AUTOPILOT)))


def play_out(play: AnyPlay, who: AnyCombatant) -> bool:
    """Play and report a combatant's whole turn by the tactic, checking morale after each action.

    One who does nothing is reported as waiting or busy, except in one step of a side's turn. Returns False if they must
    stop until a hit is answered, and otherwise True. It does not end the turn.
    """
    pilot = _Autopilot(play)
    if not pilot.play_out(who):
        return False
    turn = play.turn
    # A step for moving or for attacking alone is often empty, and a line for each would bury the rest.
    did_nothing = pilot.told is None and turn is not None and who.id not in turn.acted
    is_one_step = turn is not None and turn.phase and play.by_sides
    if did_nothing and not is_one_step:
        _tell_of_waiting(play, who)
    return True


def _tell_of_waiting(play: AnyPlay, who: AnyCombatant) -> None:
    """Report that a combatant waits, or is busy with a long task, and why. The lines are marked for the brief form."""
    telling = Telling(play, who)
    say = play.about(who)
    if task := play.rules.allowance.busy_with(who):
        say.headline(f"{who.name} is busy with {task}", "time")
        telling.give_reason("It takes the whole turn")
    else:
        has_foes = ranked_foes(play, viewer_for(who), who, by_hand=False)
        say.headline(f"{who.name} waits")
        telling.give_reason("No attack is possible, and no move would help" if has_foes else "No foe is in sight")
    telling.fold()


class _Autopilot(Pilot):
    """Plays one combatant's turn at the table, with what its player knows, and gives the reason for each action."""

    told: str | None = None  # The last reason given.

    def decide(self, who: AnyCombatant) -> Decision | None:
        """Return the tactic's next step for a combatant, from what they may know, or None if it has none.

        Only one who was handed over for this turn explores the dark.
        """
        turn = self.play.turn
        chooser = Chooser(self.play, who, viewer_for(who), by_hand=False)
        return tactic.decide(chooser, explores=turn is not None and who.id in turn.auto)

    def carry_out(self, decision: Decision) -> None:
        """Carry out a decision, give the default defence to its hits on the bot's own, and mark its lines for the brief
        form.

        The decision's reason is added to the report if it differs from the last one told. Last, the fog lifts from
        whatever the players' combatants now see.
        """
        play = self.play
        choice = decision.choice
        telling = Telling(play, choice.order.actor)
        _resolve_for(play, choice.order.actor, choice.plan)
        if decision.reason != self.told:
            self.told = decision.reason
            telling.give_reason(decision.reason)
        answer_hits(play)
        telling.fold(choice.plan)
        fog.look_around(play)


def answer_hits(play: AnyPlay) -> None:
    """Give the default defence to every hit that waits on a combatant whom the bot plays."""
    defence = play.rules.defence
    while defence and (defenders := _defenders(play)):
        hit = next(each for each in play.encounter.waiting if each.defender == defenders[0].id)
        defence.time_out(play, hit)


def _resolve_for(play: AnyPlay, who: AnyCombatant, planned: AnyPlan) -> None:
    """Carry out a plan as whoever runs its actor, and not as the caller, leaving the reply as public as it was.

    So the caller learns nothing private, such as a way through the dark.
    """
    caller = play.caller
    private = play.report.private
    play.caller = caller if play.controls(caller, who) else viewer_for(who)
    resolve(play, planned)
    play.caller = caller
    play.report.private = private


def _defenders(scene: AnyScene) -> list[AnyCombatant]:
    """List the combatants whom the bot plays, and who have a hit to answer."""
    waiting = scene.awaited(scene.combatants) if scene.encounter.waiting else []
    return [who for who in waiting if _is_automatic(scene, who)]


def _to_play(scene: AnyScene) -> list[AnyCombatant]:
    """List the combatants whom the bot plays, and who have yet to finish the present turn."""
    turn = scene.turn
    return [who for who in scene.actors(turn) if turn and who.id not in turn.done and _is_automatic(scene, who)]


def _is_automatic(scene: AnyScene, who: AnyCombatant) -> bool:
    """Whether the bot plays a combatant now: on autopilot, or handed over for this turn."""
    return is_on_autopilot(scene, who) or (scene.turn is not None and who.id in scene.turn.auto)


def _is_anybody_asked(scene: AnyScene) -> bool:
    """Whether any combatant in the open who has an initiative, and can act, is not on autopilot."""
    people = [who for who in scene.in_the_open if who.initiative is not None and not is_on_autopilot(scene, who)]
    return any(scene.is_able(who) for who in people)


def _is_decided(scene: AnyScene) -> bool:
    """Whether fewer than two sides still have anybody in the fight."""
    return len({who.side for who in scene.in_the_open if is_in_fight(scene, who)}) < 2
