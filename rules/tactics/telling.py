"""Marking what a foe of the bot's has done, so that a report can fold its turn into one line."""

from dataclasses import replace

from rules.engine.orders import AnyPlan
from rules.engine.places.moves import MOVE
from rules.engine.play import AnyPlay
from rules.engine.report import PUBLIC, Deed, Harm, Line, Wound
from rules.engine.state import AnyCombatant


class Telling:
    """Marks the report's lines of one action by the bot. Make one before the action, and call `fold` after it."""

    def __init__(self, play: AnyPlay, who: AnyCombatant) -> None:
        """Note where the report ends, the combatant's square and the round, before their step is played."""
        self._play = play
        self._who = who
        self._first_line = len(play.report.lines)
        self._first_harm = len(play.report.harm)
        self._square = play.space.square(who)
        self._round = play.fight.round if play.fight else 0

    def give_reason(self, reason: str) -> None:
        """Insert the reason in the report under the action's first headline, for the same readers.

        Nothing is added if the action has no headline.
        """
        lines = self._play.report.lines
        for place in range(self._first_line, len(lines)):
            if lines[place].kind == "headline":
                lines.insert(place + 1, replace(lines[place], kind="reason", text=reason, tone="plain"))
                return

    def fold(self, planned: AnyPlan | None = None) -> None:
        """Mark the action's lines for the brief form: a summary on its headlines, and its working as detail.

        Nothing is marked for a player's combatant, a hidden one, or an action with no headline that players may read.
        """
        play = self._play
        who = self._who
        lines = play.report.lines[self._first_line :]
        headlines = [line for line in lines if line.kind == "headline" and line.players]
        if who.controller is not None or who.hidden or not headlines:
            return
        is_move = planned is not None and planned.order.action is MOVE
        weapon = planned.threat.weapon if planned and planned.threat else ""
        targets = {target.piece.id for target in planned.order.targets if target.piece} if planned else set()
        harms = play.report.harm[self._first_harm :]
        wounds = [wound for harm in harms if (wound := self._wound(harm, targets))]
        deed = Deed(who.id, self._round, weapon, self._move(is_move=is_move), is_move)
        for line in headlines:
            line.deed = deed
        headlines[-1].deed = replace(deed, wounds=wounds)
        victims = {wound.victim for wound in wounds}
        for line in lines:
            line.is_detail = _is_detail(line, victims)

    def _move(self, *, is_move: bool) -> str:
        """Word where the action took the combatant, as anybody may read it: `moved to C4`.

        With no new square to name, it is `moved` if `is_move`, and otherwise empty.
        """
        space = self._play.space
        who = self._who
        if space.square(who) not in (None, self._square) and space.shows(PUBLIC, who):
            return f"moved to {space.where(who)}"
        return "moved" if is_move else ""

    def _wound(self, harm: Harm, targets: set[int]) -> Wound | None:
        """Describe some harm for the brief form, without a concealed victim's figures.

        `targets` are the ids of those aimed at. Returns None if the victim is hidden, or no longer in the scene.
        """
        play = self._play
        victim = next((piece for piece in play.pieces if piece.id == harm.victim), None)
        if victim is None or victim.hidden:
            return None
        if play.reads_figures(PUBLIC, victim):
            return Wound(victim.id, victim.name, harm.net, ", ".join(play.vitals_of(victim)), victim.id in targets)
        return Wound(victim.id, victim.name, None, play.word_for(victim), victim.id in targets)


def _is_detail(line: Line, victims: set[int]) -> bool:
    """Whether the brief form hides a line: it hides rolls, notes, reasons, and the harm lines of these `victims`.

    Other harm is kept, since no wound in the summary tells of it. So is a note with a `subject`, which says that an
    effect has ended for a player's combatant.
    """
    if line.kind == "harm":
        return line.subject in victims
    return line.kind in ("roll", "note", "reason") and line.subject is None
