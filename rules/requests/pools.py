"""`/hp`: a controller changes their own hit points, or a counter."""

import re

from rules.engine import lookup
from rules.engine.play import AnyPlay
from rules.requests.base import Request
from rules.requests.world import roll_amount
from rules.text import limits
from rules.text.names import listed, quoted, tidy
from rules.text.refusal import Refusal

_CHANGE = re.compile(r"((?:[^-+=]|-(?=[^\W\d_]{2}))*)([-+=])(.+)")


class ChangePool(Request):
    change: str
    who: str | None = None

    def run(self, play: AnyPlay) -> None:
        match, bearers = _CHANGE.fullmatch(tidy(self.change)), lookup.find_actors(play, self.who)
        label = match[1].strip() if match else ""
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
        for change in setters:
            change(play, match[2], amount)
