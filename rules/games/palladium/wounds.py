"""What a hit does when it lands: armour, lost HP and SDC, bruising, the injury tables and shock."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from rules.engine import Check, Harm, Health, NoVehicle, Teller, effects, row_for, ruleset
from rules.engine.means import mean_over
from rules.sheets import by_name
from rules.text import HOUR, MINUTE, listed, show_span
from . import initiative
from .body import PRONE, Body, Points, part_at
from .catalogue import LIMBS, Armour, Catalogue, Consequence, InjuryRow, Location, Tables, Weapon, WeaponKind
from .sheet import UNARMED, Bleeding, Fighter, HeadInjury, Play, Scene, Sheet


def halved(points: int) -> int:
    """Return half of some damage, rounded down, but at least 1 if there is any."""
    return max(1, points // 2) if points else 0


class _Dealt(NamedTuple):
    """The damage that one blow or bullet did."""

    through: int  # Past the armour, and doubled for the head.
    bruising: int


def _armour_at(sheet: Sheet, location: Location) -> Armour | None:
    """Return the armour with the most points that covers a location, or None."""
    worn = (piece for piece in sheet.armour if piece.points and location in piece.covers)
    return max(worn, key=lambda piece: piece.points, default=None)


def mean_harm(scene: Scene, who: Fighter | None, weapon: Weapon, bonus: int, locations: Sequence[Location]) -> float:
    """Estimate the average damage of one blow or bullet, after the armour of `who` if a target is given.

    `bonus` is added to the dice. It is the mean over `locations`, in which a location may be listed more than once.
    """

    def harm_at(location: Location) -> float:
        """Return the average damage of a hit on one location, with its armour, bruising and doubling for the head."""
        armour = _armour_at(who.sheet, location) if who else None
        harm = mean_over(weapon.damage, (armour.points if armour else 0) - bonus)
        if location == "head" and weapon.kind != "blunt":
            harm *= 2
        if armour and weapon.kind == "gun":
            harm += mean_over(weapon.damage, 0) // scene.catalogue.figures.bruising_per
        return harm

    return fmean(map(harm_at, locations))


def land(play: Play, who: Fighter, kind: WeaponKind, location: Location, amounts: list[int]) -> None:
    """Deal a hit to one location, less its armour, with any bleeding, injury roll and shock, and report it.

    So it may knock the victim out, put them in a coma or kill them. `amounts` has one figure for each bullet, and they
    share the injury roll. Any loss starts the count of rest afresh, and a victim with a useless leg falls prone.
    """
    sheet = who.sheet
    body = Body.of(play, who)
    part = part_at(location)
    before = body.left(part)
    above_shock = body.left().hp > body.shock_line
    armour = _armour_at(sheet, location)
    dealt = [_deal(body, kind, location, armour, amount, play.figures_of(who)) for amount in amounts]
    after = body.left(part)
    wounded = kind != "blunt" and any(each.through for each in dealt)
    if wounded:
        sheet.bleeding = sheet.bleeding or Bleeding()
    if after != before:
        sheet.rested = sheet.hospital_days = 0
    body.update_states()

    if not sheet.dead:
        shaken = False
        if location == "head" and not armour and (wounded or body.to_the_letter):
            _wound_head(play, who)
        else:
            shaken = _roll_injury(play, who, location, wounded=wounded)
        if shaken or (above_shock and body.left().hp <= body.shock_line):
            roll_shock(play, who)
        if body.has_useless_leg and not effects.find(who, PRONE):
            effects.put(who, PRONE)
    taken = sum(each.through + each.bruising for each in dealt)
    play.report.harm.append(Harm(who.id, sum(amounts), taken))
    if not play.about(who).heard:
        return
    what = f"loses {difference(before, after) or 'nothing'}"
    if part != "body":
        what += f" from the {part}"
    play.figures_of(who).tell("harm", f"{who.name} {what}: {', '.join([body.pools(part), *body.states(part)])}")
    play.instead_of_figures(who).tell("harm", f"{who.name} is {play.word_for(who)}")


def _deal(body: Body, kind: WeaponKind, location: Location, armour: Armour | None, amount: int, say: Teller) -> _Dealt:
    """Take one blow or bullet off a location's pools, less its armour, and report the working.

    A blunt blow takes SDC before HP. Any other takes both at once, and is doubled on the head. A bullet that meets
    armour also bruises. Returns what got through, after any doubling, and the bruising.
    """
    part = part_at(location)
    through = max(0, amount - armour.points) if armour else amount
    steps = [f"less {armour.name} {armour.points} leaves {through}"] if armour else []
    if kind == "blunt":
        body.wear_down(part, through)
    else:
        if location == "head" and through:
            through *= 2
            steps.append(f"doubled to {through}")
        overflow = 0 if body.to_the_letter else through - body.left(part).sdc
        body.lose(part, max(halved(through), overflow), through)
    bruises = kind == "gun" and armour is not None
    bruising = amount // body.catalogue.figures.bruising_per if bruises else 0
    if bruising:
        body.wear_down(part, bruising)
        steps.append(f"plus {bruising} bruising")
    say.note(", ".join([f"{amount} to the {location}", *steps]) + ".")
    return _Dealt(through, bruising)


def difference(more: Points, less: Points) -> str:
    """Word the points by which one pair of pools is above another: `2 HP and 8 SDC`. Empty if they are equal."""
    gaps = {"HP": more.hp - less.hp, "SDC": more.sdc - less.sdc}
    return listed([f"{points} {pool}" for pool, points in gaps.items() if points])


# Injuries and shock.


def _roll_injury(play: Play, who: Fighter, location: Location, *, wounded: bool) -> bool:
    """Roll on a location's injury table, apply and report the results, and return whether they call for shock."""
    thrown = play.dice.roll("1d100")
    results = row_for(_table(play.catalogue.tables, location, wounded), thrown.total).effects
    say = play.figures_of(who)  # Which table was used tells whether the armour held.
    if say.heard:
        verdict = ", ".join(play.catalogue.figures.verdicts[result] for result in results) or "no effect"
        say.roll(f"Injury ({'wounded' if wounded else 'not wounded'})", thrown, verdict=verdict)
    seen = [sight for result in results if (sight := _suffer(play, who, location, result))]
    if seen and say.heard and play.is_able(who):
        play.instead_of_figures(who).note(f"{who.name} {listed(seen)}.")
    return "shock" in results


