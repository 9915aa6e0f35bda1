"""How everybody fights in a forecast. It knows no ruleset: it gives an order, and the rules may refuse it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product
from random import Random

from rules.engine.orders import AnyOrder, AnyTarget, Order, Target
from rules.engine.plans import plan, resolve
from rules.engine.state import AnyCombatant
from rules.engine.words import AIMED, Situation
from rules.odds.rehearsal import Breach, Rehearsal
from rules.text.refusal import Refusal

IN_BRIEF = (
    "Everybody attacks a random standing foe as often as the turn allows, aiming if there is time. "
    "Those who cannot will close in, reload or change weapon. Nobody heals, takes cover, drives or flees."
)

_AIMING, _PLAIN = Situation({AIMED: None}), Situation()
_FOES_TRIED = 3  # Before giving up the turn.
_NEAR = 2  # Metres. A weapon that is of no use at this range is not worth closing in for.


class Tactic:
    def __init__(self, play: Rehearsal, rng: Random) -> None:
        self._play, self._rng = play, rng
        self._attack = play.rules.actions_of("attack")["attack"]
        self._manners = (_AIMING, _PLAIN) if play.rules.actions_of("aim") else (_PLAIN,)
        self._remedies = [action for action in play.rules.actions if action.enables_attack]
        self._favourite: dict[tuple[int, str | None], str] = {}  # By combatant and seat, since a seat has weapons.
        self._closed_in: dict[int, int] = {}  # By combatant: the round in which they last did.

    def act(self, who: AnyCombatant, foes: list[AnyCombatant]) -> AnyOrder | None:
        """Take one action and return it; None when they are through for this turn."""
        with suppress(Breach):
            for foe in self._rng.sample(foes, min(len(foes), _FOES_TRIED)):
                for weapon in self._weapons(who):
                    if order := self._first_allowed(self._attacks(who, weapon, foe)):
                        return order
                    if self._works_nearer(who, weapon, foe):
                        self._close_in(who, foes)
                        return None
                    remedies = (Order(remedy, who, self._play.caller, weapon=weapon) for remedy in self._remedies)
                    if order := self._first_allowed(remedies):
                        return order
        return None

    def _weapons(self, who: AnyCombatant) -> Iterator[str]:
        """The one in hand when the forecast began comes first, so a stopgap is dropped as soon as it can be."""
        if (place := (who.id, who.seat)) not in self._favourite:
            self._favourite[place] = self._play.default_weapon(who)
        yield (favourite := self._favourite[place])
        yield from (weapon for weapon in self._play.rules.combat.weapons(self._play, who) if weapon != favourite)

    def _attacks(self, who: AnyCombatant, weapon: str, foe: AnyCombatant) -> Iterator[AnyOrder]:
        """At the foe; failing that, at the vehicle that shelters them."""
        targets: list[AnyTarget] = [Target(foe)]
        if self._attack.takes_any_target and foe.vehicle not in (None, who.vehicle):
            targets.append(Target(vehicle=self._play.vehicle_of(foe)))
        for target, manner in product(targets, self._manners):
            yield Order(self._attack, who, self._play.caller, [target], manner, weapon=weapon)

    def _first_allowed(self, orders: Iterable[AnyOrder]) -> AnyOrder | None:
        """Carry out the first that the rules allow. A Breach if one would do on a later turn."""
        breach = None
        for order in orders:
            refusal = self._refusal_of(order)
            if refusal is None:
                return order
            # No time to aim says nothing of whether the weapon works.
            if isinstance(refusal, Breach) and AIMED not in order.situation:
                breach = refusal
        if breach:
            raise breach
        return None

    def _refusal_of(self, order: AnyOrder) -> Refusal | None:
        """Carry the order out, if it is allowed."""
        try:
            planned = plan(self._play, order)
        except Refusal as refusal:
            return refusal
        if planned.breaches:
            return Breach(planned.breaches[0])
        resolve(self._play, planned)
        return None

    def _works_nearer(self, who: AnyCombatant, weapon: str, foe: AnyCombatant) -> bool:
        """Whether it was the range that ruled the attack out."""
        if self._play.space.between(who, foe) <= _NEAR:
            return False
        orders = [order for order in self._attacks(who, weapon, foe) if not order.situation]
        return any(self._can_size_up(replace(order, range=_NEAR)) and not self._can_size_up(order) for order in orders)

    def _can_size_up(self, order: AnyOrder) -> bool:
        try:
            plan(self._play, order)
        except Refusal:
            return False
        return True

    def _close_in(self, who: AnyCombatant, foes: list[AnyCombatant]) -> None:
        """The rules leave movement to the table, so this much is ours: half the distance, once a round."""
        play = self._play
        if play.fight and self._closed_in.get(who.id) != play.fight.round:
            self._closed_in[who.id] = play.fight.round
            rides = {foe.vehicle for foe in foes}
            for piece in (*foes, *(vehicle for vehicle in play.vehicles if vehicle.id in rides)):
                play.space.set_range(who, piece, play.space.between(who, piece) / 2)
