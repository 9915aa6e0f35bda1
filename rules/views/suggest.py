"""What to suggest while an option is typed. Every suggestion is valid input, and none names the hidden."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from rules.choices.targets import to_harm, to_help
from rules.engine import effects, lookup, presence
from rules.engine.options import PLAYERS_APPLY
from rules.engine.orders import GROUND, AnyAction, Command
from rules.engine.places.labels import labelled
from rules.engine.report import Viewer
from rules.engine.scene import AnyScene
from rules.engine.state import FOES, PARTY, AnyCombatant, AnyVehicle, Combatant, Piece
from rules.engine.words import Word, words_for
from rules.sheets.checks import rollable
from rules.space.squares import HEADINGS, name_of, square_named
from rules.text.names import containing, exact, fold, nearest, pick
from rules.text.refusal import Refusal
from rules.views.places import range_and_cover

Hints = Mapping[str, str]  # What may be typed, each with a few words on it.


class Suggestion(NamedTuple):
    """One entry of an autocomplete list: the text that it fills in, and a few words on it."""

    value: str
    hint: str = ""


@dataclass(frozen=True, slots=True)
class Asking:
    """One request for autocomplete: who is typing what, in which command."""

    scene: AnyScene
    viewer: Viewer
    command: str  # `attack`, `encounter add`.
    typed: str
    filled: Mapping[str, str]  # The other options, as far as they have been typed.

    def piece(self, option: str) -> AnyCombatant | AnyVehicle | None:
        """Return the piece that another option of the command names, such as `who`, or None if the viewer sees none.

        Of a list or a range such as `Pirate 1-4`, it is the first.
        """
        with suppress(Refusal):
            first = re.sub(r" ?- ?\d+$", "", self.filled.get(option, "").split(",")[0])
            return lookup.find_piece(self.scene, self.viewer, first)
        return None

    @property
    def actor(self) -> AnyCombatant | None:
        """The combatant who would act: the one named by `who`, or the viewer's likeliest if `who` names no combatant.

        It is None if the viewer does not control the one named, or has nobody.
        """
        who = self.piece("who")
        if isinstance(who, Combatant):
            return who if self.scene.controls(self.viewer, who) else None
        return next(iter(lookup.likely_actors(self.scene, self.viewer)), None)

    @property
    def action(self) -> AnyAction | None:
        """The action that the command would take, or None if the game has none for it.

        Until the options name an action, it is the command's first; for `/act`, the first that is drawn from a sheet.
        """
        command = self.command.removeprefix("odds ")
        actions = {action.name: action for action in self.scene.rules.actions if action.command == command}
        with suppress(Refusal):
            return actions[pick(self.filled.get("action") or self.filled.get("treatment") or "", actions, "action")]
        if command == "act":
            return next((action for action in actions.values() if action.from_sheet), None)
        return next(iter(actions.values()), None)


def narrowed(typed: str, hints: Hints, *, open_ended: bool = False) -> list[Suggestion]:
    """Suggest the names among `hints` that hold the typed text, an exact match first; for blank text, all of them.

    If none holds it, the nearest are suggested. Enter takes the first suggestion, so an `open_ended` option, which
    takes other text too, is offered no near misses.
    """
    found = containing(typed, hints) if typed.strip() else list(hints)
    if not found and not open_ended:
        found = [name for name in hints if fold(typed) in fold(name)] or nearest(typed, hints, cutoff=70)
    return [Suggestion(name, hints[name]) for name in sorted(found, key=lambda name: fold(name) != fold(typed))]


def continued(typed: str, hints: Hints, *, open_ended: bool = False) -> list[Suggestion]:
    """Suggest completions of the last item in a comma-separated list, leaving out names that are in it already.

    Each suggestion is the whole list so far, with the completed item. An `open_ended` option is offered no near misses.
    """
    *given, last = (item.strip() for item in typed.split(","))
    given = list(filter(None, given))
    left = {name: hint for name, hint in hints.items() if not exact(name, given)}
    found = narrowed(last, left, open_ended=open_ended or lookup.is_composite(last))
    return [Suggestion(", ".join([*given, value]), hint) for value, hint in found]


def _by_label(asking: Asking, hints: Hints) -> list[Suggestion]:
    """Suggest the piece whose label on the map, such as `2G`, was typed, and then any names that hold the text.

    Empty unless the text is the label of a piece among the hints.
    """
    piece = labelled(asking.scene, asking.viewer, asking.typed)
    if piece is None or piece.name not in hints:
        return []
    names = dict.fromkeys([piece.name, *containing(asking.typed, hints)])
    return [Suggestion(name, hints[name]) for name in names]


def _described(asking: Asking, pieces: Iterable[Piece]) -> dict[str, str]:
    """Map each piece's name to a hint of its side and its state of health."""
    return {piece.name: f"{piece.side}, {asking.scene.word_for(piece)}" for piece in pieces}