def _table(tables: Tables, location: Location, wounded: bool) -> list[InjuryRow]:
    """Return the injury table for a location, by whether the hit wounded. The head has the same one either way."""
    if location == "head":
        return tables.head_not_wounded  # It also serves for a wound through a helmet.
    if not wounded:
        return tables.not_wounded
    if location == "body":
        return tables.body_wounded
    return tables.arm_wounded if location.endswith("arm") else tables.leg_wounded


def _suffer(play: Play, who: Fighter, location: Location, result: Consequence) -> str | None:
    """Apply one result of an injury table to a combatant who was hit at a location.

    Returns what onlookers see if they fall (`falls prone`) or, in a fight, lose attacks. Returns None for any other
    result. The result `shock` does nothing here, since the caller rolls for it.
    """
    sheet = who.sheet
    part = part_at(location)
    if result == "attack" and play.fight:
        initiative.lose_attack(play, who)
        return play.catalogue.figures.verdicts[result]
    if result == "all attacks" and play.fight:
        initiative.lose_all_attacks(play, who)
        return play.catalogue.figures.verdicts[result]
    if result == "prone":
        effects.put(who, PRONE)
        return "falls prone"
    if result == "drops":
        _drop_weapon(play, who)
    elif result == "out":
        _knock_out(play, who, play.catalogue.tables.knocked_out_minutes, MINUTE)
    elif result == "half speed":
        sheet.limping = True
    elif result == "useless" and part != "body" and part not in sheet.disabled:
        sheet.disabled.append(part)
    return None


def _drop_weapon(play: Play, who: Fighter) -> None:
    """Make a combatant drop the weapon in their hand, if they hold one, and report it."""
    held = who.sheet.weapon(play.default_weapon(who), play.catalogue)
    if not (held.name in UNARMED or held.dropped or held.is_used_up):
        held.dropped = True
        play.about(who).note(f"{who.name} drops the {held.name}.")


def _wound_head(play: Play, who: Fighter) -> None:
    """Roll on the head table, and apply its injury, unconsciousness, bleeding or coma.

    A worse head injury that the combatant has already is kept.
    """
    sheet = who.sheet
    body = Body.of(play, who)
    say = play.figures_of(who)
    thrown = play.dice.roll("1d100")
    wound = row_for(play.catalogue.figures.head_wounds, thrown.total)
    old = body.head_wound
    say.roll("Injury (head wound)", thrown, verdict=wound.name)
    if old is None or wound.up_to >= old.up_to:
        sheet.head_injury = HeadInjury(roll=thrown.total)
        span = show_span(wound.hours * HOUR) + (" from waking" if wound.coma else "")
        say.note(f"Head injury {wound.penalty.combat} and half speed, for {span}.")
    if wound.out_minutes:
        _knock_out(play, who, wound.out_minutes, MINUTE)
    if wound.out_hours:
        _knock_out(play, who, wound.out_hours, HOUR)
    if wound.bleeds_fast:
        sheet.bleeding = sheet.bleeding or Bleeding()
        sheet.bleeding.fast = True
    if wound.coma:
        body.fall_into_coma()


def _knock_out(play: Play, who: Fighter, dice: str, unit: int) -> None:
    """Knock a combatant out for a rolled number of minutes or hours. `unit` is the seconds in each."""
    thrown = play.dice.roll(dice)
    play.figures_of(who).roll("Hours out" if unit == HOUR else "Minutes out", thrown)
    Body.of(play, who).knock_out(thrown.total * unit)


