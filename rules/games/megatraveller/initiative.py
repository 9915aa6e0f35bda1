"""The order of a fight, and the two ways out of it: interrupting and delaying."""

from rules.engine import Modifier, NoVehicle, Turn, TurnOrder, named, turns
from rules.text import Refusal
from . import checks, roundtime, skills, wounds
from .catalogue import Catalogue
from .sheet import Fighter, Order, Plan, Play, Round, Scene, Sheet


class Initiative(TurnOrder[Sheet, NoVehicle, Catalogue]):
    """The turn order: 2d6, plus the DM of DEX and the skill Tactics."""

    dice = "2d6"

    def bonus(self, scene: Scene, who: Fighter) -> list[Modifier]:
        """List what a combatant adds to initiative: the DEX DM and Tactics, leaving out either at 0."""
        tactics = skills.best(who.sheet, scene.catalogue, "Tactics")
        return named(skills.score_dm(who.sheet, scene.catalogue, "DEX"), tactics.dm)

    def rolls(self, scene: Scene, who: Fighter) -> bool:
        """Have everybody but the dead roll initiative."""
        return not wounds.is_dead(scene, who)

    def takes_turn(self, scene: Scene, who: Fighter, phase: str) -> bool:
        """Whether a combatant gets a turn: all do but the dead, the unconscious, the stunned and the surprised."""
        return not (wounds.why_senseless(scene, who) or scene.is_surprised(who))

    def turn_ending(self, play: Play, turn: Turn) -> None:
        """Put whatever is left of each actor's round towards their timed task, unless they are unable to act.

        A task that this pays off takes effect.
        """
        for who in play.actors(turn):
            if who.sheet.job and play.is_able(who):
                roundtime.pay(play, who)

    def fight_ended(self, play: Play) -> None:
        """Clear everybody's aim, last hand used and record of the round, and run the clock until timed tasks are done.

        Those tasks take effect. Paused ones stay paused.
        """
        for who in play.combatants:
            who.sheet.pace = Round()
            who.sheet.aim = None
            who.sheet.hand = None
        roundtime.run_clock_until_done(play, play.combatants)


def interrupt(scene: Scene, order: Order) -> Plan:
    """Plan a try at taking one's turn now, in the middle of somebody else's. The actor must succeed at a task.

    Refuse an actor who is surprised, whose turn is now or past, or whose side has used its one try of the round.
    """
    actor = order.actor
    fight, _ = turns.require_turn(scene)
    if scene.is_turn_of(actor):
        raise Refusal(f"It is {actor.name}'s turn already, so there is nobody to interrupt.")
    own_slots = (slot for slot in turns.upcoming(scene, fight) if any(who is actor for who in slot.members))
    slot = next(own_slots, None)
    if slot is None or scene.is_surprised(actor):
        raise Refusal(f"{actor.name} has no turn still to come this round, so cannot interrupt until the next.")
    if any(who.sheet.pace.tried_interrupt for who in scene.members(actor.side)):
        raise Refusal(f"{actor.name}'s side has had its one try at an interrupt this round. Wait for the next.")

    def resolve(play: Play) -> None:
        """Use up the side's try and roll the task. On a success, the actor's turn starts at once."""
        actor.sheet.pace.tried_interrupt = True
        speed = Modifier("speed", (play.lasting(actor) | order.situation).number("moving"))
        say = play.about(actor)
        check = checks.task(play, actor, "Interrupt", play.catalogue.figures.tasks.interrupt, [speed, *order.dms])
        success = checks.attempt(play, say, check).success
        say.result(success, f"{actor.name} interrupts", f"{actor.name} fails to interrupt")
        if success:
            say.note("The turn that was cut short resumes after /next.")
            turns.interrupt(play, slot)

    return Plan(order, resolve)


def delay(scene: Scene, order: Order) -> Plan:
    """Plan putting off the actor's turn to a lower initiative count. Refuse out of turn, or once they have acted."""
    actor = order.actor
    _, turn = turns.own_turn(scene, actor)
    if actor.id in turn.acted:
        raise Refusal(f"{actor.name} has acted already, and a delay comes before any action. Use /next.")
    return turns.plan_delay(order, turns.lower_count(scene, actor, order.to))
