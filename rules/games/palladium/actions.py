"""The list of Palladium's actions, the plans of the simplest, and its answers on combat and movement."""

from collections.abc import Mapping, Sequence
from functools import partial

from rules.engine import PLAINLY, Action, NoVehicle, Situation, effects, kinds, movement, ruleset
from rules.sheets import looks_like_a_weapon, reloading
from rules.text import Refusal, exact, listed
from rules.text.units import show_as_typed
from . import attacks, checks, healing, initiative, saves, wounds
from .body import PRONE, Body
from .catalogue import LOCATIONS, PROFICIENCIES, Catalogue, Location, WeaponKind
from .defence import DEFENCE, DODGE, PARRY, SMOTHER, TAKE_IT
from .sheet import DOCTOR, PARAMEDIC, Carried, Fighter, Order, Plan, Play, Scene, Sheet, Target


def reload(scene: Scene, order: Order) -> Plan:
    """Plan refilling a gun, which costs one attack. The report also says how many attacks are left.

    Refuses a weapon that is full, dropped, or not one that can be reloaded.
    """
    arsenal = order.actor.sheet.arsenal(scene.catalogue)
    name = reloading.weapon_to_reload(scene, order, arsenal)
    reloaded = reloading.plan_reload(order, name, arsenal[name], cost=1)

    def resolve(play: Play) -> None:
        """Refill the gun, and report that and the attacks left."""
        reloaded.resolve(play)
        initiative.tell_attacks_left(play, order.actor)

    return Plan(order, resolve, cost=1)


def pick_up(scene: Scene, order: Order) -> Plan:
    """Plan picking up a dropped weapon, for one attack.

    It is the one named, else the one in hand if that is dropped, else the first dropped. Refuse if the one named is not
    dropped, or nothing is.
    """
    who = order.actor
    weapon = _weapon_meant(scene, order, [each for each in who.sheet.weapons if each.dropped])
    if not weapon.dropped:
        what = f"the {weapon.name}" if order.weapon else "anything"
        raise Refusal(f"{who.name} has not dropped {what}.")

    def resolve(play: Play) -> None:
        """Put the dropped weapon back in hand, and report that and the attacks left."""
        weapon.dropped = False
        _tell(play, order, f"picks up the {weapon.name}")

    return Plan(order, resolve, cost=1)


def stand(scene: Scene, order: Order) -> Plan:
    """Plan getting up from prone, for one attack. Refuses a combatant who is not prone, or has a useless leg."""
    who = order.actor
    if Body.of(scene, who).has_useless_leg:
        raise Refusal(f"{who.name} cannot stand on a useless leg. It needs first aid or rest.")
    if not effects.find(who, PRONE):
        raise Refusal(f"{who.name} has no effect “prone” to stand up from. /status shows who has.")

    def resolve(play: Play) -> None:
        """End the actor's being prone, and report that and the attacks left."""
        effects.lift(who, PRONE)
        _tell(play, order, "stands up")

    return Plan(order, resolve, cost=1)


def _weapon_meant(scene: Scene, order: Order, fitting: list[Carried]) -> Carried:
    """Return the weapon that an order means: the one it names, else the one in hand if that is among `fitting`.

    Otherwise it is the first of `fitting`, or if that list is empty the one in hand after all.
    """
    held = order.actor.sheet.weapon(scene.weapon_for(order), scene.catalogue)
    if order.weapon or held in fitting or not fitting:
        return held
    return fitting[0]


def _tell(play: Play, order: Order, what: str) -> None:
    """Report what the actor did as a headline, and then the attacks that they have left."""
    who = order.actor
    play.about(who).headline(f"{who.name} {what}")
    initiative.tell_attacks_left(play, who)


def _hint(carried: Carried) -> str:
    """Write a carried weapon's figures as its hint in a menu: `4d6, 600 m, 47/50 shots, burst`."""
    weapon = carried.weapon
    items = [f"{weapon.damage} {weapon.kind}" if weapon.is_melee else weapon.damage]
    if weapon.range:
        items.append(show_as_typed(weapon.range))
    if weapon.shots:
        items.append(f"{carried.left}/{weapon.shots} shots")
    if weapon.radius:
        items.append(f"radius {show_as_typed(weapon.radius)}, {carried.left} left")
    if weapon.burst:
        items.append("burst")
    if carried.dropped:
        items.append("dropped")
    return ", ".join(items)


_for_answers = partial(kinds.in_any_state, may_answer=True, while_waiting=True)

