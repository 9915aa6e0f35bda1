"""Everything that a combatant can be told to do, the simplest of it, and what the shared commands ask."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import get_args

from rules.engine import AIMED, AIMING, PLAINLY, Action, Aim, Situation, kinds, movement, ruleset, total_of
from rules.sheets import reloading
from rules.text import Refusal, listed
from . import attacks, checks, healing, initiative, shooting, vehicles, wounds
from .catalogue import BANDS, Catalogue, DamageType, is_basic, require_expanded
from .sheet import Carried, Fighter, Order, Plan, Play, Scene, Sheet, Target, VehicleSheet


def dodge(scene: Scene, order: Order) -> Plan:
    """Plan a dodge, which hinders shots at and by the dodger until they can next move. It ends any aim or parry."""
    who = order.actor

    def resolve(play: Play) -> None:
        """Make the actor dodge, in place of any aim or parry, and report it."""
        who.sheet.stance = "dodging"
        who.sheet.aim = None
        say = play.about(who)
        say.headline(f"{who.name} dodges", "guard")
        say.note(f"Shots at and by {who.name} are {play.catalogue.figures.attacks.dodge:+} {_lasts(play)}.")

    return Plan(order, resolve, breaches=initiative.move_breaches(scene, who))


def parry(scene: Scene, order: Order) -> Plan:
    """Plan a parry, which gives up the round's attacks to hinder blows, and ends any dodge.

    It is refused in the Basic game.
    """
    who = order.actor
    require_expanded(scene, "parry", "Use /dodge")

    def resolve(play: Play) -> None:
        """Make the actor parry, in place of any dodge, and report it."""
        who.sheet.stance = "parrying"
        say = play.about(who)
        say.headline(f"{who.name} parries", "guard")
        say.note(f"Melee attacks at {who.name} are {play.catalogue.figures.attacks.parry:+} {_lasts(play)}.")

    return Plan(order, resolve, initiative.ALL_ATTACKS, initiative.surprise_breaches(scene, who))


def aim(scene: Scene, order: Order) -> Plan:
    """Plan taking careful aim for the next single shot or throw, at any target. It is refused in the Basic game.

    Aiming costs nothing, but the shot that uses the aim takes all of its round's attacks.
    """
    who = order.actor
    target = order.targets[0] if order.targets else None
    require_expanded(scene, "aiming", "Attack without it")

    def resolve(play: Play) -> None:
        """Give the actor an aim for their next single shot or throw, and report it."""
        who.sheet.aim = Aim()
        say = play.about(who, target.piece if target else None)
        say.headline(f"{who.name} takes aim at {target.name}" if target else f"{who.name} takes aim")
        say.note(f"The next single shot or throw is {play.catalogue.words[AIMED].dm:+}.")
        if play.fight:
            say.note("It is the only attack of its round, and moving loses the aim.")

    breaches = [*initiative.surprise_breaches(scene, who), *initiative.aim_breaches(scene, order)]
    return Plan(order, resolve, breaches=breaches)


def reload(scene: Scene, order: Order) -> Plan:
    """Plan a reload, which takes the round's attacks and allows only a walk.

    Refuse a weapon that draws on a power pack.
    """
    who = order.actor
    arsenal = who.sheet.arsenal(scene.catalogue)
    weapon = arsenal[scene.weapon_for(order)].weapon
    if weapon.pack:
        raise Refusal(f"{weapon.name} draws on a pack, which is not reloaded. Recharge it with /sheet: “Power 50/50”.")
    name = reloading.weapon_to_reload(scene, order, arsenal)
    breaches = initiative.surprise_breaches(scene, who)
    if scene.fight and (who.ran or "running" in scene.space.own(order)):
        breaches.append(f"{who.name} is running, and may reload at a walk at most.")
    reloaded = reloading.plan_reload(order, name, arsenal[name], initiative.ALL_ATTACKS, breaches)

    def resolve(play: Play) -> None:
        """Refill the weapon, and in a fight note that the actor may no longer run this round."""
        reloaded.resolve(play)
        who.sheet.round.reloaded = play.fight is not None

    return replace(reloaded, resolve=resolve)


def _lasts(scene: Scene) -> str:
    """Word how long a stance lasts: until the next move in a fight, else until the clock moves."""
    return "until their next move" if scene.fight else "until the clock moves"


_at_anything = partial(kinds.attack, targets="many", takes_any_target=True, off_turn_words=("opportunity",))
_for_anybody = partial(kinds.treatment, any_time=True, while_helpless=True, needs_no_actor=True)

ACTIONS: tuple[Action[Sheet, VehicleSheet, Catalogue], ...] = (
    _at_anything("One shot, burst, throw or blow; the rate says how many a round", attacks.attack),
    Action("dodge", "Shots at you and by you are -20 until your next move", dodge, "dodge"),
    Action("parry", "Give up your attacks: melee attacks at you are -15", parry, "parry"),
    Action(
        "aim", "Stand still for one shot or throw this round, at +15", aim, "aim", "optional", takes_any_target=True
    ),
    kinds.reload("Fill a weapon, in place of attacking", reload),
    kinds.check("Roll d100 at or under a score", checks.check),
    Action(
        "vehicle-turn", "Change speed and turn; above turn speed it takes an RS roll", vehicles.drive, "vehicle-turn"
    ),
    kinds.treatment("first aid", "Biocort heals 10, once a day; it can revive the just dead", healing.first_aid),
    kinds.treatment("staydose", "Preserve for 20 hours, within a minute of death", healing.staydose),
    kinds.treatment("freeze field", "Preserve for 200 hours, within 2 minutes of death", healing.freeze_field),
    kinds.treatment("minor surgery", "40 + 10 a Medical level; heals 20", healing.surgery),
    kinds.treatment("major surgery", "20 + 10 a Medical level; heals everything", healing.surgery),
    kinds.treatment("stimdose", "Wake the unconscious", healing.stimdose),
    _for_anybody("hospital", "Admit a patient: up to 20 STA a day of /rest, for a bill", healing.hospital),
)


class Combat(ruleset.Combat[Sheet, VehicleSheet, Catalogue]):
    """What the shared commands and the tactic need to know of fighting in Star Frontiers."""

    def weapons(self, scene: Scene, who: Fighter) -> dict[str, str]:
        """Map each weapon that the combatant can attack with to a hint of its figures."""
        return {name: _hint(scene, who, held) for name, held in who.sheet.arsenal(scene.catalogue).items()}

    def is_used_up(self, scene: Scene, who: Fighter, weapon: str) -> bool:
        """Whether a carried weapon of this name is gone for good, as the last grenade is."""
        return any(each.is_used_up for each in who.sheet.weapons if each.weapon.name == weapon)

    def skills(self, scene: Scene, who: Fighter) -> list[str]:
        """List the names that `/check` can roll for this combatant."""
        return checks.checkable(who)

    def remarks(self, scene: Scene, who: Fighter) -> list[str]:
        """Warn of a sheet's weapon skills that count for nothing: in the Basic game, or beside a creature's Attack."""
        if is_basic(scene) and who.sheet.skills:
            return ["The Basic game has no skills, so these count for no weapon."]
        idle = [skill.title() for skill in who.sheet.skills if skill not in ("medical", "martial arts")]
        if not idle or who.sheet.attack is None:
            return []
        return [f"Attack is {who.name}'s whole chance to hit, and gains nothing from {listed(idle)}."]

    def manners(self, scene: Scene, who: Fighter, weapon: str) -> Sequence[Situation]:
        """List the ways to use a weapon that menus and the autopilot try: plainly, `aimed`, and `burst` if it has one.

        In melee or the Basic game there is only the first. A beam is tried plainly and aimed, both with a `setting` of
        up to a quarter of its clip, which fells most foes in two hits and lasts two rounds.
        """
        held = who.sheet.arsenal(scene.catalogue)[weapon]
        arm = held.weapon
        if arm.melee or is_basic(scene):
            return (PLAINLY,)
        if arm.top_setting:
            setting = min(arm.top_setting, (arm.ammo or 0) // 4, held.left)
            turned_up = Situation({"setting": max(arm.use, setting)})
            return (turned_up, turned_up | AIMING)
        return (PLAINLY, AIMING, Situation({"burst": None})) if arm.burst else (PLAINLY, AIMING)

    def is_medic(self, scene: Scene, who: Fighter) -> bool:
        """Whether the combatant has the medical skill."""
        return "medical" in who.sheet.skills

    def damage(self, play: Play, target: Target, amount: int, situation: Situation) -> None:
        """Apply and report `/damage`. A combatant's defences count only if the situation names a type, such as `laser`.

        A vehicle rolls on its table of hits, with one damage die for each full 5 points.
        """
        if target.combatant:
            kind = next((kind for kind in get_args(DamageType) if kind in situation), None)
            wounds.deal_damage(play, target.combatant, amount, kind)
        elif target.vehicle:
            vehicles.hit_vehicle(play, target.vehicle, amount // play.catalogue.tables.driving.damage_per_die)

    def bands(self, scene: Scene, who: Fighter | None, weapon: str | None) -> Mapping[str, float]:
        """Map each range band's name to its far edge in metres, for the named weapon or else for a usual one."""
        rulings = scene.catalogue.tables.combat
        held = who.sheet.arsenal(scene.catalogue).get(weapon or "") if who else None
        limits = shooting.bands_of(scene, held.weapon) if held else rulings.usual_bands
        # A band that the weapon lacks gets a short distance, since the range that is typed is kept for later attacks.
        close = min(each[shooting.nearest_band(each)] for each in (limits, rulings.usual_bands))
        bands: dict[str, float] = {name: limit or close for name, limit in zip(BANDS, limits, strict=False)}
        if held and held.weapon.melee:
            bands["point blank"] = rulings.melee_reach
        return bands


