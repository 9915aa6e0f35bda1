"""What can be done next, as rows of buttons for the newest message. Everybody sees them, so they tell no secret."""

from contextlib import suppress
from random import Random
from typing import NamedTuple

from rules.choices.choice import Choice
from rules.choices.chooser import Chooser
from rules.choices.targets import is_fighting
from rules.engine.adventure import Adventure
from rules.engine.places.fog import is_unexplored
from rules.engine.plans import plan
from rules.engine.play import Play
from rules.engine.report import PUBLIC, Report, Viewer
from rules.engine.ruleset import Health
from rules.engine.scene import AnyScene
from rules.engine.state import DRIVER, AnyCombatant, Piece
from rules.engine.throws import Dice
from rules.menus.acting import open_treatments
from rules.menus.kinds import KINDS
from rules.menus.likeliest import tap_for
from rules.menus.loot import has_loot
from rules.requests.chosen import read_again
from rules.requests.flow import sides_standing
from rules.requests.perils import would_heal
from rules.requests.roster import foes_in_sight, is_casualty
from rules.tactics import autopilot
from rules.text.refusal import Refusal
from rules.text.units import HOUR
from rules.views.order import holding_up

_SINGLE_TAPS = 3  # On a side's turn, one for each of so many users.
_REPEATED = ("attack", "aim", "check")
_FAIR_CHANCE = 0.25  # First aid that is less likely to work is not pressed on anybody.
_ASKED = 4  # Combatants who are asked whether a menu has anything for them.


class Step(NamedTuple):
    label: str
    verb: str
    detail: str = ""
    likely: bool = False

    @property
    def is_referees(self) -> bool:
        """Between fights."""
        return self.verb in ("clear", "fight") or self.detail in ("add", "rest")


_RETREAT = Step("Retreat", "adventure", "retreat")
_RESTED = 8 * HOUR  # Since an adventure's last fight. Until then, Rest comes before Next fight.


def steps_for(scene: AnyScene, *, fight_ended: bool = False) -> list[list[Step]]:
    """The first row leads on, and the second holds the other choices."""
    rows = _in_a_fight(scene) if scene.turn else _between_fights(scene, fight_ended=fight_ended)
    if not (adventure := scene.encounter.adventure):
        return rows
    return _in_an_adventures_fight(rows) if scene.turn else _between_an_adventures_fights(scene, adventure, rows)


def last_side(scene: AnyScene) -> str | None:
    """The only side that still fights, as far as the channel knows. In fog, there may be another."""
    sides = sides_standing(scene)
    return sides.pop() if len(sides) == 1 and not _is_exploring(scene) else None


def is_paused(scene: AnyScene) -> bool:
    """Whether the turn is all the bot's, which has played its round and waits to be asked for the next."""
    due = [] if scene.encounter.waiting or len(sides_standing(scene)) < 2 else autopilot.due(scene)
    return bool(due) and all(who.hidden or who in due for who in holding_up(scene))


def cut_short(scene: AnyScene, viewer: Viewer) -> list[AnyCombatant]:
    """The players' combatants who have yet to finish a side's turn that this referee is about to end."""
    if not (viewer.referee and scene.turn and scene.turn.side) or last_side(scene):
        return []
    return [who for who in holding_up(scene) if who.controller not in (None, viewer.user)]


def can_repeat(scene: AnyScene, report: Report) -> bool:
    """Whether the report's action would go through again, within the rules and not at the fallen."""
    if not report.again:
        return False
    play = Play(scene, Viewer(referee=True), Dice(Random(), None))
    with suppress(Refusal):
        orders = read_again(report.again).orders(play)
        first = orders[0]
        if first.action.command not in _REPEATED:
            return False
        if not all(is_fighting(scene, target.piece) for target in first.targets if target.piece):
            return False
        if not all(scene.reads_figures(PUBLIC, order.actor) for order in orders):
            return not scene.turn  # Whether they have a shot left is concealed.
        return not plan(scene, first).breaches
    return False


