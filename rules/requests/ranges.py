"""How far apart combatants are."""

from rules.engine import lookup
from rules.engine.play import AnyPlay
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant, Combatant
from rules.requests.base import Request
from rules.text.names import containing, exact, listed, pick, quoted
from rules.text.refusal import Refusal


def read_range(scene: AnyScene, typed: str, who: AnyCombatant | None = None, weapon: str | None = None) -> float:
    """Read a distance, or the name of one of the ruleset's range bands, as metres. Refuses anything else.

    `who` and `weapon` matter in games whose bands differ from weapon to weapon.
    """
    if (metres := scene.read_distance(typed)) is not None:
        return metres
    bands = scene.rules.combat.bands(scene, who, weapon)
    if not exact(typed, bands) and not containing(typed, bands):
        by_name = f", or a band: {listed(list(bands), 'or')}" if bands else ""
        unit = "feet" if scene.in_feet else "metres"
        raise Refusal(f"{quoted(typed)} is not a range. Give {unit}, such as 30{by_name}.")
    return bands[pick(typed, bands, "range band")]


class SetRange(Request):
    """`/range`: set the distance between some pieces. A referee who names nobody sets every range."""

    distance: str
    who: str | None = None
    target: str | None = None

    def run(self, play: AnyPlay) -> None:
        """Set and announce the range from each actor to each target or, with no target, between everybody.

        Only a referee may leave out the target. Refuses in a game without ranges, an actor whom the caller does not
        control, and a pair who are both on the map.
        """
        if play.rules.default_range is None:
            raise Refusal(f"{play.rules.title} keeps no ranges. Use situation words or dm instead.")
        if self.target is None:
            self._reset(play)
            return
        actors = lookup.find_pieces(play, self.who) if self.who else [*lookup.find_actors(play, None)]
        for actor in actors:
            lookup.require_control(play, actor)
        targets = lookup.find_pieces(play, self.target)
        first = actors[0]
        if isinstance(first, Combatant):
            metres = read_range(play, self.distance, first, play.default_weapon(first))
        else:
            metres = read_range(play, self.distance)
        pairs = [(actor, target) for actor in actors for target in targets if target is not actor]
        if not pairs:
            raise Refusal(f"{actors[0].name} is both ends of that range. Name another target.")
        for actor, target in pairs:
            if play.space.are_placed(actor, target):
                raise Refusal(f"{actor.name} and {target.name} are both on the map. Use /move or /map place.")
            play.space.set_range(actor, target, metres)
        shown = listed([who.name for who in actors])
        others = listed([target.name for target in targets])
        play.about(*actors, *targets).headline(f"{shown} to {others}: {play.show_distance(metres)}")

    def _reset(self, play: AnyPlay) -> None:
        """Set the range between everybody, forgetting each pair's own. Refuses all but a referee who names nobody."""
        if self.who or not play.caller.referee:
            raise Refusal("Name the other end with the option target. Only a referee, naming nobody, sets every range.")
        play.encounter.range = read_range(play, self.distance)
        play.encounter.ranges.clear()
        play.about().headline(f"Every range is now {play.show_distance(play.encounter.range)}")
        if play.encounter.map:
            play.about().note("Between two who are both on the map, the map still decides.")
