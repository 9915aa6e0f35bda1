"""The list of Expanse 2.0's actions, its manoeuvres, and its answers on combat and movement."""

from collections.abc import Sequence
from functools import partial

from rules.engine import PLAINLY, Action, Aim, NoVehicle, Situation, effects, kinds, movement, ruleset
from rules.sheets import looks_like_a_weapon
from . import attacks, checks, healing, initiative, statline, wounds
from .catalogue import Catalogue
from .conditions import AIMING, DODGING, DUG_IN, PARRYING, PINNED, end_conditions
from .sheet import MEDICINE, Fighter, Order, Play, Scene, Sheet, Target, usual_stats

# Aiming, dodging, parrying and taking cover. The article promises manoeuvres and gives none, so these are ours.


@kinds.never_refused(cost=1)
def aim(play: Play, order: Order) -> None:
    """Have the actor take aim, for more dice on their next shot, and report it. Aiming again adds nothing."""
    who = order.actor
    say = play.about(who)
    again = " Aiming again adds nothing." if who.sheet.aim else ""
    who.sheet.aim = Aim()
    say.headline(f"{who.name} takes aim")
    say.note(f"{play.word_dm(AIMING).value:+} dice on the next shot.{again}")


@kinds.never_refused(cost=1)
def guard(play: Play, order: Order) -> None:
    """Have the actor start dodging or parrying, as the order's command says, and report it.

    Dodging adds defence dice against shots, and parrying against melee. Each ends the other, and lasts until the
    actor's next turn, or outside a fight until the clock moves.
    """
    who = order.actor
    if order.action.command == "dodge":
        stance = DODGING
        against = "shooting"
    else:
        stance = PARRYING
        against = "melee"
    ends = "their next turn" if play.fight else "the clock moves"
    effects.lift(who, DODGING, PARRYING)
    effects.put(who, stance, until=effects.next_turn(play, who, "start"))
    play.about(who).headline(f"{who.name} is {stance}", "guard")
    play.about(who).note(f"{play.word_dm(stance).value:+} defence dice against {against}, until {ends}.")


@kinds.never_refused(cost=1)
def take_cover(play: Play, order: Order) -> None:
    """Have the actor dig in, for more cover until they run or attack in melee, and report it."""
    effects.put(order.actor, DUG_IN)
    play.about(order.actor).headline(f"{order.actor.name} is dug in", "guard")
    play.about(order.actor).note(f"{play.word_dm(DUG_IN).value:+} cover, until they run or attack in melee.")


_with_a_gun = partial(kinds.at_a_foe, takes_weapon=True, takes_range=True, needs="sight")

ACTIONS: tuple[Action[Sheet, NoVehicle, Catalogue], ...] = (
    kinds.attack("Shoot or strike one target", attacks.attack, targets="one"),
    Action("aim", "More dice on your next shot", aim, "aim", "optional"),
    Action("dodge", "More defence dice against shooting, until your next turn", guard, "dodge"),
    Action("parry", "More defence dice against melee, until your next turn", guard, "parry"),
    Action("delay", "Lower your Initiative for the rest of the fight", initiative.delay, "delay", any_time=True),
    kinds.check("Roll a stat or speciality, alone or against somebody", checks.check),
    kinds.treatment("first aid", "Smarts + Medicine; each success restores Health", healing.first_aid),
    Action("take cover", "Dig in: more cover until you run or attack in melee", take_cover),
    _with_a_gun("suppress", "A shot that pins and does no harm", attacks.suppress),
    Action("spot", "Perception against Control: who sees whom first", checks.spot, targets="one"),
    kinds.at_a_foe("jam", "Drown their sensors: dice off their attacks", attacks.electromagnetic),
    kinds.at_a_foe("spoof", "Fool their sensors: dice off their attacks", attacks.electromagnetic),
    kinds.at_a_foe("intrude", "Break into their net: dice off their cover", attacks.electromagnetic),
    Action("stealth", "Elude a watcher: more defence dice against shooting", attacks.stealth, targets="one"),
    kinds.at_a_foe("persuade", "Talk their Resolve down", attacks.psychological),
    kinds.at_a_foe("deceive", "Wear their Resolve down with a ruse", attacks.psychological),
    kinds.at_a_foe("brain hack", "Attack their Resolve through the mind", attacks.psychological),
    kinds.for_an_ally("inspire", "Rally the willing: restores Resolve, ends pinned", attacks.inspire, targets="many"),
)


class Combat(ruleset.Combat[Sheet, NoVehicle, Catalogue]):
    """Answers what the shared commands and the autopilot need to know about fighting in Expanse 2.0."""

    def weapons(self, scene: Scene, who: Fighter) -> dict[str, str]:
        """Map each of a combatant's weapons, bare hands included, to its figures as a stat line writes them."""
        return {name: ", ".join(statline.WEAPON.write(weapon, None)) for name, weapon in who.sheet.arms().items()}

    def skills(self, scene: Scene, who: Fighter) -> list[str]:
        """List the names that `/check` can roll for this combatant."""
        return list(checks.skills(scene, who))

    def remarks(self, scene: Scene, who: Fighter) -> list[str]:
        """Warn of each speciality that looks like a weapon's, but is neither a usual one nor named for one held."""
        used = [*usual_stats(scene.catalogue), *who.sheet.arms()]
        others = (name for name in who.sheet.specialities if name not in used)
        idle = [name for name in others if looks_like_a_weapon(name, scene.catalogue)]
        return scene.catalogue.guide.idle_skill_warnings(idle)

    def damage(self, play: Play, target: Target, amount: int, situation: Situation) -> None:
        """Apply and report `/damage`: to Health with no armour, or to Resolve if the situation says `resolve`.

        A group loses members either way.
        """
        assert target.combatant is not None
        harm = wounds.shake if "resolve" in situation else wounds.hurt
        harm(play, target.combatant, amount)

    def manners(self, scene: Scene, who: Fighter, weapon: str) -> Sequence[Situation]:
        """Return only the plain way to use a weapon.

        The tactic never aims here, since an aim takes a round of its own and is worth less than a second shot.
        """
        return (PLAINLY,)

    def is_medic(self, scene: Scene, who: Fighter) -> bool:
        """Whether the combatant has any training in medicine."""
        return bool(who.sheet.best(MEDICINE))

    def before_action(self, play: Play, order: Order) -> None:
        """End the actor's aim as they start an action, and report it.

        The aim is kept for another aim, a move, a door, an action with a weapon, and one that may be taken at any time.
        """
        if not (order.action.any_time or order.action.takes_weapon or order.action.name in ("aim", "move", "door")):
            end_conditions(play, order.actor, AIMING)


class Movement(movement.Movement[Sheet, NoVehicle, Catalogue]):
    """A move is free. Running costs an aim and a dug-in position, and the pinned cannot run."""

    def breaches(self, scene: Scene, who: Fighter, *, running: bool) -> list[str]:
        """List a warning if a pinned combatant runs. Any other move breaks no rule here."""
        return [f"{who.name} is pinned and cannot run."] if running and PINNED in scene.lasting(who) else []

    def moved(self, play: Play, who: Fighter, *, running: bool) -> None:
        """Take away a runner's aim and their being dug in. A walk costs neither."""
        if running:
            end_conditions(play, who, AIMING, DUG_IN)
