"""`/hp`: a controller changes their own hit points, or a counter. A player may also heal a friend."""

import re

from rules.engine import lookup
from rules.engine.play import AnyPlay
from rules.requests.base import Request
from rules.requests.others import find_friends, players_apply
from rules.requests.world import roll_amount
from rules.sheets.model import MOST
from rules.text.names import listed, quoted, tidy
from rules.text.refusal import Refusal

_CHANGE = re.compile(r"(?P<label>(?:[^-+=]|-(?=[^\W\d_]{2}))*)(?P<sign>[-+=])(?P<amount>.+)")
_SECOND_CHANGE = re.compile(r"[0-9] ?[,;][^-+=,;]{0,60}[-+=] ?[0-9dD]")  # The `1, Slots -1` of `Ki -1, Slots -1`.


class ChangePool(Request):
    """`/hp`: add to, take from or set hit points or a counter, as in `-7`, `+2d4`, `=12` or `Slots -1`."""

    change: str
    who: str | None = None

    def run(self, play: AnyPlay) -> None:
        """Add to, take from or set HP or a named pool of each combatant, by one number or roll, and report it.

        The caller must control them, though under `players-apply` a player may heal their own side. If a pool is named
        or set on a concealed sheet, the reply is private. Refuses an amount with no sign, or more than a sheet holds.
        Several changes at once are refused.
        """
        if _SECOND_CHANGE.search(self.change):
            raise Refusal("/hp takes one change at a time. /sheet takes several, with commas between them.")
        match = _CHANGE.fullmatch(tidy(self.change))
        label = match["label"].strip() if match else ""
        sign = match["sign"] if match else ""
        heals = sign == "+" and not label
        if self.who and heals and players_apply(play):
            bearers = find_friends(play, self.who)
        else:
            bearers = lookup.find_actors(play, self.who)
        setters = [play.rules.combat.pool_setter(play, who, label) for who in bearers]
        if not match:
            raise Refusal(f"{quoted(self.change)} needs a sign: -7 for harm, +2d4 to heal, =12 to set, or Slots -1.")
        amount, working = roll_amount(play, match["amount"], most=MOST)
        shown = [who for who in bearers if not who.hidden] or bearers
        # A figure that is set, or a counter's name, tells what is on the sheet.
        tells_of_the_sheet = bool(label) or sign == "="
        concealed = tells_of_the_sheet and not all(play.figures_of(who).players for who in shown)
        say = play.to_caller() if concealed else play.about(*shown)
        play.report.private |= concealed
        names = listed([who.name for who in shown])
        say.headline(f"{names}: {label or 'HP'} {sign}{amount}", "hit" if sign == "-" else "care")
        if working.faces:
            say.tell("roll", "Amount", working)
        looks = [play.word_for(who) for who in bearers]
        for change in setters:
            change(play, sign, amount)
        # Of a private change, players hear only what they could see.
        if concealed and looks == [play.word_for(who) for who in bearers]:
            for line in play.report.lines:
                line.players = False