def _measured(asking: Asking, pieces: Iterable[Piece]) -> dict[str, str]:
    """Map each piece's name to a hint of its side and health, with its range and cover if there is an actor."""
    scene = asking.scene
    actor = asking.actor
    pieces = list(pieces)
    hints = _described(asking, pieces)
    if actor is None:
        return hints
    return {
        each.name: ", ".join([hints[each.name], *range_and_cover(scene, asking.viewer, actor, each)]) for each in pieces
    }


def _groups(pieces: Iterable[Piece]) -> dict[str, str]:
    """Map each way to name several of these combatants at once to a hint: `Pirate 1-4`, and each side of
    more than one.
    """
    numbers: dict[str, list[int]] = {}
    sides: dict[str, int] = {}
    for who in (piece for piece in pieces if isinstance(piece, Combatant)):
        sides[who.side] = sides.get(who.side, 0) + 1
        if match := re.fullmatch(r"(.+) ([0-9]{1,4})", who.name):
            numbers.setdefault(match[1], []).append(int(match[2]))
    runs = {stem: found for stem, found in numbers.items() if len(found) > 1}
    spans = {f"{stem} {min(found)}-{max(found)}": f"all {len(found)}" for stem, found in runs.items()}
    return spans | {side: f"the whole side of {size}" for side, size in sides.items() if size > 1}


def targets(asking: Asking) -> list[Suggestion]:
    """Suggest targets for the action, the likeliest first, with their range and cover.

    A label on the map, such as `2G`, finds its piece. An action that takes several targets is offered groups too, and a
    blast a spot on the ground.
    """
    action = asking.action
    ranked = to_help if asking.command == "heal" else to_harm
    pieces = ranked(asking.scene, asking.viewer, asking.actor)
    if action and not action.takes_any_target:
        pieces = [piece for piece in pieces if isinstance(piece, Combatant)]
    hints = _measured(asking, pieces)
    if by_label := _by_label(asking, hints):
        return by_label
    if action and action.targets not in ("many", "any"):
        return narrowed(asking.typed, hints, open_ended=lookup.is_composite(asking.typed))
    spot = {GROUND: "a spot, for a blast"} if action and action.takes_any_target else {}
    return continued(asking.typed, hints | _groups(pieces) | spot)


def destinations(asking: Asking) -> list[Suggestion]:
    """Suggest where to move: a piece, `away`, `cover`, or the square or distance that is being typed.

    An actor who is not on a map is offered only pieces and `away`.
    """
    scene = asking.scene
    actor = asking.actor
    typed = asking.typed.strip()
    pieces = [piece for piece in to_harm(scene, asking.viewer, actor) if piece is not actor]
    hints = {"away": "from the foes"} | _measured(asking, pieces)
    if not (actor and scene.space.place(actor)):
        return narrowed(typed, hints, open_ended=typed[:1].isdigit())
    if (square := square_named(typed)) and not exact(typed, hints):
        return [Suggestion(name_of(square))]
    if by_label := _by_label(asking, hints):
        return by_label
    if so_far := re.fullmatch(r"(?P<number>[0-9.]{1,6}) ?(?P<unit>m|ft)?(?: (?P<way>[a-z]*))?", fold(typed)):
        ways = (way for way in HEADINGS if way.startswith(so_far["way"] or ""))
        usual_unit = "ft" if scene.in_feet else "m"
        unit = so_far["unit"] or usual_unit
        return [Suggestion(f"{so_far['number']} {unit} {way}") for way in ways]
    return narrowed(typed, {"cover": "the nearest in reach"} | hints, open_ended=True)


