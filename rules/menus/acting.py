"""The menus Attack, Defend, More and First aid."""

from collections.abc import Iterator
from dataclasses import replace

from rules.choices.choice import Choice
from rules.choices.chooser import Chooser, as_targets, plain_words, with_words
from rules.choices.openings import safe_attacks
from rules.engine.leaving import FLEE, SURRENDER
from rules.engine.orders import AnyAction, Target
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant, AnyPiece
from rules.engine.words import AIMED, Situation, words_for
from rules.menus.labels import chance_of, percent_of, warning_of, words_of
from rules.menus.menu import Menu, Offer, Selector
from rules.requests.chosen import Chosen
from rules.views.places import range_and_cover
from rules.views.suggest import word_hint

_IN_MORE = ("aim", "reload", "heal", "act", "delay", "dodge", "parry", "check")
_ELSEWHERE = ("move", "door", "ram", "other")  # Move and Drive have the first three, and the last needs words.
_RECIPIENTS = 25  # A list that takes several picks has only one page.
_NUMBER_WORDS = 4  # Discord's forms have five fields, and one is needed for the manner.
_WAYS_OF_USE = ("load", "manner", "mode")  # Groups of words that matter even if they leave the roll as it is.


def actions_in(scene: AnyScene, kind: str) -> list[AnyAction]:
    """List the ruleset's actions that belong in a kind of menu, such as `attack`, `defend` or `more`.

    They come in the ruleset's order, except that `more` is sorted by command. A few actions are in no such menu.
    """
    actions = [action for action in scene.rules.actions if action.name not in _ELSEWHERE]
    if kind == "more":
        return sorted((action for action in actions if action.command in _IN_MORE), key=_place_in_more)
    if kind == "defend":
        return [each for each in actions if each.command in ("dodge", "parry") or each.answers or each.may_answer]
    return [action for action in actions if action.command == kind]


def _place_in_more(action: AnyAction) -> tuple[bool, bool, int]:
    """Return an action's sort key in the menu More: by its command, with a referee's actions and then leaving last."""
    return action in (FLEE, SURRENDER), action.referee_only, _IN_MORE.index(action.command)


def choices_in(kind: str, chooser: Chooser) -> Iterator[Choice]:
    """Yield the likeliest way to do each of a menu's actions that can be done now.

    In the menu `heal`, an action is left out if its likeliest target is on another side.
    """
    for choice in chooser.choices(actions_in(chooser.scene, kind)):
        if kind != "heal" or choice.target is None or choice.target.side == chooser.who.side:
            yield choice


def is_open(kind: str, chooser: Chooser) -> bool:
    """Whether this kind of menu has any action that the chooser's combatant can take now."""
    # The actions that can be done at any time are the soonest found.
    free = (action for action in actions_in(chooser.scene, kind) if kind == "more" and action.any_time)
    return any(chooser.choices(free)) or any(choices_in(kind, chooser))


def open_treatments(chooser: Chooser) -> list[Choice]:
    """The treatments that may help at once and can be given now, the most urgent first."""
    return list(filter(chooser.is_open, chooser.treatments()))


def fill(kind: str, menu: Menu, chooser: Chooser, actors: list[AnyCombatant]) -> None:
    """Fill a menu of this kind with its lists, title, notes of odds and warnings, and a button for each manner.

    The lists, such as weapon and target, are for the chooser's combatant, and each holds only what works with the picks
    above it. The buttons give the order to all the `actors`. With several actors there are no odds, and no list of
    weapons or recipients.
    """
    lists = _Lists(menu, chooser)
    is_alone = len(actors) == 1
    choice = lists.action(kind)
    if choice.order.weapon and is_alone:
        choice = lists.weapon(choice)
    if choice.order.skill:
        choice = lists.skill(choice)
    if choice.target:
        choice = lists.target(choice)
    elif choice.plan.recipients and is_alone:
        choice = lists.recipients(choice)
    choice = lists.situation(choice)

    manners = _manners(chooser, choice, is_alone=is_alone)
    for key, each in manners.items():
        menu.offers[key] = Offer(_label(each, choice), Chosen.of(chooser.scene, each.order, actors))
    menu.title = _title(choice, actors)
    words = words_for(chooser.scene.catalogue.words, choice.order.action.name)
    numbered = [name for name, word in words.items() if word.number][:_NUMBER_WORDS]
    menu.number_words = {name: word_hint(words[name]) for name in numbered}
    menu.notes = [lists.facts(target.piece) for target in choice.order.targets if target.piece]
    if not (choice.plan.threat and is_alone):
        menu.notes.append(choice.order.action.hint)
    if is_alone and (odds := _odds(choice, manners.get("aimed"))):
        menu.notes.append(odds)
    warnings = [warning for each in manners.values() if (warning := warning_of(each))]
    if warnings:
        menu.notes.append(warnings[0])
        menu.bends = True
    menu.small_print += choice.plan.breaches


