"""A hit that has landed: armour, the pools, bruising, and then what it does to its victim."""

from typing import NamedTuple

from rules.engine import effects
from rules.engine.words import Situation
from rules.games.palladium import injuries
from rules.games.palladium.blows import halved
from rules.games.palladium.body import Body, Points, part_at
from rules.games.palladium.catalogue import LOCATIONS, Location, WeaponKind
from rules.games.palladium.modifiers import PRONE
from rules.games.palladium.sheet import Bleeding, Fighter, Play
from rules.text.names import listed


class _Dealt(NamedTuple):
    through: int  # Past the armour, and doubled for the head.
    bruising: int


def damage(play: Play, who: Fighter, amount: int, words: Situation) -> None:
    """Harm from outside an attack is a hit with no defence."""
    kind: WeaponKind = "gun" if "bullet" in words else "sharp" if "sharp" in words else "blunt"
    land(play, who, kind, next((location for location in LOCATIONS if location in words), "body"), [amount])


def land(play: Play, who: Fighter, kind: WeaponKind, location: Location, amounts: list[int]) -> None:
    """`amounts` has one figure for each bullet. They share the injury roll."""
    sheet, body, part = who.sheet, Body.of(play, who), part_at(location)
    before, above_shock = body.left(part), body.left().hp > body.shock_line
    dealt = [_deal(play, who, kind, location, amount) for amount in amounts]
    after = body.left(part)
    wounded = kind != "blunt" and any(each.through for each in dealt)
    if wounded:
        sheet.bleeding = sheet.bleeding or Bleeding()
    if after != before:
        sheet.rested = sheet.hospital_days = 0
    body.take_stock()

    if not sheet.dead:
        shaken = injuries.roll_injury(play, who, location, wounded=wounded)
        if shaken or (above_shock and body.left().hp <= body.shock_line):
            injuries.roll_shock(play, who)
        if body.has_useless_leg and not effects.find(who, PRONE):
            effects.put(who, PRONE)
    what = f"loses {lost}" if (lost := difference(before, after)) else "loses nothing"
    if part != "body":
        play.figures_of(who).note(f"{body.pools(part)}{', useless' if part in body.useless else ''}.")
        what += f" from the {part}"
    play.harmed(who, sum(amounts), sum(each.through + each.bruising for each in dealt), what)


def _deal(play: Play, who: Fighter, kind: WeaponKind, location: Location, amount: int) -> _Dealt:
    body, part = Body.of(play, who), part_at(location)
    worn = (piece for piece in who.sheet.armour if piece.points and location in piece.covers)
    armour = max(worn, key=lambda piece: piece.points, default=None)
    through = max(0, amount - armour.points) if armour else amount
    steps = [f"less {armour.name} {armour.points} leaves {through}"] if armour else []
    if kind == "blunt":
        body.wear_down(part, through)
    else:
        if location == "head" and through:
            through *= 2
            steps.append(f"doubled to {through}")
        body.lose(part, max(halved(through), through - body.left(part).sdc), through)
    bruising = amount // play.catalogue.figures.bruising_per if kind == "gun" and armour else 0
    if bruising:
        body.wear_down(part, bruising)
        steps.append(f"plus {bruising} bruising")
    play.figures_of(who).note(", ".join([f"{amount} to the {location}", *steps]) + ".")
    return _Dealt(through, bruising)


def difference(more: Points, less: Points) -> str:
    """`2 HP and 8 SDC`; empty if there is none."""
    gaps = {"HP": more.hp - less.hp, "SDC": more.sdc - less.sdc}
    return listed([f"{points} {pool}" for pool, points in gaps.items() if points])
