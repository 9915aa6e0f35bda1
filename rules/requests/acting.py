"""A combatant does one of the ruleset's actions: from a command's options to orders."""

import re
from typing import Literal, NoReturn

from rules.engine import lookup
from rules.engine.orders import AnyAction, AnyOrder, AnyTarget, Command, Order
from rules.engine.plans import carry_out
from rules.engine.play import AnyPlay
from rules.engine.state import AnyCombatant, AnyVehicle, Waiting
from rules.engine.words import read_situation
from rules.requests import contests
from rules.requests.base import Bounded, Request, public_names, require_answered, turn_number
from rules.requests.destinations import read_destination
from rules.requests.modifiers import TypedModifier, read_dm
from rules.requests.prose import read_prose, speak
from rules.requests.ranges import read_range
from rules.requests.secrets import Secret, keep_secret
from rules.text.names import containing, exact, pick
from rules.text.refusal import Refusal

# The least and the most targets that an action takes, by its `targets`.
_TARGET_COUNTS: dict[Literal["none", "optional", "one", "many", "any"], tuple[int, int | None]] = {
    "none": (0, 0),
    "optional": (0, 1),
    "one": (1, 1),
    "many": (1, None),
    "any": (0, None),
}
# What a check costs on a success and on a failure, such as `0/1d6` of sanity.
_COST = re.compile(r"\b[0-9][0-9dD+]{0,9} ?/ ?[0-9dD][0-9dD+]{0,9}")


