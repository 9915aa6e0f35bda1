"""What one combatant can be told to do now, the likeliest first. Whatever a button offers has a plan from here."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

from rules.engine.checks import Prospect
from rules.engine.orders import AnyAction, AnyOrder, AnyPlan, AnyTarget, Order, Target
from rules.engine.plans import try_plan
from rules.engine.report import Viewer
from rules.engine.ruleset import Health
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant, AnyVehicle, Combatant, Piece
from rules.engine.words import AIMED, Situation, words_for
from rules.requests.acting import Act
from rules.requests.base import turn_number
from rules.views.known import known_scene

AnyPiece = AnyCombatant | AnyVehicle

_TRIED = 6  # Targets, the likeliest first, before an action counts as closed.


class Chooser:
    """`viewer` gives the orders, and `reader` reads what is offered. With `bending`, plans may have breaches."""

    def __init__(
        self, scene: AnyScene, who: AnyCombatant, viewer: Viewer, reader: Viewer | None = None, *, bending: bool = False
    ) -> None:
        self.scene, self.who, self.viewer, self.reader, self.bending = scene, who, viewer, reader or viewer, bending
        self._likeliest: dict[tuple[str, str | None], AnyPlan | None] = {}

    @cached_property
    def seen(self) -> list[AnyPiece]:
        """The last target, then those in sight, the nearest first."""
        who, space = self.who, self.scene.space

        def rank(piece: Piece) -> tuple[bool, bool, float]:
            return piece.id != who.last_target, not space.in_sight(who, piece), space.between(who, piece)

        return sorted((piece for piece in self.scene.pieces if space.shows(self.reader, piece)), key=rank)

    @cached_property
    def foes(self) -> list[AnyPiece]:
        """Those who still fight, with the vehicles that carry them."""
        fighting = [each for each in self.seen if each.side != self.who.side and is_fighting(self.scene, each)]
        rides = {each.vehicle for each in fighting if isinstance(each, Combatant)}
        return [each for each in fighting if isinstance(each, Combatant) or each.id in rides]

    @cached_property
    def friends(self) -> list[AnyPiece]:
        """The worst hurt first, and the actor after others who are as hurt."""
        need = (Health.DOWN, Health.INJURED, Health.UNHURT, Health.DEAD)
        own = (each for each in self.seen if each.side == self.who.side and isinstance(each, Combatant))
        return sorted(own, key=lambda each: (need.index(self.scene.health(each)), each is self.who))

    @cached_property
    def known(self) -> AnyScene:
        return known_scene(self.scene, self.reader)

    @cached_property
    def _carried(self) -> list[str]:
        """Their weapons, the default first."""
        carried = self.scene.rules.combat.weapons(self.scene, self.who)
        return list(dict.fromkeys([self.scene.default_weapon(self.who, carried), *carried]))

    def likely_targets(self, action: AnyAction) -> list[AnyPiece | None]:
        """Those whom a menu may pick unasked."""
        if action.targets == "none" or (action.targets == "optional" and action.command != "aim"):
            return [None]
        if action.command == "heal":
            everybody = (*self.friends, *(each for each in self.seen if each.side != self.who.side))
            return [each for each in everybody if self.bending or self.scene.health(each) is not Health.UNHURT]
        if action.helps:
            return [each for each in self.friends if each is not self.who]
        return [*(self.foes or (self.seen if self.bending else []))]

    def targets(self, action: AnyAction) -> list[AnyPiece]:
        """The likely ones, then everybody else."""
        return list({each.id: each for each in (*filter(None, self.likely_targets(action)), *self.seen)}.values())

    def weapons(self, action: AnyAction) -> list[str | None]:
        if not action.takes_weapon:
            return [None]
        scene, who = self.scene, self.who
        return [*sorted(self._carried, key=lambda name: bool(action.suits and not action.suits(scene, who, name)))]

    def order(
        self, action: AnyAction, target: AnyPiece | None = None, weapon: str | None = None, **more: Any
    ) -> AnyOrder:
        waiting = next((each for each in self.scene.encounter.waiting if each.defender == self.who.id), None)
        return Order(action, self.who, self.viewer, as_targets(target), weapon=weapon, waiting=waiting, **more)

    def plan(self, order: AnyOrder) -> AnyPlan | None:
        planned = self._bent_plan(order)
        return planned if planned and (self.bending or not planned.breaches) else None

    def _bent_plan(self, order: AnyOrder) -> AnyPlan | None:
        action = order.action
        if action.referee_only and not self.viewer.referee:
            return None
        if self.scene.held_up_by(order):
            return None
        if not action.takes_any_target and any(target.vehicle for target in order.targets):
            return None
        if planned := try_plan(self.scene, order):
            planned.order = order  # As it was given, without what the engine filled in.
        return planned

    def first(self, orders: Iterable[AnyOrder]) -> AnyPlan | None:
        return next(filter(None, map(self.plan, orders)), None)

    def choices(self, actions: Iterable[AnyAction]) -> Iterator[AnyPlan]:
        """The plans open to them now: the likeliest way to do each of these actions that can be done."""
        return filter(None, map(self.likeliest, actions))

    def likeliest(self, action: AnyAction, weapons: Iterable[str | None] | None = None) -> AnyPlan | None:
        """The first way to do it that the rules allow. Several buttons ask the same, so the answers are kept."""
        for weapon in self.weapons(action) if weapons is None else weapons:
            if (key := (action.name, weapon)) not in self._likeliest:
                self._likeliest[key] = self._likeliest_with(action, weapon)
            if planned := self._likeliest[key]:
                return planned
        return None

    def _likeliest_with(self, action: AnyAction, weapon: str | None) -> AnyPlan | None:
        scene = self.scene
        for planned in filter(None, map(self._bent_plan, self._orders(action, weapon))):
            if self.bending or not planned.breaches:
                return planned
            too_dear = scene.rules.allowance.overspent(scene, self.who, planned.cost)
            if too_dear and planned.order.targets and not planned.route:
                break  # Another target would cost as much.
        return None

    def _orders(self, action: AnyAction, weapon: str | None) -> Iterator[AnyOrder]:
        scene = self.scene
        skills = scene.rules.combat.skills(scene, self.who)[:1] if action.command == "check" else []
        for target in self.likely_targets(action)[:_TRIED]:
            yield (order := self.order(action, target, weapon, skill="".join(skills)))
            # An action such as a standing order is nothing without a word.
            if action.command == "act" and action.targets == "none":
                yield from (with_words(order, [word]) for word in plain_words(scene, action))

    def endangered(self, planned: AnyPlan) -> list[AnyPiece]:
        """Those of their own side, themselves too, whom an attack's blast would catch if it fell true."""
        space, radius = self.scene.space, planned.threat.blast if planned.threat else 0
        if not (radius and (centre := planned.order.targets[0].piece)):
            return []
        # With no map, a blast catches only those who are named.
        near = (each for each in self.friends if space.are_placed(each, centre) and space.in_sight(each, centre))
        return [each for each in near if space.between(each, centre) <= radius]

    def aimed(self, planned: AnyPlan) -> AnyPlan | None:
        """The same attack with an aim first, if there is time for one and it helps."""
        order, scene = planned.order, self.scene
        if not (scene.rules.actions_of("aim") and AIMED in words_for(scene.catalogue.words, order.action.name)):
            return None
        aimed = self.plan(with_words(order, [AIMED]))
        if not (aimed and aimed.threat and planned.threat) or len(aimed.breaches) > len(planned.breaches):
            return None
        return aimed if aimed.threat.prospect().rolls != planned.threat.prospect().rolls else None

    def turned_up(self, planned: AnyPlan) -> AnyPlan | None:
        """The same attack at the setting that the tactic would use, since a list cannot ask for a number."""
        order, scene = planned.order, self.scene
        if not (planned.threat and order.weapon):
            return None
        groups = {scene.catalogue.words[word].group for word in order.situation}
        for manner in scene.rules.combat.manners(scene, self.who, order.weapon):
            if any(manner.number(word) and scene.catalogue.words[word].group not in groups for word in manner):
                found = self.plan(replace(order, situation=order.situation | manner))
                return found if found and found.threat and found.threat.harm() > planned.threat.harm() else None
        return None


