"""Adding vehicles, and getting in and out of them."""

import re
from typing import Any

from rules.choices.known import known_scene
from rules.engine import lookup
from rules.engine.hiding import show_side
from rules.engine.places import fog, placing
from rules.engine.places.driving import wall_warning
from rules.engine.places.travel import face_open_ground, is_speeding
from rules.engine.plans import refuse_if_strict
from rules.engine.play import AnyPlay
from rules.engine.ruleset import VehicleRules
from rules.engine.scene import AnyScene
from rules.engine.state import DRIVER, FOES, PASSENGER, AnyCombatant, AnyVehicle
from rules.engine.words import Situation
from rules.requests import naming
from rules.requests.base import Request
from rules.requests.destinations import HEADINGS_BY_INITIALS
from rules.space.squares import HEADINGS, compass
from rules.stored import Model
from rules.text import limits
from rules.text.names import counted, exact, fold, listed, pick, quoted
from rules.text.refusal import Refusal
from rules.views.sheet import stat_line

AnyVehicleRules = VehicleRules[Any, Any, Any]

_COMPASS = HEADINGS | HEADINGS_BY_INITIALS


def vehicle_rules(scene: AnyScene) -> AnyVehicleRules:
    """Return the ruleset's rules for vehicles, or refuse if it has none."""
    if scene.rules.vehicles is None:
        raise Refusal(scene.rules.lacking("vehicle"))
    return scene.rules.vehicles


def check_speed(rules: AnyVehicleRules, vehicle: AnyVehicle, speed: int) -> int:
    """Return the speed, or refuse one that is below 0 or above the vehicle's top speed."""
    if not 0 <= speed <= rules.top_speed(vehicle):
        raise Refusal(f"{vehicle.name}'s speed is from 0 to {rules.top_speed(vehicle)} {rules.speed_unit}.")
    return speed


def require_vehicle_room(scene: AnyScene, count: int) -> None:
    """Refuse if `count` more vehicles would pass the limit. Those left behind on earlier maps count too."""
    not_present = sum(len(group.vehicles) for group in scene.encounter.offstage)
    if len(scene.vehicles) + not_present + count > limits.VEHICLES:
        raise Refusal(
            f"An encounter holds {limits.VEHICLES} vehicles at most, counting any left behind on earlier maps. "
            "Make room with /encounter remove."
        )


def park(play: AnyPlay, sheet: Model, name: str, side: str) -> AnyVehicle:
    """Add a vehicle with a copy of the sheet to the roster, unplaced, and return it.

    Refuses past the limit of vehicles.
    """
    require_vehicle_room(play, 1)
    identity = play.encounter.next_serial()
    vehicle = play.rules.vehicle_model(id=identity, name=name, side=side, sheet=sheet.model_copy(deep=True))
    play.vehicles.append(vehicle)
    return vehicle


