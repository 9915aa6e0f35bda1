"""A hit that lands: armour, the pools and bruising, then the injury tables and shock."""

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
    through: int  # Past the armour, and doubled for the head.
    bruising: int


def _armour_at(sheet: Sheet, location: Location) -> Armour | None:
    """Return the armour with the most points that covers a location, or None."""
    worn = (piece for piece in sheet.armour if piece.points and location in piece.covers)
    return max(worn, key=lambda piece: piece.points, default=None)


def mean_harm(scene: Scene, who: Fighter | None, weapon: Weapon, bonus: int, locations: Sequence[Location]) -> float:
    """What one blow or bullet does in the long run, if it is as likely to land on each of the locations listed."""

    def harm_at(location: Location) -> float:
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

    `amounts` has one figure for each bullet, and they share the injury roll.
    """
    sheet, body, part = who.sheet, Body.of(play, who), part_at(location)
    before, above_shock = body.left(part), body.left().hp > body.shock_line
    armour = _armour_at(sheet, location)
    dealt = [_deal(body, kind, location, armour, amount, play.figures_of(who)) for amount in amounts]
    after = body.left(part)
    wounded = kind != "blunt" and any(each.through for each in dealt)
    if wounded:
        sheet.bleeding = sheet.bleeding or Bleeding()
    if after != before:
        sheet.rested = sheet.hospital_days = 0
    body.take_stock()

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
    play.report.harm.append(Harm(who.id, sum(amounts), sum(map(sum, dealt))))
    if not play.about(who).heard:
        return
    what = f"loses {difference(before, after) or 'nothing'}" + ("" if part == "body" else f" from the {part}")
    play.figures_of(who).tell("harm", f"{who.name} {what}: {', '.join([body.pools(part), *body.states(part)])}")
    play.instead_of_figures(who).tell("harm", f"{who.name} is {play.word_for(who)}")


def _deal(body: Body, kind: WeaponKind, location: Location, armour: Armour | None, amount: int, say: Teller) -> _Dealt:
    """Take one blow or bullet off a location's pools, less its armour, and report the working.

    Returns what got through, and the bruising.
    """
    part, through = part_at(location), max(0, amount - armour.points) if armour else amount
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
    if bruising := amount // body.catalogue.figures.bruising_per if bruises else 0:
        body.wear_down(part, bruising)
        steps.append(f"plus {bruising} bruising")
    say.note(", ".join([f"{amount} to the {location}", *steps]) + ".")
    return _Dealt(through, bruising)


def difference(more: Points, less: Points) -> str:
    """The gap between two sets of pools, in words: `2 HP and 8 SDC`. Empty if there is none."""
    gaps = {"HP": more.hp - less.hp, "SDC": more.sdc - less.sdc}
    return listed([f"{points} {pool}" for pool, points in gaps.items() if points])


# Injuries and shock.


def _roll_injury(play: Play, who: Fighter, location: Location, *, wounded: bool) -> bool:
    """Roll on a location's injury table, apply and report the results, and return whether they call for shock."""
    thrown = play.dice.roll("1d100")
    results = row_for(_table(play.catalogue.tables, location, wounded), thrown.total).effects
    verdict = ", ".join(play.catalogue.figures.verdicts[result] for result in results) or "no effect"
    # Which table was used tells whether the armour held.
    play.figures_of(who).roll(f"Injury ({'wounded' if wounded else 'not wounded'})", thrown, verdict=verdict)
    seen = [sight for result in results if (sight := _suffer(play, who, location, result))]
    if seen and play.is_able(who):
        play.instead_of_figures(who).note(f"{who.name} {listed(seen)}.")
    return "shock" in results


def _table(tables: Tables, location: Location, wounded: bool) -> list[InjuryRow]:
    """Return the injury table for a location, by whether the hit wounded."""
    if location == "head":
        return tables.head_not_wounded  # Which serves for a wound through a helmet too.
    if not wounded:
        return tables.not_wounded
    return {"body": tables.body_wounded, "arm": tables.arm_wounded, "leg": tables.leg_wounded}[location.split()[-1]]


def _suffer(play: Play, who: Fighter, location: Location, result: Consequence) -> str | None:
    """Apply one result of a wound. Return words for lost attacks or a fall, and None for any other result."""
    sheet, part = who.sheet, part_at(location)
    if result in ("attack", "all attacks") and play.fight:
        (initiative.lose_attack if result == "attack" else initiative.lose_all_attacks)(play, who)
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
    """Make a combatant drop the weapon in their hand, if they hold one."""
    held = who.sheet.weapon(play.default_weapon(who), play.catalogue)
    if not (held.name in UNARMED or held.dropped or held.is_used_up):
        held.dropped = True
        play.about(who).note(f"{who.name} drops the {held.name}.")


def _wound_head(play: Play, who: Fighter) -> None:
    """Roll on the head table, and apply its injury, unconsciousness, bleeding or coma.

    A worse head injury that the combatant has already is kept.
    """
    sheet, body, say = who.sheet, Body.of(play, who), play.figures_of(who)
    thrown = play.dice.roll("1d100")
    wound, old = row_for(play.catalogue.figures.head_wounds, thrown.total), body.head_wound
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
        """Return the share that is left of the Body's HP and SDC together."""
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
        """List the state of the combatant's body and its injuries."""
        return Body.of(scene, who).states()

    def details(self, scene: Scene, who: Fighter) -> list[str]:
        """List the rows of `/status`: each limb's pools, handicaps, outlook, standing order and weapons."""
        body, weapons = Body.of(scene, who), by_name(who.sheet.weapons)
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
        """List attacks left and borrowed in a fight, and `prone` for one whom a useless leg keeps down."""
        sheet, marks = who.sheet, []
        if scene.fight and scene.is_able(who):
            marks.append(f"Attacks {sheet.attacks_left}/{sheet.attacks}")
            marks += [f"Borrowed {sheet.attacks_borrowed}"] if sheet.attacks_borrowed else []
        if Body.of(scene, who).has_useless_leg and not effects.find(who, PRONE):
            marks.append(PRONE)
        return marks


def _handicaps(body: Body) -> list[str]:
    """List a body's head injury and half speed for `/status`, with its penalty unless the states show that already."""
    stage, penalty = body.head_stage, body.penalty.combat
    return [
        *([] if penalty and body.is_conscious else [f"Penalty {penalty}"]),
        *([f"Head injury {stage.penalty.combat} for {show_span(stage.seconds_left)}"] if stage else []),
        *(["half speed"] if body.at_half_speed else []),
    ]


def _outlook(body: Body) -> list[str]:
    """Say for `/status` when an unconscious body wakes, or when one in a coma dies."""
    out = body.sheet.unconscious
    if out and out.wakes_in:
        return [f"Wakes in {show_span(out.wakes_in)}"]
    # Bleeding may kill sooner, so the coma's own deadline would mislead.
    return [f"Dies in {show_span(body.dies_in)}"] if body.dies_in and not body.sheet.bleeding else []
