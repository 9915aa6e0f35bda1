"""Who is in the encounter: adding, joining and removing."""

from typing import Any

from pydantic import JsonValue

from rules.engine import lookup, presence
from rules.engine.places import fog, placing
from rules.engine.play import AnyPlay
from rules.engine.ruleset import Health
from rules.engine.scene import AnyScene
from rules.engine.state import FOES, PARTY, AnyCombatant, Combatant, Piece
from rules.engine.teller import Teller
from rules.requests import naming, offstage
from rules.requests.base import Request
from rules.requests.spans import roll_time_in
from rules.sheets.recipes import asks_for_random, roll_person
from rules.sheets.remarks import idle_remark
from rules.sheets.statline import Reading
from rules.stored import Model
from rules.text import limits, units
from rules.text.names import listed
from rules.text.refusal import Refusal
from rules.views.things import is_beaten, things_of

_LISTED = 8  # Foes whose unlooted things are named when they are cleared.


class Saved(Model):
    """A character from a server's library."""

    name: str
    sheet: dict[str, JsonValue]


class _Arrival(Request):
    """What adding and joining share: reading a stat line, a saved character or a random one."""

    sheet: str
    saved: Saved | None = None  # The saved character that `sheet` names, if it names one.
    at: str | None = None  # A square or a block of the map.

    @property
    def _is_random(self) -> bool:
        """Whether the typed sheet asks for a random character, and no saved one is given."""
        return not self.saved and asks_for_random(self.sheet)

    def _roll_people(self, play: AnyPlay, count: int) -> list[Reading[Any]]:
        """Roll the sheets of `count` random characters of the kind that was typed, each with a name that is not in use.

        They are returned, and not yet added to the encounter. Refuses an unknown kind, or a game that has no random
        characters.
        """
        taken = [name for piece in play.pieces for name in (piece.name, piece.side)]
        readings = []
        for _ in range(count):
            person = roll_person(self.sheet, play.catalogue, taken, play.dice.rng)
            taken.append(person.name)
            reading = play.rules.sheets.read(person.stat_line, play.catalogue).whole()
            reading.rolled.append(f"a random {person.role}")
            readings.append(reading)
        return readings

    def _read(self, play: AnyPlay) -> Reading[Any]:
        """Make a sheet from the saved character, or else from the stat line or stock name, rolling any dice in it.

        Refuses a line with a part that cannot be read, or a pasted stat block.
        """
        sheets = play.rules.sheets
        if self.saved:
            sheet = sheets.model.model_validate(self.saved.sheet)
            sheets.carry_over(sheet, -play.clock)  # The library's clock reads 0.
            return Reading(self.saved.name, sheet, bare=False)
        line, times = _with_times_rolled(play, self.sheet)
        reading = sheets.read_with_stock(line, play.catalogue, lambda dice: play.dice.roll(dice).total).whole()
        reading.rolled[:0] = times
        return reading


def _with_times_rolled(play: AnyPlay, line: str) -> tuple[str, list[str]]:
    """Return the stat line with the dice in times such as `stunned 1d6 min` rolled, and each roll as text: `1d6 min =
    4`.
    """
    if not units.DICE_IN_A_SPAN.search(line):
        return line, []
    shown = []
    _, parts = play.rules.sheets.split_line(line, play.catalogue)
    for part in parts:
        span = roll_time_in(play, play.rules.sheets, part)
        line = line.replace(part, span.text, 1)
        shown += [f"{thrown.dice} {unit} = {max(thrown.total, 1)}" for thrown, unit in span.rolls]
    return line, shown


class Add(_Arrival):
    """`/encounter add`: the referee adds one or more combatants, as foes unless a side or a player is given."""

    referee_only = True
    set_up = True

    count: int = 1
    side: str | None = None
    player: int | None = None
    hidden: bool = False

    def run(self, play: AnyPlay) -> None:
        """Add `count` combatants from a stat line, a saved sheet or at random, with any dice rolled for each.

        They are foes by default, or in the party if a player is given. They are placed on any map, rolled into any
        fight and announced, and a name that is taken gets a number. Refuses if the encounter has no room.
        """
        require_room(play, self.count)
        usual_side = FOES if self.player is None else PARTY
        side = naming.side_named(play, self.side) if self.side else usual_side
        if self._is_random:
            readings = self._roll_people(play, self.count)
            names = [naming.new_names(play, reading.name, 1, side)[0] for reading in readings]
        else:
            first = self._read(play)
            # Scores in dice are rolled for each copy.
            copies = [self._read(play) if first.rolled else first for _ in range(self.count - 1)]
            readings = [first, *copies]
            names = naming.new_names(play, first.name, self.count, side)
        _enter(play, readings, names, side, self.player, self.at, hidden=self.hidden)
        if self.player is not None:
            note_handover(play, self.player)


