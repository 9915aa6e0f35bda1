"""Opening an encounter, its options and its referees."""

from typing import Any

from rules.engine.lookup import check_name
from rules.engine.options import FOG, Value, sides_in
from rules.engine.places import fog
from rules.engine.play import AnyPlay
from rules.engine.report import Line, Report
from rules.engine.ruleset import AnyRuleset
from rules.engine.scene import AnyScene, Scene
from rules.engine.state import FOES, PARTY
from rules.requests.base import Request
from rules.requests.ranges import read_range
from rules.requests.spans import roll_span
from rules.text.names import pick
from rules.text.refusal import Refusal


def new_scene(
    rules: AnyRuleset, catalogue: Any, referee: int | None, name: str | None = None, range: str | None = None
) -> AnyScene:
    """Make an empty encounter with this referee, name and typed starting range, and the server's default options.

    With no name it is called Encounter, and a name's commas become spaces. A game that has no default range ignores
    `range`. Refuses a name that is not allowed, or a range that cannot be read.
    """
    title = check_name(name.replace(",", " ")) if name else "Encounter"
    referees = [] if referee is None else [referee]
    scene = Scene(rules.encounter_model(rules=rules.key, name=title, referees=referees), rules, catalogue)
    own_defaults = catalogue.options.items()  # The server's. They are copied, so that none changes in mid-fight.
    scene.encounter.options = {name: value for name, value in own_defaults if value != rules.options[name].default}
    if range and rules.default_range is not None:
        scene.encounter.range = read_range(scene, range)
    return scene


def opening_report(scene: AnyScene) -> Report:
    """Make the report that announces a new encounter and its first steps."""
    title = Line("headline", f"{scene.encounter.name} is open, under {scene.rules.title} rules")
    steps = "Players come in with /join. The referee then makes a fight with /encounter build or /encounter add."
    return Report([title, Line("note", steps)])


class SetOption(Request):
    """Change one of the encounter's options."""

    referee_only = True

    name: str
    value: str

    def run(self, play: AnyPlay) -> None:
        """Set an encounter's option and announce it, flagging one that the game ignores.

        Turning on fog hides the unseen. A value that names a wholly hidden side is told only to the referees. Refuses
        an unknown option or bad value, and in a fight an option that changes only between fights.
        """
        option = play.rules.options[pick(self.name, play.rules.options, "option")]
        span = roll_span(play, self.value if option.kind == "span" else "")
        value = option.read(span.text or self.value)
        if option.kind == "sides":
            value = _read_sides(play, value)
        if option.between_fights and play.fight:
            raise Refusal(f"{option.name} cannot change during a fight. Use /initiative end first.")
        play.encounter.options[option.name] = value
        if option.name == FOG.name:
            fog.shroud(play, play.pieces)
        # A side whose members are all hidden is a secret.
        named_sides = set(sides_in(value)) if option.kind == "sides" else set()
        unseen = named_sides - {PARTY, FOES, *(who.side for who in play.in_the_open)}
        play.report.private |= bool(unseen)
        say = play.to_referees() if unseen else play.about()
        say.headline(f"Option {option.name}: {option.show(value)}")
        span.show(play.about())
        if reason := play.rules.why_ignored(option):
            play.about().tell("flag", f"{play.rules.title} ignores this option. {reason}")
        elif not unseen:
            play.about().note(f"{option.hint}.")


def _read_sides(scene: AnyScene, typed: Value) -> str:
    """Read a typed list of sides as their full names joined by commas, or `off` for none. Refuses an unknown side."""
    known = dict.fromkeys([FOES, PARTY, *(who.side for who in scene.combatants)])
    return ", ".join(dict.fromkeys(pick(side, known, "side") for side in sides_in(typed))) or "off"


class SetReferee(Request):
    """`/encounter referee`: add a referee, or remove one."""

    member: int
    member_name: str
    remove: bool = False
    manager: bool = False  # The caller has Manage Server, and so may take over.

    def run(self, play: AnyPlay) -> None:
        """Add or remove a referee, and announce it. Only a referee or a server's manager may.

        Refuses in an adventure, a change that changes nothing, and the removal of the last referee.
        """
        referees = play.encounter.referees
        if play.encounter.adventure:
            raise Refusal("An adventure has no referee but me. A member with Manage Server can use /encounter close.")
        if not (play.caller.referee or self.manager):
            raise Refusal("Only a referee, or a member with Manage Server, may choose the referees.")
        if self.remove and self.member not in referees:
            raise Refusal(f"{self.member_name} is not a referee.")
        if not self.remove and self.member in referees:
            raise Refusal(f"{self.member_name} is a referee already.")
        if self.remove and len(referees) == 1:
            raise Refusal("An encounter needs a referee. Add another first.")
        if self.remove:
            referees.remove(self.member)
        else:
            referees.append(self.member)
        standing = "no longer" if self.remove else "now"
        play.concerning(self.member).headline(f"{self.member_name} is {standing} a referee")
