"""Plan, then resolve: what goes with every action, whatever the ruleset."""

from rules.engine.discretion import concerns_the_hidden, unless_seen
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
    """Check an order and work it out as far as the dice, or refuse it.

    It rolls nothing and changes nothing. Rules that the order only bends, such as acting off turn, are listed in the
    plan's `breaches`.
    """
    _admit(scene, order)
    scene.rules.combat.admit(scene, order)
    return _with_common_breaches(scene, plan_in_place(scene, order))


def _with_common_breaches(scene: AnyScene, planned: AnyPlan) -> AnyPlan:
    """Add to a plan the breaches that any action may have, and return it.

    They are acting off turn, spending more actions than are left, and attacking one who has fled.
    """
    order = planned.order
    actor = order.actor
    breaches = []
    if _is_off_turn(scene, planned):
        breaches.append(f"{actor.name} acts off turn.")
    if overspent := scene.rules.allowance.overspent(scene, actor, planned.cost):
        breaches.append(overspent)
    target = order.targets[0].combatant if planned.threat and order.targets else None
    if target and target.left == "fled" and not target.hidden:
        breaches.append(f"{target.name} has fled.")
    breaches += planned.breaches
    planned.breaches = breaches
    return planned


def _is_off_turn(scene: AnyScene, planned: AnyPlan) -> bool:
    """Whether a plan needs its actor's turn, and a fight is at somebody else's.

    It is False for a hidden actor, and for an order with one of its action's `off_turn_words`.
    """
    order = planned.order
    if order.actor.hidden or scene.is_turn_of(order.actor) or not _takes_a_turn(planned):
        return False
    return scene.turn is not None and not order.situation.last_of(order.action.off_turn_words)


def _takes_a_turn(planned: AnyPlan) -> bool:
    """Whether a plan is something done with a turn, and not a reaction or anything else allowed at any time."""
    action = planned.order.action
    return not (action.any_time or action.answers or planned.any_time)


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
        raise scene.refusal(f"{breach}", "The option strict is on; a referee can turn it off.")


def resolve(play: AnyPlay, planned: AnyPlan) -> None:
    """Carry a plan out: flag its breaches, spend its cost if a fight is on, roll, change the scene and report.

    It also reveals a hidden actor if the action does, remembers the target and any typed range, and notes that the
    actor has acted. An attack is marked on the map, and alerts those in the fog who hear it. A move is cut short if it
    brings somebody in the fog into sight. Players are not told how a contest with somebody hidden, or an action on the
    hidden alone, turns out, unless it changes something in the open. It never refuses, though a typed die may turn out
    to show a face that it lacks.
    """
    if planned.halt and (shorter := planned.halt(play)):
        planned = _with_common_breaches(play, shorter)
    order = planned.order
    turn = play.turn
    actor = order.actor
    if order.action.reveals and actor.hidden:
        _come_out_of_hiding(play, actor, is_acting=planned.cost > 0)
    _flag_breaches(play, planned)
    _remember(play, order)
    play.rules.combat.before_action(play, order)
    if play.fight:
        actor.sheet.spent += planned.cost  # It may be more than is left, since going over is only flagged.
    if planned.threat and play.is_watched:
        _mark_shot(play, order, is_melee=planned.threat.melee)
    play.attacker = actor.id
    if play.is_watched and concerns_the_hidden(order):
        with unless_seen(play, actor):
            planned.resolve(play)
    else:
        planned.resolve(play)
    play.attacker = None
    if planned.threat and is_foggy(play):
        make_noise(play, order)
    if turn and play.turn is turn and _takes_a_turn(planned) and actor.id not in turn.acted:
        turn.acted.append(actor.id)


def _come_out_of_hiding(play: AnyPlay, who: AnyCombatant, *, is_acting: bool) -> None:
    """Reveal a hidden combatant and any vehicle that they are aboard, and report it.

    They take the lowest number among their hidden namesakes, and a vehicle that they drive joins their side. With
    `is_acting`, or if they have spent an action already, they count as having had this round's turn.
    """
    vehicle = play.vehicle_of(who)
    pieces: list[Piece] = [who, vehicle] if vehicle else [who]
    renumber(play, pieces)
    for piece in pieces:
        reveal(play, piece, is_acting=is_acting)
    play.about(who).tell("flag", f"{who.name} comes out of hiding.")


def _flag_breaches(play: AnyPlay, planned: AnyPlan) -> None:
    """Report each rule that a plan bends, and the word `aimed` in a game that has no aiming."""
    order = planned.order
    # A breach may give the target's name or range, so it is as secret as the target.
    target = order.targets[0].piece if order.targets else None
    for breach in planned.breaches:
        play.about(order.actor, target).tell("flag", breach)
    if AIMED in order.situation and not play.rules.actions_of("aim"):
        play.about(order.actor, target).tell("flag", play.rules.lacking("aim"))


def carry_out(play: AnyPlay, orders: list[AnyOrder]) -> None:
    """Plan and resolve each order in turn. One that is refused is passed over, with a note to the caller.

    An earlier order's dice may be the reason for that. If every order is refused, the first refusal is raised. Actors
    who are about to come out of hiding first take the lowest numbers among their namesakes.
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


def _admit(scene: AnyScene, order: AnyOrder) -> None:
    """Refuse an order that no ruleset allows.

    That is an answer with no attack waiting, an attack or contest against oneself, or an order from a combatant who
    cannot act or has left a fight in progress. The last two may still do an action marked `while_helpless`, and one who
    has left may also answer a hit or do what is allowed at any time.
    """
    action = order.action
    actor = order.actor
    if action.answers and order.waiting is None:
        raise Refusal(f"No attack is waiting for {actor.name}'s answer.")
    if not action.while_helpless and (reason := scene.rules.vitals.unable(scene, actor)):
        raise Refusal(f"{actor.name} is {reason} and cannot act.")
    if actor.left and scene.fight and not (action.any_time or action.answers or action.while_helpless):
        raise scene.refusal(
            f"{actor.name} has {actor.left}.", "A referee brings them back with /encounter edit: rejoin."
        )
    if order.against is actor:
        raise Refusal(f"{actor.name} cannot be both sides of a contest. Name somebody else in against.")
    if action.command == "attack" and order.targets[0].piece is actor:
        raise Refusal(f"{actor.name} cannot attack {actor.name}. Name another target, or say who attacks.")


def _mark_shot(play: AnyPlay, order: AnyOrder, *, is_melee: bool) -> None:
    """Store an attack's line on the map in place of the last shot's, for the picture.

    It does nothing for melee, or unless the players can see both ends.
    """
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
