"""Putting effects on and taking them off by command."""

import re

from rules.engine import effects, lookup
from rules.engine.play import AnyPlay
from rules.engine.state import Effect, Piece, Until
from rules.engine.words import read_word
from rules.requests.base import Bounded, Request
from rules.text import limits, units
from rules.text.names import fold, listed, pick, quoted
from rules.text.refusal import Refusal
from rules.views.status import until_text

_TURN = re.compile(r"(?:the )?(?:(start|beginning|end) of )?(.+?)(?:'s?)? (next )?turn")
_ROUND_END = re.compile(r"(?:the )?end of (?:the |this )?round")


def _bearers(play: AnyPlay, target: str) -> list[tuple[Piece | None, list[Effect]]]:
    if fold(target) == lookup.EVERYONE:
        if not play.caller.referee:
            raise Refusal("Only a referee sets the scene. You may put effects on your own combatants.")
        return [(None, play.encounter.effects)]
    pieces = lookup.find_pieces(play, target)
    for piece in pieces:
        lookup.require_control(play, piece)
    return [(piece, piece.effects) for piece in pieces]


class AddEffect(Request):
    target: str
    name: str
    dm: Bounded = 0
    until: str | None = None

    def run(self, play: AnyPlay) -> None:
        bearers = _bearers(play, self.target)
        words = play.catalogue.words
        name, value = self._name(play)
        until = _read_until(play, self.until) if self.until else None
        group = words[name].group if name in words else None
        rivals = {fold(name), *(word for word in words if group and words[word].group == group)}
        for piece, held in bearers:
            held[:] = [effect for effect in held if fold(effect.name) not in rivals]
            if len(held) >= limits.EFFECTS:
                raise Refusal(f"There is a limit of {limits.EFFECTS} effects on one bearer. Use /effect remove first.")
            held.append(Effect(name=name, value=value, dm=self.dm, until=until.model_copy() if until else None))
            ends = f" {until_text(play, until)}" if until else ""
            play.about(piece).headline(f"{piece.name if piece else 'Everyone'}: {effects.label(held[-1])}{ends}")
        if name not in words and not self.dm:
            say = play.about(*(piece for piece, _ in bearers))
            say.note(f"{quoted(name)} is no word of {play.rules.title} and has no dm, so it is only a label.")

    def _name(self, play: AnyPlay) -> tuple[str, int | None]:
        name = lookup.check_name(self.name, "label")
        word = read_word(name, play.catalogue.words)
        if word and not play.catalogue.words[word[0]].lasting:
            raise Refusal(f"“{word[0]}” holds for one action only. Give it in that command's option situation.")
        return word or (name, None)


class RemoveEffect(Request):
    target: str
    name: str

    def run(self, play: AnyPlay) -> None:
        bearers = _bearers(play, self.target)
        held = {
            label: effect.name
            for _, each in bearers
            for effect in each
            for label in (effects.label(effect), effect.name)
        }
        if not held:
            names = listed([piece.name if piece else "the scene" for piece, _ in bearers])
            raise Refusal(f"There is no effect on {names}. /status shows who has what.")
        name = next((held[label] for label in held if fold(label) == fold(self.name)), None)
        name = name or pick(self.name, held.values(), "effect")
        for piece, each in bearers:
            if any(effect.name == name for effect in each):
                each[:] = [effect for effect in each if effect.name != name]
                play.about(piece).headline(f"Ended for {piece.name if piece else 'everyone'}: {name}")


def _read_until(play: AnyPlay, typed: str) -> Until:
    """`3 rounds`, `10 min`, `end of round` or `end of Brooke's turn`."""
    text, keeper = fold(typed).removeprefix("until "), play.rules.time
    if _ROUND_END.fullmatch(text):
        return Until(clock=play.clock + keeper.round_length)
    turn = _TURN.fullmatch(text)
    if not turn or turn[2].isdigit():
        try:
            return Until(clock=play.clock + units.seconds(text, round_length=keeper.round_length, day=keeper.day))
        except Refusal as refusal:
            raise Refusal(f"{refusal} An effect may also last “3 rounds”, or until the “end of Mara's turn”.") from None
    who = lookup.find_actors(play, None)[0] if turn[2] == "my" else lookup.find_combatant(play, turn[2])
    until = effects.next_turn(play, who, "end" if turn[1] == "end" else "start")
    if not turn[3]:
        until.not_turn = None
    return until
