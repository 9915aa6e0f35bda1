"""Dodging and parrying: a significant action that hinders attacks until the defender's next turn."""

from rules.engine import Modifier, effects, named, total_of
from rules.text import Refusal
from . import checks, initiative, skills, weapons
from .catalogue import Weapon
from .sheet import Fighter, Order, Plan, Play, Scene


def stance_of(scene: Scene, who: Fighter) -> str | None:
    """A combatant's stance: `crouched` or `prone`, or None if they are standing."""
    return scene.word_of(scene.lasting(who), "stance")


def dodge(scene: Scene, order: Order) -> Plan:
    """Plan a dodge, which hinders ranged attacks until the dodger's next turn.

    Refuse a dodger who is prone.
    """
    who = order.actor
    if stance_of(scene, who) == "prone":
        raise Refusal(f"{who.name} is prone and cannot dodge. Get up with /act stand.")

    def resolve(play: Play) -> None:
        level = skills.level(who.sheet, "Athletics", "co-ordination", play.catalogue)
        _guard(play, who, initiative.DODGING, _parts(play, who, "Athletics", level))

    return Plan(order, resolve, initiative.significant(scene))


def parry(scene: Scene, order: Order) -> Plan:
    """Plan a parry, which hinders blows until the defender's next turn.

    It uses the last weapon if that is a melee weapon in hand, else the best such weapon, else bare hands.
    """
    who = order.actor

    def resolve(play: Play) -> None:
        held = {name: each.weapon for name, each in weapons.at_hand(play, who).items() if not each.dropped}
        ways = {name: _parry_with(play, who, weapon) for name, weapon in held.items() if weapon.category == "melee"}
        ways = ways or {weapons.UNARMED: _parts(play, who, "Melee", None)}
        name = who.last_weapon if who.last_weapon in ways else max(ways, key=lambda name: total_of(ways[name]))
        _guard(play, who, initiative.PARRYING, ways[name], name)

    return Plan(order, resolve, initiative.significant(scene))


def _parry_with(scene: Scene, who: Fighter, weapon: Weapon) -> list[Modifier]:
    """List the parts of a combatant's parry with a weapon: their skill, DEX, and a light weapon's heft."""
    level = skills.level(who.sheet, "Melee", weapons.speciality_of(weapon), scene.catalogue)
    heft = Modifier("heft", -weapon.heft) if level is not None and weapon.heft < 0 else None
    return named(*_parts(scene, who, "Melee", level), heft)


def _parts(scene: Scene, who: Fighter, skill: str, level: int | None) -> list[Modifier]:
    """List the parts of a dodge or a parry: the skill's level and any DEX bonus, or else the game's minimum.

    A `level` of None is untrained. The minimum stands alone, in place of parts that add up to less.
    """
    level = scene.catalogue.tables.defence.untrained if level is None else level
    dexterity, least = checks.characteristic_dm(scene, who, "DEX"), scene.catalogue.figures.melee.least_defence
    parts = named(Modifier(skill, level), dexterity if dexterity.value > 0 else None)
    return parts if total_of(parts) >= least else [Modifier("minimum", least)]


def _guard(play: Play, who: Fighter, guard: str, parts: list[Modifier], weapon: str = "") -> None:
    """Put a dodge or a parry on a combatant until their next turn, in place of any other, and report it.

    One made with a held action lasts until their turn in the next round.
    """
    effects.lift(who, initiative.DODGING, initiative.PARRYING)
    held = play.turn is not None and play.turn.phase == initiative.HELD and play.is_turn_of(who)
    effects.put(who, guard, total_of(parts), effects.next_turn(play, who, "end" if held else "start"))
    say, attacks = play.about(who), "Ranged" if guard == initiative.DODGING else "Melee"
    say.headline(f"{who.name} parries: {weapon}" if weapon else f"{who.name} dodges", "guard")
    working = ", ".join(f"{part.name} {part.value}" for part in parts)
    turn = "turn next round" if held else "next turn"
    until = f"until {who.name}'s {turn}" if play.fight else "until time passes"
    say.note(f"{attacks} attacks take -{total_of(parts)} ({working}) {until}.")


def guard_dm(scene: Scene, defender: Fighter | None, guard: str) -> Modifier | None:
    """The modifier that the defender's dodge or parry puts on an attack; None if they have no such guard up.

    A defender who cannot act has no guard.
    """
    effect = effects.find(defender, guard) if defender and scene.is_able(defender) else None
    if effect is None:
        return None
    value = scene.catalogue.figures.melee.least_defence if effect.value is None else effect.value
    return Modifier("dodge" if guard == initiative.DODGING else "parry", -value)
