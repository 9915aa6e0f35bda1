"""A hit that waits for its defender, and their answers to it: dodge, parry, take it, or lie on the grenade."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from rules.dice import plain
from rules.engine import Check, Harm, Model, Modifier, NoVehicle, Situation, Teller, Thrown, named, waiting
from rules.text import limits
from . import checks, initiative, wounds
from .body import Body
from .catalogue import SMOTHERING, BonusFigure, Catalogue, Location, ModestDice, WeaponKind
from .sheet import STANDING_ORDERS, Bleeding, Fighter, Order, Play, Scene, Sheet

DODGE = "dodge"
PARRY = "parry"
TAKE_IT = "take it"
SMOTHER = "smother"
UNAWARE = "unaware"

Force = Literal["double", "full", "half"]
Faces = Annotated[list[Annotated[int, Field(ge=1, le=100)]], Field(max_length=40)]


class Blow(Model):
    """A hit as it is stored while it waits for its defender's answer."""

    weapon: str = Field(max_length=limits.NAME)
    kind: WeaponKind
    strike: int  # The attack's total, which a defence must reach.
    natural_20: bool
    location: Location
    location_roll: int | None = Field(ge=1, le=10)  # None for a called shot.
    dice: ModestDice
    faces: list[Faces] = Field(min_length=1, max_length=3)  # The faces of the damage dice, for each bullet.
    bonus: BonusFigure = 0
    force: Force = "full"
    blast: int | None = None  # An id that the hits of one explosion share.

    @property
    def is_melee(self) -> bool:
        """Whether the blow is from a blunt or a sharp weapon."""
        return self.kind in ("blunt", "sharp")

    @property
    def rolls(self) -> list[Thrown]:
        """The blow's damage rolls, rebuilt from the faces kept. Nothing is rolled again."""
        return [Thrown(plain(self.dice), faces) for faces in self.faces]

    @property
    def amounts(self) -> list[int]:
        """The damage of each bullet, or of the one blow, with its bonus and any doubling or halving, before armour."""
        sums = [max(0, thrown.total + self.bonus) for thrown in self.rolls]
        if self.force == "double":
            return [points * 2 for points in sums]
        if self.force == "half":
            return [wounds.halved(points) for points in sums]
        return sums

    def tell_location(self, say: Teller, victim: str) -> None:
        """Report where the blow lands: its location roll, or that it was a called shot."""
        if self.location_roll is None:
            say.note(f"Called shot: {self.location}.")
            return
        label = "Location" if self.blast is None else f"Location on {victim}"
        force = f", {self.force} damage" if self.blast is not None else ""
        say.roll(label, Thrown(plain("1d10"), [self.location_roll]), verdict=self.location + force)

    def tell_as_moot(self, say: Teller) -> None:
        """Report the location and damage dice of a blow that was stopped, as rolls that came to nothing."""
        if self.location_roll is not None:
            say.moot("Location", Thrown(plain("1d10"), [self.location_roll]))
        for thrown in self.rolls:
            say.moot("Damage", thrown)

    def tell_damage(self, say: Teller) -> None:
        """Report the damage dice of the blow, or of each of its bullets."""
        for number, (thrown, amount) in enumerate(zip(self.rolls, self.amounts, strict=True), 1):
            label = f"Bullet {number}" if len(self.faces) > 1 else "Damage"
            verdict = f"doubled to {amount}" if self.force == "double" and self.blast is None else ""
            say.roll(label, thrown, named(Modifier("Damage", self.bonus)), verdict)


Hit = waiting.Hit[Sheet, Blow]