def _manners(chooser: Chooser, choice: Choice, *, is_alone: bool) -> dict[str, Choice]:
    """Return the variants of a choice that a menu has buttons for, with the one that is worth most first.

    The keys are `""` for the plain one, `aimed` for one with an aim, and `setting` for a lone actor's best other
    manner.
    """
    found = {"aimed": chooser.aimed(choice), "": choice}
    manners = {key: each for key, each in found.items() if each}
    best = chooser.best_manner(choice) if is_alone else choice
    if all(best.order.situation.as_dict() != each.order.situation.as_dict() for each in manners.values()):
        manners["setting"] = best
    return dict(sorted(manners.items(), key=lambda pair: -pair[1].worth))


def _label(manner: Choice, plain: Choice) -> str:
    """Label the button for one manner of an action: `Attack`, `Aim and attack` or `Attack, setting 5`."""
    name = manner.order.action.name
    deed = f"Aim and {name}" if AIMED in manner.order.situation else name.capitalize()
    picked = words_of(plain.order)
    return ", ".join([deed, *(word for word in words_of(manner.order) if word not in picked)])


def _title(choice: Choice, actors: list[AnyCombatant]) -> str:
    """Write a menu's title, of who does what to whom: `Mara · Autopistol → Pirate`.

    A lone actor's attack is named by its weapon. Anything else is named by its action.
    """
    order = choice.order
    weapon = order.weapon if len(actors) == 1 else None
    deed = "" if weapon and choice.plan.threat else order.action.name
    doing = [", ".join(who.name for who in actors), deed, weapon, order.skill]
    title = " · ".join(filter(None, doing))
    targets = ", ".join(target.name for target in order.targets)
    return f"{title} → {targets}" if targets else title


def _odds(choice: Choice, aimed: Choice | None) -> str:
    """Write a note of the chance that an attack hits or a treatment works. Empty if no roll decides it."""
    if not choice.prospect:
        return ""
    plain = percent_of(choice)
    if not choice.plan.threat:
        return f"{plain} to work"
    assumption = ", if their defence is average" if choice.is_assumed else ""
    if aimed:
        return f"{percent_of(aimed)} to hit with an aim, {plain} without{assumption}"
    return f"{plain} to hit{assumption}"


