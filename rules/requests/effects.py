"""Putting effects on and taking them off by command."""

import re

from rules.engine import effects, lookup
from rules.engine.conditions import given_by, read_condition
from rules.engine.play import AnyPlay
from rules.engine.state import Aim, AnyCombatant, Combatant, Effect, Piece, Until
from rules.engine.words import read_word
from rules.requests.base import Request
from rules.requests.modifiers import TypedModifier, read_dm
from rules.requests.others import require_friend_or_struck
from rules.requests.spans import roll_span
from rules.text import limits, units
from rules.text.names import alike, exact, fold, listed, pick, quoted
from rules.text.refusal import Refusal
from rules.views.status import effect_text

_AIMING = "aiming"  # Set and ended as an effect is, though it is kept on the sheet.
_TURN = re.compile(r"(?:the )?(?:(?P<edge>start|beginning|end) of )?(?P<whose>.+?)(?:'s?)? (?P<next>next )?turn")
_ROUND_END = re.compile(r"(?:the )?end of (?:the |this )?round")


def _bearers(play: AnyPlay, target: str, spell: str | None = None) -> list[tuple[Piece | None, list[Effect]]]:
    """Find the pieces that `target` names, each with its own list of effects, which may be changed in place.

    `everyone` gives one pair, of None and the scene's effects. Refuses any whose effects the caller may not change.
    `spell` is the one that gives a new effect, if any: its caster may put that on the referee's combatants.
    """
    if fold(target) == lookup.EVERYONE:
        if not play.caller.referee:
            raise Refusal("Only a referee sets the scene. You may put effects on your own combatants.")
        return [(None, play.encounter.effects)]
    pieces = lookup.find_pieces(play, target)
    for piece in pieces:
        require_friend_or_struck(play, piece, spell)
    return [(piece, piece.effects) for piece in pieces]


class AddEffect(Request):
    """`/effect add`: put a condition, a situation word or a label on some pieces, or on the scene."""

    target: str
    name: str
    dm: TypedModifier = 0
    until: str | None = None

    def run(self, play: AnyPlay) -> None:
        """Put an effect on each target or on the whole scene, and announce it. Any dice in `until` are rolled.

        It replaces any effect of the same name, and any that cannot hold beside it. An immune target gets it anyway,
        with a flag. `aiming` gives the game's own aim, where it has one. Refuses a word that cannot last, options that
        do not fit the effect, and a target whose effects are full or are not the caller's to change.
        """
        bearers = _bearers(play, self.target, self._spell(play))
        if fold(self.name) == _AIMING and play.rules.actions_of("aim"):
            self._give_aim(play, [piece for piece, _ in bearers])
            return
        new = self._new_effect(play)
        new.dm, new.dm_dice = read_dm(play, self.dm)
        span = roll_span(play, self.until or "")
        new.until = _read_until(play, span.text) if span.text else None
        rivals = effects.rivals_of(play, new.name)
        for piece, held in bearers:
            held[:] = [effect for effect in held if fold(effect.name) not in rivals]
            if len(held) >= limits.EFFECTS:
                raise Refusal(f"There is a limit of {limits.EFFECTS} effects on one bearer. Use /effect remove first.")
            own = new.model_copy(deep=True)
            own.until = own.until or effects.own_deadline(play, piece, own.name)
            held.append(own)
            bearer = piece.name if piece else "Everyone"
            play.about(piece).headline(f"{bearer}: {effect_text(play, own)}")
            if isinstance(piece, Combatant) and play.rules.vitals.is_immune(play, piece, new.name):
                play.figures_of(piece).tell("flag", f"{piece.name}'s sheet says immune to {new.name}. It holds anyway.")
        pieces = [piece for piece, _ in bearers]
        seen = [piece for piece in pieces if not (piece and piece.hidden)]
        span.show(play.about(*(seen or pieces)))
        if remark := _remark_on(play, new, pieces):
            play.about(*pieces).note(remark)

    def _spell(self, play: AnyPlay) -> str | None:
        """Return the spell that the typed name is, or whose condition it is: `Sleep` for `asleep`. None if neither."""
        conditions = play.catalogue.conditions
        name = exact(self.name, conditions) or given_by(self.name, conditions)
        return conditions[name].spell if name else None

    def _give_aim(self, play: AnyPlay, pieces: list[Piece | None]) -> None:
        """Give each combatant the game's own aim, unless they have one, and announce it.

        Refuses a dm, an end, or a target that is no combatant.
        """
        if self.dm or self.until:
            raise Refusal("An aim has the game's own bonus, and lasts until the shot. Leave dm and until out.")
        for piece in pieces:
            if not isinstance(piece, Combatant):
                raise Refusal("Only a combatant aims. Name one as the target.")
            piece.sheet.aim = piece.sheet.aim or Aim()
            play.about(piece).headline(f"{piece.name}: {_AIMING}")

    def _new_effect(self, play: AnyPlay) -> Effect:
        """Make the effect that the typed name gives: a condition or a situation word, or else a plain label.

        A spell's name stands for its condition, and any number after the name is kept. Refuses a word that holds for
        one action only.
        """
        name = lookup.check_name(self.name, "label")
        if condition := read_condition(name, play.catalogue.conditions):
            return Effect(name=condition[0], amount=condition[1])
        if given := given_by(name, play.catalogue.conditions):
            return Effect(name=given)
        word = read_word(name, play.catalogue.words)
        if word and not play.catalogue.words[word[0]].lasting:
            raise Refusal(f"“{word[0]}” holds for one action only. Give it in that command's option situation.")
        return Effect(name=word[0], value=word[1]) if word else Effect(name=name)


