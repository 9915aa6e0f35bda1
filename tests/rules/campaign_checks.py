"""What holds after every step of the random campaign."""

import re
from collections import Counter

from rules.engine.report import PUBLIC, Viewer
from rules.engine.state import PARTY, Combatant
from rules.files.encounters.export import export_file
from rules.files.encounters.preps import LoadPrep
from rules.requests.absence import ComeBack, GoAway
from rules.requests.giving import Give
from rules.requests.maps import NewMap, RemoveMap
from rules.requests.roster import ClearFoes, Remove
from rules.requests.staging import UseFight
from rules.views.board import board_of
from rules.views.stash import WORLD, totals
from tests.rules.campaign import check, everybody
from tests.rules.random_fight import PLAYERS

PAY = 7  # The credits in each payment from the world, or to it.
MAY_DISCARD = (Remove, ClearFoes, UseFight)
_MADE_UP = re.compile(r"[A-Z][a-z]+[0-9]+x(?: [0-9]+)?")  # From `Campaign.new_name`.


def wealth(pieces):
    """Money and items, by name."""
    held = Counter()
    for who in pieces:
        for item in who.sheet.items if isinstance(who, Combatant) else ():
            held[item.name] += item.amount
    return held


def stashed(scene):
    return Counter({item.name: item.amount for item in totals(scene.encounter.stash)})


@check
def money_and_items_are_conserved(campaign, step):
    """Newcomers bring their own, and only a removal or the world gives or takes any."""
    before, after = everybody(step.before), everybody(step.after)
    gone = [piece for piece in before.values() if piece.id not in after]
    assert not gone or isinstance(step.request, MAY_DISCARD), "somebody vanished"
    stayed = before.keys() & after.keys()
    had = wealth(before[each] for each in stayed) + stashed(step.before)
    has = wealth(after[each] for each in stayed) + stashed(step.after)
    if isinstance(step.request, Give) and step.request.who == WORLD:
        had["Cr"] += PAY
    if isinstance(step.request, Give) and step.request.to == WORLD:
        has["Cr"] += PAY
    # A second weapon of one name is kept as an item in some games, so it is not counted in either form.
    reader = step.after.rules.sheets
    for who in (*before.values(), *after.values()):
        for name in reader.gear(who.sheet) if isinstance(who, Combatant) else ():
            del had[name], has[name]
    assert had == has, "wealth changed"
    if isinstance(step.request, ClearFoes) and wealth(piece for piece in gone if piece.id in campaign.facts.slain):
        assert any(line.kind == "flag" for line in step.report.lines), "loot was discarded without a word"


@check
def the_dead_stay_dead(campaign, step):
    slain = campaign.facts.slain
    slain -= step.touches
    for who in step.after.combatants:
        assert who.id not in slain or step.after.health(who).fallen, f"{who.name} rose from the dead"


def changes_ground(step):
    before, after = step.before.encounter.map, step.after.encounter.map
    if isinstance(step.request, LoadPrep):
        return after is not None and (before is None or before.name != after.name)
    return isinstance(step.request, NewMap | RemoveMap)


@check
def only_those_who_are_present_act(campaign, step):
    behind = campaign.facts.left_behind
    behind -= step.touches
    if changes_ground(step):
        behind.update(who.id for who in step.before.combatants if who.fogged and who.at)
        if isinstance(step.request, LoadPrep):
            behind.update(who.id for who in step.before.combatants if who.side != PARTY)
    before = everybody(step.before)
    for who in step.after.combatants:
        assert who.id not in behind, f"{who.name} was left behind, and is here"
        was = before.get(who.id)
        if was and was.initiative is None and who.initiative is not None and who.id not in step.touches:
            is_beaten = was.left or who.id in campaign.facts.slain
            assert not is_beaten, f"{who.name} is beaten, and rolled initiative"


@check
def allies_are_not_doubled(campaign, step):
    allies = Counter(who.name.split()[0] for who in step.after.combatants if who.side == PARTY)
    before = Counter(who.name.split()[0] for who in step.before.combatants if who.side == PARTY)
    if isinstance(step.request, LoadPrep):
        assert all(allies[name] <= count for name, count in before.items()), "a prep doubled an ally"


@check
def players_learn_only_of_what_they_have_found(campaign, step):
    if changes_ground(step):
        unfound = {who.id for who in step.before.combatants if who.fogged and who.at}
        assert not [who for who in step.after.in_the_open if who.id in unfound], "a map change showed the unfound"
    require_no_leak(campaign, step.report)


def require_no_leak(campaign, report):
    """No report, tracker or export that a player reads names anybody who has never been in the open."""
    scene, player = campaign.scene, Viewer(campaign.one(PLAYERS))
    texts = [repr(report.seen_by(player)), repr(report.call), repr(board_of(scene, PUBLIC))]
    if campaign.chance(0.1):
        texts.append(export_file(scene, player)[1].decode())
    stems = {name.split()[0] for name in campaign.found}
    for name in _MADE_UP.findall(" ".join(texts)):
        assert name.split()[0] in stems, f"a player reads of {name}, whom nobody has found"


@check
def an_absence_is_no_undo_step(campaign, step):
    if isinstance(step.request, GoAway | ComeBack) and not step.before.fight:
        assert step.report.undoable_from is None