class Act(Request):
    """A typed command that takes one of the ruleset's actions, such as `/attack`, `/check` or `/move`."""

    command: Command
    action: str | None = None  # For `/act` and `/heal`.
    who: str | None = None
    target: str | None = None
    weapon: str | None = None
    range: str | None = None
    situation: str | None = None
    dm: TypedModifier = 0
    skill: str = ""
    against: str | None = None  # A name, which the opponent's own skill may follow.
    aid: str | None = None  # The ally whom a check helps.
    secret: Secret | None = None
    to: Bounded | None = None
    vehicle: str | None = None
    speed: Bounded | None = None
    turn: Bounded = 0
    climb: Bounded = 0
    destination: str | None = None  # For `/move`.
    say: str | None = None
    answering: int | None = None  # From a button: the id of the waiting attack.

    def run(self, play: AnyPlay) -> None:
        """Carry out the typed action for each actor, and put any words in `say` at the head of the report.

        A secret check is then hidden from the players. Anything else, unless it answers an attack, gets the button
        Again. Refuses what the rules forbid, a `say` past the limits and, in an adventure, a secret meant for a
        referee.
        """
        orders = self.orders(play)
        prose = read_prose(self.say) if self.say else None
        carry_out(play, orders)
        if prose:
            speak(play, [order.actor for order in orders], prose)
        if self.secret:
            keep_secret(play, self.secret, "A secret check")
        elif not orders[0].action.answers:
            self._offer_again(play, orders)

    def _offer_again(self, play: AnyPlay, orders: list[AnyOrder]) -> None:
        """Give the report an Again button, by storing a copy of this request in it as JSON.

        The copy is good for this turn only, and has no typed dice or speech. It names the actors of `orders`, unless
        the action needs no actor.
        """
        who = self.who
        if not orders[0].action.needs_no_actor:
            who = ", ".join(order.actor.name for order in orders)
        again = self.model_copy(update={"who": who, "rolled": None, "say": None, "in_turn": turn_number(play)})
        play.report.offers = "again"
        play.report.again = again.model_dump_json(exclude_defaults=True)

    def orders(self, play: AnyPlay) -> list[AnyOrder]:
        """Turn the typed options into one order for each actor, looking up every name. Nothing is carried out.

        Refuses an option that does not fit the action, and an actor or target whom an unanswered hit holds up.
        """
        action, own_action = self._action(play)
        dm = read_dm(play, self.dm)
        targets = self._targets(play, action)
        words, ally = self._split_aid(play)
        skill, words = self._skill_and_words(play, words)
        situation = read_situation(words, play.catalogue.words, action.name)
        against, their_skill = contests.find_opponent(play, self.against) if self.against else (None, "")
        orders = []
        for actor in self._actors(play, action, targets):
            weapon = self._weapon(play, action, actor, own_action or self.weapon)
            order = Order(
                action, actor, play.caller, targets, situation, dm.number, weapon, skill=skill, against=against
            )
            order.dm_dice = dm.dice
            order.against_skill = their_skill
            order.ally = ally
            order.to = self.to
            order.speed = self.speed
            order.turn = self.turn
            order.climb = self.climb
            distance = self._range(play, action, actor, weapon)
            if action.takes_height:
                order.height = distance
            else:
                order.range = distance
            order.vehicle = self._vehicle(play, actor) if self.command == "vehicle-turn" else None
            order.waiting = next((each for each in self._waiting(play) if each.defender == actor.id), None)
            order.destination = read_destination(play, actor, self.destination) if self.destination else None
            require_answered(play, play.held_up_by(order))
            orders.append(order)
        return orders

    def _split_aid(self, play: AnyPlay) -> tuple[str | None, AnyCombatant | None]:
        """Return the typed situation words, and the ally whom a `/check` aids, or None.

        The ally is named in `aid`, or after that word in the situation. Refuses an ally in a secret check.
        """
        if self.command != "check":
            return self.situation, None
        words, ally = contests.split_aid(play, self.situation, self.aid)
        if ally and self.secret:
            raise Refusal("Aid for a named ally cannot be secret, since its modifier shows on them. Leave one out.")
        return words, ally

    def _skill_and_words(self, play: AnyPlay, words: str | None) -> tuple[str, str | None]:
        """Return a check's skill and situation words, with a cost such as `0/1d6` moved from the words to the skill.

        Only games whose modifiers may be dice have such costs. Otherwise both come back as they are.
        """
        may_cost = self.command == "check" and play.rules.dice_modifiers
        if not (may_cost and words):
            return self.skill, words
        cost = _COST.search(words)
        if cost is None:
            return self.skill, words
        return f"{self.skill} {cost[0]}", words.replace(cost[0], "")

    def _action(self, play: AnyPlay) -> tuple[AnyAction, str | None]:
        """Return the ruleset's action that the command names, and a second value that is usually None.

        If what was typed is on the actor's own sheet, such as a spell, the second value is that name, and the action is
        the one that uses it. With nothing typed, it is the command's first action. Refuses a command that the game
        lacks, an unknown name, another command's spell, and a referee's action from a player.
        """
        actions = play.rules.actions_of(self.command)
        if not actions:
            raise Refusal(play.rules.lacking(self.command))
        kind = "treatment" if self.command == "heal" else "action"
        name = exact(self.action, actions) if self.action else next(iter(actions))
        if name is None:
            assert self.action is not None
            own = self._own_actions(play, list(actions.values()))
            if self.command == "heal" and not containing(self.action, [*own, *actions]):
                self._refuse_another_commands_action(play, self.action)
            self._refuse_a_spell_not_held(play, self.action, own)
            name = pick(self.action, [*own, *actions], kind)
            if name in own:
                return own[name], name
        action = actions[name]
        if action.referee_only and not play.caller.referee:
            raise Refusal(f"Only a referee may order {action.name}.")
        return action, None

    def _own_actions(self, play: AnyPlay, actions: list[AnyAction]) -> dict[str, AnyAction]:
        """Map each name on the actor's sheet that one of these actions can use, such as a spell's, to that action.

        Of several actors, the first counts. If a sheet is needed, it refuses an actor who is unclear or not the
        caller's.
        """
        own: dict[str, AnyAction] = {}
        for action in actions:
            if action.from_sheet:
                actor = lookup.find_actors(play, self.who)[0]
                own |= dict.fromkeys(action.from_sheet(play, actor), action)
        return own

    def _refuse_another_commands_action(self, play: AnyPlay, typed: str) -> None:
        """Refuse, naming the command that uses it, a name that is exactly a spell or the like on the actor's sheet.

        In a game whose sheets hold actions, it also refuses if there is no actor to be found.
        """
        if any(action.from_sheet for action in play.rules.actions):
            _refuse_another_commands(play, lookup.find_actors(play, self.who)[0], typed)

    def _refuse_a_spell_not_held(self, play: AnyPlay, typed: str, own: dict[str, AnyAction]) -> None:
        """For `/act`, refuse a listed spell's name that is no part of any name in `own`, and say how to add it."""
        spell = exact(typed, getattr(play.catalogue, "spells", ()))
        if spell and self.command == "act" and not containing(typed, own):
            raise Refusal(f"{spell} is not on the sheet as a spell. Add it with /sheet change: {spell} (spell).")

    def _targets(self, play: AnyPlay, action: AnyAction) -> list[AnyTarget]:
        """Find the typed targets, and refuse a number or kind that the action does not take."""
        targets = lookup.find_targets(play, self.target) if self.target else []
        least, most = _TARGET_COUNTS[action.targets]
        if len(targets) < least:
            raise Refusal(f"Name a target for {action.name}, with the option target.")
        if most is not None and len(targets) > most:
            raise Refusal(f"Here {action.name} takes {'one target' if most else 'no target'}.")
        for target in targets:
            if not action.takes_any_target and (target.combatant is None or target.metres is not None):
                raise Refusal(f"Here {action.name} takes only a combatant's name: no vehicle, spot or distance.")
        return targets

    def _waiting(self, play: AnyPlay) -> list[Waiting]:
        """List the waiting attacks, or only the one being answered. Refuses if that one waits no longer."""
        waiting = [each for each in play.encounter.waiting if self.answering in (None, each.id)]
        if self.answering is not None and not waiting:
            raise Refusal("That attack is no longer waiting: it has been answered or undone.")
        return waiting

    def _actors(self, play: AnyPlay, action: AnyAction, targets: list[AnyTarget]) -> list[AnyCombatant]:
        """Decide who acts: those named, or else the defender, driver or usual combatant that the command implies.

        For an action that needs no actor, its first target stands as the actor. Refuses if the caller has nobody who
        fits.
        """
        if self.who:
            return lookup.find_actors(play, self.who)
        if action.answers or (action.may_answer and self._own_defender(play)):
            return [self._own_defender(play) or self._refuse_answer(play)]
        if self.vehicle:
            vehicle = lookup.find_vehicle(play, self.vehicle)
            driver = play.driver(vehicle)
            if driver is None or not play.controls(play.caller, driver):
                raise Refusal(f"Nobody of yours drives {vehicle.name}. Take the driver's seat with /vehicle board.")
            return [driver]
        if self.command == "vehicle-turn":
            drivers = _drivers(play)
            if len(drivers) == 1:
                return drivers
        if action.needs_no_actor and targets and targets[0].combatant:
            return [targets[0].combatant]
        return lookup.find_actors(play, None)

    def _defenders(self, play: AnyPlay) -> list[AnyCombatant]:
        """List the defenders of the waiting attacks that this request could answer.

        Refuses if it answers one attack in particular, and that one waits no longer.
        """
        return [who for each in self._waiting(play) if (who := play.combatant(each.defender))]

    def _own_defender(self, play: AnyPlay) -> AnyCombatant | None:
        """Return the first defender of a waiting attack whom the caller controls, or None."""
        return next((who for who in self._defenders(play) if play.controls(play.caller, who)), None)

    def _refuse_answer(self, play: AnyPlay) -> NoReturn:
        """Refuse the caller's answer to an attack, saying either that no attack is waiting or whose answer it is."""
        if not (defenders := self._defenders(play)):
            raise Refusal("No attack is waiting for an answer. You are pinged when one hits you.")
        raise Refusal(f"That answer is not yours to give. It is for {public_names(defenders)}, or a referee.")

    def _weapon(self, play: AnyPlay, action: AnyAction, actor: AnyCombatant, typed: str | None) -> str | None:
        """Return the full name of the typed weapon or spell on the actor's sheet, or None if none was typed.

        Refuses a name that the actor lacks or that is ambiguous, and any name if the action takes no weapon.
        """
        if not typed:
            return None
        if not action.takes_weapon:
            raise Refusal(f"Here {action.name} takes no weapon. Leave that option out.")
        held = (action.from_sheet or play.rules.combat.weapons)(play, actor)
        if action.from_sheet and not exact(typed, held):
            _refuse_another_commands(play, actor, typed)
        return pick(typed, held, f"weapon of {actor.name}'s")

    def _range(self, play: AnyPlay, action: AnyAction, actor: AnyCombatant, weapon: str | None) -> float | None:
        """Read the typed range, or height, in metres. Refuses if the action takes neither.

        Returns None if none was typed, or if it is ignored: there is no map, ranges are not kept, and the action uses
        no spell or the like from the sheet.
        """
        if not self.range or not (play.space.keeps_ranges or play.space.map or action.from_sheet):
            return None
        if not (action.takes_range or action.takes_height):
            raise Refusal(f"Here {action.name} takes no range. Leave that option out, or use /range.")
        return read_range(play, self.range, actor, weapon or play.default_weapon(actor))

    def _vehicle(self, play: AnyPlay, actor: AnyCombatant) -> AnyVehicle:
        """Return the vehicle named in the option `vehicle`, or else the one that the actor rides in.

        Refuses unless the actor is driving it.
        """
        vehicle = lookup.find_vehicle(play, self.vehicle) if self.vehicle else play.vehicle_of(actor)
        if vehicle is None or play.driver(vehicle) is not actor:
            what = vehicle.name if vehicle and play.sees(play.caller, vehicle) else "anything"
            raise Refusal(f"{actor.name} is not driving {what}. Take the driver's seat with /vehicle board.")
        return vehicle


def _refuse_another_commands(play: AnyPlay, actor: AnyCombatant, typed: str) -> None:
    """Refuse, naming the command that uses it, if the typed name is exactly a spell or the like on the actor's sheet.

    Otherwise it does nothing. Call it only once the name has failed to match for the command in hand.
    """
    for action in play.rules.actions:
        if action.from_sheet and (name := exact(typed, action.from_sheet(play, actor))):
            raise Refusal(f"{actor.name}'s {name} is used with /{action.command}.")


def _drivers(play: AnyPlay) -> list[AnyCombatant]:
    """List the drivers whom the caller controls.

    If any of the caller's own combatants drives, only those are listed.
    """
    seated = [play.driver(vehicle) for vehicle in play.vehicles]
    controlled = [who for who in seated if who and play.controls(play.caller, who)]
    own_ids = {who.id for who in play.own(play.caller)}
    own = [who for who in controlled if who.id in own_ids]
    return own or controlled
