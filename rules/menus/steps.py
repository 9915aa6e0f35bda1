"""What can be done next, as rows of buttons for the newest message. Everybody sees them, so they tell no secret."""

from collections import Counter
from contextlib import suppress
from random import Random
from typing import NamedTuple

from rules.choices.choice import Choice
from rules.choices.chooser import Chooser
from rules.choices.targets import is_fighting
from rules.engine.adventure import Adventure
from rules.engine.orders import AnyOrder, Command
from rules.engine.places.fog import is_unexplored
from rules.engine.plans import plan
from rules.engine.play import Play
from rules.engine.report import PUBLIC, Report, Viewer
from rules.engine.ruleset import Health
from rules.engine.scene import AnyScene
from rules.engine.state import DRIVER, PARTY, AnyCombatant, Piece
from rules.engine.throws import Dice
from rules.menus.acting import open_treatments
from rules.menus.kinds import KINDS
from rules.menus.likeliest import tap_for
from rules.menus.loot import takers
from rules.requests.chosen import read_again
from rules.requests.flow import players_may_end, sides_standing
from rules.requests.perils import would_heal
from rules.requests.roster import foes_in_sight, is_casualty
from rules.tactics import autopilot
from rules.text.names import listed
from rules.text.refusal import Refusal
from rules.text.units import HOUR
from rules.views.order import holding_up

_SINGLE_TAPS = 3  # On a side's turn, one for each of so many users.
_REPEATED = ("attack", "aim", "check", "heal")
_FAIR_CHANCE = 0.25  # First aid that is less likely to work is not pressed on anybody.
_ASKED = 4  # Combatants of one user who are asked whether a menu has anything for them.


class Step(NamedTuple):
    """A button under the newest message, which offers something to do next."""

    label: str
    verb: str
    detail: str = ""
    likely: bool = False
    for_referee: bool = False  # Only a referee may press it.
    users: tuple[int, ...] | None = None  # Those whom it is for. None if it is for anybody.
    number: int | None = None  # What it is drawn for, if not the turn.

    def is_for(self, scene: AnyScene, viewer: Viewer) -> bool:
        """Whether the button is meant for this viewer: a referee if it is `for_referee`, or else one of its `users`.

        With `users` of None, it is for everybody. If one of the users is a referee, any referee may stand in.
        """
        if self.for_referee:
            return viewer.referee
        if self.users is None or viewer.user in self.users:
            return True
        return viewer.referee and any(user in scene.encounter.referees for user in self.users)


_ROLL_INITIATIVE = Step("Roll initiative", "fight", "start", for_referee=True)
_RESTED = 8 * HOUR  # Since an adventure's last fight. Until then, Rest comes before Next fight.


def steps_for(scene: AnyScene, *, fight_ended: bool = False) -> list[list[Step]]:
    """Return the rows of buttons for the newest message: the likeliest next steps, and then the other choices."""
    rows = _in_a_fight(scene) if scene.turn else _between_fights(scene, fight_ended=fight_ended)
    if not (adventure := scene.encounter.adventure):
        return rows
    if scene.turn:
        return [[step for step in row if not step.for_referee] for row in rows]
    return _between_an_adventures_fights(scene, adventure, rows)


def auto_step(scene: AnyScene) -> Step | None:
    """Return the button Auto, which has the bot play the turn.

    Returns None if there is no turn, fewer than two sides stand, or nobody can go on until a hit is answered.
    """
    if not scene.turn or len(sides_standing(scene)) < 2 or autopilot.is_stalled(scene):
        return None
    return Step("Auto", "auto", users=None if is_paused(scene) else _free_users(scene))


def leaving_steps(scene: AnyScene) -> list[Step]:
    """List the button that ends the fight: in an adventure Retreat, for its players, and otherwise End fight.

    End fight is the referee's unless players may end it, and is left out if there is no fight or a hit is waiting.
    """
    if scene.encounter.adventure:
        players = {who.controller for who in scene.combatants if who.controller is not None}
        return [Step("Retreat", "adventure", "retreat", users=tuple(sorted(players)) or None)]
    if not scene.turn or scene.encounter.waiting:
        return []
    return [Step("End fight", "fight", "end", for_referee=not players_may_end(scene))]


def last_side(scene: AnyScene) -> str | None:
    """Name the only side that still fights, or return None if there is not exactly one.

    It is also None if that side has players and some of the map is still dark, since the fog may hide another.
    """
    sides = sides_standing(scene)
    return sides.pop() if len(sides) == 1 and not _is_exploring(scene) else None


