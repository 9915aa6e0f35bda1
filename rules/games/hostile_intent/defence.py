"""Dodging and parrying. Either is a guard: a significant action that hinders attacks until the next turn."""

from rules.engine import Modifier, effects, named, total_of
from rules.text import Refusal
from . import checks, initiative, skills, weapons
from .catalogue import Weapon
from .sheet import Fighter, Order, Plan, Play, Scene


def stance_of(scene: Scene, who: Fighter) -> str | None:
    """A combatant's stance: `crouched` or `prone`, or None if they are standing."""
    return scene.word_of(scene.lasting(who), "stance")


def dodge(scene: Scene, order: Order) -> Plan:
    """Plan a dodge, which hinders ranged attacks until the dodger's next turn, and replaces any parry.

    Refuse a dodger who is prone.
    """
    who = order.actor
    if stance_of(scene, who) == "prone":
        raise Refusal(f"{who.name} is prone and cannot dodge. Get up with /act stand.")

    def resolve(play: Play) -> None:
        """Put a dodge on the actor, worth their Athletics and any DEX bonus, and report it."""
        level = skills.level(who.sheet, "Athletics", "co-ordination", play.catalogue)
        _raise_guard(play, who, initiative.DODGING, _guard_modifiers(play, who, "Athletics", level))

    return Plan(order, resolve, initiative.significant(scene))


def parry(scene: Scene, order: Order) -> Plan:
    """Plan a parry, which hinders blows until the defender's next turn, and replaces any dodge.

    It uses the last weapon used if that is a melee weapon still at hand, else the melee weapon that parries best, else
    bare hands.
    """
    who = order.actor

    def resolve(play: Play) -> None:
        """Choose the weapon to parry with, put that parry on the actor, and report it."""
        parries = {}
        for name, carried in weapons.at_hand(play, who).items():
            if carried.weapon.category == "melee" and not carried.dropped:
                parries[name] = _parry_modifiers(play, who, carried.weapon)
        if not parries:
            parries[weapons.UNARMED] = _guard_modifiers(play, who, "Melee", None)
        best = max(parries, key=lambda name: total_of(parries[name]))
        name = who.last_weapon if who.last_weapon in parries else best
        _raise_guard(play, who, initiative.PARRYING, parries[name], name)

    return Plan(order, resolve, initiative.significant(scene))


def _parry_modifiers(scene: Scene, who: Fighter, weapon: Weapon) -> list[Modifier]:
    """List what makes up a parry with this weapon: skill, any DEX bonus, and if trained a bonus for negative heft."""
    level = skills.level(who.sheet, "Melee", weapons.speciality_of(weapon), scene.catalogue)
    heft = Modifier("heft", -weapon.heft) if level is not None and weapon.heft < 0 else None
    return named(*_guard_modifiers(scene, who, "Melee", level), heft)


def _guard_modifiers(scene: Scene, who: Fighter, skill: str, level: int | None) -> list[Modifier]:
    """List what makes up a dodge or a parry: the `level` of `skill`, which is None if untrained, and any DEX bonus.

    The values are positive, and come off attacks. If they add up to less than the game's minimum, it replaces them.
    """
    if level is None:
        level = scene.catalogue.tables.defence.untrained
    dexterity = checks.characteristic_dm(scene, who, "DEX")
    parts = named(Modifier(skill, level), dexterity if dexterity.value > 0 else None)
    least = scene.catalogue.figures.melee.least_defence
    return parts if total_of(parts) >= least else [Modifier("minimum", least)]


def _raise_guard(play: Play, who: Fighter, guard: str, parts: list[Modifier], weapon: str = "") -> None:
    """Put a dodge or a parry on a combatant until their next turn, in place of any other, and report it.

    `guard` is the effect's name, and the sum of `parts` its value. One made with a held action lasts until their turn
    in the next round.
    """
    effects.lift(who, initiative.DODGING, initiative.PARRYING)
    held = play.turn is not None and play.turn.phase == initiative.HELD and play.is_turn_of(who)
    effects.put(who, guard, total_of(parts), effects.next_turn(play, who, "end" if held else "start"))
    say = play.about(who)
    attacks = "Ranged" if guard == initiative.DODGING else "Melee"
    say.headline(f"{who.name} parries: {weapon}" if weapon else f"{who.name} dodges", "guard")
    working = ", ".join(f"{part.name} {part.value}" for part in parts)
    turn = "turn next round" if held else "next turn"
    until = f"until {who.name}'s {turn}" if play.fight else "until time passes"
    say.note(f"{attacks} attacks take -{total_of(parts)} ({working}) {until}.")


def guard_dm(scene: Scene, defender: Fighter | None, guard: str) -> Modifier | None:
    """Return the penalty that a defender's `guard`, which is `dodging` or `parrying`, puts on an attack.

    None if they lack that effect, or cannot act.
    """
    effect = effects.find(defender, guard) if defender and scene.is_able(defender) else None
    if effect is None:
        return None
    value = scene.catalogue.figures.melee.least_defence if effect.value is None else effect.value
    return Modifier("dodge" if guard == initiative.DODGING else "parry", -value)
