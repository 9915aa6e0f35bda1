"""What using an action costs: the turn's action, a bonus action or a reaction; a counter or an item; a charge."""

import re
from dataclasses import dataclass, field
from typing import Literal

from rules.sheets import items
from rules.text import Refusal, exact
from .attack_model import Attack
from .sheet import Fighter, Order, Play, Scene, Sheet

REACTION: Literal["reaction"] = "reaction"
BONUS_ACTION: Literal["bonus action"] = "bonus action"
RUN: Literal["run"] = "run"
ONGOING = "ongoing"  # The situation word that uses a spell again while it lasts, with no slot.
RITUAL = "ritual"  # The situation word that casts a spell with no slot.
SLOT = "slot"  # The situation word that casts a spell from a higher slot: `slot 4`.

_LEVELLED = re.compile(r"(.+) ([0-9]{1,2})")  # A counter with a level: `Slots 3`.


@dataclass(slots=True)
class Price:
    """What one use of an action will cost its user. `breaches` has a warning for each thing that they cannot pay."""

    who: Fighter
    action: Attack
    actions: int = 1  # How many of the turn's actions it takes.
    takes: Literal["bonus action", "reaction"] | None = None
    any_time: bool = False  # It may be used outside its user's turn.
    counter: str | None = None  # The name of the counter that pays for it.
    item: str | None = None  # A carried thing that is used up, where no counter has its name.
    levels_higher: int = 0  # How far the slot that pays is above the spell's own level.
    breaches: list[str] = field(default_factory=list)

    def pay(self, play: Play) -> None:
        """Spend the counter or item and the charge, and in a fight the bonus action or reaction. Report what is left.

        Actions that recharge with this one are spent with it. The engine counts the turn's action.
        """
        who = self.who
        action = self.action
        sheet = who.sheet
        if self.takes and play.fight and self.takes not in (sheet.taken or ()):
            sheet.taken = [*(sheet.taken or ()), self.takes]
        if self.counter:
            counter = sheet.counters[self.counter]
            counter.left = max(0, counter.left - (action.spends or 1))
            play.figures_of(who).note(f"{who.name}: {self.counter} {counter.left}/{counter.full}.")
        if self.item:
            items.add(sheet, self.item, -(action.spends or 1))
            left = items.held(sheet, self.item) or f"no {self.item}"
            play.figures_of(who).note(f"{who.name} has {left} left.")
        if limit := _most_uses(action):
            used = min(limit, _used(sheet, action) + 1)
            sheet.used = (sheet.used or {}) | {each.name: used for each in recharge_group(sheet, action)}
            play.figures_of(who).note(f"{who.name}: {supply(sheet, action)}.")


def price(scene: Scene, order: Order, action: Attack) -> Price:
    """Work out what the order's actor must pay to use an action, with a breach for each thing that they lack.

    Nothing is paid yet. Refuse the word `slot`, `ritual` or `ongoing` for an action that it does not fit.
    """
    who = order.actor
    cost = Price(who, action)
    _price_the_time(scene, order, cost)
    uses = action.uses
    if uses is None and "legendary" in action.switches:
        uses = exact(scene.catalogue.figures.legendary, who.sheet.counters)
    if RITUAL in order.situation:
        _price_a_ritual(scene, order, cost)
    elif ONGOING in order.situation:
        _price_an_ongoing_spell(scene, order, cost)
    elif uses:
        _price_the_counter(order, cost, uses)
    elif SLOT in order.situation:
        raise Refusal(f"{action.name} uses no slot, so leave the word slot out.")
    if is_spent(who.sheet, action):
        lack = "has not recharged" if action.recharge else "is spent until a rest"
        cost.breaches.append(f"{who.name}'s {action.name} {lack}.")
    return cost


def must_pay_to_run(scene: Scene, who: Fighter) -> bool:
    """Whether running would take a combatant's action.

    It does so only in a fight, for their first run of a turn, in a game whose figures say so.
    """
    return bool(scene.catalogue.figures.running_takes_action and scene.fight) and RUN not in (who.sheet.taken or ())


