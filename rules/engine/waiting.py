"""Hits that the defender answers: at once by a standing order, or later, while the hit waits in the encounter."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, cast

from rules.engine.catalogue import C
from rules.engine.orders import Action, Order, Plan
from rules.engine.play import Play
from rules.engine.scene import Scene
from rules.engine.state import Combatant, S, V, Waiting
from rules.stored import Model
from rules.text.names import listed
from rules.text.refusal import Refusal

ASK = "ask"  # The standing order under which a hit waits.

B = TypeVar("B", bound=Model)  # A ruleset's record of a hit: the attack's total, and dice that are not yet shown.


class _DefendersSheet(Protocol):
    """What the sheet of a game with a `Defence` holds."""

    standing_order: str | None  # None until one is given.


class Answer(NamedTuple):
    """A button under a waiting attack."""

    action: Action[Any, Any, Any]
    allowed: bool


@dataclass(slots=True)
class Hit(Generic[S, B]):
    """A hit that its defender is to answer, with the ruleset's record of it in `blow`."""

    attacker: Combatant[S] | None  # None if they have since left or hidden, and so are not to be named.
    defender: Combatant[S]
    blow: B
    waited: bool = False  # It is answered apart from its attack, so the answer needs a headline of its own.
    carried_over: bool = False  # It has waited into another turn than its attack's.


