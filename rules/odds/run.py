"""One playing of a fight to its end, on a copy, in which the tactic plays everybody."""

from collections.abc import Iterable
from functools import lru_cache
from random import Random

from rules.choices.armoury import Armoury
from rules.choices.chooser import Chooser
from rules.choices.outlook import REFEREE
from rules.choices.targets import is_in_fight
from rules.engine import turns
from rules.engine.hiding import reveal
from rules.engine.options import FOG
from rules.engine.orders import AnyPlan
from rules.engine.plans import resolve
from rules.engine.ruleset import Health
from rules.engine.state import AnyCombatant, Fight
from rules.engine.throws import Dice
from rules.odds.rehearsal import Glance, Rehearsal, Snapshot
from rules.odds.tally import Event
from rules.tactics import tactic
from rules.tactics.decision import Decision
from rules.tactics.morale import check_morale
from rules.tactics.pilot import Pilot


def _rehearse(snapshot: Snapshot, rng: Random) -> Rehearsal:
    """Return a fresh play of the snapshot that writes no report: as the referee, strict, with no fog and nobody hidden.

    The hidden are revealed since there is nobody to say when they come in.
    """
    scene = snapshot.scene()
    scene.encounter.options.pop(FOG.name, None)
    play = Rehearsal(scene, REFEREE, Dice(rng), strict=True)
    for piece in play.pieces:
        reveal(play, piece)
    return play


@lru_cache(maxsize=2)
def _armoury(snapshot: Snapshot) -> Armoury:
    """Weigh everybody's weapons once for all the runs, as they are when the forecast begins."""
    play = _rehearse(snapshot, Random(0))
    play.encounter.waiting = []
    turns.end_fight(play)
    return Armoury(play)


class Run(Pilot):
    """One fight of a forecast. Everybody knows everybody's figures, and gives the default defence."""

    play: Rehearsal

    def __init__(self, snapshot: Snapshot, rng: Random, most_rounds: int) -> None:
        """Set up a fresh copy of the snapshot's fight, to be played for at most `most_rounds` rounds."""
        super().__init__(_rehearse(snapshot, rng))
        self._rng = rng
        self._most_rounds = most_rounds
        self._armoury = _armoury(snapshot)
        self._glance = Glance(self.play)
        self._sides = {who.side for who in self.play.combatants if is_in_fight(self.play, who)}
        self._standing: dict[int, AnyCombatant] = {}
        self._is_decided = False
        self._fell: set[int] = set()
        self._hurt: set[int] = set()

    def events(self) -> list[Event]:
        """Play the fight, rolling initiative if it has not begun, and return its events.

        They are the ending (`won`, `stalemate` or `all down`), the `rounds` fought, and who was `hurt`, `down` at any
        time, or `dead`.
        """
        play = self.play
        play.answer_waiting()
        if not play.fight:
            # Some rules give a tie to whoever was added first, which says nothing about the sides.
            self._rng.shuffle(play.combatants)
            turns.start_fight(play, [])
        check_morale(play)
        self._take_stock(play.combatants)
        rounds = self._fight(play.fight) if play.fight else 0
        return [
            self._ending(),
            Event("rounds", amount=rounds),
            *(Event("hurt", who.id) for who in play.combatants if who.id in self._hurt),
            *(Event("down", identity) for identity in self._fell),
            *(Event("dead", who.id) for who in play.combatants if self._glance.health(who) is Health.DEAD),
        ]

    def decide(self, who: AnyCombatant) -> Decision | None:
        """Choose a combatant's next action by the tactic, or return None once the fight is decided."""
        if self._is_decided:
            return None
        return tactic.decide(Chooser(self._glance, who, REFEREE, by_hand=False, armoury=self._armoury))

    def carry_out(self, decision: Decision) -> None:
        """Resolve a decision, give any default defences, and note how those whom it touched are doing."""
        play = self.play
        planned = decision.choice.plan
        resolve(play, planned)
        play.answer_waiting()
        self._take_stock(self._touched_by(planned))

    def _ending(self) -> Event:
        """Return how the run ended: a win for the one side that stands, a stalemate if several do, or all down."""
        sides = {who.side for who in self._standing.values() if self.play.stands(who)}
        if len(sides) == 1:
            return Event("won", sides.pop())
        return Event("stalemate" if sides else "all down")

    def _fight(self, fight: Fight) -> int:
        """Play turns until the fight is decided or the limit of rounds is reached, and return the rounds fought.

        The round under way counts as one.
        """
        play = self.play
        first = fight.round
        rounds = 1
        while play.turn and not self._is_decided and fight.round - first < self._most_rounds:
            rounds = fight.round - first + 1
            clock = play.clock
            for who in turns.unfinished(play, play.turn):
                self.play_out(who)
            # An effect may end with the turn. Where blows are simultaneous, the fallen strike back before they drop.
            changing = [who for who in self._standing.values() if who.effects or who.id in self._fell]
            if play.turn and not self._is_decided:
                turns.end_turn(play)
            if play.clock != clock or play.report.harm:
                changing = play.combatants
            if changing:
                self._take_stock(changing)
        return rounds

    def _touched_by(self, planned: AnyPlan) -> list[AnyCombatant]:
        """List those whom a resolved plan may have changed.

        That is the target and anybody harmed for an attack without a blast, the mover for a move on foot, and else all.
        """
        play = self.play
        order = planned.order
        threat = planned.threat
        if not threat or threat.may_catch_others or not order.combatants:
            is_a_walk = order.destination and not order.vehicle
            return [order.actor] if is_a_walk else play.combatants
        touched = {order.combatants[0].id, *(harm.victim for harm in play.report.harm)}
        return [who for who in play.combatants if who.id in touched]

    def _take_stock(self, combatants: Iterable[AnyCombatant]) -> None:
        """Note the health of these combatants, who has been hurt or has fallen, and whether the fight is decided.

        Who was hurt is read from the report's list of harm, which is then emptied.
        """
        glance = self._glance
        harm = self.play.report.harm
        self._hurt.update(each.victim for each in harm if each.net)
        harm.clear()
        for who in combatants:
            glance.take_stock(who)
            stands = who.side in self._sides and is_in_fight(glance, who)
            if stands:
                self._standing[who.id] = who
            else:
                self._standing.pop(who.id, None)
            if glance.health(who).fallen or not (stands or who.left):
                self._fell.add(who.id)
        self._is_decided = len({who.side for who in self._standing.values()}) < 2
