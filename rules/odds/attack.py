"""What an attack is worth: its exact chance to hit, and its harm, which is exact too where that is cheap."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from rules.choices.choice import Choice
from rules.choices.chooser import Chooser
from rules.choices.known import known_scene
from rules.engine.checks import Prospect
from rules.engine.orders import AnyOrder
from rules.engine.plans import plan
from rules.engine.ruleset import Health
from rules.engine.scene import AnyScene, Scene
from rules.engine.state import Piece
from rules.engine.throws import Dice
from rules.odds.excerpt import Excerpt
from rules.odds.outcomes import exact_chances
from rules.odds.rehearsal import Rehearsal
from rules.odds.tally import Estimate, Event, Tally
from rules.requests.acting import Act
from rules.text.refusal import Refusal

RUNS = 2_000  # Of a large question, in a worker.
QUICK_RUNS = 250  # The most for a small question, which is answered at once.
MAX_ATTACKERS = 12

_FEW_TARGETS = 3
_MOST_OUTCOMES = 400  # That are gone through one by one, for exact figures.
_FEWEST_RUNS = 50
_MOST_DICE = 12_000  # In all the runs of a small question, so that a huge weapon takes no longer than another.


@dataclass(frozen=True, slots=True)
class HitChance:
    """One attacker's chance to hit the first target."""

    attacker: str
    target: str
    prospect: Prospect
    aimed: Fraction | None  # The chance after aiming, where that is allowed and changes it.
    is_assumed: bool  # It rests on a defence that the asker cannot see, which is taken to be average.


@dataclass(frozen=True, slots=True)
class Toll:
    """What the attack does to one target, misses included. What the asker may not know is None."""

    target: str
    raw: Estimate | None  # None also where the rules counted no points of harm.
    net: Estimate | None = None
    down: Estimate | None = None  # Dead included. None also if they are down already.
    dead: Estimate | None = None
    concealed: bool = False


@dataclass(frozen=True, slots=True)
class AttackOdds:
    """All that the odds say of an attack."""

    chances: list[HitChance]
    tolls: list[Toll]
    runs: int | None  # How many runs the tolls come from. None if they were worked out exactly.