def _remark_on(play: AnyPlay, effect: Effect, bearers: list[Piece | None]) -> str | None:
    """Return a note on what a new condition does, or a warning that the effect is only a label and does nothing.

    Returns None if there is nothing to say.
    """
    condition = play.catalogue.conditions.get(effect.name)
    if condition is None:
        if effect.name in play.catalogue.words or effect.dm or effect.dm_dice:
            return None
        near = alike(effect.name, play.catalogue.conditions)
        advice = f" Did you mean {listed(near, 'or')}?" if near else ""
        return f"{quoted(effect.name)} is no word of {play.rules.title} and has no dm, so it is only a label.{advice}"
    if not all(isinstance(piece, Combatant) for piece in bearers):
        return "A condition acts only on combatants who are named, so here it is only a label."
    if condition.adds_damage and not (effect.amount or condition.amount):
        return f"With no amount it adds no damage. Write “{effect.name} 1d6”."
    if condition.each_turn and not (effect.amount or condition.amount):
        return f"With no amount it is only a label. For {condition.each_turn} each turn, write “{effect.name} 1d6”."
    if condition.each_turn:
        return f"It brings {effect.amount or condition.amount} {condition.each_turn} as each of their turns starts."
    return f"{condition.hint}." if condition.hint else None


class RemoveEffect(Request):
    """`/effect remove`: end an effect, or an aim, on some pieces or on the scene."""

    target: str
    name: str

    def run(self, play: AnyPlay) -> None:
        """End the named effect, or an aim, on each target that has it. Refuses if none does."""
        bearers = _bearers(play, self.target)
        aiming = [piece for piece, _ in bearers if isinstance(piece, Combatant) and piece.sheet.aim]
        if aiming and fold(self.name) == _AIMING:
            for who in aiming:
                who.sheet.aim = None
                play.about(who).headline(f"Ended for {who.name}: {_AIMING}")
            return
        present = [effect for _, held in bearers for effect in held]
        if not present:
            names = listed([piece.name if piece else "the scene" for piece, _ in bearers])
            raise Refusal(f"There is no effect on {names}. /status shows who has what.")
        name = self._name_among(play, present)
        for piece, held in bearers:
            if any(effect.name == name for effect in held):
                held[:] = [effect for effect in held if effect.name != name]
                play.about(piece).headline(f"Ended for {piece.name if piece else 'everyone'}: {name}")

    def _name_among(self, play: AnyPlay, present: list[Effect]) -> str:
        """Return the name of the effect that was typed: by its name, a part of that, or its label, as in `cover 2`.

        A spell's name stands for its condition. Refuses text that fits none of them, or several.
        """
        for effect in present:
            if fold(self.name) in (fold(effects.label(effect)), fold(effect.name)):
                return effect.name
        names = dict.fromkeys(effect.name for effect in present)
        given = given_by(self.name, play.catalogue.conditions)
        return given if given and given in names else pick(self.name, names, "effect")


def _read_until(play: AnyPlay, typed: str) -> Until:
    """Read when an effect ends: `3 rounds`, `10 min`, `end of round` or `end of Brooke's turn`.

    Refuses anything else.
    """
    text = fold(typed).removeprefix("until ")
    keeper = play.rules.time
    if _ROUND_END.fullmatch(text):
        return Until(clock=play.clock + keeper.round_length)
    turn = _TURN.fullmatch(text)
    if not turn or turn["whose"].isdigit():
        try:
            return Until(clock=play.clock + units.seconds(text, round_length=keeper.round_length, day=keeper.day))
        except Refusal as refusal:
            raise Refusal(f"{refusal} An effect may also last “3 rounds”, or until the “end of Mara's turn”.") from None
    whose = turn["whose"]
    who = _callers_combatant(play) if whose == "my" else lookup.find_combatant(play, whose)
    until = effects.next_turn(play, who, "end" if turn["edge"] == "end" else "start")
    if not turn["next"]:
        until.not_turn = None
    return until


def _callers_combatant(play: AnyPlay) -> AnyCombatant:
    """Return the combatant that `my turn` means. Refuses unless the caller has exactly one likely actor."""
    candidates = lookup.likely_actors(play, play.caller)
    if len(candidates) != 1:
        example = candidates[0].name if candidates else "Mara"
        raise Refusal(f"Say whose turn in the option until, as in “end of {example}'s turn”.")
    return candidates[0]