def anybody(asking: Asking) -> list[Suggestion]:
    """Suggest the combatants and vehicles that the viewer can see, for an option that takes a single name."""
    return narrowed(asking.typed, _described(asking, asking.scene.visible(asking.viewer)))


def opponents(asking: Asking) -> list[Suggestion]:
    """Suggest the opponent in a contest: a name, and once that is typed in full, the name with each skill.

    The skills are the actor's, so none is a secret.
    """
    scene = asking.scene
    actor = asking.actor
    typed = fold(asking.typed)
    names = [who.name for who in scene.combatants if scene.sees(asking.viewer, who)]
    named = [name for name in names if f"{typed} ".startswith(f"{fold(name)} ")]
    if not (named and actor) or len(containing(asking.typed, names)) > 1:
        return anybody(asking)
    name = max(named, key=len)
    with_skills = [f"{name} {skill}" for skill in scene.rules.combat.skills(scene, actor)]
    return narrowed(asking.typed, dict.fromkeys([name, *with_skills], ""), open_ended=True)


def combatants(asking: Asking) -> list[Suggestion]:
    """Suggest the next in a list of combatants or groups that the viewer can see."""
    seen = [who for who in asking.scene.combatants if asking.scene.sees(asking.viewer, who)]
    return continued(asking.typed, _described(asking, seen) | _groups(seen))


def _controlled(asking: Asking, pieces: Iterable[Piece]) -> dict[str, str]:
    """Map the names of the pieces that the viewer controls to hints, with any whose turn it is first.

    A referee gets groups of them too, such as `Pirate 1-4`.
    """
    scene = asking.scene
    mine = [piece for piece in pieces if scene.controls(asking.viewer, piece)]
    mine.sort(key=lambda piece: not (isinstance(piece, Combatant) and scene.is_turn_of(piece)))
    hints = _described(asking, mine)
    return hints | _groups(mine) if asking.viewer.referee else hints


def actors(asking: Asking) -> list[Suggestion]:
    """Suggest the next in a list of the combatants that the viewer controls, those whose turn it is first.

    A referee is offered groups too, such as `Pirate 1-4`.
    """
    return continued(asking.typed, _controlled(asking, asking.scene.combatants))


def own_pieces(asking: Asking) -> list[Suggestion]:
    """Suggest the combatants and vehicles that the viewer controls, and any left behind."""
    behind = dict.fromkeys(presence.left_behind(asking.scene, asking.viewer), presence.LEFT_BEHIND)
    return continued(asking.typed, _controlled(asking, asking.scene.pieces) | behind)


def hidden_pieces(asking: Asking) -> list[Suggestion]:
    """Suggest the hidden pieces to a referee, and nothing to a player."""
    pieces = [piece for piece in asking.scene.pieces if piece.hidden and asking.viewer.referee]
    return continued(asking.typed, _groups(pieces) | _described(asking, pieces))


def bearers(asking: Asking) -> list[Suggestion]:
    """Suggest those on whom the viewer may put an effect: their own, and for a referee the scene.

    With the option `players-apply` on, the actor's side and last target are added.
    """
    scene = {lookup.EVERYONE: "the scene"} if asking.viewer.referee else {}
    hints = scene | _controlled(asking, asking.scene.pieces)
    players_apply = PLAYERS_APPLY.name in asking.scene.rules.options and asking.scene.option(PLAYERS_APPLY)
    if (actor := asking.actor) and players_apply:
        seen = asking.scene.visible(asking.viewer)
        hints |= _described(asking, (each for each in seen if each.side == actor.side or each.id == actor.last_target))
    return continued(asking.typed, hints)


