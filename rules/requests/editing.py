"""Changing what is on a sheet, or who and what a combatant is."""

import re
from typing import Any

from rules.engine import lookup, turns
from rules.engine.hiding import reveal, show_side
from rules.engine.leaving import leave
from rules.engine.places import fog, placing
from rules.engine.play import AnyPlay
from rules.engine.state import AnyCombatant, AnyVehicle, Combatant, Leaving, Vehicle
from rules.requests import naming, offstage
from rules.requests.base import Request
from rules.requests.flow import SetInitiative
from rules.requests.roster import note_handover
from rules.requests.spans import RolledSpan, roll_time_in
from rules.requests.vehicles import check_speed
from rules.sheets.changes import Changes
from rules.sheets.parts import split_parts
from rules.tactics.figures import BEHAVIOURS
from rules.text.names import fold, pick, quoted
from rules.text.refusal import Refusal

_IDENTITY = re.compile(
    r"(?:re(?=name))?(?P<field>name|side|controller)(?: ?[:=] ?| to | )(?P<value>[^(\[]+)", re.IGNORECASE
)
_MOTION = re.compile(r"(?P<field>speed|heading|altitude) ?[:=]? ?(?P<value>[+-]?[0-9]{1,6}) ?(?:kph|m/turn|m|°)?")
# With a space and no plus: `Initiative-5` and `Initiative +5` are a sheet's bonus.
_INITIATIVE = re.compile(r"initiative (-?[0-9]{1,6})")
# The place in `speed 60 heading 90` where a comma was left out.
_MOTION_RUN = re.compile(r"([0-9](?: ?(?:kph|m/turn|m))?) (?=(?:heading|altitude) )", re.IGNORECASE)
_BEHAVIOUR = re.compile(r"behaviou?r(?: ?[:=] ?| |$)(.*)")
_NOTHING = "nothing changed"
_PIECE_FIGURES = ("name", "side", "initiative", "behaviour", "speed", "heading", "altitude")
_REJOIN = "rejoin"
_LEAVING: dict[str, Leaving | None] = {
    **dict.fromkeys(("flee", "fled"), "fled"),
    **dict.fromkeys(("surrender", "surrendered"), "surrendered"),
    **dict.fromkeys((_REJOIN, "-fled", "-surrendered"), None),
}
_HIDE = re.compile(r"hid(?:e|den)(?:[ :=]+(?:on|true|yes))?")
_REVEAL = re.compile(r"reveal(?:ed)?|visible|unhide|(?:-|not )hidden|hidden[ :=]+(?:off|false|no)")


class Edit(Request):
    """`/encounter edit`: the referee changes anything about some pieces, on their sheets or off them."""

    referee_only = True
    set_up = True

    name: str
    change: str
    player: int | None = None

    def run(self, play: AnyPlay) -> None:
        """Apply the referee's changes to each named piece, and hand it to a player if one is given.

        The change `rejoin` also fetches any who were left behind on an earlier map. Ends the turn if all who had it are
        now hidden or have left. Refuses an edit with no change and no player.
        """
        parts = split_parts(_MOTION_RUN.sub(r"\1, ", self.change))
        names = _recall(play, self.name) if _REJOIN in map(fold, parts) else self.name
        pieces = lookup.find_pieces(play, names)
        if not parts and self.player is None:
            raise Refusal("Say what changes: Medic-2, END 3/7, name Vik, side party, hidden or revealed.")
        for piece in pieces:
            self._edit(play, piece, parts)
        if self.player is not None:
            note_handover(play, self.player)
        if play.turn and all(who.hidden or who.left for who in play.actors(play.turn)):
            turns.end_turn(play)

    def _edit(self, play: AnyPlay, piece: AnyCombatant | AnyVehicle, parts: list[str]) -> None:
        """Apply an edit's parts to one piece, on its sheet or off it, and hand it to `player` if one is given.

        The referees are told each figure before and after. Refuses a part that cannot be applied, and a `player` for a
        vehicle.
        """
        was = piece.name
        shown = []
        remarks = []
        of_the_sheet = []
        for part in parts:
            before = piece.model_dump(exclude={"sheet"})
            if not _change_piece(play, piece, part):
                of_the_sheet.append(part)
                continue
            after = piece.model_dump(exclude={"sheet"})
            if after == before:
                remarks.append(f"{quoted(part)} changes nothing: {piece.name} is so already.")
            else:
                shown += _piece_differences(before, after) or [part]
        if self.player is not None:
            _combatant(piece).controller = self.player
            shown.append("a new controller")
        changes, spans = _change_sheet(play, piece, of_the_sheet)
        say = play.to_referees()
        say.headline(f"{was}: {', '.join([*shown, *changes.shown]) or _NOTHING}")
        for span in spans:
            span.show(say)
        for remark in (*remarks, *changes.remarks):
            say.note(remark)
        say.note(f"Now {', '.join(play.vitals_of(piece))}.")