class Defence(ABC, Generic[S, V, C]):
    """Declared by a ruleset whose defenders answer attacks.

    An answer goes by the name of its action, whose `plan` is `answer`. The action that sets a standing order has
    `give_standing_order`, and takes each of `standing_orders` as a situation word. The game's sheet keeps the order in
    a field called `standing_order`.
    """

    blow_model: type[Model]  # What `Waiting.blow` holds.
    standing_orders: tuple[str, ...]  # `ask`, and the answers that may be given in advance.
    default_order: str  # The standing order of the referee's combatants.
    default_answers: tuple[str, ...]  # When time runs out, the first of these that is allowed against the hit.
    no_defence: str  # The answer that is always allowed.

    # What a ruleset supplies.

    @abstractmethod
    def choices(self, hit: Hit[S, Any]) -> Sequence[str]:
        """Name the answers to show for this hit, such as `dodge`, whether allowed or not. There are at most four."""

    @abstractmethod
    def defenceless(self, scene: Scene[S, V, C], who: Combatant[S]) -> str | None:
        """Say why a combatant can give no answer but `no_defence`, in words that follow `Mara is`, or return None."""

    @abstractmethod
    def objection(self, scene: Scene[S, V, C], hit: Hit[S, Any], answer: str) -> str | None:
        """Return a sentence that says why this answer is not allowed against this hit, or None if it is allowed."""

    @abstractmethod
    def resolve(self, play: Play[S, V, C], hit: Hit[S, Any], answer: str, order: Order[S, V] | None) -> bool:
        """Roll and report an allowed answer, and apply the hit if it lands.

        Returns whether it did, and never refuses. `order` carries the defender's situation words and modifier, and is
        None for an answer that nobody typed.
        """

    # Offering a hit.

    def standing_order(self, who: Combatant[S]) -> str:
        """Return how a combatant answers hits: `ask`, or an answer such as `parry`.

        If they have given no standing order, it is `ask` for a player's combatant and the default for the referee's.
        """
        if chosen := cast(_DefendersSheet, who.sheet).standing_order:
            return chosen
        return self.default_order if who.controller is None else ASK

    def is_asked(self, scene: Scene[S, V, C], who: Combatant[S]) -> bool:
        """Whether a hit on this combatant waits for their answer: their standing order is `ask` and they can defend."""
        return self.standing_order(who) == ASK and self.defenceless(scene, who) is None

    def offer(self, play: Play[S, V, C], hit: Hit[S, Any], prompt: str) -> bool | None:
        """Put a new hit to its defender.

        Returns True if it lands, False if it is stopped, and None if it waits. If the defender is to be asked, the hit
        is stored in the encounter with `prompt`, the text that everybody may read of it. Otherwise it is answered and
        resolved at once.
        """
        assert hit.attacker is not None
        if not self.is_asked(play, hit.defender):
            return self._answer_for(play, hit)
        waiting = Waiting(
            id=play.encounter.next_serial(),
            attacker=hit.attacker.id,
            defender=hit.defender.id,
            prompt=prompt,
            blow=hit.blow.model_dump(mode="json"),
            turn=play.turn.key if play.turn else None,
        )
        play.encounter.waiting.append(waiting)
        return None

    # Answering one that waits.

    def answers(self, scene: Scene[S, V, C], waiting: Waiting) -> list[Answer]:
        """List the answers to show under a waiting hit, four at most, each with whether it is allowed."""
        hit = self._hit(scene, waiting)
        actions = {action.name: action for action in scene.rules.actions}
        return [Answer(actions[name], self._why_barred(scene, hit, name) is None) for name in self.choices(hit)]

    def answer(self, scene: Scene[S, V, C], order: Order[S, V]) -> Plan[S, V, C]:
        """Plan a defender's answer to a waiting hit, which is the order's action, such as `parry`.

        Resolving it also answers their other waiting hits, if this one leaves them unable to defend. Refuses an answer
        that is not allowed, or is not to their earliest hit.
        """
        waiting = order.waiting
        answer = order.action.name
        queue = _waiting_on(scene, order.actor)
        if waiting is None or waiting not in queue:
            raise Refusal(f"No attack is waiting for {order.actor.name}'s answer.")
        if waiting != queue[0]:
            raise Refusal(f"{order.actor.name} has an earlier hit to answer first: {queue[0].prompt}.")
        if bar := self._why_barred(scene, self._hit(scene, waiting), answer):
            allowed = [each.action.name for each in self.answers(scene, waiting) if each.allowed]
            raise Refusal(f"{bar} The attack still waits for an answer: {listed(allowed, 'or')}.")

        def resolve(play: Play[S, V, C]) -> None:
            """Play out the answer, and then answer the defender's other hits if they are no longer asked."""
            self.resolve(play, self._take_up(play, waiting), answer, order)
            self._settle(play, order.actor)

        return Plan(order, resolve)

    def give_standing_order(self, scene: Scene[S, V, C], order: Order[S, V]) -> Plan[S, V, C]:
        """Plan setting how the actor answers hits, to the answer that the situation names, or refuse if it names none.

        Any but `ask` also answers the hits that are waiting for them.
        """
        who = order.actor
        chosen = order.situation.last_of(self.standing_orders)
        if chosen is None:
            raise Refusal(f"Give the standing order in the option situation: {listed(self.standing_orders, 'or')}.")

        def resolve(play: Play[S, V, C]) -> None:
            """Store and report the standing order, and answer by it any hits that wait for the actor."""
            cast(_DefendersSheet, who.sheet).standing_order = chosen
            play.about(who).headline(f"{who.name}'s standing order: {chosen}", "guard")
            self._settle(play, who)

        return Plan(order, resolve)

    def time_out(self, play: Play[S, V, C], waiting: Waiting) -> None:
        """Answer a waiting hit by the defender's standing order or the default, since nobody answered in time.

        Their other waiting hits are answered too, if this one leaves them unable to defend.
        """
        hit = self._take_up(play, waiting)
        self._answer_for(play, hit)
        self._settle(play, hit.defender)

    def call_off(self, play: Play[S, V, C], is_void: Callable[[Hit[S, Any]], bool]) -> list[Hit[S, Any]]:
        """Remove, unanswered, each waiting hit for which `is_void` is true, and return those hits.

        It leaves `play.attacker` set to the attacker of the last one removed.
        """
        void = [waiting for waiting in play.encounter.waiting if is_void(self._hit(play, waiting))]
        return [self._take_up(play, waiting) for waiting in void]

    def settle_all(self, play: Play[S, V, C]) -> None:
        """Answer the waiting hits of every defender who is no longer asked.

        It runs after any request, since an edit or an effect can give a defender a standing order, or put them out.
        """
        for who in play.awaited(play.combatants):
            self._settle(play, who)

    def _settle(self, play: Play[S, V, C], who: Combatant[S]) -> None:
        """Answer all of a combatant's waiting hits for them, if they are no longer asked, as when they are knocked out.

        Either way it clears `play.attacker`, so that no later harm is credited to a hit's attacker.
        """
        while (queue := _waiting_on(play, who)) and not self.is_asked(play, who):
            self._answer_for(play, self._take_up(play, queue[0]))
        play.attacker = None

    def _answer_for(self, play: Play[S, V, C], hit: Hit[S, Any]) -> bool:
        """Answer a hit by the defender's standing order, or by the default. Returns whether it lands.

        If that answer is not allowed, the defender makes no defence.
        """
        standing_order = self.standing_order(hit.defender)
        wanted = self.default_answers if standing_order == ASK else (standing_order,)
        allowed = (answer for answer in wanted if not self._why_barred(play, hit, answer))
        return self.resolve(play, hit, next(allowed, self.no_defence), None)

    def _why_barred(self, scene: Scene[S, V, C], hit: Hit[S, Any], answer: str) -> str | None:
        """Say why an answer is not allowed against a hit, or return None if it is."""
        if answer == self.no_defence:
            return None
        if reason := self.defenceless(scene, hit.defender):
            return f"{hit.defender.name} is {reason} and cannot {answer}."
        return self.objection(scene, hit, answer)

    def _take_up(self, play: Play[S, V, C], waiting: Waiting) -> Hit[S, Any]:
        """Remove a waiting hit from the encounter, so that it is answered only once, and return it as a `Hit`.

        Its attacker becomes `play.attacker`, and so is credited with the harm.
        """
        play.encounter.waiting.remove(waiting)
        play.attacker = waiting.attacker
        return self._hit(play, waiting)

    def _hit(self, scene: Scene[S, V, C], waiting: Waiting) -> Hit[S, Any]:
        """Rebuild the hit that a waiting attack stores. Its attacker is None if they are hidden or gone."""
        attacker = scene.combatant(waiting.attacker)
        defender = scene.combatant(waiting.defender)
        assert defender is not None, "removing a defender drops what waits for them"
        named = attacker if attacker and not attacker.hidden else None
        blow = self.blow_model.model_validate(waiting.blow)
        carried_over = scene.turn is not None and waiting.turn not in (None, scene.turn.key)
        return Hit(named, defender, blow, waited=True, carried_over=carried_over)


def _waiting_on(scene: Scene[S, V, C], who: Combatant[S]) -> list[Waiting]:
    """List the attacks that wait for this combatant's answer."""
    return [waiting for waiting in scene.encounter.waiting if waiting.defender == who.id]