def is_paused(scene: AnyScene) -> bool:
    """Whether the bot plays everybody visible in this turn, and so has stopped until somebody asks it to go on.

    It is False while a hit awaits its answer, or if fewer than two sides stand.
    """
    if scene.encounter.waiting or len(sides_standing(scene)) < 2:
        return False
    due = autopilot.due(scene)
    return bool(due) and all(who.hidden or who in due for who in holding_up(scene))


def cut_short(scene: AnyScene, viewer: Viewer) -> list[AnyCombatant]:
    """List the other users' combatants who would lose the rest of their side's turn if this referee ended it now.

    It is empty if the viewer is no referee, the turn is not a whole side's, or only one side still fights.
    """
    if not (viewer.referee and scene.turn and scene.turn.side) or last_side(scene):
        return []
    return [who for who in holding_up(scene) if who.controller not in (None, viewer.user)]


def can_repeat(scene: AnyScene, report: Report) -> Command | None:
    """Return the command, such as `attack`, that a report's Again button would repeat, or None if it should not be
    offered.

    Only an attack, aim, check or treatment is repeated. It must be within the rules now, and not at the fallen.
    """
    if not report.again:
        return None
    play = Play(scene, Viewer(referee=True), Dice(Random(), None))
    with suppress(Refusal):
        orders = read_again(report.again).orders(play)
        command = orders[0].action.command
        if command in _REPEATED and _would_go_through(scene, orders):
            return command
    return None


def _would_go_through(scene: AnyScene, orders: list[AnyOrder]) -> bool:
    """Whether repeating these orders would bend no rule and hit nobody who has fallen. Only the first is planned.

    A treatment may be for the fallen. So that the answer tells no secret, a treatment by or of somebody concealed is
    always False, and any other order of a concealed actor is True only outside a fight.
    """
    first = orders[0]
    pieces = [target.piece for target in first.targets if target.piece]
    if first.action.command == "heal":
        # Whether a concealed patient can be treated again would tell of their wounds.
        known = all(scene.reads_figures(PUBLIC, piece) for piece in (first.actor, *pieces))
        return known and not plan(scene, first).breaches
    if not all(is_fighting(scene, piece) for piece in pieces):
        return False
    if not all(scene.reads_figures(PUBLIC, order.actor) for order in orders):
        return not scene.turn  # Whether they have a shot left is concealed.
    return not plan(scene, first).breaches


def _in_a_fight(scene: AnyScene) -> list[list[Step]]:
    """Return the two rows of buttons during a fight: usually the blue buttons and End turn, and then the menus.

    Auto leads instead if the bot plays the whole turn. Once the fight is won, End fight leads, or in an adventure Seek
    the foe.
    """
    due = [who for who in holding_up(scene) if not who.hidden]
    seen = [Chooser.in_public(scene, who) for who in due]
    is_over = len(sides_standing(scene)) < 2
    menus = _menus_in_a_fight(scene, due, seen, is_over=is_over)
    users = _free_users(scene)
    end_turn = Step("End turn", "next", users=users)
    if is_paused(scene):
        referees = [step._replace(for_referee=True) for step in (end_turn, *menus)]
        return [[Step("Auto", "auto", likely=True)], referees]
    if scene.encounter.waiting:  # The answer is the likeliest step, and the fight cannot end before it.
        taps = _single_taps(scene, seen)
        if users:
            taps.append(end_turn)
        return [taps, menus]
    if not is_over or _is_exploring(scene):
        return [_first_in_blue([*_single_taps(scene, seen), end_turn]), menus]
    next_turn = end_turn._replace(label="Next turn")  # Beside End fight, End turn would be mistaken for it.
    if scene.encounter.adventure:  # Its fight ends by itself, so a foe must be left in the fog.
        return [_first_in_blue([Step("Seek the foe", "auto", users=users), next_turn]), [*menus, *leaving_steps(scene)]]
    return [_first_in_blue([*leaving_steps(scene), next_turn]), menus]


def _menus_in_a_fight(scene: AnyScene, due: list[AnyCombatant], seen: list[Chooser], *, is_over: bool) -> list[Step]:
    """List a button for each menu that has anything for those whose turn it is: Attack, Drive, Move and More.

    First aid leads if it could save somebody, or if the fight `is_over`, when Attack is left out. `seen` holds a
    chooser for each of `due`.
    """
    free = [who for who in due if not scene.awaited([who])]
    free.sort(key=lambda who: not scene.rules.allowance.left(scene, who))
    asked = {who.id for who in _to_ask(free)}
    choosers = [each for each in seen if each.who.id in asked]
    kinds = ["drive", "move", "more"] if is_over else ["attack", "drive", "move", "more"]
    if is_over or any(map(_can_save_somebody, choosers)):
        kinds.insert(0, "heal")
    menus = []
    for kind in kinds:
        menus += _menu(scene, kind, [each for each in choosers if _seems_open(kind, each)], due)
    return menus


