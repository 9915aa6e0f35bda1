"""What befalls a vehicle that is hit, or whose driver loses control."""

from rules.dice import Plain
from rules.engine.report import Modifier, named, total_of
from rules.games.star_frontiers import wounds
from rules.games.star_frontiers.catalogue import Mishap
from rules.games.star_frontiers.sheet import Craft, Play

BEARING = "1d10×36"
_TABLE_DICE = "2d10"


def hit_vehicle(play: Play, vehicle: Craft, dice: int) -> None:
    """`dice` is how many the weapon would have rolled for damage."""
    modifiers = named(Modifier("damage dice", dice), Modifier("vehicle", vehicle.sheet.model.hit_modifier))
    _roll_on(play, vehicle, "Vehicle damage", play.catalogue.tables.vehicle_hits, modifiers)


def lose_control(play: Play, vehicle: Craft) -> None:
    _roll_on(play, vehicle, "Control lost", play.catalogue.tables.lost_control, [Modifier("speed", vehicle.speed)])


def spin(play: Play, vehicle: Craft) -> None:
    bearing = play.dice.roll(BEARING)
    vehicle.speed, vehicle.heading = 0, bearing.total % 360
    say = play.about(vehicle)
    say.roll("Spin", bearing)
    say.tell("harm", f"{vehicle.name} spins to a stop, heading {vehicle.heading}")


def _roll_on(play: Play, vehicle: Craft, label: str, table: list[Mishap], modifiers: list[Modifier]) -> None:
    thrown, say = play.dice.roll(_TABLE_DICE), play.about(vehicle)
    say.roll(label, thrown, modifiers)
    total = thrown.total + total_of(modifiers)
    mishap = next((row for row in reversed(table) if total >= row.least), None)
    if mishap is None:
        say.note(f"{vehicle.name} comes to no harm.")
    else:
        _suffer(play, vehicle, mishap)


def _suffer(play: Play, vehicle: Craft, mishap: Mishap) -> None:
    sheet, say = vehicle.sheet, play.about(vehicle)
    if figure := mishap.weakens:
        sheet.lost[figure] = min(sheet.best(figure), sheet.lost.get(figure, 0) + mishap.by)
        vehicle.speed = min(vehicle.speed, sheet.now("top_speed"))
        say.tell("harm", f"{vehicle.name} loses {mishap.by} of its {figure.replace('_', ' ')}")
    if mishap.slows:
        vehicle.speed = max(0, vehicle.speed - mishap.slows)
        say.tell("harm", f"{vehicle.name} loses {mishap.slows} speed, and is at {vehicle.speed} m/turn")
    if mishap.jams:
        sheet.jammed = True
        say.tell("harm", f"{vehicle.name}'s steering is jammed")
    if mishap.spins:
        spin(play, vehicle)
    if mishap.crashes:
        _crash(play, vehicle)
    if mishap.burns:
        sheet.burning = True
        say.tell("harm", f"{vehicle.name} is burning: all aboard take fire damage each round")


def _crash(play: Play, vehicle: Craft) -> None:
    speed, say = vehicle.speed, play.about(vehicle)
    vehicle.speed, vehicle.sheet.wrecked = 0, True
    say.tell("harm", f"{vehicle.name} crashes at {speed} m/turn, and is wrecked")
    dice, aboard = speed // play.catalogue.figures.vehicles.speed_per_crash_die, play.aboard(vehicle)
    if not dice:
        return
    thrown = play.dice.roll(Plain(dice, 10))
    modifiers = named(Modifier("vehicle", dice * vehicle.sheet.model.crash_modifier))
    say.roll("Crash", thrown, modifiers)
    for who in aboard:
        wounds.hurt(play, who, max(0, thrown.total + total_of(modifiers)), "impact")