def _in_a_fight(scene: AnyScene) -> list[list[Step]]:
    seen = [Chooser.in_public(scene, who) for who in holding_up(scene) if not who.hidden]
    choosers = sorted(seen, key=lambda each: not scene.rules.allowance.left(scene, each.who))[:_ASKED]
    alone = len(sides_standing(scene)) < 2
    kinds = ("heal", "drive", "move", "more") if alone else ("attack", "drive", "move", "defend", "more")
    menus = [_menu(kind) for kind in kinds if any(_seems_open(kind, each) for each in choosers)]
    if not alone and any(map(_can_save_somebody, choosers)):
        menus.insert(0, _menu("heal"))
    end_turn, end_fight = Step("End turn", "next"), Step("End fight", "fight", "end")
    if scene.encounter.waiting:  # The answer is the likeliest step, and the fight cannot end before it.
        return [[*_single_taps(scene, seen), end_turn], menus]
    if is_paused(scene):
        return [_led([Step("Auto", "auto"), end_turn]), menus]
    if _is_exploring(scene):
        lead = [*_single_taps(scene, seen), end_turn]
        return [_led(lead), [*menus, end_fight]]
    return [_led([end_fight, end_turn] if alone else [*_single_taps(scene, seen), end_turn]), menus]


def _seems_open(kind: str, chooser: Chooser) -> bool:
    """Whether a ping offers the menu. A concealed combatant always gets Attack, or it would tell of an empty gun."""
    if kind == "attack" and not chooser.scene.reads_figures(PUBLIC, chooser.who):
        return bool(chooser.foes)
    return KINDS[kind].is_open(chooser)


def _can_save_somebody(chooser: Chooser) -> bool:
    """Whether first aid could stop somebody bleeding or dying, as far as the channel knows."""
    scene = chooser.scene
    if not scene.reads_figures(PUBLIC, chooser.who):
        return False
    remedies = (each.plan.remedy for each in _known_treatments(chooser))
    return any(remedy and remedy.saves for remedy in remedies)


def _known_treatments(chooser: Chooser) -> list[Choice]:
    """The treatments that may help at once, for patients whose figures the channel may read."""
    return [
        each for each in open_treatments(chooser) if each.target and chooser.scene.reads_figures(PUBLIC, each.target)
    ]


def _single_taps(scene: AnyScene, due: list[Chooser]) -> list[Step]:
    steps: dict[int | None, Step] = {}
    for chooser in due:
        who = chooser.who
        if who.controller not in steps and len(steps) < _SINGLE_TAPS and (found := tap_for(chooser)):
            named = f"{who.name}: " if scene.turn and scene.turn.side else ""
            steps[who.controller] = Step(named + found.label, "step", found.key, likely=True)
    return list(steps.values())


def _between_fights(scene: AnyScene, *, fight_ended: bool) -> list[list[Step]]:
    foes = foes_in_sight(scene)
    gone = {piece.id for piece in foes}
    party = [who for who in scene.in_the_open if who.id not in gone]
    after, idle = _after_a_fight(scene, party, foes, fight_ended=fight_ended)
    join, add = Step("Join", "menu", "join"), Step("Add foes", "menu", "add")
    before = [add, join] if any(map(scene.stands, party)) else [join, add]
    sides = sides_standing(scene)
    if len(sides) > 1:
        before.insert(0, Step("Roll initiative", "fight", "start"))
    elif sides and not (after or idle):
        before.append(Step("Roll initiative", "fight", "start"))
    if after and (fight_ended or len(sides) < 2):
        lead, rest = [*after, *idle], before
    else:
        lead, rest = before, [*after, *idle]
    drivers = [Chooser.in_public(scene, who) for who in scene.in_the_open if who.seat == DRIVER][:_ASKED]
    if any(map(KINDS["drive"].is_open, drivers)):
        moving = any(vehicle.speed for vehicle in scene.vehicles if not vehicle.hidden)
        lead = [_menu("drive"), *lead] if moving else [*lead, _menu("drive")]
    if _is_exploring(scene) and any(KINDS["move"].is_open(Chooser.in_public(scene, who)) for who in party[:_ASKED]):
        lead, rest = (lead, [_menu("move"), *rest]) if after else ([_menu("move"), *lead], rest)
    return [_led(lead), rest]


