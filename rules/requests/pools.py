"""`/hp`: a controller changes their own hit points, or a counter. A player may also heal a friend."""

import re

from rules.engine import lookup
from rules.engine.play import AnyPlay
from rules.requests.base import Request
from rules.requests.others import find_friends, players_apply
from rules.requests.world import roll_amount
from rules.text import limits
from rules.text.names import listed, quoted, tidy
from rules.text.refusal import Refusal

_CHANGE = re.compile(r"((?:[^-+=]|-(?=[^\W\d_]{2}))*)([-+=])(.+)")


class ChangePool(Request):
    """`/hp`: add to, take from or set hit points or a counter, as in `-7`, `+2d4`, `=12` or `Slots -1`."""

    change: str
    who: str | None = None

    def run(self, play: AnyPlay) -> None:
        """Add to, take from or set HP or a named pool of each combatant, by a number or dice. A change to concealed
        figures may be told to the caller alone. Refuses an amount with no sign.
        """
        match = _CHANGE.fullmatch(tidy(self.change))
        label = match[1].strip() if match else ""
        heals = match is not None and match[2] == "+" and not label
        if self.who and heals and players_apply(play):
            bearers = find_friends(play, self.who)
        else:
            bearers = lookup.find_actors(play, self.who)
        setters = [play.rules.combat.pool_setter(play, who, label) for who in bearers]
        if not match:
            raise Refusal(f"{quoted(self.change)} needs a sign: -7 for harm, +2d4 to heal, =12 to set, or Slots -1.")
        amount, working = roll_amount(play, match[3])
        amount = min(amount, limits.FIGURE - 1)
        shown = [who for who in bearers if not who.hidden] or bearers
        # A figure that is set, or a counter's name, tells what is on the sheet.
        concealed = [who for who in shown if not play.figures_of(who).players] if label or match[2] == "=" else []
        say = play.to_caller() if concealed else play.about(*shown)
        play.report.private |= bool(concealed)
        say.headline(
            f"{listed([who.name for who in shown])}: {label or 'HP'} {match[2]}{amount}",
            "hit" if match[2] == "-" else "care",
        )
        if working.faces:
            say.tell("roll", "Amount", working)
        looks = [play.word_for(who) for who in bearers]
        for change in setters:
            change(play, match[2], amount)
        # Of a private change, players hear only what they could see.
        if concealed and looks == [play.word_for(who) for who in bearers]:
            for line in play.report.lines:
                line.players = False