class _Lists:
    """Builds the lists of a menu. Each method adds one, and returns the choice with what is picked there."""

    def __init__(self, menu: Menu, chooser: Chooser) -> None:
        self.menu = menu
        self.chooser = chooser
        self.scene = chooser.scene

    def action(self, kind: str) -> Choice:
        """Add the list of actions to the menu, and return the choice for the one picked.

        First aid starts at the most urgent treatment, and an attack at the best that endangers nobody.
        """
        choices = {each.order.action.name: each for each in choices_in(kind, self.chooser)}
        best = self._best(kind)
        if best:
            choices[best.order.action.name] = best
        hints = {name: each.order.action.hint for name, each in choices.items()}
        default = best.order.action.name if best else None
        return choices[self.menu.choose("action", hints, default)]

    def _best(self, kind: str, weapon: str | None = None) -> Choice | None:
        """Return the most urgent treatment or the best safe attack, with this weapon if one is named.

        An attack comes without its situation words, if it can be made so. None if there is no such choice, or `kind` is
        neither `heal` nor `attack`.
        """
        if kind == "heal":
            return next((each for each in open_treatments(self.chooser) if weapon in (None, each.order.weapon)), None)
        attack = next(safe_attacks(self.chooser, weapon), None) if kind == "attack" else None
        if attack is None:
            return None
        # The manner is for the buttons to offer.
        plain = self.chooser.open(replace(attack.order, situation=Situation()))
        return plain or attack

    def weapon(self, choice: Choice) -> Choice:
        """Add the list of usable weapons, or spells and the like, and return the choice with the one picked.

        Picking another weapon gives the best choice for that weapon, which may have another target.
        """
        action = choice.order.action
        hints = self.chooser.weapon_hints(choice.order.action)
        choices = {name: found for name in hints if (found := self.chooser.likeliest(action, [name]))}
        choices[choice.order.weapon or ""] = choice
        name = self.menu.choose("weapon", {name: hints[name] for name in choices}, choice.order.weapon)
        if action.from_sheet and action.command != "attack":
            selectors = self.menu.selectors
            selectors["weapon"] = replace(selectors["weapon"], prompt="Spell or other action")
        if name == choice.order.weapon:
            return choice
        return self._best(action.command, name) or choices[name]

    def skill(self, choice: Choice) -> Choice:
        """Add the list of skills, and return the check with the one picked."""
        skills = self.scene.rules.combat.skills(self.scene, self.chooser.who)
        choices = {name: found for name in skills if (found := self.chooser.open(replace(choice.order, skill=name)))}
        return choices[self.menu.choose("skill", dict.fromkeys(choices, ""))]

    def target(self, choice: Choice) -> Choice:
        """Add the list of possible targets, each with its chance, and return the choice at the one picked."""
        choices = {}
        hints = {}
        for piece in self.chooser.targets(choice.order.action):
            if found := self.chooser.open(replace(choice.order, targets=as_targets(piece))):
                chance = chance_of(self.chooser.aimed(found) or found)
                caution = "⚠️ endangers a friend" if found.endangered else ""
                choices[piece.name] = found
                hints[piece.name] = " · ".join(filter(None, [chance, self.facts(piece), caution]))
        return choices[self.menu.choose("target", hints, choice.order.targets[0].name)]

    def recipients(self, choice: Choice) -> Choice:
        """Add the list of those who can receive a spell such as Bless, and return the choice for the ones picked.

        The actor's own side comes first, and the actor is picked at the start. If those picked cannot receive it
        together, the menu says so and the choice is returned unchanged.
        """
        chooser = self.chooser

        def given_to(people: list[AnyCombatant]) -> Choice | None:
            """Return the choice with these people as its targets, or None if that is not open."""
            return chooser.open(replace(choice.order, targets=[Target(each) for each in people]))

        others = [each for each in chooser.patients if each is not chooser.who][: _RECIPIENTS - 1]
        people = {each.name: each for each in (chooser.who, *others) if each is chooser.who or given_to([each])}
        hints = {name: self.facts(each) for name, each in people.items()}
        picked = self.menu.choose_some("recipients", hints, most=choice.plan.recipients, default=[chooser.who.name])
        if found := given_to([people[name] for name in picked]):
            return found
        self.menu.small_print.append("It cannot be given to those together.")
        return choice

    def situation(self, choice: Choice) -> Choice:
        """Add the list of situation words that matter, and return the choice with those picked.

        A word that rules out an earlier pick takes its place.
        """
        vocabulary = self.scene.catalogue.words
        words = plain_words(self.scene, choice.order.action)
        needed = [word for word in choice.order.situation if word in words]
        unlisted = [word for word in choice.order.situation if word not in words]
        bare = replace(choice.order, situation=choice.order.situation.only(*unlisted))

        def adding(word: str, others: list[str]) -> list[str]:
            """Return the `others` with a word added, less any of its group that it rules out."""
            group = vocabulary[word].group
            kept = (each for each in others if each != word and not (group and vocabulary[each].group == group))
            return [*kept, word]

        picked: list[str] = []
        for word in (each for each in self.menu.picks.get("situation", []) if each in words):
            if found := self.chooser.open(with_words(bare, adding(word, picked))):
                choice = found
                picked = adding(word, picked)
        picked = picked or needed
        hints = {}
        for word in words:
            found = self.chooser.open(with_words(bare, adding(word, picked)))
            if found and (word in picked or self._matters(word, found, choice)):
                hints[word] = word_hint(vocabulary[word])
        if hints:
            most = 1 if needed else len(hints)
            self.menu.selectors["situation"] = Selector("situation", hints, picked, most, len(needed))
        return choice

    def _matters(self, name: str, with_it: Choice, without: Choice) -> bool:
        """Whether a situation word is worth listing, given the choice with and without it.

        A difficulty is listed only for a check. For an attack, a word must change the roll or be a way to use the
        weapon, and cover is left out when both sides are on a map. For any other action, every other word is listed,
        but for cover with a harmless spell or the like.
        """
        words = self.scene.catalogue.words
        order = with_it.order
        group = words[name].group
        if group == "difficulty":
            return order.action.command == "check"  # The rules give every other action its own.
        cover = words.get(self.scene.catalogue.map.low_cover)
        is_cover = bool(group and cover and group == cover.group)
        if not (with_it.plan.threat and without.plan.threat):
            return not (is_cover and order.action.from_sheet)
        if is_cover and self.scene.space.are_placed(order.actor, with_it.target):
            return False
        return with_it.prospect != without.prospect or group in _WAYS_OF_USE

    def facts(self, piece: AnyPiece) -> str:
        """Write what the viewer sees of a target: `6 m · half cover · injured`."""
        scene = self.scene
        who = self.chooser.who
        side = ""
        if piece.side == who.side:
            side = "yourself" if piece is who else "own side"
        where = range_and_cover(scene, self.chooser.viewer, who, piece)
        stance = [effect.name for effect in piece.effects if effect.name in scene.catalogue.words]
        return " · ".join(filter(None, dict.fromkeys([side, *where, *stance, scene.word_for(piece)])))
