"""Everything that a combatant can be told to do, the simplest of it, and what the shared commands ask."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import cast

from rules.engine import AIMING, PLAINLY, Action, Situation, effects, group_of, kinds, ruleset
from rules.sheets import by_name
from rules.text import Refusal
from . import attacks, checks, damage, defence, driving, explosives, healing, initiative, shooting, skills, weapons
from .catalogue import BANDS, Catalogue
from .figures import Location
from .sheet import Fighter, Order, Plan, Play, Scene, Sheet, Target, VehicleSheet
from .wounds import Penetration

_NO_ACTION = ("check", "delay", "fall")  # These use none of the round, so they do not end an aim.
_STANCE_VERBS = {None: "stands up", "crouched": "crouches", "prone": "goes prone"}


@kinds.never_refused(cost=1)
def draw(play: Play, order: Order) -> None:
    """Make the weapon named, or else the first one stowed, the actor's weapon in hand, and report it.

    With none named and none stowed, the weapon in hand stays.
    """
    who = order.actor
    in_hand = play.default_weapon(who)
    stowed = (name for name in weapons.at_hand(play, who) if name not in (in_hand, weapons.UNARMED))
    who.last_weapon = order.weapon or next(stowed, in_hand)
    play.about(who).headline(f"{who.name} draws: {who.last_weapon}")


def change_stance(stance: str | None, scene: Scene, order: Order) -> Plan:
    """Plan crouching or going prone; with no stance, standing up.

    Refuse the stance that the actor has already. Going prone ends a dodge.
    """
    who = order.actor
    if defence.stance_of(scene, who) == stance:
        raise Refusal(f"{who.name} is {stance or 'standing'} already.")

    def resolve(play: Play) -> None:
        """Replace the actor's stance and report it. Going prone also ends a dodge."""
        effects.lift(who, *group_of(play.catalogue.words, "stance"))
        if stance:
            effects.put(who, stance)
        if stance == "prone":
            effects.lift(who, initiative.DODGING)
        play.about(who).headline(f"{who.name} {_STANCE_VERBS[stance]}")

    return Plan(order, resolve, cost=1)


def _is_stowed(scene: Scene, who: Fighter, weapon: str) -> bool:
    """Whether a weapon is not the one in hand. An unarmed attack is never stowed."""
    return weapon not in (scene.default_weapon(who), weapons.UNARMED)


def _is_charge(scene: Scene, who: Fighter, weapon: str) -> bool:
    """Whether the combatant's weapon of this name is an explosive charge."""
    return weapons.at_hand(scene, who)[weapon].weapon.category == "charge"


_at_anything = partial(Action, targets="optional", takes_any_target=True)
_with_a_charge = partial(Action, targets="many", takes_any_target=True, takes_weapon=True, suits=_is_charge)
_from_a_height = partial(kinds.in_any_state, targets="optional", takes_height=True, needs_no_actor=True)

ACTIONS: list[Action[Sheet, VehicleSheet, Catalogue]] = [
    kinds.attack("Shoot, strike or throw (significant)", attacks.attack, targets="many", takes_any_target=True),
    Action("dodge", "Hinder ranged attacks until your next turn (significant)", defence.dodge, "dodge"),
    Action("parry", "Hinder melee attacks until your next turn (significant)", defence.parry, "parry"),
    _at_anything("aim", "No snap fire; +1 for each further aim (minor)", shooting.aim, "aim"),
    kinds.reload("Fill the magazine (one to three minor)", shooting.reload),
    Action("delay", "Act on a lower count; 0 holds the action into next round", initiative.delay, "delay"),
    kinds.check("A task: Medic, Medic DEX or END", checks.check, while_helpless=True),
    Action("vehicle-turn", "A round of driving (minor; significant with a roll)", driving.vehicle_turn, "vehicle-turn"),
    kinds.treatment("first aid", "Medic (EDU): heals the Effect, once a day", healing.first_aid),
    kinds.treatment("revive", "First aid that wakes the patient instead", healing.revive),
    kinds.treatment("surgery", "Medic (DEX), within an hour of incapacitation", healing.surgery),
    kinds.treatment("medical care", "No roll: 2 + Medic when the day ends", healing.medical_care, targets="many"),
    Action("draw", "Ready another weapon (minor)", draw, takes_weapon=True, suits=_is_stowed),
    Action("crouch", "Cover counts a step better (minor)", partial(change_stance, "crouched")),
    Action("go prone", "Harder to hit from afar; no melee or dodge (minor)", partial(change_stance, "prone")),
    Action("stand", "Get up (minor)", partial(change_stance, None), gets_up=True),
    Action("tactics", "Shift your whole side's initiative, once a fight", initiative.tactics, any_time=True),
    kinds.for_an_ally("leadership", "Shift one ally's initiative (significant)", initiative.leadership),
    _with_a_charge("place charge", "Set off an explosive, adding your Effect (significant)", explosives.place_charge),
    Action("right self", "Zero-G (DEX) to stop being disoriented (minor)", shooting.right_self, enables_attack=True),
    _from_a_height("fall", "1d6 for each 2 m; the height goes in range", damage.fall),
]


