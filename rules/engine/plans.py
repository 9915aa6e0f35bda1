"""Plan, then resolve: what goes with every action, whatever the ruleset."""

from rules.engine.hiding import reveal
from rules.engine.numbering import renumber
from rules.engine.options import STRICT
from rules.engine.orders import AnyOrder, AnyPlan
from rules.engine.places.contact import plan_in_place
from rules.engine.places.fog import is_foggy
from rules.engine.places.noise import make_noise
from rules.engine.play import AnyPlay
from rules.engine.report import PUBLIC
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant, Piece
from rules.engine.words import AIMED
from rules.space.model import Shot
from rules.space.squares import centre, square_of
from rules.text.refusal import Refusal


def plan(scene: AnyScene, order: AnyOrder) -> AnyPlan:
    """Work the order out up to the dice, or refuse it. It rolls nothing and changes nothing."""
    _admit(scene, order)
    scene.rules.combat.admit(scene, order)
    return _with_common_breaches(scene, plan_in_place(scene, order))


def _with_common_breaches(scene: AnyScene, planned: AnyPlan) -> AnyPlan:
    """Return the plan with the breaches that any action may have: off turn, overspent, or at one who has fled."""
    order = planned.order
    action = order.action
    actor = order.actor
    excused = actor.hidden or action.any_time or action.answers or planned.any_time
    off_turn = None
    if not (excused or scene.is_turn_of(actor) or order.situation.last_of(action.off_turn_words)) and scene.turn:
        off_turn = f"{actor.name} acts off turn."
    overspent = scene.rules.allowance.overspent(scene, actor, planned.cost)
    target = order.targets[0].combatant if planned.threat and order.targets else None
    gone = f"{target.name} has fled." if target and target.left == "fled" and not target.hidden else None
    planned.breaches = [*filter(None, (off_turn, overspent, gone)), *planned.breaches]
    return planned


def try_plan(scene: AnyScene, order: AnyOrder) -> AnyPlan | None:
    """Plan an order, breaches and all, or return None if it would be refused."""
    try:
        return plan(scene, order)
    except Refusal:
        return None


def allowed_plan(scene: AnyScene, order: AnyOrder) -> AnyPlan:
    """Plan an order, and refuse one that bends a rule if the option `strict` is on.

    Otherwise a breach is only flagged.
    """
    planned = plan(scene, order)
    if planned.breaches:
        refuse_if_strict(scene, planned.breaches[0])
    return planned


def refuse_if_strict(scene: AnyScene, breach: str) -> None:
    """Refuse with the breach as the reason if the option strict is on, and otherwise do nothing."""
    if scene.option(STRICT):
        raise Refusal(f"{breach} The option strict is on; a referee can turn it off.")


def resolve(play: AnyPlay, planned: AnyPlan) -> None:
    """Carry a plan out: spend its cost, roll, change the scene and report.

    It never refuses, though a typed die may turn out to show a face that it lacks. It also flags the plan's breaches,
    reveals a hidden actor if the action does, and notes that they have acted.
    """
    if planned.halt and (shorter := planned.halt(play)):
        planned = _with_common_breaches(play, shorter)
    order = planned.order
    turn = play.turn
    action = order.action
    actor = order.actor
    if action.reveals and actor.hidden:
        renumber(play, _with_vehicle(play, actor))
        for piece in _with_vehicle(play, actor):
            reveal(play, piece, is_acting=planned.cost > 0)
        play.about(actor).tell("flag", f"{actor.name} comes out of hiding.")
    # A breach may give the target's name or range, so it is as secret as the target.
    target = order.targets[0].piece if order.targets else None
    for breach in planned.breaches:
        play.about(actor, target).tell("flag", breach)
    if AIMED in order.situation and not play.rules.actions_of("aim"):
        play.about(actor, target).tell("flag", play.rules.lacking("aim"))
    _remember(play, order)
    play.rules.combat.before_action(play, order)
    if play.fight:
        actor.sheet.spent += planned.cost  # It may be more than is left, since going over is only flagged.
    if planned.threat:
        _mark_shot(play, order, is_melee=planned.threat.melee)
    play.attacker = actor.id
    planned.resolve(play)
    play.attacker = None
    if planned.threat and is_foggy(play):
        make_noise(play, order)
    is_a_deed = not (action.any_time or action.answers or planned.any_time)
    if turn and play.turn is turn and is_a_deed and actor.id not in turn.acted:
        turn.acted.append(actor.id)


