"""What time and rest restore. Games differ, so each kind of rest is data, and the referee names the kind."""

from dataclasses import replace

from rules.dice import plain
from rules.engine import Health, Modifier, NoVehicle, Rest, Sum, Thrown, Timekeeper, average, effects
from rules.engine.plans import refuse_if_strict
from rules.sheets.model import Counter
from rules.text import fold, listed, show_span, units
from . import costs, derived, dying, wounds
from .catalogue import Catalogue, RestRule
from .conditions import is_at_zero
from .sheet import Fighter, Play, Scene, Sheet

NO_HIT_DICE = "no hit dice"


class Time(Timekeeper[Sheet, NoVehicle, Catalogue]):
    """What time does in the generic games: nothing heals unless a kind of rest is named."""

    heeds_effects = False

    def is_weary(self, scene: Scene, who: Fighter) -> bool:
        """Whether a combatant has spent a limited action, hit dice, or some of a counter that a timed rest fills.

        Lost hit points do not count.
        """
        sheet = who.sheet
        if sheet.used or sheet.hit_dice_spent:
            return True
        rules = [rule for rule in scene.catalogue.rests.values() if rule.least]
        for name, counter in sheet.counters.items():
            if counter.left < counter.full and any(_fills(rule, name, counter) for rule in rules):
                return True
        return False

    def timed_rests(self, scene: Scene) -> dict[str, str]:
        """Map each kind of rest that takes a set time to that time: `{"short": "1 h"}`."""
        return {name: rule.least for name, rule in scene.catalogue.rests.items() if rule.least}

    def events(self, scene: Scene, rest: Rest | None) -> list[int]:
        """List the times at which a rest must pause: a round from now if somebody is dying, and otherwise none.

        The list is empty when time passes without a rest.
        """
        if rest and any(wounds.is_dying(scene, who) for who in scene.combatants):
            return [scene.clock + self.round_length]
        return []

    def elapse(self, play: Play, seconds: int, rest: Rest | None) -> None:
        """Roll a death save for each of the dying, if a whole round of a rest has just passed.

        The saves are rolled round by round, so that an effect such as Bless helps for just as long as it lasts.
        """
        if rest is None or seconds < self.round_length:
            return
        for who in play.combatants:
            if wounds.is_dying(play, who):
                dying.roll_death_save(play, who)

    def rested(self, play: Play, rest: Rest) -> None:
        """Apply the kinds of rest that the situation names: they heal, refill and ease those who rested.

        With no kind named nothing is restored, and after an hour or more a note says so. A rest that is too short for
        its kind is refused in strict play, and otherwise flagged and applied. Anybody who is stable at 0 HP may wake,
        resting or not.
        """
        rules = {name: rule for name, rule in play.catalogue.rests.items() if name in rest.situation}
        for name, rule in rules.items():
            if rule.least and rest.seconds < (least := units.seconds(rule.least)):
                breach = f"A {name} rest takes at least {show_span(least)}."
                refuse_if_strict(play, breach)
                play.about().tell("flag", breach)
        for who in play.combatants:
            _rest_one(play, who, rest, list(rules.values()) if who.id in rest.who else [])
        timed = list(self.timed_rests(play))
        if timed and not rules and rest.seconds >= units.HOUR:
            play.about().note(f"No rest was named, so nothing is restored. The situation takes {listed(timed, 'or')}.")


def _rest_one(play: Play, who: Fighter, rest: Rest, rules: list[RestRule]) -> None:
    """Apply a finished rest to one combatant: they may wake if stable, and each rule then heals, refills and eases.

    The dead gain nothing, and nor does one who began at 0 HP from a rule that needs hit points.
    """
    has_come_round = who.id in rest.fallen and not play.health(who).fallen  # By a natural 20 on a death save.
    began_at_zero = is_at_zero(who) or has_come_round
    if is_at_zero(who):
        dying.wake_in_time(play, who, rest.seconds)
    if play.health(who) is Health.DEAD:
        return
    for rule in rules:
        if rule.needs_hit_points and began_at_zero:
            play.figures_of(who).note(f"{who.name} began it at 0 HP, and so gains nothing more from this rest.")
            continue
        _heal(play, who, rest, rule)
        _refill(play, who, rule)
        if rule.eases:
            _ease(play, who)


def _heal(play: Play, who: Fighter, rest: Rest, rule: RestRule) -> None:
    """Restore a combatant's hit points as a kind of rest says: all, none, by dice, or by spending hit dice.

    Healing all also clears Temp, death saves, being down and any tally of damage. The other ways need a sheet with HP.
    Hit dice are spent only for a player's combatant above 0 HP, and not under `no hit dice`.
    """
    sheet = who.sheet
    if rule.heals == "all":
        if sheet.temp or play.health(who) is not Health.UNHURT:
            sheet.temp = 0
            sheet.damage = 0
            sheet.down = False
            sheet.dying = None
            if sheet.hp:
                sheet.hp.left = sheet.hp.full
            play.show_vitals(who, "recovers", healed=True)
        return
    if rule.heals is None or sheet.hp is None:
        return
    lost = sheet.hp.full - sheet.hp.left
    if rule.heals != "hit dice":
        periods = rest.seconds // units.seconds(rule.least) if rule.least else 1
        points = _roll_by_the_period(play, who, rule.heals, periods, lost)
    elif NO_HIT_DICE in rest.situation or is_at_zero(who) or who.controller is None:
        points = 0
    else:
        points = _spend_hit_dice(play, who, lost)
    if points:
        wounds.heal(play, who, points)


