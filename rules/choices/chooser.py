"""The choices that are open to one combatant now, the likeliest first."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from rules.choices.armoury import Armoury
from rules.choices.choice import Choice, choice_of
from rules.choices.matchups import manners_of
from rules.choices.outlook import Outlook, viewer_for
from rules.choices.targets import Foe, is_fighting, ranked_foes, to_harm, to_help
from rules.engine.orders import AnyAction, AnyOrder, AnyTarget, Order, Target
from rules.engine.places import moves
from rules.engine.places.movement import Pace
from rules.engine.report import PUBLIC, Viewer
from rules.engine.ruleset import AIMING, Health
from rules.engine.scene import AnyScene
from rules.engine.state import AnyCombatant, AnyPiece, Combatant
from rules.engine.words import AIMED, Situation, words_for
from rules.lazy import cached_property

_TRIED = 6  # An action is tried on this many targets, the likeliest first, before it counts as closed.
_DEGREES_OF_NEED = 5  # A patient's need, from 0 to 1, is rounded to so many steps.


class Chooser(Outlook):
    """Lists one combatant's choices for one viewer. It holds only until the scene next changes.

    With `bending`, a choice that has breaches counts as open. `by_hand` is for a person, whose last weapon and target
    are preferred. A forecast passes the `armoury` that it has weighed for all its runs.
    """

    def __init__(
        self,
        scene: AnyScene,
        who: AnyCombatant,
        viewer: Viewer,
        reader: Viewer | None = None,
        *,
        bending: bool = False,
        by_hand: bool = True,
        armoury: Armoury | None = None,
    ) -> None:
        super().__init__(scene, viewer, reader)
        self.who = who
        self.bending = bending
        self.by_hand = by_hand
        self._weighed = armoury
        self._used_up: dict[str, bool] = {}
        self._likeliest: dict[tuple[str, str | None], Choice | None] = {}

    @classmethod
    def in_public(cls, scene: AnyScene, who: AnyCombatant) -> "Chooser":
        """Make a chooser that plans as whoever runs the combatant, and names only what the whole channel may know."""
        return cls(scene, who, viewer_for(who), PUBLIC)

    # Whom and with what.

    @cached_property
    def foes(self) -> list[Foe]:
        """The foes who still fight and whose place the reader may know, the most pressing first."""
        return ranked_foes(self.scene, self.reader, self.who, by_hand=self.by_hand)

    @cached_property
    def seen(self) -> list[AnyPiece]:
        """Every piece whose place the reader may know, the likeliest target first."""
        space = self.scene.space
        return [piece for piece in to_harm(self.scene, self.reader, self.who) if space.shows(self.reader, piece)]

    @cached_property
    def hostiles(self) -> list[AnyPiece]:
        """The chooser's `foes`, and then the working vehicles that carry them, if the reader may know their place."""
        foes = [foe.who for foe in self.foes]
        rides = {who.vehicle for who in foes}
        vehicles = (each for each in self.scene.vehicles if each.id in rides and is_fighting(self.scene, each))
        return [*foes, *(each for each in vehicles if self.scene.space.shows(self.reader, each))]

    @cached_property
    def patients(self) -> list[AnyCombatant]:
        """Every combatant whose place the reader may know, hurt or not, with the actor's own side first.

        Within that, the order is the downed, the injured, the unhurt and the dead.
        """
        space = self.scene.space
        pieces = to_help(self.scene, self.reader, self.who)
        return [each for each in pieces if isinstance(each, Combatant) and space.shows(self.reader, each)]

    @property
    def friends(self) -> list[AnyCombatant]:
        """The `patients` of the actor's own side, in the same order. The actor and the dead are among them."""
        return [each for each in self.patients if each.side == self.who.side]

    @cached_property
    def armoury(self) -> Armoury:
        """The cache of what everybody's weapons are worth, as the viewer would weigh them.

        It is the one that was passed in, unless there is none or it may be out of date against the most pressing foe.
        """
        weighed = self._weighed
        if weighed and not (self.foes and weighed.may_be_outdated(self.who, self.foes[0].who)):
            return weighed
        return Armoury(self.known)

    @cached_property
    def pace(self) -> Pace:
        """How fast the combatant moves on foot, and at what cost."""
        return self.scene.rules.movement.pace(self.scene, self.who)

    @property
    def metres_a_round(self) -> float:
        """How far the combatant runs in a whole round."""
        return self.pace.run * self.pace.strides

    @cached_property
    def metres_left(self) -> float:
        """How far the combatant can still walk in this round."""
        return moves.metres_left(self.scene, self.who)

    def is_used_up(self, weapon: str) -> bool:
        """Whether the combatant's weapon is gone for good, as their last grenade is once thrown.

        The answer is cached.
        """
        if weapon not in self._used_up:
            self._used_up[weapon] = self.scene.rules.combat.is_used_up(self.scene, self.who, weapon)
        return self._used_up[weapon]

    def likely_targets(self, action: AnyAction) -> list[AnyPiece | None]:
        """List the targets that a menu may pick unasked for an action, the likeliest first. None stands for no target.

        They are the hurt of any side for a treatment, other friends for an action that helps, and otherwise foes and
        their vehicles. It is `[None]` for an action whose target is optional, except an aim, and for one that takes
        none. A `bending` chooser also offers to treat the unhurt and, with no foe left, anybody in view.
        """
        if action.targets == "none" or (action.targets == "optional" and action.command != "aim"):
            return [None]
        if action.command == "heal":
            return [each for each in self.patients if self.bending or self.scene.health(each) is not Health.UNHURT]
        if action.helps:
            return [each for each in self.friends if each is not self.who]
        found: list[AnyPiece | None] = [*self.hostiles]
        if self.bending and not found:
            found += self.seen
        return [None, *found] if action.targets == "any" and action.command != "attack" else found

    def targets(self, action: AnyAction) -> list[AnyPiece]:
        """List every target to offer for an action: the likely ones, and then everybody else in view."""
        likely = [each for each in self.likely_targets(action) if each]
        return list({each.id: each for each in (*likely, *self.seen)}.values())

    def weapon_hints(self, action: AnyAction) -> dict[str, str]:
        """Map each weapon or sheet's action that the action may be done with to a few words on it."""
        return (action.from_sheet or self.scene.rules.combat.weapons)(self.scene, self.who)

    def weapons(self, action: AnyAction) -> list[str | None]:
        """List the weapons that the action may be done with: those that suit it first, and then the others.

        Within each of those, the one in hand leads. It is `[None]` for an action that takes no weapon.
        """
        if not action.takes_weapon:
            return [None]
        scene = self.scene
        who = self.who
        names = list(self.weapon_hints(action))
        in_hand = scene.default_weapon(who, names) if names else None

        def rank(name: str) -> tuple[bool, bool]:
            """Return a sort key that puts first the weapons that suit the action, and among those the one in hand."""
            is_unsuitable = action.suits is not None and not action.suits(scene, who, name)
            return is_unsuitable, name != in_hand

        return [*sorted(names, key=rank)]

    # From an order to a choice.

    def order(
        self, action: AnyAction, target: AnyPiece | None = None, weapon: str | None = None, **more: Any
    ) -> AnyOrder:
        """Build the combatant's order to do an action. `more` sets any other field of the order.

        The first hit that waits for the combatant's answer, if any, is attached to it.
        """
        order = Order(action, self.who, self.viewer, as_targets(target), weapon=weapon, **more)
        if waiting := self.scene.encounter.waiting:
            order.waiting = next((each for each in waiting if each.defender == self.who.id), None)
        return order

    def accepted(self, order: AnyOrder) -> Choice | None:
        """Plan an order and return it as a choice, or None if the rules refuse it from this viewer.

        The choice may still bend a rule, or have to wait for a hit to be answered.
        """
        action = order.action
        if action.referee_only and not self.viewer.referee:
            return None
        if not action.takes_any_target and any(target.vehicle for target in order.targets):
            return None
        return choice_of(self, order)

    def is_open(self, choice: Choice) -> bool:
        """Whether a choice can be taken now: it waits on no answer, and bends no rule unless the chooser
        is `bending`.
        """
        return (self.bending or not choice.plan.breaches) and not self.scene.held_up_by(choice.order)

    def open(self, order: AnyOrder) -> Choice | None:
        """Return an order as a choice if it can be done at this moment, and otherwise None."""
        choice = self.accepted(order)
        return choice if choice and self.is_open(choice) else None

    # The lists.

    def choices(self, actions: Iterable[AnyAction]) -> Iterator[Choice]:
        """Yield the likeliest way to do each of these actions, leaving out any that cannot be done now.

        Their harm is not weighed, so this is quick.
        """
        return filter(None, map(self.likeliest, actions))

    def likeliest(self, action: AnyAction, weapons: Iterable[str | None] | None = None) -> Choice | None:
        """Return the first open choice for an action, trying weapons and targets by likelihood; None if there is none.

        Several buttons ask the same, so the answers are kept.
        """
        for weapon in self.weapons(action) if weapons is None else weapons:
            key = (action.name, weapon)
            if key not in self._likeliest:
                self._likeliest[key] = self._likeliest_with(action, weapon)
            if choice := self._likeliest[key]:
                return choice
        return None

    def _likeliest_with(self, action: AnyAction, weapon: str | None) -> Choice | None:
        """Return the first open choice for an action with this weapon, or None.

        It gives up early if the combatant has too few actions left for it, since another target would cost as much.
        """
        scene = self.scene
        for choice in filter(None, map(self.accepted, self._orders(action, weapon))):
            if self.is_open(choice):
                return choice
            too_dear = not self.bending and scene.rules.allowance.overspent(scene, self.who, choice.plan.cost)
            if too_dear and choice.order.targets and not choice.plan.route:
                break  # Another target would cost as much.
        return None

    def _orders(self, action: AnyAction, weapon: str | None) -> Iterator[AnyOrder]:
        """Yield the orders to try for an action with this weapon, at the six likeliest targets at most.

        A check takes the combatant's first skill. An `act` with no target is also tried with each of its plain words.
        """
        scene = self.scene
        skills = scene.rules.combat.skills(scene, self.who) if action.command == "check" else []
        for target in self.likely_targets(action)[:_TRIED]:
            order = self.order(action, target, weapon, skill=skills[0] if skills else "")
            yield order
            # An action such as a standing order is nothing without a word.
            if action.command == "act" and action.targets == "none":
                yield from (with_words(order, [word]) for word in plain_words(scene, action))

    def treatments(self, patients: Iterable[AnyCombatant] | None = None) -> list[Choice]:
        """List the treatments that have any chance of helping these patients, the most urgent first.

        They may bend a rule, or have to wait for a hit to be answered. By default the patients are the six worst hurt
        of the combatant's own side.
        """
        scene = self.scene
        found = []
        if patients is None:
            patients = [each for each in self.friends if scene.health(each) is not Health.UNHURT][:_TRIED]
        for patient in patients:
            for action in scene.rules.actions_of("heal").values():
                for weapon in self.weapons(action):
                    choice = self.accepted(self.order(action, patient, weapon))
                    if choice and choice.plan.remedy and choice.chance:
                        found.append(choice)
        return sorted(found, key=self.urgency_of, reverse=True)

    def urgency_of(self, treatment: Choice) -> tuple[float, ...]:
        """Return a sort key that is greater for a more urgent treatment.

        One that saves comes first, then one for the fallen; then the patient's need decides, and then the good that it
        may do.
        """
        remedy = treatment.plan.remedy
        patient = treatment.target
        assert remedy is not None
        assert patient is not None
        # How badly a concealed patient is hurt would show in the order.
        need = remedy.need if self.scene.reads_figures(self.reader, patient) else 0
        # Between two who are about as badly hurt, it is the better treatment that decides.
        is_down = self.scene.health(patient).fallen
        rough_need = round(need * _DEGREES_OF_NEED)
        return remedy.saves, is_down, rough_need, treatment.healing, treatment.chance, need

    # Other manners of one attack.

    def in_manner(self, attack: Choice, manner: Situation) -> Choice | None:
        """Return the same attack with more situation words, such as `burst`, or None if that is of no use.

        It is None if a word is not allowed for the action, or is of the same group as one that the attack has. It is
        None too unless the new attack is open, bends no more rules, and has another roll or another harm.
        """
        order = attack.order
        vocabulary = self.scene.catalogue.words
        groups = {vocabulary[word].group for word in order.situation} - {None}
        allowed = words_for(vocabulary, order.action.name)
        if any(word not in allowed or allowed[word].group in groups for word in manner):
            return None
        other = self.open(replace(order, situation=order.situation | manner))
        if not other or len(other.plan.breaches) > len(attack.plan.breaches):
            return None
        return other if (other.prospect, other.harm) != (attack.prospect, attack.harm) else None

    def aimed(self, attack: Choice) -> Choice | None:
        """Return an attack with an aim first, or None if there is no time for one or it changes nothing."""
        return self.in_manner(attack, AIMING) if attack.plan.threat and self.scene.rules.actions_of("aim") else None

    def best_manner(self, attack: Choice) -> Choice:
        """Return the attack in the open manner that is worth most, such as with an aim or in a burst.

        It comes back unchanged if no manner is better, or if it is no attack with a weapon.
        """
        if not (attack.plan.threat and attack.order.weapon):
            return attack
        manners = manners_of(self.scene, self.who, attack.order.weapon)
        others = filter(None, (self.in_manner(attack, manner) for manner in manners if manner))
        return max([attack, *others], key=lambda each: (each.worth, each.chance))


def as_targets(piece: AnyPiece | None) -> list[AnyTarget]:
    """Wrap a piece as an order's list of targets, which is empty for None."""
    if piece is None:
        return []
    return [Target(piece) if isinstance(piece, Combatant) else Target(vehicle=piece)]


def plain_words(scene: AnyScene, action: AnyAction) -> list[str]:
    """List an action's situation words that a menu's list can offer: those that take no number, other than `aimed`."""
    words = words_for(scene.catalogue.words, action.name)
    return [name for name, word in words.items() if not word.number and name != AIMED]


def with_words(order: AnyOrder, words: Iterable[str]) -> AnyOrder:
    """Return a copy of an order with more situation words, none of which has a number."""
    return replace(order, situation=order.situation | Situation(dict.fromkeys(words)))
