"""What a combatant says or does in a player's own words, with the dice that are written into it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.dice import DiceError, Result, Roll, parse, throw
from rules.dice.errors import one_line
from rules.dice.inline import INLINE_ROLL
from rules.engine import lookup
from rules.engine.play import AnyPlay
from rules.engine.report import Line
from rules.engine.state import AnyCombatant
from rules.requests.base import Request
from rules.text import limits
from rules.text.names import FILLERS, is_blank, listed, quoted
from rules.text.refusal import Refusal

_FILLER = re.compile(f"[{FILLERS}]")
_ROLL_LENGTH = 500
NARRATOR = "Narrator"


class Prose(NamedTuple):
    """A post, as its paragraphs and the rolls that are written into them."""

    paragraphs: list[str]
    rolls: list[Roll]


class Say(Request):
    """A combatant speaks, or a referee who names nobody narrates.

    Like `/roll`, it changes nothing and is no undo step, so talk never stands between a mistake and its undo.
    """

    undoable = False

    text: str
    who: str | None = None
    speaker: int | None = None  # From the box: the id of the combatant that it was opened for.

    def run(self, play: AnyPlay) -> None:
        """Add the text to the report as a combatant's speech, or as narration.

        The table does not read a hidden speaker's. Refuses several speakers, one who is not the caller's, and text that
        is blank or past the limits.
        """
        speaker = self.find_speaker(play)
        speak(play, [speaker] if speaker else [], read_prose(self.text))
        if speaker and speaker.hidden:
            play.about(speaker).tell("flag", f"{speaker.name} is hidden, so the table does not read this.")

    def find_speaker(self, play: AnyPlay) -> AnyCombatant | None:
        """Return the combatant who speaks: the one named, or by default a player's own.

        Returns None, for narration, if a referee names nobody. Refuses several, or one who is not the caller's.
        """
        if self.speaker is None and self.who is None and play.caller.referee:
            return None
        if self.speaker is not None:
            who = play.combatant(self.speaker)
            if who is None or not play.controls(play.caller, who):
                raise Refusal("The one whom that box was for is no longer yours to speak for. Use /say again.")
            return who
        first, *others = lookup.find_actors(play, self.who)
        if others:
            raise Refusal("One speaks at a time. Give one name in the option who.")
        return first


def read_prose(text: str) -> Prose:
    """Split a post into paragraphs and parse its rolls. Refuses one that is blank or past the limits."""
    paragraphs = _paragraphs(text)
    rolls = [found for paragraph in paragraphs for found in INLINE_ROLL.findall(paragraph)]
    if len(rolls) > limits.PROSE_ROLLS:
        raise Refusal(f"That text has {len(rolls)} rolls, and may have {limits.PROSE_ROLLS}. Say it in two parts.")
    return Prose(paragraphs, [_read_roll(dice) for dice in rolls])


def speak(play: AnyPlay, speakers: Sequence[AnyCombatant], prose: Prose) -> None:
    """Roll the dice in some prose, and put its paragraphs and their results at the head of the report.

    With no speakers it is narration. The players do not read it if a speaker, or anybody whom the command names, is
    hidden.
    """
    name = listed([who.name for who in speakers], most=3) if speakers else ""
    audience = play.about(*speakers, *play.named)
    lines = [Line("speech", paragraph, speaker=name) for paragraph in prose.paragraphs]
    lines += [_dice_line(throw(roll, play.dice.face)) for roll in prose.rolls]
    for line in lines:
        line.players = audience.players
        line.owner = audience.owner
    play.report.lines[:0] = lines


def _dice_line(thrown: Result) -> Line:
    """Write a thrown roll as one line of a report. If it has a single total, the line says where its result begins."""
    text = " · ".join(thrown.render(limit=_ROLL_LENGTH).splitlines())
    result = f"{thrown.verdict} · {thrown.roll.hint}" if thrown.roll.hint else thrown.verdict
    # A very long roll is written without its result's details.
    has_one_result = len(thrown.outcomes) == 1 and text.endswith(result)
    return Line("dice", text, result=result if has_one_result else "")


def _paragraphs(text: str) -> list[str]:
    """Split a post into a paragraph for each line that is not blank, without control characters or runs of blanks.

    Those could make a part look like a line of the bot's. Lines past the limit join the last paragraph. Refuses a post
    that is blank or too long.
    """
    if len(text) > limits.PROSE:
        raise Refusal(f"That is {len(text):,} characters, and {limits.PROSE:,} fit. Say it in two parts.")
    rows = (" ".join(_FILLER.sub(" ", one_line(row)).split()) for row in text.splitlines())
    if not (found := [row for row in rows if not is_blank(row)]):
        raise Refusal("There is nothing to say: the text is blank.")
    last = limits.PROSE_PARAGRAPHS - 1
    if len(found) > last:
        found[last:] = [" ".join(found[last:])]
    return found


def _read_roll(dice: str) -> Roll:
    """Parse a roll and drop its label, which stays in the prose, so that every word of a roll's line is the bot's.

    Refuses bad notation.
    """
    try:
        roll = parse(dice)
    except DiceError as error:
        raise Refusal(f"The roll {quoted(dice)} cannot be made. {error}") from None
    return roll._replace(label="", more=tuple(each._replace(label="") for each in roll.more))