class AddVehicle(Request):
    """`/vehicle add`: the referee adds one or more vehicles, each with any driver."""

    referee_only = True

    model: str
    name: str | None = None
    driver: str | None = None
    speed: int = 0
    side: str | None = None
    count: int = 1
    hidden: bool = False
    at: str | None = None
    heading: str | None = None

    def run(self, play: AnyPlay) -> None:
        """Add `count` vehicles from a model or a stat line, seat their drivers, and place them on any map.

        They are foes by default, but may take their driver's side, and fog may hide them. The table hears of each that
        it can see, but the reply, which has their figures, is private. Refuses a count or a speed out of bounds, and
        more drivers than vehicles.
        """
        rules = vehicle_rules(play)
        if not 1 <= self.count <= limits.VEHICLES:
            raise Refusal(
                f"The count is from 1 to {limits.VEHICLES}, which is all the vehicles that an encounter holds."
            )
        reading = rules.sheets.read(self.model, play.catalogue).whole()
        if reading.bare:
            # A vehicle has no average figures, so a lone name is part of a model's.
            reading = rules.sheets.read(pick(self.model, play.catalogue.vehicles, "vehicle"), play.catalogue).whole()
        drivers = lookup.find_combatants(play, self.driver) if self.driver else []
        if len(drivers) > self.count:
            raise Refusal(f"That is {len(drivers)} drivers for {counted(self.count, 'vehicle')}. Name one for each.")
        side = naming.side_named(play, self.side) if self.side else FOES
        names = naming.new_names(play, self.name or reading.name, self.count, side)
        vehicles = [park(play, reading.sheet, name, side) for name in names]
        for vehicle in vehicles:
            vehicle.hidden = self.hidden
            vehicle.speed = check_speed(rules, vehicle, self.speed)
        for vehicle, driver in zip(vehicles, drivers, strict=False):
            _seat(play, driver, vehicle, DRIVER)
        heading = read_heading(self.heading) if self.heading else None
        placing.arrive(play, vehicles, self.at)
        for vehicle in vehicles:
            if heading is None:
                face_open_ground(play, vehicle)
            else:
                vehicle.heading = heading
        fog.shroud(play, vehicles)
        for vehicle in vehicles:
            _announce(play, vehicle)
        # The table hears of the arrival, but the command's options hold the vehicle's figures.
        play.report.private = True
        play.to_referees().note(stat_line(play, vehicles[0]))


def read_heading(typed: str) -> int:
    """Read a heading such as `90`, `east` or `NE` as degrees clockwise from north. Refuses anything else."""
    text = fold(typed).removesuffix("°").strip()
    if re.fullmatch(r"-?[0-9]{1,3}", text) and abs(int(text)) <= 360:
        return int(text) % 360
    if point := exact(text.replace("-", "").replace(" ", ""), _COMPASS):
        return _COMPASS[point]
    raise Refusal(f"{quoted(typed)} is no heading. Give degrees from north, such as 90, or a direction, such as east.")


def _announce(play: AnyPlay, vehicle: AnyVehicle) -> None:
    """Report a new vehicle's speed, heading and driver, and warn the referees of a wall ahead."""
    say = play.about(vehicle)
    say.headline(f"{vehicle.name} arrives, at {vehicle.speed} {vehicle_rules(play).speed_unit}")
    if vehicle.at:
        say.note(f"It faces {compass(vehicle.heading)}.")
    if who := play.driver(vehicle):
        play.about(vehicle, who).note(f"{who.name} drives.")
    elif vehicle.speed:
        say.note("With no driver it slows as each round ends. /vehicle board seats one.")
    if warning := wall_warning(play, play.caller, vehicle):
        play.to_referees().tell("flag", warning)


class BoardVehicle(Request):
    """`/vehicle board`: take a seat in a vehicle, by default the driver's if it is free."""

    vehicle: str
    seat: str | None = None
    who: str | None = None

    def run(self, play: AnyPlay) -> None:
        """Seat each actor in the vehicle, out of any other. The vehicle may take its new driver's side.

        With no seat asked for, they drive if they can act and that seat is empty or held by someone hidden from the
        caller, and otherwise ride as a passenger. Refuses a full vehicle, and the seat of a driver who can act. In a
        fight, boarding from too far or at speed is flagged, or refused under strict.
        """
        rules = vehicle_rules(play)
        vehicle = lookup.find_vehicle(play, self.vehicle)
        for who in lookup.find_actors(play, self.who):
            driver = play.driver(vehicle)
            free = driver is None or driver is who or not play.sees(play.caller, driver)
            vacant = DRIVER if free and play.is_able(who) else PASSENGER
            seat = pick(self.seat, rules.seats, "seat") if self.seat else vacant
            if breach := _too_far_to_board(play, who, vehicle):
                refuse_if_strict(play, breach)
            _seat(play, who, vehicle, seat)
            # The caller named the vehicle, so they may hear of it even if they no longer drive it.
            say = play.to_caller() if who.hidden or vehicle.hidden else play.about()
            say.headline(f"{who.name} boards {vehicle.name} as {seat}")
            if breach:
                say.tell("flag", breach)