def _free_users(scene: AnyScene) -> tuple[int, ...]:
    """Return the users whom the turn is waiting for, except any who must first answer a hit."""
    due = holding_up(scene)
    awaited = scene.users_for(scene.awaited(scene.actors(scene.turn)))
    return tuple(user for user in scene.users_for(due) if user not in awaited)


def _to_ask(people: list[AnyCombatant]) -> list[AnyCombatant]:
    """Return the first four combatants of each user, and twelve at most, since asking a crowd what each
    can do is slow.
    """
    counts = Counter[int | None]()
    asked = []
    for who in people:
        counts[who.controller] += 1
        if counts[who.controller] <= _ASKED:
            asked.append(who)
    return asked[: 3 * _ASKED]


def _seems_open(kind: str, chooser: Chooser) -> bool:
    """Whether the public buttons should offer this kind of menu to the chooser's combatant: it has something for them.

    A concealed one gets Attack if any foe can be attacked, whatever their weapons, or it would tell of an empty gun.
    """
    if kind == "attack" and not chooser.scene.reads_figures(PUBLIC, chooser.who):
        return any(not chooser.scene.awaited([foe.who]) for foe in chooser.foes)
    return KINDS[kind].is_open(chooser)


def _can_save_somebody(chooser: Chooser) -> bool:
    """Whether the chooser's combatant could give first aid now that stops somebody bleeding or dying.

    A healer or patient whose sheet is concealed never counts, since the channel would learn from the answer.
    """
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
    """List the blue buttons of a turn, each the tactic's pick for one combatant.

    A user gets one, and three users at most.
    """
    steps: dict[int | None, Step] = {}
    for chooser in due:
        who = chooser.who
        if who.controller in steps or len(steps) >= _SINGLE_TAPS:
            continue
        if found := tap_for(chooser):
            users = tuple(scene.users_for([who]))
            steps[who.controller] = Step(f"{who.name}: {found.label}", "step", found.key, likely=True, users=users)
    return list(steps.values())


def _between_fights(scene: AnyScene, *, fight_ended: bool) -> list[list[Step]]:
    """Return the rows of buttons outside a fight, such as Join, Add foes, Roll initiative, Loot and Rest."""
    foes = foes_in_sight(scene)
    foe_ids = {piece.id for piece in foes}
    party = [who for who in scene.in_the_open if who.id not in foe_ids]
    after, idle = _after_a_fight(scene, party, foes, fight_ended=fight_ended)
    join = Step("Join", "menu", "join")
    add = Step("Add foes", "add-foes", for_referee=True)
    before = [add, join] if any(map(scene.stands, party)) else [join, add]
    sides = sides_standing(scene)
    if len(sides) > 1:
        before.insert(0, _ROLL_INITIATIVE)
    elif sides and not (after or idle):
        before.append(_ROLL_INITIATIVE)
    if not (foes or after) and any(who.side == PARTY and scene.stands(who) for who in party):
        before.insert(1, Step("Build a fight", "build", for_referee=True, number=0))
    if after and (fight_ended or len(sides) < 2):
        lead = [*after, *idle]
        rest = before
    else:
        lead = before
        rest = [*after, *idle]
    drivers = [Chooser.in_public(scene, who) for who in scene.in_the_open if who.seat == DRIVER][:_ASKED]
    if drive := _menu(scene, "drive", list(filter(KINDS["drive"].is_open, drivers)), party):
        moving = any(vehicle.speed for vehicle in scene.vehicles if not vehicle.hidden)
        lead = [*drive, *lead] if moving else [*lead, *drive]
    if _is_exploring(scene):
        walkers = [Chooser.in_public(scene, who) for who in _to_ask(party)]
        move = _menu(scene, "move", list(filter(KINDS["move"].is_open, walkers)), party)
        if after:
            rest = [*move, *rest]
        else:
            lead = [*move, *lead]
    return [_first_in_blue(lead), rest]


