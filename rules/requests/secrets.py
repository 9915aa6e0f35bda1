"""Rolls that the table does not see."""

from typing import Literal

from rules.dice import DiceError, parse, throw
from rules.engine.play import AnyPlay
from rules.engine.report import Line
from rules.picks import is_pick, read_pick
from rules.requests.base import Request
from rules.text.refusal import Refusal

Secret = Literal["self", "referee", "blind"]


def keep_secret(play: AnyPlay, secret: Secret, what: str) -> None:
    """Hide all the report's lines so far from the players, and make the reply private.

    With `self` only the caller reads them, with `referee` the referees too, and with `blind` only the referees. The
    last two leave the channel a headline that starts with `what`, such as `A secret roll`, and are refused in an
    adventure.
    """
    if play.encounter.adventure and secret != "self":
        raise Refusal("An adventure has no referee to read that. Use secret: self, or roll in the open.")
    report = play.report
    caller = play.caller
    for line in report.lines:
        line.owner = caller.user if secret != "blind" and caller.reads(line) else None
        line.players = False
        line.referees &= secret != "self"
    report.private = True
    report.sealed = secret != "self"
    if report.sealed:
        stub = f"{what}, for the referee alone" if secret == "blind" else f"{what}, for the referee"
        report.lines.append(Line("headline", stub, referees=False))


class SecretRoll(Request):
    """`/roll` for the referee. It is kept in the log, so it reaches them with no direct message."""

    undoable = False

    dice: str
    secret: Secret

    def run(self, play: AnyPlay) -> None:
        """Roll the dice or pick from the table, and keep the result secret in the report. Refuses bad notation."""
        try:
            rows = self._throw(play)
        except DiceError as error:
            raise Refusal(str(error)) from None
        play.about().headline("Secret roll")
        for row in rows:
            play.about().note(row)
        keep_secret(play, self.secret, "A secret roll")

    def _throw(self, play: AnyPlay) -> list[str]:
        """Roll the dice, or pick from the table, and return the result as lines of text.

        Refuses a malformed table, and raises `DiceError` for bad dice.
        """
        if is_pick(self.dice):
            return [str(picked) for picked in read_pick(self.dice).pick(play.dice.face)]
        return str(throw(parse(self.dice), play.dice.face)).splitlines()