class Join(_Arrival):
    """`/join`: a player adds a combatant of their own to the party."""

    def run(self, play: AnyPlay) -> None:
        """Add one combatant to the party, controlled by the caller, from a stat line, a saved sheet or at random.

        They are placed on any map, rolled into any fight and announced. Refuses if the encounter is full, or the name
        is taken, though a namesake who is hidden from the caller is renamed to make way.
        """
        require_room(play, 1)
        reading = self._roll_people(play, 1)[0] if self._is_random else self._read(play)
        name = naming.claim_name(play, reading.name, PARTY)
        _enter(play, [reading], [name], PARTY, play.caller.user, self.at, hidden=False)


def note_handover(play: AnyPlay, player: int) -> None:
    """Add a note for the referees that a piece was handed to a player.

    The line carries the player's id, so that erasing their data finds this encounter's snapshots.
    """
    Teller(play.report.lines, players=False, owner=player).note("Handed to a player.")


def require_room(scene: AnyScene, count: int) -> None:
    """Refuse a count below 1, or one that would pass the limit of combatants. Those offstage count too."""
    if count < 1:
        raise Refusal("The count is at least 1.")
    not_present = sum(len(group.combatants) for group in scene.encounter.offstage)
    if len(scene.combatants) + not_present + count > limits.COMBATANTS:
        raise Refusal(
            f"An encounter holds {limits.COMBATANTS} combatants at most, counting any left behind on earlier maps. "
            "Make room with /encounter remove."
        )


def enlist(play: AnyPlay, sheet: Model, name: str, side: str, controller: int | None) -> AnyCombatant:
    """Add a combatant with a copy of the sheet to the roster, and return it. It is not checked, placed or announced."""
    identity = play.encounter.next_serial()
    who = play.rules.combatant_model(id=identity, name=name, side=side, sheet=sheet.model_copy(deep=True))
    who.controller = controller
    who.batch = identity
    play.combatants.append(who)
    return who


def _enter(
    play: AnyPlay,
    readings: list[Reading[Any]],
    names: list[str],
    side: str,
    controller: int | None,
    at: str | None,
    *,
    hidden: bool,
) -> None:
    """Add a combatant for each sheet and name, as one `batch`, and put them on any map and in any turn order.

    `at` is a typed square or block, or None for their side's start, and `controller` is their player's id, or None for
    the referee. Fog hides any of the referee's whom the players cannot see. Their arrival is announced, and how their
    sheets were read is told to those who may see their figures.
    """
    sheets = (reading.sheet for reading in readings)
    newcomers = [enlist(play, sheet, name, side, controller) for sheet, name in zip(sheets, names, strict=True)]
    first = newcomers[0]
    for who in newcomers:
        who.hidden = hidden
        who.batch = first.id
    placing.arrive(play, newcomers, at)
    fog.shroud(play, newcomers)
    verb = "joins" if len(names) == 1 else "join"
    headline = f"{listed(names, most=6)} {verb} the side {side}"
    play.about(first).headline(f"{headline}, hidden" if hidden else headline)
    if play.encounter.map:
        places = [where for who in newcomers if (where := play.space.where(who))]
        play.about(first).note(f"At {listed(places, most=6)}." if places else "Not on the map yet: use /map place.")
    if all(reading.name == readings[0].name for reading in readings):
        _tell_sheets(play, newcomers, readings)
    else:
        for who, reading in zip(newcomers, readings, strict=True):
            _tell_sheets(play, [who], [reading])
    if play.fight:
        play.rules.order.join(play, newcomers)


def _tell_sheets(play: AnyPlay, newcomers: list[AnyCombatant], readings: list[Reading[Any]]) -> None:
    """Report how the newcomers' shared stat line was read, to those who may see their figures.

    The figures are given once, and then what was rolled for each, any starting wounds, and any remarks or warnings.
    """
    first = newcomers[0]
    reading = readings[0]
    say = play.figures_of(first)
    idle = play.rules.sheets.idle(first.sheet, play.catalogue)
    sections = play.rules.sheets.write(first.sheet, play.catalogue).values()
    parts = [part for section in sections for part in section]
    if figures := ", ".join(part for part in parts if part not in idle):
        if reading.bare:
            say.note("Only a name was given, so the figures are average.")
        say.note(figures)
    if reading.rolled:
        rolls = [f"{who.name}: {', '.join(each.rolled)}" for who, each in zip(newcomers, readings, strict=True)]
        say.note(f"Rolled for {listed(rolls, most=6)}.")
    if play.health(first) is not Health.UNHURT:
        say.note(f"{first.name} starts at {', '.join(play.vitals_of(first))}.")
    if idle or reading.kept:
        say.note(idle_remark([*idle, *reading.kept]))
    for remark in reading.remarks:
        say.note(remark)
    for remark in play.rules.combat.remarks(play, first):
        say.tell("flag", remark)


