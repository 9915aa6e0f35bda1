"""What the menus offer, so that a fight can be played with no typing."""

from dataclasses import dataclass
from typing import Literal

from rules.engine import lookup
from rules.engine.orders import AnyAction
from rules.engine.report import Viewer
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant, Combatant
from rules.engine.words import AIMED, words_for
from rules.requests.acting import Act
from rules.text.refusal import Refusal
from rules.views.suggest import likely_targets, word_hint

MenuKind = Literal["attack", "defend", "more"]
Picks = dict[str, list[str]]  # What has been picked in each list, by the option of `Act` that it fills.


@dataclass(frozen=True, slots=True)
class Choice:
    """One list of a menu: the options' hints by their names, and those now picked."""

    field: str
    options: dict[str, str]
    picked: list[str]
    most: int = 1
    least: int = 1


@dataclass(frozen=True, slots=True)
class Menu:
    action: AnyAction
    choices: dict[str, Choice]
    can_aim: bool

    def picked(self, field: str) -> str | None:
        return ", ".join(self.choices[field].picked) or None if field in self.choices else None

    def honours(self, picks: Picks) -> bool:
        """Whether all that was picked is still on offer."""
        return all(
            set(self.choices[field].picked) == set(names) for field, names in picks.items() if field in self.choices
        )

    def request(self, turn: int, *, aimed: bool) -> Act:
        situation = ", ".join(filter(None, [self.picked("situation"), AIMED if aimed else None]))
        who, target, weapon, skill = map(self.picked, ("who", "target", "weapon", "skill"))
        action = self.action
        request = Act(command=action.command, action=action.name, who=who, target=target, weapon=weapon, in_turn=turn)
        request.skill, request.situation = skill or "", situation or None
        return request


def menu_for(scene: AnyScene, viewer: Viewer, kind: MenuKind, picks: Picks) -> Menu:
    """Anything not picked yet, or no longer on offer, falls back to the likeliest."""
    people = _actors(scene, viewer)
    who = _choice("who", {each.name: scene.word_for(each) for each in people}, picks, most=len(people))
    actor = next(each for each in people if each.name == who.picked[0])
    actions = _actions(scene, viewer, actor, kind)
    if not actions:
        raise Refusal(f"{scene.rules.title} has nothing more to offer here. /help lists its actions.")
    what = _choice("action", {name: action.hint for name, action in actions.items()}, picks)
    action = actions[what.picked[0]]
    choices = [who, what]
    if action.takes_weapon and len(who.picked) == 1:
        weapons = scene.rules.combat.weapons(scene, actor)
        choices.append(_choice("weapon", weapons, picks, default=scene.default_weapon(actor)))
    if action.command == "check":
        choices.append(_choice("skill", dict.fromkeys(scene.rules.combat.skills(scene, actor), ""), picks))
    if action.targets != "none":
        pieces = likely_targets(scene, viewer, actor, foes=action.command != "heal")
        usable = [piece for piece in pieces if action.takes_any_target or isinstance(piece, Combatant)]
        choices.append(_choice("target", {each.name: f"{each.side}, {scene.word_for(each)}" for each in usable}, picks))
    words = words_for(scene.catalogue.words, action.name)
    if hints := {name: word_hint(word) for name, word in words.items() if not word.number and name != AIMED}:
        choices.append(_choice("situation", hints, picks, most=len(hints), least=0))
    can_aim = AIMED in words and bool(scene.rules.actions_of("aim"))
    return Menu(action, {choice.field: choice for choice in choices}, can_aim)


def _choice(
    field: str, options: dict[str, str], picks: Picks, *, most: int = 1, least: int = 1, default: str | None = None
) -> Choice:
    picked = [name for name in picks.get(field, []) if name in options][:most]
    return Choice(field, options, picked or ([default] if default else list(options))[:least], most, least)


def _actors(scene: AnyScene, viewer: Viewer) -> list[AnyCombatant]:
    """Those whose turn it is, if the viewer may act for them; else their own."""
    on_turn = [who for who in scene.actors(scene.turn) if scene.controls(viewer, who)]
    own = {who.id for who in scene.own(viewer)}
    people = on_turn or lookup.likely_actors(scene, viewer) or (scene.combatants if viewer.referee else [])
    if not people:
        raise Refusal("You have nobody in this encounter. Bring a character in with /join.")
    return sorted(people, key=lambda who: (not scene.is_able(who), who.id not in own))


def _actions(scene: AnyScene, viewer: Viewer, actor: AnyCombatant, kind: MenuKind) -> dict[str, AnyAction]:
    attacked = any(waiting.defender == actor.id for waiting in scene.encounter.waiting)
    usable = [
        action
        for action in scene.rules.actions
        # Driving is a matter of numbers, which a list cannot ask for.
        if (viewer.referee or not action.referee_only)
        and (attacked or not action.answers)
        and action.command != "vehicle-turn"
    ]
    attacks = [action for action in usable if action.command == "attack"]
    others = [action for action in usable if action.command != "attack"]
    defences = [
        each for each in others if each.command in ("dodge", "parry") or (each.while_waiting and each.command == "act")
    ]
    order = ("aim", "reload", "heal", "delay", "act", "dodge", "parry", "check")
    others.sort(key=lambda action: order.index(action.command))
    return {action.name: action for action in {"attack": attacks, "defend": defences or others, "more": others}[kind]}