def weapons(asking: Asking) -> list[Suggestion]:
    """Suggest the actor's weapons, or whatever else on their sheet the action uses."""
    actor = asking.actor
    action = asking.action
    held = action.from_sheet if action and action.from_sheet else asking.scene.rules.combat.weapons
    return narrowed(asking.typed, held(asking.scene, actor)) if actor else []


def skills(asking: Asking) -> list[Suggestion]:
    """Suggest what the actor can roll a check on."""
    actor = asking.actor
    known = [*asking.scene.rules.combat.skills(asking.scene, actor), *rollable(actor.sheet)] if actor else []
    return narrowed(asking.typed, dict.fromkeys(known, ""), open_ended=True)


def ranges(asking: Asking) -> list[Suggestion]:
    """Suggest the distance that is being typed, or else the range bands of the named or the usual weapon."""
    scene = asking.scene
    actor = asking.actor
    with suppress(Refusal):
        if (metres := scene.read_distance(asking.typed)) is not None:
            return [Suggestion(scene.show_distance(metres))]
    carried = scene.rules.combat.weapons(scene, actor) if actor else {}
    weapon = exact(asking.filled.get("weapon", ""), carried)
    if actor and not weapon:
        weapon = scene.default_weapon(actor)
    bands = scene.rules.combat.bands(scene, actor, weapon)
    return narrowed(asking.typed, {name: scene.show_distance(metres) for name, metres in bands.items()})


def word_hint(word: Word) -> str:
    """Describe a situation word, with its modifier first if it has one."""
    return word.hint if word.dm is None else f"{word.dm:+}, {word.hint}"


def _words(typed: str, words: Mapping[str, Word]) -> dict[str, str]:
    """Map each situation word to its hint. One that takes a number gets the number that is being typed, or else 1."""
    match = re.search(r"[0-9]{1,6}$", typed.strip())
    number = match[0] if match else "1"
    return {f"{name} {number}" if word.number else name: word_hint(word) for name, word in words.items()}


def situations(asking: Asking) -> list[Suggestion]:
    """Suggest the next situation word for the action, leaving out any of a group that is given already."""
    action = asking.action
    vocabulary = asking.scene.catalogue.words
    words = words_for(vocabulary, action.name if action else asking.command)
    given = [vocabulary.get(fold(item)) for item in asking.typed.split(",")[:-1]]
    taken = {word.group for word in given if word and word.group}
    left = {name: word for name, word in words.items() if word.group not in taken}
    return continued(asking.typed, _words(asking.typed, left))


def lasting_words(asking: Asking) -> list[Suggestion]:
    """Suggest names for an effect: the situation words that can last, and the game's conditions."""
    words = {name: word for name, word in asking.scene.catalogue.words.items() if word.lasting}
    conditions = {name: condition.hint for name, condition in asking.scene.catalogue.conditions.items()}
    return narrowed(asking.typed, _words(asking.typed, words) | conditions, open_ended=True)


def effects_held(asking: Asking) -> list[Suggestion]:
    """Suggest the effects that are on the target, or the scene's if `target` names no piece that the viewer sees."""
    piece = asking.piece("target")
    held = piece.effects if piece else asking.scene.encounter.effects
    return narrowed(asking.typed, {effects.label(effect): "" for effect in held})


def ends(asking: Asking) -> list[Suggestion]:
    """Suggest when an effect might end: after a span of time, or with a round or a turn."""
    seen = [who.name for who in asking.scene.combatants if asking.scene.sees(asking.viewer, who)]
    options = ["end of round", "3 rounds", "1 min", "10 min", *(f"end of {name}'s turn" for name in seen)]
    spans = _spans(asking.typed, ("rounds", "min", "h", "days"))
    return spans or narrowed(asking.typed, dict.fromkeys(options, ""), open_ended=True)