def _after_a_fight(
    scene: AnyScene, party: list[AnyCombatant], foes: list[Piece], *, fight_ended: bool
) -> tuple[list[Step], list[Step]]:
    """The steps that tidy up after a fight; and those that never lead, since they could go on for ever."""
    useful, idle = [], []
    is_hurt = any(scene.health(who) in (Health.INJURED, Health.DOWN) for who in party)
    known = [who for who in party[: 2 * _ASKED] if scene.reads_figures(PUBLIC, who)]
    medics = [Chooser.in_public(scene, who) for who in known] if is_hurt else []
    if any(_is_worth_trying(treatment) for medic in medics for treatment in _known_treatments(medic)):
        useful.append(_menu("heal"))
    elif any(map(KINDS["heal"].is_open, medics)):
        idle.append(_menu("heal"))
    if has_loot(scene):
        useful.append(Step("Loot", "menu", "loot"))
    beaten = sum(is_casualty(scene, each) for each in foes)
    if beaten and beaten < len(foes) and not fight_ended:  # The next fight's foes are here already.
        useful.append(Step("Clear casualties", "clear", "casualties"))
    elif beaten or (foes and fight_ended):
        useful.append(Step("Clear the foes", "clear"))
    if is_hurt:
        # Foreseeing a rest takes time, so it is done only when it decides the blue button.
        (useful if useful or would_heal(scene, known) else idle).append(Step("Rest", "menu", "rest"))
    return useful, idle


def _is_worth_trying(treatment: Choice) -> bool:
    """Whether a treatment is likely enough to work. One that may save a life needs less of a chance."""
    saves = treatment.plan.remedy is not None and treatment.plan.remedy.saves
    return treatment.chance >= (_FAIR_CHANCE / 2 if saves else _FAIR_CHANCE)


def _in_an_adventures_fight(rows: list[list[Step]]) -> list[list[Step]]:
    """The fight ends by itself, so Retreat takes the place of End fight."""
    if rows[0][0].verb == "fight":  # It seems over, but a foe is left in the fog.
        return [_led([Step("Seek the foe", "auto"), *rows[0][1:]]), [*rows[1], _RETREAT]]
    return [[_RETREAT if step.verb == "fight" else step for step in row] for row in rows]


def _between_an_adventures_fights(scene: AnyScene, adventure: Adventure, rows: list[list[Step]]) -> list[list[Step]]:
    """The blue button loots and rests once, and goes on. First aid leads only to save a life."""
    usual = {step.detail: step._replace(likely=False) for row in rows for step in row if step.verb == "menu"}
    recruit = [Step("Random character", "adventure", "random"), Step("Join", "menu", "join")]
    party = [who for who in scene.combatants if who.controller is not None]
    is_urgent = any(_can_save_somebody(Chooser.in_public(scene, who)) for who in party[:_ASKED] if scene.stands(who))
    leads = {"heal": is_urgent, "loot": not adventure.has_looted, "rest": scene.clock - adventure.won_at < _RESTED}
    first = [usual[kind] for kind in leads if kind in usual and leads[kind]]
    later = [usual[kind] for kind in leads if kind in usual and not leads[kind]]
    if not any(map(scene.stands, party)):
        return [_led(recruit), [*first, *later, _RETREAT]]
    return [_led([*first, Step("Next fight", "adventure", "next"), *later]), [*recruit, _RETREAT]]


def _is_exploring(scene: AnyScene) -> bool:
    """Only the players' side is in sight, and some of the map is still dark."""
    played = {who.side for who in scene.combatants if who.controller is not None}
    return len(sides := sides_standing(scene)) == 1 and sides <= played and is_unexplored(scene)


def _led(steps: list[Step]) -> list[Step]:
    return [steps[0]._replace(likely=True), *steps[1:]]


def _menu(kind: str) -> Step:
    return Step(KINDS[kind].label, "menu", kind)