def is_fighting(scene: AnyScene, piece: Piece) -> bool:
    return scene.stands(piece) if isinstance(piece, Combatant) else not scene.health(piece).fallen


def as_targets(piece: AnyPiece | None) -> list[AnyTarget]:
    return [] if piece is None else [Target(piece) if isinstance(piece, Combatant) else Target(vehicle=piece)]


def plain_words(scene: AnyScene, action: AnyAction) -> list[str]:
    """The situation words that a list can ask for: those that take no number."""
    words = words_for(scene.catalogue.words, action.name)
    return [name for name, word in words.items() if not word.number and name != AIMED]


def with_words(order: AnyOrder, words: Iterable[str]) -> AnyOrder:
    return replace(order, situation=order.situation | Situation(dict.fromkeys(words)))


def settings_of(order: AnyOrder) -> list[str]:
    """Its words that have a number: `setting 5`."""
    return [f"{word} {number}" for word in order.situation if (number := order.situation.number(word))]


def prospect_on(known: AnyScene, order: AnyOrder) -> Prospect | None:
    """An attack's roll and chance on a `known_scene`, where they can tell no concealed figure."""
    pieces = {piece.id: piece for piece in known.pieces}
    targets = [each for target in order.targets if target.piece for each in as_targets(pieces[target.piece.id])]
    planned = try_plan(known, replace(order, actor=known.combatant(order.actor.id) or order.actor, targets=targets))
    return planned.threat.prospect() if planned and planned.threat else None


def percent(prospect: Prospect) -> str:
    """Only a certainty reads 0% or 100%."""
    return f"{prospect.chance * 100 if prospect.chance in (0, 1) else min(max(round(prospect.chance * 100), 1), 99)}%"


def request_for(scene: AnyScene, order: AnyOrder, **more: Any) -> Act:
    """The command that gives this order."""
    words = [*(word for word in order.situation if not order.situation.number(word)), *settings_of(order)]
    return Act(
        command=order.action.command,
        action=order.action.name,
        who=order.actor.name,
        target=", ".join(target.name for target in order.targets) or None,
        weapon=order.weapon,
        situation=", ".join(words) or None,
        skill=order.skill,
        in_turn=turn_number(scene),
    ).model_copy(update=more)
