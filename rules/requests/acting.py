"""A combatant does one of the ruleset's actions."""

from dataclasses import replace
from typing import Literal, NoReturn

from rules.encounter import lookup
from rules.encounter.names import listed, pick
from rules.encounter.orders import AnyAction, AnyOrder, AnyTarget, Command, Order
from rules.encounter.play import AnyPlay
from rules.encounter.refusal import BadFace, Refusal
from rules.encounter.state import AnyCombatant, AnyVehicle, Waiting
from rules.encounter.words import AIMED, Situation, read_situation
from rules.requests.base import Bounded, Request, require_no_waiting, turn_number
from rules.requests.ranges import read_range
from rules.requests.secrets import Secret, keep_secret

_COUNTS: dict[Literal["none", "optional", "one", "many"], tuple[int, int | None]] = {
    "none": (0, 0),
    "optional": (0, 1),
    "one": (1, 1),
    "many": (1, None),
}


class Act(Request):
    command: Command
    action: str | None = None  # For `/act` and `/heal`.
    who: str | None = None
    target: str | None = None
    weapon: str | None = None
    range: str | None = None
    situation: str | None = None
    dm: Bounded = 0
    skill: str = ""
    against: str | None = None
    secret: Secret | None = None
    to: Bounded | None = None
    vehicle: str | None = None
    speed: Bounded | None = None
    turn: Bounded = 0
    climb: Bounded = 0
    answering: int | None = None  # From a button: the id of the waiting attack.

    def run(self, play: AnyPlay) -> None:
        orders = self.orders(play)
        if len(orders) == 1:
            carry_out(play, orders[0])
        else:
            _carry_out_each(play, orders)
        if self.secret:
            keep_secret(play, self.secret, "A secret check")
        elif not orders[0].action.answers:
            who = self.who if orders[0].action.unaided else ", ".join(order.actor.name for order in orders)
            again = self.model_copy(update={"who": who, "rolled": None, "in_turn": turn_number(play)})
            play.report.offers, play.report.again = "again", again.model_dump_json(exclude_defaults=True)

    def orders(self, play: AnyPlay) -> list[AnyOrder]:
        """One for each actor, with every name found."""
        action = self._action(play)
        if not (action.answers or action.while_waiting):
            require_no_waiting(play)
        targets = self._targets(play, action)
        situation = read_situation(self.situation, play.catalogue.words, action.name)
        against = lookup.find_combatant(play, self.against) if self.against else None
        orders = []
        for actor in self._actors(play, action, targets):
            weapon = self._weapon(play, action, actor)
            order = Order(action, actor, targets, situation, self.dm, weapon, skill=self.skill, against=against)
            order.to, order.speed, order.turn, order.climb = self.to, self.speed, self.turn, self.climb
            order.range = self._range(play, action, actor, weapon)
            order.vehicle = self._vehicle(play, actor) if self.command == "vehicle-turn" else None
            order.waiting = next((each for each in self._waiting(play) if each.defender == actor.id), None)
            orders.append(order)
        return orders

    def _action(self, play: AnyPlay) -> AnyAction:
        actions = play.rules.actions_of(self.command)
        if not actions:
            raise Refusal(play.rules.lacking(self.command))
        kind = "treatment" if self.command == "heal" else "action"
        action = actions[pick(self.action, actions, kind)] if self.action else next(iter(actions.values()))
        if action.referee and not play.caller.referee:
            raise Refusal(f"Only a referee may order {action.name}.")
        return action

    def _targets(self, play: AnyPlay, action: AnyAction) -> list[AnyTarget]:
        targets = lookup.find_targets(play, self.target) if self.target else []
        least, most = _COUNTS[action.targets]
        if len(targets) < least:
            raise Refusal(f"Name a target for {action.name}, with the option target.")
        if most is not None and len(targets) > most:
            raise Refusal(f"Here {action.name} takes {'one target' if most else 'no target'}.")
        for target in targets:
            if not action.anything and (target.combatant is None or target.metres is not None):
                raise Refusal(f"Here {action.name} takes only a combatant's name: no vehicle, spot or distance.")
        return targets

    def _waiting(self, play: AnyPlay) -> list[Waiting]:
        waiting = [each for each in play.encounter.waiting if self.answering in (None, each.id)]
        if self.answering is not None and not waiting:
            raise Refusal("That attack is no longer waiting: it has been answered or undone.")
        return waiting

    def _actors(self, play: AnyPlay, action: AnyAction, targets: list[AnyTarget]) -> list[AnyCombatant]:
        if self.who:
            return lookup.find_actors(play, self.who)
        if action.answers or (action.may_answer and self._own_defender(play)):
            return [self._own_defender(play) or self._refuse_answer(play)]
        if self.vehicle:
            vehicle = lookup.find_vehicle(play, self.vehicle)
            driver = play.driver(vehicle)
            if driver is None or not play.controls(play.caller, driver):
                raise Refusal(f"Nobody of yours drives {vehicle.name}. Take the driver's seat with /vehicle board.")
            return [driver]
        if self.command == "vehicle-turn" and len(drivers := _drivers(play)) == 1:
            return drivers
        if action.unaided and targets and targets[0].combatant:
            return [targets[0].combatant]
        return lookup.find_actors(play, None)

    def _defenders(self, play: AnyPlay) -> list[AnyCombatant]:
        return [who for each in self._waiting(play) if (who := play.combatant(each.defender))]

    def _own_defender(self, play: AnyPlay) -> AnyCombatant | None:
        return next((who for who in self._defenders(play) if play.controls(play.caller, who)), None)

    def _refuse_answer(self, play: AnyPlay) -> NoReturn:
        if not (defenders := self._defenders(play)):
            raise Refusal("No attack is waiting for an answer. You are pinged when one hits you.")
        names = dict.fromkeys("the referee" if who.hidden else who.name for who in defenders)
        raise Refusal(f"That answer is not yours to give. It is for {listed(list(names))}, or a referee.")

    def _weapon(self, play: AnyPlay, action: AnyAction, actor: AnyCombatant) -> str | None:
        if self.weapon and not action.armed:
            raise Refusal(f"Here {action.name} takes no weapon. Leave that option out.")
        kind = f"weapon of {actor.name}'s"
        return pick(self.weapon, play.rules.combat.weapons(play, actor), kind) if self.weapon else None

    def _range(self, play: AnyPlay, action: AnyAction, actor: AnyCombatant, weapon: str | None) -> float | None:
        if not self.range or play.rules.default_range is None:
            return None
        if not action.ranged:
            raise Refusal(f"Here {action.name} takes no range. Leave that option out, or use /range.")
        return read_range(play, self.range, actor, weapon or play.default_weapon(actor))

    def _vehicle(self, play: AnyPlay, actor: AnyCombatant) -> AnyVehicle:
        vehicle = lookup.find_vehicle(play, self.vehicle) if self.vehicle else play.vehicle_of(actor)
        if vehicle is None or play.driver(vehicle) is not actor:
            what = vehicle.name if vehicle and play.sees(play.caller, vehicle) else "anything"
            raise Refusal(f"{actor.name} is not driving {what}. Take the driver's seat with /vehicle board.")
        return vehicle


