"""Starting an adventure, going on to its next fight, and retreating from it."""

from typing import Any

from rules.engine import presence
from rules.engine.adventure import Adventure, Difficulty
from rules.engine.options import AUTOPILOT, FOG, MORALE, PLAYERS_APPLY, STRICT, TYPED_DICE, Value
from rules.engine.play import AnyPlay
from rules.engine.report import Line, Report
from rules.engine.ruleset import AnyRuleset, Health
from rules.engine.scene import AnyScene
from rules.engine.state import FOES
from rules.requests.base import Request
from rules.requests.chronicle import end_adventure
from rules.requests.flow import RollInitiative
from rules.requests.roster import remove_pieces
from rules.requests.settings import new_scene
from rules.requests.staging import StagedFight, stage
from rules.text.names import listed
from rules.text.refusal import Refusal

# With no referee to judge a bent rule or a typed die, neither is allowed.
_OPTIONS: dict[str, Value] = {
    AUTOPILOT.name: FOES,
    FOG.name: True,
    MORALE.name: True,
    STRICT.name: True,
    TYPED_DICE.name: False,
    PLAYERS_APPLY.name: False,
}


def new_adventure(rules: AnyRuleset, catalogue: Any, difficulty: Difficulty, record: int) -> tuple[AnyScene, Report]:
    """Make an adventure's encounter, which has no referee, and return it with the report that opens it.

    It has fog, morale, strict rules and foes on autopilot. `record` is the most fights that the channel has won on this
    difficulty.
    """
    scene = new_scene(rules, catalogue, referee=None, name="Adventure")
    scene.encounter.options |= _OPTIONS
    scene.encounter.adventure = Adventure(difficulty=difficulty, record=record)
    lines = [
        Line("headline", f"An adventure begins, under {rules.title} rules, on {difficulty}", topic="story"),
        Line("note", "I am the referee. Join with a character, and press Next fight when everybody is here."),
        Line("note", "Each fight is harder than the last. See how many you can win."),
    ]
    if record:
        lines.append(Line("note", f"This channel's record on {difficulty} is {record}."))
    return scene, Report(lines)


def require_adventure(scene: AnyScene) -> Adventure:
    """Return the encounter's adventure, and refuse if it is not one."""
    if scene.encounter.adventure is None:
        raise Refusal("This encounter is no adventure. /adventure start opens one, in a channel that is free.")
    return scene.encounter.adventure


def check_next_fight(scene: AnyScene, user: int | None) -> Adventure:
    """Return the adventure, if this user may start its next fight.

    Refuses if there is no adventure, a fight is on, the user has not joined, or none of the party is standing.
    """
    adventure = require_adventure(scene)
    if scene.fight:
        raise Refusal(f"Fight {adventure.fights} is going on. Win it first.")
    if not any(who.controller == user for who in scene.combatants):
        raise Refusal("Join first: press Random character, or use /join.")
    if not any(scene.stands(who) for who in scene.combatants if not presence.is_foe(scene, who)):
        raise Refusal("Nobody of the party is standing. Rest, or bring in a new character.")
    return adventure


def check_retreat(scene: AnyScene, user: int | None) -> Adventure:
    """Return the adventure, if this user may end it. Refuses if there is none, or the user is not one of its players.

    While nobody has joined, anybody may end it.
    """
    adventure = require_adventure(scene)
    players = {who.controller for who in scene.combatants} - {None}
    if players and user not in players:
        raise Refusal("Only its players may retreat. A member with Manage Server can end it with /encounter close.")
    return adventure


class NextFight(Request):
    """Leave the last fight's ground behind, lay a new one in fog, and roll initiative."""

    fight: StagedFight
    chance: float  # The party's chance of winning the fight.
    after: int  # The number of fights that had been begun when it was built.

    def run(self, play: AnyPlay) -> None:
        """Start the adventure's next fight: set out its map and foes, announce those in sight, and roll initiative.

        The party's dead and all earlier foes are first removed for good, with what they carry, and the report's lines
        up to then are dropped. Refuses if the caller may not start a fight now, or the adventure has moved on since
        this one was built.
        """
        adventure = check_next_fight(play, play.caller.user)
        if adventure.fights != self.after:
            raise Refusal("The adventure has moved on since that fight was built. Press Next fight again.")
        adventure.fights = adventure.fights + 1
        adventure.last_chance = self.chance
        dead = [who for who in play.combatants if play.health(who) is Health.DEAD and not presence.is_foe(play, who)]
        remove_pieces(play, list(dead))
        foes = stage(play, self.fight)
        play.report.lines.clear()  # They tell of the set-up, which nobody is to see.
        board = play.encounter.map
        assert board is not None
        board.name = board.name.rstrip("0123456789 ")  # Its number would let a player make the map elsewhere.
        say = play.about()
        say.on("story").headline(f"Fight {adventure.fights}: {board.name}", "time")
        if dead:
            say.note(f"The party goes on without {listed([who.name for who in dead])}.")
        seen = [who.name for who in foes if not who.hidden]
        say.note(f"In sight: {listed(seen)}." if seen else "Nobody is in sight yet.")
        RollInitiative().run(play)


class Retreat(Request):
    """End the adventure by the players' choice."""

    def run(self, play: AnyPlay) -> None:
        """End the adventure as a retreat. Refuses if there is none, or it has players and the caller is not one."""
        end_adventure(play, check_retreat(play, play.caller.user), "retreat")