def _price_the_time(scene: Scene, order: Order, cost: Price) -> None:
    """Set on `cost` whether the use takes an action, a bonus action or a reaction; a legendary one takes none.

    Flag a bonus action or reaction that is already taken, and a legendary action in its user's own turn.
    """
    who = order.actor
    switches = cost.action.switches
    if "legendary" in switches:
        cost.actions = 0
        cost.any_time = True
        if scene.turn and scene.turn.actor == who.id:
            cost.breaches.append(f"{cost.action.name} is legendary, and so is for the end of another's turn.")
    elif REACTION in switches or REACTION in order.situation:
        cost.actions = 0
        cost.any_time = True
        cost.takes = REACTION
    elif "bonus" in switches or BONUS_ACTION in order.situation:
        cost.actions = 0
        cost.takes = BONUS_ACTION
    if scene.fight and cost.takes in (who.sheet.taken or ()):
        cost.breaches.append(f"{who.name} has taken a {cost.takes} since their turn began.")


def _price_a_ritual(scene: Scene, order: Order, cost: Price) -> None:
    """Check a casting as a ritual, which spends no slot, and in a fight flag on `cost` that it takes too long.

    Refuse a spell that is not listed as a ritual, and the word `slot`.
    """
    name = cost.action.name
    if not scene.catalogue.facts_of(name).ritual:
        raise Refusal(f"{name} is not listed as a ritual, so leave that word out.")
    if SLOT in order.situation:
        raise Refusal("A ritual uses no slot, so leave one of those words out.")
    if scene.fight:
        cost.breaches.append("A ritual takes 10 minutes more, which is too long for a fight.")


def _price_an_ongoing_spell(scene: Scene, order: Order, cost: Price) -> None:
    """Check another use of a spell that lasts, which spends no slot, and set on `cost` how much higher it was cast.

    Flag a breach if it needs concentration and its user is not keeping it up. Refuse a spell that is not listed as one
    that repeats, and a `slot` that `counter_for` refuses.
    """
    who = order.actor
    action = cost.action
    if not scene.catalogue.facts_of(action.name).repeats:
        raise Refusal(f"{action.name} is not listed as a spell that can be used again, so leave {ONGOING} out.")
    if action.uses:
        _, cost.levels_higher = counter_for(who.sheet, action.uses, order.situation.number(SLOT) or None)
    if "concentration" in action.switches and not any(effect.holds == action.name for effect in who.effects):
        cost.breaches.append(f"{who.name} is not concentrating on {action.name}.")


def _price_the_counter(order: Order, cost: Price, uses: str) -> None:
    """Set on `cost` the counter, or failing that the carried item, that pays for the use, and any higher level.

    Flag a breach if there is neither, or too little. Refuse a `slot` in the order that `counter_for` refuses.
    """
    who = order.actor
    action = cost.action
    cost.counter, cost.levels_higher = counter_for(who.sheet, uses, order.situation.number(SLOT) or None)
    carried = items.held(who.sheet, uses) if cost.counter is None else None
    if carried and carried.amount >= (action.spends or 1):
        cost.item = carried.name
    elif cost.counter is None:
        held = f"only {carried}" if carried else "none"
        cost.breaches.append(f"{action.name} uses {uses}, and {who.name}'s sheet has {held}.")
    elif who.sheet.counters[cost.counter].left < (action.spends or 1):
        slots = _slots_from(who.sheet, cost.counter)
        higher = [level for level, name in slots.items() if who.sheet.counters[name].left]
        advice = f" The situation “{SLOT} {higher[0]}” uses a higher one." if higher else ""
        cost.breaches.append(f"{who.name} has no {cost.counter} left for {action.name}.{advice}")