def _drivers(play: AnyPlay) -> list[AnyCombatant]:
    drivers = [who for vehicle in play.vehicles if (who := play.driver(vehicle)) and play.controls(play.caller, who)]
    own = {who.id for who in play.own(play.caller)}
    return [who for who in drivers if who.id in own] or drivers


def carry_out(play: AnyPlay, order: AnyOrder) -> None:
    action, actor, turn = order.action, order.actor, play.turn
    admit(play, order)
    if action.open and actor.hidden:
        _reveal(play, actor)
    if AIMED in order.situation:
        take_aim(play, order)
    play.rules.combat.before_action(play, order)
    ranges = dict(play.encounter.ranges)
    action.run(play, order)
    _remember(play, order, ranges)
    if turn and play.turn is turn and not action.any_time and not action.answers and actor.id not in turn.acted:
        turn.acted.append(actor.id)


def admit(play: AnyPlay, order: AnyOrder) -> None:
    """Refuse what cannot be done at all, and flag what is off turn."""
    action, actor = order.action, order.actor
    if action.answers and order.waiting is None:
        raise Refusal(f"No attack is waiting for {actor.name}'s answer.")
    if not action.helpless and (reason := play.rules.vitals.unable(play, actor)):
        raise Refusal(f"{actor.name} is {reason} and cannot act.")
    if action.command == "attack" and order.targets[0].piece is actor:
        raise Refusal(f"{actor.name} cannot attack {actor.name}. Name another target, or say who attacks.")
    excused = action.any_time or action.answers or any(word in order.situation for word in action.off_turn_words)
    if play.turn and not excused and not play.is_turn_of(actor):
        play.flag(actor, f"{actor.name} acts off turn.")


def take_aim(play: AnyPlay, order: AnyOrder) -> None:
    """`aimed` spends the Aim in the same command."""
    aim = play.rules.actions_of("aim").get("aim")
    if aim is None:
        play.about(order.actor).tell("flag", play.rules.lacking("aim"))
        return
    targets = [target for target in order.targets[:1] if aim.targets != "none" and (aim.anything or target.combatant)]
    aiming = replace(order, action=aim, targets=targets, situation=Situation(), dm=0)
    play.rules.combat.before_action(play, aiming)
    told = len(play.report.lines)
    aim.run(play, aiming)
    # The attack's outcome is the headline; the aim shows among its modifiers.
    play.report.lines[told:] = [line for line in play.report.lines[told:] if line.kind in ("flag", "roll")]


def _reveal(play: AnyPlay, actor: AnyCombatant) -> None:
    for piece in filter(None, (actor, play.vehicle_of(actor))):
        piece.hidden = False
    play.about(actor).tell("flag", f"{actor.name} comes out of hiding.")


def _remember(play: AnyPlay, order: AnyOrder, ranges_before: dict[str, float]) -> None:
    pieces = [target.piece for target in order.targets if target.piece and target.piece is not order.actor]
    if pieces and order.action.command in ("attack", "aim"):
        order.actor.last_target = pieces[0].id
    # An action that moved anybody, as a shove does, has the last word on the range.
    if order.range is not None and play.encounter.ranges == ranges_before:
        for piece in pieces:
            play.set_range(order.actor, piece, order.range)


def _carry_out_each(play: AnyPlay, orders: list[AnyOrder]) -> None:
    """One who cannot is passed over, since an earlier one's dice may be the reason."""
    refusals = []
    for order in orders:
        actor, told, vehicle = order.actor, len(play.report.lines), play.vehicle_of(order.actor)
        before, concealed = actor.model_copy(deep=True), vehicle is not None and vehicle.hidden
        try:
            carry_out(play, order)
        except BadFace:
            raise
        except Refusal as refusal:
            refusals.append(refusal)
            vars(actor).update(vars(before))
            if vehicle:
                vehicle.hidden = concealed
            del play.report.lines[told:]
            play.to_caller().tell("flag", f"{actor.name} is passed over. {refusal}")
    if len(refusals) == len(orders):
        raise refusals[0]