class Remove(Request):
    """`/encounter remove`: take pieces out of the encounter for good. A player may remove only their own."""

    name: str

    def run(self, play: AnyPlay) -> None:
        """Remove the named pieces from the encounter for good, those left behind too, and say so.

        The turn ends if nobody is left to take it. Refuses a player who names a piece that is not theirs, or is only
        lent to them.
        """
        behind, rest = offstage.find_left_behind(play, self.name)
        if behind:
            offstage.discard(play, behind)
        pieces = lookup.find_pieces(play, rest) if rest or not behind else []
        for piece in pieces:
            lookup.require_control(play, piece)
            if not play.caller.referee and play.owner(piece) != play.caller.user:
                raise Refusal(f"{piece.name} is only lent to you. Their own player or a referee can remove them.")
        remove_pieces(play, list(pieces))


class ClearFoes(Request):
    """Remove the sides that have no player. The hidden stay, since they may be the next ambush."""

    referee_only = True

    among: int | None = None  # From a button: the encounter's serial when it was drawn. Later arrivals stay.
    only_casualties: bool = False

    def run(self, play: AnyPlay) -> None:
        """Remove for good the foes who are not hidden, or only those who are hurt or have left the fight.

        Any whose id is above `among`, and so came after the button was drawn, are spared. Refuses if there are none.
        """
        pieces = foes_in_sight(play)
        if self.only_casualties:
            pieces = [piece for piece in pieces if is_casualty(play, piece)]
        if self.among is not None:
            pieces = [piece for piece in pieces if piece.id <= self.among]
        if not pieces:
            raise Refusal("There are no foes left to clear.")
        remove_pieces(play, pieces)


class Forget(Request):
    """The caller has asked for their data to be erased: their combatants go, and they referee no more."""

    undoable = False
    wakes_autopilot = True

    def run(self, play: AnyPlay) -> None:
        """Erase the caller from the encounter, and announce that a player has left, naming nobody.

        Their combatants and departures go, with their place as a referee or in an adventure. So does their absence, and
        that of anybody for whom they stood in. A turn that they leave empty ends.
        """
        lent = [who for who in play.own(play.caller) if who.controller not in (None, play.caller.user)]
        play.report.hands_over = any(map(play.is_turn_of, lent))
        play.encounter.away = [each for each in play.encounter.away if play.caller.user not in (each.user, each.proxy)]
        play.encounter.departures = [mark for mark in play.encounter.departures if mark.controller != play.caller.user]
        play.encounter.referees = [user for user in play.encounter.referees if user != play.caller.user]
        if play.encounter.adventure and play.caller.user is not None:
            play.encounter.adventure.forget(play.caller.user)
        # The log keeps this report, so it names nobody.
        play.about().headline("A player has left the game")
        offstage.withdraw(play, [who for who in play.combatants if who.controller == play.caller.user])
        offstage.end_empty_turn(play)


def is_casualty(scene: AnyScene, piece: Piece) -> bool:
    """Whether a piece is hurt, or has fled or surrendered."""
    return scene.health(piece) is not Health.UNHURT or (isinstance(piece, Combatant) and piece.left is not None)


def foes_in_sight(scene: AnyScene) -> list[Piece]:
    """List the pieces that are not hidden and not on a side friendly to the players, standing or not."""
    friendly = presence.friendly_sides(scene)
    return [piece for piece in scene.pieces if piece.side not in friendly and not piece.hidden]


def remove_pieces(play: AnyPlay, pieces: list[Piece]) -> None:
    """Take pieces out of the encounter for good, and say so, flagging any loot that goes with beaten foes.

    The hits that wait for them are dropped, and the riders of a removed vehicle get out. The turn ends if nobody is
    left to take it.
    """
    seen = [piece for piece in pieces if not piece.hidden]
    hidden = [piece for piece in pieces if piece.hidden]
    for group in (seen, hidden):
        if group:
            play.about(*group).headline(f"Removed: {listed([piece.name for piece in group])}")
    _tell_of_unlooted(play, pieces)
    offstage.withdraw(play, pieces)
    offstage.end_empty_turn(play)


def _tell_of_unlooted(play: AnyPlay, pieces: list[Piece]) -> None:
    """Flag the things that will be discarded with the beaten foes among these pieces, if they have any."""
    foes = (who for who in pieces if isinstance(who, Combatant) and not who.hidden and presence.is_foe(play, who))
    holdings = ((who, things_of(play, who)) for who in foes if is_beaten(play, who))
    unlooted = [f"{who.name}'s {listed(things)}" for who, things in holdings if things]
    if len(unlooted) > _LISTED:
        unlooted[_LISTED:] = ["and more"]
    if unlooted:
        play.about().tell("flag", f"Discarded with them: {'; '.join(unlooted)}. Undo brings it back, to be looted.")