class ChangeSheet(Request):
    """A change that a controller makes to their own piece's sheet. Those who may read its figures hear of it."""

    name: str | None = None
    change: str

    def run(self, play: AnyPlay) -> None:
        """Apply stat-line changes to the sheets of the pieces named, or by default the caller's own combatant.

        The changes are announced, or told only to the caller if the figures are concealed. Refuses a piece that the
        caller does not control, an empty change, and a change of name.
        """
        pieces = lookup.find_pieces(play, self.name) if self.name else list(lookup.find_actors(play, None, "name"))
        if not (parts := split_parts(self.change)):
            raise Refusal("Say what changes, as in a stat line: a skill, a piece of gear, or -Cloth to take one off.")
        for part in parts:
            identity = _IDENTITY.fullmatch(part)
            if identity and fold(identity["field"]) == "name":
                change = f"name {identity['value']}"
                raise Refusal(f"A referee changes a name, with /encounter edit and the change “{change}”.")
        for piece in pieces:
            lookup.require_control(play, piece)
            changes, spans = _change_sheet(play, piece, parts)
            announced = play.figures_of(piece).players
            say = play.about() if announced else play.to_caller()
            say.headline(f"{piece.name}'s sheet: {', '.join(changes.shown) or _NOTHING}")
            for remark in changes.remarks:
                say.note(remark)
            for span in spans:
                span.show(say)
            play.report.private |= not announced


def _recall(play: AnyPlay, typed: str) -> str:
    """Bring back any in a typed list of names who were left behind on an earlier map, to this map's start and into any
    fight.

    Returns the comma-separated list, with their present names in it.
    """
    returned, names = offstage.recall(play, typed)
    placing.place_at_start(play, returned)
    fog.shroud(play, returned)
    offstage.roll_in(play, returned)
    return names


def _change_sheet(
    play: AnyPlay, piece: AnyCombatant | AnyVehicle, parts: list[str]
) -> tuple[Changes, list[RolledSpan]]:
    """Apply stat-line parts to a piece's sheet, rolling any dice in them. Refuses a part that cannot be applied.

    Returns the changes, with any fall, recovery or new remark that they cause, and one `RolledSpan` for every part.
    That holds the dice rolled for the part's length of time, and usually has none.
    """
    if not parts:
        return Changes(), []
    spans = [roll_time_in(play, play.reader_for(piece), part) for part in parts]
    parts = [span.text for span in spans]
    health = play.health(piece)
    remarks = _remarks_on(play, piece)
    changes = play.reader_for(piece).change(piece.sheet, parts, play.catalogue, lambda dice: play.dice.roll(dice).total)
    now = play.health(piece)
    fell_or_rose = now is not health and (now.fallen or health.fallen)
    if fell_or_rose and now.value not in map(fold, changes.states):
        changes.states.append(f"{health.value} → {now.value}")
    changes.remarks += [remark for remark in _remarks_on(play, piece) if remark not in remarks]
    return changes, spans


def _remarks_on(play: AnyPlay, piece: AnyCombatant | AnyVehicle) -> list[str]:
    """Return the game's remarks on a combatant's sheet. A vehicle has none."""
    return play.rules.combat.remarks(play, piece) if isinstance(piece, Combatant) else []


def _piece_differences(before: dict[str, Any], after: dict[str, Any]) -> list[str]:
    """List a change such as `side foes → party` for each figure that differs between two dumps of a piece.

    Only its name, side, initiative, behaviour and motion are compared.
    """
    changed = (name for name in _PIECE_FIGURES if before.get(name) != after.get(name))
    return [f"{name} {_or_none(before[name])} → {_or_none(after[name])}" for name in changed]


def _or_none(value: object) -> str:
    """Write a value as text, with None as `none`."""
    return "none" if value is None else str(value)


