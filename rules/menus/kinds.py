"""The menus by their kind, and whom each is for."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, NoReturn

from rules.choices.chooser import Chooser
from rules.engine import lookup
from rules.engine.options import STRICT
from rules.engine.plans import allowed_plan
from rules.engine.report import Viewer
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant
from rules.menus import acting, driving, likeliest, loot, moving, resting, table
from rules.menus.menu import Menu, Picks
from rules.requests.base import require_answered
from rules.text.refusal import NO_LONGER_DRAWN, Refusal


class MenuKind(NamedTuple):
    """A menu of what a combatant does."""

    label: str
    is_open: Callable[[Chooser], bool]
    # Fills the menu for the first of the actors given, whom the rest follow.
    fill: Callable[[Menu, Chooser, list[AnyCombatant]], None]


def _of_actions(kind: str, label: str) -> MenuKind:
    """Return a `MenuKind` with this label, whose two callbacks check for and list the ruleset's actions of one kind.

    `kind`, such as `attack` or `defend`, is only passed on to those callbacks.
    """
    return MenuKind(label, partial(acting.is_open, kind), partial(acting.fill, kind))


KINDS = {
    "attack": _of_actions("attack", "Attack"),
    "move": MenuKind("Move", moving.is_open, moving.fill),
    "drive": MenuKind("Drive", driving.is_open, driving.fill),
    "defend": _of_actions("defend", "Defend"),
    "more": _of_actions("more", "More"),
    "heal": _of_actions("heal", "First aid"),
}
_MEDICS_WEIGHED = 8
JOIN = "join"  # This menu lists the viewer's saved characters, and holds for any turn.


def menu_for(scene: AnyScene, viewer: Viewer, kind: str, picks: Picks, saved: list[str]) -> Menu:
    """Build one kind of menu for a viewer, with the picks made so far.

    `saved` names the viewer's saved characters, for the menu Join. In a game with no defences, `defend` gives the menu
    More. Refuses an unknown kind, a menu that has nothing for the viewer, and `rest` for a player unless an adventure
    is on.
    """
    menu = Menu(picks)
    if kind == "rest" and not (viewer.referee or scene.encounter.adventure):
        raise Refusal("That button is the referee's.")
    if kind == JOIN:
        table.join(menu, scene, saved)
    elif kind == "rest":
        resting.fill(menu, scene)
    elif kind == "loot":
        loot.fill(menu, scene, viewer)
    elif kind == likeliest.BEST:
        people = {who.name: who for who in _actors(scene, viewer, kind)}
        hints = {name: scene.word_for(each) for name, each in people.items()}
        who = people[menu.choose("who", hints)]
        likeliest.fill(menu, Chooser.in_public(scene, who))
    elif kind in KINDS:
        # The tracker has Defend in every ruleset.
        lacks_defences = kind == "defend" and not acting.actions_in(scene, kind)
        _fill_for_actor(menu, scene, viewer, "more" if lacks_defences else kind)
    else:
        raise Refusal(NO_LONGER_DRAWN)
    return menu


def _fill_for_actor(menu: Menu, scene: AnyScene, viewer: Viewer, kind: str) -> None:
    """Add the list of who acts to a menu, and fill the rest of this kind of menu for those picked.

    Only if nobody has anything within the rules, and `strict` is off, are actions that bend a rule offered, and
    `menu.bends` set. Several may be picked, except to heal or drive. Refuses if nobody can act.
    """
    people = _actors(scene, viewer, kind)
    attempts = (False,) if scene.option(STRICT) else (False, True)
    for bending in attempts:
        menu.bends = bending
        choosers = (Chooser(scene, who, viewer, bending=menu.bends) for who in people)
        if able := {each.who.name: each for each in choosers if KINDS[kind].is_open(each)}:
            hints = {name: scene.word_for(each.who) for name, each in able.items()}
            most = 1 if kind in ("heal", "drive") else len(able)
            first = _best_medic(list(able.values())) if kind == "heal" else next(iter(able.values()))
            names = menu.choose_some("who", hints, most=most, default=[first.who.name])
            picked = [able[name] for name in names]
            KINDS[kind].fill(menu, picked[0], [each.who for each in picked])
            return
    _explain(Chooser(scene, people[0], viewer, bending=True), kind)


def _best_medic(medics: list[Chooser]) -> Chooser:
    """Return the medic who can do most for the most urgent patient. Of equals, it is the first.

    Only the first eight of the first medic's side are weighed.
    """

    def best_treatment(medic: Chooser) -> tuple[float, ...]:
        """Return the sort key of the most urgent treatment that a medic can give now, or an empty one if
        there is none.
        """
        return max(map(medic.urgency_of, acting.open_treatments(medic)), default=())

    # A referee's medic is the party's, unless it has none.
    party = [each for each in medics if each.who.side == medics[0].who.side]
    return max(party[:_MEDICS_WEIGHED], key=best_treatment)


def _actors(scene: AnyScene, viewer: Viewer, kind: str) -> list[AnyCombatant]:
    """List the combatants whom a viewer's menu may be for, the likeliest first. Refuses a viewer who has none.

    They are those in the viewer's control who have a hit to answer or whose turn it is; failing those, the viewer's
    own. For a referee when it is nobody's turn, they are everybody.
    """
    turn = scene.turn
    attacked = {waiting.defender for waiting in scene.encounter.waiting}
    due = [who for who in scene.combatants if who.id in attacked or scene.is_turn_of(who)]
    people = [who for who in due if scene.controls(viewer, who)] or lookup.likely_actors(scene, viewer)
    if viewer.referee and not turn:
        people = scene.combatants
    if not people:
        raise Refusal("You have nobody in this encounter. Bring a character in with /join.")
    # A referee's first aid is likelier for the party than for the foes.
    players = {who.id for who in scene.combatants if who.controller}
    prefers_players = kind == "heal" and not turn and players
    own = players if prefers_players else {who.id for who in scene.own(viewer)}

    def rank(who: AnyCombatant) -> tuple[bool, ...]:
        """Return a sort key that puts first those who can act, then the preferred, the unfinished, and for first aid
        medics.
        """
        unskilled = kind == "heal" and not scene.rules.combat.is_medic(scene, who)
        has_finished = turn is not None and who.id in turn.done
        return not scene.is_able(who), who.id not in own, has_finished, unskilled

    return sorted(people, key=rank)


def _explain(chooser: Chooser, kind: str) -> NoReturn:
    """Raise the refusal for a menu that has nothing to offer.

    It is the reason why the menu's likeliest action cannot be done, or else that there is nothing to do.
    """
    scene = chooser.scene
    who = chooser.who
    require_answered(scene, [who])
    for action in acting.actions_in(scene, kind)[:1]:
        for target in chooser.likely_targets(action)[:1]:
            order = chooser.order(action, target)
            require_answered(scene, scene.held_up_by(order))
            allowed_plan(scene, order)
    raise Refusal(f"{who.name} has nothing to do under {KINDS[kind].label} just now. /help lists every action.")