def carry_out(play: AnyPlay, orders: list[AnyOrder]) -> None:
    """Plan and resolve each order in turn.

    Refuses only if every one is refused. Otherwise an actor who cannot is passed over, since an earlier one's dice may
    be the reason.
    """
    refusals = []
    # Before any plan is made, since a plan may hold its actor's name.
    if emerging := [order.actor for order in orders if order.action.reveals and order.actor.hidden]:
        renumber(play, emerging)
    for order in orders:
        try:
            planned = allowed_plan(play, order)
        except Refusal as refusal:
            refusals.append(refusal)
            play.to_caller().tell("flag", f"{order.actor.name} is passed over. {refusal}")
        else:
            resolve(play, planned)
    if len(refusals) == len(orders):
        raise refusals[0]


def _with_vehicle(scene: AnyScene, who: AnyCombatant) -> list[Piece]:
    """List the combatant, and the vehicle that they are aboard if there is one."""
    vehicle = scene.vehicle_of(who)
    return [who, vehicle] if vehicle else [who]


def _admit(scene: AnyScene, order: AnyOrder) -> None:
    """Refuse an order that no ruleset allows.

    That is one from a combatant who cannot act or has left the fight, an answer with no attack waiting, or an attack or
    contest against oneself.
    """
    action = order.action
    actor = order.actor
    if action.answers and order.waiting is None:
        raise Refusal(f"No attack is waiting for {actor.name}'s answer.")
    if not action.while_helpless and (reason := scene.rules.vitals.unable(scene, actor)):
        raise Refusal(f"{actor.name} is {reason} and cannot act.")
    if actor.left and scene.fight and not (action.any_time or action.answers or action.while_helpless):
        raise Refusal(f"{actor.name} has {actor.left}. A referee brings them back with /encounter edit: rejoin.")
    if order.against is actor:
        raise Refusal(f"{actor.name} cannot be both sides of a contest. Name somebody else in against.")
    if action.command == "attack" and order.targets[0].piece is actor:
        raise Refusal(f"{actor.name} cannot attack {actor.name}. Name another target, or say who attacks.")


def _mark_shot(play: AnyPlay, order: AnyOrder, *, is_melee: bool) -> None:
    """Keep the line of an attack for the picture, if it is at a distance and the players can see both its ends."""
    space = play.space
    target = next(iter(order.targets), None)
    if space.map is None or target is None or is_melee:
        return
    start = space.place(order.actor)
    end = centre(target.square) if target.square else space.place(target.piece)
    if start is None or end is None or start == end:
        return
    is_hidden = any(piece and not play.sees(PUBLIC, piece) for piece in (order.actor, target.piece))
    if not (is_hidden or space.is_dark(PUBLIC, square_of(start)) or space.is_dark(PUBLIC, square_of(end))):
        space.map.shot = Shot(start=start, end=end, clock=play.clock)


def _remember(play: AnyPlay, order: AnyOrder) -> None:
    """Keep the first target of an attack or aim as the actor's last, and a typed range as that to each target.

    This comes before the action, so that one which moves anybody, as a shove does, has the last word on the range.
    """
    pieces = [target.piece for target in order.targets if target.piece and target.piece is not order.actor]
    if pieces and order.action.command in ("attack", "aim"):
        order.actor.last_target = pieces[0].id
    if order.range is not None:
        for piece in pieces:
            play.space.set_range(order.actor, piece, order.range)