def roll_shock(play: Play, who: Fighter) -> None:
    """Roll a d20 against shock for a conscious combatant, who passes out for some minutes on a failure.

    They must roll strictly under the mean of their PE and ME.
    """
    if not play.is_able(who):
        return
    figure = (who.sheet.pe + who.sheet.me) // 2
    outcome = Check(f"{who.name}'s shock (under {figure})", "1d20", figure - 1, under=True).roll(play.dice)
    play.figures_of(who).check(outcome, "stays conscious" if outcome.success else "passes out")
    if not outcome.success:
        _knock_out(play, who, play.catalogue.figures.shock_minutes, MINUTE)


# How a combatant's condition is shown.


class Vitals(ruleset.Vitals[Sheet, NoVehicle, Catalogue]):
    """How a combatant is doing in Palladium, for the tracker and `/status`."""

    def health(self, scene: Scene, who: Fighter) -> Health:
        """Rate a combatant as dead, down if not conscious, injured after any loss, or else unhurt."""
        sheet = who.sheet
        return Health.of(dead=sheet.dead, down=not sheet.is_conscious, hurt=sheet.lost)

    def share_left(self, scene: Scene, who: Fighter) -> float | None:
        """Return the share that is left of the Body's HP and SDC together. HP below 0 can make it negative."""
        body = Body.of(scene, who)
        return sum(body.left()) / max(1, sum(body.full("body")))

    def unable(self, scene: Scene, who: Fighter) -> str | None:
        """Say why a combatant is not conscious, such as `in a coma`. None if they are conscious."""
        if who.sheet.is_conscious:
            return None
        return "in a coma" if who.sheet.coma else Body.of(scene, who).state

    def figures(self, scene: Scene, who: Fighter) -> str:
        """Write the main body's pools, for the tracker: `Body HP 15/20 SDC 0/40`."""
        return Body.of(scene, who).pools()

    def states(self, scene: Scene, who: Fighter) -> list[str]:
        """List the words for a combatant's hurt limbs, overall state, bleeding and wound penalty."""
        return Body.of(scene, who).states()

    def details(self, scene: Scene, who: Fighter) -> list[str]:
        """List the rows of `/status`: each limb's pools, handicaps, time to wake or die, standing order and weapons."""
        body = Body.of(scene, who)
        weapons = by_name(who.sheet.weapons)
        assert scene.rules.defence is not None
        rows = [
            *([body.pools(limb)] for limb in LIMBS),
            _handicaps(body),
            _outlook(body),
            [f"Defence {scene.rules.defence.standing_order(who)}"],
            [f"{name} {each.supply}" for name, each in weapons.items() if each.supply],
            [f"{name} dropped" for name, each in weapons.items() if each.dropped],
        ]
        return [" · ".join(row) for row in rows if row]

    def marks(self, scene: Scene, who: Fighter) -> list[str]:
        """List the tracker's notes: attacks left and borrowed, for one who can act in a fight, and perhaps `prone`.

        `prone` is listed for one with a useless leg, unless they have the effect of that name already.
        """
        sheet = who.sheet
        marks = []
        if scene.fight and scene.is_able(who):
            marks.append(f"Attacks {sheet.attacks_left}/{sheet.attacks}")
            if sheet.attacks_borrowed:
                marks.append(f"Borrowed {sheet.attacks_borrowed}")
        if Body.of(scene, who).has_useless_leg and not effects.find(who, PRONE):
            marks.append(PRONE)
        return marks


def _handicaps(body: Body) -> list[str]:
    """List a body's wound penalty, head injury and half speed for `/status`.

    The penalty is listed even at 0, but left out when `Body.states` shows it: when it is not 0 and the body is awake.
    """
    handicaps = []
    penalty = body.penalty.combat
    is_among_the_states = penalty and body.is_conscious
    if not is_among_the_states:
        handicaps.append(f"Penalty {penalty}")
    if stage := body.head_stage:
        handicaps.append(f"Head injury {stage.penalty.combat} for {show_span(stage.seconds_left)}")
    if body.at_half_speed:
        handicaps.append("half speed")
    return handicaps


def _outlook(body: Body) -> list[str]:
    """List for `/status` when an unconscious body wakes or one in a coma dies: `["Wakes in 9 min"]`, or nothing.

    One who is bleeding in a coma gets nothing, since the bleeding may kill them sooner.
    """
    out = body.sheet.unconscious
    if out and out.wakes_in:
        return [f"Wakes in {show_span(out.wakes_in)}"]
    # Bleeding may kill sooner, so the coma's own deadline would mislead.
    return [f"Dies in {show_span(body.dies_in)}"] if body.dies_in and not body.sheet.bleeding else []
