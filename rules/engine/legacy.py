"""Carrying orders out: what goes with every action, whatever the ruleset."""

from dataclasses import replace

from rules.engine.orders import AnyOrder
from rules.engine.play import AnyPlay
from rules.engine.state import AnyCombatant, AnyEncounter
from rules.engine.words import AIMED, Situation
from rules.text.refusal import BadFace, Refusal


def carry_out(play: AnyPlay, order: AnyOrder) -> None:
    action, actor, turn = order.action, order.actor, play.turn
    admit(play, order)
    if action.reveals and actor.hidden:
        _reveal(play, actor)
    if AIMED in order.situation:
        take_aim(play, order)
    play.rules.combat.before_action(play, order)
    ranges = dict(play.encounter.ranges)
    action.plan(play, order)
    _remember(play, order, ranges)
    if turn and play.turn is turn and not action.any_time and not action.answers and actor.id not in turn.acted:
        turn.acted.append(actor.id)


def admit(play: AnyPlay, order: AnyOrder) -> None:
    """Refuse what cannot be done at all, and flag what is off turn."""
    action, actor = order.action, order.actor
    if action.answers and order.waiting is None:
        raise Refusal(f"No attack is waiting for {actor.name}'s answer.")
    if not action.while_helpless and (reason := play.rules.vitals.unable(play, actor)):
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
    targets = [
        target for target in order.targets[:1] if aim.targets != "none" and (aim.takes_any_target or target.combatant)
    ]
    aiming = replace(order, action=aim, targets=targets, situation=Situation(), dm=0)
    play.rules.combat.before_action(play, aiming)
    told = len(play.report.lines)
    aim.plan(play, aiming)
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
            play.space.set_range(order.actor, piece, order.range)


def carry_out_each(play: AnyPlay, orders: list[AnyOrder]) -> None:
    """One who cannot is passed over, since an earlier one's dice may be the reason."""
    refusals = []
    before = play.encounter.model_dump_json()
    for order in orders:
        told, harmed = len(play.report.lines), len(play.report.harm)
        try:
            carry_out(play, order)
        except BadFace:
            raise
        except Refusal as refusal:
            refusals.append(refusal)
            _put_back(play.encounter, before)
            del play.report.lines[told:], play.report.harm[harmed:]
            play.to_caller().tell("flag", f"{order.actor.name} is passed over. {refusal}")
        else:
            before = play.encounter.model_dump_json()
    if len(refusals) == len(orders):
        raise refusals[0]


def _put_back(encounter: AnyEncounter, document: str) -> None:
    """In place, since the orders still to come hold the combatants and vehicles themselves."""
    if encounter.model_dump_json() == document:
        return
    old = encounter.model_validate_json(document)
    for pieces, old_pieces in ((encounter.combatants, old.combatants), (encounter.vehicles, old.vehicles)):
        for piece, old_piece in zip(pieces, old_pieces, strict=True):
            vars(piece).update(vars(old_piece))
    vars(encounter).update(vars(old), combatants=encounter.combatants, vehicles=encounter.vehicles)