def _after_a_fight(
    scene: AnyScene, party: list[AnyCombatant], foes: list[Piece], *, fight_ended: bool
) -> tuple[list[Step], list[Step]]:
    """Return two lists of the buttons that tidy up after a fight: First aid, Loot, Clear the foes and Rest.

    Those in the first list are worth pressing now. Those in the second never lead, since they could go on for ever.
    """
    useful: list[Step] = []
    idle: list[Step] = []
    is_hurt = any(scene.health(who) in (Health.INJURED, Health.DOWN) for who in party)
    known = [who for who in party[: 2 * _ASKED] if scene.reads_figures(PUBLIC, who)]
    medics = [Chooser.in_public(scene, who) for who in known] if is_hurt else []
    first_aid = _menu(scene, "heal", list(filter(KINDS["heal"].is_open, medics)), party)
    if any(_is_worth_trying(treatment) for medic in medics for treatment in _known_treatments(medic)):
        useful += first_aid
    else:
        idle += first_aid
    useful += _for_the_able(scene, Step("Loot", "menu", "loot"), takers(scene), party)
    clear = Step("Clear the foes", "clear", for_referee=True, number=scene.encounter.serial)
    beaten = sum(is_casualty(scene, each) for each in foes)
    if beaten and beaten < len(foes) and not fight_ended:  # The next fight's foes are here already.
        useful.append(clear._replace(label="Clear casualties", detail="casualties"))
    elif beaten or (foes and fight_ended):
        useful.append(clear)
    rest = Step("Rest", "menu", "rest", for_referee=not scene.encounter.adventure)
    if is_hurt:
        # Foreseeing a rest takes time, so it is done only when it decides the blue button.
        if useful or would_heal(scene, known):
            useful.append(rest)
        else:
            idle.append(rest)
    elif any(scene.rules.time.is_weary(scene, who) for who in known):
        idle.append(rest)
    return useful, idle


def _is_worth_trying(treatment: Choice) -> bool:
    """Whether a treatment is likely enough to work. One that may save a life needs less of a chance."""
    saves = treatment.plan.remedy is not None and treatment.plan.remedy.saves
    return treatment.chance >= (_FAIR_CHANCE / 2 if saves else _FAIR_CHANCE)


def _between_an_adventures_fights(scene: AnyScene, adventure: Adventure, rows: list[list[Step]]) -> list[list[Step]]:
    """Return an adventure's rows of buttons between fights, keeping only First aid, Loot and Rest of the usual `rows`.

    The blue button is the first that applies of: First aid to save a life, Loot and Rest if not yet done, and Next
    fight. Random character, Join and Retreat follow. If no player's combatant stands, Random character leads and there
    is no Next fight.
    """
    steps = [step for row in rows for step in row]
    usual = {step.detail: step._replace(likely=False) for step in steps if step.verb == "menu"}
    recruit = [Step("Random character", "adventure", "random"), Step("Join", "menu", "join")]
    party = [who for who in scene.combatants if who.controller is not None]
    is_urgent = any(_can_save_somebody(Chooser.in_public(scene, who)) for who in party[:_ASKED] if scene.stands(who))
    leads = {"heal": is_urgent, "loot": not adventure.has_looted, "rest": scene.clock - adventure.won_at < _RESTED}
    first = [usual[kind] for kind in leads if kind in usual and leads[kind]]
    later = [usual[kind] for kind in leads if kind in usual and not leads[kind]]
    if not any(map(scene.stands, party)):
        return [_first_in_blue(recruit), [*first, *later, *leaving_steps(scene)]]
    next_fight = Step("Next fight", "adventure", "next", users=tuple(scene.users_for(party)))
    return [_first_in_blue([*first, next_fight, *later]), [*recruit, *leaving_steps(scene)]]


def _is_exploring(scene: AnyScene) -> bool:
    """Whether only one side stands in sight, it has a player's combatant, and some of the map is still dark."""
    played = {who.side for who in scene.combatants if who.controller is not None}
    sides = sides_standing(scene)
    return len(sides) == 1 and sides <= played and is_unexplored(scene)


def _first_in_blue(steps: list[Step]) -> list[Step]:
    """Return the buttons with the first marked as the likeliest, which draws it blue."""
    return [steps[0]._replace(likely=True), *steps[1:]]


def _menu(scene: AnyScene, kind: str, able: list[Chooser], everybody: list[AnyCombatant]) -> list[Step]:
    """Return a one-item list of the button that opens this kind of menu, or an empty list if `able` is empty.

    The button is meant for the users of the `able` combatants. `everybody` is all who might have used it: if one of
    their users has nobody able, the label names who is, as in `First aid (Mara)`.
    """
    return _for_the_able(scene, Step(KINDS[kind].label, "menu", kind), [each.who for each in able], everybody)


def _for_the_able(scene: AnyScene, step: Step, able: list[AnyCombatant], everybody: list[AnyCombatant]) -> list[Step]:
    """Return a one-item list of the button, meant for the users of the `able` combatants; or an empty list if there are
    none.

    If some user of `everybody` has nobody able, the label names who is, as in `Loot (Mara)`.
    """
    if not able:
        return []
    label = step.label
    users = scene.users_for(able)
    if set(scene.users_for(everybody)) - set(users):
        names: dict[int | None, str] = {}
        for who in able:
            names.setdefault(who.controller, who.name)
        label += f" ({listed(list(names.values()), most=3)})"
    return [step._replace(label=label, users=tuple(users))]