ACTIONS: tuple[Action[Sheet, NoVehicle, Catalogue], ...] = (
    kinds.attack("Strike, shoot or throw, for one attack", attacks.attack, targets="many", takes_any_target=True),
    Action(DODGE, "Answer any hit, for one attack", DEFENCE.answer, "dodge", answers=True),
    Action(PARRY, "Answer a melee hit, free", DEFENCE.answer, "parry", answers=True),
    kinds.reload("Fill a gun, for one attack", reload),
    Action("delay", "Put an unspent turn off, once a pass", initiative.delay, "delay", any_time=True),
    kinds.check("Roll a d100 at or under a skill", checks.check, while_waiting=True),
    Action("stand", "Get up from prone, for one attack", stand, gets_up=True),
    Action("pick up", "Recover a dropped weapon, for one attack", pick_up, takes_weapon=True, enables_attack=True),
    Action(TAKE_IT, "Answer a hit with no defence", DEFENCE.answer, answers=True, while_helpless=True),
    Action(SMOTHER, "Lie on the grenade, and spare all who still wait", DEFENCE.answer, answers=True),
    _for_answers("standing order", "How hits are answered: ask, parry, dodge or take it", DEFENCE.give_standing_order),
    kinds.treatment("first aid", "Stop bleeding, and dress a useless limb or a limp", healing.first_aid),
    kinds.treatment("patch up", "Paramedic or Doctor: halve a head injury's time", healing.patch_up),
    kinds.treatment("coma care", "Once an hour: try to wake a patient from a coma", healing.coma_care),
)


class Combat(ruleset.Combat[Sheet, NoVehicle, Catalogue]):
    """Answers what the shared commands and the autopilot need to know about fighting in Palladium."""

    def weapons(self, scene: Scene, who: Fighter) -> dict[str, str]:
        """Map each weapon that the combatant can attack with to a hint of its figures."""
        return {name: _hint(each) for name, each in who.sheet.arsenal(scene.catalogue).items()}

    def is_used_up(self, scene: Scene, who: Fighter, weapon: str) -> bool:
        """Whether a carried weapon of this name is gone for good, as the last grenade is."""
        return any(each.is_used_up for each in who.sheet.weapons if each.weapon.name == weapon)

    def skills(self, scene: Scene, who: Fighter) -> list[str]:
        """List the sheet's skills and the saving throws, for `/check`."""
        return [*who.sheet.skills, *saves.names(scene, who)]

    def remarks(self, scene: Scene, who: Fighter) -> list[str]:
        """Return one warning that names the sheet's percentile skills which look like a weapon's, or an empty list.

        No attack reads such a skill.
        """
        arms = (*PROFICIENCIES, *self.weapons(scene, who))
        like_weapons = []
        for name in who.sheet.skills:
            is_a_proficiency = name.upper().startswith(("WP ", "W.P"))
            if is_a_proficiency or exact(name, arms) or looks_like_a_weapon(name, scene.catalogue):
                like_weapons.append(name)
        if not like_weapons:
            return []
        advice = "A gun takes a proficiency, as in WP Rifle +1, and melee takes Strike +1."
        return [f"No weapon counts a percentile skill such as {listed(like_weapons)}. {advice}"]

    def manners(self, scene: Scene, who: Fighter, weapon: str) -> Sequence[Situation]:
        """List the ways to use a weapon that the autopilot weighs: plainly, and as a burst if it can fire one."""
        bursts = who.sheet.weapon(weapon, scene.catalogue).weapon.burst
        return (PLAINLY, Situation({"burst": None})) if bursts else (PLAINLY,)

    def is_medic(self, scene: Scene, who: Fighter) -> bool:
        """Whether the combatant has the skill of a paramedic or a doctor."""
        return PARAMEDIC in who.sheet.skills or DOCTOR in who.sheet.skills

    def damage(self, play: Play, target: Target, amount: int, situation: Situation) -> None:
        """Deal `/damage` as a hit with no defence.

        It is blunt and to the body, unless the situation says `bullet` or `sharp`, or names a location. Armour counts.
        """
        assert target.combatant is not None, "there are no vehicles"
        kind: WeaponKind = "blunt"
        if "bullet" in situation:
            kind = "gun"
        elif "sharp" in situation:
            kind = "sharp"
        location: Location = next((each for each in LOCATIONS if each in situation), "body")
        wounds.land(play, target.combatant, kind, location, [amount])

    def bands(self, scene: Scene, who: Fighter | None, weapon: str | None) -> Mapping[str, float]:
        """Map point blank, and each range band of the named weapon, to its far edge in metres."""
        carried = who.sheet.arsenal(scene.catalogue).get(weapon) if who and weapon else None
        return attacks.band_limits(scene, carried.weapon if carried else None)


class Movement(movement.Movement[Sheet, NoVehicle, Catalogue]):
    """Movement by Spd, which gives the metres of a whole melee. Each attack spent moving takes a share."""

    def pace(self, scene: Scene, who: Fighter) -> movement.Pace:
        """Return how far a combatant walks and runs for one attack, from their Spd and their number of attacks.

        One who is prone or has a useless leg crawls, and a limp or a head injury halves the speed.
        """
        figures = scene.catalogue.map
        body = Body.of(scene, who)
        attacks = max(1, who.sheet.attacks)
        crawls = PRONE in scene.lasting(who) or body.has_useless_leg
        share = who.sheet.spd / attacks
        if crawls:
            share *= figures.slowed[PRONE]
        if body.at_half_speed:
            share /= 2
        return movement.Pace(
            figures.walk * share,
            (figures.run or figures.walk) * share,
            figures.cost,
            attacks,
            "crawls" if crawls else "",
            "at half speed" if body.at_half_speed else "",
        )

    def moved(self, play: Play, who: Fighter, *, running: bool) -> None:
        """Report how many attacks the mover has left."""
        initiative.tell_attacks_left(play, who)
