"""What happened, as data: lines in a small vocabulary, each with its audience. Reports are stored in the log."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

# `moot` is a die that was thrown and changed nothing. Only Details and the log show it.
LineKind = Literal["headline", "roll", "moot", "harm", "note", "reason", "flag", "speech", "dice"]
Tone = Literal["plain", "hit", "miss", "success", "failure", "care", "guard", "time", "undo"]
# Where a recap lists a line: `story` is a fight's start or outcome, or a journey; `things` is a gain or a payment.
Topic = Literal["story", "things"]


class Modifier(NamedTuple):
    """A number that is added to a roll, with the name that the report shows for it."""

    name: str
    value: int


def named(*modifiers: Modifier | None) -> list[Modifier]:
    """Return the modifiers that change anything, dropping those that are None or 0."""
    return [modifier for modifier in modifiers if modifier and modifier.value]


def total_of(modifiers: Iterable[Modifier]) -> int:
    """Add up the modifiers' values."""
    total = 0
    for modifier in modifiers:  # Thrice as fast as `sum` over a generator, and every roll comes here.
        total += modifier.value
    return total


@dataclass(slots=True)
class Sum:
    """The arithmetic of one roll. Without faces it is a roll not yet made.

    The modifiers build the `total` (2d6 + 1 against 8), the `goal` (d100 at or under 25 + 20),
    or the size of a `pool`, whose total counts the faces that reach the goal.
    """

    dice: str
    faces: list[int] = field(default_factory=list)
    modifiers: list[Modifier] = field(default_factory=list)
    total: int | None = None
    goal: int | None = None
    builds: Literal["total", "goal", "pool"] = "total"
    verdict: str = ""


@dataclass(slots=True)
class Wound:
    """Harm to one victim, as anybody may know it."""

    victim: int
    name: str
    points: int | None  # None if the victim's figures are concealed.
    state: str  # Their vitals afterwards, or one word for them.
    is_target: bool = True  # False for a bystander, whom the headline may not name.


@dataclass(slots=True)
class Deed:
    """What the brief form of a report needs to know of a foe's action, beside its headline. Anybody may read it."""

    actor: int
    round: int
    weapon: str = ""
    move: str = ""  # `moved to K3`, if the action took them anywhere.
    is_move: bool = False  # The action was nothing but that.
    # The wounds that the action dealt. Only its last headline has them.
    wounds: list[Wound] = field(default_factory=list)


@dataclass(slots=True)
class Line:
    """One line of a report, with who may read it."""

    kind: LineKind
    text: str
    sum: Sum | None = None
    tone: Tone = "plain"
    referees: bool = True
    players: bool = True
    owner: int | None = None  # One user who reads it whatever the two above say.
    speaker: str = ""  # Who says a paragraph of `speech`; empty for narration. Its rolls follow as `dice`.
    topic: Topic | None = None
    subject: int | None = None  # The id of the piece that a `harm` line, or a note of an effect's end, tells of.
    deed: Deed | None = None  # What the brief form needs, on a headline in the turn of a foe that the bot played.
    result: str = ""  # Of a `dice` line with one total: the end of its text, from that total on.
    # Of a line that tells of an undo or a redo: the `owner`, if any, of the headline that it quotes.
    # Lines that were logged before format 3 do not say, and have None.
    quoted_owners: list[int] | None = None
    is_detail: bool = False  # The brief form of a report leaves it out.


@dataclass(frozen=True, slots=True)
class Viewer:
    """Who is reading. The default is anybody in the channel."""

    user: int | None = None
    referee: bool = False

    def reads(self, line: Line) -> bool:
        """Whether this viewer may read the line: it is for their role, referee or player, or they own it."""
        return (line.referees if self.referee else line.players) or (self.user is not None and line.owner == self.user)


PUBLIC = Viewer()


@dataclass(slots=True)
class Call:
    """The ping that opens a turn. Everybody may read it."""

    number: int
    round: str
    turn: str
    follows: str | None  # Who comes next, if that is to be said.
    users: list[int]  # The ids of those to ping.


class Harm(NamedTuple):
    """A record of damage that one piece took, for the odds and the recap."""

    victim: int
    raw: int  # Before armour and other defences.
    net: int
    attacker: int | None = None  # Whose action dealt it, if anybody's did.


@dataclass(slots=True)
class Report:
    """All that one request did, as lines, with what the reply needs: pings, buttons and privacy."""

    lines: list[Line] = field(default_factory=list)
    call: Call | None = None
    private: bool = False  # The command's options give something away, so the reply goes to the caller alone.
    sealed: bool = False  # A secret roll: the channel gets a stub, which referees can open.
    asks: bool = False  # It leaves attacks waiting that the channel should be asked to answer.
    waited: list[int] = field(default_factory=list)  # The ids of those whose defenders have had their ping.
    hands_over: bool = False  # The turn is the same, but whoever goes on with it is to be told so.
    closes: bool = False  # The encounter is over, so there is no next step.
    offers: Literal["again", "undo", "clear", "bring"] | None = None  # The buttons that suit it.
    again: str | None = None  # JSON of the request that repeats it.
    harm: list[Harm] = field(default_factory=list)
    undoable_from: int | None = 0  # The first of the lines that an undo takes back; None if it is no undo step.

    def seen_by(self, viewer: Viewer) -> list[Line]:
        """List the report's lines that the viewer may read."""
        return [line for line in self.lines if viewer.reads(line)]
