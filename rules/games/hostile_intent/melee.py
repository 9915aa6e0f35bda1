"""The modifiers of a melee attack."""

from rules.engine.report import Modifier, named
from rules.engine.word_dms import word_of
from rules.engine.words import AIMED
from rules.games.hostile_intent import defence, profile, shooting, tasks
from rules.games.hostile_intent.gear import Weapon
from rules.games.hostile_intent.sheet import Order, Scene, Target
from rules.text.refusal import Refusal

_MELEE_GROUPS = ("stance", "cover", "difficulty")


def distance(scene: Scene, order: Order) -> float:
    """With no range given, the attacker steps up to the target."""
    return scene.catalogue.figures.shooting.typical["Personal"] if order.range is None else order.range


def modifiers(scene: Scene, order: Order, weapon: Weapon, target: Target) -> list[Modifier]:
    attacker = order.actor
    if defence.stance_of(scene, attacker) == "prone":
        raise Refusal(f"{attacker.name} is prone and cannot make a melee attack. Get up with /act stand.")
    return [
        *tasks.ability(scene, attacker, profile.skill_of(weapon), "STR", profile.speciality_of(weapon)),
        *named(
            *profile.to_hit(weapon, scene.catalogue),
            _reach(scene, order, weapon),
            _relative_stance(scene, order, target),
            # One who closes in gets round lasting cover, but not into a vehicle. Stance has its own DM here.
            shooting.cover(scene, order, target, order.situation, low=False),
            defence.guard_dm(scene, target.combatant, defence.PARRYING),
        ),
    ]


def idle_words(scene: Scene, order: Order) -> list[str]:
    """Those typed that only count for a ranged attack."""
    words = scene.catalogue.words
    idle = [word for word in order.situation if word != "stun" and words[word].group not in _MELEE_GROUPS]
    return ["aiming" if word == AIMED else word for word in idle]


def _reach(scene: Scene, order: Order, weapon: Weapon) -> Modifier | None:
    band = profile.band_at(distance(scene, order), scene.catalogue)
    if band == "Personal":
        return None
    if band == "Close" and weapon.reach:
        return Modifier("reach", scene.catalogue.figures.melee.reach_dm)
    bands = "Personal and Close" if weapon.reach else "Personal"
    raise Refusal(f"{weapon.name} strikes at {bands} range only, not {band}. Leave the range out to close in.")


def _relative_stance(scene: Scene, order: Order, target: Target) -> Modifier | None:
    if target.combatant is None:
        return None
    heights = scene.catalogue.tables.stance.model_dump()
    own = defence.stance_of(scene, order.actor) or "standing"
    theirs = word_of(scene, scene.lasting(target.combatant) | order.situation, "stance") or "standing"
    return Modifier(f"{own} against {theirs}", heights[own] - heights[theirs])