def counter_for(sheet: Sheet, uses: str, level: int | None = None) -> tuple[str | None, int]:
    """Return the name of the sheet's counter that pays for `uses`, or None, and how many levels above `uses` it is.

    For `Slots 1`, a sheet that has only `Slots 3` gives `("Slots 3", 2)`: its lowest level that will do, even if that
    is empty. `level` asks for one in particular, and is refused if the sheet lacks it or the counter has no levels.
    """
    match = _LEVELLED.fullmatch(uses)
    if match is None:
        if level:
            raise Refusal(f"{uses} has no levels, so leave the word slot out.")
        return exact(uses, sheet.counters), 0
    least = int(match[2])
    slots = _slots_from(sheet, uses)
    if level and level not in slots:
        raise Refusal(f"That takes {uses} or higher, and the sheet has no {match[1]} {level} that would do.")
    level = level or min(slots, default=None)
    return (None, 0) if level is None else (slots[level], level - least)


def _slots_from(sheet: Sheet, uses: str) -> dict[int, str]:
    """Map each level to the name of a sheet's counter, for `uses` (such as `Slots 3`) and higher levels, lowest first.

    It is empty if `uses` has no level.
    """
    wanted = _LEVELLED.fullmatch(uses)
    if wanted is None:
        return {}
    slots = {}
    for name in sheet.counters:
        held = _LEVELLED.fullmatch(name)
        if held and exact(wanted[1], [held[1]]) and int(held[2]) >= int(wanted[2]):
            slots[int(held[2])] = name
    return dict(sorted(slots.items()))


def _most_uses(action: Attack) -> int | None:
    """Return how often an action can be used before it must recharge or its bearer rest; None if there is no limit."""
    return action.charges or (1 if action.recharge else None)


def recharge_group(sheet: Sheet, action: Attack) -> list[Attack]:
    """List an action with the others that recharge together with it. An action with no recharge is listed alone.

    They are the sheet's recharging actions whose names end in the same word, as a dragon's two breaths do.
    """
    if not action.recharge:
        return [action]
    ending = action.name.rpartition(" ")[2]
    alike = (each for each in sheet.attacks if each.recharge and each.name.rpartition(" ")[2] == ending)
    return [action, *(each for each in alike if each.name != action.name)]


def _used(sheet: Sheet, action: Attack) -> int:
    """Count the uses of this action that the sheet has spent."""
    return sheet.used.get(action.name, 0) if sheet.used else 0


def is_spent(sheet: Sheet, action: Attack) -> bool:
    """Whether an action with charges or a recharge has no use left."""
    limit = _most_uses(action)
    return limit is not None and _used(sheet, action) >= limit


def can_pay(sheet: Sheet, action: Attack) -> bool:
    """Whether the action has a use left, and the sheet has enough of the counter or the item that it uses."""
    if is_spent(sheet, action):
        return False
    if action.uses is None:
        return True
    counter, _ = counter_for(sheet, action.uses)
    if counter:
        return sheet.counters[counter].left >= (action.spends or 1)
    carried = items.held(sheet, action.uses)
    return carried is not None and carried.amount >= (action.spends or 1)


def is_limited(action: Attack) -> bool:
    """Whether an action spends a counter, has charges or must recharge."""
    return bool(action.uses or _most_uses(action))


def supply(sheet: Sheet, action: Attack) -> str:
    """Write what is left of an action with a limit of its own: `Breath spent` or `Smite 2/3`. Empty for any other."""
    if action.charges:
        return f"{action.name} {max(0, action.charges - _used(sheet, action))}/{action.charges}"
    if action.recharge:
        return f"{action.name} {'spent' if is_spent(sheet, action) else 'ready'}"
    return ""


def give_back(sheet: Sheet, action: Attack) -> bool:
    """Restore all the uses of an action, and of those that recharge with it. True if any of its own had been spent."""
    had_been_used = _used(sheet, action) > 0
    restored = {each.name for each in recharge_group(sheet, action)}
    sheet.used = {name: count for name, count in (sheet.used or {}).items() if name not in restored} or None
    return had_been_used
