"""Who acts when. The defaults roll once a fight and go down the order; a ruleset overrides what differs."""

from dataclasses import dataclass
from typing import Generic

from rules.engine.catalogue import C
from rules.engine.options import GROUP_INITIATIVE
from rules.engine.play import Play
from rules.engine.presence import is_out_of_play
from rules.engine.report import Modifier, total_of
from rules.engine.scene import Scene
from rules.engine.state import Combatant, S, Turn, V
from rules.engine.throws import Thrown


@dataclass(slots=True)
class Slot(Generic[S]):
    """A place in the turn order, for one combatant or a whole side.

    The highest count comes first, then the highest `ties`, then the first listed.
    """

    key: str  # Unique in a pass, and the same for as long as the slot is.
    members: list[Combatant[S]]
    count: int
    ties: tuple[int, ...] = ()  # If it is left empty, `TurnOrder.ties` is asked when need be.
    side: str | None = None  # Set for a side's turn; otherwise there is one member.
    phase: str = ""  # Shown in brackets: `Turn: foes (move)`.


def _by_side(singles: list[Slot[S]]) -> list[Slot[S]]:
    """Merge the slots of single combatants into one for each side, on the count of its quickest member."""
    sides: dict[str, Slot[S]] = {}
    for single in singles:
        side = single.members[0].side
        slot = sides.setdefault(side, Slot(f"side {side}", [], single.count, side=side))
        slot.members += single.members
        slot.count = max(slot.count, single.count)
    return list(sides.values())


