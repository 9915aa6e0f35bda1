"""How everybody fights in a forecast. It knows no ruleset: it gives an order, and the rules may refuse it."""

from random import Random

from rules.encounter.orders import AnyAction, AnyOrder, Order, Target
from rules.encounter.refusal import Refusal
from rules.encounter.state import AnyCombatant
from rules.encounter.words import AIMED, Situation
from rules.odds.rehearsal import Breach, Rehearsal
from rules.requests.acting import carry_out

IN_BRIEF = (
    "Everybody attacks a random standing foe as often as the turn allows, aiming if there is time. "
    "Those who cannot will close in, reload or change weapon. Nobody heals, takes cover, drives or flees."
)

_AIMING, _PLAIN = Situation({AIMED: None}), Situation()
_NEAREST = 1  # Metres. Nobody closes in further to get a shot.


class Tactic:
    def __init__(self, play: Rehearsal, rng: Random) -> None:
        self._play, self._rng = play, rng
        rules = play.rules
        self._attack = rules.actions_of("attack")["attack"]
        self._manners = (_AIMING, _PLAIN) if rules.actions_of("aim") else (_PLAIN,)
        remedies = (rules.actions_of("reload").get("reload"), rules.actions_of("act").get("pick up"))
        self._remedies: list[AnyAction] = [action for action in remedies if action]
        self._favourite = {who.id: play.default_weapon(who) for who in play.combatants}
        self._closed_in: dict[int, int] = {}  # By combatant: the round in which they last did.

    def act(self, who: AnyCombatant, foes: list[AnyCombatant]) -> AnyOrder | None:
        """Take one action and return it; None when they are through for this turn."""
        foe, favourite = self._rng.choice(foes), self._favourite[who.id]
        try:
            if order := self._use(who, favourite, foe, foes):
                return order
            for weapon in self._play.rules.combat.weapons(self._play, who):
                if weapon != favourite and (order := self._use(who, weapon, foe, foes)):
                    return order
        except Breach:
            pass
        return None

    def _use(self, who: AnyCombatant, weapon: str, foe: AnyCombatant, foes: list[AnyCombatant]) -> AnyOrder | None:
        """None if this weapon is of no use; a Breach if it will be on a later turn."""
        for manner in self._manners:
            order = Order(self._attack, who, [Target(foe)], manner, weapon=weapon)
            refusal = self._refusal_of(order)
            if refusal is None:
                return order
        if isinstance(refusal, Breach):
            raise refusal
        if self._works_nearer(order, foe):
            self._close_in(who, foes)
            raise Breach("Closing in ends the turn.")
        for remedy in self._remedies:
            order = Order(remedy, who, weapon=weapon)
            refusal = self._refusal_of(order)
            if refusal is None:
                return order
            if isinstance(refusal, Breach):
                raise refusal
        return None

    def _refusal_of(self, order: AnyOrder) -> Refusal | None:
        """Carry the order out. A refused one may have changed the actor, though nobody else, so they are put back."""
        who = order.actor
        before = who.model_dump_json()
        try:
            carry_out(self._play, order)
        except Refusal as refusal:
            if who.model_dump_json() != before:
                vars(who).update(vars(who.model_validate_json(before)))
            return refusal
        return None

    def _works_nearer(self, order: AnyOrder, foe: AnyCombatant) -> bool:
        """Whether it was the range that ruled the attack out."""
        metres = self._play.range_between(order.actor, foe)
        if self._can_size_up(order):
            return False
        while (metres := metres / 2) >= _NEAREST:
            order.range = metres
            if self._can_size_up(order):
                return True
        return False

    def _can_size_up(self, order: AnyOrder) -> bool:
        try:
            self._play.rules.combat.size_up(self._play, order)
        except Refusal:
            return False
        return True

    def _close_in(self, who: AnyCombatant, foes: list[AnyCombatant]) -> None:
        """The rules leave movement to the table, so this much is ours: half the distance, once a round."""
        play = self._play
        if play.fight and self._closed_in.get(who.id) != play.fight.round:
            self._closed_in[who.id] = play.fight.round
            for foe in foes:
                play.set_range(who, foe, play.range_between(who, foe) / 2)