def times(asking: Asking) -> list[Suggestion]:
    """Suggest lengths of time: a typed number with each unit, or else the game's timed rests and some usual spans."""
    usual = {f"{kind} rest": time for kind, time in asking.scene.rules.time.timed_rests(asking.scene).items()}
    usual |= dict.fromkeys(("1 min", "10 min", "1 h", "8 h", "1 day", "7 days"), "")
    return _spans(asking.typed, ("min", "h", "days")) or narrowed(asking.typed, usual, open_ended=True)


def _spans(typed: str, names: Iterable[str]) -> list[Suggestion]:
    """Suggest a typed number with each unit that fits the letters after it: `3 m` gives `3 min`.

    Empty for other text.
    """
    match = re.fullmatch(r"(?P<number>[0-9]{1,4}) ?(?P<unit>[a-z]*)", fold(typed))
    if not match:
        return []
    return [Suggestion(f"{match['number']} {unit}") for unit in names if unit.startswith(match["unit"])]


def actions(asking: Asking) -> list[Suggestion]:
    """Suggest the actions of `/act` or the treatments of `/heal`, with those on the actor's sheet first.

    A player is not offered those that only a referee may take.
    """
    command: Command = "heal" if asking.command == "heal" else "act"
    offered = asking.scene.rules.actions_of(command).values()
    actor = asking.actor
    hints: dict[str, str] = {}
    for action in offered:
        if action.from_sheet and actor:
            hints |= action.from_sheet(asking.scene, actor)
    hints |= {each.name: each.hint for each in offered if asking.viewer.referee or not each.referee_only}
    return narrowed(asking.typed, hints)


def sides(asking: Asking) -> list[Suggestion]:
    """Suggest the sides `foes` and `party`, and the side of each piece that the viewer sees."""
    names = (FOES, PARTY, *(piece.side for piece in asking.scene.visible(asking.viewer)))
    return narrowed(asking.typed, dict.fromkeys(names, ""), open_ended=True)


def vehicles(asking: Asking) -> list[Suggestion]:
    """Suggest the vehicles that the viewer sees, each with its side and state."""
    seen = [vehicle for vehicle in asking.scene.vehicles if asking.scene.sees(asking.viewer, vehicle)]
    return narrowed(asking.typed, _described(asking, seen))


def models(asking: Asking) -> list[Suggestion]:
    """Suggest the catalogue's models of vehicle."""
    return narrowed(asking.typed, dict.fromkeys(getattr(asking.scene.catalogue, "vehicles", ()), ""), open_ended=True)


def seats(asking: Asking) -> list[Suggestion]:
    """Suggest the game's seats in a vehicle, or nothing if it has no vehicles."""
    rules = asking.scene.rules.vehicles
    return narrowed(asking.typed, dict.fromkeys(rules.seats if rules else (), ""))


def parts(asking: Asking) -> list[Suggestion]:
    """Suggest the next part of a stat line, or of a change to one."""
    scene = asking.scene
    return continued(asking.typed, dict.fromkeys(scene.rules.sheets.vocabulary(scene.catalogue), ""), open_ended=True)


def option_names(asking: Asking) -> list[Suggestion]:
    """Suggest the encounter's options, each with its present value."""
    scene = asking.scene
    hints = {name: f"{each.show(scene.option(each))}: {each.hint}" for name, each in scene.rules.options.items()}
    return narrowed(asking.typed, hints)


def option_values(asking: Asking) -> list[Suggestion]:
    """Suggest values for the option that has been named."""
    options = asking.scene.rules.options
    name = exact(asking.filled.get("name", ""), options)
    if not name:
        return []
    return narrowed(asking.typed, dict.fromkeys(options[name].examples(), options[name].hint), open_ended=True)