def _roll_by_the_period(play: Play, who: Fighter, dice: str, periods: int, lost: int) -> int:
    """Roll and report healing dice once for each period of a rest, such as a day, until `lost` points are made up.

    Returns the points rolled, which the caller is to heal.
    """
    throws: list[Thrown] = []
    points = 0
    while len(throws) < periods and points < lost:
        throws.append(play.dice.roll(dice))
        points += max(0, throws[-1].total)
    if faces := [face for thrown in throws for face in thrown.faces]:
        play.figures_of(who).tell("roll", f"{who.name}'s healing", Sum(f"{len(throws)} × {dice}", faces, total=points))
    return points


def _spend_hit_dice(play: Play, who: Fighter, lost: int) -> int:
    """Spend a combatant's hit dice for as long as an average one would not heal more than the `lost` points.

    Returns the points rolled, which the caller is to heal. A hurt combatant with no hit dice gets a note on how to
    write them.
    """
    if not who.sheet.hit_dice:
        if lost:
            play.figures_of(who).note(f"{who.name}'s sheet has no hit dice to spend. They are written HD 3d8.")
        return 0
    mean = average(replace(plain(who.sheet.hit_dice), count=1, plus=0)) + _hit_die_bonus(play, who).value
    points = 0
    while hit_dice_left(who.sheet) and lost - points >= max(1, mean):
        points += spend_hit_die(play, who)
    return points


def hit_dice_left(sheet: Sheet) -> int:
    """Count the sheet's unspent hit dice; 0 if it has none."""
    return max(0, derived.hit_dice_count(sheet) - (sheet.hit_dice_spent or 0))


def spend_hit_die(play: Play, who: Fighter) -> int:
    """Roll and report one of a combatant's hit dice, and count it as spent. The caller checks that one is left.

    Returns the roll plus the modifier that the game adds, such as CON's, and at least 0. The caller is to heal these
    points.
    """
    sheet = who.sheet
    bonus = _hit_die_bonus(play, who)
    assert sheet.hit_dice is not None
    thrown = play.dice.roll(replace(plain(sheet.hit_dice), count=1, plus=0))
    sheet.hit_dice_spent = (sheet.hit_dice_spent or 0) + 1
    left = f"{hit_dice_left(sheet)} left"
    play.figures_of(who).roll(f"{who.name}'s hit die", thrown, [bonus] if bonus.value else [], left)
    return max(0, thrown.total + bonus.value)


def _hit_die_bonus(play: Play, who: Fighter) -> Modifier:
    """Return the modifier of the score that this game adds to each hit die spent in a rest."""
    score = play.catalogue.figures.hit_dice.spent_with
    return Modifier(score or "", derived.modifier(who.sheet, play.catalogue, score))


def _refill(play: Play, who: Fighter, rule: RestRule) -> None:
    """Refill the counters, limited actions and hit dice that a kind of rest restores, and report them.

    If the rest refills counters, it also reports those left unfilled because the sheet names no rest for them.
    """
    sheet = who.sheet
    filled = []
    unfilled = []
    for name, counter in sheet.counters.items():
        if counter.left == counter.full:
            continue
        if _fills(rule, name, counter):
            counter.left = counter.full
            filled.append(f"{name} {counter.full}/{counter.full}")
        elif rule.counters and not counter.rest:
            unfilled.append(f"{name} {counter.left}/{counter.full}")
    for action in sheet.attacks:
        needed = action.rest or ("short" if action.recharge else "long")
        if needed in rule.fills and costs.give_back(sheet, action):
            filled.append(costs.supply(sheet, action))
    if rule.hit_dice and sheet.hit_dice_spent:
        regained = max(1, int(derived.hit_dice_count(sheet) * rule.hit_dice))
        sheet.hit_dice_spent = max(0, sheet.hit_dice_spent - regained) or None
        filled.append(f"hit dice {hit_dice_left(sheet)}/{derived.hit_dice_count(sheet)}")
    if filled:
        play.figures_of(who).note(f"{who.name}: {', '.join(filled)}.")
    if unfilled:
        play.figures_of(who).note(
            f"Not filled for {who.name}, since no rest is named on the sheet: {', '.join(unfilled)}."
        )


def _fills(rule: RestRule, name: str, counter: Counter) -> bool:
    """Whether a kind of rest fills a counter.

    A counter that names its rest is filled by the rules that include that rest. Any other is filled if its name starts
    with one of the rule's `counters` (`*` is all), and with none of its `spares`.
    """
    if counter.rest:
        return counter.rest in rule.fills
    if fold(name).startswith(tuple(map(fold, rule.spares))):
        return False
    return "*" in rule.counters or fold(name).startswith(tuple(map(fold, rule.counters)))


def _ease(play: Play, who: Fighter) -> None:
    """Turn each of a combatant's conditions that eases with rest into its milder form, or end it."""
    conditions = play.catalogue.conditions
    for effect in list(who.effects):
        eased = conditions[effect.name].eases_to if effect.name in conditions else None
        if eased in conditions:
            effect.name = eased
            play.about(who).note(f"{who.name}: {eased}.")
        elif eased:
            effects.end(play, who, effect)