def _hint(scene: Scene, who: Fighter, held: Carried) -> str:
    """A weapon's hint in a menu: `1d10 a SEU, rate 2, 17/20 left`."""
    weapon = held.weapon
    bonus = total_of(shooting.blow_bonus(scene, who, weapon))
    damage = "/".join(weapon.band_damage) or weapon.damage or ""
    if bonus and damage:
        damage = str(bonus) if damage == "0" else f"{damage} + {bonus}"
    modes = [
        damage + (" a SEU" if weapon.top_setting else ""),
        f"burst {weapon.burst}" if weapon.burst else "",
        "stun" if weapon.stun else "",
        weapon.grenade if weapon.grenade and not damage else "",
    ]
    supply = held.left if weapon.is_consumable else held.supply
    left = f", {supply} left" if weapon.ammo else ""
    if weapon.pack:
        left = ", from the pack"
    return f"{' or '.join(filter(None, modes))}, rate {initiative.rate_of(scene, weapon)}{left}"


class Movement(movement.Movement[Sheet, VehicleSheet, Catalogue]):
    """Each race has its own walk and run, for the step of the round in which its side moves."""

    def pace(self, scene: Scene, who: Fighter) -> movement.Pace:
        """Return the walking and running distances of the combatant's race."""
        race = who.sheet.race_figures(scene.catalogue)
        return movement.Pace(race.walk, race.run)

    def breaches(self, scene: Scene, who: Fighter, *, running: bool) -> list[str]:
        """List the rules of the round that this walk or run would break, such as moving in a step for attacking."""
        return initiative.move_breaches(scene, who, running=running)

    def moved(self, play: Play, who: Fighter, *, running: bool) -> None:
        """Clear the mover's aim, whether they walked or ran."""
        who.sheet.aim = None
