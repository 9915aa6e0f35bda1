"""An encounter's typed settings."""

import re
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import TypeAdapter, ValidationError

from rules.dice import DiceError
from rules.engine.bounds import modest_dice
from rules.text import units
from rules.text.names import exact, fold, pick, quoted
from rules.text.refusal import Refusal

Value = bool | int | str
_ON = ("on", "true", "yes", "1")
_OFF = ("off", "false", "no", "0", "none", "never")
_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,8}")
_MODEST_DICE: TypeAdapter[str] = TypeAdapter(Annotated[str, modest_dice(count=10)])


@dataclass(frozen=True, slots=True)
class Option:
    """One setting of an encounter: its name, its kind of value and its default."""

    name: str
    hint: str
    default: Value
    # A span is in real seconds, with 0 for off.
    kind: Literal["switch", "choice", "number", "span", "dice", "sides"] = "switch"
    choices: tuple[str, ...] = ()  # The values allowed; for a span, dice or sides, only examples.
    bounds: tuple[int, int] = (0, 100)
    between_fights: bool = False  # It cannot change during a turn order.

    def read(self, typed: str) -> Value:
        """Read a typed value as this option's kind takes it, or refuse it.

        A switch gives a bool, a number an int, and a span its seconds, with 0 for off. The other kinds give text. The
        names in a list of sides are not checked.
        """
        if self.kind == "choice":
            return pick(typed, self.choices, f"value of {self.name}")
        if self.kind == "dice":
            try:
                return _MODEST_DICE.validate_python(typed)
            except (DiceError, ValidationError):
                raise Refusal(f"{self.name} takes a few plain dice, such as 2d6, not {quoted(typed)}.") from None
        if self.kind == "sides":
            return "off" if exact(typed, _OFF) else typed
        if self.kind == "span":
            return 0 if exact(typed, _OFF) else units.seconds(typed)
        if self.kind == "number":
            text = fold(typed)
            low, high = self.bounds
            if not (_WHOLE_NUMBER.fullmatch(text) and low <= int(text) <= high):
                raise Refusal(f"{self.name} is a whole number from {low} to {high}, not {quoted(typed)}.")
            return int(text)
        if not exact(typed, _ON + _OFF):
            raise Refusal(f"{self.name} is on or off, not {quoted(typed)}.")
        return exact(typed, _ON) is not None

    def show(self, value: Value) -> str:
        """Write a value of this option as a user would type it."""
        if self.kind == "switch":
            return "on" if value else "off"
        if self.kind == "span":
            return units.show_span(int(value)) if value else "off"
        return str(value)

    def examples(self) -> tuple[str, ...]:
        """List values to suggest for this option: on and off for a switch, else its choices, else its default."""
        if self.kind == "switch":
            return ("on", "off")
        return self.choices or (self.show(self.default),)


def sides_in(value: Value) -> list[str]:
    """Split an option's value at its commas into the names of sides. `off` gives none."""
    return [] if value == "off" else [side.strip() for side in str(value).split(",")]


STRICT = Option("strict", "Refuse, instead of flagging, acting off turn or beyond the round's actions", False)
TYPED_DICE = Option("typed-dice", "Players may type the faces of real dice", True)
OPEN_STATS = Option("open-stats", "Players see the figures of the referee's combatants", False)
TURNS = Option(
    "turns", "Each combatant takes a turn, or each side", "single", "choice", ("single", "sides"), between_fights=True
)
GROUP_INITIATIVE = Option("group-initiative", "Those added together share one initiative roll", False)
REROLL_INITIATIVE = Option("reroll-initiative", "Initiative is rolled afresh each round", False)
REMIND = Option("remind", "Nudge whoever holds the game up, once, after this long", 0, "span", ("off", "1 h", "24 h"))
ANSWER_WITHIN = Option(
    "answer-within", "A waiting attack gets the default defence after this long", 0, "span", ("off", "2 min", "12 h")
)
SKIP_AFTER = Option(
    "skip-after", "The bot plays or passes a silent player's turn after this long", 0, "span", ("off", "5 min", "48 h")
)
TO_THE_LETTER = Option("to-the-letter", "Follow the article's own words. Off gives our house rulings instead", True)
FOG = Option("fog", "On a map, players see only what their combatants have seen", False)
AUTOPILOT = Option(
    "autopilot", "The bot plays the referee's combatants on these sides", "off", "sides", ("foes", "off")
)
BRIEF = Option("brief", "A foe that the bot plays gets one line a turn. Off shows every die and reason", True)
MORALE = Option("morale", "A side with no players may break, at its first loss and at half strength", False)
UNITS = Option("units", "Distances are shown, and bare numbers read, in these", "metres", "choice", ("metres", "feet"))
DIAGONALS = Option(
    "diagonals",
    "A diagonal step counts as its true length, as one square, or 1 then 2",
    "exact",
    "choice",
    ("exact", "equal", "alternating"),
)
PLAYERS_APPLY = Option("players-apply", "Players may deal damage, and put effects on friends and foes", True)
COMMON = (
    STRICT,
    TYPED_DICE,
    OPEN_STATS,
    TURNS,
    GROUP_INITIATIVE,
    REROLL_INITIATIVE,
    REMIND,
    ANSWER_WITHIN,
    SKIP_AFTER,
    TO_THE_LETTER,
    FOG,
    AUTOPILOT,
    BRIEF,
    MORALE,
    UNITS,
    DIAGONALS,
)