def _change_piece(play: AnyPlay, piece: AnyCombatant | AnyVehicle, part: str) -> bool:
    """Apply one part of an edit that is not about the sheet, and return True.

    Those are hiding, revealing, leaving or rejoining the fight, behaviour, name, side, controller, initiative (only in
    a fight) and a vehicle's motion, where a signed number is added to the old one, but an altitude with a minus is set
    as a depth. Refuses a bad value for one of these, such as an unknown behaviour. For any other part it does nothing,
    and returns False.
    """
    text = fold(part)
    if _HIDE.fullmatch(text):
        piece.hidden = True
        piece.fogged = False
    elif _REVEAL.fullmatch(text):
        reveal(play, piece)
    elif isinstance(piece, Combatant) and text in _LEAVING:
        _change_leaving(play, piece, _LEAVING[text])
    elif text == _REJOIN:
        pass  # A vehicle has only to be recalled.
    elif isinstance(piece, Combatant) and (behaviour := _BEHAVIOUR.fullmatch(text)):
        chosen = pick(behaviour[1], [*BEHAVIOURS, "default"], "behaviour")
        piece.behaviour = chosen if chosen in BEHAVIOURS else None
    elif identity := _IDENTITY.fullmatch(part):
        _change_identity(play, piece, identity["field"].lower(), identity["value"])
    elif play.fight and (initiative := _INITIATIVE.fullmatch(text)):
        SetInitiative(name=piece.name, value=int(initiative[1])).run(play)
    elif isinstance(piece, Vehicle) and (motion := _MOTION.fullmatch(text)):
        signs_that_add = "+" if motion["field"] == "altitude" else "+-"
        start = getattr(piece, motion["field"]) if motion["value"][0] in signs_that_add else 0
        _change_motion(play, piece, motion["field"], start + int(motion["value"]))
    else:
        return False
    return True


def _change_leaving(play: AnyPlay, who: AnyCombatant, how: Leaving | None) -> None:
    """Make a combatant flee or surrender, or with None bring them back into the fight.

    One who comes back with broken nerve is only shaken, and gets a place in the order if they lack one.
    """
    if how:
        leave(who, how)
        return
    who.left = None
    if who.nerve == "broken":
        who.nerve = "shaken"
    if play.fight and who.initiative is None:
        play.rules.order.join(play, [who])


def _change_identity(play: AnyPlay, piece: AnyCombatant | AnyVehicle, field: str, value: str) -> None:
    """Change a piece's name or side, or with the field `controller` hand a combatant back to the referee.

    A driver's vehicle may change side with them, and a namesake who is hidden from the caller is renamed. Refuses a
    name that is taken, a controller for a vehicle, and any controller but `referee`, `none` or `nobody`.
    """
    if field == "name":
        piece.name = naming.claim_name(play, value, piece.side, renamed=piece)
    elif field == "side":
        piece.side = naming.side_named(play, value)
        if isinstance(piece, Combatant):
            show_side(play, piece)
    elif fold(value) in ("referee", "none", "nobody"):
        _combatant(piece).controller = None
    else:
        raise Refusal(
            f"{quoted(value)} is no controller. Type “controller @Ann”, picking the member, or “controller referee”."
        )


def _change_motion(play: AnyPlay, vehicle: AnyVehicle, field: str, value: int) -> None:
    """Set the vehicle's `speed`, `heading` or `altitude`, whichever `field` names, to the value. Nothing is reported.

    A heading is in degrees, and wraps round at 360. Refuses a speed outside 0 to the vehicle's top speed, and an
    altitude for a vehicle that neither flies nor dives.
    """
    assert play.rules.vehicles is not None
    if field == "speed":
        vehicle.speed = check_speed(play.rules.vehicles, vehicle, value)
    elif field == "heading":
        vehicle.heading = value % 360
    elif play.rules.vehicles.has_altitude(vehicle):
        vehicle.altitude = value
    else:
        raise Refusal(f"{vehicle.name} neither flies nor dives, so it has no altitude.")


def _combatant(piece: AnyCombatant | AnyVehicle) -> AnyCombatant:
    """Return the piece, or refuse if it is a vehicle."""
    if not isinstance(piece, Combatant):
        raise Refusal(f"{piece.name} is run by whoever drives it. Seat a driver with /vehicle board.")
    return piece