class Defence(waiting.Defence[Sheet, NoVehicle, Catalogue]):
    """How a defender answers a hit in Palladium: dodge, parry, take it, or smother a grenade."""

    blow_model = Blow
    standing_orders = STANDING_ORDERS
    default_order = PARRY
    default_answers = (PARRY, DODGE)
    no_defence = TAKE_IT

    def choices(self, hit: Hit) -> Sequence[str]:
        """Offer to dodge, parry or take a hit, and also to smother a blast. `objection` says which are barred."""
        return (DODGE, PARRY, TAKE_IT) if hit.blow.blast is None else (DODGE, PARRY, TAKE_IT, SMOTHER)

    def defenceless(self, scene: Scene, who: Fighter) -> str | None:
        """Say why a combatant has no defence: unable to act, surprised or unaware. None if they have one."""
        if reason := scene.rules.vitals.unable(scene, who):
            return reason
        if initiative.is_still_surprised(scene, who):
            return "surprised"
        return UNAWARE if UNAWARE in scene.lasting(who) else None

    def objection(self, scene: Scene, hit: Hit, answer: str) -> str | None:
        """Say why an answer is barred, or return None.

        A dodge needs an attack, left in this melee or borrowed from the next. A parry needs a melee blow and a working
        arm. Only a blast can be smothered.
        """
        who = hit.defender
        if answer == DODGE and not initiative.can_borrow(scene, who):
            return f"{who.name} has borrowed all of the next melee's attacks, and cannot dodge."
        if answer == PARRY and not hit.blow.is_melee:
            return "Only a melee attack can be parried."
        if answer == PARRY and Body.of(scene, who).has_no_arms:
            return f"{who.name} cannot parry with both arms useless."
        if answer == SMOTHER and hit.blow.blast is None:
            return "Only an explosive can be smothered."
        return None

    def resolve(self, play: Play, hit: Hit, answer: str, order: Order | None) -> bool:
        """Roll any dodge or parry, deal the damage if the hit lands, and report it. Return whether the hit landed.

        A dodge costs the defender an attack. A smothered blast always lands, and spares all who still wait on it.
        """
        if answer == SMOTHER:
            self._smother(play, hit)
            return True
        who = hit.defender
        say = play.about(who)
        if answer == TAKE_IT and hit.waited:
            say.headline(f"{who.name} is hit by {_name_of_attack(hit)}", "hit")
        if answer == TAKE_IT and play.is_able(who) and (reason := self.defenceless(play, who)):
            say.note(f"{who.name} is {reason}, and has no defence.")
        lands = answer == TAKE_IT or not _defend(play, hit, answer, order)
        if lands:
            _land(play, say, hit)
        else:
            say.note(f"{who.name} takes none of it.")
            # Others in a blast may have yet to answer, and the damage is theirs too.
            hit.blow.tell_as_moot(say if hit.blow.blast is None else play.to_referees())
        if answer == DODGE and play.is_able(who):
            initiative.tell_attacks_left(play, who)
        return lands

    def _smother(self, play: Play, hit: Hit) -> None:
        """Resolve lying on a grenade, and spare all who have yet to answer the same blast.

        The defender loses all of the Body's HP and SDC. They die or bleed in a coma, as the option for smothering says.
        """
        who = hit.defender
        blow = hit.blow
        say = play.about(who)
        say.headline(f"{who.name} smothers {_name_of_attack(hit)}", "hit")
        blow.tell_location(say, who.name)
        blow.tell_damage(say)
        say.note("Neither the dice nor armour count for one who lies on it.")
        body = Body.of(play, who)
        left = body.left()
        body.lose("body", left.hp, left.sdc)
        who.sheet.bleeding = who.sheet.bleeding or Bleeding()
        who.sheet.dead = play.option(SMOTHERING) == "death"
        body.update_states()
        play.report.harm.append(Harm(who.id, sum(blow.amounts), sum(left)))
        play.show_vitals(who, "takes the whole blast")
        for spared in self.call_off(play, lambda other: other.blow.blast == blow.blast):
            play.about(spared.defender).note(f"{spared.defender.name} is spared.")
            spared.blow.tell_as_moot(play.about(spared.defender))


def _land(play: Play, say: Teller, hit: Hit) -> None:
    """Report the dice of a hit that was not stopped, and deal its damage."""
    blow = hit.blow
    if say.heard:
        _tell_the_dice(play, say, hit)
    wounds.land(play, hit.defender, blow.kind, blow.location, blow.amounts)


def _tell_the_dice(play: Play, say: Teller, hit: Hit) -> None:
    """Report where a hit lands, and its damage dice.

    A blast's dice are left for the attack to report if the hit never waited for an answer. While other victims still
    wait, only those who can read this one's figures see them.
    """
    who = hit.defender
    blow = hit.blow
    blow.tell_location(say, who.name)
    if hit.waited and _others_wait(play, blow):
        # Those who still wait share this damage roll, so only those who can read this victim's figures see it.
        blow.tell_damage(play.figures_of(who))
    elif hit.waited or blow.blast is None:
        blow.tell_damage(say)


def _others_wait(scene: Scene, blow: Blow) -> bool:
    """Whether more victims of this blast have yet to answer."""
    return blow.blast is not None and any(each.blow.get("blast") == blow.blast for each in scene.encounter.waiting)


def _defend(play: Play, hit: Hit, answer: str, order: Order | None) -> bool:
    """Roll and report a dodge or a parry against the strike's total, and return whether it stops the hit.

    A dodge costs an attack, and only a natural 20 stops a natural 20.
    """
    who = hit.defender
    blow = hit.blow
    say = play.about(who)
    words = play.lasting(who) | (order.situation if order else Situation())
    typed = order.dms if order else []
    modifiers = named(
        Modifier(answer.title(), who.sheet.dodge if answer == DODGE else who.sheet.parry),
        checks.stance(play, who, words),
        *checks.combat_modifiers(play, who, words),
        *typed,
    )
    if answer == DODGE and hit.carried_over:  # A hit from an earlier turn does not use up the defender's own.
        initiative.lose_attack(play, who)
    elif answer == DODGE:
        initiative.pay_for_dodge(play, who)
    never = range(1, 20) if blow.natural_20 else ()
    outcome = Check(f"{who.name}'s {answer}", "1d20", blow.strike, modifiers, always=(20,), never=never).roll(play.dice)
    if outcome.success:
        deed = "dodges" if answer == DODGE else "parries"
        verdict = f"{deed}, a natural 20" if outcome.natural == 20 else deed
    else:
        deed = f"fails to {answer}"
        verdict = "only a natural 20 stops it" if blow.natural_20 else "fails"
    if hit.waited:
        say.headline(f"{who.name} {deed} {_name_of_attack(hit)}", "guard" if outcome.success else "hit")
    say.check(outcome, verdict)
    return outcome.success


def _name_of_attack(hit: Hit) -> str:
    """Name what hit the defender: `Reyes's Pistol`, or `the Pistol` if the attacker is gone or hidden."""
    return f"{hit.attacker.name}'s {hit.blow.weapon}" if hit.attacker else f"the {hit.blow.weapon}"


DEFENCE = Defence()
