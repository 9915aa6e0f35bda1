"""Setting two vehicles on one road."""

from rules.engine import lookup
from rules.engine.places.travel import wall_stop
from rules.engine.play import AnyPlay
from rules.requests.base import Request
from rules.requests.ranges import read_range
from rules.requests.vehicles import vehicle_rules
from rules.space.model import Map, rounded
from rules.space.squares import ahead, centre
from rules.text.names import listed
from rules.text.refusal import Refusal

_START = centre((25, 499))  # Z500, which leaves named squares for a long way north and south.


class Chase(Request):
    """Put one vehicle behind another on the same heading, `gap` apart. An open map is laid if there is none."""

    referee_only = True

    pursuer: str
    quarry: str
    gap: str | None = None

    def run(self, play: AnyPlay) -> None:
        """Set one vehicle chasing another, `gap` apart on the map, with the pursuer on the quarry's heading.

        With no gap they keep their present range. The pursuer is placed behind the quarry if only the quarry is on the
        map; otherwise the quarry is moved ahead of the pursuer. Lays an open map if there is none. Refuses a vehicle
        that would chase itself, a wall in the way, or a map with a grid that has neither on it.
        """
        vehicle_rules(play)
        pursuer = lookup.find_vehicle(play, self.pursuer)
        quarry = lookup.find_vehicle(play, self.quarry)
        if pursuer is quarry:
            raise Refusal(f"{pursuer.name} cannot chase itself. Name another vehicle.")
        gap = read_range(play, self.gap) if self.gap else play.space.between(pursuer, quarry)
        if play.encounter.map is None:
            play.encounter.map = Map(scale=play.catalogue.map.square)
        board = play.encounter.map
        squares = board.squares_in(gap)
        pursuer.heading = quarry.heading
        # One that is on the map stays where it is, so a second pursuer can join a chase.
        if quarry.at and not pursuer.at:
            pursuer.at = rounded(ahead(quarry.at, quarry.heading, -squares))
        elif not pursuer.at and board.grid:
            raise Refusal(f"Put {pursuer.name} on this map first, with /map place.")
        else:
            pursuer.at = pursuer.at or _START
            quarry.at = rounded(ahead(pursuer.at, quarry.heading, squares))
        if wall_stop(play, quarry, pursuer.at) or wall_stop(play, pursuer, quarry.at):
            raise Refusal(
                f"A wall is in the way of a gap of {play.show_distance(gap)}. Give a shorter one, or use /map place."
            )
        pursuer.chasing = quarry.id
        pursuer.trail = None
        quarry.trail = None
        say = play.about(pursuer, quarry)
        say.headline(f"{pursuer.name} chases {quarry.name}, {play.show_distance(gap)} ahead")
        say.note("Drivers use /vehicle-turn. In a fight, every vehicle travels as the round ends.")
        if left := [who.name for who in play.in_the_open if play.stands(who) and not play.space.place(who)]:
            say.note(f"Not on the map, so their ranges stay as they are: {listed(left, most=6)}. Use /vehicle board.")
