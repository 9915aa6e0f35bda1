"""The one thing that a combatant is likeliest to do next, which takes a single tap."""

from dataclasses import replace
from typing import NamedTuple

from pydantic import Field

from rules.engine.orders import AnyAction, AnyPlan, Destination
from rules.engine.places.space import TOUCHING
from rules.engine.play import AnyPlay
from rules.engine.report import PUBLIC, Viewer
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant
from rules.menus import moving
from rules.menus.chooser import Chooser, percent, prospect_on, settings_of
from rules.menus.menu import Picks
from rules.requests.acting import Act
from rules.text.refusal import Refusal

_NEAR = (TOUCHING, 5)  # Metres. A weapon that works at neither is at fault itself, wherever its bearer stands.
_DONE = "That has been done already, and is not done twice. Use the newest message."


class Likeliest(NamedTuple):
    label: str
    key: str  # Who, what they had spent, the action and the target. Anybody can read it.
    plan: AnyPlan
    masked: bool = False  # The label says Attack, since the real step would tell of concealed figures.


class Tapped(Act):
    """From a single tap. It holds only while the actor has spent nothing more, so that a double tap acts once."""

    actor: int = Field(exclude=True)
    spent: int = Field(exclude=True)

    def run(self, play: AnyPlay) -> None:
        if _spent(play, self.actor) != self.spent:
            raise Refusal(_DONE)
        super().run(play)


def in_public(scene: AnyScene, who: AnyCombatant) -> Chooser:
    """It plans as whoever runs them, and names only what the whole channel may know."""
    return Chooser(scene, who, Viewer(who.controller, referee=who.controller is None), PUBLIC)


def likeliest(chooser: Chooser) -> Likeliest | None:
    """`chooser` is one `in_public`."""
    scene, who = chooser.scene, chooser.who
    if not (chooser.foes and (planned := _next_plan(chooser))):
        return None
    planned = chooser.turned_up(planned) or planned
    order, spent = planned.order, _spent(scene, who.id)
    to = order.destination
    piece = order.targets[0].piece if order.targets else to.piece if to else None
    key = f"{who.id}.{spent}.{order.action.name}.{piece.id if piece else ''}"
    if planned.threat and piece:
        return Likeliest(" · ".join([f"Attack {piece.name}", *_particulars(chooser, planned)]), key, planned)
    foe = chooser.foes[0]
    if not scene.reads_figures(PUBLIC, who) and (to is None or _seems_to_have_a_shot(chooser, planned)):
        return Likeliest(f"Attack {foe.name}", f"{who.id}.{spent}.attack.{foe.id}", planned, masked=True)
    label = f"Move toward {piece.name}" if piece else f"{order.action.name.capitalize()} {order.weapon or ''}"
    return Likeliest(label.strip(), key, planned)


def tapped(scene: AnyScene, viewer: Viewer, key: str) -> Tapped | tuple[str, Picks]:
    """What a tap does. If that is not what its label said, the kind of menu to open instead, with its picks."""
    actor, spent, *_ = [*key.split("."), ""]
    who = next((each for each in scene.in_the_open if str(each.id) == actor), None)
    if who is None:
        raise Refusal("That combatant is no longer here. Use the newest message.")
    if not scene.controls(viewer, who):
        raise Refusal(f"{who.name} is not yours to command. Ask its player or the referee.")
    if spent != str(_spent(scene, who.id)):
        raise Refusal(_DONE)
    if not (found := likeliest(chooser := in_public(scene, who))):
        return "more", {"who": [who.name]}
    order = found.plan.order
    if found.key == key and not found.masked:
        request = moving.move_request(chooser, found.plan)
        return Tapped(**dict(request), actor=who.id, spent=int(spent))
    kind = "attack" if found.plan.threat else "move" if order.destination else "more"
    return kind, {"who": [who.name], "action": [order.action.name]}


def _next_plan(chooser: Chooser) -> AnyPlan | None:
    """Attack with the weapon in hand. Failing that, get nearer; or make it work; or take another."""
    scene, who = chooser.scene, chooser.who
    attack = scene.rules.attack
    held, *others = chooser.weapons(attack)
    planned = chooser.likeliest(attack, [held])
    if planned and chooser.endangered(planned):
        return _with_any(chooser, attack, others)
    if planned:
        best = chooser.aimed(planned) or planned
        prospect = prospect_on(scene if chooser.viewer.referee else chooser.known, best.order)
        hopeless = prospect is not None and not prospect.chance
        return moving.plan_for(chooser, Destination("toward", piece=chooser.foes[0])) if hopeless else best
    fresh = not (scene.turn and who.id in scene.turn.acted)
    if near := _from_near(chooser, attack, held):
        return _closing_in(chooser, attack, held) if fresh or not near.breaches else None
    if not fresh:
        return None
    remedies = (action for action in scene.rules.actions if action.enables_attack)
    if planned := chooser.first(chooser.order(each, weapon=held if each.takes_weapon else None) for each in remedies):
        return planned
    return _with_any(chooser, attack, others)


def _with_any(chooser: Chooser, attack: AnyAction, weapons: list[str | None]) -> AnyPlan | None:
    """A single tap never blows up a friend."""
    plans = filter(None, (chooser.likeliest(attack, [weapon]) for weapon in weapons))
    planned = next((each for each in plans if not chooser.endangered(each)), None)
    return planned and (chooser.aimed(planned) or planned)


def _from_near(chooser: Chooser, attack: AnyAction, weapon: str | None) -> AnyPlan | None:
    """The attack as it would be if a foe were near and in sight."""
    anywhere = Chooser(chooser.scene, chooser.who, replace(chooser.viewer, referee=True), bending=True)
    return anywhere.first(anywhere.order(attack, foe, weapon, range=far) for foe in chooser.foes[:2] for far in _NEAR)


def _closing_in(chooser: Chooser, attack: AnyAction, weapon: str | None) -> AnyPlan | None:
    """Unless they could shoot from here, were it the time for it."""
    later = Chooser(chooser.scene, chooser.who, chooser.viewer, PUBLIC, bending=True).likeliest(attack, [weapon])
    if later and later.threat and not later.threat.melee:
        return None
    return moving.plan_for(chooser, Destination("toward", piece=chooser.foes[0]))


def _seems_to_have_a_shot(chooser: Chooser, move: AnyPlan) -> bool:
    """A move toward a foe in sight would tell that the mover's weapon does not reach."""
    return chooser.scene.space.in_sight(move.order.actor, chooser.foes[0])


def _particulars(chooser: Chooser, planned: AnyPlan) -> list[str]:
    """The chance, the weapon unless it is the first that they carry, and its setting."""
    scene, order = chooser.scene, planned.order
    if not scene.reads_figures(PUBLIC, order.actor):
        return []
    prospect = prospect_on(chooser.known, order)
    usual = order.weapon == next(iter(scene.rules.combat.weapons(scene, order.actor)))
    weapon = [] if usual or not order.weapon else [order.weapon]
    return [*([percent(prospect)] if prospect else []), *weapon, *settings_of(order)]


def _spent(scene: AnyScene, actor: int) -> int:
    who = scene.combatant(actor)
    return int(who.sheet.spent) if who and scene.fight else 0
