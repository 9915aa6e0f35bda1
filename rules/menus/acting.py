"""The menus Attack, Defend, More and First aid."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.leaving import FLEE, SURRENDER
from rules.engine.orders import AnyAction, AnyOrder, AnyPlan
from rules.engine.scene import AnyScene
from rules.engine.words import Situation
from rules.menus.chooser import (
    AnyPiece,
    Chooser,
    as_targets,
    percent,
    plain_words,
    prospect_on,
    request_for,
    settings_of,
    with_words,
)
from rules.menus.menu import Choice, Menu, Offer
from rules.text.names import listed
from rules.views.places import range_and_cover
from rules.views.suggest import word_hint

_IN_MORE = ("aim", "reload", "heal", "act", "delay", "dodge", "parry", "check")
_ELSEWHERE = ("move", "door", "ram", "other")  # Move and Drive have the first three, and the last needs words.


def actions_in(scene: AnyScene, kind: str) -> list[AnyAction]:
    """Those that the menu lists when they are open, the likeliest first."""
    actions = [action for action in scene.rules.actions if action.name not in _ELSEWHERE]
    if kind == "more":
        return sorted(
            (action for action in actions if action.command in _IN_MORE),
            key=lambda action: (action in (FLEE, SURRENDER), action.referee_only, _IN_MORE.index(action.command)),
        )
    if kind == "defend":
        return [each for each in actions if each.command in ("dodge", "parry") or each.answers or each.may_answer]
    return [action for action in actions if action.command == kind]


def plans_in(kind: str, chooser: Chooser) -> Iterator[AnyPlan]:
    """The likeliest way to do each action that is open. Treating a foe is left to More."""
    for planned in chooser.choices(actions_in(chooser.scene, kind)):
        if kind != "heal" or planned.order.combatants[0].side == chooser.who.side:
            yield planned


def is_open(kind: str, chooser: Chooser) -> bool:
    # Those that can be done at any time are the soonest found.
    free = (action for action in actions_in(chooser.scene, kind) if kind == "more" and action.any_time)
    return any(chooser.choices(free)) or any(plans_in(kind, chooser))


def fill(kind: str, menu: Menu, chooser: Chooser) -> None:
    """Each list holds only what works with the picks above it."""
    scene, actors = chooser.scene, menu.choices["who"].picked
    plans = {each.order.action.name: each for each in plans_in(kind, chooser)}
    planned = plans[menu.choose("action", {name: each.order.action.hint for name, each in plans.items()})]
    lists = _Lists(menu, chooser)
    if planned.order.weapon and len(actors) == 1:
        planned = lists.weapon(planned)
    if planned.order.skill:
        planned = lists.skill(planned)
    if planned.order.targets:
        planned = lists.target(planned)
    planned = lists.situation(planned)

    order, action, aimed = planned.order, planned.order.action, chooser.aimed(planned)
    weapon = order.weapon if len(actors) == 1 else None
    turned_up = chooser.turned_up(aimed or planned) if weapon else None
    for key, each in {"setting": turned_up, "aimed": aimed, "": planned}.items():
        if each:
            deed = f"Aim and {action.name}" if key and aimed else action.name.capitalize()
            request = request_for(scene, each.order, who=", ".join(actors), weapon=weapon)
            menu.offers[key] = Offer(", ".join([deed, *settings_of(each.order)]), request)
    doing = [", ".join(actors), "" if weapon and planned.threat else action.name, weapon, order.skill]
    menu.title = " · ".join(filter(None, doing)) + "".join(f" → {target.name}" for target in order.targets)
    menu.notes = [lists.facts(target.piece) for target in order.targets if target.piece]
    menu.notes += lists.odds(planned, aimed) if planned.threat and len(actors) == 1 else [action.hint]
    if friends := [each.name for each in chooser.endangered(planned)]:
        menu.notes.append(f"⚠️ The blast would catch {listed(friends, most=4)}")
    menu.small_print += planned.breaches


class _Lists:
    """Each method adds one list, and gives the plan with what is picked there."""

    def __init__(self, menu: Menu, chooser: Chooser) -> None:
        self.menu, self.chooser, self.scene = menu, chooser, chooser.scene
        self.known = chooser.known

    def weapon(self, planned: AnyPlan) -> AnyPlan:
        action, hints = planned.order.action, self.scene.rules.combat.weapons(self.scene, self.chooser.who)
        plans = {name: found for name in hints if (found := self.chooser.likeliest(action, [name]))}
        return plans[self.menu.choose("weapon", {name: hints[name] for name in plans}, planned.order.weapon)]

    def skill(self, planned: AnyPlan) -> AnyPlan:
        skills = self.scene.rules.combat.skills(self.scene, self.chooser.who)
        plans = {name: found for name in skills if (found := self.chooser.plan(replace(planned.order, skill=name)))}
        return plans[self.menu.choose("skill", dict.fromkeys(plans, ""))]

    def target(self, planned: AnyPlan) -> AnyPlan:
        plans, hints = {}, {}
        for piece in self.chooser.targets(planned.order.action):
            if found := self.chooser.plan(replace(planned.order, targets=as_targets(piece))):
                chance = self._chance((self.chooser.aimed(found) or found).order) if found.threat else ""
                plans[piece.name], hints[piece.name] = found, " · ".join(filter(None, [chance, self.facts(piece)]))
        return plans[self.menu.choose("target", hints, planned.order.targets[0].name)]

    def situation(self, planned: AnyPlan) -> AnyPlan:
        """A word that rules out an earlier pick takes its place."""
        vocabulary, bare = self.scene.catalogue.words, replace(planned.order, situation=Situation())
        words, needed = plain_words(self.scene, bare.action), list(planned.order.situation)

        def adding(word: str, others: list[str]) -> list[str]:
            group = vocabulary[word].group
            return [
                *(each for each in others if each != word and not (group and vocabulary[each].group == group)),
                word,
            ]

        picked: list[str] = []
        for word in (each for each in self.menu.picks.get("situation", []) if each in words):
            if found := self.chooser.plan(with_words(bare, adding(word, picked))):
                planned, picked = found, adding(word, picked)
        picked, hints = picked or needed, {}
        for word in words:
            found = self.chooser.plan(with_words(bare, adding(word, picked)))
            if found and (word in picked or self._matters(word, found, planned)):
                hints[word] = word_hint(vocabulary[word])
        if hints:
            self.menu.choices["situation"] = Choice(
                "situation", hints, picked, 1 if needed else len(hints), len(needed)
            )
        return planned

    def _matters(self, name: str, with_it: AnyPlan, without: AnyPlan) -> bool:
        """For an attack, a word must change the roll or be a way to use the weapon. A map sees to cover."""
        words, order, space = self.scene.catalogue.words, with_it.order, self.scene.space
        if words[name].group == "difficulty":
            return order.action.command == "check"  # The rules give every other action its own.
        if not (with_it.threat and without.threat):
            return True
        word, cover = words[name], words.get(self.scene.catalogue.map.low_cover)
        mapped = cover and cover.group and space.are_placed(order.actor, order.targets[0].piece)
        if mapped and cover and word.group == cover.group:
            return False
        before, after = (prospect_on(self.known, each.order) for each in (without, with_it))
        return before != after or word.group in ("load", "manner", "mode")

    def facts(self, piece: AnyPiece) -> str:
        """`6 m · half cover · injured`."""
        scene, who = self.scene, self.chooser.who
        side = "yourself" if piece is who else "own side" if piece.side == who.side else ""
        where = range_and_cover(scene, self.chooser.viewer, who, piece)
        stance = [effect.name for effect in piece.effects if effect.name in scene.catalogue.words]
        return " · ".join(filter(None, dict.fromkeys([side, *where, *stance, scene.word_for(piece)])))

    def odds(self, planned: AnyPlan, aimed: AnyPlan | None) -> list[str]:
        if not (chance := self._chance(planned.order)):
            return []
        return [f"{self._chance(aimed.order)} to hit with an aim, {chance} without" if aimed else f"{chance} to hit"]

    def _chance(self, order: AnyOrder) -> str:
        prospect = prospect_on(self.known, order)
        return percent(prospect) if prospect else ""
