"""How the tactic leaves a fight."""

from rules.choices.chooser import Chooser
from rules.engine.leaving import FLEE, SURRENDER
from rules.engine.state import AnyVehicle
from rules.tactics.decision import Decision, because
from rules.tactics.driving import drive_off, has_acted
from rules.tactics.figures import HABITS
from rules.tactics.footwork import Footwork


def retreat(chooser: Chooser, footwork: Footwork) -> Decision | None:
    """Decide a fleeing combatant's next step: to run, drive off, leave the fight, or surrender if cornered.

    On foot on a grid, they leave only once out of the foes' sight or at its edge. Cornered means with nowhere to run,
    or unable to get away from a foe in contact. None if they can only wait.
    """
    who = chooser.who
    reason = "Morale has broken" if who.nerve == "broken" else "Running away"
    if vehicle := _getaway_car(chooser):
        return _ride_off(chooser, vehicle, reason)
    watchers = [foe for foe in chooser.foes if foe.in_sight]
    is_penned = bool(watchers) and _is_inside_the_map(chooser)
    if is_penned:
        if who.moved or not footwork.can_move:
            return None
        if decision := footwork.go(reason, footwork.run_away()):
            return decision
    if is_penned or (footwork.keeps_distance and any(foe.in_contact for foe in watchers)):
        return because("Cornered", chooser.open(chooser.order(SURRENDER)))
    return because(reason, chooser.open(chooser.order(FLEE)))


def _is_inside_the_map(chooser: Chooser) -> bool:
    """Whether the combatant stands on a map with a grid, and not at its edge."""
    space = chooser.scene.space
    grid = space.layout.grid
    square = space.square(chooser.who)
    if not (grid and square and chooser.who.at):
        return False
    x, y = square
    return 0 < x < grid.width - 1 and 0 < y < grid.height - 1


def _getaway_car(chooser: Chooser) -> AnyVehicle | None:
    """Return the vehicle that the combatant rides in, if it can move and has an able driver of their side."""
    scene = chooser.scene
    vehicle = chooser.scene.vehicle_of(chooser.who)
    if not (vehicle and scene.rules.vehicles) or scene.health(vehicle).fallen:
        return None
    driver = scene.driver(vehicle)
    is_driven = driver is not None and driver.side == chooser.who.side and scene.is_able(driver)
    return vehicle if is_driven and any(scene.rules.vehicles.speeds(scene, vehicle)) else None


def _ride_off(chooser: Chooser, vehicle: AnyVehicle, reason: str) -> Decision | None:
    """Decide how a combatant flees in a vehicle, or return None if they can only wait.

    While a foe is near and in sight, a driver who has not acted drives off. The combatant leaves the fight once no such
    foe remains; with no map, they do not wait for that.
    """
    scene = chooser.scene
    who = chooser.who
    outside = (foe for foe in chooser.foes if foe.who.vehicle != vehicle.id)
    is_clear = not any(foe.in_sight and foe.metres <= HABITS.escape for foe in outside)
    if not is_clear and scene.driver(vehicle) is who and not has_acted(scene, who):
        return because(reason, drive_off(chooser, vehicle))
    if is_clear or not scene.space.place(vehicle):
        return because(reason, chooser.open(chooser.order(FLEE)))
    return None