class TurnOrder(Generic[S, V, C]):
    """A ruleset's initiative and order of turns, with hooks for what happens as turns and rounds begin and end."""

    dice = "1d20"
    allowed_counts: range | None = None  # What `/initiative set` accepts. None for any number.
    rolled_each_round = False
    has_passes = False  # A round goes down the order again, for as long as anybody `takes_turn`.

    # Initiative.

    def bonus(self, scene: Scene[S, V, C], who: Combatant[S]) -> list[Modifier]:
        """List the modifiers that a combatant adds to the initiative dice: by default none.

        A side or a group adds its best member's.
        """
        return []

    def throw(self, play: Play[S, V, C], who: Combatant[S]) -> tuple[Thrown, list[Modifier]]:
        """Roll the initiative dice for a combatant, or for the group that they lead.

        Returns the dice and any modifiers that were rolled with them: by default none.
        """
        return play.dice.roll(self.dice), []

    def rolls(self, scene: Scene[S, V, C], who: Combatant[S]) -> bool:
        """Whether a combatant gets an initiative now, as by default all do. Those who do not have no slot."""
        return True

    def settle(self, scene: Scene[S, V, C], who: Combatant[S], total: int) -> tuple[int, str]:
        """Return the initiative that a rolled total gives a combatant, and why if it differs: `halved by surprise`.

        By default it is the total itself, with an empty reason.
        """
        return total, ""

    def roll_initiative(self, play: Play[S, V, C], combatants: list[Combatant[S]]) -> None:
        """Roll, report and set the initiative of these combatants: one roll for each combatant, group or side.

        One who has an initiative already keeps it. Those who are out of play, or for whom `rolls` is False, get none.
        Where sides take turns, an initiative that was given to one member serves the whole side.
        """
        groups: dict[str | int, list[Combatant[S]]] = {}
        by_sides = play.by_sides
        grouped = play.option(GROUP_INITIATIVE)
        given = {who.side: who.initiative for who in combatants if by_sides and who.initiative is not None}
        in_play = [who for who in combatants if not is_out_of_play(play, who)]
        if by_sides:
            in_play.sort(key=lambda who: who.hidden)  # So the order of the sides' rolls tells nothing of the hidden.
        for who in in_play:
            if who.initiative is not None:
                play.about(who).note(f"{who.name}: {who.initiative}, as given.")
            elif who.side in given:
                who.initiative = given[who.side]
            elif self.rolls(play, who):
                group = who.batch if grouped else who.id
                groups.setdefault(who.side if by_sides else group, []).append(who)
        for members in groups.values():
            self._roll_for(play, members)

    def _roll_for(self, play: Play[S, V, C], members: list[Combatant[S]]) -> None:
        """Make one initiative roll for a combatant, a group or a side, report it, and set each member's from it.

        The roll has the best bonus among the members who are not hidden, or among them all if all are.
        """
        seen = [who for who in members if not who.hidden]
        candidates = seen or members
        first = quickest = candidates[0]
        if len(members) > 1:
            quickest = max(candidates, key=lambda who: total_of(self.bonus(play, who)))
        thrown, rolled = self.throw(play, quickest)
        bonus = [*self.bonus(play, quickest), *rolled]
        adjustments = {}  # By id, the count and why it is not the rolled total: `3, halved by surprise`.
        for who in members:
            who.initiative, reason = self.settle(play, who, thrown.total + total_of(bonus))
            if reason:
                adjustments[who.id] = f"{who.initiative}, {reason}"
        if len(members) == 1 and not play.by_sides:
            play.about(first).roll(first.name, thrown, bonus, adjustments.get(first.id, ""))
            return
        if play.by_sides:
            name = first.side
        elif len(seen) == 1:
            name = first.name
        else:
            name = f"{first.name}'s group"
        play.about(first).roll(name, thrown, bonus)
        for who in members:
            if who.id in adjustments:
                play.about(who).note(f"{who.name}: {adjustments[who.id]}.")

    def join(self, play: Play[S, V, C], newcomers: list[Combatant[S]]) -> None:
        """Give late arrivals, who are all of one side, their initiative.

        They roll for it, unless sides take turns and theirs has a place in the order already, which they then share.
        """
        side = newcomers[0].side
        counts = [who.initiative for who in play.in_the_open if who.side == side and who.initiative is not None]
        if not (play.by_sides and counts):
            self.roll_initiative(play, newcomers)
            return
        for who in newcomers:
            who.initiative = max(counts)

    # The order.

    def ties(self, scene: Scene[S, V, C], members: list[Combatant[S]]) -> tuple[int, ...]:
        """Return the figures that decide between slots on equal counts, higher first. By default there are none."""
        return ()

    def slots(self, scene: Scene[S, V, C]) -> list[Slot[S]]:
        """List this pass's slots, unsorted: one for each unhidden combatant with an initiative, or for each side.

        One who has delayed stands at the count that they delayed to. It is asked anew at every change of turn.
        """
        moved = scene.fight.counts if scene.fight else {}
        singles = [
            Slot(str(who.id), [who], moved.get(who.id, who.initiative))
            for who in scene.combatants
            if who.initiative is not None and not who.hidden
        ]
        return _by_side(singles) if scene.by_sides else singles

    def takes_turn(self, scene: Scene[S, V, C], who: Combatant[S], phase: str) -> bool:
        """Whether a combatant takes their slot's turn. A slot none of whose members does is passed over.

        By default it is whether they are able to act.
        """
        return scene.is_able(who)

    # What happens on the way. A delayed or interrupted turn starts once and ends once.

    def fight_started(self, play: Play[S, V, C]) -> None:
        """A hook for the start of a fight, when the surprised are known and nobody has rolled.

        By default it does nothing.
        """

    def turn_started(self, play: Play[S, V, C], turn: Turn) -> None:
        """A hook for the start of a turn, after the effects that expire then have ended. By default it does nothing."""

    def turn_ending(self, play: Play[S, V, C], turn: Turn) -> None:
        """A hook for the end of a turn, before the effects that expire then have ended. By default it does nothing."""

    def passed_over(self, play: Play[S, V, C], slot: Slot[S]) -> None:
        """A hook for a slot that comes up when none of its members can take the turn. By default it does nothing."""

    def round_ending(self, play: Play[S, V, C]) -> None:
        """A hook for the end of a round, before vehicles travel and the clock moves. By default it does nothing."""

    def fight_ended(self, play: Play[S, V, C]) -> None:
        """A hook for clearing the game's own state when a fight ends.

        By default it does nothing. The fight's effects have ended already, and the actions spent have been cleared.
        """