class Question:
    """A question of odds about an `/attack` that is not made.

    The attack is never off turn, and waits for nobody's answer. Creating a question refuses what `/attack` would. In a
    list of attackers, one who cannot attack is passed over.
    """

    def __init__(self, scene: AnyScene, request: Act, user: int, gear: str | None = None) -> None:
        """Plan the requested attack on a copy of the scene as this user knows it, with any waiting hits left out.

        Refuses a request that cannot be read, too many attackers, or an attack that none of them can make. `gear` is
        the server's own, as JSON.
        """
        viewer = scene.viewer(user)
        known = known_scene(scene, viewer)
        # Playing out a hit that waits would give away dice that nobody may see yet.
        encounter = known.encounter.model_copy(update={"waiting": [], "options": dict(known.encounter.options)})
        self._play = Rehearsal(Scene(encounter, scene.rules, scene.catalogue), viewer, Dice(Random()), strict=False)
        orders = request.orders(self._play)
        if len(orders) > MAX_ATTACKERS:
            raise Refusal(f"The odds take at most {MAX_ATTACKERS} attackers at once. A referee can use /odds fight.")
        self._attacks = self._plan_each(orders)
        self._targets = [target.piece for target in orders[0].targets if target.piece]
        self.excerpt = Excerpt.of(self._play, orders, request, gear)

    @property
    def is_small(self) -> bool:
        """Whether the question has one attacker and at most three targets, so that `answer` is quick enough.

        For a larger question, tally `excerpt.run` in a worker and use `answer_from`.
        """
        return len(self._attacks) == 1 and len(self._targets) <= _FEW_TARGETS

    def answer(self, rng: Random) -> AttackOdds:
        """Return the attack's odds: exact if that is cheap, and otherwise from at most a few hundred runs."""
        catalogue = self._play.catalogue
        if toll := self._from_the_plan():
            return AttackOdds(self._chances(), [toll], None)
        chances = exact_chances(lambda dice: self.excerpt.play(dice, catalogue), _MOST_OUTCOMES)
        if chances is not None:
            return AttackOdds(self._chances(), [self._toll(piece, _Exactly(chances)) for piece in self._targets], None)
        tally = Tally()
        dice = Dice(rng)
        while tally.runs < QUICK_RUNS and (tally.runs < _FEWEST_RUNS or dice.thrown < _MOST_DICE):
            tally.add(self.excerpt.play(dice, catalogue))
        return self.answer_from(tally)

    def answer_from(self, tally: Tally) -> AttackOdds:
        """Build the answer: the exact chances to hit, and the toll on each target as counted in a tally of runs.

        It covers only the targets that were named, so never the hidden.
        """
        return AttackOdds(self._chances(), [self._toll(piece, tally) for piece in self._targets], tally.runs)

    def _plan_each(self, orders: list[AnyOrder]) -> list[tuple[Chooser, Choice]]:
        """Plan each attacker's order, leaving out those that are refused. Refuses if all are."""
        play = self._play
        found = []
        refusals = []
        for order in orders:
            chooser = Chooser(play, order.actor, play.caller, bending=True)
            chooser.known = play
            try:
                found.append((chooser, Choice(chooser, order, plan(play, order))))
            except Refusal as refusal:
                refusals.append(refusal)
        if not found:
            raise refusals[0]
        return found

    def _chances(self) -> list[HitChance]:
        """List each attacker's exact chance to hit the first target, with the chance after aiming where that differs.

        An attack that no roll decides is left out.
        """
        found = []
        for chooser, attack in self._attacks:
            if not attack.prospect:
                continue
            aimed = chooser.aimed(attack)
            better = aimed.prospect.chance if aimed and aimed.prospect and aimed.chance != attack.chance else None
            order = attack.order
            found.append(HitChance(order.actor.name, order.targets[0].name, attack.prospect, better, attack.is_assumed))
        return found

    def _from_the_plan(self) -> Toll | None:
        """Return the mean harm to a lone concealed target, if the plan knows it exactly, and otherwise None.

        The mean harm is all that is told of a concealed target, so no runs are then needed.
        """
        _, attack = self._attacks[0]
        threat = attack.plan.threat
        target = attack.order.targets[0].combatant
        if not (threat and threat.is_exact and target and len(self._targets) == 1) or self._reads(target):
            return None
        return Toll(target.name, Estimate(attack.harm, 0), concealed=True)

    def _reads(self, piece: Piece) -> bool:
        """Whether whoever asks may read the piece's figures."""
        return self._play.reads_figures(self._play.caller, piece)

    def _toll(self, piece: Piece, results: "Tally | _Exactly") -> Toll:
        """Read from the results a target's mean harm, before and after armour, and its chances of falling and dying.

        Of a concealed target, only the harm before armour is given. A chance is None if the target is so already.
        """
        is_counted = bool(results.amounts("raw", piece.id))
        raw = results.mean("raw", piece.id) if is_counted else None
        if not self._reads(piece):
            return Toll(piece.name, raw, concealed=True)
        health = self._play.health(piece)
        return Toll(
            piece.name,
            raw,
            net=results.mean("net", piece.id) if is_counted else None,
            down=None if health.fallen else results.chance("down", piece.id),
            dead=None if health is Health.DEAD else results.chance("dead", piece.id),
        )


@dataclass(frozen=True, slots=True)
class _Exactly:
    """The exact chance of each event, to be read as a `Tally` is."""

    chances: Mapping[Event, float]

    def amounts(self, kind: str, subject: int) -> dict[int, float]:
        """Return the chance of each amount, for the events of this kind that befall the subject."""
        return {event.amount: chance for event, chance in self.chances.items() if event.is_about(kind, subject)}

    def mean(self, kind: str, subject: int) -> Estimate:
        """Return the exact mean amount of the subject's events of this kind, as an estimate with no margin."""
        return Estimate(sum(amount * chance for amount, chance in self.amounts(kind, subject).items()), 0)

    def chance(self, kind: str, subject: int) -> Estimate:
        """Return the exact chance of this event for the subject, as an estimate with no margin."""
        return Estimate(round(self.chances.get(Event(kind, subject), 0), 12), 0)
