"""What the referee does to the world: harm from outside an attack, and the passing of time."""

from rules.dice import DiceError, parse, throw
from rules.engine import lookup
from rules.engine.clock import Rest, pass_time
from rules.engine.places.travel import travel_or_park
from rules.engine.play import AnyPlay
from rules.engine.presence import is_fallen_foe
from rules.engine.report import Sum
from rules.engine.state import AnyCombatant
from rules.engine.words import read_situation, words_for
from rules.requests.base import Request, require_answered, require_referee
from rules.requests.nursing import Ward
from rules.requests.others import claim_the_blow, players_apply
from rules.requests.spans import roll_span
from rules.text import limits, units
from rules.text.names import exact, fold, listed
from rules.text.refusal import Refusal


class Damage(Request):
    """`/damage`: deal harm with no attack. It is for a referee, and under the option `players-apply` a player too."""

    target: str
    amount: str
    situation: str | None = None

    def run(self, play: AnyPlay) -> None:
        """Deal one typed or rolled amount of damage to each target, by the game's rules, and report it.

        Only a referee may, unless the option `players-apply` is on. Then a player may damage anybody but another
        player's combatant, and the first target is remembered as their own combatant's last target. Refuses a spot or a
        distance as a target, and a target who must first wait for a hit to be answered.
        """
        if not players_apply(play):
            require_referee(play)
        targets = lookup.find_targets(play, self.target)
        if any(target.piece is None or target.metres is not None for target in targets):
            raise Refusal("/damage takes plain names, with no spot or distance. Give it once for each amount.")
        if not play.caller.referee:
            claim_the_blow(play, [target.piece for target in targets if target.piece])
        require_answered(play, [target.combatant for target in targets if target.combatant])
        typed_amount, words = self._amount_and_words(play)
        situation = read_situation(words, play.catalogue.words, "damage")
        amount, working = roll_amount(play, typed_amount)
        seen = [target.piece for target in targets if target.piece and not target.piece.hidden]
        shown = seen or [target.piece for target in targets if target.piece]
        play.about(*shown).headline(f"{amount} damage to {listed([piece.name for piece in shown])}", "hit")
        if working.faces:
            play.about(*shown).tell("roll", "Damage", working)
        for target in targets:
            play.rules.combat.damage(play, target, amount, situation)

    def _amount_and_words(self, play: AnyPlay) -> tuple[str, str | None]:
        """Return the typed amount and situation, moving a known word of damage, as in `22 fire`, to the situation."""
        amount, _, last = self.amount.strip().rpartition(" ")
        if amount and exact(last, words_for(play.catalogue.words, "damage")):
            return amount, f"{self.situation or ''}, {last}"
        return self.amount, self.situation


def roll_amount(play: AnyPlay, amount: str, most: int = limits.FIGURE) -> tuple[int, Sum]:
    """Roll a typed amount, such as `7` or `2d6+1`, and return the total and its working.

    A roll counts as at least 0. Refuses words, several rolls, a plain number below 0, and any total above `most`.
    """
    faces = []

    def face(sides: int) -> int:
        """Throw one die, keep its face for the working, and return it."""
        faces.append(play.dice.face(sides))
        return faces[-1]

    try:
        result = throw(parse(amount), face)
    except DiceError as error:
        raise Refusal(f"The amount is a number or dice. {error}") from None
    if len(result.totals) > 1 or result.label:
        raise Refusal("The amount is one number or one roll, such as 7 or 2d6+1. It takes no words.")
    if faces and result.total > most:
        raise Refusal(f"The amount is at most {most:,}, and that roll came to more. Give a smaller one.")
    if not faces and not 0 <= result.total <= most:
        raise Refusal(f"The amount is from 0 to {most:,}. To restore a figure, use /encounter edit.")
    return max(result.total, 0), Sum(amount.strip(), faces, total=result.total)


class PassTime(Request):
    """`/rest`: move the clock on, with healing. It is for a referee, and between an adventure's fights any player."""

    while_waiting = False

    time: str
    situation: str | None = None
    who: str | None = None
    care: str | None = None  # The typed names of those who nurse the wounded.

    def run(self, play: AnyPlay) -> None:
        """Move the clock on as a rest, with healing, and report it. Vehicles travel or park meanwhile.

        Each day those named in `care` nurse the hurt among `who`, or by default of their own sides. Refuses what is no
        length of time, and anybody but a referee or, between an adventure's fights, its players.
        """
        if not play.encounter.adventure:
            require_referee(play)
        elif play.fight or not play.own(play.caller):
            raise Refusal("In an adventure, those who have joined may rest between fights.")
        keeper = play.rules.time
        time, words = self._time_and_words(play)
        span = roll_span(play, time)
        seconds = units.seconds(span.text, round_length=keeper.round_length, day=keeper.day)
        situation = read_situation(words, play.catalogue.words, "rest")
        who = self._resting(play)
        fallen = frozenset(each.id for each in who if play.health(each).fallen)
        rest = Rest(play.clock, seconds, situation, frozenset(each.id for each in who), fallen)
        play.about().headline(f"Time passes: {units.show_span(seconds, keeper.day)}", "time")
        span.show(play.about())
        travel_or_park(play, seconds)
        if self.care:
            nurses = lookup.find_combatants(play, self.care)
            sides = {nurse.side for nurse in nurses}
            Ward(play, nurses, [each for each in who if self.who or each.side in sides]).rest(rest)
        else:
            pass_time(play, seconds, rest)
            keeper.rested(play, rest)

    def _time_and_words(self, play: AnyPlay) -> tuple[str, str | None]:
        """Return the typed length and situation. A kind of rest in place of a time, such as `long rest`, gives both."""
        timed = play.rules.time.timed_rests(play)
        if kind := exact(fold(self.time).removesuffix(" rest"), timed):
            return timed[kind], f"{kind}, {self.situation or ''}"
        return self.time, self.situation

    def _resting(self, play: AnyPlay) -> list[AnyCombatant]:
        """List those whom the situation and the care apply to: those in `who`, or else all but the fallen foes."""
        if self.who and fold(self.who) != lookup.EVERYONE:
            return lookup.find_combatants(play, self.who)
        return [who for who in play.combatants if not is_fallen_foe(play, who)]