def _too_far_to_board(scene: AnyScene, who: AnyCombatant, vehicle: AnyVehicle) -> str | None:
    """Return why a combatant cannot board in a fight, or None if they can, as they always can outside a fight.

    The reason is that this vehicle or the one that they ride in is speeding, or, if both combatant and vehicle are on
    the map, that it is too far off or out of sight.
    """
    space = scene.space
    left = scene.vehicle_of(who)
    if scene.fight and left is not vehicle and (is_speeding(scene, vehicle) or is_speeding(scene, left)):
        return f"{who.name} cannot get aboard {vehicle.name} at that speed."
    if not (scene.fight and space.are_placed(who, vehicle)):
        return None
    near = space.between(who, vehicle) <= scene.catalogue.map.boarding and space.in_sight(who, vehicle)
    return None if near else f"{who.name} has to move up to {vehicle.name} first."


class Leave(Request):
    """`/vehicle leave`: get out of a vehicle. Jumping from one at speed hurts."""

    who: str | None = None

    def run(self, play: AnyPlay) -> None:
        """Take each actor out of their vehicle, and report it. Refuses if none is aboard one.

        One who leaves a speeding vehicle takes a collision at half its speed, and leaving one in the air is flagged.
        """
        vehicle_rules(play)
        actors = lookup.find_actors(play, self.who)
        if all(who.vehicle is None for who in actors):
            raise Refusal(f"No vehicle has {listed([who.name for who in actors], 'or')} aboard.")
        for who in actors:
            if vehicle := play.vehicle_of(who):
                say = play.to_caller() if who.hidden or vehicle.hidden else play.about()
                name = vehicle.name if play.sees(play.caller, vehicle) else "the vehicle"
                say.headline(f"{who.name} leaves {name}")
                if vehicle.altitude > 0 and play.sees(play.caller, vehicle):
                    say.tell("flag", f"It is {vehicle.altitude} m up. Any fall is the referee's to deal.")
                placing.dismount(play, who)
                if is_speeding(play, vehicle):
                    _tumble(play, who, vehicle)


def _tumble(play: AnyPlay, who: AnyCombatant, vehicle: AnyVehicle) -> None:
    """Deal a collision at half the vehicle's speed to one who jumps from it. This is our house ruling."""
    rules = vehicle_rules(play)
    play.about(who).note(f"{who.name} jumps at {vehicle.speed} {rules.speed_unit}: a collision at half that speed.")
    rules.collide(play, who, vehicle.speed // 2, Situation())


def _seat(play: AnyPlay, who: AnyCombatant, vehicle: AnyVehicle, seat: str) -> None:
    """Put a combatant in a seat, out of any other vehicle. Refuses a full vehicle, or a seat that is not free.

    They leave the map and lose their own ranges, and the vehicle may take its new driver's side. A driver who cannot
    act gives up the seat and becomes a passenger. Those hidden from the caller make room too, since a refusal would
    tell of them.
    """
    rules = vehicle_rules(play)
    if who.vehicle != vehicle.id:
        placing.dismount(play, who)
    who.vehicle = None
    who.seat = None
    known = known_scene(play, play.caller)
    if len(known.aboard(vehicle)) >= rules.capacity(vehicle):
        raise Refusal(f"{vehicle.name} is full: it has {counted(rules.capacity(vehicle), 'seat')}.")
    if seat == DRIVER and (driver := play.driver(vehicle)):
        if not play.sees(play.caller, driver):
            play.about(driver, vehicle).note(f"{driver.name}, hidden, gives up the driver's seat of {vehicle.name}.")
        elif play.is_able(driver):
            raise Refusal(f"The driver's seat of {vehicle.name} is not free. Take another, or ask the referee.")
        driver.seat = PASSENGER
    rules.check_seat(known, vehicle, seat)
    placing.mount(play, who, vehicle)
    who.vehicle = vehicle.id
    who.seat = seat
    show_side(play, who)