class Combat(ruleset.Combat[Sheet, VehicleSheet, Catalogue]):
    """What the shared commands and the tactic need to know of fighting in Hostile Intent."""

    def weapons(self, scene: Scene, who: Fighter) -> dict[str, str]:
        """Map each weapon that a combatant has at hand to its hint, the default first. Spent ones are included."""
        return {name: weapons.describe(each, scene.catalogue) for name, each in weapons.at_hand(scene, who).items()}

    def is_used_up(self, scene: Scene, who: Fighter, weapon: str) -> bool:
        """Whether a carried weapon is gone for good, as the last grenade is. False if it is not carried."""
        held = by_name(who.sheet.weapons).get(weapon)
        return held is not None and held.is_used_up

    def skills(self, scene: Scene, who: Fighter) -> list[str]:
        """List the names to suggest for this combatant's `/check`."""
        return checks.suggestions(scene, who)

    def remarks(self, scene: Scene, who: Fighter) -> list[str]:
        """Warn of each of the combatant's skills that looks like a weapon's, but that no weapon uses."""
        return scene.catalogue.guide.idle_skill_warnings(skills.idle(who.sheet, scene.catalogue))

    def damage(self, play: Play, target: Target, amount: int, situation: Situation) -> None:
        """Apply `/damage` to a combatant or a vehicle, and report all that follows.

        Armour is ignored unless a word of the situation says that it counts. The situation may also give a location
        (else the torso), a vehicle's row, or stun.
        """
        place = play.word_of(situation, "location")
        location = "torso" if place in (None, "row") else cast(Location, place)
        row = situation.number("row") or None
        meets_armour = play.word_of(situation, "protection")
        penetration = Penetration(area="area" in situation) if meets_armour else None
        damage.deal(play, target, amount, damage.Blow(penetration, row, location, "stun" in situation))

    def bands(self, scene: Scene, who: Fighter | None, weapon: str | None) -> Mapping[str, float]:
        """Map each range band's name to the metres that it stands for when typed.

        They are the same for every weapon.
        """
        figures = scene.catalogue.figures.shooting
        metres = figures.edges | figures.typical
        return {band: metres[band] for band in BANDS}

    def manners(self, scene: Scene, who: Fighter, weapon: str) -> Sequence[Situation]:
        """List the situations that menus try a weapon in: none, and unless it is a melee weapon, `aimed`."""
        if weapons.at_hand(scene, who)[weapon].weapon.category == "melee":
            return (PLAINLY,)
        return (PLAINLY, AIMING)

    def is_medic(self, scene: Scene, who: Fighter) -> bool:
        """Whether the combatant has Medic-1 or better."""
        return who.sheet.skills.get("Medic", 0) > 0

    def admit(self, scene: Scene, order: Order) -> None:
        """Refuse a disoriented combatant any action but `right self`, a check, a delay or a fall."""
        if order.action.name not in (*_NO_ACTION, "right self") and effects.find(order.actor, shooting.DISORIENTED):
            raise Refusal(f"{order.actor.name} is disoriented, and must first succeed at /act right self.")

    def before_action(self, play: Play, order: Order) -> None:
        """End the actor's aim, unless the action is another aim, a check, a delay or a fall."""
        if order.action.name not in (*_NO_ACTION, "aim"):
            order.actor.sheet.aim = None
